package proof

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// role is a set of the things that code does with a name. A local variable has none, nor has a string that is only a value.
type role uint8

const (
	// read is for a field, a key, a flag or a variable of the environment whose value is taken: x.name, x["name"], $NAME.
	read role = 1 << iota
	// given is for one that is given a value: {name: 1}, f(name=1), x.name = 1, --name.
	given
	// declared is for a function, a class, or a value of a module or a class.
	declared
	// stored is for one that is given its value other than in the arguments of a call, as the field of a result is.
	stored
	// mentioned is for any other word of the code, and assigned for one that is given a value.
	mentioned
	assigned

	// public are the roles in which a name passes between the code and those who use it.
	public = read | given | declared
)

// lookups and setters are the functions that take the name of a field, a key, a flag or a variable as a string.
var (
	lookups = []string{
		"get", "Get", "pop", "fetch", "has", "hasOwn", "hasOwnProperty", "toHaveProperty", "getattr", "hasattr", "getenv", "Getenv", "LookupEnv", "var",
		"patch", "object", "Lookup", "Bool", "BoolP", "BoolVar", "BoolVarP", "StringP", "StringVar", "StringVarP", "IntVar", "IntVarP",
	}
	setters = []string{"set", "Set", "setattr", "setitem", "setenv", "Setenv", "stubEnv", "env", "set_var"}
)

// standardObjects have members that are never the project's, whatever it names its own functions.
var standardObjects = []string{"Math", "JSON", "Object", "Array", "Number", "String", "Date", "Promise", "Buffer", "math", "assert"}

var (
	// standardFields are those that errors and collections have without any fix.
	standardFields = []string{"name", "message", "code", "cause", "stack", "value", "args", "type", "length", "size"}
	// standardInputs are the fields that a test sets in one of the language's own values, and that old code may have overlooked.
	standardInputs = []string{"tzinfo", "fold", "microsecond", "errno", "code", "cause", "ps1", "ps2", "frozen", "_MEIPASS", "isatty", "isTTY"}
)

// comparisons are parts of the names of the functions that compare a value with the expected one.
var comparisons = []string{"equal", "match", "eql", "contain", "include"}

var (
	scriptExtensions   = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"}
	compiledExtensions = []string{".go", ".rs", ".java", ".kt", ".scala", ".swift", ".cs", ".c", ".h", ".cc", ".cpp", ".hpp"}
	constructors       = []string{"constructor", "__init__", "initialize", "__construct"}
)

// IsScript reports whether a file is JavaScript or TypeScript.
func IsScript(file string) bool { return slices.Contains(scriptExtensions, path.Ext(file)) }

func isCompiled(file string) bool { return slices.Contains(compiledExtensions, path.Ext(file)) }

// isProgram reports whether a file is in a language whose ways to use a name the reader knows.
func isProgram(file, content string) bool {
	return importsByName(file) || isCompiled(file) || isShell(file, content)
}

// moduleOf returns the name of a file without its extension.
func moduleOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// names is what some code does with names.
type names struct {
	roles map[string]role
	// quoted holds the names that have a public role inside a string, where no compiler checks that they exist.
	quoted map[string]bool
	// parameters holds the longest list of parameters of each function, or of a class's constructor.
	parameters map[string][]tokens
	// arguments holds the most arguments that each function is given by position.
	arguments map[string]int
}

func newNames() names {
	return names{map[string]role{}, map[string]bool{}, map[string][]tokens{}, map[string]int{}}
}

func namesOf(file, content string) names {
	n := newNames()
	n.add(file, content)
	return n
}

func (n names) has(name string, r role) bool { return n.roles[name]&r != 0 }

// with returns the names that have a role, sorted.
func (n names) with(r role) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.roles)), func(name string) bool { return !n.has(name, r) })
}

func (n names) add(file, content string) {
	content = withoutImportedNames(file, content)
	code, inStrings := readTokens(file, content)
	(&nameReader{names: n, tokens: code, hasShorthand: IsScript(file)}).read()
	for _, inner := range inStrings {
		(&nameReader{names: n, tokens: inner, inString: true}).read()
	}
	classIndent := -1
	for lines, i := readSource(content), 0; i < len(lines); i++ {
		if lines.indent(i) == 0 && lines.trimmed(i) != "" {
			classIndent = -1
		} else if i > 0 && strings.Contains(" "+lines[i-1], " class ") {
			classIndent = lines.indent(i)
		}
		if name := declaredBy(lines[i]); name != "" && (lines.indent(i) == 0 || lines.indent(i) == classIndent) {
			n.roles[name] |= declared
		}
	}
}

// nameReader adds the names in some tokens.
type nameReader struct {
	names
	tokens
	// hasShorthand is set where {name} gives or reads a field.
	hasShorthand, inString bool
	// open holds the indices of the brackets that are open, and class is the last that was declared.
	open  []int
	class string
	// bodyStart is the index after the parameters of the last function that was declared.
	bodyStart int
}

func (r *nameReader) read() {
	for i, token := range r.tokens {
		name, roles := strings.Trim(token, `"${`), role(0)
		switch {
		case r.opens(i):
			r.open = append(r.open, i)
		case r.closes(i):
			r.open = r.open[:max(0, len(r.open)-1)]
		case name == "":
		case strings.HasPrefix(name, "--"):
			name, roles = name[2:], read|given
		case token[0] == '$' && name == strings.ToUpper(name):
			roles = read
		case token[0] == '"':
			roles = r.rolesOfString(i)
		case r.isWord(i):
			roles = r.addFunction(i) | r.rolesOfWord(i)
		}
		if roles&given != 0 && !strings.HasPrefix(token, "--") && !r.isInArguments() {
			roles |= stored
		}
		r.roles[name] |= roles
		if roles&public != 0 && (r.inString || !r.isWord(i)) {
			r.quoted[name] = true
		}
	}
}

// bracket returns the index of the innermost bracket that is open, or -1.
func (r *nameReader) bracket() int {
	if len(r.open) == 0 {
		return -1
	}
	return r.open[len(r.open)-1]
}

// isInArguments reports whether the open brackets are those of a call that is no comparison, or of a value that is written in one.
func (r *nameReader) isInArguments() bool {
	for _, open := range slices.Backward(r.open) {
		if r.is(open, "(") {
			return r.isWord(open-1) && !words.ContainsAny(strings.ToLower(r.at(open-1)), comparisons...)
		}
		if !r.is(open-1, "(", ",", ":", "[") {
			break
		}
	}
	return false
}

func (r *nameReader) startsItem(i int) bool {
	return r.bracket() == i-1 || r.bracket() >= 0 && r.is(i-1, ",")
}

// readOrGiven returns the role of a field, given the index after it.
func (r *nameReader) readOrGiven(next int) role {
	if r.is(next, "=") {
		return given
	}
	return read
}

func (r *nameReader) rolesOfString(i int) role {
	followsValue := r.closes(i-2) || r.isWord(i-2) && !r.is(i-2, "in", "of", "return")
	switch caller := r.bracket() - 1; {
	case followsValue && r.is(i-1, "[") && r.is(i+1, "]"):
		return r.readOrGiven(i + 2)
	case r.is(i+1, "in"), r.is(caller, lookups...):
		return read
	case r.is(caller, setters...) && r.is(i+1, ","), r.startsItem(i) && r.is(i+1, ":", "=>"):
		return given
	}
	return 0
}

func (r *nameReader) rolesOfWord(i int) role {
	isShorthand := r.hasShorthand && r.is(r.bracket(), "{") && r.is(i+1, ",", "}", "=")
	switch {
	case r.is(i-1, ".") && r.is(i-2, standardObjects...):
		return 0
	case r.is(i-1, ".", "?.", "@"):
		return r.readOrGiven(i + 1)
	case r.startsItem(i) && isShorthand:
		// The braces are either a value or a pattern that takes one apart.
		if _, next := r.items(r.bracket()); i < r.bodyStart || r.is(next, "=") {
			return read
		}
		return given
	case i < r.bodyStart:
		return assigned
	case r.startsItem(i) && r.is(i+1, ":", "="), r.is(i+1, "=") && r.at(i) == strings.ToUpper(r.at(i)):
		return given | assigned
	case r.is(i+1, "=", "=>"), r.is(i-1, "for", "as", "const", "let", "var"):
		return assigned
	}
	return mentioned
}

// addFunction records the function that the word at an index declares or calls, if it does either.
func (r *nameReader) addFunction(i int) role {
	name := r.at(i)
	if r.is(i-1, "class") {
		r.class = name
		return declared
	}
	if parameters, next, isDeclared := r.parametersOf(i); isDeclared {
		if slices.Contains(constructors, name) {
			name = r.class
		}
		parameters = slices.DeleteFunc(parameters, func(p tokens) bool { return p.is(0, "self", "cls", "this", "/") })
		if old, isKnown := r.parameters[name]; !isKnown || len(parameters) > len(old) {
			r.parameters[name] = parameters
		}
		r.bodyStart = next
		return declared
	}
	if r.is(i+1, "(") {
		arguments, _ := r.items(i + 1)
		r.arguments[name] = max(r.arguments[name], len(slices.DeleteFunc(arguments, func(a tokens) bool { return a.is(1, "=") })))
	}
	return 0
}
