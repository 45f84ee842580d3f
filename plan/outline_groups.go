package plan

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// groupAt returns the node of a line with a counter that heads the cards after it, though markdown does not put them under it:
// a bold line, a row, or a heading beside theirs. For any other line it returns nil.
func (o *outliner) groupAt(line markdown.Line, below []markdown.Line) *node {
	between, isAbove := o.linesToCard(line, below)
	if !isAbove {
		return nil
	}
	text := strings.Trim(plainText(line.Text), "| \n")
	if number := o.chapterOf(line, below[len(between)]); number != "" {
		return &node{entry: &entry{lineOf: lineOf{o.source, line.Number}, text: text, label: number, counter: counterIn(number)}, holdsCards: true, level: labelLevel}
	}
	title, rest, _ := strings.Cut(text, ":")
	c, inCard := counterAtStart(partsOf(text)[0]), o.owners[line.Number] != nil
	if line.Level > 0 {
		c = counterIn(text)
	} else if isField := !c.exists() && isStageWord(title); isField && (!inCard || o.groupWords[strings.ToLower(title)]) {
		c, rest = counterIn(title+rest), "" // "Phase: 2"
	}
	isBoldAlone := markdown.OpensInBold(line.Text) && rest == ""
	isMarked := c.word != "" || strings.HasSuffix(text, ":") || isBoldAlone
	isTitle := line.Level > 0 || isMarked && !o.namesACard(strings.TrimPrefix(text, partsOf(text)[0]))
	mayBeOfCard := o.tagWords[c.word] || slices.ContainsFunc(between, opensBlockOfItsOwn)
	isCardsTag := mayBeOfCard && !o.groupWords[c.word]
	isOfCard := inCard && (c.word == "step" || isCardsTag)
	if isTitle = isTitle && c.isWhole; !isTitle || isOfCard || labelsAttribute(c.word) {
		return nil
	}
	n := &node{entry: &entry{lineOf: lineOf{o.source, line.Number}, text: text, label: words.Phrase(text), counter: c}, holdsCards: true}
	if n.level = line.Level; n.level == 0 {
		n.level = labelLevel
	}
	return n
}

// chapterOf returns the number of an item that is over a card whose id starts with that number, as "2. API" is over 2.1, or "".
func (o *outliner) chapterOf(item, first markdown.Line) string {
	number, _, isDotted := strings.Cut(o.starts[first.Number].ID, ".")
	isOver := item.OpensItem && item.Depth < first.Depth && o.owners[item.Number] == nil
	if isDotted && isOver && words.IsNumber(number) {
		return number
	}
	return ""
}

// linesToCard returns the lines between a line and the next card. isAbove is set if the line may be a title over that card.
func (o *outliner) linesToCard(line markdown.Line, below []markdown.Line) (between []markdown.Line, isAbove bool) {
	const mostBetween = 20
	startsSection := func(l markdown.Line) bool { return o.starts[l.Number] != nil || l.Level > 0 }
	at := slices.IndexFunc(below[:min(len(below), mostBetween+1)], startsSection)
	if at < 0 || line.Fenced || o.starts[below[at].Number] == nil {
		return nil, false
	}
	first := below[at]
	opensBlock := line.OpensBlock || at == 0 && words.ContainsAny(line.Text, "|", "<summary")
	isParentInMarkdown := line.Level > 0 && (first.Level == 0 || first.Level > line.Level)
	standsAlone := line.Depth == 0 && opensBlock
	return below[:at], !isParentInMarkdown && (standsAlone || line.Depth < first.Depth)
}

func opensBlockOfItsOwn(l markdown.Line) bool {
	return l.Depth > 0 || l.Fenced || markdown.OpensInBold(l.Text)
}

// tagWords returns the words of the counters that open a line of a file's last card. No card follows those, so they are its own.
func (r *resolver) tagWords(source *sourceFile) map[string]bool {
	found := map[string]bool{}
	if last := len(source.slices) - 1; last >= 0 {
		for _, l := range source.slices[last].card.Loose {
			if c := counterIn(plainText(l.Text)); c.isWhole && !r.namesACard(l.Rest) {
				found[c.word] = true
			}
		}
	}
	return found
}

// withStageComments returns the lines of a file, and among them each comment that stands alone and says no more than "batch 2".
func withStageComments(source *sourceFile) []markdown.Line {
	body := slices.Clip(source.Body)
	for _, c := range source.Comments {
		isAlone := c.Line == c.End && strings.HasPrefix(source.Lines[c.Line-1], "<!--")
		if text := strings.TrimSpace(c.Text); isAlone && counterIn(text).countsStages() {
			body = append(body, markdown.Line{Text: text, Number: c.Line, OpensBlock: true})
		}
	}
	if len(body) > len(source.Body) {
		slices.SortStableFunc(body, func(a, b markdown.Line) int { return a.Number - b.Number })
	}
	return body
}
