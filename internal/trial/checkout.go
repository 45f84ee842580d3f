package trial

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/words"
)

// checkout is the user's working tree, which has both the reviewers' own files and the answer to a task.
type checkout struct {
	commandfiles.Checkout
	fix *fix
}

// during returns the checkout as the tasks of one fix may use it.
func (c checkout) during(f *fix) checkout {
	c.fix = f
	return c
}

// isShellLine reports whether a word of a command is the text after "sh -c", or "bash -ec".
func isShellLine(command []string, i int) bool {
	if i < 2 || !config.IsInterpreter(command[0]) {
		return false
	}
	return strings.HasSuffix(command[0], "sh") && strings.HasPrefix(command[i-1], "-") && strings.HasSuffix(command[i-1], "c")
}

// prepareCommand makes a reviewer's command run in the task's directory as it does in the checkout. Its script is taken
// from the checkout. Any other file that it names and the task lacks, such as a prompt, is copied.
func (c checkout) prepareCommand(command []string, dir string) ([]string, error) {
	scripts, lent := config.ScriptsOf(command), c.filesOf(command)
	command = slices.Clone(command)
	for i, arg := range command {
		switch isUnderReview := i > 0 && slices.Contains(c.fix.code, path.Clean(arg)); {
		case c.isScript(arg, scripts) && !isUnderReview:
			command[i] = filepath.Join(c.Root, arg)
		case isShellLine(command, i):
			command[i] = c.withScripts(arg, scripts)
		}
	}
	for _, name := range lent {
		if err := c.lend(name, dir); err != nil {
			return nil, err
		}
	}
	return command, nil
}

// addNeighbours gives a task's directory the files that a command finds beside or above the checkout, as in ../standards/role.md.
func (c checkout) addNeighbours(command []string, dir string) error {
	for _, file := range c.Find(config.Launch{Command: command}).Files {
		name := filepath.ToSlash(filepath.Clean(file.Name))
		isNeighbour := strings.HasPrefix(name, "../") && filepath.Join(c.Root, name) == file.Path
		if !isNeighbour || !commandfiles.IsFile(file.Path) || strings.Count(name, "../") > levelsAbove {
			continue
		}
		target := filepath.Join(dir, name)
		if _, isInTask := files.Relative(dir, target); isInTask { // the neighbour has the name of the task's directory
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(target), 0o777), placeAt(target, file)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// placeAt links a program, which may load more from where it really is, and copies any other file, since a search may pass over links.
func placeAt(target string, file commandfiles.File) error {
	info, err := os.Stat(file.Path)
	if err != nil || file.IsProgram {
		return cmp.Or(err, os.Symlink(file.Path, target))
	} else if _, err := os.Lstat(target); err == nil {
		return fs.ErrExist
	}
	content, err := os.ReadFile(file.Path)
	if err != nil {
		return err
	}
	return os.WriteFile(target, content, info.Mode().Perm())
}

// filesOf returns the files of the checkout that a command names, or that its scripts do, less those that could give
// the answer away.
func (c checkout) filesOf(command []string) (names []string) {
	_, written := pathparts.NamesIn(command...)
	for _, file := range append(c.Named(written), c.Find(config.Launch{Command: command}).Files...) {
		name, inside := c.Relative(file.Path)
		isInstalled := words.ContainsAny(name, "node_modules/", "site-packages/")
		isNeverLent := file.MayBeReviewed || isInstalled || isWithin(name, []string{".git"})
		if !inside || isNeverLent || !commandfiles.IsFile(file.Path) {
			continue
		}
		if target, _ := c.Relative(files.Resolve(file.Path)); !c.fix.conceals(name) && !c.fix.conceals(target) {
			names = append(names, name)
		}
	}
	return names
}

// isScript reports whether a word of a command is one of the scripts that it runs, and a file of the checkout.
func (c checkout) isScript(word string, scripts []string) bool {
	firstWord, _, _ := strings.Cut(word, " ") // scripts has no more of a name with spaces
	if !slices.Contains(scripts, firstWord) || filepath.IsAbs(word) || !commandfiles.IsFile(filepath.Join(c.Root, word)) {
		return false
	}
	_, notInstalled := exec.LookPath(word)
	return strings.Contains(word, "/") || notInstalled != nil
}

// withScripts points a line of shell at the checkout's scripts. The line may also run the code under review, which stays.
func (c checkout) withScripts(line string, scripts []string) string {
	parts := strings.Split(strings.ReplaceAll(line, "\n", " \n "), " ")
	for i, word := range parts {
		if c.isScript(word, scripts) && !c.fix.conceals(path.Clean(word)) {
			parts[i] = "'" + strings.ReplaceAll(filepath.Join(c.Root, word), "'", `'\''`) + "'"
		}
	}
	return strings.ReplaceAll(strings.Join(parts, " "), " \n ", "\n")
}

// lend copies a file of the checkout into dir, unless dir has one of that name. A log is left empty, since it may hold
// what was said of this fix in another review.
func (c checkout) lend(name, dir string) error {
	source := filepath.Join(c.Root, name)
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if _, err := root.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	} else if commandfiles.IsLog(source) {
		content = nil
	}
	return cmp.Or(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, content, info.Mode().Perm()))
}

// environment leaves out the variables that name the fix, describe a CI job, or lead to the checkout's code.
func (c checkout) environment(all []string) []string {
	return slices.DeleteFunc(all, func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		switch {
		case slices.Contains([]string{"PATH", "HOME", "USERPROFILE"}, strings.ToUpper(name)), words.ContainsAny(name, "TOKEN", "KEY"):
			return false
		case words.HasAnyPrefix(name, "GITHUB_", "CI_"), name == "OLDPWD":
			return true
		}
		return strings.Contains(value, c.fix.commit.ID[:7]) || mentions(value, c.fix.giveaways) || slices.ContainsFunc(filepath.SplitList(value), c.isCodeDir)
	})
}

// isCodeDir reports whether a path is the checkout or one of its directories. A hidden one holds a tool's settings.
func (c checkout) isCodeDir(dir string) bool {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() || !filepath.IsAbs(dir) {
		return false
	}
	name, inside := c.Relative(files.Resolve(dir))
	isToolDir := strings.HasPrefix(name, ".") && !isWithin(name, []string{".", ".git", ownDir})
	return inside && !isToolDir
}
