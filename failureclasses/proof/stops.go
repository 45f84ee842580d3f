package proof

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// stopping is how to keep the code of one language from running: with a stop, which is a statement that fails.
type stopping struct {
	// extension is the language's first in quotings.
	extension string
	// functions are the ways to start one. load is the start of a file, where loading a file runs it.
	functions, load []entry
	// imports matches the declarations that a file may have only while it uses them.
	imports string
}

// entry is a place at which code starts to run. The pattern ends there, in the text that blanked returns.
// The stop fails if its @ is 1, and does nothing if that is 0.
type entry struct{ pattern, stop string }

// stopMessage is what a stop fails with. No stop spells it out, so a test that prints the source does not print it.
const stopMessage = "stopped-by-gavel"

const (
	pythonStop = "if @ > 0: raise RuntimeError('stopped-by-%s' % 'gavel')\n"
	scriptStop = "if (@ > 0) throw new Error('stopped-by-' + 'gavel');"
	// The message is the output too, so that a caller which takes that for a path does not get an empty one.
	shellStop = " if [ @ -gt 0 ]; then echo stopped-by-''gavel; echo stopped-by-''gavel >&2; exit 97; fi; "
)

// inParentheses matches a list of parameters, with two more levels of parentheses in it.
const inParentheses = `\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`

var stoppings = []stopping{
	{
		extension: ".go", imports: `(?m)^package \w+\s*(?:import (?:\([^)]*\)|.*)\s*)*`,
		functions: []entry{{`(?m)^func (?:.*\n[\t)])*?.*? \{`, `if @ > 0 { panic("stopped-by-" + "gavel") };`}},
	},
	{extension: ".rs", functions: []entry{{`\bfn \w+(?:[^;{\[]|\[[^\]]*\])*\{`, `if @ > 0 { panic!(concat!("stopped-by-", "gavel")) }`}}},
	{
		extension: ".py", functions: []entry{{`\bdef \w+(?:\[.*\])?` + inParentheses + `[^:\n]*:[ \t\r]*\n\s*[ \t]`, pythonStop}},
		load: []entry{{`\A(?:(?s:.*)\bfrom __future__ import (?:\([^)]*\)|.*))?\s*`, pythonStop}},
	},
	{
		extension: ".js", load: []entry{{`\A(?:#!.*)?(?:\s*"+;?)*\s*`, scriptStop}},
		functions: []entry{
			{`(?:\)(?:: [^{};\n]+)?|=>) ?\{`, scriptStop},
			{
				`(?m)^(?:export )?(?:const |let |var )?[\w.]+ = (?:async )?(?:` + inParentheses + `|\w+)(?:: [^=\n]+)? =>\s*`,
				"@ > 0 ? (() => { throw new Error('stopped-by-' + 'gavel') })() : ",
			},
		},
	},
	{extension: ".sh", functions: []entry{{`\w ?\(\)\s*\{`, shellStop}}, load: []entry{{`\A\s*`, shellStop}}},
}

func stoppingOf(file, content string) (stopping, bool) {
	language, _ := quotingOf(file, content)
	i := slices.IndexFunc(stoppings, func(s stopping) bool { return s.extension == language.extension() })
	if i < 0 || language.isTemplate(content) {
		return stopping{}, false
	}
	return stoppings[i], true
}

// blanked returns some code with spaces for its comments and, unless it keeps them, with quotes for all of each string.
// Everything stays at its offset.
func blanked(language syntax.Language, code string, keepsStrings bool) string {
	var out strings.Builder
	for token := range language.Tokens(code) {
		switch {
		case token.Kind == syntax.Code, token.Kind == syntax.String && keepsStrings:
			out.WriteString(strings.ReplaceAll(token.Text, "\uFEFF", "   "))
		case token.Kind == syntax.String:
			out.WriteString(strings.Repeat(`"`, len(token.Text)))
		default:
			for line := range strings.Lines(token.Text) {
				text := strings.TrimSuffix(line, "\n")
				out.WriteString(strings.Repeat(" ", len(text)) + line[len(text):])
			}
		}
	}
	return out.String()
}

// body is the code of a function, by its offsets. Its header tells it from others, and stop is what to put at its start.
type body struct {
	start, end   int
	header, stop string
}

// shape returns a file as the patterns read it. A bracket in Rust's 'x' is no bracket.
func (s stopping) shape(code string) string {
	return strings.NewReplacer("'{'", `"""`, "'}'", `"""`).Replace(blanked(syntax.Of(s.extension), code, false))
}

// entriesIn returns the places at which any of entries matches, in order, with no end.
func entriesIn(shape string, entries []entry) (found []body) {
	for _, e := range entries {
		for _, at := range regexp.MustCompile(e.pattern).FindAllStringIndex(shape, -1) {
			b := body{start: at[1], header: shape[startOfLine(shape, at[0]):at[1]], stop: e.stop}
			if strings.HasSuffix(e.stop, "\n") {
				b.stop += shape[startOfLine(shape, b.start):b.start]
			}
			found = append(found, b)
		}
	}
	slices.SortStableFunc(found, func(a, b body) int { return a.start - b.start })
	return found
}

// longestLine bounds how far startOfLine looks, since a bundle may have all its functions on one line.
const longestLine = 300

func startOfLine(text string, at int) int {
	from := max(0, at-longestLine)
	return from + strings.LastIndexByte(text[from:at], '\n') + 1
}

// bodiesOf returns the functions of a file that are in no other.
func (s stopping) bodiesOf(code string) (bodies []body) {
	shape, done := s.shape(code), 0
	for _, b := range entriesIn(shape, s.functions) {
		if b.start < done {
			continue
		}
		if b.end = b.start + s.sizeOfBody(b.header, shape[b.start:]); b.end > b.start {
			bodies, done = append(bodies, b), b.end
		}
	}
	return bodies
}

// sizeOfBody returns how much of rest is a block in braces, an indented block or an expression. It is 0 if that is in doubt.
func (s stopping) sizeOfBody(header, rest string) int {
	switch {
	case strings.HasSuffix(header, "{"):
		return max(0, indexOutside(rest, "{", "}", "}"))
	case syntax.Of(s.extension).NestsByIndent:
		return len(strings.TrimRight(rest[:sizeOfIndented(header, rest)], " \t\r\n"))
	case strings.HasPrefix(rest, "{"):
		return 0
	}
	return max(0, indexOutside(rest[:sizeOfIndented(header, rest)]+";", "([{", ")]}", ",;"))
}

// sizeOfIndented returns how much of rest is in the block that the header's first line opens.
func sizeOfIndented(header, rest string) int {
	indent := source{header}.indent(0)
	size := 0
	for line := range strings.Lines(rest) {
		text := strings.TrimSpace(line)
		isOutside := text != "" && source{line}.indent(0) <= indent && !strings.ContainsAny(text[:1], ")]}")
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

func (b body) stopIf(digit string) string { return strings.Replace(b.stop, "@", digit, 1) }

// inFunctions returns a file of the fix for each of stopProbes, with a stop in each edited function, or nil if there is none.
// It also reports whether every edit is in those.
func (s stopping) inFunctions(old, now string) (versions map[Probe]string, isAll bool) {
	oldBodies, bodies := s.editedFunctions(old, now)
	if len(bodies) == 0 {
		return nil, false
	}
	nothing := func(body) string { return "" }
	withStop := func(code, digit string) func(body) string {
		return func(b body) string { return b.stopIf(digit) + code[b.start:b.end] }
	}
	stoppedOld := replaceBodies(now, bodies, func(b body) string { return withStop(old, "1")(oldBodies[slices.Index(bodies, b)]) })
	return map[Probe]string{
		Stopped:       replaceBodies(now, bodies, withStop(now, "1")),
		StoppedOld:    s.withImportsOf(old, stoppedOld),
		NotStopped:    replaceBodies(now, bodies, withStop(now, "0")),
		NotStoppedOld: replaceBodies(old, oldBodies, withStop(old, "0")),
	}, replaceBodies(old, oldBodies, nothing) == replaceBodies(now, bodies, nothing)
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

// editedFunctions pairs the functions of a file by their names, and returns those that differ.
func (s stopping) editedFunctions(old, now string) (before, after []body) {
	key := func(b body) string {
		return strings.Join(strings.Fields(cmp.Or(untilParameters().FindString(b.header), b.header)), "")
	}
	oldBodies := map[string][]body{}
	for _, b := range s.bodiesOf(old) {
		oldBodies[key(b)] = append(oldBodies[key(b)], b)
	}
	for _, b := range s.bodiesOf(now) {
		alike := oldBodies[key(b)]
		if len(alike) == 0 {
			continue
		}
		oldBodies[key(b)] = alike[1:]
		oldCode, code := old[alike[0].start:alike[0].end], now[b.start:b.end]
		// In Python, a yield makes a function a generator even behind a stop.
		changesKind := s.extension == ".py" && holdsName(s.shape(oldCode), "yield") != holdsName(s.shape(code), "yield")
		if oldCode != code && !changesKind {
			before, after = append(before, alike[0]), append(after, b)
		}
	}
	return before, after
}

// withImportsOf gives some code the imports of old, whose functions it has. It keeps its own where the fix may be in them:
// where a name stands for another package, or the packages that are imported for their effects differ.
func (s stopping) withImportsOf(old, code string) string {
	oldHeader, end := old[:s.endOfImports(old)], s.endOfImports(code)
	before, after := packagesByName(oldHeader), packagesByName(code[:end])
	if before["_"] != after["_"] {
		return code
	}
	for name, packages := range after {
		if before[name] != "" && before[name] != packages {
			return code
		}
	}
	return oldHeader + code[end:]
}

// packagesByName returns what the start of a Go file imports under each name.
func packagesByName(header string) map[string]string {
	packages := map[string]string{}
	for line := range strings.Lines(header) {
		line = strings.Trim(strings.TrimPrefix(line, "import"), " \t\r\n()")
		if strings.HasPrefix(line, "_") {
			packages["_"] += line
		} else if m := goImport().FindStringSubmatch(line); m != nil {
			packages[cmp.Or(m[1], m[3])] += m[2]
		}
	}
	return packages
}

func (s stopping) endOfImports(code string) int {
	if at := regexp.MustCompile(s.imports).FindStringIndex(s.shape(code)); at != nil {
		return at[1]
	}
	return 0
}

// atLoad returns a file of the fix for each of stopProbes, with a stop before all of its code.
// It is nil in a language that runs nothing then.
func (s stopping) atLoad(old, now string) map[Probe]string {
	if s.load == nil {
		return nil
	}
	withStop := func(code, digit string) string {
		code = withLineEnd(code)
		b := entriesIn(s.shape(code), s.load)[0]
		return code[:b.start] + b.stopIf(digit) + code[b.start:]
	}
	return map[Probe]string{Stopped: withStop(now, "1"), StoppedOld: withStop(old, "1"), NotStopped: withStop(now, "0"), NotStoppedOld: withStop(old, "0")}
}
