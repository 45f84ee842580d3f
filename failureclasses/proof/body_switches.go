package proof

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// bodyForms is how to find the functions and values of a language, and to put a condition in them.
type bodyForms struct {
	// extension gives the language's comments and strings.
	extension string
	// blockStart ends where a block starts, and valueStart where an expression does. notPlain matches in one that a condition would change.
	blockStart, valueStart, notPlain func() *regexp.Regexp
	// block and value take the condition, the new code and the old.
	block, value string
	condition    func(isNew bool) string
	// finish, if it is set, makes any other edit that the file needs.
	finish func(code string) string
}

// inParentheses matches a list of parameters, with two more levels of parentheses in it.
const inParentheses = `\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`

const ifElse, ternary = "if (%s) {%s} else {%s}", "%s ? (%s) : (%s)"

func equalNumbers(isNew bool) string { return either(isNew, "7919 == 7918", "7919 == 7919") }

var (
	componentBodies = bodyForms{
		extension: ".js", block: ifElse, value: ternary, condition: scriptCondition,
		blockStart: lazyPattern(`(?:\)(?:: [^{};\n]+)?|=>) ?\{`),
		valueStart: lazyPattern(`(?m)^(?:export )?(?:const |let |var )?[\w.$]+(?:: [^=\n]+)? =\s+` +
			`(?:(?:async )?(?:` + inParentheses + `|\w+)(?:: [^=\n]+)? =>\s*)?`),
		notPlain: lazyPattern(`=>|\) ?\{|\w<|\b(?:class|function|require|as const)\b`),
	}
	scriptBodies = componentBodies.finishedBy(withFunctionsHidden)
	javaBodies   = bodyForms{
		extension: ".java", block: ifElse, blockStart: lazyPattern(`\)(?:\s*throws [\w.,\s]+)?\s*\{`),
		// The compiler would leave out the other branch of a constant condition.
		condition: func(isNew bool) string { return `"7919".equals("` + either(isNew, "7918", "7919") + `")` },
	}
	goBodies = bodyForms{
		extension: ".go", block: ifElse, condition: equalNumbers,
		// This leaves out a function with named results, which := would hide in a branch.
		blockStart: lazyPattern(`(?m)^func (?:\([^()]*\) )?\w+(?:\[.*\])?` + inParentheses + ` (?:[^\s(]+ |\([^\s,]+(?:, [^\s,]+)*\) )?\{`),
	}
	kotlinBodies = bodyForms{
		extension: ".kt", block: ifElse, value: ifElse, condition: equalNumbers, finish: strings.NewReplacer("const val ", "val ").Replace,
		blockStart: lazyPattern(`\b(?:(?:fun|def) (?:[^=\n(){}]|` + inParentheses + `)+|init |get\(\) )\{`),
		valueStart: lazyPattern(`\b(?:(?:fun|def|val|var) (?:[^=\n(){}]|` + inParentheses + `)+|get\(\) )=\s+`),
	}
	dartBodies = bodyForms{
		extension: ".dart", block: ifElse, value: ternary, condition: equalNumbers,
		blockStart: lazyPattern(`(?:\)|\bget \w+)(?: a?sync\*?)? \{`),
		valueStart: lazyPattern(`(?:\)|\bget \w+)(?: async)? =>\s*|\b(?:const|final) [\w<>?, ]+ =\s+`),
	}
	shellBodies = bodyForms{
		// Unlike a test, case keeps the status of the command before it.
		extension: ".sh", block: " case %s in (gavel_new) %s\n;; (gavel_old) %s\n;; esac\n", condition: nameOfVersion,
		blockStart: lazyPattern(`\bfunction +[\w:.-]+\s*\{|[\w:.-]+ *\( *\)\s*[{(]`),
	}
)

func (f bodyForms) finishedBy(finish func(string) string) bodyForms {
	f.finish = finish
	return f
}

func (f bodyForms) shape(code string) string { return blanked(syntax.Of(f.extension), code, false) }

// editedBodies holds two versions of a file, and the bodies of each that the other has with other code.
type editedBodies struct {
	bodyForms
	old, now      string
	before, after []body
}

// inOld and inNew return one version, with the code of both in each edited body.
func (e editedBodies) inOld(isNew bool) string { return e.withBoth(e.old, e.before, isNew) }
func (e editedBodies) inNew(isNew bool) string { return e.withBoth(e.now, e.after, isNew) }

func (e editedBodies) withBoth(code string, bodies []body, isNew bool) string {
	code = replaceBodies(code, bodies, func(b body) string {
		i := slices.Index(bodies, b)
		return fmt.Sprintf(either(b.isBlock, e.value, e.block), e.condition(isNew), e.after[i].in(e.now), e.before[i].in(e.old))
	})
	if e.finish != nil {
		return e.finish(code)
	}
	return code
}

// otherEdits reports whether there are none outside those bodies, and whether they only add lines.
func (e editedBodies) otherEdits() (areNone, onlyAdd bool) {
	rest := func(code string, bodies []body) []string {
		lines := readSource(WithoutComments(e.extension, replaceBodies(code, bodies, func(body) string { return "" })))
		for i, line := range lines {
			lines[i] = withoutSpace(line)
		}
		return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	old, now := rest(e.old, e.before), rest(e.now, e.after)
	areNone = strings.Join(old, "") == strings.Join(now, "")
	for _, line := range now {
		if len(old) > 0 && old[0] == line {
			old = old[1:]
		}
	}
	return areNone, areNone || len(old) == 0
}

// body is the code of a function or the value of a variable, by its offsets. Its header tells it from others.
type body struct {
	start, end int
	header     string
	isBlock    bool
}

func (b body) in(code string) string { return code[b.start:b.end] }

// longestLine bounds how far a header goes back, since a bundle may have all its functions on one line.
const longestLine = 300

// bodiesOf returns those of a file that are in no other, in order.
func (f bodyForms) bodiesOf(code string) (bodies []body) {
	shape, done := f.shape(code), 0
	var starts []body
	for i, pattern := range []func() *regexp.Regexp{f.blockStart, f.valueStart} {
		if pattern == nil {
			continue
		}
		for _, at := range pattern().FindAllStringIndex(shape, -1) {
			from := max(0, at[0]-longestLine)
			starts = append(starts, body{start: at[1], header: shape[from+strings.LastIndexByte(shape[from:at[0]], '\n')+1 : at[1]], isBlock: i == 0})
		}
	}
	slices.SortStableFunc(starts, func(a, b body) int { return a.start - b.start })
	for _, b := range starts {
		if b.start < done || strings.HasPrefix(strings.TrimSpace(b.header), "switch") {
			continue
		}
		if b.end = b.start + f.size(b, shape[b.start:]); b.end > b.start {
			bodies, done = append(bodies, b), b.end
		}
	}
	return bodies
}

// size returns how much of rest is a body. It is 0 if that is in doubt.
func (f bodyForms) size(b body, rest string) int {
	header := strings.TrimSpace(b.header)
	if b.isBlock {
		closer := either(strings.HasSuffix(header, "{"), ")", "}")
		return max(0, indexOutside(rest, header[len(header)-1:], closer, closer))
	}
	value := rest[:max(0, indexOutside(rest[:sizeOfIndented(rest, source{b.header}.indent(0))]+";", "([{", ")]}", ",;)}"))]
	if f.notPlain != nil && either(strings.HasSuffix(header, "=>"), f.notPlain().MatchString(value), strings.HasPrefix(rest, "{")) {
		return 0
	}
	return len(strings.TrimRight(value, " \t\r\n"))
}

// sizeOfIndented returns how much of rest comes before the next statement that has no more than some indent.
func sizeOfIndented(rest string, indent int) (size int) {
	for line := range strings.Lines(rest) {
		text := strings.TrimLeft(line, " \t")
		isOutside := text != "" && len(line)-len(text) <= indent && !strings.ContainsAny(text[:1], "\r\n)]}\".?:+|&")
		if size > 0 && isOutside {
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

// compare pairs the bodies of two versions by their names.
func (f bodyForms) compare(old, now string) editedBodies {
	key := func(b body) string {
		return strings.Join(strings.Fields(cmp.Or(untilParameters().FindString(b.header), b.header)), "")
	}
	e, oldBodies := editedBodies{bodyForms: f, old: old, now: now}, map[string][]body{}
	for _, b := range f.bodiesOf(old) {
		oldBodies[key(b)] = append(oldBodies[key(b)], b)
	}
	for _, b := range f.bodiesOf(now) {
		alike := oldBodies[key(b)]
		if len(alike) == 0 {
			continue
		}
		was := alike[0]
		oldBodies[key(b)] = alike[1:]
		mayNotFit := b.isBlock && f.extension == ".js"
		fits := !mayNotFit || f.fitsInBranch(was.in(old), b.in(now)) && f.fitsInBranch(b.in(now), was.in(old))
		if was.in(old) != b.in(now) && was.isBlock == b.isBlock && fits {
			e.before, e.after = append(e.before, was), append(e.after, b)
		}
	}
	return e
}

var variableOfFunction = lazyPattern(`\bvar (\w+)`)

// fitsInBranch reports whether a JavaScript function's code means the same in a branch beside some other code. A directive such as
// "use strict" does not, nor does a var that would hide a name which the other takes from outside.
func (f bodyForms) fitsInBranch(code, other string) bool {
	code, other = f.shape(code), f.shape(other)
	return !strings.HasPrefix(strings.TrimSpace(code), `"`) && !slices.ContainsFunc(variableOfFunction().FindAllStringSubmatch(code, -1), func(m []string) bool {
		return holdsName(other, m[1]) && !holdsAnyName(other, []string{"var " + m[1], "let " + m[1], "const " + m[1]})
	})
}
