// Package failureclasses reads a team's registry of failure classes, and holds changes to it.
//
// A failure class is a kind of bug that has answered five questions: what the user saw, which law it broke,
// where its siblings live, the one mechanism that fixes them all, and the fixture that would have caught it.
// Parse reads the registry, Lint checks its answers, Gate judges a change, and GuardHits finds recurrences.
// The package touches no file, process or clock: trees and test runs come from the caller.
package failureclasses

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest registry that Parse reads.
const MaxSize = 16 << 20

// Question names one thing that a class answers.
type Question string

// The five questions that every class answers, and the two optional searches.
const (
	Saw       Question = "saw"
	Law       Question = "law"
	Siblings  Question = "siblings"
	Mechanism Question = "mechanism"
	Fixture   Question = "fixture"

	SweepSearch Question = "sweep"
	GuardSearch Question = "guard"
)

// Questions returns the five questions in their usual order.
func Questions() []Question { return []Question{Saw, Law, Siblings, Mechanism, Fixture} }

// fewestAnswers is how many of the five labels tell an incomplete class from a summary of one, or a remark on it.
const fewestAnswers = 3

// Registry is a parsed registry. The zero value has no classes.
type Registry struct {
	// Classes are in the file's order. An id that is repeated appears each time.
	Classes []Class

	lines    []string
	unclosed unclosed
	// strays holds the lines that were meant as headings of classes, and are not.
	strays []int
	// lastTable is the header of the table of classes that ends the file, if one does.
	lastTable []string
}

// Class is one entry of a registry.
type Class struct {
	// ID is spelled as in the registry, with "FC-" in capitals.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Line is that of the heading or table row, from 1.
	Line    int     `json:"line"`
	Answers Answers `json:"answers"`

	// level is that of the heading, and 0 for a table row.
	level int
	// labels holds the line of each answer's label.
	labels map[Question]int
	notes  []string
}

// Answers holds a class's answers as markdown without comments. One that is absent is empty.
type Answers struct {
	Saw       string `json:"saw"`
	Law       string `json:"law"`
	Siblings  string `json:"siblings"`
	Mechanism string `json:"mechanism"`
	Fixture   string `json:"fixture"`
	Sweep     string `json:"sweep,omitempty"`
	Guard     string `json:"guard,omitempty"`
}

// To returns the answer to q.
func (a *Answers) To(q Question) string { return *a.field(q) }

func (a *Answers) field(q Question) *string {
	switch q {
	case Saw:
		return &a.Saw
	case Law:
		return &a.Law
	case Siblings:
		return &a.Siblings
	case Mechanism:
		return &a.Mechanism
	case Fixture:
		return &a.Fixture
	case SweepSearch:
		return &a.Sweep
	case GuardSearch:
		return &a.Guard
	}
	return new(string)
}

// Parse reads a registry saved as UTF-8, or as UTF-16 with a byte order mark, with any line endings.
// Any text is a registry, perhaps of no classes: it fails only past MaxSize, for input that is not text,
// and for the bare path that a symbolic link holds.
func Parse(src []byte) (Registry, error) {
	text, err := decode(src)
	if err != nil {
		return Registry{}, err
	}
	doc := readDocument(text)
	doc.lines = withInlineLinks(doc.lines)
	r := Registry{lines: strings.Split(text, "\n"), unclosed: doc.unclosed}
	tables := readTables(doc.lines)
	r.Classes, r.strays = readSections(doc.lines)
	r.Classes = withRows(r.Classes, tables)
	if len(tables) > 0 {
		last := tables[len(tables)-1]
		if n := len(r.Classes); n > 0 && r.Classes[n-1].level == 0 && r.Classes[n-1].Line == lastTextLine(text) {
			r.lastTable = last.header
		}
	}
	return r, nil
}

// Find returns the classes that have the given id: one, unless the registry repeats it or lacks it.
// Numbers compare as numbers, so FC-7 finds FC-07.
func (r Registry) Find(id string) []Class {
	var found []Class
	want := idKey(id)
	for _, c := range r.Classes {
		if idKey(c.ID) == want {
			found = append(found, c)
		}
	}
	return found
}

// byID groups the classes by the key of their id.
func (r Registry) byID() map[string][]*Class {
	groups := make(map[string][]*Class, len(r.Classes))
	for i := range r.Classes {
		key := idKey(r.Classes[i].ID)
		groups[key] = append(groups[key], &r.Classes[i])
	}
	return groups
}

// lineOf returns the line of q's label or, when the class lacks it, the class's own.
func (c *Class) lineOf(q Question) int {
	if line, ok := c.labels[q]; ok {
		return line
	}
	return c.Line
}

// decode returns src as UTF-8 whose lines end in a line feed.
func decode(src []byte) (string, error) {
	if len(src) > MaxSize {
		return "", fmt.Errorf("it is larger than the limit of %d MiB", MaxSize>>20)
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(src))
	if err != nil || strings.Contains(text, "\x00") {
		return "", errors.New("it is not text: save it as UTF-8")
	}
	// In a tree, a symbolic link reads as its target. Taken for an empty file, it would switch every rule off.
	if !strings.ContainsAny(text, " \r\n") && mentionsPath(text) {
		return "", fmt.Errorf("it is a symbolic link to %q: keep the file itself at this path", short(text))
	}
	return withLineFeeds(text), nil
}

func withLineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func lastTextLine(text string) int {
	return strings.Count(strings.TrimRight(text, " \t\n"), "\n") + 1
}
