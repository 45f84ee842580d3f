package commandfiles

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
)

// otherRuntimes load code in ways that the search does not follow.
var otherRuntimes = []string{
	"java", "jbang", "groovy", "kotlin", "scala", "clojure", "bb", "mvn", "gradle", "dotnet", "pwsh", "cargo", "swift", "lua", "luajit", "Rscript",
	"julia", "tclsh", "expect", "elixir", "mix", "escript", "racket", "guile", "runghc", "fish", "nu",
	"docker", "podman", "nerdctl", "nix", "nix-shell", "devbox", "bundle", "pipx", "tox", "nox",
}

// keptEnvironment matches what runs a command in an environment that is kept where the search does not look, or that a shell's start-up files make.
var keptEnvironment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:poetry|pipenv|conda|mamba|micromamba|hatch|pdm|pixi)\W+(?:run|activate|shell)\b|\b(?:mise|direnv)\W+(?:x|exec|run)\b|` +
		`\buv\W+run\b.*--(?:with|script|isolated)|(?m:^# /// script)|\bworkon |\b(?:ba|z|da)?sh +(?:--login|-[a-z]*[li][a-z]*) `)
})

// giveUpOn records the first thing that the search cannot follow.
func (s *search) giveUpOn(name string) { s.Unsearched = cmp.Or(s.Unsearched, name) }

// stopAt gives up at a limit, and ends the search.
func (s *search) stopAt(name string) {
	s.giveUpOn(name)
	s.isStopped = true
}

// checkModules gives up on a module that the reviewer needs and that the search has not found.
func (s *search) checkModules() {
	isFoundUnder := func(module string) bool { // a package of Python needs no file of its own
		for name := range s.foundModules {
			if name == module || strings.HasPrefix(name, module+"/") {
				return true
			}
		}
		return false
	}
	for _, module := range s.needed {
		if !isFoundUnder(module) {
			s.giveUpOn("the module " + module)
		}
	}
}
