//go:build unix

package forge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/posting"
	"github.com/gavel/gavel/internal/review"
	"github.com/gavel/gavel/internal/rundir"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/workspace"
)

// site is a pull request, as its people see it. "author" opened it, "maintainer" can write too, and "visitor" cannot.
type site interface {
	options() Options
	// push makes the repository's branch the head.
	push(gittest.Repo)
	// openAnother closes the pull request, and opens another from its branch.
	openAnother()
	// branchOff leaves the pull request open, and opens another from a new branch at the repository's head.
	branchOff(gittest.Repo)
	// openAs names the author of the next pull request that branchOff opens.
	openAs(user string)
	// use has people turn to another pull request.
	use(pull int)
	say(user, text string) (id int64)
	edit(id int64, text string)
	remove(id int64)
}

// scene is a change on a site.
type scene struct {
	*testing.T
	site
	repo gittest.Repo
}

// The replies are stand-ins, written by a model.
const (
	unsafeQuery = `q := "SELECT * FROM orders WHERE id = " + id`
	clean       = `{"findings": []}`
	injection   = `{"severity": "BLOCKER", "file": "orders.go", "line": 4, "title": "SQL injection in Find", "quote": "q := \"SELECT * FROM orders"}`
	bad         = `{"findings": [` + injection + `]}`
)

func orders(query string) gittest.Files {
	return gittest.Files{"orders.go": "package shop\n\nfunc Find(id string) Row {\n\t" + query + "\n\treturn run(q)\n}\n"}
}

func newScene(t *testing.T, s site, base gittest.Files) *scene {
	t.Helper()
	repo := gittest.New(t, base)
	repo.Commit(orders(unsafeQuery))
	s.push(repo)
	return &scene{t, s, repo}
}

// onHubs runs a test on GitHub's and GitLab's local servers.
func onHubs(t *testing.T, base gittest.Files, test func(*scene, *hub)) {
	t.Helper()
	for _, forge := range []ci.Forge{ci.GitHub, ci.GitLab} {
		t.Run(string(forge), func(t *testing.T) {
			h := newHub(t, forge)
			test(newScene(t, h, base), h)
		})
	}
}

// everywhere runs a test on those, and on a real Gitea. That is slow, so the race detector gets it only with several jobs at once.
func everywhere(t *testing.T, test func(*scene)) {
	t.Helper()
	onHubs(t, nil, func(s *scene, _ *hub) { test(s) })
	if build, _ := debug.ReadBuildInfo(); !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		onGitea(t, test)
	}
}

func onGitea(t *testing.T, test func(*scene)) {
	t.Helper()
	t.Run("gitea", func(t *testing.T) { test(newScene(t, newGiteaPull(t), nil)) })
}

func (s *scene) commit(files gittest.Files) {
	s.repo.Commit(files)
	s.push(s.repo)
}

func noWait(context.Context, time.Duration) error { return nil }

// turns replaces time for jobs that run at once: a wait lasts until each of the others has ended or waits too.
// So no job takes another for dead because the machine is slow.
type turns struct{ running sync.RWMutex }

func (t *turns) wait(context.Context, time.Duration) error {
	t.running.RUnlock()
	t.running.Lock()
	t.running.Unlock() //nolint:staticcheck // getting the lock is the wait
	t.running.RLock()
	return nil
}

func (s *scene) open(edits ...func(*Options)) *Pull {
	o := s.options()
	o.Say = func(sentence string) { s.Log(sentence) }
	for _, edit := range edits {
		edit(&o)
	}
	wait := noWait
	if o.At.Forge == ci.Gitea {
		wait = sleep // before it tries a request again
	}
	p, err := open(s.Context(), o, wait)
	require.NoError(s, err)
	return p
}

func (s *scene) request() review.Request {
	return review.Request{Workspace: workspace.Options{Dir: s.repo.Dir, Base: "main"}}
}

// answering returns a job whose one reviewer gives a reply, after anything that happens meanwhile.
func (s *scene) answering(reply string, meanwhile ...func()) Job {
	return Job{Request: s.request(), Gather: func(session *review.Session) error {
		for _, happen := range meanwhile {
			happen()
		}
		attempt, err := record.NewAttempt(reply)
		session.Answer("a", attempt)
		return err
	}}
}

// run runs a job that must give that verdict, and show it.
func (s *scene) run(job Job, want coordinator.Verdict, state posting.State) *coordinator.Decision {
	s.Helper()
	round, err := s.open().Review(s.Context(), job)
	require.NoError(s, err)
	require.Equal(s, want, round.Decision.Verdict, round.Decision.Reason)
	s.shows(string(want), state)
	return round.Decision
}

func (s *scene) blocks(reply string) *coordinator.Decision {
	s.Helper()
	return s.run(s.answering(reply), coordinator.Block, posting.Failure)
}

func (s *scene) allows(reply string) {
	s.Helper()
	s.run(s.answering(reply), coordinator.Allow, posting.Success)
}

// isNotProven runs a job whose reviewer finds nothing.
func (s *scene) isNotProven(gap coordinator.GapCode) *coordinator.Decision {
	s.Helper()
	d := s.run(s.answering(clean), coordinator.NotProven, posting.Failure)
	assert.Equal(s, gap, d.Gaps[0].Code)
	return d
}

func (s *scene) page() *posting.Page {
	page, err := s.open().readNow(s.Context())
	require.NoError(s, err)
	return page
}

func (s *scene) states() (states []posting.State) {
	page := s.page()
	for _, status := range page.Statuses {
		if status.Commit == page.Head {
			states = append(states, status.State)
		}
	}
	return states
}

// shows requires one summary with that heading, and that state last on the head.
func (s *scene) shows(heading string, state posting.State) {
	s.Helper()
	page := s.page()
	own := slices.DeleteFunc(slices.Clone(page.Comments), func(c posting.Comment) bool { return !strings.HasPrefix(c.Body, "<!-- gavel:comment") })
	require.Len(s, own, 1)
	require.Contains(s, own[0].Body, "gavel: "+heading)
	states := s.states()
	require.Equal(s, state, states[len(states)-1])
}

func (s *scene) threads() []posting.Thread {
	threads, err := s.open().client.Threads(s.Context())
	require.NoError(s, err)
	return threads
}

func dismissal(d *coordinator.Decision) string {
	return fmt.Sprintf("/gavel dismiss %s %s The router validates ids.", d.Change.ID, d.Kept[0].ID)
}

func override(d *coordinator.Decision) string {
	return "/gavel override " + d.Change.ID + " I have read it."
}

func TestThreePushes(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.blocks(bad)
		s.blocks(clean) // a re-run job drops nothing
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.blocks(strings.Replace(bad, "SQL injection in Find", "SQL injection in Find through id", 1))
		require.Len(s, s.threads(), 1)
		assert.False(s, s.threads()[0].Resolved)

		s.commit(orders("q := bound(id)"))
		s.allows(clean)
		assert.True(s, s.threads()[0].Resolved || s.options().At.Forge == ci.Gitea)
	})
}

func TestCleanPushesPass(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.allows(clean)
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.allows(clean)
		s.repo.Git("commit", "-q", "--amend", "-m", "Reworded")
		s.push(s.repo)
		s.allows(clean)
		assert.Empty(s, s.threads())
	})
}

// forcePush replaces the change's commits with one, which also has a note.
func (s *scene) forcePush(note string) {
	s.repo.Git("reset", "-q", "--soft", "main")
	s.commit(gittest.Files{"notes.txt": note})
}

func TestADeletedSummaryIsNotProvenUntilOverridden(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.blocks(bad)
		s.commit(gittest.Files{"notes.txt": "No job sees this head.\n"})
		s.remove(s.page().Summary().ID)
		s.forcePush("a\n")
		s.isNotProven(coordinator.LastRoundLost)
		s.say("maintainer", override(s.isNotProven(coordinator.LastRoundLost)))
		s.run(s.answering(clean), coordinator.NotProven, posting.Success)
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.allows(clean)
	})
}

func TestForcePushesHideNoPost(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.allows(clean)
		old := s.page().Summary()
		s.forcePush("a\n")
		s.blocks(strings.Replace(bad, `"line": 4, "title": "SQL injection in Find", "quote": "q := \"SELECT * FROM orders"`, `"title": "Find has no owner check"`, 1))
		assert.Empty(s, s.threads())
		s.edit(old.ID, old.Body)
		s.forcePush("b\n")
		s.forcePush("c\n")
		s.isNotProven(coordinator.LastRoundLost)
		s.remove(old.ID)
		s.isNotProven(coordinator.LastRoundLost)
	})
}

func TestAnOverrideFromBeforeALossDoesNotEndIt(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.say("maintainer", override(s.blocks(bad)))
		s.remove(s.page().Summary().ID)
		s.run(s.answering(clean), coordinator.NotProven, posting.Success)
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.isNotProven(coordinator.LastRoundLost)
	})
}

func TestDismissals(t *testing.T) {
	everywhere(t, func(s *scene) {
		first := s.blocks(bad)
		s.say("author", dismissal(first))
		s.say("visitor", override(first))
		s.edit(s.say("maintainer", "Thanks."), dismissal(first))
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.say("maintainer", override(first))
		s.blocks(bad)
		assert.Equal(s, 4, strings.Count(s.page().Summary().Body, "does not count"))

		ruling := s.say("maintainer", dismissal(first))
		s.allows(bad)
		s.remove(ruling)
		s.blocks(bad)
	})
}

func TestADismissalThatIsTakenBackOpensItsBlockerAgain(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		ruling := s.say("maintainer", dismissal(s.blocks(bad)))
		s.allows(bad)
		s.allows(clean)
		s.remove(ruling)
		s.blocks(clean)
	})
}

func TestADismissalLapsesWithItsCode(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.say("maintainer", dismissal(s.blocks(bad)))
		s.commit(orders(unsafeQuery + ` + " LIMIT 1"`))
		s.blocks(bad)
	})
}

func TestAJobFollowsOneThatPostedWhileItReviewed(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.run(s.answering(clean, func() { s.blocks(bad) }), coordinator.Block, posting.Failure)
	})
}

func TestTwoJobsAtOnce(t *testing.T) {
	test := func(s *scene) {
		var answered, jobs sync.WaitGroup
		var clock turns
		answered.Add(2)
		for reply, p := range map[string]*Pull{bad: s.open(), clean: s.open()} {
			p.wait = clock.wait
			clock.running.RLock()
			jobs.Go(func() {
				defer clock.running.RUnlock()
				hasAnswered := sync.OnceFunc(answered.Done)
				defer hasAnswered()
				_, err := p.Review(s.Context(), s.answering(reply, hasAnswered, answered.Wait))
				assert.NoError(s, err)
			})
		}
		jobs.Wait()
		s.shows("BLOCK", posting.Failure)
		assert.Len(s, s.threads(), 1)
		s.blocks(clean)
	}
	onHubs(t, nil, func(s *scene, _ *hub) { test(s) })
	onGitea(t, test)
}

func TestAJobForAnOlderHeadPostsNothing(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		old := s.repo.Git("rev-parse", "HEAD")
		_, err := s.open().Review(s.Context(), s.answering(clean, func() { s.commit(gittest.Files{"notes.txt": "Later.\n"}) }))
		require.NoError(s, err)
		late := s.answering(clean)
		late.Request.Workspace.Event.Head = old
		_, err = s.open().Review(s.Context(), late)
		require.ErrorIs(s, err, errOlderHead)
		assert.Empty(s, h.notes)
		assert.Empty(s, s.states())
	})
}

func TestAJobThatCannotJudgeTakesBackTheVerdictAndKeepsTheRound(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.say("maintainer", override(s.blocks(bad)))
		s.run(s.answering(clean), coordinator.Block, posting.Success)
		broken := s.answering(clean)
		broken.Request.Workspace.Config = "absent.yaml"
		_, err := s.open().Review(s.Context(), broken)
		require.Error(s, err)
		s.shows("no verdict", posting.Failure)
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestOnlyAMaintainersCommentStartsAReview(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		by := func(user string) error {
			_, err := s.open(func(o *Options) { o.At.Commenter = user }).Review(s.Context(), s.answering(clean))
			return err
		}
		require.ErrorContains(s, by("visitor"), "starts no review")
		assert.Empty(s, s.states())
		require.NoError(s, by("maintainer"))
		s.shows("ALLOW", posting.Success)
	})
}

type noProgress struct{}

func (noProgress) Update(string, string, bool) {}

// running returns a job that runs the configured reviewers and checks.
func (s *scene) running() Job {
	return Job{Request: s.request(), Gather: func(session *review.Session) error {
		return runner.Run(s.Context(), session, runner.Options{Progress: noProgress{}})
	}}
}

func TestAModelIsNotAskedTwiceAboutOneChange(t *testing.T) {
	const prose = "## Blockers\n\n- orders.go:4 SQL injection in Find.\n"
	for reply, whenDismissed := range map[string]coordinator.Verdict{bad: coordinator.Allow, prose: coordinator.Warn} {
		base := gittest.Files{"reply.txt": reply, ".gavel.yaml": `reviewers: {a: {command: [sh, -c, "echo >>.git/calls; cat reply.txt"]}}`}
		onHubs(t, base, func(s *scene, _ *hub) {
			first := s.run(s.running(), coordinator.Block, posting.Failure)
			ruling := s.say("maintainer", dismissal(first))
			assert.True(s, s.run(s.running(), whenDismissed, posting.Success).Reviewers[0].Reused)
			s.remove(ruling) // the model was never told of it
			assert.Len(s, s.run(s.running(), coordinator.Block, posting.Failure).Gaps, len(first.Gaps))
			calls, err := os.ReadFile(s.repo.Path(".git/calls"))
			require.NoError(s, err)
			assert.Len(s, calls, max(first.Reviewers[0].Attempts, 1))
		})
	}
}

func TestAReplyThatSkippedAFileIsAskedForAgainUnlessAnotherReadIt(t *testing.T) {
	const skips = `a: {command: [cat, partial.json]}`
	for roster, isReused := range map[string]bool{skips: false, skips + `, b: {command: [cat, whole.json]}`: true} {
		s := newScene(t, newHub(t, ci.GitHub), gittest.Files{
			"partial.json": `{"files_reviewed": ["orders.go"], "findings": []}`, "whole.json": clean, ".gavel.yaml": "reviewers: {" + roster + "}",
		})
		s.commit(gittest.Files{"fees.go": "package shop\n"})
		for _, want := range []bool{false, isReused} {
			round, err := s.open().Review(s.Context(), s.running())
			require.NoError(t, err)
			assert.Equal(t, want, round.Decision.Reviewers[0].Reused, roster)
		}
	}
}

func TestABotPassesWithoutAModelOnlyInItsOwnFiles(t *testing.T) {
	base := gittest.Files{".gavel.yaml": `{reviewers: {a: {command: ["false"]}}, checks: {c: {command: [test, "!", -e, broken.go]}}, ci: {bots: {author: ["*.go"]}}}`}
	onHubs(t, base, func(s *scene, _ *hub) {
		assert.Equal(s, "ci.bots", s.run(s.running(), coordinator.NotProven, posting.Success).Override.By)
		s.commit(gittest.Files{"notes.txt": "Later.\n"})
		s.run(s.running(), coordinator.NotProven, posting.Failure)
		s.repo.Git("rm", "-q", "notes.txt")
		s.commit(gittest.Files{"broken.go": "package shop\n"})
		s.run(s.running(), coordinator.Block, posting.Failure)
	})
}

func TestAMergeQueueGetsThePullRequestsResult(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	passesOn := func() bool {
		p := s.open(func(o *Options) { o.At.Queued = "9e7e" })
		passes, err := p.PassOn(s.Context())
		require.NoError(t, err)
		statuses, err := p.client.Statuses(s.Context(), "9e7e")
		require.NoError(t, err)
		assert.Equal(t, passes, statuses[len(statuses)-1].State == posting.Success)
		return passes
	}
	assert.False(t, passesOn())
	s.allows(clean)
	assert.True(t, passesOn())
	s.blocks(bad)
	assert.False(t, passesOn())
}

func TestGitLabsStatusJoinsTheHeadsPipeline(t *testing.T) {
	h := newHub(t, ci.GitLab)
	s := newScene(t, h, nil)
	_, err := s.open(func(o *Options) { o.At.Pipeline, o.At.PipelineCommit = 5, trialMerge }).Review(s.Context(), s.answering(bad))
	require.NoError(t, err)
	h.locked(func() { h.pipeline = object{"id": 5, "sha": trialMerge} })
	round, err := s.open().Review(s.Context(), s.answering(clean)) // from outside the pipeline
	require.NoError(t, err)
	assert.Equal(t, coordinator.Block, round.Decision.Verdict)
	for _, status := range h.statuses {
		assert.Equal(t, trialMerge, status.commit)
	}
	h.locked(func() { h.pipeline = nil })
	s.openAnother()
	s.blocks(clean)
}

// record reviews the head away from the pull request, and returns the run's directory.
func (s *scene) record(reply, previous string) string {
	job := s.answering(reply)
	job.Request.Out, job.Request.Previous = filepath.Join(s.TempDir(), "run"), previous
	session, err := review.Begin(s.Context(), job.Request)
	require.NoError(s, err)
	defer session.Close()
	require.NoError(s, job.Gather(session))
	_, err = session.Finish()
	require.NoError(s, err)
	return job.Request.Out
}

func (s *scene) post(dir string, edits ...func(*Options)) error {
	run, err := rundir.Load(dir)
	require.NoError(s, err)
	_, err = s.open(edits...).Post(s.Context(), run, "")
	return err
}

func TestPostingARunCannotDropABlocker(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		first := s.record(bad, "")
		require.NoError(s, s.post(first, func(o *Options) { o.DryRun = true }))
		assert.Empty(s, h.notes)
		assert.Empty(s, h.statuses)

		require.NoError(s, s.post(first))
		require.ErrorContains(s, s.post(s.record(clean, "")), "knows nothing of it")
		require.NoError(s, s.post(s.record("", ""))) // a run that fails is posted, and hands the blocker on
		require.ErrorContains(s, s.post(s.record(clean, "")), "knows nothing of it")

		s.repo.Write(orders("q := bound(id)"))
		require.ErrorContains(s, s.post(s.record(clean, first)), "uncommitted")
		s.commit(nil)
		require.NoError(s, s.post(s.record(clean, first)))
		s.shows("ALLOW", posting.Success)
	})
}

func TestGiteaFetchesWithTheTokenAndChecksOutNoStrangersCode(t *testing.T) {
	g := newGiteaPull(t)
	s := newScene(t, g, gittest.Files{"reply.json": clean, ".gavel.yaml": `{reviewers: {a: {command: [cat, reply.json]}}, checks: {c: {command: [test, -e, orders.go]}}}`})
	s.repo.Git("push", "-q", g.remote("visitor"), "HEAD:refs/for/main/topic")
	review := func(number int) (*coordinator.Decision, gittest.Repo) {
		clone := gittest.New(t, nil)
		clone.Git("fetch", "-q", "--depth", "1", g.remote("author"), "main")
		clone.Git("checkout", "-q", "FETCH_HEAD")
		job := s.running()
		job.Request.Workspace, job.Checkout = workspace.Options{Dir: clone.Dir}, true
		round, err := s.open(func(o *Options) { o.At.Number = number }).Review(s.Context(), job)
		require.NoError(t, err)
		assert.NotContains(t, fmt.Sprint(clone.GitDirContents()), server.tokens["bot"])
		return round.Decision, clone
	}
	g.call("owner", "PATCH", "", object{"private": true}, nil)
	d, _ := review(1)
	assert.Equal(t, coordinator.Allow, d.Verdict, d.Reason)
	assert.Equal(t, "Find orders", d.Brief)

	d, clone := review(2)
	assert.Equal(t, coordinator.CheckNotRun, d.Gaps[0].Code)
	assert.NoFileExists(t, clone.Path("orders.go"))
}
