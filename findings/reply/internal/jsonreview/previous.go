package jsonreview

import (
	"cmp"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// readPrevious reads the answers to a packet's list of open blockers: a list, one answer, or an object with ids for keys.
func (r *reader) readPrevious(list jsondoc.Value) {
	if list.Get("id").Exists() {
		r.readAnswer(list, "")
		return
	}
	for item := range list.Children() {
		r.readAnswer(item, item.Key())
	}
}

func (r *reader) readAnswer(item jsondoc.Value, key string) {
	var cited findings.Finding
	status := item
	if item.IsObject() {
		readPlace(&cited, item)
		status = item.Get("status")
	}
	answer := findings.PreviousAnswer{ID: cmp.Or(item.Get("id").Text(), key), File: cited.File, Quote: item.Get("quote").Verbatim()}
	// Only the packet's own word claims a fix. Another way to say so leaves it to the code, and all else keeps the blocker open.
	switch {
	case status.Is("fixed"):
		answer.Status = findings.Fixed
	case !word.Lookup(status.Text()).Is(word.Closed, word.ClosedInProse):
		answer.Status = findings.StillOpen
	}
	isAnswer := answer.ID != "" || status.Is("open") || statement.SaysStillOpen(status.Text())
	if isAnswer && item.Whole() {
		r.Previous = append(r.Previous, answer)
	}
}
