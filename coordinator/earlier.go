package coordinator

import (
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// earlier is a remembered finding, with what became of its code.
type earlier struct {
	*Remembered
	docket *docket
	spot   spot
	seen   sighting
}

// claim returns the earlier finding as a claim about where its code stands now.
func (e earlier) claim(changeID string) Claim {
	return Claim{File: e.docket.path, Statement: e.Statement, Anchor: e.docket.anchor(e.spot, changeID)}
}

func (h *hearing) filePrevious() {
	if h.Previous == nil {
		return
	}
	candidates := newPaths(h.Change)
	for i := range h.Previous.Findings {
		r := &h.Previous.Findings[i]
		look := func(key docketKey) earlier {
			e := earlier{Remembered: r, docket: h.docket(key)}
			e.spot, e.seen = e.docket.find(r.Anchor, h.Change.ID)
			return e
		}
		e := look(h.keyOf(&r.Claim))
		for j := 0; j < len(candidates) && e.docket.miss == FileNotFound && r.heldOnCode(); j++ {
			if moved := look(docketKey{path: candidates[j]}); moved.seen != gone {
				e = moved
			}
		}
		e.docket.earlier = append(e.docket.earlier, e)
	}
}

func (r *Remembered) heldOnCode() bool {
	return r.Held != nil && r.Anchor.Kind != AnchorAbsent && r.Anchor.Kind != AnchorChange
}

// newPaths returns where the file of an earlier round may have gone. A diff from the base does not show
// the renaming of a file that the change itself had added or renamed.
func newPaths(c change.Change) (paths []string) {
	for _, f := range c.Files {
		if f.Status == change.Added || f.Status == change.Renamed {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// repeatedBy reports whether m raises the earlier finding again: the same thing, and not about other code.
func (e earlier) repeatedBy(m *member) bool {
	near := e.seen != found || e.spot.side < inLines || m.side != e.spot.side ||
		m.First <= e.spot.Last+nearby && m.Last >= e.spot.First-nearby
	if !near {
		return false
	}
	s := m.statement()
	return s.repeats(e.Statement) || !m.turn.Analyzer && s.rewords(e.Statement)
}

// heldBy reports whether m, which repeats an earlier blocker, stands in for it: it is as severe, as well
// grounded, and about that very code. A like blocker on the next line does not.
func (e earlier) heldBy(m *member) bool {
	return e.Held != nil && m.severity == findings.Blocker && m.reason.bucket() <= e.Held.Reason.bucket() &&
		(e.seen != found || sameCode(e.spot, e.docket.anchorable(m.spot)))
}

// maxComparisons bounds the pairs of earlier and present findings in one file that are compared by wording.
const maxComparisons = 200 * 200

// repeats calls visit for each earlier finding with the members that raise it again.
func (d *docket) repeats(visit func(e earlier, m *member)) {
	if len(d.earlier)*len(d.members) <= maxComparisons {
		for _, e := range d.earlier {
			for _, m := range d.members {
				if e.repeatedBy(m) {
					visit(e, m)
				}
			}
		}
		return
	}
	type exact struct {
		spot                spot
		rule, title, detail string
	}
	index := map[exact]earlier{}
	for _, e := range d.earlier {
		index[exact{e.spot, e.Rule, e.Title, e.Detail}] = e
	}
	for _, m := range d.members {
		s := m.statement()
		if e, ok := index[exact{d.anchorable(m.spot), s.Rule, s.Title, s.Detail}]; ok {
			visit(e, m)
		}
	}
}
