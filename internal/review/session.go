// Package review gathers the inputs of one review into a record, evaluates it and writes what was asked for.
// Where the replies come from is the caller's business.
package review

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/gavel/gavel/contracts/receipt"
	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/packet"
	"github.com/gavel/gavel/internal/rundir"
	"github.com/gavel/gavel/internal/workspace"
)

// Request is a review as the caller asks for it. Each field is the flag of that name.
type Request struct {
	Workspace workspace.Options
	// Replies holds [NAME=]FILE arguments, and Baselines and Checks NAME=FILE ones.
	Replies, Baselines, Checks []string
	Expect                     []string

	Brief, Rulings, Previous string
	Override                 coordinator.Override

	Out, Key, UpdateBody string
}

// Session is a review under way.
type Session struct {
	*workspace.Workspace
	// Record holds the inputs so far. Add replies and checks to it before Finish.
	Record record.Record
	// Packeted is set when reviewers were given gavel's packet, so that what it leaves out was not reviewed.
	Packeted bool

	request  Request
	out      rundir.Destination
	key      ed25519.PrivateKey
	standing standing
}

// Begin opens the change and reads all that the request names. The caller must close the session.
// The end of ctx stops only the wait for replies: git stays at hand, so that an interrupted run can still be recorded.
func Begin(ctx context.Context, r Request) (*Session, error) {
	s := &Session{request: r}
	// The previous run may be in the directory that is about to be cleared.
	previousErr := s.readPrevious()
	if r.Out != "" {
		var err error
		if s.out, err = rundir.Clear(r.Out); err != nil {
			return nil, err
		}
	}
	if previousErr != nil {
		return nil, previousErr
	}
	named, err := nameInputs(r)
	if err != nil {
		return nil, err
	}
	if err := s.readOptions(); err != nil {
		return nil, err
	}

	// Replies are read while git works.
	wait := named.read(r.Workspace.Stdin)
	o := &s.request.Workspace
	o.Own = slices.Concat(o.Own, named.paths(), []string{r.Brief, r.Rulings, r.Previous, r.Out, r.Key, r.UpdateBody})
	if s.Workspace, err = workspace.Open(context.WithoutCancel(ctx), *o); err != nil {
		return nil, err
	}
	if err = s.readStanding(); err == nil {
		err = wait(ctx)
	}
	if err == nil {
		err = s.admit(named)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) readPrevious() error {
	if s.request.Previous == "" {
		return nil
	}
	_, earlier, err := rundir.Load(s.request.Previous)
	if err != nil {
		return fmt.Errorf("--previous: %w", err)
	}
	in, err := earlier.Input()
	if err != nil {
		return fmt.Errorf("--previous: %w", err)
	}
	previous := coordinator.Remember(in)
	// The last round's replies may still lie in the tree, and must not make it look changed.
	s.Record.Previous, s.request.Workspace.LeftOut = &previous, earlier.LeftOut
	return nil
}

func (s *Session) readOptions() (err error) {
	r := &s.request
	if o := r.Override; o != (coordinator.Override{}) {
		if blank(o.Reason) || blank(o.By) || blank(o.For) {
			return errors.New("an override needs all of --override REASON, --by WHO and --for CHANGE_ID")
		}
		s.Record.Override = &o
	}
	if r.Key != "" {
		if r.Out == "" {
			return errors.New("--key signs the receipt of a recorded run, so it needs --out")
		}
		if s.key, err = ReadKey(r.Key, receipt.ParsePrivateKey); err != nil {
			return err
		}
	}
	if r.Brief != "" {
		s.Record.Brief, err = files.ReadInput(r.Brief, r.Workspace.Stdin, files.Document("a brief"))
	}
	return err
}

// ReadKey reads a PEM file with parse.
func ReadKey[Key any](path string, parse func([]byte) (Key, error)) (key Key, err error) {
	text, err := files.ReadText(path, files.Document("a key"))
	if err != nil {
		return key, err
	}
	if key, err = parse([]byte(text)); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return key, err
}

// Packet returns what a reviewer of this change is given.
func (s *Session) Packet() (*packet.Packet, error) {
	c, err := s.Change()
	if err != nil {
		return nil, err
	}
	return packet.New(c, s.Config, packet.Context{Brief: s.Record.Brief, Classes: s.standing.classes, Rulings: s.Record.Rulings}), nil
}

// Finish decides, and writes the run and the description if they were asked for.
func (s *Session) Finish() (*coordinator.Decision, error) {
	if err := s.seal(); err != nil {
		return nil, err
	}
	e, err := record.Evaluate(&s.Record)
	if err != nil {
		return nil, err
	}
	// The run comes last: it must not be left behind by a review that then fails.
	if s.request.UpdateBody != "" {
		if err := updateBody(s.request.UpdateBody, &e.Decision); err != nil {
			return nil, err
		}
	}
	if s.request.Out != "" {
		run, err := e.Run(s.key)
		if err != nil {
			return nil, err
		}
		if err := s.out.Write(run); err != nil {
			return nil, err
		}
	}
	return &e.Decision, nil
}

func (s *Session) seal() (err error) {
	r := &s.Record
	if err := r.Prefetch(s.Head); err != nil {
		return err
	}
	if r.Change, err = s.Change(); err != nil {
		return err
	}
	if s.Git == nil && (s.request.Out != "" || r.Previous != nil) {
		if r.Change.Tree.Dir, err = s.DirHash(s.request.Workspace); err != nil {
			return err
		}
	}
	r.LeftOut = s.LeftOut
	if s.Packeted || s.citesChange() {
		r.Withheld = packet.Withheld(r.Change, s.Config)
	}
	r.RunGuards(s.standing.guards)
	return r.Seal(s.Head)
}

// citesChange reports whether a reply names the change id, which it will have from a packet.
func (s *Session) citesChange() bool {
	for _, recording := range s.Record.Replies {
		for _, attempt := range recording.Attempts {
			if reply, _ := attempt.Reply(); slices.Contains(reply.Heads, s.Record.Change.ID) { // Seal reports the error
				return true
			}
		}
	}
	return false
}

// Roster returns the names of the reviewers that must answer and have not yet.
func (s *Session) Roster() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Record.Policy.Reviewers)), func(name string) bool {
		return slices.ContainsFunc(s.Record.Replies, func(r record.Recording) bool { return r.Reviewer == name && r.Attempts != nil })
	})
}

// OnRoster reports whether a reviewer must answer, and returns its name as the roster spells it.
func (s *Session) OnRoster(name string) (string, bool) {
	name = spelledAsIn(s.Record.Policy.Reviewers, name)
	_, ok := s.Record.Policy.Reviewers[name]
	return name, ok
}

// Answer records a reviewer's attempts. They come before any that it already has, so a named file has the last word.
func (s *Session) Answer(reviewer string, attempts ...record.Attempt) {
	recording := s.recording(reviewer)
	recording.Attempts = slices.Concat(attempts, recording.Attempts)
}

func (s *Session) recording(reviewer string) *record.Recording {
	replies := &s.Record.Replies
	i := slices.IndexFunc(*replies, func(r record.Recording) bool { return r.Reviewer == reviewer })
	if i < 0 {
		i, *replies = len(*replies), append(*replies, record.Recording{Reviewer: reviewer})
	}
	return &(*replies)[i]
}

func updateBody(path string, d *coordinator.Decision) error {
	description, err := files.ReadText(path, files.Document("a description"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if description, err = render.UpdateBody(description, render.PRBody(d)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return files.Replace(path, []byte(description))
}
