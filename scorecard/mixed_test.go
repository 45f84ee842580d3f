package scorecard_test

import (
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
