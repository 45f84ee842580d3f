package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

// A label that is in none of these tables may be that of a schedule. The tables only say which surely are, and which surely are not.
var (
	// phaseWords name the groups that each count their own waves.
	phaseWords = []string{"phase", "milestone", "stage", "sprint"}
	// stageWords label a schedule, whatever its values are.
	stageWords = append(strings.Fields("wave batch round iteration week day when tier step"), phaseWords...)
	// scheduleWords start a word in the title of a list that is no index.
	scheduleWords = []string{" order", " sequenc", " critical path", " schedul", " timeline", " roadmap", " rollout", " dependenc", " execution", " steps"}
	// unrelatedWords are in the title of what lists slices in an order that is not that of the work.
	unrelatedWords = []string{"rollback", "changelog", "change log", "revision history", "out of scope", "non goals"}
	// indexWords title a list of what describes the slices, and does not say when they are built.
	indexWords = strings.Fields(`owner ownership assignee assigned assignment author reviewer who status state progress done risk question
		index content toc coverage traceability requirement criteria acceptance test file`)
	// attributeWords label a field or a column of that kind.
	attributeWords = append(strings.Fields(`priority severity size point pt sp complexity confidence effort estimate budget cost duration
		min minute h hour loc line count summary description title name goal note comment why rationale type kind category area component
		label tag req verify run expected spec issue ticket story commit branch link id no number created updated model`), indexWords...)
	// fillerWords may stand beside indexWords in a title.
	fillerWords = strings.Fields("and of the by to table matrix open current mitigation slice task card structure map")
)

func isAmongWords(word string, table []string) bool {
	word = strings.ToLower(word)
	return slices.Contains(table, word) || slices.Contains(table, strings.TrimSuffix(word, "s"))
}

func isStageWord(word string) bool     { return isAmongWords(word, stageWords) }
func isAttributeWord(word string) bool { return isAmongWords(word, attributeWords) }

// labelsStage reports whether a field or a column surely says when a slice is built.
func labelsStage(label string) bool {
	all := words.Split(label)
	return len(all) > 0 && len(all) <= 2 && slices.ContainsFunc(all, func(word string) bool { return slices.Contains(stageWords, word) })
}

// labelsAttribute reports whether a field or a column surely does not.
func labelsAttribute(label string) bool {
	all := words.Split(label)
	namesGroup := slices.ContainsFunc(all, func(word string) bool { return groupNoun(word) != "" || isStageWord(word) })
	isCardsNoun := len(all) == 1 && isPlanNoun(label) && all[0] != "pr"
	isOwnNumber := label == "#" || isCardsNoun
	return isOwnNumber || !namesGroup && slices.ContainsFunc(all, isAttributeWord)
}

// titlesIndex reports whether a title has only indexWords, as "Table of contents" has.
func titlesIndex(title string) bool {
	all := slices.DeleteFunc(words.Split(title), func(word string) bool { return isAmongWords(word, fillerWords) || words.IsNumber(word) })
	isOther := func(word string) bool { return !isAmongWords(word, indexWords) }
	return len(all) > 0 && !slices.ContainsFunc(all, isOther)
}

// titlesUnrelated reports whether a title has one of unrelatedWords, and no second subject as "Rollout and rollback" has.
func titlesUnrelated(title string) bool {
	return words.ContainsAny(words.Phrase(title), unrelatedWords...) && !words.ContainsAny(title, " and ", "&", "/")
}

var orderTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:order(?:ing)?|sequenc(?:e|ing)|critical path)(?:$| ?[^\w ]| (?:of|and|for|to|in)\b)`)
})

// titlesOrder reports whether a title is that of an order, as "Order of work" is, and "Order service" is not.
func titlesOrder(title string) bool { return orderTitle().MatchString(title) }

// saysSideBySide reports whether a text calls something parallel, and gives no order.
func saysSideBySide(text string) bool {
	phrase, says := words.Phrase(asWords().Replace(text)), false
	for word := range strings.FieldsSeq(phrase) {
		c := cueOf(word, false)
		if c.isPlain || c.direction == anyOrder {
			return false
		}
		says = says || c.direction == independent
	}
	return says && !sequenceSyntax().denial.MatchString(phrase)
}
