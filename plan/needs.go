package plan

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// resolver finds the slices that the words of a dependency refer to.
type resolver struct {
	*Plan
	shapes map[string]bool
	// total counts the dependencies found so far.
	total int
	// hasWordIDs is set when some id has no digit.
	hasWordIDs bool
	// keys holds the key of every id, sorted, and sorted their slices. They are for ranges.
	keys   []string
	sorted []*slice
	// named maps the phrase of a title, and groups the key of a heading such as "Wave 1", to its slices.
	named, groups map[string][]*slice
	titles        *titleTree
	// tickets maps the key of a ticket to the slices that are for it.
	tickets map[string][]*slice
	// declaring maps each file to the slices that declare it.
	declaring func() map[string][]*slice
	// sections maps the phrase of a title that is no card's to the slices that it means.
	sections map[string][]*slice
	// startsSection holds the first word of each.
	startsSection map[string]bool
	// groupKeys holds the keys of each slice's groups, and sectionOf the slices of the innermost section that it is in.
	groupKeys [][]string
	sectionOf [][]*slice
	// lastNamed holds the slices that the prose of a section named last.
	lastNamed []*slice
	// listsStage holds the lines that only list the slices of a step of an order, or head its cards.
	listsStage map[lineOf]bool
	// aboveWave holds, for a slice under the heading of a wave, the labels of the headings above that which have a counter.
	aboveWave map[*slice]string
	// parallelIn holds the number, from 1, of the last sentence that calls a slice parallel with others.
	parallelIn        map[*slice]int
	parallelSentences int
	// parallelLanes holds the words, such as "track", for groups that are said to be side by side.
	parallelLanes map[string]bool
	// loneSteps holds the schedules that have only one step.
	loneSteps []loneStep
	// sequences holds those that are linked already.
	sequences map[sequence]bool
	// linkOf maps the positions of two slices, in order, to that of their link.
	linkOf map[[2]int]int
}

func newResolver(p *Plan) *resolver {
	r := &resolver{Plan: p, shapes: map[string]bool{}, named: map[string][]*slice{}, groups: map[string][]*slice{}}
	r.titles, r.sections, r.linkOf = indexTitles(p.slices), map[string][]*slice{}, map[[2]int]int{}
	r.startsSection, r.sequences, r.listsStage = map[string]bool{}, map[sequence]bool{}, map[lineOf]bool{}
	r.aboveWave, r.parallelIn, r.parallelLanes = map[*slice]string{}, map[*slice]int{}, map[string]bool{}
	r.groupKeys, r.sectionOf = make([][]string, len(p.slices)), make([][]*slice, len(p.slices))
	for _, s := range p.slices {
		r.shapes[card.Shape(s.ID)] = true
		r.hasWordIDs = r.hasWordIDs || !card.HasDigit(s.ID)
		r.keys = append(r.keys, card.Key(s.ID))
		title := words.Phrase(s.Title)
		r.named[title] = append(r.named[title], s)
		groups := s.card.Groups
		if number := strconv.Itoa(s.card.Wave.Number); s.card.Wave.Declared {
			groups = append(slices.Clip(groups), card.Key("wave "+number), waveKey(s.card.Wave.Phase, number))
		}
		for _, key := range groups {
			r.addToGroup(key, s)
		}
	}
	r.tickets = map[string][]*slice{}
	r.addTickets()
	r.declaring = sync.OnceValue(p.slicesByFile)
	slices.Sort(r.keys)
	for _, key := range r.keys {
		r.sorted = append(r.sorted, p.byKey[key])
	}
	return r
}

var errTooManyNeeds = errors.New("the plan has more than a million dependencies; split it, or name only each card's nearest ones")

// resolve sets the needs of every slice, and the plan's links.
func (r *resolver) resolve(sources ...*sourceFile) error {
	for _, source := range sources {
		r.nameSections(source)
		r.readParallelLanes(source)
	}
	r.rankByOutline(sources)
	r.rankByWaves()
	r.rankByFields()
	for _, source := range sources {
		for _, section := range source.Outside {
			r.readOutside(source, section)
		}
		r.readComments(source)
	}
	for _, s := range r.slices {
		r.resolveCard(s)
	}
	r.inherit()
	if r.waitForInner(); r.total > maxPairs {
		return errTooManyNeeds
	}
	for _, s := range r.slices {
		slices.SortStableFunc(s.needs, func(a, b need) int { return byPosition(a.on, b.on) })
		s.needs = slices.CompactFunc(s.needs, func(a, b need) bool { return a.on == b.on })
		for _, n := range s.needs {
			s.Needs = append(s.Needs, n.on.ID)
		}
	}
	r.settleRankings()
	return nil
}

// resolveCard reads what one card depends on, and what it blocks.
func (r *resolver) resolveCard(s *slice) {
	for _, v := range append(slices.Clip(s.card.Needs), r.readLoose(s)...) {
		found := r.readAndReport(s, v, "needs")
		for _, other := range found.cards {
			s.needs = append(s.needs, need{other, v.Line})
		}
		s.hasUnknownNeed = s.hasUnknownNeed || len(found.unknown) > 0
	}
	for _, v := range s.card.Blocks {
		for _, other := range r.readAndReport(s, v, "blocks").cards {
			other.needs = append(other.needs, need{on: s})
		}
	}
	slices.Sort(s.namesOthers)
}

// readAndReport is read, and accounts for all in the line that is no dependency. Past maxPairs it reads nothing.
func (r *resolver) readAndReport(s *slice, v card.Value, cue string) references {
	if r.total > maxPairs {
		return references{}
	}
	found := r.read(s, v, cue)
	r.total += len(found.cards)
	r.readLinks(s.source, card.Loose{Text: found.prose, Line: v.Line}, ofCard(s))
	if len(found.unknown) > 0 {
		r.problems = append(r.problems, s.problem(UnknownDependency, v.Line,
			fmt.Sprintf("%s names %s, which no card has as its id.", short(s.ID), short(words.Some(found.unknown, 5))),
			"Correct the id, or add the card or the file that holds it; "+r.knownIDs()+"."))
	}
	if len(found.remarks) > 0 {
		r.notes = append(r.notes, fmt.Sprintf("%s (line %d): %q was read as a remark, not as a dependency.",
			short(s.ID), v.Line, short(strings.Join(found.remarks, ", "))))
	}
	if found.onlyAbove {
		r.notes = append(r.notes, fmt.Sprintf("%s (line %d): %q was read as the cards above it, and none below.", short(s.ID), v.Line, short(v.Text)))
	}
	return found
}

func (r *resolver) namesACard(text string) bool {
	return slices.ContainsFunc(tokens(text), func(t string) bool { return card.HasDigit(t) && r.lookUp(t) != nil })
}

// references is what one line of dependencies refers to.
type references struct {
	cards []*slice
	// unknown holds what is shaped like an id and is none, and remarks each entry that names nothing.
	unknown, remarks []string
	// prose is the part of the line that is no dependency, and may still give an order.
	prose string
	// onlyAbove is set when "everything" was taken to leave out the cards further down.
	onlyAbove bool
	// meansAll is set by "everything", which among the slices that a card blocks means those below it.
	meansAll bool
}

// dittoMarks repeat the dependencies of the card above.
var dittoMarks = []string{`"`, "''", "”", "〃", "↑", "^", "ditto", "same"}

// read reads one line of the dependencies of s, or of the slices that it blocks. cue is the word that says which.
func (r *resolver) read(s *slice, v card.Value, cue string) (found references) {
	text := withWholeIDs(addedInBrackets().ReplaceAllString(markdown.WithoutMarkup(linkToCard().ReplaceAllString(v.Text, "$1")), ", $1"))
	if slices.Contains(dittoMarks, strings.ToLower(strings.TrimSpace(text))) && cue == "needs" {
		text = "previous" // which waits for the same
	}
	if saysNone(text) {
		if r.namesACard(text) || strings.HasPrefix(text, "?") {
			found.remarks = []string{strings.TrimSuffix(text, ".")}
		}
		found.prose = text // "none (start after S1)"
		return found
	}
	text, excepted, remarks := r.cutDenials(text)
	found = r.scan(s, text, v.Exact)
	if cue == "blocks" && found.meansAll {
		found.cards, found.onlyAbove = slices.Clone(r.slices[s.position+1:]), false
	}
	if found.remarks != nil {
		found.prose = cue + " " + strings.Join(found.remarks, ", ")
	}
	found.remarks = append(found.remarks, remarks...)
	if excepted != "" {
		left := r.scan(s, excepted, false)
		isLeftOut := map[*slice]bool{}
		for _, other := range left.cards {
			isLeftOut[other] = true
		}
		found.cards = slices.DeleteFunc(found.cards, func(other *slice) bool { return isLeftOut[other] })
		found.unknown = append(found.unknown, left.unknown...)
	}
	if v.InPart {
		found.unknown = slices.DeleteFunc(found.unknown, func(id string) bool { return r.isPart(s, id) })
	}
	return found
}

// isPart reports whether an id, or each end of a range, is that of a step or a task within s.
func (r *resolver) isPart(s *slice, id string) bool {
	if from, to, isRange := strings.Cut(id, "-"); isRange && !r.shapes[card.Shape(id)] {
		return s.card.Parts[card.Key(from)] && s.card.Parts[card.Key(to)]
	}
	return s.card.Parts[card.Key(id)]
}

func (r *resolver) scan(s *slice, text string, mustBeIDs bool) (found references) {
	scan := scanner{resolver: r, references: &found, from: s}
	for _, entry := range splitEntries(text) {
		scan.readEntry(entry, mustBeIDs)
	}
	return found
}

// saysNone reports whether a line says that there is no dependency, perhaps with a remark.
func saysNone(text string) bool {
	phrase := words.Phrase(text) + " "
	if phrase == " " || phrase == "no " {
		return true
	}
	makesException := words.ContainsAny(phrase, " except ", " other than ", " beyond ", " besides ", " apart from ", "none but ")
	return !makesException && words.HasAnyPrefix(phrase, "none ", "nothing ", "n a ", "na ", "nil ", "no dep", "independent ")
}

// splitEntries cuts text at each comma, semicolon and line break outside round brackets.
func splitEntries(text string) []string {
	depth := 0
	return strings.FieldsFunc(strings.Map(func(r rune) rune {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth = max(depth-1, 0)
		case depth == 0 && strings.ContainsRune(",;，；、", r):
			return '\n'
		}
		return r
	}, text), func(r rune) bool { return r == '\n' })
}
