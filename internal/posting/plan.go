package posting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Round is a review that is to be posted.
type Round struct {
	Record *record.Record
	// Input is the record's, and Decision what it came to.
	Input    coordinator.Input
	Decision *coordinator.Decision
	// Next is what it hands to the next round.
	Next coordinator.Previous
	// BaseBranch is the pull request's as the review began. It is "" for a run that was made without the pull request.
	BaseBranch string
	// Passes is set when its exit status is 0.
	Passes bool
	// Commands is nil for a run that was made without the pull request's commands.
	Commands *Commands
	// RuledOut holds the rulings that were in force when the models were asked.
	RuledOut []coordinator.Ruling
}

// Plan is the statuses and the summary of one post.
type Plan struct {
	Commit string
	Ticket Ticket
	// Pending is written first, then Summary, and Final last.
	Pending, Final Status
	Summary        string
	// Round is the review whose verdict it gives, or nil. Lines gives its comments on lines.
	Round *Round
	// OpensBlocker is set when the post has an open blocker that the last one had not.
	OpensBlocker bool
	// AddsLabel is set when the pull request lacks Label, and has a blocker that another could take over.
	AddsLabel bool
}

// Writer is the job that posts.
type Writer struct {
	Dialect
	// Job is any word that no other job uses.
	Job string
	// Hide takes the job's own secrets out of a text.
	Hide func(string) string
}

// The bounds on a memory, before any is set by the size of a comment.
const maxVersions, maxDismissible, maxOtherFindings = 20, 200, 500

// Plan returns the post of a round to a page, whose memory is last.
// It refuses a passing round that knows nothing of a blocker that is open there.
func (p *Page) Plan(r *Round, last *Memory, w Writer) (*Plan, error) {
	d := r.Decision
	unknown := r.unknownBlockers(last)
	if r.Passes && d.Override == nil {
		if err := r.refusal(last, r.mayBeOpen(last, unknown)); err != nil {
			return nil, err
		}
	}
	plan, err := p.newPlan(last, r.remember(last, unknown), w, func(limit int) string {
		view := render.SummaryOptions{Limit: limit, ShowCommands: !r.Passes}
		if r.Commands != nil {
			view.Ignored = r.Commands.Ignored
		}
		return render.SummaryComment(d, view)
	})
	if err != nil {
		return nil, err
	}
	plan.Round, plan.Final = r, plan.status(Failure, headline(d))
	if r.Passes {
		plan.Final.State = Success
	}
	return plan, nil
}

// newPlan returns a post, with no final status, that puts one memory in the place of another.
// text gives what the summary shows, in at most limit bytes.
func (p *Page) newPlan(last *Memory, next Memory, w Writer, text func(limit int) string) (*Plan, error) {
	next.Version, next.Job, next.Base = memoryVersion, w.Job, p.BaseBranch
	h, err := p.hide(next, w)
	if err != nil {
		return nil, err
	}
	post, _, _ := p.lastPost()
	before := openBlockers(last.Previous)
	isNew := func(f coordinator.PreviousFinding) bool { return !hasID(before, f.ID) }
	plan := &Plan{
		Commit: p.Head, Ticket: Ticket{Pull: p.Number, Post: post + 1, Digest: h.digest()},
		Summary:      summary(w.Hide(text(w.CommentLimit-len(summary("", h)))), h),
		OpensBlocker: last.hasAdopted || slices.ContainsFunc(openBlockers(next.Previous), isNew),
		AddsLabel:    !p.HasLabel && len(slices.DeleteFunc(next.Previous.Blockers(), isDismissed)) > 0,
	}
	if earlier := hiddenIn(p.Summary().Body).digest(); p.vouchesFor(earlier) && !plan.OpensBlocker {
		plan.Ticket.Earlier = earlier
	}
	plan.Pending = plan.status(Pending, postingText)
	return plan, nil
}

// Failed returns the status that ends a post which could not be finished.
func (p *Plan) Failed() Status { return p.status(Failure, "Not posted") }

// waitingText starts the description of a failure that is another pull request's.
const waitingText = "Waiting for"

// WaitFor makes a passing plan end in a failure, because another pull request with its commit has not passed.
func (p *Plan) WaitFor(pull int) {
	p.Final = p.status(Failure, fmt.Sprintf("%s pull request %d, which has this commit too", waitingText, pull))
}

// status has only gavel's own words, and fits in GitHub's 140 characters.
func (p *Plan) status(state State, text string) Status {
	return Status{Commit: p.Commit, State: state, Description: text + " " + p.Ticket.String()}
}

func headline(d *coordinator.Decision) string {
	if d.Override != nil {
		return string(d.Verdict) + ", overridden"
	}
	return string(d.Verdict) + ", " + words.Count(len(d.Kept), "finding")
}

func (r *Round) refusal(last *Memory, open []coordinator.PreviousFinding) error {
	switch {
	case len(open) > 0:
		return fmt.Errorf("the pull request has had the blocker %s, which may be open in this change, and this run knows nothing of it; "+
			"review with --previous and the run that raised it, or use gavel ci", open[0].ID)
	case last.Lost != nil && r.Record.LastRoundLost == "":
		return fmt.Errorf("the blockers of an earlier round cannot be read, since %s; check them, and post a run that has an --override", last.Lost.Cause)
	}
	return nil
}

// unknownBlockers returns those of a memory that are not dismissed, and that the round has neither met nor had a ruling on.
func (r *Round) unknownBlockers(last *Memory) []coordinator.PreviousFinding {
	known := map[string]bool{}
	for _, f := range slices.Concat(r.Record.Previous.Blockers(), r.Next.Blockers()) {
		known[f.ID] = true
	}
	for _, ruling := range r.Record.Rulings {
		known[ruling.ID] = true
	}
	return slices.DeleteFunc(last.Previous.Blockers(), func(f coordinator.PreviousFinding) bool { return known[f.ID] || isDismissed(f) })
}

// mayBeOpen returns the blockers that are open, or whose fix the round's change may lack. A run has too little of the tree
// to look for a fix that a reviewer quoted, so that holds only for the version that was last posted.
func (r *Round) mayBeOpen(last *Memory, blockers []coordinator.PreviousFinding) (open []coordinator.PreviousFinding) {
	var edited []coordinator.PreviousFinding
	for _, f := range blockers {
		if f.Blocker.ResolvedBy == coordinator.ByEdit {
			edited = append(edited, f)
		} else if f.IsOpenBlocker() || !last.isLatest(r.Decision.Change.ID) {
			open = append(open, f)
		}
	}
	return append(open, writtenWithContext(r.Record.Change, edited)...)
}

// remember returns the memory that the round leaves. Blockers that it did not know of stay as they are.
func (r *Round) remember(last *Memory, unknown []coordinator.PreviousFinding) Memory {
	next := r.Next
	others := slices.DeleteFunc(slices.Clone(next.Findings), func(f coordinator.PreviousFinding) bool { return f.Blocker != nil })
	next.Findings = append(next.Blockers(), first(others, maxOtherFindings)...)
	m := Memory{Previous: &next, Lost: last.Lost, Dismissals: last.Dismissals, Accounts: last.Accounts, Files: filesOf(r.Record.Change)}
	m.Below, m.Sources, m.Passed = last.Below, r.keptSources(last.Sources), r.Passes
	abridge := abridger(r.Decision)
	m.Replies = r.reusableReplies(abridge)
	earlier := last.Previous
	if r.isRecorded() {
		earlier = withoutWords(earlier, r.Record)
	} else {
		m.Dismissals, m.Posted = map[int64][]coordinator.Ruling{}, last.Posted
		for comment, rulings := range r.Commands.dismissals {
			m.Dismissals[comment] = withReason(rulings, r.Record.Mask(rulings[0].Reason))
		}
	}
	m.add(earlier, func(f coordinator.PreviousFinding) bool { return hasID(unknown, f.ID) })
	if r.answersFor(last.Lost) {
		m.Lost = nil
	}
	for _, ruling := range r.RuledOut {
		m.RuledOut = append(m.RuledOut, ruling.ID)
	}
	isUnsettled := map[string]bool{}
	for _, gap := range r.Decision.Gaps {
		if gap.Code == coordinator.FilesNotReviewed {
			m.Unread = append(m.Unread, gap.Files...)
		}
		isUnsettled[gap.Subject] = isUnsettled[gap.Subject] || gap.Code == coordinator.NotReportedAgain
	}
	for _, f := range openBlockers(&next) {
		if isUnsettled[f.ID] && !slices.Contains(m.Unsettled, f.Blocker.Reviewer) {
			m.Unsettled = append(m.Unsettled, f.Blocker.Reviewer)
		}
	}
	m.Posted = withVersion(m.Posted, Posted{r.Decision.Change.ID, coordinator.Dismissible(r.Input)})
	m.editTexts(abridge)
	if r.isRecorded() {
		m.Dismissals = repeatedDismissals(m.Dismissals, m.Posted[0])
	}
	return m
}

// answersFor reports whether the round has an override from someone who could know of a loss.
func (r *Round) answersFor(loss *Loss) bool {
	if loss == nil || r.Decision.Override == nil {
		return false
	}
	isFromComment := r.Commands != nil && r.Commands.Override != nil
	return !isFromComment || r.Commands.overrideComment > loss.LastComment
}

// withVersion puts a version of the change first, with its gravest findings. If it was posted before, its earlier
// findings can still be dismissed.
func withVersion(versions []Posted, latest Posted) []Posted {
	versions = slices.Clone(versions)
	if i := slices.IndexFunc(versions, func(p Posted) bool { return p.Change == latest.Change }); i >= 0 {
		for _, old := range versions[i].Findings {
			if !slices.ContainsFunc(latest.Findings, func(r coordinator.Ruling) bool { return r.ID == old.ID }) {
				latest.Findings = append(latest.Findings, old)
			}
		}
		versions = slices.Delete(versions, i, i+1)
	}
	slices.SortStableFunc(latest.Findings, func(a, b coordinator.Ruling) int { return cmp.Compare(gravest(b), gravest(a)) })
	latest.Findings = first(latest.Findings, maxDismissible)
	return first(slices.Insert(versions, 0, latest), maxVersions)
}

func gravest(r coordinator.Ruling) findings.Severity {
	severity := findings.Suggestion
	for _, claim := range r.Claims {
		severity = max(severity, claim.Severity)
	}
	return severity
}
