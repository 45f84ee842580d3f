package commandfiles

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/words"
)

// Named lists each file that a command names in full and does not write. There need be no file there.
func (c Checkout) Named(command []string) (all []File) {
	for _, name := range pathparts.InputsIn(command...) {
		for _, path := range placesOf(name, c.Root, c.Root) {
			all = append(all, File{Name: name, Path: path, IsRelative: filepath.IsLocal(name) && path == filepath.Join(c.Root, name)})
		}
		if program := scriptOnPath(name); program != "" {
			all = append(all, File{Name: name, Path: program})
		}
	}
	return all
}

// valuesIn returns the value of each line of some settings, which may be a path with spaces and no quotes.
func valuesIn(settings string) (values []string) {
	for line := range strings.Lines(settings) {
		if at := strings.IndexAny(line, "=:"); at > 0 && strings.Contains(line, "/") {
			values = append(values, strings.TrimSpace(line[at+1:]))
		}
	}
	return values
}

// addRewritten lists each file that some code both reads and writes. It may write it only once, as a default for the user to edit.
func (s *search) addRewritten(code string) {
	read, written := pathparts.NamesIn(code)
	for _, file := range s.Named(slices.DeleteFunc(written, func(name string) bool { return !slices.Contains(read, name) })) {
		file.isWritten, file.MayBeReviewed = true, file.IsRelative
		s.add(file)
	}
}

// placesOf returns the paths that a name may mean with the environment's variables in it.
// One that starts with what only the shell knows, such as $(pwd), is looked for under root and dir.
func placesOf(name, root, dir string) []string {
	if rest, isAtHome := strings.CutPrefix(name, "~/"); isAtHome {
		name = "$HOME/" + rest
	}
	name = os.Expand(name, func(variable string) string {
		if strings.HasSuffix(variable, "PWD") {
			return root
		}
		return os.Getenv(variable)
	})
	paths := slices.Compact([]string{filepath.Join(root, name), filepath.Join(dir, name)})
	if filepath.IsAbs(name) && !words.HasAnyPrefix(name, "/dev/std", "/dev/fd/", "/proc/") {
		return append(paths, name)
	}
	return paths
}

// scriptOnPath returns the program on the PATH that has a bare name if that is a script, or else "".
func scriptOnPath(name string) string {
	if name != filepath.Base(name) {
		return ""
	}
	program, err := exec.LookPath(name)
	if err != nil || !strings.HasPrefix(files.Opening(files.Resolve(program)), "#!") {
		return ""
	}
	return program
}
