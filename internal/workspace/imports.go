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
	modules := map[string]bool{}
	for _, f := range slices.DeleteFunc(slices.Clone(c.Files), func(f change.File) bool { return !isSource(f.Path) }) {
		before, _, baseErr := change.ReadFile(w.Base, f.Source())
		after, _, err := change.ReadFile(w.Head, f.Path)
		if err = cmp.Or(err, baseErr); err != nil {
			return nil, err
		}
		old := importedBy(f.Source(), before)
		for module := range importedBy(f.Path, after) {
			modules[module] = modules[module] || !old[module]
		}
		if f.Status == change.Deleted || f.Status == change.Renamed {
			modules[stem(f.Source())] = true
		}
		if slices.Contains(wholeDirectories, path.Ext(f.Path)) {
			modules[path.Dir(f.Path)] = true
		}
	}
	dirs := map[string]bool{}
	for module, isNew := range modules {
		if isNew && fs.ValidPath(module) && !strings.Contains(module, installedPackages) {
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
			isCompiled := inTree(stem(name)+".ts") || inTree(stem(name)+".tsx")
			if isUnseen := isSource(name) && !inTree(name) && !isCompiled; isUnseen && isAtOrUnder(name, ignored()) {
				imported = append(imported, name)
			}
		}
	}
	return imported, nil
}

func isSource(file string) bool { return syntax.Of(file).KnowsAllStrings }

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// importedBy returns every path, less its extension, that the imports of a file may mean. One that is not relative may start at
// any directory above the file or its src, and in quotes with an alias or the name of the project.
func importedBy(file, content string) map[string]bool {
	modules := map[string]bool{}
	add := func(module string) {
		for dir := path.Dir(file); ; dir = path.Dir(dir) {
			modules[path.Join(dir, module)] = true
			if strings.HasPrefix(module, ".") {
				return
			} else if modules[path.Join(dir, "src", module)] = true; dir == "." {
				return
			}
		}
	}
	for _, match := range importStatement().FindAllStringSubmatch(syntax.Of(file).WithoutComments(content), -1) {
		for i, module := range strings.Split(strings.ReplaceAll(match[1], "'", `"`), `"`) {
			for goesOn := i%2 == 1; goesOn; {
				if add(module); isSource(module) {
					add(stem(module))
				}
				_, module, goesOn = strings.Cut(module, "/")
				goesOn = goesOn && !strings.Contains(match[1], "./")
			}
		}
		var first string
		for name := range strings.FieldsFuncSeq(match[2], func(r rune) bool { return strings.ContainsRune("(, \t\r\n", r) }) {
			if strings.Contains(match[0], "from ") && first != "" {
				name = strings.TrimSuffix(first, ".") + "." + name
			}
			first = cmp.Or(first, name)
			absolute := strings.TrimLeft(name, ".")
			at := strings.Replace(strings.Repeat("../", len(name)-len(absolute)), "../", "./", 1)
			for part := range strings.SplitSeq(absolute, ".") {
				add(at + part)
				at += part + "/"
			}
		}
	}
	return modules
}
