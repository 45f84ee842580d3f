package scorecard

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// reportUnread reports each cost or time that an arm's rows seem to hold, and that is in no figure.
func (c *Card) reportUnread(arms map[string]armRows) {
	for _, q := range quantities {
		for _, arm := range c.Arms {
			if names := q.unreadFields(arms[arm.Name].evaluated); names != nil {
				c.report(FigureNotRead, arm.Name, q.next+" If the field holds something else, rename it.",
					"The %s of %s is not read: it may be in %s, but no one name gives the whole of it in a known unit.",
					q.name, quoted(arm.Name), words.Some(names, 3))
				break
			}
		}
	}
}

// reportOutstanding reports the planned attempts that have no OK row: those that the caller knows of or, with none,
// those that an arm's own rows tell of.
func (c *Card) reportOutstanding(arms map[string]armRows, known int) {
	const next = "Make those attempts, and score again. The same gavel trial command goes on where it stopped."
	if known > 0 {
		c.report(Unfinished, "", next, "The results lack %s.", words.Count(known, "planned attempt"))
		return
	}
	for _, arm := range c.Arms {
		if n := arms[arm.Name].plans.without(len(c.Dropped)) - arm.Evaluated; n > 0 {
			c.report(Unfinished, arm.Name, next, "%s lacks %s.", quoted(arm.Name), words.Count(n, "planned attempt"))
		}
	}
}

// reportUnfinished reports each arm that lacks a rate because no attempt finished, unless a problem covers it already.
func (c *Card) reportUnfinished(arms map[string]armRows) {
	if c.Problems != nil {
		return
	}
	for _, arm := range c.Arms {
		if what := arms[arm.Name].neverFinished(); what != "" {
			c.report(Unfinished, arm.Name, "See why its rows are not ok, and make those attempts again.", "%s has no finished %s.", quoted(arm.Name), what)
		}
	}
}

// neverFinished names a kind of attempt of which the arm has no evaluated row, or returns "".
func (a armRows) neverFinished() string {
	tried := func(kind string) bool {
		return slices.ContainsFunc(a.counted, func(r *Row) bool { return strings.HasPrefix(r.Task, kind) })
	}
	switch {
	case a.Evaluated == 0:
		return "attempt"
	case a.Evaluated == len(a.counted):
		return ""
	case a.BugsCaught == nil && tried(BugTask):
		return "review of a bug"
	case a.FalseAlarms == nil && tried(CleanTask):
		return "review of a clean change"
	}
	return ""
}
