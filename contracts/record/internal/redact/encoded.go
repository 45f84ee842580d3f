package redact

import (
	"cmp"
	"slices"
	"strings"
)

// Each program has its own idea of which characters to escape, and in which case. So the text is decoded, and no secret is encoded.

// innerEncodings may each be inside a string, whose backslashes are taken out first. They may be applied twice, as in &amp;lt;.
var innerEncodings = []encoding{percentEscapes, htmlEntities, hexBytes, escapesAfter('"', joint), escapesAfter('\'', joint)}

// occurrence is where a decoded text has a spelling.
type occurrence struct {
	// bounds holds the start of the spelling, the start and the end of the secret in it, and its end.
	bounds [4]int
	// length is that of the spelling.
	length int
	marker string
	found  spelling
}

// replaceEncoded masks each secret that s has in an encoding, if isMasked accepts it. What is around the secret stays as it is written.
func (r *Repeats) replaceEncoded(s string, isMasked func(s string, at span, found spelling) bool) string {
	var out strings.Builder
	done := 0
	for _, o := range r.inDecoded(s, backslashEscapes, 0) {
		at := span{o.bounds[1], o.bounds[2]}
		if o.found.masked == o.marker { // a word that is written so is no name in code
			o.found.repeat = &repeat{kind: guessable}
		}
		if isEncoded := o.bounds[3]-o.bounds[0] != o.length; isEncoded && isMasked(s, at, o.found) {
			out.WriteString(s[done:at.start] + o.marker)
			done = at.end
		}
	}
	return out.String() + s[done:]
}

// inDecoded returns, in order and with their places in s, the spellings that s has once e and any inner encodings are undone.
func (r *Repeats) inDecoded(s string, e encoding, depth int) (all []occurrence) {
	decoded := e.decode(s)
	if decoded != s {
		all = r.occurrencesIn(decoded)
	}
	switch {
	case depth == 0:
		for _, inner := range innerEncodings {
			all = append(all, r.inDecoded(decoded, inner, 1)...)
		}
	case depth == 1 && decoded != s:
		all = append(all, r.inDecoded(decoded, e, 2)...)
	}
	if all == nil {
		return nil
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Or(a.bounds[0]-b.bounds[0], b.bounds[3]-a.bounds[3]) })
	var bounds []int
	all = slices.DeleteFunc(all, func(o occurrence) bool {
		overlaps := bounds != nil && o.bounds[0] < bounds[len(bounds)-1]
		if !overlaps {
			bounds = append(bounds, o.bounds[:]...)
		}
		return overlaps
	})
	e.toEncoded(s, bounds)
	for i := range all {
		bounds = bounds[copy(all[i].bounds[:], bounds):]
	}
	return all
}

// occurrencesIn leaves out a line with several secrets, each of which is also a spelling by itself.
func (r *Repeats) occurrencesIn(s string) (all []occurrence) {
	for at, found := range r.in(s) {
		before, marker, after, _ := cutMarker(found.masked)
		text, isCut := strings.CutPrefix(s[at.start:at.end], before)
		hasOneSecret := isCut && marker != "" && strings.HasSuffix(text, after)
		if hasOneSecret && found.canBeMasked(s, at) && !isKeyOfJSON(s, at, found) {
			bounds := [...]int{at.start, at.start + len(before), at.end - len(after), at.end}
			all = append(all, occurrence{bounds, at.end - at.start, marker, found})
		}
	}
	return all
}
