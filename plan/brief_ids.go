package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/plan/internal/card"
)

// idSet holds the Key of some ids, and of each end of some ranges.
type idSet struct {
	keys   map[string]bool
	ranges [][2]string
}

func (set idSet) has(id string) bool {
	key := card.Key(id)
	return set.keys[key] || slices.ContainsFunc(set.ranges, func(ends [2]string) bool { return ends[0] < key && key < ends[1] })
}

// mayBeCriterionID reports whether a word is shaped like an id, and is no card's.
func (r *resolver) mayBeCriterionID(word string) bool {
	return card.HasDigit(word) && !card.HasDigit(word[:1]) && r.lookUp(word) == nil
}

// idsIn returns what may be the ids of criteria in some cards, less those that they leave to others.
func (r *resolver) idsIn(list ...*slice) idSet {
	set := idSet{keys: map[string]bool{}}
	for _, s := range list {
		text := s.Text
		for _, l := range s.card.Loose {
			if isLeftToOthers(l) {
				text = strings.Replace(text, l.Text, "", 1)
			}
		}
		all := tokens(text)
		for i, word := range all {
			if !r.mayBeCriterionID(word) {
				continue
			}
			set.keys[card.Key(word)] = true
			if i+2 >= len(all) || all[i+1] != rangeToken {
				continue
			}
			if end := rangeEnd(word, all[i+2]); card.Shape(end) == card.Shape(word) {
				set.keys[card.Key(end)], set.ranges = true, append(set.ranges, [2]string{card.Key(word), card.Key(end)})
			}
		}
	}
	return set
}

func isLeftToOthers(l card.Loose) bool { return card.IsOutOfScope(l.Label + " " + l.Text) }

// referredCriteria returns an item for each thing that the card names by an id, and that is not among all the criteria of its file:
// with the fullest text that the file gives for it, or else with none, if the id must be a criterion's.
func (r *resolver) referredCriteria(text string, all []criteria.Criterion, s *slice, owners []*slice) (items []string) {
	named, isKnown := r.idsIn(s), map[string]bool{}
	for _, c := range all {
		isKnown[card.Key(c.OwnID)] = true
	}
	found := criteria.ReadNamed(text, func(id string) bool { return named.has(id) && !isKnown[card.Key(id)] })
	found, _ = r.cutTraces(found)
	slices.SortStableFunc(found, func(a, b criteria.Criterion) int { // a line that traces an id to a card only sums it up
		return cmp.Or(len(r.tracedTo(a))-len(r.tracedTo(b)), len(b.Item)-len(a.Item))
	})
	for _, c := range found {
		hasText := c.Text != "" && c.Text != c.OwnID
		key, isDefinition := card.Key(c.OwnID), hasText && !owners[c.Line].isInside(s)
		if isKnown[key] || !named.has(c.OwnID) || !isDefinition {
			continue
		}
		if isKnown[key] = true; !c.Section.AsksForNothing() {
			items = append(items, c.Item)
		}
	}
	// One that is named within a criterion of the card is checked with that.
	for _, c := range criteria.Read(s.Text) {
		for _, word := range tokens(c.Item) {
			isKnown[card.Key(word)] = true
		}
	}
	for _, l := range s.card.Loose {
		if l.IsCode || isLeftToOthers(l) {
			continue
		}
		for _, reference := range r.referencesIn(l) {
			if key := card.Key(reference.ID); !isKnown[key] && r.byKey[key] == nil {
				isKnown[key] = true
				items = append(items, itemWithoutText(reference))
			}
		}
	}
	return items
}

// itemWithoutText returns the item for a criterion that the plan names and does not define.
func itemWithoutText(reference criteria.Reference) string {
	return fmt.Sprintf("- %s: The change meets %s, whose text is not in the plan.\n", reference.ID, reference.Text)
}

// referencesIn returns the ids in a line that must be those of criteria: by their kind, or since they are all that follows "Covers:".
func (r *resolver) referencesIn(l card.Loose) []criteria.Reference {
	found := criteria.References(l.Text)
	listed := slices.DeleteFunc(tokens(markdown.Plain(l.Rest)), joinsIDs)
	listsCriteria := slices.Contains([]string{"covers", "satisfies", "requirements", "scenarios"}, l.Label)
	if !listsCriteria || slices.ContainsFunc(listed, func(word string) bool { return !r.mayBeCriterionID(word) }) {
		return found
	}
	for _, id := range listed {
		if !slices.ContainsFunc(found, func(known criteria.Reference) bool { return strings.Contains(known.Text, id) }) {
			found = append(found, criteria.Reference{ID: id, Text: id})
		}
	}
	return found
}
