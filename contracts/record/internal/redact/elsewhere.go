package redact

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// FindMasked looks in lines for each of an earlier version's masked lines, which are given in order with their numbers.
// It yields the line that it finds, less its indentation, and the masked form.
//
// It looks from where each should be outwards, since a short digest fits one line in 256. To stay linear, it looks only
// nearby once its searches have covered a long file maxPasses times.
func FindMasked(earlier iter.Seq2[int, string], lines []string) iter.Seq2[string, string] {
	const maxPasses, leastBudget, nearby = 32, 1 << 17, 16
	return func(yield func(string, string) bool) {
		shift, budget := -1, max(maxPasses*len(lines), leastBudget)
		for number, masked := range earlier {
			expected := min(max(number+shift, 0), len(lines)-1)
			fits := func(i int) bool {
				return i >= 0 && i < len(lines) && isMaskedFormOf(masked, strings.TrimSpace(lines[i]))
			}
			for distance := range min(len(lines), max(budget, nearby)) {
				budget--
				candidates := []int{expected + distance, expected - distance}
				if j := slices.IndexFunc(candidates, fits); j >= 0 {
					if shift = candidates[j] - number; !yield(strings.TrimSpace(lines[candidates[j]]), masked) {
						return
					}
					break
				}
			}
		}
	}
}

// AddMasks takes in the secrets of some lines, which masks maps to their masked forms.
func (r *Reported) AddMasks(masks map[string]string) {
	for _, line := range slices.Sorted(maps.Keys(masks)) {
		if masks[line] == line || !preferred(masks[line], r.lines[line]) {
			continue
		}
		r.addLine(line, masks[line])
		for secret := range secretsBehind(masks[line], line) {
			r.addLiteral(line, secret)
			r.addGenerated(secret)
		}
	}
}

// cutMarker cuts a line around its first marker.
func cutMarker(line string) (before, marker, after string, found bool) {
	before, rest, found := strings.Cut(line, markerPrefix)
	after = strings.TrimLeft(rest, "0123456789abcdef")
	return before, line[len(before) : len(line)-len(after)], after, found
}

// secretsBehind yields what a line has in the place of each marker of its masked form, and that marker.
func secretsBehind(masked, line string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for before, m, after, found := cutMarker(masked); found; before, m, after, found = cutMarker(after) {
			rest, fits := strings.CutPrefix(line, before)
			next, _, hasMore := strings.Cut(after, markerPrefix)
			end := strings.LastIndex(rest, next)
			if hasMore {
				end = strings.Index(rest, next)
			}
			if !fits || end <= 0 || !yield(rest[:end], m) {
				return
			}
			line = rest[end:]
		}
	}
}

// isMaskedFormOf reports whether masked is line with markers in the place of some of its text.
func isMaskedFormOf(masked, line string) bool {
	var restored strings.Builder
	for secret, m := range secretsBehind(masked, line) {
		if secret != m && !strings.HasPrefix(Marker(secret), m) {
			return false
		}
		before, after, _ := strings.Cut(masked, m)
		restored.WriteString(before + secret)
		masked = after
	}
	return restored.String()+masked == line
}

// preferred orders two ways to mask one line, so that the result does not depend on which was found first.
func preferred(masked, other string) bool { return other == "" || masked < other }
