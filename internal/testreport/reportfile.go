package testreport

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gavel/gavel/internal/process"
)

// reportFile is the file that a command is about to write. Neither .. nor a symbolic link leads out of its directory.
type reportFile struct {
	root *os.Root
	name string
	// found and stale describe the file that was there before the command ran, before and after it was backdated.
	found, stale fs.FileInfo
}

// expectReport notes any file that is already there, so that it cannot pass for the new report. The file is the user's,
// so it is not removed. It is backdated instead, and then a rewrite shows even within one tick of the file system's clock.
func expectReport(dir, name string) (*reportFile, error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("report_file %s is not a relative path inside the tree", name)
	}
	root, err := os.OpenRoot(cmp.Or(dir, "."))
	if err != nil {
		return nil, errors.New("its working directory cannot be entered")
	}
	f := &reportFile{root: root, name: name}
	if f.found, err = root.Stat(name); err == nil {
		_ = root.Chtimes(name, time.Time{}, f.found.ModTime().Add(-time.Minute)) // if not, the time that it has will do
		f.stale, _ = root.Stat(name)
	}
	return f, nil
}

func (f *reportFile) isStale(info fs.FileInfo) bool {
	return f.stale != nil && info.ModTime().Equal(f.stale.ModTime())
}

func (f *reportFile) read() ([]byte, error) {
	info, err := f.root.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("did not write %s", f.name)
	case err != nil || !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file inside the tree", f.name)
	case f.isStale(info):
		return nil, fmt.Errorf("did not write %s (the one there is from before)", f.name)
	case info.Size() > process.DefaultMaxStdout:
		return nil, fmt.Errorf("%s is larger than %d MiB", f.name, process.DefaultMaxStdout>>20)
	}
	data, err := f.root.ReadFile(f.name)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", f.name, errors.Unwrap(err))
	}
	return data, nil
}

// close gives a file that was not rewritten its own time back.
func (f *reportFile) close() {
	if info, err := f.root.Stat(f.name); err == nil && f.isStale(info) {
		_ = f.root.Chtimes(f.name, time.Time{}, f.found.ModTime()) // it fails only where backdating did
	}
	f.root.Close()
}
