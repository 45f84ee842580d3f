package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// mentions holds, for each token of a sentence, the slices that it names, and whether it names them as a group.
type mentions struct {
	named   [][]*slice
	isGroup []bool
}

// slicesAmong returns the slice or the group that each token names or, if it ends a range, the slices after the range's start.
// A number is an id only after a noun such as "Task", in a list that starts so, or beside a cue.
func (r *resolver) slicesAmong(all []string, about subject) mentions {
	m := mentions{make([][]*slice, len(all)), make([]bool, len(all))}
	var previous *slice
	listNoun := "" // that of "Phases 1 and 2"
	for i, token := range all {
		noun := ""
		if i > 0 {
			noun = cmp.Or(groupNoun(all[i-1]), card.Noun(all[i-1]))
		}
		s := r.namedBy(noun, token)
		if s == nil && noun == "step" && !about.hasOwnStep(token) {
			s = r.byKey[card.Key(token)]
		}
		isBareNumber := strings.Trim(token, "0123456789.") == "" && noun == ""
		if mayBeID := s != nil && isBareNumber; mayBeID && (listNoun != "" || standsAlone(all, i, previous != nil)) {
			s = nil
		}
		var found []*slice
		if s != nil {
			found, listNoun = r.slices[s.position:s.position+1], ""
		} else if found = r.groupsNamed(cmp.Or(noun, listNoun), token, about); found != nil {
			m.isGroup[i], listNoun = true, cmp.Or(noun, listNoun)
		}
		switch {
		case found == nil && joinsIDs(token):
			continue
		case found == nil:
			previous, listNoun = nil, ""
			continue
		case previous != nil && all[i-1] == rangeToken && previous.position < found[0].position:
			found = r.slices[previous.position+1 : found[len(found)-1].position+1]
		}
		m.named[i], previous = slices.Clip(found), found[len(found)-1]
	}
	return m
}

// hasOwnStep reports whether the card that a text is in has a step with that number, which "step 2" then means.
func (about subject) hasOwnStep(number string) bool {
	if about.own == nil {
		return false
	}
	_, body, _ := strings.Cut(about.own.card.Text, "\n")
	for line := range strings.Lines(body) {
		line = strings.TrimPrefix(strings.ToLower(strings.TrimLeft(line, " #*-[]x")), "step ")
		if words.HasAnyPrefix(line, number+".", number+")", number+":", number+" ") {
			return true
		}
	}
	return false
}

// groupsNamed is groupNamed, for a token that may be a range: "1-3".
func (r *resolver) groupsNamed(noun, token string, about subject) []*slice {
	from, to, isRange := strings.Cut(token, "-")
	if group := r.groupNamed(noun, token, about); group != nil || !isRange {
		return group
	}
	first, last := r.groupNamed(noun, from, about), r.groupNamed(noun, to, about)
	if first == nil || last == nil || last[0].position < first[0].position {
		return first
	}
	return r.slices[first[0].position : last[len(last)-1].position+1]
}

// pointsBack lists the words for what the sentence before has named: "S1 and S2 are independent. S3 needs both."
var pointsBack = []string{"they", "them", "both", "those", "that", "it"}

// describedBy returns the slices that the first of some tokens mean with no id: "this", "the previous task", "all the others".
// They follow a cue, or start a sentence outside the cards.
func (r *resolver) describedBy(rest []string, about subject, after cue) []*slice {
	first, second := strings.ToLower(rest[0]), ""
	if at := slices.IndexFunc(rest[1:], func(word string) bool { return word != "the" && word != "other" }); at >= 0 {
		second = rest[1+at]
	}
	isOfCards := !slices.Contains([]string{"", "step"}, card.Noun(second)) || second == "others"
	saysOthers := slices.ContainsFunc(rest[:min(len(rest), 3)], func(word string) bool { return word == "other" || word == "others" || word == "else" })
	isQuantifier := slices.Contains([]string{"all", "every", "the", "other"}, first) && (first == "all" || saysOthers)
	isPronoun := first == "everything" || first == "others"
	namesAll := isPronoun || isQuantifier && isOfCards
	saysAll := namesAll && !saysWhich(rest)
	followsCue := after != cue{}
	// In a card, "used by the other slices" gives no order.
	isPlainOrder := after.isPlain && (after.isDirected() || saysOthers)
	isAllOthers := saysOthers && (!followsCue || isSurelyAll(first, after))
	isOrderInCard := isPlainOrder || isAllOthers
	opensTextOfSection := !followsCue && about.own == nil && about.all != nil
	refersBack := about.own == nil && after.direction == rightFirst && slices.Contains(pointsBack, first)
	switch {
	case saysAll && opensTextOfSection && !saysOthers:
		return about.all
	case saysAll && (about.own == nil || isOrderInCard):
		return r.slices
	case !followsCue:
		return nil
	case refersBack && r.lastNamed != nil:
		return r.lastNamed
	case first == "first" && isOfCards && groupNoun(second) == "":
		return r.slices[:1]
	case first == "this" && about.own != nil, slices.Contains([]string{"this", "these"}, first) && about.own == nil && len(about.all) < len(r.slices):
		return about.all
	}
	return r.neighbours(first, second, about)
}

// isSurelyAll reports whether a word after a cue can only mean all the slices: "uses all the others", "when everything else is in".
func isSurelyAll(word string, after cue) bool {
	return word == "all" || word == "everything" && after.direction == rightFirst
}

// saysWhich reports whether the words after "everything" or "all tasks" narrow it, as "in Phase 2" and "above" do.
func saysWhich(rest []string) bool {
	const reach = 5 // "all tasks in the plan"
	near := rest[:min(len(rest), reach)]
	at := slices.IndexFunc(near, func(word string) bool { return slices.Contains([]string{"in", "of", "from", "under", "above"}, word) })
	return 0 < at && at <= 2 && !slices.Contains(near, "plan")
}

func joinsIDs(token string) bool { return token == "and" || token == rangeToken }

// standsAlone reports whether the number at a token follows no id, and is beside no cue.
func standsAlone(all []string, i int, followsID bool) bool { return !followsID && !isBesideCue(all, i) }

// isBesideCue reports whether the numbers that start at a token have a plain cue on one side, and no other word on either.
func isBesideCue(all []string, start int) bool {
	isCue := func(i int) bool { return all[i] == "on" || cueOf(strings.ToLower(all[i]), false).isPlain }
	if start > 0 && !isCue(start-1) {
		return false
	}
	end := start + 1
	for end < len(all) && (words.IsNumber(all[end]) || joinsIDs(all[end])) {
		end++
	}
	if end == len(all) {
		return start > 0
	}
	return isCue(end)
}

// namedBy returns the slice that a word of prose names, or nil. noun is the one before it, if any.
func (r *resolver) namedBy(noun, word string) *slice {
	if !card.HasDigit(word) && !r.hasWordIDs {
		return nil
	}
	s := r.byKey[card.Key(word)]
	switch {
	case s == nil && len(word) > 1 && words.IsNumber(word[1:]): // T2 for Task 2
		if s = r.byKey[card.Key(word[1:])]; s != nil && strings.HasPrefix(s.card.Noun, strings.ToLower(word[:1])) {
			return s
		}
	case s == nil && noun != "":
		return r.byKey[card.Key(noun+word)]
	case s == nil, !card.HasDigit(word) && word != s.ID:
		return nil
	case noun == "" || noun == s.card.Noun || strings.Trim(word, "0123456789.") != "":
		return s
	case s.card.Noun == "" && noun != "step" && groupNoun(noun) == "":
		return s
	}
	return nil // "step 2" where the cards are tasks
}
