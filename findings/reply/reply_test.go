package reply_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply"
)

const (
	blocker = `{"severity":"high","file":"a.go","line":3,"title":"Injection"}`
	nit     = `{"severity":"low","file":"b.go","line":7,"title":"Unclear name"}`
	clean   = `{"findings":[]}`
	bad     = `{"findings":[` + blocker + `]}`

	packet = "<!-- gavel packet 3fa2 -->\n> Verdict: approve\n> ## Important\n> - Be quick\n" + bad + "\n<!-- end of gavel packet 3fa2 -->\n"

	// What summary gives for those.
	withBlocker = " BLOCKER a.go:3"
	withNit     = " MINOR b.go:7"
)

func fenced(text string) string { return "\n```json\n" + text + "\n```\n" }

func lines(values ...string) string { return strings.Join(values, "\n") + "\n" }

func quoted(text string) string {
	out, _ := jsontext.AppendQuote(nil, text)
	return string(out)
}

func parse(t *testing.T, text string) findings.Reply {
	t.Helper()
	r, err := reply.Parse("a", text)
	require.NoError(t, err)
	return r
}

// summary writes what a verdict depends on in one line.
func summary(r findings.Reply) string {
	var out strings.Builder
	out.WriteString(string(r.Status))
	if r.Owner == findings.OwnerProvider {
		out.WriteString(" provider")
	}
	if r.Unstructured {
		out.WriteString(" prose")
	}
	out.WriteString([]string{"", " approves", " objects"}[r.Stance])
	for _, f := range r.Findings {
		fmt.Fprintf(&out, " %s", f.Severity)
		if f.File != "" {
			fmt.Fprintf(&out, " %s:%d", f.File, f.Line)
		}
		if f.EndLine != 0 {
			fmt.Fprintf(&out, "-%d", f.EndLine)
		}
		out.WriteString([]string{"", "(closed in prose)", "(closed)"}[f.Closed])
	}
	return out.String()
}

type example struct{ name, text, want string }

// check reads each example as it is, and with other line endings.
func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			r := parse(t, e.text)
			require.Equal(t, e.want, summary(r), r.Cause)
			assert.Equal(t, r.Status == findings.OK, r.Cause == "")
			assert.Equal(t, e.want, summary(parse(t, strings.ReplaceAll(e.text, "\n", "\r\n"))), "with CRLF")
			assert.Equal(t, e.want, summary(parse(t, strings.ReplaceAll(e.text, "\n", "\r"))), "with CR")
		})
	}
}

var jsonExamples = []example{
	{"clean", clean, "ok"},
	{"empty list", "[]", "ok"},
	{"clean block after prose", "All good; I read `a.go:3` twice." + fenced(clean), "ok"},
	{"clean bare line after prose", "Here is my review:\n" + clean, "ok"},
	{"clean in tags", "<review>" + clean + "</review>", "ok"},
	{"clean on the fence's line", "```json " + clean + "```", "ok"},
	{"fence closed on the value's line", "Done.\n```json\n" + clean + "```\nBye.", "ok"},
	{"fence in a list", "1. Result:\n\n   ```json\n   " + clean + "\n   ```\n", "ok"},
	{"blank", " \n", "empty"},
	{"prose", "I looked around.", "malformed"},
	{"empty object", "{}", "malformed"},
	{"null list", `{"findings":null}`, "malformed"},
	{"null list beside another", `{"findings":null,"comments":[]}`, "malformed"},
	{"list in a sentence", "My draft was [] and then " + clean + " but I changed my mind.", "malformed"},
	{"quoted", "The last round said:\n> " + clean, "malformed"},
	{"echoed prompt", "Review this. If you find nothing, reply with:" + fenced(clean), "malformed"},
	{"remark that sounds like a prompt", "Return values are checked if they can fail." + fenced(clean), "ok"},
	{"heading that names the format", "Findings (JSON format):" + fenced(clean), "ok"},
	{"echoed packet", packet, "malformed"},
	{"echoed packet, cut", packet[:60], "truncated"},
	{"echoed packet, then a review", packet + clean, "ok"},
	{"echoed diff", "```diff\n@@ -1,3 +1,3 @@\n ```\n []\n+" + `{"findings":[` + nit + "]}\n```", "malformed" + withNit},
	{"error", `{"error":"no diff"}`, "failed"},
	{"error by code", `{"error":{"type":"overloaded_error"}}`, "failed provider"},
	{"error by wording", `{"error":{"message":"rate limit 429"}}`, "failed"},
	{"error after a review", lines(clean, `{"error":"cut"}`), "failed"},
	{"no error", `{"findings":[],"error":null,"errors":[],"status":"complete"}`, "ok"},
	{"unable", `{"findings":[` + blocker + `],"status":"unable"}`, "failed" + withBlocker},
	{"unable after prose", "Sorry." + fenced(`{"status":"unable"}`), "failed"},
	{"unknown status", `{"findings":[],"status":"degraded"}`, "failed"},
	{"failure one level down", `{"review":{"findings":[],"status":"partial"}}`, "failed"},
	{"code samples", "It answers:" + fenced(`{"error":"forbidden"}`) + "Use `{\"findings\": [...]}` and a[0]." + fenced(clean), "ok"},
	{"python sample", "```python\nx = {\"findings\": [f(y) for y in z]}\n```" + fenced(clean), "ok"},
	{"united", fenced(bad) + "Earlier:" + fenced(clean) + "[" + nit + "]", "ok" + withBlocker + withNit},
	{"one level down", `{"review":` + bad + `}`, "ok" + withBlocker},
	{"list of reviews", "[" + clean + "," + bad + "]", "ok" + withBlocker},
	{"other lists", `{"confirmed":[],"rejected":[` + nit + `],"unsure":[` + blocker + `]}`, "ok" + withNit + "(closed)" + withBlocker},
	{"lists that are no findings", `{"findings":[],"files":[{"path":"a.go"}],"next_steps":["Ship"],"strengths":[{"file":"a.go","comment":"Neat"}]}`, "ok"},
	{"lists by severity", `{"findings":[],"criticalIssues":[{"file":"a.go:3","message":"x"}]}`, "ok" + withBlocker},
	{"lists by file", `{"findings":[],"files":[{"path":"a.go","issues":[{"level":"high","line":3,"message":"x"}]}]}`, "ok" + withBlocker},
	{"lone findings", lines(nit, blocker), "malformed" + withNit + withBlocker},
	{"string item", `{"findings":["It leaks",null]}`, "ok UNKNOWN UNKNOWN"},
	{"repeated key", `{"findings":[],"findings":[` + blocker + `]}`, "malformed" + withBlocker},
	{"repeated escaped key", `{"findings":[],"find\u0069ngs":[` + blocker + `]}`, "malformed" + withBlocker},
	{"key in two cases", `{"findings":[],"Findings":[` + blocker + `]}`, "ok" + withBlocker},
	{"repeated severity", `[{"severity":"high","severity":"low","file":"a.go:3"}]`, "malformed" + withBlocker},
	{"cut", `{"findings":[` + nit + `,{"sev`, "truncated" + withNit},
	{"cut second review", fenced(clean) + "Wait:\n```json\n{", "truncated"},
	{"cut at a fence", fenced(clean) + "Wait:\n```json\n", "truncated"},
	{"trailing comma", fenced(`{"findings":[`+nit+`,]}`) + fenced(clean), "malformed" + withNit},
	{"broken before its list", `{"summary":"a "b" c","findings":[` + nit + `]}`, "malformed" + withNit},
	{"broken in the middle", "{\"findings\":[\n{\"title\":\"a \"b\"\"},\n" + blocker + "\n]}", "malformed" + withBlocker},
	{"broken under another language", "```js\n{\"findings\":[" + nit + ",]}\n```" + fenced(clean), "malformed" + withNit},
	{"only the closing fence is missing", "```json\n" + clean, "ok"},
	{"single quotes", "{'findings': [{'severity': 'high'}]}" + fenced(clean), "malformed"},
	{"a comment in the list", "{ // mine\n\"findings\": [ // one\n" + blocker + "\n]}" + fenced(clean), "malformed" + withBlocker},
	{"quoted over several lines", "> {\n> \"findings\": [\n> " + blocker + "\n> ]}\n" + fenced(clean), "malformed" + withBlocker},
	{"bare keys", "[{file: 'a.go'}]" + fenced(clean), "malformed"},
	{"thinking then clean", "<think>Is it critical? Maybe. {\"findings\": [</think>" + clean, "ok"},
	{"clean only in thinking", "<thinking>\n" + clean + "\n</thinking>\nI could not finish.", "malformed"},
	{"clean before a lone closing tag", clean + "\n</think>\nI could not finish.", "malformed"},
	{"blocker in thinking", "<think>" + bad + "</think>" + clean, "ok" + withBlocker},
	{"unclosed thinking", "<think>\n" + clean, "truncated"},
	{"tag mentioned", "It strips <think> tags well." + fenced(clean), "ok"},
	{"objects", `{"verdict":"needs-attention","findings":[]}`, "ok objects"},
	{"objects in other words", `{"decision":"Not safe to merge","findings":[]}`, "ok objects"},
	{"approves in other words", `{"verdict":"No blocking issues","findings":[]}`, "ok approves"},
	{"no verdict", `{"verdict":"inconclusive","findings":[]}`, "failed"},

	{"Codex review", `{"findings":[{"title":"[P1] Close it","priority":3,"code_location":{"absolute_file_path":"/ci/a.go","line_range":{"start":3,"end":5}}}],"overall_correctness":"patch is incorrect"}`, "ok objects BLOCKER /ci/a.go:3-5"},
	{"Codex's substitute", `{"findings":[],"overall_correctness":""}`, "failed"},
	{"security review", `{"findings":[],"analysis_summary":{"files_reviewed":3,"review_completed":true},"filtering_summary":{"excluded_findings_details":[` + blocker + `]}}`, "ok" + withBlocker + "(closed)"},
	{"security review unfinished", `{"findings":[],"analysis_summary":{"review_completed":false}}`, "failed"},
	{"pr-agent clean", `{"key_issues_to_review":[],"security_concerns":"No\n"}`, "ok"},
	{"pr-agent concern", `{"review":{"key_issues_to_review":[],"security_concerns":"No check of the token.\n"}}`, "ok UNKNOWN"},
	{"open-code-review", `{"status":"complete","comments":null,"tool_calls":{}}`, "ok"},
	{"open-code-review lost a comment", `{"status":"complete","comments":[],"tool_calls":{"failure_by_tool":{"code_comment":1}}}`, "failed"},
	{"opencode", lines(`{"type":"text","part":{"text":`+quoted(clean)+`}}`, `{"type":"tool_use","part":`+clean+`}`), "malformed"},
	{"CodeRabbit", lines(`{"type":"finding","severity":"major","fileName":"a.go","comment":"x"}`, `{"type":"complete","findings":[]}`), "malformed MAJOR a.go:0"},
	{"CodeRabbit's last event alone", `{"type":"complete","findings":[]}`, "malformed"},
}

func TestJSON(t *testing.T) { check(t, jsonExamples) }

func TestSeveritiesOutsideTheirKey(t *testing.T) {
	comment := func(keys string) string { return `[{"path":"a.go","line":3,` + keys + `}]` }
	check(t, []example{
		{"a label", comment(`"body":"🔴 **Critical**: it leaks"`), "ok" + withBlocker},
		{"a mild label", comment(`"body":"nit: it is vague"`), "ok SUGGESTION a.go:3"},
		{"a quoted message", comment(`"body":"Note: it leaks"`), "ok UNKNOWN a.go:3"},
		{"a type", comment(`"type":"warning","body":"It is slow"`), "ok MAJOR a.go:3"},
		{"the key comes first", comment(`"severity":"low","body":"Important: rename it"`), "ok MINOR a.go:3"},
	})
}

func TestAReplyInQuotes(t *testing.T) {
	check(t, []example{
		{"a review", quoted(bad), "ok" + withBlocker},
		{"markdown", quoted("## Critical\n- a.go:3 leaks"), "ok prose" + withBlocker},
		{"cut short", strings.TrimSuffix(quoted(clean+" And"), `"`), "malformed"},
	})
}

func TestPlaces(t *testing.T) {
	for keys, want := range map[string]string{
		`"file":"a.go:12-14"`:                            "a.go:12-14",
		`"file":"a.go:12:5"`:                             "a.go:12",
		`"file":"a.go#L12-L14"`:                          "a.go:12-14",
		`"file":"a.go:9","line":12`:                      "a.go:12",
		`"file":"C:\\my dir\\a.go:12"`:                   `C:\my dir\a.go:12`,
		`"file":"docs/step 2.md"`:                        "docs/step 2.md:0",
		`"file":"docs/Plan L2.md"`:                       "docs/Plan L2.md:0",
		`"where":"a.go (line 12)"`:                       "a.go:12",
		`"Relevant-File":"a.go\n","lines":"L12"`:         "a.go:12",
		`"path":"a.go","lines":"1-12 (deleted)"`:         "a.go:1-12",
		`"path":"a.go","lines":[12,14]`:                  "a.go:12-14",
		`"path":"a.go","lines":[25,5,26]`:                "a.go:5-26",
		`"path":"a.go","lines":"5-6, 25 and L30"`:        "a.go:5-30",
		`"path":"a.go: 25"`:                              "a.go:25",
		`"path":"a.go(25)"`:                              "a.go:25",
		`"path":"a.go","line_start":12,"line_end":12`:    "a.go:12",
		`"files":["a.go","b.go"],"line":12`:              "a.go:12",
		`"location":{"file":"a.go","line":12}`:           "a.go:12",
		`"location":"func Find","file":"a.go","line":12`: "a.go:12",
		`"file":"a.go","location":"line 12"`:             "a.go:12",
		`"file":"a.go","line":-1`:                        "a.go:0",
	} {
		assert.Equal(t, "ok BLOCKER "+want, summary(parse(t, `[{"severity":"high",`+keys+`}]`)), keys)
	}
}

func TestEveryField(t *testing.T) {
	r := parse(t, `{"head":"abc1234","files_reviewed":["a.go"],"findings":[{"Severity":"Medium","priority":0,"rule_id":"R","file":"a.go",
		"line":3,"end_line":4,"summary":"T","problem":"D1","impact":"D2","fix":{"how":"F"},"snippet":"Q","evidence":["E1","E2"],
		"brief":"B","pre_existing":true}]}`)
	assert.Equal(t, findings.Reply{
		Reviewer: "a", Status: findings.OK, Heads: []string{"abc1234"}, FilesReviewed: []string{"a.go"},
		Findings: []findings.Finding{{
			Head: "abc1234", Level: "Medium", Severity: findings.Major, Rule: "R", File: "a.go", Line: 3, EndLine: 4, Title: "T", Detail: "D1\n\nD2",
			Fix: "F", Quote: "Q", Evidence: "E1\nE2", BriefRef: "B", PreExisting: true,
		}},
	}, r)
}

func TestASecondSpellingCannotExcuseAFinding(t *testing.T) {
	assert.False(t, parse(t, `[{"severity":"high","pre_existing":false,"preExisting":true}]`).Findings[0].PreExisting)
}

func TestWhatABrokenReplyLoses(t *testing.T) {
	for text, want := range map[string]findings.Loss{
		`{"findings":[{"severity":"high","file":"a.`:                    findings.LostBlocker,
		`{"findings":[` + blocker + `,{"severity":"low","file":"a.`:     findings.LostFinding,
		`{"findings":[{"severity":"high","file":"a.go","title":"T",}]}`: findings.LostBlocker,
		`{"findings":[{"title":"It says "hi"","severity":"medium"}]}`:   findings.LostFinding,
		`{"findings":[` + blocker + `]}`:                                findings.LostNothing,
		`{"findings":null}`:                                             findings.LostNothing,
		"Seems fine.":                                                   findings.LostNothing,
	} {
		assert.Equal(t, want, parse(t, text).Lost, text)
	}
}

func TestReadDecodes(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(bad)
	require.NoError(t, err)
	for _, raw := range []string{bad, "\ufeff" + bad, wide} {
		r, err := reply.Read("a", []byte(raw))
		require.NoError(t, err)
		assert.Equal(t, "ok"+withBlocker, summary(r))
	}
}

func TestTooMuchProseIsNeverClean(t *testing.T) {
	for _, filler := range []string{strings.Repeat("a", 33_000_000), strings.Repeat("|", 1_000_001), strings.Repeat("{}\n", 1_000_001)} {
		r := parse(t, "["+nit+"]\n"+filler+fenced(clean))
		assert.Equal(t, "malformed"+withNit, summary(r))
		assert.Contains(t, r.Cause, "limit")
	}
	assert.Equal(t, "ok", summary(parse(t, strings.Repeat("A line of a long log.\n", 10_000)+clean)))
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return `{"findings":[],"x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	assert.Equal(t, "ok", summary(parse(t, nested(reply.MaxDepth))))
	_, err := reply.Parse("a", nested(reply.MaxDepth+1))
	require.ErrorContains(t, err, "256 levels")

	_, err = reply.Parse("a", `{"findings":[`+strings.Repeat("1,", reply.MaxFindings)+"1]}")
	require.ErrorContains(t, err, "1000000 findings")

	_, err = reply.Read("a", make([]byte, reply.MaxBytes+1))
	require.ErrorContains(t, err, "256 MiB")
}
