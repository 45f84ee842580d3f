package coordinator

import (
	"slices"

	"github.com/gavel/gavel/coordinator/internal/wording"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// droppedBlocker is a blocker of the last round that its reviewer has not reported again.
type droppedBlocker struct {
	previousFinding
	// covered is set when another reviewer has.
	covered bool
}

// matchPrevious marks the file's findings that the last round had too, and returns that round's dropped blockers.
func matchPrevious(file *fileFindings) (dropped []droppedBlocker) {
	if file.previous == nil {
		return nil
	}
	replacements, isLowered := map[blockerKey]*judgedFinding{}, map[blockerKey]bool{}
	forEachRepeat(file, func(p previousFinding, f *judgedFinding) {
		key, isReplaced := blockerKey{p.ID, f.reviewer.Reviewer}, p.Blocker != nil && p.isReplacedBy(f)
		isFixed := p.wasResolvedEarlier() || p.resolution != nil && p.isCalledFixed && !isReplaced
		f.persists = f.persists || !isFixed
		if isReplaced {
			replacements[key], replacements[blockerKey{p.ID, ""}] = f, f
		} else if !isFixed && p.isLoweredTo(f) {
			isLowered[key] = true
		}
	})
	for _, p := range file.previous {
		if p.Blocker == nil {
			continue
		}
		key := blockerKey{p.ID, p.Blocker.Reviewer}
		if f := replacements[key]; f != nil {
			f.replaces = append(f.replaces, p)
			continue
		}
		if isLowered[key] || p.isRaisedInOtherWords(file) {
			p.lower()
		}
		dropped = append(dropped, droppedBlocker{p, replacements[blockerKey{p.ID, ""}] != nil})
	}
	return dropped
}

// isLoweredTo reports whether f, which repeats a previous blocker, says the same at a lower severity.
// For one that does not count, such as a suggestion, a rule in common is not enough.
func (p previousFinding) isLoweredTo(f *judgedFinding) bool {
	hasItsWords := f.Title == p.Title || f.statement().rewords(p.Statement)
	return f.severity != findings.Blocker && (f.counts() || hasItsWords)
}

// isRaisedInOtherWords reports whether the reviewer of a blocker that an edit would resolve has a new, lesser finding on its code
// that may be the same fault: "SQL injection is still possible". Its answer of fixed settles that.
func (p previousFinding) isRaisedInOtherWords(file *fileFindings) bool {
	if p.resolution == nil || p.isCalledFixed || len(file.previous)*len(file.findings) > maxComparisons {
		return false
	}
	return slices.ContainsFunc(file.findings, func(f *judgedFinding) bool {
		isNewFromItsReviewer := f.reviewer.Reviewer == p.Blocker.Reviewer && !f.persists
		isLesser := f.counts() && f.Closed == findings.Open && f.severity != findings.Blocker
		isAtItsCode := !p.code.hasLines() || f.within(nearby, p.code)
		if !isNewFromItsReviewer || !isLesser || !isAtItsCode {
			return false
		}
		return wording.MayBeSame(wording.Claim{Title: p.Title, Detail: p.Detail}, wording.Claim{Title: f.Title, Detail: f.Detail})
	})
}

// lower notes that a blocker's reviewer still sees it, at a lower severity, so that an edit alone shows no fix.
func (p *previousFinding) lower() {
	if !p.wasResolvedEarlier() {
		p.resolution, p.isLowered = nil, true
	}
}

// matchInOtherFiles lowers each dropped blocker whose code is gone, if its reviewer has a new finding with its title in another file.
// Its code may have been rewritten on the way there.
func matchInOtherFiles(r *locatedReview, dropped []droppedBlocker) {
	type title struct{ reviewer, words string }
	gone := map[title][]*droppedBlocker{}
	for i, p := range dropped {
		if p.match == noMatch && !p.isCalledFixed && p.Title != "" {
			key := title{p.Blocker.Reviewer, words.Phrase(p.Title)}
			gone[key] = append(gone[key], &dropped[i])
		}
	}
	if len(gone) == 0 {
		return
	}
	for _, file := range r.files {
		for _, f := range file.findings {
			if f.persists || f.Closed != findings.Open || f.severity == findings.Blocker {
				continue
			}
			for _, p := range gone[title{f.reviewer.Reviewer, words.Phrase(f.Title)}] {
				p.lower()
			}
		}
	}
}

// isRepeatedBy reports whether f raises the previous finding again: the same thing, and not about other code.
func (p previousFinding) isRepeatedBy(f *judgedFinding) bool {
	linesAreComparable := p.match == exactMatch && p.code.hasLines() && f.side == p.code.side
	if linesAreComparable && !f.within(nearby, p.code) {
		return false
	}
	s := f.statement()
	return s.repeats(p.Statement) || !f.reviewer.Analyzer && s.rewords(p.Statement)
}

// isReplacedBy reports whether f, which repeats a previous blocker, can take its place: it counts as much, and is
// about that very code. A like blocker on the next line cannot.
func (p previousFinding) isReplacedBy(f *judgedFinding) bool {
	countsAsMuch := f.severity == findings.Blocker && f.outcome <= p.Blocker.Reason.rule().outcome
	return countsAsMuch && (p.match != exactMatch || p.file.anchorable(f.codeRange).isAbout(p.file.anchorable(p.code)))
}

// maxComparisons bounds the pairs of previous and present findings in one file that are compared by wording.
// Above it, only the same words on the same code are a repeat.
const maxComparisons = 200 * 200

// forEachRepeat calls visit with each previous finding of the file and each open finding that raises it again.
func forEachRepeat(file *fileFindings, visit func(previousFinding, *judgedFinding)) {
	if len(file.previous)*len(file.findings) <= maxComparisons {
		for _, p := range file.previous {
			for _, f := range file.findings {
				if f.Closed == findings.Open && p.isRepeatedBy(f) {
					visit(p, f)
				}
			}
		}
		return
	}
	type exact struct {
		code                codeRange
		rule, title, detail string
	}
	index := map[exact][]previousFinding{}
	for _, p := range file.previous {
		key := exact{file.anchorable(p.code), p.Rule, p.Title, p.Detail}
		index[key] = append(index[key], p)
	}
	for _, f := range file.findings {
		s := f.statement()
		for _, p := range index[exact{file.anchorable(f.codeRange), s.Rule, s.Title, s.Detail}] {
			if f.Closed == findings.Open {
				visit(p, f)
			}
		}
	}
}
