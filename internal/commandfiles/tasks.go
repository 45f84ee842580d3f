package commandfiles

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
)

// runsTasks reports whether one of the ScriptsOf a command is a package manager, or the file of a program such as make.
func runsTasks(script, command string) bool {
	isTaskFile := strings.HasPrefix(script, "./") && !strings.Contains(command, script)
	return config.IsPackageRunner(script) || isTaskFile
}

// makeVariable matches one as a Makefile writes it.
var makeVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\((\w+)\)`) })

// addTasks lists the files of the checkout that a command loads through the tasks that it asks a runner for.
func (s *search) addTasks(runner, command string) {
	settings := config.Config{Reviewers: map[string]config.Reviewer{"": {Launch: config.Launch{Command: []string{command}}}}}
	loaded, _ := settings.Loaded(s.tree, s.tree, s.tree.paths) // a file that cannot be read cannot be run either
	s.hasUnsearchedProgram, s.MayReadProject = true, true
	if config.IsPackageRunner(runner) {
		loaded = append(loaded, "package.json")
		s.addSettingsOf(runner)
	}
	for _, name := range loaded {
		if path := filepath.Join(s.Root, name); isSourceCode(name) {
			s.addProgram(name, path)
		} else {
			s.add(File{Path: path, IsRelative: true})
			s.addOutsideOf(path)
		}
	}
}

// addOutsideOf lists the programs and the files that any of a file's tasks names, other than the project's own.
// The tree cannot show which of those are loaded.
func (s *search) addOutsideOf(path string) {
	tasks, _ := files.ReadText(path, scriptLimit)
	for _, name := range pathparts.InputsIn(makeVariable().ReplaceAllString(tasks, "$${$1}")) {
		s.addInstalled(name)
		if !strings.ContainsAny(name, "./") { // it may be an argument from which a script builds a path
			s.parts.AddWords(name)
		}
		for _, place := range placesOf(name, s.Root, s.Root) {
			for _, file := range glob(filepath.Dir(place), filepath.Base(place)) {
				if IsFile(file) && !s.Has(file) {
					s.add(File{Name: name, Path: file, IsRelative: filepath.IsLocal(name) && place == filepath.Join(s.Root, name)})
				}
			}
		}
	}
}
