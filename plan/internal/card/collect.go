package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// collect finds the cards among the sections, and accounts for every other section that has a field or looks like a card.
func (f *File) collect(root *section) {
	root.settle()
	c := collector{File: f, styles: map[style]bool{}, levels: map[int]bool{}, byKey: map[string]*Card{}, groups: map[string]bool{}, added: map[*Card][]string{}}
	c.findGroups(root)
	c.visit(root, inherited{})
	for _, s := range c.others {
		c.explain(s)
	}
	for card, texts := range c.added {
		card.Text += "\n" + strings.Join(texts, "\n")
	}
}

// style is how a card's heading is written.
type style struct {
	level       int
	noun, shape string
}

type collector struct {
	*File
	// styles and levels hold those of the cards.
	styles map[style]bool
	levels map[int]bool
	byKey  map[string]*Card
	// groups holds the key of each heading such as "Phase 2" that is over cards.
	groups map[string]bool
	// added holds the text of each card's other parts.
	added map[*Card][]string
	// others holds the sections that are not cards and hold none.
	others []*section
}

// inherited is what the headings above a card say about it.
type inherited struct {
	wave   Wave
	groups []string
	needs  []field
	parent *Card
}

func (c *collector) findGroups(s *section) {
	if s.holdsCards && IsGroupNoun(s.noun) {
		c.groups[s.key()] = true
	}
	for _, child := range s.children {
		c.findGroups(child)
	}
}

// describesGroup reports whether a section with no files and no cards is about a phase whose cards are elsewhere.
func (c *collector) describesGroup(s *section) bool {
	isKnownGroup := IsGroupNoun(s.noun) && c.groups[s.key()]
	return isKnownGroup && !s.holdsCards && !slices.ContainsFunc(s.fields, field.isFiles)
}

func (c *collector) visit(s *section, from inherited) {
	if s.phase != "" {
		number, _, _ := strings.Cut(s.phase, "-") // 02-storage
		from.wave.Phase, from.groups = s.phase, []string{Key("phase " + number)}
	}
	switch {
	case c.describesGroup(s):
		c.addOutside(s, values(s.fieldsOf(needsField)))
	case s.isCard():
		if first := c.byKey[Key(s.id)]; first != nil && first.row != nil && s.rowText != "" {
			from = inherited{} // a second table is for the whole plan, though it is under the last wave's heading
		}
		from.parent = c.add(c.newCard(s, from))
		c.styles[s.style()], c.levels[s.level] = true, true
	case !s.holdsCards:
		c.others = append(c.others, s)
	case s.id == "":
		c.addOutside(s, values(s.fieldsOf(needsField)))
	default:
		c.addOutside(s, nil)
		from = s.passDown(from)
	}
	// The heading of a wave or a phase may be of the same level as its cards, and so beside them.
	siblings := from
	for i, child := range s.children {
		if child.around = s.around; s.isOrHoldsCard() {
			child.around = s
		}
		child.isAmongCards = s.holdsCards
		isGroup := child.isWave() || IsGroupNoun(child.noun) && !child.isCard()
		if isGroup || child.id == "" {
			siblings = from
		}
		c.visit(child, siblings)
		isAboveItsLike := i+1 < len(s.children) && s.children[i+1].level == child.level
		headsSiblings := child.isWave() || isAboveItsLike
		if isGroup && !child.holdsCards && headsSiblings {
			siblings = child.passDown(from)
		}
	}
}

// passDown returns what the cards under a heading with an id inherit.
func (s *section) passDown(from inherited) inherited {
	from.groups = append(slices.Clip(from.groups), s.key())
	from.needs = slices.Concat(from.needs, s.fieldsOf(needsField))
	if s.isWave() {
		from.wave.Number, from.wave.Declared = waveNumber(s.id)
	} else if s.noun == "phase" {
		from.wave.Phase = s.id
	}
	return from
}

func (c *collector) newCard(s *section, from inherited) *Card {
	card := &Card{ID: s.id, Title: s.title, Noun: s.noun, Line: s.line, End: max(s.line, s.end), Text: s.rowText, Wave: from.wave, Groups: from.groups}
	if s.rowText == "" {
		card.Text, card.hasSection = c.text(s), true
	} else {
		card.row, card.rowHasFiles = s, len(values(s.fieldsOf(filesField))) > 0
	}
	card.Needs = append(values(from.needs), values(s.fieldsOf(needsField))...)
	card.HasNeedsField = len(s.fieldsOf(needsField)) > 0
	card.Parent, card.Parts = from.parent, s.parts
	card.Blocks = values(s.fieldsOf(blocksField))
	for _, v := range values(s.fieldsOf(filesField)) {
		c.addFiles(card, v)
	}
	for _, l := range s.loose {
		c.addLoose(card, l)
	}
	for _, v := range append(slices.Clip(card.Needs), card.Blocks...) {
		if before, after, lost := strings.Cut(strings.ToValidUTF8(v.Text, "\uFFFD"), "\uFFFD"); lost && HasDigit(before) && HasDigit(after) {
			c.refuseEncoding(v.Line) // it may be the dash of a range
		}
	}
	for _, f := range s.fieldsOf(budgetField) {
		for _, v := range f.values {
			c.addLoose(card, Loose{Text: v.Text, Line: v.Line})
		}
		if card.Minutes == 0 && len(f.values) > 0 {
			card.Minutes = minutes(f.values[0].Text, f.label)
		}
	}
	for _, v := range values(s.fieldsOf(waveField)) {
		if n, ok := waveNumber(v.Text); ok {
			card.Wave.Number, card.Wave.Declared = n, true
		} else if v.Text != "" && v.Line > 0 {
			c.addLoose(card, Loose{Text: v.Text, Line: v.Line, Label: "wave", Rest: v.Text})
		}
	}
	c.refuseSwallowed(s)
	return card
}

// addsTo reports whether a card says more about first, which has its id, and is not another card. A section adds to rows, and a
// row to a section. So does a row to a row, unless both have files, or tables of one kind give them different titles.
func (c *Card) addsTo(first *Card) bool {
	switch {
	case c.hasSection:
		return !first.hasSection
	case first.row == nil:
		return true
	}
	isOther := slices.Equal(c.row.columns, first.row.columns) && c.row.title != first.row.title && c.row.title != ""
	bothHaveFiles := c.rowHasFiles && first.rowHasFiles
	return !isOther && !bothHaveFiles
}

// add adds a card, and returns it as it is kept. One that is given in several places has all that any of them says.
func (c *collector) add(card *Card) *Card {
	key := Key(card.ID)
	first := c.byKey[key]
	if first == nil || !card.addsTo(first) {
		c.byKey[key], c.Cards = card, append(c.Cards, card)
		return card
	}
	first.Others, first.Title, first.row = append(first.Others, [2]int{card.Line, card.End}), cmp.Or(first.Title, card.Title), cmp.Or(first.row, card.row)
	first.hasSection, first.rowHasFiles = first.hasSection || card.hasSection, first.rowHasFiles || card.rowHasFiles
	if first.Wave.Declared && card.Wave.Declared && first.Wave != card.Wave {
		c.refuse(card.Line, card.ID+" is in one wave here, and in another where it is first given.", "Make the two agree.")
	}
	if !first.Wave.Declared {
		first.Wave = card.Wave
	}
	c.added[first] = append(c.added[first], card.Text)
	first.Files = append(first.Files, card.Files...)
	for _, key := range card.Groups {
		if !slices.Contains(first.Groups, key) {
			first.Groups = append(slices.Clip(first.Groups), key)
		}
	}
	first.Needs, first.Blocks = append(first.Needs, card.Needs...), append(first.Blocks, card.Blocks...)
	first.Named, first.HasNeedsField = append(first.Named, card.Named...), first.HasNeedsField || card.HasNeedsField
	first.Loose, first.FilesOf = append(first.Loose, card.Loose...), append(first.FilesOf, card.FilesOf...)
	if first.Minutes = max(first.Minutes, card.Minutes); card.hasSection {
		first.Parts = card.Parts
	}
	return first
}

// explain reports a section that is no card, if its writer may have meant it for one.
func (c *collector) explain(s *section) {
	files, needs := s.fieldsOf(filesField), s.fieldsOf(needsField)
	hasBoth, besideCards := len(files) > 0 && len(needs) > 0, c.levels[s.level] && !s.isField
	looksLikeCard := hasBoth || besideCards && len(files)+len(needs) > 0
	switch first := c.byKey[Key(s.id)]; {
	case first != nil && IsGroupNoun(s.noun) && s.noun != first.Noun: // Phase 1 is not Task 1
		c.addOutside(s, values(needs))
	case first != nil:
		c.explainRepeat(s, first)
	case s.id != "" && c.styles[s.style()]:
		c.refuse(s.line, s.id+" is written like a card, but has no field that gavel knows.",
			`Add a line such as "Files: src/a.go" or "Depends on: none" under it.`)
	case s.id == "" && looksLikeCard:
		c.refuse(s.line, "This has the fields of a card, but does not start with an id.",
			`Open each card with a heading or a bold line such as "### S1 Title".`)
	case s.id == "" && besideCards && isTitleOfCard(s.title):
		c.refuse(s.line, "This is titled like a card, but does not start with an id.", `Give it an id and a field, such as "Files: src/a.go".`)
	default:
		c.addOutside(s, values(needs))
	}
}

// isTitleOfCard reports whether a title has a word in place of a card's id, as in "Final task: Changelog".
func isTitleOfCard(title string) bool {
	name, _, _ := strings.Cut(title, ":")
	which, noun, _ := strings.Cut(words.Phrase(name), " ")
	return slices.Contains([]string{"first", "last", "final", "extra", "bonus", "optional", "additional"}, which) &&
		slices.Contains([]string{"task", "slice", "card", "story", "ticket", "pr"}, noun)
}

// explainRepeat accounts for a section that has no field, and the id of the card first.
func (c *collector) explainRepeat(s *section, first *Card) {
	switch {
	case !first.hasSection: // the section describes a card that a table gives
		c.added[first], first.Others, first.hasSection = append(c.added[first], c.text(s)), append(first.Others, [2]int{s.line, s.end}), true
		for _, l := range s.loose {
			c.addLoose(first, l)
		}
	case c.styles[s.style()] && !s.reportsOn(first):
		c.Cards = append(c.Cards, &Card{ID: s.id, Line: s.line}) // a duplicate
	default:
		c.addOutside(s, nil)
	}
}

// reportsOn reports whether a section with no field and the id of a card only says how that stands, as in a checklist or a log.
func (s *section) reportsOn(c *Card) bool {
	hasNoOtherTitle := s.title == "" || strings.HasPrefix(s.title, c.Title)
	return !s.isAmongCards && (s.depth > 0 || hasNoOtherTitle)
}

func (f *File) addOutside(s *section, needs []Value) {
	o := Outside{Title: s.title, Line: s.line, End: max(s.line, s.end), Needs: needs, Blocks: values(s.fieldsOf(blocksField)), Text: s.loose}
	if s.id != "" && !s.isOnlyNumbered() {
		o.Group = s.key()
	}
	if s.around != nil {
		o.Around = [2]int{s.around.line, s.around.end}
	}
	f.Outside = append(f.Outside, o)
}

func (f *File) text(s *section) string {
	return strings.TrimSpace(strings.Join(f.Lines[s.line-1:s.end], "\n")) + "\n"
}
