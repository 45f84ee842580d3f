package scorecard

import (
	"cmp"
	"math"
	"time"

	"github.com/gavel/gavel/internal/inputs"
)

// plans holds what each trial planned for one arm, by the trial's id. Rows that name no trial share one plan.
type plans map[string]*plan

// plan is how many attempts an arm is to have, and what the arm is, as the latest of its rows states it.
type plan struct {
	attempts, reps int
	config, inputs string
	stated         time.Time
}

func (all plans) add(row *Row) {
	n := parseFigure(row.other(plannedField))
	if n == nil {
		return
	}
	id := row.other(trialField)
	if all[id] == nil {
		all[id] = &plan{}
	}
	p, attempts := all[id], int(min(*n, math.MaxInt32))
	if p.reps = max(p.reps, row.Rep, 1); cmp.Or(row.Started.Compare(p.stated), attempts-p.attempts) > 0 {
		p.attempts, p.stated, p.config, p.inputs = attempts, row.Started, row.other(configField), row.other(inputsField)
	}
}

// without returns how many attempts are still needed once some tasks are dropped.
func (all plans) without(droppedTasks int) int {
	attempts, reps := 0, 0
	for _, p := range all {
		attempts, reps = attempts+p.attempts, max(reps, p.reps)
	}
	return attempts - droppedTasks*reps
}

// differ reports whether two trials gave the arm's name to different reviewers.
func (all plans) differ() bool {
	configs, files := map[string]bool{}, []inputs.Digests{}
	for _, p := range all {
		configs[p.config], files = true, append(files, inputs.Parse(p.inputs))
	}
	return len(configs) > 1 || inputs.Edited(files...) != ""
}
