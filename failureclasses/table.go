package failureclasses

import (
	"cmp"
	"slices"
	"strings"
)

// table is a table whose rows have ids, and whose columns have the labels of answers.
// Tables are read here because goldmark's extension pads each row to its header, which takes quadratic memory,
// and drops the cells that a bare "|" inside a code span pushes out.
type table struct {
	header []string
	// columns holds the question of each column, or "".
	columns []Question
	// answered counts the five questions that have a column.
	answered    int
	titleColumn int
	rows        []Class
	// end is the line of the last row.
	end int
}

// readTables returns the tables of classes, and rewrites the lines of every table for readSections:
// a row that starts with a label becomes a labelled paragraph, and the row of a class a break.
func readTables(lines []line) []*table {
	var tables []*table
	var current *table
	for i := range lines {
		l := &lines[i]
		switch {
		case l.kind != proseLine || !strings.Contains(l.text, "|"):
			current = nil
		case isDelimiterRow(l.text):
			l.kind = breakLine
		case i+1 < len(lines) && lines[i+1].kind == proseLine && isDelimiterRow(lines[i+1].text):
			current = newTable(l)
			tables = append(tables, current)
		case current != nil && l.opensBlock && l.text[0] != '|':
			current = nil
		case current != nil:
			current.read(l)
		}
	}
	return slices.DeleteFunc(tables, func(t *table) bool { return len(t.rows) == 0 })
}

func isDelimiterRow(text string) bool {
	return strings.Trim(text, "|-: \t") == "" && strings.Contains(text, "-") && strings.Contains(text, "|")
}

func newTable(header *line) *table {
	t := &table{header: splitRow(header.text, false), titleColumn: -1}
	for i, cell := range t.header {
		t.columns = append(t.columns, questionOf(cell))
		if t.titleColumn < 0 && isTitleColumn(cell) {
			t.titleColumn = i
		}
	}
	for _, q := range Questions() {
		if slices.Contains(t.columns, q) {
			t.answered++
		}
	}
	asParagraph(header, t.header)
	return t
}

func isTitleColumn(header string) bool {
	return slices.Contains([]string{"title", "name", "class", "failure class", "failure", "summary", "description"}, phrase(header))
}

// asParagraph turns a row of a label and its answer into a labelled paragraph.
func asParagraph(l *line, cells []string) {
	if len(cells) == 2 && questionOf(cells[0]) != "" {
		l.text, l.opensBlock = questionOf(cells[0]).Label()+": "+cellText(cells[1]), true
	} else if len(cells) == 2 {
		l.text, l.opensBlock = "Note: "+cells[0]+" "+cells[1], true
	}
}

func (t *table) read(l *line) {
	cells := splitRow(l.text, false)
	if len(cells) > len(t.header) {
		cells = splitRow(l.text, true)
	}
	cells = cells[:min(len(cells), len(t.header))]
	class := t.class(cells, l.number)
	if class.ID == "" || t.answered == 0 {
		asParagraph(l, cells)
		return
	}
	l.kind, t.end = breakLine, l.number
	t.rows = append(t.rows, class)
}

// class reads a row. Its id leads the first cell that is no answer and has one.
func (t *table) class(cells []string, number int) Class {
	class := Class{Line: number, labels: map[Question]int{}}
	for i, cell := range cells {
		if q := t.columns[i]; q != "" {
			class.labels[q] = number
			if answer := class.Answers.field(q); *answer == "" {
				*answer = cellText(cell)
			}
			continue
		}
		id, title, leads := splitHeading(cell)
		switch {
		case leads && class.ID == "":
			class.ID, class.Title = id, cmp.Or(class.Title, title)
		case i == t.titleColumn, class.Title == "" && i == 1:
			class.Title = plain(cell)
		case cell != "":
			class.notes = append(class.notes, cell)
		}
	}
	return class
}

// cellText returns a cell's markdown, with its <br> tags as line breaks.
func cellText(cell string) string {
	var out strings.Builder
	for s := range spans(cell) {
		if s.kind == proseSpan {
			s.raw = withoutTags(s.raw)
		}
		out.WriteString(s.raw)
	}
	return strings.TrimSpace(out.String())
}

// splitRow cuts a row at each "|" that has no backslash before it or, with keepCode, a code span around it.
func splitRow(row string, keepCode bool) []string {
	var cells []string
	var cell []byte
	for s := range spans(strings.TrimPrefix(row, "|")) {
		for i := range len(s.raw) {
			switch c := s.raw[i]; {
			case c == '|' && i > 0 && s.raw[i-1] == '\\':
				cell[len(cell)-1] = c
			case c == '|' && (s.kind != codeSpan || !keepCode):
				cells, cell = append(cells, strings.TrimSpace(string(cell))), cell[:0]
			default:
				cell = append(cell, c)
			}
		}
	}
	if len(cell) > 0 {
		cells = append(cells, strings.TrimSpace(string(cell)))
	}
	return cells
}

// withRows adds the classes of tables to those of sections, less the rows that only sum up a class.
func withRows(sections []Class, tables []*table) []Class {
	if len(tables) == 0 {
		return sections
	}
	titles := map[string]string{}
	for _, c := range sections {
		titles[idKey(c.ID)] = phrase(c.Title)
	}
	// fullest holds, for each id, the most answers that a table has columns for.
	fullest := map[string]int{}
	for _, t := range tables {
		for _, row := range t.rows {
			fullest[idKey(row.ID)] = max(fullest[idKey(row.ID)], t.answered)
		}
	}
	classes := sections
	for _, t := range tables {
		index := len(t.rows) > 1 && !slices.ContainsFunc(t.rows, func(row Class) bool {
			_, ok := titles[idKey(row.ID)]
			return !ok
		})
		if index || t.answered < fewestAnswers {
			continue
		}
		for _, row := range t.rows {
			title, hasSection := titles[idKey(row.ID)]
			summary := hasSection && (t.answered < len(Questions()) || strings.Contains(title, phrase(row.Title)))
			if !summary && t.answered == fullest[idKey(row.ID)] {
				classes = append(classes, row)
			}
		}
	}
	slices.SortStableFunc(classes, func(a, b Class) int { return cmp.Compare(a.Line, b.Line) })
	return classes
}
