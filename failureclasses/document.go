package failureclasses

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// line is one visible line of a markdown document, less its comments and the markers of its containers.
type line struct {
	text   string
	number int
	kind   lineKind
	// level is a heading's. depth counts the list items around the line.
	level, depth int
	// opensItem and opensBlock mark the first line of a list item, and of any block.
	opensItem, opensBlock bool
}

type lineKind int8

const (
	proseLine lineKind = iota
	headingLine
	fencedLine
	indentedLine
	// breakLine is a thematic break, or a row of a table of classes. No answer runs past it.
	breakLine
)

// unclosed is a fence or comment that runs to the end of the document. The zero value is none.
type unclosed struct {
	line   int
	closer string
}

// document is a markdown text as the lines that a reader sees.
type document struct {
	lines    []line
	unclosed unclosed
}

// readDocument takes only the block structure from goldmark. Its inline parsers need quadratic time
// on unclosed links, and would read the path __init__.py as emphasis, so inline.go reads the little inline syntax
// that matters here. TestInlineAndTablesAgreeWithGoldmark holds it to goldmark's reading.
func readDocument(markdown string) document {
	blocks := parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallow{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(commentsOnly{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	))
	markdown = withPlainMarkers(markdown)
	f := flattener{source: markdown, number: 1}
	f.children(blocks.Parse(text.NewReader([]byte(markdown))), 0)
	return f.document
}

// withPlainMarkers turns each no-break space among a line's opening marks into a space. It looks the same
// in an editor, and would keep "##" from being a heading.
func withPlainMarkers(markdown string) string {
	const noBreak = "\u00A0"
	if !strings.Contains(markdown, noBreak) {
		return markdown
	}
	var out strings.Builder
	for raw := range strings.Lines(markdown) {
		rest := strings.TrimLeft(raw, "#>-*+.)0123456789 \t"+noBreak)
		out.WriteString(strings.ReplaceAll(raw[:len(raw)-len(rest)], noBreak, " "))
		out.WriteString(rest)
	}
	return out.String()
}

// maxNesting bounds the open blocks, each of which goldmark visits for every line.
const maxNesting = 24

// shallow is a container that reads as text once it is nested too deep.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// commentsOnly opens no HTML block but a comment, so that a tag such as <details> hides no class below it.
type commentsOnly struct{ parser.BlockParser }

func (c commentsOnly) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if rest, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimLeft(rest, " \t"), []byte(commentOpen)) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, reader, pc)
}

// flattener turns a syntax tree into a document.
type flattener struct {
	document
	source string
	// number is the line at offset. Blocks come in order, so both only grow.
	offset, number int
	opensItem      bool
}

func (f *flattener) children(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.ListItem:
			f.opensItem = true
			f.children(n, depth+1)
			f.opensItem = false
		case *ast.Heading:
			f.heading(n, depth)
		case *ast.Paragraph, *ast.TextBlock:
			f.add(line{depth: depth}, n, stripComments(f.text(n)))
		case *ast.HTMLBlock:
			f.comment(n, depth)
		case *ast.FencedCodeBlock:
			f.add(line{kind: fencedLine, depth: depth}, n, f.text(n))
			f.noteUnclosedFence(n)
		case *ast.CodeBlock:
			f.add(line{kind: indentedLine, depth: depth}, n, f.text(n))
		case *ast.ThematicBreak:
			f.lines = append(f.lines, line{kind: breakLine, number: f.number, depth: depth})
		default:
			f.children(n, depth)
		}
	}
}

func (f *flattener) heading(n *ast.Heading, depth int) {
	content := stripComments(f.text(n))
	if n.Lines().Len() > 1 {
		// Lines of text above "---" were meant as a paragraph and a rule.
		f.add(line{depth: depth}, n, content)
		f.lines = append(f.lines, line{kind: breakLine, number: f.number, depth: depth})
		return
	}
	f.add(line{kind: headingLine, level: n.Level, depth: depth}, n, content)
}

// comment keeps what follows a comment on its last line.
func (f *flattener) comment(n *ast.HTMLBlock, depth int) {
	content := f.text(n)
	if n.HasClosure() {
		content += f.source[n.ClosureLine.Start:n.ClosureLine.Stop]
	}
	if strings.Contains(content, commentClose) {
		f.add(line{depth: depth}, n, stripComments(content))
	} else if n.Parent().Kind() == ast.KindDocument {
		f.unclosed = unclosed{f.lineAt(n.Pos()), commentClose}
	}
}

func (f *flattener) noteUnclosedFence(n *ast.FencedCodeBlock) {
	if n.Parent().Kind() != ast.KindDocument || n.NextSibling() != nil {
		return
	}
	opening, rest, _ := strings.Cut(f.source[n.Pos():], "\n")
	if count := n.Lines().Len(); count > 0 {
		rest = f.source[n.Lines().At(count-1).Stop:]
	}
	if strings.TrimSpace(rest) == "" {
		opening = strings.TrimSpace(opening)
		fence := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
		f.unclosed = unclosed{strings.Count(f.source[:n.Pos()], "\n") + 1, fence}
	}
}

func (f *flattener) text(n ast.Node) string {
	var content strings.Builder
	for i := range n.Lines().Len() {
		segment := n.Lines().At(i)
		if n.Lines().Len() == 1 {
			return f.source[segment.Start:segment.Stop]
		}
		content.WriteString(f.source[segment.Start:segment.Stop])
	}
	return content.String()
}

// add appends the lines of content, which stand on consecutive lines from n's first.
func (f *flattener) add(l line, n ast.Node, content string) {
	if n.Lines().Len() == 0 {
		return
	}
	l.number, l.opensBlock = f.lineAt(n.Lines().At(0).Start), true
	for raw := range strings.Lines(content) {
		l.text = strings.TrimSpace(raw)
		if l.text != "" {
			l.opensItem, f.opensItem = f.opensItem, false
			f.lines = append(f.lines, l)
			l.opensBlock = false
		}
		l.number++
	}
}

func (f *flattener) lineAt(offset int) int {
	if offset > f.offset {
		f.number += strings.Count(f.source[f.offset:offset], "\n")
		f.offset = offset
	}
	return f.number
}
