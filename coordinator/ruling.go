package coordinator

import (
	"fmt"
	"slices"
)

// Ruling is a person's decision that a finding does not count. It holds for the same claim on the same
// code at no higher severity, and lapses when that code changes.
type Ruling struct {
	// ID is that of the group that was dismissed.
	ID     string `json:"id"`
	Reason string `json:"reason"`
	// Claims holds the findings that the group had then.
	Claims []Claim `json:"claims"`
}

// Dismiss returns a ruling on the group with that id in the decision for in. The group must be kept or unverified,
// or be what a suppression_added, check_not_run or not_reported_again gap is about.
func Dismiss(in Input, id, reason string) (Ruling, error) {
	return dismiss(listFindings(group(judge(locate(&in)))), id, reason)
}

func dismiss(l listing, id, reason string) (Ruling, error) {
	ruling := Ruling{ID: id, Reason: reason}
	var suppressedAs Reason
	for _, f := range l.findings {
		switch {
		case f.id != id:
		case f.mayBeDismissed():
			ruling.Claims = append(ruling.Claims, f.claim())
		default:
			suppressedAs = f.reason
		}
	}
	for _, blocker := range l.unreportedBlockers {
		if blocker.ID == id {
			ruling.Claims = append(ruling.Claims, blocker.currentClaim())
		}
	}
	switch {
	case ruling.Claims != nil:
		return ruling, nil
	case suppressedAs != "":
		return Ruling{}, fmt.Errorf("finding %s is already suppressed as %s, so it needs no ruling", id, suppressedAs)
	}
	return Ruling{}, fmt.Errorf("the run has no finding %q; copy an id from its decision", id)
}

// activeRuling is one claim of a ruling, whose code has been found in this change.
type activeRuling struct {
	ruling *Ruling
	claim  *Claim
	code   codeRange
}

// addRulings notes, under each cited file, the dismissed claims whose code is certainly still there.
func addRulings(r *locatedReview) {
	for i := range r.Rulings {
		ruling := &r.Rulings[i]
		for j := range ruling.Claims {
			claim := &ruling.Claims[j]
			file := r.byPath[r.paths.resolveClaim(claim)]
			if file == nil {
				continue
			}
			if code, match := file.find(claim.Anchor); match == exactMatch {
				file.rulings = append(file.rulings, activeRuling{ruling, claim, code})
			}
		}
	}
}

// maxRewordings bounds the rulings on one range whose wording is compared with a finding's.
const maxRewordings = 8

// rulingOn returns the latest ruling that covers a statement about a range of the file, or nil.
// A tool's rule is its claim. A model's may be as broad as "security", so there the words must agree.
func rulingOn(file *fileFindings, s Statement, code codeRange, byModel bool) *Ruling {
	if file.rulings == nil {
		return nil
	}
	compared := 0
	code = file.anchorable(code)
	for _, active := range slices.Backward(file.rulings) {
		dismissed := active.claim.Statement
		if !code.isAbout(active.code) || s.Severity > dismissed.Severity.OrUnknown() {
			continue
		}
		compared++
		repeated := s.hasWordsOf(dismissed) || !byModel && sameRule(s.Rule, dismissed.Rule)
		if repeated || compared <= maxRewordings && s.rewords(dismissed) {
			return active.ruling
		}
	}
	return nil
}
