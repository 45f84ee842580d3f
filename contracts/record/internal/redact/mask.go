package redact

import (
	"slices"
	"strings"
)

// SparePath keeps a text from being masked if that path has it, since findings must be able to cite the file.
func (r *Repeats) SparePath(path string) {
	for at, found := range r.in(path) {
		found.isInPath = found.isInPath || found.fits(path, at)
	}
}

// Code masks what a file or, with a margin of 1, a hunk repeats. What it leaves, Mask leaves too, since a reply may be quoting that.
func (r *Repeats) Code(s string, margin int) string {
	return r.replace(s, func(s string, at span, found spelling) bool {
		isInMargin := margin > 0 && (at.start == 0 || s[at.start-1] == '\n')
		isStock := found.kind == quotedWord && slices.Contains(stockPasswords, strings.ToLower(strings.Trim(s[at.start:at.end], "\\\"'`")))
		stays := found.isBareWord() || isStock || isKeyOfJSON(s, at, found)
		if stays && !found.isInCode {
			found.isInCode = true
		}
		return !stays && !isInMargin
	})
}

// Mask masks what a reply or a check repeats, but for plain words outside quotes.
func (r *Repeats) Mask(s string) string {
	return r.replace(s, func(s string, at span, found spelling) bool {
		return !found.isInCode && found.kind != plainWord && !isKeyOfJSON(s, at, found)
	})
}

// MaskDistinctive is Mask but for the secrets that are ordinary words, which could be a part of a reply's format.
func (r *Repeats) MaskDistinctive(s string) string {
	return r.replace(s, func(_ string, _ span, found spelling) bool {
		return !found.isInCode && found.kind != plainWord && found.kind != quotedWord
	})
}

// MaskPlainWords masks the secrets that could be names in code, where they are bare. It is for prose.
func (r *Repeats) MaskPlainWords(s string) string {
	return r.maskBare(s, func(*repeat) bool { return true })
}

// MaskPlainWordsIf is MaskPlainWords for a text in which such a word may have a part in how it is read. Unless accepts takes
// the result, it tries the words one by one, so that one which must stay does not keep the others.
func (r *Repeats) MaskPlainWordsIf(s string, accepts func(masked string) bool) string {
	const maxTries = 16
	var found []*repeat
	masked := r.maskBare(s, func(word *repeat) bool {
		if len(found) < maxTries && !slices.Contains(found, word) {
			found = append(found, word)
		}
		return true
	})
	if masked == s || accepts(masked) {
		return masked
	}
	for _, one := range found {
		if masked = r.maskBare(s, func(word *repeat) bool { return word == one }); masked != s && accepts(masked) {
			s = masked
		}
	}
	return s
}

func (r *Repeats) maskBare(s string, isChosen func(*repeat) bool) string {
	return r.replaceAsWritten(s, func(s string, at span, found spelling) bool {
		isKey := strings.HasPrefix(s[skipBackslashes(s, at.end):], `":`)
		isHidden := found.isBareWord() && !found.isInCode
		return isHidden && !isKey && isChosen(found.repeat)
	})
}

func (r *repeat) isBareWord() bool { return r.kind == mayBeCode || r.kind == plainWord }

func isKeyOfJSON(s string, at span, found spelling) bool {
	return found.kind == quotedWord && strings.HasPrefix(s[at.end-1:], `":`)
}

// replace masks each spelling in s that isMasked accepts, and then each that s has in an encoding.
func (r *Repeats) replace(s string, isMasked func(s string, at span, found spelling) bool) string {
	if r.IsEmpty() {
		return s
	}
	return r.replaceEncoded(r.replaceAsWritten(s, isMasked), isMasked)
}

func (r *Repeats) replaceAsWritten(s string, isMasked func(s string, at span, found spelling) bool) string {
	var out strings.Builder
	done := 0
	for at, found := range r.in(s) {
		if at.start >= done && found.canBeMasked(s, at) && isMasked(s, at, found) {
			out.WriteString(s[done:at.start] + found.masked)
			done = at.end
		}
	}
	return out.String() + s[done:]
}

func (r *repeat) canBeMasked(s string, at span) bool { return !r.isInPath && r.fits(s, at) }

// fits reports whether a text of that kind, where s has it, is more than a part of another word.
func (r *repeat) fits(s string, at span) bool {
	if r.kind == onlySecret {
		return true
	}
	goesOn := alnum.at(s, at.end-1) && alnum.at(s, skipUnderscores(s, at.end))
	isJoined := goesOn || alnum.at(s, at.start) && followsWord(s, at.start)
	return !isJoined && (r.kind != guessable || !isUsedAsName(s, at))
}

func skipUnderscores(s string, i int) int { return len(s) - len(strings.TrimLeft(s[i:], "_")) }

// wordStarts matches the end of what may come right before a word: an escape of JSON, a URL or a terminal, or an option such as -p.
var wordStarts = lazily(`(?:\\[nrtbf]|\\u[[:xdigit:]]{4}|%[[:xdigit:]]{2}|\[[\d;]*m|\W-[[:alpha:]]|^-p)$`)

// followsWord reports whether the text at i goes on with a word that starts before it.
func followsWord(s string, i int) bool {
	const longestStart = 16
	before := strings.TrimRight(s[max(0, i-longestStart):i], "_")
	return alnum.at(before, len(before)-1) && (!strings.ContainsAny(before, `\%[-`) || !wordStarts().MatchString(before))
}

// isUsedAsName reports whether a word could be a name, and is called or is joined to another by a dot.
func isUsedAsName(s string, at span) bool {
	const letter = upper | lower
	isField := dot.at(s, at.start-1) && letter.at(s, at.start-2)
	isOwner := dot.at(s, at.end) && letter.at(s, at.end+1)
	isUsed := isField || isOwner || strings.HasPrefix(s[at.end:], "(")
	return isUsed && isName(s[at.start:at.end])
}
