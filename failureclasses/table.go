package failureclasses

import (
	"cmp"
	"slices"
	"strings"
)

// table is a table whose rows have ids, and whose columns have the labels of answers.
// Tables are read here because goldmark's extension takes quadratic time on rows with "\|" in a code span,
// ends a table at a blank row, and drops the cells that a bare "|" inside a code span pushes out.
type table struct {
	header []string
	// columns holds the question of each column, or "".
	columns []Question
	// answered counts the five questions that have a column.
	answered    int
	titleColumn int
	rows        []Class
}

// readTables returns the tables of classes, and rewrites lines for readSections: a table of classes becomes breaks,
// and one of labels and answers becomes labelled paragraphs. Any other table is text.
func readTables(lines []line) []*table {
	var tables []*table
	for i := 0; i < len(lines); i++ {
		if !opensTable(lines[i:]) {
			continue
		}
		end := i + 2
		for end < len(lines) && isRow(lines[end]) && !opensTable(lines[end:]) {
			end++
		}
		if t := readTable(lines[i:end]); len(t.rows) > 0 {
			tables = append(tables, t)
			for j := i; j < end; j++ {
				lines[j].kind = breakLine
			}
		} else if len(t.header) == 2 {
			asParagraphs(lines[i:end])
		}
		i = end - 1
	}
	return tables
}

func opensTable(lines []line) bool {
	return len(lines) > 1 && lines[0].kind == proseLine && strings.Contains(lines[0].text, "|") &&
		lines[1].kind == proseLine && isDelimiterRow(lines[1].text)
}

// isRow lets a table run on past a blank line or a comment, as its writer meant it to.
func isRow(l line) bool {
	return l.kind == proseLine && (l.text[0] == '|' || !l.opensBlock && strings.Contains(l.text, "|"))
}

func isDelimiterRow(text string) bool {
	return strings.Trim(text, "|-: \t") == "" && strings.Contains(text, "-") && strings.Contains(text, "|")
}

func readTable(lines []line) *table {
	t := &table{header: splitRow(lines[0].text, false), titleColumn: -1}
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
	for _, l := range lines[2:] {
		if class := t.class(cellsOf(l.text, len(t.header)), l.number); class.ID != "" && t.answered > 0 {
			t.rows = append(t.rows, class)
		}
	}
	return t
}

func isTitleColumn(header string) bool {
	return slices.Contains([]string{"title", "name", "class", "failure class", "failure", "summary", "description"}, phrase(header))
}

// asParagraphs rewrites a table of two columns, if some row is a label and its answer.
func asParagraphs(lines []line) {
	rewritten, labelled := slices.Clone(lines), false
	for i, l := range lines {
		cells := append(cellsOf(l.text, 2), "", "")
		rewritten[i].text, rewritten[i].opensBlock = "Note: "+cells[0]+" "+cells[1], true
		// A header such as "| Symptom | Cause |" names columns, and answers nothing.
		if q := questionOf(cells[0]); q != "" {
			rewritten[i].text, labelled = q.Label()+": "+cellText(cells[1]), labelled || i > 0
		}
	}
	if labelled {
		copy(lines, rewritten)
	}
}

// cellsOf returns a row's cells, and no more than there are columns.
func cellsOf(row string, columns int) []string {
	cells := splitRow(row, false)
	if len(cells) > columns {
		cells = splitRow(row, true)
	}
	return cells[:min(len(cells), columns)]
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
