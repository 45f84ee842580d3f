package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/history"
	"github.com/gavel/gavel/internal/rundir"
	"github.com/gavel/gavel/internal/workspace"
)

// readPrevious reads the run that --previous names.
func (s *Session) readPrevious() error {
	switch r := s.request; {
	case r.Previous == "":
		return nil
	case r.History != "":
		return errors.New("--history finds the last round itself, so --previous cannot go with it; leave one out")
	case history.Is(r.Previous):
		return fmt.Errorf("%s is a history, not one run; give it with --history", r.Previous)
	}
	defer rundir.Lock(s.request.Previous)()
	return s.loadPrevious()
}

func (s *Session) loadPrevious() error {
	last, err := rundir.LoadLast(s.request.Previous)
	if err != nil {
		return fmt.Errorf("--previous: %w", err)
	}
	s.setLast(last)
	return nil
}

// setLast makes a run the last round. Its replies may still lie in the tree, and must not make that look changed.
func (s *Session) setLast(last *record.Stored) {
	s.Last, s.request.Workspace.LeftOut = last, last.Record.LeftOut
}

// open opens the change, and finds its last round in the history. After an error, nothing is left to close.
func (s *Session) open(ctx context.Context) (err error) {
	if s.Workspace, err = workspace.Open(ctx, s.request.Workspace); err != nil {
		return err
	}
	switch {
	case s.request.Previous != "":
		err = cmp.Or(s.Record.Follow(s.Last), s.refuseUnrelatedPrevious()) // git makes the diff meanwhile
	case s.request.History != "":
		err = s.readHistory()
	}
	if err != nil {
		s.Close()
		return err
	}
	// Which round was the last is known only once the change is open. If that round left out more, it is opened again.
	if s.Git != nil && slices.ContainsFunc(s.request.Workspace.LeftOut, s.isInChange) {
		s.Close()
		return s.open(ctx)
	}
	return nil
}

// isInChange reports whether a path from the root is on disk, and has not been left out.
func (s *Session) isInChange(path string) bool {
	_, err := os.Lstat(filepath.Join(s.Root, filepath.FromSlash(path)))
	return err == nil && !slices.Contains(s.LeftOut, path)
}

func (s *Session) readHistory() (err error) {
	if s.position, err = history.Find(s.request.History, s.Workspace, s.request.Workspace); err != nil {
		return err
	}
	return s.followHistory()
}

// followHistory takes the last round from the position, with the blockers that other lines of rounds have for this change.
func (s *Session) followHistory() (err error) {
	s.Last, s.Record.Previous, s.Record.FirstRound = nil, nil, ""
	switch {
	case s.position.Newest() == "":
		s.Record.FirstRound = coordinator.OfHistory
	case s.position.Last.Dir == "":
		s.Record.FirstRound = coordinator.OfChange
	default:
		last, err := s.position.Last.Load()
		if err == nil {
			s.setLast(last)
			err = s.Record.Follow(last)
		}
		if err != nil {
			return err
		}
	}
	s.Record.Previous, err = s.position.Join(s.Record.Previous)
	return err
}

// refreshHistory follows the history again if a round has been added to it.
func (s *Session) refreshHistory() error {
	newest, last := s.position.Newest(), s.position.Last.Dir
	if err := s.position.Refresh(); err != nil {
		return err
	}
	if s.position.Newest() == newest && s.position.Last.Dir == last {
		return nil
	}
	return s.followHistory()
}

// UnrelatedRound returns the directory of a round that did not pass on a branch of this name, when this change
// starts afresh because that round was about another. Otherwise it returns "".
func (s *Session) UnrelatedRound() string { return s.position.Unrelated.Dir }

// UnusedHistory returns a history that has open blockers of this branch, if the review follows no earlier round. Otherwise it returns "".
func (s *Session) UnusedHistory() string {
	if s.request.History != "" || s.request.Previous != "" {
		return ""
	}
	return history.OpenOnBranch(s.Workspace, s.request.Workspace)
}

// refuseUnrelatedPrevious keeps the run of another project from passing for the last round, whose blockers it lacks.
func (s *Session) refuseUnrelatedPrevious() error {
	earlier := s.Last.Record.Change
	if s.Git != nil {
		if commit, err := s.Git.Resolve(earlier.MergeBase); err != nil || commit.ID != "" {
			return err
		}
	}
	c, err := s.Change()
	paths := map[string]bool{}
	for _, f := range c.Files {
		paths[f.Path], paths[f.Source()] = true, true
	}
	if err != nil || slices.ContainsFunc(earlier.Files, func(f change.File) bool { return paths[f.Path] || paths[f.Source()] }) {
		return err
	}
	return fmt.Errorf("the run in %s shares neither history nor a changed file with this change; "+
		"give --previous the last round of this one, or leave it out", s.request.Previous)
}

// followPreviousAgain loads the run that --previous names, if another review has replaced it.
func (s *Session) followPreviousAgain() error {
	if bytes.Equal(rundir.LastReceipt(s.request.Previous), s.Last.Run.Receipt) {
		return nil
	}
	if err := s.loadPrevious(); err != nil {
		return err
	}
	return s.Record.Follow(s.Last)
}

// lockRounds waits for other reviews that write to the same places. If one of them has added a round since Begin,
// that becomes the last round, so that its blockers are not lost.
func (s *Session) lockRounds() (unlock func(), err error) {
	r, unlockHistory, unlockOut := s.request, func() {}, func() {}
	if r.History != "" {
		if unlockHistory, err = history.Lock(r.History); err != nil {
			return nil, err
		}
		err = s.refreshHistory()
	}
	if r.Out != "" {
		unlockOut = rundir.LockToWrite(r.Out)
		if r.Previous != "" && files.Resolve(r.Previous) == files.Resolve(r.Out) {
			err = cmp.Or(err, s.followPreviousAgain())
		}
	}
	unlock = func() {
		unlockOut()
		unlockHistory()
	}
	if err != nil {
		unlock()
	}
	return unlock, err
}
