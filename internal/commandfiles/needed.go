package commandfiles

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// standardModules has lines of an extension, and modules that come with that language.
//
//go:embed standard_modules.txt
var standardModules string

// importSyntax matches an import of each language that names a module outside the script's own directory.
var importSyntax = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		".py": regexp.MustCompile(`(?m)^[ \t]*(?:from +(\w+)[\w.]* +import |import +([\w.]+(?: +as +\w+)?(?: *, *[\w.]+(?: +as +\w+)?)*) *(?:;|\r?$))`),
		".js": regexp.MustCompile(`(?m)(?:^\s*(?:import|export|}).*\bfrom +|^\s*import +|\b(?:require|import)\()["'](@?\w[\w./-]*)["']`),
		".rb": regexp.MustCompile(`(?m)^\s*require[ (]+["'](\w[\w/-]*)["']`),
		".pl": perlImport(),
	}
})

// neededModules returns the modules that some code imports, less those that come with its language.
func neededModules(code, extension string) (needed []string) {
	language := extension
	if slices.Contains([]string{".mjs", ".cjs", ".ts", ".mts"}, extension) {
		language = ".js"
	} else if extension == ".pm" {
		language = ".pl"
	}
	syntax := importSyntax()[language]
	if syntax == nil {
		return nil
	}
	for _, match := range syntax.FindAllStringSubmatch(code, -1) {
		for item := range strings.SplitSeq(strings.Join(match[1:], ""), ",") {
			module := strings.ReplaceAll(strings.Fields(item)[0], "::", "/")
			if language == ".py" {
				module = strings.ReplaceAll(module, ".", "/")
			}
			if !isStandard(module, language) {
				needed = append(needed, module)
			}
		}
	}
	return needed
}

func isStandard(module, language string) bool {
	top, _, _ := strings.Cut(module, "/")
	for line := range strings.Lines(standardModules) {
		if names := strings.Fields(line); names[0] == language && slices.Contains(names[1:], top) {
			return true
		}
	}
	return false
}

// environmentLaunchers run a command in an environment that they keep where the search does not look.
var environmentLaunchers = []string{"poetry run", "pipenv run", "conda run", "mamba run", "conda activate", "hatch run", "pdm run", "pixi run", "uv run --with"}

// missingModule names a module or an environment that the reviewer uses and that the search has not found, or returns "".
func (s *search) missingModule() string {
	isFoundUnder := func(module string) bool { // a package of Python needs no file of its own
		for name, isFound := range s.foundModules {
			if isFound && (name == module || strings.HasPrefix(name, module+"/")) {
				return true
			}
		}
		return false
	}
	if words.ContainsAny(s.text, environmentLaunchers...) {
		return "its environment"
	}
	for _, module := range s.needed {
		if !isFoundUnder(module) {
			return "the module " + module
		}
	}
	return ""
}
