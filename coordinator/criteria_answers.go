package coordinator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/words"
)

// answeredCriteria holds the brief's criteria and, for each, what finished reviewers said of it.
type answeredCriteria struct {
	criteria []criteria.Criterion
	answers  [][]criterionAnswer
}

// criterionAnswer is a reviewer's answer, with its quote looked up.
type criterionAnswer struct {
	findings.CriterionAnswer
	reviewer *reviewerState
	// cited is the evidence of its quote, if it says that the criterion is met.
	cited judgedEvidence
	// quotedTests names the tests that its quote is in.
	quotedTests []string
}

// addCriteria looks up the reviewers' answers, and makes a finding of each that says "unmet".
func addCriteria(r *locatedReview) {
	r.criteria = criteria.Read(r.Brief)
	r.answers = make([][]criterionAnswer, len(r.criteria))
	index := indexCriteria(r.criteria)
	for _, reviewer := range r.reviewers {
		for _, a := range lastAnswers(r, reviewer) {
			if i, known := index.find(a.ID); known && a.Status != findings.Unmet {
				if strings.HasPrefix(a.Test, findings.AllTests) { // only a criterion can ask for that
					a.Test = ""
				}
				cited, tests := lookUpQuote(r, reviewer, r.criteria[i], a)
				r.answers[i] = append(r.answers[i], criterionAnswer{a, reviewer, cited, tests})
			}
		}
	}
	for _, reviewer := range r.reviewers {
		reviewer.Earlier = slices.Clone(reviewer.Earlier) // the input is the caller's
		for _, attempt := range attempts(&reviewer.Reply) {
			attempt.Findings = slices.Clip(attempt.Findings)
			for _, a := range attempt.Criteria {
				i, known := index.find(a.ID)
				switch {
				case a.Status != findings.Unmet:
				case !known:
					attempt.Findings = append(attempt.Findings, unmetFinding(a, withCause("A criterion that the brief does not list is called unmet", quoted(a.ID)), ""))
				case !isShownByAnotherPart(r, reviewer, a, r.answers[i]):
					attempt.Findings = append(attempt.Findings, unmetFinding(a, unmetTitle(r.criteria[i]), r.criteria[i].Source))
				}
			}
		}
	}
}

// pathsOfCriteria returns the files that the answers about criteria name.
func pathsOfCriteria(in *Input) (paths []citedPath) {
	for _, reply := range in.Replies {
		for _, attempt := range attempts(&reply) {
			for _, a := range attempt.Criteria {
				if a.File != "" {
					paths = append(paths, citedPath{a.File, in.Policy.Reviewers[reply.Reviewer].Root})
				}
			}
		}
	}
	return paths
}

// lastAnswers returns what a finished reviewer last said of the criteria. One that was asked to restate its findings may not repeat that.
func lastAnswers(r *locatedReview, reviewer *reviewerState) []findings.CriterionAnswer {
	for _, attempt := range slices.Backward(attempts(&reviewer.Reply)) {
		isFinished := reviewer.Status == findings.OK && attempt.Status == findings.OK
		if isFinished && attempt.Criteria != nil && !isStale(attempt, r.Change) {
			return attempt.Criteria
		}
	}
	return nil
}

// criterionIndex maps the ways to name a criterion to its position.
type criterionIndex map[string]int

func indexCriteria(all []criteria.Criterion) criterionIndex {
	index := criterionIndex{}
	for i, c := range slices.Backward(all) {
		index[criterionKey(c.Text)] = i
	}
	for i, c := range all {
		index[criterionKey(c.ID)] = i
	}
	return index
}

func (index criterionIndex) find(id string) (position int, known bool) {
	position, known = index[criterionKey(id)]
	return position, known && id != ""
}

// criterionKey is equal for "AC-1" and "ac1", and for "2", "#2" and "Criterion 2".
func criterionKey(id string) string {
	phrase := strings.TrimPrefix(words.Phrase(id), "criterion ")
	if letters, number, _ := strings.Cut(phrase, " "); !strings.ContainsAny(letters, "0123456789") {
		return letters + number
	}
	return phrase
}

const notMetWords = " is not met: "

// unmetClause ends the title of a criterion's finding. It leaves out the id, which changes when the brief gains a criterion.
func unmetClause(c criteria.Criterion) string { return notMetWords + c.Text }

func unmetTitle(c criteria.Criterion) string { return "Criterion " + c.ID + unmetClause(c) }

// unmetClauseOf returns the unmetClause in a finding's title, or "" for any other finding.
func unmetClauseOf(title string) string {
	if at := strings.Index(title, notMetWords); at >= 0 && strings.HasPrefix(title, "Criterion ") {
		return title[at:]
	}
	return ""
}

// unmetFinding has no file, so that it is grounded in the brief, and a wrong path cannot weaken it.
func unmetFinding(a findings.CriterionAnswer, title, briefRef string) findings.Finding {
	f := findings.Finding{Severity: findings.Blocker, Title: title, Detail: a.Detail, BriefRef: briefRef}
	if a.File != "" && a.Line > 0 {
		f.Fix = fmt.Sprintf("Start at %s:%d.", a.File, a.Line)
	}
	return f
}

// isShownByAnotherPart reports whether an "unmet" says only that one part of a large change lacks what another has:
// it names no file, and the same reviewer gave evidence that holds from another part.
func isShownByAnotherPart(r *locatedReview, reviewer *reviewerState, a findings.CriterionAnswer, others []criterionAnswer) bool {
	isTrue := func(e judgedEvidence) bool { return e.Status != Unproven }
	return !r.paths.resolve(a.File, reviewer.policy.Root).found() && slices.ContainsFunc(others, func(other criterionAnswer) bool {
		isOtherPart := other.reviewer.Reviewer == reviewer.Reviewer && other.reviewer.Part != reviewer.Part
		return isOtherPart && slices.ContainsFunc(other.evidence(r.checks), isTrue)
	})
}

// unmetEvidence returns the findings that count and say that a criterion is unmet, by their title.
func unmetEvidence(r *judgedReview) map[string][]judgedEvidence {
	found := map[string][]judgedEvidence{}
	for _, reviewer := range r.reviewers {
		if !reviewer.speaksForAModel() {
			continue
		}
		for _, f := range reviewer.findings {
			if unmetClauseOf(f.Title) != "" && f.outcome == kept {
				found[f.Title] = append(found[f.Title], judgedEvidence{Evidence{Status: Unmet, Reviewer: reviewer.Reviewer, Detail: f.Detail}, notMet})
			}
		}
	}
	return found
}

// evidence returns what an answer shows.
func (a *criterionAnswer) evidence(checks []findings.Check) (all []judgedEvidence) {
	name := a.reviewer.Reviewer
	if a.Status == findings.NotUnderstood {
		return []judgedEvidence{{Evidence{Status: Unproven, Reviewer: name, Detail: withCause("its status is not understood", quoted(a.StatusText))}, notUnderstood}}
	}
	if a.Status != findings.Met {
		return []judgedEvidence{{Evidence{Status: Unproven, Reviewer: name, Detail: withCause("it is unsure", a.Detail)}, notSure}}
	}
	if a.Test != "" {
		tested := listEvidence(checks, a.Test)
		tested.Reviewer = name
		all = append(all, tested)
	}
	if a.Test == "" || a.Quote != "" {
		all = append(all, a.cited)
	}
	return all
}

// criterionFixes returns, as answers about an earlier blocker, what its reviewer now says of the criterion that it called unmet.
func criterionFixes(r *locatedReview, p previousFinding) (fixes []answer) {
	clause := unmetClauseOf(p.Title)
	for i, c := range r.criteria {
		if clause == "" || clause != unmetClause(c) {
			continue
		}
		for _, a := range r.answers[i] {
			if a.reviewer.Reviewer != p.Blocker.Reviewer || a.Status != findings.Met {
				continue
			}
			fix := findings.PreviousAnswer{ID: p.ID, Status: findings.Fixed, File: a.File, Quote: a.Quote}
			if a.cited.Status == Cited {
				fixes = append(fixes, answer{PreviousAnswer: fix, file: r.file(resolvedPath{path: a.cited.File}).fileText, showsCriterion: true})
			} else if a.isTested(r.checks, c) { // the test shows the criterion, and the quote need only show a change
				fixes = append(fixes, answer{PreviousAnswer: fix, file: r.file(r.paths.resolve(a.File, a.reviewer.policy.Root)).fileText})
			}
		}
	}
	return fixes
}

// isTested reports whether the tests that a criterion names have passed or, if it names none, the one that the answer does.
func (a *criterionAnswer) isTested(checks []findings.Check, c criteria.Criterion) bool {
	if own := ownTestEvidence(checks, c); len(own) > 0 {
		return own[0].Status == Tested
	}
	return a.Test != "" && listEvidence(checks, a.Test).Status == Tested
}

// saysUnmet reports whether a reply calls any criterion unmet.
func saysUnmet(reply *findings.Reply) bool {
	return slices.ContainsFunc(reply.Criteria, func(a findings.CriterionAnswer) bool { return a.Status == findings.Unmet })
}
