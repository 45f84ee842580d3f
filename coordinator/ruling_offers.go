package coordinator

// Dismissible returns the ruling that Dismiss would make on each id of the decision for in, with no reason.
// They can be kept in place of the run, so that a finding can be dismissed later.
func Dismissible(in Input) (rulings []Ruling) {
	l, index := listFindings(group(judge(locate(&in)))), map[string]int{}
	add := func(id string, claim Claim) {
		if _, listed := index[id]; !listed {
			index[id], rulings = len(rulings), append(rulings, Ruling{ID: id})
		}
		rulings[index[id]].Claims = append(rulings[index[id]].Claims, claim)
	}
	for _, blocker := range l.unreportedBlockers {
		add(blocker.ID, blocker.currentClaim())
	}
	for _, f := range l.findings {
		if f.mayBeDismissed() {
			add(f.id, f.claim())
		}
	}
	return rulings
}

func (f *judgedFinding) mayBeDismissed() bool {
	return f.counts() || f.reason == ToolSuppressed || f.reason == TestNotRun
}
