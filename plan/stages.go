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
	// wave is 1 more than the wave's number, or 0 for none.
	wave int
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
	if at.phase, at.wave = cmp.Or(at.phase, s.listedIn.phase), s.listedIn.wave; s.card.Wave.Declared {
		at.wave = s.card.Wave.Number + 1
	}
	return at, at != stage{}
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
	if len(members) < 2 {
		return
	}
	awaited := r.awaited()
	for i, at := range slices.SortedFunc(maps.Keys(members), inOrder) {
		var joined []*slice
		// What a slice waits for cannot be in a later stage, so it joins this one.
		for left := members[at]; len(left) > 0; left = left[1:] {
			if s := left[0]; s.stage == 0 {
				s.stage, s.followsStages = i+1, i > 0 && !s.statesNeeds()
				joined, left = append(joined, s), append(left, awaited[s.position]...)
			}
		}
		r.stages = append(r.stages, joined)
	}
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

func (s *slice) statesNeeds() bool { return len(s.card.Needs)+len(s.needs) > 0 }

func (p *Plan) stageNotes() []string {
	followers := slices.DeleteFunc(slices.Clone(p.slices), func(s *slice) bool { return !s.followsStages })
	if len(followers) == 0 {
		return nil
	}
	return []string{"A slice that states no dependencies comes after the phases and waves before its own: " +
		words.Some(ids(followers), 5) + `. Write "Depends on: none" to start it sooner.`}
}
