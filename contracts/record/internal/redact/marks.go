package redact

import (
	"iter"
	"strings"
)

// assignmentMarks are the operators that give a value to a name. Of two that start alike, the longer is first.
var assignmentMarks = []string{":=", "=>", "?=", "||=", "??=", "<-", "=", ":"}

// comparisons are the operators that hold a name against a value, which may be a hard-coded secret too.
var comparisons = []string{"===", "!==", "==", "!="}

// authorizationSchemes come between the name of an HTTP header and its secret.
var authorizationSchemes = []string{"bearer ", "basic ", "token "}

// valuesGivenTo yields what the marks after a name give to it. That is one value, or the old and the new one of a diff.
func valuesGivenTo(s string, name span) iter.Seq[value] {
	return func(yield func(value) bool) {
		c := cursor{s, name.end}
		isQuoted := c.quote() != 0
		if v, found := c.assignedValue(name, isQuoted); found {
			yield(v)
			return
		}
		if v, found := (cursor{s, name.end}).statedValue(); found && !yield(v) {
			return
		}
		for range 2 {
			v, found := c.pairedValue(isQuoted)
			if !found || !yield(v) {
				return
			}
			c.at = v.end
			c.quote()
		}
	}
}

// isOnlyUsed reports whether a name is an argument or an operand, or is called or indexed. Most in code are, and no marks follow them.
func isOnlyUsed(s string, name span) bool {
	c := cursor{s, name.end}
	switch c.take(")", "(", "[]", "[", ",", "+", " += ") {
	case "", "[]":
		return false
	case "(":
		return !hasPrefixFold(s[name.start:], "set")
	default:
		_, isPaired := cursor{s, name.end}.pairedValue(false)
		return !isPaired
	}
}

// cursor is a position in a text. Its methods move it past what they find.
type cursor struct {
	text string
	at   int
}

// take passes the first of texts that comes next, in either case, and returns it.
func (c *cursor) take(texts ...string) string {
	rest := c.text[c.at:]
	if rest == "" {
		return ""
	}
	for _, text := range texts {
		if text[0]|0x20 == rest[0]|0x20 && hasPrefixFold(rest, text) { // the first test saves most calls
			c.at += len(text)
			return text
		}
	}
	return ""
}

// skip passes any of those bytes, and the escapes that have one of those letters. It reports whether there was one.
func (c *cursor) skip(bytes, letters string) bool {
	start := c.at
	for more := true; more; more = c.escape(letters) {
		for c.at < len(c.text) && strings.IndexByte(bytes, c.text[c.at]) >= 0 {
			c.at++
		}
	}
	return c.at > start
}

// spaces passes spaces and tabs, at any level of quoting, and reports whether there was one.
func (c *cursor) spaces() bool { return c.skip(" \t", "t") }

// escape passes an escape such as \n, if it has one of those letters.
func (c *cursor) escape(letters string) bool {
	next := skipBackslashes(c.text, c.at)
	found := c.at < next && next < len(c.text) && strings.IndexByte(letters, c.text[next]) >= 0
	if found {
		c.at = next + 1
	}
	return found
}

// quote passes a quotation mark, at any level of quoting, and returns it or 0.
func (c *cursor) quote() byte {
	next := skipBackslashes(c.text, c.at)
	if next == len(c.text) || strings.IndexByte("\"'`", c.text[next]) < 0 {
		return 0
	}
	c.at = next + 1
	return c.text[next]
}

// lineBreak passes the end of a line, at any level of quoting, and the diff's marker and indentation of the next.
func (c *cursor) lineBreak() bool {
	found := c.skip("\r\n", "rn")
	if found {
		c.take("+", "-")
		c.spaces()
	}
	return found
}

// nextAddedLine passes the end of a statement and of its line, and reports whether a diff adds the next line.
func (c *cursor) nextAddedLine() bool {
	c.take(";", ",")
	return c.skip("\r\n", "rn") && c.take("+") != ""
}

// startsLiteral reports whether a quotation mark comes next, perhaps after a letter as in Python's b"…".
func (c cursor) startsLiteral() bool {
	c.take("b", "r", "u")
	return c.quote() != 0
}

// assignedValue reads the marks that follow a name, and the value after them.
func (c cursor) assignedValue(name span, isQuoted bool) (value, bool) {
	s := c.text
	text, before := s[name.start:name.end], strings.TrimRight(s[max(0, name.start-maxName):name.start], "\"'\\")
	isFlag := strings.HasPrefix(text, "--") && !isQuoted
	c.take("[]", "]")
	isSpaced := c.spaces()
	isTyped := !isQuoted && c.typeBeforeEquals()
	if c.take(comparisons...) != "" {
		return c.quotedValue(inList)
	}
	switch mark := c.take(assignmentMarks...); {
	case mark == "=" && isFlag && !isSpaced: // --password=…
		return c.value(asText), true
	case mark != "" && (isQuoted || isTyped): // "password": "…", env["PASSWORD"] = "…", password: string = "…"
		return c.quotedValue(asText)
	case mark == ":": // in YAML a space follows, which tells it from secret:name in a path
		if c.spaces() {
			return c.value(afterColon), true
		}
		return c.quotedValue(asText)
	case mark != "":
		c.spaces()
		return c.value(asCode), true
	case isQuoted && strings.HasSuffix(strings.TrimRight(before, " "), "(") && c.take(",") != "": // define('PASSWORD', '…'), or else a list of names
		if text == strings.ToUpper(text) {
			return c.quotedValue(asText)
		}
		return c.quotedValue(inList)
	case isQuoted:
		return value{}, false
	case hasPrefixFold(text, "set") && c.take("(") != "", strings.HasSuffix(before, "#define "): // setPassword("…")
		return c.quotedValue(inList)
	case strings.HasSuffix(before, "<") && c.take(">") != "": // <password>…</password>
		v := c.value(asText)
		v.end = valueEnd(s[:min(len(s), v.end+maxValue)], v.end, func(rest string) bool { return rest[0] == '<' }) // past any entity
		return v, strings.HasPrefix(s[v.end:], "</")
	}
	takesWord := isFlag || strings.EqualFold(text, "bearer") || strings.HasSuffix(before, "ENV ")
	if isSpaced && takesWord {
		return c.value(inList), true
	}
	v, found := c.quotedValue(inCall) // a call with no brackets, as Gradle's storePassword '…', or a sentence
	if found && isCompound(text) && v.quotesEndLine(s) {
		v.position = asResult
	}
	return v, found && isSpaced
}

// statedValue reads a value that markdown or a sentence gives to a name: "**Password:** …", "| API_KEY | … |", "The key is …".
func (c cursor) statedValue() (value, bool) {
	isMarkedUp := c.take("**", "`", "</b>", "</code>", ":**") != ""
	c.spaces()
	mark := c.take("is set to ", "is ", "| ")
	if isMarkedUp && mark == "" {
		mark = c.take(":", "=")
	}
	c.spaces()
	v := c.value(inList)
	if v.quote == 0 && strings.HasSuffix(c.text[v.start:v.end], ".") {
		v.end-- // the sentence's own
	}
	return v, isMarkedUp || mark != ""
}

// typeBeforeEquals passes the type in `name: Type = ` or `name Type = `.
func (c *cursor) typeBeforeEquals() bool {
	ahead := *c
	ahead.take(":")
	ahead.spaces()
	ahead.take("&'static ", "Optional[", "Final[", "&")
	if ahead.take("string", "str", "SecretStr", "bytes", "[]byte") == "" {
		return false
	}
	ahead.take("]", "?", " | None", " | undefined")
	ahead.spaces()
	found := strings.HasPrefix(c.text[ahead.at:], "=")
	if found {
		*c = ahead
	}
	return found
}

// pairedNames are how the second half of a pair is named.
var pairedNames = []string{"value", "default"}

// pairedValue reads the second half of a pair such as Kubernetes' `name: PASSWORD` and `value: …`, also in JSON or XML.
func (c cursor) pairedValue(isQuoted bool) (value, bool) {
	isApart := c.skip(" \t\r\n,+-", "nrt")
	c.quote()
	if !isApart || c.take(pairedNames...) == "" {
		return value{}, false
	}
	hasQuotes := c.quote() != 0 || isQuoted
	c.spaces()
	mark := c.take(":", "=")
	if isYAML := mark == ":" && !hasQuotes && c.spaces(); isYAML {
		v := c.value(asText)
		return v, v.quote != 0 || v.endsLine(c.text)
	}
	v, found := c.quotedValue(asText)
	return v, found && mark != ""
}

// quotedValue is value where only a literal in quotes can be one.
func (c cursor) quotedValue(p position) (value, bool) {
	c.spaces()
	v := c.value(p)
	return v, v.quote != 0
}

// maxValue is how much of a bare value is read from its first symbol on. It keeps the work on a long line linear.
// One in quotes ends where the next with such quotes starts, so it needs no bound unless they have over maxOpening bytes.
const maxValue, maxOpening = 512, 8

// value reads a value, without its quotes. It is empty if they do not close around it.
func (c cursor) value(p position) value {
	if c.startsLiteral() {
		c.take("b", "r", "u")
	}
	open := c.at
	v := value{quote: c.quote(), position: p}
	opening := c.text[open:c.at]
	hasScheme := c.take(authorizationSchemes...) != ""
	s := c.text
	if v.quote == 0 || len(opening) > maxOpening {
		s = s[:min(len(s), anySecret.skip(s, c.at)+maxValue)]
	}
	endsUnquoted := func(rest string) bool {
		return v.quote == 0 && (strings.HasPrefix(rest, "</") || strings.IndexByte(";,&", rest[0]) >= 0)
	}
	v.span = span{c.at, valueEnd(s, c.at, endsUnquoted)}
	for v.quote != 0 && v.start < v.end {
		inner := cursor{s, v.end}
		isInnerQuote := inner.quote() != 0 && s[v.end:inner.at] != opening && alnum.at(s, inner.at)
		if !isInnerQuote && !strings.HasPrefix(s[v.end:], " ") {
			break
		}
		v.end = valueEnd(s, max(inner.at, v.end+1), nil)
	}
	c.at = v.end
	isOpen, isCut := v.quote != 0 && c.quote() != v.quote, v.end == len(s) && len(s) < len(c.text)
	if isOpen || isCut {
		v.end = v.start
	}
	if hasScheme {
		v.position = asText
	}
	return v
}
