package failureclasses

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Test is a fixture: a file or a directory, and perhaps one test in it.
type Test struct {
	Path string `json:"path"`
	// Directory is set when Path is one.
	Directory bool   `json:"directory,omitzero"`
	Name      string `json:"test,omitempty"`
}

// String spells the fixture as a registry does.
func (t Test) String() string { return strings.TrimSuffix(t.Path+"::"+t.Name, "::") }

// fixture is a Test that exists in some tree, with the files that make it up there.
type fixture struct {
	Test
	files []string
}

// fixtureSet is what a Fixture answer comes to in one tree.
type fixtureSet struct {
	found []fixture
	// misses says why each other thing that looks like a path does not count.
	misses []string
}

// fixtures resolves the Fixture answer of each class in v, and reads all the files that it needs at once.
func (g *gate) fixtures(v *version, classes []*Class) ([]fixtureSet, error) {
	sets := make([]fixtureSet, len(classes))
	var needed []string
	for i, c := range classes {
		sets[i] = g.fixturePaths(v, c)
		for _, f := range sets[i].found {
			if f.Name != "" {
				needed = append(needed, f.files...)
			}
		}
	}
	if err := v.load(needed); err != nil {
		return nil, err
	}
	for i := range sets {
		sets[i].keepNamedTests(v)
	}
	return sets, nil
}

// footprint returns the files of a fixture at the head and, for a whole directory, those that the change takes out of it.
func (g *gate) footprint(f fixture) []string {
	if f.Name != "" {
		return f.files
	}
	return slices.Concat(f.files, pathsAt(g.touched, f.Path))
}

// fixturePaths resolves an answer down to paths.
func (g *gate) fixturePaths(v *version, c *Class) fixtureSet {
	var set fixtureSet
	barred := g.barredFixtures(v, c)
	seen := map[Test]bool{}
	for _, ref := range references(c.Answers.Fixture, v.path) {
		i := slices.IndexFunc(ref.paths, func(p string) bool { return v.hasFile(p) || !ref.loose && anyAt(v.paths, p) })
		if i < 0 {
			set.noteAbsent(v, ref)
			continue
		}
		test := Test{Path: ref.paths[i], Directory: !v.hasFile(ref.paths[i]), Name: ref.test}
		why, ok := barred[test.Path]
		if !ok && test.Name == "" {
			why, ok = barred[test.Path+"/"]
		}
		if ok {
			set.misses = append(set.misses, test.Path+" "+why)
		} else if !seen[test] {
			seen[test], set.found = true, append(set.found, fixture{test, v.filesAt(test.Path)})
		}
	}
	return set
}

// barredFixtures returns the paths that cannot be fixtures of c, each with the reason.
// A path that ends in a slash is barred only as a whole: one test in that directory may still be named.
func (g *gate) barredFixtures(v *version, c *Class) map[string]string {
	barred := map[string]string{}
	bar := func(file, what string) {
		barred[file] = "is " + what
		file, directory := strings.CutSuffix(file, "/")
		for above := path.Dir(file); above != "."; above = path.Dir(above) {
			key := above
			if directory {
				key += "/"
			}
			barred[key] = "holds " + file + ", " + what
		}
	}
	bar(v.path, "the registry")
	bar(g.Policy.LawsPath(), "the file of laws")
	for _, ref := range references(c.Answers.Mechanism, v.path) {
		if i := slices.IndexFunc(ref.paths, v.hasFile); i >= 0 {
			bar(ref.paths[i], "named in Mechanism")
		} else if !ref.loose {
			for _, p := range ref.paths {
				if anyAt(v.paths, p) {
					bar(p+"/", "named in Mechanism")
				}
				for _, file := range v.endingIn(p) {
					bar(file, "named in Mechanism")
				}
			}
		}
	}
	return barred
}

func (s *fixtureSet) noteAbsent(v *version, ref reference) {
	name := ref.paths[len(ref.paths)-1]
	if similar := v.endingIn(name); len(similar) > 0 && !ref.loose {
		s.misses = append(s.misses, fmt.Sprintf("%s is not a path from the root, as %s is", name, similar[0]))
	} else if mentionsPath(name) || ref.test != "" {
		s.misses = append(s.misses, name+" does not exist")
	}
}

// keepNamedTests narrows each fixture that names a test to the files which hold that test.
func (s *fixtureSet) keepNamedTests(v *version) {
	var kept []fixture
	for _, f := range s.found {
		if f.Name != "" {
			f.files = slices.DeleteFunc(slices.Clone(f.files), func(file string) bool { return !holdsTest(v.contents[file], f.Name) })
		}
		if len(f.files) > 0 {
			kept = append(kept, f)
		} else {
			s.misses = append(s.misses, fmt.Sprintf("%s has no test named %q", f.Path, f.Name))
		}
	}
	s.found = kept
}

// holdsTest reports whether content spells out a test's name whole, or each level of a name such as
// "Class::test[case]", "TestParent/sub_test" or "suite > case".
func holdsTest(content, name string) bool {
	if holdsName(content, name) {
		return true
	}
	name, _, _ = strings.Cut(name, "[")
	levels := strings.Split(strings.NewReplacer("::", "/", " > ", "/", "#", "/").Replace(name), "/")
	if len(levels) == 1 && !strings.Contains(name, " ") {
		levels = strings.Split(name, ".")
	}
	for i, level := range levels {
		if !holdsName(content, level) && (i == 0 || !holdsName(content, strings.ReplaceAll(level, "_", " "))) {
			return false
		}
	}
	return true
}

// holdsName reports whether name stands in content, and not merely as part of a longer name.
// A name that starts with a hyphen never does, since a runner would take it for an option.
func holdsName(content, name string) bool {
	if !strings.ContainsFunc(name, isAlnum) || name[0] == '-' {
		return false
	}
	continues := func(r rune) bool { return isAlnum(r) || r == '_' || r == '-' }
	for from := 0; ; {
		at := strings.Index(content[from:], name)
		if at < 0 {
			return false
		}
		head, rest := content[:from+at], content[from+at+len(name):]
		before, _ := utf8.DecodeLastRuneInString(head)
		after, _ := utf8.DecodeRuneInString(rest)
		// A name that opens a string must close it.
		if quoted := before == '"' || before == '\''; quoted && after == before || !quoted && !continues(before) && !continues(after) {
			return true
		}
		from += at + len(name)
	}
}

func (g *gate) fixturesComeWithTheFix() error {
	sets, err := g.fixtures(g.after, g.fixed)
	if err != nil {
		return err
	}
	for i, c := range g.fixed {
		detail := &g.report.Details[i]
		var unchanged []string
		for _, f := range sets[i].found {
			changed := slices.ContainsFunc(f.files, func(file string) bool { return anyAt(g.rewritten, file) })
			detail.Fixtures = append(detail.Fixtures, FixtureState{Test: f.Test, Changed: changed})
			if !changed {
				unchanged = append(unchanged, f.String())
			}
		}
		misses := ""
		if len(sets[i].misses) > 0 {
			misses = " " + short(strings.Join(slices.Compact(sets[i].misses), "; ")) + "."
		}
		switch {
		case isPlaceholder(c.Answers.Fixture) && !namesRoot(c.Answers.Fixture):
		case len(sets[i].found) == 0:
			g.refuse(c, Problem{
				Code: FixtureMissing, Answer: Fixture, Message: fmt.Sprintf("The Fixture of %s names no test that this change has.%s", c.ID, misses),
				Next: "Add the test that would have caught the bug, and give its path from the repository's root, or path::TestName.",
			})
		case len(unchanged) == len(sets[i].found):
			g.refuse(c, Problem{
				Code: FixtureUnchanged, Answer: Fixture,
				Message: fmt.Sprintf("The fix adds or changes no fixture of %s, and %s did not catch this bug.%s",
					c.ID, short(strings.Join(unchanged, ", ")), misses),
				Next: "Add a case that fails without the fix to that test, or add a new test and name it in Fixture too.",
			})
		}
	}
	return nil
}

// namesRoot reports whether an answer is only the tree's root, which holds the registry and so is no fixture.
func namesRoot(answer string) bool {
	return slices.Contains([]string{".", "./", "/"}, strings.Trim(answer, " `"))
}
