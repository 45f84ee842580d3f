package record

import (
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings"
)

// GuardHit is an added line that matches the guard of a failure class.
type GuardHit struct {
	Class  string `json:"class"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Title  string `json:"title,omitempty"`
	Detail string `json:"detail,omitempty"`
	Fix    string `json:"fix,omitempty"`
}

// RunGuards records what guards find in r.Change. Call it before Seal, since a guard may look for secrets.
func (r *Record) RunGuards(guards []failureclasses.Guard) {
	hits, err := failureclasses.GuardHits(guards, r.Change)
	if err != nil {
		r.GuardProblem = err.Error()
	}
	for _, f := range hits.Findings {
		r.GuardHits = append(r.GuardHits, GuardHit{Class: f.Rule, File: f.File, Line: f.Line, Title: f.Title, Detail: f.Detail, Fix: f.Fix})
	}
}

func (r *Record) guardReply() findings.Reply {
	hits := findings.Reply{Reviewer: failureclasses.Reviewer, Status: findings.OK}
	for _, hit := range r.GuardHits {
		hits.Findings = append(hits.Findings, findings.Finding{
			Severity: findings.Major, Rule: hit.Class, File: hit.File, Line: hit.Line, Title: hit.Title, Detail: hit.Detail, Fix: hit.Fix,
		})
	}
	return hits
}
