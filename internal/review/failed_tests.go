package review

import (
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/testreport"
)

// recordFailedTests notes what this round's reports say of each test that failed in an earlier one.
func (s *Session) recordFailedTests() {
	if s.Record.Previous == nil || s.Record.Previous.FailedTests == nil {
		return
	}
	previous := *s.Record.Previous
	previous.FailedTests = slices.Clone(previous.FailedTests)
	byCheck, listsTests := map[string]testreport.Results{}, map[string]bool{}
	for check, kept := range s.tests.Range {
		name, tests := check.(string), kept.(testreport.Tests)
		byCheck[name], listsTests[name] = tests.Results(), tests.ListsTests()
	}
	for i, test := range previous.FailedTests {
		previous.FailedTests[i].Now = statusOf(test, byCheck, listsTests[test.Check])
	}
	s.Record.Previous = &previous
}

// statusOf asks the check in which a test failed. Only if that does not list it do the others count, since they may run it on another platform.
func statusOf(test coordinator.FailedTest, byCheck map[string]testreport.Results, ownListsTests bool) coordinator.TestStatus {
	results := []findings.CheckResult{byCheck[test.Check].Of(test.Name)}
	if results[0] == "" {
		for _, other := range byCheck {
			results = append(results, other.Of(test.Name))
		}
	}
	switch {
	case slices.Contains(results, findings.CheckFail):
		return coordinator.TestFailed
	case slices.Contains(results, findings.CheckPass):
		return coordinator.TestPassed
	case slices.Contains(results, findings.CheckSkip):
		return coordinator.TestSkipped
	case ownListsTests:
		return coordinator.TestAbsent
	}
	return ""
}
