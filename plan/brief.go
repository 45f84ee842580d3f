package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/plan/internal/card"
)

// Brief is a card as the brief of a change. Its Text ends with the criteria outside the cards that it must meet too.
type Brief struct {
	Slice
	// PlanCriteria counts the criteria of the plan as a whole that are not in Text.
	PlanCriteria int
	// IsLast is set on the last card of the last wave. If it has PlanCriteria, no card answers for them.
	IsLast bool
}

// ReadCard returns the one card of a file that has that id, in any letter case. Its dependencies may be in other files.
// It is an error if no card has the id, or more than one has, or a part of the card could not be read.
//
// A criterion outside the cards is this card's if it is given for every card, or if either names the other's id.
// One that is no card's belongs to the card that comes after all the others, if there is one.
// So is whatever else the card names by an id that the file defines, and an id such as FR-007 that it does not.
func ReadCard(source Source, id string) (Brief, error) {
	p, err := Read(source)
	if err != nil {
		return Brief{}, err
	}
	s, err := p.find(id)
	if err != nil {
		return Brief{}, err
	}
	owners := s.source.owners()
	for _, problem := range p.problems {
		isDuplicate := problem.Code == DuplicateID && card.Key(problem.Slice) == card.Key(s.ID)
		if isDuplicate || problem.Code == UnreadCard && owners[problem.Line].isInside(s) {
			return Brief{}, fmt.Errorf("%s:%d: %s %s", problem.File, problem.Line, problem.Message, problem.Next)
		}
	}
	r, text := newResolver(p), strings.Join(s.source.Lines, "\n")
	all, traced := r.cutTraces(criteria.Read(text))
	own, nobodys := r.sortCriteria(all, traced, s, owners)
	own = append(own, r.referredCriteria(text, all, s, owners)...)
	b := Brief{Slice: s.Slice, PlanCriteria: len(nobodys)}
	if nobodys != nil {
		last, err := p.lastWave()
		if err != nil {
			return Brief{}, err
		}
		if b.IsLast = last[len(last)-1] == s; b.IsLast && len(last) == 1 {
			own, b.PlanCriteria = append(own, nobodys...), 0
		}
	}
	if own != nil {
		b.Text += "\n# " + criteria.FromPlanTitle + "\n\n" + strings.Join(own, "")
	}
	return b, nil
}

// owners returns, for each line of the file from 1, the innermost slice whose card it is in, or nil.
func (f *sourceFile) owners() []*slice {
	owners := make([]*slice, len(f.Lines)+1)
	for _, s := range f.slices {
		for _, lines := range append([][2]int{{s.Line, s.card.End}}, s.card.Others...) {
			for line := max(lines[0], 1); line <= lines[1]; line++ {
				owners[line] = s
			}
		}
	}
	return owners
}

// sortCriteria returns, as items of a list, the criteria outside the card s that are its own, and those that are no card's.
// traced is as cutTraces returns it.
func (r *resolver) sortCriteria(all []criteria.Criterion, traced map[string][]*slice, s *slice, owners []*slice) (own, nobodys []string) {
	namedByOwn, namedByAny := r.idsIn(s), r.idsIn(r.slices...)
	for _, c := range all {
		owner, isForEvery := owners[c.Line], c.Section.IsForEveryCard()
		addsToEvery := isForEvery && owners[c.Section.Line] != nil // a card is no criterion of the section that it is under
		if owner.isInside(s) || owner != nil && !addsToEvery {
			continue
		}
		named := slices.Concat(r.slicesIn(c.Section.Title+" "+c.Text), traced[card.Key(c.OwnID)])
		isOwn, isSomeones := namedByOwn.has(c.OwnID), namedByAny.has(c.OwnID)
		switch {
		case owner != nil:
			isOwn = true
		case isForEvery || named == nil && c.Section.IsDefinitionOfDone():
			// Under a heading that has cards, such as a wave's, it is for those cards.
			under := s.source.between(c.Section.Parent.Line, c.Section.Parent.End)
			isOwn, isSomeones = isOwn || len(under) == 0 || isAmong(s, under), true
		case named != nil:
			isOwn, isSomeones = isOwn || slices.Contains(named, s), true
		}
		if isOwn {
			own = append(own, c.Item)
		} else if !isSomeones {
			nobodys = append(nobodys, c.Item)
		}
	}
	return own, nobodys
}

// lastWave returns the slices that are built last, taking the dependencies in other files for done.
// If some can never start, it is not known which those are, and it returns them all.
func (p *Plan) lastWave() ([]*slice, error) {
	files, err := indexFiles(p.slices)
	if err != nil {
		return nil, err
	}
	for _, s := range p.slices {
		s.hasUnknownNeed = false
	}
	waves := p.waves(files, p.openLinks(files), 0, nil)
	if len(slices.Concat(waves...)) < len(p.slices) {
		return p.slices, nil
	}
	return waves[len(waves)-1], nil
}
