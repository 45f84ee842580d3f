package coordinator

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/syntax"
)

var testSyntax = sync.OnceValue(func() (s struct {
	// head matches the head of a test or a group of tests, in any file. name captures what a test or a function is called.
	head, name *regexp.Regexp
	// These match a skip: in the head of a block, at any depth of a test, and directly in a block around it or in its set-up.
	skipInHead, skipInTest, skipAround *regexp.Regexp
	// computedName matches the head of a test whose name is made when it runs, and anySkip a skip, with a condition or not.
	computedName, anySkip *regexp.Regexp
},
) {
	const title = "[( ]\\s*(?:\"(.+?)\"|'(.+?)'|`(.+?)`)"
	const skip = `(?:(?:t|b|s\.T\(\))\.Skip(?:f|Now)?\(|pytest\.(?:skip|xfail)\(|self\.skipTest\(|raise (?:unittest\.)?SkipTest|` +
		`\w+\.(?:skip|fixme)\(\)|(?:skip|pending)(?:$|[( ]["'])|\$this->markTest(?:Skipped|Incomplete)|Assert\.Ignore|GTEST_SKIP)`
	s.head = regexp.MustCompile(`(?m)^\s*(?:x?(?:it|test|describe)[.\w]*` + title +
		`|#\[(?:cfg\(test\)|[\w:]*test\b)|@\w*[Tt]est\b|\[(?:Fact|Theory|Test)|TEST\w*\(|class .*TestCase\b)`)
	s.name = regexp.MustCompile(`(?m)^\s*(?:it|test|\w+\.Run)[.\w]*` + title + `|\b(?:func|def|fn|fun|function|void|Task) (?:\(.*?\) )?(\w+)\(`)
	s.skipInHead = regexp.MustCompile(`(?m)^\s*(?:(?:it|test|describe|context|suite)[.\w]*\.(?:skip|todo|fixme)\b|x(?:it|test|describe|context)\b|` +
		`@(?:\w+\.)*(?:skip|xfail|expectedFailure|Disabled|[Ii]gnore|wip)\b|#?\[[Ii]gnore\b|TEST.*\bDISABLED_)|\(Skip = "|\bskip: true\b`)
	s.skipInTest = regexp.MustCompile(`(?m)(?:^|\{)\s*` + skip)
	s.skipAround = regexp.MustCompile(`(?m)^(?:(?:def set[Uu]p|before|func .*\bSetup).*\n\s+)?` + skip +
		`|^pytestmark\b[^(]*\.mark\.(?:skip|xfail)\b|^//go:build ignore\b`)
	s.computedName = regexp.MustCompile(`\.Run\((?:[^"]|"[^"]*" ?\+)|\.each\b|\b(?:it|test)[.\w]*(?:\(.*\))?\((?:\w+,|` + "`" + `.*\$\{)`)
	s.anySkip = regexp.MustCompile(skip + `|\.(?:skipIf|runIf)\b`)
	return s
})

// isTestCode reports whether some blocks of a file are a test or its data. Rust keeps tests beside the code.
func isTestCode(file string, blocks []source.Block) bool {
	switch {
	case syntax.Of(file).IsDocumentation:
		return false
	case glob.CompileIgnoringCase("{testdata,__snapshots__,__mocks__}/", "*.feature").Match(file):
		return true
	case isData(file):
		return IsTestPath(path.Dir(file) + "/") // the workflow test.yml is no test
	}
	return IsTestPath(file) || slices.ContainsFunc(blocks, func(b source.Block) bool { return testSyntax().head.MatchString(b.Head) })
}

// testName returns the name of the test or the function that a block is, or "".
func testName(b source.Block) string {
	if m := testSyntax().name.FindStringSubmatch(b.Head); m != nil {
		return cmp.Or(m[1:]...)
	}
	return ""
}

// countsAsSkipped reports whether the test in some blocks has a skip in it, on it or around it. One that has a condition
// may not apply, so it is left to the checks, unless the test has no name by which to find it in their reports.
func countsAsSkipped(blocks []source.Block) bool {
	patterns := testSyntax()
	innermost := slices.IndexFunc(blocks, func(b source.Block) bool { return testName(b) != "" })
	if innermost >= 0 && patterns.skipInTest.MatchString(blocks[innermost].Head+"\n"+blocks[innermost].Unconditional()) {
		return true
	}
	return slices.ContainsFunc(blocks, func(b source.Block) bool {
		isTest := testName(b) != "" || patterns.computedName.MatchString(b.Head)
		maySkipUnseen := isTest && patterns.computedName.MatchString(b.Head+b.Body) && patterns.anySkip.MatchString(b.Head+b.Body)
		return maySkipUnseen || patterns.skipInHead.MatchString(b.Head) || patterns.skipAround.MatchString(b.Unconditional())
	})
}

// testsOf returns the names of the tests that some blocks of a file are. If their heads give none, it is the one that the reviewer gave.
func testsOf(file string, blocks []source.Block, a findings.CriterionAnswer) (names []string) {
	for _, b := range blocks {
		if name := testName(b); name != "" {
			names = append(names, file+"::"+name)
		}
	}
	if names == nil && strings.TrimSpace(a.Test) != "" {
		return []string{a.Test}
	}
	return names
}

// checkThatDidNotPass returns the name of a check that reports one of the tests as skipped or failed, or "".
func checkThatDidNotPass(checks []findings.Check, tests []string) string {
	for _, check := range checks {
		if slices.ContainsFunc(tests, func(test string) bool { return slices.Contains(check.NotPassed, test) }) {
			return check.Name
		}
	}
	return ""
}

// QuotedTests returns the name of each test that a reviewer quotes for a criterion, which it reads from the head's tree.
// They are the only ones that a check needs to list in NotPassed.
func QuotedTests(in Input, head change.Tree) (names []string, err error) {
	hasAnswers := func(attempt *findings.Reply) bool { return len(attempt.Criteria) > 0 }
	in.Replies = slices.DeleteFunc(slices.Clone(in.Replies), func(reply findings.Reply) bool {
		return !slices.ContainsFunc(attempts(&reply), hasAnswers)
	})
	if len(in.Replies) == 0 {
		return nil, nil
	}
	in.Previous, in.OnlyCited = nil, true
	if in.Snapshot, err = Survey(in, head); err != nil {
		return nil, err
	}
	for _, a := range slices.Concat(locate(&in).answers...) {
		names = append(names, a.quotedTests...)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
