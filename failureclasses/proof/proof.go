// Package proof is what it takes to prove a fix: one test that fails twice without the fix, and passes with it.
//
// It chooses the fixtures to run (choose.go), says how to undo the fix (undo.go), tells which of a runner's tests are a
// fixture's own (holds.go), and judges the runs (judge.go). A failure does not count if it comes from a name that the fix adds
// (new_names.go), from the text of the source (pairs.go), from code that only a test runs (test_mode.go) or from
// another file that was undone (controls.go).
// It runs nothing itself: the gate hands a Request to the caller's Prover.
package proof

import (
	"errors"
	"fmt"

	"github.com/gavel/gavel/findings"
)

// Prover runs the jobs of a Request, and returns the Runs of each, in order.
type Prover func(Request) ([]Runs, error)

// Request asks for each job to be run on the tree without the fix, and then on the head. In between, it is run on each of Controls
// for which Runs.Needs says so, and without the fix again if Runs.NeedsSecondRun does. A control that FollowsHead comes last.
// With no Undo, it asks only for the run on the head.
type Request struct {
	Jobs     []Job
	Undo     *Undo
	Controls []Control
}

// Job is a fixture to run, and the way to run it.
type Job struct {
	Test   Test
	Recipe *Recipe
	// Files maps each file of the fixture to its contents, without comments.
	Files map[string]string
}

// Runs is what happened to one job.
type Runs struct {
	Without, With Run
	// WithoutAgain may be the zero Run where NeedsSecondRun is false.
	WithoutAgain Run
	// Controls holds a run for each of the request's. One that was not needed may be zero or absent.
	Controls []Run
	// LeadsToCheckout names a variable, an installed package or a link through which the run without the fix could load the
	// user's own checkout, which has the fix.
	LeadsToCheckout string
}

// InstalledCopy is LeadsToCheckout for a package that was copied from the checkout, which undoing the fix there does not change.
const InstalledCopy = "an installed copy of the project"

// Run is one run of a job's command. Both fields cover only the tests that the fixture names or holds.
type Run struct {
	Check findings.Check
	// Cases is empty where the command gives only an exit status.
	Cases []Case
}

// Case is how one test did in a Run.
type Case struct {
	// Name tells it from the run's other tests, and OwnName is the last level of that.
	Name, OwnName string
	Result        findings.CheckResult
	// Output is the start of what it said. Trace is all of that, with its stack, and is never shown.
	Output, Trace string
}

// Result is how a fixture did without the fix and with it.
type Result struct {
	Before findings.Check `json:"before"`
	After  findings.Check `json:"after"`
}

// Fixture is a test that a class names and the change has, with how far it is proven.
type Fixture struct {
	Test Test `json:"fixture"`
	// Changed is set when the change adds or edits it.
	Changed bool `json:"changed"`
	// Proven is set when it failed without the fix and passed with it. Any other fixture is only declared.
	Proven bool `json:"proven"`
	// Result is set when it was run.
	Result *Result `json:"trial,omitempty"`
}

// Run hands a request to the prover, and returns each test's runs.
func (p Prover) Run(request Request) (map[Test]Runs, error) {
	if len(request.Jobs) == 0 {
		return map[Test]Runs{}, nil
	}
	if p == nil {
		return nil, errors.New("there is no prover")
	}
	results, err := p(request)
	if err != nil {
		return nil, err
	}
	if len(results) != len(request.Jobs) {
		return nil, fmt.Errorf("%d results came back for %d tests", len(results), len(request.Jobs))
	}
	byTest := make(map[Test]Runs, len(results))
	for i, job := range request.Jobs {
		byTest[job.Test] = results[i]
	}
	return byTest, nil
}
