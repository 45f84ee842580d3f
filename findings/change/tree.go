package change

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Tree gives read access to one version of a project. Paths use forward slashes and start at its root.
type Tree interface {
	// Paths lists every file, sorted.
	Paths() ([]string, error)
	// Read calls visit with the contents of each of paths that is a file, in order, and passes over the rest.
	// A symbolic link reads as the text of its target. visit must not use the tree.
	Read(paths []string, visit func(path, content string)) error
}

// ErrNoTree is the error for a nil Tree.
var ErrNoTree = errors.New("there is no tree; give the project after the change, as with change.FS")

// ReadFile returns the contents of one file of a tree, and whether it is there.
func ReadFile(tree Tree, path string) (content string, found bool, err error) {
	if tree == nil {
		return "", false, ErrNoTree
	}
	err = tree.Read([]string{path}, func(_, text string) { content, found = text, true })
	return content, found, err
}

// FS returns the files of fsys as a Tree, leaving out anything named .git, and any path through a symbolic link.
// For a directory, pass the FS of an os.Root, which no symbolic link can leave.
func FS(fsys fs.FS) Tree { return fsTree{fsys} }

type fsTree struct{ fsys fs.FS }

func (t fsTree) Paths() ([]string, error) {
	var paths []string
	err := fs.WalkDir(t.fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.Name() != ".git" && entry.Type()&^fs.ModeSymlink == 0:
			paths = append(paths, path)
		}
		return nil
	})
	slices.Sort(paths)
	return paths, err
}

func (t fsTree) Read(paths []string, visit func(path, content string)) error {
	realDirs, listings := map[string]bool{}, map[string][]fs.DirEntry{}
	for _, path := range paths {
		if strings.Contains(strings.ToLower("/"+path+"/"), "/.git/") || t.behindLink(path, realDirs) {
			continue
		}
		info, err := fs.Lstat(t.fsys, path)
		switch {
		case errors.Is(err, fs.ErrPermission):
			return err
		case err != nil:
			// Not there, not a valid name, or outside the tree.
		case t.isInAnotherCase(path, listings):
		case info.Mode().IsRegular():
			content, err := fs.ReadFile(t.fsys, path)
			if err != nil {
				return err
			}
			visit(path, string(content))
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := fs.ReadLink(t.fsys, path)
			if err != nil {
				return err
			}
			visit(path, target)
		}
	}
	return nil
}

// behindLink reports whether a directory of path is a symbolic link, which could lead into .git.
// realDirs remembers the directories that are not.
func (t fsTree) behindLink(path string, realDirs map[string]bool) bool {
	for end := strings.LastIndexByte(path, '/'); end > 0 && !realDirs[path[:end]]; end = strings.LastIndexByte(path[:end], '/') {
		if info, err := fs.Lstat(t.fsys, path[:end]); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	if end := strings.LastIndexByte(path, '/'); end > 0 {
		realDirs[path[:end]] = true
	}
	return false
}

// isInAnotherCase reports whether a path leads to a file only because the file system ignores letter case.
// listings remembers the directories that were read.
func (t fsTree) isInAnotherCase(file string, listings map[string][]fs.DirEntry) bool {
	for ; file != "."; file = path.Dir(file) {
		dir, name := path.Dir(file), path.Base(file)
		entries, known := listings[dir]
		if !known {
			entries, _ = fs.ReadDir(t.fsys, dir) // one that cannot be listed shows no other spelling
			listings[dir] = entries
		}
		_, listed := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		if !listed && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) }) {
			return true
		}
	}
	return false
}
