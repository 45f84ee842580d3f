package scorecard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gavel/gavel/findings"
)

// Row is one attempt by one arm at one task. A figure that was not measured is nil.
type Row struct {
	Arm, Task string
	// Rep tells repetitions of a task apart. A row that is not OK may be tried again under the same one.
	Rep int
	// Status says whether the attempt ran. Empty means OK.
	Status    Status
	Completed bool
	CostUSD   *float64
	Seconds   *float64
	Started   time.Time
	// Setup holds the conditions that two arms must share to be compared. Rows may share one map.
	Setup map[string]string
	// Others holds any further fields, for a Rule to test.
	Others []Field
}

// Field is a value that a row holds under a name, in lower case. A number is written as strconv reads it.
type Field struct{ Name, Value string }

// Status says whether an attempt ran. Any word but OK keeps a row from being evaluated.
type Status string

// The statuses that have a meaning of their own.
const (
	OK Status = "ok"
	// TaskInvalid drops the row's task from every arm.
	TaskInvalid Status = "task_invalid"
)

// The names of a row's own fields.
const (
	armField       = "arm"
	taskField      = "task"
	repField       = "rep"
	statusField    = "status"
	completedField = "completed"
	costField      = "cost_usd"
	secondsField   = "seconds"
	startedField   = "started"
	setupField     = "setup"
	// plannedField says how many attempts the row's arm is to have in all.
	plannedField = "planned_attempts"
	// trialField tells trials apart. configField and inputsField identify the arm's reviewers in one.
	trialField, configField, inputsField = "trial", "config", "inputs"
	// setupPrefix opens the name of one entry of the setup, as a flat table writes it.
	setupPrefix = setupField + "."
)

// OK reports whether the attempt ran, and so can be evaluated.
func (r *Row) OK() bool { return r.Status == "" || r.Status == OK }

// Value returns a field of the row or, failing that, of its setup. It is empty when there is none.
func (r *Row) Value(name string) string {
	switch name {
	case completedField:
		return strconv.FormatBool(r.Completed)
	case costField:
		return formatFigure(r.CostUSD)
	case secondsField:
		return formatFigure(r.Seconds)
	}
	return cmp.Or(r.other(name), r.Setup[strings.TrimPrefix(name, setupPrefix)])
}

func (r *Row) other(name string) string {
	if i := slices.IndexFunc(r.Others, func(f Field) bool { return f.Name == name }); i >= 0 {
		return r.Others[i].Value
	}
	return ""
}

// Figure returns a field as a number, in which true is 1 and false is 0.
func (r *Row) Figure(name string) *float64 { return parseFigure(r.Value(name)) }

// place names the row's task and rep in a sentence.
func (r *Row) place() string { return quoted(r.Task) + " (rep " + strconv.Itoa(r.Rep) + ")" }

func formatFigure(figure *float64) string {
	if figure == nil {
		return ""
	}
	return strconv.FormatFloat(*figure, 'f', -1, 64)
}

func parseFigure(text string) *float64 {
	if text == "" {
		return nil
	}
	if n, ok := parseNumber(text); ok {
		return &n
	}
	switch yes, ok := parseTruth(text); {
	case !ok:
		return nil
	case yes:
		return new(1.0)
	}
	return new(0.0)
}

// quoted puts a user's word in a sentence.
func quoted(text string) string { return `"` + findings.Shorten(text, 60) + `"` }
