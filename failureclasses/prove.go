package failureclasses

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Prover carries out an Experiment, and returns a Trial for each of its Tests, in order.
type Prover func(Experiment) ([]Trial, error)

// Experiment asks for each of Tests to be run on two trees: the head, and the merge base
// with the files of Remove taken out and those of Overlay copied in from the head.
type Experiment struct {
	Tests           []Test
	Overlay, Remove []string
}

// Trial is how one test did without the fix and with it. For a Test with a Name, each is the result of that test alone.
type Trial struct {
	Before findings.Check `json:"before"`
	After  findings.Check `json:"after"`
}

func (g *gate) fixturesAreProven() error {
	var experiment Experiment
	place := map[Test]int{}
	for i := range g.report.Details {
		d := &g.report.Details[i]
		if g.Prove != nil && g.Policy.Prove.runsOneFile() {
			d.Fixtures = g.fileByFile(d.Fixtures)
		}
		for _, test := range runnable(d.Fixtures) {
			if _, planned := place[test]; !planned {
				place[test], experiment.Tests = len(experiment.Tests), append(experiment.Tests, test)
			}
		}
	}
	if len(experiment.Tests) == 0 || !g.canProve() {
		return nil
	}
	if err := g.planOverlay(&experiment); err != nil {
		return err
	}
	trials, err := g.Prove(experiment)
	if err != nil {
		return fmt.Errorf("proving the fixtures: %w", err)
	}
	if len(trials) != len(experiment.Tests) {
		return fmt.Errorf("proving the fixtures: %d results came back for %d tests", len(trials), len(experiment.Tests))
	}
	for i, c := range g.fixed {
		for j := range g.report.Details[i].Fixtures {
			f := &g.report.Details[i].Fixtures[j]
			if at, ran := place[f.Test]; ran {
				g.judgeTrial(c, f, trials[at])
			}
		}
	}
	return nil
}

// fileByFile replaces each directory of tests with the tests in it that the change adds or edits, if there are any.
func (g *gate) fileByFile(fixtures []FixtureState) []FixtureState {
	split := []FixtureState{}
	for _, f := range fixtures {
		before := len(split)
		for _, file := range pathsAt(g.rewritten, f.Test.Path) {
			if test := (Test{Path: file}); f.Test.Name == "" && !f.Test.isData() && !test.isData() {
				split = append(split, FixtureState{Test: test, Changed: true})
			}
		}
		if len(split) == before {
			split = append(split, f)
		}
	}
	return split
}

// canProve reports whether to run the fixtures, and records a proof that is wanted and cannot be had.
func (g *gate) canProve() bool {
	p := Problem{Code: ProofNotRun, Answer: Fixture, Owner: findings.OwnerHarness}
	switch {
	case g.Prove == nil && !slices.Contains(g.Policy.Require, RequireProof):
		return false
	case len(g.Policy.Prove.Command) == 0:
		p.Message = "The fixture cannot be run, because the policy has no registry.prove.command."
		p.Next = "Set it in the base's .gavel.yaml, as in `prove: {command: [go, test, -json, \"./{dir}\", -run, \"{pattern}\"], report: go-test-json}`."
	case g.Prove == nil:
		p.Message, p.Next = "The policy requires a proof, and the fixture is only declared.", "Run `gavel gate` again with --prove."
	default:
		return true
	}
	g.refuse(g.fixed[0], p)
	return false
}

// runnable returns the fixtures to run: the changed tests or, when only their data has changed, all the tests.
// Data is run only when the class has nothing else.
func runnable(fixtures []FixtureState) []Test {
	var changed, tests, changedTests []Test
	for _, f := range fixtures {
		if f.Changed {
			changed = append(changed, f.Test)
		}
		if !f.Test.isData() {
			tests = append(tests, f.Test)
			if f.Changed {
				changedTests = append(changedTests, f.Test)
			}
		}
	}
	switch {
	case len(changedTests) > 0:
		return changedTests
	case len(changed) > 0 && len(tests) > 0:
		return tests
	}
	return changed
}

// isData reports whether a fixture looks like a test's input or expected output.
func (t Test) isData() bool {
	extensions := []string{
		".csv", ".golden", ".html", ".json", ".jsonl", ".log", ".md", ".png", ".snap", ".tsv", ".txt", ".txtar", ".xml", ".yaml", ".yml",
	}
	stored := containsAny("/"+t.Path+"/", "/testdata/", "/fixtures/", "/goldens/", "/__snapshots__/")
	return t.Name == "" && (slices.Contains(extensions, path.Ext(t.Path)) || stored && (t.Directory || !strings.Contains(path.Base(t.Path), "test")))
}

// planOverlay chooses what the merge base takes from the change: the fixtures, and each new file that is not the fix.
// A directory that is a fixture also loses what the change deletes from it.
func (g *gate) planOverlay(e *Experiment) error {
	sets, err := g.fixtures(g.after, g.fixed)
	if err != nil {
		return err
	}
	isFixture := map[string]bool{}
	var mechanisms []string
	for i, c := range g.fixed {
		mechanisms = append(mechanisms, c.Answers.Mechanism)
		for _, f := range sets[i].found {
			for _, file := range g.footprint(f) {
				isFixture[file] = true
			}
		}
	}
	fix := namesIn(strings.Join(mechanisms, "\n"), g.after)
	for _, f := range g.Change.Files {
		if !isFixture[f.Path] && (f.Status != change.Added || fix.has(f.Path)) {
			continue
		}
		if f.Status != change.Deleted {
			e.Overlay = append(e.Overlay, f.Path)
		}
		if f.Status == change.Deleted || f.Status == change.Renamed {
			e.Remove = append(e.Remove, f.Source())
		}
	}
	return nil
}

func (g *gate) judgeTrial(c *Class, f *FixtureState, t Trial) {
	f.Trial, f.Proven = &t, t.Before.Result == findings.CheckFail && t.After.Result == findings.CheckPass
	switch t.After.Result {
	case findings.CheckPass:
	case findings.CheckFail:
		g.refuse(c, Problem{
			Code: FixtureNotGreen, Answer: Fixture, Output: t.After.Output,
			Message: fmt.Sprintf("%s still fails with the fix.", f.Test),
			Next:    "Make it pass. It runs in a fresh copy of the tree, so whatever git ignores must come from registry.prove.setup.",
		})
	default:
		g.refuse(c, notRun(f.Test, "with", t.After,
			"Name the test as its runner does, and make registry.prove.command run it in a fresh copy of the tree, "+
				"where registry.prove.setup can install what it needs."))
	}
	switch {
	case t.Before.Result == findings.CheckPass:
		g.refuse(c, Problem{
			Code: FixtureNotRed, Answer: Fixture,
			Message: fmt.Sprintf("%s passes without the fix, so it would not have caught the bug.", f.Test),
			Next:    "Make it fail on the old code. If the fix lives in a new file, name that file in Mechanism, so that it is left out of this run.",
		})
	case t.Before.Result != findings.CheckFail && (t.After.Result == findings.CheckPass || t.After.Result == findings.CheckFail):
		g.refuse(c, notRun(f.Test, "without", t.Before,
			"It must fail as a test there. If it needs the fix's new API, test through the old one. "+
				"If it needs a helper that the change edits, move that part to a new file, which is copied in."))
	}
}

func notRun(test Test, side string, check findings.Check, next string) Problem {
	return Problem{
		Code: ProofNotRun, Answer: Fixture, Owner: check.Owner, Output: check.Output, Next: next,
		Message: fmt.Sprintf("%s did not run as a test %s the fix: %s.", test, side, strings.TrimSuffix(check.Summary, ".")),
	}
}
