package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// subject is what a text is about where it does not say: the card that it is in, or else the cards of its section.
type subject struct {
	// own is nil outside the cards. all is in the plan's order.
	own *slice
	all []*slice
	// isTitle is set for the heading of a section.
	isTitle bool
}

// ofCard returns the subject of the text in a card, which may be nil.
func ofCard(own *slice) subject {
	if own == nil {
		return subject{}
	}
	return subject{own: own, all: []*slice{own}}
}

// sectionNouns name a section, though they start no id.
var sectionNouns = []string{"section", "part", "group", "batch", "track", "chapter"}

// groupNoun returns a word in lower case and in the singular, if it names several cards, as "Phases" and "section" do.
func groupNoun(word string) string {
	if noun := card.Noun(word); card.IsGroupNoun(noun) {
		return noun
	}
	word = strings.TrimSuffix(strings.Replace(strings.ToLower(word), "ches", "ch", 1), "s")
	if slices.Contains(sectionNouns, word) {
		return word
	}
	return ""
}

// addToGroup puts a slice in the group that has a key, which stays in the plan's order.
func (r *resolver) addToGroup(key string, s *slice) {
	if at, isIn := slices.BinarySearchFunc(r.groups[key], s, byPosition); !isIn {
		r.groups[key], r.groupKeys[s.position] = slices.Insert(r.groups[key], at, s), append(r.groupKeys[s.position], key)
	}
}

// keyedGroup returns the group with a noun such as "phase" that a slice is in, or nil.
func (r *resolver) keyedGroup(s *slice, noun string) []*slice {
	for _, key := range r.groupKeys[s.position] {
		if strings.HasPrefix(key, noun) {
			return r.groups[key]
		}
	}
	return nil
}

// groupOf is keyedGroup or, failing that, the innermost section that the slice is in.
func (r *resolver) groupOf(s *slice, noun string) []*slice {
	if group := r.keyedGroup(s, noun); group != nil {
		return group
	}
	return r.sectionOf[s.position]
}

// groupNamed returns the cards under the heading that has an id, which may follow a noun: "Phase 2", "section 2", "M2".
func (r *resolver) groupNamed(noun, id string, about subject) []*slice {
	needsNoun := !card.HasDigit(id) || words.IsNumber(strings.ReplaceAll(id, ".", ""))
	mayBeWord := noun == "" || id != strings.ToUpper(id)
	if len(r.groups) == 0 || needsNoun && mayBeWord {
		return nil
	}
	group := r.groups[card.Key(noun+" "+id)]
	if group == nil && (!needsNoun || slices.Contains(sectionNouns, noun)) {
		group = r.groups[card.Key(id)]
	}
	if noun == "wave" && about.all != nil { // each phase counts its own
		phase := about.all[0].card.Wave.Phase
		if inPhase := r.groups[waveKey(phase, id)]; inPhase != nil {
			return inPhase
		}
	}
	return group
}

// waveKey is the key among the groups of one phase's wave. It is that of no heading.
func waveKey(phase, wave string) string { return " " + phase + " " + card.Key(wave) }

// sectionAt returns the cards of the section whose title some tokens start with, and the number of its words.
// A section that has the whole plan, or the card own, names nothing.
func (r *resolver) sectionAt(rest []string, own *slice) (cards []*slice, length int) {
	const longestTitle = 6
	if !r.startsSection[strings.ToLower(rest[0])] {
		return nil, 0
	}
	for n := min(len(rest), longestTitle); n > 0; n-- {
		if cards = r.sections[words.Phrase(strings.Join(rest[:n], " "))]; cards != nil && len(cards) < len(r.slices) && !has(cards, own) {
			return cards, n
		}
	}
	return nil, 0
}

// The words for what is next to a card or a section.
var (
	earlierWords = []string{"previous", "preceding", "prior", "earlier", "above"}
	laterWords   = []string{"next", "later", "subsequent"}
)

// neighbours returns what "the previous phase", "the next task" or "the above" means. noun follows word, and may be empty.
func (r *resolver) neighbours(word, noun string, about subject) []*slice {
	isEarlier, group := slices.Contains(earlierWords, word), groupNoun(noun)
	isAllAbove := word == "above" && (noun == "" || isStatementWord(noun))
	saysCard := noun == "one" || noun == "ones" || !slices.Contains([]string{"", "step", "item", "issue"}, card.Noun(noun))
	saysWhere, saysWhat := isEarlier || slices.Contains(laterWords, word), isAllAbove || saysCard || group != ""
	if about.all == nil || !saysWhere || !saysWhat {
		return nil
	}
	own := about.all
	if around := r.groupOf(own[0], group); group != "" && len(around) > len(own) {
		own = around
	}
	beyond, nearest := r.slices[own[len(own)-1].position+1:], 0
	if isEarlier {
		beyond, nearest = r.slices[:own[0].position], own[0].position-1
	}
	switch {
	case len(beyond) == 0:
		return nil
	case isAllAbove || strings.HasSuffix(noun, "s"):
		return beyond
	case group != "" || about.own == nil && noun == "one":
		return r.groupOf(beyond[nearest], cmp.Or(group, "phase"))
	}
	return beyond[nearest : nearest+1]
}

// earlierGroups is for an order whose group is not known, as in "after the first phase". If the subject is in a group with that
// noun, it returns all the slices above that group.
func (r *resolver) earlierGroups(word string, about subject) []*slice {
	if noun := card.Noun(word); card.IsGroupNoun(noun) && about.all != nil {
		if own := r.keyedGroup(about.all[0], noun); own != nil && own[0].position > 0 {
			return r.slices[:own[0].position]
		}
	}
	return nil
}

// apart returns two lists, the longer without the slices of the shorter: "Everything comes after Phase 1".
func apart(a, b []*slice) (_, _ []*slice) {
	if len(a) < len(b) {
		b, a = apart(b, a)
		return a, b
	}
	if len(b) < 2 {
		return a, b
	}
	inShorter := make(map[*slice]bool, len(b))
	for _, s := range b {
		inShorter[s] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(s *slice) bool { return inShorter[s] }), b
}
