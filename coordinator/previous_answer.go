package coordinator

import (
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/syntax"
)

// answer is what a reviewer says of one of its own blockers, with the file that it names.
type answer struct {
	findings.PreviousAnswer
	file *fileText
	// showsCriterion is set when its quote is evidence of the criterion that the blocker called unmet. That may be prose.
	showsCriterion bool
}

// blockerKey identifies one reviewer's blocker. With no reviewer, it is anyone's.
type blockerKey struct{ id, reviewer string }

// blockerAnswers holds what reviewers say of their blockers, in finished replies about this change.
// An answer whose id is no earlier finding's has an empty one.
type blockerAnswers map[blockerKey][]answer

func answersOf(r *locatedReview) blockerAnswers {
	all, known := blockerAnswers{}, sync.OnceValue(func() map[string]string { return spellingsOfIDs(r.Previous.Findings) })
	for _, reviewer := range r.reviewers {
		if reviewer.Status != findings.OK {
			continue
		}
		for _, a := range reviewer.Previous {
			key := blockerKey{known()[strings.ToLower(strings.Trim(a.ID, " #`"))], reviewer.Reviewer}
			all[key] = append(all[key], answer{PreviousAnswer: a, file: r.file(r.paths.resolve(a.File, reviewer.policy.Root)).fileText})
		}
	}
	return all
}

// spellingsOfIDs maps the id of each finding to itself, and so any start of it that is long enough and no other's.
func spellingsOfIDs(all []PreviousFinding) map[string]string {
	const shortest = 6
	known := map[string]string{}
	for _, p := range all {
		for n := shortest; n < len(p.ID); n++ {
			if other, isTaken := known[p.ID[:n]]; isTaken && other != p.ID {
				known[p.ID[:n]] = ""
			} else {
				known[p.ID[:n]] = p.ID
			}
		}
	}
	for _, p := range all {
		known[p.ID] = p.ID
	}
	return known
}

func (all blockerAnswers) to(p previousFinding) []answer {
	return all[blockerKey{p.ID, p.Blocker.Reviewer}]
}

// leaveOpen reports whether a blocker's reviewer says that it is open. An answer with a mistyped id may be about any
// blocker that has no answer of its own.
func (all blockerAnswers) leaveOpen(p previousFinding) bool {
	answers := all.to(p)
	if answers == nil {
		answers = all[blockerKey{"", p.Blocker.Reviewer}]
	}
	return hasStatus(answers, findings.StillOpen)
}

func hasStatus(answers []answer, status findings.PreviousStatus) bool {
	return slices.ContainsFunc(answers, func(a answer) bool { return a.Status == status })
}

// possibleRemovals returns the fix that each answer would cite, if its quote turns out to be of removed code.
func (all blockerAnswers) possibleRemovals() (fixes []*trace.Fix) {
	for _, answers := range all {
		for _, a := range answers {
			fixes = append(fixes, trace.FixRemoving(a.file.path, a.Quote, false), trace.FixRemoving(a.file.path, a.Quote, true))
		}
	}
	return fixes
}

// citedFix returns the fix that an answer claims and its line, if it quotes code that has changed since the blocker
// was reported. Otherwise it returns nil. With proseCounts, a comment or a document is as good as code.
func (a answer) citedFix(p previousFinding, tracker *tracker, proseCounts bool) (*trace.Fix, int) {
	onlyDescribesAFix := !proseCounts && a.file != p.file.fileText && trace.MayBeDocument(a.file.path)
	if a.Status != findings.Fixed || a.file.failure == NoLocation || onlyDescribesAFix {
		return nil, 0
	}
	quoted, whole := location{}, a.Quote
	if a.file.hasText() {
		quoted, _ = locateByQuote(a.file, a.Quote, 0, 0)
	}
	if quoted.side == inLines {
		whole = a.file.lines().Lines(quoted.Span)
	}
	whole = strings.TrimSpace(whole)
	isDirective := !strings.Contains(whole, "\n") && syntax.Of(a.file.path).IsDirective(whole)
	fix, line := a.quotedFix(p, tracker, quoted, false)
	if fix == nil && (proseCounts || isDirective) {
		return a.quotedFix(p, tracker, quoted, true)
	}
	return fix, line
}

// quotedFix is citedFix for a change either to code alone, or to comments too.
func (a answer) quotedFix(p previousFinding, tracker *tracker, quoted location, inComment bool) (*trace.Fix, int) {
	edits := tracker.editsSince(p.Blocker)
	if quoted.side != inLines {
		before := a.file.removals()
		return tracker.Removal(a.file.path, before.Lines(source.Span{First: 1, Last: before.Len()}), a.Quote, inComment, edits), quoted.line
	}
	isAllThere := a.file.lines().Cite(a.Quote, a.file.removals().Text) != nil
	fix, isNew := tracker.FixAt(a.file.path, quoted.Span, inComment, edits)
	if !isAllThere || !isNew || !quoted.onChangedCode {
		return nil, 0
	}
	return fix, quoted.line
}

// citesRearrangement reports whether an answer points at a fix that wrote no code, and its line: lines at the blocker
// are in another order or spaced another way, or its file has another mode. That is no fix until its reviewer says so.
func (a answer) citesRearrangement(p previousFinding, tracker *tracker) (line int, ok bool) {
	switch {
	case a.Status != findings.Fixed || a.file != p.file.fileText || !p.hasPlace():
		return 0, false
	case p.traced.HasNewMode && a.quotesMode():
		return 0, true
	}
	quoted, _ := locateByQuote(a.file, a.Quote, 0, p.line())
	if quoted.side != inLines || a.file.lines().Cite(a.Quote, a.file.removals().Text) == nil {
		return 0, false
	}
	if code, _ := tracker.FixAt(a.file.path, quoted.Span, p.Blocker.Place.InComment, nil); code == nil {
		return 0, false
	}
	isNear := quoted.within(nearby, p.code)
	isReordered := p.traced.Fate == trace.Moved && isNear || tracker.ChangedSides(p.Blocker.Place, p.traced, quoted.Span)
	isRespaced := p.traced.Respaced && (isNear || p.code.side == inFile)
	return quoted.line, isReordered || isRespaced
}

// quotesMode reports whether an answer quotes the mode that the change gives its file, which the diff shows.
func (a answer) quotesMode() bool {
	return a.file.changed != nil && a.file.changed.Mode != "" && strings.Contains(a.Quote, a.file.changed.Mode)
}

// isAboutProse reports whether a blocker is on a comment or in a document, or was raised under the rule for those.
// Its title is no evidence, since "comments" and "docs" also name features.
func (p previousFinding) isAboutProse() bool {
	isOnComment := p.hasPlace() && p.Blocker.Place.InComment
	return isOnComment || syntax.Of(p.File).IsDocumentation || ruleKey(p.Rule) == DocumentationRule
}

// DocumentationRule is the rule of a finding that asks only for a comment or a document to be written or corrected.
const DocumentationRule = "documentation"
