package failureclasses

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/internal/treepath"
	"github.com/gavel/gavel/failureclasses/registry"
	"github.com/gavel/gavel/findings/change"
)

// RegistryFiles maps the path of each file that may hold a tree's classes to its contents.
type RegistryFiles map[string]string

// ReadFiles reads each of the policy's Candidates or, where its Path is a directory, the files of classes in that.
func (p Policy) ReadFiles(tree change.Tree) (RegistryFiles, error) {
	if tree == nil {
		return nil, errNoTree
	}
	files := RegistryFiles{}
	keep := func(path, content string) { files[path] = content }
	if err := tree.Read(p.Candidates(), keep); err != nil || len(files) > 0 {
		return files, err
	}
	if p.Path == "" {
		return files, nil
	}
	all, err := tree.Paths()
	if err != nil {
		return nil, err
	}
	dir := p.Candidates()[0]
	return files, tree.Read(slices.DeleteFunc(slices.Clone(treepath.Set(all).At(dir)), func(file string) bool {
		return !registry.IsClassFile(strings.TrimPrefix(file, dir+"/"))
	}), keep)
}

// Has reports whether there is a registry at path, as a file or a directory. It suits [Policy.Locate].
func (f RegistryFiles) Has(path string) bool {
	for file := range f {
		if treepath.Within(file, path) {
			return true
		}
	}
	return false
}

// Parse reads the registry that [Policy.Locate] found at path.
func (f RegistryFiles) Parse(path string) (Registry, error) {
	if text, isFile := f[path]; isFile {
		return Parse([]byte(text))
	}
	return registry.ParseDirectory(f)
}
