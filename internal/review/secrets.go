package review

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings/reply"
	"github.com/gavel/gavel/internal/config"
)

// sources returns what helps the record to keep secrets out.
func (s *Session) sources() record.Sources {
	sources := record.Sources{
		Scanners: s.SecretScanners(), TreeAt: s.TreeAt, Environment: os.Environ(), OnlyPrinted: s.isOnlyPrinted,
		Checkout: os.DirFS(s.Root), IsCheckedOut: true, OtherVersions: s.OtherVersions,
	}
	if s.Git != nil {
		sources.IsCheckedOut, sources.IsPartialClone = !s.Git.Named, s.Git.IsPartialClone()
		if isLinked := s.Git.GitDir != s.Git.CommonDir; isLinked && filepath.Base(s.Git.CommonDir) == ".git" {
			sources.MainCheckout = os.DirFS(filepath.Dir(s.Git.CommonDir))
		}
	}
	return sources
}

// SecretScanners returns the reviewers on the roster whose name or command names a secret scanner.
func (s *Session) SecretScanners() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Record.Policy.Reviewers)), func(name string) bool {
		launch := s.Config.Reviewers[name].Launch
		isModel := launch.Command != nil && launch.Kind != config.Analyzer
		return isModel || !slices.ContainsFunc(append([]string{name}, launch.Command...), reply.NamesSecretScanner)
	})
}

// EditPrinted applies edit to all that reviewers and checks printed.
func (s *Session) EditPrinted(edit func(string) string) {
	for _, recording := range s.Record.Replies {
		if recording.Baseline != nil {
			recording.Baseline.Text = edit(recording.Baseline.Text)
		}
		for i := range recording.Attempts {
			attempt := &recording.Attempts[i]
			attempt.Text = edit(attempt.Text)
			if attempt.Failure != nil {
				attempt.Failure.Cause = edit(attempt.Failure.Cause)
			}
		}
	}
	for i := range s.Record.Checks {
		check := &s.Record.Checks[i]
		check.Summary, check.Output = edit(check.Summary), edit(check.Output)
	}
}
