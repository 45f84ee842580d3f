package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/internal/files"
)

// Status lists, from the root, where the working tree or the index may differ from the checked-out commit.
type Status struct {
	Tracked []string
	// Untracked leaves out ignored files and nested repositories.
	Untracked []string
}

// Status looks at the working tree.
func (r *Repo) Status() (Status, error) {
	out, err := r.command(r.ctx, "status", "--porcelain=v1", "-z", "--untracked-files=all", "--no-renames",
		"--no-branch", "--ignore-submodules=dirty").output()
	var status Status
	for entry := range strings.SplitSeq(out, "\x00") {
		switch {
		case len(entry) < len("XY p"), strings.HasSuffix(entry, "/"):
		case entry[0] == '?':
			status.Untracked = append(status.Untracked, entry[3:])
		default:
			status.Tracked = append(status.Tracked, entry[3:])
		}
	}
	return status, err
}

// Capture returns the id of the tree that committing paths, as they are in the working tree, would give.
// The new objects go to a scratch directory, and can be read until Close. No other call may be under way.
func (r *Repo) Capture(paths []string) (string, error) {
	if err := r.useScratch(); err != nil {
		return "", err
	}
	index := filepath.Join(r.scratch, "index")
	if err := copyIndex(filepath.Join(r.GitDir, "index"), index); err != nil {
		return "", err
	}
	withIndex := func(args ...string) *call {
		c := r.command(r.ctx, append([]string{
			"-c", "core.hooksPath=" + os.DevNull, "-c", "core.splitIndex=false", "-c", "core.safecrlf=false",
			"-c", "core.looseCompression=0", "-c", "core.fsync=none",
		}, args...)...)
		c.Dir, c.Env = r.Root, append(c.Env, "GIT_INDEX_FILE="+index)
		return c
	}
	update := func(paths []string, flags ...string) error {
		if len(paths) == 0 {
			return nil
		}
		c := withIndex(slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"})...)
		c.Stdin = strings.NewReader(strings.Join(paths, "\x00") + "\x00")
		_, err := c.output()
		return err
	}
	// Git will not look at a path whose directory has become a symbolic link, even to find it gone.
	var behindLinks, others []string
	for _, path := range paths {
		if dir := filepath.Dir(filepath.Join(r.Root, path)); !strings.EqualFold(files.Resolve(dir), dir) {
			behindLinks = append(behindLinks, path)
		} else {
			others = append(others, path)
		}
	}
	if err := update(behindLinks, "--force-remove"); err != nil {
		return "", err
	}
	if err := update(others, "--add", "--remove", "--replace"); err != nil {
		return "", err
	}
	id, err := withIndex("write-tree").output()
	return strings.TrimSpace(id), err
}

// useScratch makes every later process write objects to a scratch directory, and read the repository's beside it.
func (r *Repo) useScratch() (err error) {
	if r.scratch != "" {
		return nil
	}
	if r.scratch, err = os.MkdirTemp("", "gavel-tree-"); err != nil {
		return err
	}
	alternates := filepath.Join(r.CommonDir, "objects")
	if strings.ContainsRune(alternates, os.PathListSeparator) {
		alternates = strconv.Quote(alternates)
	}
	if others := os.Getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES"); others != "" {
		alternates += string(os.PathListSeparator) + others
	}
	objects := filepath.Join(r.scratch, "objects")
	r.env = append(r.env, "GIT_OBJECT_DIRECTORY="+objects, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+alternates)
	r.objects.close(false) // it starts again in the new environment
	return os.Mkdir(objects, 0o700)
}

// copyIndex keeps the index's time stamp: git rereads a file that is no older than it, and a later one
// would hide an edit made in the same second as the last git command.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
