package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// readAll reads entries that have one parent.
func (r *reader) readAll(nodes []*node, s scope) {
	isNeutral := s.level == "" && (s.section == noSection || s.section == notesSection)
	if isNeutral && r.looksForUnrated(s) && isListAboutFiles(nodes) {
		s.section = findingsSection
	}
	if s.level == "" && !s.inCode {
		rateByUnknownTags(nodes)
	}
	s.hasOpenTopic = !r.besideReview && slices.ContainsFunc(nodes, (*node).isOpenTopic)
	for i, n := range nodes {
		switch inner := s; {
		case n.isBreak():
			if n.kind == review {
				r.passReview()
			}
			s.quiet = true
		case n.kind == code:
			r.readCode(n, s, i == 0)
		case n.content == noneText && n.kind != heading && !n.hasChild((*node).ratesFinding):
			r.foundNothing = r.foundNothing || s.section == findingsSection && !s.inCode
			s.quiet = true
			r.descend(n, s)
		case n.isCount(), n.isVerdict() && !n.cites && n.level == "", i+1 < len(nodes) && n.introduces(nodes[i+1]):
			inner.quiet = true
			r.descend(n, inner)
		case n.kind == heading && i+1 < len(nodes) && statement.AreBeforeAndAfter(n.text, nodes[i+1].text):
			inner.ofOldCode = true
			r.read(n, inner)
		case i > 0 && n.followsList(nodes[i-1]) && !statement.IsBlocker(s.level):
			inner.level = ""
			r.read(n, inner)
		default:
			r.read(n, s)
		}
	}
}

// read says what one entry is: a section, a group of findings, a finding, or loose text.
func (r *reader) read(n *node, s scope) {
	s.inActions = s.inActions || s.level == "" && n.headsActions()
	own := n.severity()
	level := statement.Higher(s.level, own)
	switch {
	case n.opensSectionIn(s):
		r.descend(n, s.enter(n))
	case s.earlier && n.isItem() && isAboutTrackedBlocker(n.wholeText()):
		r.remark(n.wholeText())
	case n.groupsFindings(level):
		s.level, s.file = level, cmp.Or(n.fileName(), s.file)
		s.closed = s.closed || n.closed && n.kind == heading
		r.descend(n, s)
	case s.section == legendSection && s.level == "" && !n.citesAnywhere():
		r.descend(n, s)
	case own != "" && n.hasClaim(s.inCode), s.level != "" && n.isItemIn(s):
		r.addClaim(n, s, level)
	case r.besideReview && r.isUnratedFinding(n, s): // It is loose text, since the review has a list of its own.
		r.flag(findings.LooseText{Text: n.wholeText(), Doubt: findings.Reservation})
		r.descend(n, s)
	case r.isUnratedFinding(n, s):
		r.addClaim(n, s, "")
	case n.kind == heading:
		r.descend(n, s.underTopic(n))
	default:
		r.descend(n, s)
	}
}

// descend makes a node's own text loose, and reads what is under it.
func (r *reader) descend(n *node, s scope) {
	if n.kind == row {
		r.addLoose(&node{text: strings.ReplaceAll(n.wholeText(), "\n", " | "), kind: row, marks: &marks{failed: n.failed}}, s)
		return
	}
	r.addLoose(n, s)
	r.readAll(n.children, s)
}

// readCode reads a code block that is in no finding. Only what has a severity or a claim's fields is a finding, unless the block
// is the first thing under a severity heading.
func (r *reader) readCode(n *node, s scope, isFirst bool) {
	inner := scope{file: s.file, closed: s.closed, inCode: true}
	opening, body, _ := strings.Cut(n.text, "\n")
	switch {
	case n.hasSeverityAnywhere(), n.any((*node).hasFieldsOfClaim):
		r.flag(findings.LooseText{Text: opening})
		r.readAll(n.children, inner)
	case s.level != "" && isFirst && !statement.SaysNone(body):
		r.addClaim(n, s, s.level)
	default:
		r.addLooseCode(n, inner)
	}
}

// introduces reports whether the node is a plain paragraph that only leads in to the list that next starts.
func (n *node) introduces(next *node) bool {
	isPlain := n.kind == paragraph && !n.isRecord() && n.opening() == plainOpening
	startsList := (next.opening() > plainOpening || next.cites) && next.content != noneText
	claimsNothing := n.severity() == "" && !n.citesAnywhere()
	return isPlain && claimsNothing && startsList
}

// followsList reports whether the node is a paragraph after a list, with no title or one such as "Summary".
// A mild severity over the list does not cover it.
func (n *node) followsList(previous *node) bool {
	if n.kind != paragraph || !previous.isItem() {
		return false
	}
	return n.opening() == plainOpening || sectionNamed(statement.FirstClause(n.text)) >= summarySection
}

func (n *node) headsActions() bool {
	return n.kind == heading && word.Split(n.text, word.Actions).Ends(word.Actions)
}

// opensSectionIn reports whether the node is a heading over other things.
func (n *node) opensSectionIn(s scope) bool {
	const mostWords = 2
	switch {
	case n.section == noSection, n.kind != heading && (len(n.children) == 0 || n.hasChild((*node).identifiesFinding)):
		return false
	case n.rank == 1 && n.section >= notesSection:
		return !n.hasChild(func(child *node) bool { return child.rank == 2 }) // "Code review" is then the title of the whole.
	case s.level != "" && n.level == "" && n.id != "":
		return n.hasChild((*node).hasOwnTitle) || n.citesAnywhere() // "2. Migration issues" over plain remarks is one finding.
	case s.level != "" && n.level != "":
		return n.plural || n.content == noneText || len(word.Split(n.text)) <= mostWords // "Major security issue" is a title.
	}
	return true
}

// isItemIn reports whether an entry is an item of a severity's section. After "None", a paragraph with no place is not.
func (n *node) isItemIn(s scope) bool { return n.kind != paragraph || !s.quiet || n.citesAnywhere() }

// hasFieldsOfClaim reports whether an entry has labels for a file, for a line and for what is wrong there.
func (n *node) hasFieldsOfClaim() bool {
	fields := n.field
	for _, child := range n.children {
		fields = word.Any(fields, child.field)
	}
	return fields.Is(word.FileField) && fields.Is(word.LineField) && fields.Is(word.ClaimField)
}

// hasClaim reports whether an entry says anything beside its severity. In a code block, where "severity: critical"
// may be a setting, that takes a tag, a place or a label for a claim.
func (n *node) hasClaim(inCode bool) bool {
	return n.any(func(part *node) bool {
		switch {
		case part.cites:
			return true
		case part.content != claimText, part.text == "", part.field.Is(word.RatingField, word.OtherField):
			return false
		}
		return !inCode || part.level != "" || part.label != ""
	})
}

// groupsFindings reports whether the node is a file or a topic over several findings, rather than one finding of that level.
func (n *node) groupsFindings(level string) bool {
	hasSeverityField := n.severity() != n.level
	isOneFinding := n.kind == row || n.cites || hasSeverityField
	if len(n.children) == 0 || isOneFinding || n.hasFieldsOfClaim() {
		return false
	}
	if n.fileName() != "" || level == "" && n.hasChild((*node).isRated) {
		return true
	}
	const mostWords = 3
	isTopic := n.id == "" && !n.hasChild(func(child *node) bool { return !child.mayBeFinding() })
	isShort := n.kind != numbered && len(word.Split(n.text)) <= mostWords
	isOverTitles := n.kind == heading && len(n.children) > 1 && n.hasChild((*node).hasOwnTitle)
	return isTopic && (isShort || isOverTitles)
}

// isRated reports whether an entry has a severity or opens a section, and is no field of another.
func (n *node) isRated() bool {
	if n.kind == heading {
		return n.severity() != "" || n.section != noSection && n.label == ""
	}
	return n.severity() != "" && n.label == ""
}

// mayBeFinding reports whether an entry is rated or numbered, or is an item that is no field.
func (n *node) mayBeFinding() bool {
	isPlainItem := n.isItem() && n.label == ""
	return n.isRated() || n.id != "" || isPlainItem
}

func (n *node) hasOwnTitle() bool { return n.id != "" || n.titled || n.kind == numbered }
