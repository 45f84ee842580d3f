package coordinator

import (
	"cmp"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings"
)

// An earlier version of gavel may have read the same replies differently. What its users saw is the decision that it
// stored, so the functions here take findings from that decision wherever this version does not derive them.

// NextRoundFromStored is NextRound for an input on which an earlier version of gavel gave the decision stored.
// The result holds the blockers of both versions.
func NextRoundFromStored(in Input, stored Decision) Previous {
	r := group(judge(locate(&in)))
	l := listFindings(r)
	derived := map[*judgedFinding]bool{}
	for _, f := range l.findings {
		derived[f.judgedFinding] = true
	}
	for _, f := range listStored(r, &stored).findings {
		if !derived[f.judgedFinding] && f.isModelBlocker() {
			l.findings = append(l.findings, f)
		}
	}
	return nextRound(r.judgedReview, l)
}

// DismissStored is Dismiss for an id in stored, the decision that an earlier version of gavel gave on in.
func DismissStored(in Input, stored Decision, id, reason string) (Ruling, error) {
	return dismiss(listStored(group(judge(locate(&in))), &stored), id, reason)
}

// Reanchor returns redacted.Previous with its anchors and places taken again, so that a secret which has since been replaced
// does not look like an edit. stored is the same input before that. Redaction keeps every line's number.
func Reanchor(stored, redacted Input) *Previous {
	areAlike := stored.Previous != nil && redacted.Previous != nil && len(stored.Previous.Findings) == len(redacted.Previous.Findings)
	if !areAlike {
		return redacted.Previous
	}
	ranges := map[*PreviousFinding]previousFinding{}
	for _, file := range locate(&stored).files {
		for _, p := range file.previous {
			ranges[p.PreviousFinding] = p
		}
	}
	r, tracker, previous := locate(&redacted), newTracker(&redacted), *redacted.Previous
	previous.Findings = slices.Clone(previous.Findings)
	for i := range previous.Findings {
		p, f := ranges[&stored.Previous.Findings[i]], &previous.Findings[i]
		file := r.file(r.paths.resolve(p.file.path, ""))
		if isEdited := p.match == noMatch || p.hasPlace() && p.codeHasChanged(stored.Change); isEdited || !file.found() {
			continue
		}
		f.Anchor = file.anchor(p.code)
		if f.hasPlace() && file.content != p.file.content {
			blocker := *f.Blocker
			blocker.Place, f.Blocker = tracker.placeOf(file.fileText, p.code), &blocker
		}
	}
	tracker.CountCopies()
	return &previous
}

// ReanchorRulings is Reanchor for redacted.Rulings. It ties anew only the claims whose code is certainly in stored.
func ReanchorRulings(stored, redacted Input) []Ruling {
	stored.Previous, redacted.Previous = nil, nil
	before, now, rulings := locate(&stored), locate(&redacted), slices.Clone(redacted.Rulings)
	for i := range min(len(rulings), len(stored.Rulings)) {
		rulings[i].Claims = slices.Clone(rulings[i].Claims)
		for j := range min(len(rulings[i].Claims), len(stored.Rulings[i].Claims)) {
			claim := stored.Rulings[i].Claims[j]
			home := before.paths.resolveClaim(&claim)
			if _, isCited := stored.Snapshot.Files[home.path]; !isCited || !claim.Anchor.isOnCode() {
				continue
			}
			if code, match := before.file(home).find(claim.Anchor); match == exactMatch {
				rulings[i].Claims[j].Anchor = now.file(home).anchor(code)
			}
		}
	}
	return rulings
}

// shownFinding is what a decision shows of one finding. It leaves out the index, which shifts when another is read,
// and the cited line, which engine 1 did not show.
type shownFinding struct {
	id     string
	reason Reason
	source Source
}

func newShownFinding(id string, reason Reason, s Source) shownFinding {
	s.Index, s.CitedLine = 0, 0
	return shownFinding{id, reason, s}
}

// listStored lists the findings of a stored decision. One that r derives too is taken from r, which knows its exact lines.
func listStored(r *groupedReview, stored *Decision) (l listing) {
	derived := map[shownFinding][]*judgedFinding{}
	for _, f := range listFindings(r).findings {
		key := newShownFinding(f.id, f.reason, f.source())
		derived[key] = append(derived[key], f.judgedFinding)
	}
	for _, g := range slices.Concat(stored.Kept, stored.Unverified, stored.Suppressed) {
		for _, s := range g.Sources {
			key := newShownFinding(g.ID, g.Reason, s)
			if same := derived[key]; len(same) > 0 {
				l.findings, derived[key] = append(l.findings, listedFinding{g.ID, same[0]}), same[1:]
			} else {
				l.findings = append(l.findings, listedFinding{g.ID, restoreFinding(r.locatedReview, &g, s)})
			}
		}
	}
	l.unreportedBlockers = storedUnreportedBlockers(r.locatedReview, stored.Gaps)
	return l
}

// storedUnreportedBlockers returns the blockers that the not_reported_again gaps among gaps are about.
func storedUnreportedBlockers(r *locatedReview, gaps []Gap) (blockers []previousFinding) {
	ids := map[string]bool{}
	for _, gap := range gaps {
		if gap.Code == NotReportedAgain {
			ids[gap.Subject] = true
		}
	}
	for _, file := range r.files {
		for _, p := range file.previous {
			if ids[p.ID] && p.Blocker != nil && p.resolution == nil {
				blockers = append(blockers, p)
			}
		}
	}
	return blockers
}

// restoreFinding makes a finding of one source of a stored group, at the group's place and judged as it was.
func restoreFinding(r *locatedReview, g *Group, s Source) *judgedFinding {
	f := &judgedFinding{
		Finding:   findings.Finding{Rule: s.Rule, Detail: s.Detail, Fix: s.Fix},
		reviewer:  newPreviousRun(),
		file:      r.file(r.paths.resolve(g.File, "")),
		judgement: judgement{severity: s.Severity.OrUnknown(), reason: g.Reason, outcome: g.Reason.rule().outcome},
	}
	if s.Title != f.Headline() { // a decision shows a headline in place of a missing title
		f.Title = s.Title
	}
	if i := slices.IndexFunc(r.reviewers, func(reviewer *reviewerState) bool { return reviewer.Reviewer == s.Reviewer }); i >= 0 {
		f.reviewer = r.reviewers[i]
	}
	f.location = locateStored(f.file.fileText, g)
	f.line, f.grounding = g.Line, cmp.Or(g.Grounding, f.grounding)
	return f
}

// locateStored finds the code that a stored group is about.
func locateStored(t *fileText, g *Group) location {
	if !t.found() {
		return location{}
	}
	if !g.Removed || t.deleted() {
		return locateByNumber(t, g.Line, g.EndLine)
	}
	for reading := range source.Readings(g.Code) {
		if l, ok := removedMatch(t, reading.Code, g.Line); ok {
			return l
		}
	}
	return locateByNumber(t, 0, 0)
}
