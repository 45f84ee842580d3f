package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// declareGroup reads a line such as "Phase 2: S3, S4" as the group of those slices and, for a wave, as their declared wave.
func (r *resolver) declareGroup(l card.Loose) {
	noun, id, _ := strings.Cut(l.Label, " ")
	number, err := strconv.Atoi(id)
	if !card.IsGroupNoun(noun) || err != nil {
		return
	}
	ids, rest := r.cutIDs(markdown.Plain(l.Rest))
	if ids != "" && endsClause(rest) && r.total <= maxPairs {
		for _, s := range r.scan(r.slices[0], ids, false).cards {
			r.addToGroup(card.Key(l.Label), s)
			if r.total++; noun == "wave" && !s.card.Wave.Declared {
				s.card.Wave.Declared, s.card.Wave.Number = true, number
			}
		}
	}
}

// groupRows returns each row of a table such as "| Wave | Slices |" as if it were the line "Wave 1: S1, S2".
func (f *sourceFile) groupRows(text []card.Loose) (rows []card.Loose) {
	noun, number, column := "", "", 0
	for _, l := range text {
		if !strings.Contains(l.Text, "|") {
			noun = ""
			continue
		}
		if isFirstRow := l.Line > 2 && markdown.IsTableRule(f.Lines[l.Line-2]); isFirstRow {
			noun, column = groupColumns(markdown.Header(f.Lines[l.Line-3]))
		}
		if cells := markdown.Header(l.Text); noun != "" && column < len(cells) {
			if cells[0] != "" { // else it goes on from the row above
				number, _, _ = strings.Cut(strings.TrimPrefix(words.Phrase(cells[0]), noun+" "), " ")
			}
			rows = append(rows, card.Loose{Label: noun + " " + number, Rest: cells[column], Line: l.Line})
		}
	}
	return rows
}

// groupColumns returns the noun that a table's header starts with, if any, and the column that lists cards, or else the second.
func groupColumns(header []string) (noun string, column int) {
	if len(header) < 2 {
		return "", 0
	}
	listsCards := func(cell string) bool { return slices.ContainsFunc(words.Split(cell), isPlanNoun) }
	return card.Noun(markdown.Plain(header[0])), 1 + max(0, slices.IndexFunc(header[1:], listsCards))
}

func isPlanNoun(word string) bool { return slices.Contains(planNouns, card.Noun(word)) }
