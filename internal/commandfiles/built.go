package commandfiles

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/words"
)

// A script may put a path together from parts, and start it in any of several directories.

// maxDepth bounds a path that is put together, which only a loop of links reaches. Only a directory of data reaches maxFiles.
const maxDepth, maxFiles = 32, 10_000

// start is a directory from which a path may start, and how a file that is found from there is listed.
type start struct {
	dir string
	// name stands for dir in the name of a file outside the checkout, so that the name is the same on any machine.
	name                       string
	isRelative, isBesideScript bool
}

// starts returns the directories from which a script may put a path together.
func (s *search) starts() []start {
	all := slices.Concat(s.usualStarts(), s.startsOfScripts(), s.namedStarts())
	return slices.DeleteFunc(all, func(from start) bool { return from.dir == filepath.Dir(from.dir) })
}

// usualStarts returns the checkout's root and the directories above it, git's directories, and the user's home and settings.
func (s *search) usualStarts() []start {
	all := []start{{dir: s.Root, isRelative: true}}
	for dir, name := filepath.Dir(s.Root), ".."; dir != filepath.Dir(dir); dir, name = filepath.Dir(dir), name+"/.." {
		if !slices.Contains(systemDirs, dir) {
			all = append(all, start{dir: dir, name: name})
		}
	}
	if s.Repo != nil && words.ContainsAny(s.text, "git-dir", "git-common-dir", "git-path", "GIT_DIR") {
		all = append(all, start{dir: s.Repo.GitDir, name: ".git"}, start{dir: s.Repo.CommonDir, name: ".git"})
	}
	if home, err := os.UserHomeDir(); err == nil {
		all = append(all, start{dir: home, name: "~"}, start{dir: configHome(home), name: "~/.config"})
	}
	return all
}

// startsOfScripts returns each script's directory, and those above it.
func (s *search) startsOfScripts() (all []start) {
	for _, script := range s.scripts {
		dir, name := script.dir, path.Dir(script.Name)
		for up := 0; script.Path != "" && dir != filepath.Dir(dir); up++ {
			all = append(all, start{dir: dir, name: name, isRelative: dir == s.Root, isBesideScript: dir != s.Root || up == 0 && script.IsProgram})
			if dir == s.Root {
				break
			}
			dir, name = filepath.Dir(dir), path.Dir(name)
		}
	}
	return all
}

// namedStarts returns the directory that holds each one outside the checkout that is named in full.
func (s *search) namedStarts() (all []start) {
	for _, word := range s.parts.Words() {
		for _, place := range placesOf(word, s.Root, s.Root) {
			if _, inside := s.Relative(place); inside || IsFile(place) {
				continue
			} else if !isDir(place) { // it may be the directory and a wildcard
				place = filepath.Dir(place)
			}
			if _, isAbove := files.Relative(place, s.Root); !isAbove {
				all = append(all, start{dir: filepath.Dir(place)})
			}
		}
	}
	return all
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func configHome(home string) string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return dir
	}
	return filepath.Join(home, ".config")
}

// addBuilt lists the files whose paths can be put together from the parts so far.
func (s *search) addBuilt() {
	seen := map[start]bool{}
	for _, from := range s.starts() {
		if !seen[from] {
			seen[from] = true
			s.addBuiltIn(from, ".")
		}
	}
	if !s.parts.SearchesDirs() {
		return
	}
	for _, name := range s.tree.paths { // a search may find a prompt of that name at any depth
		if s.parts.Has(path.Base(name)) && hasPromptsName(name) {
			s.add(File{Path: filepath.Join(s.Root, name), IsRelative: true})
		}
	}
}

func (s *search) addBuiltIn(from start, dir string) {
	entries, _ := os.ReadDir(filepath.Join(from.dir, dir)) // the reviewer could not list it either
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		full := filepath.Join(from.dir, name)
		switch {
		case slices.Contains(cacheDirs, entry.Name()), entry.Name() == "node_modules", s.isGavels(full):
		case len(s.Files) >= maxFiles, strings.Count(name, "/") >= maxDepth:
			s.stopAt(path.Join(from.name, dir))
			return
		case !s.parts.Build(name) || !IsFile(full):
			if s.parts.MayEnter(name) {
				s.addBuiltIn(from, name)
			}
		case s.parts.MayBeOutput(name):
			s.add(File{Name: path.Join(from.name, dir), Path: filepath.Dir(full), MayBeReviewed: from.isRelative, isOutputDir: true})
		default:
			s.add(File{
				Name: path.Join(from.name, name), Path: full, IsRelative: from.isRelative, IsBesideScript: from.isBesideScript,
				MayBeReviewed: from.isRelative && !s.parts.Has(entry.Name()) && !hasPromptsName(name),
			})
		}
	}
}
