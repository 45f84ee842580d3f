package posting

import (
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

// A blocker may be found after the verdict that it bears on was given. It is then added to the memory, and the verdict is taken off.

// Outdates reports whether the pull request has another head or base than a round reviewed.
func (p *Page) Outdates(r *Round) bool {
	return r.Decision.Change.Commit != p.Head || r.BaseBranch != "" && r.BaseBranch != p.BaseBranch
}

const lateText = "A review of an earlier version of this change ended late, and found a blocker. " +
	"The next review keeps it open unless it is fixed. If none is running, comment `/gavel review` or run the job again."

// PlanLate returns the post that adds an outdated round's new blockers to the memory, or nil if it has none.
func (p *Page) PlanLate(r *Round, last *Memory, w Writer) (*Plan, error) {
	found := slices.DeleteFunc(openBlockers(&r.Next), r.rewords)
	next, late := *last, &r.Next
	isOvertaken := p.LastPosted() == p.Head && r.Decision.Change.Commit != p.Head
	if r.isRecorded() || isOvertaken { // it has not masked the secrets that later reviews have learnt
		late = withoutWords(late, &record.Record{})
	}
	if !next.add(late, func(f coordinator.PreviousFinding) bool { return f.IsOpenBlocker() && hasID(found, f.ID) }) {
		return nil, nil
	}
	next.Passed = false
	next.editTexts(abridger(r.Decision))
	plan, err := p.newPlan(last, next, w, func(int) string { return noVerdict(lateText) })
	if err == nil {
		plan.Final = plan.status(Failure, "No verdict: another review found a blocker")
	}
	return plan, err
}

// rewords reports whether a blocker of the round has taken the place of one that was open before it.
func (r *Round) rewords(f coordinator.PreviousFinding) bool {
	isReplaced := func(old coordinator.PreviousFinding) bool {
		return old.File == f.File && old.Anchor == f.Anchor && !hasID(r.Next.Findings, old.ID)
	}
	return slices.ContainsFunc(openBlockers(r.Record.Previous), isReplaced)
}
