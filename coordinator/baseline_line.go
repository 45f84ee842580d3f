package coordinator

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// lineTest reports whether the line of a finding on the base, which an edit of a file has replaced, is still the same for that finding.
type lineTest func(file string, f *findings.Finding, was, now string) bool

func hasSameText(_ string, _ *findings.Finding, was, now string) bool { return was == now }

func isEditedLightly(file string, f *findings.Finding, was, now string) bool {
	if was == now {
		return true
	}
	return !f.Secret && (differsOnlyInComment(file, f, was, now) || isShortened(f, was, now))
}

// differsOnlyInComment reports whether two lines have the same code before a comment, and f is not about the old comment.
func differsOnlyInComment(file string, f *findings.Finding, was, now string) bool {
	codeOf := func(line string) string { return strings.TrimRight(syntax.Of(file).WithoutComments(line), " \t") }
	code := codeOf(was)
	isAboutCode := code == was || f.Column > 0 && f.Column <= utf8.RuneCountInString(code)
	opensBoth := code != "" && strings.HasPrefix(was, code) && strings.HasPrefix(now, code)
	return isAboutCode && opensBoth && codeOf(now) == code
}

var aboutLineLength = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bline (?:(?:is )?too long|has a length of|is \d+ characters)`)
})

// isShortened reports whether f is about the length of a line which has become shorter, and at least half of which is as it was.
func isShortened(f *findings.Finding, was, now string) bool {
	if len(now) >= len(was) || !aboutLineLength().MatchString(f.Title+" "+f.Detail) {
		return false
	}
	start, end := 0, 0
	for start < len(now) && now[start] == was[start] {
		start++
	}
	for start+end < len(now) && now[len(now)-1-end] == was[len(was)-1-end] {
		end++
	}
	return 2*(start+end) >= len(now)
}

// lineAfterChange returns the number that the line of a finding on the base has now, if it is known to be the same line.
func lineAfterChange(t *fileText, f *findings.Finding, stays lineTest) (line int, unchanged bool) {
	switch {
	case t.failure == AmbiguousPath, t.added():
		return 0, false
	case t.binary:
		return 0, t.changed == nil
	case f.Line <= 0, hasUnsureLine(t, f):
		return f.Line, true
	}
	if line, unchanged = t.lineMap().Forward(f.Line); unchanged {
		return line, true
	}
	if t.cache.replaced == nil {
		t.cache.replaced = replacedLines(t.changed)
	}
	old := t.cache.replaced[f.Line]
	for _, now := range old.candidates {
		if now.Op == change.Add && stays(t.path, f, old.text, now.Text) {
			return now.New, true
		}
	}
	return 0, false
}

// replacedLine is a removed line, with the added ones that are as far from the start and from the end of the same edit, if any.
type replacedLine struct {
	text       string
	candidates [2]change.Line
}

// replacedLines returns the removed lines of a file by their old numbers.
func replacedLines(changed *change.File) map[int]replacedLine {
	lines := map[int]replacedLine{}
	var removed, added []change.Line
	endEdit := func() {
		for i, old := range removed {
			if old.Text == "" || strings.Contains(old.Text, words.Redacted) {
				continue // two secrets may have the same mask
			}
			line := replacedLine{text: old.Text}
			for n, j := range []int{i, i + len(added) - len(removed)} {
				if j >= 0 && j < len(added) {
					line.candidates[n] = added[j]
				}
			}
			lines[old.Old] = line
		}
		removed, added = removed[:0], added[:0]
	}
	for _, hunk := range changed.Hunks {
		for line := range hunk.Lines() {
			switch line.Op {
			case change.Remove:
				removed = append(removed, line)
			case change.Add:
				added = append(added, line)
			default:
				endEdit()
			}
		}
		endEdit()
	}
	return lines
}
