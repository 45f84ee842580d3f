package commandfiles

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// language says how the scripts of one language load other code.
type language struct {
	// extensions starts with the one that a module has.
	extensions []string
	// interpreter matches a program that runs the language.
	interpreter *regexp.Regexp
	// imports returns what some code loads, or a command that holds code of the language.
	imports func(code string) []module
	// computedImport matches code that loads a module whose name it may work out as it runs.
	computedImport *regexp.Regexp
	// variables start the names of those that make the interpreter load code, or say where it is.
	variables []string
	// pathVariable lists directories of modules.
	pathVariable string
}

// module is what one import loads.
type module struct {
	// path has slashes, and starts with a dot if it is from the script's directory.
	path string
	// isNeeded is set if it must be a file somewhere, and not a name inside one.
	isNeeded bool
}

var languages = sync.OnceValue(func() []language {
	re := regexp.MustCompile
	return []language{
		{
			[]string{".py"}, re(`\b(?:python|pypy)[\d.]*t?\b`), pythonImports,
			re(`\b(?:import_module|__import__|runpy|spec_from_\w+|Source\w+Loader|load_source|load_entry_point|resolve_name|addsitedir)\b|(?m:^|[^\w.])exec\(`),
			[]string{"PYTHON", "PYENV_VERSION", "ASDF_PYTHON", "UV_PROJECT"}, "PYTHONPATH",
		},
		{
			[]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, re(`\b(?:node|nodejs|tsx|ts-node|bun|deno)\b`),
			importsMatching(`(?m)(?:(?:\b(?:import|export)\b|})[^"';]*\bfrom\s*|\bimport *|\b(?:require|import)\(\s*)["']([^"'\s]+)["']`,
				`(?:^|(?:\b(?:node|tsx|bun)\b|NODE_OPTIONS)[^|;\n]*?[ ="'])(?:-r|--require|--import|--loader)[ =]["']?([^"'\s]+)`),
			re(`\b(?:require|import)\(\s*(?:[^"'\s)]|["'][^"'\n]*["']\s*[^,)\s])`), []string{"NODE_OPTIONS", "NODE_PATH"}, "NODE_PATH",
		},
		{
			[]string{".rb"}, re(`\bruby[\d.]*\b`),
			importsMatching(`\b(?:require|require_relative|load)[ (]+["']([^"'\s#]+)["']`, `(?:^|(?:\bruby\b|RUBYOPT)[^|;\n]*?[ ="'])-r *([\w./-]+)`),
			re(`(?m)(?:^|[;{|])\s*(?:require|require_relative|load)[ (]+(?:[^"' (]|"[^"\n]*#)|\bautoload\b`), []string{"RUBY"}, "RUBYLIB",
		},
		{
			[]string{".pm", ".pl"}, re(`\bperl[\d.]*\b`),
			importsMatching(`(?m)(?:^|[;{"'])\s*(?:use|require) +([A-Z][\w:]*)`, `\buse +(?:parent|base)\b\W*(?:qw\W+)?([A-Z][\w:]*)`, `(?:^|[ ="'])-[Mm]([A-Z][\w:]*)`),
			re(`\brequire +[$"]|\beval +"(?:use|require)|\bModule::(?:Load|Runtime)`), []string{"PERL5"}, "PERL5LIB",
		},
		{
			[]string{".php"}, re(`\bphp[\d.]*\b`), importsMatching(`\b(?:require|include)(?:_once)?[ (]*["']([^"'\s]+)["']`),
			re(`\b(?:require|include)(?:_once)?[ (]*\$|autoload`), []string{"PHPRC", "PHP_INI"}, "",
		},
	}
})

// languageOf returns the language that has an extension, or nil.
func languageOf(extension string) *language {
	for i, l := range languages() {
		if slices.Contains(l.extensions, extension) {
			return &languages()[i]
		}
	}
	return nil
}

// filesOf returns the paths that a module may have, from a directory where modules are.
func (l *language) filesOf(module string) []string {
	if l == languageOf(".py") {
		return []string{module + ".py", module + "/__init__.py"}
	}
	stem := strings.TrimSuffix(module, ".js") // TypeScript names its files as they are once compiled
	names := []string{module, stem + ".json"}
	for _, extension := range l.extensions {
		names = append(names, stem+extension, stem+"/index"+extension)
	}
	return names
}

// importsMatching reads imports with patterns whose one group is a module's name.
func importsMatching(patterns ...string) func(string) []module {
	all := regexp.MustCompile(strings.Join(patterns, "|"))
	return func(code string) (modules []module) {
		for _, match := range all.FindAllStringSubmatch(code, -1) {
			name := strings.ReplaceAll(strings.Join(match[1:], ""), "::", "/")
			modules = append(modules, module{name, packageName().MatchString(name)})
		}
		return modules
	}
}

var (
	// packageName matches the name of a module that is no path, alias or address.
	packageName  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^@?\w[\w./-]*$`) })
	pythonImport = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^|[;:"']|-c )[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|[^;"'\n]*)`)
	})
	pythonName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*([\w.]+|\*)(?: +as +\w+)?\s*$`) })
	// moduleOption matches the module of "python -m", whether Python is named or is in a variable.
	moduleOption = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:py\w*[\d.]*}?|executable|uv run)(?:[\s,"']+-[^m\s]\S*)*[\s,"']+-\w?m[\s,"']*([\w.]+)`)
	})
)

func pythonImports(code string) (modules []module) {
	code = strings.NewReplacer("\\\n", " ", "\\\r\n", " ", `\n`, "\n").Replace(code)
	for _, match := range pythonImport().FindAllStringSubmatch(code, -1) {
		mayBeOptional := strings.HasPrefix(match[0], " ") && strings.Contains(code, "except ImportError")
		for item := range strings.SplitSeq(strings.Trim(match[2], "(), \t\r\n"), ",") {
			name := pythonName().FindStringSubmatch(item)
			if name == nil { // it is prose, or another language
				break
			}
			for _, m := range pythonModules(match[1], name[1]) {
				m.isNeeded = m.isNeeded && !mayBeOptional
				modules = append(modules, m)
			}
		}
	}
	for _, match := range moduleOption().FindAllStringSubmatch(code, -1) {
		modules = append(modules, pythonModules(match[1], "__main__")...)
	}
	return modules
}

// pythonModules returns what "from FROM import NAME" loads, after the packages that hold it. Either may be "".
func pythonModules(from, name string) (modules []module) {
	absolute, at := strings.TrimLeft(from, "."), ""
	if dots := len(from) - len(absolute); dots > 0 {
		at = "./" + strings.Repeat("../", dots-1)
	}
	for part := range strings.FieldsFuncSeq(absolute+"."+name, func(r rune) bool { return r == '.' }) {
		modules = append(modules, module{at + part, at == ""})
		at += part + "/"
	}
	return modules
}

// standardModules has lines of an extension, and modules that come with that language.
//
//go:embed standard_modules.txt
var standardModules string

func (l *language) isStandard(m module) bool {
	top, _, _ := strings.Cut(m.path, "/")
	for line := range strings.Lines(standardModules) {
		if names := strings.Fields(line); slices.Contains(l.extensions, names[0]) && slices.Contains(names[1:], top) {
			return true
		}
	}
	return false
}
