package runner

import (
	"cmp"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

// reusable returns the newest finished answer to the question that a recording is for, or nil if no round has one.
func (r *runner) reusable(question record.Recording, progress *tally) (*record.Recording, error) {
	if r.Fresh {
		return nil, nil
	}
	firstChange := ""
	for _, load := range r.earlier {
		run := load()
		if run == nil || lostARuling(run.Record.Rulings, r.session.Record.Rulings) {
			continue
		}
		i := slices.IndexFunc(run.Record.Replies, func(old record.Recording) bool {
			return old.Reviewer == question.Reviewer && old.Asked == question.Asked
		})
		if i < 0 || predatesABlocker(run.Record, r.session.Record.Previous, question.Reviewer) {
			continue
		}
		if change := r.files[question.Reviewer].changeSince(run.Record.Replies[i].Files); change != "" {
			firstChange = cmp.Or(firstChange, change)
		} else if answer, err := r.ifFinished(run, run.Record.Replies[i], question); answer != nil || err != nil {
			return answer, err
		}
	}
	if firstChange != "" {
		progress.note(question, "is asked again: "+firstChange)
	}
	return nil, nil
}

// ifFinished returns a run's answer as one to a question, if it finished.
func (r *runner) ifFinished(run *record.Stored, answer, question record.Recording) (*record.Recording, error) {
	for _, old := range answer.Attempts {
		attempt, err := record.NewAttempt(old.Text)
		if err != nil {
			return nil, err
		}
		attempt.Prose, attempt.Failure = old.Prose, old.Failure
		question.Attempts = append(question.Attempts, attempt)
	}
	alone, err := r.session.Preview(question)
	if err != nil || alone.Reviewers[0].Status != findings.OK {
		return nil, err
	}
	// A reply that skipped files is asked for again only if no other reviewer read them.
	if skipped := unreadFiles(&alone); skipped != nil {
		whole, err := record.DecodeDecision(run.Run.Decision)
		if err != nil || slices.ContainsFunc(unreadFiles(whole), func(path string) bool { return slices.Contains(skipped, path) }) {
			return nil, err
		}
	}
	question.Reused, question.Files = true, answer.Files
	return &question, nil
}

// predatesABlocker reports whether a reviewer now has an open blocker that it neither raised in a round nor was asked about there.
// Its reply of then says nothing of that blocker.
func predatesABlocker(then *record.Record, now *coordinator.Previous, reviewer string) bool {
	asked := then.Previous.OpenBlockers(reviewer)
	return slices.ContainsFunc(now.OpenBlockers(reviewer), func(open coordinator.PreviousFinding) bool {
		wasAsked := slices.ContainsFunc(asked, func(p coordinator.PreviousFinding) bool { return p.ID == open.ID })
		return !wasAsked && !open.Blocker.IsFrom(then.Change)
	})
}

func unreadFiles(d *coordinator.Decision) []string {
	for _, gap := range d.Gaps {
		if gap.Code == coordinator.FilesNotReviewed {
			return gap.Files
		}
	}
	return nil
}

// lostARuling reports whether a dismissal has been withdrawn or has expired. Reviewers were told not to raise what it
// dismissed, so their silence about it shows nothing.
func lostARuling(before, now []coordinator.Ruling) bool {
	inForce := make(map[string]bool, len(now))
	for _, ruling := range now {
		inForce[ruling.ID] = true
	}
	return slices.ContainsFunc(before, func(ruling coordinator.Ruling) bool { return !inForce[ruling.ID] })
}
