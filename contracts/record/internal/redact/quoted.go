package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// literal is a string of an expression. It has several pieces if it is concatenated, or is a block of lines.
type literal struct {
	pieces   []span
	position position
}

// secretsIn returns all the pieces of a literal if together they are a secret, and else the text that could be nothing else.
func (l literal) secretsIn(s string, isSecret func(text string, p position) bool) []span {
	var whole strings.Builder
	var parts []span
	isTemplate := false
	for _, piece := range l.pieces {
		text, start := s[piece.start:piece.end], piece.start
		whole.WriteString(text)
		if strings.ContainsAny(text, "{$") {
			for _, code := range interpolation().FindAllStringIndex(text, -1) {
				parts, start, isTemplate = append(parts, span{start, piece.start + code[0]}), piece.start+code[1], true
			}
		}
		parts = append(parts, span{start, piece.end})
	}
	isWhole := !isTemplate && isSecret(whole.String(), l.position)
	if !isWhole && len(parts) == 1 {
		return nil
	}
	return slices.DeleteFunc(parts, func(part span) bool {
		text := s[part.start:part.end]
		return text == "" || !isWhole && !isSecret(text, inCall)
	})
}

// interpolation matches the code that a template puts between its pieces.
var interpolation = lazily(`[$#]?\{[A-Za-z_][\w.]*\}|^\$[A-Z_]+$`)

// stringPrefixes say how a language is to read a string.
var stringPrefixes = []string{"r#", "u8", "br", "rb", "b", "r", "u", "l", "n", "f", "$", "@"}

// literal passes the string that comes next, if one does. It has no pieces if it does not close, or if its first quote
// ends a string that quotes the code. Text that could be no secret is one empty piece.
func (c *cursor) literal() (pieces []span, found bool) {
	if startsHeredoc(c.text[c.at:]) {
		return c.heredoc(), true
	}
	if opener, closer := c.otherQuote(); opener != "" {
		return c.bracketed(opener, closer), true
	}
	start := *c
	prefix := start.take(stringPrefixes...)
	inside := start
	quote := inside.quote()
	if quote == 0 {
		return nil, false
	}
	opening := c.text[start.at:inside.at]
	*c = inside
	switch endsLine := inside.lineBreak(); {
	case c.take(opening+opening) != "":
		return c.block(opening + opening + opening), true
	case endsLine && (quote == '`' || prefix == "@"): // PowerShell's ends in "@
		return c.block(opening + prefix), true
	}
	first := c.at
	if !c.passTo(opening) {
		return nil, true
	}
	end := c.at - len(opening)
	text := c.text[first:end]
	isBetweenStrings := strings.IndexAny(strings.TrimSpace(text), ",:]}") == 0
	isArgument := words.HasAnyPrefix(c.text[c.at:], ")", ",")
	if alnum.at(c.text, c.at) || isBetweenStrings && !isArgument {
		return nil, true
	}
	v := start.value(inCall)
	if v.end != end || isBetweenStrings {
		return []span{{end, end}}, true
	}
	return []span{v.span}, true
}

// otherQuote passes what opens a string without a quotation mark: a word and any delimiter as in Perl, Ruby and Elixir, or a
// pair of marks as in Lua and PostgreSQL.
func (c *cursor) otherQuote() (opener, closer string) {
	ahead := *c
	if ahead.take("%q", "%w", "qq", "qw", "q", "~s") != "" {
		opener = ahead.take("(", "[", "{", "<", "/", "|", "!")
		closer = cmp.Or(closers[opener], strings.ReplaceAll(opener, "<", ">"))
	} else {
		opener = ahead.take("[[", "[=[", "[==[", "$$")
		closer = strings.ReplaceAll(opener, "[", "]")
	}
	rest := ahead.text[ahead.at:]
	isCode := len(opener) > 1 && !alnum.at(rest, 0) // as a shell's test or a list of lists is
	if opener == "" || isCode || !strings.Contains(rest[:min(len(rest), nearBytes)], closer) {
		return "", ""
	}
	*c = ahead
	return opener, closer
}

// bracketed passes the rest of such a string. A quotation mark in it may end a string that quotes the code,
// unless a word follows.
func (c *cursor) bracketed(opener, closer string) []span {
	first := c.at
	for depth := 1; depth > 0; {
		c.at = valueEnd(c.text, c.at, func(rest string) bool { return words.HasAnyPrefix(rest, opener, closer) })
		switch {
		case c.take(closer) != "":
			depth--
		case c.take(opener) != "":
			depth++
		case c.take(" ") != "", c.quote() != 0 && alnum.at(c.text, c.at):
		default:
			return nil
		}
	}
	return []span{{first, c.at - len(closer)}}
}

// passTo passes the next quotation mark of the line that is written as closing is, and reports whether there is one.
func (c *cursor) passTo(closing string) bool {
	for c.at < len(c.text) && c.text[c.at] != '\n' {
		start := c.at
		if c.at = min(len(c.text), skipBackslashes(c.text, c.at)+1); c.text[start:c.at] == closing {
			return true
		}
	}
	return false
}

// startsHeredoc reports whether s starts as <<EOF does, in any of its spellings.
func startsHeredoc(s string) bool { return (&cursor{text: s}).heredocLabel() != "" }

func (c *cursor) heredocLabel() string {
	if c.take("<<<", "<<~", "<<-", "<<") == "" {
		return ""
	}
	c.spaces()
	c.quote()
	label := c.text[c.at:(upper|digit|joiner).skip(c.text, c.at)]
	c.at += len(label)
	c.quote()
	if !upper.at(label, 0) || alnum.at(c.text, c.at) {
		return ""
	}
	return label
}

func (c *cursor) heredoc() []span {
	label := c.heredocLabel()
	c.passLine()
	return c.block(label)
}

// passLine passes the rest of a line, as far as a quotation mark or an escape.
func (c *cursor) passLine() span {
	start := c.at
	for c.at = valueEnd(c.text, c.at, nil); strings.HasPrefix(c.text[c.at:], " "); {
		c.at = valueEnd(c.text, c.at+1, nil)
	}
	return span{start, start + len(strings.TrimRight(c.text[start:c.at], " "))}
}

// block passes lines as far as closing. A hunk may cut a short one off. It has no pieces if it holds more than plain text.
func (c *cursor) block(closing string) (lines []span) {
	first := c.at
	for c.spaces(); c.at < len(c.text); c.spaces() {
		if rest, isClosed := strings.CutPrefix(c.text[c.at:], closing); isClosed && !base64URL.at(rest, 0) {
			c.at += len(closing)
			return lines
		}
		if start := c.at; !c.lineBreak() {
			if lines = append(lines, c.passLine()); c.at == start {
				return nil
			}
		}
	}
	if c.at-first > nearBytes/2 {
		return nil
	}
	return lines
}
