package coordinator

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/gavel/gavel/findings"
)

// hearing holds every finding of an Input: filed under the path that it is about, located, judged and grouped.
type hearing struct {
	*Input
	rules  catalogue
	brief  func() brief
	paths  *resolver
	turns  []*turn
	checks []findings.Check

	dockets map[docketKey]*docket
	// sorted holds the dockets in the order of their paths.
	sorted []*docket
	// lingering holds blockers of earlier rounds whose code stands and that nobody reported again.
	lingering []earlier
}

// member is one finding on its way through the passes.
type member struct {
	*findings.Finding
	turn *turn
	// source is the finding as a Group shows it. It is an array so that a group of one can use it as it is.
	source [1]Source
	// rule is the ruleKey of Rule.
	rule string
	place
	// reason is empty for a finding that is kept.
	reason Reason
	ruling *Ruling
	// severity is the reviewer's, after the policy has had its say.
	severity findings.Severity
	// persists is set when the previous round had the finding, and carried when only that round did.
	persists, carried bool
}

func newMember(t *turn, index int, f *findings.Finding, severity findings.Severity) member {
	return member{Finding: f, turn: t, severity: severity, source: [1]Source{{
		Reviewer: t.Reviewer, Index: index, Severity: severity, Rule: f.Rule, Title: f.Headline(), Detail: f.Detail, Fix: f.Fix,
	}}}
}

func hear(in *Input) *hearing {
	h := &hearing{
		Input:   in,
		rules:   newCatalogue(in.Policy.Rules),
		brief:   sync.OnceValue(func() brief { return newBrief(in.Brief) }),
		paths:   newResolver(in.Change, in.Snapshot),
		checks:  expectedChecks(in),
		dockets: map[docketKey]*docket{},
	}
	h.turns = append(roster(in), builtinTurns(in, h.checks)...)
	for _, t := range h.turns {
		h.file(t)
	}
	h.filePrevious()
	h.fileRulings()
	h.fileBaselines()
	h.sorted = slices.SortedFunc(maps.Values(h.dockets), func(a, b *docket) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.miss, b.miss))
	})
	// A long report's time goes on waiting for memory, so all is done to one file while it is at hand.
	previousRun := &turn{Reply: findings.Reply{Reviewer: PreviousRun, Status: findings.OK}, origin: fromBuiltin}
	inParallel(h.sorted, func(d *docket) {
		for _, m := range d.members {
			m.place = h.locate(d, m)
			d.judge(m)
		}
		d.carryOver(previousRun, treeOf(h.Change))
		d.cluster()
		d.identify()
	})
	h.gatherCarried(previousRun)
	h.separateIDs()
	return h
}

// file puts each of a reviewer's findings on the docket of the path that it cites, judged as far as its form allows.
func (h *hearing) file(t *turn) {
	slots, index, rules := h.seat(t), 0, map[string]string{}
	for _, attempt := range t.attempts() {
		stale := isStale(attempt, h.Change)
		for i := range attempt.Findings {
			f := &attempt.Findings[i]
			rule, known := rules[f.Rule]
			if !known {
				rule = ruleKey(f.Rule)
				rules[f.Rule] = rule
			}
			t.members[slots[index]] = h.judgeForm(t, index, f, rule, stale)
			index++
		}
	}
}

// seat makes room for a reviewer's members, and returns each finding's place among them.
// Those of one docket lie side by side, as they will be used.
func (h *hearing) seat(t *turn) (slots []int) {
	type pile struct {
		docket     *docket
		size, next int
	}
	var piles []pile
	byCitation := map[string]int{}
	slots = make([]int, 0, t.count())
	for _, attempt := range t.attempts() {
		for i := range attempt.Findings {
			cited := attempt.Findings[i].File
			n, known := byCitation[cited]
			if !known {
				n, piles = len(piles), append(piles, pile{docket: h.docket(h.paths.resolve(cited, t.policy.Root))})
				byCitation[cited] = n
			}
			piles[n].size++
			slots = append(slots, n) // its pile, until the piles have places
		}
	}
	t.members = make([]member, len(slots))
	end := 0
	for i := range piles {
		p := &piles[i]
		p.next, end = end, end+p.size
		p.docket.members = slices.Grow(p.docket.members, p.size)
		for slot := p.next; slot < end; slot++ {
			p.docket.members = append(p.docket.members, &t.members[slot])
		}
	}
	for i, n := range slots {
		slots[i] = piles[n].next
		piles[n].next++
	}
	return slots
}
