package trace

import (
	"cmp"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings/change"
)

// Fate says what became of a place.
type Fate int8

// The fates, from the worst match to the best.
const (
	Gone   Fate = iota // its own code is not there
	Edited             // its punctuation has changed, or a line within the margin was written or removed
	Moved              // its own code is there, and nothing shows whether the lines around it were edited
	Intact             // it is as it was, with all that is within the margin
)

// Match is what a version holds of a place. Span is zero for a whole file, and when the place is Gone.
type Match struct {
	Fate Fate
	Path string
	source.Span
	// Respaced is set for an Intact place whose Spacing has changed, and HasNewMode for one whose file's mode has.
	// Either may be a fix, and may be an accident.
	Respaced, HasNewMode bool
	// code is where the place's own code is, in that view of the file. Only a match that is not Intact needs them.
	code extent
	view view
}

// distinctive is the size from which code is unlikely to be written twice by chance.
const distinctive = 20

// IsRecognised reports whether a match is surely the place's code, though nothing else says that the code is there.
func (p *Place) IsRecognised(m Match) bool {
	return m.Fate == Intact || m.Fate == Moved && p.Code.Digest.size >= distinctive
}

// Find looks for a place in the file at home, which had it, and then in the files that it may have moved to.
func (v *Version) Find(p *Place, home string, since *Edits) Match {
	best := v.findAtHome(p, v.file(home), since)
	if best.Fate != Gone {
		best.HasNewMode = v.modeOf(home) != p.Mode
		return best
	}
	for _, other := range v.Destinations(p, home) {
		if m := v.findIn(p, v.file(other), p.view()); m.Fate > best.Fate {
			best = m
		}
	}
	return best
}

// Destinations returns the files that a place may have moved to, judging by the change alone.
func (v *Version) Destinations(p *Place, home string) []string {
	if _, exists := v.contents[home]; !exists && p.IsWholeFile() {
		return NewPaths(v.change)
	}
	if v.piece(p.Code.Digest, home, p.view()).Elsewhere <= p.Code.Elsewhere {
		return nil // those copies were there before
	}
	return slices.DeleteFunc(slices.Clone(v.holdersOf(p.Code.Digest, p.view()).paths), func(path string) bool { return path == home })
}

// NewPaths returns where the file of an earlier round may have gone. A diff from the base does not show
// the renaming of a file that the change itself had added or renamed.
func NewPaths(c change.Change) (paths []string) {
	for _, f := range c.Files {
		if f.Status == change.Added || f.Status == change.Renamed {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (v *Version) findAtHome(p *Place, f *file, since *Edits) Match {
	if f.checksum == p.Checksum && f.content != "" {
		return Match{Fate: Intact, Path: f.path, Span: source.Span{First: p.First, Last: p.Last}}
	}
	m, t := v.findIn(p, f, p.view()), f.text(p.view())
	m.Respaced = m.Fate == Intact && p.isRespaced(t, m)
	switch {
	case !f.language.IsKnown():
		return v.inDoubt(p, f, m)
	case m.Fate == Intact && p.Punctuated != (Digest{}):
		if now := t.punctuated(m.code); now != (Digest{}) && now != p.Punctuated {
			m.Fate = Edited
		}
	case m.Fate != Moved:
	case len(v.offsets(t, p.Code.Digest)) < p.Code.Copies: // what was found is another copy
		return Match{Path: f.path}
	case v.wasEditedAround(p, m, since):
		m.Fate = Edited
	}
	return m
}

// isRespaced compares the Spacing of a place with that of its Intact match.
func (p *Place) isRespaced(t *text, m Match) bool {
	if all := t.extent(t.whole()); p.IsWholeFile() {
		return t.digest(all) == p.Code.Digest && t.spacing(all).differsFrom(p.Spacing)
	}
	from := m.code.from - p.Offset
	return t.spacing(extent{from, from + p.Around.size}).differsFrom(p.Spacing)
}

// inDoubt returns the match to go by in a language that is not known, where any line may be a comment, and any comment
// code. There a place is Gone only when its code is nowhere in the file, and a whole file only when it is empty.
func (v *Version) inDoubt(p *Place, f *file, m Match) Match {
	switch {
	case m.Fate != Gone, f.content == "":
		return m
	case p.IsWholeFile():
		return Match{Fate: Moved, Path: f.path}
	}
	return v.findIn(p, f, !p.view())
}

// maxCopies is how many copies of a place's code, on each side of its old line, are compared to choose one.
const maxCopies = 16

// findIn looks for a place in one file. Of equal matches it takes the nearest to its old line. None is Edited.
func (v *Version) findIn(p *Place, f *file, w view) Match {
	t := f.text(w)
	if p.IsWholeFile() && p.Unordered == t.unorderedDigest() {
		return Match{Fate: Intact, Path: f.path}
	} else if p.IsWholeFile() {
		return Match{Path: f.path}
	}
	fate, offsets, shift := Intact, v.offsets(t, p.Around), p.Offset
	if offsets == nil {
		fate, offsets, shift = Moved, v.offsets(t, p.Code.Digest), 0
	}
	best, bestCompany := Match{Path: f.path}, -1
	middle, _ := slices.BinarySearch(offsets, t.extent(lineSpan(p.First)).from)
	for _, offset := range offsets[max(middle-maxCopies, 0):min(middle+maxCopies, len(offsets))] {
		own := extent{offset + shift, offset + shift + p.Code.Digest.size}
		m, company := Match{Fate: fate, Path: f.path, Span: t.spanOf(own), code: own, view: w}, 0
		if fate == Moved {
			company = v.neighboursNear(p, t, m.Span)
		}
		if cmp.Or(company-bestCompany, best.Distance(p.First)-m.Distance(p.First)) > 0 {
			best, bestCompany = m, company
		}
	}
	return best
}

// neighboursNear counts the old neighbours of a place that are close to some lines.
func (v *Version) neighboursNear(p *Place, t *text, s source.Span) (n int) {
	near := t.extent(widened(s, 2*margin))
	for _, neighbour := range p.neighbours() {
		offsets := v.offsets(t, neighbour.Digest)
		if i, _ := slices.BinarySearch(offsets, near.from); i < len(offsets) && offsets[i] < near.to {
			n++
		}
	}
	return n
}

// wasEditedAround tells an edit from a move, for a place whose own code was found. After an edit, each old neighbour
// was removed or is still on its side, and whatever has come between them is new. In doubt it is a move.
func (v *Version) wasEditedAround(p *Place, m Match, since *Edits) bool {
	t := v.file(m.Path).text(m.view)
	old, removed := []extent{m.code}, false
	for i, neighbour := range p.neighbours() {
		offsets, size := v.offsets(t, neighbour.Digest), neighbour.Digest.size
		nearest, _ := slices.BinarySearch(offsets, m.code.to)
		if i < len(p.Before) {
			after, _ := slices.BinarySearch(offsets, m.code.from-size+1)
			nearest = after - 1
		}
		hasLeftFile := len(offsets) < neighbour.Copies && since.removed(t.language, neighbour.Digest.sum)
		switch {
		case hasLeftFile && v.piece(neighbour.Digest, m.Path, m.view).total() < neighbour.total():
			removed = true
		case nearest < 0 || nearest == len(offsets):
			return false
		default:
			old = append(old, extent{offsets[nearest], offsets[nearest] + size})
		}
	}
	return removed || since.wroteAllBetween(t, old, m.Span)
}

// Writes reports whether the change writes the code of a place from another change or, if that was removed code,
// removes something there. Code that it only has near its edits does not count. homes holds the changed files that
// may be the place's own.
func (v *Version) Writes(p *Place, wasRemoved bool, homes []string) bool {
	return slices.ContainsFunc(slices.Concat(homes, v.holdersOf(p.Code.Digest, p.view()).paths), func(path string) bool {
		f := v.shownFiles()[path]
		m, edited := v.findIn(p, &f.file, p.view()), f.added
		if wasRemoved {
			edited = f.afterRemoval
		}
		i, _ := slices.BinarySearch(edited, m.First)
		isEdited := p.IsWholeFile() || i < len(edited) && edited[i] <= m.Last
		isItsCode := m.Fate == Intact || p.IsRecognised(m) && slices.Contains(homes, path)
		return isEdited && isItsCode
	})
}
