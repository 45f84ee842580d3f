package commandfiles

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
)

// A program that is given a directory, or is started in one, may read anything there.

// changesToOwnDir matches code that goes to the directory of its own file.
var changesToOwnDir = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:cd|chdir|cwd)\b.*(?:\$\{?0|BASH_SOURCE|__file__|__dirname|import\.meta)|-C .*\$\{?0`)
})

// addNamedDirs lists all that is under each directory that a script names.
func (s *search) addNamedDirs(c script, names []string) {
	if c.Path != "" && changesToOwnDir().MatchString(c.code) {
		s.addDirectory(path.Dir(c.Name), c.dir)
	}
	if c.extension != ".sh" {
		names = slices.Concat(names, pathsFromHome(c.code))
	}
	for _, list := range names {
		if _, isVariable := os.LookupEnv(list); isVariable {
			list = "$" + list
		}
		for _, name := range filepath.SplitList(list) {
			s.addDirsAt(c, name)
		}
	}
}

func (s *search) addDirsAt(c script, name string) {
	places := placesOf(name, s.Root, c.dir)
	if places[0] == s.Root { // as for a variable that is not set
		return
	}
	for _, place := range places {
		if isDir(place) && !onlyStartsPaths(c.code, name) {
			s.addDirectory(name, place)
		}
	}
}

var (
	afterHome  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)home(?:dir)?\b["'}]?(.*)`) })
	quotedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`["']([^"']+)["']`) })
)

// pathsFromHome returns the paths that some code joins to the user's home, as in Path.home() / ".config" / "review".
func pathsFromHome(code string) (paths []string) {
	home, _ := os.UserHomeDir() // with none, there is nothing to find
	for _, line := range afterHome().FindAllStringSubmatch(code, -1) {
		joined := home
		for _, part := range quotedName().FindAllStringSubmatch(line[1], -1) {
			if _, err := os.Stat(filepath.Join(joined, part[1])); err == nil {
				joined = filepath.Join(joined, part[1])
			}
		}
		paths = append(paths, "~"+strings.TrimPrefix(joined, home))
	}
	return paths
}

// onlyStartsPaths reports whether shell code names a directory only to put it in a variable, which it uses only as in $DIR/role.md.
func onlyStartsPaths(code, dir string) bool {
	set := regexp.MustCompile(`(?m)(?:^|[;\s])(\w+)=["']?` + regexp.QuoteMeta(dir) + `["']?(?:[;\s]|$)`).FindStringSubmatch(code)
	if set == nil || strings.Contains(code, "export") {
		return false
	}
	uses := regexp.MustCompile(`\$\{?`+set[1]+`\b\}?"?(/[\w.$]?)?`).FindAllStringSubmatch(code, -1)
	return uses != nil && !slices.ContainsFunc(uses, func(use []string) bool { return len(use[1]) < len("/a") })
}

// addDirectory lists all that is under a directory, unless that is shared with everything else on the machine.
func (s *search) addDirectory(name, dir string) {
	dir = files.Resolve(dir)
	if isOthers := s.isShared(dir) || s.isGavels(dir); s.isStopped || s.opened[dir] || isOthers {
		return
	}
	s.opened[dir] = true
	switch {
	case glob(dir, environmentPackages) != nil:
		s.addEnvironment(dir)
	case installedRoot().MatchString(filepath.ToSlash(dir)), s.hasUnder(dir):
		s.addInstalledDir(dir)
	case pathparts.NamesOutput(filepath.Base(dir)):
		s.add(File{Name: name, Path: dir, MayBeReviewed: s.isProjectCode(dir), isOutputDir: true})
	default:
		s.addUnder(start{dir: dir, name: name, isRelative: s.isProjectCode(dir)})
	}
}

// systemDirs, and the directories above them, belong to no reviewer.
var systemDirs = []string{"/tmp", "/var/tmp", "/var/log", "/dev/shm", "/etc", "/proc", "/sys", "/run", "/opt", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/local"}

// isShared reports whether a directory is on the PATH, or holds the system's files, the checkout, or the user's home, settings or
// temporary files. Of those, only the files that are named count.
func (s *search) isShared(dir string) bool {
	home, _ := os.UserHomeDir() // with none, only the others are shared
	users := []string{filepath.Join(s.Root, ".git"), os.TempDir(), configHome(home), filepath.Join(home, ".local/share"), filepath.Join(home, ".cache")}
	holds := func(shared string) bool {
		_, isInside := files.Relative(dir, files.Resolve(shared))
		return isInside
	}
	return slices.ContainsFunc(slices.Concat(systemDirs, users), holds) || slices.Contains(filepath.SplitList(os.Getenv("PATH")), dir)
}
