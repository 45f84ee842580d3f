package coordinator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel/gavel/findings"
)

// reviewerGapRules lists the gaps that one reviewer can raise. Each returns its gap, and whether it is raised.
// The gap's subject is the reviewer, who is also its owner unless the rule names another.
var reviewerGapRules = []func(*reviewerState) (Gap, bool){statusGap, objectionGap, proseGap, partialGap, baselineGap, lostAttemptGap}

// reviewerGaps applies reviewerGapRules to each reviewer on the roster.
func reviewerGaps(r *judgedReview) (gaps []Gap) {
	for _, reviewer := range r.reviewers {
		if reviewer.origin != fromRoster {
			continue
		}
		for _, rule := range reviewerGapRules {
			if gap, raised := rule(reviewer); raised {
				gap.Subject, gap.Owner = reviewer.Reviewer, cmp.Or(gap.Owner, findings.OwnerReviewer)
				gaps = append(gaps, aboutPart(reviewer.suit(gap), reviewer, r.Split))
			}
		}
	}
	return gaps
}

// noReviewersGap refuses a change that nobody reviewed, unless the gap of a required reviewer already does.
func noReviewersGap(r *judgedReview) []Gap {
	finishedOrRequired := func(parts []*reviewerState) bool {
		return parts[0].origin == fromRoster && (summary(parts).Status == findings.OK || !parts[0].policy.Optional)
	}
	if slices.ContainsFunc(byReviewer(r.reviewers), finishedOrRequired) {
		return nil
	}
	return []Gap{{
		Code: NoReviewers, Severity: findings.Blocker, Owner: findings.OwnerHarness,
		Message: "No reviewer finished a review of this change.",
		Next:    "Give gavel review at least one finished reply, or configure a reviewer's command for gavel run.",
	}}
}

// statusGap reports a reviewer that did not finish.
func statusGap(r *reviewerState) (Gap, bool) {
	gap := Gap{Code: GapCode("reviewer_" + r.Status), Severity: findings.Blocker, Owner: r.Owner}
	if r.policy.Optional {
		gap.Severity = findings.Major
	}
	what, cause := "", r.Cause
	switch r.Status {
	case findings.OK:
		return Gap{}, false
	case findings.Missing:
		what, gap.Next = "gave no reply", fmt.Sprintf("Run it and give its reply as %s=FILE, or take it off the roster.", r.Reviewer)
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
		cause = quoted(r.Objection)
	default:
		what, gap.Next = "did not finish", "Remove the cause and run it again. In an outage, a maintainer can pass this change with --override."
	}
	gap.Message = withCause(fmt.Sprintf("Reviewer %s %s", r.Reviewer, what), cause) + "."
	return gap, true
}

// objectionGap reports a reviewer that asks for changes which its findings do not account for.
func objectionGap(r *reviewerState) (Gap, bool) {
	finished := r.Status == findings.OK || r.Status == findings.Contradictory
	if !finished || r.Stance != findings.Objects {
		return Gap{}, false
	}
	gap := Gap{
		Code: ReviewerObjects, Severity: findings.Major,
		Message: fmt.Sprintf("Reviewer %s asks for changes, yet none of its findings that count is above MINOR.", r.Reviewer),
		Next:    "Ask it which finding must be fixed, or to approve.",
	}
	switch {
	case r.Holds:
		gap.Severity = findings.Blocker
		gap.Message = fmt.Sprintf("Reviewer %s objects to merging the change as it is, yet lists no blocker that counts.", r.Reviewer)
		gap.Next = "Do what it asks and review again, or ask it to list that as a BLOCKER, or to approve."
	case r.Unstructured:
		gap.Severity = findings.Blocker
		gap.Message = fmt.Sprintf("Reviewer %s asks for changes in prose that shows no blocker, and may have been cut short.", r.Reviewer)
		gap.Next = "Ask it again for the JSON format that gavel packet describes."
	}
	if r.Objection != "" {
		gap.Message += " It wrote: " + quoted(r.Objection)
	}
	isTooSmall := func(f *judgedFinding) bool { return !f.isOpenAndAtLeast(gap.Severity) }
	listsTooLittle := slices.ContainsFunc(r.findings, isTooSmall) || r.Unstructured && len(r.findings) == 0
	if r.Holds {
		isRefused := r.Status == findings.Contradictory && !r.policy.Optional // by the gap of its status
		return gap, !isRefused && !r.accountsForHold()
	}
	return gap, listsTooLittle && !r.accountsFor(gap.Severity)
}

// accountsForHold reports whether a finding of the reviewer refuses the change anyway, or a person has dismissed all of its gravest.
func (r *reviewerState) accountsForHold() bool {
	for _, severity := range [...]findings.Severity{findings.Unknown, findings.Major, findings.Minor, findings.Suggestion} {
		if r.accountsFor(severity) {
			isLeft := func(f *judgedFinding) bool { return f.isOpenAndAtLeast(severity) && f.reason != Dismissed }
			return severity == findings.Unknown || !slices.ContainsFunc(r.findings, isLeft)
		}
	}
	return false
}

// accountsFor reports whether the reviewer has a finding that can take the place of a gap of that severity. One does so
// only while it counts, or a person has dismissed it: otherwise adding one that is then suppressed would soften the verdict.
func (r *reviewerState) accountsFor(gap findings.Severity) bool {
	return slices.ContainsFunc(r.findings, func(f *judgedFinding) bool {
		return f.isOpenAndAtLeast(gap) && (f.counts() || f.reason == Dismissed)
	})
}

func (f *judgedFinding) isOpenAndAtLeast(s findings.Severity) bool {
	return f.severity >= s && f.Closed == findings.Open
}

// proseGap reports a reply that cannot show that it is whole.
func proseGap(r *reviewerState) (Gap, bool) {
	return Gap{
		Code: UnstructuredReply, Severity: findings.Major,
		Message: fmt.Sprintf("Reviewer %s answered in prose alone, which cannot show that it is whole.", r.Reviewer),
		Next:    "Have it end its reply with the JSON format that gavel packet describes.",
	}, r.Unstructured && r.Status == findings.OK
}

// lostAttemptGap reports that asking again may have lost a finding.
func lostAttemptGap(r *reviewerState) (Gap, bool) {
	lost := findings.LostNothing
	for _, attempt := range r.Earlier {
		if lost = max(lost, attempt.Lost); attempt.Holds && !r.accountsForHold() {
			lost = findings.LostBlocker
		}
		objectedInVain := attempt.Stance == findings.Objects && !slices.ContainsFunc(r.findings, isSevere)
		if attempt.Status == findings.Truncated || objectedInVain {
			lost = max(lost, findings.LostFinding)
		}
		// A finished request for changes refuses by itself, so asking again must not be a way past it.
		if isStated := attempt.Objection == ""; objectedInVain && isStated && attempt.Unstructured {
			lost = findings.LostBlocker
		}
	}
	gap := Gap{
		Code: AttemptLost, Severity: findings.Major,
		Message: fmt.Sprintf("An earlier reply of reviewer %s may have held a finding that could not be read.", r.Reviewer),
		Next:    "Run it again, with more room for its answer. With --out, every reply is in run.json.",
	}
	if lost == findings.LostBlocker {
		gap.Severity = findings.Blocker
		gap.Message = fmt.Sprintf("An earlier reply of reviewer %s showed a blocker or asked for changes, and no finding accounts for that.", r.Reviewer)
	}
	return gap, lost != findings.LostNothing
}

func isSevere(f *judgedFinding) bool { return f.isOpenAndAtLeast(findings.Major) }
