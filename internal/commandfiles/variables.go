package commandfiles

import (
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/words"
)

var (
	// shellVariables say where a shell is. The search follows them to files, and those are compared.
	shellVariables = []string{"PATH", "HOME", "PWD", "OLDPWD", "TMPDIR", "TMP", "TEMP", "SHELL", "SHLVL", "TERM", "COLUMNS", "LINES", "NODE", "_"}

	// A variable describes one terminal, login, version manager or CI job if its name starts with one of sessionStarts, or has one of sessionWords.
	sessionStarts = []string{
		"ci", "github", "gitea", "gitlab", "runner", "actions", "buildkite", "circle", "jenkins", "build", "job", "imageversion", "hostname",
		"git", "npm", "makeflags", "makelevel", "mflags", "direnv", "mise", "atuin", "starship", "histfile",
		"ssh", "gpg", "xdg", "dbus", "systemd", "journal", "invocation", "display", "wayland", "xauthority", "windowid", "gnome", "wsl", "xpc",
		"term", "colorterm", "colorfgbg", "tmux", "sty", "zellij", "iterm", "kitty", "wezterm", "alacritty", "ghostty", "konsole", "vscode", "wt",
		"ls", "lscolors", "less", "lessopen", "lessclose", "color", "editor", "visual", "pager", "manpath", "infopath", "lang", "lc", "ps1", "init",
		"nvm", "fnm", "pyenv", "rbenv", "asdf", "conda", "virtual",
	}
	sessionWords = []string{"session", "securitysessionid", "pid", "sock", "tty", "sse"}

	// A variable holds a credential if its name has one of passwordWords, or ends in one of keyWords and is no short setting.
	passwordWords = []string{"password", "passwd", "passphrase", "pass", "pw", "pwd", "secret", "credentials"}
	keyWords      = []string{"key", "token"}
)

// Settings returns a digest of each thing other than a file that may change how the reviewer reviews: "env:NAME" for a variable,
// "git:KEY" for a setting or an alias of git's, "git:HEAD" if it asks about commits, and "git:refs" if it reads files from them.
// repo may be nil.
func (f Found) Settings(env []string, repo *git.Repo) map[string][sha256.Size]byte {
	all := map[string][sha256.Size]byte{}
	add := func(name, value string) { all[name] = sha256.Sum256([]byte(value)) }
	for _, entry := range slices.Concat(f.variables(env)) {
		name, value, _ := strings.Cut(entry, "=")
		add("env:"+name, value)
	}
	if repo == nil {
		return all
	}
	if f.readsRepository() {
		add("git:HEAD", repo.Position())
	}
	for _, match := range gitSetting().FindAllStringSubmatch(f.text, -1) {
		add("git:"+match[1], repo.Setting(match[1]))
	}
	for _, match := range gitCommand().FindAllStringSubmatch(f.text, -1) {
		if _, isKnown := all["git:alias."+match[1]]; !isKnown {
			add("git:alias."+match[1], repo.Setting("alias."+match[1]))
		}
		if slices.Contains([]string{"show", "cat-file", "archive"}, match[1]) {
			add("git:refs", repo.Refs())
		}
	}
	return all
}

// readsRepository reports whether the reviewer asks git for more than a setting, or where the repository is.
func (f Found) readsRepository() bool {
	return slices.ContainsFunc(gitCommand().FindAllStringSubmatch(f.text, -1), func(match []string) bool {
		asksWhere := match[1] == "rev-parse" && words.ContainsAny(match[2], "-toplevel", "-dir")
		return match[1] != "config" && !asksWhere
	})
}

// variables returns the entries of an environment that the reviewer's command, scripts or prompts name, or that name a model;
// and those that only a program which gavel cannot search may read. A credential's value is left out, but not that it is set.
func (f Found) variables(env []string) (named, other []string) {
	for _, entry := range slices.Sorted(slices.Values(env)) {
		name, _, _ := strings.Cut(entry, "=")
		entry = withoutCredential(entry)
		switch {
		case slices.Contains(shellVariables, name):
		case slices.Contains(words.Split(name), "model"), words.HasWord(f.text, name), f.loadsCodeBy(name), words.ContainsAny(f.prompts, "$"+name, "${"+name):
			named = append(named, entry)
		case isOfSession(name):
		case f.mayPutTogether(name):
			named = append(named, entry)
		case f.hasUnsearchedProgram:
			other = append(other, entry)
		}
	}
	return named, other
}

// loadsCodeBy reports whether a variable makes a shell, the system or one of the reviewer's interpreters load code.
func (f Found) loadsCodeBy(name string) bool {
	for l := range f.languages {
		if words.HasAnyPrefix(name, l.variables...) {
			return true
		}
	}
	return words.HasAnyPrefix(name, "BASH_ENV", "BASH_FUNC_", "LD_PRELOAD")
}

// credential stands for the value of any key, since a new key changes no review.
const credential = "(set)"

// isCredential tells an API key from a setting such as RULE_KEY=strict.
func isCredential(name, value string) bool {
	const shortestKey = 16
	all := words.Split(name)
	isNamedSo := len(all) > 0 && slices.Contains(keyWords, all[len(all)-1])
	isNoSetting := len(value) >= shortestKey || value != "" && slices.Contains(all, "api")
	isPassword := value != "" && slices.ContainsFunc(all, func(word string) bool { return slices.Contains(passwordWords, word) })
	return isNamedSo && isNoSetting || isPassword
}

func isOfSession(name string) bool {
	all := words.Split(name)
	return len(all) == 0 || slices.Contains(sessionStarts, all[0]) ||
		slices.ContainsFunc(all, func(word string) bool { return slices.Contains(sessionWords, word) })
}

// mayPutTogether reports whether a script has the start or the end of a variable's name, as in "REVIEW_" + role.
func (f Found) mayPutTogether(name string) bool {
	for i, c := range name {
		if c == '_' && (words.HasWord(f.text, name[:i+1]) || words.HasWord(f.text, name[i:])) {
			return i > 0
		}
	}
	return false
}

var gitSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bgit\W+config\b[^\n.]*?\b(\w+\.[\w.-]+)`) })
