package trial

import (
	"bytes"
	"iter"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// comments yields the start and the end of each of a file's comments and docstrings.
func comments(language syntax.Language, content string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for token := range language.Tokens(content) {
			end := start + len(token.Text)
			if isForPeople(language, token) && !yield(start, end) {
				return
			}
			start = end
		}
	}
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
