package commandfiles

import (
	"cmp"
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

var (
	pythonImport = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*(?:from +(\S+) +)?import +(\([^)]*|.*)`)
	})
	quotedImport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:from|import|require\w*)[ (]*["']([^"'\n]+)`) })
	perlImport   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:use|require) +([A-Z][\w:]*)`) })
	// entryPoint matches a command that a pyproject.toml declares, and its module.
	entryPoint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^"?([\w-]+)"? *= *["']([\w.]+):`) })
)

// addImports lists the modules that the code of a script imports.
func (s *search) addImports(script, code, extension string) {
	dir := filepath.Dir(script)
	code = strings.ReplaceAll(code, ";", ";\n") // an import may follow another statement on its line
	if s.isRun {
		s.needed = append(s.needed, neededModules(code, extension)...)
	}
	if extension == ".pl" || extension == ".pm" {
		for _, match := range perlImport().FindAllStringSubmatch(code, -1) {
			s.addModule(strings.ReplaceAll(match[1], "::", "/"), dir, ".pm")
		}
	}
	if extension != ".py" {
		for _, match := range quotedImport().FindAllStringSubmatch(code, -1) {
			s.addModule(match[1], dir, extension)
		}
		return
	}
	// A module of a package imports from beside the package, unless it is run by its file's name.
	top, isRun := dir, strings.Contains(s.text, filepath.Base(script))
	for !isRun && top != filepath.Dir(top) && IsFile(filepath.Join(top, "__init__.py")) {
		top = filepath.Dir(top)
	}
	for _, match := range pythonImport().FindAllStringSubmatch(code, -1) {
		for name := range strings.FieldsFuncSeq(match[2], func(r rune) bool { return strings.ContainsRune("(,; \t\r\n", r) }) {
			if strings.HasPrefix(match[1], ".") {
				s.addPython(match[1], name, dir)
			} else {
				s.addPython(match[1], name, top)
			}
		}
	}
}

// addPython lists what "from FROM import NAME" loads from dir, with the packages that hold it. Either may be "".
func (s *search) addPython(from, name, dir string) {
	absolute, at := strings.TrimLeft(from, "."), ""
	if dots := len(from) - len(absolute); dots > 0 {
		at = "./" + strings.Repeat("../", dots-1)
	}
	for part := range strings.FieldsFuncSeq(absolute+"."+name, func(r rune) bool { return r == '.' }) {
		s.addModule(at+part, dir, ".py")
		at += part + "/"
	}
}

// addModulesRunBy lists the Python modules that some commands run with -m, or through an entry point as in "uv run review".
func (s *search) addModulesRunBy(commands string) {
	for line := range strings.Lines(strings.NewReplacer(`"`, "", "'", "").Replace(commands)) {
		args := strings.Fields(line)
		if i := slices.Index(args, "-m"); i >= 0 && i+1 < len(args) {
			s.addPython(args[i+1], "__main__", s.Root)
		}
		if i := slices.Index(args, "run"); i >= 0 {
			s.addEntryPoints(args[i+1:])
		}
	}
}

func (s *search) addEntryPoints(args []string) {
	for _, name := range s.tree.paths {
		if path.Base(name) != "pyproject.toml" {
			continue
		}
		manifest, _, _ := change.ReadFile(s.tree, name) // one that cannot be read declares nothing
		for _, match := range entryPoint().FindAllStringSubmatch(manifest, -1) {
			if slices.Contains(args, match[1]) {
				s.addPython(match[2], "", filepath.Join(s.Root, path.Dir(name)))
			}
		}
	}
}

// addModule lists what a script in dir imports under a name: a file from its own directory or, failing that, any of the
// repository that it can import so.
func (s *search) addModule(module, dir, extension string) {
	if s.imported[[2]string{module, dir}] {
		return
	}
	s.imported[[2]string{module, dir}] = true
	alias, rest, _ := strings.Cut(module, "/")
	isAliased := alias == "@" || alias == "~" || strings.HasPrefix(alias, "#") // for a directory that only a bundler's settings give
	if isAliased {
		module = rest
	}
	stem := strings.TrimSuffix(module, ".js") // TypeScript names its files as they are once compiled
	names := []string{module, stem + extension, stem + ".js", stem + "/index" + extension, stem + "/index.js", stem + ".json"}
	if extension == ".py" {
		names = []string{module + ".py", module + "/__init__.py"}
	}
	dirs, isRelative := []string{dir}, strings.HasPrefix(module, ".")
	if !isRelative {
		dirs = append(dirs, s.importDirs...)
	}
	isFound := false
	for _, in := range dirs { // gavel cannot tell which of several environments is used, so each counts
		if i := slices.IndexFunc(names, func(name string) bool { return IsFile(filepath.Join(in, name)) }); i >= 0 {
			isFound, s.foundModules[module] = true, true
			s.addProgram(names[i], filepath.Join(in, names[i]))
			s.addRestOfPackage(module, filepath.Join(in, names[i]))
			if in == dir {
				break
			}
		}
	}
	if isRelative || isFound {
		return
	} else if extension != ".py" {
		installed := cmp.Or(findNodePackage(nodePackageOf(module), dir), filepath.Join(s.Root, "node_modules", module))
		s.foundModules[module] = s.foundModules[module] || isDir(installed)
		_, isInProject := s.Relative(files.Resolve(installed))
		if !s.addInstalledPackage(filepath.Join(installed, "package.json")) && !isInProject { // npm link has put it there
			s.addUnder(start{dir: installed, name: module})
		}
		s.addPackage(installed) // a workspace's package is linked there
	}
	s.foundModules[module] = s.addFromAnyDirectory(names, extension, isAliased) || s.foundModules[module]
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

// addEnvironmentOf takes in where the interpreter in a script's first line finds modules. If setuptools wrote the script,
// it also lists the package that the script loads by name.
func (s *search) addEnvironmentOf(script string, names []string) {
	firstLine, _, _ := strings.Cut(script, "\n")
	if interpreter, hasOne := strings.CutPrefix(firstLine, "#!"); hasOne {
		s.importDirs = append(s.importDirs, packageDirs(filepath.Dir(filepath.Dir(interpreter)))...)
	}
	if strings.Contains(script, "load_entry_point") {
		for _, name := range names {
			s.addPython("", strings.ReplaceAll(name, "-", "_"), s.Root)
		}
	}
}

// addFromAnyDirectory lists the files of the repository that end in one of a module's names, and can be imported so.
func (s *search) addFromAnyDirectory(names []string, extension string, isAliased bool) (isFound bool) {
	for _, file := range s.tree.paths {
		for _, name := range names {
			top, isNamed := strings.CutSuffix(file, name)
			isWholeName := isNamed && (top == "" || strings.HasSuffix(top, "/"))
			if isWholeName && (isAliased || s.isImportedFrom(top, extension)) {
				s.addProgram(file, filepath.Join(s.Root, file))
				isFound = true
			}
		}
	}
	return isFound
}

// isImportedFrom reports whether the reviewer can import what is in a directory of the repository, given with its last slash:
// it is the top of a Python project, or the reviewer names it, as in sys.path or PYTHONPATH. So "import json" is not app/json.py.
func (s *search) isImportedFrom(dir, extension string) bool {
	project := strings.TrimSuffix(dir, "src/")
	isProject := project == "" || IsFile(filepath.Join(s.Root, project, "pyproject.toml"))
	return isProject && extension == ".py" || regexp.MustCompile(`["'/=:]`+regexp.QuoteMeta(path.Base(dir))+`/?["':\s]`).MatchString(s.text)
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
