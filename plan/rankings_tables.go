package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// sliceTable is a table outside the cards.
type sliceTable struct {
	header []string
	rows   []sliceRow
	// valueColumns holds the columns that name no slices.
	valueColumns []int
	// sliceColumn is the first that names some, or -1.
	sliceColumn int
}

// sliceRow is a row with the slices that it names, and those of each of its cells.
type sliceRow struct {
	entry
	cells []string
	named []entry
}

// readTable reads the lines of a table. The slices of a row are those in the columns that list some or, with none, that mention some.
func (r *resolver) readTable(header markdown.Line, rows []markdown.Line, source *sourceFile) *sliceTable {
	t := &sliceTable{header: markdown.Header(header.Text)}
	lists, mentions := make([]bool, len(t.header)), make([]bool, len(t.header))
	for i, name := range t.header {
		t.header[i] = plainText(name)
	}
	hasIDs := slices.ContainsFunc(t.header, holdsIDs)
	for _, line := range rows {
		row := sliceRow{entry: entry{lineOf: lineOf{source, line.Number}}, cells: markdown.Cells(line.Text, len(t.header))}
		row.cells = row.cells[:min(len(row.cells), len(t.header))]
		row.named = make([]entry, len(row.cells))
		for i, cell := range row.cells {
			if row.cells[i] = plainText(cell); mayNameSlices(t.header[i]) {
				mayBeIDs := t.header[i] == "#" || i == 1 && labelsStage(t.header[0])
				r.readNames(&row.named[i], row.cells[i], holdsIDs(t.header[i]) || mayBeIDs && !hasIDs)
			}
			lists[i], mentions[i] = lists[i] || row.named[i].listed != nil, mentions[i] || row.named[i].mentioned != nil
		}
		t.rows = append(t.rows, row)
	}
	if !slices.Contains(lists, true) {
		lists = mentions
	}
	for column, namesSlices := range lists {
		if !namesSlices {
			t.valueColumns = append(t.valueColumns, column)
		}
	}
	for i, row := range t.rows {
		for column, cell := range row.named {
			if lists[column] {
				t.rows[i].listed, t.rows[i].mentioned = append(t.rows[i].listed, cell.listed...), append(t.rows[i].mentioned, cell.mentioned...)
			}
		}
		r.markListed(&t.rows[i].entry)
	}
	t.sliceColumn = slices.Index(lists, true)
	return t
}

// mayNameSlices is false for a column that places slices, or names those that they are related to.
func mayNameSlices(header string) bool {
	isRelation := slices.ContainsFunc(words.Split(header), func(word string) bool { return cueOf(word, false).isPlain })
	return !isRelation && (!labelsStage(header) || counterIn(header).exists())
}

func holdsIDs(header string) bool {
	return strings.EqualFold(header, "id") || slices.ContainsFunc(words.Split(header), isPlanNoun)
}

func isPlanNoun(word string) bool { return slices.Contains(planNouns, card.Noun(word)) }

// declareRows reads each row of a table such as "| Wave | Slices |" as the line "Wave 1: S1, S2".
func (r *resolver) declareRows(t *sliceTable) {
	column := t.sliceColumn
	if column < 1 {
		return
	}
	noun, number := words.Phrase(t.header[0]), ""
	for _, row := range t.rows {
		if column >= len(row.cells) {
			continue
		}
		first, _, _ := strings.Cut(strings.TrimPrefix(words.Phrase(row.cells[0]), noun+" "), " ")
		if number = cmp.Or(first, number); card.HasDigit(number) {
			r.declare(cmp.Or(card.Noun(noun), noun)+" "+number, row.cells[column], row.lineOf)
		}
	}
}

// linkMatrix keeps apart each two slices whose cell has a mark, in a table that has slices for its rows and its columns.
func (r *resolver) linkMatrix(t *sliceTable) {
	for column, header := range t.header {
		other := r.lookUp(header)
		for _, row := range t.rows {
			if other == nil || column >= len(row.cells) || strings.Trim(row.cells[column], "-–—·.0 ") == "" {
				continue
			}
			if s := r.lookUp(row.cells[0]); s != nil && s != other {
				r.link([]*slice{other}, []*slice{s}, link{source: row.source, line: row.line})
			}
		}
	}
}

// rankTable reads a table as an order: by the counters in its header, by the values of its columns, or else as a list of rows.
func (r *resolver) rankTable(n *node, c listContext) {
	t := n.table
	r.linkMatrix(t)
	hasCounter := func(header string) bool { return counterIn(header).isWhole }
	if r.addRanking(stepsOf(t.entriesByColumn(hasCounter)), c.kind(forCounter), n.lineOf) {
		return
	}
	if len(t.valueColumns) == 0 && !c.isParallel { // it may run across as well as down
		r.addRanking(stepsOf(t.entriesByColumn(func(header string) bool { return !labelsAttribute(header) })), forList, n.lineOf)
	}
	columns := slices.DeleteFunc(slices.Clone(t.valueColumns), func(column int) bool { return labelsAttribute(t.header[column]) })
	labelsRows := slices.Contains(t.valueColumns, 0) && !slices.Contains(columns, 0) && t.header[0] != "#"
	counted := slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return !labelsStage(t.header[column]) })
	if len(counted) == 0 {
		counted = slices.DeleteFunc(slices.Clone(t.valueColumns), func(column int) bool {
			return !slices.ContainsFunc(t.rows, func(row sliceRow) bool {
				found := r.valueAt(row, column).counter
				return found.countsStages() || found.isWhole && slices.Contains(columns, column)
			})
		})
	}
	if len(counted) > 0 {
		r.addRanking(stepsOf(r.entriesByValue(t, counted)), c.kind(forCounter), n.lineOf)
		return
	}
	c.isIndex = c.isIndex || labelsRows && len(columns) == 0
	entries := r.entriesByValue(t, slices.DeleteFunc(columns, t.describesRows))
	if isByValue := slices.ContainsFunc(entries, func(e *entry) bool { return e.label != "" }); isByValue {
		c.isSchedule = c.isSchedule || !c.isIndex
	}
	r.rankList(entries, n, c)
}

// describesRows reports whether a column after the slices has other words for each row, and more than one for some.
func (t *sliceTable) describesRows(column int) bool {
	var cells []string
	for _, row := range t.rows {
		if column < len(row.cells) {
			cells = append(cells, row.cells[column])
		}
	}
	hasPhrase := slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, " ") })
	return column > t.sliceColumn && hasPhrase && len(distinct(cells)) == len(cells)
}

func (r *resolver) valueAt(row sliceRow, column int) *entry {
	if column >= len(row.cells) {
		return &entry{}
	}
	return r.valueEntry(row.cells[column], row.lineOf)
}

// entriesByValue returns an entry for each row that names slices, labelled with its values in some columns.
// An empty cell goes on from the row above.
func (r *resolver) entriesByValue(t *sliceTable, columns []int) (entries []*entry) {
	values := make([]entry, len(columns))
	for _, row := range t.rows {
		e := row.entry
		for i, column := range columns {
			if column < len(row.cells) && row.cells[column] != "" {
				values[i] = *r.valueAt(row, column)
			}
			e.label = strings.TrimSpace(e.label + " " + values[i].label)
			e.counter.word, e.counter.numbers = e.counter.word+values[i].counter.word, append(e.counter.numbers, values[i].counter.numbers...)
		}
		if e.listed != nil || e.mentioned != nil {
			entries = append(entries, &e)
		}
	}
	return entries
}

// entriesByColumn returns an entry for each column whose header is a step, as in "| Week 1 | Week 2 |".
// It has the slices in its cells, and those of each row that it marks.
func (t *sliceTable) entriesByColumn(isStep func(header string) bool) (entries []*entry) {
	byColumn := make([]*entry, len(t.header))
	for column, header := range t.header {
		if isStep(header) {
			byColumn[column] = &entry{counter: counterIn(header)}
			entries = append(entries, byColumn[column])
		}
	}
	for _, row := range t.rows {
		for column, cell := range row.named {
			e, isMarked := byColumn[column], strings.Trim(row.cells[column], "-–—·. ") != ""
			if e != nil && isMarked && slices.Contains(t.valueColumns, column) {
				e.listed = append(e.listed, row.named[0].listed...)
			} else if e != nil {
				e.listed, e.mentioned = append(e.listed, cell.listed...), append(e.mentioned, cell.mentioned...)
			}
		}
	}
	return entries
}
