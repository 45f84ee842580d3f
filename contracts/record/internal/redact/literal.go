package redact

import (
	"slices"
	"strings"
	"unicode"
)

// value is what is given to a secret's name. Reviewers must see it if it is code, so in doubt it is no secret.
type value struct {
	span
	// quote is the mark that encloses it, or 0.
	quote    byte
	position position
}

// position says what else than a secret a value could be, where it is.
type position int

const (
	// asText is a place for text alone, such as an XML element.
	asText position = iota
	// asCode follows an equals sign, and afterColon a colon. Without quotes, a variable or a type may be there too.
	asCode
	afterColon
	// inList is a place for other words too, with quotes or without, such as a call's argument.
	inList
	// The rest are the places of an expression's literals, the likeliest to hold the secret first.
	// asResult is what the expression may come to, and asArgument what a function converts to that.
	asResult
	asArgument
	// inCall may as well be a key or an option. asKey is one: an index, a label, or what is compared.
	inCall
	asKey
)

// isSecret reports whether a value is a literal that a secret of that kind can have.
func (v value) isSecret(s string, kind secretKind) bool {
	text := s[v.start:v.end]
	isLiteral := v.quote != 0 || v.position == asText
	if v.position == asArgument && (kind != passwordKind || mayBeOption(text)) {
		v.position = inCall
	}
	switch {
	case text == "", v.position == inCall && (!strings.ContainsFunc(text, unicode.IsLetter) || startsWithAlgorithm(text)):
		return false
	case strings.Contains(text, " "):
		isArgument := v.position == inList || v.position == inCall
		return kind == passwordKind && !isArgument && isPassphraseInCode(text)
	case v.quote != 0 && isDjangoKey(text):
		return true
	case isPlaceholder(text), isCode(text), describesSecret(text), strings.HasSuffix(text, "%s"):
		return false
	case isGeneratedKey(text):
		return isLiteral || isMachineMade(text) && !namesAKey(text)
	case kind == tokenKind || strings.IndexByte(notFirstInPassword, text[0]) >= 0:
		return false
	case v.position == inCall:
		isKey := (kind != passwordKind || strings.ContainsAny(text, "-_./")) && readsAsWords(text)
		return v.cannotBeAName(text) && !isKey && text != strings.ToUpper(text)
	case v.position == asResult && text[0] == '\\': // as padding is written
		return false
	case v.position == asResult && (upper|lower|joiner).skip(text, 0) == len(text) && isRemark(text):
		return false
	case !isLiteral || v.position == inList:
		isWhole := isLiteral || v.position == inList || v.endsLine(s)
		return kind == passwordKind && isWhole && v.cannotBeAName(text)
	case kind == keyKind:
		return len(text) >= minKey && !readsAsWords(text)
	default:
		return len(text) >= minPassword && !isLabel(text)
	}
}

// mayBeOption reports whether a function's argument reads as a key, a constant, a format or a message.
func mayBeOption(text string) bool {
	isJoined := strings.ContainsAny(text, "-_./:#%[\\") || (upper|lower).skip(text, 0) == len(text) && isCompound(text)
	return isJoined || text == strings.ToUpper(text) || isRemark(text)
}

// startsWithAlgorithm reports whether text is a digest such as a lock file's sha512-….
func startsWithAlgorithm(text string) bool {
	algorithm, _, found := strings.Cut(text, "-")
	return found && isAlgorithm(algorithm)
}

// notFirstInPassword holds the marks that start a path, a pattern, or code between two strings.
const notFirstInPassword = ",:;+.&)]}<|/~^="

// The lengths of the shortest key, password in quotes, password without them, and letters that can be told from a name.
const minKey, minPassword, minUnquoted, minScrambled = 8, 4, 6, 12

// endsLine reports whether only a comment follows a value on its line. A quotation mark may end a reviewer's quote of that line.
func (v value) endsLine(s string) bool {
	c := cursor{s, v.end}
	isSpaced := c.spaces()
	isLast := c.at == len(s) || c.take("\n", "\r", "#") != "" || c.escape("nr")
	return isLast || !isSpaced && c.quote() != 0
}

// quotesEndLine is endsLine for what follows a value's closing quote.
func (v value) quotesEndLine(s string) bool {
	c := cursor{s, v.end}
	c.quote()
	v.end = c.at
	return v.endsLine(s)
}

// cannotBeAName reports whether text is a password, where a variable, a type, a number or an expression could be.
func (v value) cannotBeAName(text string) bool {
	isOther := func(r rune) bool {
		return r >= 0x80 || !anySecret.has(byte(r)) && !strings.ContainsRune("=!@#$%^&*~", r)
	}
	if len(text) < minUnquoted || !alnum.has(text[0]) || strings.ContainsFunc(text, isOther) {
		return false
	}
	operands := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("+*/%^&=.", r) })
	isExpression := len(operands) > 1 && !slices.ContainsFunc(operands, func(o string) bool { return !isName(o) && !isNumber(o) })
	if isExpression || isNumber(text) && v.position == asCode {
		return false
	}
	fewestDigits := 2 // a variable may be arg1
	if v.position == afterColon || !isName(text) {
		fewestDigits = 1
	}
	return digitsBesideSizes(text) >= fewestDigits || len(text) >= minScrambled && isScrambled(text)
}

func isNumber(text string) bool {
	return digit.skip(text, 0) == len(text) || hasPrefixFold(text, "0x")
}

// isGeneratedKey is looksGenerated, but for the code between two strings, as in "key="+name+"…".
func isGeneratedKey(text string) bool {
	isJoined := strings.HasPrefix(text, "+") && strings.HasSuffix(text, "+")
	return looksGenerated(text) && !isJoined
}

// namesAKey reports whether text is a field, or a name such as wantRSAKeyPKCS8.
func namesAKey(text string) bool {
	return strings.Contains(text, ".") || isName(text) && strings.Contains(text, "Key")
}

// numbersIn returns each stretch of digits in text.
func numbersIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// digitsBesideSizes counts the digits of text, but for the numbers that names hold, as bytes32 and sha256 do.
func digitsBesideSizes(text string) (digits int) {
	for i := 0; i < len(text); i++ {
		number := text[i:digit.skip(text, i)]
		if i += len(number); number != "" && !isSize(number) {
			digits += len(number)
		}
	}
	return digits
}

func isSize(number string) bool {
	return slices.Contains([]string{"8", "16", "32", "64", "128", "256", "512"}, number)
}

// isMachineMade tells a generated word from a long name that has a number or two, such as base64OfSha256.
func isMachineMade(text string) bool {
	return len(numbersIn(text)) >= 3 || len(text) >= minScrambled && isScrambled(text)
}

// readsAsWords reports whether text is a name, a path or a URL, as of the place where a key is kept.
func readsAsWords(text string) bool {
	if isMachineMade(text) {
		return strings.Contains(text, "://")
	}
	isJoinedWords := strings.ContainsAny(text, "-_./:") && isPhrase(text)
	return isName(text) || digitsBesideSizes(text) == 0 || isJoinedWords
}

// describesSecret reports whether text is the name of a field or a variable that holds one, such as new_password.
func describesSecret(text string) bool {
	text = strings.TrimPrefix(text, "#") // as a selector names a field
	if anySecret.skip(text, 0) < len(text) || digitsBesideSizes(text) > 1 || looksRandom(text) {
		return false
	}
	name := strings.ToLower(text)
	return slices.ContainsFunc([]string{"pass", "pwd", "secret", "token"}, func(word string) bool { return strings.Contains(name, word) })
}

// fieldWords say what sort of field a password is.
var fieldWords = []string{
	"string", "str", "text", "varchar", "bool", "boolean", "required", "optional", "hidden", "empty", "unset", "undefined",
	"invalid", "wrong", "test", "dummy", "fake", "value", "latest",
}

// isLabel reports whether text is what a form or a schema says of a password: a capitalised or foreign word, a type, a rule or a URL.
func isLabel(text string) bool {
	isWord := !strings.ContainsFunc(text, func(r rune) bool { return r < 0x80 && !unicode.IsLetter(r) })
	if isWord && lower.skip(text, 0) < len(text) && !strings.ContainsFunc(text[1:], unicode.IsUpper) {
		return true
	}
	first := strings.ToLower(text[:alnum.skip(text, 0)])
	isRule := slices.Contains(fieldWords, first) && !strings.HasPrefix(text[len(first):], "@")
	return isRule || strings.Contains(text, "://")
}

// isDjangoKey reports whether text is a key as Django makes them. Its symbols may by chance look like a call or a placeholder.
func isDjangoKey(text string) bool {
	const length, symbols = 50, "abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)"
	key, isLabelled := strings.CutPrefix(text, "django-insecure-")
	fits := len(key) == length && strings.Trim(key, symbols) == ""
	return fits && (isLabelled || isMachineMade(key))
}
