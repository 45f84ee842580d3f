package failureclasses

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const idPrefix = "FC-"

// mention is a class id in a text, at text[start:end].
type mention struct {
	id         string
	start, end int
}

// mentions yields the class ids in text. The stand-ins of templates, such as FC-NN, are not ids.
func mentions(text string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for i := 0; i+len(idPrefix) < len(text); i++ {
			if text[i]|0x20 != 'f' || text[i+1]|0x20 != 'c' {
				continue
			}
			before, _ := utf8.DecodeLastRuneInString(text[:i])
			hyphen, size := utf8.DecodeRuneInString(text[i+2:])
			if isAlnum(before) || !unicode.Is(unicode.Pd, hyphen) {
				continue
			}
			from := i + 2 + size
			name := leadingSlug(text[from:])
			if strings.Trim(name, "NnXx") != "" && !yield(mention{idPrefix + name, i, from + len(name)}) {
				return
			}
			i = from + len(name) - 1
		}
	}
}

func firstMention(text string) (mention, bool) {
	for m := range mentions(text) {
		return m, true
	}
	return mention{}, false
}

// leadingSlug returns the letters and digits that text starts with, and the single hyphens or underscores between them.
func leadingSlug(text string) string {
	end := 0
	for i, r := range text {
		if isAlnum(r) {
			end = i + utf8.RuneLen(r)
		} else if r != '-' && r != '_' || i != end || end == 0 {
			break
		}
	}
	return text[:end]
}

// idKey returns a string that is equal for two spellings of one id, with or without "FC-".
func idKey(id string) string {
	name := strings.TrimPrefix(strings.ToLower(id), "fc-")
	if isNumber(name) {
		return "#" + strings.TrimLeft(name, "0")
	}
	return name
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func isAlnum(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// splitHeading reads a heading or a cell as an id and a title. leads reports that no word comes before the id.
func splitHeading(markdown string) (id, title string, leads bool) {
	if _, ok := firstMention(markdown); !ok {
		return "", "", false
	}
	text := plain(markdown)
	m, ok := firstMention(text)
	if !ok {
		return "", "", false
	}
	const separators = " :|-–—·"
	before, after := text[:m.start], strings.TrimLeft(text[m.end:], ".)]"+separators)
	if !strings.ContainsFunc(before, unicode.IsLetter) {
		return m.id, after, true
	}
	return m.id, strings.TrimSpace(strings.TrimRight(before, "(["+separators) + " " + after), false
}
