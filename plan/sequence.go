package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

var sequenceSyntax = sync.OnceValue(func() (s struct{ clauseEnd, inTurn, atOnce, denial, ofSome, alone, endOfGroup *regexp.Regexp }) {
	s.clauseEnd = regexp.MustCompile(`[,;()—–]| - | (?:but|while|since|because|so) `)
	// These match a phrase. ofSome matches one that is only about the slices that some other rule keeps apart.
	s.inTurn = regexp.MustCompile(strings.Join([]string{
		`\b(?:sequential(?:ly)?|serial(?:ly)?|linear(?:ly)?|consecutive(?:ly)?|back to back|top to bottom)\b`,
		`\bin (?:(?:the|this|that|strict|exact|numeric|numerical|listed|given|written) )*(?:order|sequence|series|turn)\b(?: to\b| of\b)?`,
		`\bone (?:\w+ )?(?:at a time|by one|after (?:the other|another))\b`,
		`\b(?:each|every)\b.* (?:depend|build|need|require|after|follow|wait|block|stack|base|assume|before)\w* ` +
			`(?:.* )?(?:previous|preceding|prior|predecessors?|next|last|one before|one above)\b`,
		`\bbefore (?:\w+ ){0,3}the next\b|\buntil the (?:previous|preceding)\b`,
	}, "|"))
	s.atOnce = regexp.MustCompile(`\b(?:parallel\w*|concurrent\w*|at the same time)\b`)
	s.denial = regexp.MustCompile(`\b(?:not|no|none|nothing|never|cannot|t|false)\b`)
	s.ofSome = regexp.MustCompile(`\b(?:same (?:files?|modules?)|shar\w+|conflict\w*|overlap\w*|dependent|(?:order|sequence) (?:to|of))\b`)
	s.alone = regexp.MustCompile(`^(?:can run in )?parallel\w*(?: safe)? (?:no|false)\b|\b(?:must|should) (?:be )?(?:run|land|merged?|built|done) (?:alone|on its own|by itself)$|` +
		`^(?:(?:this|it|slice|task|card|is|must|can|do) )*(?:not|cannot|t|never) (?:(?:be|run|built|done|in) )*parallel\w*(?:$| with (?:any|other))`)
	s.endOfGroup = regexp.MustCompile(`\buntil this (phase|wave|stage|milestone)\b|\bbefore (?:\w+ ){1,3}the next (phase|wave|stage|milestone)\b`)
	return s
})

// The words of an order for a whole plan. planNouns name its cards whatever the plan calls them, and pronouns may do so.
var (
	planNouns     = []string{"slice", "card", "task", "story", "ticket", "pr", "plan"}
	pronouns      = []string{"these", "them", "they", "everything", "each", "all"}
	sequenceWords = strings.Fields(`do does done don t not no never cannot can must should will be is are to it this the of in on as and please
		note important strictly only run runs go work through build built implement implemented execute executed execution complete completed
		land merge merged ship proceed order ordering mode strategy dependencies listed given written shown below above following here false true`)
)

// clausesOf cuts text into clauses. One with no verb, as in "Rows are read, one at a time", stays with the one before, except in a title.
func clausesOf(text string, isTitle bool) (clauses []string) {
	syntax := sequenceSyntax()
	for sentence := range strings.SplitSeq(text, ". ") {
		before := ""
		for _, clause := range syntax.clauseEnd.Split(sentence, -1) {
			phrase := words.Phrase(clause)
			if lacksVerb := phrase != "" && syntax.inTurn.FindString(phrase) == phrase && !saysEach(phrase); lacksVerb && !isTitle {
				clauses = append(clauses, before+" "+clause)
			} else {
				clauses, before = append(clauses, clause), clause
			}
		}
	}
	return clauses
}

func saysEach(phrase string) bool { return words.HasAnyPrefix(phrase, "each ", "every ") }

// sequenceIn reports whether a clause says that cards are built one after the other. unit is the noun that it has for them, which
// is "" if it has none, and may be that of groups: "Phases run in order". cardNoun is the plan's own.
func sequenceIn(clause, cardNoun string) (unit string, says bool) {
	syntax, phrase := sequenceSyntax(), words.Phrase(clause)
	at, wantsDenial := syntax.inTurn.FindStringIndex(phrase), false
	if at == nil {
		at, wantsDenial = syntax.atOnce.FindStringIndex(phrase), true
	}
	if at == nil || syntax.ofSome.MatchString(phrase) {
		return "", false
	}
	isRuleOfTurns := words.HasAnyPrefix(phrase[at[0]:], "before ", "until ") // "Do not start one until the previous is done"
	if syntax.denial.MatchString(phrase) != wantsDenial && !isRuleOfTurns {
		return "", false
	}
	all := strings.Fields(phrase)
	for i, word := range all {
		if noun := card.Noun(word); noun != "" && (noun == cardNoun || slices.Contains(planNouns, noun)) {
			return noun, true
		}
		isOfSeveral := strings.HasSuffix(word, "s") || i > 0 && slices.Contains([]string{"each", "every", "one", "a"}, all[i-1])
		followsWithin := i > 0 && all[i-1] == "within"
		isAround := i > 1 && slices.Contains([]string{"within", "in", "inside"}, all[i-2]) || followsWithin
		if noun := groupNoun(word); noun != "" && isOfSeveral && !isAround {
			return noun, true
		}
	}
	if said := phrase[at[0]:]; saysEach(said) { // "each job" is no card
		return "", words.HasAnyPrefix(said, "each one ", "each of these ", "each depend", "each build", "each need", "each stack", "each based")
	}
	// Without a noun, "Rows are read in order" must be told from "Tackle these in order".
	others := slices.DeleteFunc(strings.Fields(phrase[:at[0]]+" "+phrase[at[1]:]), func(word string) bool {
		return slices.Contains(sequenceWords, word) || groupNoun(word) != "" || card.HasDigit(word)
	})
	const mostWithPronoun = 3
	hasPronoun := slices.ContainsFunc(others, func(word string) bool { return slices.Contains(pronouns, word) })
	return "", len(others) == 0 || hasPronoun && len(others) <= mostWithPronoun
}

// orderLabels come before a list of slices in their order or, in a card, before its place in that order.
var orderLabels = []string{"order", "sequence", "seq", "build order", "merge order", "execution order", "implementation order"}

// saysAlone reports whether a line of a card, which names no other, says that nothing is built beside it.
func saysAlone(l card.Loose) bool {
	text := strings.ToLower(l.Label + " " + cmp.Or(l.Rest, l.Text))
	return words.ContainsAny(text, "parallel", "alone", "its own", "itself") && sequenceSyntax().alone.MatchString(words.Phrase(text))
}

// sequence is some slices that are built one after the other, or whose groups with the noun group are.
type sequence struct {
	first, last *slice
	group       string
}

// readSequence links the slices of the subject one after the other, if a text says that they all are: "Do these in order",
// "Each slice depends on the previous one". In a card that must be said of slices, or be the last line of the file's last card.
func (r *resolver) readSequence(source *sourceFile, l card.Loose, about subject) {
	text := strings.ToLower(l.Text)
	if l.Text == l.Rest && !strings.Contains(text, " ") { // "parallel: false"
		text = l.Label + " " + text
	}
	inOrder := link{cue: cue{direction: leftFirst}, source: source, line: l.Line}
	if l.Text != l.Rest && slices.Contains(orderLabels, l.Label) {
		if ids, rest := r.cutIDs(l.Rest); endsClause(rest) {
			r.chain(r.slicesIn("on "+ids), "", inOrder)
		}
	}
	mayHaveOrder := words.ContainsAny(text, "order", "sequen", "seri", "linear", "consecutive", "back", "bottom", "turn", "one ", "one-",
		"each", "every", "next", "until", "parallel", "concurrent", "same time")
	if !mayHaveOrder || len(source.slices) == 0 || card.IsOutOfScope(l.Label) {
		return
	}
	if m := sequenceSyntax().endOfGroup.FindStringSubmatch(text); m != nil {
		r.chain(r.slices, m[1]+m[2], inOrder)
	}
	for _, clause := range clausesOf(text, about.isTitle) {
		unit, says := sequenceIn(clause, source.slices[0].card.Noun)
		if !says {
			continue
		}
		list, group := about.all, groupNoun(unit)
		if named := slices.Concat(r.slicesAmong(tokens(clause), about).named...); len(named) > 1 {
			list = named
		} else if about.own != nil {
			list = r.aroundCard(about.own, l, clause, unit)
		} else if group != "" && len(list) > 0 && len(r.groupOf(list[0], group)) >= len(list) {
			list = r.slices
		}
		r.chain(list, group, inOrder)
	}
}

// aroundCard returns the slices that an order in a card is for, or nil if it is for the card's own steps.
func (r *resolver) aroundCard(own *slice, l card.Loose, clause, unit string) []*slice {
	isUnderLabel := l.Label != "" && l.Text == l.Rest
	isLastLine := l.Line == own.card.Loose[len(own.card.Loose)-1].Line && l.Line > own.card.FilesLine && !isUnderLabel
	section := r.sectionOf[own.position]
	endsSection := isLastLine && len(section) > 0 && own == section[len(section)-1]
	isOfCards := slices.Contains([]string{own.card.Noun, "slice", "card"}, unit) || card.IsGroupNoun(unit)
	saysSeveral := words.ContainsAny(clause, unit+"s", "stories", "each ", "every ")
	switch {
	case unit != "" && isOfCards && saysSeveral:
		return r.slices
	case endsSection && (unit == "" || saysSeveral):
		return section
	}
	return nil
}

// chain links each slice of a list with the next or, given the noun of a group, each group with the next.
func (r *resolver) chain(list []*slice, group string, l link) {
	if len(list) < 2 || r.sequences[sequence{list[0], list[len(list)-1], group}] {
		return
	}
	r.sequences[sequence{list[0], list[len(list)-1], group}] = true
	var before []*slice
	for start, end := 0, 1; end <= len(list); end++ {
		if end < len(list) && group != "" && has(r.groupOf(list[start], group), list[end]) {
			continue
		}
		r.link(before, list[start:end], l)
		before, start = list[start:end], end
	}
}
