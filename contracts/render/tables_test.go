package render

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/scorecard"
	"github.com/gavel/gavel/scorecard/pick"
	"github.com/gavel/gavel/scorecard/stats"
)

// measuredViews returns the view f of a scorecard, of statistics and of a pick, with name wherever a user's word goes.
func measuredViews(t require.TestingT, name string, f Format) (views []string) {
	card, err := scorecard.Score([]scorecard.Row{
		{Arm: "base" + name, Task: scorecard.BugTask + name, Completed: true, CostUSD: new(1234.5), Seconds: new(0.25)},
		{Arm: name, Task: scorecard.BugTask + name},
		{Arm: name + "2", Task: name, Status: scorecard.Status("not " + name)},
		{Arm: name, Task: name + "2", Status: scorecard.TaskInvalid},
	}, scorecard.Options{Baseline: "base" + name})
	require.NoError(t, err)

	d := &coordinator.Decision{Verdict: coordinator.NotProven, Reviewers: []coordinator.Reviewer{{Name: name}}, Kept: []coordinator.Group{{Severity: findings.Suggestion}}}
	tally := new(stats.Tally)
	tally.Add(stats.Run{Name: name, Decision: d, Replayed: coordinator.Warn})
	tally.SetApart(stats.Unusable{Run: name, Status: "TAMPERED", Cause: name})
	choice, err := pick.Choose([]pick.Attempt{{Run: name, Decision: d}, {Run: name + "2", Status: "TAMPERED", Cause: name}})
	require.NoError(t, err)

	for _, write := range []func(io.Writer) error{
		func(w io.Writer) error { return Scorecard(w, card, f, Options{}) },
		func(w io.Writer) error { return Stats(w, tally.Report(), f, Options{}) },
		func(w io.Writer) error { return Pick(w, choice, f, Options{}) },
	} {
		var out strings.Builder
		require.NoError(t, write(&out))
		views = append(views, out.String())
	}
	return views
}

func TestNamesStayTextAndTablesFitATerminal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Repeat(rapid.SampledFrom([]string{"a", "長", "word "}).Draw(t, "filler"), rapid.IntRange(0, 90).Draw(t, "length")) + hostile().Draw(t, "name")
		for _, text := range measuredViews(t, name, FormatText) {
			requireInertLog(t, text)
			for line := range strings.SplitSeq(text, "\n") {
				require.LessOrEqual(t, columnsOf(line), narrowWidth, line)
			}
		}
		for _, markdown := range measuredViews(t, name, FormatMarkdown) {
			requireInertMarkdown(t, markdown)
		}
	})
}

func TestFiguresAreNeverRoundedToNothingOrToAll(t *testing.T) {
	assert.Equal(t, []string{"$0.00", "$0.0042", "$0.075", "$12.30"}, each([]float64{0, 0.0042, 0.075, 12.3}, dollars))
	assert.Equal(t, []string{"0", "<1", "57", ">99", "100"}, each([]float64{0, 0.001, 4.0 / 7, 0.999, 1}, percent))
	assert.Equal(t, []string{"0.004 s", "65.9 s", "1200 s", "1.5 h"}, each([]float64{0.004, 65.92, 1200, 5400}, seconds))
}

func TestAnIntervalIsDrawnAroundItsRate(t *testing.T) {
	table := shareTable("Completed", "Arm")
	table.addShare("a", scorecard.ShareOf(6, 9))
	assert.Equal(t, []string{"a", "6/9", "67%", "35–88%", "·······━━━━━━●━━━━━··"}, table.rows[0])
}
