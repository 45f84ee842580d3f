package trace

import (
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/internal/syntax"
)

// Edits says which lines were written or removed between two versions of a change. Nil knows of none.
type Edits struct {
	now     *Version
	earlier tally
	// These hold the answers so far, which blockers close together share.
	wasWritten  map[textSpan]bool
	oldLineEnds map[textOffset]int
}

type textSpan struct {
	*text
	source.Span
}

type textOffset struct {
	*text
	offset int
}

// Since returns the edits since the version whose Lines are given, or nil if those are not whole.
func (v *Version) Since(lines []byte) *Edits {
	earlier := readTally(lines)
	if earlier == nil {
		return nil
	}
	return &Edits{now: v, earlier: earlier, wasWritten: map[textSpan]bool{}, oldLineEnds: map[textOffset]int{}}
}

// KeepMost reports whether the later version has three quarters of the lines that the earlier one added and removed.
// A few lines may be in any large change by chance, so those count only if they are half of it.
// The lines of apartFrom, which is a part of the later version, are not counted.
func (e *Edits) KeepMost(apartFrom *Version) bool {
	if e == nil {
		return false
	}
	const few = 10
	now, uncounted := e.now.currentTally(), apartFrom.currentTally()
	kept, counted := 0, 0
	for key, earlier := range e.earlier {
		if _, isUncounted := uncounted[key]; isUncounted {
			continue
		}
		if counted++; earlier.net*now[key].net > 0 {
			kept++
		}
	}
	isNoChance := kept > few || kept*2 >= len(now)-len(uncounted)
	return kept > 0 && kept*4 >= counted*3 && isNoChance
}

// counts returns what the earlier tally and the current one have for a line.
func (e *Edits) counts(l *syntax.Language, line uint64) (earlier, now lineCount) {
	if e == nil {
		return earlier, now
	}
	return e.earlier[keyOf(l, line)], e.now.currentTally()[keyOf(l, line)]
}

func (e *Edits) removed(l *syntax.Language, line uint64) bool {
	earlier, now := e.counts(l, line)
	return now.net < earlier.net
}

// added reports whether a line of a text has more copies than it had. Where comments do not count, nor do copies in them.
func (e *Edits) added(t *text, line extent) bool {
	earlier, now := e.counts(t.language, t.sum(line))
	if t.view == bare {
		now.net -= now.inComments
		if wasOnlyInComments := earlier.isComment && !earlier.isCode; wasOnlyInComments && now.isCode {
			return now.net > 0
		}
	}
	return now.net > earlier.net
}

// wrote reports whether any of some lines is new, and not just old code that was wrapped another way.
func (e *Edits) wrote(t *text, s source.Span) bool {
	if e == nil {
		return false
	}
	isNew, isKnown := e.wasWritten[textSpan{t, s}]
	switch {
	case isKnown:
	case s.First == s.Last:
		line := t.extent(s)
		isNew = saysSomething(t.lines(s)) && e.added(t, line) && !e.isRewrapped(t, line)
	default:
		for n := s.First; n <= s.Last && !isNew; n++ {
			isNew = e.wrote(t, lineSpan(n))
		}
	}
	e.wasWritten[textSpan{t, s}] = isNew
	return isNew
}

// maxRewrapped is the length of the longest line that is known again after it has been wrapped.
const maxRewrapped = 400

// isRewrapped reports whether every word of a line lies in code that used to be a line of its own, and no longer is.
func (e *Edits) isRewrapped(t *text, line extent) bool {
	covered := line.from // all before it is accounted for
	for start := max(line.from-maxRewrapped, 0); start < line.to; start++ {
		if start > covered {
			if saysSomething(t.code[covered:start]) {
				return false
			}
			covered = start
		}
		covered = max(covered, e.endOfOldLine(t, start))
	}
	return covered >= line.to || !saysSomething(t.code[covered:line.to])
}

// endOfOldLine returns the end of the longest removed line whose code is at start, or start if there is none.
func (e *Edits) endOfOldLine(t *text, start int) int {
	longest, isKnown := e.oldLineEnds[textOffset{t, start}]
	if isKnown {
		return longest
	}
	longest = start
	for end, sum := start, uint64(0); end < min(start+maxRewrapped, len(t.code)); end++ {
		if sum = extend(sum, t.code[end]); e.removed(t.language, sum) {
			longest = end + 1
		}
	}
	e.oldLineEnds[textOffset{t, start}] = longest
	return longest
}

// maxInserted is how many lines on each side of a place are read to tell new code from code that was moved there.
const maxInserted = 20

// wroteAllBetween reports whether something lies between some old pieces of code, and all of it near the lines s is new.
func (e *Edits) wroteAllBetween(t *text, old []extent, s source.Span) (wrote bool) {
	slices.SortFunc(old, func(a, b extent) int { return a.from - b.from })
	end := slices.MaxFunc(old, func(a, b extent) int { return a.to - b.to }).to
	// The first and the last of the lines may hold more than the old pieces.
	read, near := t.extent(t.spanOf(extent{old[0].from, end})), t.extent(widened(s, maxInserted))
	at, stop := max(read.from, near.from), min(read.to, near.to)
	for _, piece := range append(old, extent{stop, stop}) {
		for at < min(piece.from, stop) {
			line := lineSpan(t.lineAt(at))
			next := min(t.extent(line).to, piece.from)
			if e.wrote(t, line) {
				wrote = true
			} else if saysSomething(t.code[at:next]) {
				return false
			}
			at = next
		}
		at = max(at, piece.to)
	}
	return wrote
}
