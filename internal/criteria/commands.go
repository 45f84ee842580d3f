package criteria

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
)

var (
	// launchers come before a program, and do not change what it checks.
	launchers = []string{"npx ", "pnpm exec ", "uv run ", "poetry run ", "bundle exec ", "python -m ", "python3 -m ", "sh ", "bash ", "./"}
	// plainArguments change only what a command prints. widerArguments make it check the whole project.
	plainArguments = strings.Fields(". -- -q -v -vv -x -s --quiet --silent --verbose -count=1 -json --json --run --ci")
	widerArguments = []string{"./...", "--all", "--workspace"}
	// reportOptions start an argument that says how a report is written.
	reportOptions = []string{"--junit", "--reporter=", "--outputFile=", "--output-format="}
	// leaveOutWords show that a command names some tests only so as not to run them.
	leaveOutWords = strings.Fields("not no ignore exclude skip deselect")
	// fillerWords say nothing of what a command checks, and need not be in a check's name.
	fillerWords = strings.Fields("npm yarn pnpm make just go cargo run check sh")
)

// essentialOf returns the words of a command that decide what it checks.
func essentialOf(command string) []string {
	command = strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "", "npm run test", "npm test").Replace(command)), " ")
	for _, launcher := range launchers {
		command = strings.TrimPrefix(command, launcher)
	}
	return slices.DeleteFunc(strings.Fields(command), func(arg string) bool {
		return slices.Contains(plainArguments, arg) || words.HasAnyPrefix(arg, reportOptions...)
	})
}

func narrowest(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return slices.Contains(widerArguments, arg) })
}

// IsShownBy reports whether the run has passed if a check has. A check whose command is known is held to it. One that has none,
// as when CI made its report, must have the whole command for a name, as "lint-css" is for "npm run lint:css".
func (r Run) IsShownBy(name string, command []string) bool {
	asked := essentialOf(r.Command)
	isTool := len(asked) == 1 && !r.IsOfTests
	switch {
	case len(asked) == 0:
		return false
	case slices.Contains(testKinds, r.Command):
		said := words.Split(name + " " + strings.Join(command, " "))
		return slices.Contains(said, r.Command) && !slices.ContainsFunc(said, func(word string) bool { return slices.Contains(leaveOutWords, word) })
	case isTool && (strings.EqualFold(name, asked[0]) || slices.Contains(toolsOfKind[asked[0]], name)):
		return !words.ContainsAny(strings.Join(command, " "), "||", "--exit-zero") // those pass whatever is found
	case command == nil:
		return !r.IsOfTests && slices.Equal(wordsOfName(name), wordsOfName(strings.Join(narrowest(asked), " ")))
	}
	return slices.ContainsFunc(stepsOf(command), func(step string) bool {
		ran := essentialOf(step)
		isSame := slices.EqualFunc(ran, asked, isSameArgument) || slices.EqualFunc(narrowest(ran), asked, isSameArgument)
		isWhole := strings.Contains(step, "./...") || strings.HasSuffix(step, " .")
		isPart := func(arg string) bool { return isPath(arg) || glob.IsFileName(arg) }
		isWithin := isWhole && !r.IsOfTests && slices.Equal(narrowest(ran), slices.DeleteFunc(slices.Clone(asked), isPart))
		isThatTool := isTool && runsTool(ran, asked[0])
		return isSame || isWithin || isThatTool
	})
}

func isSameArgument(a, b string) bool { return path.Clean(a) == path.Clean(b) }

// IsOfAllTests reports whether the run is of tests, and picks none.
func (r Run) IsOfAllTests() bool { return r.IsOfTests && r.Tests == nil && r.Paths == nil }

// filterOptions start an argument that leaves some tests out.
var filterOptions = []string{"-short", "-run", "-skip", "-k", "-m", "-t", "-g", "-p", "--grep", "--ignore", "--deselect", "--exclude", "--testName", "--testPath", "--lib", "--package"}

// MayBeAllOf reports whether a check's command may run all the tests that the run does. It does not if it has another runner,
// or picks some tests. One that is not known, or is a script, may.
func (r Run) MayBeAllOf(command []string) bool {
	asked := runnerOf(essentialOf(r.Command))
	return command == nil || slices.ContainsFunc(stepsOf(command), func(step string) bool {
		args := narrowest(essentialOf(step))
		runner := runnerOf(args)
		isOther := asked != "" && runner != "" && asked != runner
		return !isOther && (runner == "" || !slices.ContainsFunc(args[1:], picksTests))
	})
}

func picksTests(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	isFilter := slices.ContainsFunc(filterOptions, func(option string) bool {
		return name == option || strings.HasPrefix(option, "--") && strings.HasPrefix(name, option)
	})
	isSomeFiles := path.Clean(arg) != "tests" && new(Run).addPath(arg)
	return isFilter || isSomeFiles || IsTestName(arg)
}

// runnerOf returns what runs the tests of a command, with one name for all those of JavaScript, or "" if it may be anything.
func runnerOf(args []string) string {
	switch program := path.Base(append(args, "")[0]); program {
	case "npm", "yarn", "pnpm", "bun", "node", "jest", "vitest", "mocha":
		return "node"
	case "go", "gotestsum":
		return "go"
	case "pytest", "cargo", "rspec", "phpunit", "dotnet", "mix", "swift":
		return program
	}
	return ""
}

func wordsOfName(text string) []string {
	all := words.Split(text)
	if telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(fillerWords, word) }); len(telling) > 0 {
		return telling
	}
	return all
}

// toolsOfKind lists the programs, and the other names of a check, that show "Lint passes" and "No type errors".
var toolsOfKind = map[string][]string{
	"lint":      {"ruff", "flake8", "pylint", "eslint", "golangci-lint", "clippy", "rubocop"},
	"typecheck": {"types", "type-check", "mypy", "pyright", "tsc"},
}

func isPath(arg string) bool {
	return strings.Contains(arg, "/") && !strings.HasPrefix(arg, "-") || arg == "src"
}

// runsTool reports whether a command runs a tool or a task, on whatever files, with no option or mode that could make it pass.
func runsTool(command []string, tool string) bool {
	command = slices.DeleteFunc(slices.Clone(command), func(arg string) bool { return slices.Contains(fillerWords, arg) })
	isThatTool := len(command) > 0 && (command[0] == tool || slices.Contains(toolsOfKind[tool], command[0]))
	return isThatTool && len(slices.DeleteFunc(command[1:], isPath)) == 0
}

// stepsOf returns the commands that have all passed if a check's has: itself, or those that && joins in its line of shell.
func stepsOf(command []string) []string {
	if isShell := len(command) == 3 && strings.HasSuffix(command[0], "sh") && strings.HasSuffix(command[1], "c"); !isShell {
		return []string{strings.Join(command, " ")}
	}
	line := strings.TrimSpace(command[2])
	if strings.ContainsAny(line, "|;\n") || words.ContainsAny(" "+line, " cd ") {
		return []string{line}
	}
	return strings.Split(strings.ReplaceAll(line, " && ", "&&"), "&&")
}
