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

// openOthers opens and closes n pull requests of the same author, with other work.
func (s *scene) openOthers(h *hub, n int) {
	s.startAgain(gittest.Files{"other.txt": "Other work.\n"})
	for range n {
		s.branchOff(s.repo)
		h.locked(func() { h.closed[h.number] = "closed" })
	}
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
		first, second, state string
		isDismissed, passes  bool
	}{
		"an open one's":        {},
		"a closed one's":       {state: "closed"},
		"a built-in account's": {first: builtIn, second: builtIn},
		"a merged one's":       {state: "merged", passes: true},
		"another author's":     {first: "visitor", second: builtIn, passes: true},
		"a dismissed one":      {isDismissed: true, passes: true},
	} {
		t.Run(name, func(t *testing.T) {
			onHubs(t, nil, func(s *scene, h *hub) {
				if first := s.blocks(bad); c.isDismissed {
					s.say("maintainer", dismissal(first))
					s.allows(bad)
				}
				s.rewrite()
				h.locked(func() { h.authors[1], h.authors[2], h.closed[1] = c.first, c.second, c.state })
				if c.passes {
					s.allows(clean)
				} else {
					s.isNotProven(coordinator.NotReportedAgain)
				}
			})
		})
	}
}

func TestGiteaListsAnAuthorsUnmergedPullRequests(t *testing.T) {
	g := newGiteaPull(t)
	s := newScene(t, g, nil)
	for range 6 { // more than a page
		s.openAnother()
	}
	require.NoError(t, eventually(func() error {
		return server.call("owner", "POST /repos/"+g.repo+"/pulls/7/merge", object{"Do": "merge"}, nil)
	}))
	s.use(1)
	for author, want := range map[string][]int{"author": {6, 5, 4, 3, 2}, "maintainer": nil, "gitea-actions": nil} {
		numbers, err := s.open().othersBy(t.Context(), author)
		require.NoError(t, err)
		assert.Equal(t, want, numbers, author)
	}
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

func TestACopyOfASummaryGivesNoBlockers(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.blocks(bad)
		summary := s.page().Summary()
		s.say("visitor", summary.Body)
		s.remove(summary.ID)
		s.rewrite()
		s.allows(clean)
	})
}

func TestBlockersFollowHoweverManyPullRequestsLieBetween(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.say("maintainer", "A comment.") // more than are read in bulk
		s.say("maintainer", "Another.")
		s.blocks(bad)
		s.openOthers(h, 101)
		s.rewrite()
		queries := 0
		h.intercept(func(w http.ResponseWriter, r *http.Request, serve http.Handler) {
			if r.URL.Path == "/api/graphql" {
				queries++
			}
			serve.ServeHTTP(w, r)
		})
		s.isNotProven(coordinator.NotReportedAgain)
		h.locked(func() { assert.Less(s, queries, 50) })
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
	for _, state := range []string{"closed", "merged"} {
		onHubs(t, nil, func(s *scene, h *hub) {
			s.blocks(bad)
			s.stack()
			h.locked(func() { h.authors[1], h.closed[1] = "visitor", state })
			if state == "merged" {
				s.allows(clean)
			} else {
				s.isNotProven(coordinator.NotReportedAgain)
			}
		})
	}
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
