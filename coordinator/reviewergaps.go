package coordinator

import (
	"cmp"
	"fmt"

	"github.com/gavel/gavel/findings"
)

// statusGap reports a reviewer that did not finish.
func (t *turn) statusGap() (Gap, bool) {
	gap := Gap{Code: GapCode("reviewer_" + t.Status), Severity: findings.Blocker, Owner: t.Owner}
	if t.policy.Optional {
		gap.Severity = findings.Major
	}
	what, cause := "", t.Cause
	switch t.Status {
	case findings.OK:
		return Gap{}, false
	case findings.Missing:
		what, gap.Next = "gave no reply", fmt.Sprintf("Run it and give its reply as %s=FILE, or take it off the roster.", t.Reviewer)
	case findings.Empty:
		what, cause = "gave an empty reply", ""
		gap.Next = "Run it again. A linter that prints nothing when it is clean, as with rdjsonl, " +
			"cannot be told from one that crashed: have it write rdjson or SARIF."
	case findings.Truncated:
		what, gap.Next = "was cut off", "Run it again, with more room for its answer or a smaller change."
	case findings.Malformed:
		what, gap.Next = "could not be understood", "Ask it again for the JSON format that gavel packet describes."
	case findings.Stale:
		what, gap.Next = "reviewed another version of the change", "Run it again on this change. If only untracked files such as "+
			"other replies have appeared since, keep those in an ignored directory."
	case findings.Contradictory:
		what, gap.Next = "asks for changes and lists no finding", "Ask it to list what must change, as findings."
	default:
		what, gap.Next = "did not finish", "Remove the cause and run it again. In an outage, a maintainer can pass this change with --override."
	}
	gap.Message = withCause(fmt.Sprintf("Reviewer %s %s", t.Reviewer, what), cause) + "."
	return gap, true
}

// objectionGap reports a reviewer that asks for changes which its findings do not account for.
// A weighty finding accounts for the objection only while it counts, or a person has dismissed it:
// otherwise adding one that is then suppressed would soften the verdict.
func (t *turn) objectionGap() (Gap, bool) {
	if t.Stance != findings.Objects || t.Status != findings.OK && t.Status != findings.Contradictory {
		return Gap{}, false
	}
	gap := Gap{
		Code: ReviewerObjects, Severity: findings.Major,
		Message: fmt.Sprintf("Reviewer %s asks for changes, yet none of its findings that stand is above MINOR.", t.Reviewer),
		Next:    "Ask it which finding must be fixed, or to approve.",
	}
	if t.Unstructured {
		gap.Severity = findings.Blocker
		gap.Message = fmt.Sprintf("Reviewer %s asks for changes in prose that shows no blocker, and may have been cut short.", t.Reviewer)
		gap.Next = "Ask it again for the JSON format that gavel packet describes."
	}
	unexplained := t.Unstructured && len(t.members) == 0
	for i := range t.members {
		switch m := &t.members[i]; {
		case m.severity < gap.Severity:
			unexplained = true
		case m.counts(), m.reason == Dismissed:
			return Gap{}, false
		}
	}
	return gap, unexplained
}

// proseGap reports a reply that cannot show that it is whole.
func (t *turn) proseGap() (Gap, bool) {
	return Gap{
		Code: UnstructuredReply, Severity: findings.Major,
		Message: fmt.Sprintf("Reviewer %s answered in prose alone, which cannot show that it is whole.", t.Reviewer),
		Next:    "Have it end its reply with the JSON format that gavel packet describes.",
	}, t.Unstructured && t.Status == findings.OK
}

// lostAttemptGap reports that asking again may have lost a finding.
func (t *turn) lostAttemptGap() (Gap, bool) {
	lost := findings.LostNothing
	for _, attempt := range t.Earlier {
		lost = max(lost, attempt.Lost)
		if attempt.Status == findings.Truncated || attempt.Stance == findings.Objects && len(t.members) == 0 {
			lost = max(lost, findings.LostFinding)
		}
	}
	gap := Gap{
		Code: AttemptLost, Severity: findings.Major,
		Message: fmt.Sprintf("An earlier reply of reviewer %s may have held a finding that could not be read.", t.Reviewer),
		Next:    "Run it again, with more room for its answer. With --out, every reply is in run.json.",
	}
	if lost == findings.LostBlocker {
		gap.Severity = findings.Blocker
		gap.Message = fmt.Sprintf("An earlier reply of reviewer %s was cut or broken inside a blocker.", t.Reviewer)
	}
	return gap, lost != findings.LostNothing
}

func (h *hearing) reviewerGaps() (gaps []Gap) {
	finished := false
	for _, t := range h.turns {
		if t.origin != fromRoster {
			continue
		}
		finished = finished || t.Status == findings.OK
		for _, rule := range []func() (Gap, bool){t.statusGap, t.objectionGap, t.proseGap, t.lostAttemptGap} {
			if gap, raised := rule(); raised {
				gap.Subject, gap.Owner = t.Reviewer, cmp.Or(gap.Owner, findings.OwnerReviewer)
				gaps = append(gaps, gap)
			}
		}
	}
	if !finished {
		gaps = append(gaps, Gap{
			Code: NoReviewers, Severity: findings.Blocker, Owner: findings.OwnerHarness,
			Message: "No reviewer finished a review of this change.",
			Next:    "Give gavel review at least one finished reply, or configure a reviewer's command for gavel run.",
		})
	}
	return gaps
}
