package trace

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/internal/syntax"
)

// edge is put at both ends of a text, so that the start and the end of a file are part of what surrounds code.
const edge = "\x00"

// text is a file without its layout: white space, the style of its quotes, and the commas, parentheses and backslashes
// that a formatter adds when it wraps a line.
type text struct {
	language *syntax.Language
	view     view
	code     string
	// starts holds the offset in code of each line, then that of the closing edge.
	starts []int
	// written still has the layout.
	written *source.Text

	// The rest is made when it is first needed.

	// sums holds the sum of the code before each multiple of sumEvery.
	sums      []uint64
	unordered Digest
	depths    []int
	spacings  map[source.Span]Spacing
	// found is the result of searched.
	searched *search
	found    map[Digest][]int
}

func newText(l *syntax.Language, content string, w view) *text {
	if w == bare {
		content = l.WithoutComments(content)
	}
	content = unstyled(l, content)
	t := text{language: l, view: w, written: source.New(content)}
	t.starts = make([]int, 0, t.written.Len()+1)
	code := append(make([]byte, 0, len(content)+2*len(edge)), edge...)
	for line := range strings.Lines(content) {
		t.starts = append(t.starts, len(code))
		code = appendCode(code, line)
	}
	t.starts = append(t.starts, len(code))
	t.code = string(append(code, edge...))
	return &t
}

// unstyled returns content with one style of quotes, and without semicolons where they are optional.
func unstyled(l *syntax.Language, content string) string {
	if l.OptionalSemicolons {
		content = strings.ReplaceAll(content, ";", "")
	}
	if l.CommentsInBraces {
		content = withoutEmptyBraces(content)
	}
	if l.QuotesDiffer {
		return content
	}
	return strings.ReplaceAll(strings.ReplaceAll(content, `'`, `"`), `\"`, `"`)
}

// withoutEmptyBraces takes out each pair of braces that holds only white space. Every line keeps its number.
func withoutEmptyBraces(content string) string {
	var out strings.Builder
	for piece := range strings.SplitAfterSeq(content, "}") {
		if at := strings.LastIndexByte(piece, '{'); at >= 0 && strings.TrimSpace(piece[at+1:]) == "}" {
			piece = piece[:at] + strings.TrimSuffix(piece[at+1:], "}")
		}
		out.WriteString(piece)
	}
	return out.String()
}

// appendCode appends a line without its layout.
func appendCode(code []byte, line string) []byte {
	for _, r := range strings.TrimSuffix(strings.TrimSpace(line), `\`) {
		switch r {
		case ' ', ',', '(', ')', '\uFEFF':
		default:
			if !unicode.IsSpace(r) {
				code = utf8.AppendRune(code, r)
			}
		}
	}
	return code
}

// punctuated returns a digest of code with its commas and parentheses, by which an edit of only those is seen.
// It is zero where wrapping could explain a difference: unless the code is one whole line whose parentheses pair up.
func (t *text) punctuated(code extent) Digest {
	n := lineSpan(t.lineAt(code.from))
	if code.size() > maxRewrapped || code != t.extent(n) || !pairsUp(t.written.Lines(n)) {
		return Digest{}
	}
	return digestOf(strings.Trim(strings.Join(strings.Fields(t.written.Lines(n)), ""), `,\`))
}

func pairsUp(line string) bool {
	depth := 0
	for _, r := range line {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 {
			return false
		}
	}
	return depth == 0
}

// extent is a range of offsets in a text's code.
type extent struct{ from, to int }

func (e extent) size() int { return e.to - e.from }

func lineSpan(n int) source.Span { return source.Span{First: n, Last: n} }

func widened(s source.Span, lines int) source.Span {
	return source.Span{First: s.First - lines, Last: s.Last + lines}
}

func (t *text) lineCount() int { return len(t.starts) - 1 }

func (t *text) whole() source.Span { return source.Span{First: 1, Last: t.lineCount()} }

// extent returns where some lines are in t.code. Lines past either end of the file take in its edge.
func (t *text) extent(s source.Span) extent {
	e := extent{0, len(t.code)}
	if s.First >= 1 {
		e.from = t.starts[min(s.First-1, t.lineCount())]
	}
	if s.Last <= t.lineCount() {
		e.to = max(e.from, t.starts[max(s.Last, 0)])
	}
	return e
}

func (t *text) lines(s source.Span) string {
	e := t.extent(s)
	return t.code[e.from:e.to]
}

func (t *text) line(n int) string { return t.lines(lineSpan(n)) }

// lineAt returns the line that holds the byte at offset.
func (t *text) lineAt(offset int) int {
	after, _ := slices.BinarySearch(t.starts, offset+1)
	return min(max(after, 1), t.lineCount())
}

// spanOf returns the lines that hold an extent.
func (t *text) spanOf(e extent) source.Span {
	return source.Span{First: t.lineAt(e.from), Last: t.lineAt(e.to - 1)}
}

const sumEvery = 16

// sum returns the sum of an extent, in a time that does not depend on its size.
func (t *text) sum(e extent) uint64 {
	if e.size() <= 4*sumEvery {
		return sumOf(0, t.code[e.from:e.to])
	}
	if t.sums == nil {
		t.sums = make([]uint64, len(t.code)/sumEvery+1)
		for i := range len(t.sums) - 1 {
			t.sums[i+1] = sumOf(t.sums[i], t.code[i*sumEvery:(i+1)*sumEvery])
		}
	}
	before := func(at int) uint64 { return sumOf(t.sums[at/sumEvery], t.code[at-at%sumEvery:at]) }
	return before(e.to) - before(e.from)*weight(e.size())
}

func (t *text) digest(e extent) Digest { return digestWithSum(t.code[e.from:e.to], t.sum(e)) }

func (t *text) unorderedDigest() Digest {
	if t.unordered == (Digest{}) {
		t.unordered = unorderedDigestOf(t.code)
	}
	return t.unordered
}

// find returns the result of a search in the text. It keeps that of the last one.
func (t *text) find(s *search) map[Digest][]int {
	if t.searched != s {
		t.searched, t.found = s, s.in(t)
	}
	return t.found
}

// saysSomething reports whether code is more than punctuation.
func saysSomething(code string) bool {
	return strings.ContainsFunc(code, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
