package coordinator

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/parallel"
)

// addBaselines notes which findings their reviewers also had before the change.
func addBaselines(r *locatedReview) {
	for _, reviewer := range r.reviewers {
		for _, baseline := range r.Baselines {
			switch {
			case baseline.Reviewer != reviewer.Reviewer:
			case baseline.Status == findings.OK:
				reviewer.hasBaseline = true
				addBaseline(r, reviewer, baseline.Findings)
			default:
				reviewer.baselineFailure = baseline.Cause
			}
		}
	}
}

// baselineGap reports an analyzer that should have had a baseline, and whose findings were set aside by their place alone.
// The change may have caused any of them, so the gap counts as much as the gravest would.
func baselineGap(r *reviewerState) (Gap, bool) {
	if !r.policy.Baseline || r.hasBaseline {
		return Gap{}, false
	}
	gravest := findings.Suggestion
	for _, f := range r.findings {
		if f.reason == OutsideChange && !isInFileOutside(f) {
			gravest = max(gravest, f.severity)
		}
	}
	gap := Gap{
		Code: BaselineMissing, Severity: gravest, Owner: findings.OwnerHarness,
		Message: fmt.Sprintf("The change may have caused what %s found off the changed code, since it has no baseline.", r.Reviewer),
		Next:    fmt.Sprintf("Have gavel run start it in a git repository, or give its report on the base with --baseline %s=FILE.", r.Reviewer),
	}
	if r.baselineFailure != "" {
		gap.Message += " " + withCause("It did not finish without the change", r.baselineFailure) + "."
		gap.Next = "Make its command work in a fresh clone, or take baseline out of its settings. " +
			"If this change mends the cause, have a maintainer read its outside_change findings in --format json, and override."
	}
	return gap, gravest >= findings.Major
}

// addBaseline follows each finding on the base through renames, and compares it with the findings that its file has now.
func addBaseline(r *locatedReview, reviewer *reviewerState, old []findings.Finding) {
	byCitation, byFile := map[string]*fileFindings{}, map[*fileFindings][]*findings.Finding{}
	for i := range old {
		f := &old[i]
		file, seen := byCitation[f.File]
		if !seen {
			p := r.paths.resolve(f.File, reviewer.policy.Root)
			if file = r.byPath[p]; file == nil && p.found() && r.paths.changed[p.path] != nil {
				file = r.file(p) // its findings may have moved
			}
			byCitation[f.File] = file
		}
		if file != nil {
			byFile[file] = append(byFile[file], f)
		}
	}
	parallel.Each(slices.Collect(maps.Keys(byFile)), func(_ int, file *fileFindings) {
		if r.FirstEngine {
			matchBaseline(file, reviewer, byFile[file], hasSameText)
			return
		}
		matchBaseline(file, reviewer, byFile[file], isEditedLightly)
		unmatchWorse(file, reviewer)
	})
	if !r.FirstEngine {
		matchMoved(reviewer, byFile)
	}
	markMoreSilenced(reviewer, byFile)
}

// unmatchWorse takes out of the baseline each finding whose measure has grown worse.
func unmatchWorse(file *fileFindings, reviewer *reviewerState) {
	for _, f := range file.findings {
		if f.reviewer != reviewer || !inBaseline(f) {
			continue
		}
		if isReworded := f.Title != f.onBase.Title || f.Detail != f.onBase.Detail; isReworded && hasGrownWorse(f.onBase, &f.Finding) {
			f.onBase = nil
		}
	}
}

// markMoreSilenced marks the silenced findings of each rule of which their file has more than it had on the base.
func markMoreSilenced(reviewer *reviewerState, old map[*fileFindings][]*findings.Finding) {
	type ruleInFile struct {
		file *fileFindings
		rule string
	}
	growth := map[ruleInFile]int{}
	for file, found := range old {
		for _, f := range found {
			if f.Suppression == findings.SuppressedInSource {
				growth[ruleInFile{file, f.Rule}]--
			}
		}
	}
	var silenced []*judgedFinding
	for _, f := range reviewer.findings {
		if f.Suppression == findings.SuppressedInSource {
			growth[ruleInFile{f.file, f.Rule}]++
			silenced = append(silenced, f)
		}
	}
	for _, f := range silenced {
		f.isOneOfMoreSilenced = growth[ruleInFile{f.file, f.Rule}] > 0
	}
}

// inBaseline reports whether f's reviewer found the same on the base. If it was suppressed there, the change answers for it now.
func inBaseline(f *judgedFinding) bool {
	return f.onBase != nil && f.onBase.Suppression == findings.NotSuppressed
}

// baselineCovers reports whether a baseline would have f, were it older than the change.
func baselineCovers(f *judgedFinding) bool { return f.reviewer.hasBaseline && !isOnlyInTrialMerge(f) }
