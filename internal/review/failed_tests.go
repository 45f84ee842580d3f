package review

import (
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/testreport"
)

// recordFailedTests notes what this round's reports say of each test that failed in an earlier one.
func (s *Session) recordFailedTests() {
	if s.Record.Previous == nil {
		return
	}
	previous := *s.Record.Previous
	previous.FailedTests = slices.Clone(previous.FailedTests)
	for i, test := range previous.FailedTests {
		previous.FailedTests[i].Now = s.statusOf(test)
	}
	s.Record.Previous = &previous
}

// statusOf asks the check in which a test failed. Only if that does not list it do the others count, since they may run it on another platform.
func (s *Session) statusOf(test coordinator.FailedTest) coordinator.TestStatus {
	var own testreport.Tests
	if tests, kept := s.tests.Load(test.Check); kept {
		own = tests.(testreport.Tests)
	}
	results := []findings.CheckResult{own.ResultOf(test.Name)}
	if results[0] == "" {
		for _, tests := range s.tests.Range {
			results = append(results, tests.(testreport.Tests).ResultOf(test.Name))
		}
	}
	switch {
	case slices.Contains(results, findings.CheckFail):
		return coordinator.TestFailed
	case slices.Contains(results, findings.CheckPass):
		return coordinator.TestPassed
	case slices.Contains(results, findings.CheckSkip):
		return coordinator.TestSkipped
	case own.ListsTests():
		return coordinator.TestAbsent
	}
	return ""
}
