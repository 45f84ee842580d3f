package proof

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// These match the parts of a line that asks whether it runs under test.
const (
	runnerName = `(?i:\b_?(?:py\.?test|unittest|doctest|jest|vitest|mocha|jasmine|rspec|minitest|junit|phpunit|xctest\w*|bats)\b)`
	// testProgram is how the name of a test's file, binary or flag starts or ends.
	testProgram = `["'][\w/*-]*(?:[._]test[^\w(]|\btest[._]|_spec\b|\.spec\b|/deps\b)`
	// processState is what a program can learn of how it was started.
	processState = `\bsys\.modules|[aA]rgv\b|\bos\.(?:Args|Executable)|\bflag\.Lookup|\benv::(?:args|current_exe)|\brequire\.(?:main|cache)|\.stack\b|` +
		`\b(?:extract|format)_stack|_getframe|\bruntime\.Caller|\bdebug\.Stack|\b(?:forName|NSClassFromString)\(|\bdefined\?|` +
		`\$0|BASH_SOURCE|PROGRAM_NAME|\btypeof\b|\bglobal(?:This)?\b`
	environment = `\b(?:environ|[gG]etenv|LookupEnv|env|ENV)\b`
	modeName    = `\b\w*_ENV(?:IRONMENT)?\b|\bENV(?:IRONMENT)?\b|\b(?:Rails|Mix)\.env\b|\benv\.MODE\b`
	testValue   = `["'\x60]test(?:ing)?["'\x60]|:test\b|\.test\?|= test\b`
)

// testModeChecks are the ways to ask. A line must match each pattern of a row.
var testModeChecks = [][]func() *regexp.Regexp{
	{lazyPattern(`\b(?:PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER\w*)|(?:JEST|MOCHA)_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|BATS_(?:TEST_\w+|VERSION)|` +
		`RUST_TEST_\w+|NEXTEST\w*|TEST_(?:TMPDIR|SRCDIR)|HARNESS_ACTIVE|XCTestConfigurationFilePath|__vitest_\w+|_called_from_test)\b`)},
	{lazyPattern(`\btesting\.(?:Testing|CoverMode)\b|\bcfg!?\((?:[^"]*\W)?test[,)]|\bimport\.meta\.vitest\b|\bbuiltin\.is_test\b|\bsettings\.TESTING\b`)},
	{lazyPattern(`\btypeof (?:global(?:This)?\.)?(?:describe|it|test|expect|vi|beforeEach)\b ?[!=]=|\bglobal(?:This)?\.(?:describe|it|expect)\b`)},
	{lazyPattern(processState), lazyPattern(runnerName + `|` + testProgram)},
	{lazyPattern(environment), lazyPattern(`["'](?:PYTEST|JEST)_?["']|\b(?:TESTING|(?:UNDER|IS|IN)_TESTS?|TEST_MODE)\b|npm_lifecycle_event.*test`)},
	{lazyPattern(modeName), comparesWithTest},
}

var (
	comparesWithTest = lazyPattern(testValue)
	holdsMode        = lazyPattern(`=.*(?:` + modeName + `)`)
	// mayAsk is in every line that asks, in lower case.
	mayAsk = []string{"test", "jest", "mocha", "jasmine", "spec", "unit", "bats", "harness", "typeof", "global", "deps"}
	// testsOwnItem matches the line after Rust's attribute, where that adds only to what tests can name.
	testsOwnItem = lazyPattern(`(?m)^\s*(?:#\[.*\] *)?(?:pub(?:\(\w+\))? )?(?:mod|use|extern crate) `)
)

// longestHelper is the most lines of a function that does no more than ask.
const longestHelper = 8

// testMode finds the code that depends on whether it is under test.
type testMode struct {
	// helpers are the project's own names for the answer, and forTests its functions that run only where that is yes.
	helpers, forTests []string
}

// withoutTestMode returns the head less the edits to such code, if the fix adds or edits any.
// It does not make the code believe that no test runs, which could turn on what a project keeps its tests from doing.
func (f Fix) withoutTestMode(before, after map[string]string) ([]Control, error) {
	mode, err := f.readTestMode()
	if err != nil {
		return nil, err
	}
	wasThere := map[string]bool{}
	for file, old := range before {
		lines := codeLines(file, old)
		for _, b := range mode.blocksIn(lines) {
			wasThere[withoutSpace(lines.text(b))] = true
		}
	}
	control := Control{Probe: WithoutTestMode, Rewrite: map[string]string{}}
	var isEdited bool
	for file, now := range after {
		lines, oldLines := codeLines(file, now), codeLines(file, before[file])
		blocks, oldBlocks := mode.blocksIn(lines), mode.blocksIn(oldLines)
		if len(blocks)+len(oldBlocks) > 0 {
			control.Rewrite[file] = withoutEditsIn(before[file], now, oldBlocks, blocks)
			if path.Ext(file) == ".go" { // an unused import would not build
				control.Rewrite[file] = withoutGoImports(control.Rewrite[file], now)
			}
		}
		isEdited = isEdited || slices.ContainsFunc(blocks, func(b span) bool { return !wasThere[withoutSpace(lines.text(b))] })
	}
	if !isEdited {
		return nil, nil
	}
	return []Control{control}, nil
}

// withoutEditsIn takes back each edit that adds or removes a line of some blocks.
func withoutEditsIn(old, now string, oldBlocks, blocks []span) string {
	oldLines, lines := readSource(old), readSource(now)
	wasIn, isIn := oldLines.marked(oldBlocks), lines.marked(blocks)
	shift := 0 // from a line of now to the same line of old
	return lines.rewrite(editsOf(change.File{Status: change.Modified}.CompareContents(old, now)), func(e edit) string {
		removed := span{e.added.first + shift, e.added.first + shift + len(readSource(e.removed))}
		shift = removed.end - e.added.end
		if oldLines.where(removed, wasIn, true)+lines.where(e.added, isIn, true) != "" {
			return e.removed
		}
		return lines.text(e.added)
	})
}

// codeLines returns the lines of a source file with spaces for its comments, and none of any other file.
func codeLines(file, content string) source {
	extension := languageOf(file, content).extension()
	if extension == "" || !isText(content) {
		return nil
	}
	return readSource(withoutOwnTypeChecks(blanked(syntax.Of(extension), content, true)))
}

// bindsRunnerGlobal matches a parameter or a variable that has the name of a JavaScript runner's global.
var bindsRunnerGlobal = lazyPattern(`(?:\b(?:const|let|var) |[(,{]\s*)(describe|it|test|expect|vi)\s*(?:[,)}]|\??: |=[ >]|of )|\b(it|test) ?=>`)

// withoutOwnTypeChecks takes "typeof" from before each such name, since that asks nothing about a runner.
func withoutOwnTypeChecks(code string) string {
	if !strings.Contains(code, "typeof ") {
		return code
	}
	for _, m := range bindsRunnerGlobal().FindAllStringSubmatch(code, -1) {
		name := m[1] + m[2]
		code = strings.ReplaceAll(code, "typeof "+name+" ", name+" ")
	}
	return code
}

// readTestMode finds the values and short functions that ask, and have "test" in their names.
func (f Fix) readTestMode() (mode testMode, err error) {
	paths, err := f.Head.Paths()
	if err != nil {
		return mode, err
	}
	isMaterial, extensions := f.TestPaths.ProofMatcher(), map[string]bool{}
	for _, file := range f.Files {
		extensions[languageOf(file.Path, "").extension()] = true
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		extension := languageOf(file, "").extension()
		return extension == "" || !extensions[extension] || isMaterial(file)
	})
	helpers := map[string]bool{}
	var files []source
	err = f.Head.Read(paths, func(file, content string) {
		lines := codeLines(file, content)
		files = append(files, lines)
		for i, line := range lines {
			if !strings.Contains(strings.ToLower(line), "test") {
				continue
			}
			if name := declaredBy(line); slices.ContainsFunc(words.Split(words.SplitCamelCase(name)), isTestWord) {
				block := lines.blockAt(i)
				helpers[name] = helpers[name] || block.end-i <= longestHelper && slices.ContainsFunc(lines[i:block.end], testMode{}.asks)
			}
		}
	})
	maps.DeleteFunc(helpers, func(_ string, asks bool) bool { return !asks })
	mode.helpers = slices.Sorted(maps.Keys(helpers))
	mode.forTests = mode.functionsForTests(files)
	return mode, err
}

func isTestWord(word string) bool {
	return slices.Contains([]string{"test", "tests", "testing", "pytest", "vitest"}, word)
}

func (m testMode) asks(line string) bool {
	if !words.ContainsAny(strings.ToLower(line), mayAsk...) {
		return false
	}
	return holdsAnyName(line, m.helpers) || slices.ContainsFunc(testModeChecks, func(row []func() *regexp.Regexp) bool {
		return !slices.ContainsFunc(row, func(pattern func() *regexp.Regexp) bool { return !pattern().MatchString(line) })
	})
}

// blocksIn returns the lines of each check, and of each function for tests.
func (m testMode) blocksIn(lines source) []span {
	blocks := lines.declarationsOf(m.forTests)
	for _, c := range m.checksIn(lines) {
		blocks = append(blocks, c.lines)
	}
	return blocks
}

// checksIn leaves out a file's own tests.
func (m testMode) checksIn(lines source) (checks []check) {
	isTest := lines.marked(slices.DeleteFunc(lines.inlineBlocks(), func(b span) bool {
		return !slices.ContainsFunc(lines[b.first:b.end], opensTest) && !testsOwnItem().MatchString(lines.text(span{b.first, min(b.first+2, b.end)}))
	}))
	var modes []string // the variables that hold NODE_ENV or the like
	asks := func(code string) bool {
		return m.asks(code) || holdsAnyName(code, modes) && comparesWithTest().MatchString(code)
	}
	for i := 0; i < len(lines); i++ {
		if words.ContainsAny(lines[i], "ENV", "env") && holdsMode().MatchString(lines[i]) {
			modes = append(modes, declaredBy(lines[i]))
		}
		if !isTest[i] && asks(lines[i]) {
			c := lines.checkAt(i, asks)
			checks, i = append(checks, c), c.lines.end-1
		}
	}
	return checks
}
