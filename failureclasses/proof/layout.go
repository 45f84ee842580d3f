package proof

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// layout is what a formatter may change in one language, beyond comments, indentation and blank lines.
type layout struct {
	extensions string
	// spacesAreFree is set where white space between tokens means nothing, apart from what lineEnd says.
	spacesAreFree bool
	lineEnd       lineEnd
	// hasTuples is set where a comma after the only item in brackets makes one.
	hasTuples bool
	// verbatim matches the code in which white space does count, other than strings.
	verbatim string
}

// lineEnd says when the end of a line ends a statement.
type lineEnd int8

const (
	never lineEnd = iota
	afterOperand
	outsideBrackets
	// asInJavaScript is where the statement cannot go on.
	asInJavaScript
)

// layouts lists the languages in which anything is known to be only layout. In YAML, a Makefile or a template, nothing is.
// Nor in Ruby, whose strings may start with almost any mark.
var layouts = []layout{
	{extensions: ".go", spacesAreFree: true, lineEnd: afterOperand},
	{extensions: ".py .pyi", spacesAreFree: true, lineEnd: outsideBrackets, hasTuples: true},
	{extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts", spacesAreFree: true, lineEnd: asInJavaScript},
	{extensions: ".rs", spacesAreFree: true, hasTuples: true, verbatim: "'"},
	{extensions: ".c .h .cc .cpp .cxx .hpp .cs .java .json", spacesAreFree: true, verbatim: "#"},
	{extensions: ".sh .bash .zsh .bats .kt .kts .swift .css .scss .less"},
}

// IsSameButForLayout reports whether two versions of a file are known to differ only as a formatter would make them: in comments,
// and in the white space, quotes, semicolons, commas and parentheses that mean nothing in its language.
func IsSameButForLayout(file, before, after string) bool {
	i := slices.IndexFunc(layouts, func(l layout) bool { return slices.Contains(strings.Fields(l.extensions), path.Ext(file)) })
	if i < 0 {
		return before == after
	}
	l, language := layouts[i], syntax.Of(file)
	if hasUnclearString(file, before) || hasUnclearString(file, after) {
		return before == after
	}
	before, after = WithoutComments(file, before), WithoutComments(file, after)
	old, isOldRead := l.read(language, before)
	now, isRead := l.read(language, after)
	if isOldRead && isRead {
		return slices.Equal(l.essence(old), l.essence(now))
	}
	if language.NestsByIndent {
		return before == after
	}
	return withoutIndentation(language, before) == withoutIndentation(language, after)
}

// essence returns tokens with a semicolon for each line's end that is one, and without the marks that mean nothing.
func (l layout) essence(t tokens) tokens {
	t = l.withStatementEnds(t)
	if l.lineEnd == never && !l.hasTuples {
		return t
	}
	around, isOptional := t.enclosing(), make([]bool, len(t))
	for i, token := range t {
		switch open := around[i]; token {
		case ";":
			isAfterBlock := t.is(i-1, "}") && t.isWord(i+1)
			isImplied := isAfterBlock || t.is(i+1, "}", ")", "")
			isOptional[i] = isImplied && l.lineEnd.hasOptionalSemicolons() && !t.endsHeader(i-1, around)
		case ",":
			isTrailing := t.closes(i+1) && t.endsOperand(i-1)
			isOptional[i] = isTrailing && (!l.hasTuples || !t.isTupleOfOne(open))
		case ")":
			if open >= 0 && t.onlyWraps(open, i) {
				isOptional[open], isOptional[i] = true, true
			}
		}
	}
	var kept tokens
	for i, token := range t {
		if !isOptional[i] {
			kept = append(kept, token)
		}
	}
	return kept
}

func (e lineEnd) hasOptionalSemicolons() bool { return e == afterOperand || e == asInJavaScript }

// withStatementEnds replaces each line's start by a semicolon or by nothing. In Python, the depth of the indentation follows it.
func (l layout) withStatementEnds(t tokens) (out tokens) {
	around, indents := t.enclosing(), []int{1}
	for i, token := range t {
		if !t.isLineStart(i) {
			out = append(out, token)
			continue
		}
		switch l.lineEnd {
		case afterOperand:
			if t.endsOperand(i-1) || t.is(i-1, "return") {
				out = append(out, ";")
			}
		case asInJavaScript:
			startsStatement := t.isWord(i+1) || t.is(i+1, "++", "--")
			followsOperand := t.endsOperand(i-1) || t.is(i-1, ">", ">>") // as a type may end
			mayEnd := t.is(around[i], "", "{") && followsOperand && !t.endsHeader(i-1, around)
			if t.is(i-1, endingWords...) || mayEnd && startsStatement {
				out = append(out, ";")
			}
		case outsideBrackets:
			if around[i] < 0 && i > 0 && i < len(t)-1 {
				depth, _ := slices.BinarySearch(indents, len(token))
				indents = append(indents[:depth], len(token))
				if !t.is(i-1, ":") { // a block may also start on its colon's line
					out = append(out, ";", strconv.Itoa(depth))
				}
			}
		case never:
		}
	}
	return out
}

// endsHeader reports whether a token closes the condition of a statement, which a semicolon would leave with no body.
func (t tokens) endsHeader(i int, around []int) bool {
	return t.is(i, ")") && t.is(around[i]-1, "if", "for", "while", "with", "await") && !t.is(around[i]-2, ".")
}

// isTupleOfOne reports whether a bracket has one item, and is round but no call, or square and an index.
func (t tokens) isTupleOfOne(open int) bool {
	isGroup, isIndex := t.is(open, "(") && !t.endsOperand(open-1), t.is(open, "[") && t.endsOperand(open-1)
	if isGroup || isIndex {
		items, _ := t.items(open)
		return len(items) == 1 && !t.is(open-1, "import", "!")
	}
	return false
}

// onlyWraps reports whether a pair of parentheses is around a whole value, condition or list of imports, or an arrow's one parameter.
func (t tokens) onlyWraps(open, end int) bool {
	isValue := t.is(open-1, "=", "return") && t.is(end+1, ";", "}", "")
	isCondition := t.is(open-1, "if", "elif", "while") && t.is(end+1, ":")
	isParameter := end == open+2 && t.is(end+1, "=>") && t.is(open-1, "(", ",", "=", "=>", ":", "async", "return")
	if isValue || isCondition || isParameter {
		items, _ := t.items(open)
		return len(items) == 1 && !t.is(end-1, ",")
	}
	return t.is(open-1, "import") && t.is(open-3, "from", ".")
}

// aroundLineEnd matches line ends with the white space around them, unless a backslash comes first.
var aroundLineEnd = lazyPattern(`(^|[^\\\s])[ \t]*(\r?\n)\s*`)

func withoutIndentation(language syntax.Language, content string) string {
	var out strings.Builder
	for token := range language.Tokens("\n" + content + "\n") {
		if token.Kind == syntax.String && language.CommentsInBraces && endsInsideExpression("", token.Text) {
			return content
		}
		if token.Kind == syntax.Code {
			token.Text = aroundLineEnd().ReplaceAllString(token.Text, "$1$2")
		}
		out.WriteString(token.Text)
	}
	return out.String()
}
