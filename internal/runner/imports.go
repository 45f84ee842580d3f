package runner

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// modulesCalled returns the source files that importing a name from dir may load: one of that name, or those of a directory.
func modulesCalled(name, dir string) (paths []string) {
	if dotted := strings.TrimLeft(name, "."); !strings.Contains(name, "/") { // each leading dot but the first goes up
		name = strings.Repeat("../", max(len(name)-len(dotted)-1, 0)) + strings.ReplaceAll(dotted, ".", "/")
	}
	parent, module := filepath.Split(filepath.Join(dir, strings.TrimSuffix(name, ".js"))) // TypeScript imports a.ts as a.js
	for _, pattern := range []string{".*", "/*"} {
		matches, _ := fs.Glob(os.DirFS(parent), module+pattern) // a word that is no pattern is no module
		for _, match := range matches {
			if isSourceCode(match) {
				paths = append(paths, filepath.Join(parent, match))
			}
		}
	}
	return paths
}
