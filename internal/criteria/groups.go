package criteria

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// maxGroupWords is the most words in a group's name. A longer item is a criterion, with its details under it.
const maxGroupWords = 3

// hasNestedItem reports whether a line is a whole item, with a list directly under it.
func hasNestedItem(line markdown.Line, below []markdown.Line) bool {
	isAboveItem := len(below) > 0 && below[0].OpensItem
	return line.OpensItem && isAboveItem && below[0].Depth > line.Depth
}

// isGroup reports whether an item, such as "API:", says nothing itself and only names the criteria nested under it.
func isGroup(line markdown.Line, below []markdown.Line) bool {
	if !hasNestedItem(line, below) || startsOwnCriterion(line.Text, true) || opensSteps(below[0].Text) {
		return false
	}
	length := len(words.Split(line.Text))
	return length == 1 || length <= maxGroupWords && isBareLabel(line.Text)
}

// asGroup returns a title as it is put before each criterion under it.
func asGroup(title string) string { return strings.TrimRight(markdown.Plain(title), ":. ") }

// joinGroups joins two titles, of which either may be empty.
func joinGroups(outer, inner string) string { return strings.Trim(outer+": "+inner, ": ") }

// isBareLabel reports whether text ends in a colon, or is all in bold.
func isBareLabel(text string) bool {
	return endsInColon(text) || markdown.OpensInBold(text) && markdown.CutLabel(text).Rest == ""
}

func endsInColon(text string) bool { return strings.HasSuffix(markdown.Plain(text), ":") }

// opensSteps reports whether text is a step of a scenario whose outcome is on a later line.
func opensSteps(text string) bool {
	return isStep(text) && !strings.Contains(strings.ToLower(text), "then")
}

// headsGroup reports whether a sub-heading is over several criteria, and is not one with its steps.
func headsGroup(heading markdown.Line, below []markdown.Line) bool {
	for _, line := range below {
		switch {
		case line.Level > 0:
			return line.Level > heading.Level
		case opensSteps(line.Text):
			return false
		case line.OpensItem, isRow(line):
			return true
		}
	}
	return false
}

// takesParagraph reports whether a paragraph, or a label, that is not indented is still under a label of criteria.
// hasItems says whether that has any yet.
func (s *scope) takesParagraph(text string, hasItems bool) bool {
	if named, _ := topicOf(text, 0); s.topic != criteriaTopic || named != noTopic || isField(text) {
		return false
	}
	isLabelled := markdown.CutLabel(text).Marked || markdown.OpensInBold(text)
	isLesserTitle := markdown.OpensInBold(s.section.Title) && !markdown.OpensInBold(text) && endsInColon(text)
	isMore := isLesserTitle || isLeadIn(text) || slices.Contains(groupTitles, markdown.Phrase(text))
	mayBeCriterion := !hasItems || demands(text)
	return isMore || !isLabelled && mayBeCriterion
}

// hasGroupLike reports whether the criteria under a label open with a title, in bold or before a colon, and text is another like it.
func (s *scope) hasGroupLike(text string) bool {
	first := s.firstLine.Text
	isGroupTitle := markdown.OpensInBold(first) || !s.firstLine.OpensItem && !isLeadIn(first)
	opensWithTitle := isBareLabel(first) && isGroupTitle
	isAlike := isBareLabel(text) && markdown.OpensInBold(text) == markdown.OpensInBold(first) && !slices.Contains(fieldLabels, markdown.Phrase(text))
	isOverItems := s.topic == criteriaTopic && s.depth <= 0
	return isOverItems && opensWithTitle && isAlike
}
