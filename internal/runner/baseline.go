package runner

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/process"
)

// needsBaseline reports whether an analyzer that has given a report is to be run on the project without the change too.
// A secret scanner is even if it found nothing, since the change may remove a secret.
func (r *runner) needsBaseline(name string, attempt record.Attempt) bool {
	s := r.session
	if !s.Config.Reviewers[name].Baseline || s.Git == nil {
		return false
	}
	report, err := attempt.Reply()
	isWanted := len(report.Findings) > 0 || slices.Contains(s.SecretScanners(), name)
	return err == nil && report.Status == findings.OK && isWanted
}

// baseline runs an analyzer in a temporary copy of the project without the change. That may fail, as when the change
// mends code that did not load. Only the cause is then kept.
func (r *runner) baseline(ctx context.Context, name string) *record.Attempt {
	failed := func(cause string) *record.Attempt {
		return &record.Attempt{Failure: &record.Failure{Status: findings.Failed, Cause: cause}}
	}
	dir, err := os.MkdirTemp("", "gavel-baseline-")
	if err != nil {
		return failed(err.Error())
	}
	defer os.RemoveAll(dir)
	dir = files.Resolve(dir)
	if err := r.session.WriteWithoutChange(dir); err != nil {
		return failed(err.Error())
	}
	env := r.Env
	if env == nil {
		env = git.EnvWithoutRepo()
	}
	launch := r.session.Config.Reviewers[name].Launch
	result := r.run(ctx, launch, process.Command{Dir: dir, Env: withCommits(env, "")})
	// The same change must give the same run, wherever the copy was.
	for _, printed := range []*[]byte{&result.Stdout, &result.Stderr} {
		*printed = bytes.ReplaceAll(*printed, []byte(dir), []byte(r.session.Root))
	}
	attempt := attemptOf(launch, result)
	if report, _ := attempt.Reply(); report.Status != findings.OK { // attemptOf has met any error
		return failed(cmp.Or(report.Cause, "its report is "+string(report.Status)))
	}
	return &attempt
}
