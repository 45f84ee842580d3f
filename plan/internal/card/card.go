// Package card reads the cards of one file of a plan, as they are written. What their dependencies refer to is for the caller to say.
package card

import (
	"strings"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// Card is one card.
type Card struct {
	ID, Title string
	// Noun is the word before the id, if any, as the function Noun spells it.
	Noun string
	// The card runs from Line to End.
	Line, End int
	// Others holds the first and the last line of each of its other parts, if it is given in several tables, or in a section too.
	Others [][2]int
	// Text is the card as markdown.
	Text string
	// Files holds paths and globs, with their braces expanded. FilesLine is the line of the first.
	Files     []string
	FilesLine int
	// FilesOf holds the words among its files that may be ids, as in "S1's files".
	FilesOf []string
	// Named holds the paths that it names outside its Files.
	Named []Path
	// Needs holds the text of each line of its dependencies, and Blocks that of the cards that depend on it.
	Needs, Blocks []Value
	// HasNeedsField is set when it has a field or a column for its dependencies, even an empty one.
	HasNeedsField bool
	// Loose holds its text that is in no field.
	Loose []Loose
	// Parent is the card that it is written inside, if any. Parts holds the Key of each step or task that is only a part of it.
	Parent *Card
	Parts  map[string]bool
	// Minutes is 0 when the card has no budget.
	Minutes int
	Wave    Wave
	// Groups holds the Key of each heading that the card is under, such as that of "Phase 2".
	Groups []string

	// hasSection is set when a section gives it, and row is the first row that does. rowHasFiles is set when a row has files.
	hasSection, rowHasFiles bool
	row                     *section
	// lastDir is the directory of the last of its files that has one.
	lastDir string
}

// Value is one line of a field.
type Value struct {
	Text string
	Line int
	// Exact is set on an entry of a YAML list, which is an id and never prose.
	Exact bool
	// InPart is set within a step or a task of the card, where an id may be that of another part.
	InPart bool
}

// Wave is the wave that a plan declares for a card. Each phase counts its own waves.
type Wave struct {
	Declared bool
	Phase    string
	Number   int
}

// Unread is something that may be a card, or part of one, and that could not be read.
type Unread struct {
	Line          int
	Message, Next string
}

// Outside is a section that is no card. It runs from Line to End, and may have cards under it.
type Outside struct {
	Title     string
	Line, End int
	// Group is the Key of its title's id, as in Card.Groups. Around holds the first and the last line of the nearest section that has cards.
	Group  string
	Around [2]int
	// Needs and Blocks hold the lines that it labels so, and Text the others that are in no field.
	Needs, Blocks []Value
	Text          []Loose
}

// File is what one file holds.
type File struct {
	Cards    []*Card
	Unread   []Unread
	Outside  []Outside
	Comments []Comment
	// Lines holds the file's lines, from the first.
	Lines []string
	// Body holds those that a reader sees, below the front matter.
	Body []markdown.Line
	// Hidden holds, as code, the lines of each comment that has several, and of front matter that is no card.
	Hidden [][]markdown.Line
}

// Read reads a file. Its name gives the id of a card whose front matter has none.
func Read(name, text string) File {
	text = words.WithLineFeeds(words.WithoutEscapes(words.Decode(text)))
	f := &File{Lines: strings.Split(text, "\n")}
	matter, body := markdown.CutFrontMatter(text)
	root := &section{line: 1, end: len(f.Lines)}
	f.readFrontMatter(root, name, matter)
	lines, unclosed := markdown.Lines(body)
	if unclosed > 0 {
		f.refuse(unclosed, "This code block or comment is never closed, so no card below it can be read.", "Close it.")
	}
	f.readSections(root, lines)
	f.Body = lines
	f.collect(root)
	f.readComments(matter, body)
	if root.id == "" {
		f.hide(matter, 1)
	}
	return *f
}

// hide adds to Hidden a text that starts on a line, if it has several.
func (f *File) hide(text string, first int) {
	var lines []markdown.Line
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, markdown.Line{Text: line, Number: first + i, Fenced: true})
		}
	}
	if len(lines) > 1 {
		f.Hidden = append(f.Hidden, lines)
	}
}

// hasLostCharacter reports whether text has a byte that is not UTF-8, or the mark that replaces one.
func hasLostCharacter(text string) bool { return strings.ContainsRune(text, utf8.RuneError) }

func (f *File) refuseEncoding(line int) {
	f.refuse(line, "This line has a character that is not UTF-8, so its ids or paths cannot be read.", "Save the file as UTF-8.")
}

func (f *File) refuse(line int, message, next string) {
	f.Unread = append(f.Unread, Unread{line, message, next})
}
