package posting

import (
	"strings"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/markdown"
)

// These take the place of a comment's text. The first is for a secret that is known, and the second for one that may be.
const (
	secretRemoved = "gavel has removed this comment's text, which showed a secret. Revoke it: the forge may keep earlier versions of a comment. " + seeSummary
	textRemoved   = "gavel has removed this comment's text, which its last review does not repeat. " + seeSummary
	seeSummary    = "The summary has the finding for as long as it is open."
)

// rewritten returns the body that one of gavel's threads must have so as to show no secret that the round knew.
// g is the kept finding that the thread is about, or nil.
func (w Writer) rewritten(r *Round, t Thread, g *coordinator.Group) string {
	hasSecret := func(text string) bool { return r.Record.Mask(text) != text }
	showsSecret := hasSecret(t.Body) || hasSecret(markdown.WithoutMarkup(t.Body))
	heading, body := threadStart+t.finding()+threadEnd, strings.TrimSpace(t.Body)
	hasNoText := body == heading+secretRemoved || body == heading+textRemoved
	isSafe := !r.isRecorded() && !showsSecret
	switch {
	case g == nil && showsSecret:
		return heading + secretRemoved
	case g == nil && (isSafe || hasNoText):
		return t.Body
	case g == nil:
		return heading + textRemoved
	case isSafe && !hasNoText:
		return t.Body
	}
	// The thread may no longer be on the finding's lines, so a new text has no suggestion.
	plain := w.threadBody(r.Decision, g, render.Suggestion{})
	if said := withChangeID(body, r.Decision.Change.ID); said == plain || said == w.threadBody(r.Decision, g, w.suggestion(r, g)) {
		return t.Body
	}
	return plain
}

// withChangeID returns a comment whose closing command names another version of the change.
func withChangeID(body, id string) string {
	const command = "/gavel " + dismissVerb + " "
	at := strings.LastIndex(body, command)
	if at < 0 {
		return body
	}
	_, rest, _ := strings.Cut(body[at+len(command):], " ")
	return body[:at] + command + id + " " + rest
}
