// Package gittest makes real git repositories for tests.
package gittest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Repo is a repository in a temporary directory.
type Repo struct {
	t   *testing.T
	Dir string
}

// Files maps paths to contents.
type Files map[string]string

// New commits files on main, and checks out a new branch. For the rest of the test, git has none of the user's settings.
// initFlags go to git init.
func New(t *testing.T, files Files, initFlags ...string) Repo {
	t.Helper()
	home := t.TempDir()
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // so that it is restored
			require.NoError(t, os.Unsetenv(name))
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("XDG_STATE_HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		t.Setenv("GIT_"+role+"_NAME", "Test")
		t.Setenv("GIT_"+role+"_EMAIL", "test@example.invalid")
	}
	r := Repo{t, t.TempDir()}
	r.Git(append([]string{"init", "-q", "-b", "main"}, initFlags...)...)
	r.Commit(files)
	r.Git("checkout", "-q", "-b", "change")
	return r
}

// Git runs git in the repository, and returns what it printed without the last newline.
func (r Repo) Git(args ...string) string {
	r.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("git", append([]string{"-c", "protocol.file.allow=always", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Stderr = r.Dir, &stderr
	out, err := cmd.Output()
	require.NoError(r.t, err, "git %v: %s", args, &stderr)
	return strings.TrimSuffix(string(out), "\n")
}

// Path returns where a path from the root is on disk.
func (r Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Write puts files in the working tree.
func (r Repo) Write(files Files) {
	r.t.Helper()
	for name, content := range files {
		require.NoError(r.t, os.MkdirAll(filepath.Dir(r.Path(name)), 0o777))
		require.NoError(r.t, os.WriteFile(r.Path(name), []byte(content), 0o666))
	}
}

// Commit writes files, and commits the whole working tree.
func (r Repo) Commit(files Files) {
	r.t.Helper()
	r.Write(files)
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", "Work")
}

// GitDirContents returns every file under .git with its contents, and every directory with none.
func (r Repo) GitDirContents() Files {
	r.t.Helper()
	contents := Files{}
	require.NoError(r.t, filepath.WalkDir(r.Path(".git"), func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
		}
		contents[path] = string(data)
		return err
	}))
	return contents
}
