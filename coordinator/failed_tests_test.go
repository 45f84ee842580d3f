package coordinator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func afterFailedTests(t *testing.T, result findings.CheckResult, tests ...coordinator.FailedTest) coordinator.Input {
	t.Helper()
	in := replies(model("a"))
	in.Checks = []findings.Check{{Name: "unit", Result: result}}
	in.Previous = &coordinator.Previous{Round: 1, FailedTests: tests}
	return defaultFixture().complete(t, in)
}

func TestAFailedTestIsCarriedUntilItPasses(t *testing.T) {
	carried := []coordinator.FailedTest{{Check: "unit", Name: "TestTax"}}
	for _, c := range []struct {
		result  findings.CheckResult
		now     coordinator.TestStatus
		gaps    []string
		carried []coordinator.FailedTest
	}{
		{findings.CheckPass, coordinator.TestPassed, nil, nil},
		{findings.CheckPass, "", nil, carried},
		{findings.CheckFail, coordinator.TestFailed, nil, carried},
		{findings.CheckPass, coordinator.TestSkipped, []string{"check_not_run BLOCKER"}, carried},
		{findings.CheckFail, coordinator.TestSkipped, []string{"check_not_run BLOCKER"}, carried},
		{findings.CheckPass, coordinator.TestAbsent, []string{"check_not_run MAJOR"}, carried},
		{findings.CheckError, coordinator.TestAbsent, []string{"check_not_run BLOCKER"}, carried}, // the check's own
	} {
		in := afterFailedTests(t, c.result, coordinator.FailedTest{Check: "unit", Name: "TestTax", Now: c.now})
		assert.Equal(t, c.gaps, gapsOf(coordinator.Decide(in)), c)
		assert.Equal(t, c.carried, coordinator.NextRound(in).FailedTests, c)
		assert.Equal(t, c.carried, new(coordinator.NextRound(in)).Join(in.Previous, func(coordinator.PreviousFinding) bool { return true }).FailedTests, c)
	}
}

func TestEveryFailedTestIsCarried(t *testing.T) {
	in := afterFailedTests(t, findings.CheckFail, coordinator.FailedTest{Check: "unit", Name: "TestTax", Now: coordinator.TestSkipped})
	for i := range 300 {
		in.Checks[0].Failed = append(in.Checks[0].Failed, fmt.Sprint(i, strings.Repeat("a", 1000)))
	}
	next := coordinator.NextRound(in).FailedTests
	require.Len(t, next, 301)
	assert.Len(t, coordinator.Decide(in).Checks[0].Failed, 50)
	assert.Equal(t, "TestTax", next[0].Name, "new failures do not push it out")
	assert.Less(t, len(next[1].Name), 210)
}

func TestDismissingASkippedTestDismissesNothingElse(t *testing.T) {
	in := afterFailedTests(t, findings.CheckFail,
		coordinator.FailedTest{Check: "unit", Name: "TestTax", Now: coordinator.TestSkipped},
		coordinator.FailedTest{Check: "unit", Name: "TestFee", Now: coordinator.TestAbsent},
		coordinator.FailedTest{Check: "slow", Name: "TestVAT", Now: coordinator.TestSkipped})
	in.Checks[0].Summary, in.Checks[0].Failed = "1 of 2 tests failed", []string{"TestTaxes"}
	before := coordinator.Decide(in)
	require.Len(t, before.Gaps, 3)
	for _, gap := range before.Gaps {
		id := strings.TrimSuffix(gap.Next[strings.LastIndex(gap.Next, " ")+1:], ".")
		ruling, err := coordinator.Dismiss(in, id, "It is obsolete.")
		require.NoError(t, err)
		assert.Contains(t, coordinator.Dismissible(in), coordinator.Ruling{ID: id, Claims: ruling.Claims})
		dismissed := in
		dismissed.Rulings = []coordinator.Ruling{ruling}
		d := coordinator.Decide(dismissed)
		assert.Equal(t, coordinator.Block, d.Verdict)
		assert.Len(t, d.Gaps, 2)
		assert.NotContains(t, d.Gaps, gap)
	}
}
