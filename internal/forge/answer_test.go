//go:build unix

package forge

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/ci"
)

func errorOf[T any](_ T, err error) error { return err }

func TestAnAnswerWithNoFieldsIsAnError(t *testing.T) {
	for _, answer := range []string{"", "null", "{}", "[{}]", "[null]", `{"data": {}}`, `{"total_commits": null}`, "<html>Sign in</html>"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer) }))
		for _, forge := range []ci.Forge{ci.GitHub, ci.GitLab, ci.Gitea} {
			c, err := newClient(ci.Pull{Forge: forge, URL: server.URL, Repo: "a/b", Number: 1}, "bot", hubToken, noWait)
			require.NoError(t, err)
			ctx := t.Context()
			errs := map[string]error{
				"Self": errorOf(c.Self(ctx)), "Role": errorOf(c.Role(ctx, "a")), "Pull": errorOf(c.Pull(ctx)), "BranchHas": errorOf(c.BranchHas(ctx, "main", "abc1")),
			}
			if isEmptyList := forge == ci.Gitea && answer == "null"; !isEmptyList {
				errs["Heads"], errs["Statuses"], errs["Comments"] = errorOf(c.Heads(ctx)), errorOf(c.Statuses(ctx, "abc1")), errorOf(c.Comments(ctx))
				errs["Labelled"] = errorOf(c.Labelled(ctx))
			}
			for call, err := range errs {
				require.Error(t, err, "%s's %s, with %q", forge, call, answer)
			}
		}
		server.Close()
	}
}

func TestShapes(t *testing.T) {
	want := shape{fields: []string{"id", "user?.login", "edited?"}}
	for answer, lacking := range map[string]string{
		`{"id": 0, "user": {"login": ""}, "edited": false}`: "",
		`[{"id": 1, "user": null, "edited": null}]`:         "",
		`[]`:                      "",
		`{"id": null}`:            "id",
		`{"id": 1, "user": {}}`:   "user.login",
		`{"id": 1, "user": null}`: "edited",
		`[{"id": 1, "user": null, "edited": null}, {}]`: "id",
	} {
		if err := want.check([]byte(answer)); lacking == "" {
			assert.NoError(t, err, answer)
		} else {
			assert.EqualError(t, err, "the server's answer lacks "+lacking)
		}
	}
}

func TestADeletedAccountOrForkFailsNoJob(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		h.locked(func() { h.authors[1] = deleted })
		first := s.blocks(bad)
		s.say(deleted, dismissal(first))
		s.blocks(bad)
		s.say("maintainer", dismissal(first))
		s.allows(bad)
	})
}

func TestAReactionToACommandIsNoEditOnGitLab(t *testing.T) {
	h := newHub(t, ci.GitLab)
	s := newScene(t, h, nil)
	ruling := s.say("maintainer", dismissal(s.blocks(bad)))
	h.locked(func() { h.find(int(ruling)).hasReaction = true })
	s.allows(bad)
	h.locked(func() { h.lacksNoteQuery = true })
	s.blocks(bad)
}

func TestABotsCommandDoesNotCountOnGitLab(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitLab), nil)
	s.say("robot", dismissal(s.blocks(bad)))
	s.blocks(bad)
}
