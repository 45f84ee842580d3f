package scorecard_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/scorecard"
)

func TestTrialsThatAreScoredTogether(t *testing.T) {
	const (
		head     = "arm,task,rep,status,completed,trial,config,planned_attempts\n"
		baseline = "base,t,1,ok,true,0,c,2\nbase,u,1,ok,true,0,c,2\n"
		good     = "a,t,1,ok,true,2,c,2\na,u,1,ok,true,2,c,2\n"
	)
	for name, c := range map[string]struct {
		rows string
		want scorecard.Code
	}{
		"a bad one before a good one":   {"a,t,1,ok,false,1,c,2\na,u,1,ok,false,1,c,2\n" + good, scorecard.NotComparable},
		"another configuration":         {"a,t,1,ok,true,1,c,1\na,u,1,ok,true,2,d,1\n", scorecard.NotComparable},
		"one of two shares is not done": {"a,t,1,ok,true,1,c,2\na,u,1,ok,true,2,c,1\n", scorecard.Unfinished},
		"two shares of the tasks":       {rows: "a,t,1,ok,true,1,c,1\na,u,1,ok,true,2,c,1\n"},
		"a retry of failed rows":        {rows: "a,t,1,failed,false,1,typo,2\na,u,1,failed,false,1,typo,2\n" + good},
		"the very same rows twice":      {rows: good + good},
	} {
		for _, o := range []scorecard.Options{{}, {Baseline: "base"}} {
			if card := score(t, o, read(t, head+baseline+c.rows)); c.want == "" {
				assert.Equal(t, scorecard.Pass, card.Result, name)
			} else {
				assert.Equal(t, scorecard.NotProven, card.Result, name)
				assert.Contains(t, codes(card), c.want, name)
			}
		}
	}
}

func TestARerunRowCountsIfItDoesNotDecide(t *testing.T) {
	const first = "arm,task,completed,cost_usd\nbase,t,true,2\nbase,u,false,2\na,t,true,1\na,u,false,1\n"
	for reruns, want := range map[string]scorecard.Result{
		"a,t,true,1.1\n":              scorecard.Pass,
		"a,u,true,1\n":                scorecard.Pass,
		"a,t,false,1\n":               scorecard.NotProven,
		"a,t,true,9\n":                scorecard.NotProven,
		"base,u,true,2\n":             scorecard.NotProven,
		"a,t,false,1\na,t,true,1.1\n": scorecard.NotProven,
	} {
		assert.Equal(t, want, score(t, scorecard.Options{Baseline: "base"}, read(t, first+reruns)).Result, reruns)
	}
	const triedUntilItPassed = "arm,task,completed\nbase,t,true\na,t,false\na,t,true\n"
	assert.Equal(t, scorecard.NotProven, score(t, scorecard.Options{Baseline: "base"}, read(t, triedUntilItPassed)).Result)
}

func TestTrialsAddUpUnlessAFileDiffers(t *testing.T) {
	const row = `{"arm": "a", "task": %q, "completed": true, "trial": %[1]q, "planned_attempts": 1, "inputs": {"ask.sh": %s}}` + "\n"
	for second, want := range map[string]scorecard.Result{
		`"1"`: scorecard.Pass, `"*"`: scorecard.Pass, `"1", "fee.sh": "-"`: scorecard.Pass,
		`"2"`: scorecard.NotProven, `"1", "role.md": "3"`: scorecard.NotProven,
	} {
		rows := read(t, fmt.Sprintf(row, "t", `"1"`)+fmt.Sprintf(row, "u", second))
		assert.Equal(t, want, score(t, scorecard.Options{}, rows).Result, second)
	}
}
