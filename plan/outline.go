package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/plan/internal/card"
)

// node is a line of a file with all that is under it. A card is one node.
type node struct {
	*entry
	form  form
	level int
	// inCard is the card that it is written in, if any.
	inCard     *slice
	holdsCards bool
	children   []*node
	table      *sliceTable
}

// isTitle reports whether the node only says what is under it.
func (n *node) isTitle() bool {
	const longest = 60
	isBareLabel := n.level == labelLevel && n.listed == nil && len(n.text) <= longest
	return n.form == asHeading || isBareLabel
}

// awaitsText reports whether the node is a label with nothing after it yet.
func (n *node) awaitsText() bool {
	saysSomething := n.mentioned != nil || strings.HasSuffix(n.text, ".")
	return n.form == asLine && n.isTitle() && !saysSomething
}

// form is how a node is written. Those of one form under one parent are a list.
type form int8

const (
	asHeading form = iota
	asLine
	asBullet
	asNumbered
	asCode
	asTable
	asCard
)

// The levels below those of markdown's headings. Items are below plainLevel, by their depth.
const (
	labelLevel   = 7 // "Schedule:", "Week 2: S2"
	plainLevel   = 8
	deepestLevel = 60
)

var itemSyntax = sync.OnceValue(func() (s struct{ number, drawn *regexp.Regexp }) {
	s.number = regexp.MustCompile(`^[\s>]*(?:\(?(?:\d+|[a-z]|[ivx]+)[.)]\s|\p{No})`)
	s.drawn = regexp.MustCompile(`^[\s>│|]*(?:[├└]|[-*] |\d+[.)] )`)
	return s
})

// outliner builds the outline of a file, a line at a time.
type outliner struct {
	*resolver
	source *sourceFile
	// open holds the last node and those above it, the file first.
	open []*node
	// owners holds the card that each line is in, and starts the card that starts on it.
	owners, starts []*slice
	// groupWords holds the words of the counters that head cards so far, and tagWords those that are in the last card.
	groupWords, tagWords map[string]bool
	// tableStart and tableEnd are the first and the last line of the last table.
	tableStart, tableEnd int
}

// outline returns the node of a whole file.
func (r *resolver) outline(source *sourceFile) *node {
	o := outliner{resolver: r, source: source, open: []*node{{entry: &entry{lineOf: lineOf{source, 1}}}}}
	o.findCards()
	o.groupWords, o.tagWords = map[string]bool{}, r.tagWords(source)
	mayBeListed := r.linesThatMayList(source)
	body := withStageComments(source)
	for i, line := range body {
		if s := o.starts[line.Number]; s != nil {
			o.addCard(s, line)
		} else if group := o.groupAt(line, body[i+1:]); group != nil {
			o.groupWords[group.counter.word], o.listsStage[group.lineOf] = true, true
			o.add(group)
		} else if o.owners[line.Number] == nil || mayBeListed[line.Number] {
			o.addLine(line, body[i+1:])
		}
	}
	for _, lines := range source.Hidden {
		o.closeTo(1)
		o.add(&node{entry: &entry{}, form: asHeading, level: 1})
		for i, line := range lines {
			o.addLine(line, lines[i+1:])
		}
	}
	o.closeTo(1)
	return o.open[0]
}

// linesThatMayList returns the prose of the cards that may hold a schedule: the last, which no heading ends, and each with ids on several lines.
func (r *resolver) linesThatMayList(source *sourceFile) map[int]bool {
	lines := map[int]bool{}
	namesCard := func(l card.Loose) bool { return r.namesACard(l.Rest) }
	for i, s := range source.slices {
		const least = 3 // the title is one
		if len(s.card.Loose) < least && i+1 < len(source.slices) {
			continue
		}
		first := slices.IndexFunc(s.card.Loose, namesCard)
		if hasSeveral := first >= 0 && slices.ContainsFunc(s.card.Loose[first+1:], namesCard); hasSeveral || i+1 == len(source.slices) {
			for _, l := range s.card.Loose {
				lines[l.Line] = true
			}
		}
	}
	return lines
}

// findCards sets owners and starts. An item of a list that only says more about a card is read as any other item.
func (o *outliner) findCards() {
	o.owners, o.starts = make([]*slice, len(o.source.Lines)+1), make([]*slice, len(o.source.Lines)+1)
	for _, s := range o.source.slices {
		for i, part := range append([][2]int{{s.Line, s.card.End}}, s.card.Others...) {
			if i > 0 && itemSyntax().drawn.MatchString(o.source.Lines[part[0]-1]) {
				continue
			}
			o.starts[part[0]] = s
			for line := part[0]; line <= part[1]; line++ {
				o.owners[line] = s
			}
		}
	}
}

// addCard adds a card under the headings above it. The headings of groups stay open, whatever their level.
func (o *outliner) addCard(s *slice, line markdown.Line) {
	for len(o.open) > 1 {
		last := o.open[len(o.open)-1]
		isHigher := line.Level == 0 || last.level < line.Level
		isOver := last.form == asHeading && isHigher && last.inCard == nil
		if isGroup := last.holdsCards && last.counter.exists(); isOver || isGroup && last.level >= line.Level {
			break
		}
		o.closeTo(len(o.open) - 1)
	}
	n := &node{entry: &entry{lineOf: lineOf{o.source, line.Number}, listed: []*slice{s}}, form: asCard, holdsCards: true}
	if isStageWord(s.card.Noun) { // the card is itself a phase
		n.label, n.counter = s.card.Noun+" "+s.ID, counterIn(s.card.Noun+" "+s.ID)
	}
	parent := o.open[len(o.open)-1]
	parent.children, parent.holdsCards = append(parent.children, n), true
}

func (o *outliner) addLine(line markdown.Line, below []markdown.Line) {
	at := lineOf{o.source, line.Number}
	if inTable := line.Number <= o.tableEnd && o.tableStart < line.Number; inTable || line.Fenced && isDrawnAcross(line.Text) {
		return
	}
	if strings.Contains(line.Text, "|") && len(below) > 0 && markdown.IsTableRule(below[0].Text) {
		o.addTable(line, below)
		return
	}
	if line.Number > 1 && o.addColumns(line) {
		return
	}
	text := plainText(line.Text)
	entries := o.readEntries(text, at)
	isOwnLine := len(entries) == 1 && !line.Fenced && o.owners[line.Number] == nil
	if isMarked := line.Level > 0 || markdown.CutLabel(line.Text).Marked; isOwnLine && isMarked && entries[0].counter.exists() {
		label, list := o.cutLabel(text)
		o.declare(label, list, at)
	}
	for _, e := range entries {
		n := &node{entry: e, inCard: o.owners[line.Number]}
		if n.form, n.level = o.placeOf(line, n); n.inCard != nil {
			n.mentioned = nil // the card's own prose
		}
		o.add(n)
	}
}

// addTable adds the table that a line is the header of, up to a row that is a card. The slices in it are those of its node.
func (o *outliner) addTable(header markdown.Line, below []markdown.Line) {
	var rows []markdown.Line
	o.tableStart, o.tableEnd = header.Number, header.Number+1
	for _, row := range below[1:] {
		isRow := strings.Contains(row.Text, "|") && row.Number == o.tableEnd+1
		if !isRow || o.starts[row.Number] != nil {
			break
		}
		rows, o.tableEnd = append(rows, row), row.Number
	}
	n := &node{entry: &entry{lineOf: lineOf{o.source, header.Number}}, form: asTable, level: deepestLevel, inCard: o.owners[header.Number]}
	if n.table = o.readTable(header, rows, o.source); n.inCard == nil && !header.Fenced {
		o.declareRows(n.table)
	}
	for _, row := range n.table.rows {
		n.listed = append(n.listed, row.listed...)
	}
	o.add(n)
}

// placeOf returns the form and the level of the node for a line.
func (o *outliner) placeOf(line markdown.Line, n *node) (form, int) {
	written, last := o.source.Lines[line.Number-1], o.open[len(o.open)-1]
	const longestMark = 200
	written = written[:min(len(written), longestMark)]
	opensStep := n.counter.word != "" && !strings.Contains(n.text, "->")
	switch drawn := itemSyntax().drawn.FindString(written); {
	case line.Level > 0:
		return asHeading, line.Level
	case !line.Fenced && itemSyntax().number.MatchString(written):
		return asNumbered, plainLevel + max(line.Depth, 1)
	case line.OpensItem:
		return asBullet, plainLevel + line.Depth
	case strings.ContainsAny(drawn, "├└") || line.Fenced && drawn != "":
		return asCode, min(plainLevel+1+line.Depth+utf8.RuneCountInString(drawn), deepestLevel)
	case line.Depth > 0:
		return asLine, deepestLevel
	case line.Fenced && (opensStep || strings.HasSuffix(n.text, ":")):
		return asCode, plainLevel
	case line.Fenced:
		return asCode, plainLevel + 1
	case n.counter.isWhole, n.label != "" && n.listed != nil, strings.HasSuffix(n.text, ":"), markdown.OpensInBold(line.Text):
		return asLine, labelLevel
	case last.awaitsText(), !line.OpensBlock && strings.HasSuffix(last.text, ","):
		return asLine, plainLevel
	case !line.OpensBlock && last.form == asLine:
		return asLine, last.level
	}
	return asLine, labelLevel
}

// add puts a node under the last one of a higher level. Only a heading or another group ends a group of cards.
func (o *outliner) add(n *node) {
	for len(o.open) > 1 {
		last := o.open[len(o.open)-1]
		if last.level < n.level || last.holdsCards && n.form != asHeading {
			break
		}
		o.closeTo(len(o.open) - 1)
	}
	parent := o.open[len(o.open)-1]
	parent.children, o.open = append(parent.children, n), append(o.open, n)
}

// closeTo closes nodes until count are open.
func (o *outliner) closeTo(count int) {
	for ; len(o.open) > count; o.open = o.open[:len(o.open)-1] {
		parent := o.open[len(o.open)-2]
		parent.holdsCards = parent.holdsCards || o.open[len(o.open)-1].holdsCards
	}
}

// whole returns the node's entry with the slices of all that is under it. For a group of cards, those are the cards alone.
func (n *node) whole() *entry {
	e := *n.entry
	e.listed, e.mentioned = slices.Clone(e.listed), slices.Clone(e.mentioned)
	if n.holdsCards && n.form != asCard {
		e.listed, e.mentioned = nil, nil
	}
	for _, child := range n.children {
		if child.holdsCards == n.holdsCards {
			below := child.whole()
			e.listed, e.mentioned = append(e.listed, below.listed...), append(e.mentioned, below.mentioned...)
		}
	}
	return &e
}
