package trial

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/review"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/workspace"
	"github.com/gavel/gavel/scorecard"
)

// review runs an arm's reviewers on a task, as gavel run would. Unless m is nil, it meters their calls.
func (t *Trial) review(ctx context.Context, j job, log *callLog, m *meter) (r row, run record.Run, err error) {
	user := t.user.during(j.fix)
	dir, remove, err := user.newTemporaryDir()
	if err != nil {
		return r, run, err
	}
	defer remove()
	if err := t.writeTask(dir, j); err != nil {
		return r, run, err
	}
	s, err := begin(ctx, dir, j.arm)
	if err != nil {
		return r, run, err
	}
	defer s.Close()
	for name, reviewer := range j.arm.config.Reviewers {
		if err := user.addNeighbours(reviewer.Command, dir); err != nil {
			return r, run, err
		}
		if reviewer.Command, err = user.prepareCommand(reviewer.Command, dir); err != nil {
			return r, run, err
		}
		s.Config.Reviewers[name] = reviewer
	}

	progress, started := t.Watch(), time.Now()
	o := runner.Options{Progress: progress, Env: user.environment(git.EnvWithoutRepo())}
	pay := func(call runner.Call) record.Attempt { return call.Make(o.Env) }
	if m != nil {
		pay = func(call runner.Call) record.Attempt { return m.pay(call, o.Env) }
	}
	o.Meter = func(call runner.Call) record.Attempt { return log.answer(call, pay) }
	err = runAnalyzers(ctx, s, j.arm, o)
	analyzing, reports := time.Since(started), slices.Clone(s.Record.Replies)
	log.mask = func(calls []paidCall) error {
		return maskReplies(context.WithoutCancel(ctx), dir, j.arm, reports, calls)
	}
	if err == nil {
		err = runner.Run(ctx, s, o)
		_ = log.keep() // older replies have not yet been masked by these reports; close reports an error in writing
	}
	if progress.Close(); err != nil {
		return r, run, err
	}
	e, err := s.Evaluate()
	if err != nil {
		return r, run, err
	}
	r = rowOf(j, &s.Record, &e.Decision)
	r.Started, r.Seconds = started.UTC(), max(analyzing, log.slowest()).Round(time.Microsecond).Seconds()
	r.Inputs = t.withNewState(log.named.inputs(), j.arm)
	_, r.ReusedCostUSD = log.costs()
	if m != nil && m.refused {
		r.Status, r.Completed, r.cause = overBudget, false, ""
	}
	if ctx.Err() != nil && r.Status != scorecard.OK {
		r.Status, r.cause = interrupted, ""
	}
	run, err = e.Run(nil)
	return r, run, cmp.Or(err, log.dropUnusable(s))
}

// begin opens the task in dir. The arm is as it was read at the start, even if its file is edited during a long trial.
func begin(ctx context.Context, dir string, arm *Arm) (*review.Session, error) {
	s, err := review.Begin(ctx, review.Request{Workspace: workspace.Options{Dir: dir, Base: git.BaseBranch, Head: git.ChangeBranch, Config: arm.file}})
	if err == nil {
		s.Config, s.Record.Policy = arm.config, arm.config.Policy(nil)
		s.Config.Reviewers = maps.Clone(arm.config.Reviewers)
	}
	return s, err
}

// runAnalyzers runs them before any model, since any of them may report a secret that a model's reply quotes.
func runAnalyzers(ctx context.Context, s *review.Session, arm *Arm, o runner.Options) error {
	all := s.Record.Policy.Reviewers
	defer func() { s.Record.Policy.Reviewers = all }()
	s.Record.Policy.Reviewers = maps.Clone(all)
	for _, name := range arm.models() {
		delete(s.Record.Policy.Reviewers, name)
	}
	return runner.Run(ctx, s, o)
}

// maskReplies gives each call the text that a run would keep of its reply, beside the analyzers' reports. It seals a
// record of its own for that, since the review's is still being made.
func maskReplies(ctx context.Context, dir string, arm *Arm, reports []record.Recording, calls []paidCall) error {
	s, err := begin(ctx, dir, arm)
	if err != nil {
		return err
	}
	defer s.Close()
	copied, err := json.Marshal(reports, jsontext.AllowInvalidUTF8(true)) // sealing edits a record in place
	if err = cmp.Or(err, json.Unmarshal(copied, &s.Record.Replies)); err != nil {
		return err
	}
	attempts := make([]record.Attempt, len(calls))
	for i, call := range calls {
		attempts[i].Text = call.Reply
		s.AddRecording(record.Recording{Reviewer: call.Reviewer, Attempts: attempts[i : i+1]})
	}
	if err := s.Seal(); err != nil {
		return err
	}
	for i, attempt := range attempts {
		calls[i].Reply, calls[i].isUnmasked = attempt.Text, false
	}
	return nil
}

// writeTask makes a task's repository in dir. It lacks the old versions of the models' files, so that today's are lent.
func (t *Trial) writeTask(dir string, j job) error {
	parent, err := t.repo.List(j.fix.parent.Tree)
	if err != nil {
		return err
	}
	commit, err := t.repo.List(j.fix.commit.Tree)
	if err != nil {
		return err
	}
	base, head := j.fix.trees(parent, commit)
	for _, model := range j.arm.models() {
		for _, name := range t.user.during(j.fix).filesOf(j.arm.config.Reviewers[model].Command) {
			if !t.underReview[name] {
				delete(base, name)
				delete(head, name)
			}
		}
	}
	if j.kind == scorecard.BugTask {
		base, head = head, base
	}
	return t.repo.NewRepository(dir, base, head)
}

// newTemporaryDir makes a directory whose path says nothing, alone in a parent of its own.
func (c checkout) newTemporaryDir() (dir string, remove func(), err error) {
	if _, inside := c.Relative(files.Resolve(os.TempDir())); inside {
		return "", nil, fmt.Errorf("the temporary directory is in %s, where reviewers would find the fix; set TMPDIR to one outside it", c.Root)
	}
	parent, err := os.MkdirTemp("", "")
	if err != nil {
		return "", nil, fmt.Errorf("cannot make a temporary directory: %w; set TMPDIR", files.Cause(err))
	}
	name := filepath.Base(c.Root) // a reviewer may choose its prompt by that
	if mentions(name, c.fix.giveaways) {
		name = "project"
	}
	dir, remove = filepath.Join(files.Resolve(parent), strings.Repeat("src/", levelsAbove-1), name), func() { _ = os.RemoveAll(parent) } // the system clears what is left
	if err := os.MkdirAll(dir, 0o777); err != nil {
		remove()
		return "", nil, err
	}
	return dir, remove, nil
}

// levelsAbove is how many directories above a task's are its own.
const levelsAbove = 4
