package gate

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/glob"
)

// temporaryTree is a stage that writes each tree afresh. All have one path, so that a cache which goes by paths, as Go's does,
// builds only what differs.
type temporaryTree struct {
	repo  *git.Repo
	trees []git.Listing
	// lent holds the ignored files and directories of the checkout that each tree gets, from the root.
	lent []string
	// dir is inside parent, which only this user can write to.
	parent, dir string
}

func newTemporaryTree(repo *git.Repo, trees []git.Listing, links []string) (*temporaryTree, error) {
	t := &temporaryTree{repo: repo, trees: trees}
	if len(links) == 0 {
		return t, nil
	}
	ignored, err := repo.Ignored()
	wanted := glob.Compile(links...)
	for _, name := range ignored {
		dir, isDirectory := strings.CutSuffix(name, "/")
		// A glob matches a directory by matching what is in it.
		if wanted.Match(dir) || isDirectory && wanted.Match(name+"any") {
			t.lent = append(t.lent, dir)
			continue
		}
		for _, link := range links {
			if link = path.Clean(strings.TrimPrefix(link, "/")); isDirectory && strings.HasPrefix(link, name) && !slices.Contains(t.lent, link) {
				t.lent = append(t.lent, link)
			}
		}
	}
	return t, err
}

func (t *temporaryTree) Dir() string { return t.dir }

func (t *temporaryTree) Show(index int) error {
	if err := t.makeEmpty(); err != nil {
		return fmt.Errorf("cannot make a temporary tree: %w; set TMPDIR to a directory with room for one", files.Cause(err))
	}
	if err := t.repo.Export(t.trees[index], t.dir); err != nil {
		return fmt.Errorf("cannot write a temporary tree: %w", err)
	}
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range t.lent {
		if exists(filepath.Join(t.dir, name)) || !exists(filepath.Join(t.repo.Root, name)) {
			continue
		}
		if err := t.lend(root, name); err != nil {
			return fmt.Errorf("cannot lend %s to a temporary tree: %w", name, files.Cause(err))
		}
	}
	return nil
}

func (t *temporaryTree) makeEmpty() (err error) {
	if t.parent == "" {
		if t.parent, err = os.MkdirTemp("", "gavel-proof-"); err != nil {
			return err
		}
	}
	removeTree(t.dir)
	if t.dir = filepath.Join(t.parent, "tree"); os.Mkdir(t.dir, 0o700) != nil {
		// A test left something there that cannot be removed.
		t.dir, err = os.MkdirTemp(t.parent, "tree-")
	}
	return err
}

// lend gives the tree a directory of its own, with a link to each thing in the checkout's. So an install that empties the
// directory removes only links. A link to one of the project's own packages, as a workspace has, leads to the tree's.
func (t *temporaryTree) lend(root *os.Root, name string) error {
	source := filepath.Join(t.repo.Root, name)
	entries, err := os.ReadDir(source)
	if err != nil { // it is a file
		if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		return root.Symlink(source, name)
	}
	if err := root.MkdirAll(name, 0o777); err != nil {
		return err
	}
	for _, entry := range entries {
		inner := path.Join(name, entry.Name())
		if isScope := entry.IsDir() && strings.HasPrefix(entry.Name(), "@"); isScope {
			err = t.lend(root, inner)
		} else {
			err = root.Symlink(t.targetOf(inner), inner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// targetOf returns where the tree's link for something lent should lead.
func (t *temporaryTree) targetOf(name string) string {
	source := filepath.Join(t.repo.Root, name)
	inProject, isInside := files.Relative(t.repo.Root, files.Resolve(source))
	isLent := slices.ContainsFunc(t.lent, func(dir string) bool { return strings.HasPrefix(inProject+"/", dir+"/") })
	isProjectsOwn := isInside && !isLent
	if own := filepath.Join(t.dir, inProject); isProjectsOwn && exists(own) {
		return own
	}
	return source
}

func (t *temporaryTree) Close() (string, error) {
	removeTree(t.parent)
	return "", nil
}

// removeTree removes dir even when a test has left directories in it that cannot be written to. It follows no link.
func removeTree(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	// What still cannot be removed is left to the system, which clears its temporary directory.
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}
