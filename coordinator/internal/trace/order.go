package trace

import (
	"encoding/binary"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
)

// reach is how many lines on each side of a place have their order noted.
const reach = 30

// Order notes which lines come before a place, and which after it.
type Order struct {
	Before lineSet `json:"before,omitempty"`
	After  lineSet `json:"after,omitempty"`
}

// lineSet holds a key for each of some lines that is more than punctuation.
type lineSet []byte

const keySize = 3

func (s lineSet) has(key []byte) bool {
	for other := range slices.Chunk(s, keySize) {
		if slices.Equal(other, lineSet(key)) {
			return true
		}
	}
	return false
}

func (t *text) lineSet(first, last int) (s lineSet) {
	for n := max(first, 1); n <= min(last, t.lineCount()); n++ {
		if saysSomething(t.line(n)) {
			s = binary.BigEndian.AppendUint32(s, short(t.sum(t.extent(lineSpan(n)))))[:len(s)+keySize]
		}
	}
	return s
}

func (t *text) order(s source.Span) Order {
	return Order{t.lineSet(s.First-reach, s.First-1), t.lineSet(s.Last+1, s.Last+reach)}
}

// side returns -1 for a line that is only before the place, 1 for one that is only after it, and otherwise 0.
func (o Order) side(key []byte) (side int) {
	if o.Before.has(key) {
		side--
	}
	if o.After.has(key) {
		side++
	}
	return side
}

// ChangedSides reports whether any of some lines has gone from one side of a place to the other, as a check does that
// used to come too late. m is the place's match.
func (v *Version) ChangedSides(p *Place, m Match, lines source.Span) bool {
	if m.First == 0 {
		return false
	}
	t := v.file(m.Path).text(p.view())
	now := t.order(m.Span)
	for key := range slices.Chunk(t.lineSet(lines.First, lines.Last), keySize) {
		if p.Order.side(key)*now.side(key) < 0 {
			return true
		}
	}
	return false
}

// IsAsItWas reports whether a place has not even been rearranged.
func (v *Version) IsAsItWas(p *Place, m Match) bool {
	isRearranged := m.Respaced || m.HasNewMode || v.ChangedSides(p, m, widened(m.Span, reach))
	return m.Fate == Intact && !isRearranged
}
