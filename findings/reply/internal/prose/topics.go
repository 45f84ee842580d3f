package prose

import (
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// mayConclude reports whether a node may say what the review as a whole found: it opens or ends the text, or is in a summary.
// One that is about a single topic may only if every topic beside it is in order too.
func (r *reader) mayConclude(n *node, s scope) bool {
	if s.hasOpenTopic && n.isAboutOneTopic() {
		return false
	}
	label, _, hasLabel := strings.Cut(n.text, ":")
	isLabelled := hasLabel && isLabelOfWhole(label)
	isOuter, isInNamedSection := n == r.first || n == r.last, s.section != noSection && s.section != closedSection
	return isOuter || isInNamedSection || isLabelled
}

// isAboutOneTopic reports whether a node is a row, has a check box, or has a label such as "Security:".
func (n *node) isAboutOneTopic() bool {
	label, _, hasLabel := strings.Cut(n.text, ":")
	isRow := n.kind == row || strings.HasPrefix(n.text, "|") && n.isCount()
	hasTopic := hasLabel && len(word.Split(label)) <= mostLabelWords && !isLabelOfWhole(label)
	return isRow || hasTopic || hasCheckBox(n.text)
}

const mostLabelWords = 3

// isLabelOfWhole reports whether a label is about the review as a whole, as "Result" and "Blockers" are.
func isLabelOfWhole(label string) bool {
	terms := word.Split(label)
	return len(terms) <= mostLabelWords && terms.Has(word.VerdictField, word.LooseVerdictField, word.Problems, word.Blocking, word.Feedback)
}

// isOpenTopic reports whether a node is about one topic, and does not say that all is well with it.
func (n *node) isOpenTopic() bool {
	if !n.isAboutOneTopic() || n.isCount() || hasTick(n.text) {
		return false
	}
	return !n.any(func(part *node) bool {
		answer := part.text[strings.IndexByte(part.text, ':')+1:]
		return statement.FirstSentence(part.text, statement.FindsNothing) != "" || statement.SaysWell(answer)
	})
}
