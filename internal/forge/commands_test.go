//go:build unix

package forge

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/posting"
)

// gavel runs a command in the repository, with the token and no other variable of a real CI. It returns all that was printed.
func (s *scene) gavel(want int, env []string, args ...string) string {
	s.Helper()
	program, err := os.Executable()
	require.NoError(s, err)
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.repo.Dir, slices.Concat(env, []string{"FORGE_TEST_AS_GAVEL=1", "GAVEL_TOKEN=" + hubToken, "PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")})
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(s, err)
	}
	require.Equal(s, want, cmd.ProcessState.ExitCode(), string(out))
	return string(out)
}

func TestTheCommandCI(t *testing.T) {
	h := newHub(t, ci.GitHub)
	s := newScene(t, h, gittest.Files{"reply.json": bad, ".gavel.yaml": `
reviewers: {a: {command: [sh, -c, "env >.git/reviewer; cat reply.json"]}}
checks: {c: {command: [sh, -c, "env >.git/check"]}}`})
	event := filepath.Join(t.TempDir(), "event.json")
	require.NoError(t, os.WriteFile(event, fmt.Appendf(nil, `{"pull_request": {"number": 1, "head": {"sha": %q}}}`, h.head()), 0o600))
	job := []string{"GITHUB_ACTIONS=true", "GITHUB_EVENT_PATH=" + event, "GITHUB_SERVER_URL=" + h.server.URL, "GITHUB_REPOSITORY=team/shop", "GH_TOKEN=" + hubToken}

	assert.Contains(t, s.gavel(3, job, "ci", "--base", "main", "--no-run", "--dry-run"), "Would post")
	assert.Contains(t, s.gavel(2, job, "ci", "--base", "main", "--previous", "run"), "leave out")
	assert.Contains(t, s.gavel(2, nil, "ci"), "no CI event names a pull request")
	assert.Empty(t, s.states())

	assert.Contains(t, s.gavel(1, job, "ci", "--base", "main"), "SQL injection")
	s.shows("BLOCK", posting.Failure)
	for _, name := range []string{".git/reviewer", ".git/check"} {
		saw, err := os.ReadFile(s.repo.Path(name))
		require.NoError(t, err)
		assert.Contains(t, string(saw), "PATH=")
		assert.NotContains(t, string(saw), hubToken)
	}
	assert.Contains(t, s.gavel(0, job, "ci", "--base", "main", "--fail-on", "never"), "reused")
	s.shows("BLOCK", posting.Success)
}

func TestAKeyFromTheEnvironmentIsNotPosted(t *testing.T) {
	const key, plain = "q7Lm2Xv9Rt4Kp8Zs3Wd6Yh1Bn5", "the-largest-model-2030"
	for _, args := range [][]string{nil, {"--no-run", "a=reply.json"}} {
		h := newHub(t, ci.GitHub)
		s := newScene(t, h, gittest.Files{
			"reply.json": strings.Replace(bad, "in Find", "says "+plain+" with "+key, 1), ".gavel.yaml": "reviewers: {a: {command: [cat, reply.json]}}",
		})
		s.gavel(1, []string{"MODEL_API_KEY=" + key, "MODEL_NAME=" + plain},
			append([]string{"ci", "--base", "main", "--forge", "github", "--url", h.server.URL, "--repo", "team/shop", "--pr", "1"}, args...)...)
		for _, body := range []string{s.page().Summary().Body, s.threads()[0].Body} {
			assert.NotContains(t, body, key)
			assert.Contains(t, body, plain)
		}
	}
}

func TestTheCommandPost(t *testing.T) {
	h := newHub(t, ci.GitLab)
	s := newScene(t, h, nil)
	post := []string{"post", "--forge", "gitlab", "--url", h.server.URL + "/", "--repo", "team/shop", "--pr", "1"}
	run := s.record(bad, "")
	s.gavel(1, nil, slices.Concat(post, []string{run, "--dry-run"})...)
	s.gavel(1, nil, append(post, run)...)
	s.gavel(1, nil, append(post, run)...)
	s.shows("BLOCK", posting.Failure)
	assert.Len(t, s.threads(), 1)

	require.NoError(t, os.WriteFile(filepath.Join(run, "pr-body.md"), []byte("ALLOW"), 0o600))
	assert.Contains(t, s.gavel(2, nil, append(post, run)...), "TAMPERED")
}

func TestTheLogNamesTheCommentThatDismisses(t *testing.T) {
	h := newHub(t, ci.GitHub)
	s := newScene(t, h, gittest.Files{"reply.json": clean, ".gavel.yaml": "reviewers: {a: {command: [cat, reply.json]}}"})
	first := s.blocks(bad)
	s.commit(later)
	args := []string{"ci", "--base", "main", "--forge", "github", "--url", h.server.URL, "--repo", "team/shop", "--pr", "1"}
	for _, format := range []string{"text", "markdown", "github"} {
		log := s.gavel(3, nil, append(args, "--format", format)...)
		assert.Regexp(t, "/gavel dismiss `?[0-9a-f]{32}`? `?"+first.Kept[0].ID, log)
		assert.NotRegexp(t, "[^/]gavel dismiss|packet", log)
	}
}
