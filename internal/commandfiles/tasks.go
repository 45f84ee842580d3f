package commandfiles

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/findings/change"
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
		s.addWorkspaces(command)
	}
	for _, name := range loaded {
		if file := filepath.Join(s.Root, name); isSourceCode(name) {
			s.addProgram(name, file)
		} else {
			s.add(File{Path: file, IsRelative: true})
			s.addOutsideOf(file)
		}
	}
}

// addWorkspaces lists each package of the project, other than its root, that a command names by its directory or its name.
func (s *search) addWorkspaces(command string) {
	args, _ := pathparts.NamesIn(strings.ReplaceAll(command, "@", ""))
	for _, manifest := range s.tree.paths {
		dir := path.Dir(manifest)
		if path.Base(manifest) != "package.json" || dir == "." {
			continue
		}
		var declared struct {
			Name string `json:"name"`
		}
		text, _, _ := change.ReadFile(s.tree, manifest)
		_ = json.Unmarshal([]byte(text), &declared) // one that cannot be read has no name
		isMeant := func(arg string) bool { return path.Clean(arg) == dir || arg == strings.TrimPrefix(declared.Name, "@") }
		if slices.ContainsFunc(args, isMeant) {
			s.addRunDirectory(filepath.Join(s.Root, dir))
		}
	}
}

// addRunDirectory lists a package of the project that is run as a whole: its code, and what has been built there.
func (s *search) addRunDirectory(dir string) {
	isPackage := IsFile(filepath.Join(dir, "package.json")) || IsFile(filepath.Join(dir, "__main__.py"))
	if !isPackage || !s.hasUnder(dir) {
		return
	}
	s.add(File{Path: filepath.Join(dir, "package.json"), IsRelative: true})
	s.addPackage(dir)
	s.addInstalledDir(dir)
}

// addGoModules lists the modules outside the project that it replaces others with, or shares a workspace with.
func (s *search) addGoModules() {
	s.addFromRootUp([]string{"go.work"})
	for _, list := range slices.Concat([]File{{Path: filepath.Join(s.Root, "go.mod")}}, s.Files) {
		if name := filepath.Base(list.Path); name != "go.mod" && name != "go.work" {
			continue
		}
		text, _ := files.ReadText(list.Path, scriptLimit) // go could not read it either
		for _, name := range pathparts.InputsIn(text) {
			for _, module := range placesOf(name, s.Root, filepath.Dir(list.Path)) {
				if fromRoot, _ := s.Relative(module); IsFile(filepath.Join(module, "go.mod")) {
					s.addDirectory(fromRoot, module)
				}
			}
		}
	}
}

// addOutsideOf lists the programs and the files that any of a file's tasks names, other than the project's own.
// The tree cannot show which of those are loaded.
func (s *search) addOutsideOf(file string) {
	tasks, _ := files.ReadText(file, scriptLimit)
	for _, name := range pathparts.InputsIn(makeVariable().ReplaceAllString(tasks, "$${$1}")) {
		s.addInstalled(name)
		if !strings.ContainsAny(name, "./") { // it may be an argument from which a script builds a path
			s.parts.AddWords(name)
		}
		for _, place := range placesOf(name, s.Root, s.Root) {
			if isDir(place) && strings.HasPrefix(name, "../") {
				s.addDirectory(name, place)
			}
			for _, named := range glob(filepath.Dir(place), filepath.Base(place)) {
				if IsFile(named) && !s.Has(named) {
					s.add(File{Name: name, Path: named, IsRelative: filepath.IsLocal(name) && place == filepath.Join(s.Root, name)})
				}
			}
		}
	}
}
