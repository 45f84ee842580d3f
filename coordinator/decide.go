// Package coordinator merges reviewers' replies into one verdict that fails closed: a silent reviewer, or a
// finding that cannot be checked, forbids ALLOW.
//
// Survey says which files a decision needs and reads them into a snapshot. Decide then locates each finding,
// judges it, holds it against the tree, groups what is the same issue and gives the verdict. Decide is pure:
// the same Input gives the same Decision, whatever the order of its replies.
package coordinator

import (
	"cmp"
	"fmt"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Input is everything that a decision depends on. Only Change, Snapshot and Replies are needed.
type Input struct {
	Policy Policy
	Change change.Change
	// Snapshot holds the files that the findings cite. Survey makes it.
	Snapshot change.Snapshot
	// Replies holds one reply for each reviewer that answered. Reviewers' names must differ.
	Replies []findings.Reply
	// Builtin holds findings from gavel's own sources, which fill no place on the roster.
	Builtin []findings.Reply
	// Baselines holds reviewers' reports on the base of the change. One that is not OK settles nothing.
	Baselines []findings.Reply
	Checks    []findings.Check
	// Brief says what the change is meant to do.
	Brief string
	// Rulings holds the dismissals in force.
	Rulings []Ruling
	// Previous is what Remember made of the last round, if there was one.
	Previous *Previous
	// Override counts only when it is for this change.
	Override *Override

	// Withheld lists changed files that the reviewers were not shown.
	Withheld []string
	// Damaged maps each of gavel's own files that the change would leave unreadable to the reason why.
	Damaged map[string]string
	// GuardProblem says why the guards of the failure classes, or some of them, could not be run.
	GuardProblem string
	// TreeLeft is the id of the git tree that the reviewers and checks left behind, if it is not the reviewed one.
	TreeLeft string
	// Interrupted is set when the reviewers and checks were stopped before they had all finished.
	Interrupted bool
}

// lastRound is the round from which a decision says to hand the change to a person.
const lastRound = 5

// Decide judges a change.
func Decide(in Input) Decision {
	h := hear(&in)
	d := Decision{
		Schema:       DecisionSchema,
		PolicySource: cmp.Or(in.Policy.Source, "defaults"),
		Change:       summarise(in.Change),
		Brief:        in.Brief,
		Reviewers:    h.reviewers(),
		Checks:       h.checks,
		Gaps:         h.gaps(),
	}
	d.Kept, d.Unverified, d.Suppressed = h.groups()
	d.Verdict, d.Reason = verdict(&d)
	d.Round, d.Notes = in.round(), in.notes()
	if in.overridden() {
		d.Override = in.Override
	}
	return d
}

func (in *Input) overridden() bool {
	return in.Override != nil && in.Change.ID != "" && in.Override.For == in.Change.ID
}

func (in *Input) round() int {
	if in.Previous == nil {
		return 0
	}
	return in.Previous.Round + 1
}

func (in *Input) notes() []string {
	notes := []string{}
	if len(in.Policy.Reviewers) == 0 && len(in.Replies) > 0 {
		notes = append(notes, "There is no roster, so only the named files were counted. "+
			"Name the reviewers with --expect or in .gavel.yaml, and one that never answers is noticed.")
	}
	if in.Override != nil && !in.overridden() {
		notes = append(notes, fmt.Sprintf("The override by %s is for change %s, not this one, so it does not apply.",
			in.Override.By, in.Override.For))
	}
	if round := in.round(); round >= lastRound {
		notes = append(notes, fmt.Sprintf("This is round %d. Hand the change to a person rather than asking again.", round))
	}
	return notes
}

func summarise(c change.Change) ChangeSummary {
	summary := ChangeSummary{ID: c.ID, MergeBase: c.MergeBase, Commit: c.Commit, Files: make([]FileSummary, len(c.Files))}
	for i, f := range c.Files {
		added, removed := f.Stat()
		summary.Files[i] = FileSummary{Path: f.Path, OldPath: f.OldPath, Status: f.Status, Binary: f.Binary, Added: added, Removed: removed}
	}
	return summary
}
