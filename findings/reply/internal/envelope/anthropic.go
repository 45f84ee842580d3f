package envelope

import (
	"strings"

	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// AnthropicMessage reads the response of Anthropic's Messages API.
func AnthropicMessage(v jsondoc.Value) (r reading.Result, ok bool) {
	if !v.Get("type").Is("message") || !v.Get("role").Is("assistant") || !v.Get("content").IsList() {
		return r, false
	}
	var text strings.Builder
	called := false
	for block := range v.Each("content") {
		text.WriteString(block.Get("text").Verbatim())
		r.Quote(reading.Thinking, block.Get("thinking").Verbatim())
		if block.Get("type").Is("tool_use") { // as in a chat completion, the call must hold the review
			unwrap(&r, block, reading.Answer, block.Get("input").Raw())
			called = true
		}
	}
	if reason := v.Get("stop_reason"); !called || !reason.Is("tool_use") {
		checkStop(&r, v, reason, "end_turn", "stop_sequence")
	}
	unwrap(&r, v, finalRole(called), text.String())
	return r, true
}
