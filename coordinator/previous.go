package coordinator

import (
	"slices"

	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Previous is what one round of review hands to the next.
type Previous struct {
	// Round is the number of the round that it came from.
	Round    int               `json:"round"`
	Findings []PreviousFinding `json:"findings"`
	// Lines holds, for the tree of each blocker, digests of the lines that the change then added and removed.
	// They show what has been written since. Without them, or if they are damaged, only a change to a blocker's own lines resolves it.
	Lines map[string][]byte `json:"lines,omitempty"`
	// Masked holds, for the file of each blocker, the lines in which a secret was masked. The next round may mask others.
	Masked map[string][]MaskedLine `json:"masked,omitempty"`
	// MaskedBrief holds those of the brief, which may still repeat a secret after the code has lost it.
	MaskedBrief []MaskedLine `json:"masked_brief,omitempty"`
	// ReportedSecrets lists the reviewers whose last finished report had a secret, which may be known to no other.
	ReportedSecrets []string `json:"reported_secrets,omitempty"`
	// FailedTests lists the tests that failed in that round or an earlier one, and have not passed since.
	FailedTests []FailedTest `json:"failed_tests,omitempty"`
}

// PreviousFinding is a finding that counted in an earlier round.
type PreviousFinding struct {
	// ID is that of its group.
	ID string `json:"id"`
	Claim
	// Blocker is set for a model's blocker, which asking again must not be able to lose.
	Blocker *CarriedBlocker `json:"held,omitempty"`
}

// CarriedBlocker is what it takes to show a blocker again as it was, and to tell when it is fixed.
type CarriedBlocker struct {
	// Reviewer raised it. Engine 1 did not record that.
	Reviewer string `json:"reviewer,omitempty"`
	// Tree identifies the tree in which it was last reported. TreeAfterChecks is from the Facts of that round.
	Tree            string `json:"tree"`
	TreeAfterChecks string `json:"tree_left,omitempty"`
	// OldPath is the name of its file on the base, if the change renames that.
	OldPath   string    `json:"old_path,omitempty"`
	Line      int       `json:"line,omitzero"`
	Fix       string    `json:"fix,omitempty"`
	Grounding Grounding `json:"grounding,omitempty"`
	Reason    Reason    `json:"reason,omitempty"`
	// Place follows its code through white space and moves. It is nil when there was no text to follow.
	Place *trace.Place `json:"place,omitempty"`
	// ResolvedBy is set once it is resolved. It is still carried, so that undoing the fix opens it again.
	ResolvedBy Resolver `json:"resolved_by,omitempty"`
	// CodeGone is set when its own code was not there as it was resolved, so that the return of that code opens it again.
	CodeGone bool `json:"code_gone,omitzero"`
	// CitedFix is set when its reviewer's answer quoted code that was written or removed.
	CitedFix *trace.Fix `json:"cited_fix,omitempty"`
	// DismissedBy is the id of the ruling that dismissed it. It is still carried, and is open again without that ruling.
	DismissedBy string `json:"dismissed_by,omitempty"`
}

// IsFrom reports whether the blocker was last reported on the tree of c.
func (b *CarriedBlocker) IsFrom(c change.Change) bool { return b.Tree == treeOf(c) }

// Blockers returns the findings that are models' blockers, open or not. p may be nil.
func (p *Previous) Blockers() []PreviousFinding {
	if p == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Findings), func(f PreviousFinding) bool { return f.Blocker == nil })
}

// LinesInUse returns Lines, less those that are needed only if an edit which resolved a blocker is undone.
func (p *Previous) LinesInUse() map[string][]byte {
	lines := map[string][]byte{}
	for _, f := range p.Blockers() {
		if tree := f.Blocker.Tree; f.Blocker.ResolvedBy != ByEdit && p.Lines[tree] != nil {
			lines[tree] = p.Lines[tree]
		}
	}
	return lines
}

// OpenBlockers returns the blockers that a reviewer raised and that nothing has settled, one for each id.
func (p *Previous) OpenBlockers(reviewer string) (open []PreviousFinding) {
	if p == nil || reviewer == "" {
		return nil
	}
	listed := map[string]bool{}
	for _, f := range p.Findings {
		if f.IsOpenBlocker() && f.Blocker.Reviewer == reviewer && !listed[f.ID] {
			open, listed[f.ID] = append(open, f), true
		}
	}
	return open
}

// IsOpenBlocker reports whether p is a model's blocker that is neither resolved nor dismissed.
func (p *PreviousFinding) IsOpenBlocker() bool {
	return p.Blocker != nil && p.Blocker.ResolvedBy == "" && p.Blocker.DismissedBy == ""
}

func (p *PreviousFinding) hasPlace() bool { return p.Blocker != nil && p.Blocker.Place != nil }

// isBlockerOnCode reports whether p is a blocker about code that existed, which may since have moved to another file.
func (p *PreviousFinding) isBlockerOnCode() bool { return p.Blocker != nil && p.Anchor.isOnCode() }

// Headline returns the title to show for the finding.
func (p *PreviousFinding) Headline() string {
	return (&findings.Finding{Rule: p.Rule, Title: p.Title, Detail: p.Detail}).Headline()
}
