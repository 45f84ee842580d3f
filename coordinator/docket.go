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

// docket holds all that is said about one path, with the facts about its file. One goroutine uses it at a time.
type docket struct {
	docketKey
	members   []*member
	rulings   []standing
	baseline  map[baselineKey]bool
	earlier   []earlier
	lingering []earlier
	// silenced holds the members that a comment of the change's may have suppressed.
	silenced []*member
	clusters []cluster

	ignored bool
	// changed is nil for a file that the change leaves alone.
	changed *change.File
	// binary is set for a file that exists and has no lines to check.
	binary bool
	// content is the file after the change.
	content string

	// The rest is worked out when first needed.
	lineMap    *change.LineMap
	head       *source.Text
	removals   *removals
	twins      map[twinKey]twins
	fileDigest string
}

// removals is a file as it was before the change, if the change took anything out of it.
type removals struct {
	*source.Text
	// lines describes each line of Text, from 0.
	lines []change.Line
}

// docket returns the docket of a path, opening it if need be.
func (h *hearing) docket(key docketKey) *docket {
	d := h.dockets[key]
	if d != nil {
		return d
	}
	d = &docket{docketKey: key}
	h.dockets[key] = d
	if key.miss != "" {
		d.ignored = slices.ContainsFunc(spellings(key.path), h.Policy.Ignore.Match)
		return d
	}
	d.ignored, d.changed, d.content = h.Policy.Ignore.Match(key.path), h.paths.changed[key.path], h.Snapshot.Files[key.path]
	if d.deleted() {
		d.binary = d.changed.Binary
	} else {
		_, d.binary = slices.BinarySearch(h.Snapshot.Binary, key.path)
	}
	return d
}

func (d *docket) deleted() bool { return d.changed != nil && d.changed.Status == change.Deleted }

// text returns the lines that a finding's numbers refer to: the file after the change or, if deleted, before it.
func (d *docket) text() *source.Text {
	if d.head == nil && d.deleted() {
		d.head = d.removed().Text
	} else if d.head == nil {
		d.head = source.New(d.content)
	}
	return d.head
}

func (d *docket) removed() *removals {
	if d.removals != nil {
		return d.removals
	}
	d.removals = &removals{}
	var old strings.Builder
	for line := range d.oldLines {
		d.removals.lines = append(d.removals.lines, line)
		old.WriteString(line.Text)
		old.WriteByte('\n')
	}
	d.removals.Text = source.New(old.String())
	return d.removals
}

// oldLines yields the old side of the hunks, with the unchanged lines around them.
func (d *docket) oldLines(yield func(change.Line) bool) {
	if d.changed == nil {
		return
	}
	if _, removed := d.changed.Stat(); removed == 0 {
		return
	}
	next, more := 1, true
	unchangedBefore := func(end int) {
		for ; more && !d.deleted() && next < min(end, d.text().Len()+1); next++ {
			more = yield(change.Line{Op: change.Keep, New: next, Text: d.text().Lines(source.Span{First: next, Last: next})})
		}
	}
	for line := range d.changed.Lines() {
		unchangedBefore(line.New)
		if line.Op != change.Add {
			more = more && yield(line)
		}
		if line.Op != change.Remove {
			next = line.New + 1
		}
	}
	unchangedBefore(math.MaxInt)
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

// closestTo returns the line of the old side that stood nearest to a line of the new.
func (r *removals) closestTo(line int) int {
	i, _ := slices.BinarySearchFunc(r.lines, line, func(l change.Line, line int) int { return l.New - line })
	return min(i+1, len(r.lines))
}

func (d *docket) lines() *change.LineMap {
	if d.lineMap == nil {
		d.lineMap = &change.LineMap{}
		if d.changed != nil {
			*d.lineMap = d.changed.LineMap()
		}
	}
	return d.lineMap
}

// onChangedCode reports whether a spot is in a deleted file, or near an added line or a removal.
func (d *docket) onChangedCode(s spot) bool {
	if s.side == inLines {
		return d.lines().Near(s.First, s.Last, nearby)
	}
	return d.changed != nil
}
