package review

import (
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/packet"
)

// MaxRetries is how often a reviewer is asked again for a reply that cannot be used.
const MaxRetries = 2

// FollowUp is what is to be done about a model's attempts so far.
type FollowUp struct {
	// Request is empty when the model is not to be asked again. Why says in a few words why it is.
	Request packet.Request
	Why     string
}

// FollowUp looks at a model's attempts at one packet, after each of them. It may be called from several goroutines.
//
// A reply that cannot be used is asked for again. So is a finished review that raises a gap which JSON would settle, but
// only once, and if that attempt fails, FollowUp moves the finished review after it, so that the review gives the status.
func (s *Session) FollowUp(r record.Recording) (FollowUp, error) {
	n := len(r.Attempts)
	last := r.Attempts[n-1]
	reply, err := last.Reply()
	if err != nil {
		return FollowUp{}, err
	}
	if n > 1 {
		if before, _ := r.Attempts[n-2].Reply(); before.Status == findings.OK { // it was read when it was the last
			return FollowUp{}, s.keepFinishedReview(r, reply)
		}
	}
	switch {
	case n > MaxRetries:
		return FollowUp{}, nil
	case slices.Contains([]findings.Status{findings.Empty, findings.Truncated, findings.Malformed}, reply.Status):
		return FollowUp{packet.Mend(reply, last.Text), string(reply.Status)}, nil
	case reply.Status != findings.OK, !reply.Unstructured && reply.Loose == nil:
		return FollowUp{}, nil
	}
	d, err := s.Preview(r)
	for _, gap := range d.Gaps {
		if gap.Code == coordinator.UnstructuredReply || gap.Code == coordinator.UnreadText {
			return FollowUp{packet.Restate(gap.Message, last.Text), string(gap.Code)}, nil
		}
	}
	return FollowUp{}, err
}

// keepFinishedReview swaps the last two attempts if the last, which was to restate a finished review, came to nothing.
// One that objects, or in which the reviewer itself says that it could not review, is its last word.
func (s *Session) keepFinishedReview(r record.Recording, last findings.Reply) error {
	n := len(r.Attempts)
	blamesItself := last.Owner == "" || last.Owner == findings.OwnerReviewer
	if last.Status == findings.Failed && r.Attempts[n-1].Failure == nil && blamesItself {
		return nil
	}
	d, err := s.Preview(r)
	if err != nil {
		return err
	}
	if status := d.Reviewers[0].Status; status != findings.OK && status != findings.Contradictory {
		slices.Reverse(r.Attempts[n-2:])
	}
	return nil
}

// Preview decides on one recording alone, whose reviewer is the decision's first. It may be called from several goroutines.
func (s *Session) Preview(r record.Recording) (coordinator.Decision, error) {
	s.previewing.Lock()
	defer s.previewing.Unlock()
	c, err := s.Change()
	if err != nil {
		return coordinator.Decision{}, err
	}
	return record.Preview(r, coordinator.Facts{Policy: s.Record.Policy, Split: s.Record.Split}, c, s.Head)
}

// Packet returns what a reviewer of this change is given, without the secrets that the replies so far report.
func (s *Session) Packet() (*packet.Packet, error) {
	diff, err := s.split()
	if err != nil {
		return nil, err
	}
	c, err := s.Change()
	if err != nil {
		return nil, err
	}
	s.Record.SetSources(s.sources())
	mask, brief, err := s.Record.MaskForModels(c, s.Head)
	if err != nil {
		return nil, err
	}
	previous, err := record.Reopened(s.Record.Facts, c, s.Head)
	if err != nil {
		return nil, err
	}
	return packet.New(diff, s.Config, packet.Context{
		Brief: brief, Classes: s.registry.classes, Rulings: s.Record.Rulings, Previous: previous, Mask: mask,
	}), nil
}
