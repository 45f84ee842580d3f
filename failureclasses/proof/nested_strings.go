package proof

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// substitutions are the marks that put code inside a string in a shell, Kotlin or Swift. That code may have strings of its own.
var substitutions = []string{"$(", "${", `\(`, "`"}

// hasUnclearString reports whether the end of a string is in doubt. The syntax package ends one at the first quote of the code inside it,
// and takes the inner string for code. That does no harm while the inner string is plain, and the code ends on the same line.
func hasUnclearString(file, content string) bool {
	if !isShell(file, "") && !slices.Contains([]string{".kt", ".kts", ".swift"}, path.Ext(file)) {
		return false
	}
	var open string // the string so far, while code inside it has not ended
	for token := range syntax.Of(file).Tokens(content) {
		isDoubleQuoted := token.Kind == syntax.String && token.Text[0] == '"'
		isPlain := (token.Kind == syntax.Code || isDoubleQuoted) && !strings.Contains(token.Text, "\n")
		if open != "" && !isPlain {
			return true
		}
		if isDoubleQuoted {
			if open += token.Text; !endsInsideSubstitution(open) {
				open = ""
			}
		}
	}
	return false
}

func endsInsideSubstitution(text string) bool {
	start := len(text)
	for _, mark := range substitutions {
		if at := strings.Index(text, mark); at >= 0 {
			start = min(start, at)
		}
	}
	count := func(mark string) int { return strings.Count(text[start:], mark) }
	// A pattern of a case, or a line of text, may have a bracket that closes nothing.
	mayCloseEarly := strings.Contains(text[start:], "$(") && words.ContainsAny(text[start:], "case ", "<<", "')")
	isUnclosed := count("(")+count("{") > count(")")+count("}") || count("`")%2 == 1
	return isUnclosed || mayCloseEarly && !strings.HasSuffix(text, `)"`)
}
