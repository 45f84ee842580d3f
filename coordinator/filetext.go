package coordinator

import (
	"math"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings/change"
)

// nearby is how many lines from an added line or a removal still count as changed code.
const nearby = 3

// side says which text of a file a codeRange is in.
type side int8

const (
	nowhere    side = iota // there is no file
	inFile                 // the file as a whole
	inLines                // some of fileText.lines
	inRemovals             // some of fileText.removals
)

// codeRange is the code that a finding is about.
type codeRange struct {
	side side
	source.Span
}

func (r codeRange) hasLines() bool { return r.side == inLines || r.side == inRemovals }

// within reports whether r comes within margin lines of other. With a margin of 0, they overlap.
func (r codeRange) within(margin int, other codeRange) bool {
	return r.First <= other.Last+margin && r.Last >= other.First-margin
}

// isAbout reports whether a finding at r is about the anchored code: it overlaps it, and reaches little further.
func (r codeRange) isAbout(anchored codeRange) bool {
	reachesLittleFurther := r.First >= anchored.First-nearby && r.Last <= anchored.Last+nearby
	return r.side == anchored.side && r.within(0, anchored) && reachesLittleFurther
}

// fileText is one file's code, and what the change did to it. It is empty for a path that was not found.
// It builds indexes as it is used, so it is not safe for concurrent use.
type fileText struct {
	resolvedPath
	changeID string
	// changed is nil for a file that the change leaves alone.
	changed *change.File
	// fromMerge leads from CI's trial merge to the head. It is nil unless they differ in this file.
	fromMerge *change.File
	notebook  bool
	// binary is set for a file that exists and has no lines to check.
	binary bool
	// content is the file after the change.
	content string

	cache struct {
		lineMap   *change.LineMap
		fromMerge *change.LineMap
		lines     *source.Text
		removals  *removals
		// removedAt holds, in order, the line at which each removed line is shown.
		removedAt []int
		spans     map[spanKey]identicalSpans
		// replaced holds the removed lines by their old numbers.
		replaced map[int]replacedLine
		// digests holds that of the whole file, with any indent and without.
		digests map[bool]string
	}
}

func newFileText(p resolvedPath, paths *resolver, in *Input) *fileText {
	t := &fileText{resolvedPath: p, changeID: in.Change.ID}
	if !p.found() {
		return t
	}
	t.changed, t.content = paths.changed[p.path], in.Snapshot.Files[p.path]
	t.fromMerge, t.notebook = paths.fromMerge[p.path], isNotebook(p.path)
	if t.deleted() {
		t.binary = t.changed.Binary
	} else {
		_, t.binary = slices.BinarySearch(in.Snapshot.Binary, p.path)
	}
	return t
}

func (t *fileText) deleted() bool { return t.changed != nil && t.changed.Status == change.Deleted }
func (t *fileText) added() bool   { return t.changed != nil && t.changed.Status == change.Added }

// lines returns the text that a finding's numbers refer to: the file after the change or, if deleted, before it.
func (t *fileText) lines() *source.Text {
	switch {
	case t.cache.lines != nil:
	case t.deleted():
		t.cache.lines = t.removals().Text
	default:
		t.cache.lines = source.New(t.content)
	}
	return t.cache.lines
}

// textOf returns the text that a range on that side numbers.
func (t *fileText) textOf(s side) *source.Text {
	if s == inRemovals {
		return t.removals().Text
	}
	return t.lines()
}

func (t *fileText) lineMap() *change.LineMap {
	if t.cache.lineMap == nil {
		t.cache.lineMap = &change.LineMap{}
		if t.changed != nil {
			*t.cache.lineMap = t.changed.LineMap()
		}
	}
	return t.cache.lineMap
}

// isChangedCode reports whether a range is in a deleted file, or near an added line or a removal.
// A whole file is changed code when the change touches it at all.
func (t *fileText) isChangedCode(r codeRange) bool {
	if r.side == inLines {
		return t.lineMap().Near(r.First, r.Last, nearby)
	}
	return t.changed != nil
}

// removals is a file as it was before the change. It is empty unless the change took something out.
type removals struct {
	*source.Text
	// lines describes each line of Text, from 0.
	lines []change.Line
}

func (t *fileText) removals() *removals {
	if t.cache.removals == nil {
		var lines []change.Line
		if t.losesLines() {
			lines = t.oldLines()
		}
		t.cache.removals = &removals{Text: source.New(joinLines(lines)), lines: lines}
	}
	return t.cache.removals
}

func (t *fileText) losesLines() bool {
	if t.changed == nil {
		return false
	}
	_, removed := t.changed.Stat()
	return removed > 0
}

// hasRemovalNear reports whether removed code is shown within margin lines of a line.
func (t *fileText) hasRemovalNear(line, margin int) bool {
	if t.changed != nil && t.cache.removedAt == nil {
		t.cache.removedAt = []int{}
		for l := range t.changed.Lines() {
			if l.Op == change.Remove {
				t.cache.removedAt = append(t.cache.removedAt, min(l.New, t.lines().Len()))
			}
		}
	}
	i, _ := slices.BinarySearch(t.cache.removedAt, line-margin)
	return i < len(t.cache.removedAt) && t.cache.removedAt[i]-line <= margin
}

func joinLines(lines []change.Line) string {
	size := len(lines)
	for _, line := range lines {
		size += len(line.Text)
	}
	var text strings.Builder
	text.Grow(size)
	for _, line := range lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// oldLines returns the old side of a changed file's hunks, with the unchanged lines around them.
func (t *fileText) oldLines() []change.Line {
	_, removed := t.changed.Stat()
	old, next := make([]change.Line, 0, strings.Count(t.content, "\n")+1+removed), 1
	addUnchangedBefore := func(end int) {
		for ; !t.deleted() && next < min(end, t.lines().Len()+1); next++ {
			old = append(old, change.Line{Op: change.Keep, New: next, Text: t.lines().Lines(source.Span{First: next, Last: next})})
		}
	}
	for line := range t.changed.Lines() {
		addUnchangedBefore(line.New)
		if line.Op != change.Add {
			old = append(old, line)
		}
		if line.Op != change.Remove {
			next = max(line.New+1, 1)
		}
	}
	addUnchangedBefore(math.MaxInt)
	return old
}

// trim narrows a span to start and end on removed lines, and reports whether it holds any.
func (r *removals) trim(s source.Span) (source.Span, bool) {
	for s.First <= s.Last && r.lines[s.First-1].Op != change.Remove {
		s.First++
	}
	for s.First <= s.Last && r.lines[s.Last-1].Op != change.Remove {
		s.Last--
	}
	return s, s.First <= s.Last
}

// closestTo returns the line of the old side that was nearest to a line of the new.
func (r *removals) closestTo(line int) int {
	i, _ := slices.BinarySearchFunc(r.lines, line, func(l change.Line, line int) int { return l.New - line })
	return min(i+1, len(r.lines))
}
