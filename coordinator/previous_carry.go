package coordinator

import (
	"cmp"
	"fmt"

	"github.com/gavel/gavel/findings"
)

// PreviousRun is the built-in reviewer that keeps a blocker which its own reviewer has stopped reporting.
const PreviousRun = "previous-run"

// carriedOver says what became of the blockers of earlier rounds that their reviewers did not report again.
type carriedOver struct {
	// unreportedBlockers are open, and raise not_reported_again.
	unreportedBlockers []previousFinding
	// coveredBlockers are open too, but raise nothing while another reviewer reports them.
	coveredBlockers []previousFinding
	// resolvedBlockers and dismissedBlockers were settled, in this round or an earlier one.
	resolvedBlockers, dismissedBlockers []previousFinding
	// settled holds those, less any resolved one that another reviewer still reports.
	settled map[*PreviousFinding]bool
	// raisedBy names the reviewer that first raised each finding of PreviousRun.
	raisedBy map[*judgedFinding]string
}

// carryOver deals with the dropped blockers. When the tree is the one on which a blocker was last reported, it becomes
// a finding of PreviousRun. Otherwise it stays open, unless it is resolved or dismissed.
func carryOver(r *locatedReview, dropped []droppedBlocker) carriedOver {
	c := carriedOver{settled: map[*PreviousFinding]bool{}, raisedBy: map[*judgedFinding]string{}}
	previousRun, dismissalOf := newPreviousRun(), dismissals(r.Rulings)
	for _, d := range dropped {
		p, ruling := d.previousFinding, dismissalOf(d.previousFinding)
		staysDismissed := ruling != nil && p.Blocker.DismissedBy != ""
		switch {
		case p.resolution != nil && !staysDismissed:
			c.resolvedBlockers, c.settled[p.PreviousFinding] = append(c.resolvedBlockers, p), !d.covered
		case ruling != nil:
			p.dismissedBy = ruling.ID
			c.dismissedBlockers, c.settled[p.PreviousFinding] = append(c.dismissedBlockers, p), true
		case d.covered:
			c.coveredBlockers = append(c.coveredBlockers, p)
		case p.Blocker.Tree == r.treeID(), p.Blocker.TreeAfterChecks == r.treeID():
			f := p.asFinding()
			f.reviewer, f.index, c.raisedBy[f] = previousRun, len(previousRun.findings), p.Blocker.Reviewer
			previousRun.findings = append(previousRun.findings, f)
			p.file.findings = append(p.file.findings, f)
		default:
			c.unreportedBlockers = append(c.unreportedBlockers, p)
		}
	}
	if previousRun.findings != nil {
		r.reviewers = append(r.reviewers, previousRun)
	}
	return c
}

// dismissals returns a function that gives the ruling which was made on a blocker in an earlier round, or which covers
// it where it is now, or nil.
func dismissals(rulings []Ruling) func(previousFinding) *Ruling {
	byID, byClaim := map[string]*Ruling{}, map[Claim]*Ruling{}
	for i := range rulings {
		byID[rulings[i].ID] = &rulings[i]
		for _, claim := range rulings[i].Claims {
			byClaim[claim] = &rulings[i]
		}
	}
	return func(p previousFinding) *Ruling {
		if ruling := byID[p.Blocker.DismissedBy]; ruling != nil && ruling.ID != "" {
			return ruling
		}
		return cmp.Or(byClaim[p.Claim], rulingOn(p.file, p.Statement, p.code, true))
	}
}

func newPreviousRun() *reviewerState {
	return &reviewerState{Reply: findings.Reply{Reviewer: PreviousRun, Status: findings.OK}, origin: fromPreviousRun}
}

// asFinding returns a previous blocker as a finding of this round, judged as it was then.
func (p previousFinding) asFinding() *judgedFinding {
	f := &judgedFinding{
		Finding:  findings.Finding{Rule: p.Rule, Title: p.Title, Detail: p.Detail, Fix: p.Blocker.Fix},
		file:     p.file,
		location: locationOf(p.file.fileText, p.code, p.Blocker.Grounding),
		judgement: judgement{
			severity: p.Severity.OrUnknown(), ruleKey: ruleKey(p.Rule),
			reason: p.Blocker.Reason, outcome: p.Blocker.Reason.rule().outcome, persists: true,
		},
	}
	f.headline = f.Headline()
	if !p.code.hasLines() { // it may have cited a line that does not exist
		f.line = p.Blocker.Line
	}
	return f
}

// unreportedBlockerGaps reports each earlier blocker that is neither reported again nor settled.
func unreportedBlockerGaps(r *judgedReview) (gaps []Gap) {
	raised := map[string]bool{}
	for _, p := range r.unreportedBlockers {
		if raised[p.ID] {
			continue
		}
		raised[p.ID] = true
		what := "An earlier blocker is no longer reported, and nothing shows that it was fixed"
		next := "Fix it. If it is fixed elsewhere, give its reviewer the packet of this round, which asks where."
		unless := "If it was wrong"
		switch {
		case p.awaitsReview:
			what = "An earlier blocker is still open, since its reviewer has not finished a review of its code"
			next = fmt.Sprintf("Have %s review it.", cmp.Or(p.Blocker.Reviewer, "a model"))
		case p.isLowered && !p.isCalledFixed:
			what = "An earlier blocker is now reported at a lower severity, but its reviewer does not say that it was fixed"
			next = "Fix it, and have its reviewer answer fixed, with a line of the fix."
		case p.isAnsweredOpen:
			what, next = "An earlier blocker is still open, as its reviewer's answer does not call it fixed", "Fix it."
		case p.isCalledFixed && p.editsAreLost:
			what = "An earlier blocker is called fixed, but the record of the change at that time is lost, so no quote can show a fix"
			next, unless = "Fix it at its own lines.", "If it is fixed elsewhere, or was wrong"
		case p.isCalledFixed:
			what = "An earlier blocker is called fixed, but its reviewer quotes no code that has changed since"
			next = "Fix it, and have its reviewer quote a line of the fix. A comment or a document fixes only a blocker that is on one, " +
				"or has the rule " + DocumentationRule + "."
			unless = "If this one asked for no more, or was wrong"
		}
		gaps = append(gaps, Gap{
			Code: NotReportedAgain, Subject: p.ID, File: p.file.path, Line: p.line(), Severity: findings.Blocker, Owner: findings.OwnerCode,
			Message: withCause(what, p.Headline()) + ".",
			Next:    fmt.Sprintf("%s %s, record that with gavel dismiss %s.", next, unless, p.ID),
		})
	}
	return gaps
}
