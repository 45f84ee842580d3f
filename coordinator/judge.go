package coordinator

import (
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/parallel"
)

// judgedReview is the result of the second pass: it is settled whether each finding counts.
type judgedReview struct {
	*locatedReview
	// assessed holds each criterion of the brief, with its status.
	assessed []Criterion
	carriedOver
}

// judgement is what the second pass decides about one finding.
type judgement struct {
	// headline is the title to show.
	headline string
	// severity is the reviewer's, as the policy adjusts it.
	severity findings.Severity
	// ruleKey is Rule in one spelling. unlistedRule is set when there is a catalogue, and it lacks the rule.
	ruleKey      string
	unlistedRule bool
	// ruling is the one that dismisses the finding, if any.
	ruling *Ruling
	// reason says why the outcome is not kept.
	reason  Reason
	outcome outcome
	// persists is set when the previous round had the finding too.
	persists bool
	// replaces holds the blockers of the previous round whose place the finding takes.
	replaces []previousFinding
}

// counts reports whether the finding bears on the verdict.
func (j *judgement) counts() bool { return j.outcome != suppressed }

// evidenceSources each add one kind of evidence to the files that it is about, for reasonRules to use.
var evidenceSources = []func(*locatedReview){addRulings, addBaselines, addSilencedBlockers}

// judge is the second pass. It keeps each finding, or sets it aside with a reason. Then it carries over the last
// round's blockers that nobody has reported again.
func judge(r *locatedReview) *judgedReview {
	for _, add := range evidenceSources {
		add(r)
	}
	rules := newCatalogue(r.Policy.Rules)
	dropped := make([][]droppedBlocker, len(r.files))
	parallel.Each(r.files, func(i int, file *fileFindings) {
		for _, f := range file.findings {
			judgeFinding(f, rules)
		}
		dropped[i] = matchPrevious(file)
	})
	allDropped := slices.Concat(dropped...)
	matchInOtherWords(r, allDropped)
	judged := &judgedReview{locatedReview: r, carriedOver: carryOver(r, allDropped)}
	judged.assessed = assessCriteria(judged)
	return judged
}

// judgeFinding considers no other finding, so nothing that another reviewer says can soften this one.
func judgeFinding(f *judgedFinding, rules catalogue) {
	f.severity, f.ruleKey = f.reviewer.policy.severityOf(&f.Finding).OrUnknown(), ruleKey(f.Rule)
	f.headline = f.Headline()
	least, listed := rules[f.ruleKey]
	if listed && f.severity != findings.Unknown {
		f.severity = max(f.severity, least)
	}
	if f.Closed == findings.ClosedInProse {
		f.severity = min(f.severity, findings.Major)
	}
	f.unlistedRule = len(rules) > 0 && f.ruleKey != "" && !listed
	f.ruling = rulingOn(f.file, f.statement(), f.codeRange, f.reviewer.speaksForAModel())
	f.reason, f.outcome = firstReason(f)
}

// firstReason applies reasonRules. A finding that is kept has no reason.
func firstReason(f *judgedFinding) (Reason, outcome) {
	for i := range reasonRules {
		if rule := &reasonRules[i]; rule.applies(f) {
			return rule.reason, rule.outcome
		}
	}
	return "", kept
}
