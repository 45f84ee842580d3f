package redact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/internal/words"
)

// switchWords are what settings say of a password, such as whether to ask for one.
var switchWords = []string{
	"yes", "no", "on", "off", "auto", "always", "never", "enabled", "disabled", "prompt", "ask", "read", "write", "inherit", "default",
	"number", "integer", "object", "file", "env", "plain", "random", "generate", "generated",
}

// messageWords tell a message or a description from a passphrase.
var messageWords = []string{
	"password", "passwords", "passphrase", "passe", "token", "key", "your", "enter", "must", "should", "please", "cannot",
	"invalid", "incorrect", "wrong", "required", "missing", "expired", "failed", "error", "characters", "credentials",
}

// isPlainSecret reports whether text is a word or a passphrase that a person may have chosen. A command's options, paths
// and operators are not plain, since reviewers must see them.
func isPlainSecret(text string) bool {
	isOther := func(r rune) bool { return !words.IsAlphanumeric(r) && !strings.ContainsRune(" -_'\"!?@.,#+", r) }
	if len(text) < minPassword || strings.ContainsFunc(text, isOther) {
		return false
	}
	parts := strings.Fields(strings.ToLower(text))
	if len(parts) == 0 || !startsAsWord(text) || HasMarker(text) {
		return false
	}
	if word := parts[0]; len(parts) == 1 {
		isSetting := slices.Contains(switchWords, word) || slices.Contains(fieldWords, word) || strings.HasPrefix(word, "your")
		return !isSetting && !isPlaceholder(text) && !isCode(text)
	}
	return !slices.ContainsFunc(parts, func(part string) bool {
		return !startsAsWord(part) || isCode(part) || slices.Contains(messageWords, strings.TrimRight(part, ".,!?"))
	})
}

// absenceWords are what code falls back on to say that there is no value.
var absenceWords = []string{"unknown", "not", "absent", "omitted", "masked", "placeholder"}

// isRemark reports whether text says something about a secret, as "missing" and "not-set" do.
func isRemark(text string) bool {
	return slices.ContainsFunc(words.Split(text), func(word string) bool {
		return slices.Contains(switchWords, word) || slices.Contains(messageWords, word) || slices.Contains(absenceWords, word)
	})
}

func startsAsWord(text string) bool { return text[0] >= 0x80 || alnum.has(text[0]) }

// isPassphraseInCode is stricter than isPlainSecret, since code also gives labels to such names, and those are short or capitalised.
func isPassphraseInCode(text string) bool {
	const fewestWords = 3
	return strings.Count(text, " ")+1 >= fewestWords && strings.IndexFunc(text, unicode.IsLower) == 0 && isPlainSecret(text)
}
