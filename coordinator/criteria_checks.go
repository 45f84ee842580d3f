package coordinator

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/criteria"
)

// ownTests returns the tests that a criterion names. They do not include those of a command that one of checks has run.
func ownTests(c criteria.Criterion, checks []findings.Check) []string {
	if c.AsksThatAllTestsPass() {
		return []string{findings.AllTests}
	}
	tests := slices.Clone(c.Tests)
	for _, run := range c.Runs {
		if checkThatRan(checks, run) != "" {
			continue
		}
		tests = append(tests, run.Tests...)
		for _, path := range run.Paths {
			tests = append(tests, findings.AllTestsIn+path)
		}
	}
	if c.AsksThatNoTestIsSkipped() && tests == nil {
		return []string{findings.AllTestsUnskipped}
	}
	return tests
}

// checkThatRan returns the name of a check that passed and shows a run, or "".
func checkThatRan(checks []findings.Check, run criteria.Run) string {
	for _, check := range checks {
		if check.Result == findings.CheckPass && run.IsShownBy(check.Name, check.Command) {
			return check.Name
		}
	}
	return ""
}

// ownTestEvidence looks up the tests and the commands that a criterion names. They show it only if all have passed.
// A command that runs tests and names none is left to the reviewers' tests, unless a check has run it.
func ownTestEvidence(checks []findings.Check, c criteria.Criterion) (all []judgedEvidence) {
	for _, test := range ownTests(c, checks) {
		all = append(all, testEvidence(checks, test))
	}
	isLeftToReviewers := false
	for _, run := range c.Runs {
		switch check := checkThatRan(checks, run); {
		case check != "":
			all = append(all, judgedEvidence{Evidence{Status: Tested, Check: check, Test: run.Command}, noShortfall})
		case !run.IsOfTests:
			all = append(all, judgedEvidence{Evidence{Status: Unproven, Test: run.Command, Detail: "no check shows that it passed"}, commandNotRun})
		case run.Tests == nil && run.Paths == nil:
			isLeftToReviewers = true
		}
	}
	if i := slices.IndexFunc(all, func(e judgedEvidence) bool { return e.Status != Tested }); i >= 0 {
		return all[i : i+1]
	} else if isLeftToReviewers && c.Tests == nil {
		return nil
	}
	return all
}

// listedTests returns the tests that a reviewer names, which may be a list such as "TestA, TestB".
func listedTests(text string) []string {
	names := strings.Split(text, ", ")
	if text == "" {
		return nil
	} else if slices.ContainsFunc(names, func(name string) bool { return !criteria.IsTestName(name) || strings.ContainsAny(name, "[(") }) {
		return []string{text}
	}
	return names
}

// listEvidence returns the evidence of the first of a reviewer's tests that has not passed, or else that of all.
func listEvidence(checks []findings.Check, tests string) (all judgedEvidence) {
	for _, test := range listedTests(tests) {
		if all = testEvidence(checks, test); all.Status != Tested {
			return all
		}
	}
	all.Test = tests
	return all
}

func testEvidence(checks []findings.Check, test string) judgedEvidence {
	for _, check := range checks {
		if hasRun(check) && slices.Contains(check.Passed, test) {
			return judgedEvidence{Evidence{Status: Tested, Check: check.Name, Test: test}, noShortfall}
		}
	}
	if len(checks) == 0 {
		return judgedEvidence{Evidence{Status: Unproven, Test: test, Detail: "no check was run"}, notRun}
	}
	return judgedEvidence{Evidence{Status: Unproven, Test: test, Detail: "no check's report shows that it passed"}, notPassed}
}

// NamedTests returns the name of each test that a criterion of the brief, or a reviewer's answer about one, names.
// They are the only ones that a check needs to list in Passed.
func NamedTests(in Input) (names []string) {
	for _, c := range criteria.Read(in.Brief) {
		names = append(names, ownTests(c, nil)...)
	}
	for _, reply := range in.Replies {
		for _, attempt := range attempts(&reply) {
			for _, a := range attempt.Criteria {
				names = append(names, listedTests(a.Test)...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
