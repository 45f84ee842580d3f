package statement

import (
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
)

var noneWords = word.Any(word.None, word.Negation, word.NoneFiller, word.Problem, word.Problems, word.Severity)

// SaysNone reports whether the first sentence of text is, as a whole, a way to say "none": "None.", "N/A", "I found no
// critical issues". Every word must be in the table, so "No owner check" and "None, except a leak" are claims.
// This is the one place where wording alone can lead to ALLOW.
func SaysNone(text string) bool {
	const longest = 300
	sentence := first(Sentences(text))
	if len(sentence) > longest {
		return false
	}
	terms := word.Split(sentence, noneWords)
	isDenial := terms.Has(word.None) || terms.Has(word.Negation) && namesFindings(terms)
	return isDenial && terms.HasOnly(noneWords)
}

// namesFindings reports whether a denial is of findings: it is "No" alone, or has "issues", "warnings" or "anything".
func namesFindings(terms word.Phrase) bool {
	isOfAnything := len(terms) == 1 || strings.HasPrefix(strings.ToLower(terms[len(terms)-1].Text), "any")
	return isOfAnything || terms.Has(word.Problem, word.Problems, word.Blocking) || labelOf(terms).Plural
}

// IsOnlyNone reports whether every sentence of text says none.
func IsOnlyNone(text string) bool {
	return FirstSentence(text, func(sentence string) bool { return !SaysNone(sentence) }) == ""
}

// OpensWithNone reports whether text says none and goes on with a remark that is no exception: "None (the query is bound)".
func OpensWithNone(text string) bool { return SaysNone(FirstClause(text)) && !MakesException(text) }

// LooselySaysNone reports whether text is one clause that opens as "none" does, and goes on in words that the table lacks: "None for this
// milestone", "No vulnerabilities or dead ends found". "None of the callers lock" does not. It can lead to WARN at best.
func LooselySaysNone(text string) bool {
	terms := word.Split(FirstClause(text), noneWords)
	if isOneClause := len(terms) == len(word.Split(text, noneWords)); !isOneClause || len(terms) < 2 || MakesException(text) {
		return false
	}
	switch strings.ToLower(terms[0].Text) {
	case "none blocking":
		return true
	case "none":
		isSubject := terms[1].Is(word.Verb, word.Past) || terms[1].Text == "of"
		return terms[1].Is(word.NoneFiller) && !isSubject && !terms.Has(word.Harm, word.Safeguard, word.Lacks)
	}
	denied := terms[:len(terms)-len(terms.Skip(noneWords))]
	return terms.Opens(word.Negation, word.None) && denied.Has(word.Problems) && terms.Ends(word.NoneFiller)
}

// SaysNoFindings reports whether text opens by saying "none" of findings in general, and makes no exception.
func SaysNoFindings(text string) bool {
	return OpensWithNone(text) && word.Split(FirstClause(text), noneWords).Has(word.Problem, word.Problems)
}

// FindsNothing reports whether a sentence says that the review found nothing, in freer words than SaysNone allows:
// "I did not spot any bugs that would break callers". It can lead to WARN at best.
func FindsNothing(sentence string) bool {
	const reach = 6
	terms := word.Split(sentence, noneWords, word.Exception, word.Unfinished)
	noun := terms.Index(word.Problems, word.Feedback)
	isDenied := noun >= 0 && (terms[max(0, noun-reach):noun].Has(word.Negation, word.None) || isNegated(terms[:noun], nil))
	countsNoComments := terms.Has(word.Feedback) && terms.Ends(word.None) && terms.HasOnly(word.Feedback, word.NoneFiller, word.None)
	hasDoubt := terms.Has(word.Exception, word.Unfinished) || terms.Opens(word.Hypothetical)
	return (isDenied || countsNoComments) && !hasDoubt
}

// SaysWell reports whether an answer about one topic has a tick, or opens with a word for "in order": "None", "OK, all bound".
func SaysWell(answer string) bool {
	isWell := strings.ContainsAny(answer, Ticks) || OpensWithNone(answer) || word.Split(answer).Opens(approval, word.Fine)
	return isWell && !MakesException(answer)
}

// MakesException reports whether text has a word such as "but".
func MakesException(text string) bool { return word.Split(text, word.Exception).Has(word.Exception) }
