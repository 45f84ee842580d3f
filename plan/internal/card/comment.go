package card

import (
	"strings"

	"github.com/gavel/gavel/internal/markdown"
)

// Comment is a comment in a file's front matter or its markdown. It runs from Line to End.
type Comment struct {
	Line, End int
	// Text is what it says, and Example the rest of it, from a word such as "e.g." or the heading of a card that is commented out.
	Text, Example string
}

func (f *File) readComments(matter, body string) {
	for i, line := range strings.Split(matter, "\n") {
		if _, text, found := strings.Cut(" "+line, " # "); found {
			f.addComment(text, i+1)
		}
	}
	if !strings.Contains(body, "<!--") {
		return
	}
	markdown.Walk(body, markdown.CommentsOnly, func(b markdown.Block) {
		if b.Kind == markdown.FencedCode {
			return
		}
		for span := range markdown.Spans(b.Text) {
			if span.Kind == markdown.CommentSpan {
				f.addComment(strings.TrimSuffix(strings.TrimPrefix(span.Raw, "<!--"), "-->"), b.Line)
			}
			b.Line += strings.Count(span.Raw, "\n")
		}
	})
}

func (f *File) addComment(text string, line int) {
	end := len(text)
	for _, mark := range []string{"e.g.", "E.g.", "example", "Example", "EXAMPLE", "such as", "## "} {
		if at := strings.Index(text[:end], mark); at >= 0 {
			end = at
		}
	}
	f.hide(text[:end], line)
	f.Comments = append(f.Comments, Comment{line, line + strings.Count(text, "\n"), text[:end], text[end:]})
}
