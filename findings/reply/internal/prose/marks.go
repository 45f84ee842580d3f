package prose

import (
	"slices"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// newNode reads the marks of one line.
func newNode(k kind, rank int8, text string) *node {
	m := marks{cites: place.Cites(text)}
	var opening string
	m.id, opening = cutID(text)
	m.titled = k != heading && words.HasAnyPrefix(withoutOrnaments(text), "**", "__")
	l := newLine(opening, k == heading, m.cites)
	m.readLabel(opening, k == heading)
	if !m.field.Is(word.RatingField) {
		m.level, m.plural = l.tag()
		m.tagLeads = m.level != "" && l.opensWithTag()
	}
	if !m.cites {
		m.readContent(l, text, opening, k)
	}
	m.closed = isTickedOff(text, k) || l.saysClosed()
	if strings.HasPrefix(text, statement.OpenBox) { // Its words are yet to come true.
		m.verdict, m.content, m.closed = statement.NoVerdict, claimText, false
	} else if k == heading || m.content == labelOnly {
		m.section = m.sectionOf(l)
	}
	n := &node{kind: k, rank: rank, text: text, marks: &noMarks}
	if m != noMarks {
		n.marks = new(m)
	}
	return n
}

// continueWith adds further lines to a node, with any tag in them.
func (n *node) continueWith(lines, level string) {
	m := *n.marks
	n.text += "\n" + lines
	m.cites, m.level = m.cites || place.Cites(n.text), statement.Higher(m.level, level)
	if m.label != "" {
		m.value = strings.TrimSpace(strings.TrimLeft(m.value, "|>-") + "\n" + lines) // YAML may open a value with "|".
	}
	isTaggedNone := m.content == noneText && m.tagLeads
	isNone := (isTaggedNone || statement.SaysNone(n.text)) && !statement.MakesException(n.text)
	if m.content = claimText; !m.cites && isNone {
		m.content = noneText
	}
	n.marks = &m
}

// readLabel reads a label such as "Fix:" or "Verdict:".
func (m *marks) readLabel(opening string, isHeading bool) {
	m.verdict = plainVerdict(opening)
	if key, _, _ := strings.Cut(opening, ":"); strings.Contains(key, "_") && keyPattern().MatchString(strings.ToLower(opening)) {
		opening = strings.ReplaceAll(key, "_", " ") + opening[len(key):] // "start_line"
	}
	label := markdown.CutLabel(opening)
	isMarked := label.Marked || isHeading || strings.Contains(opening, label.Name+"?")
	if label.Name == "" || !isMarked {
		return
	}
	m.verdict = max(m.verdict, labelledVerdict(label.Name, label.Rest))
	name := word.Lookup(label.Name)
	if isNumberedTitle := m.id != "" && name.Is(word.Problem); isNumberedTitle || !name.Is(word.FindingField, word.HeadField) {
		return
	}
	m.label, m.value, m.field = words.Phrase(label.Name), label.Rest, name.Meaning
	if name.Is(word.RatingField) && m.value != "" {
		m.level = severityValue(m.value, name.Is(word.PriorityField))
	}
}

// readContent reads whether a line with no place is only a label, says none, or is a count or a legend.
func (m *marks) readContent(l line, text, opening string, k kind) {
	counts, _, _ := strings.Cut(opening, " (") // A remark may follow: "High: 2 (both in the parser)".
	count := statement.ReadCount(counts)
	if isBadge := m.level != "" && l.isBadgeLine(); isBadge || k == heading || m.field.Is(word.PriorityField) {
		count = statement.NoCount
	}
	label, isLabel := l.label(m.level)
	switch {
	case count == statement.CountWithBlockers:
		m.content = blockerCount
	case l.saysNone(opening) && !statement.MakesException(opening), k != heading && isDash(text):
		m.content = noneText
	case count != statement.NoCount, l.isLegend():
		m.content = countText
	case isLabel && !m.field.Is(word.RatingField):
		m.content, m.plural = labelOnly, m.plural || label.Plural
	}
}

func isDash(text string) bool {
	return slices.Contains([]string{"-", "–", "—"}, strings.Trim(text, "*_ "))
}

func (m *marks) sectionOf(l line) section {
	switch isOverFindings := m.content == labelOnly || m.content == noneText || m.plural; {
	case len(l.segments) == 0, m.level != "" && !isOverFindings:
		return noSection
	case m.level == "" && statement.SaysClosed(l.segments[0].text):
		return closedSection
	case isOverFindings:
		return findingsSection
	case m.cites:
		return noSection
	}
	return sectionNamed(l.segments[0].text)
}

func sectionNamed(name string) section {
	const mostWords = 4
	terms := word.Split(name, word.Remarks, word.Praise, word.Legend, word.VerdictField, word.LooseVerdictField, word.Qualifier, word.Problems)
	switch {
	case len(terms) > mostWords:
		return noSection
	case terms.Has(word.Legend), word.Lookup(name).Is(word.Measure):
		return legendSection // Under "Confidence", "High" is no severity.
	case terms.Ends(word.Praise) && !terms.Has(word.Problems, word.Negation, word.Severity):
		return descriptionSection
	case terms.Ends(word.VerdictField):
		return verdictSection
	case terms.Has(word.Problems) && !terms.Has(word.Remarks, word.Negation):
		return findingsSection
	case terms.Ends(word.LooseVerdictField) && !terms.Ends(word.VerdictQualifier): // "Code review" is over all of it.
		return looseVerdictSection
	case !terms.HasOnly(word.Remarks, word.Praise, word.Notes, word.Qualifier, word.ClosedFiller, word.Number):
		return noSection
	case word.Split(name, word.Description, word.Praise).Has(word.Description, word.Praise):
		return descriptionSection
	case terms.Has(word.Summary):
		return summarySection
	case terms.Ends(word.Notes):
		return notesSection
	}
	return noSection
}

// fileName returns the path that is all of the node's text, as in a review that goes file by file.
func (n *node) fileName() string {
	_, text := cutID(n.text)
	if n.field.Is(word.FileField) {
		text = n.value
	}
	name, remark, _ := strings.Cut(strings.Trim(markdown.Plain(text), ": "), " (")
	isName := func(m place.Mention) bool { return m.Likely && m.File == name }
	if slices.ContainsFunc(place.Find(name), isName) && !strings.Contains(remark, " ") {
		return name
	}
	return ""
}
