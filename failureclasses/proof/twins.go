package proof

import (
	"encoding/hex"
	"fmt"
	"go/build/constraint"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// switched returns the files that stand for one of the fix's, in the first tree of a pair or in the second.
// Their text differs only in a switch, whose two forms no test is likely to look for.
type switched func(isSecond bool) map[string]string

// twins is a file with both its old and its new code. It has no files where that cannot be written.
type twins struct {
	files switched
	// partlyUndone is set where some edits are there only as the head has them. It is the file less all the others.
	partlyUndone string
}

// twinWriters holds the way to write them for each language, by its first extension in quotings.
var twinWriters = map[string]func(language quoting, file, old, now string) twins{
	".go": goTwins, ".rs": rustTwins, ".py": pythonTwins, ".sh": shellTwins, ".js": scriptTwins,
}

func either[T any](isSecond bool, first, second T) T {
	if isSecond {
		return second
	}
	return first
}

func inOneFile(file string, text func(isNew bool) string) twins {
	return twins{files: func(isNew bool) map[string]string { return map[string]string{file: text(isNew)} }}
}

// goTwins puts the old code in a file of its own, and chooses with build constraints.
func goTwins(_ quoting, file, old, now string) twins {
	constrained := func(code string, isBuilt bool) string {
		condition := either(isBuilt, "gavel_unset", "!gavel_unset")
		lines := readSource(withLineEnd(strings.TrimPrefix(code, "\uFEFF")))
		for i := 0; i < len(lines) && !strings.HasPrefix(lines[i], "package "); i++ {
			if own, err := constraint.Parse(lines.trimmed(i)); err == nil {
				condition, lines[i] = condition+" && ("+own.String()+")", "//\n"
			}
		}
		// "go run file.go" builds a file whatever its constraint, so the one that is not chosen also has a type error.
		return fmt.Sprintf("//go:build %s\n\n//line %s:1\n%s\nvar _ [7919]struct{} = [%d]struct{}{}\n",
			condition, path.Base(file), strings.Join(lines, ""), either(isBuilt, 7918, 7919))
	}
	// This name chooses the same system, and keeps its place in the order of initialisation.
	oldFile := strings.TrimSuffix(file, ".go") + ".gavel.go"
	if name, isTest := strings.CutSuffix(file, "_test.go"); isTest {
		oldFile = name + ".gavel_test.go"
	}
	return twins{files: func(isNew bool) map[string]string {
		return map[string]string{file: constrained(now, isNew), oldFile: constrained(old, !isNew)}
	}}
}

// pythonTwins runs one version from a string. The new text is in place, as code that never runs, for whatever reads a function's source.
func pythonTwins(language quoting, file, old, now string) twins {
	if path.Ext(file) == ".pyi" || path.Ext(file) == ".pyx" { // Python does not run these
		return twins{}
	}
	header, body := language.cutHeader(now)
	unused := quotation{open: "if 0 > 1:\n", eachLine: " ", close: " pass\n", defuse: []string{"\f", ""}}.of(withoutFirstBlankLine(file, body))
	return inOneFile(file, func(isNew bool) string {
		return fmt.Sprintf("%s%sexec(compile(__import__('binascii').unhexlify({'gavel_old': '%s', 'gavel_new': '%s'}['gavel_%s']), "+
			"(lambda: 0).__code__.co_filename, 'exec', 0, 1))\n",
			header, unused, hex.EncodeToString([]byte(old)), hex.EncodeToString([]byte(now)), either(isNew, "old", "new"))
	})
}

// shellTwins evaluates one version, below a quotation of the new text. Each is on one line, since a script may print its own comments.
func shellTwins(language quoting, file, old, now string) twins {
	header, body := language.cutHeader(now)
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "'", `'\''`, "#", `\0043`).Replace
	return inOneFile(file, func(isNew bool) string {
		return fmt.Sprintf(`%s%seval "$(if [ gavel_%s = gavel_old ]; then printf %%b '%s'; else printf %%b '%s'; fi)" # gavel_new`+"\n",
			header, language.forms[0].of(body), either(isNew, "old", "new"), escape(old), escape(now))
	})
}

// rustTwins has the items of both versions, and chooses with an attribute on each that differs. The new ones keep their lines.
func rustTwins(_ quoting, file, old, now string) twins {
	oldHeader, oldItems, isOldRead := rustItems(old)
	header, items, isRead := rustItems(now)
	attributes := func(header string) string { return withoutSpace(WithoutComments(".rs", header)) }
	if isSameHeader := old == "" || attributes(oldHeader) == attributes(header); !isOldRead || !isRead || !isSameHeader {
		return twins{}
	}
	return inOneFile(file, func(isNew bool) string {
		var macros, rest strings.Builder
		for _, item := range items {
			if !slices.Contains(oldItems, item) {
				item = item.builtIf(isNew)
			}
			rest.WriteString(item.lead + item.code)
		}
		for _, item := range oldItems {
			if !slices.Contains(items, item) {
				// A macro must come before its uses.
				to := either(strings.Contains(item.code, "macro_rules!") || strings.Contains(item.code, "#[macro_use"), &rest, &macros)
				item = item.builtIf(!isNew)
				to.WriteString("\n" + item.lead + item.code + "\n")
			}
		}
		return header + macros.String() + rest.String() + "\n// " + rustSwitch(true) + rustSwitch(false) + "\n"
	})
}

func rustSwitch(isBuilt bool) string { return either(isBuilt, "#[cfg(any())] ", "#[cfg(all())] ") }

// rustItem is a declaration outside any other, and the comments and space before it.
type rustItem struct{ lead, code string }

func (i rustItem) builtIf(isBuilt bool) rustItem {
	return rustItem{i.lead, rustSwitch(isBuilt) + i.code}
}

var (
	rustBracketLiteral = lazyPattern(`'[(\[{}\]);]'`)
	// rustItemGoesOn matches what follows a closing brace that does not end its item.
	rustItemGoesOn = lazyPattern(`\A\s*(?:[^\s\w#]|else\b|as\b|where\b)`)
	rustInnerDoc   = lazyPattern(`\A(?s:.*)(?://!.*|/\*!(?s:.*?)\*/)\n`)
)

// rustItems splits a file into its items, and the inner attributes and comments that must stay first. It fails for anything else.
func rustItems(code string) (header string, items []rustItem, ok bool) {
	shape := rustBracketLiteral().ReplaceAllString(blanked(syntax.Of(".rs"), code, false), `"""`)
	for done := 0; ; {
		start := len(shape) - len(strings.TrimLeft(shape[done:], " \t\r\n"))
		if len(items) == 0 {
			done += len(rustInnerDoc().FindString(code[done:start]))
			header = code[:done]
		}
		if start == len(shape) {
			return header, items, true
		}
		isInner := strings.HasPrefix(shape[start:], "#!")
		end := start + sizeOfRustItem(shape[start:], isInner)
		if end == start || isInner && len(items) > 0 {
			return "", nil, false
		}
		if !isInner {
			items = append(items, rustItem{code[done:start], code[start:end]})
		}
		done = end
	}
}

// sizeOfRustItem returns 0 if the item or the attribute does not end.
func sizeOfRustItem(shape string, isAttribute bool) int {
	depth := 0
	for i, r := range shape {
		if strings.ContainsRune("([{", r) {
			depth++
		} else if strings.ContainsRune(")]}", r) {
			depth--
		}
		if depth != 0 {
			continue
		}
		if isAttribute && r == ']' || r == ';' {
			return i + 1
		}
		if r == '}' && !rustItemGoesOn().MatchString(shape[i+1:]) {
			return i + 1
		}
	}
	return 0
}
