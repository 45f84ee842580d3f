package coordinator

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/words"
)

// conclude is the fourth pass. It lists the groups and the gaps, and gives the verdict that follows from those lists.
func conclude(r *groupedReview) Decision {
	groups := listGroups(r)
	d := Decision{
		Schema:       DecisionSchema,
		Round:        r.round(),
		Notes:        notes(r.Input),
		PolicySource: cmp.Or(r.Policy.Source, "defaults"),
		Change:       summarise(r.Change),
		Brief:        r.Brief,
		Reviewers:    []Reviewer{},
		Checks:       withFewFailedTests(r.checks),
		Criteria:     r.assessed,
		Kept:         groups[kept],
		Unverified:   groups[unverified],
		Suppressed:   groups[suppressed],
		Gaps:         findGaps(r.judgedReview),
		Resolved:     resolvedGroups(r.judgedReview),
	}
	for _, parts := range byReviewer(r.reviewers) {
		if parts[0].origin != fromCheck {
			d.Reviewers = append(d.Reviewers, withRemarks(summary(parts), parts))
		}
	}
	if r.overridden() {
		d.Override = r.Override
	}
	nameSilencedFindings(d.Gaps, r.clusters)
	applyGapPolicy(&d, r.Policy.Gaps)
	adviseFresh(&d)
	d.Verdict, d.Reason = verdict(&d)
	return d
}

// listGroups returns the groups of each outcome, by importance and then by place. It is a counting sort, so that
// the clusters are read in the order in which they are in memory.
func listGroups(r *groupedReview) (lists [suppressed + 1][]Group) {
	counts := map[importance]int{}
	for _, c := range r.clusters {
		counts[c.importance]++
	}
	var lengths [len(lists)]int
	next := map[importance]int{}
	for _, i := range slices.SortedFunc(maps.Keys(counts), byImportance) {
		next[i] = lengths[i.outcome]
		lengths[i.outcome] += counts[i]
	}
	for o, length := range lengths {
		lists[o] = make([]Group, length)
	}
	positions := make([]int, len(r.clusters))
	for i, c := range r.clusters {
		positions[i] = next[c.importance]
		next[c.importance]++
	}
	parallel.Each(r.clusters, func(i int, c *cluster) { lists[c.outcome][positions[i]] = c.asGroup(r.Previous != nil) })
	return lists
}

func summarise(c change.Change) ChangeSummary {
	summary := ChangeSummary{ID: c.ID, MergeBase: c.MergeBase, Commit: c.Commit, Files: make([]FileSummary, len(c.Files))}
	for i, f := range c.Files {
		added, removed := f.Stat()
		summary.Files[i] = FileSummary{Path: f.Path, OldPath: f.OldPath, Status: f.Status, Binary: f.Binary, Added: added, Removed: removed}
	}
	return summary
}

// verdict reads the verdict off a decision's sorted lists, and says why in one sentence.
func verdict(d *Decision) (Verdict, string) {
	blockers, majors := atLeast(d.Kept, findings.Blocker), atLeast(d.Kept, findings.Major)
	doubts := atLeast(d.Unverified, findings.Unknown)
	switch {
	case blockers > 0:
		return Block, keptFindingsCause(blockers, "blocker", d.Kept[0])
	case len(d.Gaps) > 0 && d.Gaps[0].Severity >= findings.Unknown:
		return NotProven, gapCause(d.Gaps)
	case doubts > 0:
		return NotProven, fmt.Sprintf("%s that may block the change could not be verified.", words.Count(doubts, "finding"))
	case majors > 0:
		return Warn, keptFindingsCause(majors, "major finding", d.Kept[0])
	case len(d.Unverified) > 0:
		return Warn, fmt.Sprintf("Nothing blocks the change, but %s could not be verified.", words.Count(len(d.Unverified), "finding"))
	case len(d.Gaps) > 0:
		return Warn, gapCause(d.Gaps)
	case len(d.Kept) > 0:
		return Allow, fmt.Sprintf("Every reviewer finished, with only %s.", words.Count(len(d.Kept), "small finding"))
	}
	return Allow, "Every reviewer finished, and there is nothing to fix."
}

// atLeast counts the groups at the head of a sorted list that have that severity or more.
func atLeast(groups []Group, severity findings.Severity) int {
	n := 0
	for n < len(groups) && groups[n].Severity >= severity {
		n++
	}
	return n
}

const titleInReason = 100

func keptFindingsCause(n int, noun string, first Group) string {
	title := clause(findings.Shorten(first.Title, titleInReason))
	if n == 1 {
		return fmt.Sprintf("1 %s: %s.", noun, title)
	}
	return fmt.Sprintf("%s, among them: %s.", words.Count(n, noun), title)
}

func gapCause(gaps []Gap) string {
	if len(gaps) == 1 {
		return gaps[0].Message
	}
	return fmt.Sprintf("%s (and %s).", clause(gaps[0].Message), words.Count(len(gaps)-1, "more gap"))
}
