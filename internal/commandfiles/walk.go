package commandfiles

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gavel/gavel/internal/files"
)

// cacheDirs hold what other programs make, also among installed packages.
var cacheDirs = []string{".git", "__pycache__", ".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}

// filesUnder returns the sorted names of the files under a directory, through its links, and whether there are at most limit.
// It enters a directory once, and only if mayEnter allows the path that it really has.
func filesUnder(top string, limit int, mayEnter func(dir string) bool) (names []string, isWhole bool) {
	entered := map[string]bool{}
	var enter func(dir, name string)
	enter = func(dir, name string) {
		entered[dir] = true
		entries, _ := os.ReadDir(dir) // the reviewer could not list it either
		for _, entry := range entries {
			full, isDirectory := filepath.Join(dir, entry.Name()), entry.IsDir()
			if entry.Type() == fs.ModeSymlink {
				full, isDirectory = files.Resolve(full), isDir(full)
			}
			switch {
			case len(names) > limit:
				return
			case !isDirectory:
				names = append(names, path.Join(name, entry.Name()))
			case !entered[full] && !slices.Contains(cacheDirs, entry.Name()) && mayEnter(full):
				enter(full, path.Join(name, entry.Name()))
			}
		}
	}
	enter(files.Resolve(top), "")
	return names, len(names) <= limit
}

// addUnder lists the files under a directory.
func (s *search) addUnder(from start) {
	names, isWhole := filesUnder(from.dir, maxFiles-len(s.Files), func(dir string) bool {
		isInstalled := installedRoot().MatchString(filepath.ToSlash(dir))
		if isInstalled {
			s.addInstalledDir(dir)
		}
		s.addEnvironment(dir)
		isOthers := dir == s.Root || s.isGavels(dir)
		return !isInstalled && !isOthers && glob(dir, environmentPackages) == nil
	})
	if !isWhole {
		s.stopAt(from.name)
		return
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return IsLog(name) || path.Base(name) == ".DS_Store" }) {
		s.add(File{Name: path.Join(from.name, name), Path: filepath.Join(from.dir, name), IsRelative: from.isRelative, isListed: true})
	}
}
