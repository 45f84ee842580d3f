package coordinator

import (
	"fmt"

	"github.com/gavel/gavel/findings"
)

// baselineKey is a finding of a reviewer's report on the base, at the line where its code is now.
type baselineKey struct {
	reviewer, rule, words string
	line                  int
}

// newBaselineKey knows a finding by its rule or, where that, its file or a real line is lacking, by its words too.
func newBaselineKey(reviewer string, file *fileFindings, f *findings.Finding, line int) baselineKey {
	key := baselineKey{reviewer: reviewer, rule: f.Rule, line: line}
	if f.Rule == "" || !file.found() || hasUnsureLine(file.fileText, f) {
		return key.withWordsOf(f)
	}
	return key
}

func (key baselineKey) withWordsOf(f *findings.Finding) baselineKey {
	key.words = f.Title + f.Detail
	return key
}

// addBaselines notes, under each cited file, what the reviewers found there before the change.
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
		if f.reason == OutsideChange {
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

// addBaseline follows each finding on the base through renames and line shifts. One whose line the change
// rewrote is left out, as is one that was suppressed there: either way, the change answers for it now.
func addBaseline(r *locatedReview, reviewer *reviewerState, old []findings.Finding) {
	byCitation, byFile := map[string]*fileFindings{}, map[*fileFindings][]*findings.Finding{}
	for i := range old {
		f := &old[i]
		file, seen := byCitation[f.File]
		if !seen {
			file = r.byPath[r.paths.resolve(f.File, reviewer.policy.Root)]
			byCitation[f.File] = file
		}
		if file != nil && f.Suppression == findings.NotSuppressed {
			byFile[file] = append(byFile[file], f)
		}
	}
	for file, old := range byFile {
		addBaselineOf(file, reviewer, old)
	}
}

// addBaselineOf notes a reviewer's old findings in one file. Where a line has more findings of one rule than it had,
// only their words can tell the old from the new.
func addBaselineOf(file *fileFindings, reviewer *reviewerState, old []*findings.Finding) {
	now := map[baselineKey]int{}
	for _, f := range file.findings {
		if f.reviewer == reviewer {
			now[newBaselineKey(reviewer.Reviewer, file, &f.Finding, f.line)]++
		}
	}
	kept := map[baselineKey][]*findings.Finding{}
	for _, f := range old {
		if line, unchanged := lineAfterChange(file.fileText, f); unchanged {
			key := newBaselineKey(reviewer.Reviewer, file, f, line)
			kept[key] = append(kept[key], f)
		}
	}
	if file.baseline == nil {
		file.baseline = map[baselineKey]bool{}
	}
	for key, before := range kept {
		if now[key] <= len(before) {
			file.baseline[key] = true
			continue
		}
		for _, f := range before {
			file.baseline[key.withWordsOf(f)] = true
		}
	}
}

// lineAfterChange returns the number that the line of a finding on the base has now, if the change is known to have left it alone.
func lineAfterChange(t *fileText, f *findings.Finding) (line int, unchanged bool) {
	switch {
	case t.failure == AmbiguousPath, t.added():
		return 0, false
	case t.binary:
		return 0, t.changed == nil
	case f.Line > 0 && !hasUnsureLine(t, f):
		return t.lineMap().Forward(f.Line)
	}
	return f.Line, true
}

// inBaseline reports whether f's reviewer found the same on the base.
func inBaseline(f *judgedFinding) bool {
	if f.file.baseline == nil {
		return false
	}
	if f.side == inRemovals || f.locateFailure != f.file.failure {
		return false
	}
	has := func(line int) bool {
		key := newBaselineKey(f.reviewer.Reviewer, f.file, &f.Finding, line)
		return f.file.baseline[key] || f.file.baseline[key.withWordsOf(&f.Finding)]
	}
	// A baseline that gavel makes beside a trial merge has the merge's text of the files that the change leaves alone.
	hasMergesLines := f.read == readMerge && f.file.changed == nil
	return has(f.line) || hasMergesLines && has(f.Line)
}
