package scorecard_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/scorecard"
)

func read(t *testing.T, text string) []scorecard.Row {
	t.Helper()
	rows, err := scorecard.Read(scorecard.File{Name: "r", Text: text})
	require.NoError(t, err)
	return rows
}

func TestResultsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	want := []scorecard.Row{
		{Arm: "a", Task: "1,5", Rep: 1, Completed: true, CostUSD: new(0.25), Seconds: new(1234.0)},
		{Arm: "a", Task: "t2", Rep: 1, Seconds: new(9.286)},
	}
	const first, second = `{"arm": "a", "task": "1,5", "completed": true, "cost_usd": 0.25, "seconds": 1234}`,
		`{"arm": "a", "task": "t2", "completed": false, "cost_usd": null, "seconds": 9.286}`
	for name, text := range map[string]string{
		"JSON Lines":        first + "\n" + second + "\n",
		"blank lines, CRLF": "\uFEFF\r\n" + first + "\r\n\r\n" + second,
		"a JSON list":       "[\n  " + first + ",\n  " + second + "\n]\n",
		"strings":           `{"Arm": " a", "TASK": "1\u002c5", "completed": "Yes", "Cost (USD)": "0.25", "seconds": 1.234e3}` + second,
		"CSV":               "arm,task,completed,cost_usd,seconds\na,\"1,5\",true,0.25,1234\na,t2,false,,9.286\n",
		"formatted":         "Arm, Task, Completed, Cost (USD), Seconds\ra, \"1,5\", TRUE, $0.25, \"1,234\"\r,,,,\ra, t2, FALSE, N/A, 9.286\r",
		"semicolons":        "sep=;\nResults, March\n\narm;task;completed;cost_usd;seconds;;\na;1,5;WAHR;0,25 $;1.234;;\na;t2;FALSCH;;9,286;;\n",
		"tabs":              "task\tarm\tseconds\tcompleted\tcost_usd\n1,5\ta\t1\u00a0234\t1\t0,25\nt2\ta\t9,286\t0\n",
	} {
		assert.Equal(t, want, read(t, text), name)
	}
}

func TestARowThatCannotBeReadIsAnErrorWithItsLine(t *testing.T) {
	const good, head = `{"arm": "a", "task": "t", "completed": true}` + "\n\n", "A title\narm,task,completed,seconds\na,t,true,1\n"
	for text, want := range map[string]string{
		"":                                          "r has no rows",
		"arm,task,completed\n":                      "r has no rows",
		"name,value\na,1\n":                         "r:1: this is neither",
		good + `{"arm": "a", "task": "u"`:           "r:3: the row is not valid JSON",
		good + "done in 3 s\n" + good:               "r:3: the row is not valid JSON",
		good + "7\n":                                "r:3: the row is not a JSON object",
		"[" + good:                                  "r:3: the row is not valid JSON",
		good + `{"arm": "a", "task": "u"}`:          "r:3: the row has no value for completed",
		good + `{"arm": "a", "rep": 2}`:             "r:3: the row has no task",
		good + `{"task": 1, "completed": 1}`:        "r:3: the row has no arm",
		good + `{"arm": "a", "Arm": "b"}`:           `r:3: the row gives "arm" twice`,
		good + `{"rep": 1.5}`:                       `r:3: rep is "1.5"`,
		good + `{"cost_usd": -1}`:                   `r:3: cost_usd is "-1"`,
		good + `{"seconds": "NaN"}`:                 `r:3: seconds is "NaN"`,
		good + `{"setup": 3}`:                       `r:3: setup is "3", which is not a JSON object`,
		good + `{"started": "01/02/2026"}`:          `r:3: started is "01/02/2026"`,
		head + "a,u,maybe,1\n":                      `r:4: completed is "maybe"`,
		head + "a,u,true,1,5\n":                     "r:4: the row has more cells",
		head + "a,u,true,\"1,234\"\n":               `r:4: seconds is "1,234", where the mark may be`,
		head + "a,u,true,\"1,23,4\"\n":              `r:4: seconds is "1,23,4"`,
		head + "a,\"u,true,1\n":                     "r:4: the row is not valid CSV",
		head + "caf\xe9,u,true,1\n":                 "r:4: this is not UTF-8",
		head + "Total,,,1\n":                        "r:4: the row has no task",
		"a,t,true\narm,task,completed\n":            "r:1: this row is above the header",
		"task,completed,Task\n":                     `r:1: two columns are named "task"`,
		"arm;task;completed;seconds\na;t;1;1.234\n": `r:2: seconds is "1.234", where the mark may be`,
	} {
		_, err := scorecard.Read(scorecard.File{Name: "r", Text: text})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestRepIsTheFilesPositionAmongItsArms(t *testing.T) {
	const text = "task,completed\nt,true\n"
	rows, err := scorecard.Read(scorecard.File{Arm: "a", Text: text}, scorecard.File{Arm: "b", Text: text},
		scorecard.File{Text: "arm,task,completed,rep\na,t,false,\nc,t,true,\nc,t,true,0\n"})
	require.NoError(t, err)
	var reps []int
	for _, row := range rows {
		reps = append(reps, row.Rep)
	}
	assert.Equal(t, []int{1, 1, 2, 1, 0}, reps)

	_, err = scorecard.Read(scorecard.File{Name: "r", Arm: "x", Text: "arm,task,completed\na,t,1\nb,t,0\n"})
	assert.ErrorContains(t, err, "r:3: the file holds more than one arm")
}

func TestSetupAndStart(t *testing.T) {
	for _, text := range []string{
		`{"arm": "a", "task": "t", "status": "Timed out", "started": "2026-03-02T11:00:00+01:00", "setup": {"seed": 7.0, "tools": {"b": 1, "a": 2}}}`,
		"arm,task,completed,status,started,setup.seed,setup\n" + `a,t,,timed_out,2026-03-02 10:00:00 UTC,7,"{""tools"":{""a"":2,""b"":1}}"`,
	} {
		row := read(t, text)[0]
		assert.Equal(t, map[string]string{"seed": "7", "tools": `{"a":2,"b":1}`}, row.Setup)
		assert.Equal(t, time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC), row.Started.UTC())
		assert.Equal(t, scorecard.Status("timed_out"), row.Status)
	}
}
