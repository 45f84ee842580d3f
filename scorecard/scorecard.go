// Package scorecard compares the arms of an experiment: reviewers, agents, or set-ups of either.
//
// [Read] turns files of results into rows, and [Score] turns rows into a [Card]: each arm's rate with its interval, its
// cost and its time, and how it compares with a baseline or meets a [Rule] that was set beforehand.
// A figure that was not measured is nil, never 0.
package scorecard

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gavel/gavel/internal/outcome"
	"github.com/gavel/gavel/internal/words"
)

// Schema is the value of Card.Schema.
const Schema = "gavel.scorecard/v1"

// Card is the outcome of an experiment.
type Card struct {
	Schema string `json:"schema"`
	Result Result `json:"result"`
	// Reason gives the result's cause in one sentence.
	Reason   string `json:"reason"`
	Baseline string `json:"baseline,omitempty"`
	// Arms and Comparisons are sorted by name.
	Arms        []Arm        `json:"arms"`
	Comparisons []Comparison `json:"comparisons"`
	// Conditions says how each condition of the rule fared.
	Conditions []Outcome `json:"conditions,omitempty"`
	// Dropped lists the tasks that some row calls invalid. No arm's figures include them.
	Dropped  []string  `json:"dropped"`
	Problems []Problem `json:"problems"`
}

// Result is a card's answer. Any value but Pass, the zero value included, is a refusal.
// Its method ExitStatus returns 0 for Pass, 3 for NotProven, and 1 otherwise.
type Result = outcome.Result

// The results.
const (
	Pass      Result = outcome.Pass
	Fail      Result = "FAIL"
	NotProven Result = outcome.NotProven
)

// Problem is one cause of a result other than Pass.
type Problem struct {
	Code    Code   `json:"code"`
	Arm     string `json:"arm,omitempty"`
	Message string `json:"message"`
	Next    string `json:"next"`
}

// Code names a kind of problem. RuleFailed makes the result Fail, and the others NotProven.
type Code string

// The kinds of problem.
const (
	FigureNotRead    Code = "figure_not_read"
	NotComparable    Code = "not_comparable"
	NotPreregistered Code = "not_preregistered"
	PairMissing      Code = "pair_missing"
	PairInvalid      Code = "pair_invalid"
	RuleFailed       Code = "rule_failed"
	Unfinished       Code = "unfinished"
)

// Options says what the arms are judged against. With neither a baseline nor a rule, they are only described.
type Options struct {
	// Baseline names the arm that each other one is compared with.
	Baseline string
	// Rule replaces the marks, and names its own baseline.
	Rule *Rule
	// Outstanding counts attempts that were planned and have not been made. With any, the result is not Pass.
	Outstanding int
}

// Score makes a card of rows. Of several rows for one arm, task and rep, the last OK one counts, else the last.
// Where that leaves out an OK row which differs, the result is Pass only if it is with either row.
func Score(rows []Row, o Options) (*Card, error) {
	arms, dropped := group(rows)
	if err := o.check(slices.Sorted(maps.Keys(arms))); err != nil {
		return nil, err
	}
	if hasOnlyReruns(arms) {
		if card := judgeReruns(rows, o); card != nil {
			return card, nil
		}
	}
	return judge(rows, arms, dropped, o), nil
}

func judge(rows []Row, arms map[string]armRows, dropped []string, o Options) *Card {
	card := &Card{Schema: Schema, Baseline: o.Baseline, Dropped: dropped}
	for _, name := range slices.Sorted(maps.Keys(arms)) {
		card.Arms = append(card.Arms, arms[name].Arm)
	}
	card.reportMixed(arms, o.Rule)
	if o.Rule != nil {
		card.applyRule(o.Rule, arms, rows)
	} else if o.Baseline != "" {
		card.compareWithBaseline(arms)
	}
	card.reportOutstanding(arms, o.Outstanding)
	if o.Rule == nil { // a rule names the arms and the fields that it needs
		card.reportUnfinished(arms)
		card.reportUnread(arms)
	}
	card.conclude(o.Rule != nil)
	return card
}

func (o Options) check(arms []string) error {
	switch {
	case len(arms) == 0 && o.Outstanding == 0:
		return errors.New("there are no rows to score")
	case o.Rule != nil && o.Baseline != "" && o.Baseline != o.Rule.baseline:
		return fmt.Errorf("the baseline is given as %s, but the rule's is %s; give only the rule", quoted(o.Baseline), quoted(o.Rule.baseline))
	case o.Rule != nil && o.Rule.pairs == 0:
		return errors.New("the rule is empty; make it with ParseRule")
	case o.Rule != nil, o.Baseline == "", o.Outstanding > 0, slices.Contains(arms, o.Baseline):
		return nil
	}
	return fmt.Errorf("the baseline %s is not an arm; choose one of %s", quoted(o.Baseline), words.Some(arms, 10))
}

func (c *Card) report(code Code, arm, next, format string, args ...any) {
	c.Problems = append(c.Problems, Problem{Code: code, Arm: arm, Message: fmt.Sprintf(format, args...), Next: next})
}

func (c *Card) conclude(ruled bool) {
	failed := slices.IndexFunc(c.Problems, func(p Problem) bool { return p.Code == RuleFailed })
	worse := slices.IndexFunc(c.Comparisons, func(c Comparison) bool { return c.Marks.red() != nil })
	switch {
	case failed >= 0:
		c.Result, c.Reason = Fail, "The results do not meet the rule."
	case worse >= 0:
		c.Result, c.Reason = Fail, fmt.Sprintf("%s is not shown to be as good as %s in: %s.",
			quoted(c.Comparisons[worse].Arm), quoted(c.Baseline), words.Some(c.Comparisons[worse].Marks.red(), 5))
	case len(c.Problems) > 0:
		c.Result, c.Reason = NotProven, "These results cannot settle the question."
	case ruled:
		c.Result, c.Reason = Pass, "The results meet a rule that was committed before them."
	case c.Baseline != "":
		c.Result, c.Reason = Pass, fmt.Sprintf("Every other arm is at least as good as %s.", quoted(c.Baseline))
	default:
		c.Result, c.Reason = Pass, "With no baseline and no rule, the arms are described and not judged."
	}
}
