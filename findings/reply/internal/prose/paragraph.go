package prose

import (
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// splitParagraph splits where a reader would see a new thing start, though markdown sees none:
// at a table, a line that serves as a heading, a label, a severity tag or a bullet of another shape.
func splitParagraph(lines []string) (nodes []*node) {
	lines = withLeadInApart(lines)
	var open *node // the node that the lines since from belong to
	from, level := 0, ""
	start := func(n *node, at int) {
		if open != nil && at-from > 1 {
			open.continueWith(strings.Join(lines[from+1:at], "\n"), level)
		}
		open, from, level = n, at, ""
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	for i := 0; i < len(lines); i++ {
		if i+1 < len(lines) && strings.Contains(lines[i], "|") && markdown.IsTableRule(lines[i+1]) {
			start(nil, i)
			rows, size := tableNodes(lines[i:])
			nodes, i = append(nodes, rows...), i+size-1
			continue
		}
		switch n := lineNode(lines[i], open == nil); {
		case n.kind == heading || n.isBreak():
			start(n, i)
			open = nil
		case open == nil || open.isCount() || n.startsSomething():
			start(n, i)
		default:
			level = statement.Higher(level, n.level)
		}
	}
	start(nil, len(lines))
	return nodes
}

// withLeadInApart makes a line of a paragraph's last sentence, where that labels what follows: "Nothing blocks. Two nits:".
func withLeadInApart(lines []string) []string {
	last := lines[len(lines)-1]
	if stop := strings.LastIndex(last, ". "); stop >= 0 && strings.HasSuffix(last, ":") && statement.Level(last[stop:]) != "" {
		return append(lines[:len(lines)-1], last[:stop+1], last[stop+len(". "):])
	}
	return lines
}

// lineNode makes a node of one line of a paragraph.
func lineNode(line string, opensParagraph bool) *node {
	if line = strings.TrimSpace(line); line == ReviewMark {
		return &node{kind: review, marks: &noMarks}
	}
	if k, rest := cutListMark(line); k != paragraph {
		return newNode(k, 0, rest)
	}
	if mayBeHeading(line, opensParagraph) {
		if n := newNode(heading, lineHeading, line); n.opensSection() {
			return n
		}
	}
	n := newNode(paragraph, 0, line)
	if n.isBadge() {
		n.kind, n.rank = heading, lineHeading
	}
	return n
}

// cutListMark reads a list's item where markdown sees none, such as "4)" in the middle of a paragraph.
func cutListMark(line string) (k kind, rest string) {
	if afterNumber := strings.TrimLeft(line, "0123456789"); afterNumber != line && words.HasAnyPrefix(afterNumber, ". ", ") ") {
		return numbered, afterNumber[len(". "):]
	}
	for _, mark := range [...]string{"- ", "* ", "•", "・"} {
		if rest, found := strings.CutPrefix(line, mark); found {
			return bullet, strings.TrimSpace(rest)
		}
	}
	return paragraph, line
}

// mayBeHeading reports whether a line is all in bold, ends with a colon, or is a few words that open a paragraph.
func mayBeHeading(line string, opensParagraph bool) bool {
	const longest, longestPlain = 120, 64
	bare := strings.TrimRight(line, "*_ ")
	switch {
	case len(line) > longest:
		return false
	case strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "："):
		return true
	case strings.HasSuffix(bare, ".") || strings.ContainsAny(bare, ":："):
		return false
	}
	return bare != line || opensParagraph && len(line) < longestPlain
}

// opensSection reports whether a line that looks like a heading is one. "**Fix:**" only leads in to more of one finding.
func (n *node) opensSection() bool {
	labelsField := n.label != "" && !n.field.Is(word.Measure, word.TitleField)
	saysMore := n.content == noneText || n.isVerdict()
	return n.section != noSection && !labelsField && !saysMore
}

// startsSomething reports whether a line inside a paragraph starts something new.
func (n *node) startsSomething() bool {
	isLabelled := n.label != "" || n.isVerdict()
	isTagged := n.tagLeads || n.level != "" && n.cites
	return n.opening() > plainOpening || isLabelled || isTagged
}
