// Package runner runs a change's configured reviewers and checks side by side.
package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/packet"
	"github.com/gavel/gavel/internal/review"
	"github.com/gavel/gavel/internal/testreport"
)

// Progress is told what each reviewer and check is doing. It is called from several goroutines.
type Progress interface {
	Update(name, state string, done bool)
}

// Options says how reviewers and checks are run.
type Options struct {
	Progress Progress
	// Fresh asks every model again, though an earlier round has a reply that could be reused.
	Fresh bool
	// Env is the reviewers' whole environment; nil is gavel's own.
	Env []string
	// Meter, unless it is nil, is given each call of a model to make, to delay or to refuse.
	Meter func(Call) record.Attempt
}

// Call is one question to a model.
type Call struct {
	Reviewer string
	// Part is the part of the change that it is about, from 1.
	Part int
	// Make asks it, with env as the reviewer's whole environment.
	Make func(env []string) record.Attempt
}

// The most commands that run at once: in all, and for the parts of one reviewer, whose provider limits its rate.
const maxCommands, maxPartsAtOnce = 12, 4

type runner struct {
	Options
	session  *review.Session
	packet   *packet.Packet
	earlier  []func() *record.Stored
	commands slots
	tools    toolTime
	// files holds each model's, as they were before any reviewer ran.
	files  map[string]reviewerFiles
	reader fileReader
	// notCheckedOut, if set, is why a command that reads the working tree is not run: its answer would be about other code.
	notCheckedOut string
}

// slots bounds how many functions run at once.
type slots chan struct{}

func (s slots) do(work func()) {
	s <- struct{}{}
	defer func() { <-s }()
	work()
}

// Run runs every reviewer and check that the session has no answer from, and adds their answers to it.
// When ctx ends it stops them all, and their answers say so.
func Run(ctx context.Context, s *review.Session, o Options) error {
	s.Record.CriteriaAsked = true
	reviewers := s.Unanswered()
	checks := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Config.Checks)), func(name string) bool {
		return s.Checked(name) || s.Config.Checks[name].Command == nil
	})
	r, err := newRunner(ctx, s, reviewers, o)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(reviewers, r.getsPacket) {
		if reviewers, err = r.scanFirst(ctx, reviewers); err != nil {
			return err
		}
		if r.packet, err = s.Packet(); err != nil {
			return err
		}
	}
	answers, errs := make([][]record.Recording, len(reviewers)), make([]error, len(reviewers))
	results := make([]findings.Check, len(checks))
	var running sync.WaitGroup
	for i, name := range reviewers {
		progress := newTally(o.Progress, name, r.partsFor(name))
		running.Go(func() { answers[i], errs[i] = r.askReviewer(ctx, name, progress) })
	}
	for i, name := range checks {
		o.Progress.Update("check "+name, "running", false)
		running.Go(func() { results[i] = r.check(ctx, name, s.Config.Checks[name]) })
	}
	running.Wait()
	s.RecordTreeAfterChecks(outputTest(&s.Config, s.Root, &r.tools))

	for i, name := range reviewers {
		if err := r.record(name, answers[i], errs[i]); err != nil {
			return err
		}
	}
	s.Record.Checks = append(s.Record.Checks, results...)
	return nil
}

// record adds to the session what askReviewer returned.
func (r *runner) record(name string, answers []record.Recording, err error) error {
	if err != nil {
		return fmt.Errorf("reviewer %s: %w", name, err)
	}
	if command := r.session.Config.Reviewers[name].Command; command != nil {
		r.session.Launched(name, command)
	}
	var digests []string
	if r.getsPacket(name) && slices.ContainsFunc(answers, func(answer record.Recording) bool { return !answer.Reused }) {
		digests = r.files[name].digests(r.reader.filesOf(r.session.Config.Reviewers[name].Launch))
	}
	for _, answer := range answers {
		if !answer.Reused {
			answer.Files = digests
		}
		r.session.AddRecording(answer)
	}
	return nil
}

func newRunner(ctx context.Context, s *review.Session, reviewers []string, o Options) (r *runner, err error) {
	r = &runner{Options: o, session: s, commands: make(slots, maxCommands)}
	if r.notCheckedOut, err = s.WhyNotCheckedOut(); err != nil {
		return nil, err
	}
	first := slices.IndexFunc(reviewers, r.getsPacket)
	if first < 0 {
		return r, nil
	}
	waiting := func() { o.Progress.Update(reviewers[first], "waiting for another run on this change", false) }
	if err := s.PrepareToAsk(ctx, waiting); err != nil {
		return nil, err
	}
	s.UsedPacket, r.earlier, r.files = true, s.EarlierRuns(), map[string]reviewerFiles{}
	r.reader.digests, r.reader.env = commandfiles.Digests{}, o.Env
	if r.reader.project, err = s.ProjectID(); err != nil {
		return nil, err
	}
	if r.reader.checkout, err = commandfiles.Open(ctx, s.Root); err != nil {
		return nil, err
	}
	if r.reader.checkout.Outputs = s.OutputDirs(); s.Git != nil {
		r.reader.checkout.Repo = s.Git.Repo
	}
	for _, name := range reviewers {
		if r.getsPacket(name) {
			r.files[name] = r.reader.filesOf(s.Config.Reviewers[name].Launch)
		}
	}
	return r, nil
}

// getsPacket reports whether a reviewer is a model that gavel can run.
func (r *runner) getsPacket(reviewer string) bool {
	launch := r.session.Config.Reviewers[reviewer].Launch
	return launch.Command != nil && launch.Kind != config.Analyzer
}

// partsFor returns how many answers a reviewer is to give.
func (r *runner) partsFor(reviewer string) int {
	if !r.getsPacket(reviewer) {
		return 1
	}
	return r.packet.Parts()
}

func (r *runner) check(ctx context.Context, name string, c config.Check) findings.Check {
	result := findings.Check{Name: name, Result: findings.CheckError, Owner: findings.OwnerHarness, Summary: r.notCheckedOut}
	if r.notCheckedOut == "" {
		r.commands.do(func() {
			r.tools.includeNow()
			defer r.tools.includeNow()
			var tests testreport.Tests
			result, tests = testreport.RunTests(ctx, testreport.Spec{
				Name: name, Command: c.Command, Dir: r.session.Root,
				Report: testreport.Format(c.Report), ReportFile: c.ReportFile, Timeout: c.Timeout.Duration(),
			})
			r.session.KeepTests(name, tests)
		})
	}
	r.Progress.Update("check "+name, string(result.Result), true)
	return result
}
