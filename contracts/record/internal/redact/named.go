package redact

import (
	"slices"
	"strings"
)

// Many secrets have no shape, and are known only by the name that code or settings give them to. One rule finds them in
// any syntax: a secret's name (this file), the marks of an assignment (marks.go), and a literal that fits (literal.go),
// alone or in an expression (expression.go and quoted.go).

// secretKind says which values a name's secret can have. Each kind takes all that the one before it does.
type secretKind int

const (
	notSecret secretKind = iota
	// tokenKind is a name that code also uses for other things, so only a generated value is a secret.
	tokenKind
	// keyKind takes a shorter value too, if it does not read as a name.
	keyKind
	// passwordKind takes any word.
	passwordKind
)

// secretWord is a word that a secret's name ends in. qualifiers, if any, lists the words of which one must come before it.
type secretWord struct {
	word       string
	qualifiers []string
	kind       secretKind
}

// passwordOwners come before a short form of "password".
var passwordOwners = []string{"db", "smtp", "mail", "ftp", "redis", "mysql", "admin", "root", "user", "auth"}

// The first row that fits a name counts.
var secretWords = [...]secretWord{
	{word: "password", kind: passwordKind},
	{word: "passwd", kind: passwordKind},
	{word: "passphrase", kind: passwordKind},
	{word: "pass", qualifiers: passwordOwners, kind: passwordKind},
	{word: "pw", qualifiers: passwordOwners, kind: passwordKind},
	{word: "pw", kind: keyKind},
	{word: "pwd", kind: keyKind}, // also the working directory
	{word: "secret", kind: keyKind},
	{word: "secret_key_base", kind: keyKind},
	{word: "key", qualifiers: []string{"api", "access", "secret"}, kind: keyKind},
	{word: "key", qualifiers: []string{"private", "account", "signing", "encryption", "master", "app", "license", "subscription"}, kind: tokenKind},
	{word: "token", qualifiers: []string{"api", "auth", "access", "refresh"}, kind: keyKind},
	{word: "token", kind: tokenKind},
	{word: "authorization", kind: keyKind},
	{word: "bearer", kind: tokenKind},
}

// scanName marks each literal that is given to a secret's name, if its secret word starts at i.
func (sc *scanner) scanName(i int) {
	name, kind := secretNameAt(sc.text, i)
	if kind == notSecret || isOnlyUsed(sc.text, name) || endsInAny(sc.text[name.start:name.end], publicEndings) {
		return
	}
	isSecret := func(s string, v value) bool {
		isAboutAction := v.quote != 0 && kind == passwordKind && namesAction(sc.text[name.start:name.end])
		if isAboutAction && v.position < inCall {
			v.position = inList
		}
		return v.isSecret(s, kind)
	}
	visit := func(v value) {
		if inner, found := variableDefault(sc.text, v.start); found {
			v = inner
		}
		if isSecret(sc.text, v) {
			sc.passwords = append(sc.passwords, v.span)
		}
	}
	from := max(0, name.start-maxName)
	if before, isVariable := strings.CutSuffix(sc.text[:from+(base64URL|dot).skipBack(sc.text[from:], name.start-from)], "${"); isVariable {
		visit(value{span: span{len(before), len(before)}}) // the name is that of a variable, which may have a default
	}
	for v := range valuesGivenTo(sc.text, name) {
		visit(v)
	}
	for _, l := range sc.literalsGivenTo(name) {
		visit(value{span: span{l.pieces[0].start, l.pieces[0].start}}) // it may be a variable with a default
		sc.passwords = append(sc.passwords, l.secretsIn(sc.text, func(text string, p position) bool {
			return isSecret(text, value{span{0, len(text)}, '"', p})
		})...)
	}
}

// maxName bounds how much of a name is read.
const maxName = 64

// secretNameAt returns the name that ends in a secret word at i, if there is one.
func secretNameAt(s string, i int) (span, secretKind) {
	for row := range secretWords {
		w := &secretWords[row]
		end := i + len(w.word)
		if s[i]|0x20 != w.word[0] || !hasPrefixFold(s[i:], w.word) || base64URL.at(s, end) {
			continue
		}
		from := max(0, i-maxName)
		name := span{min(i, afterEscape(s, from+base64URL.skipBack(s[from:], i-from))), end}
		if w.qualifiers == nil || endsInAny(strings.TrimSuffix(s[from:i], " "), w.qualifiers) { // also "API key"
			return name, w.kind
		}
	}
	return span{}, notSecret
}

// actionWords start the name of a task, a switch or a label that is about a secret.
var actionWords = []string{
	"rotate", "reset", "change", "update", "generate", "hash", "check", "validate", "verify", "require", "forgot", "show", "hide", "ask", "use",
}

// namesAction reports whether a name is such as rotate-password or hashPassword.
func namesAction(name string) bool {
	name = strings.TrimLeft(name, "-_")
	return slices.ContainsFunc(actionWords, func(word string) bool {
		isWord := joiner.at(name, len(word)) || lower.at(name, len(word)-1) && upper.at(name, len(word))
		return isWord && hasPrefixFold(name, word)
	})
}

// isCompound reports whether a name has several words, as storePassword and db_pass do. A word of a sentence has not.
func isCompound(name string) bool {
	name = strings.TrimLeft(name, "-")
	return lower.skip(name, 1) < len(name) && upper.skip(name, 0) < len(name)
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && s[0]|0x20 == prefix[0]|0x20 && strings.EqualFold(s[:len(prefix)], prefix)
}

// endsInAny reports whether a name has one of the endings, which are in lower case. Its case, and - and _, do not count.
func endsInAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		for i, j := len(name), len(ending); j > 0; i, j = i-1, j-1 {
			i, j = joiner.skipBack(name, i), joiner.skipBack(ending, j)
			if i == 0 || name[i-1]|0x20 != ending[j-1] {
				return false
			}
		}
		return true
	})
}

// awsSecretLength is the length of an AWS secret access key, and awsSecretNames are how its names end.
const awsSecretLength = 40

var awsSecretNames = []string{"secretaccesskey", "awssecretkey"}

// isAssignedTo reports whether the text before i assigns to a name with one of the endings.
func isAssignedTo(s string, i int, endings []string) bool {
	return endsInAny(strings.TrimRight(s[max(0, i-maxName):i], " \t=:>\"'`\\+"), endings)
}
