package trial

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// systemDirs hold the operating system's own tools, such as sh and grep, which are no part of an arm.
var systemDirs = []string{"/bin", "/usr/bin"}

// programsOf lists the files that a command runs in root, and what those that are scripts run and import in turn.
func programsOf(command []string, root string) (found []runner.NamedFile) {
	var add func(name, path string)
	addInstalled := func(name string) {
		if program, err := exec.LookPath(name); err == nil && name == filepath.Base(name) {
			add(name, program)
		}
	}
	addRunBy := func(command []string, scriptDir string) {
		for _, name := range config.ScriptsOf(command) {
			addInstalled(name)
			for _, file := range runner.NamedFiles([]string{name}, root) {
				if file.Name == name {
					add(name, file.Path)
				}
			}
			if scriptDir != "" { // as in "$(dirname "$0")/ask.py"
				add(filepath.Base(name), filepath.Join(scriptDir, filepath.Base(name)))
			}
		}
	}
	add = func(name, path string) {
		isListed := slices.ContainsFunc(found, func(f runner.NamedFile) bool { return f.Path == path })
		if isListed || stampOf(path) == (stamp{}) || isSystemTool(path) {
			return
		}
		found, path = append(found, runner.NamedFile{Name: name, Path: path}), files.Resolve(path)
		text, _ := files.ReadText(path, files.Limit{What: "a script", Bytes: 64 << 10}) // a larger one is a whole program
		like := nameOfLanguage(path, text)
		code := syntax.Of(like).WithoutComments(text)
		if filepath.Ext(like) == ".sh" {
			addRunBy([]string{code}, filepath.Dir(path))
			read, _ := runner.NamesIn(code) // a shell runs programs in more places, as in $(ask)
			for _, name := range read {
				addInstalled(name)
			}
			return
		}
		for _, module := range modulesOf(code, filepath.Dir(path), filepath.Ext(like)) {
			add(filepath.Base(module), module)
		}
	}
	addRunBy(command, "")
	return found
}

func isSystemTool(path string) bool {
	return slices.Contains(systemDirs, filepath.Dir(files.Resolve(path)))
}

// modulesOf returns the files in and below dir that a script's imports name, themselves or by their directory.
func modulesOf(code, dir, extension string) (paths []string) {
	isSeparator := func(r rune) bool { return !words.IsAlphanumeric(r) && r != '_' && r != '-' }
	for line := range strings.Lines(code) {
		if extension == "" || !words.ContainsAny(line, "import", "require", " from ") {
			continue
		}
		for name := range strings.FieldsFuncSeq(line, isSeparator) {
			paths = append(paths, filepath.Join(dir, name+extension))
			_ = filepath.WalkDir(filepath.Join(dir, name), func(path string, _ fs.DirEntry, _ error) error { // most name no directory
				if filepath.Ext(path) == extension {
					paths = append(paths, path)
				}
				return nil
			})
		}
	}
	return paths
}
