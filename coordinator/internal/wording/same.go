package wording

import "slices"

// Least shares of one claim's words that the other must use too, in percent.
const (
	headlineShare = 40
	detailShare   = 25
	overallShare  = 45 // unless a title pins the issue down
)

// maxStatement is the most bytes of title and detail that Same compares.
// It reads a claim whole or not at all, as the unread part could raise something new.
const maxStatement = 8000

// Same reports whether b restates a. In doubt it is false.
//
// It reads titles and details only: one fix can serve two problems, and places,
// rules and reviewers are for the caller to compare. It is not symmetric, since
// b may leave out what a said but may not raise something new.
func Same(a, b Claim) bool {
	if a.Title == b.Title && a.Detail == b.Detail {
		return a.Title != "" || a.Detail != ""
	}
	if max(len(a.Title)+len(a.Detail), len(b.Title)+len(b.Detail)) > maxStatement {
		return false
	}
	x, y := statementOf(a), statementOf(b)
	return sameTopic(x, y) && sharesWords(x, y) && !contrasts(x, y)
}

// statement is what one claim says.
type statement struct {
	all, title, detail []token
	terms              map[term]bool
}

func statementOf(c Claim) *statement {
	all := appendTokens(make([]token, 0, (len(c.Title)+len(c.Detail))/5), c.Title)
	title := len(all)
	all = appendTokens(all, c.Detail)
	s := &statement{all: all, title: all[:title], detail: all[title:], terms: make(map[term]bool, len(all))}
	for i, t := range s.detail {
		s.detail[i].again, s.terms[t.term] = s.terms[t.term], true
	}
	for _, t := range s.title {
		s.terms[t.term] = true
	}
	return s
}

func (s *statement) headline() []token { return headline(s.title, s.detail) }

// lacks reports whether t is a telling word that s never uses.
func (s *statement) lacks(t token) bool { return !t.stock && !s.terms[t.term] }

// share is the percentage of the telling words among tokens that s uses too, and 100 if there are none.
// The parts of an identifier count for little, as any claim about the same code would use them.
func (s *statement) share(tokens []token) int {
	var shared, total int
	for _, t := range tokens {
		weight := 3
		switch {
		case t.stock, t.again:
			continue
		case t.part, t.whole:
			weight = 1
		}
		total += weight
		if s.terms[t.term] {
			shared += weight
		}
	}
	if total == 0 {
		return 100
	}
	return 100 * shared / total
}

// sameTopic reports whether each claim mentions the kinds of defect in the
// other's headline, and b brings up no danger that a does not.
func sameTopic(a, b *statement) bool {
	x, y := topicOf(a.title, a.detail), topicOf(b.title, b.detail)
	dangers := lexicon().dangers
	return x.wantsTest == y.wantsTest && !x.unknownTo(y) && !y.unknownTo(x) &&
		x.kinds&dangers&^y.mentioned == 0 && y.mentioned&dangers&^x.mentioned == 0
}

func sharesWords(a, b *statement) bool {
	return slices.ContainsFunc(b.all, func(t token) bool { return !t.stock && a.terms[t.term] }) &&
		a.share(b.headline()) >= headlineShare && b.share(a.headline()) >= headlineShare &&
		a.share(b.detail) >= detailShare && (a.share(b.all) >= overallShare || pinned(a, b))
}

// contrasts reports whether the claims differ in one of the small ways that change a meaning.
func contrasts(a, b *statement) bool {
	switch {
	case swapped(b.foreignSlots(a.title), a.foreignSlots(b.title)), negates(a.all, b.all):
		return true
	case slices.ContainsFunc(a.headline(), b.lacks) && namesOther(a, b):
		return true
	}
	// Under a title that pins the issue down, a changed word is a synonym, unless it is a name from the code.
	ours, theirs := b.foreignSlots(a.detail), a.foreignSlots(b.detail)
	if pinned(a, b) {
		return slices.ContainsFunc(ours, func(s slot) bool { return s.name && slices.Contains(theirs, s) })
	}
	return swapped(ours, theirs)
}

func pinned(a, b *statement) bool { return a.pins(b) || b.pins(a) }

// pins reports whether s's title names one issue, as "Missing validation" does not, and other uses all of its words.
func (s *statement) pins(other *statement) bool {
	words := 0
	for _, t := range s.title {
		if !t.stock && !t.part {
			words++
		}
	}
	return words >= 3 && other.share(s.title) == 100
}

// namesOther reports whether b starts with an identifier of which a has no part.
func namesOther(a, b *statement) bool {
	known := false
	for _, t := range b.all {
		known = (t.part || t.whole) && (known || a.terms[t.term])
		if t.whole && t.opening && !known {
			return true
		}
		known = known && !t.whole
	}
	return false
}

// slot is a place in a text, known by the words on either side. Zero is the text's edge.
type slot struct {
	before, after term
	name          bool // it holds a name from the code
}

// swapped reports whether two texts differ mainly by each putting its own words
// in the same slots, as "the amount is unchecked" and "the currency is unchecked" do.
func swapped(ours, theirs []slot) bool {
	common := 0
	for _, s := range theirs {
		if slices.ContainsFunc(ours, func(o slot) bool { return o.before == s.before && o.after == s.after }) {
			common++
		}
	}
	return common > 0 && 2*common >= max(len(ours), len(theirs))
}

// foreignSlots returns the slots of a text that hold only words which s lacks.
func (s *statement) foreignSlots(text []token) []slot {
	var slots []slot
	var open slot
	foreign := false
	for _, t := range text {
		switch {
		case s.lacks(t):
			foreign, open.name = true, open.name || t.part || t.whole || t.quoted
		case !t.stock && !t.whole:
			if foreign {
				open.after = t.term
				slots = append(slots, open)
			}
			open, foreign = slot{before: t.term}, false
		}
	}
	if foreign && open.before != 0 {
		slots = append(slots, open)
	}
	return slots
}

// negates reports whether x and y are the same words but for a "not".
func negates(x, y []token) bool {
	isNot := func(t token) bool { return t.term == lexicon().not }
	equal := func(t, u token) bool { return t.term == u.term }
	return len(x) != len(y) && slices.EqualFunc(slices.DeleteFunc(slices.Clone(x), isNot), slices.DeleteFunc(slices.Clone(y), isNot), equal)
}
