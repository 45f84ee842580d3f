package trial

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/syntax"
)

// reviewerFile is a path that a reviewer runs, imports or names. There need be no file at one that it only names.
type reviewerFile struct {
	runner.NamedFile
	isProgram bool
	// isRelative is set if it is only named from the directory that the reviewer starts in, which is the task's.
	// isBesideScript is set if a script may mean the file beside itself, which is in the checkout.
	isRelative, isBesideScript bool
}

// search finds all that makes a command the reviewer that it is.
type search struct {
	checkout
	found []reviewerFile
	// text holds the command and the code of its programs so far.
	text string
}

// findFiles looks at a command as it would run in the checkout.
func (c checkout) findFiles(command []string) []reviewerFile {
	s := search{checkout: c, text: strings.Join(command, " ")}
	s.addRunBy(command)
	s.addNamedBy(command, c.root, "")
	return s.found
}

// add lists a file once, and reports whether it is a program that has not been seen. A file of the checkout is listed by its path.
func (s *search) add(f reviewerFile) (isNewProgram bool) {
	if isPlatform(f.Path) {
		return false
	}
	if name, inside := s.relative(f.Path); inside {
		f.Name = name
	}
	i := slices.IndexFunc(s.found, func(old reviewerFile) bool { return old.Path == f.Path })
	if i < 0 {
		s.found = append(s.found, f)
		return f.isProgram
	}
	old := s.found[i]
	s.found[i] = reviewerFile{old.NamedFile, old.isProgram || f.isProgram, old.isRelative && f.isRelative, old.isBesideScript || f.isBesideScript}
	return f.isProgram && !old.isProgram
}

// isPlatform reports whether a path is an interpreter or one of the system's tools, such as grep, which are no part of an arm.
func isPlatform(path string) bool {
	return config.IsInterpreter(filepath.ToSlash(path)) || runner.IsSystemTool(path)
}

// addNamedBy lists what a command names, or the code of a script in dir. It adds what a script names in turn only if that
// is not known to be run, since addProgram looks at the others.
func (s *search) addNamedBy(text []string, dir, script string) {
	for _, file := range runner.NamedFiles(text, s.root) {
		isOnlyNamed := func(f reviewerFile) bool {
			return filepath.Base(f.Path) == filepath.Base(file.Script) && !f.isProgram && isFile(f.Path)
		}
		if file.Script != "" && !slices.ContainsFunc(s.found, isOnlyNamed) {
			continue
		}
		isRelative := filepath.IsLocal(file.Word) && file.Path == filepath.Join(s.root, file.Word)
		s.add(reviewerFile{NamedFile: file, isRelative: isRelative})
		if script != "" && file.Script == "" {
			file = runner.NamedFile{Name: filepath.Join(filepath.Dir(script), file.Word), Path: filepath.Join(dir, file.Word)}
			s.add(reviewerFile{NamedFile: file, isRelative: isRelative && dir == s.root, isBesideScript: true})
		}
	}
}

// addRunBy lists the programs that a command or a shell script runs.
func (s *search) addRunBy(command []string) {
	text := strings.Join(command, " ")
	for _, name := range config.ScriptsOf(command) {
		if runsTasks(name, text) {
			s.addTasks(text)
			continue
		}
		s.addInstalled(name)
		for _, file := range runner.NamedFiles([]string{name}, s.root) {
			if file.Name == name {
				s.addProgram(name, file.Path)
			}
		}
		if strings.Contains(text, "go run "+name) {
			s.addPackage(filepath.Join(s.root, name))
		}
	}
	s.addModulesRunBy(text)
}

// runsTasks reports whether one of the ScriptsOf a command is a package manager, or the file of a program such as make.
func runsTasks(script, command string) bool {
	return config.IsPackageRunner(script) || !strings.Contains(command, script)
}

// addTasks lists the files of the checkout that a command loads through the tasks that it asks for.
func (s *search) addTasks(command string) {
	settings := config.Config{Reviewers: map[string]config.Reviewer{"": {Launch: config.Launch{Command: []string{command}}}}}
	loaded, _ := settings.Loaded(s.tree, s.tree, s.tree.paths) // a file that cannot be read cannot be run either
	for _, name := range loaded {
		if path := filepath.Join(s.root, name); isSourceCode(name) {
			s.addProgram(name, path)
		} else {
			s.add(reviewerFile{NamedFile: runner.NamedFile{Path: path}, isRelative: true})
		}
	}
}

// isSourceCode reports whether a file is in one of the main languages of programs, and so is neither settings nor a prompt.
func isSourceCode(name string) bool { return syntax.Of(name).KnowsAllStrings }

func (s *search) addInstalled(name string) {
	if program, err := exec.LookPath(name); err == nil && name == filepath.Base(name) {
		s.addProgram(name, program)
	}
}

// addProgram lists a program and, if it is a script, all that it runs, imports and names.
func (s *search) addProgram(name, path string) {
	if !isFile(path) || !s.add(reviewerFile{NamedFile: runner.NamedFile{Name: name, Path: path}, isProgram: true}) {
		return
	}
	path = files.Resolve(path)
	text, _ := files.ReadText(path, files.Limit{What: "a script", Bytes: runner.MaxScript}) // a larger one is a whole program
	if change.IsBinary(text) {
		return
	}
	like, dir := nameOfLanguage(path, text), filepath.Dir(path)
	code, extension := syntax.Of(like).WithoutComments(text), filepath.Ext(like)
	if s.text += "\n" + code; extension == ".sh" {
		s.addRunBy([]string{code})
		for _, inner := range config.ScriptsOf([]string{ownDirectory().ReplaceAllString(code, "./")}) {
			s.addProgram(inner, filepath.Join(dir, inner))
		}
		read, _ := runner.NamesIn(code)
		for _, word := range read { // it runs programs in more places than ScriptsOf knows, as in $(ask)
			s.addInstalled(word)
		}
	}
	s.addImports(path, code, extension)
	s.addNamedBy([]string{code}, dir, name)
}

// ownDirectory matches the start of a path that only the shell can work out, as in "$(dirname "$0")/ask.py".
var ownDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\([^)]*\)|\{[^}]*\}|\w+)"?/`) })
