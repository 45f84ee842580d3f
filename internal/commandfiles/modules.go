package commandfiles

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/words"
)

// entryPoint matches a command that a pyproject.toml declares, and its module.
var entryPoint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^"?([\w-]+)"? *= *["']([\w.]+):`) })

// addEntryPoints lists the Python modules that some commands run through an entry point, as in "uv run review".
func (s *search) addEntryPoints(commands string) {
	_, afterRun, isRun := strings.Cut(strings.NewReplacer(`"`, "", "'", "").Replace(commands), " run ")
	for _, name := range s.tree.paths {
		if !isRun || path.Base(name) != "pyproject.toml" {
			continue
		}
		manifest, _, _ := change.ReadFile(s.tree, name) // one that cannot be read declares nothing
		for _, match := range entryPoint().FindAllStringSubmatch(manifest, -1) {
			if !slices.Contains(strings.Fields(afterRun), match[1]) {
				continue
			}
			for _, m := range pythonModules(match[2], "") {
				s.addModule(m.path, filepath.Join(s.Root, path.Dir(name)), languageOf(".py"))
			}
		}
	}
}

// addModule lists what a script in dir imports under a name: a file from its own directory or, failing that, any of the
// repository that it can import so.
func (s *search) addModule(name, dir string, l *language) {
	key := [3]string{name, dir, l.extensions[0]}
	if s.imported[key] == len(s.importDirs)+1 {
		return
	}
	s.imported[key] = len(s.importDirs) + 1
	module := name
	alias, rest, _ := strings.Cut(module, "/")
	isAliased := alias == "@" || alias == "~" || strings.HasPrefix(alias, "#") // for a directory that only a bundler's settings give
	if isAliased {
		module = rest
	}
	names, dirs, isRelative := l.filesOf(module), []string{dir}, strings.HasPrefix(module, ".")
	if filepath.IsAbs(module) {
		dirs = []string{"/"}
	} else if !isRelative {
		dirs = append(dirs, s.importDirs...)
	}
	isFound := false
	for _, in := range dirs { // gavel cannot tell which of several environments is used, so each counts
		for _, file := range names {
			if IsFile(filepath.Join(in, file)) {
				isFound = true
				s.addProgram(file, filepath.Join(in, file))
				s.addRestOfPackage(module, filepath.Join(in, file))
			}
		}
	}
	if !isRelative {
		isFound = l == languageOf(".js") && s.addNodePackage(module, dir) || isFound
		isFound = isFound || s.addFromAnyDirectory(names, l, isAliased)
	}
	if isFound {
		s.foundModules[name] = true
	}
}

// addRestOfPackage lists the other modules of a Python package of the user's own that is outside the project. It may load them by listing them.
func (s *search) addRestOfPackage(module, file string) {
	if filepath.Base(file) != "__init__.py" || s.Has(file) || words.ContainsAny(filepath.ToSlash(file), installedDirs...) {
		return
	}
	for _, other := range glob(filepath.Dir(file), "*.py") {
		s.addProgram(module+"/"+filepath.Base(other), other)
	}
}

// addFromAnyDirectory lists the files of the repository that end in one of a module's names, and can be imported so.
func (s *search) addFromAnyDirectory(names []string, l *language, isAliased bool) (isFound bool) {
	for _, file := range s.tree.paths {
		for _, name := range names {
			top, isNamed := strings.CutSuffix(file, name)
			isWholeName := isNamed && (top == "" || strings.HasSuffix(top, "/"))
			if isWholeName && (isAliased || s.isImportedFrom(top, l)) {
				s.addProgram(file, filepath.Join(s.Root, file))
				isFound = true
			}
		}
	}
	return isFound
}

// isImportedFrom reports whether the reviewer can import what is in a directory of the repository, given with its last slash:
// it is the top of a Python project, or the reviewer names it, as in sys.path or PYTHONPATH. So "import json" is not app/json.py.
func (s *search) isImportedFrom(dir string, l *language) bool {
	project := strings.TrimSuffix(dir, "src/")
	isProject := project == "" || IsFile(filepath.Join(s.Root, project, "pyproject.toml"))
	return isProject && l == languageOf(".py") || regexp.MustCompile(`["'/=:]`+regexp.QuoteMeta(path.Base(dir))+`/?["':\s]`).MatchString(s.text)
}

// addPackage lists the code in a directory of the repository other than its root, as in "go run ./tools/review".
func (s *search) addPackage(dir string) {
	name, _ := s.Relative(files.Resolve(dir))
	s.addCode(name + "/")
}

// addGoPackages lists the packages of the repository that some import paths end in.
func (s *search) addGoPackages(imports []string) {
	for _, name := range imports {
		for _, dir, found := strings.Cut(name, "/"); found; _, dir, found = strings.Cut(dir, "/") {
			if filepath.IsLocal(dir) && isDir(filepath.Join(s.Root, dir)) {
				s.addCode(dir + "/")
				break
			}
		}
	}
}

// addCode lists the source files of the repository whose paths start in some way, other than tests.
func (s *search) addCode(prefix string) {
	for _, file := range s.tree.paths {
		if strings.HasPrefix(file, prefix) && isSourceCode(file) && !coordinator.IsTestPath(file) {
			s.addProgram(file, filepath.Join(s.Root, file))
		}
	}
}
