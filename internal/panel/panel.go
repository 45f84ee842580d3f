// Package panel runs a change's configured reviewers and checks side by side.
package panel

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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
	"github.com/gavel/gavel/internal/testreport"
)

// Progress is told what each reviewer and check is doing. It is called from several goroutines.
type Progress interface {
	Update(name, state string, done bool)
}

// notCheckedOut is why a command that reads the working tree is not run: its answer would be about other code.
const notCheckedOut = "the working tree does not hold the reviewed commit; check it out, or leave out --head"

type panel struct {
	root       string
	packet     *packet.Packet
	checkedOut bool
	progress   Progress
}

// Convene runs every reviewer and check that the session has no answer from, and adds their answers to it.
// When ctx ends it stops them all, and their answers say so.
func Convene(ctx context.Context, s *review.Session, progress Progress) error {
	p, err := newPanel(s, progress)
	if err != nil {
		return err
	}
	reviewers := s.Awaited()
	checks := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Config.Checks)), func(name string) bool {
		return s.Checked(name) || s.Config.Checks[name].Command == nil
	})
	attempts, errs := make([][]record.Attempt, len(reviewers)), make([]error, len(reviewers))
	results := make([]findings.Check, len(checks))
	var running sync.WaitGroup
	for i, name := range reviewers {
		progress.Update(name, "running", false)
		running.Go(func() { attempts[i], errs[i] = p.ask(ctx, name, s.Config.Reviewers[name].Launch) })
	}
	for i, name := range checks {
		progress.Update("check "+name, "running", false)
		running.Go(func() { results[i] = p.check(ctx, name, s.Config.Checks[name]) })
	}
	running.Wait()
	s.NoteTreeLeft(context.WithoutCancel(ctx))

	for i, name := range reviewers {
		if errs[i] != nil {
			return fmt.Errorf("reviewer %s: %w", name, errs[i])
		}
		s.Answer(name, attempts[i]...)
		s.Packeted = s.Packeted || s.Config.Reviewers[name].Command != nil && s.Config.Reviewers[name].Kind != config.Analyzer
	}
	s.Record.Checks = append(s.Record.Checks, results...)
	return nil
}

func newPanel(s *review.Session, progress Progress) (p *panel, err error) {
	p = &panel{root: s.Root, checkedOut: true, progress: progress}
	if s.Git != nil {
		if p.checkedOut, err = s.Git.CheckedOut(); err != nil {
			return nil, err
		}
	}
	p.packet, err = s.Packet()
	return p, err
}

// ask runs one reviewer until it gives a reply that can be used, or may not be asked again.
func (p *panel) ask(ctx context.Context, name string, launch config.Launch) (attempts []record.Attempt, err error) {
	var last findings.Reply
	defer func() { p.progress.Update(name, describe(last), true) }()
	for len(attempts) == 0 || packet.WorthReasking(last) && launch.Kind != config.Analyzer && len(attempts) <= packet.MaxReasks {
		input := ""
		if len(attempts) > 0 {
			p.progress.Update(name, fmt.Sprintf("%s; asking again (%d of %d)", last.Status, len(attempts), packet.MaxReasks), false)
			input = p.packet.Again(name, last)
		} else if launch.Kind != config.Analyzer {
			input = p.packet.For(name)
		}
		attempt, err := p.attempt(ctx, launch, input)
		if err != nil {
			return nil, err
		}
		attempts = append(attempts, attempt)
		if last, err = attempt.Reply(); err != nil {
			return nil, err
		}
	}
	return attempts, nil
}

func (p *panel) attempt(ctx context.Context, launch config.Launch, input string) (record.Attempt, error) {
	failed := func(owner findings.Owner, cause string) *record.Failure {
		return &record.Failure{Status: findings.Failed, Owner: owner, Cause: cause}
	}
	switch {
	case launch.Command == nil:
		absent := record.Absent("it has no command in the configuration")
		absent.Failure.Owner = findings.OwnerHarness
		return absent, nil
	case launch.Kind == config.Analyzer && !p.checkedOut:
		return record.Attempt{Failure: failed(findings.OwnerHarness, notCheckedOut)}, nil
	}
	result := process.Run(ctx, process.Command{
		Args: launch.Command, Dir: p.root, Stdin: []byte(input), Timeout: launch.Timeout.Duration(), MaxStdout: reply.MaxBytes,
	})
	limit := review.ReplyLimit
	if result.Outcome == process.Overflowed {
		return record.Attempt{}, limit.Check("its output", limit.Bytes+1)
	}
	text, err := files.Decode(string(result.Stdout), "its output", limit)
	if err != nil {
		return record.Attempt{}, err
	}
	attempt, err := record.NewAttempt(text)
	if result.Outcome != process.Exited || !launch.Finished(result.ExitStatus) {
		attempt.Failure = failed(owner(result), "it "+result.String()+lastWords(result.Stderr))
	}
	return attempt, err
}

// owner blames the reviewer for a status of its own choosing, and the machine for anything else.
// A shell exits with 126 or 127 when it cannot run a program.
func owner(r process.Result) findings.Owner {
	if r.Outcome == process.Exited && r.ExitStatus != 126 && r.ExitStatus != 127 {
		return findings.OwnerReviewer
	}
	return findings.OwnerEnv
}

// lastWords returns the last line of a failed reviewer's standard error, which usually says why.
func lastWords(stderr []byte) string {
	said := strings.TrimSpace(record.Redact(string(stderr)))
	if said == "" {
		return ""
	}
	return " (" + findings.Shorten(strings.TrimSpace(said[strings.LastIndexByte(said, '\n')+1:]), 200) + ")"
}

func describe(r findings.Reply) string {
	switch {
	case r.Status != findings.OK:
		return string(cmp.Or(r.Status, findings.Failed))
	case len(r.Findings) == 1:
		return "finished, 1 finding"
	}
	return fmt.Sprintf("finished, %d findings", len(r.Findings))
}

func (p *panel) check(ctx context.Context, name string, c config.Check) findings.Check {
	result := findings.Check{Name: name, Result: findings.CheckError, Owner: findings.OwnerHarness, Summary: notCheckedOut}
	if p.checkedOut {
		result = testreport.Run(ctx, testreport.Spec{
			Name: name, Command: c.Command, Dir: p.root, Report: testreport.Format(c.Report), ReportFile: c.ReportFile, Timeout: c.Timeout.Duration(),
		})
	}
	p.progress.Update("check "+name, string(result.Result), true)
	return result
}
