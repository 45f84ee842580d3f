package reply

import (
	"slices"
	"strings"
	"unicode"
)

// words splits text into its words, in lower case. Decoration such as emphasis and emoji falls away.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r == 'ℹ' || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// phrase is the words of text with one space between them.
func phrase(text string) string { return strings.Join(words(text), " ") }

// A vocabulary is a set of words in lower case, with a space before and after each. Being a constant,
// it costs nothing at start-up.
type vocabulary string

func (v vocabulary) has(word string) bool {
	return len(word) < maxKey && strings.Contains(string(v), " "+word+" ")
}

func (v vocabulary) hasAny(said []string) bool { return slices.ContainsFunc(said, v.has) }

func (v vocabulary) hasAll(said []string) bool { return all(said, v.has) }

func all(texts []string, test func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !test(text) })
}

// lastWord returns the end of text, from its last space on, and reads no more than a short stretch of it.
func lastWord(text string) string {
	text = strings.TrimRight(text[max(0, len(text)-2*maxKey):], " ")
	return text[strings.LastIndexAny(text, " \n([")+1:]
}

// firstOf returns text up to the first of the separators.
func firstOf(text string, separators ...string) string {
	for _, separator := range separators {
		text, _, _ = strings.Cut(text, separator)
	}
	return text
}

func cutLast(text, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(text, separator); i >= 0 {
		return text[:i], text[i+len(separator):], true
	}
	return text, "", false
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func skipSpace(text string, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}
