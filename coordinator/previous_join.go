package coordinator

import (
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings/change"
)

// Code passes from one change to another by a merge, a cherry-pick or a stash. The functions here let its blockers follow.

// Join returns p with some of the blockers of other, which is from another change. Either may be nil.
func (p *Previous) Join(other *Previous, wanted func(PreviousFinding) bool) *Previous {
	if other == nil || wanted == nil {
		return p
	}
	joined := Previous{Round: other.Round, Lines: map[string][]byte{}, Masked: map[string][]MaskedLine{}}
	if p != nil {
		joined.Round, joined.Findings, joined.ReportedSecrets = p.Round, slices.Clone(p.Findings), p.ReportedSecrets
		joined.MaskedBrief, joined.FailedTests = p.MaskedBrief, p.FailedTests
		maps.Copy(joined.Lines, p.Lines)
		maps.Copy(joined.Masked, p.Masked)
	}
	for _, f := range other.Findings {
		if f.Blocker == nil || !wanted(f) {
			continue
		}
		joined.Findings = append(joined.Findings, f)
		if lines := other.Lines[f.Blocker.Tree]; lines != nil {
			joined.Lines[f.Blocker.Tree] = lines
		}
		if joined.Masked[f.File] == nil && other.Masked[f.File] != nil {
			joined.Masked[f.File] = other.Masked[f.File]
		}
	}
	return &joined
}

// IsContinuedBy reports whether c has most of the edits of a change on which one of p's blockers was reported. p may be nil.
// Lock files do not count, since unrelated changes may update them alike.
func (p *Previous) IsContinuedBy(c change.Change) bool {
	if p == nil {
		return false
	}
	v := trace.NewVersion(c, change.Snapshot{})
	c.Files = slices.DeleteFunc(slices.Clone(c.Files), func(f change.File) bool { return !isLockFile(f.Path) })
	locks := trace.NewVersion(c, change.Snapshot{})
	return slices.ContainsFunc(slices.Collect(maps.Values(p.Lines)), func(lines []byte) bool { return v.Since(lines).KeepMost(locks) })
}

// WrittenBy returns a function that reports whether c writes the code that one of the blockers, which are from other
// changes, was about. Code that c only has near its edits does not count. The function is not safe for concurrent use.
func WrittenBy(c change.Change, blockers []PreviousFinding) func(PreviousFinding) bool {
	v := trace.NewVersion(c, change.Snapshot{})
	expectBlockers(v, blockers)
	// namesNow maps each name that a changed file has or had to the one that it has.
	namesNow := map[string][]string{}
	for _, f := range c.Files {
		for _, name := range slices.Compact([]string{f.Path, f.Source()}) {
			namesNow[name] = append(namesNow[name], f.Path)
		}
	}
	return func(p PreviousFinding) bool {
		return p.hasPlace() && v.Writes(p.Blocker.Place, p.Anchor.Kind == AnchorRemoved, namesNow[p.File])
	}
}
