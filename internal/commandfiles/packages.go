package commandfiles

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/parallel"
)

// installedRoot matches a path up to the first directory that packages are installed in.
var installedRoot = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.*?/(?:node_modules|site-packages|dist-packages))/`)
})

// addInstalledPackage lists all that is installed beside a file, since any package may load another, and reports whether there is any.
func (s *search) addInstalledPackage(file string) bool {
	match := installedRoot().FindStringSubmatch(filepath.ToSlash(files.Resolve(file)))
	if match == nil || !IsFile(file) {
		return false
	}
	dir := filepath.FromSlash(match[1])
	if s.opened[dir] {
		return true
	}
	s.opened[dir], s.hasUnsearchedProgram = true, true
	s.addInstalledDir(dir)
	for _, other := range s.dirsLoadedFrom(dir) {
		if other = files.Resolve(other); !s.Has(other) {
			s.addInstalledDir(other)
		}
	}
	return true
}

func (s *search) addInstalledDir(dir string) {
	if isDir(dir) {
		s.add(File{Name: filepath.Base(dir), Path: dir, IsProgram: true, isInstalledDir: true})
	} else if IsFile(dir + ".py") { // an editable install of a single module
		s.add(File{Name: filepath.Base(dir), Path: dir + ".py", IsProgram: true})
	}
}

// editablePath matches a line of a .pth file that is a directory, or a path in the finder that setuptools writes for an editable install.
var editablePath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(/[^\r\n]+)|: '(/[^']+)'`) })

// dirsLoadedFrom returns where the packages in dir find others: by a link, by an editable install, or in an environment that theirs includes.
func (s *search) dirsLoadedFrom(dir string) (others []string) {
	if filepath.Base(dir) == "node_modules" {
		for _, pkg := range slices.Concat(glob(dir, "[^.]*"), glob(dir, "@*/*")) {
			if _, isInside := files.Relative(dir, files.Resolve(pkg)); !isInside {
				others = append(others, pkg)
			}
		}
		return others
	}
	for _, list := range slices.Concat(glob(dir, "*.pth"), glob(dir, "__editable__*.py")) {
		text, _ := files.ReadText(list, scriptLimit) // Python could not read it either
		for _, match := range editablePath().FindAllStringSubmatch(text, -1) {
			others = append(others, match[1]+match[2])
		}
	}
	settings, _ := files.ReadText(filepath.Join(dir, "../../../pyvenv.cfg"), scriptLimit)
	if !strings.Contains(settings, "include-system-site-packages = false") {
		others = append(others, s.installedImportDirs()...)
	}
	return others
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

// cacheDirs are where programs write among installed packages.
var cacheDirs = []string{".git", "__pycache__", ".cache", ".vite", ".vite-temp", ".vitest", ".tmp"}

// installedFiles returns the stamps of the files under a directory, in the order of their paths.
func installedFiles(dir string) []Stamp {
	var all []Stamp
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed cannot be imported
		if err != nil || entry.IsDir() && slices.Contains(cacheDirs, entry.Name()) {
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
