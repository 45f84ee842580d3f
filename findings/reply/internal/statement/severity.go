package statement

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
)

// longestLabel is more bytes than any label takes.
const longestLabel = 120

// A Label is a text that gives a severity, or names a list of findings, and claims nothing itself.
type Label struct {
	// Level is the highest severity's word, in lower case, and Meaning is all that the word means.
	// They are empty for a label such as "Findings".
	Level string
	word.Meaning
	// Plural is set when the label is over several findings, as "Critical issues" and "Warnings" are.
	Plural bool
}

// ReadLabel reads text in which every word is a severity or adds nothing to one: "High", "🔴 Must fix", "Minor style issues".
func ReadLabel(text string) (Label, bool) {
	if terms := labelTerms(text); terms.HasOnly(word.Label) && terms.Has(word.Severity, word.Problems) {
		return labelOf(terms), true
	}
	return Label{}, false
}

// Level returns the severity that is all of text, or "".
func Level(text string) string {
	if label, _ := ReadLabel(text); !label.Is(word.None) {
		return label.Level
	}
	return ""
}

// ClaimsNothing reports whether text holds only severities, numbers and words for findings.
func ClaimsNothing(text string) bool {
	return len(text) <= longestLabel && labelTerms(text).HasOnly(word.Label)
}

// ReadHeading is ReadLabel for a heading or a key, which may say more about its findings: "Critical issues that block
// the release". A severity inside any other phrase is none: "Critical path", "Hides compiler warnings", "No blockers".
func ReadHeading(text string) (Label, bool) {
	terms := labelTerms(text)
	if number := terms.Index(word.Number); number >= 0 && ReadCount(text) != NoCount && terms[number+1:].Has(word.Number) {
		return Label{}, false // "0 blockers, 1 nit"
	}
	if label, ok := ReadLabel(text); ok {
		return label, true
	}
	isOfTopic := len(terms) == 2 && terms.Ends(word.Suggestion) && !terms.Has(word.Negation, word.None)
	if label := labelOf(terms); isOfTopic && label.Plural {
		return label, true // "Testing suggestions"
	}
	if i := terms.Index(word.Blocking); i > 0 && !terms[:i].Has(word.Negation, word.None, word.Sought, word.Problems) {
		terms = terms[i:] // A word that can only be a severity may follow others: "Some truly critical issues".
	}
	const reach = 5
	terms = terms.Skip(word.Number, word.Qualifier)
	terms = terms[:min(len(terms), reach)]
	noun := terms.Index(word.Problems)
	if noun < 0 || terms[:noun].Has(word.Negation, word.None) || !terms.Opens(word.Severity, word.Problems) {
		return Label{}, false
	}
	// Many languages put the severity after the noun. A single character is too often part of another word.
	if label := labelOf(terms[:min(len(terms), noun+2)]); utf8.RuneCountInString(label.Level) > 1 {
		return label, true
	}
	return Label{}, false
}

func labelTerms(text string) word.Phrase {
	if len(text) > longestLabel {
		return nil
	}
	return word.Split(text, word.Label, word.NoSeverity, word.Negation, word.None)
}

func labelOf(terms word.Phrase) (label Label) {
	label.Plural = terms.Has(word.Problems)
	for _, term := range terms {
		if !term.Is(word.Severity) {
			continue
		}
		level := strings.ToLower(term.Text)
		if singular, ok := strings.CutSuffix(level, "s"); ok && word.Lookup(singular).Is(word.Severity) {
			level, label.Plural = singular, true
		}
		if IsHigher(level, label.Level) {
			label.Level, label.Meaning = level, word.Lookup(level).Meaning
		}
	}
	return label
}

// IsHigher reports whether level is more severe than other. Either may be empty, which is the least.
func IsHigher(level, other string) bool {
	return level != "" && (other == "" || findings.ParseSeverity(level) > findings.ParseSeverity(other))
}

// Higher returns the more severe of two levels.
func Higher(a, b string) string {
	if IsHigher(b, a) {
		return b
	}
	return a
}

// IsBlocker reports whether a level is a blocker's.
func IsBlocker(level string) bool {
	return level != "" && findings.ParseSeverity(level) == findings.Blocker
}

// A Count says whether a text only counts findings, as "Critical: 0, High: 2" and "3 warnings" do.
type Count int8

// The kinds of count.
const (
	NoCount Count = iota
	CountWithoutBlockers
	CountWithBlockers
)

// ReadCount reads text that may only count findings.
func ReadCount(text string) Count {
	if len(text) > longestLabel || !strings.ContainsAny(text, "0123456789") {
		return NoCount
	}
	allowed := word.Any(word.Label, word.None, word.NoneFiller)
	terms := word.Split(text, allowed)
	number := terms.Index(word.Number)
	if number < 0 || !terms.HasOnly(allowed) {
		return NoCount
	}
	if before := terms[:number]; before.Has(word.Problem) && !before.Has(word.Severity) {
		return NoCount // "Regression in 2 files"
	}
	terms = slices.DeleteFunc(terms, func(t word.Term) bool { return !t.Is(word.Severity, word.Number, word.None) })
	for pair := range slices.Chunk(terms, 2) {
		if pair.Has(word.Blocker) && pair.Has(word.Number) && !pair.Has(word.None, word.TagOnly) {
			return CountWithBlockers
		}
	}
	return CountWithoutBlockers
}
