package statement

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
)

// Crosses and Ticks hold the symbols that mark something as failed, and as passed. OpenBox marks it as not done.
const (
	Crosses = "❌❎✗✘✖🚫⛔🔴👎"
	Ticks   = "✅✔✓☑"
	OpenBox = "[ ] "
)

var (
	trouble = word.Any(word.Harm, word.Problem, word.Problems, word.Blocking)
	denial  = word.Any(word.Negation, word.None, word.FoundNone, word.Unable)
	small   = word.Any(word.Small, word.Minor, word.Suggestion)
	turn    = word.Any(word.Turn, word.Exception)

	reservationWords = word.Any(trouble, denial, small, turn, word.Safeguard, word.Lacks, word.Hedge, word.Mends, word.Excuse, word.Harmless,
		word.IsFixed, word.RuledOut, word.Fine, word.PlainApproval, word.Inert, word.NoSeverity)
)

// Doubts returns the sentences of text that say that something is, or may be, wrong.
//
// A reservation names a harm or a doubt of the reviewer's ("loses data", "unsure"), denies a safeguard ("is not escaped"), or asks
// and gives no answer. An unticked box, a cross or a warning sign makes one of all the text. A hedge only has words such as "may" or "fine, but".
// What a sentence denies, puts in the past, says that the change mends, or calls small is neither.
func Doubts(text string) (doubts []findings.LooseText) {
	if strings.HasPrefix(text, OpenBox) || strings.ContainsAny(text, Crosses+"⚠") && !SaysNone(text) {
		return []findings.LooseText{{Text: text, Doubt: findings.Reservation}}
	}
	for sentence := range Sentences(text) {
		doubt := doubtIn(termsOf(sentence))
		asks := strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "？")
		if asks && strings.HasSuffix(text, sentence) && !word.Lookup(sentence).Is(word.VerdictField) { // "Ready to merge?" is a label.
			doubt = findings.Reservation
		}
		if doubt != findings.NoDoubt {
			doubts = append(doubts, findings.LooseText{Text: sentence, Doubt: doubt})
		}
	}
	return doubts
}

// HasReservation reports whether some sentence of text is a reservation.
func HasReservation(text string) bool {
	return slices.ContainsFunc(Doubts(text), func(d findings.LooseText) bool { return d.Doubt == findings.Reservation })
}

// termsOf returns the terms of a sentence, less its code, identifiers and paths. A mark between two clauses is a term too.
func termsOf(sentence string) (terms word.Phrase) {
	isIdentifier := func(token string) bool { return strings.Contains(strings.Trim(token, "_.,"), "_") }
	sentence = strings.Join(slices.DeleteFunc(strings.Fields(WithPlainMarks(strings.ReplaceAll(sentence, ": []", ": none"))), isIdentifier), " ")
	last := ""
	for clause := range pieces(sentence, ",;:-", "，；：—") {
		next := word.Split(clause, reservationWords)
		switch {
		case last == "", strings.HasSuffix(last, ",") && continuesList(next, clause):
		case strings.HasSuffix(last, ":"), next.Opens(word.NewClause):
			terms = append(terms, word.Term{Meaning: word.NewClause})
		default:
			terms = append(terms, word.Term{Meaning: word.Turn})
		}
		terms, last = append(terms, next...), clause
	}
	return terms
}

// continuesList reports whether the words after a comma are more items, as in "no races, leaks, or panics"
// and "no discrete, actionable bugs".
func continuesList(terms word.Phrase, clause string) bool {
	const longestItem = 3
	end := terms.Index(word.Conjunction)
	if noun := terms.Index(word.Problems); noun > 0 && terms[:noun].HasOnly(word.NoneFiller) {
		end = noun
	}
	if end < 0 && strings.HasSuffix(clause, ",") {
		end = len(terms)
	}
	return 0 <= end && end <= longestItem && !terms[:end].Has(word.Verb)
}

// doubtIn reads a sentence. "Harmless" settles all that comes before it, and calling a matter small settles one side of a "but".
func doubtIn(terms word.Phrase) findings.Doubt {
	if i := terms.Index(word.Harmless); i >= 0 && !since(terms[:i], nearby).Has(word.Negation) {
		terms = terms[i:]
	}
	i := terms.Index(word.Exception)
	if i < 0 {
		return doubtInPart(terms)
	}
	head, tail := terms[:i], terms[i+1:]
	doubt := max(doubtInPart(head), doubtInPart(tail))
	if limitsPraise := len(head) <= 1 || head.Has(approval, word.Fine); limitsPraise && !callsSmall(tail) && !tail.Has(word.None) {
		return max(doubt, findings.Hedge)
	}
	return doubt
}

// How many terms away one word may be from another that it bears on.
const nearby, trailing, leading, anywhere = 3, 4, 5, 16

func doubtInPart(terms word.Phrase) (doubt findings.Doubt) {
	if callsSmall(terms) || terms.Ends(word.FoundNone) {
		return findings.NoDoubt
	}
	for i, term := range terms {
		before, after := terms[:i], terms[i+1:min(len(terms), i+1+trailing)]
		clause := since(before, anywhere, word.NewClause, turn)
		isLacking := since(clause, nearby, trouble).Has(denial, word.Lacks) || after.Opens(word.Lacks)
		switch {
		case since(terms[:i+1], anywhere, turn).Has(word.Mends), since(clause, leading, word.Verb).Has(word.Excuse):
		case term.Is(word.Safeguard) && !after.Has(trouble) && isLacking:
			return findings.Reservation
		case after.Has(word.None, word.IsFixed, word.ClosedInProse), after.Ends(word.Minor):
		case len(clause) <= 1 && after.Skip(word.NewClause, word.Verb).Opens(word.RuledOut): // not "recovery from a crash is impossible"
		case term.Is(trouble) && (!clause.Has(denial) || terms.Opens(word.Supposes)):
			return findings.Reservation
		case term.Is(word.Hedge) && !clause.Has(word.None):
			doubt = findings.Hedge
		}
	}
	return doubt
}

// since returns at most the last n terms of a phrase, from after the last that has any of the meanings.
func since(terms word.Phrase, n int, meanings ...word.Meaning) word.Phrase {
	start := len(terms)
	for start > max(0, len(terms)-n) && !terms[start-1].Is(meanings...) {
		start--
	}
	return terms[start:]
}

// CallsSmall reports whether a sentence says that its matter is small, and makes no exception.
func CallsSmall(sentence string) bool {
	terms := termsOf(sentence)
	return callsSmall(terms) && !terms.Has(word.Exception)
}

// callsSmall recognises "a nit", "this is minor" and "one small thing", but not "not minor", "a minor change" or "small files".
func callsSmall(terms word.Phrase) bool {
	for i, term := range terms {
		after := terms[i+1 : min(len(terms), i+1+nearby)]
		isOfMatter := after.Has(word.Problem, word.Problems, word.Matter) || !term.Is(word.Small) && !after.Opens(word.WholeChange)
		isRating := term.Is(small) && !term.Is(word.TagOnly) && isOfMatter
		if isRating && !since(terms[:i], nearby, word.NewClause, turn).Has(word.Negation) {
			return true
		}
	}
	return false
}

// SaysFine reports whether text ends by saying that something is in order, and has no reservation.
func SaysFine(text string) bool { return termsOf(text).Ends(word.Fine) && Doubts(text) == nil }
