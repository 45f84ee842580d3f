// Package review gathers the inputs of one review into a record, evaluates it and writes what was asked for.
// The caller decides where the replies come from.
package review

import (
	"context"
	"crypto/ed25519"
	"slices"
	"sync"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/history"
	"github.com/gavel/gavel/internal/packet"
	"github.com/gavel/gavel/internal/rulings"
	"github.com/gavel/gavel/internal/workspace"
)

// Session is a review under way.
type Session struct {
	*workspace.Workspace
	// Record holds the inputs so far. Add replies and checks to it before Finish.
	Record record.Record
	// UsedPacket is set when reviewers were given gavel's packet, so that what it leaves out was not reviewed.
	UsedPacket bool
	// Last is the run of the last round, from --previous or --history. It is nil in a first round.
	Last *record.Stored

	// tests maps the name of a check to its testreport.Tests.
	tests sync.Map

	request  Request
	key      ed25519.PrivateKey
	registry baseRegistry
	// position is where the change is in the history, if there is one.
	position history.Position
	// endTurn is set while other runs on this change wait for this one.
	endTurn func()
	// isOnlyPrinted is set for a review with no packet and no last round, which is written nowhere.
	isOnlyPrinted bool
	// diff is nil until the change has been split into parts.
	diff *packet.Diff
	// previewing guards Head while reviewers run.
	previewing sync.Mutex
}

// Begin opens the change and reads all that the request names. The caller must close the session.
// When ctx ends, only the wait for replies stops. Git keeps running, so that an interrupted run can still be recorded.
func Begin(ctx context.Context, r Request) (*Session, error) {
	err := r.WithdrawVerdict()
	if err == nil {
		r.History, err = history.Locate(r.History, r.Workspace.Dir)
	}
	if err != nil {
		return nil, err
	}
	s := &Session{request: r}
	named, err := nameInputs(r)
	if err != nil {
		return nil, err
	}
	if err := s.readOptions(); err != nil {
		return nil, err
	}

	o := &s.request.Workspace
	o.Own = slices.Concat(o.Own, named.paths(), []string{r.briefFile(), r.Rulings, r.Previous, r.History, r.Out, r.Key, r.UpdateBody})
	o.Rulings, o.RulingsFiles = r.Rulings, []string{rulings.DefaultPath}
	// Replies are read while the rest is. Until wait has returned, named belongs to the readers.
	wait := named.read(r.Workspace.Stdin)
	if err := s.readPrevious(); err != nil {
		return nil, err
	}
	if err := s.open(context.WithoutCancel(ctx)); err != nil {
		return nil, err
	}
	if err = s.readFromBase(); err == nil {
		err = wait(ctx)
	}
	if err == nil {
		err = s.addInputs(named)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close releases the change, and lets the next run on it have its turn.
func (s *Session) Close() {
	if s.endTurn != nil {
		s.endTurn()
	}
	s.Workspace.Close()
}
