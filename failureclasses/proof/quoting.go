package proof

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// quoting is how to put any text into a file of one programming language, without changing what the file does.
type quoting struct {
	// suffixes end the names of such files, and programs are in their first line after #!.
	suffixes, programs string
	// Where there are two forms, the second is a string, which a test that takes out comments still sees. It is always at the end.
	forms []quotation
	// preamble matches what each file has before any other code. A file without it is a template, and is left as it is.
	preamble string
	// endsCode holds the marks after which a file is no longer code, so that nothing can be added at its end.
	endsCode []string
}

// quotation is a comment or an unused string. If it can, it keeps each line as it is, for a search that is anchored to a line's start.
type quotation struct {
	open, close string
	// eachLine starts every line, in a language that has only such comments.
	eachLine string
	// defuse holds pairs: what would end the quotation or be acted on inside it, and what replaces that.
	defuse []string
}

var (
	// go vet reads build constraints even in a block comment.
	blockComment = quotation{open: "/*\n", close: "*/\n", defuse: []string{"*/", "* /", "/*", "/ *", "//go:build", "//go: build", "+build", "+ build"}}
	// The string is in a declaration, since a statement would be the value of a script that is evaluated.
	scriptString = quotation{open: "/* eslint-disable */\n// prettier-ignore\n{ const {} = `\n", close: "` }\n", defuse: []string{"`", "'", "${", "$ {", `\`, "/"}}
)

// quotings has only programming languages. To read a file of data or settings is to test it.
var quotings = []quoting{
	{suffixes: ".d.ts .d.mts .d.cts .rs .java .kt .kts .scala .groovy .swift .dart .cs .c .h .cc .cpp .cxx .hpp .mm .cu .sol", forms: []quotation{blockComment}},
	{suffixes: ".go", forms: []quotation{blockComment}, preamble: `(?m)^package \w+ *(?://.*)?\r?\n`},
	{suffixes: ".js .jsx .mjs .cjs .ts .tsx .mts .cts", programs: "node deno bun", forms: []quotation{blockComment, scriptString}},
	{suffixes: ".php", programs: "php", forms: []quotation{blockComment}, preamble: `<\?php\s`, endsCode: []string{"?>"}},
	{suffixes: ".vue .svelte", forms: []quotation{{open: "<!--\n", close: "-->\n", defuse: []string{"--", "- -"}}}},
	{suffixes: ".py", programs: "python", forms: []quotation{{open: "r\"\"\"\n", close: "\"\"\"\n", defuse: []string{`"""`, `" ""`, ">>>", "> >>"}}}},
	{ // The command keeps the status of the one before it, which may be the script's.
		suffixes: ".sh .bash .zsh", programs: "/sh bash zsh dash ksh",
		forms: []quotation{{open: "(exit $?) <<'END_OF_QUOTATION'\n", close: "END_OF_QUOTATION\n", defuse: []string{"END_OF_QUOTATION", "END OF QUOTATION"}}},
	},
	{suffixes: ".rb .rake", programs: "ruby", forms: []quotation{{open: "=begin\n", close: "=end\n", defuse: []string{"=end", "= end"}}}, endsCode: []string{"\n__END__"}},
	{
		suffixes: ".pl .pm", programs: "perl", endsCode: []string{"\n__END__", "\n__DATA__"},
		forms: []quotation{{open: "\n=pod\n\n", close: "\n=cut\n", defuse: []string{"=cut", "= cut"}}},
	},
	{suffixes: ".ml", forms: []quotation{{open: "(* {quotation|\n", close: "|quotation} *)\n", defuse: []string{"|quotation}", "| quotation}"}}}},
	{suffixes: ".ex .exs .r .jl .ps1 .psm1 .nim .cr .awk .fish .coffee .gd", programs: "awk fish", forms: []quotation{{eachLine: "# "}}},
	{suffixes: ".lua .hs .elm", programs: "lua", forms: []quotation{{eachLine: "--  "}}},
	{suffixes: ".zig .fs", forms: []quotation{{eachLine: "// "}}},
	{suffixes: ".clj .cljs .cljc .el .lisp .scm .rkt", forms: []quotation{{eachLine: ";; "}}},
	{suffixes: ".erl .hrl", forms: []quotation{{eachLine: "% "}}},
}

// quotingOf finds a file's language by its name or, failing that, by the program in its first line.
func quotingOf(file, content string) (quoting, bool) {
	i := slices.IndexFunc(quotings, func(q quoting) bool {
		return slices.ContainsFunc(strings.Fields(q.suffixes), func(suffix string) bool { return strings.HasSuffix(strings.ToLower(file), suffix) })
	})
	if first, _, _ := strings.Cut(content, "\n"); i < 0 && strings.HasPrefix(first, "#!") {
		first = strings.ReplaceAll(first, " ", "/")
		i = slices.IndexFunc(quotings, func(q quoting) bool { return words.ContainsAny(first, strings.Fields(q.programs)...) })
	}
	if i < 0 {
		return quoting{}, false
	}
	return quotings[i], true
}

// fileHeader matches what must stay first in a file with no preamble: a byte order mark, the comments that start with #,
// and all up to Python's last import from __future__.
var fileHeader = lazyPattern(`\A\x{FEFF}?(?:#[! ].*\n)*(?:(?s:.*\n)?from __future__ import (?:\([^)]*\))?.*\n)?`)

func (q quoting) preambleOf(code string) string {
	return regexp.MustCompile(q.preamble).FindString(code)
}

func (q quoting) isTemplate(code string) bool { return q.preamble != "" && q.preambleOf(code) == "" }

func (q quoting) quoteAtStart(code, text string) string {
	code = withLineEnd(code)
	header, preamble := fileHeader().FindString(code), q.preambleOf(code)
	at := max(len(header), strings.Index(code, preamble)+len(preamble))
	return code[:at] + q.forms[0].of(text) + code[at:] + quoteIn(q.forms[1:], text)
}

func (q quoting) quoteAtEnd(code, text string) string {
	if words.ContainsAny(code, q.endsCode...) {
		return q.quoteAtStart(code, text)
	}
	return withLineEnd(code) + "\n" + quoteIn(q.forms, text)
}

func quoteIn(forms []quotation, text string) (quoted string) {
	for _, form := range forms {
		quoted += form.of(text)
	}
	return quoted
}

func (q quotation) of(text string) string {
	text = withLineEnd(strings.ReplaceAll(text, "\uFEFF", ""))
	for pair := range slices.Chunk(q.defuse, 2) {
		for strings.Contains(text, pair[0]) {
			text = strings.ReplaceAll(text, pair[0], pair[1])
		}
	}
	return q.open + q.eachLine + strings.Join(readSource(text), q.eachLine) + q.close
}

func withLineEnd(text string) string { return strings.TrimSuffix(text, "\n") + "\n" }
