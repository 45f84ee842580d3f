//go:build unix

package forge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/posting"
)

var topsWork = gittest.Files{"pay.go": "charge(twice)\n"}

// blockTheTop passes a large pull request, and gives a blocker with no place to a small one on top of it.
func (s *scene) blockTheTop() (bottom string) {
	s.commit(gittest.Files{"table.go": manyLines()})
	s.allows(clean)
	bottom = s.repo.Git("rev-parse", "HEAD")
	s.repo.Commit(topsWork)
	s.branchOff(s.repo)
	s.run(s.answering(placeless), coordinator.NotProven, posting.Failure)
	return bottom
}

func TestABlockerWithNoPlaceStaysAtTheTopOfAStack(t *testing.T) {
	everywhere(t, func(s *scene) {
		bottom := s.blockTheTop()
		s.atFirst(bottom, func() { s.allows(clean) })
		s.run(s.answering(clean), coordinator.NotProven, posting.Failure)

		s.repo.Git("reset", "-q", "--hard", bottom) // the same lines in a new pull request are another try
		s.repo.Git("commit", "-q", "--amend", "-m", "Reworded")
		s.branchOff(s.repo)
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestTheBottomOfAStackTakesTheTopsBlockerWithItsWork(t *testing.T) {
	onHubs(t, nil, func(s *scene, h *hub) {
		s.repo.Git("reset", "-q", "--hard", s.blockTheTop())
		s.use(1)
		s.repo.Commit(later)
		h.pushToFirst(s.repo)
		s.allows(clean)
		s.repo.Commit(topsWork)
		h.pushToFirst(s.repo)
		s.isNotProven(coordinator.NotReportedAgain)
	})
}

func TestTheTopOfAStackTakesTheFixThatTheBottomMerged(t *testing.T) {
	fix := gittest.Files{"router.go": "package shop\n\nvar id = digitsOnly(raw)\n"}
	// These replies are stand-ins, written by a model.
	const fixed = `{"findings": [], "previous": [{"id": %q, "status": "fixed", "file": "router.go", "quote": "var id = digitsOnly(raw)"}]}`
	first := strings.Replace(bad, `"title"`, `"rule_key": "injection", "title"`, 1)
	own := strings.Replace(first, `"title"`, `"detail": "The new page calls it too.", "title"`, 1)
	for name, c := range map[string]struct {
		state, base, topsReply     string
		lacksFix, isEdited, passes bool
	}{
		"merged":                     {state: "merged", passes: true},
		"reported again":             {state: "merged", topsReply: first, passes: true},
		"not merged":                 {},
		"merged into another branch": {state: "merged", base: "scratch"},
		"without the fix":            {state: "merged", lacksFix: true},
		"with an edited summary":     {state: "merged", isEdited: true},
		"raised for its own change":  {state: "merged", topsReply: own},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t, ci.GitHub)
			s := newScene(t, h, nil)
			blocker := s.blocks(first).Kept[0].ID
			s.stack()
			s.isNotProven(coordinator.NotReportedAgain)
			if c.topsReply != "" {
				s.blocks(c.topsReply)
			}

			s.startAgain(orders(unsafeQuery), fix)
			h.pushToFirst(s.repo)
			s.use(1)
			s.allows(fmt.Sprintf(fixed, blocker))
			if c.isEdited { // the last status is for another memory
				h.locked(func() {
					h.addStatus(h.commitsOf(1)[0], "failure", posting.Ticket{Pull: 1, Post: 9, Digest: "another"}.String())
				})
			}
			h.locked(func() { h.closed[1], h.otherBases = c.state, map[int]string{1: c.base} })

			if c.lacksFix {
				s.startAgain(orders(unsafeQuery))
			}
			s.repo.Git("branch", "-f", "main")
			h.locked(func() { h.merged = s.repo.Git("rev-parse", "main") })
			s.use(2)
			s.commit(later)
			for range 2 {
				if c.passes {
					s.allows(clean)
				} else {
					s.isNotProven(coordinator.NotReportedAgain)
				}
			}
		})
	}
}
