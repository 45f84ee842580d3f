package coordinator

import (
	"fmt"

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
