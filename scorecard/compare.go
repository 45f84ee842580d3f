package scorecard

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gavel/gavel/internal/words"
)

// Comparison sets one arm against the baseline. For arms that are not comparable it has only the name.
type Comparison struct {
	Arm   string `json:"arm"`
	Marks Marks  `json:"marks"`
	// Better and Worse count the tasks that the arm completed more often, and less often, than the baseline.
	Better *int `json:"better,omitzero"`
	Worse  *int `json:"worse,omitzero"`
	// P is the exact two-sided sign test of Better against Worse.
	P *float64 `json:"p,omitzero"`
}

// Marks says where an arm is at least as good as the baseline. A figure that no row of either has gets no mark.
type Marks struct {
	Rate Mark `json:"rate,omitempty"`
	Cost Mark `json:"cost,omitempty"`
	P50  Mark `json:"p50,omitempty"`
	// BugsCaught and FalseAlarms are for the tasks of a trial, where Rate alone lets a gain in one hide a loss in the other.
	BugsCaught  Mark `json:"bugs_caught,omitempty"`
	FalseAlarms Mark `json:"false_alarms,omitempty"`
}

// Mark is Green, Red, or empty for none.
type Mark string

// The marks.
const (
	Green Mark = "green"
	// Red is a figure that is worse than the baseline's, or that either arm lacks.
	Red Mark = "red"
)

// red names the figures that are marked red.
func (m Marks) red() (names []string) {
	for i, mark := range []Mark{m.BugsCaught, m.FalseAlarms, m.Rate, m.Cost, m.P50} {
		if mark == Red {
			names = append(names, []string{"bugs caught", "false alarms", "rate", "cost", "p50"}[i])
		}
	}
	return names
}

const nextForComparable = "Run both arms on the same tasks, equally often and with the same setup."

func (c *Card) compareWithBaseline(arms map[string]armRows) {
	baseline := arms[c.Baseline]
	for _, other := range c.Arms {
		if other.Name == c.Baseline {
			continue
		}
		arm := arms[other.Name]
		comparison, obstacle := compare(arm, baseline)
		if obstacle == "" {
			comparison.Marks = marksOf(arm, baseline)
		} else if obstacle != mixedRows { // reportMixed says more
			c.reportNotComparable(arm.Name, obstacle)
		}
		c.Comparisons = append(c.Comparisons, comparison)
	}
	if c.Comparisons == nil {
		c.report(NotComparable, "", "Give the results of another arm too.", "No arm but the baseline has any rows.")
	}
}

func (c *Card) reportNotComparable(arm, obstacle string) {
	c.report(NotComparable, arm, nextForComparable, "%s cannot be compared with %s: %s.", quoted(arm), quoted(c.Baseline), obstacle)
}

// compare tests two arms task by task, or says in a clause why they cannot be compared.
func compare(arm, baseline armRows) (c Comparison, obstacle string) {
	c.Arm = arm.Name
	ours, theirs := arm.evaluated, baseline.evaluated
	if len(ours) == 0 {
		return c, "none of its rows is ok"
	}
	if arm.isMixed() || baseline.isMixed() {
		return c, mixedRows
	}
	better, worse := 0, 0
	for len(ours)+len(theirs) > 0 {
		task := firstOfEither(ours, theirs).Task
		n, m := leadingRows(ours, task), leadingRows(theirs, task)
		if n != m {
			return c, fmt.Sprintf("it has %s for the task %s, and the baseline has %d", words.Count(n, "evaluated row"), quoted(task), m)
		}
		for i := range n {
			if !maps.Equal(ours[i].Setup, theirs[i].Setup) {
				return c, setupDifference(ours[i], theirs[i])
			}
		}
		if lead := countCompleted(ours[:n]) - countCompleted(theirs[:n]); lead > 0 {
			better++
		} else if lead < 0 {
			worse++
		}
		ours, theirs = ours[n:], theirs[n:]
	}
	c.Better, c.Worse, c.P = &better, &worse, new(signTest(better, worse))
	return c, ""
}

// firstOfEither returns the row that comes first in two sorted lists, which are not both empty.
func firstOfEither(a, b []*Row) *Row {
	if len(a) == 0 || len(b) > 0 && byTaskAndRep(b[0], a[0]) < 0 {
		return b[0]
	}
	return a[0]
}

// leadingRows counts the rows at the start of a list that are for one task.
func leadingRows(rows []*Row, task string) (n int) {
	for n < len(rows) && rows[n].Task == task {
		n++
	}
	return n
}

func countCompleted(rows []*Row) (n int) {
	for _, row := range rows {
		if row.Completed {
			n++
		}
	}
	return n
}

func setupDifference(row, baseline *Row) string {
	names := slices.Sorted(maps.Keys(merged(row.Setup, baseline.Setup)))
	name := names[max(slices.IndexFunc(names, func(name string) bool { return row.Setup[name] != baseline.Setup[name] }), 0)]
	return fmt.Sprintf("for %s, its setup gives %s as %s, and the baseline's as %s",
		row.place(), quoted(name), quoted(row.Setup[name]), quoted(baseline.Setup[name]))
}

func marksOf(arm, baseline armRows) Marks {
	marks := Marks{Rate: markAtMost(baseline.Rate, arm.Rate)}
	if arm.BugsCaught != nil {
		marks.BugsCaught = markAtMost(baseline.BugsCaught.rate(), arm.BugsCaught.rate())
	}
	if arm.FalseAlarms != nil {
		marks.FalseAlarms = markAtMost(arm.FalseAlarms.rate(), baseline.FalseAlarms.rate())
	}
	anyRow := func(has func(*Row) bool) bool {
		return slices.ContainsFunc(arm.evaluated, has) || slices.ContainsFunc(baseline.evaluated, has)
	}
	if anyRow(func(r *Row) bool { return r.CostUSD != nil }) {
		marks.Cost = markAtMost(arm.CostPerCompleted, baseline.CostPerCompleted)
	}
	if anyRow(func(r *Row) bool { return r.Seconds != nil }) {
		marks.P50 = markAtMost(arm.P50Seconds, baseline.P50Seconds)
	}
	return marks
}

func markAtMost(figure, limit *float64) Mark {
	if figure != nil && limit != nil && compareFigures(*figure, *limit) <= 0 {
		return Green
	}
	return Red
}
