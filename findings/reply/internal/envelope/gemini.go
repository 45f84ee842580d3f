package envelope

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/jsonreview"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/internal/words"
)

// Gemini reads the one object of "gemini -o json", and Ollama's, which has the same key.
func Gemini(v jsondoc.Value) (r reading.Result, ok bool) {
	response := v.Get("response")
	isSession := v.Get("session_id").Exists() && cmp.Or(v.Get("error"), v.Get("stats"), v.Get("warnings")).Exists()
	if looksRight := response.IsString() || isSession; !looksRight || v.Get("type").Exists() || jsonreview.HasFindings(v) {
		return r, false
	}
	r.Fail(jsonreview.FailureOf(v))
	for warning := range v.Each("warnings") {
		r.Fail(geminiStop(warning.Text()))
	}
	if reason := v.Get("done_reason"); v.Get("done").IsFalse() || reason.Filled() && !reason.Is("stop") {
		r.Fail(reading.Failure{Cause: "the model stopped early", Words: reason.Text()})
	}
	unwrap(&r, v, reading.Answer, response.Verbatim())
	return r, true
}

// geminiStop reads a warning, which can be the only sign that the agent was stopped.
func geminiStop(warning string) reading.Failure {
	if words.ContainsAny(warning, "Loop detected", "Maximum session turns exceeded", "Agent execution stopped", "Agent execution blocked") {
		return reading.Failure{Cause: "Gemini stopped early", Words: warning}
	}
	return reading.Failure{}
}

// GeminiStream reads "gemini -o stream-json", whose result can say "success" after an error.
type GeminiStream struct {
	stream
	chunks strings.Builder
}

func isGeminiEvent(v jsondoc.Value) bool {
	switch v.Get("type").Text() {
	case "init":
		return true
	case "message":
		return v.Get("role").Exists() && v.Get("content").IsString()
	case "result":
		return v.Get("status").Exists() && !jsonreview.HasFindings(v)
	}
	return false
}

// Read takes in one event.
func (g *GeminiStream) Read(v jsondoc.Value) bool {
	if !g.accepts(v, isGeminiEvent(v)) {
		return false
	}
	switch v.Get("type").Text() {
	case "init", "tool_use":
		g.closed = false
		g.endMessage()
	case "message":
		g.closed = false
		if v.Get("role").Is("assistant") {
			g.chunks.WriteString(v.Get("content").Verbatim())
		}
	case "error":
		message := v.Get("message").Text()
		g.result.Fail(geminiStop(message))
		if !v.Get("severity").Is("warning") {
			g.result.Fail(reading.Failure{Cause: "Gemini reported an error", Words: message})
		}
	case "result":
		g.closed = true
		g.result.Duration = milliseconds(v.Get("stats", "duration_ms"))
		g.result.Fail(reading.ErrorIn(v.Get("error")))
		if status := v.Get("status"); v.Whole() && !status.Is("success") {
			g.result.Fail(reading.Failure{Cause: "Gemini ended with the status " + status.Raw()})
		}
	}
	return true
}

func (g *GeminiStream) endMessage() {
	if g.chunks.Len() > 0 {
		g.say(g.chunks.String())
		g.chunks.Reset()
	}
}

// End returns what the events said.
func (g *GeminiStream) End(hasProse bool) reading.Result {
	g.endMessage()
	return g.stream.End(hasProse)
}
