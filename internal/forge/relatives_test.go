//go:build unix

package forge

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/posting"
)

// placeless is a stand-in reply, written by a model.
const placeless = `{"findings": [{"severity": "BLOCKER", "title": "Nothing checks who owns an order"}]}`

// stack opens a pull request that has the commits of this one, and one more.
func (s *scene) stack() {
	s.repo.Commit(later)
	s.branchOff(s.repo)
}

// startAgain leaves the repository with other commits.
func (s *scene) startAgain(commits ...gittest.Files) {
	s.repo.Git("reset", "-q", "--hard", "main")
	for _, files := range commits {
		s.repo.Commit(files)
	}
}

// atFirst runs jobs on the first pull request, whose head is that commit.
func (s *scene) atFirst(commit string, jobs func()) {
	number, head := s.options().At.Number, s.repo.Git("rev-parse", "HEAD")
	s.use(1)
	s.repo.Git("reset", "-q", "--hard", commit)
	jobs()
	s.use(number)
	s.repo.Git("reset", "-q", "--hard", head)
}

func TestBlockersFollowTheirCommitsToANewPullRequest(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.blocks(bad)
		s.repo.Commit(gittest.Files{"a.txt": "No job sees this commit.\n"})
		s.commit(later)
		s.openAnother()
		s.isNotProven(coordinator.NotReportedAgain)
		s.commit(orders("q := bound(id)"))
		s.allows(clean)
	})
}

func TestWhatANewPullRequestTakesOver(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.blocks(bad)
		s.remove(s.page().Summary().ID)
		s.openAnother()
		s.say("maintainer", override(s.isNotProven(coordinator.LastRoundLost)))
		s.run(s.answering(clean), coordinator.NotProven, posting.Success)
		s.commit(later)
		s.allows(clean) // the loss is not taken over again

		s.blocks(bad)
		s.openAnother()
		h.locked(func() { h.closed[1], h.closed[2] = "merged", "merged" })
		assert.Zero(s, s.run(s.answering(clean), coordinator.Allow, posting.Success).Round)

		s.say("maintainer", dismissal(s.blocks(bad)))
		s.allows(bad)
		s.openAnother()
		s.allows(clean)
	})
}

func TestDeletingAPullRequestIsALossThatAnOverrideEnds(t *testing.T) {
	h := newHub(t, ci.GitLab)
	s := newScene(t, h, nil)
	s.blocks(bad)
	s.openAnother()
	h.locked(func() { h.closed[1] = "deleted" })
	h.failing(http.StatusNotFound, func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/merge_requests/1") })
	s.say("maintainer", override(s.isNotProven(coordinator.LastRoundLost)))
	s.run(s.answering(clean), coordinator.NotProven, posting.Success)
}

func TestBlockersFollowTheirBranchThroughASquash(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.forcePush("a\n")
		s.openAnother()
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestABranchsNameCanBeUsedForOtherWork(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.startAgain(later)
		s.push(s.repo)
		s.openAnother()
		s.allows(clean)
	})
}

func TestBlockersFollowTheirCodeThroughACherryPick(t *testing.T) {
	withKey := orders(unsafeQuery + ` + "&key=ghp_` + strings.Repeat("a1B2", 9) + `"`) // which is redacted
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.commit(withKey)
		s.blocks(bad)
		s.startAgain(later)
		s.branchOff(s.repo)
		s.allows(clean)
		s.commit(withKey)
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestBlockersStayWithCommitsThatANewPullRequestLacks(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.allows(clean)
		s.commit(later)
		s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.repo.Git("reset", "-q", "--hard", "HEAD~")
		s.branchOff(s.repo)
		s.allows(clean)
	})
}

func TestADismissalReachesThePullRequestThatTookItsBlocker(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		first, ruling := s.blocks(bad), int64(0)
		s.stack()
		s.isNotProven(coordinator.NotReportedAgain)
		s.atFirst(first.Change.Commit, func() {
			ruling = s.say("maintainer", dismissal(first))
			s.allows(bad)
		})
		s.allows(clean)
		s.atFirst(first.Change.Commit, func() {
			s.remove(ruling)
			s.blocks(bad)
		})
		s.shows("no verdict", posting.Failure)
		s.isNotProven(coordinator.NotReportedAgain)

		s.blocks(bad) // it is now this pull request's own
		s.atFirst(first.Change.Commit, func() {
			s.say("maintainer", dismissal(first))
			s.allows(bad)
		})
		s.blocks(clean)
	})
}

func TestAMergeAnswersForABlockerOnlyIfItPassedOrWentIntoTheBase(t *testing.T) {
	for _, c := range []struct {
		base                 string
		isOverridden, passes bool
	}{{"main", false, true}, {"develop", true, true}, {"develop", false, false}} {
		h := newHub(t, ci.GitHub)
		s := newScene(t, h, nil)
		if first := s.blocks(bad); c.isOverridden {
			s.say("maintainer", override(first))
			s.run(s.answering(bad), coordinator.Block, posting.Success)
		}
		s.stack()
		s.isNotProven(coordinator.NotReportedAgain)
		h.locked(func() { h.closed[1], h.bases = "merged", map[int]string{1: c.base} })
		if c.passes {
			s.allows(clean)
		} else {
			s.isNotProven(coordinator.NotReportedAgain)
		}
	}
}

func TestALateBlockerTakesBackThePassOfAPullRequestWithItsCommit(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.overtaken(bad, func() {
			s.stack()
			s.allows(clean)
		})
		s.shows("no verdict", posting.Failure)
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestALateBlockerLeavesOtherWorkAlone(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.overtaken(bad, func() {
			s.startAgain(orders("q := bound(id)")) // in the same file
			s.branchOff(s.repo)
			s.allows(clean)
		})
		s.shows("ALLOW", posting.Success)
	})
}

// openOthers opens n pull requests of the same author, with other work, and leaves them in that state.
func (s *scene) openOthers(h *hub, n int, state string) {
	s.startAgain(gittest.Files{"other.txt": "Other work.\n"})
	for range n {
		s.branchOff(s.repo)
		h.locked(func() { h.closed[h.number] = state })
	}
}

// rewrite opens a pull request that has the first one's code under other commits.
func (s *scene) rewrite() {
	s.startAgain(later, orders(unsafeQuery))
	s.branchOff(s.repo)
}

func TestBlockersFollowTheirAuthorHoweverManyPullRequestsLieBetween(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.blocks(bad)
		s.openOthers(h, 60, "closed")
		s.rewrite()
		s.isNotProven(coordinator.NotReportedAgain)

		s.say("maintainer", "A comment.") // more than are read in bulk
		s.say("maintainer", "Another.")
		h.locked(func() { h.closed[1], h.authors[1] = "closed", "visitor" })
		s.startAgain(gittest.Files{"a.txt": "a\n"}, orders(unsafeQuery))
		s.branchOff(s.repo)
		s.isNotProven(coordinator.NotReportedAgain)
	})
	onGitea(t, func(s *scene) {
		s.blocks(bad)
		for range 6 { // more than a page
			s.openAnother()
		}
		s.rewrite()
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestBlockersFollowTheirBranchToAnotherAuthorInALargeChange(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		many := gittest.Files{}
		for i := range 100 {
			many[fmt.Sprintf("a/%d.txt", i)] = "a\n"
		}
		s.commit(many)
		s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.startAgain(orders("q := id"))
		s.push(s.repo)
		s.openAnother()
		h.locked(func() { h.authors[1] = "visitor" })
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestRewrittenWorkIsLeftAloneIfItHasLandedOrIsAnothers(t *testing.T) {
	for _, c := range []struct {
		author, state, base string
		passes              bool
	}{{"visitor", "", "main", true}, {"author", "merged", "main", true}, {"author", "merged", "develop", false}} {
		onHubs(t, nil, func(s *scene, h *hub) {
			s.blocks(bad)
			s.rewrite()
			h.locked(func() {
				h.authors[1], h.closed[1], h.bases = c.author, c.state, map[int]string{1: c.base, 2: "release"}
			})
			if c.passes {
				s.allows(clean)
			} else {
				s.isNotProven(coordinator.NotReportedAgain)
			}
		})
	}
}

func TestAnAuthorsPullRequestsAreReadInBulkOnGitHub(t *testing.T) {
	h := newHub(t, ci.GitHub)
	s := newScene(t, h, nil)
	s.openOthers(h, 101, "closed")
	s.rewrite()
	queries := 0
	h.intercept(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		if r.URL.Path == "/api/graphql" {
			queries++
		}
		serve.ServeHTTP(w, r)
	})
	s.allows(clean)
	h.locked(func() { assert.Less(t, queries, 40) })
}

func TestBlockersFollowACommitThatGitHubDoesNotList(t *testing.T) {
	h := newHub(t, ci.GitHub)
	s := newScene(t, h, nil)
	s.blocks(bad)
	s.stack()
	h.locked(func() {
		h.authors[1] = "visitor"
		for i := range maxListed {
			h.pushes[1] = slices.Insert(h.pushes[1], 1, fmt.Sprintf("%040x", i))
		}
	})
	s.isNotProven(coordinator.NotReportedAgain)
}

func TestBlockersFollowACommitThatAForcePushBrings(t *testing.T) {
	everywhere(t, func(s *scene) {
		first := s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.startAgain(later)
		s.branchOff(s.repo)
		s.repo.Git("reset", "-q", "--hard", first.Change.Commit)
		s.commit(later)
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestALateBlockerReachesEveryOpenPullRequestWithItsCommit(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.overtaken(bad, func() {
			s.stack()
			h.locked(func() { h.authors[2] = "visitor" })
			s.allows(clean)
			s.openOthers(h, 12, "")
		})
		s.use(2)
		s.shows("no verdict", posting.Failure)
	})
}

func TestALateBlockerReachesItsAuthorsCherryPick(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.overtaken(bad, func() {
			s.rewrite()
			s.allows(clean)
		})
		s.shows("no verdict", posting.Failure)
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestALateBlockerReachesAReviewThatHasBegun(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		first := s.repo.Git("rev-parse", "HEAD")
		s.rewrite()
		s.run(s.answering(clean, func() { s.atFirst(first, func() { s.blocks(bad) }) }), coordinator.NotProven, posting.Failure)
	})
}

func TestALateBlockerSendsAChangeThatTheForgeWillNotShowToItsNextJob(t *testing.T) {
	h := newHub(t, ci.GitHub)
	s := newScene(t, h, nil)
	s.overtaken(bad, func() {
		s.openOthers(h, 1, "")
		s.allows(clean)
		h.failing(http.StatusNotAcceptable, func(r *http.Request) bool { return strings.HasSuffix(r.Header.Get("Accept"), "diff") })
	})
	s.shows("no verdict", posting.Failure)
	s.allows(clean)
}
