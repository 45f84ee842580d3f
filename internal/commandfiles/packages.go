package commandfiles

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/parallel"
)

// addInstalledPackage lists the installed code that a file is part of, and reports whether there is any.
// For Python that is the whole environment, since any package in it may be a plug-in of another.
func (s *search) addInstalledPackage(name, file string) bool {
	file = files.Resolve(file)
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		switch base := filepath.Base(dir); {
		case base == "site-packages", base == "dist-packages":
			s.addInstalledDir(base, dir)
			return true
		case strings.Contains(dir, "node_modules") && isNodePackage(dir):
			s.addNodePackage(name, dir)
			return true
		}
	}
	return false
}

// isNodePackage reports whether a directory is the top of a package. One inside it may have a package.json too.
func isNodePackage(dir string) bool {
	parent := filepath.Base(filepath.Dir(dir))
	return (parent == "node_modules" || strings.HasPrefix(parent, "@")) && IsFile(filepath.Join(dir, "package.json"))
}

func (s *search) addInstalledDir(name, dir string) {
	s.hasUnsearchedProgram = true
	s.add(File{Name: name, Path: dir, IsProgram: true, isInstalledDir: true})
}

// addNodePackage lists a package and all that it depends on, each from where Node finds it.
func (s *search) addNodePackage(name, dir string) {
	if i, isKnown := s.index[dir]; isKnown && s.Files[i].isInstalledDir {
		return
	}
	s.addInstalledDir(name, dir)
	var manifest struct{ Dependencies, OptionalDependencies, PeerDependencies map[string]any }
	text, _ := files.ReadText(filepath.Join(dir, "package.json"), scriptLimit)
	_ = json.Unmarshal([]byte(text), &manifest) // nothing is installed for a manifest that cannot be read
	for _, listed := range []map[string]any{manifest.Dependencies, manifest.OptionalDependencies, manifest.PeerDependencies} {
		for _, dependency := range slices.Sorted(maps.Keys(listed)) {
			if found := findNodePackage(dependency, dir); found != "" {
				s.addNodePackage(dependency, found)
			}
		}
	}
}

// nodePackageOf returns the package that a module such as "@scope/name/lib/part" is in.
func nodePackageOf(module string) string {
	parts, length := strings.Split(module, "/"), 1
	if strings.HasPrefix(module, "@") {
		length = min(2, len(parts))
	}
	return strings.Join(parts[:length], "/")
}

// findNodePackage returns the directory of the package that code in dir imports by a name, or "".
func findNodePackage(name, dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if found := filepath.Join(dir, "node_modules", name); IsFile(filepath.Join(found, "package.json")) {
			return files.Resolve(found)
		}
	}
	return ""
}

// installedFiles returns the stamps of the files under a directory, in the order of their paths.
func installedFiles(dir string) []Stamp {
	var all []Stamp
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed cannot be imported
		if err != nil || entry.IsDir() && slices.Contains(toolsDirs, entry.Name()) {
			return fs.SkipDir
		} else if !entry.IsDir() {
			all = append(all, Stamp{path: path})
		}
		return nil
	})
	parallel.Each(all, func(i int, s Stamp) { all[i] = File{Path: s.path}.Stamp() })
	return all
}

func stampOfInstalled(dir string) Stamp {
	whole := Stamp{path: dir, isInstalledDir: true}
	for _, file := range installedFiles(dir) {
		whole.size, whole.modified = whole.size+file.size, whole.modified+file.modified
	}
	return whole
}

// digestOfInstalled covers names and contents, so that installing the same versions again changes nothing.
func digestOfInstalled(dir string) [sha256.Size]byte {
	all := installedFiles(dir)
	lines := make([]string, len(all))
	parallel.Each(all, func(i int, file Stamp) {
		sum, _ := file.digest() // what gavel cannot read, the reviewer cannot either
		lines[i] = fmt.Sprintf("%q %x\n", strings.TrimPrefix(file.path, dir), sum)
	})
	return sha256.Sum256([]byte(strings.Join(lines, "")))
}
