// Package criteria reads the definition of done from a brief, in the styles in which teams write one.
package criteria

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// Criterion is one thing that a brief asks to be true of the change.
type Criterion struct {
	// ID is unique in a brief. It is the criterion's own or, if that is missing or taken, its position from 1.
	ID string
	// OwnID is the id that it starts with, if any, though another may have it too.
	OwnID string
	// Text is its words and all that is under it, on one line, without its id and without emphasis.
	Text string
	// Source is its first line, as the brief has it.
	Source string
	// Item is all of it, as an item of a markdown list.
	Item string
	// Line counts from 1. Section is the outermost one that announces it or, if none does, the one that it is in.
	Line    int
	Section *Section
	// Tests holds the names of the tests that must pass for it, which it or the text under it names.
	Tests []string
	// Runs holds the commands and the files of tests that it says must pass.
	Runs []Run
	// AsksForARun is set if it is about the result of tests or of a command, which no text can show.
	AsksForARun bool
	// AsksForMore is set if it says more than that its Tests and Runs pass, so that they alone do not show it.
	AsksForMore bool
}

// Read returns the criteria of a brief, in order. They are the items, rows, paragraphs and sub-headings under a heading or label such as
// "Acceptance criteria", whatever has an id such as FR-001, and each "Scenario:". A tick says nothing.
func Read(brief string) []Criterion { return ReadNamed(brief, func(string) bool { return false }) }

// ReadNamed is Read, but whatever starts with an id that isNamed accepts is a criterion too, of any kind and under any title.
func ReadNamed(brief string, isNamed func(id string) bool) []Criterion {
	if brief == "" {
		return nil
	}
	r := &reader{isNamed: isNamed}
	// The keys of front matter are labels like any other. A nested one is an item.
	matter, body := markdown.CutFrontMatter(words.WithLineFeeds(jsonAsList(words.WithoutMark(brief))))
	for _, part := range []string{markSyntax().nestedKey.ReplaceAllString(matter, "$1- $2"), asMarkdown(body)} {
		lines, _ := markdown.Lines(part)
		r.scopes = []scope{{section: newDocument()}}
		for i, line := range lines {
			r.line = line
			r.read(line, lines[i+1:])
		}
		r.line.Number = strings.Count(part, "\n") + 2
		for len(r.scopes) > 0 {
			r.closeScope()
		}
	}
	slices.SortStableFunc(r.found, func(a, b *draft) int { return a.line - b.line })
	return numbered(r.found)
}

// draft is a criterion as it is written. text holds its own lines, and more those under it.
type draft struct {
	id, source string
	line       int
	section    *Section
	// group is the label that it is nested under, such as "API".
	group string
	text  []string
	more  []markdown.Line
	// isLoose is set when it is no item of a list, so that the next line may start another.
	isLoose bool
	// isExample is set for a scenario that opens with "Example:".
	isExample bool
}

func (d *draft) addDetail(line markdown.Line) {
	if line.Depth > 0 || !isField(line.Text) {
		d.more = append(d.more, line)
	}
}

// details returns each item, paragraph or line of code under the criterion.
func (d *draft) details() []string {
	var all strings.Builder
	for _, line := range d.more {
		if line.OpensBlock || line.Fenced || isRow(line) {
			all.WriteString("\n" + line.Text)
		} else {
			all.WriteString(" " + line.Text)
		}
	}
	return strings.FieldsFunc(strings.TrimSpace(all.String()), func(r rune) bool { return r == '\n' })
}

// fullText returns the criterion with its details.
func (d *draft) fullText(details []string) string {
	var text strings.Builder
	own, separator := withoutID(strings.Join(d.text, " ")), ": "
	for _, detail := range details {
		if own != "" {
			text.WriteString(strings.TrimRight(own, ".:;") + separator)
			separator = "; "
		}
		own = markdown.Plain(detail)
	}
	return cmp.Or(text.String()+own, d.id)
}

func (d *draft) item(details []string) string {
	lines := append([]string{strings.Join(d.text, " ")}, details...)
	if d.group != "" {
		lines[0] += " (" + d.group + ")"
	}
	return "- " + strings.Join(lines, "\n  - ") + "\n"
}

func numbered(drafts []*draft) (all []Criterion) {
	taken := map[string]bool{}
	ownIDs := make([]string, len(drafts))
	for i, d := range drafts {
		if ownIDs[i] = d.id; taken[words.Phrase(d.id)] {
			d.id = ""
		}
		taken[words.Phrase(d.id)] = true
	}
	for i, d := range drafts {
		text := strings.Join(d.text, " ")
		wording := text
		if id, _ := cutID(text); id != "" {
			_, wording, _ = strings.Cut(text, id)
		}
		if d.id == "" {
			d.id = strconv.Itoa(i + 1)
			for taken[d.id] { // another has that number as its own
				d.id += "b"
			}
		}
		details := d.details()
		wording = withCodeMarked(wording + "\n" + strings.Join(details, "\n"))
		c := Criterion{ID: d.id, OwnID: ownIDs[i], Text: d.fullText(details), Source: d.source}
		c.readProof(wording)
		c.Item, c.Line, c.Section = d.item(details), d.line, d.section
		if d.group != "" {
			c.Text = d.group + ": " + c.Text
		}
		all = append(all, c)
	}
	return all
}

// readProof sets what must pass for a criterion, given its markdown.
func (c *Criterion) readProof(wording string) {
	c.Tests = namedTests(wording)
	c.Runs, c.AsksForARun = runsIn(wording)
	c.AsksForARun = c.AsksForARun || c.AsksThatNoTestIsSkipped()
	if offersTests := c.Tests != nil || slices.ContainsFunc(c.Runs, func(r Run) bool { return r.Tests != nil }); offersTests {
		return
	}
	if c.Tests = testsIn(wording); c.Tests != nil {
		c.AsksForMore, c.AsksForARun = true, c.AsksForARun || saysItPasses(words.Phrase(wording))
	} else if c.Runs != nil {
		c.AsksForMore = asksForMoreThanRuns(wording)
	}
}
