package failureclasses

import "slices"

const gramSize = 4

// gram is gramSize bytes of text.
type gram uint32

// sieve picks out the few of many matchers that could match a text, in one pass over the text.
// Each is filed under one gram of each of its needles.
type sieve struct {
	byGram map[gram][]int
	// filed marks the slot of each key of byGram, and rules out most of a text without a look-up.
	filed [1 << 16]bool
	// always holds the matchers that no gram gives away.
	always []int
}

func (g gram) slot() uint16 { return uint16(g * 2654435761 >> 16) }

// grams calls visit with each gram of text.
func grams(text string, visit func(gram)) {
	var g gram
	for i := range len(text) {
		g = g<<8 | gram(text[i])
		if i >= gramSize-1 {
			visit(g)
		}
	}
}

// add files matcher number i under the grams that the fewest others share.
func (s *sieve) add(i int, m *matcher) {
	if shortest(m.needles) < gramSize || slices.ContainsFunc(m.needles, func(n needle) bool { return n.folded }) {
		s.always = append(s.always, i)
		return
	}
	if s.byGram == nil {
		s.byGram = map[gram][]int{}
	}
	for _, n := range m.needles {
		var own []gram
		grams(n.text, func(g gram) { own = append(own, g) })
		rarest := slices.MinFunc(own, func(a, b gram) int { return len(s.byGram[a]) - len(s.byGram[b]) })
		s.byGram[rarest], s.filed[rarest.slot()] = append(s.byGram[rarest], i), true
	}
}

// candidates returns, in order, the number of every matcher that could match some line of text.
func (s *sieve) candidates(text string) []int {
	if s.byGram == nil {
		return s.always
	}
	found := slices.Clone(s.always)
	grams(text, func(g gram) {
		if s.filed[g.slot()] {
			found = append(found, s.byGram[g]...)
		}
	})
	slices.Sort(found)
	return slices.Compact(found)
}
