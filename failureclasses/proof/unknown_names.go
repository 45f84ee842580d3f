package proof

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
)

// findUnknown fills in n.unknown and n.unheard. A name that any code, test or manual had is one that a user could have relied on.
func (n NewNames) findUnknown(base change.Tree) error {
	allTests := strings.Join(slices.Collect(maps.Values(n.tests)), "\n")
	anyWordCounts := slices.ContainsFunc(slices.Collect(maps.Keys(n.tests)), n.isInUnknownLanguage)
	for name := range n.after.roles {
		if !strings.Contains(allTests, name) {
			continue
		}
		if n.after.has(name, public) && !n.before.has(name, public) && !n.isStandardInput(name) {
			n.unknown[name] = true
		}
		if anyWordCounts && mayBeOwnName(name) {
			n.unheard[name] = true
		}
	}
	wanted := slices.AppendSeq(slices.Collect(maps.Keys(n.unknown)), maps.Keys(n.unheard))
	if len(wanted) == 0 {
		return nil
	}
	paths, err := base.Paths()
	if err != nil {
		return err
	}
	return base.Read(paths, func(file, content string) { n.forgetNamesOf(file, content, wanted) })
}

// forgetNamesOf takes those of wanted that a file had before the fix out of n.unknown and n.unheard.
func (n NewNames) forgetNamesOf(file, content string, wanted []string) {
	var found names
	for _, name := range wanted {
		if isOpen := n.unknown[name] || n.unheard[name]; !isOpen || !strings.Contains(content, name) || change.IsBinary(content) {
			continue
		}
		if found.roles == nil {
			found = namesOf(file, content)
		}
		isDocument := IsDocument(file, "")
		isInManual := isDocument && strings.Contains(content, "`"+name+"`")
		if found.has(name, public) || isInManual {
			delete(n.unknown, name)
		}
		if _, isWord := found.roles[name]; isWord && !isDocument || isInManual {
			delete(n.unheard, name)
		}
	}
}

// unheardIn returns a word that only the fix has and that a test in an unknown language reaches in that language, or "". The test is first in ran.
func (n NewNames) unheardIn(ran []snippet) string {
	for _, part := range ran {
		if !n.isInUnknownLanguage(ran[0].file) || path.Ext(part.file) != path.Ext(ran[0].file) {
			continue
		}
		for _, word := range slices.Sorted(maps.Keys(namesOf(part.file, part.code).roles)) {
			if n.unheard[word] {
				return word
			}
		}
	}
	return ""
}

func (n NewNames) isInUnknownLanguage(file string) bool {
	return !isProgram(file, n.tests[file]) && !IsData(file) && !IsDocument(file, "")
}

// mayBeOwnName reports whether a token is a word, and neither a number nor what may be one of the language's own errors.
func mayBeOwnName(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	isWord := unicode.IsLetter(first) || first == '_'
	return isWord && !strings.HasSuffix(token, "Error") && !strings.HasSuffix(token, "Exception")
}

// isStandardInput reports whether a name belongs to the language or to a library, so that a test may set it or replace it with a mock.
func (n NewNames) isStandardInput(name string) bool {
	return (slices.Contains(standardInputs, name) || n.borrowed[name]) && !n.after.has(name, given|declared)
}

var (
	importLine = lazyPattern(`(?m)^\s*(?:from \S+ )?import .*|^(?:const|var|let) \w+ = require\(`)
	memberCall = lazyPattern(`(?:^|[^\w.])(\w+)(?:\.\w+)*\.(\w+)\(`)
)

func (n NewNames) addBorrowed(file, content string) {
	if !importsByName(file) {
		return
	}
	code := blanked(syntax.Of(file), content, false)
	modules := strings.Join(importLine().FindAllString(code, -1), "\n") + "\nprocess"
	for _, call := range memberCall().FindAllStringSubmatch(strings.ReplaceAll(code, "(", "( "), -1) {
		if holdsName(modules, call[1]) {
			n.borrowed[call[2]] = true
		}
	}
}
