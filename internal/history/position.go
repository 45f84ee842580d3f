package history

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/workspace"
)

// Position is where one change is in a history.
type Position struct {
	// Last is the change's last round. Its Dir is empty if there is none.
	Last Round
	// Unrelated is the last round on a branch of the same name, if that did not pass and was about another change.
	// It is set only when there is no Last.
	Unrelated Round

	dir       string
	reminders reminders
	git       *workspace.Revisions
	branch    string
	diff      change.Change
	change    outline
	// latest holds the last round of every change, the newest first.
	latest []Round
	// elsewhere holds the last rounds of this change in other histories, if they have open blockers.
	elsewhere []Round
	// commits lists the change's commits. Asking git is put off, since the outline nearly always settles it.
	commits func() ([]string, error)
}

// Find returns the position in the history dir of the change that w holds, which was opened with o.
func Find(dir string, w *workspace.Workspace, o workspace.Options) (Position, error) {
	c, err := w.Change()
	if err != nil {
		return Position{}, err
	}
	p := Position{dir: dir, reminders: remindersOf(w.Root), git: w.Git, diff: c, change: outlineOf(c)}
	if git := w.Git; git != nil {
		p.commits = sync.OnceValues(func() ([]string, error) { return git.CommitsSince(git.Tip, git.Head) })
		if p.branch, err = branchOf(git, o); err != nil {
			return Position{}, err
		}
	}
	return p, p.Refresh()
}

// OpenOnBranch returns a history in which a change's branch has open blockers, or "" if none is known.
func OpenOnBranch(w *workspace.Workspace, o workspace.Options) string {
	all, _ := remindersOf(w.Root).read() // a review that uses no history does not fail for one
	if all == nil || w.Git == nil {
		return ""
	}
	branch, _ := branchOf(w.Git, o)
	if i := slices.IndexFunc(all, func(r reminder) bool { return branch != "" && r.Branch == branch }); i >= 0 {
		return filepath.Dir(all[i].Series)
	}
	return ""
}

func branchOf(git *workspace.Revisions, o workspace.Options) (string, error) {
	switch {
	case o.Head == "" && o.Event.Branch != "":
		return o.Event.Branch, nil
	case git.Named:
		branch, err := git.BranchOf(cmp.Or(o.Head, o.Event.Head))
		return cmp.Or(branch, o.Event.Branch), err
	}
	return git.CurrentBranch()
}

// Refresh looks for the last round again. Call it under the Lock, since another writer may have added one.
//
// The branch's name says where to look first, and decides nothing alone: branches are renamed, and names reused.
func (p *Position) Refresh() (err error) {
	if p.latest, err = Latest(p.dir); err != nil {
		return err
	}
	if p.elsewhere, err = p.roundsElsewhere(); err != nil {
		return err
	}
	p.Unrelated = Round{}
	tests := []func(Round) (bool, error){p.continuesBranch, p.holds}
	if p.branch == "" {
		slices.Reverse(tests)
	}
	if p.Last, err = p.newest(tests...); err != nil {
		return err
	}
	if p.Last.Dir == "" {
		if i := slices.IndexFunc(p.latest, func(r Round) bool { return r.Branch == p.branch }); i >= 0 && p.latest[i].Blocked {
			p.Unrelated = p.latest[i]
		}
		return nil
	}
	// A branch that was cut from this one may have come back since, by a merge or under this one's name.
	returned, err := p.newest(func(r Round) (bool, error) {
		if r.Origin != p.Last.name() {
			return false, nil
		}
		return p.hasCommitOf(r)
	})
	if returned.Dir != "" {
		p.Last = returned
	}
	return err
}

// newest returns the newest last round that passes the first test or, if none does, the next.
func (p *Position) newest(tests ...func(Round) (bool, error)) (Round, error) {
	for _, test := range tests {
		for _, round := range p.latest {
			if ok, err := test(round); ok || err != nil {
				return round, err
			}
		}
	}
	return Round{}, nil
}

// Newest returns the directory of the round that was last added to the history, or "" if it has none.
func (p *Position) Newest() string {
	if p.latest == nil {
		return ""
	}
	return p.latest[0].Dir
}

// continuesBranch is follows for the rounds of this branch alone.
func (p *Position) continuesBranch(r Round) (bool, error) {
	if r.Branch != p.branch {
		return false, nil
	}
	return p.follows(r)
}

// follows reports whether anything shows that a round was about this change.
func (p *Position) follows(r Round) (bool, error) {
	if r.Branch == p.branch && p.change.overlaps(r.Change) {
		return true, nil
	}
	return p.holds(r)
}

// holds reports whether the change has a round's work in it: most of its edits, or its commit.
func (p *Position) holds(r Round) (bool, error) {
	if p.change.holdsMostOf(r.Change) {
		return true, nil
	}
	return p.hasCommitOf(r)
}

func (p *Position) hasCommitOf(r Round) (bool, error) {
	if p.git == nil || r.Commit == "" {
		return false, nil
	}
	commits, err := p.commits()
	return slices.Contains(commits, r.Commit), err
}
