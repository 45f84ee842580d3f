package reply

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings"
)

// readChatCompletion reads the response of OpenAI's chat API, and of the many services that copy it.
func readChatCompletion(p *passage, v value) bool {
	choices := v.get("choices")
	if !p.at.bare || !choices.first().get("message").isObject() && !v.get("object").is("chat.completion") {
		return false
	}
	p.CostUSD = v.get("usage", "cost").amount()
	if problem := cmp.Or(v.get("error"), choices.first().get("error")); problem.filled() {
		p.failWith(errorFailure(problem))
	}
	if !choices.filled() {
		p.unwrap(v, "", false)
	}
	for choice := range v.each("choices") {
		p.readChoice(choice)
	}
	return true
}

func (p *passage) readChoice(choice value) {
	message, reason := choice.get("message"), choice.get("finish_reason")
	called := false
	for call := range message.each("tool_calls") {
		// A review may come as the arguments of a function. Any other call means that the model was not done.
		p.unwrap(call, call.get("function", "arguments").verbatim(), false)
		called = true
	}
	switch refusal := message.get("refusal"); {
	case refusal.filled():
		p.fail("the model refused", refusal.text())
	case !choice.whole(), reason.is("stop"), called && reason.is("tool_calls"):
	case reason.filled():
		p.fail("the model stopped early", reason.text())
	default:
		p.flag(findings.Truncated, "the completion has no finish_reason")
	}

	var text strings.Builder
	text.WriteString(message.get("content").verbatim())
	for part := range message.each("content") {
		text.WriteString(part.get("text").verbatim())
	}
	p.unwrap(choice, text.String(), called)
}
