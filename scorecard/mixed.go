package scorecard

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
				"%s has different finished results for %s, and only the last is in its figures.", quoted(arm.Name), arm.displaced.place())
		case arm.plans.differ():
			c.report(NotComparable, arm.Name, "Score the trials apart, or give the arm another name in one of them.",
				"%s has rows from trials in which its configuration or its files differed.", quoted(arm.Name))
		}
	}
}

// isMixed reports whether the arm's figures leave out a finished result, or add up those of different reviewers.
func (a armRows) isMixed() bool { return a.displaced != nil || a.plans.differ() }
