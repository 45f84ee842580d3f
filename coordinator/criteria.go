package coordinator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Criterion is one thing that the brief asks for, with the evidence for it or against it.
// gavel checks that the evidence exists. It cannot tell whether the evidence really shows the criterion.
type Criterion struct {
	// ID is the criterion's own, or else its position in the brief, from 1.
	ID     string          `json:"id"`
	Text   string          `json:"text"`
	Status CriterionStatus `json:"status"`
	// Evidence is never nil. What gives the status comes first.
	Evidence []Evidence `json:"evidence"`
	// Owner and Next say who must do what. They are set when the criterion is unmet, or raises criterion_unproven.
	Owner findings.Owner `json:"owner,omitempty"`
	Next  string         `json:"next,omitempty"`
}

// CriterionStatus says how well a criterion is shown. A criterion gets the first that fits.
type CriterionStatus string

// The statuses.
const (
	Unmet    CriterionStatus = "unmet"    // a reviewer says that it is not met
	Tested   CriterionStatus = "tested"   // a test that it or a reviewer names has passed
	Cited    CriterionStatus = "cited"    // a reviewer says that it is met, and quotes code that is there
	Unproven CriterionStatus = "unproven" // none of those
)

// strength orders the statuses as they are listed.
func (s CriterionStatus) strength() int {
	return slices.Index([]CriterionStatus{Unproven, Cited, Tested, Unmet}, s)
}

// Evidence is one thing that was said or run about a criterion.
type Evidence struct {
	// Status is what it would make the criterion, taken alone.
	Status CriterionStatus `json:"status"`
	// Reviewer gave it. It is empty for a test that the criterion itself names.
	Reviewer string `json:"reviewer,omitempty"`
	// Test passed in Check. With no Check, it passed in none.
	Check string `json:"check,omitempty"`
	Test  string `json:"test,omitempty"`
	// File and Line are where a quote was found.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitzero"`
	// Detail holds the reviewer's words or, for Unproven, why this proves nothing.
	Detail string `json:"detail,omitempty"`
}

// judgedEvidence is Evidence with what it lacks.
type judgedEvidence struct {
	Evidence
	shortfall shortfall
}

// shortfall is why a criterion is not shown well enough. Where there are several, the greatest gives the next step.
type shortfall int8

const (
	noShortfall shortfall = iota // for a criterion, that nothing was said of it
	notSure
	notQuoted
	notCode
	onlyDocumented
	needsCheck
	notPassed
	notRun
	notAllRun
	commandNotRun
	notTested
	notUnderstood
	notMet
)

var nextSteps = [...]Explanation{
	noShortfall:    {Owner: findings.OwnerReviewer, Next: "Ask a reviewer about it, with gavel run or gavel packet."},
	notSure:        {Owner: findings.OwnerCode, Next: "Add code or a test that shows it, or have a person check it."},
	notQuoted:      {Owner: findings.OwnerReviewer, Next: "Ask for a quote that is in the file exactly once."},
	notCode:        {Owner: findings.OwnerReviewer, Next: "Ask for a quote of the code that meets it. If there is none, write it."},
	onlyDocumented: {Owner: findings.OwnerReviewer, Next: "Ask for a quote of the code that meets it. If a document is all it needs, say so in the brief."},
	needsCheck:     {Owner: findings.OwnerHarness, Next: "Run the tests in a check, and ask for the name of one that passed."},
	notPassed:      {Owner: findings.OwnerCode, Next: "Make that test run and pass in a check whose report names it."},
	notRun:         {Owner: findings.OwnerHarness, Next: "Add a check whose report names its tests."},
	notAllRun:      {Owner: findings.OwnerHarness, Next: "Add a check that runs all the tests, and whose report names them."},
	commandNotRun:  {Owner: findings.OwnerHarness, Next: "Add a check that has that command. If CI makes its report, name it after the whole command."},
	notTested:      {Owner: findings.OwnerCode, Next: "Add a test for it, which a check runs."},
	notUnderstood:  {Owner: findings.OwnerReviewer, Next: `Ask again for the status "met", "unmet" or "unsure".`},
	notMet:         {Owner: findings.OwnerCode, Next: "Make the change meet it."},
}

// assessCriteria gives each criterion of the brief its status.
func assessCriteria(r *judgedReview) []Criterion {
	assessed, objections, asked := []Criterion{}, unmetEvidence(r), r.criteriaWereAsked()
	for i, c := range r.criteria {
		own := ownTestEvidence(r.checks, c)
		isMet := slices.ContainsFunc(r.answers[i], func(a criterionAnswer) bool { return a.Status == findings.Met })
		if c.AsksForMore && !isMet { // a command's passing shows only a part of it
			own = slices.DeleteFunc(own, func(e judgedEvidence) bool { return e.Status == Tested })
		}
		all := slices.Concat(objections[unmetTitle(c)], own)
		for _, a := range r.answers[i] {
			all = append(all, a.evidence(r.checks)...)
		}
		if len(own) > 0 && own[0].Status != Tested { // no other test makes up for one that the criterion asks for
			all = slices.DeleteFunc(all, func(e judgedEvidence) bool { return e.Status == Tested })
		}
		slices.SortStableFunc(all, func(a, b judgedEvidence) int {
			return cmp.Or(b.Status.strength()-a.Status.strength(), int(b.shortfall-a.shortfall))
		})
		one := Criterion{ID: c.ID, Text: c.Text, Status: Unproven, Evidence: []Evidence{}}
		for _, e := range slices.Compact(all) {
			one.Evidence = append(one.Evidence, e.Evidence)
		}
		if len(all) > 0 {
			one.Status = all[0].Status
		}
		isShort := asked && one.Status.strength() < cmp.Or(r.Policy.Criteria, Cited).strength()
		if lacks := greatestShortfall(one.Status, all); isShort || lacks >= notUnderstood {
			step := nextSteps[lacks]
			one.Owner, one.Next = step.Owner, step.Next
		}
		assessed = append(assessed, one)
	}
	return assessed
}

func greatestShortfall(status CriterionStatus, all []judgedEvidence) (greatest shortfall) {
	for _, e := range all {
		greatest = max(greatest, e.shortfall)
	}
	if status == Cited && greatest < notPassed {
		return notTested
	}
	return greatest
}

// criteriaWereAsked reports whether a criterion that is not shown counts against the change.
func (r *locatedReview) criteriaWereAsked() bool {
	hasAnswers := func(reviewer *reviewerState) bool { return reviewer.Criteria != nil }
	return r.CriteriaAsked || r.Policy.Criteria != "" || slices.ContainsFunc(r.reviewers, hasAnswers)
}

// criterionGaps reports the criteria that are not shown well enough, with one gap for each next step.
func criterionGaps(r *judgedReview) (gaps []Gap) {
	if len(r.assessed) == 0 && r.Policy.Criteria != "" {
		return []Gap{{
			Code: CriterionUnproven, Severity: findings.Major, Owner: findings.OwnerCode,
			Message: "The policy asks for evidence of each criterion, and there is no brief that lists any.",
			Next:    `Give a brief with --brief or --card, and list them under a heading "Acceptance criteria".`,
		}}
	}
	if r.criteriaWereAsked() {
		gaps = planCriteriaGap(r)
	}
	for _, step := range nextSteps[:notUnderstood] {
		var ids []string
		for _, c := range r.assessed {
			if c.Next == step.Next {
				ids = append(ids, c.ID)
			}
		}
		if ids == nil {
			continue
		}
		subject := "Criterion " + ids[0] + " is"
		if len(ids) > 1 {
			subject = "Criteria " + words.Some(ids, 8) + " are"
		}
		gaps = append(gaps, Gap{
			Code: CriterionUnproven, Subject: strings.Join(ids, ","), Severity: findings.Major, Owner: step.Owner, Next: step.Next,
			Message: fmt.Sprintf("%s not shown to be met%s.", subject, byWhat(r.Policy.Criteria)),
		})
	}
	return append(gaps, statusGaps(r)...)
}

// statusGaps reports each reviewer that gave a status which is not understood. It may mean "unmet", whatever other evidence there is.
func statusGaps(r *judgedReview) (gaps []Gap) {
	for _, reviewer := range r.reviewers {
		var unread []string
		for _, a := range lastAnswers(r.locatedReview, reviewer) {
			if a.Status == findings.NotUnderstood {
				unread = append(unread, quoted(strings.TrimPrefix(a.ID+": "+a.StatusText, ": ")))
			}
		}
		if step := nextSteps[notUnderstood]; unread != nil && len(r.criteria) > 0 {
			gaps = append(gaps, Gap{
				Code: CriterionUnproven, Subject: reviewer.Reviewer, Severity: findings.Major, Owner: step.Owner, Next: step.Next,
				Message: fmt.Sprintf("What %s says of the criteria is not understood: %s.", reviewer.Reviewer, words.Some(unread, 3)),
			})
		}
	}
	return gaps
}

func byWhat(least CriterionStatus) string {
	if least == Tested {
		return " by a test that passed"
	}
	return ""
}
