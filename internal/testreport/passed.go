package testreport

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Tests is how each test of a report did. The zero value lists none.
type Tests struct{ report report }

// RunTests is Run, and also returns the tests that the check reported.
func RunTests(ctx context.Context, spec Spec) (findings.Check, Tests) {
	check, r := runAndRead(ctx, spec)
	return check, Tests{r}
}

// With returns the tests of two reports as those of one.
func (t Tests) With(other Tests) Tests {
	return Tests{report{slices.Concat(t.report.entries, other.report.entries), cmp.Or(t.report.incomplete, other.report.incomplete)}}
}

// Passed returns those of names that passed at the first try. A name is that of a test, or of the class or group
// directly around some tests, and never that of a suite, a package or a file. It may start with the test's file.
// sources maps each such file that exists, as CutFile gives it, to its content, and so it does each of the project's files that
// one of the names IsAbout. A name with no file must have passed in each file that declares it.
func (t Tests) Passed(names []string, sources map[string]string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		file, test := CutFile(name)
		if strings.HasSuffix(file, "/") {
			return !t.passedUnder(file, sources)
		}
		namesakes := slices.DeleteFunc(slices.Collect(maps.Keys(sources)), func(other string) bool { return file != "" || !declares(sources[other], test) })
		failsIn := func(other string) bool { return !t.passed(other+"::"+test, sources) }
		return !t.passed(name, sources) || len(namesakes) > 1 && slices.ContainsFunc(namesakes, failsIn)
	})
}

// passedUnder reports whether tests passed in each directory under dir that has some, and none failed or was left out.
func (t Tests) passedUnder(dir string, sources map[string]string) bool {
	byDir := map[string][]entry{}
	for file, source := range sources {
		// go test leaves out a file with a build tag, unless it is asked for, as by the directory of that name.
		isLeftOut := strings.Contains(source, "//go:build ") && !strings.Contains(source, "//go:build "+path.Base(dir))
		if !isUnder(file, dir) || isLeftOut {
			continue
		}
		entries := t.named(findings.AllTestsIn+file, sources)
		isUnlisted := len(entries) == 0 && words.ContainsAny(source, "it(", "test(", "@Test")
		if (isUnlisted || leavesOutATest(entries, source)) && !t.skipsModule(file) {
			return false
		}
		byDir[path.Dir(file)] = append(byDir[path.Dir(file)], entries...)
	}
	for _, entries := range byDir {
		if !t.allPassed(entries) {
			return false
		}
	}
	return len(byDir) > 0
}

// allPassed reports whether some of the report's entries passed at the first try, and the others were skipped.
func (t Tests) allPassed(entries []entry) bool {
	whole := report{entries, t.report.incomplete}.judge(Selection{})
	return whole.Result == findings.CheckPass && whole.Flaky == nil && len(having(entries, passed)) > 0
}

// Failed reports whether a test that has the name failed, or was skipped where none may be. The name and sources are as for Passed.
func (t Tests) Failed(name string, sources map[string]string) bool {
	return slices.ContainsFunc(t.named(name, sources), func(e entry) bool {
		return e.status == failed || e.status == skipped && name == findings.AllTestsUnskipped
	})
}

// NotPassed returns those of names that the report lists as skipped or failed, alone or with all of their file.
// The names and sources are as for Passed.
func (t Tests) NotPassed(names []string, sources map[string]string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		file, _ := CutFile(name)
		isSkipped := len(having(t.named(name, sources), skipped)) > 0 && !t.passed(name, sources)
		return !isSkipped && !t.Failed(name, sources) && !t.skipsModule(file)
	})
}

func (t Tests) passed(name string, sources map[string]string) bool {
	deciding := t.named(name, sources)
	if strings.HasPrefix(name, findings.AllTests) {
		file, _ := CutFile(name)
		if !t.allPassed(deciding) || t.Failed(name, sources) || leavesOutATest(deciding, sources[file]) {
			return false
		} else if name == findings.AllTests {
			return true
		}
	}
	passes := len(matching(deciding, func(e *entry) bool { return e.status == passed && !e.flaky }))
	// Some of a test's subtests or parameter sets may be skipped.
	skips := len(matching(deciding, func(e *entry) bool { return e.status == skipped && e.isPartOfATest() }))
	return passes > 0 && passes+skips == len(deciding)
}

// named returns the entries that decide how the test with that name did.
func (t Tests) named(name string, sources map[string]string) []entry {
	if name == findings.AllTests || name == findings.AllTestsUnskipped {
		return t.report.entries
	}
	file, test := CutFile(name)
	source, exists := sources[file]
	if test == "" || file != "" && !exists {
		return nil
	}
	t = t.inPackageOf(file, sources)
	if test == findings.AllTests {
		return matching(t.report.entries, func(e *entry) bool { return e.isIn(file, source) || e.obstacle == outsideTests })
	}
	var own report
	for _, e := range t.report.entries {
		isNamed := e.isTestNamed(test) && (file == "" || e.isIn(file, source))
		if isNamed || e.obstacle == outsideTests {
			own.entries = append(own.entries, e)
		}
	}
	return own.deciding(Selection{Name: test})
}

func (e entry) isPartOfATest() bool {
	return strings.HasSuffix(e.name, "]") || e.joiner == "/" && strings.Contains(e.name, "/")
}

// isTestNamed reports whether name is a run of levels that ends at the test or at the group directly around it.
func (e entry) isTestNamed(name string) bool {
	levels := e.levels()
	fewest := len(levels) - 1
	switch e.joiner {
	case "::": // the levels around a Rust test are modules
		fewest = len(levels)
	case "/": // each level of a Go test's name is a test
		fewest = len(e.groups)
	}
	for first := range levels {
		if n, ok := runLength(levels[first:], name); ok && first+n >= max(fewest, e.suites+1) {
			return true
		}
	}
	// Where spaces join the levels, any word may start the test's own name. One word is too little to tell.
	name = strings.NewReplacer(" > ", " ", " › ", " ").Replace(name)
	return strings.Contains(name, " ") && strings.HasSuffix(" "+e.spaced, " "+name)
}
