package coordinator

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
)

// Anchor recognises the code that a finding was about: after it has moved, and not after it has changed.
type Anchor struct {
	Kind AnchorKind `json:"kind"`
	// Digest is of the lines or the file, or is the id of the change.
	Digest string `json:"digest,omitempty"`
	// Code is the opening of the first line, and Lines their number.
	Code  string `json:"code,omitempty"`
	Lines int    `json:"lines,omitzero"`
	// Copies counts the places in the file that had those lines. Of them, Alike had the same Context
	// (a digest of the lines around), and this was number Nth from 0.
	Copies  int    `json:"copies,omitzero"`
	Context string `json:"context,omitempty"`
	Alike   int    `json:"alike,omitzero"`
	Nth     int    `json:"nth,omitzero"`
}

// AnchorKind says what an Anchor holds on to.
type AnchorKind string

// The kinds of anchor.
const (
	AnchorLines   AnchorKind = "lines"   // lines of the file
	AnchorRemoved AnchorKind = "removed" // lines that the change removes
	AnchorFile    AnchorKind = "file"    // the whole file
	AnchorAbsent  AnchorKind = "absent"  // that no file has the path
	AnchorChange  AnchorKind = "change"  // the whole change, for a finding with no one file
)

const (
	// A span of more than maxAnchorLines stands for its whole file, as does one that would take
	// more than maxAnchorWork lines of reading to tell from the spans that start as it does.
	maxAnchorLines, maxAnchorWork = 200, 50_000

	contextLines = 2
)

// anchorable returns the spot that an anchor of s would find.
func (d *docket) anchorable(s spot) spot {
	if lines := s.Last - s.First + 1; lines > 1 && d.tooCostly(twinKey{s.side, d.textOf(s.side).Key(s.First), lines}) {
		return spot{side: inFile}
	}
	return s
}

func (d *docket) tooCostly(key twinKey) bool {
	return key.lines > maxAnchorLines || key.lines > 1 && key.lines*len(d.textOf(key.side).WithKey(key.code)) > maxAnchorWork
}

// twinKey names the spans of one length that open with the same line.
type twinKey struct {
	side  side
	code  string
	lines int
}

// twins lists the first lines of such spans by their digest, and by their digest and context together.
type twins struct {
	byDigest, byContext map[string][]int
	digests, contexts   map[int]string
}

func (d *docket) twinsOf(key twinKey) twins {
	if t, ok := d.twins[key]; ok {
		return t
	}
	text := d.textOf(key.side)
	t := twins{map[string][]int{}, map[string][]int{}, map[int]string{}, map[int]string{}}
	for _, first := range text.WithKey(key.code) {
		span := source.Span{First: first, Last: first + key.lines - 1}
		if span.Last > text.Len() {
			break
		}
		if key.side == inRemovals {
			if trimmed, _ := d.removed().trim(span); trimmed != span {
				continue
			}
		}
		digest := digestOf(text.Lines(span))
		context := digestOf(text.Lines(source.Span{First: first - contextLines, Last: span.Last + contextLines}))
		t.byDigest[digest], t.byContext[digest+context] = append(t.byDigest[digest], first), append(t.byContext[digest+context], first)
		t.digests[first], t.contexts[first] = digest, context
	}
	if d.twins == nil {
		d.twins = map[twinKey]twins{}
	}
	d.twins[key] = t
	return t
}

// digestOf ignores white space at the ends of lines.
func digestOf(code string) string {
	hash := sha256.New()
	var buffer []byte
	for line := range strings.Lines(code) {
		buffer = append(append(buffer[:0], strings.TrimRight(line, " \t\n")...), '\n')
		hash.Write(buffer)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// anchor returns the anchor of a spot in the docket's file, in the change with that id.
func (d *docket) anchor(s spot, changeID string) Anchor {
	s = d.anchorable(s)
	switch {
	case d.miss == FileNotFound:
		return Anchor{Kind: AnchorAbsent}
	case s.side == nowhere, d.binary:
		return Anchor{Kind: AnchorChange, Digest: changeID}
	case s.side == inFile:
		return Anchor{Kind: AnchorFile, Digest: d.digest()}
	}
	a := Anchor{Kind: AnchorLines, Code: d.textOf(s.side).Key(s.First), Lines: s.Last - s.First + 1}
	if s.side == inRemovals || d.deleted() {
		a.Kind = AnchorRemoved
	}
	t := d.twinsOf(twinKey{s.side, a.Code, a.Lines})
	a.Digest, a.Context = t.digests[s.First], t.contexts[s.First]
	alike := t.byContext[a.Digest+a.Context]
	a.Copies, a.Alike = len(t.byDigest[a.Digest]), len(alike)
	a.Nth, _ = slices.BinarySearch(alike, s.First)
	return a
}

// digest is of the whole file, and of whether the change deletes it.
func (d *docket) digest() string {
	if d.fileDigest == "" {
		d.fileDigest = digestOf(d.text().Lines(source.Span{First: 1, Last: d.text().Len()}))
		if d.deleted() {
			d.fileDigest = digestOf("deleted " + d.fileDigest)
		}
	}
	return d.fileDigest
}

// sighting is what became of an anchor's code.
type sighting int8

const (
	gone sighting = iota
	// unsure is code that still stands, among copies that it cannot be told from.
	unsure
	found
)

// find looks for an anchor's code in the docket's file.
func (d *docket) find(a Anchor, changeID string) (spot, sighting) {
	whole := spot{side: inFile}
	if d.miss != "" {
		whole = spot{}
	}
	switch {
	case a.Kind == AnchorAbsent && d.miss == FileNotFound,
		a.Kind == AnchorChange && a.Digest == changeID,
		a.Kind == AnchorFile && d.miss == "" && a.Digest == d.digest():
		return whole, found
	case a.Kind != AnchorLines && a.Kind != AnchorRemoved, d.miss != "", a.Lines < 1, a.Kind == AnchorLines && d.deleted():
		return spot{}, gone
	}
	key := twinKey{inLines, a.Code, a.Lines}
	if a.Kind == AnchorRemoved && !d.deleted() {
		key.side = inRemovals
	}
	if d.tooCostly(key) {
		return whole, unsure
	}
	t := d.twinsOf(key)
	at := func(first int) spot { return spot{key.side, source.Span{First: first, Last: first + a.Lines - 1}} }
	switch copies, alike := t.byDigest[a.Digest], t.byContext[a.Digest+a.Context]; {
	case len(copies) == 1 && a.Copies == 1:
		return at(copies[0]), found
	case len(alike) == a.Alike && a.Nth >= 0 && a.Nth < len(alike):
		return at(alike[a.Nth]), found
	case len(copies) > 0 && len(copies) >= a.Copies:
		return at(copies[0]), unsure
	}
	return spot{}, gone
}

// sameCode reports whether a finding at s is about the code at anchored: it overlaps it, and reaches little further.
func sameCode(anchored, s spot) bool {
	return s.side == anchored.side && s.First <= anchored.Last && s.Last >= anchored.First &&
		s.First >= anchored.First-nearby && s.Last <= anchored.Last+nearby
}
