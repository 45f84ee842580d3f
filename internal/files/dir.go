package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ReplaceDir makes path a directory that fill has written, whole or not at all. Whatever was at path is lost,
// so the caller must know it to be expendable.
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
	// Not every system and file system can exchange two names. The old directory then steps aside first.
	aside := Sibling(path)
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return errors.Join(err, os.Rename(aside, path))
	}
	return os.RemoveAll(aside)
}

// Resolve makes a path absolute, and follows the symbolic links in as much of it as exists.
func Resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolve(parent), filepath.Base(path))
	}
	return path
}
