package redact

import (
	"slices"
	"strings"
)

// addPassword marks a value that its place shows to be a password, unless it only names one.
func (sc *scanner) addPassword(value span) {
	if text := sc.text[value.start:value.end]; !isPlaceholder(text) && !isCode(text) {
		sc.passwords = append(sc.passwords, value)
	}
}

// valueEnd returns the end of the unquoted value at i: white space, a quote, an escape such as \n, or where stops says so.
func valueEnd(s string, i int, stops func(rest string) bool) int {
	for i < len(s) {
		next := skipBackslashes(s, i)
		if next == len(s) || endsValue(s[next]) {
			break
		}
		isEscape := next > i && strings.IndexByte("nrtu", s[next]) >= 0
		if isEscape || stops != nil && stops(s[next:]) {
			break
		}
		i = next + 1
	}
	return i
}

func endsValue(c byte) bool { return c <= ' ' || isQuote(c) }

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

var (
	// placeholderParts are how shells, templates and format strings refer to a value, and how people leave one out.
	placeholderParts = []string{"${", "$(", "{{", "#{", "%(", "%{", "<%", "***", "...", "…", markerPrefix}
	// placeholderWords are whole values, in lower case and without "my", "your", - and _.
	placeholderWords = []string{
		"password", "passwd", "pass", "pwd", "pw", "secret", "token", "key", "changeme", "passwordhere", "redacted", "example",
		"true", "false", "null", "none", "nil",
	}
)

// isPlaceholder reports whether a value only shows where a password goes.
func isPlaceholder(value string) bool {
	isSymbols := !strings.ContainsFunc(value, func(r rune) bool { return r >= 0x80 || alnum.has(byte(r)) })
	if isSymbols || slices.ContainsFunc(placeholderParts, func(part string) bool { return strings.Contains(value, part) }) {
		return true
	}
	word := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(value), "_", ""), "-", "")
	word = strings.TrimPrefix(strings.TrimPrefix(word, "your"), "my")
	isKnownWord := slices.Contains(placeholderWords, word) || isAlgorithm(word)
	return isKnownWord || strings.Trim(word, "x") == "" || isVariable(value)
}

// algorithms are how the names of hashes, ciphers and encodings start. A setting says by them how a password is kept.
var algorithms = []string{"sha", "md", "argon", "bcrypt", "scrypt", "pbkdf", "blake", "scram", "hmac", "aes", "base", "hs", "rs", "utf", "ascii", "latin", "hex"}

// isAlgorithm reports whether a word in lower case is made of those and their versions, as pbkdf2sha256 and argon2id are.
func isAlgorithm(word string) bool {
	c := cursor{text: word}
	for c.take(algorithms...) != "" {
		c.take("512", "384", "256", "224", "128", "64", "2id", "2i", "2d", "2b", "1", "2", "3", "5", "8")
	}
	return c.at == len(word)
}

// isVariable reports whether a value is $name, $1, :name, @name, %s, %NAME%, {name}, <name>, [name] or DB_PASSWORD.
func isVariable(value string) bool {
	first, rest := value[0], value[1:]
	switch first {
	case '$', ':', '@':
		return isName(rest) || digit.skip(rest, 0) == len(rest) || strings.Contains(rest, "->")
	case '%':
		return len(rest) == 1 || strings.HasSuffix(rest, "%") || strings.ContainsAny(rest, "[$")
	case '{', '<', '[':
		return !strings.ContainsAny(rest, ";@#%^&*+~")
	default:
		return strings.Contains(value, "_") && (upper|joiner).skip(value, 0) == len(value)
	}
}

// isName reports whether text is words, perhaps joined by dots and with a number at the end, as names in code are.
func isName(text string) bool {
	text = strings.TrimRight(text, "0123456789")
	return text != "" && (upper|lower|joiner|dot).skip(text, 0) == len(text)
}

// isCode reports whether a value is a call, an index or a field, or goes on to a shell command or a redirection.
// Reviewers must see those, whatever they are assigned to.
func isCode(value string) bool {
	if operator := strings.IndexAny(value, ";&|<>"); operator >= 0 {
		if rest := value[operator:]; strings.ContainsAny(rest, "/{") || strings.Contains(rest, "$IFS") {
			return true
		}
	}
	if open := strings.IndexAny(value, "(["); open > 0 && alnum.at(value, open-1) {
		argument := strings.TrimRight(value[open+1:], ",")
		goesOn := argument == "" || isName(value[:open]) && isName(argument)
		return goesOn || strings.ContainsAny(argument, ")]")
	}
	owner, field, isField := strings.Cut(value, ".")
	return isField && isName(owner) && isName(field)
}
