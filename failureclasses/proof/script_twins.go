package proof

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// scriptTwins chooses inside each edited function and constant of JavaScript or TypeScript, since a module's imports and exports
// cannot be chosen as it runs. A function's own text is then the same in both trees too.
func scriptTwins(_ quoting, file, old, now string) twins {
	oldBodies, bodies := editedBodies(old, now)
	oldCode := func(b body) string {
		was := oldBodies[slices.Index(bodies, b)]
		return old[was.start:was.end]
	}
	both := inOneFile(file, func(isNew bool) string {
		return replaceBodies(now, bodies, func(b body) string {
			form := either(b.isBlock(), "%s ? (%s) : (%s)", "if (%s) {%s} else {%s}")
			return fmt.Sprintf(form, scriptSwitch(isNew), now[b.start:b.end], oldCode(b))
		})
	})
	rest := func(code string, bodies []body) string {
		return withoutSpace(WithoutComments(".js", replaceBodies(code, bodies, func(body) string { return "" })))
	}
	if rest(old, oldBodies) != rest(now, bodies) {
		both.partlyUndone = replaceBodies(now, bodies, oldCode)
	}
	return both
}

// scriptSwitch is an expression that no type checker knows the value of.
func scriptSwitch(isTrue bool) string {
	return "/gavel_on|gavel_off./.test('gavel_" + either(isTrue, "off", "on") + "')"
}

func scriptShape(code string) string { return blanked(syntax.Of(".js"), code, false) }

// inParentheses matches a list of parameters, with two more levels of parentheses in it.
const inParentheses = `\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`

// These end where a block starts, where an arrow function's expression does, and where a value does.
var (
	blockStart = lazyPattern(`(?:\)(?:: [^{};\n]+)?|=>) ?\{`)
	valueStart = lazyPattern(`(?m)^(?:export )?(?:const |let |var )?[\w.$]+(?:: [^=\n]+)? =\s+` +
		`(?:(?:async )?(?:` + inParentheses + `|\w+)(?:: [^=\n]+)? =>\s*)?`)
	// notPlainValue matches in a value that has a function, a list of types or an import, which a condition would change.
	notPlainValue = lazyPattern(`=>|\) ?\{|\w<|\b(?:class|function|require|as const)\b`)
)

// body is the code of a function or the value of a variable, by its offsets. Its header tells it from others.
type body struct {
	start, end int
	header     string
}

func (b body) isBlock() bool { return strings.HasSuffix(b.header, "{") }

// longestLine bounds how far a header goes back, since a bundle may have all its functions on one line.
const longestLine = 300

// bodiesOf returns those of a file that are in no other, in order.
func bodiesOf(code string) (bodies []body) {
	shape, done := scriptShape(code), 0
	starts := append(blockStart().FindAllStringIndex(shape, -1), valueStart().FindAllStringIndex(shape, -1)...)
	slices.SortStableFunc(starts, func(a, b []int) int { return a[1] - b[1] })
	for _, at := range starts {
		from := max(0, at[0]-longestLine)
		b := body{start: at[1], header: shape[from+strings.LastIndexByte(shape[from:at[0]], '\n')+1 : at[1]]}
		if b.start < done || strings.HasPrefix(strings.TrimSpace(b.header), "switch") {
			continue
		}
		if b.end = b.start + b.size(shape[b.start:]); b.end > b.start {
			bodies, done = append(bodies, b), b.end
		}
	}
	return bodies
}

// size returns how much of rest is the body. It is 0 if that is in doubt.
func (b body) size(rest string) int {
	if b.isBlock() {
		return max(0, indexOutside(rest, "{", "}", "}"))
	}
	value := rest[:max(0, indexOutside(rest[:sizeOfIndented(rest)]+";", "([{", ")]}", ",;"))]
	if isArrow := strings.HasSuffix(strings.TrimSpace(b.header), "=>"); either(isArrow, notPlainValue().MatchString(value), strings.HasPrefix(rest, "{")) {
		return 0
	}
	return len(strings.TrimRight(value, " \t\r\n"))
}

// sizeOfIndented returns how much of rest comes before the next statement that is outside any block.
func sizeOfIndented(rest string) (size int) {
	for line := range strings.Lines(rest) {
		if size > 0 && !strings.ContainsAny(line[:1], " \t\r\n)]}\".?:+|&") {
			break
		}
		size += len(line)
	}
	return size
}

// indexOutside returns the index of the first of wanted that is in no brackets, or -1.
func indexOutside(text, open, closed, wanted string) int {
	depth := 0
	for i, r := range text {
		switch {
		case depth == 0 && strings.ContainsRune(wanted, r):
			return i
		case strings.ContainsRune(open, r):
			depth++
		case strings.ContainsRune(closed, r):
			depth--
		}
	}
	return -1
}

func replaceBodies(code string, bodies []body, replace func(body) string) string {
	var out strings.Builder
	done := 0
	for _, b := range slices.SortedFunc(slices.Values(bodies), func(a, b body) int { return a.start - b.start }) {
		out.WriteString(code[done:b.start] + replace(b))
		done = b.end
	}
	return out.String() + code[done:]
}

var untilParameters = lazyPattern(`^.*?\w\(`)

// editedBodies pairs the bodies of a file by their names, and returns those that differ.
func editedBodies(old, now string) (before, after []body) {
	key := func(b body) string {
		return strings.Join(strings.Fields(cmp.Or(untilParameters().FindString(b.header), b.header)), "")
	}
	oldBodies := map[string][]body{}
	for _, b := range bodiesOf(old) {
		oldBodies[key(b)] = append(oldBodies[key(b)], b)
	}
	for _, b := range bodiesOf(now) {
		alike := oldBodies[key(b)]
		if len(alike) == 0 {
			continue
		}
		oldBodies[key(b)] = alike[1:]
		was := alike[0]
		oldCode, code := old[was.start:was.end], now[b.start:b.end]
		if oldCode == code || was.isBlock() != b.isBlock() {
			continue
		}
		if !b.isBlock() || fitsInBranch(oldCode, code) && fitsInBranch(code, oldCode) {
			before, after = append(before, was), append(after, b)
		}
	}
	return before, after
}

var variableOfFunction = lazyPattern(`\bvar (\w+)`)

// fitsInBranch reports whether a function's code means the same in a branch beside some other code. A directive such as
// "use strict" does not, nor does a var that would hide a name which the other takes from outside.
func fitsInBranch(code, other string) bool {
	code, other = scriptShape(code), scriptShape(other)
	return !strings.HasPrefix(strings.TrimSpace(code), `"`) && !slices.ContainsFunc(variableOfFunction().FindAllStringSubmatch(code, -1), func(m []string) bool {
		return holdsName(other, m[1]) && !holdsAnyName(other, []string{"var " + m[1], "let " + m[1], "const " + m[1]})
	})
}
