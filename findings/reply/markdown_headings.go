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
	if said := phrase(main); level == "" && strings.HasPrefix(said, "priority ") && findings.ParseSeverity(said) != findings.Unknown {
		return said
	}
	if level == "" && plain {
		level, _ = levelOfWords(words(aside))
	}
	return level
}

// countsNone reports whether a heading says that nothing is under it, as "Critical issues (0)" does.
func countsNone(heading string) bool {
	said := words(heading)
	return slices.Contains(said, "none") || slices.Contains(said, "0") && !slices.Contains(said, "priority")
}

// levelOfWords returns the highest severity among words that name a kind of finding.
// They are plain when each is a severity or adds nothing to one.
func levelOfWords(said []string) (level string, plain bool) {
	said = slices.DeleteFunc(said, func(word string) bool { return isDigit(word[0]) })
	plain = true
	leads := false
	for i := 0; i < len(said); i++ {
		word, first := said[i], i == 0
		if i+1 < len(said) && (word == "non" || word == "must" || word == "should") {
			i++
			word += " " + said[i]
		}
		singular := strings.TrimSuffix(word, "s")
		switch {
		case singular == "error" || singular == "note" || singular == "none":
			plain = plain && level != "" && singular == "error"
		case findings.ParseSeverity(singular) != findings.Unknown:
			// In "Minor suggestions" and "Non-blocking warnings" the first word qualifies the second.
			if level == "" || !isProblemNoun(word) {
				level = higher(level, singular)
			}
			leads = leads || first
		case !isProblemNoun(word) && !isFiller(word):
			plain = false
		}
	}
	// "Critical issues that block the release" names findings. "Critical path" and "High-level issues" do not.
	if !plain && (!leads || said[1] == "level" || said[1] == "risk" || !slices.ContainsFunc(said[1:min(len(said), 4)], isProblemNoun)) {
		return "", false
	}
	return level, plain
}

func isFiller(word string) bool {
	return slices.Contains([]string{
		"priority", "severity", "security", "correctness", "code", "quality", "style", "performance", "found", "identified",
		"fix", "fixes", "fixed", "be", "to", "for", "before", "merge", "merging", "and", "or", "other", "items", "item",
		"improvement", "improvements", "comments", "changes", "required", "nice", "have", "address", "consider",
	}, word)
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
	return isVerdictLabel(said) && said != "recommendation" && said != "result" || isPraise(text) || slices.Contains([]string{
		"summary", "review summary", "notes", "testing", "tests", "next steps", "questions", "recommendations", "scope",
	}, said)
}

// isPraise reports whether a heading is over things that the reviewer does not claim as problems.
func isPraise(text string) bool {
	if len(text) > 2*maxKey || hasPlace(text) {
		return false
	}
	said := words(text)
	if len(said) > 0 && said[0] == "what" {
		return slices.ContainsFunc(said, func(word string) bool { return word == "good" || word == "well" || word == "checked" })
	}
	// "Resolved issues" is such a heading, and "Resolved path escapes" is a finding.
	return isSetAside(strings.Join(said, "")) && !slices.ContainsFunc(said[1:], func(word string) bool {
		return !isProblemNoun(word) && !slices.Contains([]string{
			"aspects", "observations", "points", "notes", "feedback", "highlights", "positives", "reviewed", "changed", "files",
		}, word)
	})
}
