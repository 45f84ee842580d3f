package proof

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// These match the parts of a condition.
var (
	orOperator  = lazyPattern(`\|\||\bor\b`)
	andOperator = lazyPattern(`&&|\band\b`)
	// Each match of either turns a term round.
	negation   = lazyPattern(`\b(?:not|unless|is_err|is_none)\b|\B!|!=| -z `)
	comparesNo = lazyPattern(`(?:=|\bis|\bnot) (?:(?:None|nil|null|undefined|false|False)\b|["']undefined["']|""|'')`)
	// conditionals match an expression that chooses, as Python and as C write it.
	pythonConditional = lazyPattern(`(.*) if (.*) else (.*)`)
	cConditional      = lazyPattern(`(.*) \? (.*) : (.*)`)
	leavesBlock       = lazyPattern(`\b(?:return|raise|throw|exit|continue)\b`)
)

// isOnlyInTests reports whether only tests find a condition true, and whether only tests find it false.
func isOnlyInTests(condition string, asks func(term string) bool) (whenTrue, whenFalse bool) {
	whenTrue = true
	for _, alternative := range orOperator().Split(condition, -1) {
		terms, needsTest := andOperator().Split(alternative, -1), false
		for _, term := range terms {
			turns := len(negation().FindAllString(term, -1)) + len(comparesNo().FindAllString(term, -1))
			if asks(term) {
				needsTest, whenFalse = needsTest || turns%2 == 0, whenFalse || turns%2 == 1 && len(terms) == 1
			}
		}
		whenTrue = whenTrue && needsTest
	}
	return whenTrue, whenFalse
}

// check is a statement that asks whether it is under test.
type check struct {
	// lines has all its branches. Where it lets only tests go on, it also has the rest of the block that it is in.
	lines span
	// forTests is the code there that only tests run.
	forTests string
}

// checkAt reads the statement that starts at line i.
func (s source) checkAt(i int, asks func(term string) bool) check {
	first := s.blockAt(i)
	lines := first
	for lines.end < len(s) && s.indent(lines.end) == s.indent(i) && words.HasAnyPrefix(s.trimmed(lines.end), "else", "elif", "elsif") {
		lines.end = s.blockAt(lines.end).end
	}
	for next := first.end - 1; next > i; next-- { // a brace may close one branch and open the next
		if s.indent(next) == s.indent(i) && strings.HasPrefix(s.trimmed(next), "} else") {
			first.end = next
		}
	}
	condition, then, otherwise := s[i], s.text(span{i, first.end}), s.text(span{first.end, lines.end})
	if m := pythonConditional().FindStringSubmatch(s[i]); m != nil {
		condition, then, otherwise = m[2], m[1], m[3]
	} else if m := cConditional().FindStringSubmatch(s[i]); m != nil {
		condition, then, otherwise = m[1], m[2], m[3]
	} else if !holdsAnyName(condition, []string{"if", "elif", "elsif", "unless"}) {
		return check{lines: lines}
	} else if _, whenFalse := isOnlyInTests(headOf(condition), asks); whenFalse && s.leaves(span{i, first.end}) {
		for lines.end < len(s) && (s.trimmed(lines.end) == "" || s.indent(lines.end) >= s.indent(i)) {
			lines.end++
		}
		otherwise = s.text(span{first.end, lines.end})
	}
	switch whenTrue, whenFalse := isOnlyInTests(headOf(condition), asks); {
	case whenTrue:
		return check{lines, strings.TrimPrefix(then, headOf(s[i]))}
	case whenFalse:
		return check{lines, otherwise}
	}
	return check{lines: lines}
}

// headOf returns a line up to the statement that its condition governs, if that is on the same line.
func headOf(line string) string {
	if rest, isC := strings.CutPrefix(strings.TrimSpace(line), "if ("); isC {
		if end := indexOutside(rest, "(", ")", ")"); end >= 0 && !words.HasAnyPrefix(rest[end+1:], " &&", " ||", " and", " or") {
			return line[:strings.Index(line, "if (")+len("if (")+end]
		}
	}
	return cmp.Or(untilBody().FindString(line), line)
}

var untilBody = lazyPattern(`^.*?(?:: | \{)`)

// leaves reports whether the last statement of a branch ends the function or the turn of the loop.
func (s source) leaves(branch span) bool {
	last := branch.first
	for i := branch.first + 1; i < branch.end; i++ {
		isStatement := s.indent(i) > s.indent(branch.first) && s.trimmed(i) != "" && !strings.ContainsAny(s.trimmed(i)[:1], ")]}")
		if isStatement && (last == branch.first || s.indent(i) <= s.indent(last)) {
			last = i
		}
	}
	return leavesBlock().MatchString(s[last])
}

var (
	// functionHeader matches a line that declares a function or a method.
	functionHeader = lazyPattern(`^func \(.*?\) (\w+)\(|^\s*(?:\w+ )*(?:def|func|fn|function) (\w+)|^(?:export )?const (\w+) = .*=>|^\s*(?:\w+ )*(\w+)\([^'"]*\)(?:: .*)? \{`)
	calledName     = lazyPattern(`(\w+)\(`)
	// passesNameOn matches what imports or exports names without using them.
	passesNameOn = lazyPattern(`(?m)^(?:import|export|const|module\.exports *=) *\{[\w\s,]*\}|^from \S+ import (?:\([^)]*\)|.*)|^(?:pub )?use [^;]*;`)
)

// declarationsOf returns the blocks that declare any of some functions.
func (s source) declarationsOf(functions []string) (blocks []span) {
	for i, line := range s {
		if !holdsAnyName(line, functions) {
			continue
		}
		if m := functionHeader().FindStringSubmatch(line); m != nil && slices.Contains(functions, strings.Join(m[1:], "")) {
			blocks = append(blocks, s.blockAt(i))
		}
	}
	return blocks
}

// functionsForTests returns the functions that code for tests alone calls, directly or through each other, and that no other code names.
func (m testMode) functionsForTests(files []source) (functions []string) {
	var forTests strings.Builder
	for _, lines := range files {
		for _, c := range m.checksIn(lines) {
			forTests.WriteString(c.forTests + "\n")
		}
	}
	for seen := 0; ; {
		called := map[string]bool{}
		for _, call := range calledName().FindAllStringSubmatch(forTests.String(), -1) {
			if !slices.Contains(functions, call[1]) {
				called[call[1]] = true
			}
		}
		for _, name := range slices.Sorted(maps.Keys(called)) {
			if code, isOnlyUse := onlyUsedIn(forTests.String(), name, files); isOnlyUse {
				functions = append(functions, name)
				forTests.WriteString(code)
			}
		}
		if seen == len(functions) {
			return functions
		}
		seen = len(functions)
	}
}

// onlyUsedIn returns the declarations of a function, and whether it has any and is named only in those and in some code.
func onlyUsedIn(code, function string, files []source) (declarations string, ok bool) {
	count := func(text string) int {
		return len(slices.DeleteFunc(strings.FieldsFunc(text, func(r rune) bool { return !isNamePart(r) }), func(word string) bool { return word != function }))
	}
	uses := 0
	for _, lines := range files {
		if slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, function) }) {
			outside, inside := lines.split(lines.declarationsOf([]string{function}))
			uses, declarations = uses+count(passesNameOn().ReplaceAllString(outside, "")), declarations+inside
		}
	}
	return declarations, declarations != "" && uses <= count(code)
}
