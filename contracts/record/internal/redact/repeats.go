package redact

import (
	"encoding/base64"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Repeats knows what was redacted in a project's code. Other code or a reply can repeat that where nothing tells it for
// a secret: as an argument, in prose, or in a quote of one line.
type Repeats struct {
	// spellings has each text to mask in every spelling that JSON may give it. They are found by their
	// first bytes, under which lengths lists how long they are, the longest first.
	spellings map[string]spelling
	lengths   map[string][]int
	starts    *startSet
	// distinctive lists the secrets that are no ordinary words.
	distinctive []string
}

// spelling is what replaces one spelling of a text.
type spelling struct {
	masked string
	*repeat
}

// repeat is what the spellings of one text share.
type repeat struct {
	kind repeatKind
	// isInPath is set when a changed file's path has the text, and isInCode when code still shows it.
	isInPath, isInCode bool
}

// repeatKind says where a text can be masked and hide nothing else.
type repeatKind int

const (
	// onlySecret is masked everywhere.
	onlySecret repeatKind = iota
	// quotedWord is an ordinary word with its quotes. It could be a part of a reply's format.
	quotedWord
	// mayBeCode, such as a name or a number, is masked only outside code.
	mayBeCode
)

// stockPasswords are products' defaults. They keep nothing secret, and code has them as the names of roles and drivers.
var stockPasswords = []string{
	"admin", "root", "user", "guest", "demo", "local", "localhost", "dev", "development", "test", "testing",
	"postgres", "postgresql", "mysql", "mariadb", "mongo", "redis", "elastic", "rabbitmq", "docker",
}

// passwordOptions come before a password on a command line.
var passwordOptions = []string{" -p", "--password ", "--pass ", "requirepass "}

// Add takes in a text before and after its redaction. The first margin bytes of each line are a diff's.
func (r *Repeats) Add(before, after string, margin int) {
	if before == after {
		return
	}
	for line := range strings.Lines(before) {
		var masked string
		masked, after, _ = strings.Cut(after, "\n")
		if line = strings.TrimSuffix(line, "\n"); line == masked || !HasMarker(masked) {
			continue
		}
		line, masked = strings.TrimSpace(line[margin:]), strings.TrimSpace(masked[margin:])
		switch alone := Text(line); {
		case alone == masked:
		case strings.HasPrefix(masked, markerPrefix): // no name comes with it
			r.add(alone, masked, kindOf(alone))
		default:
			r.add(alone, masked, onlySecret)
		}
		for secret, marker := range secretsBehind(masked, line) {
			r.addSecret(secret, marker)
		}
	}
}

func (r *Repeats) addSecret(secret, marker string) {
	if HasMarker(secret) {
		return
	}
	if Text(secret) != secret { // its shape tells it anywhere
		r.distinctive = append(r.distinctive, secret)
		return
	}
	kind := kindOf(secret)
	if isDistinctive(secret) {
		r.add(secret, marker, kind)
		r.distinctive = append(r.distinctive, secret)
	}
	if kind == onlySecret {
		r.addBase64Forms(secret)
		return
	}
	if isShortOrPath := len(secret) < minPassword || strings.Contains(secret, "/"); isShortOrPath {
		return
	}
	for _, mark := range []string{`"`, "'", "`"} {
		r.add(mark+secret+mark, mark+marker+mark, quotedWord)
	}
	for _, option := range passwordOptions {
		r.add(option+secret, option+marker, onlySecret)
	}
}

// addBase64Forms takes in a secret as Kubernetes keeps it or, if it is in that form, as it is used.
func (r *Repeats) addBase64Forms(secret string) {
	encoded := base64.StdEncoding.EncodeToString([]byte(secret))
	r.add(encoded, markerOf(encoded), onlySecret)
	decoded, err := base64.StdEncoding.DecodeString(secret)
	if plain := strings.TrimSpace(string(decoded)); err == nil && utf8.ValidString(plain) && kindOf(plain) == onlySecret {
		r.add(plain, markerOf(plain), onlySecret)
	}
}

func isDistinctive(secret string) bool {
	return len(secret) >= minUnquoted && (upper|lower).skip(secret, 0) < len(secret) || isMachineMade(secret)
}

// kindOf tells a secret that code has no other use for: a passphrase, or letters with digits or symbols.
func kindOf(secret string) repeatKind {
	isMixed := len(secret) >= minUnquoted && strings.ContainsFunc(secret, unicode.IsLetter) && strings.ContainsAny(secret, "0123456789!@#$%^&*?~")
	if isMixed || isMachineMade(secret) || isPassphraseInCode(secret) {
		return onlySecret
	}
	return mayBeCode
}

func (r *Repeats) add(text, masked string, kind repeatKind) {
	if len(text) <= startSize || !preferred(masked, r.spellings[text].masked) {
		return
	}
	if r.IsEmpty() {
		r.spellings, r.lengths, r.starts = map[string]spelling{}, map[string][]int{}, new(startSet)
	}
	shared := &repeat{kind: kind}
	for from, to := range spellingsOf(text, masked) {
		start := from[:startSize]
		r.spellings[from], r.starts[hashOfStart(from)] = spelling{to, shared}, true
		if i, found := slices.BinarySearchFunc(r.lengths[start], len(from), func(a, b int) int { return b - a }); !found {
			r.lengths[start] = slices.Insert(r.lengths[start], i, len(from))
		}
	}
}

// IsEmpty reports whether Mask has nothing to look for.
func (r *Repeats) IsEmpty() bool { return r.spellings == nil }

// Distinctive returns the secrets that code has no other use for.
func (r *Repeats) Distinctive() []string {
	return slices.DeleteFunc(slices.Clone(r.distinctive), func(secret string) bool { return kindOf(secret) != onlySecret })
}

// SparePath keeps a text from being masked if that path has it, since findings must be able to cite the file.
func (r *Repeats) SparePath(path string) {
	for _, found := range r.in(path) {
		found.isInPath = true
	}
}

// Code masks what a file or, with a margin of 1, a hunk repeats. What it leaves, Mask leaves too, since a reply may be quoting that.
func (r *Repeats) Code(s string, margin int) string {
	return r.replace(s, func(at span, found spelling) bool {
		isInMargin := margin > 0 && (at.start == 0 || s[at.start-1] == '\n')
		isStock := found.kind == quotedWord && slices.Contains(stockPasswords, strings.ToLower(strings.Trim(s[at.start:at.end], "\\\"'`")))
		stays := found.kind == mayBeCode || isStock || isKeyOfJSON(s, at, found)
		found.isInCode = found.isInCode || stays
		return !stays && !isInMargin
	})
}

// Mask masks what a reply or a check repeats.
func (r *Repeats) Mask(s string) string {
	return r.replace(s, func(at span, found spelling) bool { return !found.isInCode && !isKeyOfJSON(s, at, found) })
}

// MaskDistinctive is Mask but for the secrets that are ordinary words, which could be a part of a reply's format.
func (r *Repeats) MaskDistinctive(s string) string {
	return r.replace(s, func(_ span, found spelling) bool { return !found.isInCode && found.kind != quotedWord })
}

func isKeyOfJSON(s string, at span, found spelling) bool {
	return found.kind == quotedWord && strings.HasPrefix(s[at.end-1:], `":`)
}

// replace masks each spelling in s that isMasked accepts.
func (r *Repeats) replace(s string, isMasked func(span, spelling) bool) string {
	var out strings.Builder
	done := 0
	for at, found := range r.in(s) {
		if at.start >= done && !found.isInPath && isMasked(at, found) {
			out.WriteString(s[done:at.start] + found.masked)
			done = at.end
		}
	}
	return out.String() + s[done:]
}

// in yields each spelling that s holds, in order. Of two that start together, the longer is first.
func (r *Repeats) in(s string) iter.Seq2[span, spelling] {
	return func(yield func(span, spelling) bool) {
		if r.IsEmpty() {
			return
		}
		for i := nextStart(s, 0, r.starts); i < len(s)-startSize; i = nextStart(s, i+1, r.starts) {
			for _, length := range r.lengths[s[i:i+startSize]] {
				end := min(i+length, len(s))
				if found, ok := r.spellings[s[i:end]]; ok && !yield(span{i, end}, found) {
					return
				}
			}
		}
	}
}
