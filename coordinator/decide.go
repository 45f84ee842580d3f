// Package coordinator merges reviewers' replies into one verdict that fails closed: a silent reviewer, or a
// finding that cannot be checked, forbids ALLOW.
//
// Most programs should call Review in package contracts/record, which takes raw replies and a tree and leaves no step
// to forget. Here the steps are apart: Survey reads the files that a decision needs, and Decide works on those alone.
//
// Decide makes four passes, each in the file of its name: locate, judge, group and conclude. To extend it:
//
//	a reason to set a finding aside     a row of reasonRules, in reason.go
//	evidence that a reason needs        a function in evidenceSources, in judge.go
//	a gap                               a function in gapRules, in gaps.go
//	a source of findings                reviewersOf, in roster.go
//	an input                            a field of Facts, in input.go, and its entry in the schema of run.json
package coordinator

// Decide judges a change. It is pure: the same Input gives the same Decision, whatever the order of its replies.
// in.Snapshot must come from Survey.
func Decide(in Input) Decision {
	located := locate(&in)   // Which code is each finding about?
	judged := judge(located) // Does each finding count, taken alone?
	grouped := group(judged) // Which findings are the same issue?
	return conclude(grouped) // What is left unproven, and what is the verdict?
}
