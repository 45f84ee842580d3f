package criteria

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// scope is the part of a brief that is under one heading, or one label such as "Done when:".
type scope struct {
	topic topic
	// level is the heading's, and 0 for a label. depth is the label's.
	level, depth int
	// owner is set when the heading is a criterion itself, so that all under it is that criterion's.
	owner *draft
	// prose holds the paragraphs. fenced holds the lines of code that follow no criterion, which are the criteria when there is
	// nothing else. before counts the criteria that came before.
	prose, fenced []*draft
	before        int
	// group is what the titles around the scope say of its criteria, and lead what the sentence above their list says.
	group, lead string
	firstLine   markdown.Line
	section     *Section
}

// reader reads a brief a line at a time.
type reader struct {
	found   []*draft
	isNamed func(id string) bool
	// scopes holds those around the line, the whole brief first.
	scopes []scope
	// item is the criterion that the next lines may belong to, and itemDepth its depth. inText is set until its first paragraph ends.
	item      *draft
	itemDepth int
	inText    bool
	// firstColumnIsData is set when the first column of the last table does not just count its rows.
	firstColumnIsData bool
	// line is being read.
	line markdown.Line
}

func (r *reader) scope() *scope { return &r.scopes[len(r.scopes)-1] }

func (r *reader) openScope(s scope) {
	s.before, s.section = len(r.found), &Section{Title: r.line.Text, Line: r.line.Number, Parent: r.scope().section}
	r.scopes, r.item = append(r.scopes, s), nil
}

func (r *reader) closeScope() {
	s := r.scope()
	r.found = append(r.found, slices.DeleteFunc(slices.Clone(s.prose), (*draft).asksForNothing)...)
	switch {
	case len(r.found) > s.before:
		for _, d := range s.fenced {
			r.found[s.before].addDetail(markdown.Line{Text: strings.Join(d.text, " "), OpensBlock: true})
		}
	case s.fenced != nil:
		r.found = append(r.found, s.fenced...)
	default: // few words, such as "It is merged", are better than none
		r.found = append(r.found, slices.DeleteFunc(s.prose, func(d *draft) bool { return !isOnlyCriterion(d.text[0]) })...)
	}
	s.section.End = r.line.Number - 1
	r.scopes, r.item = r.scopes[:len(r.scopes)-1], nil
}

func (r *reader) inLabel() bool { return len(r.scopes) > 1 && r.scope().level == 0 }

// newDraft returns a criterion that starts on the line.
func (r *reader) newDraft(text string) *draft {
	at := len(r.scopes) - 1
	for at > 0 && r.scopes[at-1].topic == criteriaTopic {
		at--
	}
	return &draft{source: r.line.Text, line: r.line.Number, section: r.scopes[at].section, text: []string{text}}
}

func (r *reader) add(text string, depth int) *draft {
	r.dropTitle()
	d := r.newDraft(text)
	d.id, d.group = cmp.Or(ownID(text, r.scope().topic == criteriaTopic), r.namedID(text)), joinGroups(r.scope().group, r.scope().lead)
	r.found, r.item, r.itemDepth, r.inText = append(r.found, d), d, depth, true
	return d
}

// namedID returns the first word of text, if it is an id that the caller asked for.
func (r *reader) namedID(text string) string {
	id := strings.TrimRight(firstWord().FindString(strings.TrimLeft(text, "*_`[(| ")), ".-_")
	if id == "" || !r.isNamed(id) {
		return ""
	}
	return id
}

func (r *reader) read(line markdown.Line, below []markdown.Line) {
	if line.Level > 0 {
		r.readHeading(line, below)
		return
	}
	if line.Fenced {
		line.Text = inBackticks(line.Text)
	}
	isClosingTag := strings.HasPrefix(line.Text, "</")
	if isClosingTag && r.inLabel() && topicOfTitle(line.Text, 0) != noTopic {
		r.closeScope()
	}
	if isClosingTag || markdown.IsTableRule(line.Text) {
		return
	}
	for r.inLabel() && r.endsLabel(line) {
		r.closeScope()
	}
	inSameItem := line.Depth > 0 && line.Depth == r.itemDepth && !line.OpensItem
	isNested := r.item != nil && (inSameItem || line.Depth > r.itemDepth)
	if s := r.scope(); s.firstLine.Text == "" {
		s.firstLine = line
	}
	if line.OpensItem || isRow(line) {
		r.takeLead()
	}
	switch mayBeLabel := !line.Fenced && !isNested; {
	case mayBeLabel && r.readLabel(line, below):
	case mayBeLabel && r.scope().listsCriteria() && isGroup(line, below):
		group := joinGroups(joinGroups(r.scope().group, r.scope().lead), asGroup(line.Text))
		r.openScope(scope{topic: criteriaTopic, depth: line.Depth, group: group})
	default:
		r.readText(line, below, isNested)
	}
}

// endsLabel reports whether a line is past the list, the table or the paragraph that the innermost label introduces.
func (r *reader) endsLabel(line markdown.Line) bool {
	s := r.scope()
	if s.topic != criteriaTopic && line.OpensItem && s.opensWithRemark() {
		return true
	}
	if line.Depth > s.depth || line.Fenced {
		return false
	}
	isFirst := len(r.found) == s.before && s.prose == nil && s.topic == criteriaTopic
	isMore := isRow(line) || s.topic == criteriaTopic && startsOwnCriterion(line.Text, true)
	if line.OpensItem || line.Depth < s.depth {
		return true
	}
	opensOther := line.OpensBlock || markdown.CutLabel(line.Text).Marked && !isStep(line.Text)
	opensOrGoesOn := isFirst || isMore
	staysUnder := opensOrGoesOn || s.hasGroupLike(line.Text) || s.takesParagraph(line.Text, len(r.found) > s.before)
	return opensOther && !staysUnder
}

// listsCriteria reports whether the items in the scope are criteria, and not the details of one.
func (s *scope) listsCriteria() bool { return s.topic == criteriaTopic && s.owner == nil }

// opensWithRemark reports whether the first line under a label is prose that introduces no list.
func (s *scope) opensWithRemark() bool {
	return s.firstLine.Text != "" && !s.firstLine.OpensItem && !endsInColon(s.firstLine.Text)
}

func (r *reader) readHeading(line markdown.Line, below []markdown.Line) {
	for r.inLabel() || r.scope().level >= line.Level {
		r.closeScope()
	}
	outer := r.scope()
	s := scope{topic: outer.topic, level: line.Level, owner: outer.owner, group: outer.group}
	named, rest := topicOf(line.Text, line.Level)
	inCriteria := outer.topic == criteriaTopic
	named = named.within(outer.topic)
	switch {
	case r.namedID(line.Text) != "":
		s.owner = r.add(line.Text, 0)
	case named != noTopic:
		s.topic, s.owner = named, nil
	case outer.topic == otherTopic:
	case isScenario(line.Text), s.owner == nil && startsOwnCriterion(line.Text, inCriteria), s.owner == nil && inCriteria && !headsGroup(line, below):
		s.owner = r.add(line.Text, 0)
	case s.owner != nil:
		s.owner.addDetail(line)
	case !inCriteria || isLeadIn(line.Text) || isTitle(line.Text+":"):
	case len(line.Text) > maxLead:
		r.add(line.Text, 0)
	default:
		s.group = joinGroups(s.group, asGroup(line.Text))
	}
	r.openScope(s)
	if label := markdown.CutLabel(line.Text); named == criteriaTopic && label.Marked && isExactTitle(label.Name) {
		rest = label.Rest
	}
	// In "Acceptance criteria: Export", the rest may only name what is below.
	switch hasBody := len(below) > 0 && (below[0].Level == 0 || below[0].Level > line.Level); {
	case !hasBody || len(rest) > maxLead:
		r.addInline(named, rest)
	case named == criteriaTopic && !isTitle(rest+":"):
		r.scope().group = joinGroups(s.group, asGroup(rest))
	}
}

// addInline adds the criteria that follow a label on its own line: "Done when: the export works".
func (r *reader) addInline(named topic, rest string) {
	if named != criteriaTopic {
		return
	} else if strings.HasSuffix(rest, ":") {
		r.readParagraph(rest)
		return
	}
	for _, text := range inlineItems(rest) {
		d := r.add(text, r.scope().depth+markdown.MaxDepth) // the items below it are criteria too
		d.source, d.isLoose = text, true
	}
}

// readLabel opens a scope if the line is a label that gavel knows, and reports whether it is.
func (r *reader) readLabel(line markdown.Line, below []markdown.Line) bool {
	named, rest := topicOf(line.Text, 0)
	if proof, isProof := givesProof(line, below); isProof && named == noTopic {
		named, rest = criteriaTopic, proof
	}
	// In a list of criteria, "- Notes: are saved" is one.
	inCriteria := r.scope().topic == criteriaTopic
	isCriterion := line.OpensItem && inCriteria && !hasNestedItem(line, below)
	named = named.within(r.scope().topic)
	isRemark := named != criteriaTopic && (rest != "" || isCriterion)
	// So is "- Users can edit the acceptance criteria".
	endsInCriteria := named == criteriaTopic && rest == "" && !isExactTitle(line.Text)
	isSentence := line.OpensItem && inCriteria && endsInCriteria
	isContent := isRemark || isSentence || isRow(line)
	if named == noTopic || isContent {
		return false
	}
	depth := line.Depth
	if isBare := named == criteriaTopic && rest == "" && len(below) > 0; isBare && below[0].OpensItem && below[0].Depth == depth {
		depth-- // the label is an item, and its criteria are beside it
	}
	r.openScope(scope{topic: named, depth: depth})
	r.addInline(named, rest)
	return true
}

func (r *reader) readText(line markdown.Line, below []markdown.Line, isNested bool) {
	s := r.scope()
	inCriteria := s.topic == criteriaTopic
	isOwn := startsOwnCriterion(line.Text, inCriteria)
	isScenarioLine := isScenario(line.Text) || isExample(line, below)
	isOwn = isOwn && !line.Fenced || isScenarioLine
	// An id that only happens to start a line in the middle of a paragraph starts nothing.
	mayStart := inCriteria || line.OpensBlock || r.item != nil
	mayBeCriterion := inCriteria && !line.Fenced && !isPlaceholder(line.Text)
	isNamed := !line.Fenced && line.OpensBlock && r.namedID(line.Text) != ""
	isInCriterion := s.owner != nil || isNested
	switch {
	case isNamed && !isRow(line):
		r.add(line.Text, line.Depth)
	case isRow(line) && r.namedID(line.Text) != "":
		r.readRow(line, below)
	case s.topic == otherTopic && !isInCriterion:
		r.item = nil
	case s.owner != nil:
		s.owner.addDetail(line)
	case r.goesOn(line, isOwn):
		r.item.text = append(r.item.text, line.Text)
	case isNested, !isOwn && r.item.isScenario() && r.item.takesInScenario(line, inCriteria):
		r.item.addDetail(line)
		r.inText = false
	case isRow(line):
		r.readRow(line, below)
	case isOwn && mayStart, isScenarioLine:
		r.add(line.Text, line.Depth).isExample = isExample(line, below)
	case mayBeCriterion && line.OpensItem:
		r.readItem(line, below)
	case mayBeCriterion && r.followsInline(line):
		r.addInline(criteriaTopic, line.Text)
	case mayBeCriterion:
		r.readParagraph(line.Text)
	case inCriteria && line.Fenced && r.item.takesCode():
		r.item.addDetail(line)
		r.inText = false
	case inCriteria && line.Fenced:
		r.item, s.fenced = nil, r.withFencedLine(s.fenced, line.Text)
	default:
		r.item = nil
	}
}

// readItem reads an item in a list of criteria. A short label with nothing under it only heads the items beside it.
func (r *reader) readItem(line markdown.Line, below []markdown.Line) {
	isShortLabel := endsInColon(line.Text) && len(words.Split(line.Text)) <= maxGroupWords
	hasItemBeside := len(below) > 0 && below[0].OpensItem && below[0].Depth == line.Depth
	switch r.item = nil; {
	case strings.Contains(line.Text, "<li>"):
		r.addInline(criteriaTopic, line.Text)
	case !isShortLabel || !hasItemBeside:
		r.add(line.Text, line.Depth)
	}
}

// followsInline reports whether a line is in the same paragraph as a criterion that is on its label's line.
func (r *reader) followsInline(line markdown.Line) bool {
	isInline := r.item != nil && r.item.isLoose && r.scope().prose == nil
	return isInline && !line.OpensBlock
}

// withFencedLine adds a line of code as a criterion or, if it is a step, as more of the last.
func (r *reader) withFencedLine(drafts []*draft, text string) []*draft {
	if len(drafts) > 0 && isStep(text) {
		last := drafts[len(drafts)-1]
		last.text = append(last.text, text)
		return drafts
	}
	return append(drafts, r.newDraft(strings.TrimPrefix(text, "- ")))
}

// goesOn reports whether a line is more of the last criterion's first paragraph. Outside a list, a line may start the next.
func (r *reader) goesOn(line markdown.Line, startsCriterion bool) bool {
	if r.item == nil || !r.inText || line.OpensBlock {
		return false
	}
	last := r.item.text[len(r.item.text)-1]
	if r.item.isLoose && len(last) < minWrapped && !strings.HasSuffix(last, ",") {
		last += "." // its writer ended the line
	}
	startsSentence := words.EndsSentence(last, " "+line.Text) && !isStep(line.Text)
	startsAnew := startsCriterion || startsSentence || isField(line.Text)
	isNext := line.Depth == 0 && startsAnew
	return !isNext && !isRow(line) && !r.item.isScenario()
}

// minWrapped is the length in bytes of the shortest line that an editor may have wrapped.
const minWrapped = 60
