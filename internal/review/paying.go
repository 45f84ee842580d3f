package review

import (
	"cmp"
	"context"
	"sync"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/rundir"
)

// PrepareToAsk is called before any model is paid. It finds out whether the result could be written. Then it waits for
// any other run in the history that is asking about the same change, whose replies can be reused, and makes later ones
// wait until Close.
func (s *Session) PrepareToAsk(ctx context.Context, waiting func()) (err error) {
	r := s.request
	if err := cmp.Or(checkDescription(r.UpdateBody), checkOut(r.Out)); err != nil || r.History == "" {
		return err
	}
	if s.endTurn, err = s.position.WaitForTurn(ctx, waiting); err != nil {
		return err
	}
	return s.refreshHistory()
}

// EarlierRuns returns the runs that may hold replies about this change, the newest first. Each is read when it is first
// called for, from any goroutine, and is nil if it cannot be: that only costs a call.
func (s *Session) EarlierRuns() (runs []func() *record.Stored) {
	last := func() *record.Stored { return s.Last }
	for _, dir := range s.position.RoundsWithReplies() {
		if dir == s.position.Last.Dir {
			runs = append(runs, last)
			continue
		}
		runs = append(runs, sync.OnceValue(func() *record.Stored {
			run, _ := rundir.Load(dir)
			return run
		}))
	}
	return append(runs, last)
}

// OutputDirs returns the directories in which the review keeps runs. Either may be "".
func (s *Session) OutputDirs() []string { return []string{s.request.Out, s.request.History} }
