package trial

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// comments yields the start and the end of each of a file's comments and docstrings.
func comments(language syntax.Language, content string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, inString := 0, func(int) bool { return false }
		if !language.KnowsAllStrings {
			inString = inLongString(content)
		}
		for token := range language.Tokens(content) {
			end := start + len(token.Text)
			isComment := isForPeople(language, token) && !inString(start)
			if isComment && !yield(start, end) {
				return
			}
			start = end
		}
	}
}

var (
	// opensIndentedText matches a line of YAML after which come the indented lines of a string.
	opensIndentedText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^#]*[:-] +([&!]\S+ +)*([|>][-+\d]*\s*(#.*\s*)?|"[^"]*|'[^']*)$`)
	})
	opensHereDocument = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<<[-~]?["']?([A-Za-z_]\w+)`) })
)

// inLongString returns a function that reports whether an offset is in a string of several lines, of a kind that package
// syntax does not know. It goes by the shape of the lines, and so also reads a template.
func inLongString(content string) func(offset int) bool {
	var edges []int // where each string starts and ends
	var ends func(line string) bool
	at := 0
	for line := range strings.Lines(content) {
		if ends != nil && ends(line) {
			edges, ends = append(edges, at), nil
		}
		if at += len(line); ends == nil {
			if ends = endOfLongString(line, content[at:]); ends != nil {
				edges = append(edges, at)
			}
		}
	}
	return func(offset int) bool {
		passed, _ := slices.BinarySearch(edges, offset+1)
		return passed%2 == 1
	}
}

// endOfLongString returns what tells the line that ends the string which a line opens, or nil if it opens none.
func endOfLongString(opening, rest string) func(line string) bool {
	if match := opensHereDocument().FindStringSubmatch(opening); match != nil {
		return func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), match[1]) }
	}
	if !opensIndentedText().MatchString(opening) {
		return nil
	}
	indent := max(words.LeadingRun(opening, ' ')+1, words.LeadingRun(strings.TrimLeft(rest, "\r\n"), ' '))
	return func(line string) bool { return strings.TrimSpace(line) != "" && words.LeadingRun(line, ' ') < indent }
}

// isForPeople includes TypeScript's directives, which go on to give a reason.
func isForPeople(language syntax.Language, token syntax.Token) bool {
	return language.IsRemark(token) || token.Kind == syntax.Comment && strings.HasPrefix(token.Text, "// @ts-")
}

// commentsIn returns the wording of every comment in some files.
func (l CommentsLike) commentsIn(files map[string]string) map[string]bool {
	found := map[string]bool{}
	for name, content := range files {
		for start, end := range comments(l.languageOf(name, content), content) {
			found[words.Phrase(content[start:end])] = true
		}
	}
	return found
}

// withOnlyComments cuts from a file each comment that is not to be kept, and any line that this leaves empty.
// A docstring may be all of a body, so it is emptied.
func withOnlyComments(language syntax.Language, content string, isKept func(comment string) bool) string {
	var out []byte
	done := 0
	for start, end := range comments(language, content) {
		if isKept(content[start:end]) {
			continue
		}
		out, done = append(out, content[done:start]...), end
		restOfLine, _, hasNextLine := strings.Cut(content[end:], "\n")
		if words.HasAnyPrefix(content[start:], `"""`, `'''`) {
			out = append(out, `"""..."""`...)
		} else if strings.TrimSpace(restOfLine) == "" {
			out = bytes.TrimRight(out, " \t")
			if isAlone := len(out) == 0 || out[len(out)-1] == '\n'; isAlone && hasNextLine {
				done += len(restOfLine) + 1
			}
		}
	}
	return string(out) + content[done:]
}
