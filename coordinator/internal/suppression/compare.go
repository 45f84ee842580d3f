package suppression

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings/change"
)

// File is the suppressions of a changed file.
type File struct {
	// Comments holds those that it has after the change, by line.
	Comments []*Comment
	// gained and lost hold what only one side has, which may have moved.
	gained, lost []use
	// matched holds the comments that apply to something that was silenced before.
	matched map[*Comment]bool
	lineMap change.LineMap
}

// A use is a suppression with one line of the file that it applies to, or for one that has no end, with its whole file.
type use struct {
	comment *Comment
	line    int
	code    string
}

// Compare finds the suppressions for an analyzer in a changed file, given its text on each side. Call Settle next.
// isAnalyzed says that an analyzer is known to read the file, which is then code even among a test's data.
func Compare(f *change.File, before func() string, after string, a Analyzer, isAnalyzed bool) *File {
	now, file := read(f.Path, after, a, isAnalyzed), &File{matched: map[*Comment]bool{}, lineMap: f.LineMap()}
	if now.comments == nil && !mayRemoveOne(f, a) {
		return file
	}
	old := read(f.Source(), before(), a, isAnalyzed && isData(f.Path))
	file.Comments = now.comments
	oldRest, nowRest := file.matchOpen(old, now)

	kept, oldUses := pool[int]{}, old.uses(oldRest)
	for i := range oldUses {
		if line, isKept := file.lineMap.Forward(oldUses[i].line); isKept && !oldUses[i].comment.isOpen {
			kept[line] = append(kept[line], &oldUses[i])
		}
	}
	for _, u := range now.uses(nowRest) {
		if !u.comment.isOpen && kept.take(u.line, u.comment) {
			file.matched[u.comment] = true
		} else {
			file.gained = append(file.gained, u)
		}
	}
	for _, c := range file.Comments {
		c.Lines, c.Covers = now.inFile.span(c.Lines), now.inFile.span(c.Covers)
	}
	file.lost = slices.DeleteFunc(oldUses, func(u use) bool { return u.comment == nil })
	return file
}

func mayRemoveOne(f *change.File, a Analyzer) bool {
	var removed strings.Builder
	for line := range f.Lines() {
		if line.Op == change.Remove {
			removed.WriteString(line.Text)
		}
	}
	return removed.Len() > 0 && a.familiesNamedIn(removed.String(), extension(f.Path)) != nil
}

// Differs reports whether the change alters what is silenced in the file.
func (f *File) Differs() bool { return len(f.gained)+len(f.lost) > 0 }

// matchOpen pairs each old suppression that has no end with one that reaches no higher now, and returns the others.
func (f *File) matchOpen(old, now version) (oldRest, nowRest []*Comment) {
	oldRest = slices.Clone(old.comments)
	var open []int
	for i, c := range oldRest {
		if c.isOpen {
			open = append(open, i)
		}
	}
	for _, c := range now.comments {
		i := slices.IndexFunc(open[:min(len(open), maxCandidates)], func(i int) bool {
			was := oldRest[i]
			return was.reach == c.reach && was.includes(c) && !f.reachesHigher(old, was, now.inFile.line(c.Covers.First))
		})
		if i < 0 {
			nowRest = append(nowRest, c)
			continue
		}
		oldRest[open[i]] = nil
		open = slices.Delete(open, i, i+1)
	}
	return slices.DeleteFunc(oldRest, func(c *Comment) bool { return c == nil }), nowRest
}

// reachesHigher reports whether a suppression from a line on applies to code that the change keeps, and that was above the old suppression.
func (f *File) reachesHigher(old version, was *Comment, from int) bool {
	for line := was.Covers.First - 1; line >= max(was.Covers.First-maxReach, 1); line-- {
		if now, isKept := f.lineMap.Forward(old.inFile.line(line)); isKept && old.lines[line].hasCode {
			return now >= from
		}
	}
	return false
}

// maxUses bounds the work for a file with many overlapping blocks. Past it, any edit of the file makes a suppression new.
const maxUses = 500_000

// uses lists what some of a file's suppressions apply to. One that names its rules above a declaration is its owner's
// choice for all of it, so only its first line is listed.
func (v *version) uses(comments []*Comment) (uses []use) {
	whole := sync.OnceValue(func() string { return digest(withoutLayout(v.code.Lines(source.Span{First: 1, Last: v.code.Len()}))) })
	for _, c := range comments {
		if c.isOpen = c.isOpen || len(uses) > maxUses; c.isOpen {
			uses = append(uses, use{c, v.inFile.line(c.Lines.First), fmt.Sprintf("%s from %d", whole(), c.Covers.First)})
			continue
		}
		last := c.Covers.Last
		if c.reach == statement && c.Rules != nil {
			last = c.Covers.First
		}
		for line := c.Covers.First; line <= last; line++ {
			if v.lines[line].hasCode || !c.IsBlock() {
				uses = append(uses, use{c, v.inFile.line(line), v.lines[line].key})
			}
		}
	}
	return uses
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// withoutLayout leaves out what a formatter may change.
func withoutLayout(code string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case unicode.IsSpace(c), c == ',', c == ';':
			return -1
		case c == '\'':
			return '"'
		}
		return c
	}, code)
}

// Settle sets IsNew and Gained in a change's files. A suppression that has moved with its code, even to another file, has neither.
func Settle(files []*File) {
	moved := pool[string]{}
	for _, f := range files {
		for i, u := range f.lost {
			moved[u.code] = append(moved[u.code], &f.lost[i])
		}
	}
	for _, f := range files {
		for _, u := range f.gained {
			if moved.take(u.code, u.comment) {
				f.matched[u.comment] = true
			} else {
				u.comment.Gained = append(u.comment.Gained, u.line)
			}
		}
		for _, c := range f.Comments {
			isWrittenAnew := f.lineMap.Near(c.Lines.First, c.Lines.Last, 0) && !f.matched[c]
			if c.IsNew = c.Gained != nil && (c.isOpen || isWrittenAnew); c.isOpen {
				c.Gained = nil
			}
		}
	}
}

// maxCandidates bounds the old suppressions that one is compared with.
const maxCandidates = 64

// pool holds old uses. Each accounts for one new use, and then loses its comment.
type pool[K comparable] map[K][]*use

func (p pool[K]) take(key K, c *Comment) bool {
	uses := p[key]
	i := slices.IndexFunc(uses[:min(len(uses), maxCandidates)], func(u *use) bool { return u.comment.includes(c) })
	if i < 0 {
		return false
	}
	uses[i].comment, uses[i] = nil, uses[0]
	p[key] = uses[1:]
	return true
}
