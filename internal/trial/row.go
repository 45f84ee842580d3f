package trial

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/inputs"
	"github.com/gavel/gavel/scorecard"
)

// row is a line of results.jsonl.
type row struct {
	Arm    string           `json:"arm"`
	Task   string           `json:"task"`
	Rep    int              `json:"rep"`
	Status scorecard.Status `json:"status"`
	// Completed is false for a row that is not ok.
	Completed bool                `json:"completed"`
	Verdict   coordinator.Verdict `json:"verdict"`
	// CostUSD needs the cost of every model's every reply. Otherwise KnownCostUSD has what was reported.
	CostUSD      float64 `json:"cost_usd,omitzero"`
	KnownCostUSD float64 `json:"known_cost_usd,omitzero"`
	// ReusedCostUSD is the part of the cost that an earlier row holds too, since its replies were used again.
	ReusedCostUSD float64 `json:"reused_cost_usd,omitzero"`
	// Seconds is how long the review takes when its reviewers all start at once.
	Seconds float64        `json:"seconds"`
	Started time.Time      `json:"started"`
	Setup   setup          `json:"setup"`
	Config  string         `json:"config"`
	Inputs  inputs.Digests `json:"inputs,omitempty"`
	// Trial is the same in all the rows of one directory.
	Trial string `json:"trial"`
	// PlannedAttempts lets whoever scores the rows see that some are still to come.
	PlannedAttempts int `json:"planned_attempts"`

	// cause says why the row is not ok.
	cause string
}

// setup is what must be the same for two arms' rows to be compared.
type setup struct {
	Engine int    `json:"engine"`
	Change string `json:"change"`
}

// The fields of a row that resuming reads, beside those that every result has.
const (
	knownCostField  = "known_cost_usd"
	reusedCostField = "reused_cost_usd"
	inputsField     = "inputs"
	configField     = "config"
	trialField      = "trial"
)

// The statuses of a review that the trial itself cut short.
const (
	interrupted scorecard.Status = "interrupted"
	overBudget  scorecard.Status = "over_budget"
)

// rowOf judges the review of a job.
func rowOf(j job, r *record.Record, d *coordinator.Decision) row {
	result := row{
		Arm: j.arm.Name, Task: j.task(), Rep: j.rep, Status: scorecard.OK, Verdict: d.Verdict,
		Setup: setup{Engine: record.Engine, Change: d.Change.ID}, Config: j.arm.digest,
	}
	var costs []float64
	for _, reviewer := range d.Reviewers {
		costs = append(costs, reviewer.CostUSD)
		if reviewer.Status != findings.OK {
			result.Status, result.cause = scorecard.Status(reviewer.Status), causeOf(reviewer.Name, d)
		}
	}
	if slices.ContainsFunc(j.arm.models(), func(name string) bool { return !r.KnowsCostOf(name) }) {
		result.KnownCostUSD = scorecard.Sum(costs)
	} else {
		result.CostUSD = scorecard.Sum(costs)
	}
	switch {
	case result.Status != scorecard.OK:
	case j.kind == scorecard.BugTask:
		result.Completed = slices.ContainsFunc(d.Kept, func(g coordinator.Group) bool {
			return blocksChangedCode(g, r.Change) && slices.ContainsFunc(g.Sources, j.arm.raisedAsBlocker)
		})
	default:
		result.Completed = d.Verdict.Softer(coordinator.NotProven)
	}
	return result
}

func causeOf(reviewer string, d *coordinator.Decision) string {
	if i := slices.IndexFunc(d.Gaps, func(g coordinator.Gap) bool { return g.Subject == reviewer }); i >= 0 {
		return d.Gaps[i].Message
	}
	return ""
}

// nearChange is how many lines from an edit a finding may be. It is the context that a diff shows, where a reviewer
// puts a finding about a line that was taken out.
const nearChange = 3

// blocksChangedCode reports whether a group is a blocker at a place that the change edits.
func blocksChangedCode(g coordinator.Group, c change.Change) bool {
	i := slices.IndexFunc(c.Files, func(f change.File) bool { return f.Path == g.File })
	if g.Severity != findings.Blocker || i < 0 {
		return false
	}
	file := c.Files[i]
	if isChangedAsAWhole := file.Status == change.Added || len(file.Hunks) == 0; isChangedAsAWhole || g.Removed {
		return true
	}
	return g.Line > 0 && file.LineMap().Near(g.Line, max(g.Line, g.EndLine), nearChange)
}

// describe says how the review of a job went.
func (r row) describe(j job) string {
	var outcome string
	switch isBug := j.kind == scorecard.BugTask; {
	case r.Status != scorecard.OK:
		return strings.TrimSuffix(string(r.Status)+": "+r.cause, ": ")
	case isBug && r.Completed:
		outcome = "caught"
	case isBug:
		outcome = "missed"
	case r.Completed:
		outcome = "passed"
	default:
		outcome = "false alarm"
	}
	if outcome += fmt.Sprintf(" (%s, %.1f s", r.Verdict, r.Seconds); r.CostUSD > 0 {
		outcome += fmt.Sprintf(", $%.4g", r.CostUSD)
	}
	return outcome + ")"
}
