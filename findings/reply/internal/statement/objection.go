package statement

import (
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
)

// BlockingWord returns the worst that a sentence shows: a blocker's word as the value of a severity field,
// else a blocking word that is not negated, else nothing.
func BlockingWord(sentence string) (shown findings.Loss) {
	terms := word.Split(sentence, word.Blocking, word.NoSeverity, word.Minor, word.Negation, word.None, word.FoundNone, word.SeverityField)
	for i, term := range terms {
		switch {
		case term.Is(word.Blocker) && terms[:i].Ends(word.RatingField) && !isLogLevel(terms[i-1], term):
			return findings.LostBlocker
		case term.Is(word.Blocking) && !isNegated(terms[:i], terms[i+1:]):
			shown = findings.LostFinding
		}
	}
	return shown
}

// isLogLevel recognises `"level": "error"`, which is how logs and linters' settings are written.
func isLogLevel(field, value word.Term) bool {
	return value.Is(word.TagOnly) && strings.EqualFold(field.Text, "level")
}

// isNegated reports whether the word between two phrases is denied: "nothing critical", "no critical or blocking issues",
// "blockers: none". Only words that belong to a denial may come between, so "No owner check is critical" is not negated.
func isNegated(before, after word.Phrase) bool {
	between := word.Any(word.NoneFiller, word.Qualifier, word.Problem, word.Problems, word.Blocker, word.Major)
	for before.Ends(between) {
		before = before[:len(before)-1]
	}
	return before.Ends(word.Negation, word.None, word.FoundNone) || after.Skip(between).Opens(word.None) || after.Ends(word.FoundNone)
}

// LeavesWork reports whether a sentence says that something is left to fix: "The blocker from round 1 is still open",
// "Please fix this before merging".
func LeavesWork(sentence string) bool {
	terms := word.Split(sentence, word.Outstanding, word.BeforeMerging, word.Negation, word.None, word.Earlier)
	i := terms.Index(word.Outstanding, word.BeforeMerging)
	if i < 0 || terms[:i].Has(word.Negation, word.None) || isNegated(nil, terms[i+1:]) {
		return false
	}
	if isDone := since(terms[:i], nearby).Has(word.Past) && !terms[:i].Has(word.Hedge); isDone && terms[i].Is(word.BeforeMerging) {
		return false // "They were addressed before this push"
	}
	// "The connection is still open" is about no finding.
	isStatus := i == len(terms)-1 && (i == 0 || strings.Contains(sentence, "|"))
	return isStatus || terms.Has(word.BeforeMerging, word.Earlier, word.Problem, word.Problems, word.Blocking)
}

// RefersBack reports whether text speaks of an earlier round.
func RefersBack(text string) bool { return word.Split(text, word.Earlier).Has(word.Earlier) }

// SaysFixed reports whether a sentence says that something has been fixed, with no condition or reservation.
func SaysFixed(sentence string) bool {
	doubts := word.Any(word.StillOpen, word.Condition, word.Exception, word.Negation)
	terms := word.Split(sentence, doubts, word.IsFixed)
	return terms.Has(word.IsFixed) && !terms.Has(doubts)
}

// SaysClosed reports whether text is, as a whole, a word for a closed finding: "Fixed in 3fa2c1d", "Previously reported, now resolved".
func SaysClosed(text string) bool {
	if len(text) > longestLabel {
		return false
	}
	allowed := word.Any(word.ClosedInProse, word.ClosedFiller, word.Problem, word.Problems, word.Severity)
	terms := word.Split(text, allowed, word.StillOpen)
	for _, term := range terms {
		if isNumberOrCommit := strings.ContainsAny(term.Text, "0123456789"); !term.Is(allowed) && !isNumberOrCommit {
			return false
		}
	}
	return terms.Has(word.ClosedInProse)
}

// SaysStillOpen reports whether text says that a problem is still there.
func SaysStillOpen(text string) bool {
	return word.Split(text, word.StillOpen, word.StillFine).Has(word.StillOpen)
}
