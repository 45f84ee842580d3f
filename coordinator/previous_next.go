package coordinator

import (
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings"
)

// NextRound returns what the next round needs to know of the decision for in.
func NextRound(in Input) Previous {
	r := group(judge(locate(&in)))
	return nextRound(r.judgedReview, listFindings(r))
}

// DecideAndNextRound is Decide and NextRound, for which it judges the findings only once. Most callers need no next
// round, so that is made only when next is called.
func DecideAndNextRound(in Input) (d Decision, next func() Previous) {
	r := group(judge(locate(&in)))
	return conclude(r), func() Previous { return nextRound(r.judgedReview, listFindings(r)) }
}

func nextRound(r *judgedReview, l listing) Previous {
	next, tracker := Previous{Round: max(r.round(), 1)}, newTracker(r.Input)
	type identity struct {
		Claim
		reviewer string
		// around tells apart the versions of a resolved blocker's code.
		around trace.Digest
	}
	isCarried := map[identity]bool{}
	carry := func(id string, claim Claim, b CarriedBlocker) {
		key := identity{Claim: claim, reviewer: b.Reviewer}
		if b.ResolvedBy != "" && b.Place != nil {
			key.around = b.Place.Around
		}
		if !isCarried[key] {
			isCarried[key], next.Findings = true, append(next.Findings, PreviousFinding{id, claim, &b})
		}
	}
	// A blocker that an edit did not fix is also carried at its place before the edit, so that going back is no fix.
	carryBeforeEdit := func(id string, p previousFinding) {
		if p.isEdited && p.hasPlace() {
			p.resolution, p.citedFix = &Resolution{By: ByEdit}, nil
			carry(id, p.Claim, p.asSettled())
		}
	}
	for _, f := range l.findings {
		switch {
		case f.isNewDismissedBlocker(), f.counts() && f.isModelBlocker():
			carry(f.id, f.claim(), newCarriedBlocker(r, f.judgedFinding, tracker))
		case f.counts():
			next.Findings = append(next.Findings, PreviousFinding{ID: f.id, Claim: f.claim()})
		}
		for _, p := range f.silenced { // so that asking again does not soften the suppression's gap
			if key := (identity{Claim: p.Claim}); f.reason == ToolSuppressed && !isCarried[key] {
				isCarried[key], next.Findings = true, append(next.Findings, *p)
			}
		}
		for _, p := range f.replaces {
			carryBeforeEdit(f.id, p)
		}
	}
	for _, p := range slices.Concat(l.unreportedBlockers, r.coveredBlockers) {
		claim, b := p.stillOpen(tracker)
		carry(p.ID, claim, b)
		if !p.awaitsReview {
			carryBeforeEdit(p.ID, p)
		}
	}
	for _, p := range slices.Concat(r.resolvedBlockers, r.dismissedBlockers) {
		carry(p.ID, p.Claim, p.asSettled())
	}
	tracker.CountCopies()
	next.Lines, next.Masked = tracker.linesFor(next.Findings), maskedLines(next.Findings, r.locatedReview)
	next.MaskedBrief, next.ReportedSecrets = MaskedLines(r.Brief), reportersOfSecrets(r.Input)
	next.FailedTests = failedTestsToCarry(r.locatedReview)
	return next
}

func newCarriedBlocker(r *judgedReview, f *judgedFinding, tracker *tracker) CarriedBlocker {
	b := CarriedBlocker{
		Reviewer: f.reviewer.Reviewer, Tree: r.treeID(), TreeAfterChecks: r.TreeAfterChecks, OldPath: f.file.oldPath(),
		Line: f.line, Fix: f.Fix, Grounding: f.grounding, Reason: f.reason, Place: tracker.placeOf(f.file.fileText, f.codeRange),
	}
	for _, p := range f.replaces {
		tracker.Follows(b.Place, p.Blocker.Place)
	}
	if f.reviewer.origin == fromPreviousRun {
		b.Reviewer = r.raisedBy[f]
	}
	if f.isNewDismissedBlocker() {
		b.Reason, b.DismissedBy = f.reasonWithoutRuling(), f.ruling.ID
	}
	return b
}

// unsettled returns a copy of b that nothing has resolved or dismissed.
func (b CarriedBlocker) unsettled() CarriedBlocker {
	b.ResolvedBy, b.CodeGone, b.CitedFix, b.DismissedBy = "", false, nil, ""
	return b
}

// stillOpen returns an open blocker for the next round, at the place where it is now.
func (p previousFinding) stillOpen(tracker *tracker) (Claim, CarriedBlocker) {
	b := p.Blocker.unsettled()
	if p.awaitsReview { // it stays as it was, so that its reviewer's next review sees every edit since
		return p.Claim, b
	}
	b.OldPath = p.file.oldPath()
	if p.code.side == nowhere && p.file.hasText() { // its code has changed, yet its reviewer says that it is open
		p.code = locateByNumber(p.file.fileText, b.Line, 0).codeRange
	}
	if p.code.side != nowhere {
		b.Line = p.line()
	}
	if p.traced.Fate == trace.Gone {
		b.Place = tracker.placeOf(p.file.fileText, p.code)
	} else {
		b.Place = tracker.Renewed(b.Place, p.traced)
	}
	return p.currentClaim(), b
}

// asSettled returns a dismissed or resolved blocker for the next round, at the place where it was.
func (p previousFinding) asSettled() CarriedBlocker {
	b := p.Blocker.unsettled()
	if p.dismissedBy != "" || p.resolution == nil {
		b.DismissedBy = p.dismissedBy
		return b
	}
	b.ResolvedBy, b.CitedFix = p.resolution.By, p.citedFix
	b.CodeGone = b.ResolvedBy == ByEdit && p.traced.Fate == trace.Gone
	return b
}

// isNewDismissedBlocker reports whether f is a model's blocker that no earlier round had, and only a ruling sets aside.
func (f *judgedFinding) isNewDismissedBlocker() bool {
	isNew := f.isModelBlocker() && !f.persists
	return isNew && f.ruling != nil && f.reasonWithoutRuling().rule().outcome != suppressed
}

func (f *judgedFinding) reasonWithoutRuling() Reason {
	undismissed := *f
	undismissed.ruling = nil
	reason, _ := firstReason(&undismissed)
	return reason
}

// isModelBlocker reports whether f must be carried into the next round. Checks and analyzers are judged afresh.
func (f *judgedFinding) isModelBlocker() bool {
	return f.severity == findings.Blocker && f.reviewer.speaksForAModel()
}

// linesFor returns Previous.Lines for the findings of the next round. Those of an earlier tree stay lost once they are:
// measured from a later tree, code that was taken out and put back would seem new.
func (t *tracker) linesFor(next []PreviousFinding) (lines map[string][]byte) {
	keep := func(tree string, data []byte) {
		if lines == nil {
			lines = map[string][]byte{}
		}
		lines[tree] = data
	}
	for _, p := range next {
		switch b := p.Blocker; {
		case b == nil || lines[b.Tree] != nil:
		case b.Tree == t.in.treeID():
			keep(b.Tree, t.Lines())
		case t.editsSince(b) != nil:
			keep(b.Tree, t.in.Previous.Lines[b.Tree])
		}
	}
	return lines
}

// placeOf returns the place of a range, or nil if its file has no text. Removed code is placed at the line after it.
func (t *tracker) placeOf(file *fileText, r codeRange) *trace.Place {
	if !file.hasText() || r.side == nowhere {
		return nil
	}
	if r.side == inRemovals {
		line := locationOf(file, r, "").line
		r.Span = source.Span{First: line, Last: line}
	}
	return t.PlaceOf(file.path, r.Span)
}

// oldPath returns the file's name on the base, if the change renames it.
func (t *fileText) oldPath() string {
	if t.changed == nil {
		return ""
	}
	return t.changed.OldPath
}
