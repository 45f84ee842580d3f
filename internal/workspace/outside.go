package workspace

import (
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
)

// OutsideTest returns a function that reports whether a path, absolute or from Root, leads to a file on disk that is no
// part of c: git ignores it, or it is in a submodule that c leaves alone. In doubt it says no. It opens no file.
func (w *Workspace) OutsideTest(c change.Change) func(name string) bool {
	changed := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, f := range c.Files {
			names[f.Path], names[f.Source()] = true, true
		}
		return names
	})
	inTree, isLeftOut := w.treeTests()
	return func(name string) bool {
		if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
			name = filepath.Join(w.Root, name)
		}
		if local, isInside := files.Relative(w.Root, name); isInside && inTree(local) {
			return false // the usual case, which needs no look at the disk
		}
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			return false
		}
		local, isInside := files.Relative(w.Root, files.Resolve(name))
		if !isInside || inTree(local) {
			return false
		}
		return !isAtOrUnder(local, changed()) && isLeftOut(local)
	}
}

// treeTests returns a test for the files of Head, and one for which other files on disk it leaves out on purpose.
func (w *Workspace) treeTests() (inTree, isLeftOut func(name string) bool) {
	switch head := w.Head.(type) {
	case partialTree:
		return func(name string) bool { return head.visible[name] }, func(string) bool { return true }
	case *git.Tree:
		ignored := sync.OnceValue(w.Git.ignoredPaths)
		inTree = func(name string) bool {
			isFile, _, err := head.Find(name)
			return isFile || err != nil
		}
		return inTree, func(name string) bool {
			_, inSubmodule, _ := head.Find(name) // inTree has met any error
			return inSubmodule || isAtOrUnder(name, ignored())
		}
	default:
		return func(string) bool { return true }, nil
	}
}

func (r *Revisions) ignoredPaths() map[string]bool {
	names, _ := r.Ignored() // a file that it fails to list is not set aside
	ignored := map[string]bool{}
	for _, name := range names {
		ignored[path.Clean(name)] = true
	}
	return ignored
}

// isAtOrUnder reports whether names holds a path from the root, or one of its directories.
func isAtOrUnder(name string, names map[string]bool) bool {
	for ; name != "."; name = path.Dir(name) {
		if names[name] {
			return true
		}
	}
	return false
}
