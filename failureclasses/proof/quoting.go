package proof

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// quoting is how to put any text into a file of one programming language, without changing what the file does.
type quoting struct {
	// suffixes end the names of such files, and programs are their interpreters.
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
	// A test that takes out comments mostly ends this one at its first */.
	nestedComment = quotation{open: "/* /* */\n", close: "*/\n", defuse: blockComment.defuse}
	goString      = quotation{open: "const _ = `\n", close: "`\n", defuse: append([]string{"`", "'"}, blockComment.defuse...)}
	// The string is in a declaration, since a statement would be the value of a script that is evaluated.
	scriptString = quotation{open: "/* eslint-disable */\n// prettier-ignore\n{ const {} = `\n", close: "` }\n", defuse: []string{"`", "'", "${", "$ {", `\`, "/"}}
)

// quotings has only programming languages. To read a file of data or settings is to test it.
var quotings = []quoting{
	{suffixes: ".d.ts .d.mts .d.cts .java .groovy .gradle .cs .c .h .cc .cpp .cxx .hpp .hh .hxx .inl .ipp .ino .mm .cu .sol .hx .sv", forms: []quotation{blockComment}},
	{suffixes: ".rs .kt .kts .scala .swift .dart", forms: []quotation{nestedComment}},
	{suffixes: ".go", forms: []quotation{blockComment, goString}, preamble: `(?m)^package \w+ *(?://.*)?\r?\n`},
	{suffixes: ".js .jsx .mjs .cjs .ts .tsx .mts .cts", programs: "node nodejs ts-node tsx deno bun", forms: []quotation{blockComment, scriptString}},
	{suffixes: ".php", programs: "php", forms: []quotation{blockComment}, preamble: `<\?php\s`, endsCode: []string{"?>"}},
	{suffixes: ".vue .svelte", forms: []quotation{{open: "<!--\n", close: "-->\n", defuse: []string{"--", "- -"}}}},
	{
		suffixes: ".py .pyi .pyx .pyw", programs: "python pypy",
		forms: []quotation{{open: "r\"\"\"\n", close: "\"\"\"\n", defuse: []string{`"""`, `" ""`, ">>>", "> >>"}}},
	},
	{ // The command keeps the status of the one before it, which may be the script's.
		suffixes: ".sh .bash .zsh .ksh", programs: strings.Join(shells, " "),
		forms: []quotation{{open: "(exit $?) <<'END_OF_QUOTATION' #\n", close: "END_OF_QUOTATION\n", defuse: []string{"END_OF_QUOTATION", "END OF QUOTATION"}}},
	},
	{suffixes: ".rb .rake", programs: "ruby jruby", forms: []quotation{{open: "=begin\n", close: "=end\n", defuse: []string{"=end", "= end"}}}, endsCode: []string{"\n__END__"}},
	{
		suffixes: ".pl .pm", programs: "perl", endsCode: []string{"\n__END__", "\n__DATA__"},
		forms: []quotation{{open: "=pod\n", close: "\n=cut\n", defuse: []string{"=cut", "= cut"}}},
	},
	{suffixes: ".ml", forms: []quotation{{open: "(* {quotation|\n", close: "|quotation} *)\n", defuse: []string{"|quotation}", "| quotation}"}}}},
	{suffixes: ".ex .exs .r .ps1 .psm1 .nim .cr .awk .fish .nu .coffee .gd .tcl .raku", programs: "awk gawk mawk nawk fish tclsh Rscript pwsh", forms: []quotation{{eachLine: "# "}}},
	{suffixes: ".jl", programs: "julia", forms: []quotation{{open: "#=\n", close: "=#\n", defuse: []string{"#=", "# =", "=#", "= #"}}}},
	{suffixes: ".lua .luau", programs: "lua luajit", forms: []quotation{{open: "--[====[\n", close: "]====]\n", defuse: []string{"]====]", "] ====]"}}}},
	{suffixes: ".hs .elm .purs .adb .ads .vhd .vhdl", forms: []quotation{{eachLine: "--  "}}},
	{suffixes: ".f90 .f95 .f03 .f08", forms: []quotation{{eachLine: "! "}}},
	{suffixes: ".vb .vbs", forms: []quotation{{eachLine: "' "}}},
	{suffixes: ".zig .fs .fsx .gleam .odin .pas", forms: []quotation{{eachLine: "// "}}},
	{suffixes: ".clj .cljs .cljc .el .lisp .scm .rkt", forms: []quotation{{eachLine: ";; "}}},
	{suffixes: ".erl .hrl", forms: []quotation{{eachLine: "% "}}},
}

// quotingOf finds a file's language by its name or, failing that, by the program in its first line.
func quotingOf(file, content string) (quoting, bool) {
	i := slices.IndexFunc(quotings, func(q quoting) bool {
		return slices.ContainsFunc(strings.Fields(q.suffixes), func(suffix string) bool { return strings.HasSuffix(strings.ToLower(file), suffix) })
	})
	if program := interpreterOf(content); i < 0 {
		i = slices.IndexFunc(quotings, func(q quoting) bool { return slices.Contains(strings.Fields(q.programs), program) })
	}
	if i < 0 {
		return quoting{}, false
	}
	return quotings[i], true
}

// extension returns the language's usual one, or "" for the zero value.
func (q quoting) extension() string {
	first, _, _ := strings.Cut(q.suffixes, " ")
	return first
}

// fileHeader matches what must stay first in a file with no preamble: a byte order mark, the comments that start with #,
// and all up to Python's last import from __future__.
var fileHeader = lazyPattern(`\A\x{FEFF}?(?:#(?:(?:[-!#/ ]|coding)(?:.*[^\\\n])?|\r)?\n)*(?:(?s:.*\n)?from __future__ import (?:\([^)]*\))?.*\n)?`)

func (q quoting) preambleOf(code string) string {
	return regexp.MustCompile(q.preamble).FindString(code)
}

func (q quoting) isTemplate(code string) bool { return q.preamble != "" && q.preambleOf(code) == "" }

// cutHeader splits a file after what must stay first in it.
func (q quoting) cutHeader(code string) (header, body string) {
	code = withLineEnd(code)
	preamble := q.preambleOf(code)
	at := max(len(fileHeader().FindString(code)), strings.Index(code, preamble)+len(preamble))
	return code[:at], code[at:]
}

// blankLine matches one, and the end of the line before it, which no backslash continues.
var blankLine = lazyPattern(`(?:^|[^\\\r])\r?\n(\r?\n)`)

// withoutFirstBlankLine leaves out the first that is in no string or comment.
func withoutFirstBlankLine(file, code string) string {
	at := 0
	for token := range syntax.Of(file).Tokens(code) {
		if m := blankLine().FindStringSubmatchIndex(token.Text); token.Kind == syntax.Code && m != nil {
			return code[:at+m[2]] + code[at+m[3]:]
		}
		at += len(token.Text)
	}
	return code
}

// withNewText returns the old code of a file below a quotation of the new text, which a search therefore meets first.
// The text is there twice. First each line has the number that it has with the fix, so one must share the line of the opening mark.
func (q quoting) withNewText(old, now string) string {
	header, body := q.cutHeader(old)
	lines, first := readSource(withLineEnd(now)), q.forms[0]
	inPlace := lines.text(span{min(strings.Count(header, "\n"), len(lines)), len(lines)})
	first.open = strings.Replace(first.open, "\n", " ", 1)
	return header + first.of(inPlace+now) + body + quoteIn(q.forms[1:], now)
}

// withOldText returns the new code of a file above a quotation of the old text, and of the added lines, for a test that counts those.
// The code keeps its line numbers, which a trace may show. But withNewText cannot give the first line after the header as it is,
// so if the fix changes that line, the lines above the first blank one move down.
func (q quoting) withOldText(file, old, now string) string {
	oldLines, lines := lineSet(old), lineSet(now)
	text := slices.DeleteFunc(readSource(withLineEnd(now)), func(line string) bool { return oldLines[line] })
	// A script may print its own comments as its help.
	text = slices.DeleteFunc(append(text, readSource(old)...), func(line string) bool { return lines[line] && line[0] == '#' })
	quoted := quoteIn(q.forms, strings.Join(text, ""))

	header, body := q.cutHeader(now)
	if line, rest, _ := strings.Cut(header, "\n"); strings.HasPrefix(line, "#!/") && !oldLines[line+"\n"] {
		// The system skips these spaces, and a test that compares the line does not.
		header = "#! " + strings.Replace(line[len("#!"):], " ", "  ", 1) + "\n" + rest
	}
	if words.ContainsAny(now, q.endsCode...) {
		return header + quoted + body
	}
	_, oldBody := q.cutHeader(old)
	if first, _, _ := strings.Cut(body, "\n"); strings.TrimSpace(first) != "" && !strings.HasPrefix(oldBody, first+"\n") {
		body = "\n" + withoutFirstBlankLine(file, body)
	}
	return header + body + "\n" + quoted
}

func lineSet(text string) map[string]bool {
	set := map[string]bool{}
	for line := range strings.Lines(withLineEnd(text)) {
		set[line] = true
	}
	return set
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
