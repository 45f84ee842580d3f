package criteria

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// The programs that start a command. testRunners and checkers only check a project. taskRunners do if their task has one of checkingWords.
var (
	testRunners   = strings.Fields("pytest jest vitest mocha rspec phpunit tox nox ctest gotestsum playwright cypress")
	checkers      = strings.Fields("ruff flake8 pylint black isort mypy pyright eslint biome stylelint tsc prettier golangci-lint staticcheck gofmt rubocop phpstan shellcheck actionlint hadolint pre-commit")
	taskRunners   = strings.Fields("go cargo npm yarn pnpm bun deno make just task mvn mvnw gradle gradlew dotnet swift mix rake composer terraform helm bazel")
	otherPrograms = strings.Fields("npx node bundle python python3 uv poetry docker sh bash")
	checkingWords = strings.Fields("test tests unittest nextest e2e lint check checks typecheck vet clippy fmt build verify validate")
)

func isProgram(word string) bool {
	return slices.Contains(slices.Concat(testRunners, checkers, taskRunners, otherPrograms), path.Base(word)) || path.Ext(word) == ".sh"
}

// stepsIn returns the words of each command that && joins in a line, from its program on.
func stepsIn(line string) (steps [][]string) {
	for step := range strings.SplitSeq(line, "&&") {
		args := strings.Fields(step)
		if i := slices.IndexFunc(args, func(arg string) bool { return !strings.Contains(arg, "=") }); i >= 0 {
			steps = append(steps, args[i:])
		}
	}
	return steps
}

// isCommand reports whether a text in backticks runs a known program or a script.
func isCommand(text string) bool {
	return slices.ContainsFunc(stepsIn(text), func(args []string) bool { return isProgram(args[0]) })
}

// onlyChecks reports whether a command tests, lints or builds, so that a criterion has no other use for it than that it passes.
func onlyChecks(command string) bool {
	return slices.ContainsFunc(stepsIn(command), func(step []string) bool {
		args := essentialOf(strings.Join(step, " "))
		if len(args) == 0 || slices.Contains(slices.Concat(testRunners, checkers), path.Base(args[0])) {
			return len(args) > 0
		}
		task := args[:1] // a script or a module
		if isPackageTask := len(args) > 2 && args[1] == "run" && runnerOf(args) == "node"; isPackageTask {
			task = args[2:3]
		} else if slices.Contains(taskRunners, path.Base(args[0])) || slices.Contains(args, "--test") {
			task = args[1:min(2, len(args))]
		}
		return slices.ContainsFunc(words.Split(strings.Join(task, " ")), func(word string) bool { return slices.Contains(checkingWords, word) })
	})
}

var unmarkedCode = sync.OnceValue(func() *regexp.Regexp {
	const argument = ` +(?:-\S*\w|\S*[/_]\S*[\w/]|\./\.\.\.|tests\b|src\b|\.(?: |$))`
	const task = `(?:npm|yarn|pnpm) (?:run [\w:-]*\w|test\b)|make (?:test|lint|check|build)(?:-\w+)?\b|(?:go|cargo) (?:test|vet|build|clippy)\b`
	const tool = `(?:python3? -m |npx |uv run )?(?:pytest|mypy|ruff (?:check|format)|eslint|tsc|jest|vitest(?: run)?)`
	return regexp.MustCompile("`[^`]*`|" + `\{\{([^{}]+)\}\}|\b((?:` + task + `)(?:` + argument + `)*|` + tool + `(?:` + argument + `)+)`)
})

// withCodeMarked puts in backticks Jira's {{code}}, and the usual commands that are written as prose.
func withCodeMarked(text string) string {
	if !words.ContainsAny(text, "{{", "npm ", "yarn ", "make ", "go ", "py", "ruff ", "eslint ", "tsc ", "jest ", "vitest ") {
		return text
	}
	return unmarkedCode().ReplaceAllStringFunc(text, func(code string) string {
		return "`" + strings.Trim(code, "`{} ") + "` "
	})
}

// inBackticks returns a line of a block of code in backticks, if it is a command.
func inBackticks(line string) string {
	command, _, _ := strings.Cut(strings.TrimPrefix(line, "$ "), " #")
	if !isCommand(command) || strings.Contains(command, "`") {
		return line
	}
	return "`" + strings.TrimSpace(command) + "`"
}
