// Package vocabulary holds every word that gavel knows in a reviewer's reply, in one table, and looks words up in it.
//
// A term of the table matches without regard to case, accents, punctuation or spacing, so "must fix" is also
// "MUST_FIX" and "mustFix". To teach gavel a word or a language, add it to table.go.
package vocabulary

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Meaning is a set of rows of the table, with one bit for each. The zero value is no meaning.
type Meaning [3]uint64

// rows holds the terms of each row, in the order of their bits.
var rows []string

// row adds a row to the table.
func row(terms string) Meaning {
	rows = append(rows, terms)
	return bit(len(rows) - 1)
}

func bit(i int) (m Meaning) {
	m[i/64] = 1 << (i % 64)
	return m
}

var (
	// Number is a word of digits alone.
	Number = row("")
	// startOfTerm marks the first words of a longer term, so that Split knows when to stop.
	startOfTerm = row("")
)

// Any returns the union of meanings.
func Any(meanings ...Meaning) (union Meaning) {
	for _, m := range meanings {
		union[0], union[1], union[2] = union[0]|m[0], union[1]|m[1], union[2]|m[2]
	}
	return union
}

// Is reports whether m has a row in common with any of the meanings.
func (m Meaning) Is(meanings ...Meaning) bool {
	other := Any(meanings...)
	return m[0]&other[0]|m[1]&other[1]|m[2]&other[2] != 0
}

// A Term is one or more words of a text, with what the table says that they mean.
type Term struct {
	// Text is the term as it was written.
	Text string
	Meaning
}

// A Phrase is a text as a sequence of terms.
type Phrase []Term

// Index returns the position of the first term that has any of the meanings, or -1.
func (p Phrase) Index(meanings ...Meaning) int {
	return slices.IndexFunc(p, func(t Term) bool { return t.Is(meanings...) })
}

// Has reports whether some term has any of the meanings.
func (p Phrase) Has(meanings ...Meaning) bool { return p.Index(meanings...) >= 0 }

// Skip returns the phrase from its first term that has none of the meanings.
func (p Phrase) Skip(meanings ...Meaning) Phrase {
	for p.Opens(meanings...) {
		p = p[1:]
	}
	return p
}

// HasOnly reports whether every term has one of the meanings.
func (p Phrase) HasOnly(meanings ...Meaning) bool { return len(p.Skip(meanings...)) == 0 }

// Opens reports whether the first term has any of the meanings.
func (p Phrase) Opens(meanings ...Meaning) bool { return len(p) > 0 && p[0].Is(meanings...) }

// Ends reports whether the last term has any of the meanings.
func (p Phrase) Ends(meanings ...Meaning) bool { return len(p) > 0 && p[len(p)-1].Is(meanings...) }

// longestTerm is more bytes than any term of the table takes, however it is decorated.
const longestTerm = 96

// Lookup returns all of text as one term.
func Lookup(text string) Term {
	if len(text) > longestTerm {
		return Term{Text: text}
	}
	var buffer [longestTerm]byte
	key := buffer[:0]
	for _, r := range text {
		key = appendFolded(key, r)
	}
	return Term{Text: text, Meaning: index()[string(key)]}
}

// Split cuts text into terms. Words join into one term where, together, they have one of the meanings;
// the longest such term wins. In a script that has no spaces, each character is a word.
func Split(text string, meanings ...Meaning) Phrase {
	folded, words := fold(text, make([]byte, 0, 128), make([]word, 0, 24))
	wanted, known := Any(meanings...), index()
	phrase := make(Phrase, 0, len(words))
	for i := 0; i < len(words); i++ {
		first := words[i]
		term := Term{Text: text[first.start:first.end]}
		for j := i; j < len(words); j++ {
			found := known[string(folded[first.foldedStart:words[j].foldedEnd])]
			if words[j] == first || found.Is(wanted) {
				term, i = Term{Text: text[first.start:words[j].end], Meaning: found}, j
			}
			if !found.Is(startOfTerm) {
				break
			}
		}
		if term.Text[0] <= '9' && strings.Trim(term.Text, "0123456789") == "" {
			term.Meaning = Any(term.Meaning, Number)
		}
		phrase = append(phrase, term)
	}
	return phrase
}

// A word is a range of a text, and of its folded form.
type word struct{ start, end, foldedStart, foldedEnd int }

// fold appends the letters and digits of text in lower case and without accents, and where each word is.
func fold(text string, folded []byte, words []word) ([]byte, []word) {
	continues := false
	for i, r := range text {
		before := len(folded)
		if folded = appendFolded(folded, r); len(folded) == before {
			continues = continues && unicode.IsMark(r)
			continue
		}
		alone := IsUnspaced(r)
		if !continues || alone {
			words = append(words, word{start: i, foldedStart: before})
		}
		last := &words[len(words)-1]
		last.end, last.foldedEnd, continues = i+utf8.RuneLen(r), len(folded), !alone
	}
	return folded, words
}

func appendFolded(key []byte, r rune) []byte {
	switch {
	case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
		return append(key, byte(r))
	case 'A' <= r && r <= 'Z':
		return append(key, byte(r)+'a'-'A')
	case r < utf8.RuneSelf, r == 'ℹ', !unicode.IsLetter(r): // The information emoji is a letter in Unicode.
		return key
	case unicode.Is(unicode.Latin, r):
		r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
	}
	return utf8.AppendRune(key, unicode.ToLower(r))
}

// IsUnspaced reports whether r is in a script whose words are not set apart from their endings by spaces.
func IsUnspaced(r rune) bool {
	const first = 0x1100
	return r >= first && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// index maps each folded term to its meanings.
var index = sync.OnceValue(func() map[string]Meaning {
	known := make(map[string]Meaning, 4096)
	var folded []byte
	var words []word
	for i, terms := range rows {
		for term := range strings.SplitSeq(terms, ",") {
			folded, words = fold(term, folded[:0], words[:0])
			key := string(folded)
			for _, w := range words {
				mark := startOfTerm
				if w.foldedEnd == len(key) {
					mark = bit(i)
				}
				known[key[:w.foldedEnd]] = Any(known[key[:w.foldedEnd]], mark)
			}
		}
	}
	return known
})
