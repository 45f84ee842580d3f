package proof

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// pairControls returns trees whose source has the same text, but for a switch that chooses the old code or the new.
// A test that fails in the one and passes in the other has run the code, however it may also read it.
// The first does all that the old code does, so that no failure there comes from mixing the versions.
//
// A second pair, with a switch for each whole file, follows if it differs. It is for a fix with which the first does not build.
// before and after hold the fix's files, and kept those that stay as the head has them.
func pairControls(before, after map[string]string, kept []string) []Control {
	first, second := newPair(kept), newPair(kept)
	all := maps.Clone(before)
	maps.Copy(all, after)
	isCode := false
	for _, file := range slices.Sorted(maps.Keys(all)) {
		l := languageOf(file, all[file])
		if before[file] == after[file] || slices.Contains(kept, file) || l.isInput(file, all[file]) {
			continue
		}
		isCode = true
		empty := l.preambleOf(all[file])
		preferred, whole, isPartial := l.switches(file, cmp.Or(before[file], empty), cmp.Or(after[file], empty))
		if preferred == nil || isPartial {
			first[1].Unswitched, second[1].Unswitched = append(first[1].Unswitched, file), append(second[1].Unswitched, file)
		}
		_, remains := after[file]
		first.add(file, preferred, remains)
		second.add(file, either(whole != nil, preferred, whole), remains)
	}
	switch {
	case !isCode:
		return nil
	case maps.Equal(first[0].Rewrite, second[0].Rewrite):
		return first[:]
	}
	return append(first[:], second[:]...)
}

// switches returns the ways to give a file both versions. Either may be nil. isPartial is set if some edits have no switch.
func (l language) switches(file, old, now string) (preferred, whole switched, isPartial bool) {
	if !isText(old + now) {
		return nil, nil, false
	}
	if l.inFile != nil {
		whole = l.inFile(file, old, now)
	}
	if l.inBodies == nil {
		return whole, whole, false
	}
	edited := l.inBodies.compare(old, now)
	areNone, onlyAdd := edited.otherEdits()
	if !areNone && whole != nil {
		return whole, whole, false
	}
	// The old code does what it did beside a new import or function, and the new code may need them.
	return inOneFile(file, either(onlyAdd, edited.inOld, edited.inNew)), whole, !areNone
}

func isText(content string) bool { return !strings.Contains(content, "\x00") }

type pair [2]Control

func newPair(kept []string) pair {
	return pair{{Probe: RunsOld, Kept: kept, Rewrite: map[string]string{}}, {Probe: RunsNew, Rewrite: map[string]string{}}}
}

func (p pair) add(file string, files switched, remains bool) {
	if files == nil {
		return
	}
	maps.Copy(p[0].Rewrite, files(false))
	maps.Copy(p[1].Rewrite, files(true))
	if !remains {
		// That a deleted file was there may be the bug, so its text stays under another name.
		extension := path.Ext(file)
		p[1].Rewrite[strings.TrimSuffix(file, extension)+".gavel_deleted"+extension] = p[1].Rewrite[file]
		delete(p[1].Rewrite, file)
	}
}

// pairFor returns the index of the pair that decides for a test, or -1: the first in which it ran, or else the last.
func (r Runs) pairFor(controls []Control, c Case) int {
	last := -1
	for i, control := range controls {
		if control.Probe != RunsOld {
			continue
		}
		if last = i; r.inControl(i).resultOf(c) != "" && r.inControl(i+1).resultOf(c) != "" {
			break
		}
	}
	return last
}

// judgePair returns Proven only if a test failed with the old code and passed with the new, or if the fix has no code.
func (r Runs) judgePair(controls []Control, c Case) Judgement {
	i := r.pairFor(controls, c)
	if i < 0 {
		return Judgement{Outcome: Proven, Case: c}
	}
	j := Judgement{Outcome: DoesNotRunFix, Case: c, Files: controls[i+1].Unswitched}
	switch old, now := r.inControl(i).resultOf(c), r.inControl(i+1).resultOf(c); {
	case old == findings.CheckFail && now == findings.CheckPass:
		j.Outcome = Proven
	case len(j.Files) > 0:
		j.Outcome = NoSwitch
	case old == "" || now == "":
		j.Outcome, j.Check = NotRunWithSwitch, r.inControl(either(now == "", i, i+1)).Check
	}
	return j
}

// checkerError matches what an interpreter or a type checker says of code that it refuses.
var checkerError = lazyPattern(`\b(?:Syntax|Indentation|Tab|TypeCheck)Error: \S|: [Ss]yntax error|\.pyi?:[\d:]+(?: -)? error: |\berror TS\d{4}\b`)

// resultOf returns a pass, a failure, or "" for a test that did not run. That a compiler refused the code is a failure only if
// it refused the old code as it was.
func (r Run) resultOf(test Case) findings.CheckResult {
	isRefused := !test.isRefused() && slices.ContainsFunc(r.cases(), func(c Case) bool { return c.Name == test.Name && c.isRefused() })
	switch results := r.byName()[test.Name]; {
	case allPass(results):
		return findings.CheckPass
	case hasFailure(results) && !isRefused:
		return findings.CheckFail
	}
	return ""
}

func (c Case) isRefused() bool {
	said := words.WithoutEscapes(c.Output + "\n" + c.Trace)
	return compilerError().MatchString(said) || checkerError().MatchString(said)
}
