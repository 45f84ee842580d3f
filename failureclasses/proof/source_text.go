package proof

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// textControls returns two trees that tell a test of behaviour from a test of the source's text. Each has the code of one side
// of the fix, and a quotation of the other side's text, which only a test that reads the source can notice.
// before and after hold the fix's files, and kept those that stay as the head has them in the tree with the old code.
func (f Fix) textControls(before, after map[string]string, kept []string) []Control {
	oldCode := Control{Quotes: NewText, Kept: kept, Rewrite: map[string]string{}}
	newCode := Control{Quotes: OldText, Rewrite: map[string]string{}}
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
		isNewPackage := !wasThere && path.Base(file) == "__init__.py" // even an empty one changes what Python does
		switch {
		case old == now, isNewPackage, slices.Contains(kept, file), !isText(old), !isText(now):
		case language.isTemplate(old), language.isTemplate(now):
		case isCode:
			// A search that stops at its first match must meet the new text first. The lines of the new code keep their numbers.
			oldCode.Rewrite[file] = language.quoteAtStart(old, now)
			newCode.Rewrite[file] = language.quoteAtEnd(now, old+deleted[path.Ext(file)])
		case f.hasTestInLanguageOf(file):
			// No way to quote is known, so the new text is there in a file that cannot run.
			oldCode.Rewrite[file] = notCode + now
		}
	}
	return slices.DeleteFunc([]Control{oldCode, newCode}, func(c Control) bool { return len(c.Rewrite) == 0 })
}

// notCode is a line that no programming language accepts.
const notCode = "a) ] } this file must not run { [ (\n"

func isText(content string) bool { return !strings.Contains(content, "\x00") }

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

// inspectsCode reports whether some code of a test takes the text of a loaded function, or the syntax tree of a source file.
// Neither has the quotations of textControls in it.
func (n NewNames) inspectsCode(code string) bool {
	if words.ContainsAny(code, "getsource(", "getsourcelines(") || printsFunction(code, n.after) {
		return true
	}
	return parserCall().MatchString(code) && slices.ContainsFunc(n.sources, func(file string) bool {
		return words.ContainsAny(code, path.Base(file), "*"+path.Ext(file), `"`+path.Ext(file), "'"+path.Ext(file), ".__file__", "ParseDir(")
	})
}

// printsFunction reports whether the code of a test asks JavaScript for the text of one of the fix's functions.
func printsFunction(code string, fix names) bool {
	return slices.ContainsFunc(dottedNames(code), func(dotted string) bool {
		name, isPrinted := strings.CutSuffix(dotted, ".toString")
		_, isFunction := fix.parameters[lastName(name)]
		return isPrinted && isFunction && !namesOf(".js", code).has(name, assigned)
	})
}
