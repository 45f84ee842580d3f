package redact

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// index finds many texts in one pass. A project's data may give it a million, of which few ever occur, so adding one is cheap.
type index struct {
	// spellings has each text in every spelling that JSON may give it. They are found by the hash of their
	// first bytes, under which lengths lists how long they are, the longest first.
	spellings map[string]spelling
	lengths   map[uint32][]int
	starts    *startSet
}

// spelling is what replaces one spelling of a text. That is "" for the marker of the text itself.
type spelling struct {
	masked string
	*repeat
}

func (x *index) add(text, masked string, kind repeatKind) {
	if len(text) <= startSize {
		return
	}
	// Of two ways to mask a text, the same one counts whichever comes first.
	if known, ok := x.spellings[text]; ok && cmp.Or(compareMasks(masked, known.masked), cmp.Compare(kind, known.kind)) >= 0 {
		return
	}
	if x.IsEmpty() {
		x.spellings, x.lengths, x.starts = map[string]spelling{}, map[uint32][]int{}, new(startSet)
	}
	shared := &repeat{kind: kind}
	for from, to := range spellingsOf(text, masked) {
		start := hashOfStart(from)
		x.spellings[from], x.starts[start] = spelling{to, shared}, true
		if i, found := slices.BinarySearchFunc(x.lengths[start], len(from), func(a, b int) int { return b - a }); !found {
			x.lengths[start] = slices.Insert(x.lengths[start], i, len(from))
		}
	}
}

// compareMasks puts "" last, so that a secret keeps the marker that it has where it is named.
func compareMasks(a, b string) int {
	if a == "" || b == "" {
		return len(b) - len(a)
	}
	return cmp.Compare(a, b)
}

// IsEmpty reports whether there is nothing to look for.
func (x *index) IsEmpty() bool { return x.spellings == nil }

// in yields each spelling that s holds, in order. Of two that start together, the longer is first.
func (x *index) in(s string) iter.Seq2[span, spelling] {
	return func(yield func(span, spelling) bool) {
		if x.IsEmpty() {
			return
		}
		for i := nextStart(s, 0, x.starts); i < len(s)-startSize; i = nextStart(s, i+1, x.starts) {
			for _, length := range x.lengths[hashOfStart(s[i:])] {
				if i+length > len(s) {
					continue
				}
				found, ok := x.spellings[s[i:i+length]]
				if ok && found.masked == "" {
					found.masked = markerOf(s[i : i+length])
				}
				if ok && !yield(span{i, i + length}, found) {
					return
				}
			}
		}
	}
}

// hasOneSpelling reports whether JSON writes text as it is.
func hasOneSpelling(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		isPrintable := ' ' <= r && r <= '~'
		return !isPrintable || !alnum.has(byte(r)) && strings.ContainsRune(`"\<>&`, r)
	})
}
