package coordinator

import (
	"github.com/gavel/gavel/findings"
)

// judgedFinding is one finding on its way through the passes.
type judgedFinding struct {
	findings.Finding
	reviewer *reviewerState
	// index is the finding's place among its reviewer's, over all attempts.
	index int
	// stale is set when the attempt that it came from reviewed another version of the change.
	stale bool
	read  readTree
	// tracedToChange is set when another of its places is on changed code.
	tracedToChange bool
	file           *fileFindings
	// onBase is the same finding in its reviewer's baseline, if that has it.
	onBase *findings.Finding
	// isOneOfMoreSilenced is set when the baseline has fewer silenced findings of its rule in its file.
	isOneOfMoreSilenced bool
	// silenced holds, for a finding that stands in for a suppression, the blockers of the last round that this applies to.
	silenced []*PreviousFinding

	location  // set by locate
	judgement // set by judge
}

// fileFindings holds all that is said about one path. Files are independent, so each pass works on several at once.
type fileFindings struct {
	*fileText
	// ignored is set when the policy's Ignore matches the path.
	ignored bool
	// citations collects what cites the path, until locate copies it into findings.
	citations []citation
	findings  []*judgedFinding
	// previous holds the findings that the last round had here.
	previous []previousFinding

	// namesakes is nil until couldMeanChangedFile needs it.
	namesakes *[]namesake

	// rulings is evidence that findings are judged by. See evidenceSources.
	rulings []activeRuling
}

// source returns the finding as a Group shows it.
func (f *judgedFinding) source() Source {
	s := Source{
		Reviewer: f.reviewer.Reviewer, Index: f.reviewer.firstIndex + f.index, Severity: f.severity,
		Rule: f.Rule, Title: f.headline, Detail: f.Detail, Fix: f.Fix,
	}
	if f.Line > 0 && f.Line != f.line {
		s.CitedLine = f.Line
	}
	return s
}

// statement returns what the finding says, apart from where.
func (f *judgedFinding) statement() Statement {
	s := Statement{Severity: f.severity, Rule: f.Rule, Title: f.Title, Detail: f.Detail}
	if s.Title == "" && s.Detail == "" {
		s.Detail = f.Fix
	}
	return s
}

// claim returns the finding in a form that can be recognised in a later version of the change.
func (f *judgedFinding) claim() Claim { return f.file.claim(f.statement(), f.codeRange) }
