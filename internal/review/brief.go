package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/testreport"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan"
)

// cutCard splits --card FILE#ID.
func (r Request) cutCard() (file, id string) {
	at := strings.LastIndexByte(r.Card, '#')
	if at < 0 {
		return r.Card, ""
	}
	return r.Card[:at], r.Card[at+1:]
}

// briefFile returns the file that holds the brief or the card, if there is one.
func (r Request) briefFile() string {
	if file, _ := r.cutCard(); file != "" {
		return file
	}
	return r.Brief
}

// readBrief reads the brief, which may be a card of a plan.
func (s *Session) readBrief() (err error) {
	r := s.request
	file, id := r.cutCard()
	switch {
	case r.Card == "" && r.Brief == "":
		return nil
	case r.Card == "":
		s.Record.Brief, err = files.ReadInput(r.Brief, r.Workspace.Stdin, files.Document("a brief"))
		return err
	case r.Brief != "":
		return errors.New("the card is the brief; give --card or --brief")
	case file == "" || id == "":
		return fmt.Errorf("--card %s is not FILE#ID", r.Card)
	}
	text, err := files.ReadInput(file, r.Workspace.Stdin, files.Document("a plan"))
	if err != nil {
		return err
	}
	card, err := plan.ReadCard(plan.Source{Name: file, Text: text}, id)
	if err != nil {
		return fmt.Errorf("--card: %w", err)
	}
	s.Record.Brief, s.Record.Card = card.Text, &coordinator.Card{ID: card.ID, Files: card.Globs(), PlanCriteria: card.PlanCriteria, IsLast: card.IsLast}
	return nil
}

// recordBrief adds what the criteria and the card are judged by, once the replies and the checks are in.
func (s *Session) recordBrief() error {
	r := &s.Record
	if r.Brief == "" {
		return nil
	}
	if inside, ok := s.Relative(s.request.briefFile()); ok && s.request.briefFile() != files.Stdin {
		r.BriefFile = inside
	}
	if r.Card != nil {
		r.Card.TestPaths = s.Config.Registry.TestPaths.Globs()
	}
	in, err := r.Input()
	if err != nil {
		return err
	}
	named := coordinator.NamedTests(in)
	var quoted []string
	if r.Checks != nil {
		if quoted, err = coordinator.QuotedTests(in, s.Head); err != nil {
			return err
		}
	}
	sources, err := s.testSources(slices.Concat(named, quoted))
	if err != nil {
		return err
	}
	s.recordTests(named, quoted, sources)
	return nil
}

// recordTests lists in each check those of the named tests that passed, and those of the quoted ones that did not.
func (s *Session) recordTests(named, quoted []string, sources map[string]string) {
	reports, all := map[int]testreport.Tests{}, testreport.Tests{}
	for i, check := range s.Record.Checks {
		if tests, kept := s.tests.Load(check.Name); kept {
			reports[i] = tests.(testreport.Tests)
			all = all.With(reports[i])
			// A pass in one check does not make up for a failure in another.
			named = slices.DeleteFunc(named, func(name string) bool { return reports[i].Failed(name, sources) })
		}
	}
	// Several checks may share the tests of a directory between them.
	shared := all.Passed(slices.DeleteFunc(slices.Clone(named), func(name string) bool { return !strings.HasSuffix(name, "/") }), sources)
	for i, tests := range reports {
		check := &s.Record.Checks[i]
		check.Passed, check.NotPassed = tests.Passed(named, sources), tests.NotPassed(quoted, sources)
		if len(tests.Passed([]string{findings.AllTests}, nil)) > 0 {
			check.Passed = slices.Compact(slices.Sorted(slices.Values(append(check.Passed, shared...))))
		}
	}
}

// testSources reads the files of the head that it takes to judge the names of some tests. A name's own file is kept as the name
// spells it, since a runner may leave out its first directories.
func (s *Session) testSources(tests []string) (map[string]string, error) {
	if len(tests) == 0 || s.Record.Checks == nil {
		return nil, nil
	}
	paths, err := s.Head.Paths()
	if err != nil {
		return nil, err
	}
	namesOf := map[string][]string{}
	for _, test := range tests {
		file, _ := testreport.CutFile(test)
		for _, path := range paths {
			if file != "" && strings.HasSuffix("/"+path, "/"+file) && !slices.Contains(namesOf[path], file) {
				namesOf[path] = append(namesOf[path], file)
			}
		}
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		holdsTests := criteria.IsTestFile(path) && !words.ContainsAny("/"+path, "/testdata/", "/fixtures/", "/vendor/", "/node_modules/")
		return !holdsTests && namesOf[path] == nil
	})
	sources := map[string]string{}
	return sources, s.Head.Read(paths, func(path, content string) {
		if slices.ContainsFunc(tests, func(test string) bool { return testreport.IsAbout(test, path, content) }) && !slices.Contains(namesOf[path], path) {
			sources[path] += content
		}
		for _, file := range namesOf[path] {
			sources[file] += content
		}
	})
}

// KeepTests holds a check's tests until it is known which of them the criteria name, or an earlier round saw fail.
// It may be called from several goroutines.
func (s *Session) KeepTests(check string, tests testreport.Tests) { s.tests.Store(check, tests) }
