package record

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"

	"github.com/gavel/gavel/contracts/receipt"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/findings/reply"
)

// Input reads the record's replies, and returns what the coordinator decides on.
func (r *Record) Input() (coordinator.Input, error) {
	if r == nil {
		return coordinator.Input{}, errors.New("there is no record")
	}
	in := coordinator.Input{Facts: r.Facts, Change: r.Change, Snapshot: r.Snapshot, Builtin: []findings.Reply{r.guardReply()}}
	in.FirstEngine = r.Engine == 1
	total := 0
	for _, recording := range r.Replies {
		answer, err := recording.reply()
		if err != nil {
			return coordinator.Input{}, err
		}
		if r.Engine == 1 {
			forgetCriteria(&answer)
		}
		in.Replies, total = append(in.Replies, answer), total+len(answer.Findings)
		if recording.Baseline == nil {
			continue
		}
		baseline, err := Recording{Reviewer: recording.Reviewer, Attempts: []Attempt{*recording.Baseline}}.reply()
		if err != nil {
			return coordinator.Input{}, err
		}
		in.Baselines = append(in.Baselines, baseline)
	}
	if total > reply.MaxFindings {
		return coordinator.Input{}, fmt.Errorf("the replies hold %d findings, over the limit of 1,000,000", total)
	}
	return in, nil
}

// Evaluation is what a record leads to.
type Evaluation struct {
	Decision coordinator.Decision
	record   *Record
}

// Evaluate decides a sealed record. The error is for one that is not sealed, or is over a limit.
func Evaluate(r *Record) (*Evaluation, error) {
	if r != nil && r.Schema == "" {
		return nil, errors.New("the record lacks the files that its findings cite; call Seal first")
	}
	in, err := r.Input()
	if err != nil {
		return nil, err
	}
	return &Evaluation{Decision: coordinator.Decide(in), record: r}, nil
}

// Run renders the four files of the run. With a key, the receipt is signed.
func (e *Evaluation) Run(key ed25519.PrivateKey) (Run, error) {
	if e.record == nil {
		return Run{}, errors.New("the evaluation has no record; make it with Review or Evaluate")
	}
	if e.record.Change.Tree == (change.TreeID{}) {
		return Run{}, errors.New("a receipt is about a tree, and the record's Change.Tree is not set")
	}
	stored, err := e.record.Encode()
	if err != nil {
		return Run{}, err
	}
	run, err := e.render(stored, (*Run).digests)
	if err == nil && key != nil {
		run.Receipt, err = receipt.Sign(run.Receipt, key)
	}
	return run, err
}

// Replay derives a run again, unsigned, from a record and the bytes of run.json that it was decoded from.
func Replay(r *Record, stored []byte) (*Evaluation, Run, error) {
	e, err := Evaluate(r)
	if err != nil {
		return nil, Run{}, err
	}
	run, err := e.render(stored, (*Run).digests)
	return e, run, err
}

// render returns the four files. digestsOf gives the receipt the digests of the other three.
func (e *Evaluation) render(stored []byte, digestsOf func(*Run) receipt.Files) (Run, error) {
	decision, err := encode(&e.Decision)
	if err != nil {
		return Run{}, err
	}
	run := Run{Record: stored, Decision: decision, PRBody: []byte(render.PRBody(&e.Decision))}
	run.Receipt = e.statement(digestsOf(&run)).Encode()
	return run, nil
}

func (e *Evaluation) statement(files receipt.Files) receipt.Statement {
	d, c := &e.Decision, e.record.Change
	digests := map[string]string{receipt.GitTree: c.Tree.Git, receipt.GitCommit: c.Commit, receipt.DirHash: c.Tree.Dir}
	maps.DeleteFunc(digests, func(_, digest string) bool { return digest == "" })
	predicate := receipt.Predicate{
		ChangeID: c.ID, Verdict: string(d.Verdict), Reason: d.Reason,
		Override: (*receipt.Override)(d.Override), Files: files, Criteria: criteriaInReceipt(d.Criteria),
	}
	for _, gap := range d.Gaps {
		predicate.Gaps = append(predicate.Gaps, receipt.Gap{
			Code: string(gap.Code), Subject: gap.Subject, Severity: gap.Severity.String(), Owner: string(gap.Owner),
		})
	}
	return receipt.Statement{Subject: receipt.Subject{Name: "tree", Digest: digests}, Predicate: predicate}
}
