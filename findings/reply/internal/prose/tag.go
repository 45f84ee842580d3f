package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// A line is one line of text, cut into segments.
type line struct {
	segments         []segment
	isHeading, cites bool
}

func newLine(text string, isHeading, cites bool) line {
	l := line{segments: segmentsOf(text), isHeading: isHeading, cites: cites}
	for i := range l.segments {
		s := &l.segments[i]
		s.label, s.claims = l.labelAt(i), !statement.ClaimsNothing(s.text)
	}
	return l
}

// tag returns the highest severity that the line gives as a tag, and whether that is over several findings.
func (l line) tag() (level string, plural bool) {
	leads := true // no segment so far has claimed anything
	for i, s := range l.segments {
		if label := s.label; label.Level != "" && l.isTag(i, label, leads) {
			level, plural = statement.Higher(level, label.Level), plural || label.Plural && i == 0
		}
		leads = leads && !s.claims
	}
	if level == "" {
		return l.capitalTag(), false
	}
	return level, plural || l.isHeading && l.isLabelWithRemark()
}

// isLabelWithRemark reports whether a heading only adds a count or a remark in brackets to its label: "High (this week)".
func (l line) isLabelWithRemark() bool {
	last := l.segments[len(l.segments)-1]
	isRemark := len(l.segments) == 2 && last.follows("(", "（") && l.segments[0].label.Level != ""
	return !l.cites && (isRemark || statement.ReadCount(last.text) != statement.NoCount)
}

// labelAt reads segment i as a label. Where a list may follow, as in "[Critical/Auth]", its first entry is enough.
func (l line) labelAt(i int) statement.Label {
	s, read := l.segments[i], statement.ReadLabel
	if l.isHeading {
		read = statement.ReadHeading
	} else if s.text == "" || words.IsNumber(s.text[:1]) {
		return statement.Label{} // "2 warnings" is a count.
	}
	label, ok := read(s.text)
	if cut := strings.IndexAny(s.text, ",;/"); !ok && cut > 0 && !words.IsNumber(s.text[:1]) {
		if l.isHeading || s.follows("[", "(") || l.wordBefore(i).Is(word.SeverityField) {
			label, _ = statement.ReadLabel(s.text[:cut])
			label.Plural = l.isHeading && s.text[cut] == '/' // "Low / style / docs"
		}
	}
	return label
}

// wordBefore returns the term that comes right before segment i.
func (l line) wordBefore(i int) word.Term {
	if i > 0 && !l.segments[i].follows(placeMark) {
		if terms := word.Split(l.segments[i-1].text, word.Measure, word.SeverityField, word.Negation); len(terms) > 0 {
			return terms[len(terms)-1]
		}
	}
	return word.Term{}
}

// isTag reports whether a severity that fills segment i rates the line, rather than being a word of its sentence.
func (l line) isTag(i int, label statement.Label, leads bool) bool {
	s, previous := l.segments[i], l.wordBefore(i)
	switch {
	case previous.Is(word.Measure, word.Negation), label.Is(word.None):
		return false
	case previous.Is(word.RatingField):
		return l.cites || !strings.EqualFold(previous.Text, "level")
	case label.Is(word.TagOnly):
		isPlacedError := l.cites && label.Is(word.Blocker)
		isMarked := s.inBrackets() || s.follows(placeMark) || isPlacedError
		return leads && isMarked
	case l.isHeading, leads, s.inBrackets(), s.follows(placeMark):
		return true
	}
	return s.isSetOff() && (l.cites || !label.Is(word.Everyday))
}

// capitalTag returns a severity in capitals that opens the line, as in "CRITICAL SQL injection".
func (l line) capitalTag() string {
	if len(l.segments) == 0 || !strings.ContainsAny(l.segments[0].text[:min(len(l.segments[0].text), 2)], "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		return ""
	}
	terms := word.Split(l.segments[0].text, word.NoSeverity, word.Severity)
	if len(terms) < 2 || terms[0].Is(word.TagOnly, word.Everyday) || terms[1].Is(word.Measure, word.Conjunction) {
		return ""
	}
	if terms[0].Text != strings.ToUpper(terms[0].Text) {
		return ""
	}
	return statement.Level(terms[0].Text)
}

func (l line) opensWithTag() bool { return l.segments[0].label.Level != "" || l.capitalTag() != "" }

// label reports whether a line whose tag has that level only gives a severity or names findings. After a tag, even "security bug" is a claim.
func (l line) label(level string) (statement.Label, bool) {
	if len(l.segments) == 0 {
		return statement.Label{}, false
	}
	first := l.segments[0].label
	isDescribed := first.Level != "" && len(l.segments) > 1 && l.segments[1].label.Level == ""
	switch {
	case level != "" && l.isBadgeLine():
		return first, true
	case isDescribed && !l.isHeading, slices.ContainsFunc(l.segments, func(s segment) bool { return s.claims }):
		return first, false
	}
	return first, level != "" || first.Plural
}

// isBadgeLine reports whether a line is a few short labels between bars, as in "⚠️ Potential issue | 🔴 Critical | Quick win".
func (l line) isBadgeLine() bool {
	const mostWords = 3
	for i, s := range l.segments {
		isShort := len(words.Split(s.text)) <= mostWords && !strings.Contains(s.before+s.after, placeMark)
		if !isShort || i > 1 && !s.follows("|") {
			return false
		}
	}
	return len(l.segments) > 1 && l.segments[len(l.segments)-1].follows("|")
}

// saysNone reports whether a line, less any label that opens it, says none. A heading may also end with "(0)".
func (l line) saysNone(text string) bool {
	switch last := len(l.segments) - 1; {
	case last < 0:
		return false
	case last > 0 && !l.segments[0].claims && !statement.SaysNone(l.segments[0].text):
		return statement.SaysNone(l.segments[1].rest) || l.isHeading && statement.SaysNone(l.segments[last].text)
	}
	return statement.SaysNone(text)
}

// isLegend reports whether a line says what a severity means: "High = data loss".
func (l line) isLegend() bool {
	if l.isHeading || len(l.segments) < 2 || l.segments[0].label.Level == "" {
		return false
	}
	return l.segments[1].follows("=") || strings.HasPrefix(l.segments[1].text, "means ")
}

// severityValue reads the value of a "Severity:" label or column. A word that gavel does not know is kept, to be Unknown.
func severityValue(value string, isPriority bool) string {
	clause := strings.Trim(statement.FirstClause(value), " *_`\"'.,;:|()[]—–")
	switch terms := word.Split(clause, word.Severity); {
	case words.IsNumber(clause) && isPriority:
		return "P" + clause
	case statement.SaysNone(clause):
		return ""
	case len(terms) > 0 && !terms.Has(word.Negation):
		clause = cmp.Or(statement.Level(clause), statement.Level(terms[0].Text), clause)
	}
	const longest = 32
	return findings.Shorten(cmp.Or(clause, value), longest)
}

// rateByUnknownTags takes a word that opens an item for its severity, where a sibling opens with a severity in the same form:
// "[must]" beside "[nit]". Unless it is in brackets the word may be a topic, so the item must also cite a line.
func rateByUnknownTags(siblings []*node) {
	forms := map[string]bool{}
	for _, n := range siblings {
		if n.isItem() && n.tagLeads {
			_, form := n.leadingTag()
			forms[form] = form != ""
		}
	}
	for _, n := range siblings {
		if isPlainItem := n.isItem() && n.label == ""; len(forms) == 0 || !isPlainItem || n.severity() != "" {
			continue
		}
		tag, form := n.leadingTag()
		isOtherLabel := word.Lookup(tag).Is(word.Remarks, word.Praise, word.Notes, word.Approval, word.ClosedInProse, word.NoClaim)
		if isTag := n.cites || strings.Contains(form, "["); forms[form] && isTag && !isOtherLabel {
			m := *n.marks
			m.level, n.marks = strings.ToLower(tag), &m
		}
	}
}

// leadingTag returns a word or two that open the node's text in brackets or before a colon, and the marks around them.
func (n *node) leadingTag() (tag, form string) {
	const mostWords = 2
	_, text := cutID(n.text)
	segments := segmentsOf(text)
	if len(segments) < 2 || len(words.Split(segments[0].text)) > mostWords || segments[0].follows(placeMark) {
		return "", ""
	}
	first := segments[0]
	if after, _, _ := strings.Cut(first.after, placeMark); first.inBrackets() || strings.Contains(after, ":") {
		return first.text, first.before + after[:1]
	}
	return "", ""
}
