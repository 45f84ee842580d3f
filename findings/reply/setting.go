package reply

import (
	"slices"
	"strings"
)

// A setting says how a JSON value stands in the text around it.
type setting struct {
	startsLine bool // nothing but marks comes before it on its line
	bare       bool // it starts a line outside any fence, as a program's output does
	apart      bool // it is a block of its own, and is not introduced as an example
	code       bool // it is among code in some other language
	quoted     bool // it is in a diff, whose text is the change's and not the reviewer's
}

// maxLead is the most text that can come before a value that starts its line, such as "```json" or "<review>".
const maxLead = 32

func (s *scanner) settingOf(start, end int) setting {
	fenced := s.fence.size > 0
	opensFence := fenced && start == s.fenceBody
	at := setting{quoted: fenced && s.fence.isDiff()}
	at.code = at.quoted || fenced && !s.fence.holdsJSON() && !opensFence
	at.startsLine = start-s.indent <= maxLead && isMarks(s.text[s.indent:start])
	at.bare = !fenced && (start == s.indent || s.text[s.indent:start] == "[ERROR] ")
	at.startsLine = at.startsLine || at.bare
	if !at.startsLine || at.code {
		return at
	}

	after, _, _ := strings.Cut(s.text[end:min(len(s.text), end+2*maxLead)], "\n")
	opening := s.line
	if fenced {
		next := skipSpace(s.text, end)
		fills := opensFence && s.fence.holdsJSON() && (next == len(s.text) || s.text[next] == s.fence.mark)
		at.apart, opening = fills, s.fenceLine
	} else {
		// One space is how a diff marks a line of context.
		at.apart = isMarks(after) && (s.text[s.line:s.indent] != " " || s.line == s.proseFrom)
	}
	at.apart = at.apart && (opening <= s.proseFrom+1 || !introducesExample(s.text[s.proseFrom:opening]))
	return at
}

// isMarks reports whether text holds only what may wrap a value on its line: backticks, or a tag.
func isMarks(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" {
		return true
	}
	if text[0] == '<' {
		return strings.IndexByte(text, '>') == len(text)-1
	}
	rest := strings.TrimLeft(text, "`")
	return rest != text && (rest == "" || strings.EqualFold(rest, "json"))
}

func endsLine(text string) bool {
	text = strings.TrimLeft(text, " \t\r")
	return text == "" || text[0] == '\n'
}

// introducesExample reports whether the last sentence of text announces what a reply should look like,
// as a prompt does: "If you find nothing, answer:".
func introducesExample(text string) bool {
	const lookBack = 240
	text = strings.TrimSpace(text[max(0, len(text)-lookBack):])
	text = text[strings.LastIndexByte(text, '\n')+1:]
	if _, last, ok := cutLast(text, ". "); ok {
		text = last
	}
	said := words(text)
	has := func(wanted vocabulary) bool { return wanted.hasAny(said) }
	const orders vocabulary = " reply respond answer return output print emit use "
	switch {
	case len(said) == 0 || strings.HasSuffix(text, ".") || has(" i my here requested "):
		return false
	case has(" if when otherwise must should ") && has(orders), len(said) > 2 && orders.has(said[0]):
		return true
	}
	return has(" example template ") || has(" format ") && (has(" following this ") || len(said) == 2 && orders.has(said[0]))
}

// A fence is the mark that opens or closes a block of code. The zero value is none.
type fence struct {
	mark     byte
	size     int // the number of marks
	width    int // the bytes that the marks and the language take
	language string
	more     bool // something follows the marks
}

// fenceOf reads a line with no indentation.
func fenceOf(line string) fence {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return fence{}
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return fence{} // A code span.
	}
	name := strings.TrimLeft(info, " ")
	end := strings.IndexAny(name+" ", " \t\r{[")
	return fence{
		mark: line[0], size: len(line) - len(info), width: len(line) - len(name) + end,
		language: strings.ToLower(name[:end]), more: strings.TrimSpace(info) != "",
	}
}

func (f fence) closes(open fence) bool { return f.mark == open.mark && f.size >= open.size && !f.more }

func (f fence) isDiff() bool { return f.language == "diff" || f.language == "patch" }

func (f fence) holdsJSON() bool {
	return strings.Contains(f.language, "json") || slices.Contains([]string{"", "text", "txt", "sarif"}, f.language)
}

// unwrapMarkdown takes off a fence that a model has put around its whole reply.
func unwrapMarkdown(text string) string {
	if !strings.HasPrefix(text, "```") {
		return text
	}
	first, body, _ := strings.Cut(text, "\n")
	body, last, _ := cutLast(body, "\n")
	if open := fenceOf(first); (open.language == "markdown" || open.language == "md") && fenceOf(last).closes(open) {
		return strings.TrimSpace(body)
	}
	return text
}
