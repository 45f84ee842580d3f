package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel/gavel/internal/files"
)

// Layout holds a repository's absolute paths.
type Layout struct {
	// Root is the top of the working tree.
	Root string
	// GitDir belongs to this working tree, and CommonDir is shared with linked ones.
	GitDir, CommonDir string
}

// findLayout looks for the working tree that holds dir, as gitrepository-layout(5) describes it. Asking git would
// delay the diff by one process, a sixth of a small review's time. Git still checks that the repository is safe to read.
func findLayout(dir string) (Layout, bool) {
	for root := files.Resolve(dir); ; root = filepath.Dir(root) {
		gitDir := filepath.Join(root, ".git")
		gitDir = pointedTo(gitDir, "gitdir: ", root, gitDir)
		if has(gitDir, "HEAD") {
			return Layout{Root: root, GitDir: gitDir, CommonDir: pointedTo(filepath.Join(gitDir, "commondir"), "", gitDir, gitDir)}, true
		}
		isGitDir := has(root, "HEAD") && has(root, "objects") && has(root, "refs")
		if isGitDir || filepath.Dir(root) == root {
			return Layout{}, false
		}
	}
}

func has(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// mayMoveRoot reports whether the repository's settings could put its working tree elsewhere, as core.worktree does.
func (l Layout) mayMoveRoot() bool {
	settings, _ := os.ReadFile(filepath.Join(l.CommonDir, "config")) // without settings, the root is not moved
	return strings.Contains(strings.ToLower(string(settings)), "worktree")
}

// IsPartialClone reports whether git may fetch an object when it is read. Each pack from such a remote has a .promisor file.
func (l Layout) IsPartialClone() bool {
	marks, _ := fs.Glob(os.DirFS(l.CommonDir), "objects/pack/*.promisor") // the pattern is valid
	return marks != nil
}

// pointedTo returns the path that a file holds after prefix, taken from base, or otherwise when there is no such file.
func pointedTo(file, prefix, base, otherwise string) string {
	text, err := os.ReadFile(file)
	path, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	switch {
	case err != nil || !ok:
		return otherwise
	case filepath.IsAbs(path):
		return files.Resolve(path)
	}
	return files.Resolve(filepath.Join(base, path))
}
