//go:build unix

package git

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/gittest"
)

func TestOnlyTheCommitItselfIsUntouched(t *testing.T) {
	const tick = 20 * time.Millisecond // file times advance in ticks
	must := func(err error) { require.NoError(t, err) }
	for name, c := range map[string]struct {
		touch func(r gittest.Repo)
		want  bool
	}{
		"nothing":            {func(gittest.Repo) {}, true},
		"an empty directory": {func(r gittest.Repo) { must(os.Mkdir(r.Path("new"), 0o700)) }, true},
		"an edit":            {func(r gittest.Repo) { r.Write(gittest.Files{"a/x": "3\n"}) }, false},
		"a new file":         {func(r gittest.Repo) { r.Write(gittest.Files{"a/new": ""}) }, false},
		"a removed file":     {func(r gittest.Repo) { must(os.Remove(r.Path("empty"))) }, false},
		"another mode":       {func(r gittest.Repo) { must(os.Chmod(r.Path("a/x"), 0o700)) }, false},
		"a nested repo":      {func(r gittest.Repo) { r.Git("init", "-q", "a") }, false},
		"a link":             {func(r gittest.Repo) { must(os.Symlink("a", r.Path("c"))) }, false},
		"swapped directories": {func(r gittest.Repo) {
			for _, move := range [][2]string{{"a", "c"}, {"b", "a"}, {"c", "b"}} {
				must(os.Rename(r.Path(move[0]), r.Path(move[1])))
			}
		}, false},
		"a staged edit": {func(r gittest.Repo) {
			r.Write(gittest.Files{"a/x": "3\n"})
			time.Sleep(tick)
			r.Git("add", ".")
		}, false},
		"an undone commit": {func(r gittest.Repo) { r.Git("reset", "--soft", "HEAD~") }, false},
		"an index as old as a file": {func(r gittest.Repo) {
			must(os.Chtimes(r.Path(".git/index"), time.Time{}, stampOf(r.Path("a/x")).changed))
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t, gittest.Files{"empty": ""})
			r.Write(gittest.Files{"a/x": "1\n", "b/x": "2\n"})
			time.Sleep(tick)
			r.Commit(nil)
			c.touch(r)
			repo, err := Open(t.Context(), r.Dir)
			require.NoError(t, err)
			defer repo.Close()
			assert.Equal(t, c.want, repo.isUntouched())
		})
	}
}
