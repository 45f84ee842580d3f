package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/internal/words"
)

// templateComments are those of template engines, which are run over markup and configuration of any kind.
var templateComments = []block{
	{open: "{#", close: "#}"}, {open: "{% comment", close: "endcomment %}"}, {open: "{{!", close: "}}"}, {open: "{{--", close: "--}}"},
	{open: "{{/*", close: "}}"}, {open: "{{- /*", close: "}}"}, {open: "<%#", close: "%>"}, {open: "<%--", close: "--%>"}, {open: "@*", close: "*@"},
}

// anyLanguage has the ways to write a comment that are common among languages.
var anyLanguage = Language{
	lines: []string{"#", "//", "-- ", ";", "%", "! ", "' ", `" `, ":: ", "REM ", "rem ", "dnl "},
	blocks: append([]block{
		starred, angled, {open: "(*", close: "*)"}, {open: "{-", close: "-}"}, {open: "#|", close: "|#"}, {open: "#[", close: "]#"}, {open: "/+", close: "+/"},
	}, templateComments...),
	quotes: []quote{double, single},
}

// OrAny returns l if it is known. Otherwise it returns a language, also not known, that takes for a comment whatever
// commonly is one. Such a comment may well be code.
func (l Language) OrAny() Language {
	if l.IsKnown() {
		return l
	}
	return anyLanguage
}

// Doubting returns the language for a caller that must never take a comment for code. It takes for a comment whatever
// may be one in such a file. The result is not known if the file may have comments of yet other forms.
func (l Language) Doubting() Language {
	if !l.IsKnown() || l.hasOtherComments {
		unknown := anyLanguage
		unknown.doubts, unknown.IsDocumentation = true, l.IsDocumentation
		return unknown
	}
	if !l.KnowsAllStrings {
		l.blocks = slices.Concat(l.blocks, templateComments)
	}
	// A stray quote, as in a regular expression, must not hide the comments of the lines after it.
	l.doubts, l.quotes = true, slices.Clone(l.quotes)
	for i, q := range l.quotes {
		l.quotes[i].oneLine = q.oneLine || q.open == double.open || q.open == single.open
	}
	return l
}

// Of the ASCII symbols, those in operatorSymbols start a comment in no language, unless they are one of the operatorLikeMarks.
const operatorSymbols = "_=+-*/<>&,.:()[]}$?^~@`"

var operatorLikeMarks = []string{"--", "//", "/*", "/+", "(*", "*>", "::", "..", "&&", "<!", " @ ", " REM", " rem ", " NB."}

// BeforeAnyComment returns the start of a line of an unknown language, up to where a comment could begin after its first word.
func BeforeAnyComment(line string) string {
	at, hasWord := 0, false
	for token := range (Language{quotes: []quote{double}}).Tokens(line) {
		for i, r := range token.Text {
			if hasWord && token.Kind == Code && mayStartComment(r, token.Text[:i], token.Text[i:]) {
				return line[:at+i]
			}
			hasWord = hasWord || words.IsAlphanumeric(r)
		}
		at += len(token.Text)
	}
	return line
}

// mayStartComment reports whether rest, whose first character is r, starts with what is a comment in any language.
func mayStartComment(r rune, before, rest string) bool {
	if words.IsAlphanumeric(r) || strings.HasSuffix(before, "$") { // as in ${name} and $#
		return false
	}
	isOperator := unicode.IsSpace(r) || strings.ContainsRune(operatorSymbols, r)
	return !isOperator || words.HasAnyPrefix(rest, operatorLikeMarks...)
}
