// Package coordinator merges reviewers' replies into one verdict that fails closed: a silent reviewer, or a
// finding that cannot be checked, forbids ALLOW.
//
// Survey says which files a decision needs and reads them into a snapshot. Decide then locates each finding,
// judges it, holds it against the tree, groups what is the same issue and gives the verdict. Decide is pure:
// the same Input gives the same Decision, whatever the order of its replies.
package coordinator

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Input is everything that a decision depends on. Only Change, Snapshot and Replies are needed.
type Input struct {
	Policy Policy
	Change change.Change
	// Snapshot holds the files that the findings cite. Survey makes it.
	Snapshot change.Snapshot
	// Replies holds one reply for each reviewer that answered. Reviewers' names must differ.
	Replies []findings.Reply
	// Builtin holds findings from gavel's own sources, which fill no place on the roster.
	Builtin []findings.Reply
	// Baselines holds reviewers' reports on the base of the change. One that is not OK settles nothing.
	Baselines []findings.Reply
	Checks    []findings.Check
	// Brief says what the change is meant to do.
	Brief string
	// Rulings holds the dismissals in force.
	Rulings []Ruling
	// Previous is what Remember made of the last round, if there was one.
	Previous *Previous
	// Override counts only when it is for this change.
	Override *Override

	// Withheld lists changed files that the reviewers were not shown.
	Withheld []string
	// Damaged maps each of gavel's own files that the change would leave unreadable to the reason why.
	Damaged map[string]string
	// GuardProblem says why the guards of the failure classes, or some of them, could not be run.
	GuardProblem string
	// Interrupted is set when the reviewers and checks were stopped before they had all finished.
	Interrupted bool
}

// lastRound is the round from which a decision says to hand the change to a person.
const lastRound = 5

// Decide judges a change.
func Decide(in Input) Decision {
	h := hear(&in)
	d := Decision{
		Schema:       DecisionSchema,
		PolicySource: cmp.Or(in.Policy.Source, "defaults"),
		Change:       summarise(in.Change),
		Brief:        in.Brief,
		Reviewers:    h.reviewers(),
		Checks:       h.checks,
		Gaps:         h.gaps(),
	}
	d.Kept, d.Unverified, d.Suppressed = h.groups()
	d.Verdict, d.Reason = verdict(&d)
	d.Round, d.Notes = in.round(), in.notes()
	if in.overridden() {
		d.Override = in.Override
	}
	return d
}

func (in *Input) overridden() bool {
	return in.Override != nil && in.Change.ID != "" && in.Override.For == in.Change.ID
}

func (in *Input) round() int {
	if in.Previous == nil {
		return 0
	}
	return in.Previous.Round + 1
}

func (in *Input) notes() []string {
	notes := []string{}
	if len(in.Policy.Reviewers) == 0 && len(in.Replies) > 0 {
		notes = append(notes, "There is no roster, so only the named files were counted. "+
			"Name the reviewers with --expect or in .gavel.yaml, and one that never answers is noticed.")
	}
	if in.Override != nil && !in.overridden() {
		notes = append(notes, fmt.Sprintf("The override by %s is for change %s, not this one, so it does not apply.",
			in.Override.By, in.Override.For))
	}
	if round := in.round(); round >= lastRound {
		notes = append(notes, fmt.Sprintf("This is round %d. Hand the change to a person rather than asking again.", round))
	}
	return notes
}

func summarise(c change.Change) ChangeSummary {
	summary := ChangeSummary{ID: c.ID, MergeBase: c.MergeBase, Commit: c.Commit, Files: make([]FileSummary, len(c.Files))}
	for i, f := range c.Files {
		added, removed := f.Stat()
		summary.Files[i] = FileSummary{Path: f.Path, OldPath: f.OldPath, Status: f.Status, Binary: f.Binary, Added: added, Removed: removed}
	}
	return summary
}

// hearing holds every finding of an Input, located and judged, and filed under the path that it is about.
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
	turn  *turn
	index int
	// rule is the ruleKey of Rule.
	rule string
	place
	// severity is the reviewer's, after the policy has had its say.
	severity findings.Severity
	stale    bool
	// reason is empty for a finding that is kept.
	reason Reason
	ruling *Ruling
	// persists is set when the previous round had the finding, and carried when only that round did.
	persists, carried bool
	// id is that of the member's group.
	id groupID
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
	inParallel(h.sorted, func(d *docket) {
		for _, m := range d.members {
			m.place = h.locate(d, m)
			h.judge(d, m)
		}
	})
	h.carryOver()
	return h
}

// file puts each of a reviewer's findings on the docket of the path that it cites.
func (h *hearing) file(t *turn) {
	t.members = make([]member, 0, t.count())
	byCitation, rules := map[string]*docket{}, map[string]string{}
	for _, attempt := range t.attempts() {
		stale := isStale(attempt, h.Change)
		for i := range attempt.Findings {
			f := &attempt.Findings[i]
			d := byCitation[f.File]
			if d == nil {
				d = h.docket(h.paths.resolve(f.File, t.policy.Root))
				byCitation[f.File] = d
			}
			rule, known := rules[f.Rule]
			if !known {
				rule = ruleKey(f.Rule)
				rules[f.Rule] = rule
			}
			t.members = append(t.members, member{Finding: f, turn: t, index: len(t.members), rule: rule, stale: stale})
			d.members = append(d.members, &t.members[len(t.members)-1])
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
