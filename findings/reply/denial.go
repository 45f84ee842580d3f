package reply

import (
	"slices"
	"strings"
)

// deniesProblems reports whether text opens by saying that there is nothing to report, and makes no exception.
func deniesProblems(text string) bool {
	said := words(firstClause(text))
	if len(said) == 0 || said[0][0] != 'n' || makesException(text) {
		return false
	}
	switch said[0] {
	case "none", "nothing", "n":
		return len(said) == 1 || vocabulary(" a found identified noted detected to blocking ").has(said[1])
	case "no":
		return len(said) == 1 || slices.ContainsFunc(said[1:min(len(said), 5)], isPluralProblem)
	}
	return false
}

func makesException(text string) bool {
	return vocabulary(" but however except although though besides apart aside ").hasAny(words(text))
}

func isProblemNoun(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "issue", "finding", "problem", "bug", "concern", "defect", "vulnerability", "vulnerabilitie", "regression",
		"blocker", "warning", "suggestion", "objection", "flaw", "risk", "nit":
		return true
	}
	return false
}

func isPluralProblem(word string) bool { return isProblemNoun(word) && strings.HasSuffix(word, "s") }

func mentionsProblem(word string) bool { return isProblemNoun(word) || headingSeverity(word) != "" }

// saysNone reports whether text that gives no place stands for an empty list, as "None" and "I found no bugs" do.
// "Nothing checks the owner" and "There is no lock" are claims.
func saysNone(text string) bool {
	said := words(firstClause(text))
	if len(said) == 0 {
		return false
	}
	isAboutProblems := slices.ContainsFunc(said, mentionsProblem)
	switch said[0] {
	case "no":
		return true
	case "0":
		return len(said) == 1 || isAboutProblems
	case "none":
		return len(said) == 1 || said[1] != "of" || isAboutProblems
	case "nothing":
		return len(said) == 1 || !isActiveVerb(said[1]) || isAboutProblems
	}
	const (
		negations vocabulary = " no not t none nothing nil zero "
		reporting vocabulary = " i we there is are was were have has did didn do don could couldn can find found see saw spot" +
			" identify identified any anything applicable here to report flag "
		approval vocabulary = " all everything looks is clear good fine to me resolved fixed addressed "
	)
	if approval.hasAll(said) {
		return !makesException(text)
	}
	if !negations.hasAny(said) || !negations.has(said[0]) && !reporting.has(said[0]) || makesException(text) {
		return false
	}
	// Whatever follows the kind of problem only says where it was looked for.
	end := slices.IndexFunc(said, func(word string) bool { return !negations.has(word) && !reporting.has(word) })
	return end < 0 || negations.hasAny(said[:end]) && slices.ContainsFunc(said[end:min(len(said), end+3)], mentionsProblem)
}

// isActiveVerb tells the "checks" of "Nothing checks it" from the "serious" and "stands" of a denial.
func isActiveVerb(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ous") &&
		!vocabulary(" is was has stands jumps blocks rises needs requires looks seems remains warrants qualifies meets ").has(word)
}
