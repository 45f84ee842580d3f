package redact

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf8"
)

// signs are the texts beside which a secret may be. Each has a method that looks there, and is given the sign's place.
var signs = [...]struct {
	text string
	look func(*scanner, span)
}{
	{"://", (*scanner).scanURL},
	{"jdbc:oracle:", (*scanner).scanOracleURL},
	{"@tcp(", (*scanner).scanMySQLAddress},
	{"@unix(", (*scanner).scanMySQLAddress},
	{"-u ", (*scanner).scanLogin},
	{"--user ", (*scanner).scanLogin},
	{"passwd ", (*scanner).scanPasswordCommand},
	{"chpasswd", (*scanner).scanPasswordCommand},
	{"rabbitmqctl ", (*scanner).scanPasswordCommand},
	{"...", (*scanner).scanElided},
	{"…", (*scanner).scanElided},
	{"KEY", (*scanner).scanArmor},
}

// scanSigns looks at each sign and each secret's name. It finds them all in one pass, by their first three bytes.
func (sc *scanner) scanSigns() {
	s, mayStart := sc.text, startsOfSigns()
	for i := nextStart(s, 0, mayStart); i <= len(s)-startSize; i = nextStart(s, i+1, mayStart) {
		for row := range signs {
			if sign := &signs[row]; s[i] == sign.text[0] && strings.HasPrefix(s[i:], sign.text) {
				sign.look(sc, span{i, i + len(sign.text)})
			}
		}
		for row := range passwordSigns {
			if sign := &passwordSigns[row]; s[i] == sign.text[0] && strings.HasPrefix(s[i:], sign.text) {
				sc.scanOption(span{i, i + len(sign.text)}, sign.programs)
			}
		}
		sc.scanName(i)
		if sc.layout != nil {
			sc.scanMention(i)
		}
	}
}

const startSize, hashBits = 3, 15

// startSet holds the hashes of how some texts start.
type startSet [1 << hashBits]bool

var startsOfSigns = sync.OnceValue(func() *startSet {
	var starts startSet
	for _, sign := range signs {
		starts[hashOfStart(sign.text+" ")] = true
	}
	for _, sign := range passwordSigns {
		starts[hashOfStart(sign.text+" ")] = true
	}
	for _, w := range secretWords {
		for next := range byte(utf8.RuneSelf) { // a word of two letters starts with whatever follows it
			if !base64URL.has(next) {
				starts[hashOfStart(w.word+string(next)+" ")] = true
			}
		}
	}
	return &starts
})

// nextStart returns the first index from i on where one of the starts may be. That includes the end of s, which it cannot hash.
func nextStart(s string, i int, starts *startSet) int {
	rest := s[i:]
	for len(rest) > startSize && !starts[hashOfStart(rest)] {
		rest = rest[1:]
	}
	return len(s) - len(rest)
}

// hashOfStart hashes the first three bytes of s, whatever their case. It reads four, which is one instruction,
// and the zeros that end the multiplier push the fourth out.
func hashOfStart(s string) uint32 {
	const lowerCase, multiplier = 0x202020, 0x9E377900
	return (binary.LittleEndian.Uint32([]byte(s[:4])) | lowerCase) * multiplier >> (32 - hashBits)
}
