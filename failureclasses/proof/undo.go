package proof

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/internal/treepath"
	"github.com/gavel/gavel/findings/change"
)

// Fix is a change that mends a bug, with what is known about its tests. Undo needs only Files and Head.
type Fix struct {
	// Files are the changed files, and Base and Head the trees before and after the change.
	Files      []change.File
	Base, Head change.Tree
	TestPaths  TestPaths
	// Fixtures are the tests and data that the fix's classes name.
	Fixtures []Test
	// Mechanism is the text of their Mechanism answers.
	Mechanism string
	// InMechanism reports whether that names a file. Such a file is part of the fix, whatever its path.
	InMechanism func(file string) bool
	// InRegistry reports whether a file is part of the registry, which no test depends on. Either function may be nil, for no file.
	InRegistry func(file string) bool
}

var errNoTree = errors.New("the fix lacks its Base or its Head")

// readInto adds those of paths that a tree has to contents.
func readInto(contents map[string]string, tree change.Tree, paths []string) error {
	if tree == nil {
		return errNoTree
	}
	return tree.Read(paths, func(file, content string) { contents[file] = content })
}

// Undo says how to make the tree without the fix from the head. Its lists are sorted, and no path is in two of them.
type Undo struct {
	// Revert holds the paths that go back to the base. One that the base lacks is removed.
	Revert []string
	// Rewrite holds the contents of each file that has both the fix and its test, with the test's edits alone.
	Rewrite map[string]string
	// TestMaterial holds the changed paths that stay as the head has them.
	TestMaterial []string
	// OtherTests holds what Fix.WithoutOtherTests returns. A proof sets it, and it outranks the lists above.
	OtherTests map[string]string
}

// Paths returns the paths of the fix, sorted.
func (u Undo) Paths() []string {
	paths := slices.Clone(u.Revert)
	for file := range u.Rewrite {
		paths = append(paths, file)
	}
	return treepath.NewSet(paths)
}

// Undo splits the change into the fix and its test material. Test material is the fixtures, what TestPaths matches,
// and each added file that a fixture's text names. Everything else is the fix.
func (f Fix) Undo() (Undo, error) {
	s, err := f.newSplitter()
	if err != nil {
		return Undo{}, fmt.Errorf("reading the fixtures: %w", err)
	}
	u := Undo{Rewrite: map[string]string{}}
	for _, file := range f.Files {
		switch {
		case s.holdsFixAndTest(file):
			u.Rewrite[file.Path] = withTestEditsOnly(file, s.texts[file.Path], s.named[file.Path])
		case s.isMaterial(file):
			u.TestMaterial = append(u.TestMaterial, file.Path)
		default:
			u.Revert = append(u.Revert, file.Path)
		}
		if file.Status != change.Renamed {
			continue
		}
		// Code that moves into the tests' directory must still be where the base's code looks for it.
		if s.isMaterial(file) && s.wasTest(file) {
			u.TestMaterial = append(u.TestMaterial, file.OldPath)
		} else {
			u.Revert = append(u.Revert, file.OldPath)
		}
	}
	u.Revert, u.TestMaterial = treepath.NewSet(u.Revert), treepath.NewSet(u.TestMaterial)
	return u, nil
}

// splitter tells the files of a fix from its test material.
type splitter struct {
	inMechanism, inTestPaths func(file string) bool
	// whole holds the paths of the fixtures, less the directories in which a single test is named.
	whole map[string]bool
	// named holds the names of the tests in each fixture, and texts the contents of the fixtures' files.
	named map[string][]string
	texts map[string]string
	// mentioned holds the words of the fixtures that could be a file's name.
	mentioned map[string]bool
	// declaring holds the source files that gain the declaration of a fixture's module.
	declaring map[string]bool
}

func (f Fix) newSplitter() (*splitter, error) {
	if f.Head == nil {
		return nil, errNoTree
	}
	s := &splitter{
		inMechanism: f.InMechanism, inTestPaths: f.TestPaths.ProofMatcher(),
		whole: map[string]bool{}, named: map[string][]string{}, texts: map[string]string{}, mentioned: map[string]bool{},
		declaring: map[string]bool{},
	}
	if s.inMechanism == nil {
		s.inMechanism = func(string) bool { return false }
	}
	var files []string
	for _, test := range f.Fixtures {
		if test.Name != "" {
			s.named[test.Path] = append(s.named[test.Path], test.Name)
		}
		if !test.Directory {
			files = append(files, test.Path)
		}
		s.whole[test.Path] = s.whole[test.Path] || !test.Directory || test.Name == ""
	}
	for _, file := range f.Files {
		if s.declaresFixture(file) {
			s.declaring[file.Path], files = true, append(files, file.Path)
		}
	}
	return s, f.Head.Read(treepath.NewSet(files), func(file, content string) {
		if s.texts[file] = content; !s.whole[file] {
			return
		}
		for word := range strings.FieldsFuncSeq(content, endsFileName) {
			s.mentioned[word] = true
		}
	})
}

func endsFileName(r rune) bool { return !isNamePart(r) && r != '.' && r != '-' }

func (s *splitter) isMaterial(file change.File) bool {
	if s.inMechanism(file.Path) {
		return false
	}
	isNewHelper := file.Status == change.Added && s.mentioned[path.Base(file.Path)]
	return s.inTestPaths(file.Path) || s.isInFixture(file.Path) || isNewHelper
}

// wasTest reports whether a renamed file was test material under its old name too.
func (s *splitter) wasTest(file change.File) bool {
	return s.inTestPaths(file.OldPath) || s.isInFixture(file.Path)
}

func (s *splitter) isInFixture(file string) bool {
	for ; file != "." && file != "/"; file = path.Dir(file) {
		if s.whole[file] {
			return true
		}
	}
	return false
}

// isInWholeFixture reports whether every test of a file is a fixture's.
func (s *splitter) isInWholeFixture(file string) bool {
	return s.isInFixture(file) && s.named[file] == nil
}

// declaresFixture reports whether a Rust file of the project's own code gains a line such as "mod tests;" for a fixture.
func (s *splitter) declaresFixture(file change.File) bool {
	if path.Ext(file.Path) != ".rs" || file.Status != change.Modified || s.inTestPaths(file.Path) {
		return false
	}
	for line := range file.Lines() {
		_, rest, _ := strings.Cut(line.Text, "mod ")
		module, isDeclaration := strings.CutSuffix(strings.TrimSpace(rest), ";")
		if line.Op != change.Add || !isDeclaration {
			continue
		}
		for fixture := range s.whole {
			if strings.Contains(strings.TrimSuffix(fixture, ".rs")+"/", "/"+module+"/") {
				return true
			}
		}
	}
	return false
}

// holdsFixAndTest reports whether a file of the project's own code also has a test that a fixture names, or declares its module.
func (s *splitter) holdsFixAndTest(file change.File) bool {
	if s.declaring[file.Path] {
		return true
	}
	if len(s.named[file.Path]) == 0 || file.Status == change.Deleted {
		return false
	}
	return s.inMechanism(file.Path) || !s.inTestPaths(file.Path) && HasInlineTests(s.texts[file.Path])
}
