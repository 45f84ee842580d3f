// Package words holds the small text helpers that the core and the edge share: cutting text into words,
// counting things in a sentence, and finding where a sentence ends.
//
// It is also the one place that handles byte-order marks. Whatever turns a file's bytes into text calls
// [Decode], [DecodeValid] or [DecodeReader].
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Split returns the words of text, in lower case. Punctuation, emphasis marks and emoji separate words, and are dropped.
func Split(text string) []string { return strings.Fields(Phrase(text)) }

// Phrase returns the words of text, in lower case, with one space between them.
// Texts that differ only in case, punctuation or the encoding of their accents have the same phrase.
func Phrase(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	inWord := false
	for _, r := range norm.NFC.String(text) {
		if !IsAlphanumeric(r) && (!inWord || !isAccent(r)) {
			inWord = false
			continue
		}
		if !inWord && out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteRune(unicode.ToLower(r))
		inWord = true
	}
	return out.String()
}

// IsAlphanumeric reports whether r is a letter or a digit, in any script.
func IsAlphanumeric(r rune) bool {
	const informationEmoji = 'ℹ' // Unicode files it under letters
	return r != informationEmoji && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// isAccent reports whether r is a mark that belongs to the letter before it. The marks that make an emoji are not.
func isAccent(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
}

// EndsSentence reports whether text ends with a full stop, and rest, which follows it, starts a new sentence.
func EndsSentence(text, rest string) bool {
	next, spaced := strings.CutPrefix(rest, " ")
	startsWithCapital := next != "" && 'A' <= next[0] && next[0] <= 'Z'
	if !spaced || !startsWithCapital || !strings.HasSuffix(text, ".") {
		return false
	}
	switch strings.TrimLeft(text[strings.LastIndexByte(text, ' ')+1:], "(") {
	case "e.g.", "i.e.", "vs.", "cf.":
		return false
	}
	return true
}

// LeadingRun returns how many times c is repeated at the start of text.
func LeadingRun(text string, c byte) int {
	n := 0
	for n < len(text) && text[n] == c {
		n++
	}
	return n
}

// LongestRun returns the most times that c is repeated anywhere in text.
func LongestRun(text string, c byte) (longest int) {
	for {
		start := strings.IndexByte(text, c)
		if start < 0 {
			return longest
		}
		run := LeadingRun(text[start:], c)
		longest, text = max(longest, run), text[start+run:]
	}
}

// IsNumber reports whether text is one or more of the digits 0 to 9.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// ContainsAny reports whether text contains any of parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// HasAnyPrefix reports whether text starts with any of prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// WithLineFeeds ends every line of text with a line feed alone, where it had CRLF or CR.
func WithLineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// HasWord reports whether text has word where it is no part of a longer name.
func HasWord(text, word string) bool {
	isInName := func(r rune) bool { return r == '_' || IsAlphanumeric(r) }
	for rest := text; word != "" && strings.Contains(rest, word); {
		at := len(text) - len(rest) + strings.Index(rest, word)
		rest = text[at+len(word):]
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		if after, _ := utf8.DecodeRuneInString(rest); !isInName(before) && !isInName(after) {
			return true
		}
	}
	return false
}
