package commandfiles

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

var (
	scriptExtensions   = []string{".sh", ".bash", ".zsh", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".php", ".go", ".awk", ".jq"}
	templateExtensions = []string{".tmpl", ".tpl", ".j2", ".jinja", ".jinja2", ".hbs", ".mustache"}
	promptExtensions   = append([]string{".md", ".mdc", ".mdx", ".rst", ".txt"}, templateExtensions...)
	settingsExtensions = []string{".yaml", ".yml", ".toml", ".json", ".jsonc", ".xml", ".ini", ".cfg", ".conf", ".properties", ".env"}

	// notForReviewers start the names of settings that list the project's own files.
	notForReviewers = []string{"package", "pyproject", "tsconfig", "cargo", ".git", ".gavel"}

	// promptNames are parts of the names of files that tell a model what to do.
	promptNames = []string{"prompt", "instruction"}

	logName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)([/._-]log(\.txt|\.jsonl?)?|/logs/[^/]*\.(txt|jsonl?|csv))$`)
	})
	datedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{10}|(?:\d{8}|\d{4}-\d\d-\d\d)[Tt_ -]\d\d`) })
	keyName   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[._-]|api)(token|keys?|secret|password|credentials|creds|auth)(\.txt|\.json)?$`)
	})
)

// IsFile reports whether there is a regular file at a path.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// mayNameOthers reports whether a file is a script, a template, or settings that a person wrote for a reviewer.
// One of no known kind may be any of those, unless it is the project's.
func mayNameOthers(path string, isInProject bool) bool {
	name := strings.ToLower(filepath.Base(path))
	switch {
	case isScript(path), slices.Contains(templateExtensions, filepath.Ext(name)):
		return true
	case hasOutputsName(path), hasPromptsName(path) && !hasSettingsName(path), isKeyFile(path):
		return false
	}
	return !isInProject || hasSettingsName(path) && !words.HasAnyPrefix(name, notForReviewers...)
}

// isSystemTool reports whether a path leads to where the operating system has its own tools, such as sh and grep.
// Those are no part of a reviewer.
func isSystemTool(path string) bool {
	_, err := os.Stat(path)
	return err == nil && slices.Contains([]string{"/bin", "/usr/bin"}, filepath.Dir(files.Resolve(path)))
}

// isScript reports whether a file has a script's extension or first line.
func isScript(path string) bool {
	return slices.Contains(scriptExtensions, filepath.Ext(path)) || strings.HasPrefix(files.Opening(files.Resolve(path)), "#!")
}

// isSourceCode reports whether a file is in one of the main languages of programs, and so is neither settings nor a prompt.
func isSourceCode(name string) bool { return syntax.Of(name).KnowsAllStrings }

// isPrompt reports whether a file has a prompt's name, and more than one word. A token, a count or a flag has at most one.
func isPrompt(path string) bool {
	return hasPromptsName(path) && len(strings.Fields(files.Opening(files.Resolve(path)))) > 1
}

// isSettingsOrPrompt reports whether a file is named as something that a person writes for a reviewer.
func isSettingsOrPrompt(path string) bool {
	return (hasPromptsName(path) || hasSettingsName(path)) && !hasOutputsName(path)
}

func hasPromptsName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return isCalledPrompt(name) || slices.Contains(promptExtensions, filepath.Ext(name))
}

func isCalledPrompt(name string) bool {
	return words.ContainsAny(name, promptNames...) && filepath.Ext(name) != ".log"
}

// hasSettingsName reports whether a file is named as settings are, such as model.yaml, .env.local or .llmrc.
func hasSettingsName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	isHidden := strings.HasPrefix(name, ".") && words.ContainsAny(name, "rc", "env")
	return slices.Contains(settingsExtensions, filepath.Ext(name)) || isHidden || isCalledSettings(path)
}

// isCalledSettings reports whether a file's name says that it holds settings, whatever its extension.
func isCalledSettings(path string) bool {
	return words.ContainsAny(strings.ToLower(filepath.Base(path)), "conf", "settings")
}

// hasOutputsName reports whether a file is named as what a reviewer writes is, such as reply.md or calls.txt.
func hasOutputsName(name string) bool {
	name = filepath.Base(name)
	return !isCalledPrompt(strings.ToLower(name)) && pathparts.NamesOutput(name)
}

// IsOutput reports whether the file has the name or the place of what a reviewer writes, and does not read again as it does its state.
func (f File) IsOutput() bool {
	name := strings.ToLower(filepath.Base(f.Path))
	isNamedSo := hasOutputsName(f.Path) && !strings.Contains(name, "state")
	return f.isOutputDir || isNamedSo || datedName().MatchString(name)
}

// MayBeState reports whether a write to the file during a run is taken for the reviewer's own, as to a log or a counter.
// A write to code, a prompt or settings may be a person's, which the reviewer has not seen.
func (f File) MayBeState() bool {
	isData := filepath.Ext(f.Path) == ".json" && !isCalledSettings(f.Path)
	switch {
	case f.IsProgram, isScript(f.Path):
		return false
	case f.isWritten, f.IsOutput(), hasOutputsName(f.Path), isData:
		return true
	}
	return !isPrompt(f.Path) && !hasSettingsName(f.Path)
}

// isTranscript reports whether a file is named for the time at which a program wrote it, and is no prompt or code.
func isTranscript(path string) bool {
	name := filepath.Base(path)
	return datedName().MatchString(name) && !hasPromptsName(name) && !isSourceCode(name)
}

// IsLog reports whether a file is named as a log is.
func IsLog(path string) bool { return logName().MatchString(filepath.ToSlash(path)) }

// isKeyFile reports whether a file holds a key, which may be renewed and does not change how a reviewer reviews.
func isKeyFile(path string) bool {
	return keyName().MatchString(filepath.Base(path)) && !isPrompt(path) && !isScript(path)
}
