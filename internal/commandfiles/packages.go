package commandfiles

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
)

// maxInstalled is the most files in one directory of installed packages.
const maxInstalled = 500_000

// installedRoot matches a path up to the first directory that packages are installed in.
var installedRoot = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.*?/(?:node_modules|site-packages|dist-packages))(?:/|$)`)
})

// addInstalledPackage lists all that is installed beside a file, since any package may load another, and reports whether there is any.
func (s *search) addInstalledPackage(file string) bool {
	match := installedRoot().FindStringSubmatch(filepath.ToSlash(files.Resolve(file)))
	if match == nil || !IsFile(file) {
		return false
	}
	s.hasUnsearchedProgram = true
	s.addInstalledDir(filepath.FromSlash(match[1]))
	return true
}

// addInstalledDir lists a directory of packages as one file, with what its links and editable installs lead to.
func (s *search) addInstalledDir(dir string) {
	dir = files.Resolve(dir)
	if _, isKnown := s.index[dir]; isKnown {
		return
	}
	var ownDirs []string
	names, isWhole := filesUnder(dir, maxInstalled, func(inner string) bool {
		isOwn := s.isProjectCode(inner) && !s.isProjectCode(dir)
		if isOwn {
			ownDirs = append(ownDirs, inner)
		}
		return !isOwn
	})
	if !isWhole {
		s.giveUpOn(filepath.Base(dir))
	}
	if s.isProjectCode(dir) { // the project's own files count as the project, and what a check writes there is no code
		s.MayReadProject = true
		names = slices.DeleteFunc(names, func(name string) bool {
			return s.Has(filepath.Join(dir, name)) || !isSourceCode(name) && !hasPromptsName(name)
		})
	}
	s.add(File{Name: filepath.Base(dir), Path: dir, IsProgram: true, members: append([]string{}, names...)})
	for _, other := range append(ownDirs, editableDirs(dir)...) {
		if isDir(other) {
			s.addImportDir(other, filepath.Dir(other))
			s.addInstalledDir(other)
		} else if IsFile(other + ".py") { // an editable install of a single module
			s.addProgram(filepath.Base(other), other+".py")
		}
	}
}

// isProjectCode reports whether a directory is in the checkout, and not among its installed packages.
func (s *search) isProjectCode(dir string) bool {
	name, isInside := s.Relative(dir)
	return (isInside || dir == s.Root) && !installedRoot().MatchString("/"+name)
}

// nodePackageOf returns the package that a module such as "@scope/name/lib/part" is in.
func nodePackageOf(module string) string {
	parts, length := strings.Split(module, "/"), 1
	if strings.HasPrefix(module, "@") {
		length = min(2, len(parts))
	}
	return strings.Join(parts[:length], "/")
}

// addNodePackage lists the package that code in dir imports by a name, and reports whether there is one.
func (s *search) addNodePackage(module, dir string) bool {
	places := append([]string{filepath.Join(s.Root, "node_modules")}, s.importDirs...)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		places = append(places, filepath.Join(dir, "node_modules"))
	}
	isFound := false
	for _, packages := range places {
		if pkg := filepath.Join(packages, nodePackageOf(module)); IsFile(filepath.Join(pkg, "package.json")) {
			isFound, s.hasUnsearchedProgram = true, true
			s.addInstalledDir(packages)
			s.addPackage(pkg) // a workspace's package is linked there
		}
	}
	return isFound
}
