package plan

import (
	"cmp"
	"fmt"
	"slices"
)

// ranking is an order of groups of slices that a plan gives by its structure: by headings, a list, a table or a field of the cards.
// A slice that follows it comes after all those of the earlier steps.
type ranking struct {
	steps [][]*slice
	// kind says how surely it is an order. It is a kind of wait.
	kind waitKind
	lineOf
}

// lineOf is a line of a file.
type lineOf struct {
	source *sourceFile
	line   int
}

func (l lineOf) String() string { return fmt.Sprintf("%s:%d", l.source.name, l.line) }

// follows reports whether a ranking of some kind holds the slice back. The less sure the ranking, the less it takes to be free of it.
func (s *slice) follows(kind waitKind) bool {
	if kind == forList && (s.card.HasNeedsField || s.card.Wave.Declared) {
		return false
	}
	return kind == forOrder || len(s.card.Needs)+len(s.needs) == 0
}

// isFollowed reports whether the ranking holds some slice back.
func (k ranking) isFollowed() bool {
	return slices.ContainsFunc(slices.Concat(k.steps[1:]...), func(s *slice) bool { return s.follows(k.kind) })
}

// addRanking keeps the order of some steps, if there are several, and reports whether it did.
func (r *resolver) addRanking(steps [][]*slice, kind waitKind, at lineOf) bool {
	if len(steps) > 1 {
		r.rankings = append(r.rankings, ranking{steps, kind, at})
	}
	return len(steps) > 1
}

// claims return the slices that an entry has a claim to, the best first.
var claims = []func(*entry) []*slice{
	func(e *entry) []*slice { return onlyIf(e.counter.exists(), e.listed) },
	func(e *entry) []*slice { return onlyIf(e.label != "", e.listed) },
	func(e *entry) []*slice { return e.listed },
	func(e *entry) []*slice { return e.mentioned },
}

func onlyIf(condition bool, some []*slice) []*slice {
	if condition {
		return some
	}
	return nil
}

// stepsOf puts entries in the order of their counters, or else as they are written, and joins those with one label.
// A slice that several name is in the first of those with the best claim.
func stepsOf(entries []*entry) [][]*slice {
	entries = inCounterOrder(entries)
	var steps [][]*slice
	stepOf, labelled := make([]int, len(entries)), map[string]int{}
	for i, e := range entries {
		step, isKnown := labelled[e.label]
		if !isKnown || e.label == "" {
			step, steps = len(steps), append(steps, nil)
		}
		stepOf[i], labelled[e.label] = step, step
	}
	isTaken := map[*slice]bool{}
	for _, claimed := range claims {
		for i, e := range entries {
			for _, s := range claimed(e) {
				if !isTaken[s] {
					isTaken[s], steps[stepOf[i]] = true, append(steps[stepOf[i]], s)
				}
			}
		}
	}
	return slices.DeleteFunc(steps, func(step []*slice) bool { return step == nil })
}

// inCounterOrder sorts the entries that have a number, if they all count the same thing. The others keep their places.
func inCounterOrder(entries []*entry) []*entry {
	lacksNumber := func(e *entry) bool { return !e.counter.exists() || e.counter.numbers[0] == unnumbered }
	numbered := slices.DeleteFunc(slices.Clone(entries), lacksNumber)
	if slices.ContainsFunc(numbered, func(e *entry) bool { return e.counter.word != numbered[0].counter.word }) {
		return entries
	}
	slices.SortStableFunc(numbered, func(a, b *entry) int { return slices.Compare(a.counter.numbers, b.counter.numbers) })
	sorted := slices.Clone(entries)
	for i, e := range entries {
		if !lacksNumber(e) {
			sorted[i], numbered = numbered[0], numbered[1:]
		}
	}
	return sorted
}

// settleRankings fits the rankings to the rest of the plan, and drops those that no slice follows. It comes after all else is read.
func (r *resolver) settleRankings() {
	r.rankTheRest()
	r.rankings = slices.DeleteFunc(r.rankings, func(k ranking) bool { return !k.isFollowed() })
	for i, k := range r.indexes {
		r.indexes[i].steps = r.joinParallel(k.steps)
	}
	slices.SortStableFunc(r.rankings, func(a, b ranking) int { return cmp.Compare(b.kind, a.kind) })
	awaited, searchesLeft := r.awaited(), maxPairs+r.total
	for i, k := range r.rankings {
		r.rankings[i].steps = withAwaitedFirst(r.joinParallel(k.steps), awaited, &searchesLeft)
	}
}

// withAwaitedFirst moves each slice to the first step that waits for it. It stops moving any when searchesLeft runs out.
func withAwaitedFirst(steps, awaited [][]*slice, searchesLeft *int) [][]*slice {
	isRanked, isSeen := map[*slice]bool{}, map[*slice]bool{}
	for _, s := range slices.Concat(steps...) {
		isRanked[s] = true
	}
	moved := make([][]*slice, len(steps))
	for i, step := range steps {
		for left := slices.Clone(step); len(left) > 0; left = left[1:] {
			s := left[0]
			if isSeen[s] {
				continue
			}
			if isSeen[s] = true; isRanked[s] {
				moved[i] = append(moved[i], s)
			}
			if *searchesLeft -= len(awaited[s.position]); *searchesLeft >= 0 {
				left = append(left, awaited[s.position]...)
			}
		}
	}
	return moved
}

// awaited returns what each slice must come after, by a dependency or by an order in prose.
func (p *Plan) awaited() [][]*slice {
	all := make([][]*slice, len(p.slices))
	for _, s := range p.slices {
		for _, n := range s.needs {
			all[s.position] = append(all[s.position], n.on)
		}
	}
	for _, l := range p.links {
		if l.isDirected() {
			all[l.then.position] = append(all[l.then.position], l.first)
		}
	}
	return all
}
