package reply

import (
	"cmp"
	"strings"
)

// claude reads Claude Code's messages: a result alone, or all of them as an array or a stream.
type claude struct {
	stream
	reported bool    // the main agent has called ReportFindings
	trouble  failure // the error on the main agent's latest message
}

func (c *claude) read(p *passage, v value) bool {
	if !p.at.bare {
		return false
	}
	if !v.isList() {
		return c.readMessage(p, v)
	}
	if !anyChild(v, isClaudeMessage) {
		return false
	}
	for message := range v.children() {
		c.readMessage(p, message)
	}
	return true
}

func isClaudeMessage(v value) bool {
	switch v.get("type").text() {
	case "system":
		return v.get("subtype").exists()
	case "result":
		return v.get("subtype").exists() || v.get("is_error").exists()
	case "assistant", "user":
		return v.get("message").isObject()
	}
	return false
}

func (c *claude) readMessage(p *passage, v value) bool {
	if !c.accepts(v, isClaudeMessage(v)) {
		return false
	}
	switch v.get("type").text() {
	case "system":
		c.closed = c.closed && !v.get("subtype").is("init")
	case "assistant":
		c.readAssistant(p, v)
	case "result":
		c.readResult(p, v)
	}
	return true
}

func (c *claude) readAssistant(p *passage, v value) {
	isMain := !v.get("parent_tool_use_id").filled()
	if isMain {
		c.closed, c.trouble = false, failure{}
		if problem := v.get("error"); problem.filled() || v.get("aborted").isTrue() {
			c.trouble = failure{"Claude Code's last message was cut short", problem.prose(), isProviderCode(problem)}
		}
	}
	for block := range v.get("message").each("content") {
		switch input := block.get("input").raw(); {
		case block.get("type").is("text") && isMain:
			c.say(p, block.get("text").verbatim())
		case !strings.HasSuffix(block.get("name").text(), "ReportFindings"):
		case isMain:
			p.answer(input, false)
			c.reported = true
		default:
			p.draft(input)
		}
	}
}

func (c *claude) readResult(p *passage, v value) {
	c.closed = true
	p.CostUSD = v.get("total_cost_usd").amount()
	p.Duration = milliseconds(v.get("duration_ms"))

	text, output := v.get("result").verbatim(), v.get("structured_output")
	hasOutput := output.exists() && !output.isNull()
	c.failure = claudeFailure(v, hasOutput || c.reported)
	c.failure.cause = cmp.Or(c.failure.cause, c.trouble.cause)
	c.failure.provider = c.failure.provider || c.trouble.provider

	if !strings.Contains(text, strings.TrimSpace(c.latest)) {
		p.draft(c.latest)
	}
	c.latest = ""
	read := func() {
		if hasOutput {
			p.answer(cmp.Or(output.verbatim(), output.raw()), false)
		}
		if !hasOutput || !sameJSON(text, output.raw()) {
			p.unwrap(v, text, hasOutput || c.reported)
		}
	}
	if c.failure.cause != "" {
		p.tentatively(read) // A later result may still succeed.
	} else {
		read()
	}
}

func claudeFailure(v value, delivered bool) failure {
	subtype, stop, terminal := v.get("subtype"), v.get("stop_reason").text(), v.get("terminal_reason").text()
	f := failure{provider: v.get("api_error_status").filled() || terminal == "api_error"}
	switch {
	case !subtype.is("success"):
		f.cause, f.words = "Claude Code ended with "+cmp.Or(subtype.text(), "no subtype"), v.get("errors").prose()
	case v.get("is_error").filled() || f.provider:
		f.cause, f.words = "Claude Code reported an error", v.get("result").text()
	case terminal != "" && terminal != "completed":
		f.cause, f.words = "Claude Code stopped early", terminal
	case stop == "tool_use" && !delivered:
		f.cause = "Claude Code gave no structured output"
	case stop != "" && stop != "end_turn" && stop != "stop_sequence" && stop != "tool_use":
		f.cause, f.words = "the model stopped early", stop
	}
	if !v.whole() && !subtype.whole() {
		return failure{}
	}
	return f
}

func (c *claude) finish(p *passage) {
	if c.begun && !c.closed {
		p.failWith(c.trouble)
	}
	c.end(p, c.closed || c.latest == "")
}

// sameJSON reports whether two texts differ in white space at most.
func sameJSON(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}
