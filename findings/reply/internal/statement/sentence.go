// Package statement says what a reviewer's sentence states: a verdict, a severity, "none", an objection or an admission.
// The words come from package vocabulary; this package holds the grammar.
package statement

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/internal/markdown"
)

// Sentences cuts text after each full stop, question mark and exclamation mark.
func Sentences(text string) iter.Seq[string] { return pieces(text, ".!?", "。！？") }

// FirstSentence returns the first sentence of text for which test holds, or "".
func FirstSentence(text string, test func(sentence string) bool) string {
	for sentence := range Sentences(text) {
		if test(sentence) {
			return sentence
		}
	}
	return ""
}

// clauses cuts text at each mark that ends a sentence, a clause or a label. An emoji of approval ends one too.
func clauses(text string) iter.Seq[string] {
	return pieces(text, ".!?,;:-", "。！？，；：、()（）[]|—–\n👍👌🎉🚀")
}

// pieces cuts text at each of the marks, and at each of spacedMarks that white space or emphasis follows.
// It leaves out the pieces that have no word.
func pieces(text, spacedMarks, marks string) iter.Seq[string] {
	return func(yield func(string) bool) {
		from, hasWord := 0, false
		for i, r := range text {
			end := i + utf8.RuneLen(r)
			isSpaced := end >= len(text) || strings.IndexByte(" \t\n*_", text[end]) >= 0
			switch {
			case unicode.IsLetter(r) || unicode.IsDigit(r):
				hasWord = true
			case strings.ContainsRune(marks, r), isSpaced && strings.ContainsRune(spacedMarks, r):
				if hasWord && !yield(strings.TrimSpace(text[from:end])) {
					return
				}
				from, hasWord = end, false
			}
		}
		if hasWord {
			yield(strings.TrimSpace(text[from:]))
		}
	}
}

func first(pieces iter.Seq[string]) string {
	for piece := range pieces {
		return piece
	}
	return ""
}

// FirstClause returns text up to its first stop, comma, colon, bracket or dash.
func FirstClause(text string) string { return first(clauses(text)) }

// PlaceMark takes the place of a file's name in a line.
const PlaceMark = "\x01"

// WithPlainMarks drops link targets, puts PlaceMark for each file, and hides code, unless it is a tag such as `HIGH`.
func WithPlainMarks(line string) string {
	if !strings.ContainsAny(line, "`./:]") {
		return line
	}
	var out strings.Builder
	for span := range markdown.Spans(line) {
		switch {
		case span.Kind == markdown.TargetSpan:
			out.WriteString("]")
		case span.Kind != markdown.CodeSpan:
			out.WriteString(place.Replace(span.Raw, PlaceMark))
		case out.Len() <= len("**[") && Level(span.Content()) != "":
			out.WriteString("[" + span.Content() + "]")
		case len(place.Likely(span.Content())) > 0:
			out.WriteString(PlaceMark)
		default:
			out.WriteString("x")
		}
	}
	return out.String()
}
