package plan

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// readComments reads the comments of a file as prose that is in doubt: it keeps slices apart, and is never a dependency or a problem.
func (r *resolver) readComments(source *sourceFile) {
	if source.Comments == nil {
		return
	}
	owners := source.owners()
	var examples []string
	for _, c := range source.Comments {
		about := []*slice{owners[c.Line]}
		// On the line above a card, it may be about either.
		if below := source.between(c.End+1, c.End+1); len(below) > 0 && strings.HasPrefix(source.Lines[c.Line-1], "<!--") {
			about = append(about, below[0])
		}
		for _, own := range about {
			r.readLinks(source, card.Loose{Text: c.Text, Line: c.Line, IsInDoubt: true}, ofCard(own))
		}
		if own := about[len(about)-1]; own != nil {
			for _, path := range changedIn(c.Text, c.Line) {
				path.Use = card.MayChange
				own.card.Named = append(own.card.Named, path)
			}
		}
		if r.namesACard(c.Example) {
			examples = append(examples, strconv.Itoa(c.Line))
		}
	}
	if examples != nil {
		r.notes = append(r.notes, fmt.Sprintf("%s: a card's id in a comment was read as an example, not as a dependency (line %s).", source.name, words.Some(examples, 5)))
	}
}
