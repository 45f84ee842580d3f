package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// The levels of what opens a section, below those of markdown's headings.
const (
	boldWaveLevel = 7 + iota
	outerItemLevel
	boldLevel
	rowLevel
)

// section is a whole file, a heading or a bold line with all that is under it, or a row of a table.
type section struct {
	heading
	// level is 0 for a file. The section runs from line to end.
	level, line, end int
	fields           []field
	// depth counts the list items around the line that opens it.
	depth  int
	loose  []Loose
	titles []title
	// parts is what Card.Parts is.
	parts    map[string]bool
	children []*section

	// isField is set when the heading is a field's label, as in "### Files".
	isField bool
	// phase is what a file's front matter gives, and rowText a row as a card in markdown.
	phase, rowText string
	// holdsCards is set by settle, when there is a card below the section.
	holdsCards bool
	// isAmongCards is set when the section right above it holds some.
	isAmongCards bool
	// around is the nearest section above it that is a card or holds some. columns is the header of a row's table.
	around  *section
	columns []string
}

func (s *section) style() style { return style{s.level, s.noun, Shape(s.id)} }
func (s *section) isWave() bool { return s.noun == "wave" }
func (s *section) key() string  { return Key(s.noun + " " + s.id) }

// isCard reports whether the section is a card. One that only gives the dependencies of the cards under it is not.
func (s *section) isCard() bool {
	if s.id == "" || s.isWave() {
		return false
	}
	return slices.ContainsFunc(s.fields, field.isFiles) || len(s.fields) > 0 && !s.holdsCards
}

// mayBeCard reports whether a section that is still being read has an id and a field.
func (s *section) mayBeCard() bool { return s.id != "" && len(s.fields) > 0 }

// isAround reports whether a section with no files of its own is over a card with the heading h, as 2 is over 2.1.
func (s *section) isAround(h heading) bool {
	isOuter := s.level == outerItemLevel || strings.HasPrefix(h.id, s.id+".")
	return isOuter && !slices.ContainsFunc(s.fields, field.isFiles)
}

func (s *section) fieldsOf(k kind) (found []field) {
	for _, f := range s.fields {
		if f.kind == k {
			found = append(found, f)
		}
	}
	return found
}

// settle gives a section with an id the fields of its parts, such as "#### Details" or "**Step 2**", and sets holdsCards.
func (s *section) settle() {
	for _, child := range s.children {
		child.settle()
	}
	if s.id != "" && !s.isWave() {
		s.takeParts(s)
	}
	s.holdsCards = slices.ContainsFunc(s.children, (*section).isOrHoldsCard)
}

func (s *section) isOrHoldsCard() bool { return s.holdsCards || s.isCard() }

// takeParts moves the fields of the sections below parent that are only parts of s to s, and removes those sections.
func (s *section) takeParts(parent *section) {
	// Where there are cards, a heading beside them that has no id is not a part, but a card that lacks one.
	cardLevels := map[int]bool{}
	for _, child := range parent.children {
		cardLevels[child.level] = cardLevels[child.level] || child.isCard() && !s.hasPart(child)
	}
	parent.children = slices.DeleteFunc(parent.children, func(child *section) bool {
		if cardLevels[child.level] && !child.isField || !s.hasPart(child) {
			return false
		}
		s.take(child)
		s.takeParts(child)
		child.holdsCards = slices.ContainsFunc(child.children, (*section).isOrHoldsCard)
		return len(child.children) == 0
	})
}

// take moves what a part holds to s.
func (s *section) take(part *section) {
	if part.id != "" {
		if s.parts == nil {
			s.parts = map[string]bool{}
		}
		s.parts[Key(part.id)] = true
		for _, f := range part.fields {
			for i := range f.values {
				f.values[i].InPart = true
			}
		}
	}
	s.fields, s.loose, s.titles = append(s.fields, part.fields...), append(s.loose, part.loose...), append(s.titles, part.titles...)
	part.fields, part.loose, part.titles = nil, nil, nil
}

// hasPart reports whether a section below s is no card of its own.
func (s *section) hasPart(below *section) bool {
	if below.id == "" {
		// "## 5. Slices" only numbers a chapter, and what is under it is not its part.
		return below.isField || len(s.fields) > 0 || !s.isOnlyNumbered()
	}
	if len(s.fields) == 0 && (s.isOnlyNumbered() || slices.Contains(groupNouns, s.noun)) {
		return false
	}
	// A file that is one card, by its front matter, numbers its own tasks.
	isOwnTask := s.level == 0 && strings.HasSuffix(below.noun, "task")
	mayBeStep := below.isOnlyNumbered() || isOwnTask
	isStep := below.noun == "step" || mayBeStep && slices.ContainsFunc(s.fields, field.isFiles)
	return isStep || strings.HasPrefix(Shape(below.id), "ac#")
}

// sectionReader builds the sections of a file, a line at a time.
type sectionReader struct {
	*File
	// open holds the section of the line and those around it, the file first.
	open   []*section
	fields fieldReader
	table  *table
}

func (f *File) readSections(root *section, lines []markdown.Line) {
	r := sectionReader{File: f, open: []*section{root}}
	for i, line := range lines {
		if title, level := markdown.CutHTMLHeading(line.Text); level > 0 && !line.Fenced {
			lines[i].Text, lines[i].Level = title, level
		}
	}
	for i, line := range lines {
		switch {
		case line.Fenced:
			r.fields.read(r.current(), line)
		case r.readTable(line, lines[i+1:]):
		case line.Level > 0:
			r.openSection(line, line.Level, readHeading(line.Text))
		case r.openAtOuterItem(line, lines[i+1:]):
		case !r.openAtLine(line, lines[i+1:]):
			r.current().noteTitle(line, lines[i+1:])
			r.fields.read(r.current(), line)
		}
	}
}

func (r *sectionReader) current() *section { return r.open[len(r.open)-1] }

// openAtOuterItem opens a section at an item of a list whose cards are nested in it, as 2.1 is in "2. API", and reports whether it did.
func (r *sectionReader) openAtOuterItem(line markdown.Line, below []markdown.Line) bool {
	current := r.current()
	isInCard := current.mayBeCard() && line.Depth > current.depth
	if !line.OpensItem || isInCard || isFieldLine(line.Text) {
		return false
	}
	h := readHeading(line.Text)
	if number, _, _ := strings.Cut(strings.TrimSpace(r.Lines[line.Number-1]), ". "); words.IsNumber(number) {
		h.id = cmp.Or(h.id, number)
	}
	first := slices.IndexFunc(below, func(inner markdown.Line) bool { return inner.Depth <= line.Depth || !isFieldLine(inner.Text) })
	if first < 0 || below[first].Depth <= line.Depth || !headsFields(below[first], below[first+1:]) {
		return false
	}
	if readHeading(below[first].Text).id == "" || slices.ContainsFunc(below[:first], isFilesLine) {
		return false
	}
	r.openSection(line, outerItemLevel, h)
	return true
}

func isFilesLine(line markdown.Line) bool {
	found, _, _ := splitFields(line.Text, line.Number)
	return slices.ContainsFunc(found, field.isFiles)
}

// openAtLine opens a section at a line that starts with an id, if it is bold or heads some fields, and reports whether it did.
func (r *sectionReader) openAtLine(line markdown.Line, below []markdown.Line) bool {
	isBold := markdown.OpensInBold(line.Text)
	if !isBold && !headsFields(line, below) {
		return false
	}
	h, level := readHeading(line.Text), boldLevel
	if h.id == "" && headsFields(line, below) {
		h.id = r.numberOf(line)
	}
	if card := r.current(); !isBold && card.mayBeCard() && !card.isAround(h) {
		if Shape(h.id) != Shape(card.id) {
			return false
		}
		level = card.level
	}
	if slices.Contains(groupNouns, h.noun) {
		level = boldWaveLevel
	}
	// Steps often follow a list of files, and markdown then joins the two lists.
	isEntry := r.fields.listsUnderLabel(line) && h.noun != "step" && !r.isNextCard(line, h)
	isValue := isEntry || !isBold && r.fields.awaitsValue(r.current())
	isOfField := isValue || isFieldLine(line.Text)
	if h.id == "" || isOfField || r.current().isPlacedBy(line, h, below) {
		return false
	}
	if len(r.current().fields) == 0 && h.listsCards(below) {
		return false
	}
	if h.noun == "wave" {
		// A bold wave ends the card above it, though that has a heading.
		if card := r.current(); card.mayBeCard() {
			level = min(level, card.level)
		}
	}
	r.openSection(line, level, h)
	return true
}

// numberOf returns the number of an item in a list of cards, or "" for any other line. A list in a card is of its own steps.
func (r *sectionReader) numberOf(line markdown.Line) string {
	number, _, _ := strings.Cut(strings.TrimSpace(r.Lines[line.Number-1]), " ")
	current := r.current()
	isInCard := current.id != "" && (!current.isOnlyNumbered() || current.depth != line.Depth)
	if number = strings.TrimRight(number, ".)"); !words.IsNumber(number) || isInCard {
		return ""
	}
	return number
}

// isNextCard reports whether a line that markdown puts in a card's list of files is written as that card is: "- [ ] **U2**".
func (r *sectionReader) isNextCard(line markdown.Line, h heading) bool {
	current := r.current()
	isLike := line.Depth == current.depth && Shape(h.id) == Shape(current.id)
	return isLike && current.fields[len(current.fields)-1].isFiles()
}

// isPlacedBy reports whether a line such as "**Sprint:** 2" says where the section belongs, and opens no other.
func (s *section) isPlacedBy(line markdown.Line, h heading, below []markdown.Line) bool {
	label, _ := cutLabel(line.Text)
	isField := s.id != "" && label == h.noun && s.noun != label
	if !isField || !IsGroupNoun(label) && label != "pr" {
		return false
	}
	headsOtherFiles := len(below) > 0 && isFieldLine(below[0].Text) && slices.ContainsFunc(s.fields, field.isFiles)
	return !headsOtherFiles || h.title == ""
}

// headsFields reports whether a line is followed by a field that is under it, and not an item beside it.
func headsFields(line markdown.Line, below []markdown.Line) bool {
	if !line.OpensBlock || len(below) == 0 || below[0].Level > 0 {
		return false
	}
	isInSameItem := below[0].Depth == line.Depth && below[0].OpensBlock && !below[0].OpensItem
	isAbove := line.Depth == 0 || below[0].Depth > line.Depth || isInSameItem
	return isAbove && !isFieldLine(line.Text) && isFieldLine(below[0].Text)
}

func (r *sectionReader) openSection(line markdown.Line, level int, h heading) {
	for r.current().level >= level {
		r.current().end = line.Number - 1
		r.open = r.open[:len(r.open)-1]
	}
	s := &section{heading: h, level: level, line: line.Number, end: len(r.Lines), depth: line.Depth}
	if root := r.open[0]; root.title == "" && level == 1 {
		root.title = h.title
	}
	r.current().children = append(r.current().children, s)
	r.open, r.fields = append(r.open, s), fieldReader{}
	if h.id == "" {
		s.isField = r.fields.readHeading(s, line)
	} else {
		s.readTitle(line)
	}
	if s.isWave() || IsGroupNoun(s.noun) && !strings.ContainsAny(s.title, "./") { // its title may list its cards
		s.loose = append(s.loose, Loose{Text: s.title, Line: line.Number, Label: s.noun + " " + s.id, Rest: s.title})
	} else if !s.isField {
		s.loose = append(s.loose, Loose{Text: s.title, Line: line.Number})
	}
	if h.id == "" && !s.isField {
		r.fields.otherLabel = labelOf(h.title)
	}
}

// readTitle reads the fields on the line of a card's title, as in "S2 Refunds (depends on S1)".
func (s *section) readTitle(line markdown.Line) {
	if !words.ContainsAny(s.title, "(", ":") {
		return
	}
	found, loose, _ := splitFields(line.Text, line.Number)
	s.fields, s.loose = append(s.fields, found...), loose
	if len(found) > 0 {
		titleAlone := readHeading(line.Text[:found[0].offset])
		s.title = strings.TrimRight(titleAlone.title, "(,;|·—– ")
	}
}
