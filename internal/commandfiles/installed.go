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

var (
	// ownSettings are the files in which a program such as claude or codex keeps its model and its standing instructions.
	ownSettings = []string{
		"settings.json", "settings.local.json", "config.toml", "config.yaml", "config.json", "default_model.txt", "CLAUDE.md", "AGENTS.md", "GEMINI.md",
	}
	// projectInstructions maps such a program to the files that it reads in the directory where it starts.
	projectInstructions = map[string][]string{"claude": {"CLAUDE.md", "CLAUDE.local.md"}, "codex": {"AGENTS.md"}, "opencode": {"AGENTS.md"}, "gemini": {"GEMINI.md"}}

	gitCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bgit +([\w-]+)`) })
)

// addInstalled lists the program of that name on the PATH, if there is one.
func (s *search) addInstalled(name string) {
	if name != filepath.Base(name) {
		return
	}
	if program, err := exec.LookPath(name); err == nil {
		s.addProgram(name, program)
		if !isPlatform(program) && !slices.Contains(s.installed, name) {
			s.installed = append(s.installed, name)
		}
	}
}

// addGitCommands lists the programs that git runs for some commands, as git-review for "git review".
func (s *search) addGitCommands(commands string) {
	for _, match := range gitCommand().FindAllStringSubmatch(commands, -1) {
		s.addInstalled("git-" + match[1])
	}
}

// addSettingsOf lists what an installed program finds by itself, in the user's and the project's directories that have its name.
func (s *search) addSettingsOf(program string) {
	for _, name := range projectInstructions[program] {
		s.add(File{Path: filepath.Join(s.Root, name), IsRelative: true})
	}
	parents := []string{s.Root}
	if home, err := os.UserHomeDir(); err == nil {
		parents = append(parents, home, configHome(home), filepath.Join(home, "Library", "Application Support"))
	}
	for _, parent := range parents {
		entries, _ := os.ReadDir(parent) // the program could not list it either
		for _, entry := range entries {
			isPlain := entry.Name() == program && parent != s.Root
			if isPlain || strings.HasSuffix(entry.Name(), "."+program) { // as .claude and io.datasette.llm do
				s.addSettingsIn(start{dir: filepath.Join(parent, entry.Name()), name: entry.Name(), isRelative: parent == s.Root})
			}
		}
	}
}

// addSettingsIn lists the ownSettings in a directory, and each agent or template there that the reviewer names, as in agents/NAME.md.
func (s *search) addSettingsIn(from start) {
	found := slices.DeleteFunc(glob(from.dir, "*"), func(file string) bool { return !slices.Contains(ownSettings, filepath.Base(file)) })
	for _, file := range glob(from.dir, "*/*") {
		if s.parts.Has(files.Stem(file)) && !HasOutputsName(filepath.Base(filepath.Dir(file))) {
			found = append(append(found, file), glob(file, "*")...)
		}
	}
	for _, file := range found {
		s.add(File{Name: from.name + filepath.ToSlash(strings.TrimPrefix(file, from.dir)), Path: file, IsRelative: from.isRelative})
	}
}
