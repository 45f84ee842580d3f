package proof

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Probe is the way in which a Control shows that a test passes because it runs what users run.
type Probe int8

// The probes.
const (
	NoProbe Probe = iota
	// WithoutTestMode lacks the edits that depend on whether the code is under test. The test must pass.
	WithoutTestMode
	// Unbuilt is the tree without the fix, with the new code too where it is never built. A test that runs the code mostly fails there.
	Unbuilt
	// UnbuiltOld comes next, and has the old code in that place, so it does just what Unbuilt does. A test that passed there must not fail.
	UnbuiltOld
	// Stopped has a stop before the fixed code. A test that runs the code mostly fails there with the stop's message, and needs no more.
	Stopped
	// StoppedOld has the old code behind those stops, and so does just what Stopped does. A test that passed there must not fail.
	StoppedOld
	// NotStopped has stops that do nothing. A test that failed in Stopped, without the message, must not fail.
	NotStopped
	// NotStoppedOld is the tree without the fix, with stops that do nothing. A test that passed in Stopped must not pass.
	NotStoppedOld
)

// stopProbes come together and in this order. The run on the first says which of the others are needed.
var stopProbes = []Probe{Stopped, StoppedOld, NotStopped, NotStoppedOld}

// HasStops reports whether the code may fail, or never end, before it reaches the fix.
func (c Control) HasStops() bool { return c.Probe == Stopped || c.Probe == StoppedOld }

// stopControls returns the trees with stops in the functions that the fix edits, and those with stops at the start of each file
// that has any other edit. They are apart, since a test may load a file and call nothing in it.
// Where loading a file runs nothing, those other edits get the trees Unbuilt and UnbuiltOld.
func stopControls(before, after map[string]string) []Control {
	inFunctions, atLoad := map[string]map[Probe]string{}, map[string]map[Probe]string{}
	unbuilt, unbuiltOld := map[string]string{}, map[string]string{}
	for file, now := range after {
		old, wasThere := before[file]
		language, isKnown := stoppingOf(file, now)
		if !isKnown || old == now || !isText(old+now) {
			continue
		}
		var isAll bool
		if inFunctions[file], isAll = language.inFunctions(old, now); isAll {
			continue
		}
		maps.Copy(unbuilt, language.unbuilt(file, old, now))
		maps.Copy(unbuiltOld, language.unbuilt(file, old, old))
		if wasThere {
			atLoad[file] = language.atLoad(old, now)
		}
	}
	controls := append(controlsOf(inFunctions), controlsOf(atLoad)...)
	if len(unbuilt) > 0 {
		controls = append(controls, Control{Probe: Unbuilt, Rewrite: unbuilt}, Control{Probe: UnbuiltOld, Rewrite: unbuiltOld})
	}
	return controls
}

func controlsOf(files map[string]map[Probe]string) (controls []Control) {
	for _, probe := range stopProbes {
		control := Control{Probe: probe, Rewrite: map[string]string{}}
		for file, versions := range files {
			if versions != nil {
				control.Rewrite[file] = versions[probe]
			}
		}
		if len(control.Rewrite) > 0 {
			controls = append(controls, control)
		}
	}
	return controls
}

// Needs reports whether the job must run on controls[i], given its runs so far.
func (r Runs) Needs(controls []Control, i int) bool {
	return r.Without.Check.Result == findings.CheckFail && slices.ContainsFunc(r.Without.cases(), func(c Case) bool {
		return c.Result == findings.CheckFail && r.isNeededFor(controls, i, c)
	})
}

func (r Runs) isNeededFor(controls []Control, i int, c Case) bool {
	if controls[i].Probe == UnbuiltOld {
		return allPass(r.inControl(i - 1).byName()[c.Name])
	}
	after := slices.Index(stopProbes, controls[i].Probe)
	if after <= 0 {
		return true
	}
	stopped := r.inControl(i - after)
	if controls[i].Probe == NotStopped {
		return stopped.failsUnexplained(c.Name)
	}
	return allPass(stopped.byName()[c.Name])
}

// judgeProbe returns Proven if a test did in controls[i] what a test that runs the fix would do.
// Where code with stops does not build, nothing is known against the test.
func (r Runs) judgeProbe(controls []Control, i int, c Case) Outcome {
	switch run := r.inControl(i); controls[i].Probe {
	case WithoutTestMode:
		if !allPass(run.byName()[c.Name]) {
			return OnlyUnderTest
		}
	case StoppedOld, NotStopped, UnbuiltOld:
		if r.isNeededFor(controls, i, c) && run.failsUnexplained(c.Name) {
			return DoesNotRunFix
		}
	case NotStoppedOld:
		if r.isNeededFor(controls, i, c) && allPass(run.byName()[c.Name]) {
			return DoesNotRunFix
		}
	default:
	}
	return Proven
}

// checkerError matches what an interpreter or a type checker says of code that it refuses.
var checkerError = lazyPattern(`\b(?:Syntax|Indentation|Tab|TypeCheck)Error: \S|: [Ss]yntax error|\.pyi?:[\d:]+(?: -)? error: `)

// failsUnexplained reports whether a test failed, neither at a stop nor because a compiler refused the code.
func (r Run) failsUnexplained(name string) bool {
	return slices.ContainsFunc(r.cases(), func(c Case) bool {
		said := words.WithoutEscapes(c.Output + "\n" + c.Trace)
		isExplained := strings.Contains(said, stopMessage) || compilerError().MatchString(said) || checkerError().MatchString(said)
		return c.Name == name && c.Result == findings.CheckFail && !isExplained
	})
}

// WithRedTestsOnly returns a Go job less the tests that passed without the fix, since the first test to meet a stop ends them all.
func (r Runs) WithRedTestsOnly(job Job) Job {
	isRed := func(function string) bool {
		return slices.ContainsFunc(r.Without.Cases, func(c Case) bool { return c.Result == findings.CheckFail && holdsName(c.Name, function) })
	}
	job.Files = maps.Clone(job.Files)
	for file, content := range job.Files {
		if path.Ext(file) == ".go" && len(r.Without.Cases) > 0 {
			job.Files[file] = strings.Join(slices.DeleteFunc(readSource(content), func(line string) bool {
				return opensTest(line) && !isRed(leadingName(strings.TrimPrefix(line, "func ")))
			}), "")
		}
	}
	return job
}
