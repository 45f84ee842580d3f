//go:build unix

package forge

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// rewrite opens a pull request that has the first one's code under other commits.
func (s *scene) rewrite() {
	s.startAgain(later, orders(unsafeQuery))
	s.branchOff(s.repo)
}

func TestBlockersFollowTheirCodeToANewPullRequest(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.blocks(bad)
		s.commit(later)
		s.openAnother()
		s.isNotProven(coordinator.NotReportedAgain)
		s.commit(orders("q := bound(id)"))
		s.allows(clean)
		s.rewrite()
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestEveryBlockerFollowsTheSameChange(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.repo.Git("commit", "-q", "--amend", "-m", "Reworded")
		s.branchOff(s.repo)
		s.run(s.answering(clean), coordinator.NotProven, posting.Failure)
		s.startAgain(later)
		s.branchOff(s.repo)
		s.allows(clean)
	})
}

func TestBlockersFollowCodeThatHasASecret(t *testing.T) {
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

func TestWhoseBlockersAreTakenOver(t *testing.T) {
	for name, c := range map[string]struct {
		first, state        string
		isDismissed, passes bool
	}{
		"an open one's":               {},
		"a closed one's":              {state: "closed"},
		"a merged one's":              {state: "merged", passes: true},
		"another author's":            {first: "visitor"},
		"a deleted account's, closed": {first: deleted, state: "closed"},
		"a dismissed one":             {isDismissed: true, passes: true},
	} {
		t.Run(name, func(t *testing.T) {
			onHubs(t, nil, func(s *scene, h *hub) {
				if first := s.blocks(bad); c.isDismissed {
					s.say("maintainer", dismissal(first))
					s.allows(bad)
				}
				s.rewrite()
				h.locked(func() { h.authors[1], h.closed[1] = c.first, c.state })
				if c.passes {
					s.allows(clean)
				} else {
					s.isNotProven(coordinator.NotReportedAgain)
				}
			})
		})
	}
}

func TestBlockersFollowACopyByAnotherPerson(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.commit(gittest.Files{"table.go": manyLines()})
		s.blocks(bad)
		assert.True(s, s.page().HasLabel)

		s.openAs("maintainer")
		s.startAgain(gittest.Files{"orders.go": "package shop\n\nfunc Count() int {\n\treturn 0\n}\n"})
		s.branchOff(s.repo)
		s.allows(clean)
		assert.False(s, s.page().HasLabel)

		s.openAs("maintainer")
		s.rewrite() // with only one of the two commits
		require.Equal(s, "maintainer", s.page().Author)
		require.ErrorContains(s, s.post(s.record(clean, "")), "knows nothing of it")
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestWhatOfAnotherPersonsIsTheSameWork(t *testing.T) {
	const oneLine = "package shop\n\nfunc Audit(id string) {\n\tid = digits(id)\n\t" + unsafeQuery + "\n\tlog(q)\n}\n"
	for name, c := range map[string]struct {
		reply, author string
		files         gittest.Files
		passes        bool
	}{
		"a squash":                   {placeless, "visitor", gittest.Files{"orders.go": orders(unsafeQuery)["orders.go"], "table.go": manyLines(), "a.txt": "A.\n"}, false},
		"like lines in another file": {placeless, "visitor", gittest.Files{"rows.go": manyLines()}, true},
		"one like line":              {bad, "visitor", gittest.Files{"orders.go": oneLine}, true},
		"the author's, renamed":      {bad, "author", gittest.Files{"find.go": orders(unsafeQuery)["orders.go"]}, false},
		"the author's own line":      {bad, "author", gittest.Files{"orders.go": oneLine}, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, newHub(t, ci.GitHub), nil)
			s.commit(gittest.Files{"table.go": manyLines()})
			s.overtaken(c.reply, func() {})
			s.openAs(c.author)
			s.startAgain(c.files)
			s.branchOff(s.repo)
			if err := s.post(s.record(clean, "")); c.passes {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, "knows nothing of it")
			}
		})
	}
}

func TestARecordedRunOfACopyFromBeforeTheFixDoesNotPass(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.blocks(bad)
	s.commit(orders("q := bound(id)"))
	s.allows(clean)
	s.openAs("visitor")
	s.rewrite()
	require.ErrorContains(t, s.post(s.record(clean, "")), "knows nothing of it")
	s.commit(orders("q := bound(id)"))
	require.NoError(t, s.post(s.record(clean, "")))
}

func TestARecordedRunDoesNotPassOnceAQuotedFixMayBeGone(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	id := s.blocks(bad).Kept[0].ID
	s.commit(gittest.Files{"router.go": "package shop\n\nvar id = digitsOnly(raw)\n"})
	s.allows(`{"findings": [], "previous": [{"id": "` + id + `", "status": "fixed", "file": "router.go", "quote": "var id = digitsOnly(raw)"}]}`)
	require.NoError(t, s.post(s.record(clean, "")))
	s.commit(gittest.Files{"router.go": "package shop\n\nvar id = raw\n"})
	require.ErrorContains(t, s.post(s.record(clean, "")), "knows nothing of it")
	s.isNotProven(coordinator.NotReportedAgain)
}

func TestBlockersFollowTheirCommitWithoutTheLabel(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.blocks(bad)
		h.locked(func() { clear(h.labels) })
		s.stack()
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestALabelThatCannotBeAddedOrListedAddsNoGreen(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	h := s.site.(*hub)
	h.failing(http.StatusForbidden, writesTo("/labels"))
	_, err := s.open().Review(t.Context(), s.answering(bad))
	require.ErrorContains(t, err, "cannot add the label")
	h.intercept(nil)
	s.blocks(clean)
	assert.True(t, s.page().HasLabel)

	s = newScene(t, newHub(t, ci.GitLab), nil)
	s.allows(clean)
	s.site.(*hub).failing(http.StatusForbidden, writesTo("/graphql"))
	_, err = s.open().Review(t.Context(), s.answering(clean))
	require.ErrorContains(t, err, "cannot list the pull requests")
	s.shows("no verdict", posting.Failure)
}

func TestGiteaListsThePullRequestsWithTheLabel(t *testing.T) {
	g := newGiteaPull(t)
	s := newScene(t, g, nil)
	labelled := func() (numbers []int) {
		pulls, err := s.open().client.Labelled(t.Context())
		require.NoError(t, err)
		for _, pull := range pulls {
			numbers = append(numbers, pull.Number)
		}
		return numbers
	}
	assert.Empty(t, labelled())
	for range 7 { // more than a page
		s.openAnother()
		require.NoError(t, s.open().client.AddLabel(t.Context()))
	}
	require.NoError(t, eventually(func() error {
		return server.call("owner", "POST /repos/"+g.repo+"/pulls/8/merge", object{"Do": "merge"}, nil)
	}))
	assert.Equal(t, []int{2, 3, 4, 5, 6, 7, 8}, labelled())
	g.call("owner", "POST", "/labels", object{"name": posting.Label, "color": "#000000"}, nil)
	assert.Equal(t, []int{2, 3, 4, 5, 6, 7, 8}, labelled())
}

func TestABlockerThatIsTakenOverIsDismissedWhereItNowIs(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		first := s.blocks(bad)
		s.stack()
		second := s.isNotProven(coordinator.NotReportedAgain)
		second.Kept = first.Kept
		s.say("maintainer", dismissal(second))
		s.allows(clean)
		s.allows(clean)
	})
}

func TestBlockersFollowAfterTheTokenMovesToAnotherAccount(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.blocks(bad)
		h.locked(func() { h.account = "bot2" })
		s.rewrite()
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestAnotherAccountsSummaryIsFoundAmongManyComments(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.allows(clean)
		s.say("maintainer", "A comment.") // more than a list gives
		s.say("maintainer", "Another.")
		h.locked(func() { h.account = "bot2" })
		s.overtaken(bad, func() {})
		h.locked(func() { h.account = "bot" })
		s.rewrite()
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestACopyOfASummaryGivesNoBlockers(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.blocks(bad)
		summary := s.page().Summary()
		s.say("visitor", summary.Body)
		s.remove(summary.ID)
		s.rewrite()
		s.allows(clean)
	})
}

// requestsOf counts those that some jobs send.
func (h *hub) requestsOf(jobs func()) (n int) {
	h.intercept(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
		n++
		serve.ServeHTTP(w, r)
	})
	jobs()
	h.intercept(nil)
	return n
}

func TestAJobSendsFewRequestsAmongManyPullRequests(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.say("maintainer", "A comment.") // more than a list gives
		s.say("maintainer", "Another.")
		s.blocks(bad)
		summary := s.page().Summary().Body
		s.rewrite()
		job := func() { s.overtaken(clean, func() {}) }
		alone := h.requestsOf(job)

		s.openAs("visitor")
		s.startAgain(gittest.Files{"other.txt": "Other work.\n"}, orders(unsafeQuery))
		s.branchOff(s.repo)
		h.locked(func() {
			h.listPage = perPage
			for pull := 100; pull < 3100; pull++ { // 500 are not merged, and a stranger has copied a summary to each
				h.labels[pull], h.closed[pull] = []string{posting.Label}, "merged"
				if pull%6 == 0 {
					h.closed[pull] = "closed"
					h.add(note{pull: pull, author: h.account, body: summary})
					h.add(note{pull: pull, author: "visitor", body: summary})
				}
			}
		})
		amongMany := h.requestsOf(job)
		s.shows("NOT_PROVEN", posting.Failure)
		s.Logf("%d requests beside one other pull request, and %d beside 3,000", alone, amongMany)
		assert.Less(s, amongMany-alone, 30)
	})
}

func TestABlockerCountsFromWhenItIsPosted(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		first := s.repo.Git("rev-parse", "HEAD")
		s.rewrite()
		s.allows(clean)
		s.run(s.answering(clean, func() { s.atFirst(first, func() { s.blocks(bad) }) }), coordinator.NotProven, posting.Failure)
		s.stack()
		require.ErrorContains(s, s.post(s.record(clean, "")), "knows nothing of it")
	})
}

func TestEveryBlockerFollowsMostOfTheSameWork(t *testing.T) {
	for name, c := range map[string]struct {
		files  gittest.Files
		passes bool
	}{
		"with another file": {files: gittest.Files{"orders.go": orders(unsafeQuery)["orders.go"], "notes.txt": "More.\n"}},
		"renamed":           {files: gittest.Files{"store.go": orders(unsafeQuery)["orders.go"]}},
		"other work":        {files: gittest.Files{"pay.go": "package shop\n\nfunc Pay() {\n}\n"}, passes: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, newHub(t, ci.GitHub), nil)
			s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
			s.startAgain(c.files)
			s.branchOff(s.repo)
			if c.passes {
				s.allows(clean)
			} else {
				s.isNotProven(coordinator.NotReportedAgain)
			}
		})
	}
}

func TestBlockersFollowTheirCommitToAnotherAuthor(t *testing.T) {
	for name, c := range map[string]struct {
		state, base          string
		isOverridden, passes bool
	}{
		"closed":                       {state: "closed"},
		"merged":                       {state: "merged", passes: true},
		"merged elsewhere":             {state: "merged", base: "scratch"},
		"overridden, merged elsewhere": {state: "merged", base: "develop", isOverridden: true, passes: true},
	} {
		t.Run(name, func(t *testing.T) {
			onHubs(t, nil, func(s *scene, h *hub) {
				h.locked(func() { h.otherBases = map[int]string{1: c.base} })
				if first := s.blocks(bad); c.isOverridden {
					s.say("maintainer", override(first))
					s.run(s.answering(bad), coordinator.Block, posting.Success)
				}
				s.stack()
				h.locked(func() { h.authors[1], h.closed[1] = "visitor", c.state })
				if c.passes {
					s.allows(clean)
				} else {
					s.isNotProven(coordinator.NotReportedAgain)
				}
			})
		})
	}
}

func TestBlockersFollowASquashIntoAnotherBranch(t *testing.T) {
	for _, c := range []struct {
		base                 string
		isOverridden, passes bool
	}{{base: "develop"}, {base: "develop", isOverridden: true, passes: true}, {base: "main", passes: true}} {
		onHubs(t, nil, func(s *scene, h *hub) {
			h.locked(func() { h.otherBases = map[int]string{1: c.base} })
			if first := s.blocks(bad); c.isOverridden {
				s.say("maintainer", override(first))
				s.run(s.answering(bad), coordinator.Block, posting.Success)
			}
			s.openAs("visitor")
			s.rewrite()
			h.locked(func() { h.closed[1] = "merged" })
			if c.passes {
				s.allows(clean)
			} else {
				s.isNotProven(coordinator.NotReportedAgain)
			}
		})
	}
}

func TestABlockerThatAMergedPullRequestFixedOpensWhenItsCodeReturns(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.blocks(bad)
		s.commit(orders("q := bound(id)"))
		s.allows(clean)
		s.rewrite()
		h.locked(func() { h.closed[1] = "merged" })
		s.isNotProven(coordinator.NotReportedAgain)
		s.commit(orders("q := bound(id)"))
		s.allows(clean)
	})
}

func TestALostSummaryFollowsItsCommit(t *testing.T) {
	for _, reply := range []string{bad, clean} {
		onHubs(t, nil, func(s *scene, _ *hub) {
			if reply == bad {
				s.blocks(bad)
			} else {
				s.allows(clean)
			}
			s.remove(s.page().Summary().ID)
			if s.stack(); reply == bad {
				s.isNotProven(coordinator.LastRoundLost)
			} else {
				s.allows(clean)
			}
		})
	}
}

// manyLines returns a file of forty different lines.
func manyLines() (text string) {
	for i := range 40 {
		text += "line" + strconv.Itoa(i) + "\n"
	}
	return text
}

func TestALockFileDoesNotMakeWorkTheSame(t *testing.T) {
	for file, passes := range map[string]bool{"go.sum": true, "table.go": false} {
		s := newScene(t, newHub(t, ci.GitHub), nil)
		s.commit(gittest.Files{file: manyLines()})
		s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
		s.startAgain(gittest.Files{file: manyLines(), "pay.go": "package shop\n\nfunc Pay() {\n}\n"})
		s.branchOff(s.repo)
		if passes {
			s.allows(clean)
		} else {
			s.isNotProven(coordinator.NotReportedAgain)
		}
	}
}

func TestTheTopOfAStackKeepsTheBlockersOnItsOwnCode(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.commit(gittest.Files{"table.go": manyLines()})
	s.allows(clean)
	bottom := s.repo.Git("rev-parse", "HEAD")
	s.repo.Commit(gittest.Files{"table.go": manyLines() + "drop(all)\n", "pay.go": "charge(twice)\n"})
	s.branchOff(s.repo)
	s.blocks(`{"findings": [{"severity": "BLOCKER", "file": "pay.go", "line": 1, "title": "Charges twice"},
		{"severity": "BLOCKER", "file": "table.go", "line": 41, "title": "Drops every row"}]}`)
	s.atFirst(bottom, func() { s.allows(clean) })
	s.run(s.answering(clean), coordinator.Block, posting.Failure)
}
