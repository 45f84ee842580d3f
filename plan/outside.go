package plan

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// nameSections lets a dependency be the title of a section that is no card. That means the cards under it or, for one
// with a number and no cards, such as "Checkpoint 1", those above it.
func (r *resolver) nameSections(source *sourceFile) {
	for _, s := range source.slices {
		r.sectionOf[s.position] = source.slices
	}
	for _, section := range source.Outside {
		cards := source.between(section.Line, section.End)
		for _, s := range cards {
			r.sectionOf[s.position] = cards
		}
		// "Part 1: Storage" has two names.
		parts := strings.Split(strings.NewReplacer(" — ", ":", " – ", ":", " - ", ":", "(", ":(").Replace(section.Title), ":")
		if len(cards) == 0 && card.HasDigit(parts[0]) {
			cards, parts = source.between(0, section.Line), parts[:1]
		}
		for _, part := range parts[:min(len(parts), 2)] {
			title := words.Phrase(part)
			if isName := title != "" && !strings.HasPrefix(part, "(") && !startsWithOrder(title); isName && len(cards) > 0 {
				first, _, _ := strings.Cut(title, " ")
				r.sections[title], r.startsSection[first] = cards, true
			}
		}
	}
}

// startsWithOrder reports whether a phrase starts with a word that plainly gives an order, and so is no name.
func startsWithOrder(phrase string) bool {
	first, _, _ := strings.Cut(phrase, " ")
	return cueOf(first, false).isPlain
}

// subjectOf returns the cards that the text of a section is about: its own, those of the group that its title names, or those around it.
func (r *resolver) subjectOf(source *sourceFile, section card.Outside) []*slice {
	for _, cards := range [][]*slice{source.between(section.Line, section.End), r.groups[section.Group], source.between(section.Around[0], section.Around[1])} {
		if len(cards) > 0 {
			return cards
		}
	}
	return source.slices
}

// between returns the slices of the file that start on the lines first to last.
func (f *sourceFile) between(first, last int) []*slice {
	from := func(line int) int {
		return sort.Search(len(f.slices), func(i int) bool { return f.slices[i].Line >= line })
	}
	return f.slices[from(first):from(last+1)]
}

// readOutside reads what a section that is no card says of the order of the cards.
func (r *resolver) readOutside(source *sourceFile, section card.Outside) {
	about := subject{all: r.subjectOf(source, section)}
	section.Text = append(section.Text, r.readSectionFields(source, section, about)...)
	if !strings.Contains(words.Phrase(section.Title), "rollback") { // it has the slices in reverse
		r.readSectionText(source, section, about)
	}
}

// readSectionFields gives the cards of a section what it depends on and blocks. It returns the lines that may be about single cards.
func (r *resolver) readSectionFields(source *sourceFile, section card.Outside, about subject) (others []card.Loose) {
	under := source.between(section.Line, section.End)
	for _, v := range section.Blocks {
		r.readLinks(source, card.Loose{Text: "blocks " + v.Text, Line: v.Line}, about)
	}
	for _, v := range section.Needs {
		if r.isForAll(v, under) {
			for _, s := range under {
				s.card.Needs = append(s.card.Needs, v)
			}
			r.total += len(under)
		} else {
			others = append(others, card.Loose{Text: v.Text, Line: v.Line})
			if !saysNone(v.Text) && len(about.all) < len(r.slices) {
				r.readLinks(source, card.Loose{Text: "needs " + v.Text, Line: v.Line}, about)
			}
		}
	}
	return others
}

func (r *resolver) readSectionText(source *sourceFile, section card.Outside, about subject) {
	listsNeeds, nodes := strings.Contains(words.Phrase(section.Title), "dependenc"), map[string]string{}
	r.lastNamed = nil
	if slices.ContainsFunc(section.Text, func(l card.Loose) bool { return l.IsCode && isDrawnAcross(l.Text) }) {
		section.Text = r.readDrawing(source, section.Text)
	}
	for _, l := range section.Text {
		if ids, _ := r.cutIDs(l.Text); ids != "" { // "S2: [S1]", "S1 > S2"
			l.Text = strings.ReplaceAll(strings.ReplaceAll(l.Text, ": [", ": "), " > ", " then ")
		}
		statesNeeds := (!l.IsCode || listsNeeds) && r.readStatements(source, l, listsNeeds)
		if l.IsCode {
			l.Text = withNodeLabels(l.Text, nodes)
		}
		about.isTitle = l.Line == section.Line
		if !l.IsCode {
			r.readSequence(source, l, about)
		}
		named, hasCue := r.readLinks(source, l, about)
		givesOrder := hasCue || statesNeeds
		isPlainRow := strings.HasPrefix(l.Text, "|") && named != nil && !givesOrder
		if isPlainRow && listsNeeds { // it does not say which of them comes first
			r.link(named[:1], named[1:], link{source: source, line: l.Line})
		}
	}
}

var drawnAcross = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w\])] ?(?:─+[┬┐┘┤┼┴]|--+[+/\\])`) })

// isDrawnAcross reports whether a line is of a graph that branches from left to right, whose edges run over several lines.
func isDrawnAcross(line string) bool { return drawnAcross().MatchString(line) }

// readDrawing puts the slices of such a graph one after the other, as the plan has their cards, and returns the other lines.
func (r *resolver) readDrawing(source *sourceFile, text []card.Loose) (others []card.Loose) {
	var drawn []*slice
	inOrder := link{cue: cue{direction: leftFirst}, source: source}
	for _, l := range text {
		if !l.IsCode {
			others = append(others, l)
			continue
		}
		named, _ := r.mentionedIn(l.Text)
		drawn, inOrder.line = append(drawn, named...), cmp.Or(inOrder.line, l.Line)
	}
	slices.SortFunc(drawn, byPosition)
	r.chain(slices.Compact(drawn), "", inOrder)
	return others
}

var mermaidNode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)(?:[\[({]+([^\])}]*)[\])}]+)?`) })

// withNodeLabels adds to each node in a line of a Mermaid graph the start of its label, which labels remembers: A[S1 Store] --> B.
func withNodeLabels(line string, labels map[string]string) string {
	return mermaidNode().ReplaceAllStringFunc(line, func(node string) string {
		m := mermaidNode().FindStringSubmatch(node)
		if start := tokens(m[2]); len(start) > 0 {
			labels[m[1]] = strings.Join(start[:min(len(start), 2)], " ")
		}
		return m[1] + " " + labels[m[1]]
	})
}

// isForAll reports whether a line of dependencies that is over some cards is theirs: it lists slices, and none of them.
func (r *resolver) isForAll(v card.Value, under []*slice) bool {
	ids, rest := r.cutIDs(markdown.Plain(v.Text))
	if len(under) == 0 || r.total > maxPairs || !endsClause(rest) {
		return false
	}
	found := r.scan(under[0], ids, false)
	return found.cards != nil && !slices.ContainsFunc(found.cards, func(s *slice) bool { return isAmong(s, under) })
}

// isAmong reports whether s is one of some slices that are next to each other in the plan.
func isAmong(s *slice, adjacent []*slice) bool {
	return len(adjacent) > 0 && adjacent[0].position <= s.position && s.position <= adjacent[len(adjacent)-1].position
}
