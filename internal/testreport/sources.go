package testreport

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
)

// A report may not say which file a test is in. The project's files of tests then do.

// CutFile splits a name that has the test's file, as "tests/cart_test.py::test_total" and "test_total (cart_test.py)" do.
// Otherwise file is "". For all the tests of a directory, file ends in a slash.
func CutFile(name string) (file, test string) {
	if file, isWholeFile := strings.CutPrefix(name, findings.AllTestsIn); isWholeFile {
		return file, findings.AllTests
	}
	if m := pythonName().FindStringSubmatch(name); m != nil {
		name = strings.ReplaceAll(m[1], ".", "/") + ".py::" + strings.ReplaceAll(m[2], ".", "::")
	}
	if test, file, _ := strings.Cut(strings.TrimSuffix(name, ")"), " ("); criteria.IsTestFile(file) {
		name = file + "::" + test
	}
	file, _, _ = strings.Cut(strings.NewReplacer(" > ", "::", " › ", "::", ": ", "::").Replace(name), "::")
	if file == name || !glob.IsFileName(file) {
		return "", strings.TrimSuffix(name, "()")
	}
	return strings.TrimPrefix(strings.ReplaceAll(file, `\`, "/"), "./"), strings.TrimLeft(name[len(file):], ":>› ")
}

// IsAbout reports whether it takes a file of tests, which has that content, to judge a name: the file is in the name's
// directory, or declares a test that is called the same.
func IsAbout(name, file, content string) bool {
	dir, test := CutFile(name)
	return strings.HasSuffix(dir, "/") && isUnder(file, dir) || declares(content, test)
}

func isUnder(file, dir string) bool { return dir == "./" || strings.Contains("/"+file, "/"+dir) }

// declares reports whether some code has a function, or a call such as it("adds"), that is a test of that name.
func declares(source, test string) bool {
	return strings.Contains(source, test) && words.ContainsAny(strings.ReplaceAll(source, `'`, `"`),
		"def "+test+"(", "func "+test+"(", "fn "+test+"(", "void "+test+"(", `it("`+test+`"`, `test("`+test+`"`)
}

// inPackageOf returns the tests of a Go file's package, since others may have the same names. At a module's root the
// directory does not give the package, so it is then any that no other file of sources is in.
func (t Tests) inPackageOf(file string, sources map[string]string) Tests {
	if path.Ext(file) != ".go" {
		return t
	}
	isIn := func(e *entry, file string) bool {
		pkg := cmp.Or(strings.Join(e.groups, "/"), strings.TrimSuffix(e.title, "."+e.name))
		return strings.HasSuffix("/"+pkg, "/"+path.Base(path.Dir(file)))
	}
	own := matching(t.report.entries, func(e *entry) bool { return isIn(e, file) })
	if others := slices.Collect(maps.Keys(sources)); len(own) == 0 {
		isAnothers := func(e *entry, other string) bool { return isIn(e, other) && !strings.HasSuffix(other, "/"+file) }
		own = matching(t.report.entries, func(e *entry) bool {
			return !slices.ContainsFunc(others, func(other string) bool { return isAnothers(e, other) })
		})
	}
	return Tests{report{own, t.report.incomplete}}
}

// skipsModule reports whether pytest skipped a whole file, which it lists as one test with the module's name.
func (t Tests) skipsModule(file string) bool {
	return slices.ContainsFunc(having(t.report.entries, skipped), func(e entry) bool {
		return len(e.groups) <= e.suites && strings.HasSuffix("/"+file, "/"+strings.ReplaceAll(e.name, ".", "/")+".py")
	})
}

// pythonName matches a test as pytest's report names it: tests.test_cart.test_total.
var pythonName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^((?:\w+\.)*test_\w+)\.((?:\w+\.)?test_\w+)$`) })

var declaredTest = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*(?:async def|def|func) ((?:test_|Test[A-Z_])\w*)\(`)
})

// leavesOutATest reports whether a file declares a test that entries lack. pytest and Go say nothing of one that a filter leaves out.
func leavesOutATest(entries []entry, source string) bool {
	return slices.ContainsFunc(declaredTest().FindAllStringSubmatch(source, -1), func(match []string) bool {
		return match[1] != "TestMain" && !slices.ContainsFunc(entries, func(e entry) bool { return hasRun(e.levels(), match[1]) })
	})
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
	hasGroups := isScriptPath(file) && strings.Contains(source, "describe")
	isInOtherGroup := hasGroups && len(e.groups) > 0 && !words.HasWord(source, e.groups[len(e.groups)-1])
	return words.HasWord(source, declared) && !isInOtherGroup
}
