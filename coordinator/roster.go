package coordinator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// turn is one reviewer's place in a review, whether or not it answered.
type turn struct {
	findings.Reply
	policy ReviewerPolicy
	origin origin
	// baselined is set when there is a finished report of this reviewer on the base.
	baselined bool
	// members holds its findings, over all attempts.
	members []member
}

// origin says what kind of source a turn is.
type origin int8

const (
	fromRoster  origin = iota
	fromBuiltin        // gavel's own, such as a guard or the previous run
	fromCheck
)

// minCommitPrefix is the shortest prefix that counts as naming a commit.
const minCommitPrefix = 7

// roster returns a turn for each reviewer that answered or is expected, by name, with its final status.
func roster(in *Input) []*turn {
	var turns []*turn
	answered := map[string]bool{}
	for _, reply := range in.Replies {
		answered[reply.Reviewer] = true
		turns = append(turns, &turn{Reply: reply})
	}
	for name := range in.Policy.Reviewers {
		if !answered[name] {
			turns = append(turns, &turn{Reply: findings.Reply{Reviewer: name}})
		}
	}
	for _, t := range turns {
		t.policy = in.Policy.Reviewers[t.Reviewer]
		switch {
		case t.Status == "":
			t.Status = findings.Missing
		case t.Status != findings.OK:
		case isStale(&t.Reply, in.Change):
			t.Status = findings.Stale
		case t.Stance == findings.Objects && len(t.Findings) == 0:
			t.Status = findings.Contradictory
		}
	}
	slices.SortStableFunc(turns, func(a, b *turn) int { return cmp.Compare(a.Reviewer, b.Reviewer) })
	return turns
}

// builtinTurns returns a turn for each of gavel's own sources that found something, and for each failed check.
func builtinTurns(in *Input, checks []findings.Check) []*turn {
	var turns []*turn
	for _, reply := range in.Builtin {
		if len(reply.Findings) > 0 {
			turns = append(turns, &turn{Reply: reply, origin: fromBuiltin})
		}
	}
	slices.SortStableFunc(turns, func(a, b *turn) int { return cmp.Compare(a.Reviewer, b.Reviewer) })
	for _, check := range checks {
		if check.Result == findings.CheckFail {
			turns = append(turns, &turn{Reply: failedCheck(check), origin: fromCheck})
		}
	}
	return turns
}

// isStale reports whether a reply says that it reviewed anything but c.
func isStale(reply *findings.Reply, c change.Change) bool {
	return slices.ContainsFunc(reply.Heads, func(head string) bool {
		head = strings.ToLower(strings.TrimSpace(head))
		return head != "" && head != c.ID && (len(head) < minCommitPrefix || !strings.HasPrefix(c.Commit, head))
	})
}

// attempts returns each reply that the reviewer gave, oldest first.
func (t *turn) attempts() []*findings.Reply {
	attempts := make([]*findings.Reply, 0, len(t.Earlier)+1)
	for i := range t.Earlier {
		attempts = append(attempts, &t.Earlier[i])
	}
	return append(attempts, &t.Reply)
}

func (t *turn) count() int {
	n := 0
	for _, attempt := range t.attempts() {
		n += len(attempt.Findings)
	}
	return n
}

// isModel reports whether the turn is a roster reviewer's that answered in a model's format.
func (t *turn) isModel() bool { return t.origin == fromRoster && !t.Analyzer }

func (h *hearing) reviewers() []Reviewer {
	reviewers := []Reviewer{}
	for _, t := range h.turns {
		if t.origin == fromCheck {
			continue
		}
		r := Reviewer{Name: t.Reviewer, Status: t.Status, Findings: len(t.members), Optional: t.policy.Optional, Builtin: t.origin == fromBuiltin}
		if len(t.Earlier) > 0 {
			r.Attempts = len(t.Earlier) + 1
		}
		for _, attempt := range t.attempts() {
			r.CostUSD += attempt.CostUSD
			r.DurationMS += attempt.Duration.Milliseconds()
		}
		reviewers = append(reviewers, r)
	}
	return reviewers
}
