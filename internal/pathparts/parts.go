// Package pathparts tells which files a script may read, without knowing how its language puts paths together.
// A path can be built if each of its parts is written somewhere in the script, as in here / "prompts" / (role + ".md").
package pathparts

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Parts holds the names of files and directories that some scripts have. Make it with New.
type Parts struct {
	// words holds each name whole, and names each part of one.
	words, names map[string]bool
	// written holds the names of the directories in which files with computed names are written.
	written map[string]bool
	// patterns maps the name of a directory to the wildcards that follow it. Those under "" may follow any.
	patterns map[string][]string
	// searches is set once some code has a call that lists a directory.
	searches *bool
}

// New returns the parts that a command has.
func New(command []string) Parts {
	p := Parts{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string][]string{}, new(bool)}
	var args []string
	for i, arg := range command {
		if isCode := i > 0 && codeOption().MatchString(command[i-1]); isCode {
			p.AddCode(".sh", arg)
		} else {
			args = append(args, withoutProse(arg))
		}
	}
	p.AddWords(InputsIn(args...)...)
	return p
}

var (
	// codeOption matches the option before a line of code, as in "sh -ec" and "node -e".
	codeOption = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-[a-z]{0,3}[ce]$`) })
	// listsDir matches a call that lists all of a directory.
	listsDir = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:read|list|iter|scan|open)dir(?:sync)?\b|\b(?:walk|walkdir|rglob)\(|\*\*/|ls-files|(?:^|[\s(;])(?:find|grep -r\w*) `)
	})
	// computedPart matches what is known only when a script runs: a variable, a field of a format, or a wildcard.
	computedPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\{[^{}]*\}|\$\w+|%s|\*+`) })
)

// AddCode takes in a script or a file of settings, whose language its name gives. It returns the names there.
func (p Parts) AddCode(file, code string) []string {
	language := syntax.Of(file)
	var text strings.Builder
	for token := range language.Tokens(code) {
		switch {
		case language.IsRemark(token):
		case token.Kind == syntax.String:
			text.WriteString(withoutProse(token.Text))
		case token.Kind == syntax.Code && needsQuotes(file):
			text.WriteString(" ")
		default:
			text.WriteString(token.Text)
		}
	}
	_, written := NamesIn(text.String())
	for _, name := range written {
		if strings.ContainsAny(path.Base(name), "${") {
			p.written[path.Base(path.Dir(name))] = true
		}
	}
	names := slices.Compact(slices.Sorted(slices.Values(InputsIn(text.String()))))
	p.AddWords(names...)
	for line := range strings.Lines(code) {
		if listsDir().MatchString(line) {
			*p.searches = true
			p.addListed(names, line)
		}
	}
	return names
}

// addListed takes in all that is under each of names that a line has, since the line lists one of them.
func (p Parts) addListed(names []string, line string) {
	for _, name := range InputsIn(line) {
		if _, isName := slices.BinarySearch(names, name); isName && path.Ext(name) == "" {
			p.addPattern(path.Base(name), "*")
		}
	}
}

// needsQuotes reports whether a word of a file that is in no string is code, and so names no file.
func needsQuotes(file string) bool {
	return slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".go", ".rb", ".php"}, path.Ext(file))
}

// withoutProse keeps of a sentence only what is shaped like a path, so that "follow the rules" names no directory.
// "See README.md" is for people.
func withoutProse(text string) string {
	const fewestWords = 4
	fields := strings.Fields(text)
	if len(fields) < fewestWords || strings.Contains(text, "$(") {
		return text
	}
	isPlain := func(word string) bool {
		return !strings.ContainsAny(strings.TrimRight(word, `.,"'`), "./$>") || words.HasAnyPrefix(word, "README", "CHANGELOG")
	}
	return " " + strings.Join(slices.DeleteFunc(fields, isPlain), " ") + " "
}

// AddWords takes in some names of files or directories.
func (p Parts) AddWords(names ...string) {
	for _, name := range names {
		p.words[name] = true
		parent := ""
		for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' || r == '\\' }) {
			pattern := computedPart().ReplaceAllLiteralString(part, "*")
			if isExtension := slices.Contains(readExtensions, part); isExtension {
				pattern = "*" + part
			}
			if pattern == part && !strings.Contains(part, "*") {
				p.names[part], parent = true, part
				continue
			}
			if isWholeDir := parent != "" && strings.HasSuffix(name, "/*"); isWholeDir || hasExtension(pattern) {
				p.addPattern(parent, pattern)
			} else if slices.Contains(promptDirs, parent) {
				p.addPattern(parent, "*")
			}
			parent = ""
		}
		if slices.Contains(promptDirs, parent) {
			p.addPattern(parent, "*")
		}
	}
}

func hasExtension(pattern string) bool {
	extension := path.Ext(pattern)
	return len(extension) > 1 && !strings.Contains(extension, "*")
}

func (p Parts) addPattern(dir, pattern string) {
	if !slices.Contains(p.patterns[dir], pattern) {
		p.patterns[dir] = append(p.patterns[dir], pattern)
	}
}

var (
	// readExtensions, written alone, end a name that is computed.
	readExtensions = []string{".md", ".txt", ".tmpl", ".j2", ".jinja", ".yaml", ".yml", ".toml", ".json"}
	// All that is in one of promptDirs counts when a script names the directory itself, as to list it.
	promptDirs = []string{"prompts", "prompt", "instructions", "rules", "roles", "personas"}
	// outputWords, or their plurals, are in the names of the files and directories that a reviewer writes.
	outputWords = []string{
		"tmp", "log", "out", "output", "stdout", "stderr", "cache", "call", "reply", "replies", "reviews", "response", "answer", "result",
		"history", "session", "transcript", "packet", "last", "debug", "state", "count", "counter", "usage", "cost", "stat", "request", "db", "sqlite",
	}
)

// NamesOutput reports whether a file or a directory is named as what a reviewer writes is.
func NamesOutput(name string) bool {
	return slices.ContainsFunc(words.Split(words.SplitCamelCase(name)), func(word string) bool {
		return slices.Contains(outputWords, word) || slices.Contains(outputWords, strings.TrimSuffix(word, "s"))
	})
}

// MayBeOutput reports whether a path only fits a wildcard, in a directory to which the scripts may add files.
func (p Parts) MayBeOutput(file string) bool {
	dir := path.Base(path.Dir(file))
	holdsOutput := dir != "." && (p.written[dir] || NamesOutput(dir))
	return holdsOutput && !p.names[path.Base(file)]
}

// Words returns the names that were taken in, whole and sorted.
func (p Parts) Words() []string { return slices.Sorted(maps.Keys(p.words)) }

// SearchesDirs reports whether a script lists or searches a directory, and so may find a name at any depth.
func (p Parts) SearchesDirs() bool { return *p.searches }

// Has reports whether a part of a path is written out, and does not only fit a wildcard.
func (p Parts) Has(part string) bool { return p.names[part] }

// MayEnter reports whether a path that can be built may lead through a directory, which is given from where the path starts.
func (p Parts) MayEnter(dir string) bool {
	for part := range strings.SplitSeq(dir, "/") {
		if !p.names[part] {
			return false
		} else if slices.Contains(p.patterns[part], "*") {
			break
		}
	}
	return true
}

// Build reports whether the parts can make a path. With no directory, a wildcard and an extension are not enough, as *.md is not for README.md.
func (p Parts) Build(file string) bool {
	dir, base := path.Dir(file), path.Base(file)
	fits := func(pattern string) bool {
		matches, _ := path.Match(pattern, base) // what is no pattern matches nothing
		return matches
	}
	switch {
	case dir == ".":
		hasStem := p.names[strings.TrimSuffix(base, path.Ext(base))]
		return p.names[base] || slices.ContainsFunc(p.patterns[""], func(pattern string) bool {
			return fits(pattern) && (hasStem || strings.ContainsFunc(strings.TrimSuffix(pattern, path.Ext(pattern)), words.IsAlphanumeric))
		})
	case !p.MayEnter(dir):
		return false
	case p.names[base]:
		return true
	}
	return slices.ContainsFunc(append(strings.Split(dir, "/"), ""), func(part string) bool { return slices.ContainsFunc(p.patterns[part], fits) })
}
