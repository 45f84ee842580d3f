package reply

import (
	"cmp"
	"slices"
	"strings"
)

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
		if p.kind == kindHeading && p.rank < rankSection && !p.endsSection(s.level) {
			s.itemKind = kindHeading
		} else if p.kind == kindBullet && s.itemKind == kindParagraph {
			s.itemKind = kindBullet
		}
	}
	for i, p := range parts {
		if !isLegendLine(parts, i) {
			m.readPart(p, &s)
		}
	}
}

// endsSection reports whether p starts something other than an item of the section that it is in, which has that level.
func (p *part) endsSection(level string) bool {
	if p.kind == kindHeading && isClosingHeading(p.text) {
		// A true sub-heading such as "Tests" may be over findings.
		return p.rank == rankSection || asideOf(p.text) != noAside || !p.located()
	}
	// Under a severity heading, "Major security issue" is one finding's title.
	isTitle := func() bool {
		return level != "" && isKindOfFinding(p.text) && !isPluralProblem(phrase(lastWord(p.text))) && len(terms(words(p.text))) > 2
	}
	return p.kind == kindBreak || p.isVerdict() || p.groupLevel() != "" && !isTitle()
}

func (m *markdown) readPart(p *part, s *section) {
	if p.kind == kindCode {
		s.closed = s.closed || strings.TrimSpace(p.text) == "" // A review in JSON stood here.
		s.continueItem(p)
		return
	}
	if p.endsSection(s.level) {
		s.open, s.closed = nil, true
		m.readSection(p, s.scope)
		return
	}

	tag, located := p.tag(), p.located()
	switch file := p.fileName(); {
	case file != "" && tag == "" && len(p.children) > 0:
		m.readParts(p.children, scope{level: s.level, file: file, aside: s.aside})
	case p.saysNothing():
		s.open, s.closed = nil, true
		s.denied = s.denied || p.kind == kindParagraph && deniesProblems(opening(p.text))
		m.readParts(p.children, scope{file: s.file, aside: s.aside})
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

// readSection reads what stands under p. The severity of the section around it returns only after an aside.
func (m *markdown) readSection(p *part, around scope) {
	if aside := asideOf(p.text); aside != noAside && p.kind == kindHeading {
		covered, following := p.splitAside()
		m.readParts(covered, scope{file: around.file, aside: aside})
		m.readParts(following, scope{level: around.level, file: around.file, denied: true})
		return
	}
	m.readParts(p.children, scope{level: p.groupLevel(), file: around.file, denied: countsNone(p.text)})
}

// isRemarkOn reports whether a paragraph such as "**Important:** test it" only adds to an item.
func (p *part) isRemarkOn(it *item, tag string) bool {
	return p.kind == kindParagraph && higher(it.level, tag) == it.level && !strings.HasPrefix(opening(p.text), "[") &&
		vocabulary(" important warning suggestion optional ").has(tag)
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
	it := &item{scope: scope{level: higher(s.level, tag), file: s.file, aside: s.aside}, head: p}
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
		if tag != "" && (p.located() || higher(it.level, tag) != it.level) || p.kind == kindHeading && p.endsSection(it.level) {
			m.readParts([]*part{p}, scope{file: it.file, aside: it.aside})
			continue
		}
		if !isFirmVerdictLabel(p.label) || p.placed {
			it.body = append(it.body, p)
		}
		m.absorb(it, p.children)
	}
}
