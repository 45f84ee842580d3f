package coordinator

import (
	"fmt"
	"strings"

	"github.com/gavel/gavel/findings"
)

// verdict reads the verdict off a decision's sorted lists, and says why in one sentence.
func verdict(d *Decision) (Verdict, string) {
	blockers, majors := atLeast(d.Kept, findings.Blocker), atLeast(d.Kept, findings.Major)
	doubts := atLeast(d.Unverified, findings.Unknown)
	switch {
	case blockers > 0:
		return Block, standingFindings(blockers, "blocker", d.Kept[0])
	case len(d.Gaps) > 0 && d.Gaps[0].Severity >= findings.Unknown:
		return NotProven, gapCause(d.Gaps)
	case doubts > 0:
		return NotProven, fmt.Sprintf("%s that may block the change could not be verified.", count(doubts, "finding"))
	case majors > 0:
		return Warn, standingFindings(majors, "major finding", d.Kept[0])
	case len(d.Unverified) > 0:
		return Warn, fmt.Sprintf("Nothing blocks the change, but %s could not be verified.", count(len(d.Unverified), "finding"))
	case len(d.Gaps) > 0:
		return Warn, gapCause(d.Gaps)
	case len(d.Kept) > 0:
		return Allow, fmt.Sprintf("Every reviewer finished, and nothing stands but %s.", count(len(d.Kept), "small finding"))
	}
	return Allow, "Every reviewer finished, and no finding stands."
}

// atLeast counts the groups at the head of a sorted list that have that severity or more.
func atLeast(groups []Group, severity findings.Severity) int {
	n := 0
	for n < len(groups) && groups[n].Severity >= severity {
		n++
	}
	return n
}

const titleInReason = 100

func standingFindings(n int, noun string, first Group) string {
	title := clause(findings.Shorten(first.Title, titleInReason))
	if n == 1 {
		return fmt.Sprintf("1 %s stands: %s.", noun, title)
	}
	return fmt.Sprintf("%s stand, among them: %s.", count(n, noun), title)
}

func gapCause(gaps []Gap) string {
	if len(gaps) == 1 {
		return gaps[0].Message
	}
	return fmt.Sprintf("%s (and %s).", clause(gaps[0].Message), count(len(gaps)-1, "more gap"))
}

// clause makes text fit inside a sentence.
func clause(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(text), " "), ".")
}

const causeLength = 300

// withCause adds a cause to a statement, when there is one.
func withCause(statement, cause string) string {
	if cause = clause(findings.Shorten(cause, causeLength)); cause == "" {
		return statement
	}
	return statement + ": " + cause
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some lists the first few names, and says how many more there are.
func some(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
