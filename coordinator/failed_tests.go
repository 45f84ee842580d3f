package coordinator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// FailedTest is a test that failed in an earlier round, and has not passed since.
type FailedTest struct {
	Check string `json:"check"`
	// Name is as in findings.Check.Failed. A long one is cut, and then ends in "…".
	Name string `json:"name"`
	// Now is for the next round to fill in from its reports. While it is empty, the test is carried on and raises no gap.
	Now TestStatus `json:"now,omitempty"`
}

// TestStatus is what a round's reports say of one test.
type TestStatus string

// The statuses of a test.
const (
	TestPassed  TestStatus = "passed"
	TestFailed  TestStatus = "failed"
	TestSkipped TestStatus = "skipped"
	TestAbsent  TestStatus = "absent" // its check listed its tests, and no check listed this one
)

// A decision lists maxListedTests failed tests of a check, whose summary has the whole count. All are carried, each cut to maxTestName.
const maxListedTests, maxTestName = 50, 200

// withFewFailedTests returns the checks as a decision lists them.
func withFewFailedTests(checks []findings.Check) []findings.Check {
	checks = slices.Clone(checks)
	for i, check := range checks {
		checks[i].Failed = check.Failed[:min(len(check.Failed), maxListedTests)]
	}
	return checks
}

// failedTestsToCarry returns the earlier failed tests that have not passed, and then this round's.
func failedTestsToCarry(r *locatedReview) (tests []FailedTest) {
	isCarried := map[FailedTest]bool{}
	carry := func(check, name string) {
		if test := (FailedTest{Check: check, Name: name}); !isCarried[test] {
			isCarried[test], tests = true, append(tests, test)
		}
	}
	for _, test := range r.Previous.failedTests() {
		if test.Now != TestPassed {
			carry(test.Check, test.Name)
		}
	}
	for _, check := range r.checks {
		for _, name := range check.Failed {
			carry(check.Name, findings.Shorten(name, maxTestName))
		}
	}
	return tests
}

func (p *Previous) failedTests() []FailedTest {
	if p == nil {
		return nil
	}
	return p.FailedTests
}

// testsReviewer is the built-in reviewer whose findings give the tests that no longer run an id, by which they can be dismissed.
const testsReviewer = "gavel:tests"

// testsNotRun returns a source with a finding for each check's failed tests that are now skipped, and one for those that are absent.
// A check that proved nothing has a gap of its own.
func testsNotRun(previous *Previous, checks []findings.Check) []*reviewerState {
	var standIns []findings.Finding
	names := map[FailedTest][]string{}
	var kinds []FailedTest
	for _, test := range previous.failedTests() {
		provedNothing := slices.ContainsFunc(checks, func(c findings.Check) bool { return c.Name == test.Check && !hasRun(c) })
		if isNotRun := test.Now == TestSkipped || test.Now == TestAbsent; provedNothing || !isNotRun {
			continue
		}
		kind := FailedTest{Check: test.Check, Now: test.Now}
		if names[kind] == nil {
			kinds = append(kinds, kind)
		}
		names[kind] = append(names[kind], test.Name)
	}
	for _, kind := range kinds {
		severity, what := findings.Blocker, "is now skipped"
		if kind.Now == TestAbsent { // an honest rename or removal looks the same
			severity, what = findings.Major, "is missing from every report"
		}
		standIns = append(standIns, findings.Finding{
			Severity: severity, Rule: fmt.Sprintf("%s-test:%s", kind.Now, kind.Check),
			Title: withCause(fmt.Sprintf("A test of check %s that failed in an earlier round %s", kind.Check, what), some(names[kind])),
		})
	}
	if standIns == nil {
		return nil
	}
	return []*reviewerState{{Reply: findings.Reply{Reviewer: testsReviewer, Status: findings.OK, Findings: standIns}, origin: fromCheck}}
}

func (f *judgedFinding) standsForTests() bool {
	return f.reviewer.origin == fromCheck && f.reviewer.Reviewer == testsReviewer
}

// testNotRunGaps reports the tests that failed in an earlier round and no longer run, unless that is dismissed.
func testNotRunGaps(r *judgedReview) (gaps []Gap) {
	for _, reviewer := range r.reviewers {
		for i := 0; reviewer.origin == fromCheck && i < len(reviewer.findings); i++ {
			if f := reviewer.findings[i]; f.reason == TestNotRun {
				gaps = append(gaps, testNotRunGap(f))
			}
		}
	}
	return gaps
}

// testNotRunGap has no next step until nameSilencedFindings gives it one.
func testNotRunGap(f *judgedFinding) Gap {
	_, check, _ := strings.Cut(f.Rule, ":")
	return Gap{Code: CheckNotRun, Subject: check, Severity: f.severity, Owner: findings.OwnerCode, Message: f.Title + "."}
}
