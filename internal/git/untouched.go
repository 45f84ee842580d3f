package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gavel/gavel/findings/change"
)

// smallIndex is the size of an index of about a thousand files. Beyond it, git's start-up is little of its time.
const smallIndex = 96 << 10

// isUntouched reports whether a small working tree holds the checked-out commit's files and no other, each as git last
// read it. Git status then has nothing to list, and not starting it saves an eighth of a small review's time.
// Whatever would need git's rules, such as a file that may be ignored, gives false.
func (r *Repo) isUntouched() bool {
	info, err := os.Stat(r.indexPath())
	if err != nil || info.Size() > smallIndex {
		return false
	}
	data, _ := os.ReadFile(r.indexPath()) // what cannot be read is no index
	index, ok := parseIndex(data)
	if !ok || index.tree == "" || !r.holdsOnly(index.entries, info.ModTime()) {
		return false
	}
	head, err := r.Resolve("HEAD")
	return err == nil && head.Tree == index.tree
}

// holdsOnly reports whether the files on disk are exactly those of entries, which git wrote down at the time recorded.
func (r *Repo) holdsOnly(entries []indexEntry, recorded time.Time) bool {
	unseen := make(map[string]indexEntry, len(entries))
	for _, e := range entries {
		unseen[e.path] = e
	}
	err := fs.WalkDir(os.DirFS(r.Root), ".", func(name string, file fs.DirEntry, err error) error {
		switch e, isTracked := unseen[name]; {
		case err != nil:
			return err
		case name == ".git" && file.IsDir():
			return fs.SkipDir
		case name == ".git" || file.IsDir():
			return nil
		case !isTracked || !e.isProvenBy(stampOf(r.path(name)), recorded):
			return fs.ErrExist
		}
		delete(unseen, name)
		return nil
	})
	return err == nil && len(unseen) == 0
}

// isProvenBy reports whether a file with the stamp now has the entry's contents. As git's "racy-git" document explains,
// a stamp as recent as the index proves nothing, and git sets the size to 0 in one that it knows to be wrong.
func (e indexEntry) isProvenBy(now stamp, recorded time.Time) bool {
	isKnownWrong := e.size == 0 && e.id != change.BlobID(nil)
	return now == e.stamp && e.changed.Before(recorded) && !isKnownWrong
}

func (r *Repo) indexPath() string { return filepath.Join(r.GitDir, "index") }
