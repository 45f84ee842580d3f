package proof

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/internal/treepath"
	"github.com/gavel/gavel/internal/words"
)

// Reported is what a runner's report says about where one test is from.
type Reported struct {
	// File is the path of its file, from the tree's root or from a project in the tree. Most reports give none.
	File string
	// Program is, for Rust, the root file of the program that the test was built into, from its package. It may be unknown.
	Program string
	// Levels are those of its name, without the suite or class around it.
	Levels []string
	// MayBeFromAnyFile is set for a runner that adds the files in its settings to the one that it is given.
	MayBeFromAnyFile bool
}

// declarations holds, by extension, how to tell that a file declares a test. These languages run a whole package at once.
var declarations = map[string]func(file, content string, test Reported) bool{".go": declaresGoTest, ".rs": declaresRustTest}

// Holds reports whether a test that the job's command ran is one of the fixture's own.
func (j Job) Holds(test Reported) bool {
	selects := j.Recipe.uses("{file}") || j.Test.Directory && j.Recipe.uses("{dir}")
	for file, content := range j.Files {
		var holds bool
		switch declares := declarations[path.Ext(file)]; {
		case test.File != "":
			holds = strings.HasSuffix("/"+file, "/"+treepath.Clean(test.File))
		case declares != nil:
			holds = declares(file, content, test)
		case j.Test.Name != "" || selects && !test.MayBeFromAnyFile:
			holds = true
		default:
			holds = len(test.Levels) > 0 && HoldsTest(content, test.Levels[len(test.Levels)-1])
		}
		if holds {
			return true
		}
	}
	return false
}

// declaresGoTest looks for the test's function or, in a suite, for the method that is its subtest.
func declaresGoTest(_, content string, test Reported) bool {
	return slices.ContainsFunc(test.Levels, func(level string) bool {
		return words.HasAnyPrefix(level, "Test", "Example", "Fuzz") && words.ContainsAny(content, "\nfunc "+level+"(", ") "+level+"(")
	})
}

// declaresRustTest reads the levels as the modules that lead to the file, those inside it, and then a function of it.
func declaresRustTest(file, content string, test Reported) bool {
	levels, ok := levelsInRustFile(file, test)
	for len(levels) > 1 && strings.Contains(content, "mod "+levels[0]+" {") {
		levels = levels[1:]
	}
	switch {
	case !ok || len(levels) == 0:
		return false
	case len(levels) == 1:
		return holdsName(readSource(content).code(), levels[0]) // a macro may declare the function, from its name alone
	}
	return strings.Contains(content, "fn "+levels[0]+"(")
}

// levelsInRustFile returns the levels of a test's name that come after a file's own module, and whether the test can be in that file.
func levelsInRustFile(file string, test Reported) ([]string, bool) {
	inSource := func(file string) bool { return strings.Contains("/"+file, "/src/") }
	// nameOf gives a file's name, or its directory's if the file has the name that means the directory.
	nameOf := func(file, index string) string {
		return path.Base(strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/"+index))
	}
	own := nameOf(file, "mod")
	if test.Program != "" && inSource(test.Program) != inSource(file) {
		return nil, false
	}
	if at := slices.Index(test.Levels[:len(test.Levels)-1], own); at >= 0 {
		return test.Levels[at+1:], true
	}
	// With no module in the name, the file must be a program's root.
	if test.Program != "" {
		return test.Levels, nameOf(test.Program, "main") == nameOf(file, "main")
	}
	isRoot := own == "lib" || own == "main" || strings.Contains(file, "/bin/")
	return test.Levels, isRoot || !inSource(file)
}

// Pattern returns a regular expression for the tests of the job.
func (j Job) Pattern() string { return cmp.Or(regexp.QuoteMeta(j.Test.Name), ".") }

// ExactPattern is Pattern, but for go test it selects no other test, whose panic would stop the job's own.
func (j Job) ExactPattern() string {
	var levels, functions []string
	for file, content := range j.Files {
		// The method of a suite is run by a function that may be in any file.
		mayNeedOthers := j.Test.Name == "" && (j.Test.Directory || strings.Contains(content, ") Test"))
		if path.Ext(file) != ".go" || mayNeedOthers {
			return j.Pattern()
		}
		for line := range strings.Lines(content) {
			if opensTest(line) {
				functions = append(functions, leadingName(strings.TrimPrefix(line, "func ")))
			}
		}
	}
	switch {
	case len(functions) == 0:
		return j.Pattern()
	case j.Test.Name == "":
		return "^(" + strings.Join(functions, "|") + ")$"
	}
	for level := range strings.SplitSeq(j.Test.Name, "/") {
		levels = append(levels, "^"+regexp.QuoteMeta(level)+"$")
	}
	return strings.Join(levels, "/")
}
