package gate

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/proof"
)

// shellSyntax are the characters with which a value could change the script that it is put in.
const shellSyntax = "'\"`$;&|<>()\\*?#\n"

// projectOf returns the directory, from the root of a tree, in which a job's command runs.
func projectOf(root string, job proof.Job) string {
	start := job.Test.Path
	if !job.Test.Directory {
		start = path.Dir(start)
	}
	for _, mark := range job.Recipe.Project {
		for dir, more := start, true; more; dir, more = path.Dir(dir), dir != "." {
			if found, _ := fs.Glob(os.DirFS(path.Join(root, dir)), mark); len(found) > 0 { // a bad glob marks nothing
				return dir
			}
		}
	}
	return "."
}

// expand fills in the placeholders of a job's command, which runs in project. No value becomes an option, or part of a script's syntax.
func expand(job proof.Job, project string) ([]string, error) {
	command, test := job.Recipe.Command, job.Test
	file := path.Clean(strings.TrimPrefix(test.Path+"/", project+"/"))
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	dir := file
	if !test.Directory {
		if dir = path.Dir(file); strings.HasPrefix(dir, "-") {
			dir = "./" + dir
		}
	}
	values := []string{"{file}", file, "{dir}", dir, "{test}", test.Name, "{pattern}", job.Pattern()}
	if test.Name == "" {
		values = append(values, "::{test}", "")
	}
	fill := strings.NewReplacer(values...)
	expanded := make([]string, len(command))
	for i, argument := range command {
		for j := 0; j < len(values) && isScript(command, i); j += 2 {
			if strings.Contains(argument, values[j]) && strings.ContainsAny(values[j+1], shellSyntax) {
				return nil, fmt.Errorf("%q is not safe inside the script of registry.prove.command; "+
					"give %s as an argument after the script, and read it as \"$1\"", values[j+1], values[j])
			}
		}
		// An exact pattern has marks that a shell reads, so it is given only as an argument of its own.
		if expanded[i] = fill.Replace(argument); argument == "{pattern}" || argument == "-run={pattern}" {
			expanded[i] = strings.Replace(argument, "{pattern}", job.ExactPattern(), 1)
		}
	}
	return expanded, nil
}

// withAbsolutePythonPath resolves the PYTHONPATH of a command that env starts in dir. A test may start Python in another directory,
// where a relative path would let an editable install load the user's checkout.
func withAbsolutePythonPath(command []string, dir string) []string {
	command = slices.Clone(command)
	for i := 1; i < len(command) && command[0] == "env" && strings.Contains(command[i], "="); i++ {
		list, isPath := strings.CutPrefix(command[i], "PYTHONPATH=")
		if !isPath || strings.ContainsRune(dir, filepath.ListSeparator) {
			continue
		}
		entries := filepath.SplitList(list)
		for j, entry := range entries {
			if !filepath.IsAbs(entry) {
				entries[j] = filepath.Join(dir, entry)
			}
		}
		command[i] = "PYTHONPATH=" + strings.Join(entries, string(filepath.ListSeparator))
	}
	return command
}

// isScript reports whether an argument follows an option such as the -c of "sh -c" or "bash -ec".
func isScript(command []string, i int) bool {
	if i == 0 {
		return false
	}
	option := command[i-1]
	return strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "--") && strings.HasSuffix(option, "c")
}
