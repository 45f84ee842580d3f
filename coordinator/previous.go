package coordinator

import (
	"cmp"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Previous is what one round of review hands to the next.
type Previous struct {
	// Round is the number of the round that it came from.
	Round    int          `json:"round"`
	Findings []Remembered `json:"findings"`
}

// Remembered is a finding that counted in an earlier round.
type Remembered struct {
	// ID is that of its group.
	ID string `json:"id"`
	Claim
	// Held is set for a model's blocker, which asking again must not be able to lose.
	Held *Held `json:"held,omitempty"`
}

// Held is what it takes to show a blocker again as it was.
type Held struct {
	// Tree identifies the tree in which it was raised, and TreeLeft is that round's Input.TreeLeft.
	Tree      string    `json:"tree"`
	TreeLeft  string    `json:"tree_left,omitempty"`
	Line      int       `json:"line,omitzero"`
	Fix       string    `json:"fix,omitempty"`
	Grounding Grounding `json:"grounding,omitempty"`
	Reason    Reason    `json:"reason,omitempty"`
}

// Remember returns what the next round needs to know of the decision for in.
func Remember(in Input) Previous {
	h := hear(&in)
	previous := Previous{Round: max(in.round(), 1)}
	for _, d := range h.sorted {
		for c, m := range d.clustered {
			if !m.counts() {
				continue
			}
			r := Remembered{ID: c.id.String(), Claim: h.claim(d, m)}
			if m.severity == findings.Blocker && (m.turn.isModel() || m.carried) {
				r.Held = &Held{
					Tree: treeOf(in.Change), TreeLeft: in.TreeLeft, Line: m.line, Fix: m.Fix, Grounding: m.grounding, Reason: m.reason,
				}
			}
			previous.Findings = append(previous.Findings, r)
		}
	}
	for _, l := range h.lingering {
		previous.Findings = append(previous.Findings, Remembered{ID: l.ID, Claim: l.claim(in.Change.ID), Held: l.Held})
	}
	return previous
}

func treeOf(c change.Change) string { return cmp.Or(c.Tree.Git, c.Tree.Dir, c.ID) }
