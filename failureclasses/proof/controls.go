package proof

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
)

// Control is a variant of the tree without the fix, or of the head. It shows whether a test's failure comes from what the fix
// makes the code do. It may instead come from the source's text, or from another file that was undone, such as an expected value.
type Control struct {
	Probe Probe
	// Kept holds the undone paths that stay as the head has them.
	Kept []string
	// Unswitched holds the files of code with an edit that RunsNew cannot choose. They start as the tree without the fix has them.
	Unswitched []string
	// Rewrite holds the contents of the files that differ in any other way.
	Rewrite map[string]string
	// MayNotRun is set where Kept has code, which may not build or load without the rest. That is no fault,
	// unless the test uses one of Declared, and so may take what it expects from that code.
	MayNotRun bool
	// Declared holds the names of that code's modules, and those that it declares.
	Declared []string
}

// Probe is what a Control shows.
type Probe int8

// The probes.
const (
	// KeepsFiles has the old code, and other files as the head has them. The test must fail.
	KeepsFiles Probe = iota
	// WithoutTestMode lacks the edits that depend on whether the code is under test. The test must pass.
	WithoutTestMode
	// RunsOld and RunsNew come as a pair, with both versions of the code. The test must fail in the one and pass in the other.
	RunsOld
	RunsNew
	// OnBase is the base, which tells the tests that failed before the change.
	OnBase
	// Unloadable has no usable code in the files of the fix. A test that passes there does not load the tree's copy of them.
	Unloadable
)

// IsOfHead reports whether the tree is made from the head. Any other but OnBase is made from the tree without the fix.
func (c Control) IsOfHead() bool { return c.Probe == WithoutTestMode || c.Probe == RunsNew }

// FollowsHead reports whether Runs.Needs must know how the job did on the head.
func (c Control) FollowsHead() bool { return c.Probe == OnBase || c.Probe == Unloadable }

// Needs reports whether the job must run on controls[i], given its runs so far.
func (r Runs) Needs(controls []Control, i int) bool {
	if i < 0 || i >= len(controls) {
		return false
	}
	r, _ = r.LessOldFailures(controls)
	switch probe := controls[i].Probe; probe {
	case OnBase:
		return r.With.has(findings.CheckFail) && r.With.has(findings.CheckPass)
	case Unloadable:
		return r.Without.Check.Result == findings.CheckPass && r.LeadsToCheckout != ""
	default:
		return r.Without.Check.Result == findings.CheckFail && slices.ContainsFunc(r.Without.cases(), func(c Case) bool {
			isOfPair := probe == RunsOld || probe == RunsNew
			return c.Result == findings.CheckFail && (!isOfPair || r.pairFor(controls, c) >= either(probe == RunsNew, i, i-1))
		})
	}
}

// Controls returns the other trees in which a test may have to run. It leaves out any that would show nothing.
func (f Fix) Controls(undo Undo) ([]Control, error) {
	s, err := f.newSplitter()
	if err != nil {
		return nil, fmt.Errorf("reading the fixtures: %w", err)
	}
	var paths, documents []string
	for _, file := range undo.Paths() {
		if isProjectDocument(file) || f.InRegistry != nil && f.InRegistry(file) {
			documents = append(documents, file)
		} else {
			paths = append(paths, file)
		}
	}
	before, after := map[string]string{}, map[string]string{}
	if err := cmp.Or(readInto(before, f.Base, paths), readInto(after, f.Head, paths)); err != nil {
		return nil, fmt.Errorf("reading the fix: %w", err)
	}
	values, otherCode := f.outsideMechanism(s, paths, codeChanges(paths, before, after))
	var controls []Control
	if len(values) > 0 {
		controls = append(controls, Control{Kept: values})
	}
	if len(otherCode.Kept) > 0 {
		otherCode.Kept = append(otherCode.Kept, values...)
		controls = append(controls, otherCode)
	}
	for file, content := range undo.Rewrite {
		before[file] = cmp.Or(undo.OtherTests[file], content)
	}
	outsideTests, err := f.withoutTestMode(before, after)
	if err != nil {
		return nil, fmt.Errorf("reading the project: %w", err)
	}
	pairs := pairControls(before, after, slices.Concat(values, documents))
	return slices.Concat(pairs, controls, outsideTests, []Control{{Probe: OnBase}}, unloadable(before)), nil
}

// unloadable returns a control whose files of code have a line that no programming language accepts, if there are any.
func unloadable(files map[string]string) []Control {
	rewrite := map[string]string{}
	for file, content := range files {
		if !languageOf(file, content).isInput(file, content) {
			rewrite[file] = "a) ] } this file must not run { [ (\n"
		}
	}
	return either(len(rewrite) > 0, nil, []Control{{Probe: Unloadable, Rewrite: rewrite}})
}

// outsideMechanism returns those of paths that may be expected values, and a control that keeps the code which is
// neither named by Mechanism nor a user of its new names.
func (f Fix) outsideMechanism(s *splitter, paths []string, code map[string]*codeChange) (values []string, otherCode Control) {
	mechanism := slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return code[file] == nil || !s.inMechanism(file) })
	if !slices.ContainsFunc(paths, s.inMechanism) {
		// A Mechanism that names no file means the only one with code, or those that have a function which it names.
		mechanism = slices.DeleteFunc(slices.Collect(maps.Keys(code)), func(file string) bool {
			return len(code) > 1 && !holdsAnyName(f.Mechanism, slices.Collect(maps.Keys(code[file].after.parameters)))
		})
	}
	var added []string
	for _, file := range mechanism {
		added = append(added, code[file].gained(declared)...)
	}
	for _, file := range paths {
		if c := code[file]; c == nil {
			// Mechanism may also mention an expected value that had to change, or a directory that has one.
			isNamed := s.inMechanism(file) && strings.Contains(f.Mechanism, path.Base(file))
			mayBeExpected := len(mechanism) > 0 && (s.inTestPaths(file) || s.mentioned[path.Base(file)])
			if !isNamed || mayBeExpected {
				values = append(values, file)
			}
		} else if !slices.Contains(mechanism, file) && !c.startsToUse(added) {
			otherCode.Kept, otherCode.MayNotRun = append(otherCode.Kept, file), true
			otherCode.Declared = append(append(otherCode.Declared, moduleOf(file)), c.after.with(declared)...)
		}
	}
	return values, otherCode
}

// codeChange is the names in one file, before and after the fix.
type codeChange struct{ before, after names }

// codeChanges reads those of paths that hold more than values, on either side of the fix.
func codeChanges(paths []string, before, after map[string]string) map[string]*codeChange {
	code := map[string]*codeChange{}
	for _, file := range paths {
		if !holdsOnlyValues(file, before[file]+"\n"+after[file]) {
			code[file] = &codeChange{namesOf(file, before[file]), namesOf(file, after[file])}
		}
	}
	return code
}

// gained returns the names that have a role only after the fix.
func (c *codeChange) gained(r role) []string {
	return slices.DeleteFunc(c.after.with(r), func(name string) bool { return c.before.has(name, r) })
}

func (c *codeChange) startsToUse(names []string) bool {
	return slices.ContainsFunc(c.gained(read|mentioned), func(name string) bool { return slices.Contains(names, name) })
}

// isProjectDocument reports whether a file is the README, the changelog or the like, at the root.
func isProjectDocument(file string) bool {
	return slices.Contains(documentNames, strings.TrimSuffix(file, path.Ext(file)))
}

// logic matches code that calls, declares, expands or loads something.
var logic = lazyPattern(`\w ?\(|=>|\$|\b(?:import|require|def|use|mod)\b`)

// holdsOnlyValues reports whether a file is data, or code that only gives names to constants.
func holdsOnlyValues(file, content string) bool {
	if hasDataExtension(file) || IsDocument(file, "") || change.IsBinary(content) {
		return true
	}
	language, assigns := syntax.Of(file), false
	for token := range language.Tokens(content) {
		if token.Kind != syntax.Code {
			continue
		}
		if logic().MatchString(token.Text) {
			return false
		}
		assigns = assigns || strings.Contains(token.Text, "=") || strings.Contains(token.Text, "export default")
	}
	return assigns || !language.KnowsAllStrings
}
