package proof

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Outcome says whether a fixture's runs prove the fix, and if not, why. The zero value proves nothing.
type Outcome int8

// The outcomes.
const (
	// NotRunWithFix and NotRunWithoutFix are for a run that gave neither a pass nor a failed test.
	NotRunWithFix Outcome = iota
	NotRunWithoutFix
	// NotGreen is for a fixture that fails with the fix, and NotRed for one that passes without it.
	NotGreen
	NotRed
	// LoadsCheckout is NotRed, where the run may have loaded the fix from the user's checkout.
	LoadsCheckout
	// RedOnlyOnce is for a test that failed without the fix, and not when it was run again.
	RedOnlyOnce
	// RedTestNotPassed is for a test that fails without the fix and, with it, is skipped, absent or passes only on a retry.
	RedTestNotPassed
	// NamedTestNotSeen is for a failure that gives only an exit status, and may be another test's.
	NamedTestNotSeen
	// NeedsNewName is for a test that has used a name that the fix adds by the time it fails.
	NeedsNewName
	// OnlyUnderTest is for a test that needs an edit which depends on whether the code is under test.
	OnlyUnderTest
	// NotRunWithSwitch is for a test that did not run once the source had both the old code and the new.
	NotRunWithSwitch
	// NoSwitch is for a test that needs an edit which gavel cannot put beside the old code, and so may only read it.
	NoSwitch
	// DoesNotRunFix is for a test that does the same whichever code runs, once the text of the source is the same.
	DoesNotRunFix
	// RedFromOtherFiles is for a test that does not fail in a control that keeps other files.
	RedFromOtherFiles
	Proven
)

// Judgement is the Outcome of a fixture's runs.
type Judgement struct {
	Outcome Outcome
	// Case is the test that failed without the fix, if one did. Name is the one that it lacked, for NeedsNewName.
	Case Case
	Name string
	// Files are those that the control kept, for RedFromOtherFiles, or that have NoSwitch. Check is the run, for NotRunWithSwitch.
	Files []string
	Check findings.Check
}

// Judge decides whether one and the same test of the job failed twice without the fix and passed with it.
func (r Runs) Judge(job Job, added NewNames, controls []Control) Judgement {
	switch with, without := r.With.Check.Result, r.Without.Check.Result; {
	case with == findings.CheckFail:
		return Judgement{Outcome: NotGreen}
	case with != findings.CheckPass:
		return Judgement{Outcome: NotRunWithFix}
	case without == findings.CheckPass && r.LeadsToCheckout != "" && !r.loadsTree(controls):
		return Judgement{Outcome: LoadsCheckout}
	case without == findings.CheckPass:
		return Judgement{Outcome: NotRed}
	}
	with := r.With.byName()
	best := Judgement{Outcome: NotRunWithoutFix}
	for _, c := range r.Without.cases() {
		if c.Result != findings.CheckFail {
			continue
		}
		j := Judgement{Case: c}
		switch {
		case !r.failsAgain(controls, c):
			j.Outcome = RedOnlyOnce
		case !allPass(with[c.Name]):
			j.Outcome = RedTestNotPassed
		case len(r.Without.Cases) == 0 && job.didNotBuild(c.Output):
			j.Outcome = NotRunWithoutFix
		case len(r.Without.Cases) == 0 && !job.showsNamedTestFailed(c):
			j.Outcome = NamedTestNotSeen
		default:
			j = r.judgeCause(c, job, added, controls)
		}
		if j.Outcome == Proven {
			return j
		}
		if j.Outcome > best.Outcome {
			best = j
		}
	}
	return best
}

// NeedsSecondRun reports whether the job must run without the fix once more, after its controls. A test that failed again on the
// old code of one has failed twice. Of any other, only a plain run tells whether it is flaky or reads the source.
func (r Runs) NeedsSecondRun(controls []Control) bool {
	return slices.ContainsFunc(r.Without.cases(), func(c Case) bool { return c.Result == findings.CheckFail && !r.failsAgain(controls, c) })
}

// failsAgain goes by the plain run, if there was one, or else by the old code of a pair.
func (r Runs) failsAgain(controls []Control, c Case) bool {
	if i := r.pairFor(controls, c); i >= 0 && r.WithoutAgain.Check.Result == "" {
		return r.inControl(i).resultOf(c) == findings.CheckFail
	}
	return hasFailure(r.WithoutAgain.byName()[c.Name])
}

// loadsTree reports whether the job was seen to need the tree's own copy of the fixed code.
func (r Runs) loadsTree(controls []Control) bool {
	i := slices.IndexFunc(controls, func(c Control) bool { return c.Probe == Unloadable })
	return i >= 0 && slices.Contains([]findings.CheckResult{findings.CheckFail, findings.CheckError}, r.inControl(i).Check.Result)
}

// inControl returns the zero Run for a control that was not run.
func (r Runs) inControl(i int) Run {
	if i < len(r.Controls) {
		return r.Controls[i]
	}
	return Run{}
}

// judgeCause judges a test that failed twice without the fix and passed with it.
func (r Runs) judgeCause(c Case, job Job, added NewNames, controls []Control) Judgement {
	if name := added.neededBy(c, added.reachedBy(c, job, added.support)); name != "" {
		return Judgement{Outcome: NeedsNewName, Case: c, Name: name}
	}
	code := codeOf(added.reachedBy(c, job, added.allSupport))
	for i, control := range controls {
		run := r.inControl(i)
		results := run.byName()[c.Name]
		didNotRun := run.Check.Result == findings.CheckError || slices.Contains(results, findings.CheckError)
		isExcused := didNotRun && control.MayNotRun && !holdsAnyName(code, control.Declared)
		switch {
		case control.Probe == WithoutTestMode && !allPass(results):
			return Judgement{Outcome: OnlyUnderTest, Case: c}
		case control.Probe == KeepsFiles && !isExcused && !hasFailure(results):
			return Judgement{Outcome: RedFromOtherFiles, Case: c, Files: control.Kept}
		}
	}
	return r.judgePair(controls, c)
}

// withColumn is a place as compilers give it, and test runners do not: a.c:3:5, A.java:[3,5] or a.cs(3,5).
const withColumn = `\.\w+(?::\[?\d+[:,]\d+[-\d\]]*|\(\d+,\d+\))`

// compilerError matches the word "error" next to such a place, an error's number, and what the other compilers and the linkers say.
var compilerError = lazyPattern(`(?m)(?:` + withColumn + `|\.java:\d+):? (?:fatal )?(?i:error)\b|^(?:\[(?i:error)\]|-- .*Error:) \S+` + withColumn + `|` +
	`\berror[ \[][A-Z]+\d{4}\b|^(?:vet: )?\S+\.go:\d+:\d+: |\[build failed\]|` +
	`^e: |^error: (?:could not compile|aborting)|undefined reference to|error: undefined symbol|^Undefined symbols`)

// didNotBuild reports whether a failure that has only an exit status is a compiler's. A script that calls one may test that the code builds.
func (j Job) didNotBuild(output string) bool {
	file := j.Test.Path
	isScript := isShell(file, j.Files[file]) || importsByName(file) && !strings.Contains(path.Ext(file), "ts")
	return !isScript && compilerError().MatchString(words.WithoutEscapes(output))
}

// failureMarks are what a line of output has, in lower case, beside the name of a test that failed. The last is of Python's traces.
var failureMarks = []string{"fail", "not ok", "error", "✗", "✖", ", in "}

// saysPassed matches such a line when it opens with a pass or counts no failure, as in "ok small (0 failures)".
var saysPassed = lazyPattern(`^\W*(?:ok|pass|passed)\b|[✓✔]|\b(?:0|no) fail|\bfail\w*[:=] ?0\b`)

// showsNamedTestFailed reports whether a failure that has only an exit status is that of the test which the job names.
// The command must select that test, or the output must say that it failed.
func (j Job) showsNamedTestFailed(c Case) bool {
	if j.Test.Name == "" || j.Recipe.uses("{test}", "{pattern}") {
		return true
	}
	name := OwnName(j.Test.Name)
	return slices.ContainsFunc(readSource(c.Output), func(line string) bool {
		rest := strings.ToLower(strings.ReplaceAll(line, name, ""))
		return holdsName(line, name) && words.ContainsAny(rest, failureMarks...) && !saysPassed().MatchString(rest)
	})
}

func hasFailure(results []findings.CheckResult) bool {
	return slices.Contains(results, findings.CheckFail)
}

func allPass(results []findings.CheckResult) bool {
	return len(results) > 0 && !slices.ContainsFunc(results, func(r findings.CheckResult) bool { return r != findings.CheckPass })
}

// cases returns the tests of the run. A command that gives only a status is one test.
func (r Run) cases() []Case {
	if len(r.Cases) == 0 {
		return []Case{{Result: r.Check.Result, Output: r.Check.Output, Trace: r.Check.Output}}
	}
	return r.Cases
}

// byName returns the results of the tests of each name. A Go test that is not listed itself has those of its subtests,
// since it is listed only when it fails on its own.
func (r Run) byName() map[string][]findings.CheckResult {
	results, parents := map[string][]findings.CheckResult{}, map[string][]findings.CheckResult{}
	for _, c := range r.cases() {
		results[c.Name] = append(results[c.Name], c.Result)
		for name := c.Name; strings.Contains(name, "/"); {
			name = name[:strings.LastIndexByte(name, '/')]
			parents[name] = append(parents[name], c.Result)
		}
	}
	for name, ofSubtests := range parents {
		if results[name] == nil {
			results[name] = ofSubtests
		}
	}
	return results
}
