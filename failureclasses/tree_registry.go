package failureclasses

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/internal/answers"
	"github.com/gavel/gavel/failureclasses/internal/classid"
	"github.com/gavel/gavel/failureclasses/internal/treepath"
	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/failureclasses/registry"
	"github.com/gavel/gavel/findings/change"
)

// treeRegistry is one tree of the project, with its registry.
type treeRegistry struct {
	registryFile
	// found is unset when the tree has no registry, and path is then where one belongs.
	found bool
	// source holds the files that the registry was read from.
	source   RegistryFiles
	lawsPath string
	// classes groups the classes by the key of their id.
	classes map[string][]*Class

	tree  change.Tree
	files treepath.Set
	// byName groups the paths by their last element. It is built when first needed.
	byName map[string][]string
	// contents holds the files that were read.
	contents map[string]string
	// codes holds some of them without their comments.
	codes map[string]string
	// inTestPaths reports whether a file is test material, or likely to be.
	inTestPaths func(file string) bool
}

var errNoTree = errors.New("there is no tree to read")

func openTree(tree change.Tree, policy Policy) (*treeRegistry, error) {
	if tree == nil {
		return nil, errNoTree
	}
	paths, err := tree.Paths()
	if err != nil {
		return nil, fmt.Errorf("listing files: %w", err)
	}
	return &treeRegistry{
		tree: tree, lawsPath: policy.LawsPath(), inTestPaths: policy.TestPaths.ProofMatcher(),
		files: paths, contents: map[string]string{}, codes: map[string]string{},
	}, nil
}

// readRegistry parses the registry at t.path, unless one of others has already parsed the same text.
func (t *treeRegistry) readRegistry(others ...*treeRegistry) (err error) {
	if i := slices.IndexFunc(others, func(o *treeRegistry) bool { return o.path == t.path && maps.Equal(o.source, t.source) }); i >= 0 {
		t.Registry, t.classes = others[i].Registry, others[i].classes
		return nil
	}
	t.Registry, err = t.source.Parse(t.path)
	t.classes = make(map[string][]*Class, len(t.Classes))
	for i := range t.Classes {
		key := classid.Key(t.Classes[i].ID)
		t.classes[key] = append(t.classes[key], &t.Classes[i])
	}
	return err
}

// load reads those of paths that have not been read, in one pass over the tree.
func (t *treeRegistry) load(paths []string) error {
	paths = slices.DeleteFunc(treepath.NewSet(paths), func(p string) bool {
		_, read := t.contents[p]
		return read || !t.files.HasFile(p)
	})
	if len(paths) == 0 {
		return nil
	}
	if err := t.tree.Read(paths, func(p, content string) { t.contents[p] = content }); err != nil {
		return fmt.Errorf("reading %s: %w", paths[0], err)
	}
	return nil
}

// code returns a file that has been loaded, without its comments. Data is returned whole.
func (t *treeRegistry) code(file string) string {
	content, isLoaded := t.contents[file]
	if !isLoaded || proof.IsData(file) {
		return content
	}
	if _, isKnown := t.codes[file]; !isKnown {
		t.codes[file] = proof.TestCode(file, content)
	}
	return t.codes[file]
}

// readCode returns the code of those of paths that are files, each once.
func (t *treeRegistry) readCode(paths []string) (contents []string, err error) {
	err = t.load(paths)
	for _, p := range treepath.NewSet(paths) {
		if _, ok := t.contents[p]; ok {
			contents = append(contents, t.code(p))
		}
	}
	return contents, err
}

// endingIn returns the files whose last elements are suffix.
func (t *treeRegistry) endingIn(suffix string) []string {
	if t.byName == nil {
		t.byName = map[string][]string{}
		for _, p := range t.files {
			t.byName[path.Base(p)] = append(t.byName[path.Base(p)], p)
		}
	}
	return slices.DeleteFunc(slices.Clone(t.byName[path.Base(suffix)]), func(p string) bool { return !strings.HasSuffix(p, "/"+suffix) })
}

// open lists a tree, and reads the files that may hold its registry.
func (g *gate) open(tree change.Tree) (*treeRegistry, error) {
	t, err := openTree(tree, g.Policy)
	if err != nil {
		return nil, err
	}
	if t.source, err = g.Policy.ReadFiles(tree); err != nil {
		return nil, fmt.Errorf("reading the registry: %w", err)
	}
	return t, nil
}

func (g *gate) openHead() (*treeRegistry, error) {
	t, err := g.open(g.Head)
	if err != nil {
		return nil, err
	}
	if t.path, t.found, err = g.Policy.Locate(t.source.Has); err != nil {
		return nil, err
	}
	if err := t.readRegistry(); err != nil {
		return nil, fmt.Errorf("the registry %s cannot be read: %w", t.path, err)
	}
	if t.found {
		g.report.Registry = t.path
	}
	return t, nil
}

// openBase opens the merge base or the tip of the base. Unlike openHead it accepts a broken registry, or two of them,
// so that a change can repair that.
func (g *gate) openBase(tree change.Tree, name string, parsed ...*treeRegistry) (*treeRegistry, error) {
	t, err := g.open(tree)
	if err != nil {
		return nil, err
	}
	if t.path, t.found, err = g.Policy.Locate(t.source.Has); err != nil {
		t.found = true
		t.path = slices.MaxFunc(g.Policy.Candidates(), func(a, b string) int { return cmp.Compare(len(t.source[a]), len(t.source[b])) })
	}
	if err := t.readRegistry(parsed...); err != nil {
		g.note("%s on %s counts as empty, because %v.", t.path, name, err)
	}
	return t, nil
}

func (g *gate) readLaws() error {
	path := g.Policy.LawsPath()
	if path == "" {
		return nil
	}
	if err := g.tip.load([]string{path}); err != nil {
		return err
	}
	laws, err := registry.ParseLaws(path, []byte(g.tip.contents[path]))
	switch {
	case err != nil:
		laws, _ = registry.ParseLaws(path, nil)
		g.note("%s on the base counts as having no laws, because %v.", path, err)
	case !g.tip.files.HasFile(path):
		g.note("The base has no %s, which registry.laws names, so every law must be proposed.", path)
	case g.touched.AnyAt(path):
		g.note("The change edits %s. Its own classes are held to the base's laws, and must propose any other.", path)
	}
	g.laws = laws
	return nil
}

// fingerprints returns a function that reports whether the registry has a class with the same fingerprint as another's.
func (t *treeRegistry) fingerprints(of func(Class) string) func(*Class) bool {
	set := make(map[string]bool, len(t.Classes))
	for _, c := range t.Classes {
		set[of(c)] = true
	}
	return func(c *Class) bool { return t.classes[classid.Key(c.ID)] != nil && set[of(*c)] }
}

// searchKeys returns the key of each sweep or guard, led by the key of its class's id.
func (t *treeRegistry) searchKeys(q registry.Question) map[string]bool {
	set := map[string]bool{}
	for i := range t.Classes {
		for _, s := range t.Classes[i].Searches(q) {
			set[classid.Key(t.Classes[i].ID)+s.Key()] = true
		}
	}
	return set
}

// namesIn returns the files that an answer names, given the file of the registry that it is in.
func (t *treeRegistry) namesIn(answer, file string) answers.Names {
	return answers.NamesIn(answer, file, t.files)
}
