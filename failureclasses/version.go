package failureclasses

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
)

// version is one tree of the project, with its registry.
type version struct {
	located
	// found is unset when the tree has no registry, and path is then where one belongs.
	found   bool
	text    string
	classes map[string][]*Class

	tree  change.Tree
	paths []string
	// byName groups the paths by their last element. It is built when first needed.
	byName map[string][]string
	// contents holds the files that were read.
	contents map[string]string
}

func openVersion(tree change.Tree) (*version, error) {
	paths, err := tree.Paths()
	if err != nil {
		return nil, fmt.Errorf("listing files: %w", err)
	}
	return &version{tree: tree, paths: paths, contents: map[string]string{}}, nil
}

// readRegistry parses the registry at v.path, unless one of others has already parsed the same text.
func (v *version) readRegistry(others ...*version) (err error) {
	v.text = v.contents[v.path]
	if i := slices.IndexFunc(others, func(o *version) bool { return o.text == v.text }); i >= 0 {
		v.Registry, v.classes = others[i].Registry, others[i].classes
		return nil
	}
	v.Registry, err = Parse([]byte(v.text))
	v.classes = v.byID()
	return err
}

// load reads those of paths that have not been read, in one pass over the tree.
func (v *version) load(paths []string) error {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(p string) bool {
		_, read := v.contents[p]
		return read || !v.hasFile(p)
	})
	if len(paths) == 0 {
		return nil
	}
	if err := v.tree.Read(paths, func(p, content string) { v.contents[p] = content }); err != nil {
		return fmt.Errorf("reading %s: %w", paths[0], err)
	}
	return nil
}

func (v *version) hasFile(file string) bool {
	_, ok := slices.BinarySearch(v.paths, file)
	return ok
}

// filesAt returns the file at a path, or the files below a directory.
func (v *version) filesAt(root string) []string { return pathsAt(v.paths, root) }

func pathsAt(sorted []string, root string) []string {
	if i, ok := slices.BinarySearch(sorted, root); ok {
		return sorted[i : i+1]
	}
	from, _ := slices.BinarySearch(sorted, root+"/")
	to, _ := slices.BinarySearch(sorted, root+"0") // "0" is the byte after "/"
	return sorted[from:to]
}

// anyAt reports whether sorted has the file at a path, or a file below it.
func anyAt(sorted []string, root string) bool { return len(pathsAt(sorted, root)) > 0 }

// endingIn returns the files whose last elements are suffix.
func (v *version) endingIn(suffix string) []string {
	if v.byName == nil {
		v.byName = map[string][]string{}
		for _, p := range v.paths {
			v.byName[path.Base(p)] = append(v.byName[path.Base(p)], p)
		}
	}
	return slices.DeleteFunc(slices.Clone(v.byName[path.Base(suffix)]), func(p string) bool { return !strings.HasSuffix(p, "/"+suffix) })
}

func (g *gate) openHead() (*version, error) {
	v, err := openVersion(g.Head)
	if err != nil {
		return nil, err
	}
	if v.path, v.found, err = g.Policy.Locate(v.hasFile); err != nil {
		return nil, err
	}
	if err := v.load([]string{v.path}); err != nil {
		return nil, err
	}
	if err := v.readRegistry(); err != nil {
		return nil, fmt.Errorf("the registry %s cannot be read: %w", v.path, err)
	}
	if v.found {
		g.report.Registry = v.path
	}
	return v, nil
}

// openOlder is lenient, so that a change can repair a registry that the base has doubled or broken.
func (g *gate) openOlder(tree change.Tree, name string, parsed ...*version) (*version, error) {
	v, err := openVersion(tree)
	if err != nil {
		return nil, err
	}
	candidates := g.Policy.Candidates()
	if err := v.load(candidates); err != nil {
		return nil, err
	}
	if v.path, v.found, err = g.Policy.Locate(v.hasFile); err != nil {
		v.found = true
		v.path = slices.MaxFunc(candidates, func(a, b string) int { return cmp.Compare(len(v.contents[a]), len(v.contents[b])) })
	}
	if err := v.readRegistry(parsed...); err != nil {
		g.note("%s on %s counts as empty, because %v.", v.path, name, err)
	}
	return v, nil
}

func (g *gate) readLaws() error {
	path := g.Policy.LawsPath()
	if path == "" {
		return nil
	}
	if err := g.tip.load([]string{path}); err != nil {
		return err
	}
	laws, err := ParseLaws(path, []byte(g.tip.contents[path]))
	switch {
	case err != nil:
		laws = &Laws{path: path}
		g.note("%s on the base counts as having no laws, because %v.", path, err)
	case !g.tip.hasFile(path):
		g.note("The base has no %s, which registry.laws names, so every law must be proposed.", path)
	case anyAt(g.touched, path):
		g.note("The change edits %s. Its own classes are held to the base's laws, and must propose any other.", path)
	}
	g.laws = laws
	return nil
}
