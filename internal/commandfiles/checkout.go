// Package commandfiles finds the files that make a reviewer's command what it is: the programs that it runs, the modules
// that they import, and the prompts and settings that they name. It reads scripts, and runs none.
package commandfiles

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
)

// Checkout is the directory in which commands run. Make it with Open.
type Checkout struct {
	Root string
	// Repo is nil outside git.
	Repo *git.Repo
	// Outputs holds the directories that gavel itself writes, which are no part of any reviewer.
	Outputs []string
	tree    visibleTree
}

// visibleTree is a directory that lists only the files that git does not ignore.
type visibleTree struct {
	change.Tree
	paths []string
}

func (t visibleTree) Paths() ([]string, error) { return t.paths, nil }

// Open lists the files of a directory.
func Open(ctx context.Context, dir string) (Checkout, error) {
	root := files.Resolve(dir)
	visible, err := git.NotIgnored(ctx, root)
	tree := visibleTree{change.FS(os.DirFS(root)), slices.Sorted(maps.Keys(visible))}
	if visible == nil && err == nil { // no repository has a say
		tree.paths, err = tree.Tree.Paths()
		slices.Sort(tree.paths)
	}
	return Checkout{Root: root, tree: tree}, err
}

// Relative returns an absolute path as one from the root, if it is there.
func (c Checkout) Relative(absolute string) (name string, inside bool) {
	return files.Relative(c.Root, absolute)
}

// Has reports whether an absolute path is one of the project's files, which git does not ignore.
func (c Checkout) Has(absolute string) bool {
	name, _ := c.Relative(absolute)
	_, found := slices.BinarySearch(c.tree.paths, name)
	return found
}

// isGavels reports whether gavel writes in a directory.
func (c Checkout) isGavels(dir string) bool {
	return slices.ContainsFunc(c.Outputs, func(output string) bool { return output != "" && files.Resolve(output) == dir })
}

// hasUnder reports whether any of the project's files is under an absolute path.
func (c Checkout) hasUnder(dir string) bool {
	name, _ := c.Relative(dir)
	i, _ := slices.BinarySearch(c.tree.paths, name+"/")
	return i < len(c.tree.paths) && strings.HasPrefix(c.tree.paths[i], name+"/")
}
