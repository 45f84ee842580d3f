package coordinator

import (
	"fmt"

	"github.com/gavel/gavel/findings"
)

// suppressionGaps reports the findings that the change may have silenced with a comment of its own.
func suppressionGaps(r *judgedReview) (gaps []Gap) {
	for _, file := range r.files {
		for _, f := range file.findings {
			if !mayBeSilencedByChange(f) {
				continue
			}
			subject := file.path
			if f.line > 0 {
				subject = fmt.Sprintf("%s:%d", file.path, f.line)
			}
			what := fmt.Sprintf("A comment that the change may have added or moved silences %s at %s", f.reviewer.Reviewer, subject)
			gaps = append(gaps, Gap{
				Code: SuppressionAdded, Subject: subject, File: file.path, Line: f.line,
				Severity: max(f.severity, findings.Major), Owner: findings.OwnerCode,
				Message: withCause(what, f.Headline()) + ".",
				Next:    "Remove the suppression and fix the finding, or have a maintainer accept it with gavel dismiss on the suppressed finding.",
			})
		}
	}
	return gaps
}

// mayBeSilencedByChange reports whether a comment suppresses f, and nothing shows that it did so before the change.
func mayBeSilencedByChange(f *judgedFinding) bool {
	switch {
	case f.reason != ToolSuppressed || f.Suppression != findings.SuppressedInSource:
		return false
	case f.onBase != nil:
		return f.onBase.Suppression == findings.NotSuppressed
	case !f.isLocated():
		return true
	case f.file.changed == nil:
		return false
	case f.side != inLines || hasUnsureLine(f.file.fileText, &f.Finding):
		return true
	}
	switch f.file.suppressionOf(f.Span) {
	case editedSuppression:
		return true
	case oldSuppression:
		return false
	default: // gavel does not know the analyzer's comments
		return f.onChangedCode || baselineCovers(f)
	}
}
