package syntax

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/words"
)

// Kind says what a piece of a file is.
type Kind int8

// The kinds of token.
const (
	Code Kind = iota
	String
	// Docstring is a string that is a whole statement, and so only describes the code.
	Docstring
	// Comment includes those that a tool acts on. IsDirective tells them apart.
	Comment
)

// Token is a piece of a file. A comment that ends with its line does not hold the line's ending.
type Token struct {
	Kind Kind
	Text string
}

// directives are how a comment starts when removing it would change what the code does.
var directives = []string{
	"#!", "//go:", "// +build", "//export ", "//line ", "/// <reference", "// @ts-", "# -*-", "# coding:", "# coding=", "# /// script",
	"# frozen_string_literal", "# syntax=", "/*+", "-- +goose", "-- migrate:",
}

// IsDirective reports whether a compiler, an interpreter or a build tool acts on a comment.
func (l Language) IsDirective(comment string) bool {
	return words.HasAnyPrefix(comment, directives...) || l.hasCInComments && words.ContainsAny(comment, "#include", "#cgo")
}

// IsRemark reports whether a token is only for people: a docstring, or a comment that is no directive.
func (l Language) IsRemark(t Token) bool {
	return t.Kind == Docstring || t.Kind == Comment && !l.IsDirective(t.Text)
}

// Tokens splits a file into pieces that together are all of it. A string or a comment that nothing closes is code.
func (l Language) Tokens(content string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s, openers, done := scanner{Language: &l, content: content}, l.openers(), 0
		for at := 0; at < len(content); {
			if !openers[content[at]] {
				at++
				continue
			}
			kind, size := s.tokenAt(content[:at], content[at:])
			if kind != Code {
				if done < at && !yield(Token{Code, content[done:at]}) {
					return
				}
				if !yield(Token{kind, content[at : at+size]}) {
					return
				}
				done = at + size
			}
			at += size
		}
		if done < len(content) {
			yield(Token{Code, content[done:]})
		}
	}
}

// openers marks each byte that may start an escape, a comment or a string.
func (l *Language) openers() (marked [256]bool) {
	marked['\\'], marked['<'] = true, l.hereDocuments
	if l.hasDocstrings {
		for _, b := range []byte("()[]{}" + docstringPrefixes) {
			marked[b] = true
		}
	}
	for _, mark := range l.lines {
		marked[mark[0]] = true
	}
	for _, b := range l.blocks {
		marked[b.open[0]] = true
	}
	for _, q := range l.quotes {
		marked[q.open[0]] = true
	}
	return marked
}

// scanner reads one file. It remembers what is never closed, so that it does not read to the end of the file again and again.
type scanner struct {
	*Language
	content  string
	unclosed []string
	// openBrackets is counted in a language that has docstrings.
	openBrackets int
	// lastLines maps the text of each line, trimmed, to the offset at which the last such line ends.
	lastLines map[string]int
}

// tokenAt reads what rest starts with. Code is read a character, or an escape, at a time.
func (s *scanner) tokenAt(before, rest string) (kind Kind, size int) {
	if rest[0] == '\\' {
		return Code, min(2, len(rest))
	}
	if size = s.commentSize(before, rest); size > 0 {
		return Comment, size
	}
	if size = s.hereDocumentSize(rest); size > 0 {
		return String, size
	}
	if size = s.patternSize(before, rest); size > 0 {
		return Code, size
	}
	if s.hasDocstrings {
		if size = s.docstringSize(before, rest); size > 0 {
			return Docstring, size
		}
		s.countBracket(rest[0])
	}
	if s.isApostrophe(before, rest) {
		return Code, 1
	}
	if size = s.stringSize(rest); size > 0 {
		return String, size
	}
	return Code, 1
}

// isApostrophe reports whether rest starts with a quote inside a word of unquoted text, which must not hide a comment.
func (l *Language) isApostrophe(before, rest string) bool {
	if !l.doubts || rest[0] != '\'' {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	return unicode.IsLower(last) && words.HasAnyPrefix(rest[1:], "s ", "t ", "re ", "ll ", "ve ")
}

// patternSize returns the size of the regular expression that rest starts with, or 0. A slash after an operand divides.
func (l *Language) patternSize(before, rest string) int {
	const longest = 1000
	if !l.hasPatterns || rest[0] != '/' || !expectsOperand(before, rest) {
		return 0
	}
	isInClass := false
	for at := 1; at < min(len(rest), longest) && rest[at] != '\n'; at++ {
		switch c := rest[at]; {
		case c == '\\':
			at++
		case c == '[', c == ']':
			isInClass = c == '['
		case c != '/', isInClass:
		case words.HasAnyPrefix(rest[at:], "//", "/*"): // in markup, the first slash was only text
			return 0
		default:
			return at + 1
		}
	}
	return 0
}

func expectsOperand(before, rest string) bool {
	before = strings.TrimRight(before, " \t")
	if before == "" || strings.HasSuffix(before, "\n") {
		return !strings.HasPrefix(rest, "/ ")
	}
	return strings.IndexByte("(,=:[!&|?{;", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "=>") || strings.HasSuffix(before, "return")
}

// stringSize returns the size of the string that rest starts with, or 0.
func (s *scanner) stringSize(rest string) int {
	for _, q := range s.quotes {
		if !s.opens(rest, q.open) {
			continue
		}
		if size := q.size(rest); size > 0 {
			return size
		}
		if !q.oneLine {
			s.unclosed = append(s.unclosed, q.open)
		}
	}
	return 0
}

func (s *scanner) opens(text, mark string) bool {
	return strings.HasPrefix(text, mark) && !slices.Contains(s.unclosed, mark)
}

// commentSize returns the size of the comment that rest starts with, or 0.
func (s *scanner) commentSize(before, rest string) int {
	for _, b := range s.blocks {
		if s.opens(rest, b.open) && s.startsComment(before, rest, b.open) {
			if size := b.size(rest); size > 0 {
				return size
			}
			s.unclosed = append(s.unclosed, b.open)
		}
	}
	for _, mark := range s.lines {
		if strings.HasPrefix(rest, mark) && s.startsComment(before, rest, mark) {
			line, _, _ := strings.Cut(rest, "\n")
			return len(strings.TrimSuffix(line, "\r"))
		}
	}
	return 0
}

// startsComment reports whether the mark that rest starts with starts a comment. In many languages it does not inside a word,
// where it may be part of an address, a regular expression or a shell's variable.
func (l *Language) startsComment(before, rest, mark string) bool {
	if before == "" || before[len(before)-1] <= ' ' || before == "\uFEFF" {
		return true
	}
	last := rune(before[len(before)-1])
	switch {
	case l.marksFollowCode && !l.hasUnquotedText:
		return true
	case l.doubts && !l.marksStartWords:
		return !isUsualInCode(before, rest)
	case l.marksFollowCode && mark == "//":
		return !strings.ContainsRune(":[", last)
	case mark == "#":
		return strings.ContainsRune(";)&", last)
	}
	return mark == angled.open || strings.ContainsRune(";{}(),>", last)
}

// isUsualInCode reports whether a mark inside a word is that of an address, an interpolation or a variable.
func isUsualInCode(before, rest string) bool {
	if rest[0] == '#' {
		return strings.HasPrefix(rest, "#{") || strings.HasSuffix(before, "$")
	}
	return strings.HasPrefix(rest, "//") && (strings.HasSuffix(before, "http:") || strings.HasSuffix(before, "https:"))
}

// size returns the size of the comment that text opens, or 0 if nothing closes it.
func (b block) size(text string) int {
	at := len(b.open)
	for depth := 1; depth > 0; depth-- {
		inner, _, isClosed := strings.Cut(text[at:], b.close)
		if !isClosed {
			return 0
		}
		if at += len(inner) + len(b.close); b.nests {
			depth += strings.Count(inner, b.open)
		}
	}
	return at
}

// size returns the size of the string that text opens, or 0 if nothing closes it.
func (q quote) size(text string) int {
	for at := len(q.open); at < len(text); at++ {
		switch {
		case strings.HasPrefix(text[at:], q.close):
			return at + len(q.close)
		case text[at] == '\\' && !q.raw:
			at++
		case text[at] == '\n' && q.oneLine:
			return 0
		}
	}
	return 0
}

// hereDocumentSize returns the size of the here-document that rest starts with, or 0.
func (s *scanner) hereDocumentSize(rest string) (size int) {
	if !s.hereDocuments || !strings.HasPrefix(rest, "<<") {
		return 0
	}
	named := strings.TrimLeft(rest[len("<<"):], `-~ '"\`)
	name := strings.TrimSuffix(named, strings.TrimLeftFunc(named, func(r rune) bool { return words.IsAlphanumeric(r) || r == '_' }))
	if name == "" || s.endOfLastLine(name) <= len(s.content)-len(rest) {
		return 0
	}
	for line := range strings.Lines(rest) {
		if size += len(line); strings.TrimSpace(line) == name {
			break
		}
	}
	return size
}

func (s *scanner) endOfLastLine(text string) int {
	if s.lastLines == nil {
		s.lastLines = map[string]int{}
		end := 0
		for line := range strings.Lines(s.content) {
			end += len(line)
			s.lastLines[strings.TrimSpace(line)] = end
		}
	}
	return s.lastLines[text]
}

// docstringPrefixes are the letters that may come before the quote of a docstring.
const docstringPrefixes = "ru"

// docstringSize returns the size of the docstring that some Python starts with, or 0.
func (s *scanner) docstringSize(before, rest string) int {
	if s.openBrackets > 0 || !startsStatement(before) {
		return 0
	}
	prefix := 0
	if strings.IndexByte(docstringPrefixes, rest[0]) >= 0 {
		prefix = 1
	}
	if size := s.stringSize(rest[prefix:]); size > 0 && endsLine(rest[prefix+size:]) {
		return prefix + size
	}
	return 0
}

func (s *scanner) countBracket(b byte) {
	switch b {
	case '(', '[', '{':
		s.openBrackets++
	case ')', ']', '}':
		s.openBrackets = max(s.openBrackets-1, 0)
	}
}

// startsStatement reports whether what follows some Python, outside brackets, is first on a line that continues no other.
func startsStatement(before string) bool {
	earlier, isFirst := strings.CutSuffix(strings.TrimRight(before, " \t\uFEFF"), "\n")
	return earlier == "" || isFirst && !strings.HasSuffix(strings.TrimSuffix(earlier, "\r"), `\`)
}

func endsLine(after string) bool {
	rest, _, _ := strings.Cut(after, "\n")
	rest = strings.TrimSpace(rest)
	return rest == "" || rest[0] == '#'
}
