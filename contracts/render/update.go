package render

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	markerPrefix = "<!-- gavel:"
	beginMarker  = markerPrefix + "begin -->"
	endMarker    = markerPrefix + "end -->"
)

// UpdateBody returns a pull request's description with gavel's part replaced by body, a result of [PRBody].
// A description with no such part gets body at its end. The author's text is never changed.
//
// A marker counts only on a line of its own, outside code and quotes. Where markers do not form exactly
// one pair, nothing shows whose text lies between them, so that is an error which names the line.
// If the whole would pass GitHub's size limit, body's largest folds are emptied.
func UpdateBody(description, body string) (string, error) {
	if !strings.HasPrefix(body, beginMarker) || !strings.HasSuffix(body, endMarker+"\n") {
		return "", errors.New("the new part has no markers: pass a result of PRBody")
	}
	before, after, err := aroundOurPart(description)
	if err != nil {
		return "", err
	}
	newline := "\n"
	if strings.Contains(description, "\r\n") {
		newline = "\r\n"
	}
	spell := func(body string) string { return strings.ReplaceAll(strings.TrimSuffix(body, "\n"), "\n", newline) }
	if after == nil {
		before += strings.ReplaceAll(separatorAfter(description), "\n", newline)
		after = &newline
	}
	room := descriptionLimit - utf8.RuneCountInString(before) - utf8.RuneCountInString(*after)
	// A description that is over the limit by itself is not GitHub's.
	for room > 0 && utf8.RuneCountInString(spell(body)) > room {
		shorter := emptyLargestFold(body)
		if len(shorter) >= len(body) {
			return "", fmt.Errorf("the description leaves too little of GitHub's %s characters for the review: shorten it, or post the review as a comment", number(descriptionLimit))
		}
		body = shorter
	}
	return before + spell(body) + *after, nil
}

// marker is where one of the two markers stands in a description.
type marker struct {
	text string
	at   int
}

// aroundOurPart returns the text before gavel's part and after it. With no such part, after is nil.
func aroundOurPart(description string) (before string, after *string, err error) {
	markers := findMarkers(description)
	if len(markers) == 0 {
		return description, nil, nil
	}
	for i, m := range markers {
		if i > 1 || (m.text == beginMarker) != (i == 0) || len(markers) == 1 {
			return "", nil, fmt.Errorf("line %d of the description has a stray %s: keep one pair of markers around gavel's part, or delete them all",
				1+strings.Count(description[:m.at], "\n"), m.text)
		}
	}
	rest := description[markers[1].at+len(endMarker):]
	return description[:markers[0].at], &rest, nil
}

// findMarkers returns the markers that have a line to themselves, in a block of HTML at the top level.
func findMarkers(description string) []marker {
	if !strings.Contains(description, markerPrefix) {
		return nil
	}
	source := strings.TrimPrefix(description, "\uFEFF")
	var markers []marker
	for n := parseBlocks(source).FirstChild(); n != nil; n = n.NextSibling() {
		if n.Kind() != ast.KindHTMLBlock {
			continue
		}
		for i := range n.Lines().Len() {
			line := n.Lines().At(i)
			raw := source[line.Start:line.Stop]
			if m := strings.TrimSpace(raw); m == beginMarker || m == endMarker {
				markers = append(markers, marker{m, len(description) - len(source) + line.Start + strings.Index(raw, m)})
			}
		}
	}
	return markers
}

func parseBlocks(markdown string) ast.Node {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader([]byte(markdown)))
}

// separatorAfter returns what must follow the author's text for gavel's part to start a block of its own:
// a blank line, and before it the end of any fence or comment that the author left open.
func separatorAfter(description string) string {
	if strings.TrimPrefix(description, "\uFEFF") == "" {
		return ""
	}
	lineEnd := when(!strings.HasSuffix(description, "\n"), "\n")
	tildes := strings.Repeat("~", longestRun(description, '~', 3))
	for _, closer := range []string{"", strings.Repeat("`", longestRun(description, '`', 3)) + "\n", tildes + "\n", "-->\n", "</pre>\n"} {
		probe := description + lineEnd + closer + "\n" + beginMarker + "\n\n" + endMarker + "\n"
		if len(findMarkers(probe)) == 2 && parseBlocks(probe).LastChild().Lines().Len() == 1 {
			return lineEnd + closer + "\n"
		}
	}
	return lineEnd + "\n"
}

// emptyLargestFold replaces the content of one of body's outermost folds by a note.
func emptyLargestFold(body string) string {
	var at, depth, start, from, to int
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, "<details") {
			if depth++; depth == 1 {
				start = at + len(line)
			}
		} else if line == foldEnd+"\n" {
			if depth--; depth == 0 && at-start > to-from {
				from, to = start, at
			}
		}
		at += len(line)
	}
	return body[:from] + "\n_Not shown, to fit the size limit. `--format markdown` has it._\n\n" + body[to:]
}
