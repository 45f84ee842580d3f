package suppression

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// reach says which code a suppression applies to.
type reach int8

const (
	ownLine     reach = iota // its own line
	nextLine                 // the next line of code
	statement                // the code on its line or else the next, with all that is indented under that
	block                    // all below it, up to an end
	lineOrBlock              // its own line if that has code, and otherwise a block
	end                      // it ends a block
	wholeFile                // its whole file, where no analyzer reports what it has silenced
)

// place says where an analyzer looks for a mark.
type place int8

const (
	inComments place = iota
	inCode           // an annotation or a pragma
	inStrings        // a tool that searches the text of a line finds it there too
	besideKeys       // anywhere on the line of a secret, in a file of any kind
)

// A family is one syntax for suppressions.
type family struct {
	// name is a text that all of its forms hold, in lower case. Only a file that has it is read closely, so it should be rare in code.
	name string
	// tools lists the analyzers that obey it, and files the extensions of the files in which they do. Empty means every file.
	tools, files string
	place        place
	// The first form that matches at a position decides.
	forms []form
}

// A form is a pattern, in any letter case, whose last group holds the rules that it silences. With none, it silences all.
type form struct {
	reach   reach
	pattern func() *regexp.Regexp
}

func is(r reach, pattern string) form {
	return form{r, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?is)" + pattern) })}
}

const (
	python     = ".py .pyi .pyx .ipynb"
	cFamily    = ".c .h .cc .cpp .cxx .c++ .cppm .ixx .hpp .hh .hxx .inl .ipp .tpp .inc .ino .m .mm .cu .cuh"
	javaScript = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .html"

	// opening is the start of a comment, and toEnd the rest of one, up to a description after two hyphens.
	opening, toEnd = `^(?://|/\*|<!--|#)\s*`, `(?:\s+(.*?))??\s*(?:\s--.*|\*/|-->|$)`
	// list is names between commas, and ids is such rules as F401 or G204.
	list, ids = `([\w./:@-]+(?:\s*,\s*[\w./:@-]+)*)`, `((?:[\s,]*[a-z]+\d+\b)+)`
	// bracketed and arguments are such lists in brackets and parentheses.
	bracketed, arguments = `\[([^\]]*)\]`, `\(([^)]*)\)`
)

var families = []family{
	{name: "noqa", tools: "ruff flake8", files: python, forms: []form{
		is(wholeFile, `#\s*(?:ruff|flake8)\s*[:=]\s*noqa\b(?:\s*:`+ids+`)?`), is(ownLine, `#\s*noqa\b(?:\s*:`+ids+`)?`),
	}},
	{name: "noqa", tools: "flake8", files: python, place: inStrings, forms: []form{
		is(wholeFile, `(?m:^)[ \t]*# flake8[:=]\s*noqa(?::`+ids+`)?`), is(ownLine, `# noqa(?::`+ids+`)?`),
	}},
	{name: "ruff", tools: "ruff", files: python, forms: []form{
		is(block, `#\s*ruff\s*:\s*disable\s*`+bracketed), is(end, `#\s*ruff\s*:\s*enable\s*`+bracketed),
		is(statement, `#\s*ruff\s*:\s*ignore\s*`+bracketed), is(wholeFile, `#\s*ruff\s*:\s*file-ignore\s*`+bracketed),
	}},
	{name: "isort", tools: "ruff isort", files: python, forms: []form{
		is(wholeFile, `#\s*(?:ruff:\s*)?isort:\s*skip_file`), is(ownLine, `#\s*(?:ruff:\s*)?isort:\s*skip\b`),
		is(block, `#\s*(?:ruff:\s*)?isort:\s*off\b`), is(end, `#\s*(?:ruff:\s*)?isort:\s*on\b`),
	}},
	{name: "ignore", tools: "mypy pyright basedpyright ty pyrefly", files: python, forms: []form{
		is(ownLine, `#\s*(?:type|pyright|ty|pyrefly):\s*ignore\b(?:\s*`+bracketed+`)?`),
	}},
	{name: "mypy:", tools: "mypy", files: python, forms: []form{is(wholeFile, `^# mypy: ((?:ignore|disable|allow|no)[-_].*)`)}},
	{name: "pyright:", tools: "pyright basedpyright", files: python, forms: []form{is(wholeFile, `^#\s*pyright:\s*(basic|report.*=.*)`)}},
	{name: "pylint", tools: "pylint", files: python, forms: []form{
		is(wholeFile, `\bpylint\s*:\s*(?:skip-file|disable-all)`), is(nextLine, `\bpylint\s*:\s*disable-next\s*=\s*`+list),
		is(lineOrBlock, `\bpylint\s*:\s*disable(?:-msg)?\s*=\s*`+list), is(end, `\bpylint\s*:\s*enable\s*=\s*`+list),
	}},
	{name: "nosec", tools: "bandit", files: python, forms: []form{is(ownLine, `#\s*nosec\b(?::?`+ids+`)?`)}},

	{name: "nolint", tools: "golangci", files: ".go", forms: []form{is(statement, `^//[/ ]*nolint(?::\s*`+list+`|\s|$)`)}},
	{name: "do not edit", tools: "golangci", files: ".go", forms: []form{is(wholeFile, `^// Code generated .* DO NOT EDIT\.$`)}},
	{name: "#nosec", tools: "gosec golangci", files: ".go", forms: []form{is(statement, `#nosec\b`+ids+`?`)}},
	{name: "gosec:", tools: "gosec golangci", files: ".go", forms: []form{is(statement, `^//gosec:disable\b`+ids+`?`)}},
	{name: "lint:", tools: "staticcheck golangci", files: ".go", forms: []form{
		is(statement, `^//lint:ignore `+list), is(wholeFile, `^//lint:file-ignore `+list),
	}},
	{name: "revive:", tools: "revive golangci", files: ".go", forms: []form{
		is(ownLine, `^//\s*revive:disable-line(?::`+list+`)?`), is(nextLine, `^//\s*revive:disable-next-line(?::`+list+`)?`),
		is(block, `^//\s*revive:disable(?::`+list+`)?`), is(end, `^//\s*revive:enable(?::`+list+`|\s|$)`),
	}},
	{name: ":ignore", tools: "exhaustive golangci", files: ".go", forms: []form{is(statement, `^//\w+:ignore`)}},

	likeESLint("eslint", "eslint oxlint", javaScript),
	likeESLint("oxlint", "oxlint", javaScript),
	likeESLint("stylelint", "stylelint", ""),
	likeESLint("secretlint", "secretlint", ""),
	{name: "eslint", tools: "eslint", files: javaScript, forms: []form{
		is(wholeFile, `^/\*\s*eslint\s+([^:]*:.*?(?:\b(?:off|warn|0|1)\b|\[).*?)(?:\s--.*|\*/)`), is(wholeFile, `^/\*\s*eslint-env`+toEnd),
	}},
	{name: "global", tools: "eslint", files: javaScript, forms: []form{is(wholeFile, `^/\*\s*(?-i:globals?)\s(.*?)(?:\s--.*|\*/)`)}},
	{name: "exported", tools: "eslint", files: javaScript, forms: []form{is(wholeFile, `^/\*\s*(?-i:exported)\s(.*?)(?:\s--.*|\*/)`)}},
	{name: "@ts-", tools: "tsc", files: javaScript, forms: []form{
		is(nextLine, `^[/*\s]*@ts-(?:ignore|expect-error)`), is(wholeFile, `^[/*\s]*@ts-nocheck`),
	}},
	{name: "biome-ignore", tools: "biome", forms: []form{
		is(wholeFile, opening+`biome-ignore-all\s([^:]*)`), is(block, opening+`biome-ignore-start\s([^:]*)`),
		is(end, opening+`biome-ignore-end\s([^:]*)`), is(statement, opening+`biome-ignore\s([^:]*)`),
	}},

	{name: "nolint", tools: "clang-tidy cpplint", files: cFamily, forms: []form{
		is(nextLine, `(?-i:NOLINTNEXTLINE)(?:`+arguments+`)?`), is(block, `(?-i:NOLINTBEGIN)(?:`+arguments+`)?`),
		is(end, `(?-i:NOLINTEND)(?:`+arguments+`)?`), is(ownLine, `(?-i:NOLINT)(?:`+arguments+`)?`),
	}},
	{name: "cppcheck-suppress", tools: "cppcheck", forms: []form{
		is(wholeFile, `cppcheck-suppress-file\s+`+list), is(block, `cppcheck-suppress-begin\s+`+list),
		is(end, `cppcheck-suppress-end\s+`+list), is(statement, `cppcheck-suppress[\s\[]+`+list),
	}},
	{name: "rubocop", tools: "rubocop", forms: []form{
		is(lineOrBlock, `#\s*rubocop\s*:\s*(?:disable|todo)\s+`+list), is(end, `#\s*rubocop\s*:\s*enable\s+`+list),
	}},
	{name: "swiftlint:", tools: "swiftlint", forms: []form{
		is(statement, `swiftlint:disable:\w+`+toEnd), is(block, `swiftlint:disable`+toEnd), is(end, `swiftlint:enable`+toEnd),
	}},
	{name: "php", tools: "phpstan phpcs", files: ".php", forms: []form{
		is(wholeFile, `phpcs:ignoreFile`), is(statement, `@phpstan-ignore|phpcs:ignore`), is(block, `phpcs:disable`+toEnd), is(end, `phpcs:enable`+toEnd),
	}},
	{name: "shellcheck", tools: "shellcheck actionlint", forms: []form{is(statement, `^#\s*shellcheck\s.*?disable=`+list)}},
	{name: "hadolint", tools: "hadolint", forms: []form{
		is(wholeFile, `^#\s*hadolint\s+global\s+ignore\s*=\s*`+list), is(statement, `^#\s*hadolint\s+ignore\s*=\s*`+list),
	}},
	{name: "zizmor:", tools: "zizmor", forms: []form{is(statement, `#\s*zizmor:\s*ignore`+bracketed)}},
	{name: ":ignore:", tools: "trivy tfsec", forms: []form{is(statement, `(?:trivy|tfsec):ignore:`+list)}},
	{name: "checkov:skip", tools: "checkov", forms: []form{is(ownLine, `checkov:skip=\s*(\w+)`)}},
	{name: "nosem", tools: "semgrep opengrep", forms: []form{is(statement, `\bnosem(?:grep)?\b(?:[:=]\s*`+list+`)?`)}},
	{name: "codeql[", tools: "codeql", forms: []form{is(statement, `\bcodeql`+bracketed)}},
	{name: "lgtm[", tools: "codeql", forms: []form{is(statement, `\blgtm`+bracketed)}},
	{name: "deepcode", tools: "snyk", forms: []form{is(block, `\bfile deepcode ignore (\w+)`), is(statement, `\bdeepcode ignore (\w+)`)}},
	{name: "nosonar", tools: "sonar sonarqube sonarcloud", forms: []form{is(ownLine, `(?-i:NOSONAR)`)}},

	{name: "suppress", tools: "pmd checkstyle spotbugs errorprone detekt ktlint sonar sonarqube sonarcloud roslyn dotnet msvc", place: inCode, forms: []form{
		is(block, `@file:Suppress`+arguments), is(statement, `(?:(?-i:@Suppress)\w*|\bSuppressMessage|\bgsl::suppress)`+arguments),
	}},
	{name: "warning", tools: "roslyn dotnet msvc", files: cFamily + " .cs .vb .razor .cshtml", place: inCode, forms: []form{
		is(block, `#(?:\s*pragma\s+warning[\s(]+disable|disable\s+warning)([^\n/]*)`), is(nextLine, `#\s*pragma\s+warning[\s(]+suppress([^\n/]*)`),
		is(end, `#(?:\s*pragma\s+warning[\s(]+(?:restore|pop)|enable\s+warning)([^\n/]*)`),
	}},
	{name: "diagnostic", tools: "gcc clang", files: cFamily, place: inCode, forms: []form{
		is(block, `#\s*pragma\s+\w+\s+diagnostic\s+ignored([^\n/]*)`), is(end, `#\s*pragma\s+\w+\s+diagnostic\s+pop`),
	}},
	{name: "#", tools: "clippy rustc", files: ".rs", place: inCode, forms: []form{
		is(wholeFile, `#!\[(?:allow|expect)`+arguments+`\]`), is(statement, `#\[(?:allow|expect)`+arguments+`\]`),
	}},

	{name: "leaks:allow", tools: "gitleaks betterleaks", place: besideKeys, forms: []form{is(ownLine, `(?:git|better)leaks:allow`)}},
	{name: "trufflehog:ignore", tools: "trufflehog", place: besideKeys, forms: []form{is(ownLine, `trufflehog:ignore`)}},
	{name: "ggignore", tools: "ggshield", place: besideKeys, forms: []form{is(ownLine, `\bggignore\b`)}},
	{name: "allowlist", tools: "detect-secrets", place: besideKeys, forms: []form{
		is(nextLine, `pragma: ?allowlist[ -]nextline[ -]secret`), is(ownLine, `pragma: ?allowlist[ -]secret`),
	}},

	// These come last, since they count only on a line that has none of the above.
	likeAnyTool("disable"), likeAnyTool("ignore"), likeAnyTool("skip"), likeAnyTool("suppress"), likeAnyTool("noqa"),
	likeAnyTool("nolint"), likeAnyTool("noinspection"),
}

// anyTool stands for the analyzers that the table lacks.
const anyTool = ""

// likeAnyTool describes a comment that starts as a directive does, and not as a sentence: a tool's name in lower case and
// then a word that silences, or such a word with a colon.
func likeAnyTool(word string) family {
	const tool = `[a-z][\w.-]*(?:[:-]\s*|(?:lint|check)\s+)`
	directive := tool + word + `\b|` + word + `(?:_for_file)?:`
	if strings.HasPrefix(word, "no") { // it is no word of English
		directive = word
	}
	return family{name: word, tools: anyTool, forms: []form{is(statement, `^[^\w'"]*(?-i:`+directive+`)(.*?)\s*(?:\s--.*|\*/|-->|$)`)}}
}

func likeESLint(tool, tools, files string) family {
	return family{name: tool + "-", tools: tools, files: files, forms: []form{
		is(ownLine, opening+tool+`-disable-line`+toEnd), is(nextLine, opening+tool+`-disable-next-line`+toEnd),
		is(block, opening+tool+`-disable`+toEnd), is(end, opening+tool+`-enable`+toEnd),
	}}
}

// toolsWithoutSuppressions lists the analyzers that obey no comment.
const toolsWithoutSuppressions = "govulncheck osv grype"

// Analyzer is the families that one analyzer may obey.
type Analyzer map[*family]bool

// AnalyzerOf goes by the tools that a report names. For one that it leaves unnamed, or that is unknown, it goes by the
// reviewer's name, such as "eslint-web". If that mentions none either, it may be any tool.
func AnalyzerOf(reviewer string, tools []string) Analyzer {
	a, areKnown := Analyzer{}, len(tools) > 0
	for _, tool := range tools {
		areKnown = a.addToolsIn(tool) && areKnown
	}
	if !areKnown && !a.addToolsIn(reviewer) {
		for i := range families {
			a[&families[i]] = true
		}
	}
	return a
}

// addToolsIn adds the families of the tools that a name mentions, and reports whether it mentions any.
func (a Analyzer) addToolsIn(name string) (isKnown bool) {
	phrase := " " + words.Phrase(name) + " "
	mentions := func(tools string) bool {
		return slices.ContainsFunc(strings.Fields(tools), func(tool string) bool {
			return strings.Contains(phrase, " "+strings.ReplaceAll(tool, "-", " ")+" ")
		})
	}
	for i := range families {
		if mentions(families[i].tools) {
			a[&families[i]], isKnown = true, true
		}
	}
	return isKnown || mentions(toolsWithoutSuppressions)
}

// Obeys reports whether a suppression may be meant for the analyzer.
func (a Analyzer) Obeys(c *Comment) bool { return a[c.family] }

// Reads reports whether a file of that name may hold a suppression for the analyzer.
func (a Analyzer) Reads(file string) bool {
	for f := range a {
		if f.isFor(extension(file)) {
			return true
		}
	}
	return false
}

// familiesNamedIn returns the analyzer's families that a text from a file with that extension may have.
func (a Analyzer) familiesNamedIn(text, ext string) (named []*family) {
	var inText trigrams
	inText.add(text)
	lower := sync.OnceValue(func() string { return strings.ToLower(text) })
	for i := range families {
		f := &families[i]
		if mayHave := inText.hasAllOf(f.name) && a[f] && f.isFor(ext); mayHave && strings.Contains(lower(), f.name) {
			named = append(named, f)
		}
	}
	return named
}

// trigrams is the runs of three bytes in a text, by the low five bits of each, which are the same in either letter case.
// One pass over a file then rules out most names.
type trigrams [1 << 15]bool

func nextTrigram(last uint, b byte) uint { return (last<<5 | uint(b&31)) & (1<<15 - 1) }

func (t *trigrams) add(text string) {
	var last uint
	for i := range len(text) {
		last = nextTrigram(last, text[i])
		t[last] = true
	}
}

func (t *trigrams) hasAllOf(name string) bool {
	var last uint
	for i := range len(name) {
		if last = nextTrigram(last, name[i]); i >= 2 && !t[last] {
			return false
		}
	}
	return true
}

// isFor allows a file with no extension, which may be a script in any language.
func (f *family) isFor(ext string) bool {
	return f.files == "" || ext == "" || strings.Contains(f.files+" ", ext+" ")
}
