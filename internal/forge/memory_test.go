//go:build unix

package forge

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "code.gitea.io/sdk/gitea"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/posting"
	"github.com/gavel/gavel/internal/review"
)

var later = gittest.Files{"notes.txt": "Later.\n"}

// overtaken runs a job during which something happens that it ends too late for.
func (s *scene) overtaken(reply string, meanwhile func()) {
	s.Helper()
	_, err := s.open().Review(s.Context(), s.answering(reply, meanwhile))
	require.NoError(s, err)
}

func TestABlockerOutlivesThePushThatOvertookItsJob(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.overtaken(bad, func() { s.forcePush("a\n") })
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestALateBlockerTakesBackAPassUntilItIsShownFixed(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.overtaken(bad, func() {
			s.commit(orders("q := bound(id)"))
			s.allows(clean)
		})
		s.shows("no verdict", posting.Failure)
		assert.Len(s, s.run(s.answering(clean), coordinator.Allow, posting.Success).Resolved, 1)
	})
}

func TestALateBlockerThatIsKnownLeavesTheVerdict(t *testing.T) {
	for _, reply := range []string{bad, strings.Replace(bad, "in Find", "in Find through id", 1)} {
		s := newScene(t, newHub(t, ci.GitHub), nil)
		s.overtaken(reply, func() {
			s.commit(later)
			s.blocks(bad)
		})
		s.shows("BLOCK", posting.Failure)
	}
}

func TestALateBlockerFailsTheHeadsPipelineNotItsOwn(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitLab), nil)
	old := s.repo.Git("rev-parse", "HEAD")
	_, err := s.open(func(o *Options) { o.At.Pipeline, o.At.PipelineCommit = 5, old }).Review(s.Context(), s.answering(bad, func() {
		s.commit(later)
		s.allows(clean)
	}))
	require.NoError(t, err)
	s.shows("no verdict", posting.Failure)
}

func TestPostingAnOlderRunKeepsItsBlockerOnlyIfThePullRequestHadItsCommit(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		old := s.record(bad, "")
		s.commit(later)
		require.NoError(s, s.post(old))
		s.isNotProven(coordinator.NotReportedAgain)
	})
	s := newScene(t, newHub(t, ci.GitLab), nil)
	s.repo.Commit(later)
	unpushed := s.record(bad, "")
	require.NoError(t, s.post(unpushed))
	assert.Empty(t, s.page().Comments)
}

func TestRunningAJobAgainIsNoNewRound(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	rounds := []int{s.blocks(bad).Round, s.blocks(bad).Round, s.blocks(bad).Round}
	s.commit(later)
	assert.Equal(t, []int{0, 1, 1, 2, 2}, append(rounds, s.blocks(bad).Round, s.blocks(bad).Round))
}

func TestGiteaSeesAnEditInTheSecondThatACommentWasWritten(t *testing.T) {
	g := newGiteaPull(t)
	s := newScene(t, g, nil)
	g.call("owner", "PATCH", "", object{"private": true}, nil)
	const command = "/gavel override c1 I have read it."
	long := command + strings.Repeat(" Every line.", 40) + "\r\n\r\nThanks."
	want := map[int64]bool{g.say("maintainer", command): false, g.say("maintainer", long): false, g.say("maintainer", "\n"+command+"\nA|B…\n"): false}
	for _, first := range []string{"Thanks.", "…", "/gavel override c0 I have read it.", strings.Replace(long, "c1", "c0", 1)} {
		id := g.say("maintainer", first)
		g.edit(id, long)
		want[id] = true
	}
	client := s.open().client.(*gitea)
	comments, _, err := client.api(t.Context()).ListIssueComments(client.owner, client.repo, 1, sdk.ListIssueCommentOptions{ListOptions: sdk.ListOptions{Page: -1}})
	require.NoError(t, err)
	require.Len(t, comments, len(want))
	for _, c := range comments {
		c.Updated = c.Created // however slow the machine
		isEdited, err := client.isEdited(t.Context(), c)
		require.NoError(t, err)
		assert.Equal(t, want[c.ID], isEdited, c.ID)
	}
}

func TestALineThatIsNoLongerMaskedIsNoFix(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.repo.Commit(orders(unsafeQuery + "\n\tlogin(\"orchid99\")"))
		s.commit(gittest.Files{"shop.yaml": "password: orchid99\n"})
		s.blocks(bad)
		s.commit(gittest.Files{"shop.yaml": "user: shop\n"})
		s.isNotProven(coordinator.NotReportedAgain)
		s.commit(gittest.Files{"shop.yaml": "password: orchid99\nuser: shop\n"})
		s.isNotProven(coordinator.NotReportedAgain)
		s.commit(orders("q := bound(id)"))
		s.allows(clean)
	})
}

func TestASecretThatIsLearntLaterIsMaskedInAllThatIsRemembered(t *testing.T) {
	const secret = "orchid9912"
	// These replies are stand-ins, written by a model.
	const tells = `{"findings": [{"severity": "MAJOR", "file": "db.go", "line": 2, "title": "It logs in with ` + secret + `"}]}`
	const scan = `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "gitleaks"}}, "results": [{"ruleId": "generic-api-key", "level": "note",
		"message": {"text": "A secret"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "notes.txt"},
		"region": {"startLine": 1, "snippet": {"text": "` + secret + `"}}}}]}]}]}`
	review := func(s *scene, reply string, meanwhile ...func()) {
		_, err := s.open().Review(s.Context(), s.answering(reply, meanwhile...))
		require.NoError(s, err)
	}
	for name, c := range map[string]struct {
		isDismissed bool
		learn       func(*scene)
	}{
		"from its name": {true, func(s *scene) {
			s.commit(gittest.Files{"shop.yaml": "password: " + secret + "\n"})
			s.allows(tells) // it is still dismissed
			s.allows(tells)
		}},
		"from a scanner": {true, func(s *scene) {
			s.commit(gittest.Files{"notes.txt": "Use " + secret + ".\n"})
			review(s, scan)
		}},
		"in a job that gives way to another": {true, func(s *scene) {
			s.commit(gittest.Files{"notes.txt": "Use " + secret + ".\n"})
			h, other := s.site.(*hub), s.open()
			postFirst := func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
				if writesTo("/statuses/")(r) {
					h.interceptor = nil
					h.mu.Unlock()
					_, err := other.Review(s.Context(), s.answering(tells))
					h.mu.Lock()
					assert.NoError(s, err)
				}
				serve.ServeHTTP(w, r)
			}
			review(s, scan, func() { h.intercept(postFirst) })
		}},
		"from a recorded run": {false, func(s *scene) {
			s.commit(gittest.Files{"shop.yaml": "password: " + secret + "\n"})
			require.NoError(s, s.post(s.record(clean, "")))
		}},
	} {
		s := newScene(t, newHub(t, ci.GitHub), nil)
		remembered := func() string {
			_, memory, err := s.open().readOwn(t.Context())
			require.NoError(t, err)
			text, err := json.Marshal(memory)
			require.NoError(t, err)
			return string(text)
		}
		s.commit(gittest.Files{"db.go": "package shop\nvar db = connect(\"" + secret + "\")\n"})
		if first := s.run(s.answering(tells), coordinator.Warn, posting.Success); c.isDismissed {
			s.say("maintainer", dismissal(first)+" Only tests use "+secret+".")
			s.allows(tells)
		}
		require.Contains(t, remembered(), secret)
		c.learn(s)
		assert.NotContains(t, remembered(), secret, name)
	}
}

func TestASecretThatOnlyACheckNamesIsMaskedInEveryRound(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), gittest.Files{
		"reply.json": strings.Replace(bad, "in Find", "as orchid9912", 1), "log.txt": "DB_PASSWORD=orchid9912\n",
		".gavel.yaml": `{reviewers: {a: {command: [cat, reply.json]}}, checks: {c: {command: [sh, -c, "cat log.txt; false"]}}}`,
	})
	for _, note := range []string{"a\n", "b\n"} {
		s.commit(gittest.Files{"notes.txt": note})
		s.run(s.running(), coordinator.Block, posting.Failure)
		assert.NotContains(t, s.page().Summary().Body, "orchid9912")
	}
}

// long is a stand-in reply whose detail is more than a summary shows.
var long = strings.Replace(bad, `"title"`, `"detail": "`+strings.Repeat("The id reaches the query. ", 400)+`It is the end.", "title"`, 1)

func TestALongFindingIsStillKnownByItsWords(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	first := s.blocks(long)
	assert.Len(t, s.blocks(long).Kept[0].Sources, 1)
	s.say("maintainer", dismissal(first))
	s.allows(long)
	s.commit(later)
	s.allows(long)
	s.blocks(strings.Replace(long, "It is the end.", "It is also logged.", 1))
}

func TestALongFindingIsNotPaidForTwice(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), gittest.Files{"reply.txt": long, ".gavel.yaml": "reviewers: {a: {command: [cat, reply.txt]}}"})
	first := s.run(s.running(), coordinator.Block, posting.Failure)
	again := s.run(s.running(), coordinator.Block, posting.Failure)
	assert.True(t, again.Reviewers[0].Reused)
	assert.Len(t, again.Kept, 1)
	assert.Len(t, s.threads(), 1)
	s.say("maintainer", dismissal(first))
	assert.True(t, s.run(s.running(), coordinator.Allow, posting.Success).Reviewers[0].Reused)
}

func TestRolesInAGiteaOrganization(t *testing.T) {
	g := newGiteaPull(t)
	org := "org" + strings.TrimPrefix(g.repo, "owner/")
	require.NoError(t, server.call("owner", "POST /orgs", object{"username": org}, nil))
	require.NoError(t, server.call("owner", "POST /orgs/"+org+"/repos", object{"name": "shop"}, nil))
	g.repo = org + "/shop"
	g.call("owner", "PUT", "/collaborators/maintainer", object{"permission": "write"}, nil)
	for role, want := range map[string]string{"write": posting.ErrNeedsAdmin.Error(), "admin": ""} {
		g.call("owner", "PUT", "/collaborators/bot", object{"permission": role}, nil)
		p, err := open(t.Context(), g.options(), sleep)
		require.NoError(t, err)
		assert.Equal(t, want, posting.Policy{}.Refusal("maintainer", p.roles(t.Context())))
	}
}

func TestALongCriterionCanBeMetInALaterRound(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	answering := func(answer string) Job {
		job := s.answering(`{"findings": [], "criteria": [{"id": "1", ` + answer + `}]}`)
		gather := job.Gather
		job.Gather = func(session *review.Session) error {
			session.Record.Brief = "## Acceptance criteria\n\n- " + strings.Repeat("The id is bound. ", 60)
			return gather(session)
		}
		return job
	}
	s.run(answering(`"status": "unmet"`), coordinator.Block, posting.Failure)
	s.commit(orders("q := bound(id)"))
	s.run(answering(`"status": "met", "file": "orders.go", "quote": "q := bound(id)"`), coordinator.Allow, posting.Success)
}

func TestASecretInTheBriefStaysMaskedAfterTheCodeLosesIt(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	job, brief := s.answering(clean), filepath.Join(t.TempDir(), "brief.md")
	require.NoError(t, os.WriteFile(brief, []byte("Tested with Tr0ub4dor99x on the shop"), 0o600))
	job.Request.Brief = brief
	for _, settings := range []string{"DB = \"postgres://app:Tr0ub4dor99x@db/shop\"\n", "DB = env()\n", "DB = env(1)\n"} {
		s.commit(gittest.Files{"db.py": settings})
		s.run(job, coordinator.Allow, posting.Success)
		assert.Contains(t, s.page().Summary().Body, "Tested with REDACTED")
		assert.NotContains(t, s.page().Summary().Body, "Tr0ub4dor99x")
	}
}

func TestANoteAboveTheSummaryLosesNoBlocker(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.blocks(bad)
	summary := s.page().Summary()
	require.NoError(t, s.open().client.SetComment(t.Context(), summary.ID, "Looking.\r\n"+summary.Body))
	s.commit(orders("q := bound(id)"))
	s.allows(clean)
	assert.Equal(t, summary.ID, s.page().Summary().ID)
}

func TestTheReviewCommandAsksAgainAModelThatLeftItsBlockerUnsettled(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), gittest.Files{"reply.json": clean, ".gavel.yaml": `reviewers: {a: {command: [cat, reply.json]}}`})
	isReused := func(want coordinator.Verdict, state posting.State) bool {
		return s.run(s.running(), want, state).Reviewers[0].Reused
	}
	s.blocks(bad)
	s.commit(later)
	assert.False(t, isReused(coordinator.NotProven, posting.Failure))
	assert.True(t, isReused(coordinator.NotProven, posting.Failure))
	assert.NotContains(t, s.page().Summary().Body, "--fresh")
	s.say("maintainer", "/gavel review")
	assert.False(t, isReused(coordinator.NotProven, posting.Failure))
	s.commit(orders("q := bound(id)"))
	assert.False(t, isReused(coordinator.Allow, posting.Success))
	assert.True(t, isReused(coordinator.Allow, posting.Success))
}
