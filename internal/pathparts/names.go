package pathparts

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// writesNextWord lists the words of a command after which comes a file that it writes. Such a file differs in every round.
var writesNextWord = []string{
	">", "tee", "-o", "--out", "--output", "--output-file", "--outputFile", "--output-last-message", "--log", "--log-file", "--debug-file",
	"--junitxml", "--junit-xml", "--junitfile", "--report-path", "-coverprofile",
}

// quotedPart matches a variable in quotes that is a part of a path, as in "$HOME"/prompt.md and prompts/"$1".md.
var quotedPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w/-])"(\$[\w{}]+)"|(\$[\w{}]+)"([/.])`) })

// withDefault matches a variable that has a default, as in ${DIR:-$HOME/rules}.
var withDefault = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\w+:?[-=]((?:[^{}]|\{\w+\})*)\}`) })

// makesDir matches a command that only makes directories, which is neither to read nor to write a file.
var makesDir = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bmkdir [^;&|\n(]*`) })

// NamesIn returns what may name a file, in some arguments or lines of shell.
func NamesIn(args ...string) (read, written []string) {
	isQuote := func(r rune) bool { return r == '"' || r == '\'' }
	isSeparator := func(r rune) bool { return isQuote(r) || strings.ContainsRune(" \t\r\n=<|;&()`@,", r) }
	isWritten, spaced := false, strings.NewReplacer("=>", " ", "->", " ", ">", " > ") // an arrow redirects nothing
	add := func(name string) {
		if isWritten {
			written = append(written, name)
		} else {
			read = append(read, name)
		}
	}
	for _, arg := range args {
		if strings.Contains(arg, "mkdir ") {
			arg = makesDir().ReplaceAllString(arg, "")
		}
		// A name with spaces is a whole argument or value, or is in quotes.
		for quoted := range strings.FieldsFuncSeq(quotedPart().ReplaceAllString(withDefault().ReplaceAllString(arg, "$1"), "$1$2$3$4"), isQuote) {
			if value := quoted[strings.IndexByte(quoted, '=')+1:]; strings.Contains(value, " ") {
				add(value)
			}
			for word := range strings.FieldsFuncSeq(spaced.Replace(quoted), isSeparator) {
				if isName := word != ">" && !strings.HasPrefix(word, "-"); isName {
					add(word)
				}
				isWritten = slices.Contains(writesNextWord, word) || isWritten && word == "-a"
			}
		}
	}
	return read, written
}

// InputsIn is NamesIn, less each name that is also written.
func InputsIn(args ...string) []string {
	read, written := NamesIn(args...)
	return slices.DeleteFunc(read, func(name string) bool {
		return slices.Contains(written, name) || !strings.ContainsFunc(name, words.IsAlphanumeric)
	})
}
