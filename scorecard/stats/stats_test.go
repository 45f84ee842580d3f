package stats_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/scorecard/stats"
)

func Example() {
	tally := new(stats.Tally)
	tally.Add(stats.Run{Name: "first", Decision: &coordinator.Decision{
		Verdict:   coordinator.Block,
		Reviewers: []coordinator.Reviewer{{Name: "security", Status: findings.OK, Findings: 1, CostUSD: 0.25}},
		Kept:      []coordinator.Group{{Severity: findings.Blocker, Sources: []coordinator.Source{{Reviewer: "security", Severity: findings.Blocker}}}},
	}})
	r := tally.Report().Reviewers[0]
	fmt.Printf("%s decided %d of %d for $%.2f\n", r.Name, r.Decisive, r.Runs, *r.CostUSD)
	// Output: security decided 1 of 1 for $0.25
}

func reportOf(decisions ...coordinator.Decision) *stats.Report {
	tally := new(stats.Tally)
	for i, d := range decisions {
		tally.Add(stats.Run{Name: fmt.Sprint(i), Decision: &d})
	}
	return tally.Report()
}

type raised = map[string]findings.Severity

func issue(reason coordinator.Reason, by raised) coordinator.Group {
	g := coordinator.Group{Severity: findings.Suggestion, Reason: reason}
	for reviewer, severity := range by {
		g.Severity, g.Sources = max(g.Severity, severity), append(g.Sources, coordinator.Source{Reviewer: reviewer, Severity: severity, Rule: "FC-01"})
	}
	return g
}

func TestSoleAndDecisive(t *testing.T) {
	const blocker, minor = findings.Blocker, findings.Minor
	type groups = []coordinator.Group
	for name, c := range map[string]struct {
		d              coordinator.Decision
		sole, decisive int
	}{
		"alone":                 {coordinator.Decision{Verdict: coordinator.Block, Kept: groups{issue("", raised{"a": blocker})}}, 1, 1},
		"with another":          {coordinator.Decision{Verdict: coordinator.Block, Kept: groups{issue("", raised{"a": blocker, "b": blocker})}}, 0, 0},
		"the other saw a nit":   {coordinator.Decision{Verdict: coordinator.Block, Kept: groups{issue("", raised{"a": blocker, "b": minor})}}, 0, 1},
		"blocked anyway":        {coordinator.Decision{Verdict: coordinator.Block, Kept: groups{issue("", raised{"a": blocker}), issue("", raised{"b": blocker})}}, 1, 0},
		"invented":              {coordinator.Decision{Verdict: coordinator.NotProven, Unverified: groups{issue("", raised{"a": blocker})}}, 0, 1},
		"a gap holds it anyway": {coordinator.Decision{Verdict: coordinator.NotProven, Unverified: groups{issue("", raised{"a": blocker})}, Gaps: []coordinator.Gap{{Severity: blocker}}}, 0, 0},
	} {
		c.d.Reviewers = []coordinator.Reviewer{{Name: "a", Findings: 1}}
		a := reportOf(c.d).Reviewers[0]
		assert.Equal(t, []int{c.sole, c.decisive}, []int{a.SoleBlockers, a.Decisive}, name)
	}
}

func TestCostAndTimeAreMeasuredOrAbsent(t *testing.T) {
	run := func(r coordinator.Reviewer) coordinator.Decision {
		r.Name, r.Status = "a", findings.OK
		return coordinator.Decision{Reviewers: []coordinator.Reviewer{r}}
	}
	first, second := run(coordinator.Reviewer{CostUSD: 0.1, DurationMS: 900}), run(coordinator.Reviewer{CostUSD: 0.2, DurationMS: 700})
	a := reportOf(first, second, run(coordinator.Reviewer{Reused: true})).Reviewers[0]
	assert.Equal(t, stats.Reviewer{Name: "a", Runs: 3, Finished: 3, CostUSD: new(0.3), P50MS: new(int64(700))}, a)
	a = reportOf(first, second, run(coordinator.Reviewer{})).Reviewers[0]
	assert.Equal(t, stats.Reviewer{Name: "a", Runs: 3, Finished: 3, Uncosted: 1}, a)
}

func TestGuardsDismissalsAndOverrides(t *testing.T) {
	hit := raised{failureclasses.Reviewer: findings.Major}
	r := reportOf(coordinator.Decision{
		Verdict: coordinator.Block, Override: &coordinator.Override{},
		Reviewers:  []coordinator.Reviewer{{Name: "a", Findings: 2}, {Name: failureclasses.Reviewer, Builtin: true}},
		Kept:       []coordinator.Group{issue("", hit)},
		Suppressed: []coordinator.Group{issue(coordinator.Dismissed, hit), issue(coordinator.Dismissed, raised{"a": 0}), issue(coordinator.Ignored, raised{"a": 0})},
	})
	assert.Equal(t, []stats.Guard{{Class: "FC-01", Runs: 1, Hits: 2, Dismissed: 1}}, r.Guards)
	assert.Equal(t, []int{1, 1, 1}, []int{len(r.Reviewers), r.Reviewers[0].Dismissed, r.Overrides})
	assert.Nil(t, r.RoundsToPass, "an override is no pass")
}

func TestAChangeCountsAtItsFirstPass(t *testing.T) {
	tally := new(stats.Tally)
	for round, verdict := range map[int]coordinator.Verdict{0: coordinator.Block, 2: coordinator.NotProven, 3: coordinator.Warn, 4: coordinator.Allow} {
		tally.Add(stats.Run{Series: "feature", Decision: &coordinator.Decision{Round: round, Verdict: verdict}})
	}
	tally.Add(stats.Run{Name: "alone", Decision: &coordinator.Decision{Verdict: coordinator.Allow}})
	assert.Equal(t, &stats.Rounds{Changes: 2, P50: 1, P90: 3}, tally.Report().RoundsToPass)
}
