package scorecard

import "slices"

// mixedRows is what keeps an arm that isMixed from being compared.
const mixedRows = "their rows cannot be added up"

// reportMixed reports each arm whose rows cannot be added up. A rule needs only its own two arms.
func (c *Card) reportMixed(arms map[string]armRows, rule *Rule) {
	for _, measured := range c.Arms {
		arm := arms[measured.Name]
		isNeeded := rule == nil || arm.Name == rule.baseline || arm.Name == rule.candidate
		switch {
		case !isNeeded:
		case arm.displaced != nil:
			c.report(NotComparable, arm.Name,
				"Give each repetition its own rep, or delete the rows that are not to count. To repeat a trial, run it with the same --out and a higher --reps.",
				"%s has different finished results for %s, and only the last is in its figures.", quoted(arm.Name), arm.displaced[0].old.place())
		case arm.plans.differ():
			c.report(NotComparable, arm.Name, "Score the trials apart, or give the arm another name in one of them.",
				"%s has rows from trials in which its configuration or its files differed.", quoted(arm.Name))
		}
	}
}

// isMixed reports whether the arm's figures leave out a finished result, or add up those of different reviewers.
func (a armRows) isMixed() bool { return a.displaced != nil || a.plans.differ() }

// replacement is an OK row, and the later one with another result that counts in its place.
type replacement struct{ old, by *Row }

// hasOnlyReruns reports whether some finished attempts were made again, each of them once and within one trial.
func hasOnlyReruns(arms map[string]armRows) (found bool) {
	for _, arm := range arms {
		for i, r := range arm.displaced {
			isThird := i > 0 && byTaskAndRep(arm.displaced[i-1].old, r.old) == 0
			if found = true; isThird || r.old.other(trialField) != r.by.other(trialField) {
				return false
			}
		}
	}
	return found
}

// judgeReruns returns the card of the last rows if the first ones give the same result, and otherwise nil.
// So nobody gets a pass by trying again.
func judgeReruns(rows []Row, o Options) *Card {
	judgeLast := func(rows []Row) *Card {
		arms, dropped := group(rows)
		for name, arm := range arms {
			arm.displaced = nil
			arms[name] = arm
		}
		return judge(rows, arms, dropped, o)
	}
	reversed := slices.Clone(rows)
	slices.Reverse(reversed)
	if card := judgeLast(rows); card.Result == judgeLast(reversed).Result {
		return card
	}
	return nil
}
