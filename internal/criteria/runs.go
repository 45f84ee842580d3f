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
	// IsOfTests is set for one that runs tests, unless it picks or runs them in a way that no report shows, as by a tag.
	IsOfTests bool
	// Tests holds the single tests that it names. Paths holds its files of tests, and its directories, which end in a slash.
	Tests, Paths []string
}

var runSyntax = sync.OnceValue(func() (s struct{ shows, setsUp, testFile *regexp.Regexp }) {
	s.shows = regexp.MustCompile(`\b(?:verified|tested|covered|checked) (?:by|with|in)$`)
	// setsUp matches a criterion that is about having a command, and not about its result.
	s.setsUp = regexp.MustCompile(`\b(?:add(?:s|ed)?|document\w*|readme|docs|mentions?|explains?|install\w*|dependenc\w+|configur\w+|uses?|` +
		`(?:ci|workflow|pipeline|hook|job|target|script) (?:now |also )?(?:runs|calls))\b`)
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
	saysPasses, isProof := saysItPasses(prose), runSyntax().shows.MatchString(prose)
	saysCommandPasses := saysPasses && commands != nil || strings.Contains(prose, "no longer fail")
	isAboutTheTests := !saysCommandPasses && words.ContainsAny(" "+prose, " remov", " delet", " drop", " renam", " replac", " no longer")
	// A command is to be run if it only checks, is offered as proof, or has no more said of it than that it passes.
	isAboutHaving := !saysPasses && runSyntax().setsUp.MatchString(prose)
	if mayBeMentioned := commands != nil && !isProof; mayBeMentioned && (isAboutHaving || asksForMoreThanRuns(text)) {
		commands = slices.DeleteFunc(commands, func(command string) bool { return isAboutHaving || !onlyChecks(command) })
	}
	saysPasses = saysPasses || len(commands) > 0 && !isProof
	if isAsked := saysPasses || isProof; isAsked && !isAboutTheTests {
		runs = namedRuns(text, commands, strings.Contains(prose, "test"))
	}
	inWords, isResult := resultsIn(prose)
	if namesSome := runs != nil || testsIn(text) != nil; namesSome { // the words are about those
		return runs, isResult || saysPasses && runs != nil
	}
	return inWords, isResult
}

// namedRuns returns a criterion's commands, and the files of tests in the rest of its text. withDirs adds its directories.
func namedRuns(text string, commands []string, withDirs bool) (runs []Run) {
	for _, command := range commands {
		text = strings.Replace(text, command, "", 1)
		for _, step := range stepsOf([]string{"sh", "-c", command}) {
			runs = append(runs, runOf(step))
		}
	}
	named := Run{IsOfTests: true}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \n*`\"'(),;", r) }) {
		word = strings.TrimRight(word, ".:")
		if isDir := strings.HasSuffix(word, "/") || strings.HasPrefix(word, "tests/"); IsTestFile(word) || isDir && withDirs {
			named.addPath(word)
		}
	}
	if named.Paths != nil {
		runs = append(runs, named)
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
