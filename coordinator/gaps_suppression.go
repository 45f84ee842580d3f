package coordinator

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/suppression"
	"github.com/gavel/gavel/findings"
)

// suppressionGaps reports the findings that the change may have silenced, whether or not a report lists them.
func suppressionGaps(r *judgedReview) (gaps []Gap) {
	var unknown []Gap
	for _, file := range r.files {
		for _, f := range file.findings {
			switch severity, isRaised := silencedByChange(r.locatedReview, f); {
			case !isRaised:
			case f.comment() != nil && f.silenced == nil:
				unknown = append(unknown, suppressionGap(f, severity))
			default:
				gaps = append(gaps, suppressionGap(f, severity))
			}
		}
	}
	return append(gaps, foldSuppressionGaps(unknown)...)
}

// suppressionGap has no next step until nameSilencedFindings gives it one.
func suppressionGap(f *judgedFinding, severity findings.Severity) Gap {
	gap := Gap{Code: SuppressionAdded, Subject: f.file.path, File: f.file.path, Line: f.line, Severity: severity, Owner: findings.OwnerCode}
	if c := f.comment(); c != nil {
		gap.Line = placeOfSuppression(c).First
	}
	if gap.Line > 0 {
		gap.Subject = fmt.Sprintf("%s:%d", gap.File, gap.Line)
	}
	gap.Message = describeSilenced(f, gap.Subject)
	return gap
}

// maxSuppressionGaps is the number of suppressions with no known finding above which one gap stands for them all.
const maxSuppressionGaps = 20

func foldSuppressionGaps(gaps []Gap) []Gap {
	if len(gaps) <= maxSuppressionGaps {
		return gaps
	}
	var places, files []string
	for _, gap := range gaps {
		places, files = append(places, gap.Subject), append(files, gap.File)
	}
	all := gaps[0]
	all.Files = slices.Compact(files)
	all.Message = fmt.Sprintf("The change adds or edits %d suppressions, which may keep findings out of an analyzer's report: %s.", len(gaps), some(places))
	all.Next = fmt.Sprintf("Remove them and fix the findings, or have a maintainer use gavel dismiss on the ids that --format json lists for %s.", suppressionsReviewer)
	return []Gap{all}
}

func describeSilenced(f *judgedFinding, place string) string {
	what := fmt.Sprintf("A suppression that the change may have added, or put this code under, silences %s at %s", f.reviewer.Reviewer, place)
	switch c := f.comment(); {
	case c == nil:
	case f.silenced != nil:
		earlier := findings.Finding{Title: f.silenced[0].Title, Detail: f.silenced[0].Detail}
		return withCause(fmt.Sprintf("A suppression at %s applies to a blocker of an earlier round", place), earlier.Headline()) + "."
	case c.IsNew:
		what = fmt.Sprintf("The change adds or edits a suppression, or its line, at %s", place)
	default:
		what = fmt.Sprintf("The change puts other code under a suppression at %s", place)
	}
	return withCause(what, f.Headline()) + "."
}

// nameSilencedFindings gives each gap about a suppression or a test that no longer runs its next step, which has the id to dismiss.
func nameSilencedFindings(gaps []Gap, clusters []*cluster) {
	if !slices.ContainsFunc(gaps, func(g Gap) bool { return g.Code == SuppressionAdded || g.Code == CheckNotRun }) {
		return
	}
	nextByMessage := map[string]string{}
	for _, c := range clusters {
		for _, f := range c.findings {
			offer := func(gap Gap, step string) {
				nextByMessage[gap.Message] = fmt.Sprintf("%s, or have a maintainer accept it with gavel dismiss %s.", step, c.id)
			}
			switch f.reason {
			case ToolSuppressed:
				offer(suppressionGap(f, f.severity), "Remove the suppression and fix the finding")
			case TestNotRun:
				offer(testNotRunGap(f), "Have the test run and pass under that name")
			default:
			}
		}
	}
	for i, gap := range gaps {
		if next, isNamed := nextByMessage[gap.Message]; isNamed {
			gaps[i].Next = next
		}
	}
}

// silencedByChange reports whether a comment suppresses f, and nothing shows that it did so before the change. severity is the gap's.
func silencedByChange(r *locatedReview, f *judgedFinding) (severity findings.Severity, isRaised bool) {
	severity = max(f.severity, findings.Major)
	switch {
	case f.reason != ToolSuppressed || f.Suppression != findings.SuppressedInSource:
		return severity, false
	case f.onBase != nil:
		return severity, f.onBase.Suppression == findings.NotSuppressed
	case f.comment() != nil, !f.isLocated():
		return severity, true
	case f.file.changed == nil:
		return severity, false
	case f.side != inLines || hasUnsureLine(f.file.fileText, &f.Finding):
		return severity, true
	}
	isKnown, isInOldBlock := false, false
	for _, c := range r.suppressions[f.file.path] {
		if !f.mayBeSilencedBy(c) {
			continue
		}
		line := max(f.First, c.Covers.First)
		_, isGained := slices.BinarySearch(c.Gained, line)
		if isForOtherCode := isGained && line == c.Covers.First; c.IsNew || isForOtherCode {
			return severity, true
		}
		isKnown, isInOldBlock = true, isInOldBlock || isGained
	}
	switch {
	case !isKnown: // gavel does not know the analyzer's comments
		return severity, f.onChangedCode || baselineCovers(f)
	case baselineCovers(f):
		return severity, isInOldBlock && f.isOneOfMoreSilenced && !r.FirstEngine
	}
	return findings.Major, isInOldBlock && !r.FirstEngine // it may be an old finding on a rewritten line
}

func (f *judgedFinding) mayBeSilencedBy(c *suppression.Comment) bool {
	return f.within(0, codeRange{inLines, c.Covers}) && c.MayBeReported() && f.reviewer.obeyed.Obeys(c)
}
