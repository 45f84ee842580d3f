package reply_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/findings"
)

const (
	at         = `"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go"},"region":{"startLine":3}}}]`
	diagnostic = `{"message":"x","severity":"ERROR","location":{"path":"a.go","range":{"start":{"line":3}}}}`
	lintIssue  = `{"FromLinter":"errcheck","Text":"x","Severity":"","Pos":{"Filename":"a.go","Line":3}}`

	sarifTool = `"tool":{"driver":{"rules":[{"id":"E","defaultConfiguration":{"level":"error"},"messageStrings":{"m":{"text":"{0} is {{bad}}"}}},
		{"id":"S","properties":{"security-severity":"7.0"}},{"id":"L","properties":{"security-severity":"LOW"}}]},
		"extensions":[{"rules":[{"id":"N","defaultConfiguration":{"level":"note"}}]}]}`
)

// sarif puts the results before the tables that they refer to.
func sarif(results, more string) string {
	return `{"runs":[{"results":[` + results + `],` + sarifTool + more + `}],"version":"2.1.0"}`
}

var analyzerExamples = []example{
	{"clean", sarif("", `,"invocations":[{"executionSuccessful":true}]`), "ok"},
	{"level", sarif(`{"level":"error",`+at+`}`, ""), "ok" + withBlocker},
	{"default levels", sarif(`{"ruleId":"E"},{"ruleIndex":0},{"ruleId":"E/sub"},{"ruleId":"?"},{"rule":{"index":0,"toolComponent":{"index":0}}}`, ""), "ok BLOCKER BLOCKER BLOCKER MAJOR MINOR"},
	{"security severity", sarif(`{"ruleId":"S","level":"note"},{"ruleId":"L","level":"error"}`, ""), "ok BLOCKER BLOCKER"},
	{"a result's score cannot lower its rule's", sarif(`{"ruleId":"S","properties":{"security-severity":"1"}}`, ""), "ok BLOCKER"},
	{"override", sarif(`{"ruleId":"E"}`, `,"invocations":[{"ruleConfigurationOverrides":[{"descriptor":{"index":0},"configuration":{"level":"note"}}]}]`), "ok MINOR"},
	{"kinds", sarif(`{"kind":"pass"},{"baselineState":"absent"},{"kind":"review"}`, ""), "ok SUGGESTION"},
	{"bases", sarif(`{"locations":[{"physicalLocation":{"artifactLocation":{"index":0}}}]}`,
		`,"artifacts":[{"location":{"uri":"a.go","uriBaseId":"SRC"}}],"originalUriBaseIds":{"SRC":{"uri":"src/","uriBaseId":"ROOT"},"ROOT":{}}`), "ok MAJOR src/a.go:0"},
	{"failed run", sarif("", `,"invocations":[{"executionSuccessful":false}]`), "failed"},
	{"error notification", sarif("", `,"invocations":[{"toolExecutionNotifications":[{"level":"error"}]}]`), "failed"},
	{"no results", `{"version":"2.1.0","runs":[{"tool":{}}]}`, "failed"},
	{"null runs", `{"version":"2.1.0","runs":null}`, "failed"},
	{"no runs", `{"version":"2.1.0","runs":[]}`, "malformed"},
	{"repeated results", sarif("", `,"Results":[{"level":"error"}]`), "malformed BLOCKER"},
	{"cut", `{"version":"2.1.0","runs":[{"results":[{"level":"error",` + at + `},{"le`, "truncated" + withBlocker},
	{"rdjson", `{"diagnostics":[` + diagnostic + `,{"message":"y"},{"message":"z","severity":3}],"severity":"WARNING"}`, "ok" + withBlocker + " MAJOR SUGGESTION"},
	{"rdjson clean", `{"source":{"name":"vet"},"diagnostics":[]}`, "ok"},
	{"rdjsonl with a field of its tool's own", `{"fingerprint":"9c",` + diagnostic[1:], "ok" + withBlocker},
	{"rdjsonl", lines(diagnostic, "", `{"message":"y"}`), "ok" + withBlocker + " UNKNOWN"},
	{"rdjsonl cut", diagnostic + "\n" + diagnostic[:30], "truncated" + withBlocker},
	{"rdjsonl with a broken line", lines(diagnostic, `{"message":oops}`, diagnostic), "malformed" + withBlocker + withBlocker},
	{"rdjsonl then a crash", lines(diagnostic, "panic: nil map"), "malformed" + withBlocker},
	{"golangci-lint", `{"Issues":[` + lintIssue + `],"Report":{}}` + "\n1 issues:\n* errcheck: 1\n", "ok MAJOR a.go:3"},
	{"golangci-lint clean", `{"Issues":[],"Report":{"Linters":[]}}` + "\n0 issues.\n", "ok"},
	{"golangci-lint error", `{"Issues":[],"Report":{"Error":"typechecking error"}}`, "failed"},
}

func TestAnalyzers(t *testing.T) {
	check(t, analyzerExamples)
	for _, e := range analyzerExamples {
		assert.True(t, parse(t, e.text).Analyzer, e.name)
	}
	assert.False(t, parse(t, lines(sarif("", ""), bad)).Analyzer, "a model's findings get no allowance")
}

func TestSARIFResult(t *testing.T) {
	r := parse(t, sarif(`{"ruleId":"E","message":{"id":"m","arguments":["q"]},"baselineState":"unchanged","suppressions":[{"kind":"inSource"}],
		"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go"},"region":{"startLine":3,"endLine":5,"snippet":{"text":"q := 1"}}}}]},
		{"suppressions":[{"kind":"external","status":"rejected"}]}`, ""))
	assert.Equal(t, []findings.Finding{{
		Level: "error", Severity: findings.Blocker, Rule: "E", File: "a.go", Line: 3, EndLine: 5, Detail: "q is {bad}",
		Evidence: "q := 1", PreExisting: true, Suppression: findings.SuppressedInSource,
	}, {Level: "warning", Severity: findings.Major}}, r.Findings)
}
