package statement

import (
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/internal/words"
)

// A Check is something that the reviewer checked, with its result.
type Check struct {
	Name, Result string
	// Kind and Column are the headers of a table above the name and the result.
	Kind, Column string
}

// Failed reports whether the result is "fail", a cross with a word of refusal, or a cross in a column of results.
// It is not when something shows that it is about the old code, or about an input that the code should refuse.
func (c Check) Failed() bool {
	result := word.Lookup(FirstClause(c.Result))
	saysFail := result.Is(word.Refusal) && result.Is(word.Unmet) && !result.Is(word.WeakVerdict)
	isResult := result.Is(word.Refusal) || word.Lookup(c.Column).Is(word.StatusField, word.LooseVerdictField, word.PassedField) && !SaysNone(c.Result)
	isCrossed := isResult && strings.ContainsAny(c.Result, Crosses) && !word.Split(c.Kind).Has(word.Input)
	return (saysFail || isCrossed) && !c.isMeantToFail()
}

func (c Check) isMeantToFail() bool {
	name, result := word.Split(c.Name, word.Baseline, word.Merging), word.Split(c.Result, word.Harmless, word.Fine)
	namesOldCode := name.Has(word.Baseline) && name.HasOnly(word.Baseline, word.NoneFiller, word.Qualifier)
	// "❌ → ✅", or "fails before, passes after"
	passesNow := words.ContainsAny(c.Result, "→ ✅", "-> ✅") || result.Has(word.Approval) && result.Has(word.Baseline)
	isOfOldCode := namesOldCode || word.Split(c.Column).Has(word.Baseline)
	return isOfOldCode || passesNow || result.Has(word.Harmless, word.Fine)
}

// ReportsFailedCheck reports whether a line outside a table has a failed result after a label, as in "Security: FAIL".
func ReportsFailedCheck(text string) bool {
	for line := range strings.Lines(text) {
		name, from := "", 0
		for i, r := range line {
			if !strings.ContainsRune(":|—–"+Crosses, r) && !strings.HasPrefix(line[i:], " - ") {
				continue
			}
			if strings.ContainsFunc(line[from:i], words.IsAlphanumeric) {
				name = line[from:i]
			}
			if from = i; (Check{Name: name, Result: line[i:min(len(line), i+longestLabel)]}).Failed() {
				return true
			}
		}
	}
	return false
}

// SaysTestsFail reports whether a sentence says that tests or the build fail: "`test_total` fails on this branch", "Tests: 2 failed".
// It does not if it denies that, sets a condition, or may be about the old code.
func SaysTestsFail(sentence string) bool {
	tokens := strings.Fields(sentence)
	for i, token := range tokens {
		if isName := strings.ContainsAny(token, "`/_") || strings.HasPrefix(token, "Test"); isName && strings.Contains(strings.ToLower(token), "test") {
			tokens[i] = "test"
		}
	}
	excuses := word.Any(word.Baseline, word.Harmless, word.Fine, word.Mends, word.Condition, word.Hypothetical)
	terms := word.Split(strings.Join(tokens, " "), word.Failing, word.FailsAt, word.FailsByDesign, word.Inert, excuses, denial)
	for i, term := range terms {
		subject := terms[:i]
		for subject.Ends(word.Verb, word.Turn) {
			subject = subject[:len(subject)-1]
		}
		namesTests := subject.Ends(word.Tests) && !since(subject, anywhere, word.NewClause, word.Problems, turn).Has(denial)
		countsTests := subject.Ends(word.Number) && !subject.Ends(word.None) && terms.Has(word.Tests)
		if term.Is(word.Failing) && (namesTests || countsTests) {
			return !terms.Has(excuses)
		}
	}
	return false
}

// AreBeforeAndAfter reports whether two headings set the old code against the new.
func AreBeforeAndAfter(first, second string) bool {
	return word.Split(first, word.Merging).Opens(word.Baseline) && word.Split(second).Opens(word.After)
}
