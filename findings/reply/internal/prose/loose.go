package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/markdown"
)

// remark hands on a text that is in no finding.
func (r *reader) remark(text string) {
	r.remarks.WriteString(text + "\n")
	r.flag(findings.LooseText{Text: text})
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
	r.remark(n.text)
	if n.isCount() && !s.closed {
		r.readCount(n, s)
	}
	if statement.Admits(markdown.Plain(n.text)) {
		r.Admit(n.text)
	}
	r.readBlockingWords(n.text, s)
	if s.inCode {
		return
	}
	r.readObjections(n, s)
	r.readDoubts(n, s)
	if !s.closed && !s.ofOldCode {
		r.readFailedChecks(n)
	}
	if !r.besideReview && r.mayConclude(n, s) {
		r.foundNothing = r.foundNothing || statement.FirstSentence(n.text, statement.FindsNothing) != ""
	}
}

// addLooseCode is addLoose for a code block, which may be a log. Only one of plain text has children.
func (r *reader) addLooseCode(n *node, s scope) {
	r.remark(n.text)
	for line := range strings.Lines(n.text) {
		r.readBlockingWords(line, s)
	}
	for _, child := range n.children {
		if statement.Refuses(child.wholeText()) {
			r.InferObjection(n.text)
		}
		if r.besideReview {
			r.readObjections(child, s)
			r.readDoubts(child, s)
		}
	}
}

// readDoubts reads loose text for words that the review should have listed as a finding.
func (r *reader) readDoubts(n *node, s scope) {
	isName := n.section != noSection || n.content == labelOnly
	if isName || n.isCount() || s.section == legendSection {
		return
	}
	for _, doubt := range statement.Doubts(n.text) {
		switch isSettled := s.closed || s.checked; {
		case (s.earlier || statement.RefersBack(doubt.Text)) && isAboutTrackedBlocker(doubt.Text):
		case r.besideReview:
			r.flag(doubt)
		case doubt.Doubt == findings.Reservation && (n.isUnticked() || !isSettled):
			r.reservation = cmp.Or(r.reservation, doubt.Text)
		}
	}
}
