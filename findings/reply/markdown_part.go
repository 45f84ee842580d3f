package reply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// groupLevel returns the severity that p gives to the parts under it, where p is a severity heading.
func (p *part) groupLevel() string {
	if p.kind != kindHeading && (p.kind != kindBullet || len(p.children) == 0) || p.label != "" && p.value != "" || p.placed {
		return ""
	}
	// With a "Severity:" line of its own, "Security issue" is one finding's title, as is any bullet in a table.
	if p.kind == kindBullet && slices.ContainsFunc(p.children, (*part).isSeverityLabel) {
		return ""
	}
	return headingLevel(p.text)
}

// tag returns the severity that p gives itself: by a tag, or by the one "Severity:" line under it.
func (p *part) tag() string {
	level, _ := leadingTag(p.text)
	if p.label != "" && level == "" {
		level, _ = leadingTag(p.value)
	}
	if roleOf(p.label) == roleFix && !p.placed && level != "suggestion" {
		return ""
	}
	if first, rest, _ := strings.Cut(opening(p.text), " "); hasPlace(first) {
		after, _ := leadingTag(" " + strings.TrimLeft(rest, "|:—–- "))
		level = higher(level, after)
	}
	text := p.text
	if level != "" {
		text, _, _ = strings.Cut(text, "\n")
	}
	if inner := innerTag(text); inner != "" && (p.located() || p.kind != kindParagraph && !mayBeMeasure(inner, p.text)) {
		level = higher(level, inner)
	}
	var labels []*part
	for _, child := range p.children {
		if child.isSeverityLabel() {
			labels = append(labels, child)
		}
	}
	if len(labels) == 1 || len(labels) == 2 && labels[0].label != labels[1].label {
		for _, label := range labels {
			level = higher(level, labelLevel(label.value))
		}
	}
	return level
}

// mayBeMeasure reports whether a level may rate something other than a problem, as in "Coverage (high)".
func mayBeMeasure(level, text string) bool {
	return (level == "high" || level == "medium" || level == "low") && !slices.Contains(words(text), "severity")
}

// labelLevel reads the value of a "Severity:" label. A word that gavel does not know is kept, to be Unknown.
func labelLevel(value string) string {
	word := firstOf(firstClause(opening(value)), "|")
	if said := phrase(word); said == "none" || said == "n a" {
		return ""
	}
	return cmp.Or(tagLevel(word), priorityWord(strings.Trim(word, "*_`[] ")), findings.Shorten(value, maxKey))
}

// namesPlace reports whether p gives a place in its own text, or on a "File:" line right under it.
func (p *part) namesPlace() bool {
	return p.placed || slices.ContainsFunc(p.children, func(child *part) bool { return roleOf(child.label).namesFile() })
}

// located reports whether a place is given in p or anywhere under it.
func (p *part) located() bool {
	return p.placed || slices.ContainsFunc(p.children, (*part).located)
}

// holdsRated reports whether a part under p has a severity of its own.
func (p *part) holdsRated() bool {
	return slices.ContainsFunc(p.children, func(child *part) bool {
		return child.kind != kindCode && (child.groupLevel() != "" || child.tag() != "" || child.holdsRated())
	})
}

// fileName returns the path that is all of p's text, as in a review that goes file by file.
func (p *part) fileName() string {
	name := strings.Trim(cmp.Or(p.value, p.text), "*`: ")
	if strings.ContainsAny(name, " :") || !isPath(name) || p.label != "" && !roleOf(p.label).namesFile() {
		return ""
	}
	return name
}

// pathIn returns the path that a "File:" label's value opens with.
func pathIn(value string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(value, "*["), " ")
	if span, ok := strings.CutPrefix(value, "`"); ok {
		name, _, _ = strings.Cut(span, "`")
	}
	if name = strings.Trim(name, "*`,\"'"); isPath(name) {
		return name
	}
	return ""
}

// saysNothing reports whether p is a count, or says that there is nothing to report.
func (p *part) saysNothing() bool {
	level, rest := leadingTag(p.text)
	if before, after, ok := strings.Cut(p.text, ":"); ok && level == "" && headingLevel(before) != "" {
		rest = after
	}
	isRated := func(child *part) bool { return child.isSeverityLabel() && labelLevel(child.value) != "" }
	if rest == "" && len(p.children) > 0 || slices.ContainsFunc(p.children, isRated) {
		return false
	}
	if p.located() {
		// "None. I checked a.go:12" gives a place, but only for what is right.
		return p.kind == kindParagraph && deniesProblems(opening(rest)) && !hasPlace(firstOf(rest, ". "))
	}
	return len(p.children) == 0 && (isCount(rest) || level != "" && isTallyLine(p.text)) || saysNone(opening(rest))
}

// isTallyLine reports whether text is a run of counts, such as "Critical: 0, High: 2".
func isTallyLine(text string) bool {
	return all(words(text), func(word string) bool { return isCount(word) || headingLevel(word) != "" })
}
