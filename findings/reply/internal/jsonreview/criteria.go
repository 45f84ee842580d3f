package jsonreview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// criterionStatus reads a status as it is written. Only "met" itself is taken for met, since other words may only make a verdict stricter.
func criterionStatus(text string) findings.CriterionAnswerStatus {
	opening, _, _ := strings.Cut(text, " - ")
	if end := strings.IndexAny(opening, "(:,;.–—"); end > 0 {
		opening = opening[:end]
	}
	bare := strings.ToLower(strings.Trim(text, " *`.\uFE0F"+statement.Ticks))
	isTick := bare == "" && strings.ContainsAny(text, statement.Ticks)
	switch status := word.Lookup(opening); {
	case status.Is(word.Unmet), strings.ContainsAny(text, statement.Crosses):
		return findings.Unmet
	case bare == "met":
		return findings.Met
	case status.Is(word.Unsure), word.Lookup(bare).Is(word.Satisfied), isTick:
		return findings.Unsure
	}
	return findings.NotUnderstood
}

// readCriteria reads the answers to a packet's list of criteria: a list of objects, or an object with a key for each id.
func (r *reader) readCriteria(answers jsondoc.Value) {
	if r.Criteria == nil && answers.IsList() && !answers.Filled() {
		r.Criteria = []findings.CriterionAnswer{}
	}
	items := slices.Collect(answers.Children())
	if answers.IsObject() && answers.Get("status").Exists() {
		items = []jsondoc.Value{answers}
	}
	for _, item := range items {
		if answer, ok := criterionAnswer(item); ok {
			r.Criteria = append(r.Criteria, answer)
		}
	}
}

// criterionAnswer reads one answer. It is none if it seems to be about something else, such as a score for "readability".
func criterionAnswer(item jsondoc.Value) (a findings.CriterionAnswer, ok bool) {
	var cited findings.Finding
	statuses := []jsondoc.Value{item}
	if item.IsObject() {
		readPlace(&cited, item)
		statuses = []jsondoc.Value{item.Get("status"), item.Get("met"), item.Get("result"), item.Get("verdict")}
	}
	a = findings.CriterionAnswer{
		ID: cmp.Or(item.Get("id").Text(), item.Get("criterion").Text(), item.Key()), File: cited.File, Line: cited.Line,
		Quote: item.Get("quote").Verbatim(), Test: item.Get("test").Text(), Detail: cmp.Or(item.Get("detail").Text(), item.Get("reason").Text()),
	}
	status := cmp.Or(statuses...)
	a.Status = criterionStatus(status.Text())
	switch {
	case slices.ContainsFunc(statuses, func(v jsondoc.Value) bool { return criterionStatus(v.Text()) == findings.Unmet }):
		a.Status = findings.Unmet
	case a.Status == findings.Met, status.IsTrue():
		if a.Status = findings.Met; !item.Whole() {
			a.Status = findings.Unsure
		}
	default:
		if a.Status == findings.NotUnderstood {
			a.StatusText = status.Text()
		}
		hasStatusField := item.IsObject() && status.Exists()
		// A topic is one word. A criterion is named by a number or by its text.
		return a, hasStatusField || strings.ContainsAny(cmp.Or(a.ID, a.StatusText), " 0123456789")
	}
	return a, true
}
