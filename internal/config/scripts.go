package config

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// interpreters run the script that follows them, and wrappers the program.
var (
	interpreters = []string{"sh", "bash", "zsh", "dash", "python", "node", "tsx", "bun", "ruby", "perl", "php", "pwsh"}
	wrappers     = []string{"env", "exec", "nice", "time", "timeout"}
)

// IsInterpreter reports whether a word of a command names an interpreter, of any version.
func IsInterpreter(word string) bool {
	return slices.Contains(interpreters, strings.TrimRight(path.Base(word), "0123456789."))
}

// isBeforeProgram reports whether a word may come before the program that a command runs, as in "timeout -v 60 A=1".
func isBeforeProgram(word string) bool {
	isSetting := strings.HasPrefix(word, "-") || strings.Contains(word, "=") || words.IsNumber(strings.TrimRight(word, "smh"))
	return isSetting || word == "" || slices.Contains(wrappers, word)
}

// runsNextWord lists the words of a command, beside interpreters, after which comes the program or script to run.
var runsNextWord = []string{"exec", "env", "source", "&&", "||", "|", ";"}

// launchers run the program or script that follows their word "run".
var launchers = []string{"uv", "poetry", "pipenv", "pdm", "hatch", "pixi", "conda", "deno", "bun", "go"}

// taskRunners lists the programs that run the commands in a file of a fixed name.
var taskRunners = [...]struct {
	program string
	files   []string
}{
	{"make", []string{"GNUmakefile", "makefile", "Makefile"}},
	{"just", []string{"justfile", "Justfile", ".justfile"}},
	{"task", []string{"Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"}},
	{"rake", []string{"Rakefile", "rakefile"}},
	{"pre-commit", []string{".pre-commit-config.yaml"}},
}

// taskFilesOf returns the files from which a program takes its commands, if it is a task runner.
func taskFilesOf(program string) (files []string) {
	for _, runner := range taskRunners {
		if path.Base(program) != runner.program {
			continue
		}
		for _, file := range runner.files {
			files = append(files, "./"+file)
		}
	}
	return files
}

// scripts returns the files of the tree that the reviewers' and checks' commands run, sorted.
func (c Config) scripts() (scripts []string) {
	for _, reviewer := range c.Reviewers {
		scripts = append(scripts, inTree(ScriptsOf(reviewer.Command))...)
	}
	for _, check := range c.Checks {
		scripts = append(scripts, inTree(ScriptsOf(check.Command))...)
	}
	slices.Sort(scripts)
	return slices.Compact(scripts)
}

// inTree returns those of a command's scripts that are written as paths of the tree.
func inTree(scripts []string) (paths []string) {
	for _, name := range scripts {
		if strings.ContainsAny(name, "./") && filepath.IsLocal(name) {
			paths = append(paths, path.Clean(name))
		}
	}
	return paths
}

// ScriptsOf returns the scripts and programs that a command runs, as it names them. It leaves out the command's other
// arguments, which may be the code under review.
func ScriptsOf(command []string) (scripts []string) {
	isRun, asWords := true, strings.NewReplacer("\n", " ; ", ";", " ; ", "=$(", "= ; ", `"`, "", "'", "")
	program := ""
	for _, arg := range command {
		for word := range strings.FieldsSeq(asWords.Replace(arg)) {
			if isBeforeProgram(word) && !slices.Contains(runsNextWord, word) {
				continue
			}
			if isRun {
				scripts = append(append(scripts, word), taskFilesOf(word)...)
			}
			isSource, isGoTool := isRun && word == "." && program != "run", word == "tool" && program == "go"
			launches := word == "run" && slices.Contains(launchers, program) || isGoTool
			program = path.Base(word)
			runsNext := IsInterpreter(word) || slices.Contains(runsNextWord, program)
			isRun = launches || isSource || runsNext
		}
	}
	return scripts
}
