package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/rulings"
)

// withoutOwn takes the command's own files out of a working tree's status.
func (w *Workspace) withoutOwn(o Options, status git.Status) git.Status {
	status.Untracked = w.leaveOut(o, status.Untracked)
	w.RulingsFiles = slices.Clone(o.RulingsFiles)
	if path, inside := w.Relative(o.Rulings); o.Rulings != "" && inside {
		w.RulingsFiles = append(w.RulingsFiles, path)
	}
	for _, path := range w.RulingsFiles {
		isTracked := slices.Contains(status.Tracked, path)
		if !isTracked && !slices.Contains(status.Untracked, path) {
			continue
		}
		if _, err := rulings.Read(w.path(path)); err != nil {
			continue // the review is to report it
		}
		status.Untracked = slices.DeleteFunc(status.Untracked, func(name string) bool { return name == path })
		if isTracked {
			status.AsCommitted = append(status.AsCommitted, path)
		}
	}
	return status
}

// leaveOut sets w.LeftOut, and returns the candidates that are not the command's own.
func (w *Workspace) leaveOut(o Options, candidates []string) (others []string) {
	own := map[string]bool{}
	for _, name := range o.LeftOut {
		own[name] = true
	}
	for _, check := range w.Config.Checks {
		if check.ReportFile != "" {
			own[path.Clean(filepath.ToSlash(check.ReportFile))] = true
		}
	}
	for _, name := range slices.Concat(o.Own, []string{o.Patch, o.Config}) {
		if name == "" {
			continue
		}
		if inside, ok := w.Relative(name); ok {
			own[inside] = true
		}
	}
	for _, name := range candidates {
		if w.isStream(name, o.Streams) {
			own[name] = true
		}
		if !within(own, name) && !w.isOutput(name) {
			others = append(others, name)
		}
	}
	w.LeftOut = slices.Sorted(maps.Keys(own))
	return others
}

// within reports whether a path, or a directory above it, is in the set.
func within(set map[string]bool, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if set[name] {
			return true
		}
	}
	return false
}

// isStream reports whether the shell has redirected one of the command's standard streams to the file.
func (w *Workspace) isStream(name string, streams []fs.FileInfo) bool {
	if streams == nil {
		return false
	}
	info, err := os.Lstat(w.path(name))
	return err == nil && slices.ContainsFunc(streams, func(stream fs.FileInfo) bool { return os.SameFile(stream, info) })
}

// path returns where a path from the root is on disk.
func (w *Workspace) path(name string) string { return filepath.Join(w.Root, filepath.FromSlash(name)) }

// Relative returns a caller's path from the root, when it lies under it. The path need not exist.
func (w *Workspace) Relative(name string) (string, bool) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", false
	}
	local, isInside := files.Relative(w.Root, filepath.Join(files.Resolve(filepath.Dir(name)), filepath.Base(name)))
	return local, isInside && local != "."
}
