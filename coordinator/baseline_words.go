package coordinator

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/findings/change"
)

// withoutNumbersAndPaths returns the words of an analyzer's message that an edit elsewhere cannot alter. A name with
// a digit, such as x1 or CVE-2024-1, is among them. changed is the finding's file, which may be nil.
func withoutNumbersAndPaths(message string, changed *change.File) string {
	return strings.Join(slices.DeleteFunc(strings.FieldsFunc(message, separatesWords), func(word string) bool {
		word = strings.TrimRight(word, ".:")
		isOwnName := changed != nil && (word == path.Base(changed.Path) || word == path.Base(changed.Source()))
		return !strings.ContainsFunc(word, isPartOfName) || isOwnName || isPath(word)
	}), " ")
}

func separatesWords(c rune) bool {
	return unicode.IsSpace(c) || strings.ContainsRune("\"'`‘’“”()[]{}<>,;=", c)
}

func isPartOfName(c rune) bool { return unicode.IsLetter(c) || c == '_' || c == '$' }

// isPath recognises /tmp/a, lib/a.go and a.go:12, and not os.path or net/http.Client.
func isPath(word string) bool {
	name, _, _ := strings.Cut(word[strings.LastIndexAny(word, `/\`)+1:], ":")
	extension := path.Ext(name)
	isFileName := extension != "" && extension == strings.ToLower(extension)
	return isFileName && name != word || isAbsolute(strings.ReplaceAll(word, `\`, "/"))
}
