package config

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/words"
)

// A Makefile or the like also has tasks that no check runs, such as one that starts the program. Only those that are named are followed.

const packageFile = "package.json"

// IsPackageRunner reports whether a program runs the scripts of a package.json.
func IsPackageRunner(program string) bool {
	return slices.Contains([]string{"npm", "yarn", "pnpm", "bun"}, program)
}

// makeConditionals start the lines that may come inside a task of a Makefile, and do not end it.
var makeConditionals = []string{"ifeq ", "ifneq ", "ifdef ", "ifndef ", "else ", "endif "}

// plainAssignment matches a line that gives a variable a value, and runs nothing to get it.
var plainAssignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(\\w+) *[:?]?=(?:[^(`]|\\(\\w+\\))*$") })

// task is some commands that run when one of names is asked for.
type task struct {
	source
	names []string
	text  string
	// isEdited is set for a package's script that the change edits, and isVariable for a value, which counts only where it is used.
	isEdited, isVariable bool
}

func hasTasks(file string) bool {
	name := path.Base(file)
	for _, runner := range taskRunners {
		if slices.Contains(runner.files, name) {
			return true
		}
	}
	return name == packageFile || path.Ext(name) == ".mk"
}

// addGoals notes the words of a command, but for the "run" of "go run" and its like.
func (s *search) addGoals(command []string) {
	asksForTasks := slices.ContainsFunc(ScriptsOf(command), hasTasks)
	for i, word := range command {
		if isSubcommand := word == "run" && i > 0 && !asksForTasks; !isSubcommand {
			s.goals[word] = true
		}
	}
}

func (s *search) isAskedFor(t task) bool {
	return slices.ContainsFunc(t.names, func(name string) bool { return s.goals[name] || strings.ContainsAny(name, "%$") })
}

// addTasks takes in the tasks of a file. The first runs if none is asked for.
func (s *search) addTasks(from source, text string) {
	tasks := tasksIn(from, text)
	ordinary := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return t.isVariable || strings.ContainsAny(t.names[0][:1], ".%$") })
	if len(ordinary) > 0 && !slices.ContainsFunc(ordinary, s.isAskedFor) {
		s.goals[ordinary[0].names[0]], s.goals["default"] = true, true
	}
	s.tasks = append(s.tasks, tasks...)
}

// tasksIn cuts a file into tasks: a line with names before a colon, and the lines that are indented under it.
// A variable's first value is one too. The first task that it returns holds all other lines, and always runs.
func tasksIn(from source, text string) []task {
	tasks, current, margin := []task{{source: from, names: []string{"%"}}}, 0, ""
	name := strings.ToLower(path.Base(from.file))
	isMake := words.ContainsAny(name, "makefile", ".mk")
	switch {
	case strings.HasPrefix(name, "taskfile"):
		margin = "  "
	case !isMake && !strings.Contains(name, "justfile"):
		tasks[0].text = text
		return tasks
	}
	isAssigned, followsConditional := map[string]bool{}, false
	for line := range strings.Lines(text) {
		if isMake && words.HasAnyPrefix(strings.Trim(line, " \r\n")+" ", makeConditionals...) {
			tasks[0].text, followsConditional = tasks[0].text+line, true
			continue
		}
		if followsConditional { // only a tab starts a line of a task
			line = strings.TrimLeft(line, " ")
		}
		followsConditional = followsConditional && !strings.HasSuffix(strings.TrimSpace(line), `\`)
		if match := plainAssignment().FindStringSubmatch(line); match != nil && !isAssigned[match[1]] {
			isAssigned[match[1]] = true
			tasks, current = append(tasks, task{source: from, names: []string{match[1]}, isVariable: true}), len(tasks)
		} else if rest := strings.TrimPrefix(line, margin); strings.TrimLeft(rest, " \t\r\n") == rest {
			before, after, hasColon := strings.Cut(strings.TrimPrefix(rest, "@"), ":")
			names, isAssignment := strings.Fields(before), strings.HasPrefix(after, "=") || isAssignmentStart(before)
			if current = 0; hasColon && len(names) > 0 && !isAssignment {
				tasks, current, line = append(tasks, task{source: from, names: names}), len(tasks), after
			}
		}
		tasks[current].text += line
	}
	return tasks
}

// isAssignmentStart tells "A = b" and "A=b" from the "name a=b" of a task with a parameter.
func isAssignmentStart(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return strings.Contains(first, "=") || words.ContainsAny(text, " =", "= ")
}

// packageTasks returns the scripts of a package before and after the change.
func packageTasks(from source, texts [2]string) (tasks []task) {
	var versions [2]struct {
		Scripts map[string]any `json:"scripts"` // a note among them may be a list
	}
	for i, text := range texts {
		_ = json.Unmarshal([]byte(text), &versions[i], jsontext.AllowDuplicateNames(true)) // no script runs from a file that cannot be read
	}
	for _, version := range versions {
		for _, name := range slices.Sorted(maps.Keys(version.Scripts)) {
			text, _ := version.Scripts[name].(string)
			isEdited := text != "" && (versions[0].Scripts[name] != text || versions[1].Scripts[name] != text)
			group, _, _ := strings.Cut(name, ":")
			names := []string{name, strings.TrimPrefix(name, "pre"), strings.TrimPrefix(name, "post"), group + ":*"}
			tasks = append(tasks, task{source: from, names: names, text: text, isEdited: isEdited})
		}
	}
	return tasks
}

// scanTasks follows the tasks that are asked for, which may ask for more.
func (s *search) scanTasks() {
	for i := slices.IndexFunc(s.tasks, s.isAskedFor); i >= 0; i = slices.IndexFunc(s.tasks, s.isAskedFor) {
		t := s.tasks[i]
		s.tasks = slices.Delete(s.tasks, i, i+1)
		s.loaded[t.file] = s.loaded[t.file] || t.isEdited
		for _, command := range commandsIn(t.text) {
			s.addGoals(command)
		}
		for _, used := range variable().FindAllString(t.text, -1) {
			s.goals[nameOf(used)] = true
		}
		s.scan(t.source, t.text)
	}
}
