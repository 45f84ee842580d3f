package plan

import (
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// readListedPaths gives the slices that a line or a row outside the cards lists the paths that it names: "routes.go: S1, S2".
// That keeps them apart, and is never a problem.
func (r *resolver) readListedPaths(n *node) {
	switch {
	case n.inCard != nil || n.holdsCards:
	case n.table != nil:
		for _, row := range n.table.rows {
			for column, cell := range row.cells {
				r.mayChange(row.listed, card.PathsIn(words.Phrase(n.table.header[column]), cell, row.line))
			}
		}
	case n.listed != nil:
		r.mayChange(n.listed, card.PathsIn("", n.text, n.line))
	}
}

func (r *resolver) mayChange(listed []*slice, paths []card.Path) {
	if r.total += len(listed) * len(paths); r.total > maxPairs {
		return
	}
	for _, path := range paths {
		path.Use = min(path.Use, card.MayChange)
		for _, s := range listed {
			s.card.Named = append(s.card.Named, path)
		}
	}
}
