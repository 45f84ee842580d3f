package prose

import (
	"cmp"

	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// A scope is what the headings above a node say of it.
type scope struct {
	level, file string
	section     section
	closed      bool
	// closedListEnded is set in a section of closed findings that lists some itself, so that a heading after them starts afresh.
	closedListEnded bool
	// quiet is set after "None" or a rule, where a paragraph with no place is no longer a finding.
	quiet bool
	// checked is set under a heading such as "Critical: none" or "Tests ✅", where a list is likely to show what was checked.
	checked bool
	// earlier is set under a heading such as "Previous blockers".
	earlier bool
	// inSummary is set under a heading such as "Verdict" or "Next steps", where a list is likely to repeat findings.
	inSummary bool
	// inActions is set under a heading such as "Recommendations", where a list may repeat findings or add some.
	inActions bool
	// ofOldCode is set under a heading such as "Before", where a failed check is what the change mends.
	ofOldCode bool
	// hasOpenTopic is set among nodes of which one is about a single topic, and does not find it in order.
	hasOpenTopic bool
	inCode       bool
}

// enter returns the scope inside the section that n opens.
func (s scope) enter(n *node) scope {
	inner := scope{level: s.level, file: s.file, section: n.section, closed: s.closed, inActions: s.inActions, inCode: s.inCode}
	inner.earlier = statement.RefersBack(n.text)
	inner.inSummary = s.inSummary || n.section >= summarySection && s.level == ""
	switch n.section {
	case findingsSection:
		// A heading may start a milder section inside a graver one, and an item may not.
		if inner.level = statement.Higher(s.level, n.level); n.kind == heading {
			inner.level = cmp.Or(n.level, s.level)
		}
		inner.closed, inner.quiet = s.closed && !s.closedListEnded || n.closed, n.content == noneText
		inner.checked = inner.quiet
	case closedSection:
		inner.closed, inner.closedListEnded = true, n.hasChild((*node).isItem)
	default:
		// A true sub-heading such as "Tests" is inside a severity's section. A line such as "**Summary**" ends a mild one,
		// and after "None" under a blocking heading it shows what was checked.
		inner.closed, inner.quiet = s.closed || s.quiet && s.level != "", s.quiet || n.rank == lineHeading
		if n.rank == lineHeading && !statement.IsBlocker(s.level) {
			inner.level = ""
		}
	}
	return inner
}

// underTopic returns the scope under a heading that opens no section.
func (s scope) underTopic(n *node) scope {
	if n.closed {
		s.section, s.checked = descriptionSection, true
	} else if s.section >= verdictSection {
		s.section = noSection
	}
	return s
}
