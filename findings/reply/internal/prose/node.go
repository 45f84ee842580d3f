package prose

import (
	"slices"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// A node is a piece of the text, with what is under it: a heading's section, an item's body, or the lines of a code block.
type node struct {
	text     string
	children []*node
	kind     kind
	// rank is a heading's: 1 to 6, or lineHeading.
	rank int8
	// adopted is set on a child that only followed its parent, and was not nested in it.
	adopted bool
	*marks
}

type kind uint8

const (
	paragraph kind = iota
	heading
	bullet
	numbered
	row
	code
	rule
	review // where a review in JSON was
)

// lineHeading is the rank of a line that only looks like a heading, such as a line in bold.
const lineHeading = 7

// marks holds what a node's own text says about it, whatever is around it.
type marks struct {
	// id is a number such as "3" or "wr-01" that opens the text, in lower case.
	id string
	// level is the severity that the text gives.
	level string
	// label and value are the halves of a text such as "**Fix:** bind it", and field is what the label means.
	label, value string
	field        word.Meaning
	content      content
	section      section
	verdict      statement.Verdict

	cites    bool // it gives a line of a file
	titled   bool // it opens in bold
	tagLeads bool // it opens with its severity
	plural   bool // its label is over several findings
	closed   bool // it is ticked off, struck out or marked as fixed
	failed   bool // it is a table's row with a failed result
}

// noMarks is shared by the nodes that have none, which are most nodes of a long text.
var noMarks marks

// content says what a node's text amounts to.
type content uint8

const (
	claimText    content = iota // words of the reviewer's own
	labelOnly                   // a severity or a name for findings
	noneText                    // "None", or a heading that counts no findings
	countText                   // a count, a legend or a table's header
	blockerCount                // a count of some blockers
)

// A section is what a heading says of all that is under it, apart from a severity.
type section uint8

const (
	noSection       section = iota
	findingsSection         // "Issues", "Critical"
	closedSection           // "Resolved"
	notesSection
	summarySection
	descriptionSection // "Walkthrough", "Strengths", "Tests ✅": an item that cites a line claims nothing there
	legendSection
	verdictSection      // "Verdict"
	looseVerdictSection // "Assessment", which may hold a verdict
)

func (n *node) isInList() bool { return n.kind == bullet || n.kind == numbered }

func (n *node) isItem() bool { return n.isInList() || n.kind == row }

func (n *node) isBreak() bool { return n.kind >= rule }

// isListed reports whether the node is one of a list: an item, a sub-heading or a numbered paragraph.
func (n *node) isListed() bool { return n.isItem() || n.kind == heading || n.id != "" }

func (n *node) isUnticked() bool { return strings.HasPrefix(n.text, statement.OpenBox) }

func (n *node) isCount() bool { return n.content >= countText }

func (n *node) isVerdict() bool { return n.verdict != statement.NoVerdict }

// isBadge reports whether the node is a severity alone, for one finding. With a colon it leads in to what follows.
func (n *node) isBadge() bool {
	return n.content == labelOnly && !n.plural && !strings.HasSuffix(strings.TrimRight(n.text, "*_"), ":")
}

// isRecord reports whether the node has no text, and only heads a run of labelled lines.
func (n *node) isRecord() bool { return n.text == "" && n.kind == paragraph }

// isField reports whether the node is one labelled part of a finding. An item with fields of its own is a whole finding.
func (n *node) isField() bool {
	isLabelled := n.label != "" && n.kind != heading && !n.isVerdict()
	return isLabelled && !n.hasChild((*node).identifiesFinding)
}

// identifiesFinding reports whether the node is a field that a finding has only once.
func (n *node) identifiesFinding() bool { return n.field.Is(word.RatingField, word.PlaceField) }

func (n *node) ratesFinding() bool { return n.identifiesFinding() && n.level != "" }

func (n *node) citesAnywhere() bool {
	return n.cites || n.hasChild(func(child *node) bool { return child.kind != code && child.citesAnywhere() })
}

func (n *node) hasSeverityAnywhere() bool {
	return n.level != "" && !n.field.Is(word.FixField) || n.hasChild((*node).hasSeverityAnywhere)
}

func (n *node) hasChild(test func(*node) bool) bool { return slices.ContainsFunc(n.children, test) }

// any reports whether test holds for the node or for one under it.
func (n *node) any(test func(*node) bool) bool {
	return test(n) || n.hasChild(func(child *node) bool { return child.any(test) })
}

// wholeText returns the text of a node and of all that is under it.
func (n *node) wholeText() string {
	if len(n.children) == 0 || n.kind == code {
		return n.text
	}
	texts := []string{n.text}
	for _, child := range n.children {
		texts = append(texts, child.wholeText())
	}
	return strings.TrimSpace(strings.Join(texts, "\n"))
}
