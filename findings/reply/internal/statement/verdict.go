package statement

import (
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
)

// A Verdict is what a reviewer's own conclusion says.
type Verdict int8

// The verdicts. Of several, the greatest counts.
const (
	NoVerdict Verdict = iota
	// Unclear is a verdict in words that gavel does not know.
	Unclear
	// Neutral takes no side, as GitHub's "comment" does.
	Neutral
	// Leans has a word of approval among others, as in "Good start, but slow".
	Leans
	Approves
	Objects
	// Unfinished says that there is no verdict, as "inconclusive" does.
	Unfinished
)

var (
	approval     = word.Any(word.Approval, word.PlainApproval)
	refusal      = word.Any(word.Refusal, word.PlainRefusal)
	verdictWords = word.Any(approval, refusal, word.Negation, word.Condition, word.NoVerdict, word.Neutral, word.Severity)
	// verdictFiller adds nothing to a verdict: "Overall, the change is approved with minor comments".
	verdictFiller = word.Any(word.NoneFiller, word.Label, word.VerdictQualifier, word.AfterRefusal)
)

// ReadVerdict reads a text that is known to be a verdict, such as the value of a "verdict" key.
func ReadVerdict(text string) Verdict {
	clause := FirstClause(text)
	terms := word.Split(clause, verdictWords, verdictFiller)
	verdict := sideOf(terms)
	switch {
	case len(terms) == 0:
		return NoVerdict
	case terms.Opens(word.NoVerdict) && verdict != Objects:
		return Unfinished
	case terms.Opens(word.Neutral):
		return Neutral
	case len(terms) == 1 && terms.Opens(word.Negation):
		return Objects
	case FindsNothing(clause):
		verdict = Approves
	}
	if verdict == Approves && MakesException(first(Sentences(text))) {
		return Leans
	}
	return verdict
}

func sideOf(terms word.Phrase) Verdict {
	approved, negated := false, false
	for i, term := range terms {
		switch {
		case term.Is(word.WeakVerdict) && !terms[:i].HasOnly(verdictFiller, word.Negation):
		case term.Is(approval) && negated && !approved:
			return Objects
		case term.Is(approval):
			approved = true
		case term.Is(word.Negation):
			negated = true
		case term.Is(refusal, word.Condition, word.Blocking) && !negated:
			return Objects
		}
	}
	switch {
	case !approved:
		return Unclear
	case terms.HasOnly(approval, verdictFiller, word.Negation):
		return Approves
	}
	return Leans
}

// ReadPossibleVerdict reads the value of a label such as "Status" or "Recommendation", which may be about anything.
// Only an approval or a refusal that adds no claim counts: "Recommendation: reject empty names" is none.
func ReadPossibleVerdict(text string) Verdict {
	if _, value, isLabel := strings.Cut(text, ":"); isLabel && SaysNone(value) && !PlainlyApproves(text) {
		return NoVerdict // "Blocking issues: none"
	}
	terms := word.Split(FirstClause(text), verdictWords)
	addsNoClaim := terms.Opens(word.PlainApproval, word.PlainRefusal) || terms.HasOnly(verdictWords, verdictFiller)
	takesSide := terms.Has(approval, refusal) && !terms.HasOnly(word.WeakVerdict)
	if !addsNoClaim || !takesSide {
		return NoVerdict
	}
	if verdict := ReadVerdict(text); Leans <= verdict && verdict <= Objects {
		return verdict
	}
	return NoVerdict
}

// PlainlyApproves reports whether text opens with an approval that needs no label, such as "LGTM" or "This is ready to merge".
func PlainlyApproves(text string) bool {
	terms := word.Split(FirstClause(text), verdictWords)
	return terms.Has(word.PlainApproval) && terms.HasOnly(word.PlainApproval, verdictFiller) && ReadVerdict(text) == Approves
}

// Refuses reports whether text asks for changes in words that need no label, such as "do not merge this yet".
// "The request changes the state" and "Changes required: none" do not.
func Refuses(text string) bool { return refuses(text, word.PlainRefusal) }

func refuses(text string, kind word.Meaning) bool {
	isLabel := false // the last clause refuses, unless this one says "none"
	for clause := range clauses(text) {
		if isLabel && !SaysNone(clause) {
			return true
		}
		found := clauseRefuses(clause, kind)
		if isLabel = found && strings.HasSuffix(clause, ":"); found && !isLabel {
			return true
		}
	}
	return isLabel
}

func clauseRefuses(clause string, kind word.Meaning) bool {
	terms := word.Split(clause, word.PlainRefusal, word.AfterRefusal, word.Negation, word.Condition)
	i := terms.Index(kind)
	if i < 0 || terms[:i].Has(word.Negation, word.Condition) {
		return false
	}
	return i == len(terms)-1 || terms[i+1].Is(word.AfterRefusal, word.Condition) || strings.ContainsFunc(terms[i].Text, word.IsUnspaced)
}

// IntroducesExample reports whether the last sentence of text announces what a reply should look like,
// as a prompt does: "If you find nothing, answer:".
func IntroducesExample(text string) bool {
	sentence := lastSentence(text)
	terms := word.Split(sentence, word.Example)
	isOrder := len(terms) > 2 && terms.Opens(word.Order)
	switch {
	case strings.HasSuffix(sentence, "."):
		return false
	case terms.Has(word.Condition, word.Hypothetical) && terms.Has(word.Order):
		return true
	}
	return !terms.Has(word.OwnAnswer) && (terms.Has(word.Example) || isOrder)
}

// IsConditional reports whether the last sentence of text says what would be, rather than what is.
func IsConditional(text string) bool {
	return IntroducesExample(text) || word.Split(lastSentence(text)).Has(word.Hypothetical)
}

// lastSentence returns the last sentence on the last line of text.
func lastSentence(text string) (last string) {
	const lookBack = 240
	text = strings.TrimSpace(text[max(0, len(text)-lookBack):])
	for sentence := range Sentences(text[strings.LastIndexByte(text, '\n')+1:]) {
		last = sentence
	}
	return last
}
