package prose

import (
	"slices"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// proseLanguages lists the languages of the code blocks whose lines are read as markdown too.
var proseLanguages = []string{"", "text", "txt", "plain", "plaintext", "markdown", "md", "yaml", "yml", "xml", "html", "review"}

// parse cuts text into nodes, and also returns the one that ends it, at any depth. fences counts the code blocks around the text.
func parse(text string, fences int) (nodes []*node, last *node) {
	// levels holds the nodes so far in each open item or quote, and containers the kinds of those.
	levels, containers := [][]*node{nil}, []markdown.Block(nil)
	closeTo := func(depth int) {
		for top := len(containers); top > depth; top-- {
			levels[top-1] = append(levels[top-1], contents(containers[top-1], levels[top])...)
			levels, containers = levels[:top], containers[:top-1]
		}
	}
	markdown.Walk(withoutXML(text), markdown.NoHTML, func(b markdown.Block) {
		closeTo(b.Depth)
		if b.Kind == markdown.Item || b.Kind == markdown.Quote {
			levels, containers = append(levels, nil), append(containers, b)
			return
		}
		if added := nodesOf(b, fences); len(added) > 0 {
			levels[b.Depth], last = append(levels[b.Depth], added...), added[len(added)-1]
		}
	})
	closeTo(0)
	return nest(levels[0]), last
}

// contents returns a quote's nodes as they are, and an item's as one node whose text is the first of them.
func contents(container markdown.Block, inside []*node) []*node {
	if container.Kind == markdown.Quote || len(inside) == 0 || inside[0].isBreak() {
		return inside
	}
	item := inside[0]
	if item.kind == code || item.isItem() {
		item = &node{marks: &noMarks}
	} else {
		inside = inside[1:]
	}
	item.kind, item.rank, item.children = bullet, 0, append(item.children, nest(inside)...)
	if words.IsNumber(container.Info[:1]) {
		item.kind = numbered
	}
	return []*node{item}
}

func nodesOf(b markdown.Block, fences int) []*node {
	switch b.Kind {
	case markdown.Rule:
		return []*node{{kind: rule, marks: &noMarks}}
	case markdown.Heading:
		return []*node{newNode(heading, int8(b.Level), b.Text)}
	case markdown.Paragraph:
		return splitParagraph(strings.Split(b.Text, "\n"))
	}
	language, _, _ := strings.Cut(strings.ToLower(b.Info), " ")
	isReview := strings.Contains(b.Text, ReviewMark)
	if isReview && language == strings.ToLower(b.Info) {
		return splitParagraph(strings.Split(strings.TrimSpace(b.Text), "\n"))
	}
	mark := strings.Repeat("`", max(3, words.LongestRun(b.Text, '`')+1))
	n := &node{kind: code, text: mark + b.Info + "\n" + strings.Trim(b.Text, "\n") + "\n" + mark, marks: &noMarks}
	const mostFences = 2
	isJSON := words.HasAnyPrefix(b.Text, "{\"", "{\n", "[{", "[\n")
	if fences < mostFences && slices.Contains(proseLanguages, language) && !isJSON {
		n.children, _ = parse(flatten(b.Text), fences+1)
	}
	return []*node{n}
}

// nest puts each node under the heading that it follows.
func nest(flat []*node) []*node {
	markFields(flat)
	if !slices.ContainsFunc(flat, func(n *node) bool { return n.kind == heading }) {
		return flat
	}
	open := []*node{{marks: &noMarks}}
	for _, n := range flat {
		for len(open) > 1 && open[len(open)-1].endsBefore(n) {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.children = append(parent.children, n)
		if n.kind == heading {
			open = append(open, n)
		}
	}
	return open[0].children
}

// markFields makes a field of each line that only its neighbours show to be one: a badge, or "Fixed:" over a code block,
// which shows the fix that the reviewer proposes and closes nothing.
func markFields(flat []*node) {
	for i, n := range flat {
		switch isOverCode := i+1 < len(flat) && flat[i+1].kind == code; {
		case n.rank == lineHeading && ratesWhatIsAbove(flat, i):
			n.kind, n.rank, n.marks = paragraph, 0, &marks{level: n.level, label: "severity", field: word.SeverityField}
		case isOverCode && !n.isItem() && word.Lookup(n.text).Is(word.ClosedInProse):
			n.kind, n.rank, n.marks = paragraph, 0, &marks{label: "fix", field: word.FixField}
		}
	}
}

// ratesWhatIsAbove reports whether a line such as "🔴 Critical" is the badge of the heading or paragraph before it,
// rather than the heading of what follows.
func ratesWhatIsAbove(flat []*node, i int) bool {
	if i == 0 || !flat[i].isBadge() {
		return false
	}
	above, isLast := flat[i-1], i+1 == len(flat) || flat[i+1].isBreak() || flat[i+1].kind == heading
	if above.kind == heading {
		isTitle := above.section == noSection && above.fileName() == ""
		return isTitle && (isLast || !flat[i+1].isItem())
	}
	return isLast && above.cites
}

// endsBefore reports whether the section of a heading ends before next. A line such as "Resolved:" is over one list only.
func (n *node) endsBefore(next *node) bool {
	if next.kind == heading {
		return n.rank >= next.rank
	}
	isAfterList := len(n.children) > 0 && n.children[len(n.children)-1].isItem() && !next.isItem()
	isOverOneList := n.rank == lineHeading && n.section != findingsSection
	return isOverOneList && (isAfterList || next.isBreak())
}
