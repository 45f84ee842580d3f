package markdown

import (
	"html"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/util"

	"github.com/gavel/gavel/internal/words"
)

const commentOpen, commentClose = "<!--", "-->"

// Span is a run of inline markdown, as it was written.
type Span struct {
	Kind SpanKind
	Raw  string
}

// SpanKind is a kind of span.
type SpanKind int8

// The kinds.
const (
	ProseSpan SpanKind = iota
	CodeSpan
	CommentSpan
	// TargetSpan is the "](target)" that ends a link.
	TargetSpan
)

// Content returns what a code span holds, or where a link leads.
func (s Span) Content() string {
	if s.Kind == TargetSpan {
		target := strings.TrimSpace(s.Raw[2 : len(s.Raw)-1])
		if inner, _, ok := strings.Cut(target, ">"); ok && target[0] == '<' {
			return inner[1:]
		}
		target, _, _ = strings.Cut(target, " ")
		return target
	}
	code := strings.ReplaceAll(strings.Trim(s.Raw, "`"), "\n", " ")
	if strings.TrimSpace(code) != "" && code[0] == ' ' && code[len(code)-1] == ' ' {
		return code[1 : len(code)-1]
	}
	return code
}

// Spans cuts markdown into prose, code spans, comments and link targets, in linear time.
func Spans(markdown string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		s := inlineScanner{text: markdown}
		from := 0
		for i := 0; i < len(markdown); {
			kind, end := s.at(i)
			if kind != ProseSpan {
				if from < i && !yield(Span{ProseSpan, markdown[from:i]}) || !yield(Span{kind, markdown[i:end]}) {
					return
				}
				from = end
			}
			i = end
		}
		if from < len(markdown) {
			yield(Span{ProseSpan, markdown[from:]})
		}
	}
}

// inlineScanner remembers each search that failed, so that none is made twice.
type inlineScanner struct {
	text string
	// lastRun maps the length of a run of backticks to where the last such run starts.
	lastRun        map[int]int
	noMoreComments bool
	// brackets counts each "[" that is still open, and so may start a link.
	brackets int
}

// at returns the kind and the end of what starts at text[i].
func (s *inlineScanner) at(i int) (SpanKind, int) {
	rest := s.text[i:]
	switch {
	case rest[0] == '\\' && len(rest) > 1:
		return ProseSpan, i + 2
	case rest[0] == '`':
		return s.code(i)
	case rest[0] == '<' && !s.noMoreComments && strings.HasPrefix(rest, commentOpen):
		if end := strings.Index(rest[2:], commentClose); end >= 0 {
			return CommentSpan, i + 2 + end + len(commentClose)
		}
		s.noMoreComments = true
	case rest[0] == '[':
		s.brackets++
	case rest[0] == ']' && s.brackets > 0:
		s.brackets--
		if !strings.HasPrefix(rest, "](") {
			break
		}
		if end := strings.IndexAny(rest[2:], ")]\n"); end >= 0 && rest[2+end] == ')' {
			return TargetSpan, i + 2 + end + 1
		}
	}
	return ProseSpan, i + 1
}

func (s *inlineScanner) code(open int) (SpanKind, int) {
	length := backticks(s.text[open:])
	if s.lastRun != nil && s.lastRun[length] <= open {
		return ProseSpan, open + length
	}
	for start, n := range backtickRuns(s.text, open+length) {
		if n != length {
			continue
		}
		if isFence := n >= len("```"); !isFence && strings.Contains(s.text[open:start], "\n\n") {
			return ProseSpan, open + length // A code span ends with its paragraph.
		}
		return CodeSpan, start + n
	}
	s.lastRun = map[int]int{}
	for start, n := range backtickRuns(s.text, open+length) {
		s.lastRun[n] = start
	}
	return ProseSpan, open + length
}

func backticks(text string) int { return words.LeadingRun(text, '`') }

// backtickRuns yields the start and length of each run of backticks in text[from:].
func backtickRuns(text string, from int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for {
			skip := strings.IndexByte(text[from:], '`')
			if skip < 0 {
				return
			}
			n := backticks(text[from+skip:])
			if !yield(from+skip, n) {
				return
			}
			from += skip + n
		}
	}
}

// WithoutComments removes HTML comments and keeps the count of lines.
func WithoutComments(markdown string) string {
	if !strings.Contains(markdown, commentOpen) {
		return markdown
	}
	var out strings.Builder
	for s := range Spans(markdown) {
		if s.Kind == CommentSpan {
			s.Raw = strings.Repeat("\n", strings.Count(s.Raw, "\n"))
		}
		out.WriteString(s.Raw)
	}
	return out.String()
}

// Plain returns the words that a reader sees, on one line: no emphasis, backticks, link targets or layout tags.
func Plain(markdown string) string {
	if strings.ContainsAny(markdown, "*_`[]<\\&~") {
		markdown = WithoutMarkup(markdown)
	}
	return strings.Join(strings.Fields(markdown), " ")
}

// Phrase returns the words that a reader sees, as words.Phrase spells them.
// Texts that differ only in case, markup or punctuation have the same phrase.
func Phrase(markdown string) string {
	if strings.ContainsAny(markdown, "]<&") { // any other markup is punctuation, which a phrase drops
		markdown = WithoutMarkup(markdown)
	}
	return words.Phrase(markdown)
}

// WithoutMarkup is Plain, but keeps the white space.
func WithoutMarkup(markdown string) string {
	var out []byte
	lastProse := 0
	for s := range Spans(markdown) {
		switch s.Kind {
		case CodeSpan:
			out = append(out, s.Content()...)
		case TargetSpan:
			if open := strings.LastIndexByte(string(out[lastProse:]), '['); open >= 0 {
				out = append(out[:lastProse+open], out[lastProse+open+1:]...)
			}
			lastProse = len(out)
		case ProseSpan:
			out = append(out, html.UnescapeString(withoutEmphasis(WithoutTags(s.Raw)))...)
		case CommentSpan:
		}
	}
	return string(out)
}

// withoutEmphasis drops the marks of emphasis and the backslashes of escapes. An underscore inside a word stays.
func withoutEmphasis(prose string) string {
	var out strings.Builder
	for i := 0; i < len(prose); i++ {
		switch c := prose[i]; {
		case c == '\\' && i+1 < len(prose) && util.IsPunct(prose[i+1]):
			i++
			out.WriteByte(prose[i])
		case c == '*' || c == '_' || strings.HasPrefix(prose[i:], "~~"):
			end := i + words.LeadingRun(prose[i:], c)
			before, _ := utf8.DecodeLastRuneInString(prose[:i])
			after, _ := utf8.DecodeRuneInString(prose[end:])
			insideWord, betweenSpaces := c == '_' && words.IsAlphanumeric(before) && words.IsAlphanumeric(after), before == ' ' && after == ' '
			if insideWord || betweenSpaces || before == '/' {
				out.WriteString(prose[i:end])
			}
			i = end - 1
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// WithoutTags drops the HTML tags that people use for layout. Those that break a line become a line feed.
func WithoutTags(prose string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(prose, "<")
		if !found && out.Len() == 0 {
			return prose
		}
		out.WriteString(before)
		if !found {
			return out.String()
		}
		prose = after
		end := strings.IndexAny(after, "<>")
		if end < 0 || after[end] == '<' {
			out.WriteByte('<')
			continue
		}
		name, _, _ := strings.Cut(strings.ToLower(strings.Trim(after[:end], "/")), " ")
		switch name {
		case "br", "p", "li", "ul", "ol", "div", "hr", "details", "summary":
			out.WriteByte('\n')
		case "a", "b", "i", "u", "em", "strong", "code", "kbd", "span", "sub", "sup":
		default:
			out.WriteString("<" + after[:end+1])
		}
		prose = after[end+1:]
	}
}
