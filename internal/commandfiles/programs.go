package commandfiles

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// scriptLimit is for a file that is searched for names.
var scriptLimit = files.Limit{What: "a script", Bytes: 4 << 20}

// maxRead is the most files that are searched for names.
const maxRead = 2000

// installedDirs hold other people's code, and the scripts of version managers. Their files count, but not what they name.
var installedDirs = []string{"/lib/python", "/shims/", "/libexec/", "/usr/share/"}

// File is a path that a reviewer runs, imports or names. There need be no file at one that it only names.
type File struct {
	// Name is the path from the checkout's root, or for a file outside it, the name by which it was found.
	Name, Path string
	IsProgram  bool
	// IsRelative is set if it is only named from the directory that the reviewer starts in.
	// IsBesideScript is set if a script may mean the file beside itself.
	IsRelative, IsBesideScript bool
	// MayBeReviewed is set for one that is no prompt and that nothing names alone, such as a file of a directory that a script lists.
	MayBeReviewed bool
	// isOutputDir is set for a directory that stands for all of its files, since a reviewer may add some in every run.
	isOutputDir bool
	// isWritten is set for a file that a script writes.
	isWritten bool
}

// Found is all that makes a command the reviewer that it is.
type Found struct {
	Files []File
	// Unsearched names a file or directory at which the search met one of its limits. Files may then lack some.
	Unsearched string
	// MayReadProject is set if it runs the project's own code or tasks, git, or a program that gavel does not know.
	// Those can reach any of the project's files, in more ways than a search can follow.
	MayReadProject bool
	// text holds the command, the code of its programs, and its prompts.
	text string
	// hasUnsearchedProgram is set if it runs a compiled program or an installed package, which may read any variable.
	hasUnsearchedProgram bool
}

// search collects a Found.
type search struct {
	Checkout
	Found
	// index gives each path's place in Files.
	index map[string]int
	parts pathparts.Parts
	// read lists the scripts and settings whose names have been taken in. opened holds the path of each file that has been looked into.
	read   []File
	opened map[string]bool
	// importDirs lists where a script may find a module, beside a script's own directory. imported holds what has been looked for.
	importDirs []string
	imported   map[[2]string]bool
	// installed lists the names of the programs that were found on the PATH.
	installed []string
	// isRun is set while the scripts that are read are known to be run, and not only named.
	isRun bool
}

// Find looks at a command as it would run in the checkout.
func (c Checkout) Find(command []string) Found {
	s := search{Checkout: c, index: map[string]int{}, opened: map[string]bool{}, imported: map[[2]string]bool{}, isRun: true}
	s.parts = pathparts.New(command)
	s.text = strings.Join(command, " ")
	s.importDirs = c.installedImportDirs()
	s.addImportDirs(c.Root, s.text, s.parts.Words())
	s.addRunBy(command)
	s.addNamedBy(command)
	s.addMentioned(s.text, c.Root)
	s.addRewritten(s.text)
	s.isRun = false
	for known := -1; known < len(s.opened); { // each file that is looked into may name more
		known = len(s.opened)
		s.addValuesOfVariables()
		s.addBuilt()
		for _, program := range s.installed {
			s.addSettingsOf(program)
		}
		for _, file := range slices.Clone(s.Files) {
			s.follow(file)
		}
	}
	s.MayReadProject = s.MayReadProject || hasWord(s.text, "git")
	return s.Found
}

// follow takes in what a file that is not run names.
func (s *search) follow(file File) {
	switch {
	case s.opened[file.Path], file.MayBeReviewed, file.isWritten, !IsFile(file.Path):
	case s.parts.Has(filepath.Base(file.Path)) && mayNameOthers(file.Path):
		s.readFile(file)
	case isSettingsOrPrompt(file.Path):
		text := s.open(file)
		s.text += "\n" + text
		s.addMentioned(text, filepath.Dir(file.Path))
	}
}

// open returns the text of a file to search, or "" if it is no text or lies past a limit.
func (s *search) open(file File) string {
	s.opened[file.Path] = true
	path := files.Resolve(file.Path)
	text, err := files.ReadText(path, scriptLimit)
	switch {
	case change.IsBinary(cmp.Or(text, files.Opening(path))):
		s.addUnsearched(file)
	case err != nil, len(s.opened) > maxRead:
		s.Unsearched = cmp.Or(s.Unsearched, file.Name)
	default:
		return text
	}
	return ""
}

// addUnsearched notes a program whose code is not searched. Only of the usual clients is it known which files they read.
func (s *search) addUnsearched(program File) {
	_, isClient := clients[filepath.Base(program.Path)]
	s.opened[program.Path], s.hasUnsearchedProgram, s.MayReadProject = true, true, s.MayReadProject || !isClient
}

// addValuesOfVariables takes in the paths that the reviewer gets from the environment.
func (s *search) addValuesOfVariables() {
	named, other := s.variables(os.Environ())
	for _, entry := range named {
		_, value, _ := strings.Cut(entry, "=")
		s.parts.AddWords(value)
		s.addNamedBy([]string{value})
	}
	for _, entry := range other {
		_, value, _ := strings.Cut(entry, "=")
		s.addMentioned(value, s.Root)
	}
}

// add lists a file once. A file of the checkout is listed by its path.
func (s *search) add(f File) {
	i, isKnown := s.index[f.Path]
	if !isKnown && isPlatform(f.Path) {
		return
	}
	if name, inside := s.Relative(f.Path); inside {
		f.Name = name
	}
	if !isKnown {
		s.index[f.Path], s.Files = len(s.Files), append(s.Files, f)
	} else if old := &s.Files[i]; s.isRun || !old.IsProgram {
		old.IsProgram, old.IsBesideScript = old.IsProgram || f.IsProgram, old.IsBesideScript || f.IsBesideScript
		old.isOutputDir, old.isWritten = old.isOutputDir || f.isOutputDir, old.isWritten || f.isWritten
		old.IsRelative, old.MayBeReviewed = old.IsRelative && f.IsRelative, old.MayBeReviewed && f.MayBeReviewed
	}
}

// isPlatform reports whether a path is an interpreter or one of the system's tools, such as grep, which are no part of a reviewer.
func isPlatform(path string) bool {
	_, isClient := clients[filepath.Base(path)]
	return config.IsInterpreter(filepath.ToSlash(path)) || !isClient && isSystemTool(path)
}

func (s *search) addNamedBy(command []string) {
	for _, file := range s.Named(command) {
		s.add(file)
	}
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
			}
		}
		if strings.Contains(text, "go run "+name) {
			s.addPackage(filepath.Join(s.Root, name))
		}
	}
	s.addModulesRunBy(text)
	s.addGitCommands(text)
}

// addProgram lists a program and, if it is a script, all that it runs, imports and names.
func (s *search) addProgram(name, path string) {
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
	if s.addInstalledPackage(file.Name, path) || words.ContainsAny(filepath.ToSlash(path), installedDirs...) {
		s.addUnsearched(file)
		return
	}
	_, isInProject := s.Relative(file.Path)
	s.read, s.MayReadProject = append(s.read, file), s.MayReadProject || file.IsProgram && isInProject
	text := s.open(file)
	like, dir := syntax.NameOfLanguage(path, text), filepath.Dir(path)
	names := s.parts.AddCode(like, text)
	code, extension := syntax.Of(like).WithoutComments(text), filepath.Ext(like)
	s.addImportDirs(dir, code, names)
	s.addEnvironmentOf(text, names)
	if s.text += "\n" + code; extension == ".sh" {
		s.addRunBy([]string{code})
		for _, inner := range config.ScriptsOf([]string{ownDirectory().ReplaceAllString(code, "./")}) {
			s.addProgram(inner, filepath.Join(dir, inner))
		}
	}
	for _, name := range names { // a script runs programs in more places than ScriptsOf knows, as in $(ask)
		s.addInstalled(name)
	}
	if s.addImports(path, code, extension); extension == ".go" {
		s.addGoPackages(names)
	}
	s.addNamedBy(names)
	s.addMentioned(code, dir)
	s.addRewritten(code)
}

// ownDirectory matches the start of a path that only the shell can work out, as in "$(dirname "$0")/ask.py".
var ownDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\([^)]*\)|\{[^}]*\}|\w+)"?/`) })
