package trace

import (
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
)

// Fix recognises the code that a reviewer quoted as the fix of a blocker.
type Fix struct {
	File string `json:"file"`
	Code Digest `json:"code"`
	// Copies and Elsewhere count that code as a Piece does, as of the last round.
	Copies    int `json:"copies,omitzero"`
	Elsewhere int `json:"elsewhere,omitzero"`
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
	return v.Recounted(&Fix{File: path, Code: t.digest(t.extent(s)), InComment: inComment}), since.wrote(t, s)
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
	if v.IsUndone(fix) {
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

// Recounted returns a fix for the next round, or nil for nil.
func (v *Version) Recounted(f *Fix) *Fix {
	if f == nil || f.Removed {
		return f
	}
	next, now := *f, v.piece(f.Code, f.File, view(f.InComment))
	next.Copies, next.Elsewhere = now.Copies, now.Elsewhere
	return &next
}

// IsUndone reports whether a fix is no longer as it was quoted, since a copy of its code has gone and has not moved.
// Only its reviewer can tell whether other code has taken its place.
func (v *Version) IsUndone(f *Fix) bool {
	if f.Removed {
		return v.offsets(v.file(f.File).text(view(f.InComment)), f.Code) != nil
	}
	now := v.piece(f.Code, f.File, view(f.InComment))
	isStillInFile := now.Copies >= max(f.Copies, 1)
	return !isStillInFile && now.total() < max(f.Copies+f.Elsewhere, 1)
}
