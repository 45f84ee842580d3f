package redact

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Repeats knows what was redacted in a project's code. Other code or a reply can repeat that where nothing tells it for
// a secret: as an argument, in prose, or in a quote of one line.
//
// This file learns the texts to look for, index.go finds them, and mask.go decides where each is masked.
type Repeats struct {
	index
	// distinctive lists the secrets that code has no other use for.
	distinctive []string
}

// repeat is what the spellings of one text share.
type repeat struct {
	kind repeatKind
	// isInPath is set when a changed file's path has the text, and isInCode when code still shows it.
	isInPath, isInCode bool
}

// repeatKind says where a text can be masked and hide nothing else.
type repeatKind uint8

const (
	// onlySecret is masked everywhere, and guessable only as a whole word, since a longer one may hold it by chance.
	onlySecret repeatKind = iota
	guessable
	// quotedWord is an ordinary word with its quotes. It could be a part of a reply's format.
	quotedWord
	// mayBeCode, such as a name or a number, is masked only outside code, and plainWord only in prose. Both must be whole words.
	mayBeCode
	plainWord
)

var (
	// stockPasswords are products' defaults. They keep nothing secret, and code has them as the names of roles and drivers.
	stockPasswords = []string{
		"admin", "root", "user", "guest", "demo", "local", "localhost", "dev", "development", "test", "testing", "build", "config",
		"postgres", "postgresql", "mysql", "mariadb", "mongo", "redis", "elastic", "rabbitmq", "docker",
	}
	// testPasswords are the words by which tests say what sort of password they try. Reviews need those words too.
	testPasswords = []string{
		"short", "long", "weak", "strong", "good", "correct", "valid", "right", "same", "other", "another", "different", "first", "second",
		"current", "updated", "changed", "hashed", "hash", "encrypted", "plaintext", "anything", "something", "whatever", "secure", "insecure",
	}
	// passwordOptions come before a password on a command line.
	passwordOptions = []string{" -p", "--password ", "--pass ", "requirepass "}
)

// Add takes in a text before and after its redaction. The first margin bytes of each line are a diff's.
func (r *Repeats) Add(before, after string, margin int) {
	if before == after {
		return
	}
	var pieces []string
	for line := range strings.Lines(before) {
		var masked string
		masked, after, _ = strings.Cut(after, "\n")
		if line = strings.TrimSuffix(line, "\n"); line != masked && HasMarker(masked) {
			line, masked = strings.TrimSpace(line[margin:]), strings.TrimSpace(masked[margin:])
			r.addLine(line, masked)
			pieces = r.addPieces(pieces, line, masked)
		}
	}
	r.addJoined(pieces)
}

// addPieces returns the secrets that a concatenation has had so far, given those of the lines before. It takes in each that ends.
func (r *Repeats) addPieces(pieces []string, line, masked string) []string {
	pass := func(between string) {
		if strings.Trim(between, "\\\"'` +.&<>~") != "" {
			r.addJoined(pieces)
			pieces = pieces[:0]
		}
	}
	for secret, marker := range secretsBehind(masked, line) {
		var between string
		between, masked, _ = strings.Cut(masked, marker)
		pass(between)
		pieces = append(pieces, secret)
	}
	pass(masked)
	return pieces
}

func (r *Repeats) addJoined(pieces []string) {
	if len(pieces) > 1 {
		joined := strings.Join(pieces, "")
		r.addSecret(joined, markerOf(joined))
	}
}

// addLine takes in the secrets of a line and, unless masking those alone gives its masked form, the line too.
func (r *Repeats) addLine(line, masked string) {
	unexplained := strings.Count(masked, markerPrefix)
	for secret, marker := range secretsBehind(masked, line) {
		r.addSecret(secret, marker)
		switch kind := kindOf(secret); {
		case kind == mayBeCode:
			r.addWithNeighbours(secret, marker, masked)
		case base64URL.skip(secret, 0) == len(secret):
			unexplained--
		}
	}
	if unexplained == 0 {
		return
	}
	switch alone := Text(line); {
	case alone == masked:
	case strings.HasPrefix(masked, markerPrefix): // no name comes with it
		r.add(alone, masked, kindOf(alone))
	default:
		r.add(alone, masked, onlySecret)
	}
}

// addWithNeighbours takes in a secret with the marks on both sides of it, as in a URL. A quote of a part of its line has those too.
func (r *Repeats) addWithNeighbours(secret, marker, maskedLine string) {
	const marks = ":@=&;/<>"
	before, after, _ := strings.Cut(maskedLine, marker)
	left, right := before[max(0, len(before)-1):], after[:min(1, len(after))]
	if strings.ContainsAny(left, marks) && strings.ContainsAny(right, marks) && !HasMarker(secret) {
		r.add(left+secret+right, left+marker+right, mayBeCode)
	}
}

func (r *Repeats) addSecret(secret, marker string) {
	if HasMarker(secret) {
		return
	}
	for _, e := range []encoding{percentEscapes, htmlEntities, backslashEscapes} { // as a URL, XML or a string holds a password
		if decoded := e.decode(secret); decoded != secret && isOneLine(decoded) {
			r.addAsWritten(decoded, markerOf(decoded))
		}
	}
	r.addAsWritten(secret, marker)
}

func (r *Repeats) addAsWritten(secret, marker string) {
	if kind := kindOf(secret); kind != mayBeCode {
		r.add(secret, marker, kind)
		r.addOtherForms(secret, marker)
		r.distinctive = append(r.distinctive, secret)
		return
	}
	isShortOrPath := len(secret) < minPassword || strings.Contains(secret, "/")
	switch {
	case len(secret) >= minUnquoted && (upper|lower).skip(secret, 0) < len(secret):
		r.add(secret, marker, mayBeCode)
	case !isShortOrPath && !isNeededInProse(strings.ToLower(secret)):
		r.add(secret, marker, plainWord)
	}
	if isShortOrPath {
		return
	}
	if !isNeededInProse(strings.ToLower(secret)) {
		r.addInBase64(secret)
	}
	for _, mark := range []string{`"`, "'", "`"} {
		r.add(mark+secret+mark, mark+marker+mark, quotedWord)
	}
	for _, option := range passwordOptions {
		r.add(option+secret, option+marker, guessable)
	}
}

// isNeededInProse reports whether a word says more in a review than it keeps secret as a password.
func isNeededInProse(word string) bool {
	isListed := slices.Contains(stockPasswords, word) || slices.Contains(testPasswords, word)
	return isListed || isNumber(word) || isRemark(word)
}

// addOtherForms takes in a secret as a form sends it, and as Kubernetes keeps it or, if it is in base64, as it is used.
func (r *Repeats) addOtherForms(secret, marker string) {
	if strings.Contains(secret, " ") {
		r.add(strings.ReplaceAll(secret, " ", "+"), marker, onlySecret)
	}
	r.addInBase64(secret)
	decoded, err := base64.StdEncoding.DecodeString(secret)
	if plain := strings.TrimSpace(string(decoded)); err == nil && isOneLine(plain) && kindOf(plain) != mayBeCode {
		r.add(plain, "", kindOf(plain))
	}
}

// addInBase64 takes in a secret alone, and as a part of a longer text, as in a Basic header. It may start at any byte of a group
// of three there, and its first and last characters may hold bits of its neighbours.
func (r *Repeats) addInBase64(secret string) {
	const fewestCharacters = 6
	r.add(base64.StdEncoding.EncodeToString([]byte(secret)), "", onlySecret)
	for offset := range 3 {
		encoded := base64.StdEncoding.EncodeToString(append(make([]byte, offset), secret...))
		if own := encoded[(8*offset+5)/6 : 8*(offset+len(secret))/6]; len(own) >= fewestCharacters {
			r.add(own, "", onlySecret)
		}
	}
}

// isOneLine reports whether text is valid, and has no line break or other control character.
func isOneLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// kindOf tells a secret that code has no other use for: a passphrase, or letters with digits or symbols.
func kindOf(secret string) repeatKind {
	isMixed := len(secret) >= minUnquoted && strings.ContainsFunc(secret, unicode.IsLetter) && strings.ContainsAny(secret, "0123456789!@#$%^&*?~")
	switch {
	case isMixed && len(secret) >= minScrambled && !isName(secret):
		return onlySecret
	case isMixed:
		return guessable
	case isMachineMade(secret), isPassphraseInCode(secret):
		return onlySecret
	default:
		return mayBeCode
	}
}

// Distinctive returns the secrets that code has no other use for.
func (r *Repeats) Distinctive() []string { return r.distinctive }
