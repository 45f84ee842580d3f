package proof

import (
	"cmp"
	_ "embed"
	"encoding/hex"
	"fmt"
	"go/build/constraint"
	"path"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// switched returns the files that stand for one of the fix's, where the old code runs or where the new does.
// Their text differs only in a switch, whose two forms no test is likely to look for.
type switched func(isNew bool) map[string]string

func either[T any](isSecond bool, first, second T) T {
	if isSecond {
		return second
	}
	return first
}

func inOneFile(file string, text func(isNew bool) string) switched {
	return func(isNew bool) map[string]string { return map[string]string{file: text(isNew)} }
}

// nameOfVersion is the switch of a language that has no need of another. A file with it has both names, so that no search tells them apart.
func nameOfVersion(isNew bool) string { return either(isNew, "gavel_old", "gavel_new") }

// conditional returns the switch of a preprocessor. form takes the switch, the new code and the old.
func conditional(form, forOld, forNew string) func(file, old, now string) switched {
	return func(file, old, now string) switched {
		return inOneFile(file, func(isNew bool) string {
			return fmt.Sprintf(form, either(isNew, forOld, forNew), withoutByteOrderMark(now), withoutByteOrderMark(old))
		})
	}
}

// evaluated returns the switch of a language that can run a string. form takes the old code and the new in hexadecimal, and the switch.
func evaluated(form string) func(file, old, now string) switched {
	return func(file, old, now string) switched {
		return inOneFile(file, func(isNew bool) string {
			return firstLine().FindString(cmp.Or(now, old)) + fmt.Sprintf(form+"\n", inHex(old), inHex(now), nameOfVersion(isNew))
		})
	}
}

// firstLine matches the line that names a script's interpreter.
var firstLine = lazyPattern(`\A#!.*\n`)

func inHex(code string) string { return hex.EncodeToString([]byte(withoutByteOrderMark(code))) }

func withoutByteOrderMark(code string) string { return strings.TrimPrefix(code, "\uFEFF") }

func withLineEnd(text string) string { return strings.TrimSuffix(text, "\n") + "\n" }

// goSwitch puts the old code in a file of its own, and chooses with build constraints.
func goSwitch(file, old, now string) switched {
	constrained := func(code string, isBuilt bool) string {
		condition := either(isBuilt, "gavel_unset", "!gavel_unset")
		lines := readSource(withLineEnd(withoutByteOrderMark(code)))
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
	return func(isNew bool) map[string]string {
		return map[string]string{file: constrained(now, isNew), oldFile: constrained(old, !isNew)}
	}
}

// javaSwitch makes a comment of one version. Its marks are Unicode escapes, which only a compiler takes for a comment's.
func javaSwitch(file, old, now string) switched {
	// Without comments, only a string can have the mark that ends one.
	plain := func(code string) string {
		return strings.ReplaceAll(blanked(syntax.Of(file), code, true), "*/", `*\057`)
	}
	const slash, star = `\u002f`, `\u002a`
	return inOneFile(file, func(isNew bool) string {
		return slash + star + star + either(isNew, `\u002e`, slash) + plain(now) + "\n" + slash + star + slash + "\n" + plain(old) + "\n" + slash + star + star + slash + "\n"
	})
}

//go:embed switch.py
var pythonCompiler string

// cutHeader splits a script after what must stay first in it: a byte order mark, the comments that start with #,
// and all up to Python's last import from __future__.
func cutHeader(code string) (header, body string) {
	header = fileHeader().FindString(withLineEnd(code))
	return header, withLineEnd(code)[len(header):]
}

var fileHeader = lazyPattern(`\A\x{FEFF}?(?:#(?:(?:[-!#/ ]|coding)(?:.*[^\\\n])?|\r)?\n)*(?:(?s:.*\n)?from __future__ import (?:\([^)]*\))?.*\n)?`)

// pythonSwitch runs the version that switch.py compiles. The new text is there too, as code that never runs, for a test that also reads it.
func pythonSwitch(file, old, now string) switched {
	header, body := cutHeader(now)
	unused := " " + strings.Join(readSource(strings.ReplaceAll(withoutFirstBlankLine(file, body), "\f", "")), " ")
	return inOneFile(file, func(isNew bool) string {
		return fmt.Sprintf("%sif 0 > 1:\n%s\n pass\nexec((lambda s, h: exec(h('%s'), s) or s['switched'](h('%s'), h('%s'), '%s', "+
			"(lambda: 0).__code__.co_filename, globals()))({}, b''.fromhex)) # gavel_old gavel_new\n",
			header, unused, inHex(pythonCompiler), inHex(old), inHex(now), nameOfVersion(isNew))
	})
}

// blankLine matches one, and the end of the line before it, which no backslash continues.
var blankLine = lazyPattern(`(?:^|[^\\\r])\r?\n(\r?\n)`)

// withoutFirstBlankLine leaves out the first that is in no string or comment, so that the lines below keep their numbers.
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

// otherShellFunction matches the start of a function whose body is in neither braces nor parentheses.
var otherShellFunction = lazyPattern(`(?m)(?:^|[\s;])[\w:.-]+ ?\(\)\s*[^\s{(]`)

// shellSwitch evaluates one version, below the new text as input that nothing reads. Each version is on one line, since a script may
// print its own comments. A shell can print a function too, so each that is edited has the code of both.
func shellSwitch(file, old, now string) switched {
	if otherShellFunction().MatchString(shellBodies.shape(old + "\n" + now)) {
		return nil
	}
	header, body := cutHeader(now)
	edited := shellBodies.compare(old, now)
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "'", `'\''`, "#", `\0043`).Replace
	return inOneFile(file, func(isNew bool) string {
		// The first command keeps the status of the one before it, which the script may ask for.
		return fmt.Sprintf("%s(exit $?) <<'GAVEL_END' #\n%sGAVEL_END\n"+`eval "$(if [ %s = gavel_old ]; then printf %%b '%s'; else printf %%b '%s'; fi)" # gavel_new`+"\n",
			header, body, nameOfVersion(isNew), escape(edited.inOld(isNew)), escape(edited.inNew(isNew)))
	})
}
