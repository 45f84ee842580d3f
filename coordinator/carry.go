package coordinator

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/findings"
)

// PreviousRun is the built-in reviewer that holds on to a blocker which its own reviewer has stopped reporting.
const PreviousRun = "previous-run"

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
		case e.onSameTree(tree):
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

// onSameTree reports whether nobody has touched the tree since the earlier blocker was raised. What that round's
// checks left in it does not count, but a fix that was made while they ran does.
func (e earlier) onSameTree(tree string) bool {
	return e.Held.Tree == tree || e.Held.TreeLeft == tree && (e.seen != gone || e.Anchor.Kind == AnchorChange)
}
