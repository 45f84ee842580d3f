package prose

import (
	"cmp"
	"slices"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// A table is what a table's header says of its rows.
type table struct {
	header []string
	// columns holds what each column's name means, and all is their union.
	columns []word.Meaning
	all     word.Meaning
	// ofFixes is set when a column such as "Fixed" shows that the table checks fixes.
	ofFixes bool
}

// tableNodes makes a node of the header and of each row of the table that lines start with, and returns how many lines it takes.
func tableNodes(lines []string) (nodes []*node, size int) {
	t := readHeader(markdown.Header(lines[0]))
	nodes = []*node{{text: lines[0], marks: &marks{content: countText}}}
	if len(t.header) == 2 && t.columns[0].Is(word.SeverityField) && statement.Level(t.header[1]) != "" {
		nodes[0] = fieldNode(t.header) // The header is itself a field: "| Severity | High |".
	}
	for size = 2; size < len(lines) && strings.Contains(lines[size], "|"); size++ {
		text, cells := lines[size], markdown.Cells(lines[size], len(t.header))
		switch count := t.count(cells); {
		case t.givesField(cells):
			nodes = append(nodes, fieldNode(cells))
		case count != claimText && !place.Cites(text):
			nodes = append(nodes, &node{text: text, marks: &marks{content: count}})
		default:
			nodes = append(nodes, t.rowNode(cells, place.Cites(text)))
		}
	}
	return nodes, size
}

func readHeader(header []string) table {
	t := table{header: header}
	for _, name := range header {
		terms := word.Split(name, word.FindingField, word.Legend, word.Problem, word.Problems)
		var column word.Meaning
		if i := terms.Index(word.FindingField); i >= 0 {
			column = terms[i].Meaning
		} else if word.Lookup(name).Is(word.VerdictField, word.LooseVerdictField) {
			column = word.StatusField
		}
		for _, term := range terms {
			t.all = word.Any(t.all, term.Meaning)
		}
		t.columns = append(t.columns, column)
		t.ofFixes = t.ofFixes || statement.SaysClosed(name)
	}
	return t
}

// ofProblems reports whether a column is named for problems.
func (t table) ofProblems() bool { return t.all.Is(word.Problem, word.Problems, word.TitleField) }

// givesField reports whether a row is a label and its value, in a table of one finding's fields.
func (t table) givesField(cells []string) bool {
	if len(cells) != 2 || t.ofProblems() {
		return false
	}
	name := word.Lookup(cells[0])
	return name.Is(word.FindingField) && !name.Is(word.Severity)
}

func fieldNode(cells []string) *node {
	return newNode(paragraph, 0, markdown.Plain(cells[0])+": "+cells[1])
}

// count says whether a row is a legend's, or only counts findings. The severities may be in its first cell or in the header.
func (t table) count(cells []string) content {
	labels := t.header
	if len(cells) > 1 && statement.Level(cells[0]) != "" {
		if number, _, _ := strings.Cut(cells[1], " ("); isTally(number) && (number == cells[1] || words.IsNumber(number)) {
			labels, cells = cells[:1], []string{number} // A remark may follow: "2 (both in the parser)".
		}
	}
	claims := func(cell string) bool { return !isTally(cell) && !statement.ClaimsNothing(cell) }
	switch {
	case t.all.Is(word.Legend):
		return countText
	case slices.ContainsFunc(cells, claims), !slices.ContainsFunc(cells, isTally):
		return claimText
	}
	for i := range min(len(cells), len(labels)) {
		if statement.ReadCount(labels[i]+" "+cells[i]) == statement.CountWithBlockers {
			return blockerCount
		}
	}
	return countText
}

func isTally(cell string) bool {
	return statement.ReadCount(cell) != statement.NoCount || statement.SaysNone(cell)
}

// colourLevels gives the severity of a colour that is alone in a column of severities. Orange is "high" to some and "medium" to others.
var colourLevels = map[string]string{"🔴": "high", "🟠": "orange", "🟡": "medium", "🟢": "low", "🔵": "low"}

// rowNode writes a row as an item with labelled children, so that it is read as any other item is.
func (t table) rowNode(cells []string, cites bool) *node {
	n := &node{kind: row, marks: &marks{cites: cites}}
	for i, cell := range cells {
		column := word.OtherField
		if i < len(t.columns) && t.columns[i].Is(word.FindingField) {
			column = t.columns[i]
		}
		if column == word.OtherField && t.hidesClaim(cell) {
			column = word.DetailField
		}
		if isStruckOut(cell) || i > 0 && t.closes(column, cell) {
			n.closed = true
		}
		if i < len(t.header) {
			n.failed = n.failed || statement.Check{Name: cells[0], Result: cell, Kind: t.header[0], Column: t.header[i]}.Failed()
		}
		if column.Is(word.RatingField) {
			cell = cmp.Or(colourLevels[strings.Trim(cell, "* ")], cell)
		}
		field := &marks{field: column, value: cell, cites: place.Cites(cell)}
		switch id, rest := cutID(strings.Trim(cell, "*#. ") + "."); {
		case statement.FirstClause(cell) == "" && !strings.ContainsAny(cell, statement.Crosses):
			continue
		case i == 0 && id != "" && rest == "":
			n.id = id
			continue
		case t.rates(column, i, cell, cites):
			field.field, field.level = word.SeverityField, severityValue(cell, column.Is(word.PriorityField))
		case n.text == "" && column.Is(word.TitleField, word.DetailField):
			n.text = cell
			n.level, _ = newLine(cell, false, cites).tag()
			continue
		}
		n.children = append(n.children, &node{text: cell, marks: field})
	}
	return n
}

// hidesClaim reports whether a cell of an unknown column may be its row's claim: it is a sentence in a table that
// gives severities and has no known column for a claim.
func (t table) hidesClaim(cell string) bool {
	const shortestSentence = 16 // in bytes, which suits scripts with no spaces too
	return t.all.Is(word.RatingField) && !t.all.Is(word.ClaimField) && len(cell) >= shortestSentence
}

// rates reports whether a cell gives its row's severity. In a table of problems any severity word does, whatever its
// column is called, and beside a line of a file so does a word that can be nothing else.
func (t table) rates(column word.Meaning, position int, cell string, cites bool) bool {
	switch label, _ := statement.ReadLabel(cell); {
	case column.Is(word.RatingField), cites && label.Is(word.Blocking):
		return true
	case label.Level == "", label.Is(word.TagOnly), column.Is(word.Measure):
		return false
	}
	return t.ofProblems() || t.all.Is(word.DetailField) && position < 2
}

// closes reports whether a cell says that its row is fixed, or ticks it off in a column for the status or a table of fixes.
func (t table) closes(column word.Meaning, cell string) bool {
	if hasTick(cell) && (t.ofFixes || column.Is(word.StatusField)) {
		return true
	}
	if word.Lookup(cell).Is(word.Refusal) && !column.Is(word.StatusField) {
		return false // "Rejected" may be what the code should have done.
	}
	return isClosingRemark(cell)
}
