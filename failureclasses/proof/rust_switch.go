package proof

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

// rustSwitch has the items of both versions, and chooses with an attribute on each that differs. The new ones keep their lines.
func rustSwitch(file, old, now string) switched {
	oldHeader, oldItems, isOldRead := rustItems(old)
	header, items, isRead := rustItems(now)
	attributes := func(header string) string { return withoutSpace(WithoutComments(".rs", header)) }
	if isSameHeader := old == "" || attributes(oldHeader) == attributes(header); !isOldRead || !isRead || !isSameHeader {
		return nil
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
		return header + macros.String() + rest.String() + "\n// " + rustAttribute(true) + rustAttribute(false) + "\n"
	})
}

func rustAttribute(isBuilt bool) string { return either(isBuilt, "#[cfg(any())] ", "#[cfg(all())] ") }

// rustItem is a declaration outside any other, and the comments and space before it.
type rustItem struct{ lead, code string }

func (i rustItem) builtIf(isBuilt bool) rustItem {
	return rustItem{i.lead, rustAttribute(isBuilt) + i.code}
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
