package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gavel/gavel/findings/change"
)

// Diff returns the files and id of the change from one tree to another.
func (r *Repo) Diff(ctx context.Context, from, to string) (change.Change, error) {
	layout, err := r.Layout()
	if err != nil {
		return change.Change{}, err
	}
	args := []string{
		"-c", "core.quotePath=true", "-c", "core.bigFileThreshold=512m", "-c", "diff.default.binary=auto",
		"-c", "core.attributesFile=" + os.DevNull, "-c", "attr.tree=",
		"diff-tree", "-r", "-z", "--raw", "--patch", "--no-abbrev", "--full-index", "--no-color", "--no-ext-diff", "--no-textconv",
		"--find-renames", "-l1000", "--unified=3", "--inter-hunk-context=0", "--diff-algorithm=myers", "--indent-heuristic",
		"--src-prefix=a/", "--dst-prefix=b/", "--submodule=short", "--ignore-submodules=none",
	}
	// Attributes could call source code binary, and so hide it. Git finds none with the git directory as its
	// working tree and no index, except in info/attributes, which only --text overrules.
	if info, err := os.Stat(filepath.Join(layout.CommonDir, "info", "attributes")); err == nil && info.Size() > 0 {
		args = append(args, "--text")
	}
	c := r.command(ctx, append(args, from, to)...)
	c.Dir = layout.GitDir
	c.Env = append(c.Env, "GIT_DIR="+layout.GitDir, "GIT_WORK_TREE="+layout.GitDir, "GIT_ATTR_NOSYSTEM=1",
		"GIT_INDEX_FILE="+filepath.Join(layout.GitDir, "gavel-no-index"))

	var out patchBuffer
	if err := c.run(&out); out.full {
		return change.Change{}, errPatchSize
	} else if err != nil {
		return change.Change{}, err
	}
	before, after, patch := splitRaw(out.text.String())
	files, err := change.ParseFiles(patch)
	if err != nil {
		return change.Change{}, err
	}
	return change.Change{ID: change.NewID(before, after), Files: files}, nil
}

// ChangeID returns the id that Diff would, without reading any file.
func (r *Repo) ChangeID(from, to string) (string, error) {
	out, err := r.command(r.ctx, "diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none", from, to).output()
	before, after, _ := splitRaw(out)
	return change.NewID(before, after), err
}

var errPatchSize = fmt.Errorf("the diff is over the limit of %d MiB; split the change", change.MaxPatchBytes>>20)

// patchBuffer refuses a diff as soon as it passes the limit, which ends git too.
type patchBuffer struct {
	text strings.Builder
	full bool
}

func (b *patchBuffer) Write(p []byte) (int, error) {
	if b.full = b.text.Len()+len(p) > change.MaxPatchBytes; b.full {
		return 0, errPatchSize
	}
	b.text.Grow(len(p)) // doubles, where Write alone would grow in small steps
	return b.text.Write(p)
}

// splitRaw reads the records that precede the patch: ":MODE MODE ID ID STATUS", a path and, for a rename,
// a second path, each ended by a NUL.
func splitRaw(out string) (before, after change.Blobs, patch string) {
	next := func() (field string) {
		field, out, _ = strings.Cut(out, "\x00")
		return strings.ToValidUTF8(field, "\uFFFD")
	}
	before, after = change.Blobs{}, change.Blobs{}
	for strings.HasPrefix(out, ":") {
		fields, path := strings.Fields(next()), next()
		status := fields[4][0]
		if status != 'A' {
			before[path] = fields[2]
		}
		if status == 'R' {
			path = next()
		}
		if status != 'D' {
			after[path] = fields[3]
		}
	}
	return before, after, strings.TrimPrefix(out, "\x00")
}
