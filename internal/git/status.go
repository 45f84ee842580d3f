package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
)

// Status lists, from the root, where the working tree or the index may differ from the checked-out commit.
// Only Capture can tell whether they do.
type Status struct {
	Tracked []string
	// Untracked leaves out ignored files and nested repositories.
	Untracked []string
	// Nested lists the untracked repositories, other than this one's own linked working trees.
	Nested []string
	// EditedSubmodules lists the submodules that have uncommitted work.
	EditedSubmodules []string

	// AsCommitted lists files to take from the checked-out commit, whatever is on disk or staged. The caller sets it.
	AsCommitted []string

	// unchecked holds the entries of the index that git would trust without reading their files.
	unchecked Listing
	// unconverted holds the files whose attributes would hide some of their text.
	unconverted map[string]bool
	// submoduleTrees holds, for each of EditedSubmodules, the id of its own working tree.
	submoduleTrees Listing
}

// Clean reports whether the working tree is known to be the checked-out commit.
func (s Status) Clean() bool { return len(s.Tracked)+len(s.Untracked)+len(s.EditedSubmodules) == 0 }

// Status looks at the working tree as it is on disk, whatever the index says about it.
func (r *Repo) Status() (Status, error) {
	if has(r.CommonDir, "lfs") { // git-lfs is in use, and would itself make a directory that others can read
		if err := r.makeScratch(); err != nil {
			return Status{}, err
		}
	}
	var (
		s       Status
		listErr error
		listing sync.WaitGroup
	)
	listing.Go(func() { s.Tracked, s.Untracked, s.Nested, listErr = r.listChanged() })
	index, indexErr := r.readIndex()
	unchecked := r.uncheckedEntries(index)
	listing.Wait()
	if listErr != nil {
		return Status{}, listErr
	} else if indexErr != nil {
		return Status{}, indexErr
	}
	s.unchecked = unchecked

	paths := slices.Grow(slices.Clone(s.Untracked), len(index))
	for _, e := range index {
		paths = append(paths, e.path)
	}
	var err error
	if s.unconverted, err = r.hiddenByAttributes(paths); err != nil {
		return Status{}, err
	}
	for _, e := range index {
		if s.unconverted[e.path] || s.unchecked[e.path] != (entry{}) {
			s.Tracked = append(s.Tracked, e.path)
		}
	}
	err = r.addEditedSubmodules(&s, index)
	return s, err
}

// listChanged returns what git status lists.
func (r *Repo) listChanged() (tracked, untracked, nested []string, err error) {
	if r.isUntouched() {
		return nil, nil, nil, nil
	}
	out, err := r.onDisk("status", "--porcelain=v1", "-z", "--untracked-files=all", "--no-renames",
		"--no-branch", "--ignore-submodules=dirty").output()
	for entry := range strings.SplitSeq(out, "\x00") {
		switch {
		case len(entry) < len("XY p"):
		case strings.HasSuffix(entry, "/"):
			if layout, _ := findLayout(r.path(entry[3:])); files.Resolve(layout.CommonDir) != files.Resolve(r.CommonDir) {
				nested = append(nested, strings.TrimSuffix(entry[3:], "/"))
			}
		case entry[0] == '?':
			untracked = append(untracked, entry[3:])
		default:
			tracked = append(tracked, entry[3:])
		}
	}
	return tracked, untracked, nested, err
}

// onDisk returns a call that looks at the working tree. It uses none of git's shortcuts for finding a file unchanged,
// and neither git nor git-lfs writes to the git directory or runs a hook.
func (r *Repo) onDisk(args ...string) *call {
	var settings []string
	for _, setting := range []string{
		"core.fsmonitor=", "core.untrackedCache=false", "core.ignoreStat=false", "core.trustctime=true", "core.checkStat=default",
		"core.hooksPath=" + os.DevNull, "lfs.storage=" + filepath.Join(r.scratch, "lfs"),
	} {
		settings = append(settings, "-c", setting)
	}
	c := r.command(r.ctx, append(settings, args...)...)
	c.Dir = r.Root
	return c
}

// uncheckedEntries returns the entries whose files may have changed without git status seeing it.
func (r *Repo) uncheckedEntries(index []indexEntry) Listing {
	isSparse := sync.OnceValue(func() bool {
		out, _ := r.command(r.ctx, "config", "--bool", "core.sparseCheckout").output() // it fails when that is not set
		return strings.TrimSpace(out) == "true"
	})
	unchecked := Listing{}
	for _, e := range index {
		if e.skipWorktree {
			if _, err := os.Lstat(r.path(e.path)); errors.Is(err, fs.ErrNotExist) && isSparse() {
				continue
			}
		}
		if isFlagged := e.assumeUnchanged || e.skipWorktree; isFlagged || r.changedInSameSecond(e) {
			unchecked[e.path] = e.entry
		}
	}
	return unchecked
}

// changedInSameSecond reports whether a file has changed since git read it, by less than git notices:
// git records nanoseconds, but as it is usually built it compares whole seconds. Git guards against that itself
// when a file's mtime is as recent as its ctime, which leaves few files to look at.
func (r *Repo) changedInSameSecond(e indexEntry) bool {
	wasBackdated := e.modified.Unix() != e.changed.Unix()
	if !wasBackdated || e.changed.Nanosecond() == 0 || e.mode == submoduleMode {
		return false
	}
	now := stampOf(r.path(e.path)).changed
	return now.Unix() == e.changed.Unix() && !now.Equal(e.changed)
}

// addEditedSubmodules looks into each submodule that is checked out, in the same way as into the repository.
func (r *Repo) addEditedSubmodules(s *Status, index []indexEntry) error {
	s.submoduleTrees = Listing{}
	for _, e := range index {
		if e.mode != submoduleMode {
			continue
		}
		layout, found := findLayout(r.path(e.path))
		if !found || layout.Root != r.path(e.path) {
			continue
		}
		tree, err := r.uncommittedTree(layout)
		if err != nil {
			return err
		}
		if tree != "" {
			s.EditedSubmodules = append(s.EditedSubmodules, e.path)
			s.submoduleTrees[e.path] = entry{mode: submoduleMode, id: tree}
		}
	}
	return nil
}

// uncommittedTree returns the id of a submodule's working tree, or "" when that is its checked-out commit's.
func (r *Repo) uncommittedTree(layout Layout) (string, error) {
	submodule := newRepo(r.ctx, r.program, layout.Root, layout)
	defer submodule.Close()
	status, err := submodule.Status()
	if err != nil || status.Clean() {
		return "", err
	}
	head, err := submodule.Resolve("HEAD")
	if err != nil {
		return "", err
	}
	tree, err := submodule.Capture(status)
	if tree == head.Tree {
		return "", err
	}
	return tree, err
}

// path returns where a path from the root is on disk.
func (r *Repo) path(name string) string { return filepath.Join(r.Root, filepath.FromSlash(name)) }
