package trace

import (
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
)

// Fix recognises the code that a reviewer quoted as the fix of a blocker.
type Fix struct {
	File string `json:"file"`
	Code Digest `json:"code"`
	// Removed is set when the fix was to take that code out.
	Removed bool `json:"removed,omitzero"`
	// InComment is set when the fix is to a comment. Only then do comments count.
	InComment bool `json:"in_comment,omitzero"`
}

// FixAt returns the fix that is some lines of a file, or nil if they hold nothing. It reports whether any of them is new.
func (v *Version) FixAt(path string, s source.Span, inComment bool, since *Edits) (fix *Fix, isNew bool) {
	t := v.file(path).text(view(inComment))
	if t.lines(s) == "" {
		return nil, false
	}
	return &Fix{File: path, Code: t.digest(t.extent(s)), InComment: inComment}, since.wrote(t, s)
}

// FixRemoving returns the fix that took a quote out of a file.
func FixRemoving(path, quote string, inComment bool) *Fix {
	quoted := textOfQuote(path, quote, inComment)
	return &Fix{File: path, Code: digestOf(quoted.lines(quoted.whole())), Removed: true, InComment: inComment}
}

func textOfQuote(path, quote string, inComment bool) *text {
	return newText(languageOf(path), quote, view(inComment))
}

// Removal is FixRemoving for a quote of code that was taken out, and is no longer in the file. Otherwise it returns nil.
// onBase is the file before the change.
func (v *Version) Removal(path, onBase, quote string, inComment bool, since *Edits) *Fix {
	fix := FixRemoving(path, quote, inComment)
	if v.IsUndone(fix, since) {
		return nil
	}
	f, quoted := v.file(path), textOfQuote(path, quote, inComment)
	if f.onBase == nil {
		f.onBase = newText(f.language, onBase, bare)
	}
	for n := 1; n <= quoted.lineCount(); n++ {
		line := quoted.line(n)
		if !saysSomething(line) || !since.removed(f.language, sumOf(0, line)) {
			continue
		}
		// Read alone, an inner line of a comment looks like code.
		earlier, _ := since.counts(f.language, sumOf(0, line))
		hasLeftBase := strings.Contains(f.onBase.code, line) && !strings.Contains(f.text(bare).code, line)
		if inComment || earlier.isCode || hasLeftBase {
			return fix
		}
	}
	return nil
}

// IsUndone reports whether a fix has been taken back, given the edits since before it was made.
// One that has moved to another file, or has been rewritten in its own, has not.
func (v *Version) IsUndone(f *Fix, since *Edits) bool {
	t := v.file(f.File).text(view(f.InComment))
	if isThere := v.offsets(t, f.Code) != nil; f.Removed || isThere {
		return f.Removed && isThere
	}
	return v.holdersOf(f.Code, view(f.InComment)).copies == 0 && !since.wrote(t, t.whole())
}
