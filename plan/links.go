package plan

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// link is two slices that prose names together. They are built one after the other, unless their dependencies say otherwise.
type link struct {
	first, then *slice
	// cue is what the words say of them. If it gives no direction, they are in the plan's order.
	cue
	source *sourceFile
	line   int
}

// run is slices that a sentence names one after the other, with the cue that comes before them.
type run struct {
	cue
	// word is the cue's.
	word string
	// between counts the words between the cue and the slices that may make it about something else.
	between int
	named   []*slice
	// endsInSubject is set when its last slice starts the next clause, as S3 does in "S2 needs S1, and S3 needs S1".
	endsInSubject bool
	// isInDoubt is set when it may do so.
	isInDoubt bool
	// hasGroup is set when it names a phase or a section.
	hasGroup bool
	// isNoList is set when other words stand between its slices, and endsInWords when they follow its last.
	isNoList, endsInWords bool
}

// skipWord weakens the cue for a word that follows it. "Needs the schema of S1" still gives an order, and "before the tables of S1" none.
func (r *run) skipWord() {
	r.between, r.isPlain = r.between+1, false
	if r.between > 3 || r.between > 1 && r.direction == leftFirst {
		r.direction = unknown
	}
}

// endClause is for a run that its own cue follows again. Its last slice may start a new clause, as S1 does in "S1 → S2, S1 → S3".
// In "S1 → S2, S3 → S4" that is in doubt.
func (r *run) endClause(subject []*slice) {
	r.endsInSubject = r.word != "then" || slices.Contains(subject, r.named[len(r.named)-1])
	r.isInDoubt = !r.endsInSubject
}

// addNamed adds the slices that a token names.
func (r *run) addNamed(named []*slice, isGroup, isFirstRun bool) {
	followsGroup := isFirstRun && r.hasGroup && !isGroup
	if isLabel := followsGroup && slices.Contains(r.named, named[0]); isLabel { // "Wave 1: S1, then S2"
		r.named, r.hasGroup = nil, false
	}
	r.named, r.hasGroup = append(r.named, named...), r.hasGroup || isGroup
	r.isNoList, r.endsInWords = r.isNoList || r.endsInWords, false
}

// cardTitleAt returns the title that starts at token i of a sentence, and the cards that it means there, if any.
func (r *resolver) cardTitleAt(all []string, i int, own *slice, runs []run, expectsSlice bool) (title []string, titled []*slice) {
	rest, last := all[i:], runs[len(runs)-1]
	followsCue := len(runs) > 1 && last.named == nil
	title, titled = r.titles.at(rest)
	isOwnTitle := has(titled, own) && (!followsCue || len(titled) == 1)
	if titled == nil || isOwnTitle {
		return title, nil
	}
	isCalledCard := len(title) < len(rest) && isPlanNoun(rest[len(title)]) // "the store slice"
	// A word in lower case is a title in "after the backfill", and outside the cards in "the writer depends on the mapper".
	isSubjectOfCue := own == nil && len(title) < len(rest) && cueOf(strings.ToLower(rest[len(title)]), false).isDirected()
	isObjectOfCue := followsCue && last.isPlain
	followsThe := i > 0 && strings.EqualFold(all[i-1], "the")
	isAwaited := followsThe && (isSubjectOfCue || isObjectOfCue)
	if !isCalledCard && !isAwaited && !meansCard(title, titled[0], expectsSlice) {
		return title, nil
	}
	return title, titled
}

// describedAt returns the slices that token i of a sentence means with no id or title. runs holds those before it.
func (r *resolver) describedAt(all []string, i int, about subject, runs []run, precedesName bool) []*slice {
	last := runs[len(runs)-1]
	followsCue := len(runs) > 1 && last.named == nil
	if isSubject := i == 0 && (about.own == nil || slices.Contains(all, "this")); !followsCue && !isSubject {
		return nil
	}
	described := r.describedBy(all[i:], about, last.cue)
	if mayBeUnknownGroup := last.direction == rightFirst && !precedesName && all[i-1] != "this"; described == nil && mayBeUnknownGroup {
		return r.earlierGroups(all[i], about)
	}
	return described
}

// runsIn cuts the tokens of a sentence at its cues. The last run may name no slice.
func (r *resolver) runsIn(all []string, m mentions, about subject) []run {
	runs, named, own := []run{{}}, m.named, about.own
	deniedUntil := -1
	// A slice is expected after a cue or another slice, or as the subject of an order.
	expectsSlice := own == nil || slices.Contains(all, "first") || slices.Contains(all, "this")
	for i := 0; i < len(all); i++ {
		const reachOfDenial = 6
		word, last := strings.ToLower(all[i]), &runs[len(runs)-1]
		followsCue := len(runs) > 1 && last.named == nil
		title, titled := r.cardTitleAt(all, i, own, runs, expectsSlice)
		precedesName := i+1 < len(all) && named[i+1] != nil
		described := r.describedAt(all, i, about, runs, precedesName)
		var section []*slice
		sectionWords := 0
		if mayBeSection := expectsSlice || followsCue && last.direction != unknown; mayBeSection && !precedesName {
			section, sectionWords = r.sectionAt(all[i:], own)
		}
		switch c := cueOf(word, i <= deniedUntil); {
		case len(last.named) > maxPairs:
			return runs
		case m.isGroup[i] && has(named[i], own): // "part of Phase 2"
		case named[i] != nil:
			last.addNamed(named[i], m.isGroup[i], len(runs) == 1)
		case last.named != nil && has(titled, last.named[len(last.named)-1]): // "S1 Store"
			i += len(title) - 1
		case section != nil && sectionWords >= len(title):
			last.addNamed(section, true, false)
			i += sectionWords - 1
		case titled != nil: // the words may mean the thing, and not its card
			last.named, last.isPlain, i = append(last.named, without(titled, own)...), false, i+len(title)-1
		case described != nil:
			last.named, last.isPlain = slices.Clip(described), last.isPlain && len(described) == 1
		case isOnly(all[i:], "last") && own == nil && runs[0].named != nil: // "Do S3 last"
			runs = append(runs[:1], run{cue: cue{direction: rightFirst}, named: r.slices})
		case word == "first" && i+1 < len(all) && groupNoun(all[i+1]) != "": // "after the first phase"
		case followsCue && c.direction != unknown:
			*last, expectsSlice = run{cue: c, word: word}, true
		case c.direction != unknown:
			if word == last.word && len(last.named) > 1 && named[i-1] != nil {
				last.endClause(runs[0].named)
			}
			runs, expectsSlice = append(runs, run{cue: c, word: word}), true
		case word == "no" && followsCue && last.direction == independent: // "Parallel: no"
			last.direction = anyOrder
		case word == "not" || word == "never":
			deniedUntil = i + reachOfDenial
		case card.Noun(word) != "" || slices.Contains([]string{"(", "on", "upon", "for", "by", "with", "the"}, word):
		case followsCue:
			last.skipWord()
			expectsSlice = false
		case word != "and":
			expectsSlice, last.endsInWords = false, last.named != nil
		}
	}
	return runs
}

// isOnly reports whether some tokens are just one word, in any letter case.
func isOnly(tokens []string, word string) bool {
	return len(tokens) == 1 && strings.EqualFold(tokens[0], word)
}

// mainClauseFirst turns "After S1, do S2" into "do S2 After S1", so that each side of the cue has its slices.
func (r *resolver) mainClauseFirst(sentence string) string {
	if prefixAmong(strings.TrimLeft(sentence, " *_"), []string{"after ", "once ", "when ", "before "}) == "" {
		return sentence
	}
	const mostCommas = 20
	parts, cut := strings.SplitN(sentence, ", ", mostCommas), 1
	for i := 1; i < len(parts); i++ {
		if ids, _ := r.cutIDs(parts[i]); ids == "" { // the commas before it were those of a list
			cut = i
			break
		}
	}
	if main := strings.Join(parts[cut:], ", "); slices.Concat(r.slicesAmong(tokens(main), subject{}).named...) != nil {
		return main + " " + strings.Join(parts[:cut], ", ")
	}
	return sentence
}

// readLinks links the slices that a text relates. It links the card that it is in with each that it does not call independent,
// and the cards of its section with those that it orders them by. It returns the slices that the text names, and whether it has a cue.
func (r *resolver) readLinks(source *sourceFile, l card.Loose, about subject) (named []*slice, hasCue bool) {
	ids, rest := r.cutIDs(l.Rest)
	if isBareList := rest == "" && strings.Contains(ids, ",") && !strings.Contains(l.Text, "("); l.Label != "" && isBareList {
		l.Text = l.Label + " on " + ids // numbers in a list under a label are ids
	} else if about.own != nil && l.Text == l.Rest {
		l.Text = l.Label + " " + l.Text // a column's header, or a label over a list, may be the cue
	}
	for sentence := range strings.SplitSeq(asWords().Replace(l.Text), "\n") {
		if card.IsOutOfScope(l.Label) || card.IsOutOfScope(sentence) {
			continue
		}
		if words.ContainsAny(sentence, "only after", "only once") { // they are not parallel from the start
			sentence = strings.Replace(sentence, "parallel with", "after", 1)
		}
		runs, about := r.readSentence(sentence, about)
		isInDoubt := l.IsInDoubt || words.HasAnyPrefix(strings.TrimSpace(sentence), "If ", "if ")
		for _, run := range runs {
			if r.total += len(run.named); r.total > maxPairs {
				return nil, false
			}
			relates := run.direction != unknown && run.named != nil && run.word != "order" // that may be the list's title
			named, hasCue = append(named, run.named...), hasCue || relates
			isInDoubt = isInDoubt || run.isInDoubt || run.hasGroup
		}
		if !r.listsStage[lineOf{source, l.Line}] {
			r.linkInDoubt(runs, about, link{source: source, line: l.Line})
			r.readParallel(sentence, runs, about, l.IsInDoubt)
		}
		for _, pair := range about.relationsIn(runs) {
			pair.isPlain = pair.isPlain && !isInDoubt
			r.link(pair.left, pair.right, link{cue: pair.cue, source: source, line: l.Line})
		}
	}
	return named, hasCue
}

// linkInDoubt keeps apart the slices that a sentence outside the cards relates in words that are no cue,
// unless the later has its dependencies in a field.
func (r *resolver) linkInDoubt(runs []run, about subject, l link) {
	if about.own != nil {
		return
	}
	for i, run := range runs {
		isIndependent := run.direction == independent || i+1 < len(runs) && runs[i+1].direction == independent
		if !run.isNoList || run.hasGroup || isIndependent {
			continue
		}
		for _, s := range run.named {
			if len(s.card.Needs) == 0 && r.total <= maxPairs {
				r.total += len(run.named)
				r.link(slices.DeleteFunc(slices.Clone(run.named), func(other *slice) bool { return other.position >= s.position }), []*slice{s}, l)
			}
		}
	}
}

// readSentence returns the runs of a sentence, and its subject. One that orders two groups has none, though it is in a card.
func (r *resolver) readSentence(sentence string, about subject) ([]run, subject) {
	if about.own == nil {
		sentence = r.mainClauseFirst(sentence)
	}
	all := r.titles.tokensOf(sentence)
	m := r.slicesAmong(all, about)
	if startsWithGroup := len(all) > 2 && m.isGroup[1]; startsWithGroup && about.own != nil && slices.Contains(m.isGroup[2:], true) {
		about = subject{}
	}
	runs := r.runsIn(all, m, about)
	if about.own != nil {
		return runs, about
	}
	opensWithCue := len(runs) > 1 && runs[0].named == nil
	switch {
	case opensWithCue && runs[1].word == "then": // "First S1. Then S2."
		runs[0].named = r.lastNamed
	case len(runs) == 1 && prefixAmong(strings.TrimSpace(sentence), []string{"start with ", "begin with "}) != "":
		runs = append(runs, run{cue: cue{direction: leftFirst}, word: "first"})
	}
	for _, run := range runs {
		if run.named != nil {
			r.lastNamed = run.named
		}
	}
	return runs, about
}

// relationsIn returns what the runs of a sentence say. The cards of a section stand in only for a side of a cue that names none,
// and only against cards outside it, unless one of its own is to be first.
func (about subject) relationsIn(runs []run) []relation {
	if about.own != nil {
		return relations(runs, about.all)
	}
	hasBothSides := runs[0].named != nil && slices.ContainsFunc(runs[1:], func(r run) bool { return r.named != nil })
	if needsNoSubject := len(runs) == 1 || hasBothSides && !about.isTitle; needsNoSubject || len(about.all) == 0 {
		return relations(runs, nil)
	}
	isSubject := func(side []*slice) bool { return len(side) == len(about.all) && &side[0] == &about.all[0] }
	outside := func(side []*slice) []*slice {
		return slices.DeleteFunc(slices.Clone(side), func(s *slice) bool { return has(about.all, s) })
	}
	found := relations(runs, about.all)
	for i, pair := range found {
		switch {
		case isSubject(pair.left) && isSubject(pair.right):
			found[i] = relation{}
		case isSubject(pair.left):
			found[i].right, found[i].isPlain = outside(pair.right), false
		case isSubject(pair.right) && runs[len(runs)-1].word != "first":
			found[i].left, found[i].isPlain = outside(pair.left), false
		}
	}
	return found
}

// relation is a cue with the slices on each side of it.
type relation struct {
	left, right []*slice
	cue
}

// relations returns what the runs of a sentence say. Where nothing is on one side of a cue, subject is.
func relations(runs []run, subject []*slice) (found []relation) {
	left := subject
	for i, right := range runs {
		precedesIndependent := i == 0 && len(runs) > 1 && runs[1].direction == independent
		switch {
		case right.direction == independent || precedesIndependent:
			continue
		case right.named == nil && right.direction == anyOrder: // "S1 and S2 cannot run in parallel"
			for j := 1; j < len(left) && runs[0].named != nil; j++ {
				found = append(found, relation{left[j-1 : j], left[j : j+1], right.cue})
			}
			found = append(found, relation{left, subject, right.cue})
		case right.named == nil && right.direction == leftFirst && right.between == 0: // "S1 must land first"
			found = append(found, relation{left, subject, cue{direction: leftFirst}})
		case right.endsInSubject:
			last := len(right.named) - 1
			found, left = append(found, relation{left, right.named[:last], right.cue}, relation{left: subject, right: right.named}), right.named[last:]
			continue
		case right.direction != unknown:
			found = append(found, relation{left, right.named, right.cue})
		}
		found = append(found, relation{left: subject, right: right.named})
		// In "after S1 and before S3" both cues are about one slice. In "S1, then S2, then S3" each is about the last.
		if right.named != nil && (i == 0 || right.word == "then") {
			left = right.named
		}
	}
	return found
}

// link joins each slice that is on the left of a cue with each on its right. Of several links between two, the surest is kept.
func (r *resolver) link(left, right []*slice, l link) {
	left, right = apart(left, right)
	if r.total += len(left) * len(right); r.total > maxPairs || len(right) == 0 {
		return
	}
	for _, a := range left {
		for _, b := range right {
			pair := [2]int{min(a.position, b.position), max(a.position, b.position)}
			switch l.direction {
			case leftFirst:
				l.first, l.then = a, b
			case rightFirst:
				l.first, l.then = b, a
			default:
				l.first, l.then = r.slices[pair[0]], r.slices[pair[1]]
			}
			if at, known := r.linkOf[pair]; known && l.weight() > r.links[at].weight() {
				r.links[at] = l
			} else if !known && a != b {
				r.linkOf[pair], r.links = len(r.links), append(r.links, l)
			}
		}
	}
}
