package envelope

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// Claude reads Claude Code's messages: a result alone, or all of them as an array or a stream.
type Claude struct {
	stream
	reported bool            // the main agent has called ReportFindings
	trouble  reading.Failure // the error on the main agent's latest message
}

// Read takes in one message, or an array of them.
func (c *Claude) Read(v jsondoc.Value) bool {
	if !v.IsList() || !v.Any(isClaudeMessage) {
		return c.readMessage(v)
	}
	for message := range v.Children() {
		c.readMessage(message)
	}
	return true
}

// End returns what the messages said.
func (c *Claude) End(hasProse bool) reading.Result {
	if !c.closed {
		c.result.Fail(c.trouble)
	}
	return c.stream.End(hasProse)
}

func isClaudeMessage(v jsondoc.Value) bool {
	switch v.Get("type").Text() {
	case "system":
		return v.Get("subtype").Exists()
	case "result":
		return v.Get("subtype").Exists() || v.Get("is_error").Exists()
	case "assistant", "user":
		return v.Get("message").IsObject()
	}
	return false
}

func (c *Claude) readMessage(v jsondoc.Value) bool {
	if !c.accepts(v, isClaudeMessage(v)) {
		return false
	}
	switch v.Get("type").Text() {
	case "system":
		c.closed = c.closed && !v.Get("subtype").Is("init")
	case "assistant":
		c.readAssistant(v)
	case "result":
		c.readResult(v)
	}
	return true
}

func (c *Claude) readAssistant(v jsondoc.Value) {
	isMain := !v.Get("parent_tool_use_id").Filled()
	if isMain {
		c.closed, c.trouble = false, reading.Failure{}
		if problem := v.Get("error"); problem.Filled() || v.Get("aborted").IsTrue() {
			c.trouble = reading.Failure{Cause: "Claude Code's last message was cut short", Words: problem.Prose(), Provider: reading.IsProviderCode(problem)}
		}
	}
	for block := range v.Get("message").Each("content") {
		text, isReport := block.Get("text").Verbatim(), strings.HasSuffix(block.Get("name").Text(), "ReportFindings")
		if isReport {
			text = block.Get("input").Raw()
		}
		switch {
		case !isMain:
			c.result.Quote(reading.Thinking, text)
		case isReport:
			c.result.Quote(reading.Answer, text)
			c.reported = true
		case block.Get("type").Is("text"):
			c.say(text)
		}
	}
}

func (c *Claude) readResult(v jsondoc.Value) {
	c.closed, c.endsWithAnswer = true, true
	c.result.CostUSD = v.Get("total_cost_usd").Amount()
	c.result.Duration = milliseconds(v.Get("duration_ms"))

	text, output := v.Get("result").Verbatim(), v.Get("structured_output")
	hasOutput := output.Exists() && !output.IsNull()
	c.failure = claudeFailure(v, hasOutput || c.reported)
	c.failure.Cause = cmp.Or(c.failure.Cause, c.trouble.Cause)
	c.failure.Provider = c.failure.Provider || c.trouble.Provider

	if !strings.Contains(text, strings.TrimSpace(c.latest)) {
		c.result.Quote(reading.Remark, c.latest)
	}
	c.latest = ""
	outputRole, textRole := reading.Answer, finalRole(hasOutput || c.reported)
	if c.failure.Cause != "" {
		outputRole, textRole = reading.Thinking, reading.Thinking // A later result may still succeed.
	}
	if hasOutput {
		c.result.Quote(outputRole, cmp.Or(output.Verbatim(), output.Raw()))
	}
	if !hasOutput || !sameJSON(text, output.Raw()) {
		unwrap(&c.result, v, textRole, text)
	}
}

func claudeFailure(v jsondoc.Value, delivered bool) reading.Failure {
	subtype, stop, terminal := v.Get("subtype"), v.Get("stop_reason").Text(), v.Get("terminal_reason").Text()
	f := reading.Failure{Provider: v.Get("api_error_status").Filled() || terminal == "api_error"}
	switch {
	case !v.Whole() && !subtype.Whole():
		return reading.Failure{}
	case !subtype.Is("success"):
		f.Cause, f.Words = "Claude Code ended with "+cmp.Or(subtype.Text(), "no subtype"), v.Get("errors").Prose()
	case v.Get("is_error").Filled() || f.Provider:
		f.Cause, f.Words = "Claude Code reported an error", v.Get("result").Text()
	case terminal != "" && terminal != "completed":
		f.Cause, f.Words = "Claude Code stopped early", terminal
	case stop == "tool_use" && !delivered:
		f.Cause = "Claude Code gave no structured output"
	case !slices.Contains([]string{"", "end_turn", "stop_sequence", "tool_use"}, stop):
		f.Cause, f.Words = "the model stopped early", stop
	}
	return f
}

// sameJSON reports whether two texts differ in white space at most.
func sameJSON(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}
