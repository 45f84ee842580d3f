package posting

import (
	"reflect"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

// reusableReplies returns the models' replies as a memory may hold them. Anyone who can read the pull request can decode
// those, so each is restated. A reply that the next job would then judge differently is left out, and is asked for again.
func (r *Round) reusableReplies() (replies []record.Recording) {
	for _, whole := range r.Record.Replies {
		if whole.Asked == "" {
			continue
		}
		whole.Baseline, whole.Reused = nil, true // a reused reply has no cost, which the envelope gave
		want := r.judgeAlone(whole)
		if want == nil {
			continue
		}
		short := whole
		short.Attempts = newRestater(r.Record, whole.Reviewer, &want.decision).restate(whole.Attempts)
		if got := r.judgeAlone(short); got != nil && reflect.DeepEqual(want.essence(), got.essence()) {
			replies = append(replies, short)
		}
	}
	return replies
}

// judgement is what a review comes to.
type judgement struct {
	decision coordinator.Decision
	next     coordinator.Previous
}

// judgeAlone judges the round's change again, with one reply and no ruling. It returns nil if the reply cannot be read.
func (r *Round) judgeAlone(reply record.Recording) *judgement {
	alone := record.Record{Facts: r.Record.Facts, Change: r.Record.Change, Snapshot: r.Record.Snapshot, Replies: []record.Recording{reply}}
	alone.Previous, alone.Rulings = &r.Next, nil
	in, err := alone.Input()
	if err != nil {
		return nil
	}
	d, next := coordinator.DecideAndNextRound(in)
	return &judgement{d, next()}
}

// essence leaves out what restating may change: remarks, the words of suppressed findings, and how unread text is described.
func (j judgement) essence() judgement {
	d := &j.decision
	d.Reason, d.Suppressed, d.Gaps = "", nil, slices.Clone(d.Gaps)
	d.Reviewers = slices.Clone(d.Reviewers)
	for i := range d.Reviewers {
		d.Reviewers[i].Remarks, d.Reviewers[i].Asides = nil, nil
	}
	for i := range d.Gaps {
		if d.Gaps[i].Code == coordinator.UnreadText {
			d.Gaps[i].Message = ""
		}
	}
	return j
}
