package coordinator

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings/change"
)

// side says which code a spot is in.
type side int8

const (
	nowhere    side = iota // no file
	inFile                 // a whole file
	inLines                // lines of docket.text
	inRemovals             // lines of docket.removed
)

// spot is the code that a finding is about.
type spot struct {
	side side
	source.Span
}

// place is where a finding was located, and how well.
type place struct {
	spot
	// line and endLine are the numbers to show.
	line, endLine int
	grounding     Grounding
	// miss says why the finding could not be located. The spot is then as near as it got.
	miss    Reason
	changed bool
}

func (h *hearing) locate(d *docket, m *member) place {
	switch {
	case m.turn.origin == fromCheck:
		return place{grounding: ByCheck}
	case d.miss == NoLocation && h.brief().holds(m.BriefRef):
		return place{grounding: ByBrief}
	case d.miss == NoLocation:
		return place{miss: NoLocation}
	case d.miss != "":
		return place{miss: d.miss, line: max(m.Line, 0)}
	}
	cited := d.byNumber(m.Line, m.EndLine)
	if m.Quote != "" {
		if quoted, ok := d.byQuote(m.Quote, 0, m.Line); ok {
			// A quote from inside a cited range does not take the rest of the range back.
			quoted.changed = quoted.changed || cited.side == inLines && cited.changed && cited.Distance(quoted.line) == 0
			return quoted
		} else if source.HoldsCode(m.Quote) {
			cited.miss = QuoteNotFound
		}
	}
	if m.Evidence != "" && cited.miss != QuoteNotFound {
		return d.strengthen(cited, m.Evidence)
	}
	return cited
}

// byNumber places a finding by its line numbers alone.
func (d *docket) byNumber(line, endLine int) place {
	whole := d.at(spot{side: inFile}, ByFile)
	switch {
	case line == 0, d.binary, line == 1 && d.text().Len() == 0:
		return whole
	case line < 0, line > d.text().Len():
		whole.miss, whole.line = LineOutOfRange, max(line, 0)
		return whole
	}
	return d.at(spot{inLines, source.Span{First: line, Last: min(max(endLine, line), d.text().Len())}}, ByLine)
}

// at returns the place of a spot. Removed code is shown at the line that now follows it.
func (d *docket) at(s spot, grounding Grounding) place {
	p := place{spot: s, grounding: grounding, changed: d.onChangedCode(s)}
	switch {
	case s.side == inRemovals:
		p.line = min(d.removed().lines[s.First-1].New, d.text().Len())
	case s.Last > s.First:
		p.line, p.endLine = s.First, s.Last
	default:
		p.line = s.First
	}
	return p
}

// byQuote places a finding by the first reading of its quote that has at least minSize bytes and is in the file.
func (d *docket) byQuote(quote string, minSize, line int) (place, bool) {
	for reading := range source.Readings(quote) {
		if reading.Code.Size() < minSize {
			continue
		}
		if reading.Removed != nil {
			if _, ok := d.removed().Find(reading.Removed, d.removed().closestTo(line)); !ok {
				continue
			}
		}
		if line <= 0 {
			line = d.changedLineWith(reading.Code)
		}
		if p, ok := d.nearest(reading.Code, line); ok {
			p.changed = p.changed || reading.Removed != nil
			return p, true
		}
	}
	return place{}, false
}

// nearest finds the quote in the file or among its removed lines, whichever is closer to line.
func (d *docket) nearest(quote source.Quote, line int) (place, bool) {
	span, inHead := d.text().Find(quote, line)
	if !d.deleted() && (!inHead || span.Distance(line) > 0) {
		if old, ok := d.removed().Find(quote, d.removed().closestTo(line)); ok {
			if old, ok = d.removed().trim(old); ok {
				p := d.at(spot{inRemovals, old}, ByQuote)
				if !inHead || max(p.line-line, line-p.line) < span.Distance(line) {
					return p, true
				}
			}
		}
	}
	if !inHead {
		return place{}, false
	}
	return d.at(spot{inLines, span}, ByQuote), true
}

// maxTries bounds the occurrences of one quote that are looked at, and the pieces of one evidence.
const maxTries = 32

// changedLineWith returns a line of changed code where the quote stands, or 0. A finding with no line of its own
// is put there, rather than at a copy that the change leaves alone.
func (d *docket) changedLineWith(quote source.Quote) int {
	if d.changed == nil {
		return 0
	}
	for _, hunk := range d.changed.Hunks[:min(len(d.changed.Hunks), maxTries)] {
		for line := range hunk.Lines() {
			if line.Op == change.Keep {
				continue
			}
			if span, ok := d.text().Find(quote, line.New); ok && d.onChangedCode(spot{inLines, span}) {
				return span.First
			}
			break
		}
	}
	return 0
}

// minEvidence is the least code in a piece of evidence that is unlikely to match by chance.
const minEvidence = 12

// strengthen grounds a finding by code in its evidence. Evidence never moves a finding off a line that exists,
// nor off changed code, since either could lead to its suppression.
func (d *docket) strengthen(cited place, evidence string) place {
	candidates := slices.Concat([]string{evidence}, strings.SplitN(evidence, "\n", maxTries), strings.SplitN(evidence, "`", maxTries))
	for _, candidate := range slices.Compact(candidates) {
		found, ok := d.byQuote(candidate, minEvidence, cited.line)
		switch {
		case !ok:
		case cited.side != inLines:
			found.changed = found.changed || cited.changed || cited.miss != ""
			return found
		case found.line <= cited.Last && max(found.line, found.endLine) >= cited.First:
			cited.grounding = ByQuote
			return cited
		}
	}
	return cited
}
