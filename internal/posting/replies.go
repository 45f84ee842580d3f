package posting

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

// reusableReplies returns the models' replies as a memory may hold them. Anyone who can read the pull request can decode
// those, so each is restated. A reply that the next job would then judge differently is left out, and is asked for again.
func (r *Round) reusableReplies(abridge textEdit) (replies []record.Recording) {
	for _, whole := range r.Record.Replies {
		if whole.Asked == "" {
			continue
		}
		whole.Baseline, whole.Reused = nil, true // a reused reply has no cost, which the envelope gave
		want := r.judgeAlone(whole, &r.Next)
		if want == nil {
			continue
		}
		s := newRestater(r.Record, whole.Reviewer, &want.decision)
		exact, short := whole, whole
		exact.Attempts = s.restate(whole.Attempts, func(text string, _ int) string { return text })
		short.Attempts = s.restate(whole.Attempts, abridge)
		got := r.judgeAlone(exact, &r.Next)
		if got == nil || !reflect.DeepEqual(want.essence(), got.essence()) {
			continue
		}
		if reflect.DeepEqual(exact, short) || slices.Equal(want.outcomes(), r.judgeAlone(short, editPrevious(&r.Next, abridge)).outcomes()) {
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
func (r *Round) judgeAlone(reply record.Recording, last *coordinator.Previous) *judgement {
	alone := record.Record{Facts: r.Record.Facts, Change: r.Record.Change, Snapshot: r.Record.Snapshot, Replies: []record.Recording{reply}}
	alone.Previous, alone.Rulings = last, nil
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

// outcomes returns all that abridging must not change: the verdict, the gaps, and how each finding counts. j may be nil.
func (j *judgement) outcomes() (all []string) {
	if j == nil {
		return nil
	}
	d := &j.decision
	for _, gap := range d.Gaps {
		all = append(all, string(gap.Code))
	}
	for _, g := range slices.Concat(d.Kept, d.Unverified) {
		for _, s := range g.Sources {
			all = append(all, fmt.Sprint(s.Index, s.Severity, g.Reason))
		}
	}
	slices.Sort(all)
	return append(all, string(d.Verdict))
}
