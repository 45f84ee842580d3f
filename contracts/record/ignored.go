package record

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// An ignored directory may hold any amount of data. It is listed from its top down, as far as maxIgnoredEntries, of which
// each directory in it counts for dirCost.
const maxIgnoredEntries, dirCost = 50_000, 10

// outputDirs, if git ignores them, hold other people's code, copies of the project's own, or caches.
var outputDirs = []string{
	"vendor", "build", "dist", "out", "target", "obj", "coverage", "htmlcov", "__pycache__", ".venv", "venv", ".tox", ".nox",
	".cache", ".mypy_cache", ".ruff_cache", ".gradle", ".next", ".nuxt", ".turbo", ".yarn",
}

// ignoredFiles returns the files to search that a checkout has beside those of a tree, such as .env.
func (s *search) ignoredFiles(checkout fs.FS, inTree []string) (files []string) {
	type dir struct {
		path string
		// left is what the ignored directory that holds it has left. It is nil for one of the tree.
		left *int
	}
	for queue := []dir{{path: "."}}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		if parent.left != nil && *parent.left <= 0 {
			s.isPartial = true
			continue
		}
		entries, _ := fs.ReadDir(checkout, parent.path) // a reviewer or a check could not list it either
		if parent.left != nil {
			*parent.left -= dirCost + len(entries)
		}
		for _, entry := range entries {
			name := path.Join(parent.path, entry.Name())
			switch _, isInTree := slices.BinarySearch(inTree, name); {
			case isInTree, slices.Contains(dependencyDirs, entry.Name()):
			case !entry.IsDir():
				files = append(files, name)
			case holdsAny(name, inTree):
				queue = append(queue, dir{path: name})
			case !slices.Contains(outputDirs, entry.Name()):
				queue = append(queue, dir{name, cmp.Or(parent.left, new(maxIgnoredEntries))})
			}
		}
	}
	return files
}

// holdsAny reports whether one of some sorted paths is in a directory.
func holdsAny(dir string, paths []string) bool {
	i, _ := slices.BinarySearch(paths, dir+"/")
	return i < len(paths) && strings.HasPrefix(paths[i], dir+"/")
}
