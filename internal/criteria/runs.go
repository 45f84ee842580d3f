package criteria

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Run is something that a criterion says must pass when it is run: a command, or some tests.
type Run struct {
	// Command is as the criterion writes it, or a word such as "lint". It is empty for tests that are named in prose.
	Command string
	// IsOfTests is set for one that runs tests, unless it picks them in a way that no report shows, as by a tag.
	IsOfTests bool
	// Tests holds the single tests that it names. Paths holds its files of tests, and its directories, which end in a slash.
	Tests, Paths []string
}

var (
	// testRunners start a command that runs tests, and otherTools one that may check anything.
	testRunners = strings.Fields("pytest jest vitest mocha rspec phpunit tox nox ctest gotestsum playwright")
	otherTools  = strings.Fields(`go cargo npm npx yarn pnpm bun deno node make just mvn gradle gradlew dotnet swift mix bundle rake composer
		python python3 uv poetry ruff flake8 mypy pyright eslint tsc prettier golangci-lint pre-commit bazel`)
)

var runSyntax = sync.OnceValue(func() (s struct{ passes, shows, tool, testFile *regexp.Regexp }) {
	s.passes = regexp.MustCompile(`\b(?:pass|passes|passing|green|succeeds?|is clean|exits? (?:with )?0)` +
		`(?:$| (?:and|with|without|in|on|for|after|when|under|via|locally|unchanged|cleanly)\b)`)
	s.shows = regexp.MustCompile(`\b(?:verified|tested|covered|checked) (?:by|with|in)$`)
	const tool = `(lint|build|typecheck|vet|mypy|pyright|ruff|eslint|tsc|clippy)(?:er|ing|s)?`
	s.tool = regexp.MustCompile(`^(?:the )?` + tool + ` (?:(?:still|must) )?(?:pass|passes|succeeds?|is clean|is green|reports no \w+)$|` +
		`^(?:there are )?no (?:new )?` + tool + ` (?:errors|warnings)$`)
	s.testFile = regexp.MustCompile(`^test_|[._-](?:test|spec)s?\.\w+$|\wTests?\.\w+$`)
	return s
})

// IsTestFile reports whether a path is named as one that holds tests, and not only their helpers.
func IsTestFile(file string) bool {
	return syntax.Of(file).KnowsAllStrings && runSyntax().testFile.MatchString(path.Base(file))
}

// runsIn returns what a criterion, in markdown, says must pass or offers as its proof. isResult is set if it is about the
// result of tests or of a command.
func runsIn(text string) (runs []Run, isResult bool) {
	prose, commands := cutCommands(text)
	if tools := toolsIn(prose); tools != nil && commands == nil {
		return tools, true
	}
	saysPasses, isResult := runSyntax().passes.MatchString(prose), subjectSyntax().testsPass.MatchString(prose)
	isAboutTheTests := words.ContainsAny(" "+prose, " remov", " delet", " drop", " renam", " replac", " no longer")
	if isAboutTheTests || !saysPasses && !runSyntax().shows.MatchString(prose) {
		return nil, isResult
	}
	for _, command := range commands {
		runs, text = append(runs, runOf(command)), strings.Replace(text, command, "", 1)
	}
	var named Run
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \n*`\"'(),;", r) }) {
		word = strings.TrimRight(word, ".:")
		if isDir := strings.HasSuffix(word, "/") || strings.HasPrefix(word, "tests/"); IsTestFile(word) || isDir && strings.Contains(prose, "test") {
			named.addPath(word)
		}
	}
	if named.IsOfTests = true; named.Paths != nil {
		runs = append(runs, named)
	}
	return runs, isResult || saysPasses && runs != nil
}

// toolsIn returns the tools that a phrase says must pass, as in "tests pass and lint is clean", with a Run for any such tests.
func toolsIn(phrase string) (runs []Run) {
	for clause := range strings.SplitSeq(phrase, " and ") {
		if !strings.Contains(clause, " ") && strings.HasSuffix(phrase, " pass") { // "lint and tests pass"
			clause += " passes"
		}
		if tool := runSyntax().tool.FindStringSubmatch(clause); tool != nil {
			runs = append(runs, Run{Command: tool[1] + tool[2]})
		}
	}
	if runs != nil && strings.Contains(phrase, "tests") {
		return append(runs, Run{IsOfTests: true})
	}
	return runs
}

// cutCommands returns the words of some markdown that are not in backticks, and each text in them that starts with a known program.
func cutCommands(text string) (prose string, commands []string) {
	for span := range markdown.Spans(text) {
		if span.Kind != markdown.CodeSpan {
			prose += span.Raw + " "
		} else if program, _, _ := strings.Cut(span.Content(), " "); slices.Contains(slices.Concat(testRunners, otherTools), path.Base(program)) {
			commands = append(commands, span.Content())
		}
	}
	return words.Phrase(prose), commands
}

func runOf(command string) Run {
	args := strings.Fields(command)
	runner := slices.IndexFunc(args, func(arg string) bool {
		return slices.Contains(testRunners, path.Base(arg)) || slices.Contains([]string{"test", "--test", "nextest"}, arg) || strings.HasPrefix(arg, "test:")
	})
	run := Run{Command: command, IsOfTests: runner >= 0}
	for i := runner + 1; run.IsOfTests && i < len(args); i++ {
		arg := strings.Trim(args[i], `"'^$`)
		isOptionsValue := strings.HasPrefix(args[i-1], "--") && args[i-1] != "--" && i-1 != runner
		switch {
		case isTestName(arg):
			run.Tests = append(run.Tests, arg)
		case IsTestFile(arg), !isOptionsValue && (strings.Contains(arg, "/") || arg == "tests"):
			run.addPath(arg)
		}
	}
	picksTests := func(arg string) bool { return words.HasAnyPrefix(arg, "test:", "-tags", "-m", "-k", "--features") }
	if run.IsOfTests && run.Tests == nil && run.Paths == nil {
		run.IsOfTests = !slices.ContainsFunc(args[runner:], picksTests)
	}
	return run
}

// addPath adds a file of tests or a directory. The whole project, and what is neither, says nothing of which tests must run.
func (r *Run) addPath(name string) {
	switch name = path.Clean(strings.TrimSuffix(name, "...")); {
	case strings.ContainsAny(name, "*:=$"), name == ".":
	case IsTestFile(name):
		r.Paths = append(r.Paths, name)
	case path.Ext(name) == "":
		r.Paths = append(r.Paths, name+"/")
	}
}
