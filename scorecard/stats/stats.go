// Package stats says, from the decisions of many runs, which reviewers earn their cost.
// A figure that was not measured is nil, never 0.
package stats

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/scorecard"
)

// Schema is the value of Report.Schema.
const Schema = "gavel.stats/v1"

// Report holds the figures of many runs. Its lists are sorted by name.
type Report struct {
	Schema string `json:"schema"`
	// Runs counts those that the figures cover, which SetApart is not among.
	Runs      int                         `json:"runs"`
	Verdicts  map[coordinator.Verdict]int `json:"verdicts"`
	Overrides int                         `json:"overrides"`
	// RoundsToPass is nil when no change has passed.
	RoundsToPass *Rounds    `json:"rounds_to_pass,omitzero"`
	Reviewers    []Reviewer `json:"reviewers"`
	Guards       []Guard    `json:"guards"`
	// Changed lists the runs whose verdict is another under a second policy. It is nil when none was tried.
	Changed  []Change   `json:"changed,omitzero"`
	SetApart []Unusable `json:"set_apart"`
	// Copies counts the runs that are in no figure because one with the same record is.
	Copies int `json:"copies,omitzero"`
}

// Rounds says in which round changes first got ALLOW or WARN.
type Rounds struct {
	// Changes counts the changes that have passed.
	Changes int `json:"changes"`
	P50     int `json:"p50"`
	P90     int `json:"p90"`
}

// Change is a verdict that moves under a second policy.
type Change struct {
	Run  string              `json:"run"`
	From coordinator.Verdict `json:"from"`
	To   coordinator.Verdict `json:"to"`
}

// Unusable is a run that cannot be trusted or read.
type Unusable struct {
	Run string `json:"run"`
	// Status and Cause are those of its verification.
	Status string `json:"status"`
	Cause  string `json:"cause"`
}

// Run is one review.
type Run struct {
	Name string
	// Series is the same for every round of one change. It is empty for a run whose other rounds are not known.
	Series   string
	Decision *coordinator.Decision
	// Replayed is the verdict under a second policy, if one was tried.
	Replayed coordinator.Verdict
}

// Tally adds up runs, and keeps none of them. The order in which they are added plays no part. Its zero value has no runs.
type Tally struct {
	report    Report
	reviewers map[string]*reviewerTally
	guards    map[string]*Guard
	// firstPass holds, for each change that has passed, the first round in which it did.
	firstPass map[string]int
}

// start makes the maps, unless they are there.
func (t *Tally) start() {
	if t.report.Schema == "" {
		t.report.Schema = Schema
		t.report.Verdicts = map[coordinator.Verdict]int{coordinator.Allow: 0, coordinator.Warn: 0, coordinator.NotProven: 0, coordinator.Block: 0}
		t.reviewers, t.guards, t.firstPass = map[string]*reviewerTally{}, map[string]*Guard{}, map[string]int{}
	}
}

// Add counts a run. One with no decision counts as a BLOCK.
func (t *Tally) Add(run Run) {
	t.start()
	r, d := &t.report, cmp.Or(run.Decision, &coordinator.Decision{Verdict: coordinator.Block})
	r.Runs++
	r.Verdicts[d.Verdict]++
	if d.Override != nil {
		r.Overrides++
	}
	if d.Verdict.Softer(coordinator.NotProven) {
		series, round := cmp.Or(run.Series, run.Name), max(d.Round, 1)
		t.firstPass[series] = min(cmp.Or(t.firstPass[series], round), round)
	}
	if run.Replayed != "" && r.Changed == nil {
		r.Changed = []Change{}
	}
	if run.Replayed != "" && run.Replayed != d.Verdict {
		r.Changed = append(r.Changed, Change{Run: run.Name, From: d.Verdict, To: run.Replayed})
	}
	t.addReviewers(d)
	t.addGuards(d)
}

// AddCopy notes a run that has been added already, from another place.
func (t *Tally) AddCopy() { t.report.Copies++ }

// SetApart lists a run that the figures leave out.
func (t *Tally) SetApart(run Unusable) { t.report.SetApart = append(t.report.SetApart, run) }

// Report returns the figures. Add nothing to the tally afterwards.
func (t *Tally) Report() *Report {
	t.start()
	r := &t.report
	if rounds := slices.Collect(maps.Values(t.firstPass)); len(rounds) > 0 {
		r.RoundsToPass = &Rounds{Changes: len(rounds), P50: *scorecard.Percentile(rounds, 50), P90: *scorecard.Percentile(rounds, 90)}
	}
	r.Reviewers, r.Guards = nil, nil
	for _, name := range slices.Sorted(maps.Keys(t.reviewers)) {
		r.Reviewers = append(r.Reviewers, t.reviewers[name].figures())
	}
	for _, class := range slices.Sorted(maps.Keys(t.guards)) {
		r.Guards = append(r.Guards, *t.guards[class])
	}
	slices.SortFunc(r.Changed, func(a, b Change) int { return cmp.Compare(a.Run, b.Run) })
	slices.SortFunc(r.SetApart, func(a, b Unusable) int { return cmp.Compare(a.Run, b.Run) })
	return r
}
