package reply

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// A markdown is the reading of one passage's prose.
type markdown struct {
	*reading
	items  []*item
	stance findings.Stance
	// neutral is set by a verdict that takes no side, as GitHub's "comment" does.
	neutral bool
}

// A scope is what the headings above a part say of it.
type scope struct {
	level, file string
	aside       aside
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
func (p *passage) readMarkdown(prose string, structured bool) {
	m := markdown{reading: p.reading}
	parts := outline(p.afford(prose))
	m.readVerdicts(parts, "")
	m.readParts(parts, scope{})
	p.take(m.stance)

	list := m.claims(structured)
	completeMentions(list, p.Findings[p.compared:])
	p.compared = len(p.Findings)
	isReview := m.stance != findings.NoStance || m.neutral
	p.expect(len(list))
	for i := range list {
		isReview = isReview || list[i].Severity == findings.Major || list[i].Severity == findings.Blocker
		p.byModel = true
		p.add(&list[i])
	}
	switch {
	case structured:
	case isReview:
		p.Unstructured = true
	default:
		p.flag(findings.Malformed, "the reply holds no review in JSON, no verdict line and no finding of MAJOR or above")
	}
}

// claims returns the items that count as findings.
func (m *markdown) claims(structured bool) []findings.Finding {
	list := make([]findings.Finding, 0, len(m.items))
	rated := map[place]bool{}
	for _, it := range m.items {
		if !it.isClaim() {
			continue
		}
		f := m.finding(it)
		list = append(list, f)
		if f.Level != "" {
			rated[place{f.File, f.Line}] = true
		}
	}
	return slices.DeleteFunc(list, func(f findings.Finding) bool {
		if f.Level == "" {
			return structured || m.stance == findings.Approves || f.File == "" || rated[place{f.File, f.Line}]
		}
		return structured && f.File == "" && f.Severity != findings.Blocker
	})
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
		case isFirmVerdictLabel(label) && phrase(firstClause(value)) == "comment":
			m.neutral = true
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
	stated := labelledStance(p.label, p.value) != findings.NoStance
	if p.placed {
		return stated && p.tag() == ""
	}
	return stated || isFirmVerdictLabel(p.label) || lineStance(p.text) != findings.NoStance
}
