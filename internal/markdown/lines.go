package markdown

import (
	"strings"
	"unicode"

	"github.com/gavel/gavel/internal/words"
)

// Line is one line of a document that a reader sees, without the marks of its heading, list or quote, and without a tick box.
type Line struct {
	Text string
	// Number counts from 1.
	Number int
	// Level is a heading's, and 0 for any other line.
	Level int
	// Depth counts the list items around the line.
	Depth int
	// OpensBlock is set on the first line of a paragraph, heading or fence, and OpensItem on the first line of a list item.
	OpensBlock, OpensItem bool
	// Fenced is set on a line of a fenced code block.
	Fenced bool
}

// Lines returns the lines of source that are not blank or in a comment. source must end its lines with line feeds.
// It reads markdown as people type it: an indented block is text, "•" opens an item, and "##Title" is a heading.
//
// When a fence or a comment is never closed, and so takes the rest of the document, unclosed is the line that opens it.
func Lines(source string) (lines []Line, unclosed int) {
	source = words.WithoutEscapes(source)
	r := lineReader{written: strings.Split(source, "\n")}
	r.lines = make([]Line, 0, len(r.written))
	r.read(source, 0, 0)
	return r.lines, r.unclosed
}

type lineReader struct {
	// written holds the lines of the source, as they are there.
	written   []string
	lines     []Line
	unclosed  int
	opensItem bool
	// inIndented is set while an indented block is read again as a document.
	inIndented bool
}

// read adds the lines of source, which comes after linesBefore lines and inside outerDepth items.
func (r *lineReader) read(source string, linesBefore, outerDepth int) {
	// depths[n] counts the items among the first n items and quotes around a block.
	depths := []int{outerDepth}
	Walk(withUsualMarks(source), CommentsOnly, func(b Block) {
		depths = depths[:b.Depth+1]
		depth := depths[b.Depth]
		b.Line += linesBefore
		if b.Closer != "" && !r.inIndented {
			r.unclosed = b.Line
		}
		switch {
		case b.Kind == Item:
			depths, r.opensItem = append(depths, depth+1), true
		case b.Kind == Quote:
			depths = append(depths, depth)
		case b.Kind == IndentedCode && !r.inIndented:
			r.inIndented = true
			r.read(b.Text, b.Line-1, depth)
			r.inIndented = false
		case b.Kind == FencedCode:
			r.add(b.Text, Line{Number: b.Line + 1, Depth: depth, Fenced: true})
		case b.Closer == "":
			r.add(WithoutComments(b.Text), Line{Number: b.Line, Depth: depth, Level: b.Level})
		}
	})
}

// add adds the lines of one block. line describes the first.
func (r *lineReader) add(block string, line Line) {
	line.OpensBlock = true
	for text := range strings.SplitSeq(block, "\n") {
		if line.Text = withoutTickBox(strings.TrimSpace(text)); line.Text != "" {
			line.OpensItem, r.opensItem = r.opensItem, false
			r.lines = append(r.lines, r.asIndented(line))
			line.OpensBlock = false
		}
		line.Number++
	}
}

// asIndented takes a line that is not indented out of the list above it, though CommonMark joins it to the last item.
func (r *lineReader) asIndented(line Line) Line {
	if !line.OpensBlock && !words.HasAnyPrefix(r.written[line.Number-1], " ", "\t", ">", "\u00a0") {
		line.Depth = 0
	}
	return line
}

func withoutTickBox(text string) string {
	if words.HasAnyPrefix(text+" ", "[ ] ", "[x] ", "[X] ", "[~] ", "[-] ") {
		return strings.TrimSpace(text[len("[ ]"):])
	}
	return text
}

// withUsualMarks respells the bullets, headings and spaces that people type and CommonMark does not know.
func withUsualMarks(source string) string {
	var out strings.Builder
	out.Grow(len(source))
	for line := range strings.Lines(strings.ReplaceAll(source, "\u00a0", " ")) {
		text := strings.TrimLeft(line, " \t")
		out.WriteString(line[:len(line)-len(text)])
		hashes := words.LeadingRun(text, '#')
		if hashes > 1 && strings.IndexFunc(text, unicode.IsLetter) == hashes {
			text = text[:hashes] + " " + text[hashes:]
		} else if words.HasAnyPrefix(text, "•", "◦", "▪", "●", "☐", "☑", "– ") {
			text = "- " + strings.TrimLeft(text, "•◦▪●☐☑– \t")
		}
		out.WriteString(text)
	}
	return out.String()
}

// CutFrontMatter splits a document at the end of the YAML between the two lines of "---" that open it.
// Both parts keep their line numbers: blank lines take the place of all that comes before each.
func CutFrontMatter(source string) (matter, body string) {
	opening, rest, _ := strings.Cut(strings.TrimLeft(source, " \t\n"), "\n")
	first := ""
	for first = range strings.Lines(rest) {
		if first = strings.TrimSpace(first); first != "" && first[0] != '#' {
			break
		}
	}
	key, _, hasColon := strings.Cut(first, ":")
	startsWithKey := hasColon && strings.IndexFunc(key, unicode.IsLetter) == 0
	if strings.TrimSpace(opening) != "---" || !startsWithKey {
		return "", source
	}
	start := len(source) - len(rest)
	end := start
	for line := range strings.Lines(rest) {
		if mark := strings.TrimRight(line, " \t\n"); mark == "---" || mark == "..." {
			return blankLines(source[:start]) + source[start:end], blankLines(source[:end]) + source[end+len(mark):]
		}
		end += len(line)
	}
	return "", source
}

func blankLines(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// OpensInBold reports whether a line starts with bold text, perhaps after an emoji.
func OpensInBold(line string) bool {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r == ' ' || r > unicode.MaxASCII && !words.IsAlphanumeric(r) })
	return words.HasAnyPrefix(line, "**", "__", "<b>", "<strong>")
}

// CutHTMLHeading returns the text and the level of a line such as <h3>Title</h3>. For any other line, level is 0.
func CutHTMLHeading(line string) (title string, level int) {
	if !words.HasAnyPrefix(line, "<h", "<H") {
		return "", 0
	}
	tag, rest, _ := strings.Cut(line, ">")
	if level = strings.IndexByte("123456", (tag + " ")[len("<h")]) + 1; level > 0 {
		title, _, _ = strings.Cut(rest, "</"+tag[1:len("<h1")])
	}
	return strings.TrimSpace(title), level
}
