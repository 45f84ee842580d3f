package trace

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/syntax"
)

const (
	// margin is how many lines from a place an edit still counts as an edit of it.
	margin = 3
	// maxLines is how much of a range a place holds. It bounds the sizes of code that a search has to try.
	maxLines = 200
)

// Place recognises some lines of a file, or a whole file.
type Place struct {
	Code Piece `json:"code"`
	// Checksum is that of the file as it was, and First and Last are the place's lines in it, or 0 for all of it.
	Checksum uint32 `json:"checksum"`
	First    int    `json:"first,omitzero"`
	Last     int    `json:"last,omitzero"`
	// InComment is set when the place holds nothing but comments. Only then do comments count.
	InComment bool `json:"in_comment,omitzero"`
	// Spacing takes in the lines within the margin. Mode is the one that the change gave the file, if any.
	Spacing Spacing `json:"spacing,omitzero"`
	Mode    string  `json:"mode,omitempty"`
	// Unordered is set for a whole file, and the fields below for lines.
	Unordered Digest `json:"unordered,omitzero"`
	// Around is Code with the lines within the margin. Offset is where Code starts in it.
	Around Digest `json:"around,omitzero"`
	Offset int    `json:"offset,omitzero"`
	Order  Order  `json:"order,omitzero"`
	// Punctuated is Code with its commas and parentheses, if it is one line that wrapping has not cut.
	Punctuated Digest `json:"punctuated,omitzero"`
	// Before and After hold each of those lines that is more than punctuation.
	Before []Piece `json:"before,omitempty"`
	After  []Piece `json:"after,omitempty"`
}

// Piece is code, with the number of its copies in its file, and in what the change showed of the others.
type Piece struct {
	Digest    Digest `json:"digest"`
	Copies    int    `json:"copies"`
	Elsewhere int    `json:"elsewhere,omitzero"`
}

func (p Piece) total() int { return p.Copies + p.Elsewhere }

// IsWholeFile reports whether the place is a file, and not some of its lines.
func (p *Place) IsWholeFile() bool { return p.Unordered != (Digest{}) }

func (p *Place) view() view { return view(p.InComment) }

func (p *Place) neighbours() []Piece { return slices.Concat(p.Before, p.After) }

func (p *Place) pieces() []*Piece {
	all := []*Piece{&p.Code}
	for _, side := range [][]Piece{p.Before, p.After} {
		for i := range side {
			all = append(all, &side[i])
		}
	}
	return all
}

// PlaceOf returns the place of some lines or, for the zero Span, of the whole file. CountCopies completes it.
func (v *Version) PlaceOf(path string, s source.Span) *Place {
	f, w := v.file(path), bare
	if own := cmp.Or(s, f.text(bare).whole()); f.text(bare).lines(own) == "" && f.text(commented).lines(own) != "" {
		w = commented
	}
	t := f.text(w)
	if s == (source.Span{}) || t.lines(t.whole()) == "" {
		all := t.extent(t.whole())
		return v.record(f, Place{
			Code: Piece{Digest: t.digest(all)}, InComment: bool(w), Spacing: t.spacing(all), Mode: v.modeOf(f.path), Unordered: t.unorderedDigest(),
		})
	}
	s = t.withCode(source.Span{First: s.First, Last: min(s.Last, s.First+maxLines-1)})
	own := t.extent(s)
	if !f.language.IsKnown() { // a comment that is not known for one may end the first line, or be put after it
		s = lineSpan(t.lineAt(own.from))
		own.to = own.from + len(appendCode(nil, syntax.BeforeAnyComment(t.written.Lines(s))))
	}
	return v.placeAt(f, w, own, s)
}

// withCode widens some lines until they hold code. The text must have some.
func (t *text) withCode(s source.Span) source.Span {
	own, all, by := t.extent(s), t.extent(t.whole()), t.lineCount()+s.Last
	if own.from < all.to && own.to > all.from && own.size() > 0 {
		return source.Span{First: max(s.First, 1), Last: min(s.Last, t.lineCount())}
	}
	if own.from > all.from {
		by = s.First - t.lineAt(own.from-1)
	}
	if own.to < all.to {
		by = min(by, t.lineAt(own.to)-s.Last)
	}
	return source.Span{First: max(s.First-by, 1), Last: min(s.Last+by, t.lineCount())}
}

// placeAt returns the place of some code, which lies in the lines s.
func (v *Version) placeAt(f *file, w view, own extent, s source.Span) *Place {
	t := f.text(w)
	around := t.extent(widened(s, margin))
	return v.record(f, Place{
		Code: Piece{Digest: t.digest(own)}, First: s.First, Last: s.Last, InComment: bool(w), Spacing: t.spacing(around), Mode: v.modeOf(f.path),
		Around: t.digest(around), Offset: own.from - around.from, Punctuated: t.punctuated(own),
		Before: t.pieces(s.First-margin, s.First-1), After: t.pieces(s.Last+1, s.Last+margin), Order: t.order(s),
	})
}

func (t *text) pieces(first, last int) (pieces []Piece) {
	for n := max(first, 1); n <= min(last, t.lineCount()); n++ {
		if saysSomething(t.line(n)) {
			pieces = append(pieces, Piece{Digest: t.digest(t.extent(lineSpan(n)))})
		}
	}
	return pieces
}

// Renewed returns a place for the next round, given the match that this version has of it. It reaches no further than
// it did, even if its lines have been joined to others. CountCopies completes it.
func (v *Version) Renewed(p *Place, m Match) *Place {
	renewed := v.placeOfMatch(p, m)
	v.Follows(renewed, p)
	return renewed
}

func (v *Version) placeOfMatch(p *Place, m Match) *Place {
	switch {
	case m.Fate == Intact:
		same := *p
		same.First, same.Last, same.Before, same.After = m.First, m.Last, slices.Clone(p.Before), slices.Clone(p.After)
		return v.record(v.file(m.Path), same)
	case p.IsWholeFile():
		return v.PlaceOf(m.Path, source.Span{})
	}
	return v.placeAt(v.file(m.Path), m.view, m.code, m.Span)
}

// Follows says that a place of this version is an earlier one again. Copies of its code that have been written since then stay new,
// so that it can still move to one. Either may be nil.
func (v *Version) Follows(p, earlier *Place) {
	if p != nil && earlier != nil && p.Code.Digest == earlier.Code.Digest {
		v.copiesBefore[p] = earlier.Code
	}
}

func (v *Version) record(f *file, p Place) *Place {
	p.Checksum, v.uncounted[f.path] = f.checksum, append(v.uncounted[f.path], &p)
	return &p
}

// CountCopies completes the places that this version has given. Counting them all at once takes one search of each file.
func (v *Version) CountCopies() {
	var digests []Digest
	for _, places := range v.uncounted {
		for _, p := range places {
			for _, piece := range p.pieces() {
				digests = append(digests, piece.Digest)
			}
		}
	}
	v.lookFor(digests)
	parallel.Each(slices.Collect(maps.Keys(v.uncounted)), func(_ int, path string) { v.files[path].text(bare).find(v.search) })
	for path, places := range v.uncounted {
		for _, p := range places {
			for _, piece := range p.pieces() {
				*piece = v.piece(piece.Digest, path, p.view())
			}
			if before, follows := v.copiesBefore[p]; follows {
				p.Code.Copies, p.Code.Elsewhere = min(p.Code.Copies, before.Copies), min(p.Code.Elsewhere, before.Elsewhere)
			}
		}
	}
	clear(v.uncounted)
}

func (v *Version) modeOf(path string) string {
	if f := v.shownFiles()[path]; f != nil {
		return f.changed.Mode
	}
	return ""
}
