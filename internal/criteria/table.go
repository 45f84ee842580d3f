package criteria

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

func isRow(line markdown.Line) bool { return !line.Fenced && strings.HasPrefix(line.Text, "|") }

// readRow reads a row of a table. Its first cell may be its id, or a label of the second. A header may announce criteria.
func (r *reader) readRow(line markdown.Line, below []markdown.Line) {
	isHeader := len(below) > 0 && markdown.IsTableRule(below[0].Text) || strings.Count(line.Text, "||")*2 == strings.Count(line.Text, "|") // Jira doubles its bars
	cells := slices.DeleteFunc(markdown.Header(line.Text), func(cell string) bool { return words.Phrase(cell) == "" })
	isTitle := func(cell string) bool {
		return slices.Contains(qualifiedTitles, markdown.Phrase(cell)) || markdown.Phrase(cell) == "done when"
	}
	if isHeader {
		first := markdown.Phrase(strings.Split(strings.Trim(line.Text, "|"), "|")[0])
		r.firstColumnIsData = !slices.Contains([]string{"", "id", "no", "nr", "n", "number", "ac", "step"}, first)
	}
	switch isAnnounced := r.scope().topic == criteriaTopic; {
	case isHeader && !isAnnounced && slices.ContainsFunc(cells, isTitle):
		r.openScope(scope{topic: criteriaTopic, depth: line.Depth})
		return
	case isHeader || len(cells) == 0:
		return
	case len(cells) == 2 && isTitle(cells[0]):
		r.addInline(criteriaTopic, cells[1])
		return
	}
	text := strings.Join(cells, "; ")
	if words.IsNumber(cells[0]) && !r.firstColumnIsData {
		text = strings.Join(cells[1:], "; ")
	} else if len(cells) > 1 && withoutID(cells[0]+":") == "" {
		text = cells[0] + ": " + strings.Join(cells[1:], "; ")
	}
	if r.scope().topic == criteriaTopic || startsOwnCriterion(text, false) || r.namedID(text) != "" {
		r.add(text, markdown.MaxDepth)
		r.inText = false
	}
}
