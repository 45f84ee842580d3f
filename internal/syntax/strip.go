package syntax

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// WithoutComments takes out comments, docstrings and code that is switched off. Every line keeps its number.
// Directives stay, unless the language is Doubting.
func (l Language) WithoutComments(content string) string {
	var kept strings.Builder
	kept.Grow(len(content))
	for token := range l.Tokens(content) {
		if l.IsRemark(token) || l.doubts && token.Kind == Comment {
			token.Text = blanked(token.Text)
		}
		kept.WriteString(token.Text)
	}
	if !words.ContainsAny(kept.String(), "if 0", "if false") {
		return kept.String()
	}
	return switchedOff().ReplaceAllStringFunc(kept.String(), blanked)
}

// blanked returns white space with as many lines as text.
func blanked(text string) string { return " " + strings.Repeat("\n", strings.Count(text, "\n")) }

// switchedOff matches the lines that C's preprocessor leaves out.
var switchedOff = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?ms)^[ \t]*#[ \t]*if (?:0|false)\b.*?^[ \t]*#[ \t]*e(?:ndif|lse|lif)`)
})
