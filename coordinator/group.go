package coordinator

import (
	"cmp"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/coordinator/internal/wording"
	"github.com/gavel/gavel/findings"
)

// A group shows this much of its cited code.
const codeLines, codeLength = 5, 500

// cluster is the members that will be one Group. The first is the most severe, and speaks for it.
type cluster struct {
	members []*member
	// anchor is the best-grounded member, which gives the group its place.
	anchor *member
	id     groupID
	// code is the cited code to show.
	code string
	// group is where the finished Group goes.
	group *Group
}

// groups returns the groups by outcome, then severity, then place.
func (h *hearing) groups() (kept, unverified, suppressed []Group) {
	// Dockets and their clusters are in the order of place already, so counting sorts them.
	const severities = int(findings.Blocker-findings.Suggestion) + 1
	rank := func(c *cluster) int {
		lead := c.members[0]
		return int(lead.reason.bucket())*severities + int(findings.Blocker-lead.severity)
	}
	var next [int(buckets)*severities + 1]int
	for _, d := range h.sorted {
		for i := range d.clusters {
			next[rank(&d.clusters[i])+1]++
		}
	}
	for i := range len(next) - 1 {
		next[i+1] += next[i]
	}
	groups := make([]Group, next[len(next)-1])
	bucketOf := func(b bucket) []Group {
		return slices.Clip(groups[next[int(b)*severities]:next[int(b+1)*severities]])
	}
	kept, unverified, suppressed = bucketOf(keptBucket), bucketOf(unverifiedBucket), bucketOf(suppressedBucket)
	for _, d := range h.sorted {
		for i := range d.clusters {
			c := &d.clusters[i]
			c.group = &groups[next[rank(c)]]
			next[rank(c)]++
		}
	}
	inParallel(h.sorted, func(d *docket) {
		for i := range d.clusters {
			d.describe(&d.clusters[i])
		}
		if h.Previous != nil {
			d.markHistory()
		}
	})
	return kept, unverified, suppressed
}

// cluster groups what is the same issue, and then parts the members that were judged differently.
// Merging therefore changes how findings are shown, and never whether they count.
func (d *docket) cluster() {
	slices.SortFunc(d.members, func(a, b *member) int {
		if order := d.compareClaims(a, b); order != 0 {
			return order
		}
		return bySource(a, b)
	})
	issues := d.mergeByWording(runs(d.members, func(a, b *member) bool { return d.compareClaims(a, b) == 0 }))
	d.clusters = make([]cluster, 0, len(issues))
	for _, issue := range issues {
		if len(issue) == 1 {
			d.clusters = append(d.clusters, cluster{members: issue, anchor: issue[0]})
			continue
		}
		slices.SortFunc(issue, func(a, b *member) int {
			return cmp.Or(cmp.Compare(a.reason, b.reason), moreSevere(a.severity, b.severity), byTitle(a, b), byGrounding(a, b), bySource(a, b))
		})
		for _, alike := range runs(issue, func(a, b *member) bool { return a.reason == b.reason }) {
			d.clusters = append(d.clusters, cluster{members: alike, anchor: slices.MinFunc(alike, byGrounding)})
		}
	}
	slices.SortStableFunc(d.clusters, func(a, b cluster) int { return a.anchor.line - b.anchor.line })
	for i := range d.clusters {
		if at := d.clusters[i].anchor; at.side >= inLines {
			shown := source.Span{First: at.First, Last: min(at.Last, at.First+codeLines-1)}
			d.clusters[i].code = findings.Shorten(d.textOf(at.side).Lines(shown), codeLength)
		}
	}
}

// compareClaims orders members so that exact duplicates are equal: they share a line, and a rule or else their words.
func (d *docket) compareClaims(a, b *member) int {
	if a.line != b.line {
		return a.line - b.line
	}
	if order := cmp.Compare(a.rule, b.rule); order != 0 || a.rule != "" && d.miss != NoLocation {
		return order
	}
	return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Detail, b.Detail), cmp.Compare(a.Fix, b.Fix))
}

func bySource(a, b *member) int {
	return cmp.Or(cmp.Compare(a.turn.Reviewer, b.turn.Reviewer), a.source[0].Index-b.source[0].Index)
}

// byTitle puts a finding with a title of its own before one without.
func byTitle(a, b *member) int { return min(len(b.Title), 1) - min(len(a.Title), 1) }

// byGrounding puts a quote before a line, a line before a range, and a range before a whole file.
func byGrounding(a, b *member) int {
	weakness := func(m *member) int {
		switch {
		case m.miss != "":
			return 4
		case m.grounding == ByQuote:
			return 0
		case m.grounding != ByLine:
			return 3
		case m.endLine != 0:
			return 2
		}
		return 1
	}
	return weakness(a) - weakness(b)
}

// runs splits members wherever two neighbours are not alike.
func runs(members []*member, alike func(a, b *member) bool) [][]*member {
	all := make([][]*member, 0, len(members))
	start := 0
	for i := range members {
		if i+1 == len(members) || !alike(members[i], members[i+1]) {
			all, start = append(all, members[start:i+1:i+1]), i+1
		}
	}
	return all
}

// mergeByWording joins sets of exact duplicates that say the same thing in other words.
func (d *docket) mergeByWording(issues [][]*member) [][]*member {
	if len(issues) < 2 || len(issues) > wording.MaxClaims {
		return issues
	}
	first := d.members[0].turn
	if !first.isModel() && !slices.ContainsFunc(d.members, func(m *member) bool { return m.turn != first }) {
		return issues // one tool's findings are distinct
	}
	claims := make([]wording.Claim, len(issues))
	for i, issue := range issues {
		m := issue[0]
		claims[i] = wording.Claim{
			Reviewer: m.turn.Reviewer, Analyzer: !m.turn.isModel() && !m.carried,
			Rule: m.Rule, Title: m.Title, Detail: m.Detail, Fix: m.Fix, Line: m.line, EndLine: m.endLine,
		}
		if m.turn.origin == fromCheck {
			claims[i] = wording.Claim{Reviewer: m.turn.Reviewer, Analyzer: true} // a check speaks for itself alone
		}
	}
	for i, head := range wording.Group(claims) {
		if head != i {
			issues[head], issues[i] = append(issues[head], issues[i]...), nil
		}
	}
	return slices.DeleteFunc(issues, func(issue []*member) bool { return issue == nil })
}

// describe fills in a cluster's Group.
func (d *docket) describe(c *cluster) {
	lead, at, g := c.members[0], c.anchor, c.group
	g.Sources = lead.source[:]
	for _, m := range c.members[1:] {
		g.Sources = append(g.Sources, m.source[0])
	}
	for i := range g.Sources {
		g.Rule, g.Fix = cmp.Or(g.Rule, g.Sources[i].Rule), cmp.Or(g.Fix, g.Sources[i].Fix)
	}
	g.ID, g.Severity, g.Reason = c.id.String(), lead.severity, lead.reason
	g.Title, g.Detail = g.Sources[0].Title, g.Sources[0].Detail
	g.File, g.Line, g.EndLine, g.Code = d.path, at.line, at.endLine, c.code
	if lead.reason == "" {
		g.Grounding = at.grounding
	}
	if lead.ruling != nil {
		g.Dismissal = lead.ruling.Reason
	}
	g.Removed = at.side == inRemovals || d.deleted()
}

// textOf returns the lines that a spot on that side numbers.
func (d *docket) textOf(s side) *source.Text {
	if s == inRemovals {
		return d.removed().Text
	}
	return d.text()
}

// clustered yields each member with its cluster.
func (d *docket) clustered(yield func(*cluster, *member) bool) {
	for i := range d.clusters {
		for _, m := range d.clusters[i].members {
			if !yield(&d.clusters[i], m) {
				return
			}
		}
	}
}
