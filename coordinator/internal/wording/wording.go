// Package wording tells, without a model, which claims say the same thing in other words.
package wording

import (
	"strings"
	"unicode"
)

// Claim is what one reviewer said about one place in a file.
type Claim struct {
	Reviewer                 string
	Analyzer                 bool
	Rule, Title, Detail, Fix string
	Line, EndLine            int
}

// Group returns, for each claim, the index of the first claim of its group. All claims are about one file.
func Group(claims []Claim) []int {
	first := make([]int, len(claims))
	for i, b := range claims {
		first[i] = i
		for j, a := range claims[:i] {
			near := a.Line == 0 || b.Line == 0 || max(a.Line-b.Line, b.Line-a.Line) <= 2
			if first[j] == j && near && (!a.Analyzer || a.Reviewer != b.Reviewer) && overlap(a, b) >= 35 {
				first[i] = j
				break
			}
		}
	}
	return first
}

// Same reports whether b restates a. In doubt it is false.
func Same(a, b Claim) bool { return overlap(a, b) >= 55 }

// overlap is the percentage of their words that two claims share.
func overlap(a, b Claim) int {
	x, y := words(a), words(b)
	shared := 0
	for w := range x {
		if y[w] {
			shared++
		}
	}
	return 200 * shared / max(len(x)+len(y), 1)
}

func words(c Claim) map[string]bool {
	set := map[string]bool{}
	text := strings.ToLower(c.Title + " " + c.Detail)
	for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if !strings.Contains(" a an the is to into of and ", " "+w+" ") {
			set[w[:min(len(w), 5)]] = true
		}
	}
	return set
}
