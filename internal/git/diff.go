package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
)

// Differ is a git process that waits to be told which two trees to compare. Starting it early hides its start-up.
type Differ struct {
	repo    *Repo
	process *call
	trees   io.WriteCloser
	out     patchBuffer
	// err is why it could not be started.
	err error
}

// StartDiff starts a Differ. Call its Compare once, even after ctx has ended.
func (r *Repo) StartDiff(ctx context.Context) *Differ {
	args := []string{
		"-c", "core.quotePath=true", "-c", "core.bigFileThreshold=512m", "-c", "diff.default.binary=auto",
		"-c", "core.deltaBaseCacheLimit=8m", // each blob is read once, so a larger cache only takes memory
		"-c", "core.attributesFile=" + os.DevNull, "-c", "attr.tree=",
		"-c", "core.fsmonitor=", // nothing of the repository's may run before git has checked who owns it
		"diff-tree", "--stdin", "-r", "-z", "--raw", "--patch", "--no-abbrev", "--full-index", "--no-color", "--no-ext-diff", "--no-textconv",
		"--find-renames", "-l1000", "--unified=3", "--inter-hunk-context=0", "--diff-algorithm=myers", "--indent-heuristic",
		"--src-prefix=a/", "--dst-prefix=b/", "--submodule=short", "--ignore-submodules=none",
	}
	// Attributes could call source code binary, and so hide it. Git finds none with the git directory as its
	// working tree and no index, except in info/attributes, which only --text overrules.
	if info, err := os.Stat(filepath.Join(r.CommonDir, "info", "attributes")); err == nil && info.Size() > 0 {
		args = append(args, "--text")
	}
	c := r.command(ctx, args...)
	c.Dir = r.GitDir
	c.Env = append(c.Env, "GIT_DIR="+r.GitDir, "GIT_WORK_TREE="+r.GitDir, "GIT_ATTR_NOSYSTEM=1",
		"GIT_INDEX_FILE="+filepath.Join(r.GitDir, "gavel-no-index"))

	d := &Differ{repo: r, process: c, out: patchBuffer{records: make(chan string, 1)}}
	c.Stdout = &d.out
	if d.trees, d.err = c.StdinPipe(); d.err == nil {
		d.err = c.Start()
	}
	return d
}

// Compare returns the files and id of the change from one tree to another.
func (d *Differ) Compare(from, to string) (change.Change, error) {
	request := from + " " + to + "\n"
	if d.err == nil {
		_, _ = io.WriteString(d.trees, request) // if git has gone, Wait says why
		_ = d.trees.Close()
		d.err = d.process.Wait()
	}
	close(d.out.records)
	if d.out.full {
		return change.Change{}, errPatchSize
	}
	// Git repeats a request that it has understood. For one that it has not, it complains and still exits with 0.
	answer, understood := strings.CutPrefix(d.out.text.String(), request)
	if d.err != nil || !understood {
		return change.Change{}, d.process.explain(cmp.Or(d.err, io.ErrUnexpectedEOF))
	}
	before, after, patch := splitRaw(answer)
	files, err := change.ParseFiles(patch)
	if err != nil {
		return change.Change{}, err
	}
	if len(files) == 0 && from != to {
		return change.Change{}, errors.New("git shows no changed file between two different trees; check the clone with git fsck")
	}
	for i, f := range files {
		if !f.NeedsContents() || f.Mode == submoduleMode {
			continue
		}
		if files[i], err = d.repo.compareContents(f, before[f.Source()], after[f.Path]); err != nil {
			return change.Change{}, err
		}
	}
	return change.Change{ID: change.NewID(before, after), Files: files}, nil
}

// Edited waits until Compare has learnt which files differ, and returns those that both trees have. Only its first call gets them.
func (d *Differ) Edited() (paths []string) {
	_, records, _ := strings.Cut(<-d.out.records, "\n")
	before, after, _ := splitRaw(records)
	for path, id := range after {
		if old := before[path]; old != "" && old != id {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// compareContents looks into a file that git took for a binary. The id of a side that lacks the file is empty.
func (r *Repo) compareContents(f change.File, oldID, newID string) (change.File, error) {
	var contents [2]string
	for side, id := range []string{oldID, newID} {
		if id == "" {
			continue
		}
		// A submodule's commit is not in this repository, and reads as empty.
		err := r.objects.readUpTo(change.MaxCompareBytes+1, []string{id}, func(_ int, o object) error {
			contents[side] = o.content
			return nil
		})
		if err != nil {
			return f, err
		}
	}
	return f.CompareContents(contents[0], contents[1]), nil
}

// ChangeID returns the id that Differ.Compare would, without reading any file.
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
	// records is sent the text so far, once it has all the records that precede the patch.
	records    chan string
	hasRecords bool
}

func (b *patchBuffer) Write(p []byte) (int, error) {
	if b.full = b.text.Len()+len(p) > change.MaxPatchBytes; b.full {
		return 0, errPatchSize
	}
	b.text.Grow(len(p)) // doubles, where Write alone would grow in small steps
	lastByte := max(0, b.text.Len()-1)
	b.text.Write(p)
	if !b.hasRecords && strings.Contains(b.text.String()[lastByte:], "\x00\x00") {
		b.hasRecords = true
		b.records <- b.text.String()
	}
	return len(p), nil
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
