package proof

import (
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

var (
	// nextToken matches white space, a word, a number or an operator, so that a space inside any of the last three is seen.
	nextToken = lazyPattern(`^(?:(?:\s|\\\r?\n)+|\d(?:[eE][-+]|\.\d|\w)*|[\pL\pN_$]+|\+\+|--|[-=]>|<-|:[:=]|\.\.[.=]?|\?\.|` +
		`(?:&[&^]|\|\||\*\*|\?\?|//|<<|>>>?|[=!]=|[-+*/%&|^<>=!])=?|(?s:.))`)
	// The syntax package takes these for code, but white space counts in them.
	regularExpression = lazyPattern(`^/(?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\n])+/\w*`)
	directiveOrChar   = lazyPattern(`^(?:#(?:\\\r?\n|.)*|'(?:\\.|[^\\'])')`)
	quoteEscapes      = lazyPattern(`\\(['"])|(\\.)`)
)

// operatorMarks start the tokens that an operand follows, other than words.
const operatorMarks = `([{,;:.?!~@=<>+-*/%&|^\`

// operatorWords come before an operand. endingWords do too, but in JavaScript not on the next line.
var (
	operatorWords = strings.Fields("and as assert await case delete do elif else except extends for if implements import in instanceof is " +
		"let match mut new not of or satisfies typeof void while with")
	endingWords = []string{"return", "throw", "yield"}
)

// read splits code into tokens, with "\n" and the indentation for each line's start. It reports false where it is not sure of them.
func (l layout) read(language syntax.Language, content string) (t tokens, ok bool) {
	if !l.spacesAreFree {
		return nil, false
	}
	quoted, at := map[int]syntax.Token{}, 0
	for token := range language.Tokens(content) {
		if token.Kind != syntax.Code {
			quoted[at] = token
		}
		at += len(token.Text)
	}
	for at, last := 0, -1; at < len(content); {
		rest := content[at:]
		text := nextToken().FindString(rest)
		token, isQuoted := quoted[at]
		startsOperand := l.lineEnd == asInJavaScript && !t.endsOperand(last)
		if l.lineEnd == asInJavaScript && text == "/" && t.is(last, ")") {
			startsOperand = t.endsHeader(last, t.enclosing())
		}
		switch {
		case isQuoted:
			if text = token.Text; endsInsideExpression(content[:at], text) {
				return nil, false
			}
		case startsOperand && text == "<":
			return nil, false // JSX
		case startsOperand && rest[0] == '/':
			text = regularExpression().FindString(rest)
		case l.verbatim != "" && strings.HasPrefix(rest, l.verbatim) && directiveOrChar().MatchString(rest):
			text = directiveOrChar().FindString(rest)
		}
		if text == "" || cutsQuoted(quoted, at, len(text)) {
			return nil, false
		}
		switch at += len(text); {
		case strings.Trim(text, " \t\r\n\\") != "" || text == `\`:
			last, t = len(t), append(t, spelling(language, token.Kind, text, t.at(last)))
		case strings.Contains(strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(text), "\n"):
			t = append(t, text[strings.LastIndexByte(text, '\n'):])
		}
	}
	return t, true
}

// cutsQuoted reports whether a string or a comment starts in some code and ends after it, as at a quote in a regular expression.
func cutsQuoted(quoted map[int]syntax.Token, at, size int) bool {
	for i := range size {
		if len(quoted[at+i].Text) > size-i {
			return true
		}
	}
	return false
}

// endsInsideExpression reports whether what looks like the end of a string is the start of another one, in an expression inside it.
func endsInsideExpression(before, text string) bool {
	open := "${"
	if prefix := before[max(len(before)-2, 0):]; strings.ContainsAny(prefix, "fF$") && text[0] != '`' {
		open = "{"
		text = strings.NewReplacer("{{", "", "}}", "").Replace(text)
	} else if text[0] != '`' {
		return false
	}
	_, inside, _ := strings.Cut(text, open)
	return strings.Contains(text, open) && strings.Count(inside, "{") >= strings.Count(inside, "}")
}

// spelling gives a token one form for all that a formatter may give it. previous is the token before it.
func spelling(language syntax.Language, kind syntax.Kind, text, previous string) string {
	switch {
	case kind == syntax.Docstring:
		lines := strings.Split(strings.TrimSpace(strings.Trim(text, `"'`)), "\n")
		for i := range lines {
			lines[i] = strings.TrimSpace(lines[i])
		}
		return `"` + strings.Join(lines, "\n") + `"`
	case kind != syntax.String || language.QuotesDiffer || text[0] == '`':
		return text
	}
	size := 1
	if len(text) >= 6 && words.HasAnyPrefix(text, `"""`, "'''") {
		size = 3
	}
	body := text[size : len(text)-size]
	if isRaw := len(previous) <= 2 && strings.ContainsAny(previous, "rR"); !isRaw {
		body = quoteEscapes().ReplaceAllString(body, "$1$2")
	}
	return `"` + body + `"`
}

func (t tokens) isLineStart(i int) bool { return strings.HasPrefix(t.at(i), "\n") }

func (t tokens) endsOperand(i int) bool {
	if t.isWord(i) {
		return t.is(i-1, ".") || !t.is(i, operatorWords...) && !t.is(i, endingWords...)
	}
	if t.at(i) == "" || t.isLineStart(i) {
		return false
	}
	return t.is(i, "++", "--") || !strings.ContainsAny(t[i][:1], operatorMarks) || regularExpression().MatchString(t[i])
}

// enclosing returns, for each token, the index of the innermost bracket that is open there, or -1. A bracket that closes is still inside.
func (t tokens) enclosing() []int {
	around, open := make([]int, len(t)), -1
	for i := range t {
		if around[i] = open; t.opens(i) {
			open = i
		} else if t.closes(i) && open >= 0 {
			open = around[open]
		}
	}
	return around
}
