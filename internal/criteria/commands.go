package criteria

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

var (
	// testRunners start a command that runs tests, and otherTools one that may check anything.
	testRunners = strings.Fields("pytest jest vitest mocha rspec phpunit tox nox ctest gotestsum playwright")
	otherTools  = strings.Fields(`go cargo npm npx yarn pnpm bun deno node make just task mvn mvnw gradle gradlew dotnet swift mix bundle rake composer
		python python3 uv poetry ruff flake8 pylint black isort mypy pyright eslint biome stylelint tsc prettier golangci-lint staticcheck gofmt
		rubocop phpstan shellcheck actionlint hadolint terraform helm docker pre-commit bazel sh bash`)

	// launchers come before a program, and do not change what it checks.
	launchers = []string{"npx ", "pnpm exec ", "uv run ", "poetry run ", "bundle exec ", "python -m ", "python3 -m ", "sh ", "bash ", "./"}
	// plainArguments change only what a command prints. widerArguments make it check the whole project.
	plainArguments = strings.Fields(". -- -q -v -vv -x -s --quiet --silent --verbose -count=1 -json --json --run --ci")
	widerArguments = []string{"./...", "--all", "--workspace"}
	// reportOptions start an argument that says how a report is written.
	reportOptions = []string{"--junit", "--reporter=", "--outputFile=", "--output-format="}
	// fillerWords say nothing of what a command checks, and need not be in a check's name.
	fillerWords = strings.Fields("npm yarn pnpm make just go cargo run check sh")
)

// isCommand reports whether a text in backticks runs a known program or a script.
func isCommand(text string) bool {
	for step := range strings.SplitSeq(text, "&&") {
		args := strings.Fields(step)
		i := slices.IndexFunc(args, func(arg string) bool { return !strings.Contains(arg, "=") })
		if i >= 0 && (slices.Contains(slices.Concat(testRunners, otherTools), path.Base(args[i])) || path.Ext(args[i]) == ".sh") {
			return true
		}
	}
	return false
}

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
	case isTool && strings.EqualFold(name, asked[0]):
		return true
	case command == nil:
		return !r.IsOfTests && slices.Equal(wordsOfName(name), wordsOfName(strings.Join(narrowest(asked), " ")))
	}
	return slices.ContainsFunc(stepsOf(command), func(step string) bool {
		ran := essentialOf(step)
		isSame := slices.Equal(ran, asked) || slices.Equal(narrowest(ran), asked)
		return isSame || isTool && runsTool(ran, asked[0])
	})
}

func wordsOfName(text string) []string {
	all := words.Split(text)
	if telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(fillerWords, word) }); len(telling) > 0 {
		return telling
	}
	return all
}

// runsTool reports whether a command runs a tool or a task, on whatever files, with no option or mode that could make it pass.
func runsTool(command []string, tool string) bool {
	command = slices.DeleteFunc(slices.Clone(command), func(arg string) bool { return slices.Contains(fillerWords, arg) })
	isPath := func(arg string) bool { return strings.Contains(arg, "/") || arg == "src" }
	return len(command) > 0 && command[0] == tool && len(slices.DeleteFunc(command[1:], isPath)) == 0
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
	return append(strings.Split(line, "&&"), line)
}
