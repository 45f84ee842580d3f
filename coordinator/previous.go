package coordinator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// PreviousRun is the built-in reviewer that holds on to a blocker which its own reviewer has stopped reporting.
const PreviousRun = "previous-run"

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
	// Tree identifies the tree in which it was raised.
	Tree      string    `json:"tree"`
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
				r.Held = &Held{Tree: treeOf(in.Change), Line: m.line, Fix: m.Fix, Grounding: m.grounding, Reason: m.reason}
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

// carryOver marks the findings that persist, and keeps hold of each earlier blocker that nobody reports any more:
// as a finding of previousRun while the tree is the same, and as a gap while its own code is.
func (d *docket) carryOver(previousRun *turn, tree string) {
	if d.earlier == nil {
		return
	}
	reported := map[string]bool{}
	d.repeats(func(e earlier, m *member) {
		m.persists = true
		reported[e.ID] = reported[e.ID] || e.heldBy(m)
	})
	for _, e := range d.earlier {
		switch {
		case e.Held == nil, reported[e.ID], e.seen != gone && d.rulingOn(e.Statement, e.spot) != nil:
		case e.Held.Tree == tree:
			d.members = append(d.members, e.carry(previousRun, len(d.members)))
		case e.seen != gone && e.Anchor.Kind != AnchorAbsent:
			d.lingering = append(d.lingering, e)
		}
	}
}

// carry returns an earlier blocker as a member, judged as it was.
func (e earlier) carry(previousRun *turn, index int) *member {
	m := newMember(previousRun, index, &findings.Finding{Rule: e.Rule, Title: e.Title, Detail: e.Detail, Fix: e.Held.Fix}, e.Severity)
	m.rule, m.reason, m.carried, m.persists = ruleKey(e.Rule), e.Held.Reason, true, true
	m.place = e.docket.at(e.spot, e.Held.Grounding)
	m.line = e.Held.Line
	return &m
}

// gatherCarried numbers the findings of previousRun over all dockets, and gives it a turn if it has any.
func (h *hearing) gatherCarried(previousRun *turn) {
	if h.Previous == nil {
		return
	}
	for _, d := range h.sorted {
		h.lingering = append(h.lingering, d.lingering...)
		for _, m := range d.clustered {
			if m.carried {
				m.source[0].Index = len(previousRun.members)
				previousRun.members = append(previousRun.members, *m)
			}
		}
	}
	if previousRun.members != nil {
		h.turns = append(h.turns, previousRun)
	}
}

// markHistory says of each group that counts whether the previous round had it.
func (d *docket) markHistory() {
	for _, c := range d.clusters {
		switch {
		case !c.members[0].counts():
		case slices.ContainsFunc(c.members, func(m *member) bool { return m.persists }):
			c.group.History = Persisting
		default:
			c.group.History = New
		}
	}
}

func (h *hearing) lingeringGaps() (gaps []Gap) {
	raised := map[string]bool{}
	for _, e := range h.lingering {
		if raised[e.ID] {
			continue
		}
		raised[e.ID] = true
		headline := (&findings.Finding{Title: e.Title, Detail: e.Detail}).Headline()
		gaps = append(gaps, Gap{
			Code: NotReportedAgain, Subject: e.ID, File: e.docket.path, Line: e.docket.at(e.spot, "").line,
			Severity: findings.Major, Owner: findings.OwnerReviewer,
			Message: withCause("An earlier blocker is no longer reported, though its code has not changed", headline) + ".",
			Next:    fmt.Sprintf("Fix it or, if it was wrong or is fixed elsewhere, record that with gavel dismiss %s.", e.ID),
		})
	}
	return gaps
}
