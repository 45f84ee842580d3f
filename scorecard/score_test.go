package scorecard_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/scorecard"
)

type rows = []scorecard.Row

// outcomes returns rows for an arm that completes its first tasks, each with edits applied.
func outcomes(arm string, completed, total int, edits ...func(*scorecard.Row)) (all rows) {
	for n := range total {
		row := scorecard.Row{Arm: arm, Task: "t" + strconv.Itoa(n), Rep: 1, Completed: n < completed, CostUSD: new(1.0), Seconds: new(float64(10 + n))}
		for _, edit := range edits {
			edit(&row)
		}
		all = append(all, row)
	}
	return all
}

func score(t require.TestingT, o scorecard.Options, lists ...rows) *scorecard.Card {
	card, err := scorecard.Score(slices.Concat(lists...), o)
	require.NoError(t, err)
	return card
}

func codes(card *scorecard.Card) (all []scorecard.Code) {
	for _, p := range card.Problems {
		all = append(all, p.Code)
	}
	return all
}

func onTask(task string, edit func(*scorecard.Row)) func(*scorecard.Row) {
	return func(r *scorecard.Row) {
		if r.Task == task {
			edit(r)
		}
	}
}

func noCost(r *scorecard.Row)  { r.CostUSD = nil }
func noTime(r *scorecard.Row)  { r.Seconds = nil }
func crashed(r *scorecard.Row) { r.Status = "crashed" }
func cheaper(r *scorecard.Row) { r.CostUSD = new(0.5) }

func TestAFigureIsMeasuredOrAbsent(t *testing.T) {
	arm := func(r rows) scorecard.Arm { return score(t, scorecard.Options{}, r).Arms[0] }
	whole := arm(outcomes("a", 4, 7, cheaper))
	assert.Equal(t, []float64{0.875, 3.5, 11, 13}, []float64{*whole.CostPerCompleted, *whole.CostUSD, *whole.P50Seconds, *whole.P90Seconds})

	partial := arm(outcomes("a", 4, 7, cheaper, onTask("t6", noCost), onTask("t0", noTime)))
	assert.Equal(t, []*float64{nil, nil, nil, new(0.75)}, []*float64{partial.CostPerCompleted, partial.CostUSD, partial.P50Seconds, partial.CostLowerBound})
	assert.Equal(t, 1, partial.Uncosted)

	assert.Nil(t, arm(outcomes("a", 4, 7, noCost)).CostLowerBound)
	assert.Nil(t, arm(outcomes("a", 0, 7)).CostPerCompleted)
	assert.Equal(t, scorecard.Arm{Name: "a", NotEvaluated: map[scorecard.Status]int{"crashed": 2}}, arm(outcomes("a", 2, 2, crashed)))
}

func TestMarks(t *testing.T) {
	const green, red = scorecard.Green, scorecard.Red
	tenths := func(costs ...float64) func(*scorecard.Row) {
		return func(r *scorecard.Row) { r.CostUSD, costs = &costs[0], costs[1:] }
	}
	for name, c := range map[string]struct {
		old, new rows
		marks    scorecard.Marks
		result   scorecard.Result
	}{
		"equal":               {outcomes("old", 4, 7), outcomes("new", 4, 7), scorecard.Marks{Rate: green, Cost: green, P50: green}, scorecard.Pass},
		"worse":               {outcomes("old", 4, 7), outcomes("new", 3, 7), scorecard.Marks{Rate: red, Cost: red, P50: green}, scorecard.Fail},
		"one cost is missing": {outcomes("old", 4, 7), outcomes("new", 4, 7, cheaper, onTask("t6", noCost)), scorecard.Marks{Rate: green, Cost: red, P50: green}, scorecard.Fail},
		"baseline is untimed": {outcomes("old", 4, 7, noTime), outcomes("new", 4, 7), scorecard.Marks{Rate: green, Cost: green, P50: red}, scorecard.Fail},
		"never measured":      {outcomes("old", 4, 7, noCost, noTime), outcomes("new", 4, 7, noCost, noTime), scorecard.Marks{Rate: green}, scorecard.Pass},
		"equal but for rounding": {
			outcomes("old", 2, 2, tenths(0.3, 0)), outcomes("new", 2, 2, tenths(0.1, 0.2)), scorecard.Marks{Rate: green, Cost: green, P50: green}, scorecard.Pass,
		},
		"other tasks":    {outcomes("old", 4, 7), outcomes("new", 6, 6), scorecard.Marks{}, scorecard.NotProven},
		"other counts":   {outcomes("old", 4, 7), outcomes("new", 7, 7, onTask("t6", crashed)), scorecard.Marks{}, scorecard.NotProven},
		"nothing ran":    {outcomes("old", 4, 7, crashed), outcomes("new", 7, 7, crashed), scorecard.Marks{}, scorecard.NotProven},
		"another set-up": {outcomes("old", 4, 7), outcomes("new", 7, 7, func(r *scorecard.Row) { r.Setup = map[string]string{"parallel": "12"} }), scorecard.Marks{}, scorecard.NotProven},
	} {
		card := score(t, scorecard.Options{Baseline: "old"}, c.old, c.new)
		assert.Equal(t, c.marks, card.Comparisons[0].Marks, name)
		assert.Equal(t, c.result, card.Result, name)
		assert.Equal(t, c.result == scorecard.NotProven, card.Comparisons[0].P == nil, name)
	}
}

func TestNothingToCompareIsNoPass(t *testing.T) {
	assert.Equal(t, scorecard.NotProven, score(t, scorecard.Options{Baseline: "a"}, outcomes("a", 1, 1)).Result)
	assert.Equal(t, []scorecard.Code{scorecard.Unfinished}, codes(score(t, scorecard.Options{Baseline: "a", Outstanding: 1}, outcomes("a", 1, 1), outcomes("b", 1, 1))))
	_, err := scorecard.Score(outcomes("a", 1, 1), scorecard.Options{Baseline: "b"})
	assert.ErrorContains(t, err, `the baseline "b" is not an arm`)
}

func TestTheSignTestCountsTasksAndNotRows(t *testing.T) {
	again := func(r *scorecard.Row) { r.Rep = 2 }
	card := score(t, scorecard.Options{Baseline: "a"}, outcomes("a", 0, 6), outcomes("a", 0, 6, again), outcomes("b", 5, 6), outcomes("b", 5, 6, again))
	assert.Equal(t, new(0.0625), card.Comparisons[0].P)
}

func TestWhichRowsCount(t *testing.T) {
	invalid := onTask("t2", func(r *scorecard.Row) { r.Status = scorecard.TaskInvalid })
	card := score(t, scorecard.Options{}, outcomes("a", 0, 3, crashed), outcomes("a", 0, 3), outcomes("a", 3, 3), outcomes("a", 0, 3, crashed), outcomes("b", 0, 3, invalid))
	a := card.Arms[0]
	assert.Equal(t, []int{2, 2, 6}, []int{a.Completed, a.Evaluated, a.Replaced})
	assert.Equal(t, []string{"t2"}, card.Dropped)
}

func TestBugsAndFalseAlarmsAreCountedApart(t *testing.T) {
	arm := score(t, scorecard.Options{}, read(t, "arm,task,completed\na,bug:1,1\na,bug:2,1\na,clean:1,0\na,clean:2,1\na,clean:3,1\n")).Arms[0]
	assert.Equal(t, scorecard.ShareOf(2, 2), arm.BugsCaught)
	assert.Equal(t, scorecard.ShareOf(1, 3), arm.FalseAlarms)
}

func TestLawTheOrderOfRowsPlaysNoPart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vary := func(r *scorecard.Row) {
			r.Completed, r.CostUSD = rapid.Bool().Draw(t, "completed"), new(rapid.Float64Range(0, 9).Draw(t, "cost"))
		}
		all, o := slices.Concat(outcomes("a", 0, 12, vary), outcomes("b", 0, 12, vary)), scorecard.Options{Baseline: "a"}
		require.Equal(t, score(t, o, all), score(t, o, rapid.Permutation(all).Draw(t, "order")))
	})
}

func TestBugsAndFalseAlarmsAreEachJudged(t *testing.T) {
	const green, red = scorecard.Green, scorecard.Red
	arm := func(name, bug, clean string) rows {
		return read(t, "arm,task,completed,status\n"+name+",bug:1,"+bug+"\n"+name+",clean:1,"+clean+"\n")
	}
	for name, c := range map[string]struct {
		old, new rows
		marks    scorecard.Marks
		result   scorecard.Result
	}{
		"blocks everything":      {arm("old", "0", "1"), arm("new", "1", "0"), scorecard.Marks{Rate: green, BugsCaught: green, FalseAlarms: red}, scorecard.Fail},
		"blocks nothing":         {arm("old", "1", "0"), arm("new", "0", "1"), scorecard.Marks{Rate: green, BugsCaught: red, FalseAlarms: green}, scorecard.Fail},
		"better":                 {arm("old", "0", "1"), arm("new", "1", "1"), scorecard.Marks{Rate: green, BugsCaught: green, FalseAlarms: green}, scorecard.Pass},
		"no clean task finished": {arm("old", "1", ",failed"), arm("new", "1", ",failed"), scorecard.Marks{Rate: green, BugsCaught: green}, scorecard.NotProven},
		"no bug task finished":   {arm("old", ",failed", "1"), arm("new", ",failed", "1"), scorecard.Marks{Rate: green, FalseAlarms: green}, scorecard.NotProven},
	} {
		card := score(t, scorecard.Options{Baseline: "old"}, c.old, c.new)
		assert.Equal(t, c.marks, card.Comparisons[0].Marks, name)
		assert.Equal(t, c.result, card.Result, name)
	}
}

func TestAnArmThatNeverFinishedIsNoPass(t *testing.T) {
	unfinished := []scorecard.Code{scorecard.Unfinished}
	assert.Equal(t, unfinished, codes(score(t, scorecard.Options{Outstanding: 2})))
	assert.Equal(t, unfinished, codes(score(t, scorecard.Options{}, outcomes("a", 2, 2), outcomes("b", 2, 2, crashed))))
	assert.Equal(t, scorecard.Pass, score(t, scorecard.Options{}, outcomes("a", 2, 2, onTask("t0", crashed))).Result)
}

func TestAPartlyFinishedExperimentIsNoPass(t *testing.T) {
	unfinished := []scorecard.Code{scorecard.Unfinished}
	assert.Equal(t, unfinished, codes(score(t, scorecard.Options{Outstanding: 1}, outcomes("a", 2, 2))))

	const first = "arm,task,completed,planned_attempts,started,status\na,t,1,3,2026-03-02\n"
	for rest, want := range map[string][]scorecard.Code{
		"a,u,1,3,2026-03-02\n":                                unfinished,
		"a,u,1,3,2026-03-02\na,v,,3,2026-03-02,failed\n":      unfinished,
		"a,u,1,3,2026-03-02\na,v,1,3,2026-03-02\n":            nil,
		"a,u,1,3,2026-03-02\na,v,,,2026-03-02,task_invalid\n": nil,
		"a,u,1,2,2026-03-03\n":                                nil, // the plan was cut before it was met
	} {
		assert.Equal(t, want, codes(score(t, scorecard.Options{}, read(t, first+rest))), rest)
	}
}

func TestNoPassIsWonByTryingAgain(t *testing.T) {
	const header, base = "arm,task,completed,rep,status\n", "old,t,1\n"
	for rest, want := range map[string]scorecard.Result{
		"new,t,0\nnew,t,0\nnew,t,1\n": scorecard.NotProven,
		"new,t,0\nold,t,0\n":          scorecard.NotProven,
		"new,t,1\nnew,t,1\n":          scorecard.Pass,
		"new,t,0,1\nnew,t,1,1\n":      scorecard.NotProven,
		"new,t,,,crashed\nnew,t,1\n":  scorecard.Pass,
	} {
		assert.Equal(t, want, score(t, scorecard.Options{Baseline: "old"}, read(t, header+base+rest)).Result, rest)
	}
}
