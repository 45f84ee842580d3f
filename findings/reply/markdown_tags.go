package reply

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/findings"
)

// isOrnament reports whether r is an emoji, a bullet or a space.
func isOrnament(r rune) bool {
	return r == ' ' || r == 'ℹ' || r > unicode.MaxLatin1 && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// withoutNumber takes "3. ", "3) " or "C3. " off the front of text. "P1. " is a severity, and stays.
func withoutNumber(text string) string {
	digits := text
	if text != "" && 'A' <= text[0] && text[0] <= 'Z' && text[0] != 'P' {
		digits = text[1:]
	}
	if _, rest := cutNumber(digits); rest != digits && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")) {
		return rest[2:]
	}
	return text
}

// opening returns text from its first word or bracket on, less any number or check box.
func opening(text string) string {
	trim := func(text string) string {
		return strings.TrimLeftFunc(text, func(r rune) bool { return r == '*' || r == '_' || isOrnament(r) })
	}
	return trim(strings.TrimPrefix(withoutNumber(trim(text)), "[ ]"))
}

// cutLabel splits a text such as "**Fix:** bind it". The label is one that gavel knows, as a phrase.
func cutLabel(text string) (label, value string) {
	text = opening(text)
	end := strings.IndexAny(text[:min(len(text), maxKey)], ":?")
	if end < 0 {
		return "", ""
	}
	label = phrase(text[:end])
	if roleOf(label) <= roleList && !isVerdictLabel(label) && label != "category" && label != "confidence" {
		return "", ""
	}
	value = text[end+1:]
	for _, emphasis := range [...]string{"**", "__", "* "} {
		value = strings.TrimPrefix(value, emphasis)
	}
	return label, strings.TrimSpace(value)
}

// tagLevel returns text, as a phrase, if it is a severity and nothing more.
func tagLevel(text string) string {
	if len(text) > 2*maxKey || hasPlace(text) {
		return ""
	}
	said := slices.DeleteFunc(words(text), func(word string) bool {
		return word == "severity" || word == "priority" || word == "issue" || word == "bug" || isDigit(word[0])
	})
	if level := strings.Join(said, " "); level != "none" && findings.ParseSeverity(level) != findings.Unknown {
		return level
	}
	return ""
}

// leadingTag splits off a severity that text opens with: "[P1] ...", "**High** ...", "Critical: ...", "MAJOR - ...".
func leadingTag(text string) (level, rest string) {
	start := opening(text)
	body := strings.TrimLeft(start, "[(`*!")
	marked := body != start || strings.HasSuffix(text[:len(text)-len(start)], "*")
	window := body[:min(len(body), 2*maxKey)]
	end := strings.IndexAny(window, "])`*:|—–(,·")
	if dash := strings.Index(window, " - "); dash >= 0 && (end < 0 || dash < end) {
		end = dash
	}
	if end >= 0 && (marked || !strings.ContainsAny(body[end:end+1], "])`*(,")) {
		level = tagLevel(body[:end])
		if level == "" && isKindOfFinding(body[:end]) && (body[end] == ':' || hasPlace(body)) {
			level = headingLevel(body[:end])
		}
	}
	if word, after, _ := strings.Cut(window, " "); level == "" && after != "" && isPlainTag(word, body[len(word):], start != text) {
		level, end = tagLevel(word), len(word)
	}
	if level == "" {
		return "", text
	}
	rest = strings.TrimLeft(body[end:], "])")
	if body[end] == '`' {
		rest = rest[1:]
	}
	rest = strings.TrimLeft(rest, "*:|—–·-, ")
	// These words open ordinary remarks too, so they need a bracket or a place.
	if (level == "note" || level == "error" || level == "info") && !strings.HasPrefix(start, "[") && !hasPlace(rest) {
		return "", text
	}
	return level, rest
}

// isKindOfFinding reports whether text ends as "Critical security issue" does.
func isKindOfFinding(text string) bool {
	return isProblemNoun(phrase(lastWord(text)))
}

// isPlainTag reports whether a word with no mark after it is a tag all the same: it is in capitals or comes right before a place.
func isPlainTag(word, after string, ornamented bool) bool {
	if tagLevel(word) == "" {
		return false
	}
	return hasPlace(firstOf(strings.TrimSpace(after), " ")) || word == strings.ToUpper(word) && (ornamented || hasPlace(after))
}

// innerTag returns the highest severity that text gives as "(High)", "[P1]", "— critical" or "Severity: high".
func innerTag(text string) string {
	level := ""
	inCode := false
	for i := 1; i < len(text); i++ {
		window, tag := text[i:min(len(text), i+2*maxKey)], ""
		switch c := text[i-1]; {
		case c == '`':
			inCode = !inCode
		case inCode:
		case (c == '(' || c == '[') && (i == 1 || !isLetter(text[i-2])):
			if end := strings.IndexAny(window, ")],;/"); end >= 0 && (c == '[' || window[end] != '/') {
				tag = quietTag(window[:end])
			}
		case c == ':' && (endsWith(text[:i-1], "severity") || endsWith(text[:i-1], "priority")):
			tag = tagLevel(firstClause(window))
		case c == ' ' && (strings.HasPrefix(window, "— ") || strings.HasPrefix(window, "- ") || strings.HasPrefix(window, "**")),
			c == ':' && window[0] == ' ' && hasPlace(lastWord(text[:i])):
			tag = tagLevel(setOff(window))
		}
		if tag != "" && !measures.has(phrase(lastWord(text[:i-1]))) {
			level = higher(level, tag)
		}
	}
	return level
}

// endsWith reports whether text ends in a word, in any case and with any emphasis.
func endsWith(text, word string) bool {
	text = strings.TrimSuffix(text, "**")
	return hasPrefixFold(text[max(0, len(text)-len(word)):], word)
}

// measures are what can be high or low and is no severity.
const measures vocabulary = " confidence certainty likelihood probability effort coverage complexity "

// quietTag is tagLevel without the words that often stand in brackets for other reasons, and without counts.
func quietTag(text string) string {
	level := tagLevel(text)
	if level == "" || isDigit(text[0]) || vocabulary(" error note info optional ").has(level) {
		return ""
	}
	return level
}

// setOff returns the words at the front of text where a mark or the end of the line sets them off as a tag.
func setOff(text string) string {
	isBold := strings.HasPrefix(text, "**")
	text = strings.TrimLeft(text, "—-* ")
	end := strings.IndexAny(text+":", ":—*")
	after := strings.TrimLeft(text[end:], "*")
	if isBold && after != "" && !strings.HasPrefix(after, ":") && !strings.HasPrefix(after, " —") && !strings.HasPrefix(text[end:], ":") {
		return ""
	}
	text = text[:end]
	if strings.ContainsAny(text, "0123456789") && len(strings.TrimSpace(text)) > len("P1") {
		return ""
	}
	return text
}

// higher returns the more severe of two levels, either of which may be empty.
func higher(a, b string) string {
	if b != "" && (a == "" || findings.ParseSeverity(b) > findings.ParseSeverity(a)) {
		return b
	}
	return a
}

// isCount reports whether text is only a number, or says in one word that the number is 0.
func isCount(text string) bool {
	if len(text) > maxKey {
		return false
	}
	return all(words(text), func(word string) bool {
		_, rest := cutNumber(word)
		return rest == "" || isProblemNoun(word) || vocabulary(" none zero found total n a ").has(word)
	})
}

func hasPlace(text string) bool {
	_, line, _ := findPlace(text)
	return line > 0
}
