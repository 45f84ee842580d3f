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
	"github.com/gavel/gavel/internal/markdown"
)

// remark hands on a text that is in no finding.
func (r *reader) remark(text string, doubt findings.Doubt) {
	r.remarks.WriteString(text + "\n")
	r.flag(findings.LooseText{Text: text, Doubt: doubt})
}

// flag hands on a passage as loose text, if it may cite a line, has a doubt or follows the review.
func (r *reader) flag(loose findings.LooseText) {
	for _, m := range place.Find(loose.Text) {
		if m.Line > 0 {
			loose.Citations = append(loose.Citations, m.Spellings()...)
		}
	}
	loose.Small = loose.Small || loose.Citations != nil && callsItsPlacesSmall(loose.Text)
	if r.afterReview && !statement.IsOnlyNone(loose.Text) {
		loose.Doubt = max(loose.Doubt, findings.AfterReview)
		loose.Small = loose.Small || loose.Citations == nil && statement.SignsOff(loose.Text)
	}
	if loose.Doubt != findings.NoDoubt || loose.Citations != nil {
		r.Loose = append(r.Loose, loose)
	}
}

// passReview notes the place of a review in JSON. Text after one review is not settled by the next, unless it is only its caption.
func (r *reader) passReview() {
	if last := len(r.Loose) - 1; r.afterReview && last >= 0 && isCaption(r.Loose[last].Text) {
		r.Loose[last].Small = r.Loose[last].Citations == nil
	}
	r.afterReview = true
}

// isCaption reports whether text is a few words and a colon, as "The round before:" is.
func isCaption(text string) bool {
	const mostWords = 5
	return strings.HasSuffix(text, ":") && statement.FirstClause(text) == text && len(word.Split(text)) <= mostWords
}

// callsItsPlacesSmall reports whether each sentence of text that may cite a line says that its matter is small.
func callsItsPlacesSmall(text string) bool {
	cites := false
	for sentence := range statement.Sentences(text) {
		if slices.ContainsFunc(place.Find(sentence), func(m place.Mention) bool { return m.Line > 0 }) {
			if cites = true; !statement.CallsSmall(sentence) {
				return false
			}
		}
	}
	return cites
}

// addLoose hands on a node's own text as a remark, and reads it for words that make the verdict stricter.
func (r *reader) addLoose(n *node, s scope) {
	if n.text == "" {
		return
	}
	r.remark(n.text, findings.NoDoubt)
	if n.content == blockerCount && !s.closed {
		r.Announced = n.text
	}
	if n.kind == code {
		for line := range strings.Lines(n.text) {
			r.readSentences(line, s)
		}
		for _, child := range n.children { // Only a block of plain text has any.
			if statement.Refuses(child.wholeText()) {
				r.InferObjection(n.text)
			}
			if r.besideReview {
				r.readDoubts(child, s)
			}
		}
		return
	}
	if statement.Admits(markdown.Plain(n.text)) {
		r.Admit(n.text)
	}
	r.readSentences(n.text, s)
	if s.inCode {
		return
	}
	r.readDoubts(n, s)
	// Beside a review in JSON, a cross alone is only a doubt: it also marks what was not run.
	isResult := !r.besideReview || word.Split(n.text, word.Refusal).Has(word.Refusal)
	if hasFailed := isResult && n.reportsFailedCheck() || testsFail(n.text); hasFailed && !s.closed && !s.ofOldCode {
		r.InferObjection(n.text)
	}
	if !r.besideReview && r.mayConclude(n, s) {
		r.foundNothing = r.foundNothing || findsNothing(n.text)
	}
}

// reportsFailedCheck reports whether a node gives a failed result: in a cell, after a label, or by a cross that opens an item
// or follows a topic, as in "Spec: ❌".
func (n *node) reportsFailedCheck() bool {
	name, _, isCrossed := strings.Cut(n.text, "❌")
	opensItem := name == "" && n.isItem()
	switch {
	case n.kind == row:
		return n.failed
	case n.section == findingsSection && len(n.children) > 0:
		return false // "🚫 Blocking" only heads a list.
	case isCrossed && (opensItem || isTopic(name)):
		return statement.Check{Name: statement.FirstClause(cmp.Or(name, n.text)), Result: n.text[len(name):], Column: "result"}.Failed()
	}
	return statement.ReportsFailedCheck(n.text)
}

func testsFail(text string) bool {
	return slices.ContainsFunc(slices.Collect(statement.Sentences(text)), statement.SaysTestsFail)
}

// isTopic reports whether a name is a few words for something that should pass. "Breaking changes" is none.
func isTopic(name string) bool {
	const mostWords = 3
	return name != "" && len(word.Split(name)) <= mostWords && statement.Doubts(name) == nil
}

// readWorkLeft takes a sentence that leaves something to be fixed for an objection. A review in prose may ask that of its own nits.
func (r *reader) readWorkLeft(text string) {
	for sentence := range statement.Sentences(text) {
		if statement.LeavesWork(sentence) && (r.besideReview || !statement.CallsSmall(sentence)) {
			r.InferObjection(sentence)
		}
	}
}

// readObjections reads loose text for work that is left, a hold on the merge, or a low score.
func (r *reader) readObjections(n *node, s scope) {
	isLegend := s.section == legendSection && !n.cites && n.level != ""
	if isLegend || n.headsNothing() {
		return
	}
	r.readWorkLeft(n.text)
	isTicked := n.closed && n.isItem() && !n.isVerdict()
	if held := statement.FirstHold(n.text, statement.Requested); held != "" && !s.closed && !isTicked {
		r.InferObjection(held)
	}
	if statement.ScoresLow(n.text) {
		r.InferObjection(n.text)
	}
}

// headsNothing reports whether a node is the heading of an empty list, as "Before you merge" over "Nothing." is.
func (n *node) headsNothing() bool {
	isOverNone := len(n.children) > 0 && n.children[0].content == noneText && !n.hasChild((*node).isOpenItem)
	return n.kind == heading && (n.content == noneText || isOverNone)
}

func (n *node) isOpenItem() bool { return n.isItem() && n.content != noneText }

// readDoubts reads loose text for words that the review should have listed as a finding.
func (r *reader) readDoubts(n *node, s scope) {
	r.readObjections(n, s)
	isName := n.section != noSection || n.content == labelOnly
	if isName || n.isCount() || s.section == legendSection {
		return
	}
	for _, doubt := range statement.Doubts(n.text) {
		switch {
		case (s.earlier || statement.RefersBack(doubt.Text)) && isAboutTrackedBlocker(doubt.Text):
		case r.besideReview:
			r.flag(doubt)
		case doubt.Doubt == findings.Reservation && (n.isUnticked() || !s.closed && !s.checked):
			r.reservation = cmp.Or(r.reservation, doubt.Text)
		}
	}
}

// mayConclude reports whether a node may say what the review as a whole found: it opens or ends the text, or is in a summary.
// One that is about a single topic may only if no topic beside it says more.
func (r *reader) mayConclude(n *node, s scope) bool {
	isInNamedSection := s.section != noSection && s.section != closedSection
	if s.hasOpenTopic && n.isAboutOneTopic() {
		return false
	}
	label, _, _ := strings.Cut(n.text, ":")
	isOuter := n == r.first || n == r.last
	return isOuter || isInNamedSection || word.Lookup(label).Is(word.LooseVerdictField)
}

// isAboutOneTopic reports whether a node is a row, has a check box, or has a label such as "Security:".
func (n *node) isAboutOneTopic() bool {
	isRow := n.kind == row || strings.HasPrefix(n.text, "|") && n.isCount()
	return isRow || hasCheckBox(n.text) || opensWithTopic(n.text)
}

func opensWithTopic(text string) bool {
	const mostWords = 3
	label, _, hasLabel := strings.Cut(text, ":")
	if !hasLabel {
		return false
	}
	terms := word.Split(label)
	return len(terms) <= mostWords && !terms.Has(word.VerdictField, word.LooseVerdictField, word.Problems, word.Blocking)
}

// isOpenTopic reports whether a node is about one topic, and does not say that all is well with it.
func (n *node) isOpenTopic() bool {
	if !n.isAboutOneTopic() || n.isCount() || hasTick(n.text) {
		return false
	}
	return !n.any(func(part *node) bool {
		answer := part.text[strings.IndexByte(part.text, ':')+1:]
		return findsNothing(part.text) || statement.SaysWell(answer)
	})
}

func findsNothing(text string) bool {
	return slices.ContainsFunc(slices.Collect(statement.Sentences(text)), statement.FindsNothing)
}

// readSentences reads blocking words. Beside a place one objects, unless the sentence says that the problem is fixed:
// then it is a finding that only prose has closed.
func (r *reader) readSentences(text string, s scope) {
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
