package trace

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
)

// tally says, of each line of code, how many more times a change adds it than removes it. Moving a line, indenting it,
// renaming its file and rebasing leave it as it is.
type tally map[uint32]int

// keyOf returns what a tally knows a line by, given its sum. A line of documentation is never taken for one of code.
func keyOf(l *syntax.Language, line uint64) uint32 {
	if l.IsDocumentation {
		return ^short(line)
	}
	return short(line)
}

// currentTally counts the lines of the change. One that has a comment is counted both with it and without.
func (v *Version) currentTally() tally {
	if v.tally != nil {
		return v.tally
	}
	v.tally = tally{}
	var code []byte
	for _, f := range v.change.Files {
		l := languageOf(f.Path)
		for line := range f.Lines() {
			if line.Op == change.Keep {
				continue
			}
			for _, text := range slices.Compact([]string{line.Text, l.WithoutComments(line.Text)}) {
				code = appendCode(code[:0], unstyled(l, text))
				if key := keyOf(l, sumOf(0, string(code))); line.Op == change.Add {
					v.tally[key]++
				} else {
					v.tally[key]--
				}
			}
		}
	}
	return v.tally
}

// Lines returns what a later version needs in order to tell the edits since this one, in about five bytes a changed line.
func (v *Version) Lines() []byte {
	data, t := []byte{}, v.currentTally()
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if t[key] != 0 {
			data = binary.AppendVarint(binary.BigEndian.AppendUint32(data, key), int64(t[key]))
		}
	}
	return data
}

// Edits says which lines were written or removed between two versions of a change. Nil knows of none.
type Edits struct {
	now     *Version
	earlier []byte
	// difference is made when it is first needed. The other maps hold the answers so far, which blockers close together share.
	difference  tally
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

// Since returns the edits since the version whose Lines are given.
func (v *Version) Since(lines []byte) *Edits {
	return &Edits{now: v, earlier: lines, wasWritten: map[textSpan]bool{}, oldLineEnds: map[textOffset]int{}}
}

// count returns how many more copies of a line there are now.
func (e *Edits) count(l *syntax.Language, line uint64) int {
	if e == nil {
		return 0
	}
	if e.difference == nil {
		e.difference = e.now.currentTally().less(e.earlier)
	}
	return e.difference[keyOf(l, line)]
}

// less subtracts an encoded tally. If that is damaged, the result is empty.
func (t tally) less(encoded []byte) tally {
	difference := maps.Clone(t)
	for len(encoded) > 4 {
		count, size := binary.Varint(encoded[4:])
		if size <= 0 {
			return tally{}
		}
		difference[binary.BigEndian.Uint32(encoded)] -= int(count)
		encoded = encoded[4+size:]
	}
	return difference
}

func (e *Edits) removed(l *syntax.Language, line uint64) bool { return e.count(l, line) < 0 }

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
		isNew = saysSomething(t.lines(s)) && e.count(t.language, t.sum(line)) > 0 && !e.isRewrapped(t, line)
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
