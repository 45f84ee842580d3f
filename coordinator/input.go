package coordinator

import (
	"cmp"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Input is everything that a decision depends on. Only Change, Snapshot and Replies are needed.
type Input struct {
	Change change.Change
	// Snapshot holds the files that the findings cite. Survey makes it.
	Snapshot change.Snapshot
	// OnlyCited spares Survey the other changed files, for a review that no round will follow.
	OnlyCited bool
	// FirstEngine is set for a record of the first release, to which the later rules on suppressions and on baselines do not apply.
	FirstEngine bool
	// Replies holds one reply for each reviewer that answered, or one for each part that it was asked about.
	Replies []findings.Reply
	// Builtin holds findings from gavel's own sources, which are not on the roster.
	Builtin []findings.Reply
	// Baselines holds reviewers' reports on the base of the change. One that is not OK settles nothing.
	Baselines []findings.Reply

	Facts
}

// Facts is what is known about a review beside the change and the replies. A recorded run stores it as it is.
type Facts struct {
	Policy Policy `json:"policy"`
	// Brief says what the change is meant to do.
	Brief string `json:"brief,omitempty"`
	// BriefFile is the brief's path, if that is in the tree. A quote from it is no evidence.
	BriefFile string `json:"brief_file,omitempty"`
	// CriteriaAsked makes a criterion of the brief that is not shown a gap, though no reply speaks of any.
	CriteriaAsked bool `json:"criteria_asked,omitzero"`
	// Card is set when the brief is a slice of a plan, whose files bound the change.
	Card *Card `json:"card,omitempty"`

	Checks []findings.Check `json:"checks,omitempty"`
	// Rulings holds the dismissals in force.
	Rulings []Ruling `json:"rulings,omitempty"`
	// Previous is what NextRound made of the last round, if there was one.
	Previous *Previous `json:"previous,omitempty"`
	// LastRoundLost says why Previous may lack the blockers of an earlier round.
	LastRoundLost string `json:"last_round_lost,omitempty"`
	// Override counts only when it is for this change.
	Override *Override `json:"override,omitempty"`

	// Launched holds each reviewer whose command was run on the working tree for this review.
	// With it are the names of the options that its command set to 0, which is how analyzers' limits are lifted.
	Launched map[string][]string `json:"launched,omitempty"`
	// LoadedByCommands lists the changed files that the policy's commands run or take settings from. They are trust paths.
	LoadedByCommands []string `json:"loaded_by_commands,omitempty"`
	// FilesOutside holds, for each analyzer, the paths that it cites of files which are on disk and no part of the tree:
	// git ignores them, or they are in a submodule that the change leaves alone. FindFilesOutside makes it.
	FilesOutside map[string][]string `json:"files_outside,omitempty"`
	// IgnoredImports lists the source files that git ignores, and that the change makes the checks run on.
	IgnoredImports []string `json:"ignored_imports,omitempty"`
	// Split is set when one packet cannot hold the change.
	Split *Split `json:"split,omitempty"`
	// OmittedFromPacket lists changed files that the reviewers were not shown, though the change was not split.
	OmittedFromPacket []string `json:"withheld,omitempty"`
	// UnreadableFiles maps each of gavel's own files that the change would leave unreadable to the reason why.
	UnreadableFiles map[string]string `json:"damaged,omitempty"`
	// GuardProblem says why the guards of the failure classes, or some of them, could not be run.
	GuardProblem string `json:"guard_problem,omitempty"`
	// TreeAfterChecks is the id of the git tree that the reviewers and checks left, if it is not the reviewed one.
	TreeAfterChecks string `json:"tree_left,omitempty"`
	// EditedDuringRun lists the files that had been edited, added or deleted when they had finished, or "." if the tree
	// could no longer be read. It leaves out OutputOfRun, which lists their own caches and reports.
	EditedDuringRun []string `json:"edited_during_run,omitempty"`
	OutputOfRun     []string `json:"output_of_run,omitempty"`
	// EditedSinceCommit lists the files that the change's commits edit, and that the reviewed working tree has otherwise.
	EditedSinceCommit []string `json:"edited_since_commit,omitempty"`
	// WaitingRulings holds the ids of the rulings that the project has written, and that have not reached the base.
	WaitingRulings []string `json:"waiting_rulings,omitempty"`
	// FirstRound is set when a history was given, and has no earlier round of this change.
	FirstRound FirstRound `json:"first_round,omitempty"`
	// Interrupted is set when the reviewers and checks were stopped before they had all finished.
	Interrupted bool `json:"interrupted,omitzero"`
}

// FirstRound says what a round is the first of.
type FirstRound string

// The kinds of first round.
const (
	OfHistory FirstRound = "history" // the history has no round at all
	OfChange  FirstRound = "change"  // it has only rounds of other changes
)

// overridden reports whether there is an override, and it is for this change.
func (in *Input) overridden() bool {
	return in.Override != nil && in.Change.ID != "" && in.Override.For == in.Change.ID
}

// round returns the number of this round, or 0 when no previous one was given.
func (in *Input) round() int {
	if in.Previous == nil {
		return 0
	}
	return in.Previous.Round + 1
}

// treeID identifies the reviewed tree as exactly as the change allows.
func (in *Input) treeID() string { return treeOf(in.Change) }

func treeOf(c change.Change) string { return cmp.Or(c.Tree.Git, c.Tree.Dir, c.ID) }
