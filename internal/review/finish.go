package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/rundir"
)

// Finish decides, and writes the run and the description if they were asked for.
func (s *Session) Finish() (*coordinator.Decision, error) {
	unlock, err := s.lockRounds()
	if err != nil {
		return nil, err
	}
	defer unlock()
	isWritten := s.request.keepsRun() || s.request.UpdateBody != ""
	s.isOnlyPrinted = !isWritten && !s.UsedPacket && s.Last == nil
	e, err := s.Evaluate()
	if err != nil {
		return nil, err
	}
	// The run comes last: it must not be left behind by a review that then fails.
	if s.request.UpdateBody != "" {
		if err := updateBody(s.request.UpdateBody, &e.Decision); err != nil {
			return nil, err
		}
	}
	if s.request.keepsRun() {
		if err := s.store(e); err != nil {
			return nil, errors.Join(err, withdrawBody(s.request.UpdateBody))
		}
	}
	return &e.Decision, nil
}

// Evaluate seals the record and decides. Unlike Finish it writes nothing.
func (s *Session) Evaluate() (*record.Evaluation, error) {
	if err := s.Seal(); err != nil {
		return nil, err
	}
	return record.Evaluate(&s.Record)
}

// keepsRun reports whether the review is recorded.
func (r Request) keepsRun() bool { return r.Out != "" || r.History != "" }

func (s *Session) store(e *record.Evaluation) error {
	render := sync.OnceValues(func() (record.Run, error) { return e.Run(s.key) })
	if s.request.History != "" {
		if err := s.position.Append(&s.Record, &e.Decision, render); err != nil {
			return err
		}
	}
	run, err := render()
	if err != nil || s.request.Out == "" {
		return err
	}
	return rundir.Write(s.request.Out, run)
}

// RecordTreeAfterChecks records what the working tree has become, once commands have run in it: code that was written
// meanwhile has not been reviewed, and a file that a check leaves must not make the next round's tree look changed.
// isOutput is asked about each changed file that the base lacks, and is told whether the reviewed tree lacked it too.
func (s *Session) RecordTreeAfterChecks(isOutput func(file string, isNew bool) bool) {
	if s.Git == nil || s.Git.Named {
		return
	}
	o, r := s.request.Workspace, &s.Record
	o.LeftOut, o.RulingsFiles = s.LeftOut, s.RulingsFiles
	left, edited, added, err := s.EditedSinceOpen(o)
	reviewed, changeErr := s.Change()
	if err != nil || changeErr != nil { // the replies have been paid for, so this is a gap and not an error
		r.EditedDuringRun = []string{"."}
		return
	}
	if left == s.Git.HeadTree {
		return
	}
	r.TreeAfterChecks = left
	isInChangeAlone := map[string]bool{}
	for _, f := range reviewed.Files {
		isInChangeAlone[f.Path] = f.Status == change.Added
	}
	for i, file := range slices.Concat(edited, added) {
		if isNew := i >= len(edited); (isNew || isInChangeAlone[file]) && isOutput(file, isNew) {
			r.OutputOfRun = append(r.OutputOfRun, file)
		} else {
			r.EditedDuringRun = append(r.EditedDuringRun, file)
		}
	}
}

// Seal completes the record and redacts it, without deciding.
func (s *Session) Seal() (err error) {
	r := &s.Record
	s.recordFailedTests()
	if r.Schema != "" { // Finish is called again, with another last round, other rulings or an override
		return r.Seal(s.Head)
	}
	r.SetSources(s.sources())
	if err := r.Prefetch(s.Head); err != nil {
		return err
	}
	if err := r.ReadAhead(s.Head, s.EditedPaths()); err != nil {
		return err
	}
	if r.Change, err = s.Change(); err != nil {
		return err
	}
	if r.Change.TrialMerge, err = s.TrialMerge(context.Background(), s.request.Workspace); err != nil {
		return err
	}
	if s.Git == nil && (s.request.keepsRun() || r.Previous != nil) {
		if r.Change.Tree.Dir, err = s.DirHash(s.request.Workspace); err != nil {
			return err
		}
	}
	if r.EditedSinceCommit, err = s.EditedSinceCommit(); err != nil {
		return err
	}
	r.LeftOut, r.RulingsFiles = s.LeftOut, s.RulingsFiles
	if err := s.recordSplit(); err != nil {
		return err
	}
	if err := s.recordLoaded(); err != nil {
		return err
	}
	if err := cmp.Or(s.recordFilesOutside(), s.recordIgnoredImports()); err != nil {
		return err
	}
	if err := s.recordBrief(); err != nil {
		return err
	}
	r.RunGuards(s.registry.guards)
	return r.Seal(s.Head)
}

// RedactedChange returns the change as a record keeps it.
func (s *Session) RedactedChange() (change.Change, error) {
	c, err := s.Change()
	if err != nil {
		return c, err
	}
	r := record.Record{Change: c}
	r.SetSources(s.sources())
	err = r.Seal(s.Head)
	return r.Change, err
}

// ProjectID identifies, together with the change id, every file of the project.
func (s *Session) ProjectID() (string, error) {
	if s.Git != nil {
		return s.Git.MergeBase.Tree, nil
	}
	return s.DirHash(s.request.Workspace)
}
