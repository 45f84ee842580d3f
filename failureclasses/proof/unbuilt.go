package proof

import "strings"

// unbuilt returns the files that hold a file's old code, and other code where a parser sees it and the compiler does not.
// Only Go and Rust have them, since no stop there shows that a test uses a constant or a new function.
func (s stopping) unbuilt(file, old, other string) map[string]string {
	switch s.extension {
	case ".go":
		// "go run file.go" builds a file whatever its constraint, so that code also has a type error.
		files := map[string]string{file: "//go:build ignore\n\n" + strings.ReplaceAll(other, "//go:build", "// go:build") + "\nvar _ int = \"\"\n"}
		if old != "" {
			// This name sorts where the file's does, and chooses the same system.
			files[strings.TrimSuffix(file, ".go")+".gavel.go"] = old
		}
		return files
	case ".rs":
		return map[string]string{file: old + "\n#[cfg(any())]\nmod unbuilt {\n" + other + "\n}\n"}
	}
	return nil
}
