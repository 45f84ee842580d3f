package reply

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// exactStance reads a phrase that is a verdict and nothing more.
func exactStance(said string) findings.Stance {
	for _, object := range [...]string{" as is", " yet", " this change", " this pr", " this patch", " this"} {
		said = strings.TrimSuffix(said, object)
	}
	switch strings.TrimPrefix(said, "i ") {
	case "approve", "approved", "approving", "lgtm", "looks good", "looks good to me", "ship it", "accept", "accepted",
		"pass", "passed", "clean", "allow", "patch is correct", "ready", "ready to merge", "safe to merge", "good to merge",
		"approve with comments", "approved with comments", "approve with suggestions", "approved with suggestions",
		"approve with nits", "approved with nits", "no issues", "no issues found", "no findings",
		"no changes needed", "no changes required", "no changes requested":
		return findings.Approves
	case "request changes", "requesting changes", "requests changes", "changes requested", "changes required",
		"changes needed", "needs changes", "requires changes", "needs attention", "needs work", "needs fixes",
		"needs revision", "revise", "reject", "rejected", "block", "blocked", "fail", "failed", "patch is incorrect",
		"not ready", "not ready to merge", "not approved", "do not merge", "don t merge", "no go", "ready with fixes",
		"cannot approve", "can t approve", "do not approve", "am requesting changes", "m requesting changes":
		return findings.Objects
	}
	return findings.NoStance
}

// firstClause returns text up to its first stop, comma, bracket or dash.
func firstClause(text string) string {
	const longest = 200
	text = text[:min(len(text), longest)]
	text = strings.TrimLeft(text, " *_`([:-—–")
	if i := strings.IndexAny(text, ".,;:!(\n—–"); i >= 0 {
		text = text[:i]
	}
	return firstOf(text, " - ", "**")
}

// stanceOf reads text that is known to be a verdict, in whatever words.
func stanceOf(text string) findings.Stance {
	said := words(firstClause(text))
	if stance := exactStance(strings.Join(said, " ")); stance != findings.NoStance || len(said) == 0 {
		return stance
	}
	if said[0] == "no" && len(said) > 1 && deniesProblems(firstClause(text)) {
		return findings.Approves
	}
	stance, negated := findings.NoStance, false
	for i, word := range said {
		switch word {
		case "no", "not", "non", "t", "cannot", "never", "without", "nothing":
			negated = true
		case "optional":
			negated = stance == findings.Approves // "Approve with optional fixes"
		case "approve", "approved", "approval", "lgtm", "ready", "merge", "merged", "mergeable", "good", "correct",
			"safe", "pass", "passes", "yes", "ship", "acceptable", "ok":
			if negated {
				return findings.Objects
			}
			stance = findings.Approves
		case "request", "requested", "requesting", "requires", "required", "needs", "needed", "must", "reject", "rejected",
			"block", "blocked", "blocking", "incorrect", "unsafe", "insecure", "vulnerable", "fail", "fails", "failed",
			"rework", "deny", "denied", "hold", "before", "after", "once", "until", "fixes":
			if !negated && (word != "request" || i == 0 || said[i-1] != "pull") {
				return findings.Objects
			}
			negated = false
		}
	}
	if len(said) == 1 && negated {
		return findings.Objects
	}
	return stance
}

// saysUnfinished reports whether a verdict is that there is none.
func saysUnfinished(text string) bool {
	said := phrase(firstClause(text))
	return slices.Contains([]string{"error", "unknown", "skipped", "aborted", "timeout", "pending", "partial", "unable"}, said) ||
		slices.ContainsFunc([]string{
			"inconclusive", "incomplete", "unable to review", "unable to complete", "unable to verify", "could not", "cannot review",
			"not reviewed", "not proven", "abstain",
		}, func(opening string) bool { return strings.HasPrefix(said, opening) })
}

// isVerdictLabel reports whether a label or a heading, as a phrase, may introduce a verdict.
func isVerdictLabel(label string) bool {
	return isFirmVerdictLabel(label) || slices.Contains([]string{
		"recommendation", "assessment", "conclusion", "overall", "status", "result", "outcome", "review",
	}, trimQualifier(label))
}

// isFirmVerdictLabel reports whether what follows a label can be nothing but a verdict.
func isFirmVerdictLabel(label string) bool {
	label = trimQualifier(label)
	return roleOf(label) == roleStance || label == "ready to merge" || label == "safe to merge" || label == "approved"
}

func trimQualifier(label string) string {
	for _, qualifier := range [...]string{"final ", "overall ", "review ", "my ", "merge "} {
		label = strings.TrimPrefix(label, qualifier)
	}
	return label
}

// labelledStance reads the text after a label. "Recommendation: reject empty names" is no verdict.
func labelledStance(label, text string) findings.Stance {
	switch {
	case isFirmVerdictLabel(label) && !strings.Contains(firstClause(text), "|"):
		return stanceOf(text)
	case label == "recommendation" && (hasPrefixFold(text, "reject,") || hasPrefixFold(text, "block,")):
	case isVerdictLabel(label):
		return exactStance(phrase(firstClause(text)))
	}
	return findings.NoStance
}

// lineStance reads a line that opens with a verdict and has no label, such as "LGTM." or "**Request changes**: ...".
// Words that mean other things too, such as "Passed" and "No issues found", need a label.
func lineStance(line string) findings.Stance {
	said := phrase(firstClause(opening(line)))
	if rest, ok := strings.CutPrefix(said, "verdict "); ok {
		return stanceOf(rest)
	}
	stance := exactStance(said)
	if _, value, _ := strings.Cut(line, ":"); stance != findings.NoStance && deniesProblems(value) && len(words(value)) == 1 {
		return findings.NoStance // "Changes required: none"
	}
	if stance == findings.Approves && makesException(firstOf(line, ". ")) && hasPlace(line) {
		return findings.NoStance // "LGTM, but a.go:3 leaks"
	}
	if stance == findings.NoStance || strings.Contains(said, "approv") || strings.Contains(said, "change") ||
		strings.Contains(said, "merge") || said == "lgtm" || said == "needs work" {
		return stance
	}
	return findings.NoStance
}
