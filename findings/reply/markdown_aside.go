package reply

import (
	"cmp"
	"slices"
	"strings"
)

// An aside is a section of things that the reviewer does not claim as problems.
type aside uint8

const (
	noAside    aside = iota
	remarks          // praise, a legend of the severities, or how sure the reviewer is
	withdrawal       // findings that are resolved or dismissed
)

// asideOf returns the aside that a heading opens. Every word must fit: "Resolved issues" is such a heading,
// and "Resolved path escapes" is a finding.
func asideOf(heading string) aside {
	if len(heading) > 2*maxKey || hasPlace(heading) {
		return noAside
	}
	const (
		withdrawing vocabulary = " resolved fixed addressed dismissed rejected refuted withdrawn discarded dropped excluded filtered ruled false "
		history     vocabulary = " previous previously prior earlier reported raised now already considered checked investigated and but" +
			" from since in the last round review items candidates out positive positives "
		praising vocabulary = " aspects observations points notes feedback highlights positives reviewed changed files "
		legend   vocabulary = " severity severities legend scale levels key guide definitions "
	)
	said := words(heading)
	switch {
	case len(said) == 0:
	case withdrawing.hasAny(said) && all(said, func(word string) bool {
		return withdrawing.has(word) || history.has(word) || isDigit(word[0]) || mentionsProblem(word)
	}):
		return withdrawal
	case said[0] == "what" && len(said) <= 4 && vocabulary(" good well checked verified ").hasAny(said),
		len(said) <= 2 && slices.Contains(said, "confidence") && !slices.ContainsFunc(said, mentionsProblem),
		legend.hasAll(said) && (len(said) > 1 || said[0] == "legend"),
		isPraise(strings.Join(said, "")) && all(said[1:], praising.has):
		return remarks
	}
	return noAside
}

// splitAside returns the parts that the aside under p covers, and those that only follow it with no heading of their own:
// all from the end of its list, and from the next title where p is just a line in bold.
func (p *part) splitAside() (covered, following []*part) {
	for i, child := range p.children {
		afterList := i > 0 && p.children[i-1].kind == kindBullet && (child.kind == kindParagraph || child.rank == rankTitle)
		if afterList || child.kind == kindBreak || child.kind == kindHeading && p.rank == rankSection {
			return p.children[:i], p.children[i:]
		}
	}
	return p.children, nil
}

// isClaim reports whether the reviewer holds an item against the change. In doubt, it does.
func (it *item) isClaim() bool {
	switch {
	case it.aside == remarks:
		return it.level != "" && it.head.located()
	case it.aside == withdrawal, it.isMarkedSettled():
		return it.head.persists() || slices.ContainsFunc(it.body, (*part).persists)
	}
	return true
}

// isMarkedSettled reports whether an item is struck out, has a status such as "Fixed", or ends with one.
func (it *item) isMarkedSettled() bool {
	text := it.head.text
	if strings.HasPrefix(opening(text), "~~") && strings.HasSuffix(strings.TrimRight(firstOf(text, " (", " — "), ". "), "~~") {
		return true
	}
	if i := strings.LastIndexAny(text, "(—"); i >= 0 && isSettled(text[i:]) {
		return true
	}
	return slices.ContainsFunc(it.body, func(p *part) bool {
		return p.kind != kindCode && (p.label == "" || p.label == "status") && isSettled(cmp.Or(p.value, p.text))
	})
}

func isSettled(text string) bool {
	return len(text) < maxKey && slices.Contains([]string{"fixed", "resolved", "addressed", "withdrawn", "false positive"}, phrase(text))
}

// persists reports whether p says that a problem is still there.
func (p *part) persists() bool {
	said := phrase(p.text)
	says := func(text string) bool { return strings.Contains(said, text) }
	return vocabulary(" still unresolved unfixed partially partly regressed reopened persists ").hasAny(strings.Fields(said)) ||
		slices.ContainsFunc([]string{"not fixed", "not resolved", "not addressed", "not yet"}, says)
}

// isLegendLine reports whether a part only says what a severity means, with nothing beside it that it could be rating.
func isLegendLine(parts []*part, i int) bool {
	if !parts[i].definesSeverity() || i > 0 && parts[i-1].placed {
		return false
	}
	if i+1 == len(parts) {
		return true
	}
	next := parts[i+1]
	return next.text == "" || next.kind == kindHeading || next.tag() != "" || next.isVerdict() || next.saysNothing()
}

// definesSeverity reports whether p reads as "**Blocker**: must be fixed" does, and names no problem.
func (p *part) definesSeverity() bool {
	const stock vocabulary = " must should can cannot not be fix fixed addressed resolved block blocks blocking before the" +
		" merge merged merging release ship shipping approval required soon "
	if p.placed || len(p.children) > 0 {
		return false
	}
	level, rest := leadingTag(p.text)
	return level != "" && rest != "" && (strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "means ") || stock.hasAll(words(rest)))
}
