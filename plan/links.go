package plan

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// link is two slices that prose names together. They are built one after the other, unless their dependencies say otherwise.
type link struct {
	first, then *slice
	// cue is what the words say of them. If it gives no direction, they are in the plan's order.
	cue
	source *sourceFile
	line   int
}

// run is slices that a sentence names one after the other, with the cue that comes before them.
type run struct {
	cue
	// word is the cue's.
	word string
	// between counts the words between the cue and the slices that may make it about something else.
	between int
	named   []*slice
	// endsInSubject is set when its last slice starts the next clause, as S3 does in "S2 needs S1, and S3 needs S1".
	endsInSubject bool
	// isInDoubt is set when it may do so.
	isInDoubt bool
}

// skipWord weakens the cue for a word that follows it. "Needs the schema of S1" still gives an order, and "before the tables of S1" none.
func (r *run) skipWord() {
	r.between, r.isPlain = r.between+1, false
	if r.between > 3 || r.between > 1 && r.direction == leftFirst {
		r.direction = unknown
	}
}

// endClause is for a run that its own cue follows again. Its last slice may start a new clause, as S1 does in "S1 → S2, S1 → S3".
// In "S1 → S2, S3 → S4" that is in doubt.
func (r *run) endClause(subject []*slice) {
	r.endsInSubject = r.word != "then" || slices.Contains(subject, r.named[len(r.named)-1])
	r.isInDoubt = !r.endsInSubject
}

// runsIn cuts a sentence at its cues. The last run may name no slice. own is the card that the sentence is in, or nil.
func (r *resolver) runsIn(sentence string, own *slice) []run {
	all, runs := r.titles.tokensOf(sentence), []run{{}}
	named := r.slicesAmong(all)
	deniedUntil := -1
	// A slice is expected after a cue or another slice, or as the subject of an order.
	expectsSlice := own == nil || slices.Contains(all, "first") || slices.Contains(all, "this")
	for i := 0; i < len(all); i++ {
		const reachOfDenial = 6
		word, last := strings.ToLower(all[i]), &runs[len(runs)-1]
		followsCue := len(runs) > 1 && last.named == nil
		title, titled := r.titles.at(all[i:])
		isOwnTitle := has(titled, own) && (!followsCue || len(titled) == 1)
		if titled != nil && (isOwnTitle || !meansCard(title, titled[0], expectsSlice)) {
			titled = nil
		}
		var described []*slice
		if followsCue || i == 0 && own == nil {
			described = r.describedBy(all[i:], own, last.cue)
		}
		switch c := cueOf(word, i <= deniedUntil); {
		case len(last.named) > maxPairs:
			return runs
		case named[i] != nil:
			last.named = append(last.named, named[i]...)
		case last.named != nil && has(titled, last.named[len(last.named)-1]): // "S1 Store"
			i += len(title) - 1
		case titled != nil: // the words may mean the thing, and not its card
			last.named, last.isPlain, i = append(last.named, without(titled, own)...), false, i+len(title)-1
		case described != nil:
			last.named, last.isPlain = slices.Clip(described), last.isPlain && len(described) == 1
		case followsCue && c.direction != unknown:
			*last, expectsSlice = run{cue: c, word: word}, true
		case c.direction != unknown:
			if word == last.word && len(last.named) > 1 && named[i-1] != nil {
				last.endClause(runs[0].named)
			}
			runs, expectsSlice = append(runs, run{cue: c, word: word}), true
		case word == "no" && followsCue && last.direction == independent: // "Parallel: no"
			last.direction = anyOrder
		case word == "not" || word == "never":
			deniedUntil = i + reachOfDenial
		case card.Noun(word) != "" || slices.Contains([]string{"(", "on", "upon", "for", "by", "with", "the"}, word):
		case followsCue:
			last.skipWord()
			expectsSlice = false
		case word != "and":
			expectsSlice = false
		}
	}
	return runs
}

// readLinks links the slices that a text relates, and own, the card that it is in, with each that it does not call independent.
// It returns the slices that the text names, and whether it has a cue.
func (r *resolver) readLinks(source *sourceFile, l card.Loose, own *slice) (named []*slice, hasCue bool) {
	if ids, rest := r.cutIDs(l.Rest); l.Label != "" && rest == "" && strings.Contains(ids, ",") {
		l.Text = l.Label + " on " + ids // numbers in a list under a label are ids
	} else if own != nil && l.Text == l.Rest {
		l.Text = l.Label + " " + l.Text // a column's header, or a label over a list, may be the cue
	}
	for sentence := range strings.SplitSeq(asWords().Replace(l.Text), "\n") {
		if card.IsOutOfScope(l.Label) || card.IsOutOfScope(sentence) {
			continue
		}
		runs := r.runsIn(sentence, own)
		isInDoubt := l.IsInDoubt || words.HasAnyPrefix(strings.TrimSpace(sentence), "If ", "if ") || slices.ContainsFunc(runs, func(r run) bool { return r.isInDoubt })
		for _, run := range runs {
			if r.total += len(run.named); r.total > maxPairs {
				return nil, false
			}
			named, hasCue = append(named, run.named...), hasCue || run.direction != unknown && run.named != nil
		}
		for _, pair := range relations(runs, own) {
			pair.isPlain = pair.isPlain && !isInDoubt
			r.link(pair.left, pair.right, link{cue: pair.cue, source: source, line: l.Line})
		}
	}
	return named, hasCue
}

// relation is a cue with the slices on each side of it.
type relation struct {
	left, right []*slice
	cue
}

// relations returns what the runs of a sentence say. Where nothing is on one side of a cue, own is.
func relations(runs []run, own *slice) (found []relation) {
	var subject []*slice
	if own != nil {
		subject = []*slice{own}
	}
	left := subject
	for i, right := range runs {
		precedesIndependent := i == 0 && len(runs) > 1 && runs[1].direction == independent
		switch {
		case right.direction == independent || precedesIndependent:
			continue
		case right.named == nil && right.direction == anyOrder: // "S1 and S2 cannot run in parallel"
			for j := 1; j < len(left); j++ {
				found = append(found, relation{left[j-1 : j], left[j : j+1], right.cue})
			}
			found = append(found, relation{left, subject, right.cue})
		case right.named == nil && right.direction == leftFirst && right.between == 0: // "S1 must land first"
			found = append(found, relation{left, subject, cue{direction: leftFirst}})
		case right.endsInSubject:
			last := len(right.named) - 1
			found, left = append(found, relation{left, right.named[:last], right.cue}, relation{left: subject, right: right.named}), right.named[last:]
			continue
		case right.direction != unknown:
			found = append(found, relation{left, right.named, right.cue})
		}
		found = append(found, relation{left: subject, right: right.named})
		// In "after S1 and before S3" both cues are about one slice. In "S1, then S2, then S3" each is about the last.
		if right.named != nil && (i == 0 || right.word == "then") {
			left = right.named
		}
	}
	return found
}

// link joins each slice that is on the left of a cue with each on its right. Of several links between two, the surest is kept.
func (r *resolver) link(left, right []*slice, l link) {
	if r.total += len(left) * len(right); r.total > maxPairs {
		return
	}
	for _, a := range left {
		for _, b := range right {
			pair := [2]int{min(a.position, b.position), max(a.position, b.position)}
			switch l.direction {
			case leftFirst:
				l.first, l.then = a, b
			case rightFirst:
				l.first, l.then = b, a
			default:
				l.first, l.then = r.slices[pair[0]], r.slices[pair[1]]
			}
			if at, known := r.linkOf[pair]; known && l.weight() > r.links[at].weight() {
				r.links[at] = l
			} else if !known && a != b {
				r.linkOf[pair], r.links = len(r.links), append(r.links, l)
			}
		}
	}
}
