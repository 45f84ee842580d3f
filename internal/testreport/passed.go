package testreport

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
)

// Tests is how each test of a report did. The zero value lists none.
type Tests struct{ report report }

// RunTests is Run, and also returns the tests that the check reported.
func RunTests(ctx context.Context, spec Spec) (findings.Check, Tests) {
	check, r := runAndRead(ctx, spec)
	return check, Tests{r}
}

// CutFile splits a name that starts with the test's file, as "tests/cart_test.py::test_total" does. Otherwise file is "".
func CutFile(name string) (file, test string) {
	if file, isWholeFile := strings.CutPrefix(name, findings.AllTestsIn); isWholeFile {
		return file, findings.AllTests
	}
	file, _, _ = strings.Cut(strings.NewReplacer(" > ", "::", " › ", "::").Replace(name), "::")
	if file == name || !glob.IsFileName(file) {
		return "", name
	}
	return strings.TrimPrefix(strings.ReplaceAll(file, `\`, "/"), "./"), strings.TrimLeft(name[len(file):], ":>› ")
}

// Passed returns those of names that passed at the first try. A name is that of a test, or of the class or group
// directly around some tests, and never that of a suite, a package or a file. It may start with the test's file.
// sources maps each such file that exists, as CutFile gives it, to its content.
func (t Tests) Passed(names []string, sources map[string]string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !t.passed(name, sources) })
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
		own := t.inPackageOf(file)
		isSkipped := len(having(own.named(name, sources), skipped)) > 0 && !own.passed(name, sources)
		return !isSkipped && !own.Failed(name, sources) && !t.skipsModule(file)
	})
}

// inPackageOf returns the tests of a Go file's package, if the report has that, since others may have the same names.
func (t Tests) inPackageOf(file string) Tests {
	if path.Ext(file) != ".go" {
		return t
	}
	own := matching(t.report.entries, func(e *entry) bool {
		pkg := cmp.Or(strings.Join(e.groups, "/"), strings.TrimSuffix(e.title, "."+e.name))
		return path.Base(pkg) == path.Base(path.Dir(file))
	})
	if len(own) == 0 {
		return t
	}
	return Tests{report{entries: own}}
}

// skipsModule reports whether pytest skipped a whole file, which it lists as one test with the module's name.
func (t Tests) skipsModule(file string) bool {
	return slices.ContainsFunc(having(t.report.entries, skipped), func(e entry) bool {
		return len(e.groups) <= e.suites && strings.HasSuffix("/"+file, "/"+strings.ReplaceAll(e.name, ".", "/")+".py")
	})
}

func (t Tests) passed(name string, sources map[string]string) bool {
	deciding := t.named(name, sources)
	if strings.HasPrefix(name, findings.AllTests) {
		some := t.report
		some.entries = deciding
		whole := some.judge(Selection{})
		file, _ := CutFile(name)
		allPassed := whole.Result == findings.CheckPass && whole.Flaky == nil && !t.Failed(name, sources)
		if !allPassed || leavesOutATest(deciding, sources[file]) {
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

var declaredTest = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*(?:async def|def|func) ((?:test_|Test[A-Z_])\w*)\(`)
})

// leavesOutATest reports whether a file declares a test that entries lack. pytest and Go say nothing of one that a filter leaves out.
func leavesOutATest(entries []entry, source string) bool {
	return slices.ContainsFunc(declaredTest().FindAllStringSubmatch(source, -1), func(match []string) bool {
		return match[1] != "TestMain" && !slices.ContainsFunc(entries, func(e entry) bool { return hasRun(e.levels(), match[1]) })
	})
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
	if test == findings.AllTests {
		return matching(t.inPackageOf(file).report.entries, func(e *entry) bool { return e.isIn(file, source) || e.obstacle == outsideTests })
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

// isIn reports whether the test is in a file: by the report's word or, where that names no file, by the file's content.
func (e entry) isIn(file, source string) bool {
	if reported := "/" + strings.ReplaceAll(cmp.Or(e.module, e.file), `\`, "/"); reported != "/" && !e.inAnyFile {
		return strings.HasSuffix(reported, "/"+file) || strings.HasSuffix("/"+file, reported)
	}
	levels := e.ownLevels()
	declared := levels[len(levels)-1]
	if e.joiner == "/" {
		declared = levels[0]
	}
	if e.spaced == e.name { // only its last word is surely its own
		declared = declared[strings.LastIndexByte(declared, ' ')+1:]
	}
	if at := strings.IndexAny(declared, "[("); at > 0 {
		declared = declared[:at]
	}
	return hasWord(source, declared)
}

// hasWord reports whether text has word where it is no part of a longer name.
func hasWord(text, word string) bool {
	isInName := func(r rune) bool { return r == '_' || words.IsAlphanumeric(r) }
	for rest := text; word != "" && strings.Contains(rest, word); {
		at := len(text) - len(rest) + strings.Index(rest, word)
		rest = text[at+len(word):]
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		if after, _ := utf8.DecodeRuneInString(rest); !isInName(before) && !isInName(after) {
			return true
		}
	}
	return false
}
