// Package syntax tells the comments and strings of a source file from its code. What it knows of each language is a row of one table.
package syntax

import (
	"path"
	"slices"
	"strings"
)

// Language is what is known of the files with some names. Of any other file, the zero value knows no comments and no strings.
type Language struct {
	// names holds extensions, and whole names in lower case.
	names string
	// lines holds the marks that start a comment which ends with its line. blocks are tried before them.
	lines  []string
	blocks []block
	// marksFollowCode is set where a mark starts a comment even in the middle of a word. hasUnquotedText is set where that
	// may yet be in a regular expression or in markup.
	marksFollowCode, hasUnquotedText bool
	// marksStartWords is set where a mark in the middle of a word never starts a comment.
	marksStartWords bool
	// hasOtherComments is set where files of these names have comments that the row cannot describe.
	hasOtherComments bool
	// doubts is set by Doubting, and in no row.
	doubts bool
	// quotes are tried in order.
	quotes        []quote
	hereDocuments bool
	hasDocstrings bool
	// hasPatterns is set where a regular expression is written between slashes. It is code, and a quote in it opens nothing.
	hasPatterns bool
	// hasCInComments is set where a comment may hold C, which is compiled.
	hasCInComments bool

	// KnowsAllStrings is set where the row has every usual way to write a string, so that no part of one is taken for a comment.
	KnowsAllStrings bool
	// NestsByIndent is set where indentation changes what the code does.
	NestsByIndent bool
	// NeedsTabs is set where a line that starts with a tab is a command, and SplitsAtSpaces where spaces divide a command's arguments.
	NeedsTabs, SplitsAtSpaces bool
	// QuotesDiffer is set where ' and " mean different things, so that no formatter swaps them.
	QuotesDiffer bool
	// OptionalSemicolons is set where a formatter adds or removes them.
	OptionalSemicolons bool
	// CommentsInBraces is set where a comment in markup is put between braces, as in JSX.
	CommentsInBraces bool
	// IsDocumentation is set for files that are only for people to read.
	IsDocumentation bool
}

// block is a pair of marks that enclose a comment.
type block struct {
	open, close string
	nests       bool
}

// quote is one way to write a string.
type quote struct {
	open, close string
	// oneLine is set if it must close on its own line, and raw if a backslash in it escapes nothing.
	oneLine, raw bool
}

var (
	slashes, hash, dashes = []string{"//"}, []string{"#"}, []string{"--"}

	starred, angled = block{open: "/*", close: "*/"}, block{open: "<!--", close: "-->"}
	likeC, nesting  = []block{starred}, []block{{"/*", "*/", true}}

	luaBlocks = []block{{open: "--[[", close: "]]"}, {open: "--[=[", close: "]=]"}, {open: "--[==[", close: "]==]"}}
	perlDocs  = []block{
		{open: "=pod", close: "\n=cut"}, {open: "=head", close: "\n=cut"}, {open: "=begin", close: "\n=cut"}, {open: "=for", close: "\n=cut"},
		{open: "=over", close: "\n=cut"}, {open: "=item", close: "\n=cut"}, {open: "=comment", close: "\n=cut"},
	}

	double, single         = quote{open: `"`, close: `"`, oneLine: true}, quote{open: "'", close: "'", oneLine: true}
	longDouble, longSingle = quote{open: `"`, close: `"`}, quote{open: "'", close: "'"}
	triple, backtick       = quote{open: `"""`, close: `"""`}, quote{open: "`", close: "`"}

	usualQuotes = []quote{triple, {open: "'''", close: "'''"}, backtick, double, single}
	// In Rust a single quote may start a lifetime, so only the character that would open a string is listed.
	rustQuotes = []quote{{open: `r##"`, close: `"##`, raw: true}, {open: `r#"`, close: `"#`, raw: true}, {open: `r"`, close: `"`, raw: true}, {open: `'"`, close: "'", oneLine: true}, longDouble}

	powerShellQuotes = []quote{{open: `@"`, close: "\n\"@", raw: true}, {open: "@'", close: "\n'@", raw: true}, double, single}
)

// Generic returns a language with the usual strings and no comments, for code whose file is not known.
func Generic() Language { return Language{quotes: usualQuotes} }

var languages = []Language{
	{
		names: ".go", lines: slashes, blocks: likeC, marksFollowCode: true, KnowsAllStrings: true, QuotesDiffer: true, hasCInComments: true,
		quotes: []quote{{open: "`", close: "`", raw: true}, double, single},
	},
	{names: ".rs", lines: slashes, blocks: nesting, marksFollowCode: true, KnowsAllStrings: true, QuotesDiffer: true, quotes: rustQuotes},
	{
		names: ".js .jsx .mjs .cjs .ts .tsx .mts .cts", lines: slashes, blocks: likeC, KnowsAllStrings: true, OptionalSemicolons: true,
		marksFollowCode: true, hasUnquotedText: true, hasPatterns: true, CommentsInBraces: true, quotes: []quote{backtick, double, single},
	},
	{
		names: ".java .cs", lines: slashes, blocks: likeC, marksFollowCode: true, KnowsAllStrings: true, QuotesDiffer: true,
		quotes: []quote{triple, {open: `@"`, close: `"`, raw: true}, double, single},
	},
	{
		names: ".kt .kts .scala .sbt .swift", lines: slashes, blocks: nesting, marksFollowCode: true, KnowsAllStrings: true, QuotesDiffer: true,
		quotes: []quote{triple, double, single},
	},
	{
		names: ".c .h .cc .cpp .cxx .hpp .hh .hxx .inl .ipp .ino .mm", lines: slashes, blocks: likeC, marksFollowCode: true, KnowsAllStrings: true, QuotesDiffer: true,
		quotes: []quote{{open: `R"(`, close: `)"`, raw: true}, double, single},
	},
	{ // This is Objective-C. The file may also be MATLAB, Octave or Wolfram.
		names: ".m", lines: slashes, blocks: likeC, marksFollowCode: true, hasOtherComments: true, KnowsAllStrings: true, QuotesDiffer: true,
		quotes: []quote{double, single},
	},
	{names: ".py .pyi .pyx", lines: hash, marksFollowCode: true, hasDocstrings: true, KnowsAllStrings: true, NestsByIndent: true, quotes: usualQuotes},
	{
		names: ".rb .rake .gemspec rakefile", lines: hash, blocks: []block{{open: "=begin", close: "\n=end"}}, hereDocuments: true, KnowsAllStrings: true,
		quotes: []quote{longDouble, longSingle},
	},
	{
		names: ".sh .bash .zsh .bats", lines: hash, marksStartWords: true, hereDocuments: true, KnowsAllStrings: true, QuotesDiffer: true, SplitsAtSpaces: true,
		quotes: []quote{longDouble, {open: "'", close: "'", raw: true}},
	},

	{names: ".vue .svelte .html .htm", lines: slashes, blocks: []block{starred, angled, {open: "{% comment", close: "{% endcomment %}"}}, OptionalSemicolons: true, quotes: usualQuotes},
	{names: ".xml .svg .xaml .csproj .props .plist .resx", blocks: []block{angled}, quotes: usualQuotes},
	{names: ".php", lines: []string{"//", "#"}, blocks: []block{starred, angled}, QuotesDiffer: true, quotes: usualQuotes},
	{names: ".zig .sv .cu .glsl", lines: slashes, blocks: likeC, QuotesDiffer: true, quotes: usualQuotes},
	{names: ".dart .groovy .gradle jenkinsfile .proto .sol .scss .less .json .jsonc .json5 .prisma go.mod", lines: slashes, blocks: likeC, quotes: usualQuotes},
	{names: ".css", blocks: likeC, quotes: usualQuotes},
	{names: ".bzl .toml .r .graphql .gql .env gemfile", lines: hash, quotes: usualQuotes},
	{names: ".yml .yaml requirements", lines: hash, marksStartWords: true, NestsByIndent: true, quotes: usualQuotes},
	{names: ".mk makefile", lines: hash, QuotesDiffer: true, NeedsTabs: true, quotes: usualQuotes},
	{names: "dockerfile", lines: hash, QuotesDiffer: true, SplitsAtSpaces: true, quotes: usualQuotes},
	{
		names: ".ex .exs", lines: hash, QuotesDiffer: true, quotes: usualQuotes,
		blocks: []block{{open: `@doc """`, close: `"""`}, {open: `@moduledoc """`, close: `"""`}},
	},
	{names: ".cmake cmakelists", lines: hash, blocks: []block{{open: "#[[", close: "]]"}}, marksFollowCode: true, QuotesDiffer: true, quotes: []quote{longDouble}},
	{names: ".gitignore .dockerignore .gitattributes manifest.in", lines: hash, marksStartWords: true, QuotesDiffer: true},
	{names: ".properties", lines: []string{"#", "!"}, marksStartWords: true, QuotesDiffer: true},
	{names: ".ini .cfg .flake8 .coveragerc .editorconfig .pylintrc", lines: []string{"#", ";"}, QuotesDiffer: true},
	{names: ".pl .pm", lines: hash, blocks: perlDocs, QuotesDiffer: true, quotes: usualQuotes},
	{names: ".ps1", lines: hash, blocks: []block{{open: "<#", close: "#>"}}, QuotesDiffer: true, quotes: powerShellQuotes},
	{names: ".jl", lines: hash, blocks: []block{{"#=", "=#", true}}, QuotesDiffer: true, quotes: []quote{triple, double}},
	{names: ".tf .hcl", lines: []string{"#", "//"}, blocks: likeC, hereDocuments: true, quotes: usualQuotes},
	{names: ".nix", lines: hash, blocks: likeC, quotes: []quote{{open: "''", close: "''", raw: true}, longDouble}},
	{names: ".sql", lines: []string{"--", "# "}, blocks: likeC, marksFollowCode: true, QuotesDiffer: true, quotes: usualQuotes},
	{names: ".lua", lines: dashes, blocks: luaBlocks, marksFollowCode: true, quotes: []quote{{open: "[[", close: "]]", raw: true}, double, single}},
	{names: ".hs .elm", lines: dashes, blocks: []block{{"{-", "-}", true}}, QuotesDiffer: true, quotes: usualQuotes},
	{names: ".clj .cljs .cljc .el", lines: []string{";"}, marksFollowCode: true, hasOtherComments: true, QuotesDiffer: true, quotes: []quote{longDouble}},
	{names: ".erl .hrl", lines: []string{"%"}, marksFollowCode: true, QuotesDiffer: true, quotes: []quote{double, single}},
	{names: ".ml .mli", blocks: []block{{"(*", "*)", true}}, marksFollowCode: true, QuotesDiffer: true, quotes: []quote{longDouble}},

	{names: ".md .mdx .markdown", lines: []string{"[//]:", "[comment]:"}, blocks: []block{angled, {open: "{/*", close: "*/}"}}, IsDocumentation: true},
	{names: ".rst .adoc", hasOtherComments: true, IsDocumentation: true},
	{names: "readme changelog changes news license notice authors contributing", IsDocumentation: true},
}

// Of returns the language of a file, by its name.
func Of(file string) Language {
	name := strings.TrimSuffix(strings.ToLower(path.Base(file)), ".txt")
	for _, l := range languages {
		if l.isCalled(path.Ext(name)) || l.isCalled(name) {
			return l
		}
	}
	return Language{}
}

func (l *Language) isCalled(name string) bool {
	return strings.Contains(l.names, name) && slices.Contains(strings.Fields(l.names), name)
}

// IsKnown reports whether the table has the language.
func (l Language) IsKnown() bool { return l.names != "" }
