package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// stage is a phase or a wave that the plan declares. A slice that says nothing of its dependencies may rely on its stage for them,
// so it comes after every slice of the stages before.
type stage struct {
	// phase holds the card.Key of each phase that it is in, the outermost first, and so sorts by number.
	phase string
	wave  int
}

// phaseNouns name the groups that come one after the other, by their numbers or letters. Epics need not.
var phaseNouns = []string{"phase", "milestone", "stage", "sprint"}

// declaredStage returns the stage that a slice is in, if any. A card may itself be a phase.
func (r *resolver) declaredStage(s *slice) (at stage, isDeclared bool) {
	for _, key := range append(slices.Clip(r.groupKeys[s.position]), card.Key(s.card.Noun+" "+s.ID)) {
		noun := prefixAmong(key, phaseNouns)
		if isNumbered := card.HasDigit(key) || len(key) == len(noun)+1; noun != "" && isNumbered {
			at.phase += key + " "
		}
	}
	at.wave = s.card.Wave.Number
	return at, at.phase != "" || s.card.Wave.Declared
}

// groupByStage sets the plan's stages. It comes after the dependencies are read.
func (r *resolver) groupByStage() {
	members := map[stage][]*slice{}
	for _, s := range r.slices {
		if at, isDeclared := r.declaredStage(s); isDeclared {
			members[at] = append(members[at], s)
		}
	}
	inOrder := func(a, b stage) int { return cmp.Or(cmp.Compare(a.phase, b.phase), cmp.Compare(a.wave, b.wave)) }
	for i, at := range slices.SortedFunc(maps.Keys(members), inOrder) {
		r.stages = append(r.stages, members[at])
		for _, s := range members[at] {
			s.stage, s.followsStages = i+1, i > 0 && !s.statesNeeds()
		}
	}
}

func (s *slice) statesNeeds() bool { return len(s.card.Needs)+len(s.needs) > 0 }

func (p *Plan) stageNotes() []string {
	followers := slices.DeleteFunc(slices.Clone(p.slices), func(s *slice) bool { return !s.followsStages })
	if len(followers) == 0 {
		return nil
	}
	return []string{"A slice that states no dependencies comes after the phases and waves before its own: " +
		words.Some(ids(followers), 5) + `. Write "Depends on: none" to start it sooner.`}
}
