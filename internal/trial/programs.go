package trial

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/syntax"
)

// reviewerFiles is all that makes a command the reviewer that it is.
type reviewerFiles struct {
	root string
	// programs holds the files that it runs, and what those that are scripts run and import in turn.
	programs []runner.NamedFile
	// named holds the other paths that it or any of those scripts names. There need be no file at one.
	named []runner.NamedFile
}

// findFiles looks at a command that runs in root.
func findFiles(command []string, root string) reviewerFiles {
	r := reviewerFiles{root: root, named: runner.NamedFiles(command, root)}
	r.addRunBy(command)
	isListed := map[string]bool{}
	for _, f := range r.programs {
		isListed[f.Path] = true
	}
	r.named = slices.DeleteFunc(r.named, func(f runner.NamedFile) bool {
		isRepeat := isListed[f.Path]
		isListed[f.Path] = true
		return isRepeat || runner.IsSystemTool(f.Path)
	})
	return r
}

func (r *reviewerFiles) addRunBy(command []string) {
	for _, name := range config.ScriptsOf(command) {
		r.addInstalled(name)
		for _, file := range runner.NamedFiles([]string{name}, r.root) {
			if file.Name == name {
				r.addProgram(name, file.Path)
			}
		}
	}
}

func (r *reviewerFiles) addInstalled(name string) {
	if program, err := exec.LookPath(name); err == nil && name == filepath.Base(name) {
		r.addProgram(name, program)
	}
}

func (r *reviewerFiles) addProgram(name, path string) {
	isListed := slices.ContainsFunc(r.programs, func(f runner.NamedFile) bool { return f.Path == path })
	if isListed || stampOf(path) == (stamp{}) || runner.IsSystemTool(path) {
		return
	}
	r.programs, path = append(r.programs, runner.NamedFile{Name: name, Path: path}), files.Resolve(path)
	text, _ := files.ReadText(path, files.Limit{What: "a script", Bytes: 64 << 10}) // a larger one is a whole program
	if change.IsBinary(text) {
		return
	}
	like, dir := nameOfLanguage(path, text), filepath.Dir(path)
	code, isShell := syntax.Of(like).WithoutComments(text), filepath.Ext(like) == ".sh"
	for _, file := range runner.NamedFiles([]string{code}, r.root) {
		inner := file.Name + " (named in " + name + ")"
		r.named = append(r.named, runner.NamedFile{Name: inner, Path: file.Path}, runner.NamedFile{Name: inner, Path: filepath.Join(dir, file.Name)})
		if isShell { // it runs programs in more places than ScriptsOf knows, as in $(ask)
			r.addInstalled(file.Name)
		}
	}
	if isShell {
		r.addRunBy([]string{code})
		for _, inner := range config.ScriptsOf([]string{ownDirectory().ReplaceAllString(code, "./")}) {
			r.addProgram(inner, filepath.Join(dir, inner))
		}
		return
	}
	for _, module := range runner.ImportsOf(code, dir) {
		r.addProgram(filepath.Base(module), module)
	}
}

// ownDirectory matches the start of a path that only the shell can work out, as in "$(dirname "$0")/ask.py".
var ownDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\([^)]*\)|\{[^}]*\}|\w+)"?/`) })
