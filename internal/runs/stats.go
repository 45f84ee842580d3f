package runs

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gavel/gavel/contracts/receipt"
	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/scorecard/stats"
)

// Stats adds up the runs in and below dirs, and counts a run and its copies once. With a key, a run that it did not
// sign is set apart. With a policy, each run is also decided again under it.
func Stats(ctx context.Context, dirs []string, key ed25519.PublicKey, policy *coordinator.Policy) (*stats.Report, error) {
	found, err := find(dirs)
	if err != nil {
		return nil, err
	}
	tally, counted := new(stats.Tally), map[receipt.Digest]bool{}
	for batch := range slices.Chunk(found, runsAtOnce) {
		all, err := readAll(ctx, batch, key, policy)
		if err != nil {
			return nil, err
		}
		for i, run := range all {
			switch at := batch[i]; {
			case run.Decision == nil:
				tally.SetApart(stats.Unusable{Run: at.dir, Status: string(run.Status), Cause: run.Cause})
			case counted[run.Files.Run]:
				tally.AddCopy()
			default:
				counted[run.Files.Run] = true
				tally.Add(stats.Run{Name: at.dir, Series: at.series, Decision: run.Decision, Replayed: run.replayed})
			}
		}
	}
	report := tally.Report()
	if report.Runs == 0 {
		first := report.SetApart[0]
		return nil, fmt.Errorf("no run can be used: %s is %s: %s; record runs again", first.Run, first.Status, first.Cause)
	}
	return report, nil
}

// runsAtOnce bounds how many decisions are in memory.
const runsAtOnce = 64

// replayedRun is a verified run, without its record, and its verdict under a second policy.
type replayedRun struct {
	record.Verification
	replayed coordinator.Verdict
}

// readAll verifies runs side by side, and returns them in order.
func readAll(ctx context.Context, runs []location, key ed25519.PublicKey, policy *coordinator.Policy) ([]replayedRun, error) {
	all := make([]replayedRun, len(runs))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, at := range runs {
		readers.Go(func() (err error) {
			run := &all[i]
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if run.Verification, err = verify(at.dir, key); err != nil {
				return err
			}
			if run.replayed, err = run.under(policy); err != nil {
				return fmt.Errorf("%s: %w", at.dir, err)
			}
			run.dropPartialCosts()
			run.Record = nil
			return nil
		})
	}
	err := readers.Wait()
	return all, err
}

// under returns the run's verdict under another policy. It is empty without a policy, or without a decision.
func (v replayedRun) under(policy *coordinator.Policy) (coordinator.Verdict, error) {
	if policy == nil || v.Decision == nil {
		return "", nil
	}
	v.Record.Policy = *policy
	e, err := record.Evaluate(v.Record)
	if err != nil {
		return "", err
	}
	return e.Decision.Verdict, nil
}

// dropPartialCosts takes away a reviewer's cost when it is that of only some of its replies.
func (v replayedRun) dropPartialCosts() {
	if v.Decision == nil {
		return
	}
	for i, r := range v.Decision.Reviewers {
		if r.CostUSD > 0 && !v.Record.KnowsCostOf(r.Name) {
			v.Decision.Reviewers[i].CostUSD = 0
		}
	}
}
