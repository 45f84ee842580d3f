package render

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/gavel/gavel/findings"
)

// prose makes at most limit characters of untrusted markdown safe as blocks of a page. Paragraphs, lists,
// quotes, code and emphasis keep their shape; a heading becomes a bold line, and a table a code block; the rest is text.
func prose(markdown string, limit int) string {
	markdown = findings.Shorten(strings.TrimSpace(markdown), limit)
	if !strings.ContainsAny(markdown, "\r\n") && !strings.HasPrefix(markdown, "#") {
		return escapeInline(markdown, true)
	}
	lines := splitLines(markdown)
	if slices.ContainsFunc(lines, unwieldy) {
		return codeBlock("", markdown)
	}
	source := proseSource(strings.Join(lines, "\n") + "\n")
	return source.blocks(blockParser().Parse(text.NewReader(source)), 0)
}

// unwieldy reports whether a line opens so many levels that parsing would take quadratic time.
func unwieldy(line string) bool {
	const most = 32
	opening := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
	return strings.Count(opening, ">")+len(strings.Fields(opening)) > most
}

// blockParser knows no inline syntax, HTML or link definitions, so all of those reach the escaper as text.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 1),
			util.Prioritized(parser.NewThematicBreakParser(), 2),
			util.Prioritized(parser.NewListParser(), 3),
			util.Prioritized(parser.NewListItemParser(), 4),
			util.Prioritized(parser.NewCodeBlockParser(), 5),
			util.Prioritized(parser.NewATXHeadingParser(), 6),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 7),
			util.Prioritized(parser.NewBlockquoteParser(), 8),
			util.Prioritized(parser.NewParagraphParser(), 9),
		),
	)
})

// deepestProse bounds nesting, since each level adds to every line below it.
const deepestProse = 4

type proseSource []byte

func (s proseSource) blocks(parent ast.Node, depth int) string {
	var blocks []string
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch block := s.block(n, depth); {
		case block == "":
		case len(blocks) == 1 && parent.FirstChild().Kind() == ast.KindTextBlock && strings.HasPrefix(block, "- "):
			// A blank line before a nested list would spread out the whole outer list.
			blocks[0] += "\n" + block
		default:
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, "\n\n")
}

func (s proseSource) block(n ast.Node, depth int) string {
	switch n := n.(type) {
	case *ast.Heading:
		return around("**", inline(strings.ReplaceAll(s.raw(n, " "), "**", "")), "**")
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return codeBlock("", s.raw(n, ""))
	case *ast.Paragraph:
		if s.isTable(n) {
			return codeBlock("", s.raw(n, "\n"))
		}
	case *ast.List:
		if depth < deepestProse {
			return s.list(n, depth+1)
		}
	case *ast.Blockquote:
		if depth < deepestProse {
			return indent("> ", s.blocks(n, depth+1))
		}
	}
	if n.Kind() == ast.KindList || n.Kind() == ast.KindListItem || n.Kind() == ast.KindBlockquote {
		return s.blocks(n, depth)
	}
	return s.paragraph(n)
}

// wrappedWidth is the least width of a line that was broken only to wrap it.
const wrappedWidth = 60

// paragraph joins lines that were wrapped, and keeps the break after a short one.
func (s proseSource) paragraph(n ast.Node) string {
	var rows, wrapped []string
	lines := strings.Split(s.raw(n, "\n"), "\n")
	if _, inItem := n.Parent().(*ast.ListItem); inItem && len(lines[0]) > 4 {
		switch lines[0][:4] {
		case "[ ] ":
			lines[0] = "☐ " + lines[0][4:]
		case "[x] ", "[X] ":
			lines[0] = "☑ " + lines[0][4:]
		}
	}
	for i, line := range lines {
		wrapped = append(wrapped, line)
		if len(line) < wrappedWidth || i == len(lines)-1 {
			row := escapeInline(strings.Join(wrapped, " "), true)
			// Under another row, a bar could start a table.
			rows, wrapped = append(rows, when(strings.HasPrefix(row, "|"), `\`)+row), nil
		}
	}
	return join("  \n", rows...)
}

func (s proseSource) raw(n ast.Node, separator string) string {
	lines := make([]string, n.Lines().Len())
	for i := range lines {
		segment := n.Lines().At(i)
		lines[i] = string(segment.Value(s))
		if separator != "" {
			lines[i] = strings.TrimSpace(lines[i])
		}
	}
	return strings.Join(lines, separator)
}

func (s proseSource) list(list *ast.List, depth int) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "- "
		if list.IsOrdered() {
			marker = strconv.Itoa(min(list.Start, 9999)+len(items)) + ". "
		}
		if content := s.blocks(item, depth); content != "" {
			items = append(items, listItem(marker, content))
		}
	}
	return strings.Join(items, "\n")
}

// listItem puts blocks of markdown under a list's marker.
func listItem(marker, blocks string) string {
	indented := indent(strings.Repeat(" ", len(marker)), blocks)
	if strings.HasPrefix(blocks, " ") {
		// On the marker's line, a code block's indentation would move the edge of the whole item.
		return strings.TrimSpace(marker) + "\n" + indented
	}
	return marker + indented[len(marker):]
}

// isTable reports whether a paragraph's second line is a table's rule. goldmark's own tables come in a package
// whose start-up would add a twentieth to every small review.
func (s proseSource) isTable(p *ast.Paragraph) bool {
	if p.Lines().Len() < 2 {
		return false
	}
	second := p.Lines().At(1)
	rule := string(second.Value(s))
	return strings.Contains(rule, "|") && strings.Contains(rule, "-") && strings.Trim(rule, "|-: \t\n") == ""
}

// tableRow takes results of inline and code.
func tableRow(cells ...string) string {
	return "| " + strings.Join(each(cells, inCell), " | ") + " |"
}

func tableHead(names ...string) string {
	return tableRow(names...) + "\n" + strings.Repeat("|---", len(names)) + "|"
}
