package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// The headers of the columns for an id and a title, the likeliest first, as labelOf spells them. That of "#" is empty.
var (
	idHeaders    = []string{"id", "task id", "slice id", "key", "", "no", "nr", "number", "ticket", "slice", "task", "card", "story", "step", "pr"}
	titleHeaders = []string{"title", "name", "slice", "task", "card", "story", "summary", "goal", "work", "what", "description"}
)

// table is a table of cards.
type table struct {
	header, labels []string
	// id and title are columns. title is -1 when there is none.
	id, title int
	// wave is what the last row such as "| Wave 2 |" said.
	wave string
}

// readTable reads a line of a table that holds cards, or a card's fields, and reports whether it was one.
func (r *sectionReader) readTable(line markdown.Line, below []markdown.Line) bool {
	if line.Level > 0 || !strings.Contains(line.Text, "|") {
		r.table = nil
		return false
	}
	isHeader := len(below) > 0 && markdown.IsTableRule(below[0].Text) && !markdown.IsTableRule(line.Text)
	if isHeader || r.table == nil && strings.HasPrefix(line.Text, "|") {
		r.table = r.newTable(line, below, isHeader)
		return r.table != nil || r.readFieldRow(line, isHeader)
	}
	if r.table != nil && !markdown.IsTableRule(line.Text) {
		r.readRow(line)
	}
	return r.table != nil
}

// readFieldRow reads a row such as "| Files | a.go |" as a field.
func (r *sectionReader) readFieldRow(line markdown.Line, isHeader bool) bool {
	cells := markdown.Header(line.Text)
	if isHeader && !r.fields.wantsList { // the field above has its value, so the table is not more of it
		r.fields.isOpen = false
	}
	if listsFiles := isHeader && len(cells) > 1 && labelOf(cells[0]) == "file"; listsFiles && r.mayTakeFiles(cells[1]) {
		r.current().fields = append(r.current().fields, field{kind: filesField, label: "file", line: line.Number})
		r.fields = fieldReader{isOpen: true, wantsList: true}
	}
	if len(cells) != 2 || isHeader && r.fields.isOpen {
		return isHeader || markdown.IsTableRule(line.Text)
	}
	f := field{label: labelOf(cells[0]), line: line.Number}
	isColumnName := isHeader && !strings.ContainsAny(cells[1], "./0123456789")
	if f.kind = kindOf(f.label); f.kind == otherField || isColumnName {
		return markdown.IsTableRule(line.Text)
	}
	f.add(cells[1], line.Number)
	r.current().fields, r.fields = append(r.current().fields, f), fieldReader{}
	return true
}

// mayTakeFiles reports whether a table with the column "File", and another with that header, gives the files of a card that has none.
func (r *sectionReader) mayTakeFiles(header string) bool {
	s := r.current()
	saysChange := slices.Contains([]string{"action", "change", "changes"}, labelOf(header))
	isTitled := s.id != "" && !s.isOnlyNumbered() && !IsGroupNoun(s.noun)
	return saysChange && isTitled && !slices.ContainsFunc(s.fields, field.isFiles)
}

// newTable returns the table that line is the header of, or nil if it is not one of cards.
func (r *sectionReader) newTable(line markdown.Line, below []markdown.Line, hasRule bool) *table {
	t := &table{header: markdown.Header(line.Text), title: -1}
	has := map[kind]bool{}
	for _, cell := range t.header {
		label := labelOf(cell)
		t.labels, has[kindOf(label)] = append(t.labels, label), true
	}
	// "| # | File | Change |" lists the files of a card.
	listsFiles := slices.Contains(t.labels, "file") || r.fields.isOpen && r.fields.wantsList
	hasFilesOfCards := has[filesField] && !listsFiles
	if !has[needsField] && !has[blocksField] && !hasFilesOfCards {
		return nil
	}
	t.id = t.idColumn(below[:rowsAtStart(below)], hasRule)
	if t.id < 0 {
		if has[needsField] && has[filesField] {
			r.refuse(line.Number, "This table has the columns of cards, but none with their ids.", `Add a column "ID".`)
		}
		return nil
	}
	for _, name := range titleHeaders {
		if column := slices.Index(t.labels, name); t.title < 0 && column != t.id {
			t.title = column
		}
	}
	r.fields = fieldReader{}
	return t
}

// idColumn returns the column of ids, or -1. In a table with a rule under its header, the first may be, whatever it is called.
func (t *table) idColumn(rows []markdown.Line, hasRule bool) int {
	for _, name := range idHeaders {
		if column := slices.Index(t.labels, name); column >= 0 && (name == "id" || t.holdsIDs(column, rows)) {
			return column
		}
	}
	if hasRule && kindOf(t.labels[0]) == otherField && t.holdsIDs(0, rows) {
		return 0
	}
	return -1
}

// rowsSearched is how many rows are searched for an id, to tell which column holds them.
const rowsSearched = 8

func rowsAtStart(lines []markdown.Line) (n int) {
	for n < min(len(lines), rowsSearched) && strings.Contains(lines[n].Text, "|") {
		n++
	}
	return n
}

func (t *table) holdsIDs(column int, rows []markdown.Line) bool {
	return slices.ContainsFunc(rows, func(row markdown.Line) bool {
		cells := markdown.Cells(row.Text, len(t.header))
		return column < len(cells) && t.readID(cells[column], column).id != ""
	})
}

// readID reads a cell of ids. Under "ID" or "#" one word is an id, though it has no digit.
func (t *table) readID(cell string, column int) heading {
	h := readHeading(cell)
	isIDColumn := t.labels[column] == "id" || t.header[column] == "#"
	if word, rest := cutWord(h.title); h.id == "" && isIDColumn && rest == "" {
		return heading{id: word}
	}
	return h
}

func (r *sectionReader) readRow(line markdown.Line) {
	t := r.table
	cells := markdown.Cells(line.Text, len(t.header))
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	if len(filled) == 0 || slices.Equal(cells, t.header) || labelOf(filled[0]) == "total" {
		return
	}
	isAlone := len(filled) == 1 && kindOf(t.labels[min(slices.Index(cells, filled[0]), len(t.labels)-1)]) == otherField
	if h := readHeading(filled[0]); isAlone && (h.id == "" || IsGroupNoun(h.noun)) {
		if h.noun == "wave" {
			t.wave = h.id
		}
		if h.id != "" && len(r.current().fields) == 0 {
			r.openSection(markdown.Line{Text: filled[0], Number: line.Number}, boldWaveLevel, h)
		}
		return // a title between rows
	}
	if len(cells) > len(t.header) {
		r.refuse(line.Number, "This row has more cells than the table has columns.", `Write a bar inside a cell as \|.`)
		return
	}
	cells = append(cells, make([]string, len(t.header)-len(cells))...)
	s := &section{heading: t.readID(cells[t.id], t.id), level: rowLevel, line: line.Number, columns: t.labels}
	if s.id == "" {
		r.refuse(line.Number, "This row has no id.", "Give it one in the column "+t.header[t.id]+".")
		return
	}
	if noun := t.labels[t.id]; IsGroupNoun(noun) && noun != "wave" {
		s.noun = noun
	}
	if t.title >= 0 {
		s.title = cmp.Or(s.title, markdown.Plain(cells[t.title]))
	}
	s.fields = []field{{kind: waveField, values: []Value{{Text: t.wave}}}}
	s.rowText = "### " + s.id + " " + s.title + "\n\n"
	for i, cell := range cells {
		f := field{kind: kindOf(t.labels[i]), label: t.labels[i], line: line.Number}
		if f.kind == budgetField {
			f.label = words.Phrase(t.header[i]) // it may give the unit: "Budget (min)"
		}
		f.add(cell, line.Number)
		s.fields = append(s.fields, f)
		if f.kind == otherField && cell != "" {
			s.loose = append(s.loose, Loose{Text: cell, Line: line.Number, Label: f.label, Rest: cell})
		}
		if i != t.id && cell != "" {
			s.rowText += "- " + t.header[i] + ": " + cell + "\n"
		}
	}
	r.current().children = append(r.current().children, s)
}
