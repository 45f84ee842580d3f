package commandfiles

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/words"
)

// movesImports are parts of code that changes where modules are found.
var movesImports = []string{"PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB", "sys.path", "LOAD_PATH", "$:", "@INC", "use lib", " -I", "cd ", "chdir", "cwd"}

// addImportDirs takes in where a script in dir may have said that modules are.
func (s *search) addImportDirs(dir, code string, names []string) {
	if words.ContainsAny(code, movesImports...) {
		s.addImportDir(filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
		for _, name := range names {
			for _, item := range filepath.SplitList(name) {
				s.addImportDir(placesOf(item, s.Root, dir)...)
			}
		}
	}
}

func (s *search) addImportDir(dirs ...string) {
	for _, dir := range dirs {
		if isDir(dir) && !slices.Contains(s.importDirs, dir) {
			s.importDirs = append(s.importDirs, dir)
		}
	}
}

// addPythonEnvironments lists each environment that some code in dir may start Python in. Any of its packages may load without an import.
func (s *search) addPythonEnvironments(code, dir string) {
	s.addEnvironment(filepath.Join(s.Root, ".venv"))
	s.addEnvironment(filepath.Dir(dir))
	if home, err := os.UserHomeDir(); err == nil {
		for _, environment := range append(glob(home, "Library/Python/*"), filepath.Join(home, ".local"), os.Getenv("PYTHONUSERBASE")) {
			s.addEnvironment(environment)
		}
	}
	for _, name := range append(languageOf(".py").interpreter.FindAllString(code, -1), "python3", "python") {
		if python, err := exec.LookPath(name); err == nil {
			s.addEnvironmentOf(python)
		}
	}
	for _, word := range pathWord().FindAllString(code+"\n"+ownDirectory().ReplaceAllString(code, "./"), -1) {
		for _, place := range placesOf(word, s.Root, dir) {
			s.addEnvironmentOf(place)
			for _, environment := range []string{place, filepath.Join(place, ".venv"), filepath.Dir(place)} {
				s.addEnvironment(environment)
			}
		}
	}
}

var pathWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\s"'=:;!(),]*[/$][^\s"':;(),]+`) })

// versionFiles tell a version manager, such as pyenv, asdf or mise, which environment to use.
var versionFiles = []string{".python-version", ".tool-versions", "mise.toml", ".mise.toml"}

// addEnvironmentOf lists the environments that a program may belong to: where it is, where its link leads, or for a version manager's
// script, all that the manager has.
func (s *search) addEnvironmentOf(program string) {
	top := filepath.Dir(filepath.Dir(program))
	switch filepath.Base(filepath.Dir(program)) {
	case "bin":
		for _, environment := range []string{top, filepath.Join(top, "local"), filepath.Dir(filepath.Dir(files.Resolve(program)))} {
			s.addEnvironment(environment)
		}
	case "shims":
		for _, environment := range slices.Concat(glob(top, "versions/*"), glob(top, "installs/*/*")) {
			s.addEnvironment(environment)
		}
		s.add(File{Name: filepath.Base(top) + "/version", Path: filepath.Join(top, "version")})
		s.addFromRootUp(versionFiles)
	default:
		if linked := files.Resolve(program); linked != program {
			s.addEnvironmentOf(linked)
		}
	}
}

// environmentPackages is where a Python environment has its packages.
const environmentPackages = "lib*/py*/*-packages"

// addEnvironment lists the packages of a Python environment, if dir is one.
func (s *search) addEnvironment(dir string) {
	if dir == "" || s.environments[dir] {
		return
	}
	s.environments[dir] = true
	for _, packages := range glob(dir, environmentPackages) {
		s.addImportDir(packages)
		s.addInstalledDir(packages)
	}
}

// editablePath matches a line of a .pth file that is no code, or a path in the finder that setuptools writes for an editable install.
var editablePath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^([\w./][^\r\n=(]*)\r?$|: '(/[^']+)'`) })

// editableDirs returns the directories outside it from which Python loads the packages that are installed in dir.
func editableDirs(dir string) (others []string) {
	for _, list := range slices.Concat(glob(dir, "*.pth"), glob(dir, "__editable__*.py")) {
		text, _ := files.ReadText(list, scriptLimit) // Python could not read it either
		for _, match := range editablePath().FindAllStringSubmatch(text, -1) {
			if other := strings.TrimSpace(match[1] + match[2]); filepath.IsAbs(other) {
				others = append(others, other)
			} else {
				others = append(others, filepath.Join(dir, other))
			}
		}
	}
	return others
}

// glob returns the paths under dir that match a pattern. What is no pattern matches none.
func glob(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
}
