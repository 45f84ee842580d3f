package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/posting"
	"github.com/gavel/gavel/internal/review"
	"github.com/gavel/gavel/internal/workspace"
)

// Job is a whole review of a pull request.
type Job struct {
	Request review.Request
	// Gather adds the replies and checks that the request does not name.
	Gather func(*review.Session) error
	// FailOn outranks the configuration's.
	FailOn coordinator.FailOn
	// Checkout checks out the head, unless the working tree holds it already or it comes from a fork.
	Checkout bool
}

// Review reads the last round and the maintainers' commands, reviews the head and posts the result.
// If it cannot judge, the pull request says so in place of the last verdict.
func (p *Pull) Review(ctx context.Context, job Job) (*posting.Round, error) {
	page, memory, err := p.readOwn(ctx)
	if err != nil {
		return nil, err
	}
	if page.Closed {
		return nil, errors.New("the pull request is closed; reopen it to have it reviewed")
	}
	s, err := p.begin(ctx, page, &job)
	if err != nil {
		// Until the policy is read, a comment may be anyone's, and must change nothing.
		if p.At.Commenter == "" && !errors.Is(err, errOlderHead) {
			p.withdraw(ctx, page.Head)
		}
		return nil, err
	}
	defer s.Close()
	j := &judging{
		Job: job, session: s, baseBranch: page.BaseBranch, roles: p.roles(context.WithoutCancel(ctx)), rulings: s.Record.Rulings, override: s.Record.Override,
	}
	if by := p.At.Commenter; by != "" {
		if why := s.Config.CI.Refusal(by, j.roles); why != "" {
			return nil, fmt.Errorf("the comment from %s starts no review, as %s; have a maintainer comment", by, why)
		}
	}
	if err = p.gather(ctx, j, page, memory); err == nil {
		err = p.conclude(context.WithoutCancel(ctx), j)
	}
	if err != nil && !errors.Is(err, errNewBase) {
		p.withdraw(ctx, page.Head)
	}
	return j.round, err
}

// These end a job that is out of date. It leaves the verdict alone, which may be a later job's.
var (
	errOlderHead = errors.New("this job is not for the pull request's head, so it reviews nothing; see the job for the newest commit")
	errNewBase   = errors.New("the pull request was given another base branch during the review, so no verdict is posted; see the job for that base, or start one")
)

// begin opens the change between the pull request's base and its head.
func (p *Pull) begin(ctx context.Context, page *posting.Page, job *Job) (*review.Session, error) {
	o := &job.Request.Workspace
	if o.Head == "" && cmp.Or(o.Event.Head, page.Head) != page.Head {
		return nil, errOlderHead
	}
	o.Event.Head = page.Head
	if err := p.fetch(ctx, o, page.Pull); err != nil {
		return nil, err
	}
	s, err := review.Begin(ctx, job.Request)
	if errors.Is(err, workspace.ErrEmpty) && o.Base == "" {
		return nil, fmt.Errorf("%w: the pull request changes nothing in %s; push a change, or close it", workspace.ErrEmpty, page.BaseBranch)
	} else if err != nil {
		return nil, err
	}
	if s.Git.Head.ID != page.Head {
		s.Close()
		return nil, errOlderHead
	}
	if s.Record.Brief == "" {
		s.Record.Brief = strings.TrimSpace(page.Title + "\n\n" + page.Description)
	}
	return s, nil
}

// gather has the reviewers and checks answer, knowing the last round.
func (p *Pull) gather(ctx context.Context, j *judging, page *posting.Page, memory *posting.Memory) error {
	if err := p.setStatus(ctx, posting.Status{Commit: page.Head, State: posting.Pending, Description: "Reviewing"}); err != nil {
		return err
	}
	s := j.session
	if j.Checkout && !page.FromFork {
		if err := checkOut(ctx, s.Workspace); err != nil {
			return err
		}
	}
	var err error
	if j.change, err = s.RedactedChange(); err != nil { // blockers know their code in that form
		return err
	}
	last, err := memory.LastRound(page.AsksForReview()) // its replies know nothing of the blockers that are adopted next
	if err != nil {
		return err
	}
	if err := p.adopt(ctx, page, memory, j.change); err != nil {
		return err
	}
	if err := p.takeFixes(ctx, page, memory); err != nil {
		return err
	}
	if _, err := j.follow(page, memory); err != nil {
		return err
	}
	s.Last, j.ruledOut = last, s.Record.Rulings
	err = j.Gather(s)
	if wasAsked := func(r record.Recording) bool { return r.Asked != "" && !r.Reused }; !slices.ContainsFunc(s.Record.Replies, wasAsked) {
		j.ruledOut = last.Record.Rulings
	}
	s.EditPrinted(p.Token.Hide) // they may have found it in a file
	return err
}

// conclude judges and posts.
func (p *Pull) conclude(ctx context.Context, j *judging) error {
	hasNewBase := false
	err := p.publish(ctx, j.change, func(page *posting.Page, memory *posting.Memory) (*posting.Round, error) {
		hasNewBase = page.BaseBranch != j.baseBranch
		if err := p.takeFixes(ctx, page, memory); err != nil {
			return nil, err
		}
		round, err := j.judge(page, memory)
		if isBaseGiven := j.Request.Workspace.Base != ""; err == nil && isBaseGiven {
			err = p.refusePartial(ctx, page, round)
		}
		return round, err
	})
	if err == nil && hasNewBase {
		return errNewBase
	}
	return err
}

// withdraw takes the last verdict off the head, as far as it can: the job has an error of its own to report.
func (p *Pull) withdraw(ctx context.Context, head string) {
	ctx = context.WithoutCancel(ctx)
	if p.DryRun || p.setStatus(ctx, posting.Status{Commit: head, State: posting.Failure, Description: "No verdict: the log says why"}) != nil {
		return
	}
	page, err := p.readNow(ctx)
	if err != nil || page.Summary().ID == 0 {
		return
	}
	if isAnotherJobs := page.Head != head || page.IsPosting(); !isAnotherJobs {
		_ = p.client.SetComment(ctx, page.Summary().ID, page.WithoutVerdict())
	}
}

// PassOn gives a merge queue's commit the result that gavel gave the pull request's head, and reports whether that passes.
// The queue requires the same status as the pull request, and would otherwise wait for it until it timed out.
func (p *Pull) PassOn(ctx context.Context) (passes bool, err error) {
	page, _, err := p.readOwn(ctx)
	if err != nil {
		return false, err
	}
	status := posting.Status{Commit: p.At.Queued, State: posting.Failure, Description: fmt.Sprintf("Pull request %d has not passed", page.Number)}
	if passes = page.HeadPasses(); passes {
		status.State, status.Description = posting.Success, fmt.Sprintf("Pull request %d passed before it joined the queue", page.Number)
	}
	p.Say(status.Description + ".")
	return passes, p.setStatus(ctx, status)
}
