package proof

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// In JavaScript, a name that a module lacks may be undefined, and using it need not be an error. These find the names.
var (
	scriptExport = lazyPattern(`(?m)^(?:module\.)?exports\.(\w+)|^export (?:const enum|const|let|var|enum|class|function\*?|async function) (\w+)|` +
		`^(?:export|module\.exports *=) *\{([^}]*)\}`)
	// packageCall matches a call straight into a package. The variable that takes its result is no imported name.
	packageCall  = lazyPattern(`\brequire\(["'](?:node:)?(\w+)[\w/]*["']\)(\.[\w.]+\()`)
	scriptImport = lazyPattern(`\bimport\s([^;'"]*)\bfrom\b|(\{[^{}]*\}|\w+)\s*=\s*(?:await import|require)\(`)
)

// newExports returns the names that can be imported from the files of a fix only after it.
func (f Fix) newExports(undo Undo) ([]string, error) {
	if f.Base == nil || f.Head == nil {
		return nil, errNoTree
	}
	var before, after []string
	files := slices.DeleteFunc(undo.Paths(), func(file string) bool { return !importsByName(file) })
	err := cmp.Or(
		f.Base.Read(files, func(file, content string) {
			if before = append(before, exportsOf(file, content)...); !IsScript(file) {
				before = append(before, namesOf(file, content).with(mentioned)...) // a Python module also exports what it imports
			}
		}),
		f.Head.Read(files, func(file, content string) { after = append(after, exportsOf(file, content)...) }),
	)
	return slices.DeleteFunc(after, func(name string) bool { return slices.Contains(before, name) }), err
}

// importsByName reports whether a file is JavaScript, TypeScript or Python.
func importsByName(file string) bool { return IsScript(file) || path.Ext(file) == ".py" }

// exportsOf returns the names that such a file exports.
func exportsOf(file, code string) (names []string) {
	if !IsScript(file) {
		for line := range strings.Lines(code) {
			if name := declaredBy(line); name != "" && leadingName(line) != "" {
				names = append(names, name)
			}
		}
		return append(names, moduleOf(file))
	}
	for _, m := range scriptExport().FindAllStringSubmatch(code, -1) {
		for item := range strings.SplitSeq(strings.Join(m[1:], ""), ",") {
			item, _, _ = strings.Cut(item, ":")
			if fields := strings.Fields(item); len(fields) > 0 && !strings.ContainsAny(item, "()") {
				names = append(names, fields[len(fields)-1])
			}
		}
	}
	return names
}

// withoutImportedNames takes the names out of the imports of a JavaScript or TypeScript file.
func withoutImportedNames(file, code string) string {
	if !IsScript(file) {
		return code
	}
	return scriptImport().ReplaceAllString(packageCall().ReplaceAllString(code, "$1$2"), "require(")
}

// usesImported reports whether a test, which is part of a file, uses a name that comes from another module.
func usesImported(file, test, name string) bool {
	if regexp.MustCompile(`\b(?:require|import)\([^()]*\)+\.` + regexp.QuoteMeta(name) + `\b`).MatchString(test) {
		return true
	}
	var imported []string
	for _, m := range scriptImport().FindAllStringSubmatch(file, -1) {
		imported = append(imported, dottedNames(m[1]+" "+m[2])...)
	}
	return slices.ContainsFunc(dottedNames(scriptImport().ReplaceAllString(test, "")), func(dotted string) bool {
		first, member, _ := strings.Cut(dotted, ".")
		isMember := leadingName(member) == name
		return slices.Contains(imported, first) && (first == name || isMember)
	})
}
