package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
)

// A Hold says how firmly a sentence keeps the change from being merged as it is.
type Hold int8

// The holds.
const (
	NoHold Hold = iota
	// Requested asks for something first: "Add a test before merging".
	Requested
	// Demanded asks for a fix first, or insists: "This must be resolved prior to merge".
	Demanded
	// Denied denies or delays the merge: "This should not ship", "I'd hold off on merging".
	Denied
)

// FirstHold returns the first sentence of text that holds the change back at least that firmly, or "".
// One that calls its matter small does so only by a denial.
func FirstHold(text string, least Hold) string {
	return FirstSentence(strings.Replace(text, "merge?", "merge:", 1), func(sentence string) bool { // "Ready to merge?" is a label.
		hold := holdIn(sentence)
		return hold == Denied || hold >= least && !CallsSmall(sentence)
	})
}

var (
	holdWords = word.Any(word.Merge, word.AroundMerge, word.Delay, word.Prior, word.Proviso, word.Demand, word.Optional, word.Pipeline,
		word.Negation, word.None, word.Inert)
	aroundMerge = word.Any(word.AroundMerge, word.Merge, word.Negation, word.Delay)
)

func holdIn(sentence string) (hold Hold) {
	switch whole := word.Split(sentence, word.Merge, word.Veto, word.FixBeforeMerge); {
	case whole.Has(word.Veto) && refuses(sentence, word.Veto):
		return Denied
	case whole.Has(word.FixBeforeMerge) && !whole[:whole.Index(word.FixBeforeMerge)].Has(word.Negation, word.None):
		return Demanded
	case !whole.Has(word.Merge, word.Veto):
		return NoHold
	}
	var terms word.Phrase
	for clause := range clauses(WithPlainMarks(sentence)) {
		terms = append(append(terms, word.Split(clause, holdWords)...), word.Term{Meaning: word.Turn})
	}
	const reach = 40
	for i, term := range terms {
		if !term.Is(word.Merge) {
			continue
		}
		// What is merged must be the change, and not "the two lists".
		before, after := since(terms[:i], reach), terms[i+1:min(len(terms), i+reach)].Skip(word.AroundMerge)
		if len(after) > 0 && !after.Opens(turn, word.NewClause, word.Reason, word.Proviso, word.Prior, word.Condition, word.AfterRefusal) {
			continue
		}
		start := len(before)
		for before[:start].Ends(aroundMerge) {
			start--
		}
		hold = max(hold, holdAt(before[:start], before[start:], term, after))
	}
	return hold
}

// holdAt reads the terms around a word for merging. lead holds those right before it that name nothing but the change.
func holdAt(before, lead word.Phrase, merge word.Term, after word.Phrase) Hold {
	rest := slices.Concat(before, after)
	opensClause := len(before) == 0 || before.Ends(turn, word.NewClause, word.Proviso)
	// "Safe to merge: no". "Approved: no" is only a request for changes.
	isAnswered := isOnlyNo(after) && !merge.Is(word.PlainApproval)
	switch {
	case before.Ends(word.Prior):
		if !asksFirst(since(before, anywhere, word.Exception), after) {
			return NoHold
		}
	case !opensClause, merge.Is(word.Past):
		return NoHold
	case isDenied(lead) != isAnswered:
		return Denied
	case lead.Has(word.Negation), before.Ends(word.Condition), rest.Has(word.Optional, word.Pipeline), !hasProviso(before, after):
		return NoHold
	}
	if rest.Has(word.Demand) {
		return Demanded
	}
	return Requested
}

// isOnlyNo reports whether the next clause is the one word "no".
func isOnlyNo(after word.Phrase) bool {
	return after.Opens(word.Turn) && after[1:].Opens(word.Negation) && after[2:].Opens(word.Turn)
}

// isDenied counts the denials, so that "this should not block merging" is none.
func isDenied(lead word.Phrase) (denied bool) {
	for _, term := range lead {
		denied = denied != term.Is(word.Negation, word.Delay)
	}
	return denied
}

// asksFirst reports whether the terms around "before merging" ask for something. They do not if they deny it, leave it
// to the author, put it in the past or describe the code: "The keys are sorted before merging".
func asksFirst(before, after word.Phrase) bool {
	clause := since(before, anywhere, word.Turn)
	if len(clause) == 1 {
		clause = slices.Concat(before, after) // "Before merging, ..."
	}
	for i := len(clause) - 1; i > 0; i-- {
		joinsClauses := clause[i-1].Is(word.NewClause) && clause[i-1].Is(word.Conjunction, word.Reason)
		if joinsClauses && clause[i].Is(word.Demand, word.Hedge) {
			clause = clause[i:] // "It is not checked and must be fixed"
			break
		}
	}
	insists := slices.ContainsFunc(clause, func(t word.Term) bool { return t.Is(word.Demand) && !t.Is(word.ClosedInProse) })
	switch {
	case clause.Has(word.Negation, word.None, word.Optional, word.Pipeline), after.Skip(word.Turn).Opens(word.None):
		return false
	case clause.Has(word.Hedge), insists:
		return true
	}
	return !clause.Has(word.Verb, word.Past) && !clause.Opens(word.Subject)
}

// hasProviso reports whether a clause beside a go-ahead sets a condition: "Once it is bound, merge", "Fix it and this can ship".
func hasProviso(before, after word.Phrase) bool {
	isOrder := before.Opens(word.Demand) && !before[0].Is(word.ClosedInProse) && !before.Has(word.Verb, word.Confirmed)
	isNextStep := len(before) > 1 && before.Ends(word.Then)
	followsWork := isOrder && before.Ends(word.Conjunction) || isNextStep
	return followsWork || setsCondition(before) || setsCondition(after)
}

// setsCondition reports whether a clause opens with a word such as "until", or with one such as "if" and asks for a fix.
func setsCondition(terms word.Phrase) bool {
	for i, term := range terms {
		awaitsFix := term.Is(word.Condition) && terms[i:].Has(word.Demand) && !terms.Has(word.Past)
		if opensClause := i == 0 || terms[i-1].Is(turn); opensClause && (term.Is(word.Proviso) || awaitsFix) {
			return true
		}
	}
	return false
}

var scorePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^\d]*?)(\d+(?:\.\d+)?) ?(?:/|out of) ?(5|10|100)\b`)
})

// ScoresLow reports whether text opens by giving the change as a whole half marks or less: "Overall: 4/10".
func ScoresLow(text string) bool {
	opening := text[:min(len(text), longestLabel)]
	if !strings.Contains(opening, "/") && !strings.Contains(opening, "out of") {
		return false
	}
	match := scorePattern().FindStringSubmatch(opening)
	if match == nil {
		return false
	}
	score, _ := strconv.ParseFloat(match[2], 64)
	most, _ := strconv.ParseFloat(match[3], 64)
	label := word.Split(match[1], word.Score)
	return label.Has(word.Score) && label.HasOnly(word.Score, word.VerdictQualifier) && 2*score <= most
}

// SignsOff reports whether text is only a short way to end a reply: "That is all.", "LGTM, thanks!".
func SignsOff(text string) bool {
	for clause := range clauses(text) {
		if !word.Split(clause, word.SignOff).Opens(word.SignOff) && !PlainlyApproves(clause) && !SaysNone(clause) {
			return false
		}
	}
	return len(text) <= longestLabel && !MakesException(text)
}
