package redact

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// What is given to a secret's name is often an expression. Every literal in it may be the secret, in any language.
// This file reads the expression and gives each literal a position, which says what else it could be.

var (
	// lookupWords are in the name of a function whose argument says what to look for, or what to ask. lookupStarts start such a word.
	lookupWords = []string{
		"fetch", "find", "load", "open", "var", "setting", "option", "flag", "field", "column", "form", "header", "cookie", "query", "select",
		"pop", "take", "require", "import", "resolve", "input", "prompt", "ask", "t", "tr", "translate",
		"is", "has", "contain", "include", "with", "equal", "match", "test", "compile", "split", "strip", "trim", "replace", "remove",
	}
	lookupStarts = []string{"get", "read", "look", "env", "conf", "param", "arg", "prop", "attr", "starts", "ends"}
	// defaultNames name an argument or a method whose literal is the value when there is no other. They are in lower case.
	defaultNames = []string{
		"default", "defaultvalue", "default_value", "fallback", "or", "unwrap_or", "unwrap_or_else", "orelse", "orelseget", "getorelse", "coalesce",
	}
	// joiningWords may stand between two operands, and conditionWords before one that is only tested.
	// Two operands with nothing between them are prose, or two statements.
	conditionWords = []string{"if", "elif", "unless", "match", "switch", "when", "case", "not", "is", "in"}
	joiningWords   = slices.Concat(conditionWords, []string{"or", "and", "then", "else", "new", "await", "try", "as", "lambda", "echo"})
	// concatenations join two strings. longOperators are read as one token.
	concatenations = []string{"++", "+", "..", ".", "&", "<>", "~"}
	longOperators  = slices.Concat(comparisons, []string{"||", "&&", "??", "?:", "=>", "->", "<>", "++"})
	// lineContinuations start a line that goes on with the last one's expression.
	lineContinuations = []string{"||", "&&", "?", ":", ".", "+ ", "or ", "else ", "// ", "# "}
)

const (
	// nearBytes is how far an expression is taken on trust. Further literals count once their brackets close, which those of prose never do.
	nearBytes = 400
	// maxBrackets bounds how deep an expression is read, and maxRereads how often a text is read beyond what is nearby.
	// They keep the work linear.
	maxBrackets, maxRereads = 8, 4
)

// bracket is one that is open, or the expression's top level.
type bracket struct {
	closer string
	// position is that of a literal in it.
	position position
	// isLookup is set for the call of such a function, and isList where a comma ends what the expression may come to.
	isLookup, isList bool
	// ternaries counts those that have not come to their colon.
	ternaries int
}

// expression is the state of reading one.
type expression struct {
	cursor
	open []bracket
	// lead is the last token but for those that only pass a value on, such as the = of a named argument. It is "" at the start.
	lead string
	// followsOperand is set where the expression could end, and followsKey after a variable's name in quotes, as in getenv("PW", …).
	followsOperand, followsKey bool
	// isStatement is set after an equals sign with spaces, which no shell has. hasBranches is set after an if or a match,
	// and isTesting in its condition.
	isStatement, hasBranches, isTesting bool
	// literals holds those found so far. The first settled of them count, even if the expression has no proper end.
	literals []literal
	settled  int
	// isJoining is set while only concatenations and their operands have followed the last literal.
	isJoining bool
}

// literalsGivenTo returns the literals of the expression that is given to a name.
func (sc *scanner) literalsGivenTo(name span) []literal {
	e := expression{cursor: cursor{sc.text, name.end}}
	if !e.passMarks() || e.endsWithNoLiteral() {
		return nil
	}
	e.open = append(make([]bracket, 0, maxBrackets+1), bracket{position: asResult})
	near := e.at + nearBytes
	e.text = e.text[:min(len(e.text), anySecret.skip(e.text, e.at)+nearBytes+max(0, maxRereads*len(e.text)-sc.readFar))]
	for goesOn := true; goesOn && e.at < len(e.text) && len(e.open) <= maxBrackets; e.spaces() {
		isNear := e.at < near
		if startsHeredoc(e.text[e.at:]) {
			e.lead = "" // cat passes it on
		}
		isAttached := isQuote(e.text[e.at-1])
		if pieces, found := e.literal(); found {
			goesOn = e.addLiteral(pieces, isAttached)
		} else {
			goesOn = e.passToken()
		}
		if isNear || len(e.open) == 1 {
			e.settled = len(e.literals)
		}
	}
	sc.readFar += max(0, e.at-near)
	return e.literals[:e.settled]
}

// passMarks passes what gives an expression to a name: an assignment, or the start of a block as in Terraform's variable "name" {.
func (e *expression) passMarks() bool {
	isQuoted := e.quote() != 0
	e.take("]")
	isSpaced := e.spaces()
	if rest := e.text[e.at:]; isQuoted && strings.HasPrefix(rest, "{") || startsHeredoc(rest) {
		return true
	}
	e.typeBeforeEquals()
	mark := e.take(assignmentMarks...)
	e.isStatement = isSpaced && mark == "="
	e.spaces()
	if ahead := e.cursor; mark == ":" && ahead.lineBreak() { // this may open a block of statements or of settings
		e.lead = "if"
		return ahead.quote() != 0
	}
	return mark != ""
}

// endsWithNoLiteral reports whether the rest of the line is only names, numbers and calls, and ends the expression.
// That is most of what code gives to a name, and it need not be read token by token.
func (c cursor) endsWithNoLiteral() bool {
	depth := 0
	for end := min(len(c.text), c.at+nearBytes); c.at < end; c.at++ {
		switch b := c.text[c.at]; {
		case b == '(', b == '[':
			if depth++; words.HasAnyPrefix(c.text[c.at-1:], "q", "[[") || words.HasAnyPrefix(c.text[max(c.at-2, 0):], "qw") {
				return false // it may open a string
			}
		case b == ')', b == ']':
			depth--
		case b == '\n':
			isClosed := depth <= 0 && c.text[c.at-1] == ')'
			return isClosed && c.lineBreak() && c.take(lineContinuations...) == ""
		case b != ' ' && b != ',' && !(base64URL | dot).has(b):
			return false
		}
	}
	return false
}

func (e *expression) top() *bracket { return &e.open[len(e.open)-1] }

// passToken passes anything but a literal, and reports whether the expression goes on.
func (e *expression) passToken() bool {
	isNested := len(e.open) > 1
	if found, isWhole := e.comment(); found {
		return isWhole || isNested
	}
	if e.lineBreak() {
		ahead := e.cursor
		isNextPiece := e.isStatement && e.lead == afterLiteral && e.startsLiteral()
		isUnfinished := isNested || !e.followsOperand
		return isUnfinished || isNextPiece || ahead.take(lineContinuations...) != ""
	}
	token := e.token()
	isConcatenation := slices.Contains(concatenations, token)
	isWord := !isConcatenation && (base64URL|dot).at(token, len(token)-1) && token != "-"
	isOperand := isWord && !slices.Contains(joiningWords, token)
	isPartOfLast := token[0] == '.' || e.lead == "]" // a method, or a type such as []byte
	switch {
	case token == "(", token == "[", token == "{":
		if !e.openBracket(token) {
			return false
		}
	case token == ")", token == "]", token == "}":
		if token != e.top().closer {
			return false
		}
		e.open, isOperand = e.open[:len(e.open)-1], true
	case token == "," && e.top().isList:
		e.top().position = max(e.top().position, inCall)
	case isNested:
	case HasMarker(token): // what follows was read with the secret in its place
		return false
	case isOperand && e.followsOperand && !isPartOfLast, !isWord && !isConcatenation && !joinsOperands(token):
		return false
	}
	isInConcatenation := isConcatenation || isWord && isOperand
	isMereMark := token == "$" || token == `\`
	e.isJoining = e.isJoining && (isInConcatenation || isMereMark)
	e.followsOperand = isOperand
	e.follow(token)
	return true
}

// follow notes what a token means for the literals after it.
func (e *expression) follow(token string) {
	e.hasBranches = e.hasBranches || slices.Contains([]string{"if", "match", "switch", "when"}, token)
	isLabel := token == ":" && e.top().ternaries == 0
	switch {
	case token == "?":
		e.top().ternaries++
	case token == ":" && !isLabel:
		e.top().ternaries--
	case slices.Contains(conditionWords, token):
		e.isTesting = true
	case token == "{", token == "then", token == "else":
		e.isTesting = false
	}
	opensDefault := token == "(" && isDefaultName(e.lead)
	if !isLabel && !opensDefault && !slices.Contains([]string{"=", `\`}, token) {
		e.lead, e.followsKey = token, e.followsKey && token == ","
	}
}

func joinsOperands(token string) bool {
	return len(token) > 1 || strings.ContainsAny(token, `?:!*$@\`)
}

// comment passes one, as far as a double quote, which may end a string that quotes the code.
func (e *expression) comment() (found, isWhole bool) {
	opening := e.take("// ", "# ", "/*")
	for opening != "" && e.at < len(e.text) {
		if ahead := e.cursor; ahead.quote() == '"' {
			e.lead = "if" // a literal here is no value
			return true, false
		}
		ahead := e.cursor
		if endsLine := opening != "/*" && ahead.lineBreak(); endsLine || e.take("*/") != "" {
			break
		}
		e.at = max(e.at+1, skipBackslashes(e.text, e.at))
	}
	return opening != "", true
}

// token passes a name with its dots, an operator or one byte.
func (e *expression) token() string {
	start := e.at
	if e.take(longOperators...) != "" {
		return e.text[start:e.at]
	}
	for e.at = (base64URL | dot).skip(e.text, e.at); e.at > start && e.take("::") != ""; {
		e.at = (base64URL | dot).skip(e.text, e.at)
	}
	e.at = max(e.at, start+1)
	return e.text[start:e.at]
}

// openBracket says what the literals in a bracket are. It reports false for the body of a function, which is no part of the value.
func (e *expression) openBracket(opener string) bool {
	b := bracket{closer: closers[opener], position: e.top().position}
	mayOpenBlock := e.hasBranches || e.lead == ")" || e.lead == "=>"
	switch {
	case opener == "{" && mayOpenBlock:
		ahead := e.cursor
		ahead.spaces()
		ahead.lineBreak()
		ahead.take("return ")
		if !e.hasBranches && !ahead.startsLiteral() {
			return false
		}
	case opener == "[" && e.followsOperand:
		b.position = asKey
	case opener != "(":
		b.position, b.isList = max(b.position, inCall), true
	case isDefaultName(e.lead):
	case e.followsOperand:
		b.isList, b.isLookup = true, namesLookup(e.lead)
		b.position = max(b.position, asArgument)
		if isOption := e.lead[0] == '.'; b.isLookup || isOption || e.isTesting { // the method of a result, as in digest("hex")
			b.position = max(b.position, inCall)
		}
	case slices.Contains(conditionWords, e.lead):
		b.position = max(b.position, inCall)
	}
	e.open = append(e.open, b)
	return true
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// namesLookup reports whether a function's name, or its owner's, has such a word.
// A variable's from names a table, where a type's converts.
func namesLookup(name string) bool {
	isQuery := lower.at(name, 0) && strings.HasSuffix(name, ".from")
	if strings.HasSuffix(name, ".GetBytes") { // .NET's conversion
		return false
	}
	return isQuery || slices.ContainsFunc(words.Split(words.SplitCamelCase(name)), func(word string) bool {
		return slices.Contains(lookupWords, strings.TrimSuffix(word, "s")) || slices.Contains(lookupWords, word) || words.HasAnyPrefix(word, lookupStarts...)
	})
}

func isDefaultName(token string) bool {
	last := token[strings.LastIndexByte(token, '.')+1:]
	return token != "or" && slices.ContainsFunc(defaultNames, func(name string) bool { return strings.EqualFold(last, name) })
}

// afterLiteral is the lead that a literal leaves.
const afterLiteral = `"`

// addLiteral notes the literal that has just been passed, and reports whether the expression goes on.
func (e *expression) addLiteral(pieces []span, isAttached bool) bool {
	isAdjacent := e.followsOperand && e.lead == afterLiteral
	mayBeCommand := len(e.open) == 1 && !e.isStatement
	if isNextWord := mayBeCommand && isAdjacent && !isAttached; isNextWord || pieces == nil {
		return false
	}
	switch p := e.positionOfLiteral(); {
	case p == asKey:
		e.isJoining = false
	case e.isJoining && (isAdjacent || slices.Contains(concatenations, e.lead)):
		last := &e.literals[len(e.literals)-1]
		last.pieces = append(last.pieces, pieces...)
	default:
		e.literals, e.isJoining = append(e.literals, literal{pieces, p}), true
		if ahead := e.cursor; ahead.nextAddedLine() { // a diff has the new value below the old one
			ahead.spaces()
			if added, _ := ahead.literal(); added != nil {
				e.literals = slices.Insert(e.literals, len(e.literals)-1, literal{added, p})
			}
		}
	}
	text := e.text[pieces[0].start:pieces[0].end]
	isVariable := isName(text) && text == strings.ToUpper(text) && !HasMarker(text)
	e.lead, e.followsOperand, e.followsKey = afterLiteral, true, isVariable || e.top().isLookup && mayNameSecret(text)
	return true
}

// positionOfLiteral says what the literal that has just been passed is to the expression.
func (e *expression) positionOfLiteral() position {
	top, ahead := e.top(), e.cursor
	ahead.spaces()
	isCompared := slices.Contains(comparisons, e.lead) || ahead.take(comparisons...) != ""
	isLabel := ahead.take("=>", "->", "=") != "" || top.closer == "}" && ahead.take(":") != ""
	followsName := base64URL.at(e.lead, len(e.lead)-1) && !slices.Contains(joiningWords, e.lead) && e.lead != "return"
	switch {
	case top.position == asKey, isCompared, isLabel:
		return asKey
	case isDefaultName(e.lead), e.followsKey && e.lead == ",":
		return asResult
	case followsName, slices.Contains(conditionWords, e.lead):
		return max(top.position, inCall)
	default:
		return top.position
	}
}

// variableDefault returns the default of the variable at i, which shells write as ${NAME:-default} and Spring as ${name:default}.
func variableDefault(s string, i int) (v value, found bool) {
	if !strings.HasPrefix(s[i:], "${") {
		return value{}, false
	}
	c := cursor{s[:min(len(s), i+nearBytes)], i}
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
