package review

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/rulings"
	"github.com/gavel/gavel/internal/workspace"
)

// baseRegistry is what the base's registry brings to every review.
type baseRegistry struct {
	classes []failureclasses.Class
	guards  []failureclasses.Guard
}

// readFromBase reads the policy, rulings and guards from the tip of the base.
func (s *Session) readFromBase() error {
	s.Record.Policy = s.Config.Policy(s.expected())
	s.Record.UnreadableFiles = map[string]string{}
	if s.ConfigError != "" {
		s.Record.UnreadableFiles[coordinator.ConfigFile] = s.ConfigError
	}
	if err := s.readRulings(); err != nil {
		return err
	}
	return s.readRegistry()
}

func (s *Session) readRulings() error {
	edited, err := s.Edited(rulings.DefaultPath)
	if err != nil {
		return err
	}
	if edited {
		if _, err := rulingsIn(s.Head); err != nil {
			s.Record.UnreadableFiles[rulings.DefaultPath] = err.Error()
		}
	}
	// A change that mends a damaged file must be able to pass. Without the rulings it is only judged more strictly.
	entries, err := rulingsIn(s.Tip)
	if err != nil && !edited {
		return err
	}
	if path := s.request.Rulings; path != "" {
		more, err := rulings.Read(path)
		if err != nil {
			return err
		}
		entries = append(entries, more...)
	}
	s.Record.Rulings = rulings.InForce(entries, time.Now())
	s.Record.WaitingRulings = s.waitingRulings()
	return nil
}

// waitingRulings returns the ids of the rulings that the change or the working tree adds, and that are not in force.
// A file that cannot be read has none.
func (s *Session) waitingRulings() (ids []string) {
	written, _ := rulingsIn(s.Head)
	if s.Git != nil && !s.Git.Named {
		written, _ = rulings.Read(filepath.Join(s.Root, rulings.DefaultPath))
	}
	if written == nil {
		return nil
	}
	old, _ := rulingsIn(s.Base)
	seen := map[string]bool{}
	for _, ruling := range slices.Concat(s.Record.Rulings, rulings.InForce(old, time.Now())) {
		seen[ruling.ID] = true
	}
	for _, ruling := range rulings.InForce(written, time.Now()) {
		if !seen[ruling.ID] {
			ids, seen[ruling.ID] = append(ids, ruling.ID), true
		}
	}
	return ids
}

func rulingsIn(tree change.Tree) ([]rulings.Entry, error) {
	text, _, err := workspace.ReadText(tree, rulings.DefaultPath, rulings.Limit)
	if err != nil {
		return nil, err
	}
	return rulings.Parse(rulings.DefaultPath, text)
}

// readRegistry turns a registry that cannot be read into a gap, not an error: otherwise the change that
// mends it could not be judged.
func (s *Session) readRegistry() error {
	contents, err := s.Config.Registry.ReadFiles(s.Tip)
	if err != nil {
		return err
	}
	path, found, problem := s.Config.Registry.Locate(contents.Has)
	if found && problem == nil {
		if err := files.Document("a registry").Check(path, int64(len(contents[path]))); err != nil {
			return err
		}
		var registry failureclasses.Registry
		registry, problem = contents.Parse(path)
		s.registry = baseRegistry{registry.Classes, registry.Guards(path)}
	}
	if problem != nil {
		s.Record.GuardProblem = problem.Error()
	}
	return nil
}
