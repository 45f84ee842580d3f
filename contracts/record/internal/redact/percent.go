package redact

import (
	"iter"
	"strconv"
	"strings"
)

// Each program has its own idea of which characters a URL escapes. So the text is decoded, and no secret is encoded.

// percentEscapeAt returns the byte that an escape such as %40 spells.
func percentEscapeAt(s string, i int) (c byte, found bool) {
	if s[i] != '%' || i+len("%40") > len(s) || !isHex(s[i+1:i+3]) {
		return 0, false
	}
	code, err := strconv.ParseUint(s[i+1:i+3], 16, 8)
	return byte(code), err == nil
}

// percentEncodedWords yields each word of s that has such an escape. It ends where a string of JSON might.
func percentEncodedWords(s string) iter.Seq[span] {
	return func(yield func(span) bool) {
		const separators = " \t\r\n\""
		word := span{}
		for i := range indexes(s, "%") {
			if _, found := percentEscapeAt(s, i); !found || i < word.end {
				continue
			}
			word = span{strings.LastIndexAny(s[:i], separators) + 1, len(s)}
			if length := strings.IndexAny(s[i:], separators); length >= 0 {
				word.end = i + length
			}
			if !yield(word) {
				return
			}
		}
	}
}

// percentDecoded returns s without its escapes. If it has a %, offsets says where each byte and the end were in s.
func percentDecoded(s string) (decoded string, offsets []int) {
	if !strings.Contains(s, "%") {
		return s, nil
	}
	var out []byte
	for i := 0; i < len(s); i++ {
		offsets = append(offsets, i)
		if c, found := percentEscapeAt(s, i); found {
			out, i = append(out, c), i+len("40")
		} else {
			out = append(out, s[i])
		}
	}
	return string(out), append(offsets, len(s))
}
