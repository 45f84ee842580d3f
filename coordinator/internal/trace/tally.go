package trace

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
)

// tally counts the lines of a change. Moving a line, indenting it, renaming its file and rebasing leave it as it is.
type tally map[uint32]lineCount

// lineCount is what a tally has for all the copies of one line.
type lineCount struct {
	// net is how many more times the change adds it than removes it. Each line is read alone, so that net does not
	// depend on how much of its file is known.
	net int
	// isCode is set if an added copy is known to be outside any comment, and isComment if one is known to be inside.
	isCode, isComment bool
	// inComments counts the added copies that seem to be inside a comment. It is not stored.
	inComments int
}

// keyOf returns what a tally knows a line by, given its sum. A line of documentation is never taken for one of code.
func keyOf(l *syntax.Language, line uint64) uint32 {
	if l.IsDocumentation {
		return ^short(line)
	}
	return short(line)
}

func (v *Version) currentTally() tally {
	if v.tally == nil {
		v.tally = tally{}
		for _, shown := range v.shownFiles() {
			v.countLines(shown)
		}
	}
	return v.tally
}

// countLines adds the changed lines of a file to the tally. One that has a comment is counted both with it and without.
func (v *Version) countLines(shown *shownFile) {
	_, hasContent := v.contents[shown.path]
	l, isKnown, added := shown.language, hasContent || v.hunksChecked || shown.changed.Status == change.Added, shown.added
	var code []byte
	for line := range shown.changed.Lines() {
		step, inContext := -1, ""
		switch {
		case line.Op == change.Keep:
			continue
		case line.Op != change.Add:
		case hasContent:
			step, inContext = 1, v.file(shown.path).text(bare).line(line.New)
		default:
			step, inContext, added = 1, shown.text(bare).line(added[0]), added[1:]
		}
		for _, text := range slices.Compact([]string{line.Text, l.WithoutComments(line.Text)}) {
			code = appendCode(code[:0], unstyled(l, text))
			key := keyOf(l, sumOf(0, string(code)))
			count := v.tally[key]
			if count.net += step; string(code) == inContext {
				count.isCode = count.isCode || isKnown
			} else if line.Op == change.Add {
				count.inComments, count.isComment = count.inComments+1, count.isComment || isKnown
			}
			v.tally[key] = count
		}
	}
}

// Lines returns what a later version needs in order to tell the edits since this one, in about five bytes a changed line:
// its key, and its net count with isComment and isCode as the lowest bits. A checksum ends them.
func (v *Version) Lines() (data []byte) {
	t := v.currentTally()
	for _, key := range slices.Sorted(maps.Keys(t)) {
		packed := int64(t[key].net) << 2
		if t[key].isCode {
			packed |= 1
		}
		if t[key].isComment {
			packed |= 2
		}
		if packed != 0 {
			data = binary.AppendVarint(binary.BigEndian.AppendUint32(data, key), packed)
		}
	}
	return binary.BigEndian.AppendUint32(data, checksum(data))
}

// checksum does not start from 0, which is the key of a blank line, and so how most tallies begin.
func checksum(data []byte) uint32 { return crc32.Update(1, crc32.IEEETable, data) }

// readTally reads what Lines returned. It returns nil if that is missing, cut or altered.
func readTally(data []byte) tally {
	end := len(data) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(data[end:]) != checksum(data[:end]) {
		return nil
	}
	t := tally{}
	for data = data[:end]; len(data) > 0; {
		packed, size := binary.Varint(data[min(4, len(data)):])
		if size <= 0 {
			return nil
		}
		t[binary.BigEndian.Uint32(data)] = lineCount{net: int(packed >> 2), isCode: packed&1 != 0, isComment: packed&2 != 0}
		data = data[4+size:]
	}
	return t
}
