package statement

import (
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/internal/words"
)

// Restates reports whether a doubt only repeats a finding: the finding has a third of the sentence's longer words,
// and among them each word that makes it a reservation.
func Restates(loose findings.LooseText, f findings.Finding) bool {
	const fewest = 2
	terms := termsOf(loose.Text)
	isByWords := doubtIn(terms) == loose.Doubt
	long, shared := settleShared(terms, f)
	return isByWords && shared >= max(fewest, long/3) && doubtIn(terms) != findings.Reservation
}

// Paraphrases is Restates for an item of a list, which may be a finding of its own. So it takes half of the words.
func Paraphrases(text string, f findings.Finding) bool {
	const fewest = 3
	terms := word.Split(findings.Shorten(text, longestCompared), reservationWords)
	long, shared := settleShared(terms, f)
	return shared >= max(fewest, (long+1)/2) && !terms.Has(word.Harm)
}

const longestCompared = 600

// settleShared counts the longer words of terms, and those of them that the finding has too. It takes the harm out of the latter.
func settleShared(terms word.Phrase, f findings.Finding) (long, shared int) {
	const stem = 4
	said := " " + words.Phrase(findings.Shorten(f.Title, longestCompared)+" "+findings.Shorten(f.Detail, longestCompared)) + " finding" // which it is
	for i, term := range terms {
		w := strings.ToLower(term.Text[strings.LastIndexByte(term.Text, ' ')+1:])
		if len(w) < stem {
			continue
		}
		if long++; strings.Contains(said, " "+w[:stem]) {
			if shared++; term.Is(trouble, word.Safeguard) {
				terms[i].Meaning = word.Meaning{}
			}
		}
	}
	return long, shared
}
