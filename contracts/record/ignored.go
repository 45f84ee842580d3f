package record

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
)

// How many entries of a directory that git ignores are looked at, and how many bytes of them are read.
// The bytes also bound the ignored files that lie beside the project's own.
const maxIgnoredEntries, maxIgnoredBytes = 2000, 2 << 20

// outputDirs, if git ignores them, hold other people's code, copies of the project's own, or caches.
var outputDirs = []string{
	"vendor", "build", "dist", "out", "target", "obj", "coverage", "htmlcov", "__pycache__", ".venv", "venv", ".tox", ".nox",
	".cache", ".mypy_cache", ".ruff_cache", ".gradle", ".next", ".nuxt", ".turbo", ".yarn",
}

// ignoredFiles returns the files to search that a checkout has beside those of a tree, such as .env.
func ignoredFiles(checkout fs.FS, inTree []string) (files []string) {
	var beside []string
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		entries, _ := fs.ReadDir(checkout, queue[0]) // a reviewer or a check could not list it either
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			switch _, isInTree := slices.BinarySearch(inTree, name); {
			case isInTree, slices.Contains(dependencyDirs, entry.Name()):
			case !entry.IsDir():
				beside = append(beside, name)
			case holdsAny(name, inTree):
				queue = append(queue, name)
			case !slices.Contains(outputDirs, entry.Name()):
				files = append(files, smallest(checkout, firstFilesIn(checkout, name))...)
			}
		}
	}
	return append(smallest(checkout, beside), files...)
}

// holdsAny reports whether one of some sorted paths is in a directory.
func holdsAny(dir string, paths []string) bool {
	i, _ := slices.BinarySearch(paths, dir+"/")
	return i < len(paths) && strings.HasPrefix(paths[i], dir+"/")
}

// firstFilesIn lists an ignored directory from its top down, as far as maxIgnoredEntries.
func firstFilesIn(checkout fs.FS, dir string) (files []string) {
	left := maxIgnoredEntries
	for queue := []string{dir}; len(queue) > 0 && left > 0; queue = queue[1:] {
		entries, _ := fs.ReadDir(checkout, queue[0]) // a reviewer or a check could not list it either
		entries = entries[:min(len(entries), left)]
		left -= len(entries)
		for _, entry := range entries {
			if name := path.Join(queue[0], entry.Name()); !entry.IsDir() {
				files = append(files, name)
			} else if !slices.Contains(dependencyDirs, entry.Name()) && !slices.Contains(outputDirs, entry.Name()) {
				queue = append(queue, name)
			}
		}
	}
	return files
}

// smallest returns as many of some files as maxIgnoredBytes allows. What a person wrote is small, so small settings come first,
// and then the others by size. It follows a link, since a .env is often one.
func smallest(checkout fs.FS, files []string) []string {
	const smallSettings = 16 << 10
	sizes, ranks := map[string]int64{}, map[string]int64{}
	files = slices.DeleteFunc(files, func(file string) bool {
		if !mayNameSecret(file) {
			return true
		}
		info, err := fs.Stat(checkout, file)
		if err != nil || !isSearched(info) {
			return true
		}
		if sizes[file], ranks[file] = info.Size(), info.Size(); info.Size() > smallSettings || !redact.IsSettingsFile(file) {
			ranks[file] += smallSettings
		}
		return false
	})
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(ranks[a], ranks[b]) })
	var total int64
	for i, file := range files {
		if total += sizes[file]; total > maxIgnoredBytes {
			return files[:i]
		}
	}
	return files
}
