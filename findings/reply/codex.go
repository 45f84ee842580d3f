package reply

import "strings"

// codex reads the events of "codex exec --json". An "error" event may be only a notice of reconnecting,
// so the event that ends the turn decides.
type codex struct{ stream }

func (c *codex) read(p *passage, v value) bool {
	kind := v.get("type").text()
	known := strings.HasPrefix(kind, "thread.") || strings.HasPrefix(kind, "turn.") || strings.HasPrefix(kind, "item.")
	if !p.at.bare || !c.accepts(v, known) {
		return false
	}
	switch kind {
	case "thread.started", "turn.started":
		if c.closed && c.latest != "" {
			p.answer(c.latest, true)
			c.latest = ""
		}
		c.closed = false
	case "item.completed":
		if item := v.get("item"); item.get("type").is("agent_message") {
			c.closed = false
			c.say(p, item.get("text").verbatim())
		}
	case "error":
		c.failure = failure{cause: "Codex reported an error", words: v.get("message").text()}
	case "turn.completed":
		c.closed, c.failure = true, failure{}
	case "turn.failed":
		c.closed = true
		p.fail("Codex's turn failed", v.get("error", "message").text())
	}
	return true
}

func (c *codex) finish(p *passage) {
	if !c.closed {
		c.failure = failure{}
	}
	c.end(p, false)
}
