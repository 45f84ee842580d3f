package config

import (
	"path"
	"slices"
	"strings"
)

// dirsOfGoProgram returns the directories that go run or go tool may mean by a name: a file, a directory, an import path,
// or the last element of one that go.mod lists as a tool.
func (s *search) dirsOfGoProgram(name string, dirs []string) []string {
	if path.Ext(name) == ".go" {
		return []string{path.Dir(name)}
	}
	found := []string{name}
	for _, modFile := range s.resolve("go.mod", dirs) {
		for _, text := range s.read(modFile) {
			fields := strings.Fields(withoutComments(".go", text))
			at := slices.Index(fields, "module") + 1
			if at == 0 || at == len(fields) {
				continue
			}
			for _, importPath := range append(fields, name) {
				dir, isInModule := strings.CutPrefix(importPath, fields[at]+"/")
				if isInModule && (importPath == name || path.Base(importPath) == name) {
					found = append(found, path.Join(path.Dir(modFile), dir))
				}
			}
		}
	}
	return found
}

// filesOfGoProgram returns the files of the program in a directory that say how to check.
func (s *search) filesOfGoProgram(from source, dir string, dirs []string) (files []string) {
	members := s.resolve(dir+"/*.go", dirs)
	if members == nil {
		return nil
	}
	if isTheCheck := from.file == "" && path.Dir(members[0]) != "."; isTheCheck {
		files = members
	}
	parts := s.matching(func(file string) bool { return path.Ext(file) == ".go" && s.isPartOf(members[0], file) })
	return slices.Concat(files, s.resolve(dir+"/main.go", dirs), parts)
}
