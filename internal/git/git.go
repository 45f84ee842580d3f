// Package git reads a repository through the git program. It never writes to the repository, and its
// answers do not depend on the user's git settings, apart from which files are ignored and how the
// working tree's files are converted on their way into a commit.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gavel/gavel/internal/files"
)

// Repo is an open repository. Close it to end its process and remove its scratch files.
type Repo struct {
	Layout
	ctx     context.Context
	program string
	dir     string
	env     []string
	objects *objectStore
	// scratch names a directory, made when it is first needed, for all that git and git-lfs write.
	scratch string
	// scratchEnv holds the variables that point git at the objects in scratch, once a working tree is captured.
	scratchEnv atomic.Pointer[[]string]
}

// ErrNoRepository reports a directory outside any git working tree.
var ErrNoRepository = errors.New("not in a git working tree")

var errNoGit = errors.New("git is not on the PATH; install it, or give the change as a patch with --diff")

// Open opens the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return nil, errNoGit
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory; give the repository's with -C", dir)
	}
	layout, found := findLayout(dir)
	if !found {
		return nil, noRepository(dir)
	}
	r := newRepo(ctx, program, dir, layout)
	if r.mayMoveRoot() {
		if r.Root, err = r.askRoot(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func newRepo(ctx context.Context, program, dir string, layout Layout) *Repo {
	r := &Repo{Layout: layout, ctx: ctx, program: program, dir: dir, env: environment()}
	r.objects = &objectStore{repo: r}
	r.scratch = files.Resolve(filepath.Join(os.TempDir(), fmt.Sprintf("gavel-tree-%x", rand.Uint64())))
	return r
}

func (r *Repo) askRoot() (string, error) {
	root, err := r.command(r.ctx, "rev-parse", "--show-toplevel").output()
	return filepath.FromSlash(strings.TrimSuffix(root, "\n")), err
}

// Root returns the top of the working tree that holds dir or, outside one, dir itself.
func Root(ctx context.Context, dir string) (string, error) {
	r, err := Open(ctx, dir)
	root := ""
	if err == nil {
		defer r.Close()
		root, err = r.askRoot()
	}
	if errors.Is(err, ErrNoRepository) || errors.Is(err, errNoGit) {
		return dir, nil
	}
	return root, err
}

func noRepository(dir string) error {
	return fmt.Errorf("%s is %w; name one with -C, or give the change as a patch with --diff", dir, ErrNoRepository)
}

// Close releases the repository.
func (r *Repo) Close() {
	r.objects.close(r.scratchEnv.Load() != nil)
	_ = os.RemoveAll(r.scratch) // the system clears what is left in its temporary directory
}

// EnvWithoutRepo returns gavel's environment without the variables that point git at one repository, as they do inside
// a git hook, and without those named in also.
func EnvWithoutRepo(also ...string) []string {
	dropped := append([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}, also...)
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(dropped, name)
	})
}

// environment is EnvWithoutRepo, less the variables that would change what git prints.
func environment() []string {
	env := slices.DeleteFunc(EnvWithoutRepo("GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF", "GIT_ATTR_SOURCE", "GIT_GRAFT_FILE"), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
	})
	return append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1", "GIT_TERMINAL_PROMPT=0")
}

// call is one git process.
type call struct {
	*exec.Cmd
	stderr bytes.Buffer
}

func (r *Repo) command(ctx context.Context, args ...string) *call {
	c := &call{Cmd: exec.CommandContext(ctx, r.program, args...)}
	c.Dir, c.Env, c.Stderr, c.SysProcAttr = r.dir, slices.Clip(r.env), &c.stderr, ownGroup()
	if more := r.scratchEnv.Load(); more != nil {
		c.Env = append(c.Env, *more...)
	}
	return c
}

// output runs the call and returns what it printed.
func (c *call) output() (string, error) {
	var out strings.Builder
	err := c.run(&out)
	return out.String(), err
}

func (c *call) run(out io.Writer) error {
	c.Stdout = out
	return c.explain(c.Run())
}

// explain turns a failure into the message that git printed.
func (c *call) explain(err error) error {
	if err == nil {
		return nil
	}
	message := strings.TrimSpace(c.stderr.String())
	if strings.Contains(message, "not a git repository") || strings.Contains(message, "must be run in a work tree") {
		return noRepository(c.Dir)
	}
	if _, fatal, found := strings.Cut(message, "fatal: "); found {
		message = fatal
	}
	if message == "" {
		return fmt.Errorf("git: %w", err)
	}
	return &failure{message: strings.Join(strings.Fields(message), " "), cause: err}
}

type failure struct {
	message string
	cause   error
}

func (f *failure) Error() string { return "git: " + f.message }
func (f *failure) Unwrap() error { return f.cause }

// Position returns the commit and the branch that are checked out, or "" if there is no commit.
func (r *Repo) Position() string {
	out, _ := r.command(r.ctx, "rev-parse", "HEAD", "--symbolic-full-name", "HEAD").output()
	return out
}

// Refs returns the commit of every branch and tag, or "" if they cannot be read.
func (r *Repo) Refs() string {
	out, _ := r.command(r.ctx, "for-each-ref").output() // then no other program can read them either
	return out
}

// Setting returns the values of one of git's settings, or "" if it has none.
func (r *Repo) Setting(key string) string {
	out, _ := r.command(r.ctx, "config", "--get-all", "--", key).output() // it fails when that is not set
	return out
}
