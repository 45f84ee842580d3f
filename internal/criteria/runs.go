package criteria

import (
	"cmp"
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
	// IsOfTests is set for one that runs tests, unless it picks or runs them in a way that no report shows, as by a tag.
	IsOfTests bool
	// Tests holds the single tests that it names. Paths holds its files of tests, and its directories, which end in a slash.
	Tests, Paths []string
}

var runSyntax = sync.OnceValue(func() (s struct{ passes, shows, setsUp, tool, testFile *regexp.Regexp }) {
	// passes captures the word after it, which may show that something is passed on.
	s.passes = regexp.MustCompile(`\b(?:pass|passes|passing|green|succeeds?|is clean|no longer (?:fails?|warns|reports \w+))\b ?(\w*)|` +
		`\b(?:exits?|returns?) (?:with )?(?:(?:exit|code|status) )*(?:0|zero)\b|\b(?:no|0|zero|without) (?:\w+ )?(?:errors?|failures?|warnings?)\b`)
	s.shows = regexp.MustCompile(`\b(?:verified|tested|covered|checked) (?:by|with|in)$`)
	// setsUp matches a criterion that is about having a command, and not about its result.
	s.setsUp = regexp.MustCompile(`\b(?:add(?:s|ed)?|document\w*|readme|docs|mentions?|explains?|install\w*|dependenc\w+|configur\w+|uses?|` +
		`(?:ci|workflow|pipeline|hook|job|target|script) (?:now |also )?(?:runs|calls))\b`)
	const tool = `(lint|build|type ?check|type|vet|mypy|pyright|ruff|eslint|tsc|clippy|pre commit)(?:er|ing|s| checks?| hooks?)?`
	s.tool = regexp.MustCompile(`^(?:the |all )?` + tool + ` (?:(?:still|must) )?(?:pass|passes|succeeds?|(?:is|are) (?:clean|green)|reports no \w+)\b|` +
		`^(?:there are )?no (?:new )?` + tool + ` (?:errors|warnings)\b`)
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
	saysPasses, isResult := saysItPasses(prose), false
	isResult = saysPasses && subjectSyntax().testsPass.MatchString(prose)
	isProof := runSyntax().shows.MatchString(prose)
	saysCommandPasses := saysPasses && commands != nil || strings.Contains(prose, "no longer fail")
	isAboutTheTests := !saysCommandPasses && words.ContainsAny(" "+prose, " remov", " delet", " drop", " renam", " replac", " no longer")
	if !saysPasses && !isProof { // a command is then still to be run, if it is alone or only checks
		if prose != "" {
			commands = slices.DeleteFunc(commands, func(command string) bool { return !onlyChecks(command) || runSyntax().setsUp.MatchString(prose) })
		}
		saysPasses = len(commands) > 0
	}
	if isAboutTheTests || !saysPasses && !isProof {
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

// saysItPasses reports whether a phrase says that something passes, and not that it passes a value on.
func saysItPasses(phrase string) bool {
	return slices.ContainsFunc(runSyntax().passes.FindAllStringSubmatch(phrase, -1), func(match []string) bool {
		return !slices.Contains(strings.Fields("the a an its their it them this that through to along over by"), match[1])
	})
}

// resultWords are all that a criterion has, beside leadInWords, if it asks only that something passes.
var resultWords = strings.Fields(`pass passes passing green succeed succeeds successfully clean cleanly exit exits return returns code status zero no longer
	fail fails without with error errors failure failures warning warnings report reports show shows run runs running still now locally ci new existing
	command commands test tests suite full whole lint linter linting build builds typecheck vet mypy pyright ruff eslint tsc clippy there
	including include included ones old unchanged unmodified modification modifications changes continue continues stay stays remain remains after
	type types typechecking checking checks pipeline pre commit hook hooks compile compiler compilation under`)

// asksForMoreThanRuns reports whether a criterion has words that the passing of its commands does not show.
func asksForMoreThanRuns(text string) bool {
	prose, _ := cutCommands(strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		return !strings.Contains(word, "`") && (strings.Contains(word, "/") || IsTestFile(strings.Trim(word, ".,()")))
	}), " "))
	return !isLeadIn(strings.Join(slices.DeleteFunc(strings.Fields(prose), func(word string) bool { return slices.Contains(resultWords, word) }), " "))
}

var toolNames = map[string]string{"type": "typecheck", "type check": "typecheck", "pre commit": "pre-commit"}

// toolsIn returns the tools that a phrase says must pass, as in "tests pass and lint is clean", with a Run for any such tests.
func toolsIn(phrase string) (runs []Run) {
	for clause := range strings.SplitSeq(phrase, " and ") {
		if !strings.Contains(clause, " ") && strings.HasSuffix(phrase, " pass") { // "lint and tests pass"
			clause += " passes"
		}
		if tool := runSyntax().tool.FindStringSubmatch(clause); tool != nil {
			runs = append(runs, Run{Command: cmp.Or(toolNames[tool[1]+tool[2]], tool[1]+tool[2])})
		}
	}
	if runs != nil && strings.Contains(phrase, "tests") {
		return append(runs, Run{IsOfTests: true})
	}
	return runs
}

// cutCommands returns the words of some markdown that are not in backticks, and each command in them.
func cutCommands(text string) (prose string, commands []string) {
	for span := range markdown.Spans(text) {
		if span.Kind != markdown.CodeSpan {
			prose += span.Raw + " "
		} else if isCommand(span.Content()) {
			commands = append(commands, span.Content())
		}
	}
	return words.Phrase(prose), commands
}

// runOf reads a command. It is one of tests only if each of its arguments names tests or is plain.
func runOf(command string) Run {
	args := narrowest(essentialOf(command))
	runner := slices.IndexFunc(args, func(arg string) bool {
		return slices.Contains(testRunners, path.Base(arg)) || slices.Contains([]string{"test", "--test", "nextest"}, arg)
	})
	if runner < 0 || slices.ContainsFunc(args[:runner], func(arg string) bool { return !isProgram(arg) }) {
		return Run{Command: command}
	}
	run := Run{Command: command, IsOfTests: true}
	for i := runner + 1; i < len(args); i++ {
		switch arg := strings.Trim(args[i], "^$"); {
		case IsTestName(arg):
			run.Tests = append(run.Tests, arg)
		case arg == "run", arg == "test":
		case slices.Contains([]string{"-run", "-k", "-t"}, arg) && i+1 < len(args) && IsTestName(strings.Trim(args[i+1], "^$")):
		case !run.addPath(arg):
			return Run{Command: command}
		}
	}
	if hasOwnTests := slices.Contains([]string{"playwright", "cypress", "tox", "nox"}, args[runner]); hasOwnTests && run.IsOfAllTests() {
		run.IsOfTests = false // no other runner's report shows them
	}
	return run
}

// addPath adds a file of tests or a directory, and reports whether a name is one.
func (r *Run) addPath(name string) bool {
	isDir := strings.Contains(name, "/") || name == "tests"
	switch name = path.Clean(strings.TrimSuffix(name, "...")); {
	case strings.ContainsAny(name, "*:=$|"), strings.HasPrefix(name, "-"), name == ".":
		return false
	case IsTestFile(name):
		r.Paths = append(r.Paths, name)
	case isDir && path.Ext(name) == "":
		r.Paths = append(r.Paths, name+"/")
	default:
		return false
	}
	return true
}
