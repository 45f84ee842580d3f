package proof

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// textControls returns the trees that tell a test of behaviour from a test of the source's text. Each has the code of one side
// of the fix, and a quotation of the other side's text, which only a test that reads the source can notice.
// before and after hold the fix's files, and kept those that stay as the head has them in the tree with the old code.
func (f Fix) textControls(before, after map[string]string, kept []string, areSpare bool) []Control {
	oldCode := Control{Quotes: NewText, Kept: kept, IsSpare: areSpare, Rewrite: map[string]string{}}
	newCode := Control{Quotes: OldText, IsSpare: areSpare, Rewrite: map[string]string{}}
	noCode := Control{Quotes: NewTextAlone, Kept: kept, IsSpare: areSpare, Rewrite: map[string]string{}}
	// A deleted file cannot come back, since its being there may be the bug. Its text goes to the files of its kind.
	deleted := map[string]string{}
	for _, file := range slices.Sorted(maps.Keys(before)) {
		if _, remains := after[file]; !remains {
			deleted[path.Ext(file)] += "\n" + before[file]
		}
	}
	for file, now := range after {
		old, wasThere := before[file]
		language, isCode := quotingOf(file, now)
		if !wasThere {
			old = language.preambleOf(now)
		}
		switch {
		case !isEditedText(file, old, now, wasThere), slices.Contains(kept, file):
		case language.isTemplate(old), language.isTemplate(now):
		case isCode:
			allOld := old + deleted[path.Ext(file)]
			oldCode.Rewrite[file], newCode.Rewrite[file] = language.withNewText(old, now), language.withOldText(file, allOld, now)
		case f.hasTestInLanguageOf(file):
			// No way to quote is known, so the new text is there in a file that cannot run.
			noCode.Rewrite[file] = notCode + now
		}
	}
	return slices.DeleteFunc([]Control{oldCode, noCode, newCode}, func(c Control) bool { return len(c.Rewrite) == 0 })
}

// notCode is a line that no programming language accepts.
const notCode = "a) ] } this file must not run { [ (\n"

func isText(content string) bool { return !strings.Contains(content, "\x00") }

// isEditedText leaves out the file that makes a Python package, since even an empty one changes what Python does.
func isEditedText(file, old, now string, wasThere bool) bool {
	isNewPackage := !wasThere && path.Base(file) == "__init__.py"
	return old != now && isText(old+now) && !isNewPackage
}

// hasTestInLanguageOf reports whether a file is code because a test has its extension. Beside a test in a known language,
// a fixture with that extension is data.
func (f Fix) hasTestInLanguageOf(file string) bool {
	var isShared bool
	for _, test := range f.Fixtures {
		if _, isKnown := quotingOf(test.Path, ""); isKnown {
			return false
		}
		isShared = isShared || path.Ext(test.Path) == path.Ext(file) && !IsData(test.Path)
	}
	return isShared && path.Ext(file) != ""
}

// parserCall matches a call to a language's own parser.
var parserCall = lazyPattern(`\b(?:(?:ast|acorn|espree|esprima|babel\w*)\.parse|parser\.Parse(?:File|Dir)|createSourceFile|syn::parse_file)\(`)

// loadedCode holds the ways in which Python and shells give the text or the compiled form of a function.
var loadedCode = []string{
	"getsource(", "getsourcelines(", ".co_names", ".co_consts", ".co_code", "dis.dis(", "dis.Bytecode(", "get_instructions(", "$(declare -f ", "$(typeset -f ",
}

// inspectsCode reports whether some code of a test takes the text of a loaded function, or the syntax tree of a source file.
// Neither has the quotations of textControls in it.
func (n NewNames) inspectsCode(code string) bool {
	mayPrint := slices.ContainsFunc(n.sources, IsScript)
	if words.ContainsAny(code, loadedCode...) || mayPrint && printsFunction(code, n.after) {
		return true
	}
	return parserCall().MatchString(code) && slices.ContainsFunc(n.sources, func(file string) bool { return namesSource(code, file) })
}

// namesSource reports whether the code of a test names a source file, or files of its kind other than its own cases and output,
// which the test of a linter or a generator parses.
func namesSource(code, file string) bool {
	extension := path.Ext(file)
	namesKind := words.ContainsAny(code, "*"+extension, "}"+extension, `"`+extension, "'"+extension, "ParseDir(")
	walksProject := words.ContainsAny(code, "Walk(", "WalkDir(", "recursive") // it may name those directories to skip them
	hasOwnFiles := !walksProject && words.ContainsAny(strings.ToLower(code), "testdata", "fixtures", "cases", "tempdir", "tmp")
	return words.ContainsAny(code, path.Base(file), ".__file__", "require.resolve(") || namesKind && !hasOwnFiles
}

// valueAsText matches the ways other than toString to make text of a value in JavaScript, and requireLine one that loads a module.
var (
	valueAsText = lazyPattern(`(?:\bString\(|\$\{)([\w.]+)[)}]`)
	requireLine = lazyPattern(`[^\n;]*\brequire\([^)]*\)`)
)

// printsFunction reports whether the code of a test asks JavaScript for the text of one of the fix's functions.
func printsFunction(code string, fix names) bool {
	isFunction := func(dotted string) bool {
		_, isKnown := fix.parameters[lastName(dotted)]
		return isKnown
	}
	// A variable may have a function's name, but it is then also given a value somewhere.
	elsewhere := requireLine().ReplaceAllString(valueAsText().ReplaceAllString(code, ""), "")
	for _, m := range valueAsText().FindAllStringSubmatch(code, -1) {
		if variable, _, _ := strings.Cut(m[1], "."); isFunction(m[1]) && !holdsName(elsewhere, variable) {
			return true
		}
	}
	return slices.ContainsFunc(dottedNames(code), func(dotted string) bool {
		name, isPrinted := strings.CutSuffix(dotted, ".toString")
		return isPrinted && isFunction(name) && !namesOf(".js", code).has(name, assigned)
	})
}
