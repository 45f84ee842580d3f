package workspace

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
)

var (
	// importStatement matches an import in any language. Its first group has quoted paths, and its second has dotted names.
	importStatement = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)\b(?:from|import|require\w*|include\w*)\b[ (]*((?:\s*[\w.]* ?["'][^"'\n]*["'])+)` +
			`|^[ \t]*(?:pub )?(?:from|import|mod) +([\w., ]+(?:\([^)]*)?)(?:[;)*]|\r?$)`)
	})
	// wholeDirectories lists the languages that compile all of a directory together, and entryNames the files that stand for one in others.
	wholeDirectories = []string{".go", ".java", ".kt", ".scala", ".cs", ".swift"}
	entryNames       = []string{"index", "__init__", "mod"}
)

// IgnoredImports returns the source files on disk that git ignores, and that the change starts to import or only takes out of git.
// A check runs on them, and no reviewer sees them.
func (w *Workspace) IgnoredImports(c change.Change) ([]string, error) {
	if w.Git == nil {
		return nil, nil
	}
	modules, err := w.newlyImported(c)
	dirs := map[string]bool{}
	for module := range modules {
		if fs.ValidPath(module) && !strings.Contains(module, installedPackages) {
			dirs[module], dirs[path.Dir(module)] = true, true
		}
	}
	var imported []string
	inTree, _ := w.treeTests()
	ignored := sync.OnceValue(w.Git.ignoredPaths)
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		entries, _ := os.ReadDir(w.path(dir)) // most do not exist
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			standsForDir := slices.Contains(entryNames, stem(entry.Name())) || slices.Contains(wholeDirectories, path.Ext(name))
			if isNamed := modules[stem(name)] || modules[dir] && standsForDir; !isNamed || entry.IsDir() {
				continue
			}
			isSeen := slices.ContainsFunc([]string{name, stem(name) + ".ts", stem(name) + ".tsx"}, inTree) // it may be compiled in place
			if !isSeen && isSource(name) && isAtOrUnder(name, ignored()) {
				imported = append(imported, name)
			}
		}
	}
	return imported, err
}

// newlyImported returns the paths, less their extensions, at which the change may find code that is not its own.
func (w *Workspace) newlyImported(c change.Change) (map[string]bool, error) {
	modules := map[string]bool{}
	for _, f := range slices.DeleteFunc(slices.Clone(c.Files), func(f change.File) bool { return !isSource(f.Path) }) {
		before, _, baseErr := change.ReadFile(w.Base, f.Source())
		after, _, err := change.ReadFile(w.Head, f.Path)
		if err = cmp.Or(err, baseErr); err != nil {
			return nil, err
		}
		old := importedBy(f.Source(), before)
		for module := range importedBy(f.Path, after) {
			if !old[module] {
				modules[module] = true
			}
		}
		if f.Status == change.Deleted || f.Status == change.Renamed {
			modules[stem(f.Source())] = true
		}
		if slices.Contains(wholeDirectories, path.Ext(f.Path)) {
			modules[path.Dir(f.Path)] = true
		}
	}
	return modules, nil
}

func isSource(file string) bool { return syntax.Of(file).KnowsAllStrings }

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// importedBy returns every path that the imports of a file may mean. One that is not relative may start at any directory above
// the file, or at its src.
func importedBy(file, content string) map[string]bool {
	modules := map[string]bool{}
	for _, match := range importStatement().FindAllStringSubmatch(syntax.Of(file).WithoutComments(content), -1) {
		for _, module := range slices.Concat(quotedPaths(match[1]), dottedPaths(match[2], strings.Contains(match[0], "from "))) {
			for dir, goesUp := path.Dir(file), true; goesUp; dir = path.Dir(dir) {
				modules[path.Join(dir, module)], modules[path.Join(dir, "src", module)] = true, true
				goesUp = dir != "." && !strings.HasPrefix(module, ".")
			}
		}
	}
	return modules
}

// quotedPaths returns each path in quotes and, unless it is relative, each end of it: it may start with an alias or the project's name.
func quotedPaths(text string) (paths []string) {
	for i, module := range strings.Split(strings.ReplaceAll(text, "'", `"`), `"`) {
		if isSource(module) {
			module = stem(module)
		}
		for goesOn := i%2 == 1; goesOn; {
			paths, goesOn = append(paths, module), !strings.HasPrefix(module, ".") && strings.Contains(module, "/")
			_, module, _ = strings.Cut(module, "/")
		}
	}
	return paths
}

// dottedPaths returns the path of each name in a list, and of the packages that hold it. After "from", the first holds the others.
func dottedPaths(list string, isFrom bool) (paths []string) {
	names := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune("(, \t\r\n", r) })
	for i, name := range names {
		if isFrom && i > 0 {
			name = strings.TrimSuffix(names[0], ".") + "." + name
		}
		absolute := strings.TrimLeft(name, ".")
		at := strings.Replace(strings.Repeat("../", len(name)-len(absolute)), "../", "./", 1)
		for part := range strings.SplitSeq(absolute, ".") {
			paths, at = append(paths, at+part), at+part+"/"
		}
	}
	return paths
}
