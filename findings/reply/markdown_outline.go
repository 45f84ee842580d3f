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

const (
	blockMarks = " \t>-+*.)0123456789" // what may open quotes and lists at the start of a line
	maxNesting = 48                    // in bytes of those marks
)

// limitNesting drops carriage returns, and the quote and list marks past a depth that no review needs:
// goldmark's time grows with the square of that depth. It also takes the HTML off folded sections.
func limitNesting(prose string) string {
	var out strings.Builder
	out.Grow(len(prose))
	for line := range strings.Lines(prose) {
		line = strings.TrimRight(line, "\r\n")
		content := strings.TrimLeft(line, blockMarks)
		switch marks := len(line) - len(content); {
		case marks > maxNesting && content == "":
			line = line[:maxNesting]
		case marks > maxNesting:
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
				parts = append(parts, bulletOf(inside))
			}
		case *ast.ThematicBreak:
			parts = append(parts, &part{kind: kindBreak})
		case *ast.FencedCodeBlock:
			parts = append(parts, codeParts(string(n.Language(source)), linesOf(n, source))...)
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

// bulletOf makes a list item of the parts inside it. The first is its text, unless that is one field among others.
func bulletOf(inside []*part) *part {
	first, rest := inside[0], inside[1:]
	if roleOf(first.label).namesFile() && slices.ContainsFunc(rest, (*part).isSeverityLabel) {
		return &part{kind: kindBullet, children: nest(inside)}
	}
	first.kind, first.rank = kindBullet, 0
	first.children = append(first.children, nest(rest)...)
	return first
}

// codeParts returns a block of code with its fence, as a finding's text shows it. Findings in YAML are no code:
// their lines read as labelled bullets.
func codeParts(language string, lines []string) []*part {
	code := strings.Trim(strings.Join(lines, "\n"), "\n")
	switch {
	case strings.TrimSpace(code) == "":
		return []*part{{kind: kindCode}}
	case (language == "yaml" || language == "yml") && listsFindings(lines) && !strings.Contains(code, "```") && !strings.Contains(code, "~~~"):
		return outline(code)
	}
	mark := "```"
	for strings.Contains(code, mark) {
		mark += mark
	}
	return []*part{{kind: kindCode, text: mark + language + "\n" + code + "\n" + mark}}
}

// listsFindings reports whether YAML has a list under a list key, or is a list, whose first key is a finding's.
func listsFindings(lines []string) bool {
	for i, line := range lines {
		entry, isEntry := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if isEntry && (i > 0 && roleOf(wordAfter(lines[i-1])) == roleList || i == 0 && roleOf(wordAfter(entry)).describesFinding()) {
			return true
		}
	}
	return false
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
	isLabel := strings.HasSuffix(strings.TrimRight(line, "*_"), ":") ||
		opensParagraph && len(line) < maxKey && !strings.Contains(line, ":") && !strings.HasSuffix(line, ".")
	label, value := cutLabel(line)
	switch {
	case !isBold && !isLabel, value != "" && label != "":
		return 0
	case headingLevel(line) != "" && (isBold || len(words(line)) <= 6) || isClosingHeading(line):
		return rankSection
	case isBold && label == "" && (!strings.HasSuffix(strings.TrimRight(line, "*_"), ":") || strings.ContainsAny(line, "0123456789")):
		// "**Why it matters:**" only leads in to more of the same item.
		return rankTitle
	}
	return 0
}

// nest puts each part under the heading that it follows.
func nest(flat []*part) []*part {
	open := []*part{{}}
	for i, p := range flat {
		if p.rank == rankSection && p.label == "suggestion" && (i+1 == len(flat) || !flat[i+1].placed) {
			p.kind = kindParagraph // It leads in to a fix, and not to findings.
		}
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
