package coordinator

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings"
)

// What the words around a number in an analyzer's message say that it is. Any other number is a measure, and worse when higher.
const (
	aPlace         = `\b(?:lines?|rows?|col|columns?|cell|offset|position):? \d[\d-]*(?:(?:, | and | to )\d+\b)*|\d+[-:]\d[\d:-]*`
	aLimit         = `(?:[<>/]=?|\b(?:max|maximum|limit|threshold|than|allowed)(?: is| of|:)?) ?\(?\d[\d.]*|\d+ (?:allowed|authorized)`
	aName          = `[\pL_$][\w$.-]*\d[\w$]*`
	betterIfHigher = `(?:maintainability index|coverage)\D{0,8}`
)

var numberInMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + aPlace + `|` + aLimit + `|` + aName + `|(` + betterIfHigher + `)?(\d+(?:\.\d+)?)`)
})

// measures returns the measures in a finding's words, each so that higher is worse.
func measures(f *findings.Finding) (values []float64) {
	for _, m := range numberInMessage().FindAllStringSubmatch(withoutPaths(f.Title+" "+f.Detail), -1) {
		if value, err := strconv.ParseFloat(m[2], 64); err == nil {
			if m[1] != "" {
				value = -value
			}
			values = append(values, value)
		}
	}
	return values
}

func withoutPaths(message string) string {
	for _, word := range strings.FieldsFunc(message, separatesWords) {
		if isPath(strings.TrimRight(word, ".:")) {
			message = strings.Replace(message, word, "", 1)
		}
	}
	return message
}

// hasGrownWorse reports whether a finding that has the words of old, but for numbers and paths, has a worse measure.
func hasGrownWorse(old, now *findings.Finding) bool {
	was := measures(old)
	for i, value := range measures(now) {
		if i >= len(was) || value > was[i] {
			return true
		}
	}
	return false
}
