package commandfiles

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

var (
	scriptExtensions   = []string{".sh", ".bash", ".zsh", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".go"}
	templateExtensions = []string{".tmpl", ".tpl", ".j2", ".jinja", ".jinja2", ".hbs", ".mustache"}
	promptExtensions   = append([]string{".md", ".mdc", ".mdx", ".rst", ".txt"}, templateExtensions...)
	settingsExtensions = []string{".yaml", ".yml", ".toml", ".json", ".jsonc", ".xml", ".ini", ".cfg", ".conf", ".properties", ".env"}

	// notForReviewers start the names of settings that list the project's own files.
	notForReviewers = []string{"package", "pyproject", "tsconfig", "cargo", ".git", ".gavel"}

	// These are parts of the names of files: those that tell a model what to do, and those that a reviewer writes.
	promptNames = []string{"prompt", "instruction"}
	outputNames = []string{
		"log", "out", "call", "repl", "response", "answer", "result", "history", "transcript", "packet", "last", "debug", "session", "state", "cache",
	}

	logName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)([/._-]log(\.txt|\.jsonl?)?|/logs/[^/]*\.(txt|jsonl?|csv))$`)
	})
	keyName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[._-]|api)(token|key|secret|credentials)(\.txt|\.json)?$`)
	})
)

// IsFile reports whether there is a regular file at a path.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// mayNameOthers reports whether a file is a script, a template, or settings that a person wrote for a reviewer.
func mayNameOthers(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	isTemplate := slices.Contains(templateExtensions, filepath.Ext(name))
	isSettings := HasSettingsName(path) && !HasOutputsName(path) && !words.HasAnyPrefix(name, notForReviewers...)
	isText := isTemplate || isSettings
	return IsFile(path) && (isText || IsScript(path))
}

// isSystemTool reports whether a path leads to where the operating system has its own tools, such as sh and grep.
// Those are no part of a reviewer.
func isSystemTool(path string) bool {
	_, err := os.Stat(path)
	return err == nil && slices.Contains([]string{"/bin", "/usr/bin"}, filepath.Dir(files.Resolve(path)))
}

// IsScript reports whether a file has a script's extension or first line.
func IsScript(path string) bool {
	return slices.Contains(scriptExtensions, filepath.Ext(path)) || strings.HasPrefix(files.Opening(files.Resolve(path)), "#!")
}

// isSourceCode reports whether a file is in one of the main languages of programs, and so is neither settings nor a prompt.
func isSourceCode(name string) bool { return syntax.Of(name).KnowsAllStrings }

// IsPrompt reports whether a file has a prompt's name, and more than one word. A token, a count or a flag has at most one.
func IsPrompt(path string) bool {
	return hasPromptsName(path) && len(strings.Fields(files.Opening(files.Resolve(path)))) > 1
}

func hasPromptsName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return isCalledPrompt(name) || slices.Contains(promptExtensions, filepath.Ext(name))
}

func isCalledPrompt(name string) bool {
	return words.ContainsAny(name, promptNames...) && filepath.Ext(name) != ".log"
}

// HasSettingsName reports whether a file is named as settings are, such as model.yaml, .env.local or .llmrc.
func HasSettingsName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	isHidden := strings.HasPrefix(name, ".") && words.ContainsAny(name, "rc", "env")
	return slices.Contains(settingsExtensions, filepath.Ext(name)) || isHidden || IsCalledSettings(path)
}

// IsCalledSettings reports whether a file's name says that it holds settings, whatever its extension.
func IsCalledSettings(path string) bool {
	return words.ContainsAny(strings.ToLower(filepath.Base(path)), "conf", "settings")
}

// HasOutputsName reports whether a file is named as what a reviewer writes is, such as reply.md or calls.txt.
func HasOutputsName(name string) bool {
	name = strings.ToLower(name)
	return !isCalledPrompt(name) && words.ContainsAny(filepath.Base(name), outputNames...)
}

// IsLog reports whether a file is named as a log is.
func IsLog(path string) bool { return logName().MatchString(filepath.ToSlash(path)) }

// IsLogOrKey reports whether a file is one of those that change by themselves, and do not change how a reviewer reviews.
func (f File) IsLogOrKey() bool {
	return !f.IsProgram && (IsLog(f.Path) || keyName().MatchString(filepath.Base(f.Path)))
}
