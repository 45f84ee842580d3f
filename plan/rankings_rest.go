package plan

import (
	"slices"

	"github.com/gavel/gavel/internal/words"
)

// A schedule may name only some cards, as "Week 1: S1 and S2" does. The others are then at another time.

// lateWords label a step that is not the first.
var lateWords = []string{"next", "then", "after", "later", "last", "final", "polish", "cleanup", "followup"}

// addLoneStep keeps a schedule that has only one step, which starts with the entry first.
func (r *resolver) addLoneStep(steps [][]*slice, first *entry) {
	if len(steps) == 1 {
		isSecond := slices.Equal(first.counter.numbers, []int{2})
		r.loneSteps = append(r.loneSteps, loneStep{ranking{steps, forCounter, first.lineOf}, isSecond || words.HasAnyPrefix(first.label, lateWords...)})
	}
}

// loneStep is a ranking of one step.
type loneStep struct {
	ranking
	// isLate is set if its label says that another step comes before it.
	isLate bool
}

// rankTheRest gives a step to the slices that say nothing of their dependencies and are in no schedule, if the plan has one with counters.
func (r *resolver) rankTheRest() {
	all, isLate := slices.Clone(r.rankings), len(r.loneSteps) > 0
	for _, lone := range r.loneSteps {
		all, isLate = append(all, lone.ranking), isLate && lone.isLate
	}
	counted := slices.IndexFunc(all, func(k ranking) bool { return k.kind == forCounter || k.kind == forStages })
	if counted < 0 {
		return
	}
	isRanked := map[*slice]bool{}
	for _, k := range all {
		for _, s := range slices.Concat(k.steps...) {
			isRanked[s] = true
		}
	}
	ranked := slices.DeleteFunc(slices.Clone(r.slices), func(s *slice) bool { return !isRanked[s] })
	rest := slices.DeleteFunc(slices.Clone(r.slices), func(s *slice) bool { return isRanked[s] || !s.follows(forList) })
	steps := [][]*slice{ranked, rest}
	if isLate && counted >= len(r.rankings) {
		slices.Reverse(steps)
	}
	if len(rest) > 0 {
		r.addRanking(steps, forList, all[counted].lineOf)
	}
}
