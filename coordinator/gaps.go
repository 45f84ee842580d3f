package coordinator

import (
	"maps"
	"slices"

	"github.com/gavel/gavel/findings"
)

// gapRule returns the gaps of one kind. It cannot see the groups, so merging cannot change a verdict through it.
type gapRule func(*judgedReview) []Gap

// gapRules lists the kinds of gap. Gaps of one severity are shown in this order.
// A gap about a single reviewer goes in reviewerGapRules instead.
var gapRules = []gapRule{
	interruptionGap,
	treeChangedGap,
	lostRoundGap,
	configInvalidGaps,
	guardGap,
	reviewerGaps,
	unreadTextGaps,
	noReviewersGap,
	checkGaps,
	testNotRunGaps,
	suppressionGaps,
	unreportedBlockerGaps,
	filesNotReviewedGaps,
	contentNotShownGaps,
	ignoredImportsGap,
	trustGaps,
	outsideSliceGap,
	criterionGaps,
}

// findGaps returns all that was not proven.
func findGaps(r *judgedReview) []Gap {
	gaps := []Gap{}
	for _, rule := range gapRules {
		gaps = append(gaps, joinParts(rule(r))...)
	}
	return gaps
}

func interruptionGap(r *judgedReview) []Gap {
	if !r.Interrupted {
		return nil
	}
	return []Gap{{
		Code: RunInterrupted, Severity: findings.Blocker, Owner: findings.OwnerEnv,
		Message: "The run was stopped before every reviewer and check had finished.", Next: "Run it again.",
	}}
}

func lostRoundGap(r *judgedReview) []Gap {
	if r.LastRoundLost == "" {
		return nil
	}
	return []Gap{{
		Code: LastRoundLost, Severity: findings.Blocker, Owner: findings.OwnerHarness,
		Message: withCause("The open blockers of an earlier round cannot be read", r.LastRoundLost) + ".",
		Next:    "Have a maintainer check that the earlier blockers are fixed, and override this verdict.",
	}}
}

func configInvalidGaps(r *judgedReview) (gaps []Gap) {
	for _, path := range slices.Sorted(maps.Keys(r.UnreadableFiles)) {
		gaps = append(gaps, Gap{
			Code: ConfigInvalid, Subject: path, File: path, Severity: findings.Blocker, Owner: findings.OwnerCode,
			Message: withCause("The change would leave "+path+" unreadable", r.UnreadableFiles[path]) + ".",
			Next:    "Correct it in this change, or no later change could be judged.",
		})
	}
	return gaps
}

func guardGap(r *judgedReview) []Gap {
	if r.GuardProblem == "" {
		return nil
	}
	return []Gap{{
		Code: GuardNotRun, Severity: findings.Major, Owner: findings.OwnerHarness,
		Message: withCause("Not every guard of the failure classes could be run", r.GuardProblem) + ".",
		Next:    "Correct the registry on the base branch; gavel classes lint shows the problem.",
	}}
}
