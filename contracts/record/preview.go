package record

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Preview decides on one recording as if it were the review's only input, to learn its status and its gaps while its
// reviewer can still be asked again. The facts give only the policy and the parts.
func Preview(recording Recording, facts coordinator.Facts, c change.Change, tree change.Tree) (coordinator.Decision, error) {
	r := Record{Facts: coordinator.Facts{Policy: facts.Policy}, Change: c, Replies: []Recording{recording}, sources: Sources{OnlyPrinted: true}}
	r.Policy.Reviewers = map[string]coordinator.ReviewerPolicy{recording.Reviewer: facts.Policy.Reviewers[recording.Reviewer]}
	if recording.Part > 0 {
		if facts.Split == nil || recording.Part > len(facts.Split.Parts) {
			return coordinator.Decision{}, fmt.Errorf("the change has no part %d", recording.Part)
		}
		r.Split = &coordinator.Split{Parts: facts.Split.Parts[recording.Part-1 : recording.Part]}
		r.Replies[0].Part = 1
	}
	in, err := r.inputFrom(tree)
	if err != nil {
		return coordinator.Decision{}, err
	}
	return coordinator.Decide(in), nil
}

// Reopened is coordinator.Reopened for the change c. The facts give only the policy and the last round.
func Reopened(facts coordinator.Facts, c change.Change, tree change.Tree) (*coordinator.Previous, error) {
	wasResolved := func(f coordinator.PreviousFinding) bool { return f.Blocker.ResolvedBy != "" }
	if !slices.ContainsFunc(facts.Previous.Blockers(), wasResolved) {
		return facts.Previous, nil
	}
	r := Record{Facts: coordinator.Facts{Policy: facts.Policy, Previous: facts.Previous}, Change: c}
	in, err := r.inputFrom(tree)
	if err != nil {
		return nil, err
	}
	return coordinator.Reopened(in), nil
}

// inputFrom returns the Input of a record that is not sealed, with the files that it needs read from tree.
func (r *Record) inputFrom(tree change.Tree) (coordinator.Input, error) {
	if err := r.Prefetch(tree); err != nil {
		return coordinator.Input{}, err
	}
	r.Snapshot = r.prefetched
	return r.Input()
}
