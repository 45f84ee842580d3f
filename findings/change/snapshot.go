package change

import "strings"

// Snapshot holds what a decision needs to know about the tree after the change, and no more.
type Snapshot struct {
	// Files maps each text file that was read to its contents.
	Files map[string]string `json:"files,omitempty"`
	// Binary lists files that were read and are not text.
	Binary []string `json:"binary,omitempty"`
	// Paths lists other files that exist and share a name with a cited one, which could make a path ambiguous.
	Paths []string `json:"paths,omitempty"`
	// Absent lists the paths that were looked for and are not there.
	Absent []string `json:"absent,omitempty"`
}

// Tree gives read access to one version of a project. Paths use forward slashes and start at its root.
type Tree interface {
	// Paths lists every file, sorted.
	Paths() ([]string, error)
	// Read calls visit with the contents of each of paths that is a file, in order, and passes over the rest.
	// A symbolic link reads as the text of its target.
	Read(paths []string, visit func(path, content string)) error
}

// binaryProbe is how far into a file git looks for a NUL byte.
const binaryProbe = 8000

// IsBinary reports whether content is not text, by git's rule.
func IsBinary(content string) bool {
	return strings.Contains(content[:min(len(content), binaryProbe)], "\x00")
}
