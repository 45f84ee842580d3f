package wording

// topic is what a claim's headline says that it is about.
type topic struct {
	kinds     kindSet // named in the headline
	mentioned kindSet // named anywhere
	titled    bool
	// wantsTest marks a remark that a test is missing. It names the bug that
	// the test would catch, in the bug's own words, and is not that bug.
	wantsTest bool
}

// headline returns the tokens that name a claim: its title, else the first sentence of its detail.
func headline(title, detail []token) []token {
	if len(title) > 0 {
		return title
	}
	return opening(detail)
}

func topicOf(title, detail []token) topic {
	head := headline(title, detail)
	return topic{kinds: kindsOf(head), mentioned: kindsOf(title) | kindsOf(detail), titled: len(title) > 0, wantsTest: wantsTest(head)}
}

func kindsOf(tokens []token) kindSet {
	var kinds kindSet
	for _, t := range tokens {
		kinds |= t.kind
	}
	return kinds
}

// unknownTo reports whether t names kinds of defect, and u mentions none of them.
func (t topic) unknownTo(u topic) bool { return t.kinds != 0 && t.kinds&u.mentioned == 0 }

// wantsTest recognises "untested", "no unit test", "add a test", "tests cover only" and their like.
func wantsTest(tokens []token) bool {
	const window = 3 // words
	v := lexicon()
	for i, t := range tokens {
		if t.part || t.term != v.test && t.term != v.coverage && t.term != v.untested {
			continue
		}
		if t.term == v.untested {
			return true
		}
		for _, u := range tokens[max(0, i-window):min(len(tokens), i+window+1)] {
			if !u.part && (u.term == v.not || u.term == v.only || u.term == v.add) {
				return true
			}
		}
	}
	return false
}
