package reply_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/findings"
)

const (
	at         = `"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go"},"region":{"startLine":3}}}]`
	diagnostic = `{"message":"x","severity":"ERROR","location":{"path":"a.go","range":{"start":{"line":3}}}}`
	ruffLine   = `{"code":"F401","filename":"a.go","message":"x","location":{"row":3}}`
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
	{"ruff's lines", lines(ruffLine, ruffLine), "ok" + withBlocker + withBlocker},
	{"Code Climate's positions", `[{"check_name":"c","severity":"minor","location":{"path":"b.go","positions":{"begin":{"line":7}}}},3]`, "ok" + withNit + " UNKNOWN"},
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

// The files are what the programs wrote about tiny projects, cut to their first findings.
func TestReportsOfRealTools(t *testing.T) {
	const dir = " /home/ci/shop/"
	for name, want := range map[string]string{
		"ruff.json":                         "ok BLOCKER" + dir + "new.py:1 BLOCKER" + dir + "new.py:5 BLOCKER" + dir + "notebook.ipynb:2",
		"ruff.gitlab.json":                  "ok MAJOR new.py:1",
		"ruff-broken.json":                  "failed BLOCKER" + dir + "new.py:1",
		"ruff-no-file.rdjson":               "failed MAJOR" + dir + "nothing.py:1",
		"eslint.json":                       "ok MAJOR" + dir + "new.js:1 BLOCKER" + dir + "new.js:1 BLOCKER" + dir + "new.js:3",
		"eslint-broken.json":                "failed BLOCKER" + dir + "new.js:1",
		"eslint-clean.json":                 "ok",
		"gitleaks.json":                     "ok BLOCKER new.py:1",
		"gitleaks-git.sarif":                "ok BLOCKER old.py:1",
		"golangci-broken.sarif":             "failed BLOCKER a_old.go:1",
		"golangci-broken.code-climate.json": "failed BLOCKER a_old.go:1",
		"golangci-capped.sarif":             "ok BLOCKER a_old.go:7 BLOCKER a_old.go:8 BLOCKER a_old.go:9",
	} {
		text, err := os.ReadFile("testdata/analyzers/" + name)
		require.NoError(t, err)
		r := parse(t, string(text))
		assert.Equal(t, want, summary(r), name)
		assert.True(t, r.Analyzer, name)
		assert.Empty(t, r.Loose, name)
		assert.Equal(t, name == "golangci-capped.sarif", r.Partial != nil, name)
		for i, f := range r.Findings {
			assert.Equal(t, strings.HasPrefix(name, "gitleaks"), f.Secret, name)
			assert.Equal(t, name == "gitleaks-git.sarif" || name == "ruff-no-file.rdjson", f.LineUnsure, name)
			assert.Equal(t, name == "eslint.json" && i == 2, f.Suppression == findings.SuppressedInSource, name)
		}
	}
}

func TestAnAnalyzerThatCouldNotRun(t *testing.T) {
	check(t, []example{
		{"a linter", `{"Issues":[],"Report":{"Warnings":[{"Tag":"runner","Text":"Can't run linter unused"}]}}`, "failed"},
		{"a mere warning", `{"Issues":[],"Report":{"Warnings":[{"Text":"The linter 'wsl' is deprecated"}]}}`, "ok"},
		{"gosec", `{"Golang errors":{"a.go":[{"error":"could not import"}]},"Issues":[]}`, "failed"},
		{"gosec that ran", `{"Golang errors":{},"Issues":[{"severity":"HIGH","file":"a.go","line":"3-4","details":"x"}]}`, "ok BLOCKER a.go:3-4"},
	})
}

func TestSignsOfAPartialReport(t *testing.T) {
	golangci := func(count int, text string) string {
		var issues []string
		for i := range count {
			issues = append(issues, `{"FromLinter":"unused","Text":"`+strings.ReplaceAll(text, "N", fmt.Sprint(i))+`"}`)
		}
		return `{"Issues":[` + strings.Join(issues, ",") + `],"Report":{}}`
	}
	for text, want := range map[string][]string{
		golangci(2, "x"): nil, golangci(3, "x"): {"max-same-issues"}, golangci(4, "x"): nil,
		golangci(49, "N"): nil, golangci(50, "N"): {"max-issues-per-linter"}, golangci(51, "N"): nil,
		diagnostic: {""}, `{"diagnostics":[` + diagnostic + `]}`: nil,
	} {
		var options []string
		for _, sign := range parse(t, text).Partial {
			options = append(options, sign.Option)
		}
		assert.Equal(t, want, options, text)
	}
}

func TestTheRevisionOfAReportIsItsHead(t *testing.T) {
	for _, text := range []string{
		sarif("", `,"versionControlProvenance":[{"revisionId":"c0ffee0"}]`), `{"commit":"c0ffee0","diagnostics":[]}`, `{"commit":"c0ffee0","findings":[]}`,
	} {
		assert.Equal(t, []string{"c0ffee0"}, parse(t, text).Heads, text)
	}
	assert.Empty(t, parse(t, `{"commit":"Add refunds","findings":[]}`).Heads)
}

func TestWhatSARIFSaysOfAPlace(t *testing.T) {
	place := func(file, region string) string {
		return `{"physicalLocation":{"artifactLocation":{"uri":"` + file + `"},"region":{` + region + `}}}`
	}
	first := func(result, more string) findings.Finding { return parse(t, sarif(result, more)).Findings[0] }
	traced := first(`{"locations":[`+place("a", `"startLine":1`)+`,`+place("b", `"startLine":2`)+`],"relatedLocations":[`+place("c", "")+`],
		"codeFlows":[{"threadFlows":[{"locations":[{"location":`+place("d", `"startLine":4`)+`},{"index":0}]}]}]}`,
		`,"threadFlowLocations":[{"location":`+place("e", `"startLine":5`)+`}]`)
	assert.Equal(t, []findings.Place{{File: "b", Line: 2}, {File: "c"}, {File: "d", Line: 4}, {File: "e", Line: 5}}, traced.Trace.Places)
	assert.False(t, traced.LineUnsure || traced.New || traced.Secret)
	assert.True(t, first(`{"locations":[`+place("a", `"startLine":1,"startColumn":1,"endLine":1,"endColumn":1`)+`]}`, "").LineUnsure)
	assert.False(t, first(`{"locations":[`+place("a", `"startLine":1,"startColumn":1,"endLine":1,"endColumn":9`)+`]}`, "").LineUnsure)
	assert.True(t, first(`{"baselineState":"new"}`, "").New)
	for _, tag := range []string{"secret", "CWE-798: Use of Hard-coded Credentials", "external/cwe/cwe-798"} {
		assert.True(t, first(`{"properties":{"tags":["security","`+tag+`"]}}`, "").Secret, tag)
	}
}

func TestGosecsTrackedSuppressions(t *testing.T) {
	r := parse(t, `{"Golang errors":{},"Issues":[
		{"severity":"MEDIUM","file":"a.go","line":"3","details":"x","nosec":false,"suppressions":[{"kind":"inSource","justification":"fine"}]},
		{"severity":"MEDIUM","file":"a.go","line":"4","details":"x","nosec":false,"suppressions":null}]}`)
	require.Len(t, r.Findings, 2)
	assert.Equal(t, findings.SuppressedInSource, r.Findings[0].Suppression)
	assert.Equal(t, findings.NotSuppressed, r.Findings[1].Suppression)
}
