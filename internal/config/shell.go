package config

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/syntax"
)

// anyDirectory replaces a directory that only the running script knows, such as $(dirname "$0")/.
const anyDirectory = "$/"

var (
	variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\(\w+\)|\$\{\w+\}|\$\w+|\{\{ *\.?\w+ *\}\}`) })
	assigned = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:\w+ )?(\w+) *[:?]?= *(.*?)\r?$`) })
	// computedDirectory matches the start of a path that a variable or a command gives.
	computedDirectory = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\$\((?:[^()\n]|\([^()\n]*\))*\)|\$\{[^}\n]*\}|\$\w+|\{\{[^}\n]*\}\})"?/`)
	})
	// separators leaves words, and a line break between two commands.
	separators = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("\\\n", " ", ",\n", " ", ": ", "\n", "$(", "\n", "(", "\n", ")", "\n", "{", "\n", "}", "\n", "`", "\n",
			";", "\n", "&", "\n", "|", "\n", `"`, "", "'", "", "[", " ", "]", " ", ",", " ", "@", " ", "<", " ", "sys.executable", "python")
	})
)

// beforeCommand lists the shell's words that a command may follow, and loadsNextWord the other spellings of "source".
var (
	beforeCommand = []string{"if", "then", "elif", "else", "while", "until", "do", "!", "-"}
	loadsNextWord = []string{".", "include", "-include", "sinclude"}
)

// commandsIn cuts a script of any language into the words of what may be its commands. None is empty.
func commandsIn(text string) (commands [][]string) {
	text = computedDirectory().ReplaceAllLiteralString(strings.ReplaceAll(text, "\r\n", "\n"), anyDirectory)
	text = variable().ReplaceAllStringFunc(text, func(name string) string { return strings.ToLower(nameOf(name)) }) // as in $(MAKE)
	for line := range strings.Lines(separators().Replace(text)) {
		command := strings.Fields(line)
		for len(command) > 0 && slices.Contains(beforeCommand, command[0]) {
			command = command[1:]
		}
		if len(command) == 0 {
			continue
		}
		if slices.Contains(loadsNextWord, command[0]) {
			command[0] = "source"
		}
		commands = append(commands, command)
	}
	return commands
}

func nameOf(variable string) string { return strings.Trim(variable, "$(){} .") }

// expandVariables puts in the first value that a script gives to each of its variables, unless that is a list of files or is computed.
func expandVariables(text string) string {
	values := map[string]string{}
	for _, match := range slices.Backward(assigned().FindAllStringSubmatch(text, -1)) {
		values[match[1]] = computedDirectory().ReplaceAllLiteralString(match[2], anyDirectory)
	}
	return variable().ReplaceAllStringFunc(text, func(used string) string {
		if value := values[nameOf(used)]; value != "" && len(value) < maxValue && !strings.ContainsAny(value, "()`") {
			return value
		}
		return used
	})
}

// maxValue bounds how much a script grows when its variables are expanded.
const maxValue = 256

func withoutComments(file, text string) string {
	language := syntax.Of(file)
	if !language.IsKnown() {
		language = syntax.Of("script.sh")
	}
	var code strings.Builder
	for token := range language.Tokens(text) {
		if !language.IsRemark(token) {
			code.WriteString(token.Text)
		}
	}
	return code.String()
}
