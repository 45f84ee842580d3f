package proof

import (
	"path"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

var (
	// testDirectives are how the text of a comment starts when a test runner may act on it.
	testDirectives = []string{"@", "~", "$Expect", "CHECK", "RUN:"}
	// blockTestDirectives are what a comment in /* and */ holds when one does.
	blockTestDirectives = []string{"@vitest-", "@jest-", "@jsx"}
	// outputOpeners start the comments that hold what a Go example must print.
	outputOpeners = []string{"Output:", "Unordered output:"}
)

// WithoutComments returns a file without its comments, and without the lines that held nothing else.
// A comment that a tool acts on stays, as does all of a file whose language gavel does not know, or whose strings it cannot tell.
func WithoutComments(file, content string) string {
	if language := syntax.Of(file); language.KnowsAllStrings && !hasUnclearString(file, content) {
		return withoutCommentsOf(language, file, content, false)
	}
	return content
}

// anyComment matches what is a comment in some language: a block, a line that starts with a mark, or the end of a line after one.
var anyComment = lazyPattern(`(?m)(?:^|[ \t])(?:/\*(?s:.*?)\*/|\(\*\s(?s:.*?)\*\)|#\|(?s:.*?)\|#|#=(?s:.*?)=#)|` +
	`^[ \t]*(?://|[#;%]|(?:--|['!]|REM)\s)[^\r\n]*|[ \t](?:#|//|;;|%%)\s[^\r\n]*`)

// TestCode is WithoutComments for a file of tests, where in doubt a comment must not count as a test. Rust's doctests stay.
// In a language that gavel does not know whole, it takes out whatever is a comment in some language.
func TestCode(file, content string) string {
	language := syntax.Of(file)
	code := withoutCommentsOf(language, file, content, path.Ext(file) == ".rs")
	if language.KnowsAllStrings || language.IsDocumentation {
		return code
	}
	return anyComment().ReplaceAllStringFunc(code, func(comment string) string {
		if isDirective(language, strings.TrimLeft(comment, " \t;")) {
			return comment
		}
		return ""
	})
}

func withoutCommentsOf(language syntax.Language, file, content string, keepsDoctests bool) string {
	var out []byte
	var skipsLineEnd, inOutput, inDoctest bool
	for token := range language.Tokens(content) {
		text := token.Text
		if token.Kind == syntax.Comment {
			inOutput = inOutput || path.Ext(file) == ".go" && words.HasAnyPrefix(afterMark(text), outputOpeners...)
		} else if strings.TrimSpace(text) != "" {
			inOutput, inDoctest = false, false
		}
		isFence := keepsDoctests && isDoctestFence(text)
		inDoctest = inDoctest != isFence
		if isTest := inOutput || inDoctest || isFence; token.Kind == syntax.Comment && !isTest && !isDirective(language, text) {
			out = out[:len(out)-trailingBlanks(out)]
			skipsLineEnd = len(out) == 0 || out[len(out)-1] == '\n'
			continue
		}
		if skipsLineEnd {
			text = strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
		}
		out, skipsLineEnd = append(out, text...), false
	}
	return string(out)
}

func isDirective(language syntax.Language, comment string) bool {
	if language.IsDirective(comment) {
		return true
	}
	if strings.HasPrefix(comment, "/*") {
		return words.ContainsAny(comment, blockTestDirectives...)
	}
	return words.HasAnyPrefix(afterMark(comment), testDirectives...)
}

// afterMark returns the text of a comment that ends with its line.
func afterMark(comment string) string {
	text, hasSlashes := strings.CutPrefix(comment, "//")
	if !hasSlashes {
		text = strings.TrimPrefix(comment, "#")
	}
	return strings.TrimSpace(text)
}

func trailingBlanks(text []byte) (n int) {
	for n < len(text) && (text[len(text)-1-n] == ' ' || text[len(text)-1-n] == '\t') {
		n++
	}
	return n
}

// blanked returns some code with spaces for its comments and, unless it keeps them, with quotes for all of each string.
// Everything stays at its offset.
func blanked(language syntax.Language, code string, keepsStrings bool) string {
	var out strings.Builder
	for token := range language.Tokens(code) {
		switch {
		case token.Kind == syntax.Code, token.Kind == syntax.String && keepsStrings:
			out.WriteString(strings.ReplaceAll(token.Text, "\uFEFF", "   "))
		case token.Kind == syntax.String:
			out.WriteString(strings.Repeat(`"`, len(token.Text)))
		default:
			for line := range strings.Lines(token.Text) {
				text := strings.TrimSuffix(line, "\n")
				out.WriteString(strings.Repeat(" ", len(text)) + line[len(text):])
			}
		}
	}
	return out.String()
}
