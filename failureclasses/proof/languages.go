package proof

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
)

// language is a programming language, with the ways to give one of its files both its old and its new code.
type language struct {
	// suffixes end the names of such files, and programs are their interpreters.
	suffixes, programs string
	// preamble matches what each file has before any other code. A file without it is a template.
	preamble string
	// inBodies chooses inside each edited function, as it runs. It is preferred, since even the compiled code is then the same.
	inBodies *bodyForms
	// inFile chooses between the whole versions. It returns nil where it cannot.
	inFile func(file, old, now string) switched
}

var languages = []language{
	{suffixes: ".go", preamble: `(?m)^package \w+ *(?://.*)?\r?\n`, inBodies: &goBodies, inFile: goSwitch},
	{suffixes: ".rs", inFile: rustSwitch},
	{suffixes: ".py .pyw", programs: "python pypy", inFile: pythonSwitch},
	{suffixes: ".sh .bash .zsh .ksh .bats", programs: strings.Join(shells, " "), inFile: shellSwitch},
	{suffixes: ".d.ts .d.mts .d.cts", inFile: moduleSwitch},
	{suffixes: ".js .jsx .mjs .cjs .ts .tsx .mts .cts", programs: "node nodejs ts-node tsx deno bun", inBodies: &scriptBodies, inFile: scriptSwitch},
	{suffixes: ".vue", inBodies: &componentBodies, inFile: vueSwitch},
	{suffixes: ".svelte", inBodies: &componentBodies},
	{suffixes: ".java", inBodies: &javaBodies, inFile: javaSwitch},
	{suffixes: ".groovy", inBodies: &javaBodies},
	{suffixes: ".kt .kts .scala", inBodies: &kotlinBodies},
	{suffixes: ".dart", inBodies: &dartBodies},
	{
		suffixes: ".c .h .cc .cpp .cxx .hpp .hh .hxx .inl .ipp .ino .m .mm .cu",
		inFile:   conditional("#if 7919 == %s\n#line 1\n%s\n#else\n#line 1\n%s\n#endif\n", "7918", "7919"),
	},
	{suffixes: ".cs .swift", inFile: conditional("#if %sGAVEL_UNSET\n%s\n#else\n%s\n#endif\n", "", "!")},
	{suffixes: ".mk makefile", inFile: conditional("ifeq (7919,%s)\n%s\n\nelse\n%s\n\nendif\n", "7918", "7919")},
	{
		suffixes: ".rb .rake .gemspec rakefile", programs: "ruby jruby",
		inFile: evaluated(`eval([{gavel_old: '%s', gavel_new: '%s'}[:%s]].pack('H*').force_encoding('UTF-8'), binding, __FILE__, 1)`),
	},
	{
		suffixes: ".pl .pm", programs: "perl",
		// Unlike eval, a source filter adds no caller, which a script may ask about.
		inFile: evaluated(`BEGIN { require Filter::Util::Call; my $code = pack 'H*', {gavel_old => '%s', gavel_new => '%s'}->{%s}; ` +
			`Filter::Util::Call::filter_add(sub { ($_, $code) = ($code, ''); length }) }`),
	},
	{
		suffixes: ".php", programs: "php", preamble: `<\?php\s`,
		inFile: evaluated(`<?php return eval(preg_replace('/^\?>(#!.*\n)?<\?php/', '', '?>' . hex2bin(['gavel_old' => '%s', 'gavel_new' => '%s']['%s'])));`),
	},
	{
		suffixes: ".lua", programs: "lua luajit",
		inFile: evaluated(`return assert((loadstring or load)((({gavel_old = '%s', gavel_new = '%s'}).%s:gsub('..', ` +
			`function(x) return string.char(tonumber(x, 16)) end):gsub('^#', '--')), debug.getinfo(1, 'S').source))(...)`),
	},
}

// languageOf finds a file's language by its name or, failing that, by the program in its first line. It is zero if unknown.
func languageOf(file, content string) language {
	i := slices.IndexFunc(languages, func(l language) bool { return hasSuffixIn(file, l.suffixes) })
	if program := interpreterOf(content); i < 0 {
		i = slices.IndexFunc(languages, func(l language) bool { return slices.Contains(strings.Fields(l.programs), program) })
	}
	if i < 0 {
		return language{}
	}
	return languages[i]
}

func hasSuffixIn(file, suffixes string) bool {
	file = strings.ToLower(file)
	return slices.ContainsFunc(strings.Fields(suffixes), func(suffix string) bool { return strings.HasSuffix(file, suffix) })
}

// extension returns the language's usual one, or "" for the zero value.
func (l language) extension() string {
	first, _, _ := strings.Cut(l.suffixes, " ")
	return first
}

func (l language) preambleOf(code string) string {
	return regexp.MustCompile(l.preamble).FindString(code)
}

// inputSuffixes end the names of settings, build files, queries, styles and templates. With dataExtensions, they are all that is not code.
const inputSuffixes = ".ini .cfg .conf .config .env .properties .jsonc .json5 .plist .resx .po .pot .pem .svg .lock .mod .sum .work version " +
	".csproj .props .targets .gradle .gradle.kts .sbt .cmake .bazel meson.build gemfile .css .scss .less " +
	".sql .graphql .tf .tfvars dockerfile " +
	".htm .in .tmpl .tpl .gotmpl .j2 .jinja .jinja2 .erb .haml .hbs .mustache .ejs .liquid .twig .njk .pug"

// isInput reports whether a file is one that programs read and do not run, so that to read it is to test it.
func (l language) isInput(file, content string) bool {
	if l.suffixes != "" {
		return hasSuffixIn(file, ".gradle.kts") || l.preamble != "" && l.preambleOf(content) == ""
	}
	isNamedSo := hasDataExtension(file) || hasSuffixIn(file, inputSuffixes) || path.Base(file) == path.Ext(file)
	return isNamedSo || IsDocument(file, "") || change.IsBinary(content)
}
