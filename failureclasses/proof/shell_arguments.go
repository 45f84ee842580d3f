package proof

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

var (
	positional   = lazyPattern(`\$\{?([1-9@*])|\b(?:shift|getopts)\b`)
	endOfCommand = lazyPattern("[|;&)\\]`]|\\d*[<>]|$")
	argument     = lazyPattern(`"[^"]*"|'[^']*'|[^\s,"'\[]+`)
)

// anyNumber is how many arguments a command takes or is given when it passes on all of them.
const anyNumber = 10

// textAfter returns the rest of the line at each place where some code has a name, or a variable that is set to hold it.
// pattern is a regular expression for the name.
func textAfter(code, pattern string) (found []string) {
	// A shell's variable that is set by running the name holds its output.
	names, holds, runs := []string{pattern}, regexp.MustCompile(`=.*\b`+pattern), regexp.MustCompile(`\$\([^)]*`+pattern)
	for line := range strings.Lines(strings.ReplaceAll(code, ":=", "=")) {
		if variable := declaredBy(line); variable != "" && holds.MatchString(line) && !runs.MatchString(line) {
			names = append(names, variable)
		}
	}
	place := regexp.MustCompile(`\b(?:` + strings.Join(names, "|") + `)\b["'}]*`)
	for line := range strings.Lines(code) {
		for _, at := range place.FindAllStringIndex(line, -1) {
			found = append(found, line[at[1]:])
		}
	}
	return found
}

// commands holds how many arguments each shell script and each shell function reads, by its name.
type commands map[string]int

func (c commands) add(file, content string) {
	if !isShell(file, content) {
		return
	}
	var code strings.Builder
	for token := range syntax.Of(".sh").Tokens(content) {
		// The $2 between single quotes is another program's, such as awk's.
		if token.Kind != syntax.Comment && !strings.HasPrefix(token.Text, "'") {
			code.WriteString(token.Text)
		}
	}
	var functions []span
	lines := readSource(code.String())
	for i, line := range lines {
		if name := declaredBy(line); name != "" && words.ContainsAny(line, name+"()", "function ") {
			functions = append(functions, lines.blockAt(i))
			c[name] = argumentsReadBy(lines.text(lines.blockAt(i)))
		}
	}
	script, _ := lines.split(functions)
	c[path.Base(file)] = argumentsReadBy(script)
}

func argumentsReadBy(code string) (count int) {
	for _, m := range positional().FindAllStringSubmatch(code, -1) {
		position, err := strconv.Atoi(m[1])
		if err != nil {
			return anyNumber
		}
		count = max(count, position)
	}
	return count
}

// givenNewArgument returns a command to which some code gives an argument that it reads only after a fix, or "".
func givenNewArgument(code string, before, after commands) string {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		givesMore := func(rest string) bool {
			arguments := rest[:endOfCommand().FindStringIndex(rest)[0]]
			return len(argument().FindAllString(arguments, -1)) > before[name] || strings.Contains(arguments, "$@")
		}
		if after[name] > before[name] && slices.ContainsFunc(textAfter(code, literal(name)), givesMore) {
			return name
		}
	}
	return ""
}
