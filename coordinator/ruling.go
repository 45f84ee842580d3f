package coordinator

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/wording"
	"github.com/gavel/gavel/findings"
)

// Ruling is a person's decision that a finding does not count. It holds for the same rule or claim on the same
// code at no higher severity, and lapses when that code changes.
type Ruling struct {
	// ID is that of the group that was dismissed.
	ID     string `json:"id"`
	Reason string `json:"reason"`
	// Claims binds the members that the group had then.
	Claims []Claim `json:"claims"`
}

// Claim is a finding, kept so that it can be recognised in a later version of the change.
type Claim struct {
	File string `json:"file,omitempty"`
	Statement
	Anchor Anchor `json:"anchor"`
}

// Statement is what a finding says, apart from where.
type Statement struct {
	Severity findings.Severity `json:"severity"`
	Rule     string            `json:"rule,omitempty"`
	Title    string            `json:"title,omitempty"`
	Detail   string            `json:"detail,omitempty"`
}

func (m *member) statement() Statement {
	s := Statement{Severity: m.severity, Rule: m.Rule, Title: m.Title, Detail: m.Detail}
	if s.Title == "" && s.Detail == "" {
		s.Detail = m.Fix
	}
	return s
}

// repeats reports whether two statements have one rule, or the very same words.
func (s Statement) repeats(other Statement) bool {
	if s.Rule != "" && len(s.Rule) == len(other.Rule) && (s.Rule == other.Rule || ruleKey(s.Rule) == ruleKey(other.Rule)) {
		return true
	}
	return s.Title == other.Title && s.Detail == other.Detail && (s.Title != "" || s.Detail != "" || s.Rule == other.Rule)
}

// rewords reports whether s makes the claim of earlier in other words. In doubt it does not.
func (s Statement) rewords(earlier Statement) bool {
	return wording.Same(wording.Claim{Title: earlier.Title, Detail: earlier.Detail}, wording.Claim{Title: s.Title, Detail: s.Detail})
}

// Dismiss returns a ruling on the group with that id in the decision for in. The group must be kept or unverified,
// or be what a suppression_added or not_reported_again gap is about.
func Dismiss(in Input, id, reason string) (Ruling, error) {
	h := hear(&in)
	ruling := Ruling{ID: id, Reason: reason}
	var suppressed Reason
	for _, d := range h.sorted {
		for c, m := range d.clustered {
			switch {
			case c.id.String() != id:
			case m.counts() || m.reason == ToolSuppressed:
				ruling.Claims = append(ruling.Claims, h.claim(d, m))
			default:
				suppressed = m.reason
			}
		}
	}
	for _, l := range h.lingering {
		if l.ID == id {
			ruling.Claims = append(ruling.Claims, l.claim(h.Change.ID))
		}
	}
	switch {
	case ruling.Claims != nil:
		return ruling, nil
	case suppressed != "":
		return Ruling{}, fmt.Errorf("finding %s is already suppressed as %s, so it needs no ruling", id, suppressed)
	}
	return Ruling{}, fmt.Errorf("the run has no finding %q; copy an id from its decision", id)
}

func (h *hearing) claim(d *docket, m *member) Claim {
	return Claim{File: d.path, Statement: m.statement(), Anchor: d.anchor(m.spot, h.Change.ID)}
}

// standing is a ruling's claim whose code has been found in this change.
type standing struct {
	ruling *Ruling
	claim  *Claim
	spot   spot
}

// fileRulings puts each claim whose code still stands on its file's docket. Files that nothing cites need none.
func (h *hearing) fileRulings() {
	for i := range h.Rulings {
		ruling := &h.Rulings[i]
		for j := range ruling.Claims {
			claim := &ruling.Claims[j]
			if d := h.dockets[h.keyOf(claim)]; d != nil {
				if s, seen := d.find(claim.Anchor, h.Change.ID); seen == found {
					d.rulings = append(d.rulings, standing{ruling, claim, s})
				}
			}
		}
	}
}

// keyOf returns the docket of a claim. A claim about real code follows its file through a rename, and no further.
func (h *hearing) keyOf(c *Claim) docketKey {
	if c.Anchor.Kind == AnchorAbsent || c.Anchor.Kind == AnchorChange {
		return h.paths.resolve(c.File, "")
	}
	if file, ok := h.paths.known[c.File]; ok {
		return docketKey{path: file}
	}
	return docketKey{path: c.File, miss: FileNotFound}
}

// maxRewordings bounds the rulings on one spot whose wording is compared with a finding's.
const maxRewordings = 8

// rulingOn returns the latest ruling that covers a statement about the code at s.
func (d *docket) rulingOn(statement Statement, s spot) *Ruling {
	if d.rulings == nil {
		return nil
	}
	compared := 0
	s = d.anchorable(s)
	for _, r := range slices.Backward(d.rulings) {
		if !sameCode(r.spot, s) || statement.Severity > r.claim.Severity {
			continue
		}
		compared++
		if statement.repeats(r.claim.Statement) || compared <= maxRewordings && statement.rewords(r.claim.Statement) {
			return r.ruling
		}
	}
	return nil
}
