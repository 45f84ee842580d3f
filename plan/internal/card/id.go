package card

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// cardNouns may come before the id of a card, and groupNouns before that of a heading over several.
var (
	cardNouns  = []string{"task", "slice", "card", "story", "ticket", "step", "item", "issue", "unit", "pr", "plan", "subtask"}
	groupNouns = []string{"wave", "phase", "milestone", "epic", "stage", "sprint"}
)

// Noun returns a word in lower case and in the singular, if it may come before an id, as "Tasks" does. Otherwise it returns "".
func Noun(word string) string {
	if HasDigit(word) {
		return ""
	}
	noun := strings.TrimSuffix(strings.Replace(strings.ToLower(word), "stories", "story", 1), "s")
	if slices.Contains(cardNouns, noun) || slices.Contains(groupNouns, noun) {
		return noun
	}
	return ""
}

// IsGroupNoun reports whether a result of Noun names several cards, as "wave" does.
func IsGroupNoun(noun string) bool { return slices.Contains(groupNouns, noun) }

// heading is the text of a heading, a bold line or a cell, taken apart. Without an id, all of it is the title.
type heading struct{ noun, id, title string }

// isOnlyNumbered reports whether the id is a number alone, which a chapter or a step may have as well as a card.
func (h heading) isOnlyNumbered() bool {
	return h.noun == "" && strings.Trim(h.id, "0123456789.") == ""
}

// listsCards reports whether a group's line goes on with the id of a card that is below it, as "**Wave 2:** S2, S3" does.
// Such a line says which cards are in the group, and is no heading over all that follow.
func (h heading) listsCards(below []markdown.Line) bool {
	if !IsGroupNoun(h.noun) {
		return false
	}
	first := readHeading(h.title)
	return !first.isOnlyNumbered() && slices.ContainsFunc(below, func(l markdown.Line) bool { return Key(readHeading(l.Text).id) == Key(first.id) })
}

func readHeading(text string) heading {
	plain := markdown.Plain(text)
	var h heading
	word, rest := cutWord(strings.TrimPrefix(strings.TrimPrefix(plain, "[x]"), "[X]"))
	if h.noun = Noun(word); h.noun != "" {
		word, rest = cutWord(rest)
	}
	isLetter := h.noun != "" && len(word) == 1 && unicode.IsUpper(rune(word[0]))
	if !HasDigit(word) && !isLetter {
		return heading{title: plain}
	}
	h.id, h.title = word, strings.TrimSuffix(strings.TrimLeft(rest, " .:：)]|·-–—"), ".")
	return h
}

// cutWord returns the first run of the characters that an id may have, and what follows it.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !words.IsAlphanumeric(r) })
	end := len(text) - len(strings.TrimLeftFunc(text, IsIDRune))
	word = strings.TrimRight(text[:end], "._-")
	return word, text[len(word):]
}

// IsIDRune reports whether an id may have the character r.
func IsIDRune(r rune) bool {
	return r <= unicode.MaxASCII && words.IsAlphanumeric(r) || strings.ContainsRune("._-", r)
}

// HasDigit reports whether text has one of the digits 0 to 9.
func HasDigit(text string) bool { return strings.ContainsFunc(text, isDigit) }

// Key is equal for two spellings of one id: "S-01" and "s1". Keys sort as people count, S2 before S10.
func Key(id string) string {
	return respell(id, func(number string) string {
		number = strings.TrimLeft(number, "0")
		return "#" + string(rune('0'+len(number))) + number
	})
}

// Shape is equal for ids that differ only in their numbers, or in a letter after the last: "S1", "s-22" and "S3b".
func Shape(id string) string {
	shape := respell(id, func(string) string { return "#" })
	if last := strings.LastIndexByte(shape, '#'); last >= 0 && last == len(shape)-2 {
		return shape[:last+1]
	}
	return shape
}

// respell returns the letters of an id in lower case, with what spell makes of each of its numbers.
func respell(id string, spell func(number string) string) string {
	out := make([]byte, 0, 32)
	for id != "" {
		r, size := utf8.DecodeRuneInString(id)
		if isDigit(r) {
			size = len(id) - len(strings.TrimLeftFunc(id, isDigit))
			out = append(out, spell(id[:size])...)
		} else if words.IsAlphanumeric(r) {
			out = utf8.AppendRune(out, unicode.ToLower(r))
		}
		id = id[size:]
	}
	return string(out)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// waveNumber reads "2", "Wave 2", "W2" or "B".
func waveNumber(text string) (int, bool) {
	if len(text) == 1 && 'A' <= text[0] && text[0] < 'I' { // "I" may be a numeral
		return int(text[0]-'A') + 1, true
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	if len(numbers) == 0 {
		return 0, false
	}
	n, err := strconv.Atoi(numbers[0])
	return n, err == nil
}
