package reply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// A markdown is the reading of one passage's prose.
type markdown struct {
	*reading
	items  []*item
	stance findings.Stance
}

// A scope is what the headings above a part say of it.
type scope struct {
	level, file string
	// denied is set once a section has said that it has nothing, so that what has no place is no item.
	denied bool
}

// An item is a part that makes a claim, with the parts that continue it.
type item struct {
	scope
	head *part
	body []*part
}

// readMarkdown reads the prose of a passage. It is structured when a review in JSON stands beside it.
func (r *reading) readMarkdown(prose string, structured bool) {
	m := markdown{reading: r}
	parts := outline(prose)
	m.readVerdicts(parts, "")
	m.readParts(parts, scope{})
	r.take(m.stance)

	type place struct {
		file string
		line int
	}
	list := make([]findings.Finding, len(m.items))
	rated := map[place]bool{}
	for i, it := range m.items {
		if list[i] = m.finding(it); list[i].Level != "" {
			rated[place{list[i].File, list[i].Line}] = true
		}
	}
	isReview := m.stance != findings.NoStance
	for i := range list {
		f := &list[i]
		switch {
		case f.Level == "" && (structured || m.stance == findings.Approves || f.File == "" || rated[place{f.File, f.Line}]):
		case structured && f.File == "" && f.Severity != findings.Blocker:
		default:
			isReview = isReview || f.Severity == findings.Major || f.Severity == findings.Blocker
			r.byModel = true
			r.add(f)
		}
	}
	switch {
	case structured:
	case isReview:
		r.Unstructured = true
	default:
		r.flag(findings.Malformed, "the reply holds no review in JSON, no verdict line and no finding of MAJOR or above")
	}
}

// readVerdicts looks for verdict lines at any depth. The heading is the one that the parts are right under.
func (m *markdown) readVerdicts(parts []*part, heading string) {
	for i, p := range parts {
		if p.kind == kindCode {
			continue
		}
		label, value := p.label, p.value
		if i == 0 && label == "" {
			label, value = heading, opening(p.text)
		}
		m.stance = max(m.stance, labelledStance(label, value))
		if stance := lineStance(p.text); stance == findings.Approves || stance == findings.Objects && !p.isOverNothing() {
			m.stance = max(m.stance, stance)
		}
		switch {
		case isFirmVerdictLabel(label) && saysUnfinished(value), label == "status" && phrase(firstClause(value)) == "unable":
			m.fail("the reviewer gave no verdict", value)
		case strings.HasPrefix(p.text, "Reviewer failed to output a response."), strings.HasPrefix(p.text, "Review was interrupted."):
			m.fail("Codex did not finish its review", p.text)
		case label == "head" && isRevision(value):
			m.Heads = append(m.Heads, strings.Trim(value, "`"))
		}
		if len(p.children) > 0 {
			m.readVerdicts(p.children, phrase(p.text))
		}
	}
}

// isOverNothing reports whether all that stands under p is "None" or its like.
func (p *part) isOverNothing() bool {
	return len(p.children) == 1 && deniesProblems(p.children[0].text)
}

func isRevision(text string) bool {
	text = strings.Trim(text, "`")
	return len(text) >= 7 && strings.Trim(text, "0123456789abcdef") == ""
}

func (p *part) isVerdict() bool {
	return isFirmVerdictLabel(p.label) || labelledStance(p.label, p.value) != findings.NoStance ||
		lineStance(p.text) != findings.NoStance && !p.placed
}

// A section is the state of reading the parts under one heading.
type section struct {
	scope
	itemKind partKind // the kind of part that is an item here: sub-headings, else bullets, else paragraphs
	open     *item    // the item that the next part may continue
	closed   bool     // "None", a rule or a verdict has come, so a paragraph with no place is no item
}

// readParts finds the items among parts that have one parent.
func (m *markdown) readParts(parts []*part, within scope) {
	parts = gatherRecords(parts)
	s := section{scope: within}
	for _, p := range parts {
		if p.kind == kindHeading && p.rank < rankSection && !p.endsSection() {
			s.itemKind = kindHeading
		} else if p.kind == kindBullet && s.itemKind == kindParagraph {
			s.itemKind = kindBullet
		}
	}
	for _, p := range parts {
		m.readPart(p, &s)
	}
}

// endsSection reports whether p starts something other than an item of the section that it is in.
func (p *part) endsSection() bool {
	if p.kind == kindHeading && isClosingHeading(p.text) {
		// A true sub-heading such as "Tests" may be over findings.
		return p.rank == rankSection || isPraise(p.text) || !p.located()
	}
	return p.kind == kindBreak || p.isVerdict() || p.groupLevel() != ""
}

func (m *markdown) readPart(p *part, s *section) {
	if p.kind == kindCode {
		s.closed = s.closed || strings.TrimSpace(p.text) == "" // A review in JSON stood here.
		s.continueItem(p)
		return
	}
	if p.endsSection() {
		s.open, s.closed = nil, true
		before := len(m.items)
		m.readParts(p.children, scope{level: p.groupLevel(), file: s.file, denied: countsNone(p.text)})
		if isPraise(p.text) {
			rejected := isRejected(phrase(p.text))
			claims := slices.DeleteFunc(m.items[before:], func(it *item) bool { return rejected || it.level == "" || !it.head.located() })
			m.items = m.items[:before+len(claims)]
		}
		return
	}

	tag, located := p.tag(), p.located()
	switch file := p.fileName(); {
	case file != "" && tag == "" && len(p.children) > 0:
		m.readParts(p.children, scope{level: s.level, file: file})
	case p.saysNothing():
		s.open, s.closed = nil, true
		s.denied = s.denied || p.kind == kindParagraph && deniesProblems(opening(p.text))
		m.readParts(p.children, scope{file: s.file})
	case tag != "" && (located || s.open == nil || !p.isRemarkOn(s.open, tag)):
		m.openItem(p, s, tag)
	case s.level == "" && (p.kind == kindHeading && !p.namesPlace() || !located && p.kind != kindParagraph || p.holdsRated()):
		s.open = nil
		m.readParts(p.children, s.scope)
	case s.open != nil && p.continues(s.open, located):
		s.continueItem(p)
	case located || s.level != "" && s.takesUnlocated(p):
		m.openItem(p, s, "")
	}
}

// isRemarkOn reports whether a paragraph such as "**Important:** test it" only adds to an item.
func (p *part) isRemarkOn(it *item, tag string) bool {
	return p.kind == kindParagraph && higher(it.level, tag) == it.level && !strings.HasPrefix(opening(p.text), "[") &&
		slices.Contains([]string{"important", "warning", "suggestion", "optional"}, tag)
}

// takesUnlocated reports whether a part with no place is an item, under a severity heading.
func (s *section) takesUnlocated(p *part) bool {
	switch p.kind {
	case kindHeading:
		return p.rank < rankSection || !s.closed && !s.denied
	case kindBullet:
		return s.itemKind != kindHeading && !s.denied
	}
	return s.itemKind == kindParagraph && !s.closed && !s.denied
}

// continues reports whether p says more about an item, rather than making a claim of its own.
func (p *part) continues(it *item, located bool) bool {
	switch role := roleOf(p.label); {
	case p.kind == kindHeading:
		return role.describesFinding()
	case role == roleFix || role == roleEvidence || role == roleLine:
		return true
	case role.namesFile():
		return len(it.body) < 4 && !it.head.located() && !slices.ContainsFunc(it.body, (*part).located)
	case p.kind == kindBullet:
		return !located && it.head.kind == kindParagraph
	}
	return !located
}

func (s *section) continueItem(p *part) {
	if s.open != nil {
		s.open.body = append(s.open.body, p)
	}
}

func (m *markdown) openItem(p *part, s *section, tag string) {
	it := &item{scope: scope{level: higher(s.level, tag), file: s.file}, head: p}
	m.items = append(m.items, it)
	s.open = it
	m.absorb(it, p.children)
}

// absorb makes parts the body of an item, except those that make claims of their own.
func (m *markdown) absorb(it *item, parts []*part) {
	for _, p := range parts {
		tag := ""
		if p.kind != kindCode && !p.isSeverityLabel() {
			tag = cmp.Or(p.groupLevel(), p.tag())
		}
		if tag != "" && (p.located() || higher(it.level, tag) != it.level) || p.kind == kindHeading && p.endsSection() {
			m.readParts([]*part{p}, scope{file: it.file})
			continue
		}
		it.body = append(it.body, p)
		m.absorb(it, p.children)
	}
}
