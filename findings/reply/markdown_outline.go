package reply

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A part is a piece of a markdown text, with what stands under it: a heading's section, or a bullet's body.
type part struct {
	kind partKind
	rank int // of a heading: 1 to 6, or one of the ranks below
	text string
	// label and value are the halves of a text such as "**Fix:** bind it".
	label, value string
	children     []*part
	// placed says whether the text itself gives a path with a line, or a file after a label.
	placed bool
	// gathered is set on the parts of a record, so that reading them again makes no second one.
	gathered bool
}

type partKind uint8

const (
	kindParagraph partKind = iota
	kindHeading
	kindBullet // a list item, a table row, or a run of labelled lines
	kindCode
	kindBreak
)

// The ranks of lines that only look like headings, such as a line in bold.
const (
	rankSection = 7 + iota
	rankTitle
)

func newPart(kind partKind, rank int, text string) *part {
	p := &part{kind: kind, rank: rank, text: strings.TrimSpace(text)}
	p.label, p.value = cutLabel(p.text)
	p.placed = givesPlace(p.label, p.value, p.text)
	return p
}

func givesPlace(label, value, text string) bool {
	return hasPlace(text) || roleOf(label).namesFile() && pathIn(value) != ""
}

// outline parses prose into parts. Only goldmark's block parsers run: inline markup matters little here,
// and its parsers take quadratic time on long runs of brackets or emphasis.
func outline(prose string) []*part {
	source := []byte(limitNesting(prose))
	blocks := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	return nest(partsOf(blocks.Parse(text.NewReader(source)), source))
}

// limitNesting drops carriage returns, and the quote and list marks past a depth that no review needs:
// goldmark's time grows with the square of that depth. It also takes the HTML off folded sections.
func limitNesting(prose string) string {
	const deepest = 48
	var out strings.Builder
	out.Grow(len(prose))
	for line := range strings.Lines(prose) {
		line = strings.TrimRight(line, "\r\n")
		content := strings.TrimLeft(line, " \t>-+*.)0123456789")
		switch marks := len(line) - len(content); {
		case marks > deepest && content == "":
			line = line[:deepest]
		case marks > deepest:
			line = "- " + content
		case strings.HasPrefix(content, "<"):
			line = line[:marks] + untag(content)
		}
		out.WriteString(line)
		out.WriteByte('\n')
	}
	return out.String()
}

// untag takes the HTML tags out of a line that starts with one. The summary of a folded section becomes a bold line.
func untag(line string) string {
	isSummary := strings.Contains(line, "<summary>")
	var out strings.Builder
	for line != "" {
		before, tag, _ := strings.Cut(line, "<")
		out.WriteString(before)
		inside, after, closed := strings.Cut(tag, ">")
		if !closed || strings.HasPrefix(inside, "!") {
			out.WriteString(strings.TrimPrefix(inside, "!--"))
		}
		line = after
	}
	if isSummary {
		return "\n**" + strings.Trim(out.String(), "* ") + "**\n"
	}
	return out.String()
}

// partsOf lists the blocks in a container. Headings do not yet hold their sections.
func partsOf(container ast.Node, source []byte) []*part {
	var parts []*part
	for n := container.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.List, *ast.Blockquote:
			parts = append(parts, partsOf(n, source)...)
		case *ast.ListItem:
			if inside := partsOf(n, source); len(inside) > 0 {
				bullet := newPart(kindBullet, 0, inside[0].text)
				bullet.children = slices.Concat(inside[0].children, nest(inside[1:]))
				parts = append(parts, bullet)
			}
		case *ast.ThematicBreak:
			parts = append(parts, &part{kind: kindBreak})
		case *ast.FencedCodeBlock:
			parts = append(parts, &part{kind: kindCode, text: strings.Join(linesOf(n, source), "\n")})
		case *ast.Heading:
			if lines := linesOf(n, source); isUnderlinedText(n, lines, source) {
				parts = append(append(parts, splitParagraph(lines)...), &part{kind: kindBreak})
			} else {
				parts = append(parts, newPart(kindHeading, n.Level, strings.Join(lines, " ")))
			}
		default:
			parts = append(parts, splitParagraph(linesOf(n, source))...)
		}
	}
	return parts
}

func linesOf(n ast.Node, source []byte) []string {
	lines := make([]string, n.Lines().Len())
	for i := range lines {
		segment := n.Lines().At(i)
		lines[i] = strings.TrimRight(string(segment.Value(source)), "\n ")
	}
	return lines
}

// isUnderlinedText reports whether a heading is only a paragraph with a "---" right below it.
func isUnderlinedText(n *ast.Heading, lines []string, source []byte) bool {
	if len(lines) != 1 {
		return len(lines) > 1
	}
	start := n.Lines().At(0).Start
	return (start == 0 || source[start-1] == '\n') && (strings.HasSuffix(lines[0], ".") || hasPlace(lines[0]))
}

// splitParagraph splits where a reader would see a new thing start, though markdown sees none:
// at a table, a bold line, a label, a severity tag or a bullet of another shape.
func splitParagraph(lines []string) []*part {
	var parts []*part
	kind, from := kindParagraph, 0
	flush := func(to int) {
		if from < to {
			parts = append(parts, newPart(kind, 0, strings.Join(lines[from:to], "\n")))
		}
		kind, from = kindParagraph, to
	}
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		label, _ := cutLabel(line)
		level, _ := leadingTag(line)
		switch rank := headingRank(line, i == 0); {
		case i+1 < len(lines) && strings.Contains(line, "|") && isTableRule(lines[i+1]):
			flush(i)
			rows, size := tableParts(lines[i:])
			parts = append(parts, rows...)
			i += size - 1
			from = i + 1
		case rank > 0:
			flush(i)
			parts = append(parts, newPart(kindHeading, rank, line))
			from = i + 1
		case strings.HasPrefix(line, "•") || withoutNumber(line) != line:
			flush(i)
			kind = kindBullet
		case level != "" || label != "" || lineStance(line) != 0:
			flush(i)
		}
	}
	flush(len(lines))
	return parts
}

// headingRank returns the rank of a line that serves as a heading, and 0 for any other.
func headingRank(line string, opensParagraph bool) int {
	const longest = 200
	if len(line) > longest {
		return 0
	}
	inner := strings.TrimSuffix(strings.TrimLeftFunc(line, isOrnament), ":")
	isBold := len(inner) > 4 && (strings.HasPrefix(inner, "**") && strings.Index(inner[2:], "**") == len(inner)-4 ||
		strings.HasPrefix(inner, "__") && strings.Index(inner[2:], "__") == len(inner)-4)
	isLabel := strings.HasSuffix(line, ":") || opensParagraph && len(line) < maxKey && !strings.HasSuffix(line, ".")
	label, value := cutLabel(line)
	switch {
	case !isBold && !isLabel, value != "" && label != "":
		return 0
	case headingLevel(line) != "" && (isBold || len(words(line)) <= 6) || isClosingHeading(line):
		return rankSection
	case isBold && label == "":
		return rankTitle
	}
	return 0
}

// nest puts each part under the heading that it follows.
func nest(flat []*part) []*part {
	open := []*part{{}}
	for _, p := range flat {
		for p.kind == kindHeading && open[len(open)-1].rank >= p.rank {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.children = append(parent.children, p)
		if p.kind == kindHeading {
			open = append(open, p)
		}
	}
	return open[0].children
}

// gatherRecords makes one item of each run of labelled parts ("File:", "Severity:", "Issue:") that has a severity.
func gatherRecords(parts []*part) []*part {
	if !slices.ContainsFunc(parts, (*part).isSeverityLabel) || parts[0].gathered {
		return parts
	}
	var out []*part
	for len(parts) > 0 {
		size := runLength(parts)
		run := parts[:max(size, 1)]
		parts = parts[len(run):]
		if !slices.ContainsFunc(run, (*part).isSeverityLabel) {
			out = append(out, run...)
			continue
		}
		for _, p := range run {
			p.gathered = true
		}
		record := &part{kind: kindBullet, children: run}
		if last := len(out) - 1; last >= 0 && out[last].kind == kindParagraph && out[last].label == "" {
			record.text, record.placed, out = out[last].text, out[last].placed, out[:last]
		}
		out = append(out, record)
	}
	return out
}

// runLength counts the labelled parts at the front, up to the first that repeats a label.
func runLength(parts []*part) int {
	var seen []string
	for i, p := range parts {
		if !roleOf(p.label).describesFinding() || slices.Contains(seen, p.label) {
			return i
		}
		seen = append(seen, p.label)
	}
	return len(parts)
}

func (p *part) isSeverityLabel() bool {
	role := roleOf(p.label)
	return (role == roleSeverity || role == rolePriority) && p.value != ""
}
