package wording

import (
	"slices"

	"github.com/gavel/gavel/internal/words"
)

// Least shares of one claim's words that the other must use too, in percent.
const (
	headlineShare = 40
	detailShare   = 25
	overallShare  = 45 // unless the claims share a specific title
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
	sameSubject := agreeOnMissingTest(x, y) && sameTopic(x, y)
	return sameSubject && sharesWords(x, y) && !contrasts(x, y)
}

// MayBeSame is Same for a caller that must not miss a repeat. It reports whether the headlines name one danger, or
// share much of their wording, or whether b's says that something is still so.
func MayBeSame(a, b Claim) bool {
	x, y := statementOf(a), statementOf(b)
	sharesDanger := x.topic.kinds&y.topic.kinds&lexicon().dangers != 0
	saysStill := words.ContainsAny(" "+words.Phrase(b.Title)+" ", " still ", " remains ", " not fixed ")
	return sharesDanger || saysStill || x.share(y.headline()) >= headlineShare
}

// statement is what one claim says.
type statement struct {
	all, title, detail []token
	terms              map[term]bool
	topic              topic
}

func statementOf(c Claim) *statement {
	all := appendTokens(make([]token, 0, (len(c.Title)+len(c.Detail))/5), c.Title)
	title := len(all)
	all = appendTokens(all, c.Detail)
	s := &statement{all: all, title: all[:title], detail: all[title:], terms: make(map[term]bool, len(all))}
	s.topic = topicOf(&c, s.title, s.detail)
	for i, t := range s.detail {
		s.detail[i].again, s.terms[t.term] = s.terms[t.term], true
	}
	for _, t := range s.title {
		s.terms[t.term] = true
	}
	return s
}

func (s *statement) headline() []token { return headline(s.title, s.detail) }

// lacks reports whether t is a word that s never uses, other than a stock word.
func (s *statement) lacks(t token) bool { return !t.stock && !s.terms[t.term] }

// share is the percentage of tokens that s uses too, leaving out stock words and repeats. With none left it is 100.
// The parts of an identifier count for little, as any claim about the same code would use them.
func (s *statement) share(tokens []token) int {
	var shared, total int
	for _, t := range tokens {
		weight := 3
		switch {
		case t.stock, t.again:
			continue
		case t.inIdentifier():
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

// sameTopic reports whether the claims are about the same kinds of defect. Each must mention a kind that the
// other's headline names. Claim b may not drop a danger of a's headline, add a danger, or add a fault in its title.
func sameTopic(a, b *statement) bool {
	x, y := a.topic, b.topic
	dangers := lexicon().dangers
	raised := y.mentioned & dangers
	if y.titled {
		raised |= y.kinds &^ lexicon().unchecked
	}
	unrelated := x.kindsUnmentionedBy(y) || y.kindsUnmentionedBy(x)
	dropsDanger := x.kinds&dangers&^y.mentioned != 0
	addsDefect := raised&^x.mentioned != 0
	return !unrelated && !dropsDanger && !addsDefect
}

// agreeOnMissingTest reports whether both claims or neither ask for a test, by the exact rule and by the loose one.
// Otherwise dismissing a remark about a test could hide the bug that it names.
func agreeOnMissingTest(a, b *statement) bool {
	return a.topic.missingTest == b.topic.missingTest && mayAskForTest(a.headline()) == mayAskForTest(b.headline())
}

// sharesWords reports whether the claims have enough words in common, in their headlines and in the rest.
func sharesWords(a, b *statement) bool {
	if !slices.ContainsFunc(b.all, func(t token) bool { return !t.stock && a.terms[t.term] }) {
		return false
	}
	if min(a.share(b.headline()), b.share(a.headline())) < headlineShare || a.share(b.detail) < detailShare {
		return false
	}
	return a.share(b.all) >= overallShare || shareSpecificTitle(a, b)
}

// shareSpecificTitle reports whether either claim has a specific title whose words the other uses.
func shareSpecificTitle(a, b *statement) bool {
	return a.specificTitleUsedBy(b) || b.specificTitleUsedBy(a)
}

// specificTitleUsedBy reports whether s has a specific title, and other uses all of its words.
// A title is specific from three content words: "Missing validation" is not.
func (s *statement) specificTitleUsedBy(other *statement) bool {
	count := 0
	for _, t := range s.title {
		if t.isContentWord() {
			count++
		}
	}
	return count >= 3 && other.share(s.title) == 100
}
