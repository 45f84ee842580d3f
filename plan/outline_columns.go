package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// alignedCell matches the words of one cell, in a table that has only spaces between its columns.
var alignedCell = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S+(?: \S+)*`) })

// addColumns adds, as a table, a line of several counters such as "Week 1   Week 2" and the lines that are aligned below it.
// It reports whether the line is one.
func (o *outliner) addColumns(header markdown.Line) bool {
	written := o.source.Lines[header.Number-1]
	if !strings.Contains(strings.TrimSpace(written), "  ") {
		return false
	}
	titles, starts := cellsOf(written)
	if len(titles) < 2 || slices.ContainsFunc(titles, func(title string) bool { return !counterIn(title).mayCountStages() }) {
		return false
	}
	rows := []markdown.Line{{Number: header.Number}} // in place of the rule
	for n := header.Number + 1; n <= len(o.source.Lines) && o.starts[n] == nil; n++ {
		cells, at := cellsOf(o.source.Lines[n-1])
		if cells == nil || words.HasAnyPrefix(cells[0], "#", "```", "~~~") {
			break
		}
		columns := make([]string, len(titles))
		for j, cell := range cells {
			after, _ := slices.BinarySearch(starts, at[j]+2) // a cell may start a little before its title
			columns[max(after-1, 0)] += cell + " "
		}
		rows = append(rows, markdown.Line{Text: asRow(columns), Number: n})
	}
	header.Text, header.Number, header.Fenced = asRow(titles), header.Number-1, true
	o.addTable(header, rows)
	return true
}

// cellsOf returns the aligned cells of a line, and the column at which each starts.
func cellsOf(line string) (cells []string, starts []int) {
	for _, at := range alignedCell().FindAllStringIndex(line, -1) {
		cells, starts = append(cells, line[at[0]:at[1]]), append(starts, utf8.RuneCountInString(line[:at[0]]))
	}
	return cells, starts
}

func asRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
