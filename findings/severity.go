package findings

import (
	"fmt"
	"strings"
	"unicode"
)

// Severity says how much a finding matters. Severities compare with < and max.
// The zero value is Unknown, which forbids a pass, so a forgotten assignment cannot approve a change.
type Severity int8

// The severities, from least to most severe.
const (
	Suggestion Severity = iota - 3
	Minor
	Major
	Unknown
	Blocker
)

var severityNames = [...]string{"SUGGESTION", "MINOR", "MAJOR", "UNKNOWN", "BLOCKER"}

// ParseSeverity reads a reviewer's word for a severity, in any case and with any decoration
// ("**High**", "[P1]", an emoji). A word that gavel does not list is Unknown.
func ParseSeverity(word string) Severity {
	if name, rest, ok := strings.Cut(strings.TrimPrefix(word, ":"), ":"); ok && word[0] == ':' && !strings.Contains(name, " ") && rest != "" {
		word = rest // an emoji by name, such as :red_circle:
	}
	plain := strings.FieldsFunc(strings.ToLower(word), func(r rune) bool {
		// The information emoji is also a letter in Unicode.
		return r == 'ℹ' || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	switch strings.Join(plain, " ") {
	case "blocker", "blocking", "critical", "high", "error", "must fix", "p0", "p1", "priority 0", "priority 1":
		return Blocker
	case "major", "important", "medium", "warning", "should fix", "p2", "priority 2":
		return Major
	case "minor", "low", "note", "non blocking", "p3", "priority 3":
		return Minor
	case "suggestion", "nit", "nitpick", "optional", "trivial", "info", "none":
		return Suggestion
	}
	return Unknown
}

// String returns the severity's name in capitals.
func (s Severity) String() string {
	if s < Suggestion || s > Blocker {
		s = Unknown
	}
	return severityNames[s-Suggestion]
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name, or any word that ParseSeverity lists.
func (s *Severity) UnmarshalText(text []byte) error {
	*s = ParseSeverity(string(text))
	if *s == Unknown && string(text) != Unknown.String() {
		return fmt.Errorf("%q is not a severity: use blocker, major, minor or suggestion", text)
	}
	return nil
}
