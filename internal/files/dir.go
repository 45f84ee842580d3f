package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ReplaceDir makes path a directory that fill has written, whole or not at all. Whatever was at path is lost,
// so the caller must know that it may be deleted.
func ReplaceDir(path string, fill func(draft string) error) error {
	if err := replaceDir(Resolve(path), fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, Cause(err))
	}
	return nil
}

func replaceDir(path string, fill func(draft string) error) error {
	draft := Sibling(path)
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return err
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return os.Rename(draft, path)
	}
	if exchange(draft, path) == nil {
		return nil
	}
	// Not every system and file system can exchange two names. The old directory is then renamed first.
	aside := Sibling(path)
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return errors.Join(err, os.Rename(aside, path))
	}
	return os.RemoveAll(aside)
}

// maxLinks ends a loop of symbolic links.
const maxLinks = 40

// Resolve makes a path absolute and follows its symbolic links, also where what they lead to does not exist.
func Resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	links := 0
	return resolve(path, &links)
}

// Relative returns a path as one from dir, with forward slashes, and whether it is at or under dir. It follows no link.
func Relative(dir, path string) (name string, isInside bool) {
	name, err := filepath.Rel(dir, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

func resolve(path string, links *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	parent = resolve(parent, links)
	target, err := os.Readlink(path)
	*links++
	if err != nil || *links > maxLinks {
		return filepath.Join(parent, filepath.Base(path))
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	return resolve(target, links)
}
