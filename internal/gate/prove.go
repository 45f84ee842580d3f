package gate

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/gate/inplace"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/testreport"
)

// prover runs fixtures on the trees of one repository. An interruption is an error, never a result.
type prover struct {
	repo *git.Repo
	// base and head are the ids of the trees before and after the fix.
	base, head string
	// inPlace uses the checkout in place of temporary trees. own holds the command's own files there.
	inPlace bool
	own     []string
	// notes is what the report should say about the runs.
	notes []string
}

// stage is where tests run. It shows one tree at a time.
type stage interface {
	Show(index int) error
	Dir() string
	// Close returns a sentence for the user, or "".
	Close() (note string, err error)
}

func (p *prover) prove(ctx context.Context, request proof.Request) (runs []proof.Runs, err error) {
	trees, err := p.trees(request)
	if err != nil {
		return nil, err
	}
	where, err := p.openStage(ctx, trees, request.Jobs)
	if err != nil {
		return nil, err
	}
	defer func() {
		note, closeErr := where.Close()
		if err = errors.Join(closeErr, err); note != "" {
			p.notes = append(p.notes, note)
		}
	}()
	runs = make([]proof.Runs, len(request.Jobs))
	// runOn shows a tree if any job is wanted there, and calls run for each of those.
	runOn := func(tree int, isWanted func(proof.Runs) bool, run func(testRunner, proof.Job, *proof.Runs)) {
		if err != nil || !slices.ContainsFunc(runs, isWanted) {
			return
		}
		if err = where.Show(tree); err != nil {
			return
		}
		runner := testRunner{dir: where.Dir(), setups: map[*proof.Recipe]findings.Check{}}
		for i, job := range request.Jobs {
			if isWanted(runs[i]) {
				run(runner, job, &runs[i])
			}
		}
		err = ctx.Err()
	}
	always := func(proof.Runs) bool { return true }
	runControls := func(followHead bool) (ran bool) {
		for i, control := range request.Controls {
			isNeeded := func(r proof.Runs) bool { return control.FollowsHead() == followHead && r.Needs(request.Controls, i) }
			runOn(1+i, isNeeded, func(runner testRunner, job proof.Job, r *proof.Runs) {
				r.Controls = append(r.Controls, make([]proof.Run, len(request.Controls)-len(r.Controls))...)
				r.Controls[i], ran = runner.run(ctx, job), true
			})
		}
		return ran
	}
	if request.Undo != nil {
		runOn(0, always, func(runner testRunner, job proof.Job, r *proof.Runs) {
			r.Without = runner.run(ctx, job)
			way := newFixFiles(p.repo.Root, request.Undo.Paths()).reachedBy(ctx, runner.dir, job.Recipe.Command)
			if !p.inPlace || way == proof.InstalledCopy {
				r.LeadsToCheckout = way
			}
		})
		runControls(false)
		needsSecondRun := func(r proof.Runs) bool { return r.NeedsSecondRun(request.Controls) }
		runOn(0, needsSecondRun, func(runner testRunner, job proof.Job, r *proof.Runs) { r.WithoutAgain = runner.run(ctx, job) })
	}
	runOnHead := func(runner testRunner, job proof.Job, r *proof.Runs) { r.With = runner.run(ctx, job) }
	runOn(len(trees)-1, always, runOnHead)
	if runControls(true) && p.inPlace {
		// The head comes last, so that what its setup builds is what a checkout is left with.
		runOn(len(trees)-1, always, runOnHead)
	}
	return runs, err
}

// trees returns the tree without the fix and the controls, if there is a fix to undo, and then the head.
func (p *prover) trees(request proof.Request) ([]git.Listing, error) {
	head, err := p.repo.List(p.head)
	if err != nil || request.Undo == nil {
		return []git.Listing{head}, err
	}
	base, err := p.repo.List(p.base)
	if err != nil {
		return nil, err
	}
	trees := []git.Listing{withoutFix(base, head, *request.Undo)}
	for _, control := range request.Controls {
		tree := trees[0].Clone()
		if control.IsOfHead() {
			tree = head.Clone()
		} else if control.Probe == proof.OnBase {
			tree = base
		}
		tree.Take(head, control.Kept)
		tree.Take(trees[0], control.Unswitched)
		for name, content := range control.Rewrite {
			if hasRoomFor(tree, name) {
				tree.Rewrite(name, content)
			}
		}
		trees = append(trees, tree)
	}
	return append(trees, head), nil
}

// hasRoomFor reports whether a file can be written without replacing a link, a directory, or a file that is above it.
func hasRoomFor(tree git.Listing, name string) bool {
	if _, exists := tree[name]; exists {
		return !tree.IsLink(name)
	}
	for other := range tree {
		if strings.HasPrefix(name, other+"/") || strings.HasPrefix(other, name+"/") {
			return false
		}
	}
	return true
}

func withoutFix(base, head git.Listing, undo proof.Undo) git.Listing {
	tree := head.Clone()
	tree.Take(base, undo.Revert)
	for name, content := range undo.Rewrite {
		tree.Rewrite(name, content)
	}
	for name, content := range undo.OtherTests {
		tree.Rewrite(name, content)
	}
	return tree
}

func (p *prover) openStage(ctx context.Context, trees []git.Listing, jobs []proof.Job) (stage, error) {
	var links, reports []string
	for _, job := range jobs {
		links, reports = append(links, job.Recipe.Link...), append(reports, path.Join(projectOf(p.repo.Root, job), filepath.ToSlash(job.Recipe.ReportFile)))
	}
	if p.inPlace {
		return inplace.Open(ctx, p.repo, inplace.Options{Trees: trees, Own: p.own, Reports: reports})
	}
	return newTemporaryTree(p.repo, trees, links)
}

// detachedEnvironment returns gavel's environment without the variables that git sets for a hook. With them, a fixture that runs git
// would act on the user's repository and index.
func detachedEnvironment() []string {
	return git.EnvWithoutRepo("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH")
}

// testRunner runs tests on one tree.
type testRunner struct {
	dir string
	// setups holds the result of each recipe's setup, once that has run.
	setups map[*proof.Recipe]findings.Check
}

func (r testRunner) run(ctx context.Context, job proof.Job) proof.Run {
	run := r.test(ctx, job)
	// The report may be posted as a comment, where CI does not mask secrets.
	run.Check.Summary, run.Check.Output = record.Redact(run.Check.Summary), record.Redact(run.Check.Output)
	for i, name := range run.Check.Failed {
		run.Check.Failed[i] = record.Redact(name)
	}
	for i, c := range run.Cases {
		run.Cases[i].Name, run.Cases[i].Output = record.Redact(c.Name), record.Redact(c.Output)
	}
	return run
}

func (r testRunner) test(ctx context.Context, job proof.Job) proof.Run {
	spec, err := r.specOf(job)
	if err != nil {
		return proof.Run{Check: findings.Check{Name: job.Test.String(), Result: findings.CheckError, Owner: findings.OwnerHarness, Summary: err.Error()}}
	}
	if _, done := r.setups[job.Recipe]; !done {
		r.setups[job.Recipe] = r.setUp(ctx, job.Recipe.Setup, spec)
	}
	if setup := r.setups[job.Recipe]; setup.Result != findings.CheckPass {
		return proof.Run{Check: setup}
	}
	run := testreport.RunCases(ctx, spec)
	if spec.Report == testreport.JestJSON && run.Check.Result == findings.CheckError && strings.Contains(run.Check.Output, "JSON.stringify") {
		return runJestWithoutDetails(ctx, spec, run)
	}
	return run
}

func (r testRunner) specOf(job proof.Job) (testreport.Spec, error) {
	var timeout config.Timeout
	if job.Recipe.Timeout != "" {
		if err := timeout.UnmarshalText([]byte(job.Recipe.Timeout)); err != nil {
			return testreport.Spec{}, fmt.Errorf("registry.prove.timeout: %w", err)
		}
	}
	project := projectOf(r.dir, job)
	command, err := expand(job, project)
	dir := filepath.Join(r.dir, project)
	return testreport.Spec{
		Name: job.Test.String(), Command: withAbsolutePythonPath(command, dir), Dir: dir, Env: detachedEnvironment(), Timeout: timeout.Duration(),
		Report: testreport.Format(job.Recipe.Report), ReportFile: job.Recipe.ReportFile,
		Only: testreport.Selection{Name: job.Test.Name, Holds: job.Holds},
	}, err
}

// setUp runs a setup command at the root of the tree. If that fails, the result is an error, and never a failed test.
func (r testRunner) setUp(ctx context.Context, command []string, test testreport.Spec) findings.Check {
	if len(command) == 0 {
		return findings.Check{Result: findings.CheckPass}
	}
	check := testreport.Run(ctx, testreport.Spec{
		Name: "setup", Command: command, Dir: r.dir, Env: test.Env, Timeout: test.Timeout, Report: testreport.ExitCode,
	})
	if check.Result != findings.CheckPass {
		check.Result, check.Owner, check.Summary = findings.CheckError, findings.OwnerEnv, "registry.prove.setup "+check.Summary
	}
	return check
}
