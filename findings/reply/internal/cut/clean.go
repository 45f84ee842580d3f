package cut

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/words"
)

// Clean returns the text that Parts expects: with line feeds, with no terminal escapes, and without
// a markdown fence, or the quotes of a JSON string, around the whole of it.
func Clean(text string) string {
	if quoted := strings.TrimSpace(text); strings.HasPrefix(quoted, `"`) {
		if inside, err := jsontext.AppendUnquote(nil, quoted); err == nil {
			text = string(inside)
		}
	}
	text = strings.TrimSpace(words.WithLineFeeds(words.WithoutEscapes(text)))
	open := fenceAt(text)
	if open.language != "markdown" && open.language != "md" {
		return text
	}
	first, last := strings.IndexByte(text, '\n'), strings.LastIndexByte(text, '\n')
	if first < last && fenceAt(text[last+1:]).closes(open) {
		return strings.TrimSpace(text[open.width:last])
	}
	return text
}
