package commandfiles

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
)

// clients maps the usual programs that ask a model to the instructions that they read, in the directory where they start and above it.
var clients = map[string][]string{
	"claude": {"CLAUDE.md", "CLAUDE.local.md"}, "codex": {"AGENTS.md", "AGENTS.override.md"}, "opencode": {"AGENTS.md", "opencode.json"},
	"gemini": {"GEMINI.md"}, "aider": nil, "llm": nil, "ollama": nil,
}

var gitCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^\w.])git\W+([a-z][\w-]*)(\W+[\w-]*)?`) })

// addInstalled lists the programs of that name on the PATH, and where npm and uv look first.
func (s *search) addInstalled(name string) {
	if name != filepath.Base(name) {
		return
	}
	onPath, _ := exec.LookPath(name)
	for _, program := range []string{onPath, filepath.Join(s.Root, "node_modules/.bin", name), filepath.Join(s.Root, ".venv/bin", name)} {
		s.addProgram(name, program)
		if isNew := !slices.Contains(s.installed, name); isNew && IsFile(program) && !isPlatform(program) {
			s.installed = append(s.installed, name)
		}
	}
}

var npxCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:npx|pnpx|bunx|uvx) (.*)`) })

// addRunByNpx lists the installed programs that npx and its like may be asked for.
func (s *search) addRunByNpx(commands string) {
	for _, match := range npxCommand().FindAllStringSubmatch(commands, -1) {
		for word := range strings.FieldsSeq(match[1]) {
			s.addInstalled(word)
		}
	}
}

var fileOfCommit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bgit\W+show\W+[^\s:]*:([\w./-]+)`) })

// addGitCommands lists the programs that git runs for some commands, as git-review for "git review", and the files that it shows.
func (s *search) addGitCommands(commands string) {
	for _, match := range gitCommand().FindAllStringSubmatch(commands, -1) {
		s.addInstalled("git-" + match[1])
	}
	for _, match := range fileOfCommit().FindAllStringSubmatch(commands, -1) {
		s.addNamedBy(match[1:])
	}
}

// addSettingsOf lists what an installed program finds by itself: in the user's and the project's files and directories
// that have its name, and where a variable with its name leads, as CODEX_HOME does.
func (s *search) addSettingsOf(program string) {
	s.addFromRootUp(clients[program])
	_, isClient := clients[program]
	parents, config := []string{s.Root}, ""
	if home, err := os.UserHomeDir(); err == nil {
		config = configHome(home)
		parents = append(parents, home, config, filepath.Join(home, "Library", "Application Support"))
	}
	for _, parent := range parents {
		entries, _ := os.ReadDir(parent) // the program could not list it either
		for _, entry := range entries {
			own := start{dir: filepath.Join(parent, entry.Name()), name: entry.Name(), isRelative: parent == s.Root}
			isPlain := own.name == program && parent != s.Root
			if isPlain || strings.HasSuffix(own.name, "."+program) { // as .claude and io.datasette.llm do
				s.addSettingsIn(own)
			} else if isSettingsFileOf(program, own.name) {
				s.add(File{Name: own.name, Path: own.dir, IsRelative: own.isRelative})
			} else if mayBeItsOwn := parent == config || strings.HasPrefix(own.name, "."); !isClient && mayBeItsOwn && !own.isRelative {
				s.addInstructionsIn(own) // an unknown program's directory may have any name
			}
		}
	}
	for _, entry := range os.Environ() {
		name, dir, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, strings.ToUpper(program)+"_") && isDir(dir) && files.Resolve(dir) != s.Root {
			s.addSettingsIn(start{dir: dir, name: "$" + name})
		}
	}
}

// addFromRootUp lists the files of some names in the checkout's root, and in each directory above it.
func (s *search) addFromRootUp(names []string) {
	for dir, up := s.Root, ""; dir != filepath.Dir(dir); dir, up = filepath.Dir(dir), up+"../" {
		for _, name := range names {
			s.add(File{Name: up + name, Path: filepath.Join(dir, name), IsRelative: up == ""})
		}
	}
}

// isSettingsFileOf reports whether a name is like .llmrc or .aider.conf.yml. One like .claude.json holds a program's state.
func isSettingsFileOf(program, name string) bool {
	rest, isOwn := strings.CutPrefix(name, "."+program)
	return isOwn && (strings.HasPrefix(rest, "rc") || isCalledSettings(rest))
}

// addSettingsIn lists the settings and prompts in a program's directory, and its instructions.
func (s *search) addSettingsIn(from start) {
	for _, file := range glob(from.dir, "*") {
		if isSettingsOrPrompt(file) {
			s.add(File{Name: from.name + "/" + filepath.Base(file), Path: file, IsRelative: from.isRelative})
		}
	}
	s.addInstructionsIn(from)
}

// instructionDirs are where programs keep what a person has written for a model.
var instructionDirs = []string{"agents", "commands", "instructions", "output-styles", "patterns", "prompts", "roles", "rules", "skills", "templates"}

// addInstructionsIn lists the files under a directory's instructionDirs.
func (s *search) addInstructionsIn(from start) {
	for _, dir := range instructionDirs {
		s.addUnder(start{dir: filepath.Join(from.dir, dir), name: from.name + "/" + dir, isRelative: from.isRelative})
	}
}
