package redact

import (
	"encoding/hex"
	"html"
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// encoding yields each escape of a text, in order, with what it spells.
type encoding func(s string) iter.Seq2[span, string]

// decode returns s with its escapes replaced by what they spell.
func (escapes encoding) decode(s string) string {
	var out strings.Builder
	done := 0
	for escape, text := range escapes(s) {
		if done == 0 {
			out.Grow(len(s))
		}
		out.WriteString(s[done:escape.start])
		out.WriteString(text)
		done = escape.end
	}
	if done == 0 {
		return s
	}
	out.WriteString(s[done:])
	return out.String()
}

// toEncoded turns ascending positions in decode(s) into positions in s, in place.
func (escapes encoding) toEncoded(s string, positions []int) {
	shift := 0
	for escape, text := range escapes(s) {
		for ; len(positions) > 0 && positions[0]+shift <= escape.start; positions = positions[1:] {
			positions[0] += shift
		}
		shift += escape.end - escape.start - len(text)
	}
	for i := range positions {
		positions[i] += shift
	}
}

var (
	// jsonEscapes are \uXXXX and \/, in which JSON may write any part of a secret.
	jsonEscapes = escapesAfter('\\', jsonEscape)
	// backslashEscapes are those of any language, but for line breaks and other controls.
	backslashEscapes = escapesAfter('\\', backslashEscape)
	percentEscapes   = escapesAfter('%', hexByte)
	htmlEntities     = escapesAfter('&', htmlEntity)
)

// escapesAfter returns the encoding whose escapes start with a mark. read is given what follows, and returns a length of -1 if
// that is no escape. An escape includes all of its backslashes, because each level of quoting doubles them.
func escapesAfter(mark byte, read func(rest string) (text string, length int)) encoding {
	return func(s string) iter.Seq2[span, string] {
		return func(yield func(span, string) bool) {
			for i := 0; ; {
				found := strings.IndexByte(s[i:], mark)
				if found < 0 {
					return
				}
				start := i + found
				i = max(start+1, skipBackslashes(s, start))
				text, length := read(s[i:])
				if length >= 0 && !yield(span{start, i + length}, text) {
					return
				}
				i += max(length, 0)
			}
		}
	}
}

func skipBackslashes(s string, i int) int {
	for i < len(s) && s[i] == '\\' {
		i++
	}
	return i
}

// numberAfter reads a number of that many digits, if s has it after prefix.
func numberAfter(s, prefix string, digits, base int) (code rune, found bool) {
	if len(s) < len(prefix)+digits || !strings.HasPrefix(s, prefix) || !alnum.at(s, len(prefix)) {
		return 0, false
	}
	number, err := strconv.ParseInt(s[len(prefix):len(prefix)+digits], base, 32)
	return rune(number), err == nil
}

func jsonEscape(s string) (text string, length int) {
	if code, found := numberAfter(s, "u", 4, 16); found && utf8.ValidRune(code) {
		return string(code), len("u0000")
	}
	if strings.HasPrefix(s, "/") {
		return "/", 1
	}
	return "", -1
}

func backslashEscape(s string) (text string, length int) {
	if high, found := numberAfter(s, "u", 4, 16); found && utf16.IsSurrogate(high) {
		next := skipBackslashes(s, len("u0000"))
		if low, found := numberAfter(s[next:], "u", 4, 16); found {
			return string(utf16.DecodeRune(high, low)), next + len("u0000")
		}
	} else if found {
		return string(high), len("u0000")
	}
	if code, found := numberAfter(s, "U", 8, 16); found {
		return string(code), len("U00000000")
	}
	if digits := alnum.skip(s[:min(len(s), len("u{000000"))], 2) - 2; strings.HasPrefix(s, "u{") && strings.HasPrefix(s[2+digits:], "}") {
		if code, found := numberAfter(s, "u{", digits, 16); found {
			return string(code), len("u{}") + digits
		}
	}
	if code, found := numberAfter(s, "x", 2, 16); found {
		return string([]byte{byte(code)}), len("x00")
	}
	if code, found := numberAfter(s, "", 3, 8); found {
		return string([]byte{byte(code)}), len("000")
	}
	if isPrintable := s != "" && ' ' <= s[0] && s[0] <= '~'; isPrintable && !alnum.has(s[0]) {
		return s[:1], 1
	}
	return `\`, 0
}

// hexByte reads two hexadecimal digits.
func hexByte(s string) (text string, length int) {
	var decoded [1]byte
	if len(s) < 2 || !isHexDigit(s[0]) || !isHexDigit(s[1]) {
		return "", -1
	}
	_, _ = hex.Decode(decoded[:], []byte(s[:2])) // they are digits
	return string(decoded[:]), 2
}

func isHexDigit(c byte) bool { return digit.has(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

func htmlEntity(s string) (text string, length int) {
	const longestName = 16
	name := s[:min(len(s), longestName)]
	end := alnum.skip(name, len(name)-len(strings.TrimPrefix(name, "#")))
	if !strings.HasPrefix(s[end:], ";") {
		return "", -1
	}
	if text = html.UnescapeString("&" + s[:end+1]); len(text) > utf8.UTFMax || len(text) == end+2 {
		return "", -1
	}
	return text, end + 1
}

// joint reads what follows a string's closing quote, if a concatenation goes on with another string. It spells nothing.
func joint(s string) (text string, length int) {
	c := cursor{text: s}
	c.spaces()
	if c.take(concatenations...) == "" {
		return "", -1
	}
	if c.spaces(); c.quote() == 0 {
		return "", -1
	}
	return "", c.at
}

// hexBytes is the encoding of a row of bytes in hexadecimal, in either case, such as 74756c69, 74:75:6C:69 or 0x74, 0x75, 0x6c, 0x69.
func hexBytes(s string) iter.Seq2[span, string] {
	return func(yield func(span, string) bool) {
		for i, done := 0, 0; i < len(s); i++ {
			if !digit.has(s[i]) { // every text has one in this encoding, and most code has few
				continue
			}
			start := i
			for start > done && isHexDigit(s[start-1]) {
				start--
			}
			row := hexRow(s, start)
			for _, b := range row {
				if text, _ := hexByte(s[b.end-2:]); !yield(b, text) {
					return
				}
				i = b.end - 1
			}
			for row == nil && i+1 < len(s) && isHexDigit(s[i+1]) {
				i++
			}
			done = i + 1
		}
	}
}

// hexRow returns the bytes from start on that have one separator, if they are enough for a password.
func hexRow(s string, start int) []span {
	c := cursor{s, start}
	prefix := c.take("0x")
	ahead := cursor{s, min(len(s), c.at+2)}
	gap := ahead.take(", ", ",", " ", ":", "-")
	if gap != "" {
		gap += prefix
	}
	count := 0
	for at := c.at; at+2 <= len(s) && isHexDigit(s[at]) && isHexDigit(s[at+1]); at += 2 + len(gap) {
		if count++; !strings.HasPrefix(s[at+2:], gap) {
			break
		}
	}
	if count < minPassword {
		return nil
	}
	row := make([]span, count)
	for i := range row {
		row[i] = span{start, c.at + 2 + i*(2+len(gap))}
		start = row[i].end
	}
	return row
}
