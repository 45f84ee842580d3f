package proof

import (
	"maps"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Probe is the way in which a Control shows that a test passes because it runs what users run.
type Probe int8

// The probes. Four come in pairs, in this order. The source files of a pair have the same text, but for a switch that
// chooses what runs. So a test that does differently in the two has run the code, whatever else it reads.
const (
	NoProbe Probe = iota
	// WithoutTestMode lacks the edits that depend on whether the code is under test. The test must pass.
	WithoutTestMode
	// RunsOld and RunsNew have both versions of the code.
	RunsOld
	RunsNew
	// Stopped fails as soon as a file loads, and NotStopped does not. They are for the edits that a file cannot have in both versions.
	Stopped
	NotStopped
	// PartlyUndone does just what RunsOld does, but those files lack the new text that never ran there. A test that passed there must not fail.
	PartlyUndone
)

func (p Probe) opensPair() bool { return p == RunsOld || p == Stopped }

// HasStops reports whether the code may fail, or never end, before it reaches the fix.
func (c Control) HasStops() bool { return c.Probe == Stopped }

// pairControls returns the pairs of trees for the files of a fix, and whether the first pair is enough:
// it gives every source file the same text, and runs all of the old code.
func pairControls(before, after map[string]string, kept []string) (controls []Control, _ bool) {
	swapped := newPair(RunsOld, RunsNew)
	swapped[0].Kept = kept
	// A test that expects an error passes at a stop, so only the old code can show that it loads the file.
	stoppedNew, stoppedOld := newPair(Stopped, NotStopped), newPair(Stopped, NotStopped)
	undone, isEnough := map[string]string{}, true
	for file := range before {
		if _, remains := after[file]; !remains && !slices.Contains(kept, file) {
			isEnough = false
		}
	}
	for file, now := range after {
		old, wasThere := before[file]
		if !isEditedText(file, old, now, wasThere) || slices.Contains(kept, file) {
			continue
		}
		language, isCode := quotingOf(file, now)
		if !wasThere {
			old = language.preambleOf(now)
		}
		var both twins
		if write := twinWriters[language.extension()]; write != nil && !language.isTemplate(old) && !language.isTemplate(now) {
			both = write(language, file, old, now)
		}
		swapped.add(both.files)
		isWhole, isData := both.files != nil && both.partlyUndone == "", !isCode && hasDataExtension(file)
		isEnough = isEnough && (isWhole || isData)
		if both.partlyUndone != "" {
			undone[file] = both.partlyUndone
			stoppedNew.add(withStop(file, now))
			stoppedOld.add(withStop(file, old))
		}
	}
	for _, p := range []pair{swapped, stoppedNew, stoppedOld} {
		if len(p[0].Rewrite) > 0 {
			controls = append(controls, p[:]...)
		}
	}
	if len(undone) > 0 {
		rewrite := maps.Clone(swapped[0].Rewrite)
		maps.Copy(rewrite, undone)
		controls = append(controls, Control{Probe: PartlyUndone, Kept: kept, Rewrite: rewrite})
	}
	return controls, isEnough && len(controls) > 0
}

type pair [2]Control

func newPair(first, second Probe) pair {
	return pair{{Probe: first, Rewrite: map[string]string{}}, {Probe: second, Rewrite: map[string]string{}}}
}

func (p pair) add(files switched) {
	if files != nil {
		maps.Copy(p[0].Rewrite, files(false))
		maps.Copy(p[1].Rewrite, files(true))
	}
}

// Needs reports whether the job must run on controls[i], given its runs so far.
func (r Runs) Needs(controls []Control, i int) bool {
	return r.Without.Check.Result == findings.CheckFail && slices.ContainsFunc(r.Without.cases(), func(c Case) bool {
		return c.Result == findings.CheckFail && r.isNeededFor(controls, i, c)
	})
}

// isNeededFor leaves out the pairs that follow one which a test told apart, and the quotations that such a pair stands for.
func (r Runs) isNeededFor(controls []Control, i int, c Case) bool {
	switch controls[i].Probe {
	case Stopped:
		return !r.tellsApart(controls[:i], c)
	case NotStopped:
		return !r.tellsApart(controls[:i-1], c)
	case PartlyUndone:
		return r.inControl(0).resultOf(c) == findings.CheckPass
	default:
		return !controls[i].IsSpare || !r.tellsApart(controls[:min(2, i)], c)
	}
}

// tellsApart reports whether a test passed in one tree of a pair, and failed in the other.
func (r Runs) tellsApart(controls []Control, c Case) bool {
	for i, control := range controls {
		if !control.Probe.opensPair() {
			continue
		}
		if first, second := r.inControl(i).resultOf(c), r.inControl(i+1).resultOf(c); first != second && first != "" && second != "" {
			return true
		}
	}
	return false
}

// checkerError matches what an interpreter or a type checker says of code that it refuses.
var checkerError = lazyPattern(`\b(?:Syntax|Indentation|Tab|TypeCheck)Error: \S|: [Ss]yntax error|\.pyi?:[\d:]+(?: -)? error: |\berror TS\d{4}\b`)

// ignoresWhatRuns reports whether a test did the same in both trees of every pair, or failed where only the text had changed.
// Nothing is known against one that did not build in a pair, or one whose failure shows that the old code does not.
func (r Runs) ignoresWhatRuns(controls []Control, c Case) (ignores bool) {
	if checkerError().MatchString(c.said()) {
		return false
	}
	for i, control := range controls {
		mustPass := control.Probe == RunsNew || control.Probe == PartlyUndone && r.isNeededFor(controls, i, c)
		if mustPass && r.inControl(i).resultOf(c) == findings.CheckFail {
			return true
		}
	}
	if r.tellsApart(controls, c) {
		return false
	}
	for i, control := range controls {
		if !control.Probe.opensPair() {
			continue
		}
		if r.inControl(i).resultOf(c) == "" || r.inControl(i+1).resultOf(c) == "" {
			return false
		}
		ignores = true
	}
	return ignores
}

// resultOf returns a pass, a failure, or "" for a test that did not run or that failed because a compiler refused the code.
func (r Run) resultOf(test Case) findings.CheckResult {
	isRefused := slices.ContainsFunc(r.cases(), func(c Case) bool {
		return c.Name == test.Name && (compilerError().MatchString(c.said()) || checkerError().MatchString(c.said()))
	})
	switch results := r.byName()[test.Name]; {
	case allPass(results):
		return findings.CheckPass
	case hasFailure(results) && !isRefused:
		return findings.CheckFail
	}
	return ""
}

func (c Case) said() string { return words.WithoutEscapes(c.Output + "\n" + c.Trace) }
