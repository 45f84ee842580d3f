package coordinator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel/gavel/findings"
)

// expectedChecks returns the checks by name, with an error in place of each configured one that has no result.
func expectedChecks(in *Input) []findings.Check {
	checks := append([]findings.Check{}, in.Checks...)
	for _, name := range in.Policy.Checks {
		if !slices.ContainsFunc(checks, func(c findings.Check) bool { return c.Name == name }) {
			checks = append(checks, findings.Check{
				Name: name, Result: findings.CheckError, Owner: findings.OwnerHarness, Summary: "it is configured, and no result was given",
			})
		}
	}
	slices.SortStableFunc(checks, func(a, b findings.Check) int { return cmp.Compare(a.Name, b.Name) })
	return checks
}

// failedChecks returns a source of one blocker for each check that failed.
func failedChecks(checks []findings.Check) (reviewers []*reviewerState) {
	for _, check := range checks {
		if check.Result == findings.CheckFail {
			reviewers = append(reviewers, &reviewerState{Reply: failedCheck(check), origin: fromCheck})
		}
	}
	return reviewers
}

// failedCheck states a failed check as a blocker.
func failedCheck(check findings.Check) findings.Reply {
	failure := findings.Finding{
		Severity: findings.Blocker,
		Rule:     "check:" + check.Name,
		Title:    withCause("Check "+check.Name+" failed", check.Summary),
		Fix:      "Make the check pass.",
	}
	if len(check.Failed) > 0 {
		failure.Detail = fmt.Sprintf("Failed: %s.", some(check.Failed))
	}
	return findings.Reply{Reviewer: failure.Rule, Status: findings.OK, Findings: []findings.Finding{failure}}
}

func hasRun(check findings.Check) bool {
	return check.Result == findings.CheckPass || check.Result == findings.CheckFail
}

// checkGaps reports each check that neither passed nor failed, and each with a test that passed only on a retry.
func checkGaps(r *judgedReview) (gaps []Gap) {
	for _, check := range r.checks {
		if len(check.Flaky) > 0 {
			gaps = append(gaps, Gap{
				Code: CheckFlaky, Subject: check.Name, Severity: findings.Major, Owner: findings.OwnerCode,
				Message: withCause("In check "+check.Name+", a test failed and then passed on a retry", some(check.Flaky)) + ".",
				Next:    "Find why it failed: the change may be wrong only some of the time.",
			})
		}
		if hasRun(check) {
			continue
		}
		gaps = append(gaps, Gap{
			Code: CheckNotRun, Subject: check.Name, Severity: findings.Blocker, Owner: cmp.Or(check.Owner, findings.OwnerEnv),
			Message: withCause("Check "+check.Name+" proved nothing", check.Summary) + ".",
			Next:    fmt.Sprintf("Get its tests to run, then use gavel run, or give their report with --check %s=FILE.", check.Name),
		})
	}
	return gaps
}
