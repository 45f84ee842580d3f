package plan

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// Any list that names slices is taken for an order, whatever its words, unless it can be told that it is none.

// listContext is what the lines above a list say of it.
type listContext struct {
	// isOrder is set under a title such as "Order", isSchedule under that or one such as "Timeline", and isIndex under one such as "Owners".
	isOrder, isSchedule, isIndex bool
	// isParallel is set when the line above calls what follows parallel, and isStep when that line is a step of an order.
	isParallel, isStep bool
}

// below returns the context of what is under a node.
func (c listContext) below(n *node) listContext {
	switch {
	case n.holdsCards && n.form == asHeading:
		c = listContext{isStep: c.isStep}
	case n.form == asHeading:
		c.isOrder = titlesOrder(n.text)
		fallthrough
	case n.isTitle():
		c.isIndex = titlesIndex(n.text) || c.isIndex && n.form != asHeading
		c.isSchedule = c.isSchedule && !c.isIndex || words.ContainsAny(" "+words.Phrase(n.text), scheduleWords...)
	}
	// A heading such as "Parallel execution" may be over an order.
	isOfWholeList := n.form != asHeading || c.isStep || !slices.ContainsFunc(n.children, (*node).hasPlace)
	staysParallel := c.isParallel && !n.isTitle()
	c.isParallel = staysParallel || saysSideBySide(n.text) && isOfWholeList
	return c
}

// hasPlace reports whether a node names slices after a number or a label.
func (n *node) hasPlace() bool { return n.listed != nil && (n.form == asNumbered || n.label != "") }

// rankByOutline reads the orders that the headings, lists and tables of the files give.
func (r *resolver) rankByOutline(sources []*sourceFile) {
	if len(r.slices) == 0 {
		return
	}
	all := &node{entry: &entry{}, holdsCards: true}
	for _, source := range sources {
		all.children = append(all.children, r.outline(source))
	}
	r.rankGroups(all, "")
	for _, file := range all.children {
		r.rankLists(file, listContext{})
	}
}

// addCounted is addRanking for steps whose first counter is that of the entry first.
func (r *resolver) addCounted(steps [][]*slice, first *entry, c listContext) bool {
	kind, word := forCounter, first.counter.word
	if word == "wave" || slices.Contains(phaseWords, word) {
		kind = forStages
	}
	if isSurelyStage := word == "" && !words.IsNumber(first.label) || first.counter.countsStages(); isSurelyStage && !r.parallelLanes[word] {
		r.addLoneStep(steps, first)
	}
	return r.parallelLanes[word] || r.addRanking(steps, c.kind(kind), first.lineOf)
}

// rankLists reads the lists under a node, and those under each of their items.
func (r *resolver) rankLists(parent *node, above listContext) {
	if parent.isTitle() && !parent.holdsCards && titlesUnrelated(parent.text) {
		return
	}
	r.readListedPaths(parent)
	context := above.below(parent)
	if parent.form == asTable {
		r.rankTable(parent, context)
		return
	}
	var lists [asCard][]*node
	for _, n := range parent.children {
		if !n.holdsCards {
			lists[n.form] = append(lists[n.form], n)
		} else if n.form != asCard {
			r.rankLists(n, listContext{isStep: n.counter.exists()})
		}
	}
	if items := slices.Concat(lists[asBullet], lists[asNumbered], lists[asCode]); isParentOfSlices(parent) && items != nil {
		own := &entry{listed: parent.listed}
		context.isStep = r.addRanking(stepsOf([]*entry{own, (&node{entry: &entry{}, children: items}).whole()}), context.kind(forList), parent.lineOf)
	}
	for form, list := range lists {
		inner := context
		areBranches := isParentOfSlices(parent) && (form == int(asBullet) || form == int(asCode))
		if list != nil && form != int(asTable) && !areBranches {
			inner.isStep = r.rankList(r.entriesOf(list), list[0], context)
		}
		for _, n := range list {
			below, continuesStep := inner, context.isStep && n.form == asLine
			below.isStep = inner.isStep || n.counter.isWhole || continuesStep
			r.rankLists(n, below)
		}
	}
}

// isParentOfSlices reports whether a node opens with slices, so that those in the items under it may come after them.
func isParentOfSlices(n *node) bool {
	opensWithSlices := n.label == "" && n.listed != nil
	return opensWithSlices && !n.holdsCards && !n.relates
}

// entriesOf returns the entries of a list that name slices, and may give them a place.
func (r *resolver) entriesOf(list []*node) (entries []*entry) {
	isGraph := list[0].form == asCode && slices.ContainsFunc(list, func(n *node) bool { return n.relates || strings.Contains(n.text, "->") })
	for _, n := range list {
		e := n.whole()
		if isChapter := n.form == asHeading && e.counter.word == ""; isChapter {
			e.mentioned = n.mentioned
		}
		isSentence := n.relates && n.label == "" && n.form != asNumbered
		isProse := isSentence || isGraph && n.counter.word == ""
		isAside := n.isTitle() && (titlesIndex(n.text) || titlesUnrelated(n.text))
		if namesSome := e.listed != nil || e.mentioned != nil; namesSome && !isProse && !isAside {
			entries = append(entries, r.withCounterAtEnd(e))
		}
	}
	return entries
}

// withCounterAtEnd gives an entry with no label the counter that follows its slices, as in "S2 (week 2)".
func (r *resolver) withCounterAtEnd(e *entry) *entry {
	parts, all := partsOf(e.text)[1:], strings.Fields(e.text)
	if end := strings.Join(all[max(len(all)-2, 0):], " "); counterIn(end).countsStages() { // "S2 in week 2"
		parts = append(parts, end)
	}
	for _, part := range parts {
		if e.label != "" {
			break
		}
		if value := r.valueEntry(part, e.lineOf); value.counter.isWhole && !labelsAttribute(part) && r.named[value.label] == nil {
			e.label, e.counter = value.label, value.counter
		}
	}
	return e
}

func (c listContext) kind(otherwise waitKind) waitKind {
	if c.isOrder {
		return forOrder
	}
	return otherwise
}

// rankList reads the entries of one list, which starts with the node first. It reports whether they are several steps.
func (r *resolver) rankList(entries []*entry, first *node, c listContext) bool {
	if len(entries) == 0 {
		return false
	}
	steps, at := stepsOf(entries), entries[0].lineOf
	if counted := slices.IndexFunc(entries, func(e *entry) bool { return e.counter.exists() }); counted >= 0 && entries[counted].counter.isWhole {
		return r.addCounted(steps, entries[counted], c)
	}
	isOnlyEntry, isBareLine := len(entries) == 1 && c.isSchedule && !c.isStep, first.form == asLine && entries[0].label == ""
	if isOnlyEntry && isBareLine && !saysSideBySide(first.text) {
		steps = slices.Collect(slices.Chunk(steps[0], 1)) // "S1, S2, S3" is all that it says
	}
	isOneEach := !slices.ContainsFunc(steps, func(step []*slice) bool { return len(step) > 1 })
	isNumbered := first.form == asNumbered
	switch {
	case len(steps) < 2:
		return false
	case first.inCard != nil && !slices.Contains(slices.Concat(steps...), first.inCard): // the card's own list
		return false
	case c.isParallel && isOneEach, c.isStep && isOneEach && !isNumbered:
		return false
	case c.isIndex && !c.isSchedule, !c.isSchedule && r.isIndex(steps, at, first.form):
		r.indexes = append(r.indexes, ranking{steps, forList, at})
		return true
	}
	return r.addRanking(steps, c.kind(forList), at)
}

// isIndex reports whether some steps only repeat how the cards are laid out: each card, each section or a checklist, in the plan's order.
// A list with numbers is one only if it links to the cards.
func (r *resolver) isIndex(steps [][]*slice, at lineOf, f form) bool {
	all := slices.Concat(steps...)
	written := at.source.Lines[at.line-1]
	isLinked, isChecklist := strings.Contains(written, "](#"), words.ContainsAny(written, "[ ] ", "[x] ")
	if showsOrder := f == asNumbered && !isLinked || f == asCode; showsOrder || !slices.IsSortedFunc(all, byPosition) {
		return false
	}
	isSection := func(some []*slice) bool { return slices.Equal(some, r.sectionOf[some[0].position]) }
	if len(all) == len(steps) {
		hasEveryCard := len(all) == len(r.slices) || slices.Equal(all, at.source.slices)
		return isChecklist || isSection(all) || hasEveryCard
	}
	return !slices.ContainsFunc(steps, func(step []*slice) bool { return !isSection(step) })
}
