package criteria

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// topic is what a heading or a label says about the text under it.
type topic int8

const (
	noTopic topic = iota
	criteriaTopic
	// otherTopic holds no criteria, whatever its items look like.
	otherTopic
	// workTopic is otherTopic, except among criteria, where it only groups them.
	workTopic
	// asideTopic interrupts a list of criteria. Under it, as anywhere, what has an id of its own is still one.
	asideTopic
)

// within returns what a title means under the topic outer. Only a list of criteria has asides.
func (t topic) within(outer topic) topic {
	switch inCriteria := outer == criteriaTopic; {
	case t == asideTopic && !inCriteria, t == workTopic && inCriteria:
		return noTopic
	case t == workTopic:
		return otherTopic
	}
	return t
}

// The titles of each topic, as words.Phrase spells them. A qualified title may have a word before it: "Functional success criteria".
var (
	qualifiedTitles = []string{
		"acceptance criteria", "acceptance criterion", "acceptance scenarios", "acceptance tests", "acceptance checks", "success criteria",
		"completion criteria", "done criteria", "exit criteria", "definition of done", "pass criteria", "verification criteria", "acceptance gates",
		"acceptance checklist", "acceptance requirements", "acceptance conditions", "success conditions", "exit conditions", "definition of success",
	}
	criteriaTitles = []string{
		"done when", "done if", "complete when", "accepted when", "done means", "criteria", "acceptance", "ac", "acs", "dod", "conditions of satisfaction", "a c", "what done looks like", "truths",
		"must pass", "tests that must pass", "success looks like",
		"acceptancecriteria", "successcriteria", "definitionofdone", "donewhen",
		"akzeptanzkriterien", "critères d acceptation", "criterios de aceptación", "critérios de aceitação", "critérios de aceite",
		"критерии приемки", "验收标准", "验收条件", "完了条件", "受け入れ条件", "受け入れ基準",
	}
	// What follows one of proofLabels, on its line or in a list, holds criteria if it names tests or a command that must pass.
	proofLabels = []string{"verify", "verify with", "verification", "validate", "validation", "test command"}
	// otherCriteria come before "criteria" in a title that is about the product, or about when to start or give up.
	otherCriteria = []string{"search", "filter", "filtering", "sort", "sorting", "selection", "matching", "eligibility", "entry", "ready", "kill", "rollback", "abort"}
	workTitles    = []string{"tasks", "implementation tasks", "subtasks", "tasks subtasks", "task list", "checklist", "todo", "to do", "notes"}
	otherTitles   = []string{"non goals", "out of scope", "not in scope", "won t have"}
	// A label with one of groupTitles goes on with the criteria of the label above it.
	groupTitles = []string{"edge cases", "error cases", "errors", "error handling", "happy path", "functional", "non functional", "security", "performance"}
	// An aside's title may have one of asideKinds before it: "Implementation hints". Any other title may head a group of criteria.
	asideTitles = []string{"references", "reference", "see also", "related", "further reading", "hints", "hint", "tips", "open questions"}
	asideKinds  = []string{"implementation", "technical", "tech", "dev", "developer", "design", "testing", "additional", "related", "useful"}
	asideNouns  = []string{"ideas", "suggestions", "links", "issues", "tickets", "resources"}
)

// topicOf returns the topic that a heading or a line names, and the text that follows its label. level is 0 for a line.
func topicOf(text string, level int) (t topic, rest string) {
	if t = topicOfTitle(text, level); t != noTopic {
		return t, ""
	}
	label := markdown.CutLabel(text)
	hasDash := label.Rest != "" && slices.Contains(qualifiedTitles, words.Phrase(label.Name)) && words.ContainsAny(text, " - ", "–", "—")
	if t = topicOfTitle(label.Name+":", level); t != noTopic && (label.Marked || hasDash) {
		return t, label.Rest
	}
	if endsInCriteriaTitle(text, level) {
		return criteriaTopic, ""
	}
	return noTopic, ""
}

// givesProof reports whether a line is one of proofLabels, with some tests or a command after it or in the items below.
func givesProof(line markdown.Line, below []markdown.Line) (rest string, ok bool) {
	label := markdown.CutLabel(line.Text)
	if !label.Marked || !slices.Contains(proofLabels, words.Phrase(label.Name)) {
		return "", false
	}
	namesProof := func(text string) bool {
		runs, _ := runsIn(withCodeMarked(text))
		return runs != nil || namedTests(text) != nil
	}
	for _, item := range below {
		if label.Rest != "" || item.Depth <= line.Depth {
			break
		}
		ok = ok || namesProof(item.Text)
	}
	return label.Rest, ok || namesProof(label.Rest)
}

// endsInCriteriaTitle reports whether the last part of a heading, or of a line that introduces a list, announces criteria:
// "Export: acceptance criteria", "Goal and success criteria", "It must meet these acceptance criteria:".
func endsInCriteriaTitle(text string, level int) bool {
	if len(text) > maxTitle || level == 0 && !endsInColon(text) {
		return false
	}
	phrase := markdown.Phrase(strings.NewReplacer(": ", " and ", " - ", " and ", "–", " and ", "—", " and ", "&", " and ", "/", " and ").Replace(text))
	if level == 0 && hasAnySuffix(phrase, " done when", " complete when", " finished when", " accepted when") {
		return true
	}
	return slices.ContainsFunc(qualifiedTitles, func(title string) bool {
		return hasAnySuffix(phrase, " and "+title, " following "+title, " these "+title)
	})
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// maxTitle is the length in bytes past which a line is no title.
const maxTitle = 100

func topicOfTitle(text string, level int) topic {
	if len(text) > maxTitle {
		return noTopic
	}
	if open, end := strings.IndexByte(text, '('), strings.IndexByte(text, ')'); 0 < open && open < end {
		text = text[:open] + text[end+1:]
	}
	title := strings.Trim(markdown.Phrase(text), "0123456789 ")
	qualifier, unqualified, _ := strings.Cut(title, " ")
	if strings.HasPrefix(qualifier, "accept") && strings.HasPrefix(unqualified, "crit") && !strings.Contains(unqualified, " ") {
		return criteriaTopic // however it is spelled
	}
	isKnown := func(known string) bool {
		// A document's title may be about criteria, and a line of prose may start with those words.
		more, starts := strings.CutPrefix(title+" ", known+" ")
		saysForWhat := words.HasAnyPrefix(more, "for ", "checklist ") && !strings.HasSuffix(text, ".")
		if starts {
			return more == "" || level > 1 || saysForWhat
		}
		return unqualified == known && level != 1
	}
	switch {
	case slices.Contains(criteriaTitles, title), slices.ContainsFunc(qualifiedTitles, isKnown), strings.HasSuffix(title, " is done when"):
		// "AC1" is an id, and no title.
		if id, _ := cutID(text + ":"); id == "" {
			return criteriaTopic
		}
	case namesKindOfCriteria(title, text, level):
		return criteriaTopic
	case slices.Contains(otherTitles, title):
		return otherTopic
	case slices.Contains(workTitles, title), unqualified == "checklist":
		return workTopic
	case slices.Contains(asideTitles, title), slices.Contains(asideKinds, qualifier) && slices.Contains(slices.Concat(asideTitles, asideNouns), unqualified):
		return asideTopic
	}
	return noTopic
}

// isExactTitle reports whether text is a title of criteria, and no more.
func isExactTitle(text string) bool {
	phrase := markdown.Phrase(text)
	return slices.Contains(qualifiedTitles, phrase) || slices.Contains(criteriaTitles, phrase)
}

// namesKindOfCriteria reports whether a title, of which phrase has the words, is one such as "Security criteria" or "Criteria for release".
// A document's own title may be about criteria, and so may a sentence.
func namesKindOfCriteria(phrase, text string, level int) bool {
	const mostWords = 5
	all := strings.Fields(phrase)
	at := slices.Index(all, "criteria")
	isOtherKind := at > 0 && slices.Contains(otherCriteria, all[at-1])
	if at < 0 || len(all) > mostWords || isOtherKind {
		return false
	}
	isLast := at == len(all)-1 || slices.Contains([]string{"for", "of", "to", "and"}, all[at+1])
	switch level {
	case 0:
		isShortLabel := isBareLabel(text) && len(all) <= maxGroupWords
		return isLast && isShortLabel && !startsOwnCriterion(text, true)
	case 1:
		return isLast && at <= 1
	}
	return isLast && !startsOwnCriterion(text, false)
}
