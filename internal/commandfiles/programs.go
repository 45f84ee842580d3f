package commandfiles

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// installedDirs hold other people's code, and the scripts of version managers. Their files count, but not what they name.
var installedDirs = []string{"/lib/python", "/shims/", "/libexec/", "/usr/share/"}

// addUnsearched notes a program whose code is not searched. Only of the usual clients is it known which files they read.
func (s *search) addUnsearched(program File) {
	_, isClient := clients[filepath.Base(program.Path)]
	s.opened[program.Path], s.hasUnsearchedProgram, s.MayReadProject = true, true, s.MayReadProject || !isClient
}

// isPlatform reports whether a path is an interpreter or one of the system's tools, such as grep, which are no part of a reviewer.
func isPlatform(path string) bool {
	_, isClient := clients[filepath.Base(path)]
	if config.IsInterpreter(filepath.ToSlash(path)) {
		return !isScript(path) || filepath.Base(filepath.Dir(path)) == "shims" // another script of that name is the user's own
	}
	isGit := filepath.Base(path) == "git" || filepath.Base(filepath.Dir(path)) == "git-core" // a hook has that directory on its PATH
	return isGit || !isClient && isSystemTool(path)
}

// addRunBy lists the programs that a command or a shell script runs.
func (s *search) addRunBy(command []string) {
	text := strings.Join(command, " ")
	for _, name := range config.ScriptsOf(command) {
		if runsTasks(name, text) {
			s.addTasks(name, text)
			continue
		}
		s.addInstalled(name)
		for _, file := range s.Named([]string{name}) {
			if file.Name == name {
				s.addProgram(name, file.Path)
				s.addProgram(name, file.Path+".js") // Node adds the extension
			}
		}
		if strings.Contains(text, "go run "+name) {
			s.addPackage(filepath.Join(s.Root, name))
			s.addGoModules()
		}
		s.addRunDirectory(filepath.Join(s.Root, name))
	}
	s.addEntryPoints(text)
	s.addGitCommands(text)
	s.addRunByNpx(text)
}

// addProgram lists a program and, if it is a script, all that it runs, imports and names.
func (s *search) addProgram(name, path string) {
	if IsFile(path) && slices.Contains(otherRuntimes, filepath.Base(path)) {
		s.giveUpOn("what " + filepath.Base(path) + " loads")
	}
	if IsFile(path) && !isPlatform(path) {
		file := File{Name: name, Path: path, IsProgram: s.isRun, IsRelative: !s.isRun && s.Has(path)}
		s.add(file)
		s.readFile(file)
	}
}

// readFile takes in the names in a script, a template or a file of settings, and follows what a script runs and imports.
func (s *search) readFile(file File) {
	if s.opened[file.Path] {
		return
	}
	path := files.Resolve(file.Path)
	if s.addInstalledPackage(path) || words.ContainsAny(filepath.ToSlash(path), installedDirs...) {
		s.addEnvironmentOf(file.Path)
		s.addUnsearched(file)
		return
	}
	_, isInProject := s.Relative(file.Path)
	s.MayReadProject = s.MayReadProject || file.IsProgram && isInProject
	text := s.open(file)
	if text == "" {
		return
	}
	like, dir := syntax.NameOfLanguage(path, text), filepath.Dir(path)
	if !syntax.Of(like).IsKnown() && !isSettingsOrPrompt(like) { // shell is read for every name, program and import
		like = ".sh"
	}
	names := s.parts.AddCode(like, text)
	code, extension := syntax.Of(like).WithoutComments(text), filepath.Ext(like)
	s.addScript(script{File: file, dir: dir, code: commentsThatRun(text) + code, extension: extension}, names)
	if s.text += "\n" + code; extension == ".sh" {
		s.addRunBy([]string{code})
		for _, inner := range config.ScriptsOf([]string{ownDirectory().ReplaceAllString(code, "./")}) {
			s.addProgram(inner, filepath.Join(dir, inner))
		}
	}
	if interpreter := strings.Fields(commentsThatRun(text)); len(interpreter) > 0 {
		names = append(names, filepath.Base(interpreter[0]), interpreter[len(interpreter)-1])
	}
	for _, name := range names { // a script runs programs in more places than ScriptsOf knows, as in $(ask)
		s.addInstalled(name)
	}
	if extension == ".go" {
		s.addGoPackages(names)
	}
	if s.addNamedBy(names); hasSettingsName(path) {
		s.addNamedBy(valuesIn(code))
	}
	s.addMentioned(code, dir)
	s.addRewritten(code)
}

// commentsThatRun returns a script's #! line, and the line with which a Python script asks uv or its like for an environment.
func commentsThatRun(text string) (lines string) {
	for line := range strings.Lines(text) {
		if words.HasAnyPrefix(line, "#!", "# /// script") {
			lines += line
		}
	}
	return lines
}

// ownDirectory matches the start of a path that only the shell can work out, as in "$(dirname "$0")/ask.py".
var ownDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\([^)]*\)|\{[^}]*\}|\w+)"?/`) })
