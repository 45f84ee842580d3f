// Package rundir keeps runs in directories. A directory holds a whole run or none, and nothing but a run
// is ever replaced.
package rundir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/files"
)

// Read returns the run in dir, with nil for each file that it lacks. A link or a device is not a file of a run:
// a run may come from an untrusted branch, and what is read may be printed.
func Read(dir string) (run record.Run, err error) {
	for _, file := range run.Files() {
		path := filepath.Join(dir, file.Name)
		info, err := os.Lstat(path)
		if err == nil && info.Mode().IsRegular() {
			*file.Data, err = os.ReadFile(path)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return record.Run{}, fmt.Errorf("cannot read %s: %w", path, files.Cause(err))
		}
	}
	return run, nil
}

// Load returns the run in dir with its record, and refuses a run that has been tampered with.
func Load(dir string) (record.Run, *record.Record, error) {
	if _, err := os.Stat(dir); err != nil {
		return record.Run{}, nil, fmt.Errorf("there is no run at %s; record one with --out", dir)
	}
	run, err := Read(dir)
	if err != nil {
		return record.Run{}, nil, err
	}
	v, err := record.Verify(run, record.Expectation{})
	if err == nil && v.Record == nil {
		err = fmt.Errorf("the run in %s is %s: %s; record it again with --out", dir, v.Status, v.Cause)
	}
	return run, v.Record, err
}

// Clear makes way for a new run in dir, so that an earlier verdict cannot outlive a failed attempt to replace it.
// It is an error when dir holds anything else, which is left as it is.
func Clear(dir string) error {
	if err := clearRun(files.Resolve(dir)); err != nil {
		return fmt.Errorf("cannot use %s for the run: %w; give --out an earlier run, an empty directory or a new name", dir, files.Cause(err))
	}
	return nil
}

func clearRun(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	if !holdsRun(dir) {
		return errors.New("it holds other files")
	}
	names := new(record.Run).Files()
	foreign := slices.IndexFunc(entries, func(entry fs.DirEntry) bool {
		return entry.IsDir() || !slices.ContainsFunc(names, func(f record.File) bool { return f.Name == entry.Name() })
	})
	if aside := files.Sibling(dir); foreign < 0 && movable(dir) && os.Rename(dir, aside) == nil {
		return os.RemoveAll(aside)
	}
	// The directory has to stay. Its record goes last, since that is what shows the rest to be gavel's.
	for _, file := range slices.Backward(names) {
		if err := os.Remove(filepath.Join(dir, file.Name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if foreign >= 0 {
		return fmt.Errorf("it also holds %s", entries[foreign].Name())
	}
	return nil
}

// holdsRun reports whether dir holds what is left of a run, however damaged. A decision alone does not show that:
// it may be the user's own copy of --format json.
func holdsRun(dir string) bool {
	opening := func(name string) []byte {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return nil
		}
		defer file.Close()
		head, _ := io.ReadAll(io.LimitReader(file, 100)) // what cannot be read does not match
		return head
	}
	return bytes.Contains(opening(record.RecordFile), []byte(`"gavel.run/`)) ||
		bytes.Contains(opening(record.DecisionFile), []byte(`"gavel.decision/`)) && opening(record.ReceiptFile) != nil
}

// movable reports whether dir may be replaced by another of its name, as the caller's working directory may not.
func movable(dir string) bool { return dir != files.Resolve(".") }

// Write puts a run in dir, in place of an earlier run or an empty directory.
func Write(dir string, run record.Run) error {
	if err := Clear(dir); err != nil {
		return err
	}
	target := files.Resolve(dir)
	if movable(target) {
		if err := os.Remove(target); err == nil || errors.Is(err, fs.ErrNotExist) {
			return files.ReplaceDir(dir, func(draft string) error { return create(draft, run) })
		}
	}
	// The directory has to stay, as a mount point does. The receipt comes last, so no part of a run verifies.
	if err := create(target, run); err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", dir, files.Cause(err)), Clear(dir))
	}
	return nil
}

// Update replaces the files of the run in dir all at once, and keeps whatever else is there.
func Update(dir string, run record.Run) error {
	return files.ReplaceDir(dir, func(draft string) error {
		if err := os.CopyFS(draft, os.DirFS(dir)); err != nil {
			return err
		}
		for _, file := range run.Files() {
			_ = os.Remove(filepath.Join(draft, file.Name)) // if it is still there, create says so
		}
		return create(draft, run)
	})
}

func create(dir string, run record.Run) error {
	for _, file := range run.Files() {
		if err := files.Create(filepath.Join(dir, file.Name), *file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
