package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// readObjections reads loose text for work that is left, a hold on the merge, or a low score.
func (r *reader) readObjections(n *node, s scope) {
	isLegend := s.section == legendSection && !n.cites && n.level != ""
	if isLegend || n.kind == heading && n.isOverNone() {
		return
	}
	r.readWorkLeft(n.text)
	if isTicked := n.closed && n.isItem() && !n.isVerdict(); !s.closed && !isTicked {
		r.InferObjection(statement.FirstHold(n.text, statement.Requested))
	}
	if statement.ScoresLow(n.text) {
		r.InferObjection(n.text)
	}
}

// readWorkLeft takes a sentence that leaves something to be fixed for an objection. A review in prose may ask that of its own nits.
func (r *reader) readWorkLeft(text string) {
	r.InferObjection(statement.FirstSentence(text, func(sentence string) bool {
		return statement.LeavesWork(sentence) && (r.besideReview || !statement.CallsSmall(sentence))
	}))
}

// readCount notes a count that the reply's findings must bear out. An item under a blocking heading counts blockers.
func (r *reader) readCount(n *node, s scope) {
	switch count := statement.ReadCount(n.text); {
	case n.content == blockerCount, n.isInList() && statement.ReadCount(s.level+" "+n.text) == statement.CountWithBlockers:
		r.Announced = n.text
	case count != statement.NoCount && statement.HasReservation(n.text):
		r.Counted = n.text
	}
}

// readFailedChecks takes a failed result for an objection. Beside a review in JSON, a cross alone is only a doubt: it also marks what was not run.
func (r *reader) readFailedChecks(n *node) {
	r.InferObjection(statement.FirstSentence(n.text, statement.SaysTestsFail))
	if n.reportsFailedCheck() && (!r.besideReview || word.Split(n.text, word.Refusal).Has(word.Refusal)) {
		r.InferObjection(n.text)
	}
}

// reportsFailedCheck reports whether a node gives a failed result: in a cell, after a label, or by a cross that opens an item
// or follows a topic, as in "Spec: ❌". "Breaking changes" is no topic, since it is not meant to pass.
func (n *node) reportsFailedCheck() bool {
	const mostWords = 3
	name, _, isCrossed := strings.Cut(n.text, "❌")
	followsTopic := isCrossed && name != "" && len(word.Split(name)) <= mostWords
	switch {
	case n.kind == row:
		return n.failed
	case n.section == findingsSection && len(n.children) > 0:
		return false // "🚫 Blocking" only heads a list.
	case name == "" && n.isItem(), followsTopic && statement.Doubts(name) == nil:
		return statement.Check{Name: statement.FirstClause(cmp.Or(name, n.text)), Result: n.text[len(name):], Column: "result"}.Failed()
	}
	return statement.ReportsFailedCheck(n.text)
}

// readBlockingWords reads words such as "critical". Beside a place one objects, unless the sentence says that the problem is fixed:
// then it is a finding that only prose has closed.
func (r *reader) readBlockingWords(text string, s scope) {
	for sentence := range statement.Sentences(text) {
		shown := statement.BlockingWord(statement.WithPlainMarks(sentence))
		if r.Lost = max(r.Lost, shown); shown == findings.LostNothing {
			continue
		}
		mentions := place.Find(sentence)
		namesFile := slices.ContainsFunc(mentions, func(m place.Mention) bool { return m.Likely || m.Line > 0 })
		switch namesFunction := (r.besideReview || !r.approves()) && strings.Contains(sentence, "()"); {
		case !namesFile && !namesFunction, statement.RefersBack(sentence) && isAboutTrackedBlocker(sentence):
		case statement.SaysFixed(sentence) || s.closed && !statement.SaysStillOpen(sentence):
			f := findings.Finding{Detail: sentence, Closed: findings.ClosedInProse}
			reading.Rate(&f, "blocker")
			place.Offer(&f, mentions)
			r.claims = append(r.claims, claim{Finding: f})
		default:
			r.InferObjection(sentence)
		}
	}
}
