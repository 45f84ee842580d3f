package runner

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/packet"
	"github.com/gavel/gavel/internal/process"
	"github.com/gavel/gavel/internal/review"
)

// askReviewer returns a model's answer to each part of the change, or another reviewer's one answer.
func (r *runner) askReviewer(ctx context.Context, name string, progress *tally) ([]record.Recording, error) {
	if !r.getsPacket(name) {
		answer := record.Recording{Reviewer: name, Attempts: []record.Attempt{r.attempt(ctx, name, "", r.Env)}}
		if r.needsBaseline(name, answer.Attempts[0]) {
			progress.note(answer, "running without the change")
			answer.Baseline = r.baseline(ctx, name)
		}
		progress.finish(answer)
		return []record.Recording{answer}, nil
	}
	answers, errs := make([]record.Recording, r.packet.Parts()), make([]error, r.packet.Parts())
	parts := make(slots, maxPartsAtOnce)
	var running sync.WaitGroup
	for i := range answers {
		running.Go(func() {
			parts.do(func() { answers[i], errs[i] = r.askPart(ctx, name, i+1, progress) })
			progress.finish(answers[i])
		})
	}
	running.Wait()
	return answers, cmp.Or(errs...)
}

// askPart reuses a model's answer to one part, or asks until there is no reason to ask again.
func (r *runner) askPart(ctx context.Context, name string, part int, progress *tally) (answer record.Recording, err error) {
	answer.Reviewer = name
	if r.session.Record.Split != nil {
		answer.Part = part
	}
	if answer.Asked, err = r.packet.Digest(name, part); err != nil {
		return answer, err
	}
	switch old, err := r.reusable(answer, progress); {
	case err != nil:
		return answer, err
	case old != nil:
		return *old, nil
	}
	var request packet.Request
	for {
		answer.Attempts = append(answer.Attempts, r.callModel(ctx, name, part, request))
		next, err := r.session.FollowUp(answer)
		if request = next.Request; request == "" {
			return answer, err
		}
		progress.note(answer, next.Why+"; asking again")
	}
}

func (r *runner) callModel(ctx context.Context, name string, part int, request packet.Request) record.Attempt {
	ask := func(env []string) record.Attempt {
		return r.attempt(ctx, name, r.packet.Again(name, part, request), env)
	}
	if r.Meter == nil {
		return ask(r.Env)
	}
	return r.Meter(Call{Reviewer: name, Part: part, Make: ask})
}

func (r *runner) attempt(ctx context.Context, name, input string, env []string) record.Attempt {
	launch := r.session.Config.Reviewers[name].Launch
	switch {
	case launch.Command == nil:
		absent := record.Absent("it has no command in the configuration")
		absent.Failure.Owner = findings.OwnerHarness
		return absent
	case launch.Kind == config.Analyzer && r.notCheckedOut != "":
		return record.Attempt{Failure: &record.Failure{Status: findings.Failed, Owner: findings.OwnerHarness, Cause: r.notCheckedOut}}
	}
	if launch.Kind == config.Analyzer {
		r.tools.includeNow()
		defer r.tools.includeNow()
		env = withCommits(env, r.session.CommitRange())
	}
	return attemptOf(launch, r.run(ctx, launch, process.Command{Dir: r.session.Root, Env: env, Stdin: []byte(input)}))
}

// withCommits adds the variable that tells an analyzer the change's commits. A nil env is gavel's own.
func withCommits(env []string, commits string) []string {
	if env == nil {
		env = os.Environ()
	}
	return append(slices.Clip(env), "GAVEL_COMMITS="+commits)
}

// run starts a reviewer's program, with the directory, environment and input of c.
func (r *runner) run(ctx context.Context, launch config.Launch, c process.Command) (result process.Result) {
	c.Args, c.Timeout, c.MaxStdout = launch.Command, launch.Timeout.Duration(), reply.MaxBytes
	r.commands.do(func() { result = process.Run(ctx, c) })
	return result
}

func attemptOf(launch config.Launch, result process.Result) record.Attempt {
	attempt, err := readOutput(result)
	if err != nil { // the other reviewers' replies have been paid for, and must not be lost with this one
		cause, _, _ := strings.Cut(err.Error(), "; ")
		return record.Attempt{Failure: &record.Failure{Status: findings.Failed, Owner: findings.OwnerReviewer, Cause: cause}}
	}
	attempt.Failure = review.Failure(launch, result)
	return attempt
}

// readOutput reads what a reviewer printed. The error is for output that is over a limit.
func readOutput(result process.Result) (record.Attempt, error) {
	limit := review.ReplyLimit
	if result.Outcome == process.Overflowed {
		return record.Attempt{}, limit.Check("its output", limit.Bytes+1)
	}
	text, err := files.Decode(string(result.Stdout), "its output", limit)
	if err != nil {
		return record.Attempt{}, err
	}
	return record.NewAttempt(text)
}
