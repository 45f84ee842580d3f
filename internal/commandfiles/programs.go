package commandfiles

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
	"github.com/gavel/gavel/internal/syntax"
)

// File is a path that a reviewer runs, imports or names. There need be no file at one that it only names.
type File struct {
	NamedFile
	IsProgram bool
	// IsRelative is set if it is only named from the directory that the reviewer starts in.
	// IsBesideScript is set if a script may mean the file beside itself.
	IsRelative, IsBesideScript bool
}

// search finds all that makes a command the reviewer that it is.
type search struct {
	Checkout
	found []File
	// text holds the command and the code of its programs so far.
	text string
}

// Find looks at a command as it would run in the checkout.
func (c Checkout) Find(command []string) []File {
	s := search{Checkout: c, text: strings.Join(command, " ")}
	s.addRunBy(command)
	s.addNamedBy(command, c.Root, "")
	return s.found
}

// add lists a file once, and reports whether it is a program that has not been seen. A file of the checkout is listed by its path.
func (s *search) add(f File) (isNewProgram bool) {
	if isPlatform(f.Path) {
		return false
	}
	if name, inside := s.Relative(f.Path); inside {
		f.Name = name
	}
	i := slices.IndexFunc(s.found, func(old File) bool { return old.Path == f.Path })
	if i < 0 {
		s.found = append(s.found, f)
		return f.IsProgram
	}
	old := s.found[i]
	s.found[i] = File{old.NamedFile, old.IsProgram || f.IsProgram, old.IsRelative && f.IsRelative, old.IsBesideScript || f.IsBesideScript}
	return f.IsProgram && !old.IsProgram
}

// isPlatform reports whether a path is an interpreter or one of the system's tools, such as grep, which are no part of a reviewer.
func isPlatform(path string) bool {
	return config.IsInterpreter(filepath.ToSlash(path)) || isSystemTool(path)
}

// addNamedBy lists what a command names, or the code of a script in dir. It adds what a script names in turn only if that
// is not known to be run, since addProgram looks at the others.
func (s *search) addNamedBy(text []string, dir, script string) {
	for _, file := range Named(text, s.Root) {
		isOnlyNamed := func(f File) bool {
			return filepath.Base(f.Path) == filepath.Base(file.Script) && !f.IsProgram && IsFile(f.Path)
		}
		if file.Script != "" && !slices.ContainsFunc(s.found, isOnlyNamed) {
			continue
		}
		isRelative := filepath.IsLocal(file.Word) && file.Path == filepath.Join(s.Root, file.Word)
		s.add(File{NamedFile: file, IsRelative: isRelative})
		if script != "" && file.Script == "" {
			file = NamedFile{Name: filepath.Join(filepath.Dir(script), file.Word), Path: filepath.Join(dir, file.Word)}
			s.add(File{NamedFile: file, IsRelative: isRelative && dir == s.Root, IsBesideScript: true})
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
		for _, file := range Named([]string{name}, s.Root) {
			if file.Name == name {
				s.addProgram(name, file.Path)
			}
		}
		if strings.Contains(text, "go run "+name) {
			s.addPackage(filepath.Join(s.Root, name))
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
		if path := filepath.Join(s.Root, name); isSourceCode(name) {
			s.addProgram(name, path)
		} else {
			s.add(File{NamedFile: NamedFile{Path: path}, IsRelative: true})
		}
	}
}

func (s *search) addInstalled(name string) {
	if program, err := exec.LookPath(name); err == nil && name == filepath.Base(name) {
		s.addProgram(name, program)
	}
}

// addProgram lists a program and, if it is a script, all that it runs, imports and names.
func (s *search) addProgram(name, path string) {
	if !IsFile(path) || !s.add(File{NamedFile: NamedFile{Name: name, Path: path}, IsProgram: true}) {
		return
	}
	path = files.Resolve(path)
	text, _ := files.ReadText(path, files.Limit{What: "a script", Bytes: maxScript}) // a larger one is a whole program
	if change.IsBinary(text) {
		return
	}
	like, dir := syntax.NameOfLanguage(path, text), filepath.Dir(path)
	code, extension := syntax.Of(like).WithoutComments(text), filepath.Ext(like)
	if s.text += "\n" + code; extension == ".sh" {
		s.addRunBy([]string{code})
		for _, inner := range config.ScriptsOf([]string{ownDirectory().ReplaceAllString(code, "./")}) {
			s.addProgram(inner, filepath.Join(dir, inner))
		}
		read, _ := NamesIn(code)
		for _, word := range read { // it runs programs in more places than ScriptsOf knows, as in $(ask)
			s.addInstalled(word)
		}
	}
	s.addImports(path, code, extension)
	s.addNamedBy([]string{code}, dir, name)
}

// ownDirectory matches the start of a path that only the shell can work out, as in "$(dirname "$0")/ask.py".
var ownDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\([^)]*\)|\{[^}]*\}|\w+)"?/`) })
