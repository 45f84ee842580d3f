package commandfiles

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

var (
	// modelVariable matches those that a model's client reads by itself, such as ANTHROPIC_MODEL and OPENAI_BASE_URL.
	modelVariable = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|_)MODEL(_|$)|SYSTEM_PROMPT|(API|AI|IC)_BASE_URL$`)
	})
	// These are words in the names of variables that hold a key, a place to write, or a fact about one job or shell.
	changingWords = []string{
		"key", "token", "secret", "password", "path", "pwd", "oldpwd", "home", "dir", "tmpdir", "tmp", "temp", "file", "log", "out", "output",
		"ci", "github", "gitea", "gitlab", "runner", "gavel", "git", "run", "job", "build", "session", "ssh", "xdg", "term", "shell", "shlvl",
		"user", "hostname", "lang", "columns", "lines",
	}
)

// Variables returns the entries of an environment that may change how a reviewer reviews: those that choose a model,
// and those that its command or its scripts name.
func (f Found) Variables(env []string) (chooseModel, named []string) {
	for _, entry := range env {
		name, _, _ := strings.Cut(entry, "=")
		switch {
		case isChanging(name):
		case modelVariable().MatchString(name):
			chooseModel = append(chooseModel, entry)
		case namesVariable(f.text, name):
			named = append(named, entry)
		}
	}
	return chooseModel, named
}

// isChanging reports whether a variable may differ between jobs that review alike. One that ends in what a reviewer
// is given, as USER_PROMPT and GITHUB_MODEL do, is not such a variable.
func isChanging(name string) bool {
	all := words.Split(name)
	if len(all) > 0 && slices.Contains([]string{"model", "prompt", "rules", "instructions", "role"}, all[len(all)-1]) {
		return false
	}
	return slices.ContainsFunc(all, func(word string) bool { return slices.Contains(changingWords, word) })
}

var gitSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bgit\W+config\b[^\n.]*?\b(\w+\.[\w.-]+)`) })

// GitSettings returns the keys that the scripts ask git config for.
func (f Found) GitSettings() (keys []string) {
	for _, match := range gitSetting().FindAllStringSubmatch(f.text, -1) {
		keys = append(keys, match[1])
	}
	return keys
}

func namesVariable(text, name string) bool {
	isUsual := len(name) > 1 && name == strings.ToUpper(name)
	return isUsual && strings.Contains(text, name) && regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\b`).MatchString(text)
}
