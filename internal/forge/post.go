package forge

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/posting"
	"github.com/gavel/gavel/internal/words"
)

// Post publishes a recorded run, and returns its decision.
func (p *Pull) Post(ctx context.Context, run *record.Stored, failOn coordinator.FailOn) (*coordinator.Decision, error) {
	d, err := record.DecodeDecision(run.Run.Decision)
	if err != nil {
		return nil, err
	}
	if d.Change.Commit == "" {
		return nil, errors.New("the run is of uncommitted work or of a patch; commit and push the change, and review it again")
	}
	next, err := run.NextRound()
	if err != nil {
		return nil, err
	}
	in, err := run.Record.Input()
	if err != nil {
		return nil, err
	}
	round := &posting.Round{Record: run.Record, Input: in, Decision: d, Next: *next, Passes: d.ExitStatus(failOn) == 0, RuledOut: run.Record.Rulings}
	return d, p.publish(ctx, run.Record.Change, func(page *posting.Page, memory *posting.Memory) (*posting.Round, error) {
		if memory.Previous != nil && run.Record.Previous == nil {
			if err := run.Record.RequireScanners(memory.Previous.ReportedSecrets); err != nil {
				return nil, err
			}
		}
		return round, p.refusePartial(ctx, page, round)
	})
}

// refusePartial refuses a round that would pass the head, though its base leaves out some of the pull request's commits.
func (p *Pull) refusePartial(ctx context.Context, page *posting.Page, round *posting.Round) error {
	change := round.Decision.Change
	if !round.Passes || page.Outdates(round) {
		return nil
	}
	if isWhole, err := p.client.BranchHas(ctx, page.BaseBranch, change.MergeBase); isWhole || err != nil {
		return failedTo("compare the review's base with "+page.BaseBranch, err)
	}
	return fmt.Errorf("the review starts from %.12s, which is not on %s, so it leaves out part of the pull request; review it with that branch as the base",
		change.MergeBase, page.BaseBranch)
}

// judge returns the round to post to a page. It is asked again whenever another job has posted first.
type judge func(*posting.Page, *posting.Memory) (*posting.Round, error)

// errGaveWay ends a try at posting that found another job ahead of it.
var errGaveWay = errors.New("other jobs keep posting to this pull request; run this one again when they have finished")

// publish posts the round that judge gives for the change c, and tries again while it gives way.
func (p *Pull) publish(ctx context.Context, c change.Change, judge judge) error {
	err := errGaveWay
	for try := 0; try < maxTries && errors.Is(err, errGaveWay); try++ {
		err = p.tryToPublish(ctx, c, judge)
	}
	return err
}

func (p *Pull) tryToPublish(ctx context.Context, c change.Change, judge judge) error {
	page, memory, err := p.readOwn(ctx)
	if err != nil {
		return err
	}
	if err := p.adopt(ctx, page, memory, c); err != nil {
		return err
	}
	round, err := judge(page, memory)
	if err != nil {
		return err
	}
	if page.Outdates(round) {
		return p.postLate(ctx, page, memory, round)
	}
	plan, err := page.Plan(round, memory, p.writer())
	if err != nil {
		return err
	}
	return p.write(ctx, page, plan)
}

func (p *Pull) writer() posting.Writer {
	return posting.Writer{Dialect: p.client.Dialect(), Job: rand.Text(), Hide: p.Token.Hide}
}

// postLate keeps the new blockers of a round that the pull request has moved on from.
func (p *Pull) postLate(ctx context.Context, page *posting.Page, memory *posting.Memory, round *posting.Round) (err error) {
	commit := round.Decision.Change.Commit
	p.Say(fmt.Sprintf("No verdict is posted: the review is of %.12s, and the pull request now has %.12s for %s.", commit, page.Head, page.BaseBranch))
	plan, err := page.PlanLate(round, memory, p.writer())
	if plan == nil {
		return err
	}
	// A recorded run may be of any commit at all.
	if wasHead := round.BaseBranch != "" || slices.Contains(page.Heads, commit); !wasHead {
		if isEarlier, err := p.client.BranchHas(ctx, page.Head, commit); !isEarlier {
			return failedTo(fmt.Sprintf("look for %.12s in the pull request", commit), err)
		}
	}
	p.Say("Its blockers are kept for the next review.")
	// This job's pipeline is not the head's.
	outside, err := p.sibling(p.At.Number)
	if err != nil {
		return err
	}
	return outside.write(ctx, page, plan)
}

func (p *Pull) write(ctx context.Context, page *posting.Page, plan *posting.Plan) error {
	if p.DryRun {
		lines, err := p.lines(ctx, page, plan)
		if err == nil {
			p.report("Would post", plan, len(lines.Add), len(lines.Resolve))
		}
		return failedTo("read the comments on lines", err)
	}
	ctx = context.WithoutCancel(ctx) // a signal must not stop a post between its summary and its status
	err := p.claim(ctx, page, plan)
	if err == nil {
		err = p.writeAll(ctx, page, plan)
	}
	if err != nil && !errors.Is(err, errGaveWay) {
		_ = p.setStatus(ctx, plan.Failed()) // if this fails too, the status stays pending
	}
	return err
}

// claim writes the pending status, and makes sure that no other job is ahead.
func (p *Pull) claim(ctx context.Context, page *posting.Page, plan *posting.Plan) error {
	if err := p.setStatus(ctx, plan.Pending); err != nil {
		return err
	}
	for try := 1; ; try++ {
		switch err := p.readStatuses(ctx, page); {
		case err != nil:
			return err
		case !page.IsAhead(plan):
			return errGaveWay
		case page.Shows(plan.Ticket):
			return nil
		case try == maxTries:
			return fmt.Errorf("the status that gavel wrote is not listed as %s's, so no later job would trust it; use the token of another account", p.self)
		}
		if err := p.wait(ctx, time.Second); err != nil {
			return err
		}
	}
}

func (p *Pull) writeAll(ctx context.Context, page *posting.Page, plan *posting.Plan) error {
	err := p.untilKnown(ctx, func() (err error) {
		if page.Comments, err = p.client.Comments(ctx); err != nil {
			return err
		}
		return p.client.SetComment(ctx, page.Summary().ID, plan.Summary)
	})
	if err != nil {
		return failedTo("write the summary comment", err)
	}
	plan.Ticket.Earlier = "" // the summary holds the new memory

	if plan.AddsLabel {
		if err := p.untilKnown(ctx, func() error { return p.client.AddLabel(ctx) }); err != nil {
			return failedTo("add the label "+posting.Label, err)
		}
	}
	var lines posting.Lines
	err = p.untilKnown(ctx, func() (err error) {
		if lines, err = p.lines(ctx, page, plan); err != nil {
			return err
		}
		return p.writeLines(ctx, plan.Commit, lines)
	})
	if err == nil && plan.OpensBlocker {
		err = p.untilKnown(ctx, func() error { return p.client.KeepHead(ctx, plan.Commit) })
	}
	if err != nil {
		return failedTo("comment on lines", err)
	}
	resolved := p.resolve(ctx, lines.Resolve)

	if err := p.readStatuses(ctx, page); err != nil {
		return err
	} else if page.IsSuperseded(plan) {
		return errGaveWay
	}
	if err := p.keepOthersFailure(ctx, page, plan); err != nil {
		return err
	}
	if err = p.setStatus(ctx, plan.Final); err == nil {
		p.report("Posted", plan, len(lines.Add), resolved)
	}
	return err
}

// lines returns what a plan does on the lines of the diff.
func (p *Pull) lines(ctx context.Context, page *posting.Page, plan *posting.Plan) (posting.Lines, error) {
	if plan.Round == nil {
		return posting.Lines{}, nil
	}
	threads, err := p.client.Threads(ctx)
	return page.Lines(plan.Round, threads, p.writer()), err
}

func (p *Pull) writeLines(ctx context.Context, commit string, lines posting.Lines) error {
	for _, thread := range lines.Edit {
		if err := p.client.EditThread(ctx, thread); err != nil {
			return err
		}
	}
	if lines.Add == nil {
		return nil
	}
	return p.client.AddThreads(ctx, commit, lines.Add)
}

// keepOthersFailure withholds a success while another open pull request with the same head has not passed.
// A status belongs to the commit, so it would pass both.
func (p *Pull) keepOthersFailure(ctx context.Context, page *posting.Page, plan *posting.Plan) error {
	if plan.Final.State != posting.Success {
		return nil
	}
	for _, number := range page.OthersNotPassed() {
		other, _, err := p.readOther(ctx, number)
		if err != nil {
			return err
		}
		if !other.Closed && other.Head == page.Head {
			plan.WaitFor(number)
			p.Say(fmt.Sprintf("Pull request %d has the same head, and so the same status, and has not passed. Get it to pass or close it, and then run this job again.", number))
			break
		}
	}
	return nil
}

// untilKnown repeats a step that reads what is there and adds what is not, while the outcome of adding is unknown.
func (p *Pull) untilKnown(ctx context.Context, step func() error) error {
	err := step()
	for try := 1; try < maxTries && errors.Is(err, errUnknownOutcome); try++ {
		if err = p.wait(ctx, time.Second<<try); err == nil {
			err = step()
		}
	}
	return err
}

// resolve resolves threads as far as the forge and the token allow, and returns how many. One left open passes nothing.
func (p *Pull) resolve(ctx context.Context, threads []posting.Thread) int {
	for i, thread := range threads {
		if err := p.client.Resolve(ctx, thread); errors.Is(err, errors.ErrUnsupported) {
			return i
		} else if err != nil {
			p.Say(fmt.Sprintf("gavel could not resolve %s: %v.", words.Count(len(threads)-i, "thread"), err))
			return i
		}
	}
	return len(threads)
}

func (p *Pull) report(verb string, plan *posting.Plan, added, resolved int) {
	p.Say(fmt.Sprintf("%s the summary, %s on lines, %s and the status %s on %.12s.",
		verb, words.Count(added, "new comment"), words.Count(resolved, "resolved thread"), plan.Final.State, plan.Commit))
}
