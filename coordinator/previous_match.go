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
		isFixedNow := p.resolution != nil && p.isCalledFixed && !isReplaced
		isFixed := p.wasResolvedEarlier() || isFixedNow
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
		if isLowered[key] {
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

// lower notes that a blocker's reviewer still sees it, at a lower severity, so that an edit alone shows no fix.
func (p *previousFinding) lower() {
	if !p.wasResolvedEarlier() {
		p.resolution, p.isLowered = nil, true
	}
}

// matchInOtherWords lowers each dropped blocker that an edit would resolve, if its reviewer has a lesser finding that may be the same
// fault: "SQL injection is still possible". That is looked for at its code or, if the code is gone, in every file.
// An answer of fixed settles the doubt.
func matchInOtherWords(r *locatedReview, dropped []droppedBlocker) {
	if len(dropped) == 0 {
		return
	}
	lesser := map[string][]*judgedFinding{}
	for _, file := range r.files {
		for _, f := range file.findings {
			if f.Closed == findings.Open && f.severity != findings.Blocker {
				lesser[f.reviewer.Reviewer] = append(lesser[f.reviewer.Reviewer], f)
			}
		}
	}
	for i := range dropped {
		p := &dropped[i]
		if restsOnEdit := p.resolution != nil && !p.isCalledFixed && !p.wasResolvedEarlier(); !restsOnEdit {
			continue
		}
		if slices.ContainsFunc(lesser[p.Blocker.Reviewer], p.mayBeRewordedBy) {
			p.lower()
		}
	}
}

// mayBeRewordedBy reports whether f may be about the fault of a previous blocker. One that does not count must have its title.
func (p *previousFinding) mayBeRewordedBy(f *judgedFinding) bool {
	isAtItsCode := f.file == p.file && (!p.code.hasLines() || f.within(nearby, p.code))
	switch {
	case !isAtItsCode && p.match != noMatch:
		return false
	case p.Title != "" && words.Phrase(f.Title) == words.Phrase(p.Title):
		return true
	}
	return f.counts() && wording.MayBeSame(wording.Claim{Title: p.Title, Detail: p.Detail}, wording.Claim{Title: f.Title, Detail: f.Detail})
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
