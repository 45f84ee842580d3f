package plan

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// cutTraces returns the cards to which lines such as "FR-1 → Task 2 ✅" trace each criterion, by the Key of its id.
// It takes out those lines that have no words of their own. An id that has no other line keeps one, with no Text.
func (r *resolver) cutTraces(all []criteria.Criterion) (rest []criteria.Criterion, traced map[string][]*slice) {
	traced = map[string][]*slice{}
	var bare []criteria.Criterion
	hasLine := map[string]bool{}
	for _, c := range all {
		key, cards := card.Key(c.OwnID), r.tracedTo(c)
		traced[key] = append(traced[key], cards...)
		if cards != nil && !r.saysMoreThanCards(c.Text) {
			bare = append(bare, c)
		} else {
			rest, hasLine[key] = append(rest, c), true
		}
	}
	for _, c := range bare {
		if key := card.Key(c.OwnID); !hasLine[key] {
			c.Text, c.Item = "", itemWithoutText(criteria.Reference{ID: c.OwnID, Text: c.OwnID})
			rest, hasLine[key] = append(rest, c), true
		}
	}
	return rest, traced
}

// tracedTo returns the cards that a criterion with an id names and says nothing else of: after an arrow, in a cell, or as all its text.
func (r *resolver) tracedTo(c criteria.Criterion) (cards []*slice) {
	if c.OwnID == "" {
		return nil
	}
	for piece := range strings.SplitSeq(strings.NewReplacer("→", ";", "->", ";", "=>", ";").Replace(c.Text), ";") {
		if !r.saysMoreThanCards(piece) {
			cards = append(cards, r.slicesIn(piece)...)
		}
	}
	return cards
}

func (r *resolver) slicesIn(text string) (found []*slice) {
	m := r.slicesAmong(tokens(text), subject{})
	for i, named := range m.named {
		if !m.isGroup[i] {
			found = append(found, named...)
		}
	}
	return found
}

// saysMoreThanCards reports whether text has words of its own, beside ids, remarks in brackets and a status.
func (r *resolver) saysMoreThanCards(text string) bool {
	linking := []string{"and", rangeToken, "by", "in", "see", "step", "covered", "addressed", "implemented", "done", "complete", "ok", "yes"}
	depth := 0
	for _, word := range tokensInAnyScript(strings.NewReplacer("（", "(", "）", ")").Replace(text)) {
		depth += strings.Count(word, "(") - strings.Count(word, ")")
		isID := card.HasDigit(word) || card.Noun(word) != "" || r.lookUp(word) != nil
		isFiller := isID || word == ")" || slices.Contains(linking, words.Phrase(word))
		if depth <= 0 && !isFiller {
			return true
		}
	}
	return false
}
