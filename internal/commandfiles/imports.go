package commandfiles

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// script is some code that the search has read. A command is a script of shell with no file.
type script struct {
	File
	dir, code, extension string
	// isRun is set if it is known to be run, and not only named.
	isRun bool
}

// addScript takes in some code whose imports are to be followed, and the names that it has.
func (s *search) addScript(c script, names []string) {
	c.isRun = s.isRun
	s.scripts = append(s.scripts, c)
	for i := range languages() {
		if l := &languages()[i]; c.names(l) {
			s.languages[l] = true
		}
	}
	s.addImportDirs(c.dir, c.code, names)
	if !s.mayRun(c) {
		return
	} else if keptEnvironment().MatchString(c.code) {
		s.giveUpOn("its environment")
	}
	s.addNamedDirs(c, names)
}

// mayRun reports whether a script is no mere subject of the review, as code of the project that is only named may be.
func (s *search) mayRun(c script) bool { return c.isRun || !s.Has(c.Path) }

// names reports whether a script is in a language, or names its interpreter. Outside shell, such a name is a string or a path.
func (c script) names(l *language) bool {
	return l == languageOf(c.extension) || slices.ContainsFunc(l.interpreter.FindAllStringIndex(c.code, -1), func(at []int) bool {
		return c.extension == ".sh" || at[0] > 0 && strings.ContainsRune("\"'`/", rune(c.code[at[0]-1]))
	})
}

// addImports lists what the scripts so far load. Shell may hold code for any interpreter, as after "python -c" or in a here-document.
// One script may say where another's modules are, so each is looked at again until nothing is new.
func (s *search) addImports() {
	for known := -1; known < len(s.scripts)+len(s.importDirs) && !s.isStopped; {
		known = len(s.scripts) + len(s.importDirs)
		for _, c := range s.scripts {
			if s.languages[languageOf(".py")] {
				s.addPythonEnvironments(c.code, c.dir)
			}
			for i := range languages() {
				if l := &languages()[i]; s.languages[l] && (c.extension == ".sh" || c.names(l)) {
					s.addImportsIn(c, l)
				}
			}
		}
	}
}

func (s *search) addImportsIn(c script, l *language) {
	s.isRun = c.isRun
	defer func() { s.isRun = false }()
	if s.mayRun(c) && l.computedImport.MatchString(c.code) {
		s.giveUpOn("what " + cmp.Or(c.Name, "its command") + " imports")
	}
	for _, dir := range filepath.SplitList(os.Getenv(l.pathVariable)) {
		s.addImportDir(dir)
		s.addDirectory("$"+l.pathVariable, dir)
	}
	for _, m := range l.imports(c.code) {
		if s.mayRun(c) && m.isNeeded && !l.isStandard(m) {
			s.needed = append(s.needed, m.path)
		}
		s.addModule(m.path, s.importedFrom(c, m), l)
		if l != languageOf(c.extension) { // code that is given to an interpreter imports from where that starts
			s.addModule(m.path, s.Root, l)
		}
	}
}

// importedFrom returns where a script looks for a module first. A module of a Python package imports from beside the package,
// unless it is run by its file's name.
func (s *search) importedFrom(c script, m module) string {
	dir, isInPackage := c.dir, c.extension == ".py" && !strings.HasPrefix(m.path, ".") && !strings.Contains(s.text, filepath.Base(c.Path))
	for isInPackage && dir != filepath.Dir(dir) && IsFile(filepath.Join(dir, "__init__.py")) {
		dir = filepath.Dir(dir)
	}
	return dir
}
