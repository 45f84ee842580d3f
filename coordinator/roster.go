package coordinator

import (
	"cmp"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/suppression"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// reviewerState is one source of findings in a review: a reviewer, whether or not it answered, or one of gavel's own.
type reviewerState struct {
	// Reply is the last attempt, with the reviewer's final status.
	findings.Reply
	policy ReviewerPolicy
	origin origin
	// launched is set when gavel ran it, and zeroOptions is then as in Facts.Launched.
	launched    bool
	zeroOptions []string
	// filesOutside holds its entry of Facts.FilesOutside.
	filesOutside []string
	// hasBaseline is set when there is a finished report of this reviewer on the base, and baselineFailure says why one is not finished.
	hasBaseline     bool
	baselineFailure string
	// obeyed is empty unless it is an analyzer. comments holds, for gavel's own source, the suppression behind each finding.
	obeyed   suppression.Analyzer
	comments []*suppression.Comment
	// findings holds what it raised, over all attempts.
	findings []*judgedFinding
	// firstIndex counts the findings that it raised about earlier parts of the change.
	firstIndex int
}

// origin says what kind of source a reviewerState is.
type origin int8

const (
	fromRoster      origin = iota
	fromBuiltin            // Input.Builtin, such as the guards
	fromCheck              // a check that failed, or the tests that no longer run
	fromPreviousRun        // the blockers that are carried over
	fromSuppression        // the suppressions whose findings no report lists
)

// isModel reports whether r is a reviewer on the roster that answered in a model's format.
func (r *reviewerState) isModel() bool { return r.origin == fromRoster && !r.Analyzer }

// speaksForAModel reports whether a model wrote r's findings, in this round or an earlier one.
func (r *reviewerState) speaksForAModel() bool { return r.isModel() || r.origin == fromPreviousRun }

// reviewersOf returns every source of this round's findings.
func reviewersOf(in *Input, checks []findings.Check) []*reviewerState {
	return slices.Concat(roster(in), builtinReviewers(in), failedChecks(checks), testsNotRun(in.Previous, checks))
}

// roster returns each reviewer that answered or is expected, by name.
func roster(in *Input) (reviewers []*reviewerState) {
	answered := map[string]bool{}
	for _, reply := range in.Replies {
		answered[reply.Reviewer] = true
		reviewers = append(reviewers, &reviewerState{Reply: reply})
	}
	for name := range in.Policy.Reviewers {
		if !answered[name] {
			reviewers = append(reviewers, &reviewerState{Reply: findings.Reply{Reviewer: name}})
		}
	}
	reviewers = append(reviewers, unansweredParts(in)...)
	for _, r := range reviewers {
		r.policy = in.Policy.Reviewers[r.Reviewer]
		r.zeroOptions, r.launched = in.Launched[r.Reviewer]
		if r.Analyzer || r.policy.Analyzer {
			r.readAsReport(in.Change)
			r.obeyed = suppression.AnalyzerOf(r.Reviewer, r.Tools)
			r.filesOutside = slices.Sorted(slices.Values(in.FilesOutside[r.Reviewer]))
		}
		r.Status = finalStatus(&r.Reply, in.Change)
		failIfNothingRead(r, in)
	}
	slices.SortStableFunc(reviewers, byNameAndPart)
	return reviewers
}

// builtinReviewers returns each of gavel's own sources that found something, by name.
func builtinReviewers(in *Input) (reviewers []*reviewerState) {
	for _, reply := range in.Builtin {
		if len(reply.Findings) > 0 {
			reviewers = append(reviewers, &reviewerState{Reply: reply, origin: fromBuiltin})
		}
	}
	slices.SortStableFunc(reviewers, byName)
	return reviewers
}

func byName(a, b *reviewerState) int { return cmp.Compare(a.Reviewer, b.Reviewer) }

// finalStatus adds the statuses that reading a reply cannot give.
func finalStatus(reply *findings.Reply, c change.Change) findings.Status {
	switch {
	case reply.Status != findings.OK:
		return cmp.Or(reply.Status, findings.Missing)
	case isStale(reply, c):
		return findings.Stale
	case reply.Stance == findings.Objects && !slices.ContainsFunc(reply.Findings, isOpen) && !saysUnmet(reply):
		return findings.Contradictory
	}
	return findings.OK
}

func isOpen(f findings.Finding) bool { return f.Closed == findings.Open }

// isStale reports whether a reply says that it reviewed something else than c. A review that names c outranks any other.
func isStale(reply *findings.Reply, c change.Change) bool {
	namesAnother := func(head string) bool { return namesAnotherChange(head, c) }
	return !namesChange(reply, c) && slices.ContainsFunc(slices.Concat(reply.Heads, reply.HeadsInProse), namesAnother)
}

func namesAnotherChange(head string, c change.Change) bool {
	return !blank(head) && !findings.NamesChange(head, c.ID, c.Commit) && !findings.NamesChange(head, "", trialMergeID(c))
}

// namesChange reports whether a review in the reply names c, or CI's trial merge of it.
func namesChange(reply *findings.Reply, c change.Change) bool {
	return reply.Names(c.ID, c.Commit) || reply.Names("", trialMergeID(c))
}

// hasSettled reports whether f is a remark with no severity in an earlier reply in prose, after which the reviewer gave a
// finished review in JSON. Only a guess made a finding of it, and the reviewer has since said what its findings are.
func (r *reviewerState) hasSettled(attempt *findings.Reply, f *findings.Finding) bool {
	answeredInJSON := r.Status == findings.OK && !r.Unstructured
	isUnrated := f.Level == "" && r.policy.severityOf(f) == findings.Unknown
	wasFinishedProse := attempt.Unstructured && attempt.Status == findings.OK
	return answeredInJSON && wasFinishedProse && isUnrated
}

// attempts returns each reply that a reviewer gave, oldest first.
func attempts(last *findings.Reply) []*findings.Reply {
	all := make([]*findings.Reply, 0, len(last.Earlier)+1)
	for i := range last.Earlier {
		all = append(all, &last.Earlier[i])
	}
	return append(all, last)
}
