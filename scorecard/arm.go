package scorecard

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Arm holds the figures of one arm, over its evaluated rows.
type Arm struct {
	Name string `json:"name"`
	// Evaluated counts the rows that count and are OK.
	Evaluated int      `json:"evaluated"`
	Completed int      `json:"completed"`
	Rate      *float64 `json:"rate,omitzero"`
	// Interval is Wilson's 95% interval for Rate.
	Interval *[2]float64 `json:"interval,omitzero"`

	// CostUSD is the cost of all evaluated rows, and CostPerCompleted that over Completed. Both need every row's cost.
	CostUSD          *float64 `json:"cost_usd,omitzero"`
	CostPerCompleted *float64 `json:"cost_per_completed,omitzero"`
	// CostLowerBound takes the place of CostPerCompleted when only some rows have a cost. Uncosted counts the others.
	CostLowerBound *float64 `json:"cost_lower_bound,omitzero"`
	Uncosted       int      `json:"uncosted,omitzero"`

	// P50Seconds and P90Seconds are over the completed rows, and need the time of each.
	P50Seconds *float64 `json:"p50_seconds,omitzero"`
	P90Seconds *float64 `json:"p90_seconds,omitzero"`

	// BugsCaught and FalseAlarms are set for the tasks of a trial of reviewers: see BugTask and CleanTask.
	BugsCaught  *Share `json:"bugs_caught,omitzero"`
	FalseAlarms *Share `json:"false_alarms,omitzero"`

	// NotEvaluated counts, by status, the attempts that have no OK row.
	NotEvaluated map[Status]int `json:"not_evaluated,omitempty"`
	// Replaced counts the rows in whose place another row for the same task and rep counts.
	Replaced int `json:"replaced,omitzero"`
}

// The prefixes of the two kinds of task in a trial of reviewers.
const (
	// BugTask is completed by catching a bug.
	BugTask = "bug:"
	// CleanTask is completed by raising no false alarm.
	CleanTask = "clean:"
)

// armRows is an arm with the rows behind its figures, sorted by task and rep.
type armRows struct {
	Arm
	// counted has one row for each task and rep, and evaluated those of them that are OK.
	counted, evaluated []*Row
	plans              plans
	displaced          []replacement
}

// byTaskAndRep puts shorter names first, so that numbered tasks are in their own order, and usually sorted already.
func byTaskAndRep(a, b *Row) int {
	return cmp.Or(len(a.Task)-len(b.Task), strings.Compare(a.Task, b.Task), cmp.Compare(a.Rep, b.Rep))
}

// group sorts rows into arms, and lists the tasks that it dropped.
func group(rows []Row) (arms map[string]armRows, dropped []string) {
	invalid, positions := map[string]bool{}, map[string]*[]int32{}
	for i := range rows {
		row := &rows[i]
		own := positions[row.Arm]
		if own == nil {
			own = new([]int32)
			positions[row.Arm] = own
		}
		if *own = append(*own, int32(i)); row.Status == TaskInvalid {
			invalid[row.Task] = true
		}
	}
	arms = make(map[string]armRows, len(positions))
	for name, own := range positions {
		kept := slices.DeleteFunc(*own, func(i int32) bool { return len(invalid) > 0 && invalid[rows[i].Task] })
		counted, displaced := thoseThatCount(rows, kept)
		arm := measure(name, counted)
		arm.Replaced, arm.displaced = len(kept)-len(counted), displaced
		arms[name] = arm
	}
	return arms, slices.Sorted(maps.Keys(invalid))
}

// thoseThatCount returns, of the rows at some positions, the one for each task and rep, in their order.
func thoseThatCount(rows []Row, positions []int32) (counted []*Row, displaced []replacement) {
	counted = make([]*Row, 0, len(positions))
	for _, i := range positions {
		row, last, order := &rows[i], len(counted)-1, -1
		if last >= 0 {
			order = byTaskAndRep(counted[last], row)
		}
		switch {
		case order < 0:
			counted = append(counted, row)
		case order > 0: // most results are in order, and need no sorting
			slices.SortFunc(positions, func(i, j int32) int { return cmp.Or(byTaskAndRep(&rows[i], &rows[j]), int(i-j)) })
			return thoseThatCount(rows, positions)
		case row.OK() || !counted[last].OK():
			if counted[last].OK() && resultOf(counted[last]) != resultOf(row) {
				displaced = append(displaced, replacement{counted[last], row})
			}
			counted[last] = row
		}
	}
	return counted, displaced
}

func measure(name string, counted []*Row) armRows {
	a := armRows{Arm: Arm{Name: name, NotEvaluated: map[Status]int{}}, counted: counted, evaluated: counted, plans: plans{}}
	costs, times := make([]float64, 0, len(counted)), make([]float64, 0, len(counted))
	var all, bugs, clean outcomes
	for _, row := range counted {
		a.plans.add(row)
		if !row.OK() {
			a.NotEvaluated[row.Status]++
			continue
		}
		if row.CostUSD != nil {
			costs = append(costs, *row.CostUSD)
		}
		all.add(row, "")
		bugs.add(row, BugTask)
		clean.add(row, CleanTask)
		if row.Completed && row.Seconds != nil {
			times = append(times, *row.Seconds)
		}
	}
	if len(a.NotEvaluated) > 0 {
		a.evaluated = slices.DeleteFunc(slices.Clone(counted), func(row *Row) bool { return !row.OK() })
	}
	a.Completed, a.Evaluated = all.completed, all.total
	if share := ShareOf(a.Completed, a.Evaluated); share != nil {
		a.Rate, a.Interval = &share.Rate, &share.Interval
	}
	a.setCosts(costs)
	if len(times) == a.Completed {
		a.P50Seconds, a.P90Seconds = Percentile(times, 50), Percentile(times, 90)
	}
	a.BugsCaught, a.FalseAlarms = ShareOf(bugs.completed, bugs.total), ShareOf(clean.total-clean.completed, clean.total)
	return a
}

func (a *Arm) setCosts(known []float64) {
	if a.Uncosted = a.Evaluated - len(known); len(known) == 0 {
		return
	}
	total := Sum(known)
	var each *float64
	if a.Completed > 0 {
		each = new(total / float64(a.Completed))
	}
	if a.Uncosted == 0 {
		a.CostUSD, a.CostPerCompleted = &total, each
	} else {
		a.CostLowerBound = each
	}
}

// outcomes counts the tasks of one kind.
type outcomes struct{ completed, total int }

func (o *outcomes) add(row *Row, kind string) {
	if !strings.HasPrefix(row.Task, kind) {
		return
	}
	if o.total++; row.Completed {
		o.completed++
	}
}
