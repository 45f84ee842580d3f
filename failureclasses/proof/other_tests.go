package proof

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

var (
	// declaration matches a line of Go or Rust that declares a function, a type, a value, a public field or a variant.
	declaration = lazyPattern(`^func (?:\(.*?\) )?(\w+)|^(?:type|var) (\w+)|\b(?:fn|struct|enum|trait|static|const) (?:fn )?(\w+)|^\t([A-Z]\w*)(?: |$)|^\s+pub (\w+):|` +
		`^    ([A-Z]\w*)(?:[,(]| [{=])`)
	// helperDeclaration matches one that declares something which does nothing until it is used. Of a method, it gives the type.
	helperDeclaration = lazyPattern(`^func \((?:\w+ )?\*?(\w+)|^(?:func|type) (\w+)|^var ([a-zA-Z]\w*) = (?:\[\]|map\[)|` +
		`^\s*(?:pub\S* )?(?:async )?(?:fn|const fn|struct|enum|const|static) (\w+)|^\s*impl\b(?:.* for)? (\w+)`)
)

// WithoutOtherTests returns each changed file of tests that would keep the fixtures from building without the fix, less what is
// at fault: the tests that are no fixture, and the new helpers that only those use, where they need a name whose declaration
// the fix adds or edits. Whatever a fixture can reach stays. A file of Python or JavaScript loses only its imports of new names.
func (f Fix) WithoutOtherTests(undo Undo) (map[string]string, error) {
	return f.withoutTests(undo, false)
}

// WithoutTestsOfNewAPI also takes such tests out of a fixture that is a whole file, so that its others can run.
// A test may only seem to need a name, so this is for a file that did not build.
func (f Fix) WithoutTestsOfNewAPI(undo Undo) (map[string]string, error) {
	return f.withoutTests(undo, true)
}

func (f Fix) withoutTests(undo Undo, cutsWholeFixtures bool) (map[string]string, error) {
	s, err := f.newSplitter()
	if err != nil {
		return nil, fmt.Errorf("reading the fixtures: %w", err)
	}
	texts := map[string]string{}
	maps.Copy(texts, undo.Rewrite)
	if err := f.Head.Read(undo.TestMaterial, func(file, content string) { texts[file] = content }); err != nil {
		return nil, fmt.Errorf("reading the changed tests: %w", err)
	}
	exported, err := f.newExports(undo)
	if err != nil {
		return nil, fmt.Errorf("reading the fix: %w", err)
	}
	shortened := map[string]string{}
	for file, content := range texts {
		if !importsByName(file) {
			continue
		}
		if rest, removed := f.withoutNewImports(content, exported); len(removed) > 0 {
			shortened[file] = rest
		}
	}
	maps.DeleteFunc(texts, func(file, _ string) bool {
		return importCleaners[path.Ext(file)] == nil || IsData(file)
	})
	wanted := []string{"TestMain"}
	for _, test := range f.Fixtures {
		wanted = append(wanted, levelsOf(test.Name)...)
	}
	var items []item
	for _, file := range f.Files {
		if content, isBuilt := texts[file.Path]; isBuilt {
			items = append(items, itemsOf(file, readSource(content), func(code string) bool {
				return !cutsWholeFixtures && s.isInWholeFixture(file.Path) || holdsAnyName(code, wanted)
			})...)
		}
	}
	names, calls := f.declaredNames(undo, cutsWholeFixtures)
	blocks := map[string][]span{}
	for _, it := range itemsAtFault(items, names, calls) {
		blocks[it.file] = append(blocks[it.file], it.lines)
	}
	for file := range blocks {
		shortened[file] = importCleaners[path.Ext(file)](readSource(texts[file]).split(blocks[file]))
	}
	return shortened, nil
}

// item is a part of a file of tests.
type item struct {
	file, code string
	lines      span
	// helper is the name of a function, a type or a table that the change adds. A method has the name of its type.
	helper string
	// mayGo is set for such a helper, and for a test that is no fixture.
	mayGo bool
}

// itemsOf returns the tests and the helpers of a changed file, and then all the rest of it as one item.
func itemsOf(file change.File, lines source, isFixture func(code string) bool) (items []item) {
	isAdded := map[string]bool{}
	for line := range file.Lines() {
		isAdded[strings.TrimSpace(line.Text)] = line.Op == change.Add
	}
	var taken []span
	for i := 0; i < len(lines); i++ {
		it := item{file: file.Path, mayGo: true}
		if m := helperDeclaration().FindStringSubmatch(lines[i]); m != nil && !opensTest(lines[i]) {
			it.helper = strings.Join(m[1:], "")
		}
		if isNewHelper := it.helper != "" && it.helper != "init" && isAdded[lines.trimmed(i)]; !isNewHelper && !opensTest(lines[i]) {
			continue
		}
		it.lines = lines.blockAt(i)
		it.code = lines[it.lines.first:it.lines.end].code()
		if it.helper == "" || strings.Contains(lines[i], ") Test") {
			it.mayGo = !isFixture(it.code)
		}
		items, taken, i = append(items, it), append(taken, it.lines), it.lines.end-1
	}
	rest, _ := lines.split(taken)
	return append(items, item{code: rustUse().ReplaceAllString(readSource(rest).code(), "")})
}

// itemsAtFault returns the items that may go and that need one of names or have one of calls, directly or through a helper,
// less the helpers that others need.
func itemsAtFault(items []item, names, calls []string) []item {
	items, faulty := slices.Clone(items), []item(nil)
	// move takes from one list to another each item that is wanted, until none is.
	move := func(from, to *[]item, wanted func(item) bool) {
		for i := slices.IndexFunc(*from, wanted); i >= 0; i = slices.IndexFunc(*from, wanted) {
			names = append(names, (*from)[i].helper)
			*to = append(*to, (*from)[i])
			*from = slices.Delete(*from, i, i+1)
		}
	}
	move(&items, &faulty, func(it item) bool {
		return it.mayGo && (holdsAnyName(it.code, names) || words.ContainsAny(it.code, calls...))
	})
	move(&faulty, &items, func(it item) bool {
		return slices.ContainsFunc(items, func(kept item) bool { return holdsName(kept.code, it.helper) })
	})
	return faulty
}

func holdsAnyName(code string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return holdsName(code, name) })
}

// declaredNames returns the names that are declared on the lines which undo takes back.
// If isNarrow, of a Go method it returns the start of a call, since a test's table often has a field of the same name.
func (f Fix) declaredNames(undo Undo, isNarrow bool) (names, calls []string) {
	undone := undo.Paths()
	for _, file := range f.Files {
		if _, isUndone := slices.BinarySearch(undone, file.Path); !isUndone || importCleaners[path.Ext(file.Path)] == nil {
			continue
		}
		for line := range file.Lines() {
			m := declaration().FindStringSubmatch(strings.TrimRight(line.Text, "\r\n"))
			if line.Op != change.Add || m == nil || strings.Contains(undo.Rewrite[file.Path], line.Text) {
				continue
			}
			if name := strings.Join(m[1:], ""); isNarrow && strings.HasPrefix(line.Text, "func (") {
				calls = append(calls, "."+name+"(")
			} else {
				names = append(names, name)
			}
		}
	}
	return names, calls
}
