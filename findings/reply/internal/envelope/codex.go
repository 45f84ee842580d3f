package envelope

import (
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/internal/words"
)

// Codex reads the events of "codex exec --json". An "error" event may be only a notice of reconnecting,
// so the event that ends the turn decides.
type Codex struct{ stream }

// Read takes in one event.
func (c *Codex) Read(v jsondoc.Value) bool {
	kind := v.Get("type").Text()
	if !c.accepts(v, words.HasAnyPrefix(kind, "thread.", "turn.", "item.")) {
		return false
	}
	switch kind {
	case "thread.started", "turn.started":
		if c.closed {
			c.result.Quote(reading.Closing, c.latest)
			c.latest = ""
		}
		c.closed = false
	case "item.completed":
		if item := v.Get("item"); item.Get("type").Is("agent_message") {
			c.closed = false
			c.say(item.Get("text").Verbatim())
		}
	case "turn.completed":
		c.closed = true
	case "turn.failed":
		c.closed = true
		c.result.Fail(reading.Failure{Cause: "Codex's turn failed", Words: v.Get("error", "message").Text()})
	case "error":
		if c.closed {
			c.result.Fail(reading.Failure{Cause: "Codex reported an error", Words: v.Get("message").Text()})
		}
	}
	return true
}
