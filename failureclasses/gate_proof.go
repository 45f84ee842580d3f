package failureclasses

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/internal/treepath"
	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/failureclasses/registry"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// attempt is a fixture that is run to prove one class, and what came of it.
type attempt struct {
	proof.Candidate
	judgedRuns
}

type judgedRuns struct {
	runs proof.Runs
	// oldFailures names the tests that runs leaves out, since they fail on the base too.
	oldFailures []string
	proof.Judgement
}

func (g *gate) fixturesAreProven() error {
	isWanted := g.Prove != nil || slices.Contains(g.Policy.Require, RequireProof)
	if !isWanted {
		return nil
	}
	if label := g.signals.waiver(g.Policy.NoProofLabels); label != "" {
		g.note("The label %q waives the proof.", label)
		g.Prove = nil
		return nil
	}
	chosen, jobs, err := g.chooseJobs()
	if err != nil || len(jobs) == 0 {
		return err
	}
	if g.Prove == nil {
		g.refuseProof(g.fixedClasses[0], Problem{
			Code: ProofNotRun, Owner: findings.OwnerHarness,
			Message: "The policy requires a proof, and the fixture is only declared.", Next: "Run `gavel gate` again with --prove.",
		})
		return nil
	}
	judged, err := g.runJobs(jobs)
	if err != nil {
		return fmt.Errorf("proving the fixtures: %w", err)
	}
	for _, job := range jobs {
		if names := judged[job.Test].oldFailures; len(names) > 0 {
			g.note("The proof leaves out what fails in %s both on the base and with the fix: %s.", job.Test, short(words.Some(names, shownPlaces)))
		}
	}
	for i, c := range g.fixedClasses {
		var attempts []attempt
		for _, candidate := range chosen[i] {
			attempts = append(attempts, attempt{candidate, judged[candidate.Test]})
		}
		g.report.Details[i].record(attempts)
		g.judgeAttempts(c, attempts)
	}
	return nil
}

// chooseJobs returns the fixtures that would prove each class of the fix, and a job for each different one.
func (g *gate) chooseJobs() (chosen [][]proof.Candidate, jobs []proof.Job, err error) {
	seen := map[proof.Test]bool{}
	for i, c := range g.fixedClasses {
		if !slices.ContainsFunc(g.fixedFixtures[i], func(f fixture) bool { return f.changed }) {
			chosen = append(chosen, nil) // that is already a problem
			continue
		}
		if changed, err := g.mechanismIsChanged(c); err != nil {
			return nil, nil, err
		} else if !changed {
			chosen = append(chosen, nil)
			continue
		}
		own, ownJobs, problems, err := g.after.jobsFor(g.Policy.Prove, g.fixedFixtures[i], g.edited.HasFile)
		if err != nil {
			return nil, nil, err
		}
		for _, p := range problems {
			g.refuseProof(c, p)
		}
		for _, job := range ownJobs {
			if !seen[job.Test] {
				seen[job.Test], jobs = true, append(jobs, job)
			}
		}
		chosen = append(chosen, own)
	}
	return chosen, jobs, nil
}

// mechanismIsChanged refuses to prove a class whose Mechanism names files, when the change alters the code of none of them.
// What turns its test red would then be something else, such as an expected value.
func (g *gate) mechanismIsChanged(c *Class) (bool, error) {
	named := g.after.mechanismPaths(c)
	if len(named) == 0 || g.Prove == nil {
		return true, nil
	}
	names := g.after.namesIn(c.Answers.Mechanism, g.after.fileOf(c))
	files := slices.DeleteFunc(slices.Clone(g.touched), func(file string) bool { return !names.Has(file) && !treepath.WithinAny(file, named) })
	if err := cmp.Or(g.before.load(files), g.after.load(files)); err != nil {
		return false, err
	}
	if slices.ContainsFunc(files, func(file string) bool {
		before, after := g.before.contents[file], g.after.contents[file]
		isOfModeAlone := before == after
		return isOfModeAlone || !isSameButForComments(file, before, after)
	}) {
		return true, nil
	}
	g.refuse(c, Problem{
		Code: MechanismUnchanged, Answer: registry.Mechanism,
		Message: fmt.Sprintf("The Mechanism of %s names %s, where this change alters no code.", c.ID, short(strings.Join(treepath.NewSet(named), ", "))),
		Next:    "Fix the bug there. If the fix makes another file use that code, name that file in Mechanism too.",
	})
	return false, nil
}

func (g *gate) runJobs(jobs []proof.Job) (map[proof.Test]judgedRuns, error) {
	fix := g.theFix()
	undo, err := fix.Undo()
	if err != nil {
		return nil, err
	}
	if undo.OtherTests, err = fix.WithoutOtherTests(undo); err != nil {
		return nil, err
	}
	g.report.Undone = slices.DeleteFunc(undo.Paths(), fix.InRegistry)
	judged, err := g.runWithout(fix, undo, jobs)
	if err != nil {
		return nil, err
	}
	// Some tests of a whole file may need the fix's new API, and keep the others from building.
	unbuilt := slices.DeleteFunc(slices.Clone(jobs), func(job proof.Job) bool {
		return job.Test.Name != "" || judged[job.Test].Outcome != proof.NotRunWithoutFix
	})
	if len(unbuilt) == 0 {
		return judged, nil
	}
	shorter, err := fix.WithoutTestsOfNewAPI(undo)
	if err != nil || maps.Equal(shorter, undo.OtherTests) {
		return judged, err
	}
	undo.OtherTests = shorter
	again, err := g.runWithout(fix, undo, unbuilt)
	maps.DeleteFunc(again, func(_ proof.Test, j judgedRuns) bool { return j.Outcome != proof.Proven })
	maps.Copy(judged, again)
	return judged, err
}

func (g *gate) runWithout(fix proof.Fix, undo proof.Undo, jobs []proof.Job) (map[proof.Test]judgedRuns, error) {
	added, err := fix.NewNames(undo, jobs)
	if err != nil {
		return nil, err
	}
	controls, err := fix.Controls(undo)
	if err != nil {
		return nil, err
	}
	runs, err := g.Prove.Run(proof.Request{Jobs: jobs, Undo: &undo, Controls: controls})
	judged := map[proof.Test]judgedRuns{}
	for _, job := range jobs {
		own, oldFailures := runs[job.Test].LessOldFailures(controls)
		judged[job.Test] = judgedRuns{own, oldFailures, own.Judge(job, added, controls)}
	}
	return judged, err
}

// theFix describes the change to package proof.
func (g *gate) theFix() proof.Fix {
	fix := proof.Fix{Files: g.Change.Files, Base: g.MergeBase, Head: g.Head, TestPaths: g.Policy.TestPaths}
	fix.InRegistry = func(file string) bool { return treepath.Within(file, g.after.path) }
	mechanisms := map[string]string{} // by the file that their links start from
	for i, c := range g.fixedClasses {
		mechanisms[g.after.fileOf(c)] += c.Answers.Mechanism + "\n"
		fix.Mechanism += c.Answers.Mechanism + "\n"
		for _, f := range g.fixedFixtures[i] {
			fix.Fixtures = append(fix.Fixtures, f.Test)
		}
	}
	named := map[string]bool{}
	for file, text := range mechanisms {
		names := g.after.namesIn(text, file)
		files := names.FilesOnly()
		for _, changed := range g.touched {
			// A directory that holds the fix may hold its tests too.
			if files.Has(changed) || names.Has(changed) && !g.after.inTestPaths(changed) {
				named[changed] = true
			}
		}
	}
	for _, f := range slices.Concat(g.fixedFixtures...) {
		// A whole file that is one class's fixture stays, even if another's Mechanism names it.
		if f.Name == "" {
			for _, file := range f.files {
				delete(named, file)
			}
		}
	}
	fix.InMechanism = func(file string) bool { return named[file] }
	return fix
}

// record puts the results of attempts among the class's fixtures. One that is a file of a directory is added to them.
func (d *Detail) record(attempts []attempt) {
	for _, a := range attempts {
		i := slices.IndexFunc(d.Fixtures, func(f proof.Fixture) bool { return f.Test == a.Test })
		if i < 0 {
			i, d.Fixtures = len(d.Fixtures), append(d.Fixtures, proof.Fixture{Test: a.Test, Changed: a.Changed})
		}
		d.Fixtures[i].Result = &proof.Result{Before: a.runs.Without.Check, After: a.runs.With.Check}
		d.Fixtures[i].Proven = a.Outcome == proof.Proven
	}
}

// judgeAttempts needs one of a class's attempts to prove the fix. The others may pass without it, but must not be broken with it.
func (g *gate) judgeAttempts(c *Class, attempts []attempt) {
	isProven := slices.ContainsFunc(attempts, func(a attempt) bool { return a.Outcome == proof.Proven })
	// While one test could not give its answer, that another passes without the fix is no fault.
	isOpen := slices.ContainsFunc(attempts, func(a attempt) bool { return a.problem().Code == ProofNotRun })
	for _, a := range attempts {
		with := a.runs.With.Check.Result
		isBroken := a.Kind == proof.IsTest && with != findings.CheckPass && with != findings.CheckSkip
		isExcused := isProven || isOpen && a.Outcome == proof.NotRed
		if isBroken || !isExcused {
			g.refuseProof(c, a.problem())
		}
	}
}

func (g *gate) refuseProof(c *Class, p Problem) {
	p.Answer = registry.Fixture
	if labels := g.Policy.NoProofLabels; p.Code == ProofNotRun && len(labels) > 0 && !g.signals.onFixBranch() {
		p.Next += fmt.Sprintf(" If no test here can show the bug, label the change %q.", labels[0])
	}
	g.refuse(c, p)
}
