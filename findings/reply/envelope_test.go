package reply_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const claudeInit = `{"type":"system","subtype":"init"}`

func claudeResult(text, more string) string {
	return `{"type":"result","subtype":"success","result":` + quoted(text) + more + `}`
}

func claudeSays(block string) string {
	return `{"type":"assistant","message":{"content":[` + block + `]}}`
}

func textBlock(text string) string { return `{"type":"text","text":` + quoted(text) + `}` }

func codexSays(text string) string {
	return `{"type":"item.completed","item":{"type":"agent_message","text":` + quoted(text) + `}}`
}

func geminiSays(text string) string {
	return `{"type":"message","role":"assistant","delta":true,"content":` + quoted(text) + `}`
}

func completion(text, reason string) string {
	return `{"choices":[{"message":{"content":` + quoted(text) + `},"finish_reason":` + reason + `}]}`
}

func anthropicMessage(blocks, reason string) string {
	return `{"type":"message","role":"assistant","content":[` + blocks + `],"stop_reason":` + reason + `}`
}

const (
	codexStart, codexEnd   = `{"type":"turn.started"}`, `{"type":"turn.completed"}`
	geminiStart, geminiEnd = `{"type":"init"}`, `{"type":"result","status":"success"}`
)

var envelopeExamples = []example{
	{"Claude", claudeResult("Found one."+fenced(bad), ""), "ok" + withBlocker},
	{"Claude after a notice", "npm warn: old version\n" + claudeResult(clean, ""), "ok"},
	{"Claude in markdown", claudeResult("## Critical\n- a.go:3 leaks", ""), "ok prose" + withBlocker},
	{"Claude with no answer", claudeResult("", ""), "empty"},
	{"Claude with prose only", claudeResult("Seems fine", ""), "malformed"},
	{"Claude's structured output", claudeResult("Done.", `,"stop_reason":"tool_use","structured_output":`+clean), "ok"},
	{"Claude's structured output twice", claudeResult(bad, `,"structured_output":`+bad), "ok" + withBlocker},
	{"Claude's structured output missing", claudeResult("", `,"stop_reason":"tool_use"`), "failed"},
	{"Claude's error under success", claudeResult(clean, `,"is_error":true`), "failed"},
	{"Claude signed out", claudeResult("Sign in", `,"is_error":true,"api_error_status":401`), "failed provider"},
	{"Claude out of tokens", claudeResult(bad, `,"stop_reason":"max_tokens"`), "failed" + withBlocker},
	{"Claude stopped by a hook", claudeResult(clean, `,"terminal_reason":"hook_stopped"`), "failed"},
	{"Claude out of turns", `{"type":"result","subtype":"error_max_turns"}`, "failed"},
	{"Claude's array", "[" + claudeInit + "," + claudeSays(textBlock(bad)) + "," + claudeResult(bad, "") + "]", "ok" + withBlocker},
	{"Claude's stream", lines(claudeInit, `{"type":"rate_limit_event"}`, claudeResult(clean, ""), `{"type":"system","subtype":"hook"}`), "ok"},
	{"Claude's stream stops", lines(claudeInit, claudeSays(textBlock(bad))), "truncated" + withBlocker},
	{"Claude's tool results", lines(claudeInit, `{"type":"user","message":{},"tool_use_result":`+bad+`}`, claudeResult(clean, "")), "ok"},
	{"ReportFindings", lines(claudeSays(`{"type":"tool_use","name":"ReportFindings","input":`+bad+`}`), claudeResult("Reported.", "")), "ok" + withBlocker},
	{"Codex", lines(codexStart, `{"type":"error","message":"Reconnecting"}`, codexSays("Reading."), codexSays(clean), codexEnd), "ok"},
	{"unknown events first", lines(`{"type":"hello"}`, `{"type":"error","message":"Reconnecting"}`, codexSays(clean), codexEnd), "ok"},
	{"Codex stops", lines(codexStart, codexSays(clean)), "truncated"},
	{"Codex fails", lines(codexSays(clean), `{"type":"turn.failed","error":{"message":"quota"}}`), "failed"},
	{"Codex is silent", lines(codexStart, codexEnd), "empty"},
	{"Codex's draft is no answer", lines(codexSays(clean), codexSays("I gave up."), codexEnd), "malformed"},
	{"Codex's earlier finding", lines(codexSays(bad), codexSays(clean), codexEnd), "ok" + withBlocker},
	{"Gemini", "Loaded cached credentials.\n" + `{"response":` + quoted(clean) + `,"warnings":["Slow tool"]}`, "ok"},
	{"Gemini loops", `{"response":` + quoted(clean) + `,"warnings":["Loop detected, stopping"]}`, "failed"},
	{"Gemini signed out", `[ERROR] {"session_id":"s","error":{"type":"Error","code":41}}`, "failed provider"},
	{"Gemini's error alone", `[ERROR] {"error":{"code":41}}`, "failed provider"},
	{"Gemini's stream", lines(geminiStart, geminiSays(bad[:20]), geminiSays(bad[20:]), geminiEnd), "ok" + withBlocker},
	{"Gemini's success after an error", lines(geminiStart, geminiSays(clean), `{"type":"error","severity":"error"}`, geminiEnd), "failed"},
	{"Gemini's stream stops", lines(geminiStart, geminiSays(clean)), "truncated"},
	{"message", anthropicMessage(textBlock(clean), `"end_turn"`), "ok"},
	{"message that thinks", anthropicMessage(`{"type":"thinking","thinking":`+quoted(bad)+`},`+textBlock(clean), `"end_turn"`), "ok" + withBlocker},
	{"message with a call", anthropicMessage(`{"type":"tool_use","input":`+bad+`}`, `"tool_use"`), "ok" + withBlocker},
	{"message with another call", anthropicMessage(textBlock(clean)+`,{"type":"tool_use","input":{"path":"a.go"}}`, `"tool_use"`), "malformed"},
	{"message out of tokens", anthropicMessage(textBlock(clean), `"max_tokens"`), "failed"},
	{"message unfinished", anthropicMessage(textBlock(clean), "null"), "truncated"},
	{"completion", completion(clean, `"stop"`), "ok"},
	{"completion out of tokens", completion(clean, `"length"`), "failed"},
	{"completion unfinished", completion(clean, "null"), "truncated"},
	{"envelope as a sample", "It prints:" + fenced(claudeResult("", `,"is_error":true`)) + fenced(clean), "ok"},
}

func TestEnvelopes(t *testing.T) { check(t, envelopeExamples) }

func TestCostAndDuration(t *testing.T) {
	r := parse(t, claudeResult(clean, `,"total_cost_usd":0.25,"duration_ms":1500`))
	assert.InDelta(t, 0.25, r.CostUSD, 0)
	assert.Equal(t, 1500*time.Millisecond, r.Duration)
}
