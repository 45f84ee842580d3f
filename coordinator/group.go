package coordinator

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/coordinator/internal/wording"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/parallel"
)

// groupedReview is the result of the third pass: every finding is in exactly one cluster.
type groupedReview struct {
	*judgedReview
	// clusters is sorted by path, then line.
	clusters []*cluster
}

// cluster is the findings that will be one Group.
type cluster struct {
	// findings starts with the most severe, which gives the group its words.
	findings []*judgedFinding
	// bestLocated gives the group its place.
	bestLocated *judgedFinding
	importance
	id groupID
	// code is the cited code to show.
	code string
}

// importance decides where a cluster is listed.
type importance struct {
	// outcome and severity are those of the first finding.
	outcome  outcome
	severity findings.Severity
	// onlyAnalyzers is set when no other kind of source raised it. reviewers counts those that did.
	onlyAnalyzers bool
	reviewers     int32
}

func newCluster(alike []*judgedFinding) *cluster {
	lead, best := alike[0], slices.MinFunc(alike, byGrounding)
	c := &cluster{findings: alike, bestLocated: best, code: citedCode(best)}
	c.importance = importance{outcome: lead.outcome, severity: lead.severity, onlyAnalyzers: true}
	reviewers := make([]*reviewerState, 0, 8)
	for _, f := range alike {
		if !slices.Contains(reviewers, f.reviewer) {
			reviewers = append(reviewers, f.reviewer)
			c.reviewers, c.onlyAnalyzers = c.reviewers+1, c.onlyAnalyzers && f.reviewer.Analyzer
		}
	}
	return c
}

// byImportance orders by outcome, by severity and by the number of reviewers, and then puts analyzers last.
func byImportance(a, b importance) int {
	switch {
	case a.outcome != b.outcome:
		return cmp.Compare(a.outcome, b.outcome)
	case a.severity != b.severity:
		return moreSevere(a.severity, b.severity)
	case a.reviewers != b.reviewers:
		return cmp.Compare(b.reviewers, a.reviewers)
	case a.onlyAnalyzers == b.onlyAnalyzers:
		return 0
	case a.onlyAnalyzers:
		return 1
	}
	return -1
}

func (c *cluster) lead() *judgedFinding { return c.findings[0] }

// group is the third pass. It merges the findings that are the same issue and were judged the same way,
// so it changes how findings are shown, and never whether they count.
func group(r *judgedReview) *groupedReview {
	byFile := make([][]*cluster, len(r.files))
	parallel.Each(r.files, func(i int, file *fileFindings) {
		byFile[i] = clustersOf(file)
		assignIDs(file.fileText, byFile[i])
	})
	clusters := slices.Concat(byFile...)
	separateIDs(clusters)
	return &groupedReview{judgedReview: r, clusters: clusters}
}

// clustersOf groups one file's findings, and returns the clusters by line.
func clustersOf(file *fileFindings) []*cluster {
	sorted := slices.Clone(file.findings)
	slices.SortFunc(sorted, func(a, b *judgedFinding) int {
		if order := byClaim(a, b); order != 0 {
			return order
		}
		return bySource(a, b)
	})
	duplicates := slices.AppendSeq(make([][]*judgedFinding, 0, len(sorted)),
		splitWhereUnlike(sorted, func(a, b *judgedFinding) bool { return byClaim(a, b) == 0 }))

	clusters := make([]*cluster, 0, len(duplicates))
	for _, issue := range mergeByWording(file, duplicates) {
		slices.SortFunc(issue, func(a, b *judgedFinding) int {
			return cmp.Or(cmp.Compare(a.reason, b.reason), moreSevere(a.severity, b.severity), byTitle(a, b), byGrounding(a, b), bySource(a, b))
		})
		for alike := range splitWhereUnlike(issue, func(a, b *judgedFinding) bool { return a.reason == b.reason }) {
			clusters = append(clusters, newCluster(alike))
		}
	}
	slices.SortStableFunc(clusters, func(a, b *cluster) int { return cmp.Compare(a.bestLocated.line, b.bestLocated.line) })
	return clusters
}

// A group shows this much of its cited code.
const codeLines, codeLength = 5, 500

func citedCode(f *judgedFinding) string {
	if !f.hasLines() {
		return ""
	}
	shown := source.Span{First: f.First, Last: min(f.Last, f.First+codeLines-1)}
	return findings.Shorten(f.file.textOf(f.side).Lines(shown), codeLength)
}

// byClaim orders one file's findings so that exact duplicates are equal: they share a line, and a rule or else their words.
func byClaim(a, b *judgedFinding) int {
	if a.line != b.line {
		return cmp.Compare(a.line, b.line)
	}
	ruleSuffices := a.ruleKey != "" && a.file.failure != NoLocation
	if order := cmp.Compare(a.ruleKey, b.ruleKey); order != 0 || ruleSuffices {
		return order
	}
	return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Detail, b.Detail), cmp.Compare(a.Fix, b.Fix))
}

func bySource(a, b *judgedFinding) int {
	return cmp.Or(cmp.Compare(a.reviewer.Reviewer, b.reviewer.Reviewer), a.reviewer.Part-b.reviewer.Part, a.index-b.index)
}

// byTitle puts a finding with a title of its own before one without.
func byTitle(a, b *judgedFinding) int { return min(len(b.Title), 1) - min(len(a.Title), 1) }

// byGrounding puts a quote before a line, a line before a range, and a range before a whole file.
func byGrounding(a, b *judgedFinding) int {
	weakness := func(f *judgedFinding) int {
		switch {
		case !f.isLocated():
			return 4
		case f.grounding == ByQuote:
			return 0
		case f.grounding != ByLine:
			return 3
		case f.endLine != 0:
			return 2
		}
		return 1
	}
	return weakness(a) - weakness(b)
}

// splitWhereUnlike cuts a list wherever two neighbours are not alike.
func splitWhereUnlike(list []*judgedFinding, alike func(a, b *judgedFinding) bool) iter.Seq[[]*judgedFinding] {
	return func(yield func([]*judgedFinding) bool) {
		for start, end := 0, 1; end <= len(list); end++ {
			if end < len(list) && alike(list[end-1], list[end]) {
				continue
			}
			if !yield(list[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// mergeByWording joins sets of exact duplicates that say the same thing in other words.
func mergeByWording(file *fileFindings, issues [][]*judgedFinding) [][]*judgedFinding {
	if len(issues) < 2 || len(issues) > wording.MaxClaims {
		return issues
	}
	first := file.findings[0].reviewer
	if !first.isModel() && !slices.ContainsFunc(file.findings, func(f *judgedFinding) bool { return f.reviewer != first }) {
		return issues // one tool's findings are distinct
	}
	claims := make([]wording.Claim, len(issues))
	for i, issue := range issues {
		claims[i] = wordingClaim(issue[0])
	}
	for i, head := range wording.Group(claims) {
		if head != i {
			issues[head], issues[i] = append(issues[head], issues[i]...), nil
		}
	}
	return slices.DeleteFunc(issues, func(issue []*judgedFinding) bool { return issue == nil })
}

func wordingClaim(f *judgedFinding) wording.Claim {
	if f.reviewer.origin == fromCheck || f.reviewer.origin == fromSuppression {
		return wording.Claim{Reviewer: f.reviewer.Reviewer, Analyzer: true} // with no words, it merges with nothing
	}
	return wording.Claim{
		Reviewer: f.reviewer.Reviewer, Analyzer: !f.reviewer.speaksForAModel(),
		Rule: f.Rule, Title: f.Title, Detail: f.Detail, Fix: f.Fix, Line: f.line, EndLine: f.endLine,
	}
}

// asGroup returns the cluster as a decision shows it. withHistory says whether there was a previous round.
func (c *cluster) asGroup(withHistory bool) Group {
	lead, at := c.lead(), c.bestLocated
	g := Group{
		ID: c.id.String(), Severity: lead.severity, Reason: lead.reason,
		File: at.file.path, Line: at.line, EndLine: at.endLine, Code: c.code, Removed: at.side == inRemovals || at.file.deleted(),
		Sources: make([]Source, len(c.findings)),
	}
	for i, f := range c.findings {
		g.Sources[i] = f.source()
		g.Rule, g.Fix = cmp.Or(g.Rule, f.Rule), cmp.Or(g.Fix, f.Fix)
		if f.Secret {
			g.Code = "" // the report may not show where the secret is, and then it is not masked
		}
	}
	g.Title, g.Detail = g.Sources[0].Title, g.Sources[0].Detail
	if lead.outcome == kept {
		g.Grounding = at.grounding
	}
	g.Analyzer = lead.outcome == unverified && c.onlyAnalyzers
	if lead.ruling != nil {
		g.Dismissal = lead.ruling.Reason
	}
	if withHistory && lead.counts() {
		g.History = New
		if slices.ContainsFunc(c.findings, func(f *judgedFinding) bool { return f.persists }) {
			g.History = Persisting
		}
	}
	return g
}
