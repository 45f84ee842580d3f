package criteria

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// leadInWords are those of a sentence that only introduces criteria, or signs off. One that is missing can only add to the criteria.
var leadInWords = strings.Fields(`a an the this that these those it its they we you i all each every both any of for to in on as and or
	when if once before only also too addition additionally further furthermore plus finally specifically following follows below above here
	is are be been has have must should shall will can need needs s re hold holds true met meet meets satisfied satisfy apply applies
	verify verified ensure confirm check checked make sure considered consider done complete completed finished accepted ready required
	merge merged merging order criteria criterion acceptance success conditions requirements items list listed
	feature story task ticket issue change work slice card pr implementation please thanks thank closes fixes resolves`)

// fieldLabels start a line that is about the card or the ticket, and not about the change.
var fieldLabels = []string{
	"files", "depends on", "dependencies", "needs", "blocked by", "blocks", "wave", "estimate", "budget", "effort", "story points",
	"owner", "assignee", "priority", "labels", "feature",
}

// saysWhenDone matches the start of a phrase such as "the export is complete when".
var saysWhenDone = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\S+ ){1,5}(?:done|complete|finished|accepted|ready) (?:when|if|once)\b`)
})

// isLeadIn reports whether text asks for nothing itself, as "All of these must hold:" does not.
func isLeadIn(text string) bool {
	rest := saysWhenDone().ReplaceAllString(words.Phrase(markdown.WithoutTags(text)), "")
	return !slices.ContainsFunc(strings.Fields(rest), func(word string) bool { return !words.IsNumber(word) && !slices.Contains(leadInWords, word) })
}

// isField reports whether a line gives values, and no sentence, after one of fieldLabels: "Files: a.go, b.go".
func isField(text string) bool {
	label := markdown.CutLabel(text)
	isSentence := func(value string) bool { return len(strings.Fields(value)) > 2 }
	return label.Marked && slices.Contains(fieldLabels, words.Phrase(label.Name)) && !slices.ContainsFunc(strings.Split(label.Rest, ","), isSentence)
}

// isTitle reports whether text only names the criteria under it, as "Errors:" does.
func isTitle(text string) bool {
	length := len(words.Split(text))
	isMarked := isBareLabel(text) || length < maxGroupWords && !strings.HasSuffix(text, ".")
	return isMarked && length <= maxGroupWords && !demands(text)
}

// demands reports whether text says that something must be so.
func demands(text string) bool {
	return words.ContainsAny(" "+words.Phrase(text)+" ", " must ", " shall ", " should ")
}

// asksForNothing reports whether a paragraph among criteria is none itself.
func (d *draft) asksForNothing() bool {
	text := strings.Join(d.text, " ")
	named, _ := topicOf(text, 0)
	isAside := named == asideTopic || named == otherTopic
	introduces := isLeadIn(text) || endsInColon(text) && isTitle(text)
	isNoCriterion := introduces || isField(text) || isAside
	return d.more == nil && isNoCriterion
}

// readParagraph starts a paragraph among criteria. It is one too, unless it turns out to introduce others.
func (r *reader) readParagraph(text string) {
	if !isBareLabel(text) {
		r.dropTitle()
	}
	s := r.scope()
	r.item, r.itemDepth, r.inText = r.newDraft(text), markdown.MaxDepth, true
	r.item.isLoose = true
	s.prose, s.lead = append(s.prose, r.item), ""
}

// inParagraph reports whether the last thing read is a paragraph among criteria.
func (r *reader) inParagraph() bool {
	prose := r.scope().prose
	return len(prose) > 0 && r.item == prose[len(prose)-1] && r.item.more == nil
}

// dropTitle is for the start of a criterion. A short line in bold above it is its title, and no criterion.
func (r *reader) dropTitle() {
	isOneLine := r.inParagraph() && len(r.item.text) == 1
	if isOneLine && isBareLabel(r.item.text[0]) && isTitle(r.item.text[0]) {
		r.item.text[0] = ""
	}
}

// maxLead is the length in bytes past which a text is a criterion of its own, and is not repeated in each of those under it.
const maxLead = 200

// takeLead is for the start of a list. If the sentence above it introduces it, each item then starts with what that says.
func (r *reader) takeLead() {
	if !r.inParagraph() {
		return
	}
	text, start := strings.Join(r.item.text, " "), 0
	if end := strings.LastIndex(text, ". "); end > 0 && words.EndsSentence(text[:end+1], text[end+1:]) {
		start = end + len(". ")
	}
	last := text[start:]
	switch pointsDown := isBareLabel(last) || words.ContainsAny(" "+words.Phrase(last)+" ", " following ", " below "); {
	case isLeadIn(last), start == 0 && isTitle(last):
	case pointsDown && len(last) <= maxLead:
		r.scope().lead = asGroup(last)
	default:
		return
	}
	r.item.text, r.item = []string{strings.TrimSpace(text[:start])}, nil
}

// isOnlyCriterion reports whether a paragraph that has only the words of a lead-in is a criterion, given that no other is there.
func isOnlyCriterion(text string) bool {
	return !isPlaceholder(markdown.WithoutTags(text)) && isLeadIn(text) && !isBareLabel(text)
}

// takesCode reports whether a block of code below a draft, which may be nil, is a part of it.
func (d *draft) takesCode() bool {
	if d == nil {
		return false
	}
	return d.more != nil || !d.isLoose || !isLeadIn(strings.Join(d.text, " "))
}
