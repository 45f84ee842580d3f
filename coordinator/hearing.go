package coordinator

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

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
	type pile struct {
		docket *docket
		// next is where its next member goes. A docket's members lie side by side, as they will be used.
		size, next int
	}
	var piles []*pile
	byCitation, pileOf := map[string]*pile{}, make([]*pile, 0, t.count())
	for _, attempt := range t.attempts() {
		for i := range attempt.Findings {
			cited := attempt.Findings[i].File
			p := byCitation[cited]
			if p == nil {
				p = &pile{docket: h.docket(h.paths.resolve(cited, t.policy.Root))}
				byCitation[cited], piles = p, append(piles, p)
			}
			p.size++
			pileOf = append(pileOf, p)
		}
	}
	t.members = make([]member, len(pileOf))
	start := 0
	for _, p := range piles {
		p.next, start = start, start+p.size
		p.docket.members = slices.Grow(p.docket.members, p.size)
		for i := p.next; i < start; i++ {
			p.docket.members = append(p.docket.members, &t.members[i])
		}
	}

	index, rules := 0, map[string]string{}
	for _, attempt := range t.attempts() {
		stale := isStale(attempt, h.Change)
		for i := range attempt.Findings {
			f, p := &attempt.Findings[i], pileOf[index]
			rule, known := rules[f.Rule]
			if !known {
				rule = ruleKey(f.Rule)
				rules[f.Rule] = rule
			}
			t.members[p.next] = h.judgeForm(t, index, f, rule, stale)
			p.next++
			index++
		}
	}
}

// inParallel calls work for each docket. Dockets share nothing that is written, so the result is that of a loop.
func inParallel(dockets []*docket, work func(*docket)) {
	const batch = 16
	var next atomic.Int64
	worker := func() {
		for start := 0; start < len(dockets); {
			start = min(int(next.Add(batch))-batch, len(dockets))
			for _, d := range dockets[start:min(start+batch, len(dockets))] {
				work(d)
			}
		}
	}
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, len(dockets)/batch) {
		wg.Go(worker)
	}
	worker()
	wg.Wait()
}
