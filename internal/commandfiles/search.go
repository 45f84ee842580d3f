package commandfiles

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
)

// scriptLimit is for a file that is searched for names.
var scriptLimit = files.Limit{What: "a script", Bytes: 4 << 20}

// The most scripts that are searched for names, and bytes of them and of prompts.
const maxScripts, maxReadBytes = 300, 8 << 20

// search collects a Found.
type search struct {
	Checkout
	Found
	// index gives each path's place in Files.
	index map[string]int
	parts pathparts.Parts
	// scripts lists the code and settings whose names have been taken in. opened holds the path of each file that has been looked into.
	scripts []script
	opened  map[string]bool
	// importDirs lists where a script may find a module, beside a script's own directory.
	importDirs []string
	// imported maps each module, directory and language to the number of directories in which it has been looked for.
	imported map[[3]string]int
	// environments holds the directories that have been tried as Python environments.
	environments map[string]bool
	// foundModules holds the names of the modules that were found, and needed those that a script which is run imports.
	foundModules map[string]bool
	needed       []string
	// installed lists the names of the programs that were found on the PATH.
	installed []string
	// isRun is set while the scripts that are read are known to be run, and not only named.
	isRun bool
	// isStopped is set once the search has met a limit.
	isStopped bool
}

// Find looks at a reviewer as it would run in the checkout.
func (c Checkout) Find(reviewer config.Launch) Found {
	command := reviewer.Command
	s := search{Checkout: c, index: map[string]int{}, opened: map[string]bool{}, imported: map[[3]string]int{}, isRun: true}
	s.foundModules, s.environments, s.languages = map[string]bool{}, map[string]bool{}, map[*language]bool{}
	s.parts = pathparts.New(command)
	s.text = strings.Join(command, " ")
	s.addScript(script{dir: c.Root, code: s.text, extension: ".sh"}, s.parts.Words())
	s.addRunBy(command)
	s.addNamedBy(command)
	s.addMentioned(s.text, c.Root)
	s.addRewritten(s.text)
	s.isRun = false
	for known := -1; known < len(s.opened)+len(s.scripts) && !s.isStopped; { // each file that is looked into may name more
		known = len(s.opened) + len(s.scripts)
		s.addImports()
		s.addValuesOfVariables()
		s.addBuilt()
		for _, program := range s.installed {
			s.addSettingsOf(program)
		}
		for _, file := range slices.Clone(s.Files) {
			s.follow(file)
		}
	}
	if s.checkModules(); reviewer.Version != 0 { // the version stands for the rest
		s.Unsearched = ""
	}
	s.MayReadProject = s.MayReadProject || s.readsRepository()
	return s.Found
}

// follow takes in what a file that is not run names.
func (s *search) follow(file File) {
	isReached := file.isListed || s.parts.Has(filepath.Base(file.Path))
	switch {
	case s.isStopped, s.opened[file.Path], file.MayBeReviewed, file.isWritten, !IsFile(file.Path):
	case isReached && mayNameOthers(file.Path, s.Has(file.Path)):
		s.readFile(file)
	case isSettingsOrPrompt(file.Path):
		text := s.open(file)
		s.prompts += "\n" + text
		s.addMentioned(text, filepath.Dir(file.Path))
	}
}

// open returns the text of a file to search, or "" if it is no text or lies past a limit.
func (s *search) open(file File) string {
	if s.opened[file.Path] = true; len(s.scripts) > maxScripts || len(s.text)+len(s.prompts) > maxReadBytes {
		s.stopAt("what it imports and names")
		return ""
	}
	path := files.Resolve(file.Path)
	text, err := files.ReadText(path, scriptLimit)
	switch {
	case change.IsBinary(cmp.Or(text, files.Opening(path))):
		s.addUnsearched(file)
	case err != nil:
		s.giveUpOn(file.Name)
	default:
		return text
	}
	return ""
}

// addValuesOfVariables takes in the paths that the reviewer gets from the environment, or from git's settings.
func (s *search) addValuesOfVariables() {
	named, other := s.variables(os.Environ())
	for _, entry := range named {
		_, value, _ := strings.Cut(entry, "=")
		s.parts.AddWords(value)
		s.addNamedBy([]string{value})
		if !slices.ContainsFunc(s.scripts, func(c script) bool { return c.code == value }) { // it may name an interpreter, or hold its options
			s.addScript(script{dir: s.Root, code: value, extension: ".sh"}, nil)
		}
	}
	for _, match := range gitSetting().FindAllStringSubmatch(s.text, -1) {
		if s.Repo != nil {
			s.addNamedBy([]string{s.Repo.Setting(match[1])})
		}
	}
	for _, entry := range other {
		_, value, _ := strings.Cut(entry, "=")
		s.addMentioned(value, s.Root)
	}
}

// add lists a file once. A file of the checkout is listed by its path.
func (s *search) add(f File) {
	i, isKnown := s.index[f.Path]
	if isLeftOver := isTranscript(f.Path) && !s.parts.Has(filepath.Base(f.Path)); !isKnown && (isLeftOver || isPlatform(f.Path)) {
		return
	}
	if name, inside := s.Relative(f.Path); inside {
		f.Name = name
	}
	if !isKnown {
		s.index[f.Path], s.Files = len(s.Files), append(s.Files, f)
	} else if old := &s.Files[i]; s.isRun || !old.IsProgram {
		old.IsProgram, old.IsBesideScript = old.IsProgram || f.IsProgram, old.IsBesideScript || f.IsBesideScript
		old.isOutputDir, old.isWritten, old.isListed = old.isOutputDir || f.isOutputDir, old.isWritten || f.isWritten, old.isListed && f.isListed
		old.IsRelative, old.MayBeReviewed = old.IsRelative && f.IsRelative, old.MayBeReviewed && f.MayBeReviewed
	}
}

func (s *search) addNamedBy(command []string) {
	for _, file := range s.Named(command) {
		s.add(file)
	}
}
