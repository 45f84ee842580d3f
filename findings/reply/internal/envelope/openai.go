package envelope

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// ChatCompletion reads the response of OpenAI's chat API, and of the many services that copy it.
func ChatCompletion(v jsondoc.Value) (r reading.Result, ok bool) {
	choices := v.Get("choices")
	if !choices.First().Get("message").IsObject() && !v.Get("object").Is("chat.completion") {
		return r, false
	}
	r.CostUSD = v.Get("usage", "cost").Amount()
	r.Fail(reading.ErrorIn(cmp.Or(v.Get("error"), choices.First().Get("error"))))
	if !choices.Filled() {
		unwrap(&r, v, reading.Answer, "")
	}
	for choice := range v.Each("choices") {
		readChoice(&r, choice)
	}
	return r, true
}

func readChoice(r *reading.Result, choice jsondoc.Value) {
	message, reason := choice.Get("message"), choice.Get("finish_reason")
	called := false
	for call := range message.Each("tool_calls") {
		// A review may come as the arguments of a function. Any other call means that the model was not done.
		unwrap(r, call, reading.Answer, call.Get("function", "arguments").Verbatim())
		called = true
	}
	if refusal := message.Get("refusal"); refusal.Filled() {
		r.Fail(reading.Failure{Cause: "the model refused", Words: refusal.Text()})
	}
	if !called || !reason.Is("tool_calls") {
		checkStop(r, choice, reason, "stop")
	}

	var text strings.Builder
	text.WriteString(message.Get("content").Verbatim())
	for part := range message.Each("content") {
		text.WriteString(part.Get("text").Verbatim())
	}
	unwrap(r, choice, finalRole(called), text.String())
}
