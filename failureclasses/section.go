package failureclasses

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// section gathers the class under one heading.
type section struct {
	class Class
	// certain is unset for a heading that only mentions an id, which is a class only if answers follow.
	certain bool
	entries []*entry
	// open holds the entries that the next line may continue: an answer, and a search nested in it.
	open []*entry
	// labelDepth is the list depth of the first labelled bullet. Deeper bullets are text of the ones above.
	labelDepth int
}

// entry is a label with the lines that belong to it. A note has no question.
type entry struct {
	question Question
	label    line
	text     strings.Builder
	// fence is set while the text ends inside a block of code.
	fence bool
}

// readSections returns the classes that are written as headings, and the line of each would-be heading that is none.
func readSections(lines []line) (classes []Class, strays []int) {
	var current *section
	finish := func() {
		if current != nil && (current.certain || len(current.class.labels) >= fewestAnswers) {
			classes = append(classes, current.finish())
		}
		current = nil
	}
	for i, l := range lines {
		switch {
		case (current == nil || len(current.class.labels) >= fewestAnswers) && isStrayHeading(l, lines[i+1:]):
			finish()
			strays = append(strays, l.number)
		case l.kind == headingLine && !current.takes(l, lines[i+1:]):
			finish()
			current = newSection(l)
		case current != nil:
			current.read(l)
		}
	}
	finish()
	return classes, strays
}

// newSection returns nil for a heading with no id.
func newSection(heading line) *section {
	id, title, leads := splitHeading(heading.text)
	if id == "" {
		return nil
	}
	// "FC-01 to FC-09" heads a group of classes.
	_, _, isRange := splitHeading(strings.TrimPrefix(title, "to "))
	class := Class{ID: id, Title: title, Line: heading.number, level: heading.level, labels: map[Question]int{}}
	return &section{class: class, certain: leads && !isRange}
}

// isStrayHeading reports whether l stands above answers as a class's heading would, and is not one:
// "##FC-07", "**FC-07**" or "## FC 07".
func isStrayHeading(l line, below []line) bool {
	text := strings.TrimLeft(l.text, "#*_ ")
	if l.depth > 0 || l.kind != proseLine && l.kind != headingLine || !strings.HasPrefix(text, "FC") || len(below) == 0 {
		return false
	}
	id, _, _ := splitHeading(text)
	meant := l.kind == proseLine && id != "" || id == "" && strings.IndexFunc(strings.TrimLeft(text[2:], " _#"), unicode.IsDigit) == 0
	return meant && questionOf(cutLabel(below[0].text).name) != "" && opensWithAnswers(below)
}

// takes reports whether a heading is part of the section: a label, or a sub-heading that starts no other class.
func (s *section) takes(heading line, below []line) bool {
	if s == nil {
		return false
	}
	if questionOf(cutLabel(heading.text).name) != "" {
		return true
	}
	id, _, leads := splitHeading(heading.text)
	followUp := s.certain && idKey(id) == idKey(s.class.ID) && !opensWithAnswers(below)
	return heading.level > s.class.level && (!leads || followUp)
}

// opensWithAnswers reports whether most of the five labels come soon, and before the next heading.
func opensWithAnswers(lines []line) bool {
	const soon = 40
	labels := 0
	for _, l := range lines[:min(len(lines), soon)] {
		if l.kind == headingLine {
			break
		}
		if questionOf(cutLabel(l.text).name) != "" {
			labels++
		}
	}
	return labels >= fewestAnswers
}

func (s *section) read(l line) {
	var found label
	if l.kind == proseLine || l.kind == headingLine {
		found = cutLabel(l.text)
	}
	for len(s.open) > 0 && !s.open[len(s.open)-1].holds(l, found) {
		s.open = s.open[:len(s.open)-1]
	}
	switch q := questionOf(found.name); {
	case q != "" && s.accepts(q, l, found):
		s.begin(q, l, found.rest)
	case len(s.open) > 0:
		s.open[len(s.open)-1].add(l)
	case l.opensItem || found.isNote(l.text):
		s.begin("", l, l.text)
	}
}

// accepts reports whether a known label starts an answer, and is not a word inside another one.
func (s *section) accepts(q Question, l line, found label) bool {
	first, _ := utf8.DecodeRuneInString(found.name)
	switch {
	case !l.opensBlock && (!found.marked || l.depth > 0 && unicode.IsLower(first)):
		return false
	case s.labelDepth > 0 && l.depth > s.labelDepth:
		return (q == SweepSearch || q == GuardSearch) && strings.HasPrefix(found.rest, "`")
	}
	return true
}

func (s *section) begin(q Question, l line, text string) {
	e := &entry{question: q, label: l}
	e.text.WriteString(text)
	s.entries = append(s.entries, e)
	if len(s.open) > 0 && (q == SweepSearch || q == GuardSearch) && l.depth > s.open[0].label.depth {
		s.open = append(s.open[:1], e)
	} else {
		s.open = append(s.open[:0], e)
		if q != "" && s.labelDepth == 0 {
			s.labelDepth = l.depth
		}
	}
	if _, seen := s.class.labels[q]; !seen && q != "" {
		s.class.labels[q] = l.number
	}
}

// holds reports whether l, whose first words are found, continues the entry.
func (e *entry) holds(l line, found label) bool {
	switch {
	case l.kind == breakLine:
		return false
	case l.kind == headingLine:
		return e.label.kind == headingLine && l.level > e.label.level
	case e.label.depth > 0:
		return l.depth > e.label.depth || l.depth == e.label.depth && !l.opensItem
	case l.depth > 0 || l.kind != proseLine:
		return true
	case e.question == Saw && e.text.Len() == 0:
		// What a user saw may well start like a label: "Error: no such file".
		return !strings.HasPrefix(l.text, "**") || !found.isNote(l.text)
	}
	return !found.isNote(l.text)
}

func (e *entry) add(l line) {
	code := l.kind == fencedLine || l.kind == indentedLine
	if !code && l.text[0] == '<' && plain(l.text) == "" {
		return
	}
	if e.fence && l.opensBlock {
		e.closeFence()
	}
	if e.text.Len() > 0 {
		e.text.WriteByte('\n')
	}
	if code && !e.fence {
		e.text.WriteString("```\n")
		e.fence = true
	} else if l.opensItem {
		e.text.WriteString(strings.Repeat("  ", max(0, l.depth-e.label.depth-1)) + "- ")
	}
	e.text.WriteString(l.text)
}

func (e *entry) closeFence() {
	if e.fence {
		e.text.WriteString("\n```")
		e.fence = false
	}
}

// finish returns the class. The texts of a repeated label are joined as bullets.
func (s *section) finish() Class {
	texts := map[Question][]string{}
	for _, e := range s.entries {
		e.closeFence()
		if e.text.Len() > 0 {
			texts[e.question] = append(texts[e.question], e.text.String())
		}
	}
	for q := range s.class.labels {
		*s.class.Answers.field(q) = strings.Join(texts[q], "\n- ")
	}
	s.class.notes = texts[""]
	return s.class
}
