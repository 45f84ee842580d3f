package trace

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/internal/words"
)

// Fix recognises the code that a reviewer quoted as the fix of a blocker.
type Fix struct {
	File string `json:"file"`
	Code Digest `json:"code"`
	// Words holds a short digest of each of its first names, by which it is known once it has been rewritten.
	Words []uint16 `json:"words,omitempty"`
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
	return &Fix{File: path, Code: t.digest(t.extent(s)), Words: wordsOf(t.written.Lines(s)), InComment: inComment}, since.wrote(t, s)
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
	return v.holdersOf(f.Code, view(f.InComment)).copies == 0 && !f.isRewritten(t, since)
}

// isRewritten reports whether three lines in a row of new code have half of the fix's words.
func (f *Fix) isRewritten(t *text, since *Edits) bool {
	for n := 1; n <= t.lineCount(); n++ {
		var found []uint16
		for last := n; last <= min(n+2, t.lineCount()) && since.wrote(t, lineSpan(last)); last++ {
			found = append(found, wordsOf(t.written.Lines(lineSpan(last)))...)
		}
		missing := slices.DeleteFunc(slices.Clone(f.Words), func(word uint16) bool { return slices.Contains(found, word) })
		if found != nil && 2*len(missing) <= len(f.Words) {
			return true
		}
	}
	return false
}

// commonWords are in so much code that they tell no line from another.
var commonWords = strings.Fields("if else for not and or in is return raise throw new err error nil null none true false self this const let var func def")

func wordsOf(code string) (digests []uint16) {
	const most = 12
	for _, word := range words.Split(code) {
		if digest := uint16(short(sumOf(0, word))); !slices.Contains(commonWords, word) && !slices.Contains(digests, digest) {
			digests = append(digests, digest)
		}
	}
	return digests[:min(len(digests), most)]
}
