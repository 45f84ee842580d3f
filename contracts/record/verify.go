package record

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"

	"github.com/gavel/gavel/contracts/receipt"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Status says how far a stored run can be trusted.
type Status string

// The statuses. A run gets the first that fits.
const (
	// Tampered is a run in which something differs or is missing, or that lacks the expected signature.
	Tampered Status = "TAMPERED"
	// Stale is a run about another tree than the expected one.
	Stale Status = "STALE"
	// Verified is a run that the expected key signed.
	Verified Status = "VERIFIED"
	// NotReplayed is a run from another version of gavel that this one cannot derive again.
	NotReplayed Status = "NOT_REPLAYED"
	// Consistent is a run that follows from its own record. That does not show who made it.
	Consistent Status = "CONSISTENT"
)

// Expectation is what a run is checked against, beside itself.
type Expectation struct {
	// Key must have signed the receipt, unless it is nil.
	Key ed25519.PublicKey
	// Tree, unless it is nil, identifies the tree that the run must be about. It is given the record so that it
	// can leave out the same paths.
	Tree func(*Record) (change.TreeID, error)
}

// Verification is what Verify found.
type Verification struct {
	Schema string `json:"schema"`
	Status Status `json:"status"`
	// Cause says why, in a clause.
	Cause string `json:"cause"`

	// These are set only for a run that is Verified or Consistent.
	Verdict  coordinator.Verdict   `json:"verdict,omitempty"`
	Reason   string                `json:"reason,omitempty"`
	ChangeID string                `json:"change_id,omitempty"`
	Override *coordinator.Override `json:"override,omitempty"`

	// Record is nil when the run is Tampered, or in a future format.
	Record *Record `json:"-"`
}

// ExitStatus returns 1 for a tampered run, 3 for one that shows no verdict, and otherwise the verdict's own.
// An override passed one build; it does not pass a verification.
func (v Verification) ExitStatus(failOn coordinator.FailOn) int {
	switch v.Status {
	case Verified, Consistent:
		return v.Verdict.ExitStatus(failOn)
	case Stale, NotReplayed:
		return coordinator.NotProven.ExitStatus(coordinator.FailOnBlock)
	default:
		return coordinator.Block.ExitStatus(coordinator.FailOnBlock)
	}
}

// Verify checks a run's signature and digests, then decides and renders again from its record: the decision,
// the PR body and the statement must all match. The only error is that of want.Tree.
func Verify(run Run, want Expectation) (Verification, error) {
	opened, r, err := open(run, want.Key)
	if errors.Is(err, ErrFutureFormat) {
		return withoutVerdict(NotReplayed, err.Error(), nil), nil
	} else if err != nil {
		return withoutVerdict(Tampered, err.Error(), nil), nil
	}
	difference := replayDifference(run, r, opened)
	if difference != "" && r.Engine == Engine {
		return withoutVerdict(Tampered, difference, nil), nil
	}
	if want.Tree != nil {
		if tree, err := want.Tree(r); err != nil {
			return Verification{}, err
		} else if tree != r.Change.Tree {
			return withoutVerdict(Stale, "the tree is no longer the one that was reviewed", r), nil
		}
	}

	v := withoutVerdict(Consistent, "the run follows from its own record; without a key, nothing shows who made it", r)
	otherEngine := fmt.Sprintf("made by engine %d, and this gavel has engine %d", r.Engine, Engine)
	switch {
	case want.Key != nil && r.Engine != Engine:
		v.Status, v.Cause = Verified, "the signature holds; the run was not replayed, as it was "+otherEngine
	case want.Key != nil:
		v.Status, v.Cause = Verified, "the signature holds, and the run follows from its own record"
	case difference != "":
		cause := "the replay differs, as the run was " + otherEngine + "; verify it with its key, or with that version"
		return withoutVerdict(NotReplayed, cause, r), nil
	}
	p := opened.Statement.Predicate
	v.Verdict, v.Reason, v.ChangeID, v.Override = coordinator.Verdict(p.Verdict), p.Reason, p.ChangeID, (*coordinator.Override)(p.Override)
	return v, nil
}

// withoutVerdict returns a verification that shows no verdict.
func withoutVerdict(status Status, cause string, r *Record) Verification {
	return Verification{Schema: "gavel.verification/v1", Status: status, Cause: cause, Record: r}
}

// open checks all that needs no replay. Its errors quote nothing from the receipt, so they cannot show a verdict.
func open(run Run, key ed25519.PublicKey) (opened receipt.Opened, r *Record, err error) {
	for _, file := range run.Files() {
		if *file.Data == nil {
			return opened, nil, fmt.Errorf("%s is missing", file.Name)
		}
	}
	opened, err = receipt.Open(run.Receipt, key)
	switch {
	case errors.Is(err, receipt.ErrNewerVersion):
		return opened, nil, fmt.Errorf("%s: %w", ReceiptFile, ErrFutureFormat)
	case errors.Is(err, receipt.ErrUnsigned), errors.Is(err, receipt.ErrBadSignature):
		return opened, nil, err
	case err != nil:
		return opened, nil, fmt.Errorf("%s is cut or edited", ReceiptFile)
	}
	if name := firstMismatch(opened.Statement.Predicate.Files, run.digests()); name != "" {
		cause := name + " is cut or edited: it does not have the digest in the receipt"
		if version, _ := versions(run.Record); version > schemaVersion {
			cause += fmt.Sprintf(" (and the run names the future format version %d)", version)
		}
		return opened, nil, errors.New(cause)
	}
	r, err = Decode(run.Record)
	return opened, r, err
}

// firstMismatch names the first file whose digest is not the receipt's, or returns "".
func firstMismatch(signed, actual receipt.Files) string {
	switch {
	case signed.Run != actual.Run:
		return RecordFile
	case signed.Decision != actual.Decision:
		return DecisionFile
	case signed.PRBody != actual.PRBody:
		return PRBodyFile
	}
	return ""
}

// replayDifference names the first file that the record does not lead to, or returns "".
func replayDifference(run Run, r *Record, opened receipt.Opened) string {
	_, replayed, err := Replay(r, run.Record)
	if err != nil {
		return fmt.Sprintf("%s cannot be replayed: %v", RecordFile, err)
	}
	run.Receipt = opened.Payload
	if r.Engine != Engine {
		run.Receipt = opened.Statement.Encode() // another engine may spell it otherwise
	}
	for i, file := range replayed.Files() {
		if !bytes.Equal(*file.Data, *run.Files()[i].Data) {
			return fmt.Sprintf("%s is not what %s leads to", file.Name, RecordFile)
		}
	}
	return ""
}
