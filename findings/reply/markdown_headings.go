package reply

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/findings"
)

// headingLevel returns the severity that a heading or a key gives to all that is under it, as "Critical issues" does.
func headingLevel(name string) string {
	const longest = 120
	if len(name) > longest {
		return ""
	}
	main, aside, _ := strings.Cut(splitCamel(name), "(")
	level, plain := levelOfWords(words(main))
	if level == "" && plain {
		level, _ = levelOfWords(words(aside))
	}
	return level
}

// countsNone reports whether a heading says that nothing is under it, as "Critical issues (0)" does.
func countsNone(heading string) bool {
	said := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return strings.ContainsRune(" ()[]:*_", r) })
	return vocabulary(" none none. 0 ").hasAny(said) && !slices.Contains(said, "priority")
}

// fillers add nothing to a severity in a heading.
const fillers vocabulary = " priority severity tier security correctness code quality style performance found identified" +
	" fix fixes fixed be to for before merge merging and or other item items things that you improvement improvements" +
	" comments changes gaps required nice have address consider new remaining open outstanding unresolved "

// levelOfWords returns the highest severity among words that name a kind of finding.
// They are plain when each is a severity or adds nothing to one.
func levelOfWords(said []string) (level string, plain bool) {
	said = terms(said)
	plain = true
	for _, term := range said {
		switch word := headingSeverity(term); {
		case word == "":
			plain = plain && (isProblemNoun(term) || fillers.has(term) || level != "" && strings.HasPrefix(term, "error"))
		case level == "" || !isProblemNoun(term):
			// In "Minor suggestions" and "Non-blocking warnings" the first word qualifies the second.
			level = higher(level, word)
		}
	}
	if !plain && !opensWithKind(said) && !endsWithBlockers(said) {
		return "", false
	}
	return level, plain
}

// terms drops a heading's numbering, and joins each severity that takes several words.
func terms(said []string) []string {
	var out []string
	for i := 0; i < len(said); i++ {
		word, rest := said[i], said[i+1:]
		switch {
		case isDigit(word[0]), i == 0 && len(word) == 1:
			continue
		case len(rest) == 0:
		case (word == "must" || word == "should") && len(rest) > 1 && rest[0] == "be" && rest[1] == "fixed":
			word, i = word+" fix", i+2
		case word == "non" || word == "must" || word == "should" || word == "priority" && isDigit(rest[0][0]):
			word, i = word+" "+rest[0], i+1
		}
		out = append(out, word)
	}
	return out
}

// headingSeverity returns the severity word in a term such as "warnings". "Errors" and "Notes" head other things too.
func headingSeverity(term string) string {
	word := strings.TrimSuffix(term, "s")
	if word == "error" || word == "note" || word == "none" || findings.ParseSeverity(word) == findings.Unknown {
		return ""
	}
	return word
}

// opensWithKind accepts "Critical issues that block the release", but not "Critical path" or "High-level issues".
func opensWithKind(said []string) bool {
	return len(said) > 1 && headingSeverity(said[0]) != "" && said[1] != "level" && said[1] != "risk" &&
		slices.ContainsFunc(said[1:min(len(said), 4)], isProblemNoun)
}

// endsWithBlockers accepts "Potential critical issues" and "Release blockers", but not "No blockers".
// A lesser severity is not taken so: "Hides compiler warnings" is a title, and may be over something worse.
func endsWithBlockers(said []string) bool {
	n := len(said)
	if n < 2 || vocabulary(" no not zero without for of any ").hasAny(said) {
		return false
	}
	return said[n-1] == "blockers" || isPluralProblem(said[n-1]) && findings.ParseSeverity(headingSeverity(said[n-2])) == findings.Blocker
}

// splitCamel turns a key such as "criticalIssues" into words.
func splitCamel(name string) string {
	if strings.Contains(name, " ") {
		return name
	}
	var out strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}

// isClosingHeading reports whether a heading opens a section that is about the review, and is no finding.
func isClosingHeading(text string) bool {
	if len(text) > 2*maxKey {
		return false
	}
	said := phrase(text)
	return isVerdictLabel(said) && said != "recommendation" && said != "result" || asideOf(text) != noAside || slices.Contains([]string{
		"summary", "review summary", "notes", "testing", "tests", "next steps", "questions", "recommendations", "scope",
	}, said)
}
