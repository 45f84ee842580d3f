package source

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/syntax"
)

// CiteCode is Cite for a quote that must show code. The quote may hold comments too, but what it shows as code must not be
// in one. A copy of it in a comment is no second place.
func (t *Text) CiteCode(quote string, removals *Text, language syntax.Language) []Span {
	code := t.withoutComments(language)
	return cite(quote, removals, func(quoted string) []Span {
		if places := code.placesOf(quoted); places != nil {
			return places
		}
		places := t.placesOf(quoted)
		if places == nil {
			return nil
		}
		quotedCode := cutComment().ReplaceAllString(language.OrAny().WithoutComments(quoted), "")
		// A comment may have held the mark for code that is left out.
		if New(code.Lines(places[0])).placesOf(strings.ReplaceAll(quotedCode, "\n", "...")) == nil {
			return nil
		}
		return places
	})
}

// CiteRemoved reports whether a quote is code of t, a file before a change, that the file no longer has. Its lines may be marked as removed.
func (t *Text) CiteRemoved(quote string, after *Text, language syntax.Language) bool {
	none, unmarked := New(""), removedMarker().ReplaceAllString(quote, "")
	return t.CiteCode(unmarked, none, language) != nil && after.Cite(unmarked, none) == nil
}

var removedMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*\|?-`) })

func (t *Text) withoutComments(language syntax.Language) *Text {
	if t.code == nil {
		t.code = New(language.OrAny().WithoutComments(t.content))
	}
	return t.code
}

// cutComment matches the part of a comment with which a quote starts or ends.
var cutComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\A.*\*/|(?:"""|'''|/\*).*`) })
