package coordinator

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/criteria"
)

// ownTests returns the tests that a criterion names. They do not include those of a command that one of checks has run.
func ownTests(c criteria.Criterion, checks []findings.Check) []string {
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
func ownTestEvidence(checks []findings.Check, c criteria.Criterion) (all []judgedEvidence) {
	for _, test := range ownTests(c, checks) {
		all = append(all, testEvidence(checks, test))
	}
	for _, run := range c.Runs {
		all = append(all, runEvidence(checks, run)...)
	}
	if i := slices.IndexFunc(all, func(e judgedEvidence) bool { return e.Status != Tested }); i >= 0 {
		return all[i : i+1]
	}
	return all
}

// allTestsOfTheTree is in Passed when the checks' reports together list every file of tests.
const allTestsOfTheTree = findings.AllTestsIn + "./"

// runEvidence looks up a command. It returns none for one that the tests which it names must show.
func runEvidence(checks []findings.Check, run criteria.Run) []judgedEvidence {
	if check := checkThatRan(checks, run); check != "" {
		return []judgedEvidence{{Evidence{Status: Tested, Check: check, Test: run.Command}, noShortfall}}
	} else if run.Tests != nil || run.Paths != nil {
		return nil
	}
	if run.IsOfAllTests() {
		whole := slices.DeleteFunc(slices.Clone(checks), func(check findings.Check) bool { return !run.MayBeAllOf(check.Command) })
		for _, e := range []judgedEvidence{testEvidence(whole, findings.AllTests), testEvidence(checks, allTestsOfTheTree)} {
			if e.Status == Tested {
				return []judgedEvidence{e}
			}
		}
	}
	if run.Command == "" {
		return []judgedEvidence{{Evidence{Status: Unproven, Test: findings.AllTests, Detail: "no check's report shows that they all ran and passed"}, notAllRun}}
	}
	return []judgedEvidence{{Evidence{Status: Unproven, Test: run.Command, Detail: "no check shows that it passed"}, commandNotRun}}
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
		skipsSlowOnes := strings.HasPrefix(test, findings.AllTestsIn) && slices.Contains(check.Command, "-short")
		if hasRun(check) && slices.Contains(check.Passed, test) && !skipsSlowOnes {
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
		if names = append(names, ownTests(c, nil)...); slices.ContainsFunc(c.Runs, criteria.Run.IsOfAllTests) {
			names = append(names, findings.AllTests, allTestsOfTheTree)
		}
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
