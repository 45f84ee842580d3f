package reply

import (
	"cmp"
	"slices"
	"strings"
)

// readGemini reads the one object of "gemini -o json".
func readGemini(p *passage, v value) bool {
	if !p.at.bare {
		return false
	}
	response := v.get("response")
	isSession := v.get("session_id").exists() && cmp.Or(v.get("error"), v.get("stats"), v.get("warnings")).exists()
	if !response.isString() && !isSession || v.get("type").exists() || isReview(v) {
		return false
	}
	p.failWith(failureOf(v))
	for warning := range v.each("warnings") {
		p.failWith(geminiStop(warning.text()))
	}
	// Ollama's answer has the same key, and its own way to say that it was cut.
	if reason := v.get("done_reason"); v.get("done").isFalse() || reason.filled() && !reason.is("stop") {
		p.fail("the model stopped early", reason.text())
	}
	p.unwrap(v, response.verbatim(), false)
	return true
}

// geminiStop reads a warning, which can be the only sign that the agent was stopped.
func geminiStop(warning string) failure {
	stops := []string{"Loop detected", "Maximum session turns exceeded", "Agent execution stopped", "Agent execution blocked"}
	if slices.ContainsFunc(stops, func(stop string) bool { return strings.Contains(warning, stop) }) {
		return failure{cause: "Gemini stopped early", words: warning}
	}
	return failure{}
}

// geminiStream reads "gemini -o stream-json", whose result can say "success" after an error.
type geminiStream struct {
	stream
	chunks strings.Builder
}

func (g *geminiStream) read(p *passage, v value) bool {
	kind := v.get("type").text()
	known := kind == "init" || kind == "message" && v.get("role").exists() && v.get("content").isString() ||
		kind == "result" && v.get("status").exists() && !isReview(v)
	if !p.at.bare || !g.accepts(v, known) {
		return false
	}
	switch kind {
	case "init", "tool_use":
		g.closed = false
		g.endMessage(p)
	case "message":
		g.closed = false
		if v.get("role").is("assistant") {
			g.chunks.WriteString(v.get("content").verbatim())
		}
	case "error":
		message := v.get("message").text()
		p.failWith(geminiStop(message))
		if !v.get("severity").is("warning") {
			p.fail("Gemini reported an error", message)
		}
	case "result":
		g.closed = true
		p.Duration = milliseconds(v.get("stats", "duration_ms"))
		if problem := v.get("error"); problem.filled() {
			p.failWith(errorFailure(problem))
		} else if status := v.get("status"); v.whole() && !status.is("success") {
			p.fail("Gemini ended with the status "+status.raw(), "")
		}
	}
	return true
}

func (g *geminiStream) endMessage(p *passage) {
	if g.chunks.Len() > 0 {
		g.say(p, g.chunks.String())
		g.chunks.Reset()
	}
}

func (g *geminiStream) finish(p *passage) {
	g.endMessage(p)
	g.end(p, false)
}
