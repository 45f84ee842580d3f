package syntax

import (
	"path"
	"strings"
)

// interpreted maps the program that a script's first line names to the extension of its language.
var interpreted = [...]struct{ program, extension string }{
	{"sh", ".sh"}, {"bash", ".sh"}, {"dash", ".sh"}, {"zsh", ".sh"}, {"python", ".py"}, {"uv", ".py"}, {"node", ".js"}, {"ruby", ".rb"}, {"perl", ".pl"}, {"php", ".php"},
}

// NameOfLanguage returns a file's name or, if only its #! line gives its language, that language's extension.
func NameOfLanguage(name, content string) string {
	first, _, _ := strings.Cut(content, "\n")
	if Of(name).IsKnown() || !strings.HasPrefix(first, "#!") {
		return name
	}
	for word := range strings.FieldsSeq(first) {
		for _, row := range interpreted {
			if strings.TrimRight(path.Base(word), "0123456789.") == row.program {
				return row.extension
			}
		}
	}
	return name
}
