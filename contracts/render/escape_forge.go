package render

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// actedOn reports whether GitHub or GitLab could make more than text of a word: a mention, an address, a link,
// a reference (#1, GH-1, !1, &1, $1, ~label, %milestone, a commit), an entity, an emoji or mathematics.
func actedOn(word string) bool {
	lower := strings.ToLower(word)
	return strings.ContainsAny(word, "@$~") || strings.Contains(word, "://") || strings.Contains(lower, "www.") ||
		precedes(word, "#", isAlphanumeric) || precedes(word, "&", isAlphanumeric) || precedes(word, "%", isAlphanumeric) ||
		precedes(word, "!", unicode.IsDigit) || precedes(lower, "gh-", unicode.IsDigit) || holdsEmoji(lower) || holdsCommit(lower)
}

// precedes reports whether some mark in text is followed by a character of the given kind.
func precedes(text, mark string, kind func(rune) bool) bool {
	for {
		var found bool
		if _, text, found = strings.Cut(text, mark); !found {
			return false
		}
		if r, _ := utf8.DecodeRuneInString(text); kind(r) {
			return true
		}
	}
}

func holdsEmoji(word string) bool {
	name, opens := strings.CutPrefix(word, ":")
	return opens && strings.IndexByte(name, ':') > 0
}

func holdsCommit(word string) bool {
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return !isAlphanumeric(r) }) {
		if len(part) >= 7 && strings.Trim(part, "0123456789abcdef") == "" &&
			strings.ContainsAny(part, "0123456789") && strings.ContainsAny(part, "abcdef") {
			return true
		}
	}
	return false
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// breakClosers puts a no-break space in "fixes #1". A description that becomes a commit message is not markdown.
func breakClosers(text string) string {
	if !strings.ContainsAny(text, "#-/") || !strings.Contains(text, " ") {
		return text
	}
	words := strings.SplitAfter(text, " ")
	keyword := -1
	for i, word := range words {
		lower := strings.ToLower(strings.TrimRight(word, ": "))
		if lower == "" || lower == "issue" || lower == "issues" {
			continue
		}
		if keyword >= 0 && (precedes(lower, "#", unicode.IsDigit) || precedes(lower, "gh-", unicode.IsDigit) || strings.Contains(lower, "/issues/")) {
			words[keyword] = strings.TrimSuffix(words[keyword], " ") + "\u00A0"
		}
		keyword = -1
		if isClosingKeyword(lower[strings.LastIndexFunc(lower, func(r rune) bool { return r < 'a' || r > 'z' })+1:]) {
			keyword = i
		}
	}
	return strings.Join(words, "")
}

func isClosingKeyword(word string) bool {
	for _, stem := range [...]string{"clos", "fix", "resolv", "implement"} {
		if ending, ok := strings.CutPrefix(word, stem); ok {
			return ending == "" || ending == "e" || ending == "s" || ending == "es" || ending == "ed" || ending == "ing"
		}
	}
	return false
}
