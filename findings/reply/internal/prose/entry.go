package prose

import (
	"slices"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// entries joins each node to the one before it where it only says more about that, so that a finding runs until the next
// starts. The result is one node for each thing that may be a finding, with its body as its children.
// With gather, a run of labelled lines that continues nothing becomes an entry too. Inside an item they are its own fields.
func entries(siblings []*node, gather bool) []*node {
	joined := siblings[:0]
	var open entry
	for _, n := range siblings {
		n.children = entries(n.children, n.kind == heading || n.kind == code || n.content == labelOnly)
		if open.head != nil && open.takes(n) {
			open.add(n)
			continue
		}
		if open = (entry{head: n, cites: n.citesAnywhere()}); n.isField() && gather {
			open = entry{head: &node{marks: &noMarks}}
			open.add(n)
		}
		joined = append(joined, open.head)
	}
	return joined
}

// An entry is a node that later ones may join.
type entry struct {
	head  *node
	cites bool
}

func (e *entry) add(n *node) {
	n.adopted = !e.head.isRecord()
	e.head.children, e.cites = append(e.head.children, n), e.cites || n.citesAnywhere()
}

// takes reports whether n says more about the entry, rather than starting another.
func (e *entry) takes(n *node) bool {
	switch head := e.head; {
	case head.kind >= row, head.content >= noneText, head.isVerdict():
		return false
	case n.kind == heading, n.isBreak(), n.isVerdict():
		return false
	case n.kind == code:
		return true
	case n.isField():
		return !head.isField() && !e.has(n)
	case n.level != "", head.closed, head.isField() && n.kind != paragraph:
		return false
	}
	return e.takesText(n)
}

// has reports whether the entry already has the field that n gives, so that n starts the next finding.
func (e *entry) has(n *node) bool {
	const mostFields = 32
	recent := e.head.children[max(0, len(e.head.children)-mostFields):]
	return slices.ContainsFunc(recent, func(child *node) bool { return child.label == n.label })
}

// The ways in which an entry can open, from the weakest. What opens more weakly than the entry before it continues that.
const (
	plainOpening = iota
	bulletOpening
	numberOpening
	titleOpening
	idOpening
)

func (n *node) opening() int {
	switch {
	case n.kind == numbered:
		return numberOpening
	case n.isItem():
		return bulletOpening
	case n.id != "", n.openingLine() > 0:
		return idOpening
	case n.titled:
		return titleOpening
	}
	return plainOpening
}

// takesText is takes for a paragraph or an item with no label and no tag.
func (e *entry) takesText(n *node) bool {
	own, other := e.head.opening(), n.opening()
	citesAnother := e.cites && n.citesAnywhere()
	switch {
	case own > plainOpening:
		return other < own && (other > plainOpening || !citesAnother)
	case e.head.level == "" && !e.cites && !e.head.isRecord():
		return other == plainOpening && !n.cites && n.content != noneText // It may only introduce what follows.
	}
	return other < titleOpening && !citesAnother
}

// severity returns the level that an entry gives itself: by a tag, or by a "Severity:" line in it.
func (n *node) severity() string {
	level, rank := n.level, ""
	for _, field := range n.fields() {
		switch {
		case !field.field.Is(word.RatingField, word.PlaceField, word.OtherField):
		case field.label == "level" && !n.citesAnywhere(): // as in a log's settings
		case words.IsNumber(field.value):
			rank = field.level
		default:
			level = statement.Higher(level, field.level)
		}
	}
	if level == "" {
		return rank // A word outranks a number.
	}
	return level
}

// fields returns the nodes among which an entry's fields are. Under a heading or an item they may be in one child entry.
// Where there are several such, each is a finding.
func (n *node) fields() []*node {
	var records []*node
	for _, child := range n.children {
		if child.kind == paragraph && child.id == "" && child.hasChild((*node).ratesFinding) {
			records = append(records, child)
		}
	}
	if len(records) == 1 {
		return records[0].children
	}
	return n.children
}
