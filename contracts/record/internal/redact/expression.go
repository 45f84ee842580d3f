package redact

import (
	"slices"
	"strings"
)

// What is given to a secret's name is often an expression with the literal inside it: a fallback, a conversion or a default.
// This file reads such an expression in any language, and says of each literal whether it is the value or only an argument.

var (
	// fallbacks come before what an expression comes to when the rest of it is empty.
	fallbacks = []string{"||", "??", "?:", "or", "else"}
	// valueLeads name a default or a conversion, whose literal is the value. They are in lower case, and may end a method's name.
	valueLeads = []string{
		"default", "defaultvalue", "default_value", "fallback", "unwrap_or", "orelse", "getorelse",
		"byte", "bytes", "str", "string", "string::from", "buffer.from", "some", "secretstr", "secret::new", "secretstring::from",
	}
	// joiningWords may stand between two operands. Two with nothing between them are prose, or two statements.
	joiningWords = []string{"or", "and", "if", "else", "not", "is", "new", "await", "try", "as"}
	// longOperators are read as one token, and lineContinuations start a line that goes on with the last one's expression.
	longOperators     = slices.Concat(comparisons, []string{"||", "??", "?:", "=>", "->"})
	lineContinuations = []string{"||", "?", ":", ".", "or "}
)

// maxExpression and maxBrackets bound how far and how deep an expression is read. They keep the work on a long line linear.
const maxExpression, maxBrackets = 400, 4

// expression is the state of reading one.
type expression struct {
	cursor
	// open holds the brackets that are not closed yet. A ( that is no call's, or a conversion's, is there as a space.
	open string
	// lead is the last token but for those that only pass a value on, such as the ( of a call. It is "" at the start.
	lead string
	// followsOperand is set where the expression could end, and followsVariable after the name of one in quotes, as in getenv("PW", …).
	followsOperand, followsVariable bool
}

// literalsGivenTo calls visit with each literal of the expression that is given to a name, but for one at its very start.
func literalsGivenTo(s string, name span, visit func(value)) {
	e := expression{cursor: cursor{s, name.end}}
	if !e.passMarks() {
		return
	}
	start, goesOn := e.at, true
	for goesOn && e.at < min(len(s), start+maxExpression) && len(e.open) <= maxBrackets {
		if e.startsLiteral() {
			goesOn = e.passLiteral(e.value(inCall), e.at == start, visit)
		} else {
			goesOn = e.passToken()
		}
		e.spaces()
	}
}

// passMarks passes what gives an expression to a name: an assignment, or the start of a block as in Terraform's variable "name" {.
func (e *expression) passMarks() bool {
	isQuoted := e.quote() != 0
	e.take("]")
	e.spaces()
	if isQuoted && strings.HasPrefix(e.text[e.at:], "{") {
		return true
	}
	e.typeBeforeEquals()
	mark := e.take(assignmentMarks...)
	e.spaces()
	if ahead := e.cursor; mark == ":" && ahead.lineBreak() { // this may open a block of statements or of settings
		e.lead = mark
		return ahead.quote() != 0
	}
	return mark != ""
}

// passToken passes anything but a literal, and reports whether the expression goes on.
func (e *expression) passToken() bool {
	isNested := e.open != ""
	if e.lineBreak() {
		ahead := e.cursor
		return isNested || !e.followsOperand || ahead.take(lineContinuations...) != ""
	}
	token := e.token()
	isWord := (alnum | dot).at(token, len(token)-1)
	isOperand := isWord && !slices.Contains(joiningWords, token)
	isPartOfLast := token[0] == '.' || e.lead == "]" // a method, or a type such as []byte
	switch {
	case token == "(" && (!e.followsOperand || isValueLead(e.lead)):
		e.open += " "
	case token == "(", token == "[", token == "{":
		e.open += token
	case token == ")", token == "]", token == "}":
		if !isNested {
			return false
		}
		e.open, isOperand = e.open[:len(e.open)-1], true
	case isNested:
	case isOperand && e.followsOperand && !isPartOfLast, !isWord && !joinsOperands(token):
		return false
	}
	if !slices.Contains([]string{"(", "=", ":", "=>", `\`}, token) {
		e.lead, e.followsVariable = token, e.followsVariable && token == ","
	}
	e.followsOperand = isOperand
	return true
}

func joinsOperands(token string) bool {
	return token != "=>" && (len(token) > 1 || strings.ContainsAny(token, `?:!+&*$@_\`))
}

// token passes a name with its dots, an operator or one byte.
func (e *expression) token() string {
	start := e.at
	for e.at = (base64URL | dot).skip(e.text, e.at); e.at > start && e.take("::") != ""; {
		e.at = (base64URL | dot).skip(e.text, e.at)
	}
	if e.at == start && e.take(longOperators...) == "" {
		e.at++
	}
	return e.text[start:e.at]
}

// passLiteral visits the literal v unless it is a key or is compared, passes it, and reports whether the expression goes on.
func (e *expression) passLiteral(v value, isFirst bool, visit func(value)) bool {
	text, opening := e.text[v.start:v.end], strings.TrimLeft(e.text[e.at:v.start], "bruBRU")
	e.at = v.end
	closing := e.take(opening[:strings.IndexByte(opening, v.quote)+1])
	endsOuterString := strings.IndexAny(text, ",]}") == 0
	isUnjoined := e.followsOperand && e.open == ""
	if closing == "" || endsOuterString || isUnjoined {
		return false
	}
	if p, isGiven := e.positionOfLiteral(); isGiven {
		if v.position = p; !isFirst {
			visit(v)
		}
		if ahead := e.cursor; ahead.nextAddedLine() { // a diff has the new value below the old one
			if added, found := ahead.quotedValue(p); found {
				visit(added)
			}
		}
	}
	e.lead, e.followsOperand, e.followsVariable = closing, true, isName(text) && text == strings.ToUpper(text)
	return true
}

// positionOfLiteral says what a literal that comes next is to the expression.
func (e *expression) positionOfLiteral() (p position, isGiven bool) {
	lead, isArgument := e.lead, strings.Contains(e.open, "(")
	switch {
	case strings.Contains(e.open, "["), strings.Contains(e.open, "{") && lead != "default", slices.Contains(comparisons, lead):
		return 0, false
	case lead == "", e.followsVariable && lead == ",", isValueLead(lead), slices.Contains(fallbacks, lead) && !isArgument:
		return asResult, true
	default:
		return inCall, true
	}
}

func isValueLead(token string) bool {
	return slices.ContainsFunc(valueLeads, func(lead string) bool {
		start := len(token) - len(lead)
		return (start == 0 || dot.at(token, start-1)) && hasPrefixFold(token[start:], lead)
	})
}

// variableDefault returns the default of the variable at i, which shells write as ${NAME:-default} and Spring as ${name:default}.
func variableDefault(s string, i int) (v value, found bool) {
	if !strings.HasPrefix(s[i:], "${") {
		return value{}, false
	}
	c := cursor{s[:min(len(s), i+maxExpression)], i}
	for c.take("${") != "" { // a default may be another variable
		c.at = (base64URL | dot).skip(c.text, c.at)
		if found = c.take(":-", ":=", ":") != ""; !found || c.take("?", "+") != "" {
			return value{}, false
		}
	}
	c.quote()
	end := valueEnd(c.text, c.at, func(rest string) bool { return rest[0] == '}' })
	v, c.at = value{span: span{c.at, end}, position: asText}, end
	c.quote()
	isSubstring := strings.Trim(s[v.start:v.end], "0123456789") == ":"
	return v, found && !isSubstring && c.take("}") != ""
}
