package posting

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/coordinator"
)

// A blocker may be found after the verdict that it bears on was given. It is then added to the memory, and the verdict is taken off.

// Outdates reports whether the pull request has another head or base than a round reviewed.
func (p *Page) Outdates(r *Round) bool {
	return r.Decision.Change.Commit != p.Head || r.BaseBranch != "" && r.BaseBranch != p.BaseBranch
}

const nextReview = " The next review keeps it open unless it is fixed. If none is running, comment `/gavel review` or run the job again."

// PlanLate returns the post that adds an outdated round's new blockers to the memory, or nil if it has none.
func (p *Page) PlanLate(r *Round, last *Memory, w Writer) (*Plan, error) {
	next := *last
	if next.add(&r.Next, func(f coordinator.PreviousFinding) bool { return f.IsOpenBlocker() && !r.rewords(f) }) == nil {
		return nil, nil
	}
	return p.planNoVerdict(r, last, next, w, "A review of an earlier version of this change ended late, and found a blocker.")
}

// Reviewed returns the commits at which a round, and each post before it, reviewed this pull request.
func (p *Page) Reviewed(r *Round) []string {
	commits := []string{r.Decision.Change.Commit}
	for _, t := range p.tickets() {
		commits = append(commits, t.Commit)
	}
	return slices.Compact(slices.Sorted(slices.Values(commits)))
}

// OpenBlockers returns those that the round leaves open.
func (r *Round) OpenBlockers() []coordinator.PreviousFinding { return openBlockers(&r.Next) }

// PlanFrom returns the post that adds some blockers of another pull request's round. With none, it only takes the verdict off,
// so that the next job looks for them. It returns nil if this one has them all, or cannot pass without another job.
func (p *Page) PlanFrom(pull int, r *Round, blockers []coordinator.PreviousFinding, last *Memory, w Writer) (*Plan, error) {
	next := *last
	hasNew := next.take(pull, &r.Next, func(f coordinator.PreviousFinding) bool { return f.IsOpenBlocker() && hasID(blockers, f.ID) })
	if isKnown := len(blockers) > 0 && !hasNew; isKnown || p.headStatus().State == Failure {
		return nil, nil
	}
	return p.planNoVerdict(r, last, next, w, fmt.Sprintf("A review of pull request %d, whose work this one may have too, found a blocker.", pull))
}

func (p *Page) planNoVerdict(r *Round, last *Memory, next Memory, w Writer, why string) (*Plan, error) {
	next.editTexts(abridger(r.Decision))
	next.Passes = false
	plan, err := p.newPlan(last, next, w, func(int) string { return noVerdict(why + nextReview) })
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
