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

// environmentPath matches the directory of a Python environment that is run or activated.
var environmentPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([^\s"'=]+)/bin/(?:python|activate)`) })

// A language finds modules in the directories of one of importVariables, and in those that a script adds with one of importLists.
var (
	importVariables = []string{"PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB"}
	importLists     = []string{"sys.path", "LOAD_PATH", "$:", "@INC", "use lib", " -I"}
)

// installedImportDirs returns the directories of importVariables, and those of Python's usual environments.
func (c Checkout) installedImportDirs() (dirs []string) {
	for _, name := range importVariables {
		dirs = append(dirs, filepath.SplitList(os.Getenv(name))...)
	}
	environments := []string{filepath.Join(c.Root, ".venv")}
	for _, name := range []string{"python3", "python"} {
		if python, err := exec.LookPath(name); err == nil {
			top := filepath.Dir(filepath.Dir(python)) // for a shim, that of pyenv, asdf or mise
			environments = slices.Concat(environments, []string{top, filepath.Join(top, "local")}, glob(top, "versions/*"), glob(top, "installs/python/*"))
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		environments = append(environments, filepath.Join(home, ".local"))
	}
	for _, environment := range environments {
		dirs = append(dirs, packageDirs(environment)...)
	}
	return dirs
}

// packageDirs returns where a Python environment has its packages, and the directories that the .pth files there list.
func packageDirs(environment string) (dirs []string) {
	for _, list := range glob(environment, "lib/python*/*-packages/*.pth") {
		text, _ := files.ReadText(list, scriptLimit)
		dirs = append(dirs, slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !filepath.IsAbs(line) })...)
	}
	return append(dirs, glob(environment, "lib/python*/*-packages")...)
}

// glob returns the paths under dir that match a pattern. What is no pattern matches none.
func glob(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
}

// addImportDirs takes in those that a script in dir brings: of the environments that have it or that it names, and if it says where modules are, any that it could add.
func (s *search) addImportDirs(dir, code string, names []string) {
	dirs := packageDirs(filepath.Dir(dir))
	for _, match := range environmentPath().FindAllStringSubmatch(code+"\n"+ownDirectory().ReplaceAllString(code, "./"), -1) {
		for _, environment := range placesOf(match[1], s.Root, dir) {
			dirs = append(dirs, packageDirs(environment)...)
		}
	}
	if words.ContainsAny(code, slices.Concat(importVariables, importLists)...) {
		dirs = append(dirs, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
		for _, name := range names {
			dirs = append(dirs, placesOf(name, s.Root, dir)...)
		}
	}
	for _, dir := range dirs {
		if isDir(dir) && !slices.Contains(s.importDirs, dir) {
			s.importDirs = append(s.importDirs, dir)
		}
	}
}
