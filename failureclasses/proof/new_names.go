package proof

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

// NewNames tells whether a test failed for want of a name that a fix adds. The zero value has no names.
//
// No user could have asked the old code for such a name. So a test that has used one by the time it fails shows that a feature
// was missing, whatever its failure says. A new value is different: the old code could be given it, and was wrong to mishandle it.
type NewNames struct {
	// before and after are the names in the files of the fix.
	before, after names
	// unknown holds the names of the fix that the tests mention, and that no file of the project had before.
	unknown map[string]bool
	// borrowed holds the functions that the fix calls through a module which it imports.
	borrowed map[string]bool
	// exported holds the names that a script can import only with the fix.
	exported []string
	// unimported holds, by file, the names that its imports lose in the tree without the fix.
	unimported map[string][]string
	// unheard holds the words of the fix that no file of the project had, where a test is in a language that the reader does not know.
	unheard map[string]bool
	// commandsBefore and commandsAfter are of the fix's shell scripts.
	commandsBefore, commandsAfter commands
	// tests holds the fixtures and the changed test material, as they are in the tree without the fix.
	tests   map[string]string
	support support
	// allSupport also has the unchanged code that they load, which cannot use a new name.
	allSupport support
}

// NewNames compares the code that undo takes back with the base's.
func (f Fix) NewNames(undo Undo, jobs []Job) (NewNames, error) {
	exported, err := f.newExports(undo)
	if err != nil {
		return NewNames{}, fmt.Errorf("reading the fix: %w", err)
	}
	n := NewNames{
		before: newNames(), after: newNames(), unknown: map[string]bool{}, unheard: map[string]bool{}, borrowed: map[string]bool{},
		unimported: map[string][]string{}, commandsBefore: commands{}, commandsAfter: commands{}, tests: map[string]string{},
	}
	code := slices.DeleteFunc(undo.Paths(), func(file string) bool { return hasDataExtension(file) || IsDocument(file, "") })
	material := slices.Clone(undo.TestMaterial)
	for _, job := range jobs {
		material = slices.AppendSeq(material, maps.Keys(job.Files))
	}
	readCode := func(tree change.Tree, found names, ofShell commands) error {
		return tree.Read(code, func(file, content string) {
			found.add(file, WithoutTests(content, nil))
			ofShell.add(file, content)
			n.addBorrowed(file, content)
		})
	}
	if err := cmp.Or(readCode(f.Base, n.before, n.commandsBefore), readCode(f.Head, n.after, n.commandsAfter), f.Head.Read(material, func(file, content string) {
		if !change.IsBinary(content) {
			n.tests[file] = content
		}
	})); err != nil {
		return NewNames{}, fmt.Errorf("reading the fix and its tests: %w", err)
	}
	n.exported = exported
	for file := range undo.OtherTests {
		_, n.unimported[file] = f.withoutNewImports(n.tests[file], exported)
	}
	maps.Copy(n.tests, undo.Rewrite)
	maps.Copy(n.tests, undo.OtherTests)
	withHelpers, err := f.withOldHelpers(n.tests, undo.Paths())
	if err != nil {
		return NewNames{}, fmt.Errorf("reading the tests' helpers: %w", err)
	}
	n.support, n.allSupport = readSupport(n.tests), readSupport(withHelpers)
	for function := range n.after.parameters {
		for _, parameter := range n.addedParameters(function) {
			n.after.roles[parameter.at(0)] |= read
		}
	}
	if err := n.findUnknown(f.Base); err != nil {
		return NewNames{}, fmt.Errorf("reading the project before the fix: %w", err)
	}
	return n, nil
}

// addedParameters returns the parameters that the fix gives to an old function, beyond those that it had.
func (n NewNames) addedParameters(function string) []tokens {
	old, isOld := n.before.parameters[function]
	old, now := slices.DeleteFunc(slices.Clone(old), isRest), slices.DeleteFunc(slices.Clone(n.after.parameters[function]), isRest)
	if !isOld || len(now) <= len(old) {
		return nil
	}
	return now[len(old):]
}

// neededBy returns the name that the fix adds and on which a failure may rest, or "". ran is what the test reached.
func (n NewNames) neededBy(c Case, ran []snippet) string {
	// That the old code lacked a name which it used itself is a bug like any other.
	missing := missingIn(c.Output)
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		if n.after.roles[name] != n.before.roles[name] && !n.before.has(name, missing[name]) {
			return name
		}
	}
	// A comparison of whole values shows the field that only the expected one has.
	for _, name := range slices.Sorted(maps.Keys(n.unknown)) {
		if n.after.has(name, given) && showsKey(c.Trace, name) {
			return name
		}
	}
	for _, part := range ran {
		if name := n.usedIn(part, c); name != "" {
			return name
		}
	}
	if word := n.unheardIn(ran); word != "" {
		return word
	}
	if command := givenNewArgument(codeOf(ran), n.commandsBefore, n.commandsAfter); command != "" {
		return "the new parameters of " + command
	}
	return ""
}

// reachedBy returns what a failed test of the job ran or read before it failed.
func (n NewNames) reachedBy(c Case, job Job, through support) (ran []snippet) {
	files := slices.Sorted(maps.Keys(job.Files))
	if holding := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !HoldsTest(job.Files[file], c.OwnName) }); len(holding) > 0 {
		files = holding
	}
	for _, file := range files {
		test := snippet{file, codeThatRan(file, n.tests[file], c, job.Test)}
		ran = slices.Concat(ran, through.reachedFrom(test), n.snapshotsOf(test, c.OwnName))
	}
	return ran
}

// snapshotsOf returns the entries of a test in its file's snapshots, if it has compared one.
func (n NewNames) snapshotsOf(test snippet, name string) (entries []snippet) {
	file := SnapshotOf(test.file)
	for entry := range strings.SplitSeq(n.tests[file], "\nexports[") {
		if title, _, _ := strings.Cut(entry, "] = "); strings.Contains(title, name) && strings.Contains(test.code, "Snapshot") {
			entries = append(entries, snippet{file, entry})
		}
	}
	return entries
}

func showsKey(output, name string) bool {
	return holdsName(output, name) && words.ContainsAny(output, " "+name+": ", "'"+name+"':", `"`+name+`":`)
}

// usedIn returns the first name of the fix that some code of a failed test uses, or "".
func (n NewNames) usedIn(ran snippet, c Case) string {
	// What compiled without the fix has no new name, except in a string. A failure with only an exit status may be the compiler's.
	output, hasCompiled := c.Output, isCompiled(ran.file) && c.Name != ""
	test, missing, miscalled := namesOf(ran.file, ran.code), missingIn(output), calledWrongly(output)
	readsSignature := holdsAnyName(ran.code, []string{"inspect.signature", "getfullargspec", "__code__"}) || strings.Contains(ran.code, ").parameters")
	for _, name := range slices.Sorted(maps.Keys(test.roles)) {
		if hasCompiled && !test.quoted[name] {
			continue
		}
		isAskedInVain := missing[name] != 0 && test.has(name, read|given) && n.after.has(name, given|declared|assigned)
		isNewImport := IsScript(ran.file) && slices.Contains(n.exported, name) && usesImported(n.tests[ran.file], ran.code, name)
		isUnimported := slices.Contains(n.unimported[ran.file], name) && test.roles[name] != 0
		seesNewParameter := readsSignature && len(n.addedParameters(name)) > 0
		switch {
		case isAskedInVain, isNewImport, isUnimported, n.isNewTo(test, name, output):
			return name
		case n.fillsNewParameter(test, name), seesNewParameter, name == miscalled && n.before.has(name, declared):
			return "the new parameters of " + name
		}
	}
	return ""
}

// isNewTo reports whether a test takes or expects a name that only the fix provides, or gives one that only the fix reads.
// That both pass a name to a function, or both read one, may be no more than their use of one library.
func (n NewNames) isNewTo(test names, name, output string) bool {
	takes := test.has(name, read) && n.after.has(name, given|declared) && !test.has(name, given)
	switch {
	case !n.unknown[name]:
		// The project had the name for something else. It was absent here if the fix starts to set it, or if the failure shows that.
		isNewField := n.after.has(name, stored) && !n.after.has(name, read) && !slices.Contains(standardFields, name)
		wasAbsent := isNewField || words.ContainsAny(output, absentValues...)
		return takes && !n.before.has(name, given|declared) && wasAbsent
	case test.has(name, given):
		return n.after.has(name, read|declared|stored) || test.has(name, stored)
	}
	isHelper := len(n.support.helpers[name]) > 0 || test.has(name, assigned|declared)
	calls := test.has(name, mentioned) && !isHelper && n.after.has(name, declared)
	return takes || calls
}

// fillsNewParameter reports whether a test calls an old function with an argument that only the fix takes, by position or by name.
func (n NewNames) fillsNewParameter(test names, function string) bool {
	count, isCalled := test.arguments[function]
	old, isOld := n.before.parameters[function]
	if !isCalled || !isOld {
		return false
	}
	added := n.addedParameters(function)
	if len(added) > 0 && count > n.before.positions(function) {
		return true
	}
	var keys tokens
	for _, p := range n.after.parameters[function] {
		if p.is(0, "{") {
			keys = append(keys, p...)
		} else if len(added) > 0 {
			keys = append(keys, p.at(0))
		}
	}
	return slices.ContainsFunc(keys, func(key string) bool { return test.has(key, given) && !slices.Contains(slices.Concat(old...), key) })
}

// positions returns how many arguments a function takes by position. A rest parameter that the code never uses takes none.
func (n names) positions(function string) int {
	parameters := n.parameters[function]
	if slices.ContainsFunc(parameters, func(p tokens) bool { return isRest(p) && n.has(p.at(1), mentioned) }) {
		return math.MaxInt
	}
	return len(slices.DeleteFunc(slices.Clone(parameters), isRest))
}

func isRest(parameter tokens) bool { return parameter.is(0, "*", "...") }
