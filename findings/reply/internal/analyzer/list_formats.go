package analyzer

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// listFormats has a row for each tool's own JSON. Code Climate's format is also GitLab's, for Code Quality.
var listFormats = [...]listFormat{{
	tool: "golangci-lint", under: "Issues", report: golangciReport, marks: []keys{{"FromLinter"}},
	rule: keys{"FromLinter"}, file: keys{"Pos", "Filename"}, line: keys{"Pos", "Line"}, endLine: keys{"LineRange", "To"},
	column: keys{"Pos", "Column"}, detail: keys{"Text"}, severity: keys{"Severity"},
	refine: func(f *findings.Finding, issue jsondoc.Value) { f.Evidence = issue.Get("SourceLines").Prose() },
}, {
	tool: "gosec", under: "Issues", report: gosecReport,
	rule: keys{"rule_id"}, file: keys{"file"}, column: keys{"column"}, detail: keys{"details"}, severity: keys{"severity"},
	refine: func(f *findings.Finding, issue jsondoc.Value) {
		f.Line, f.EndLine = place.Lines(issue.Get("line").Text())
		f.Suppression = suppressionOf(issue) // -track-suppressions lists them as SARIF does
		if issue.Get("nosec").IsTrue() {
			f.Suppression = findings.SuppressedInSource
		}
	},
}, {
	tool: "gitleaks", marks: []keys{{"RuleID"}, {"Secret"}},
	rule: keys{"RuleID"}, file: keys{"File"}, line: keys{"StartLine"}, endLine: keys{"EndLine"}, detail: keys{"Description"},
	refine: func(f *findings.Finding, leak jsondoc.Value) {
		f.Detail = cmp.Or(f.Detail, "A secret was found.")
		f.Evidence = reading.Paragraphs(leak.Get("Secret").Text(), leak.Get("Match").Text())
		placeInHistory(f, leak.Get("Commit").Text())
	},
}, {
	tool: "ruff", streams: true, marks: []keys{{"location", "row"}, {"filename"}, {"code"}},
	rule: keys{"code"}, file: keys{"filename"}, line: keys{"location", "row"}, endLine: keys{"end_location", "row"},
	column: keys{"location", "column"}, detail: keys{"message"}, fix: keys{"fix", "message"}, severity: keys{"severity"},
	refine: func(f *findings.Finding, _ jsondoc.Value) { f.Rule = cmp.Or(f.Rule, "invalid-syntax") }, // as later versions call it
}, {
	writer: codeClimateWriter, marks: []keys{{"check_name"}, {"location", "path"}},
	rule: keys{"check_name"}, file: keys{"location", "path"}, line: keys{"location", "lines", "begin"}, endLine: keys{"location", "lines", "end"},
	column: keys{"location", "positions", "begin", "column"}, detail: keys{"description"}, severity: keys{"severity"},
	refine: func(f *findings.Finding, issue jsondoc.Value) {
		f.Detail = strings.TrimPrefix(f.Detail, f.Rule+": ")
		positions := issue.Get("location", "positions")
		reading.SetLines(f, positions.Get("begin", "line").Integer(0), positions.Get("end", "line").Integer(0))
	},
}}

// golangciReport recognises a clean report, for which older versions write null.
func golangciReport(v jsondoc.Value) (failure reading.Failure, isClean bool) {
	issues, report := v.Get("Issues"), v.Get("Report")
	for warning := range report.Each("Warnings") {
		if text := warning.Get("Text").Text(); strings.HasPrefix(text, "Can't run linter") {
			failure = reading.Failure{Cause: "golangci-lint could not run a linter", Words: text}
		}
	}
	if problem := report.Get("Error").Text(); problem != "" {
		failure = reading.Failure{Cause: "golangci-lint reported an error", Words: problem}
	}
	hasItsKeys := issues.Key() == "Issues" && report.Key() == "Report" && report.IsObject()
	isEmpty := issues.IsNull() || issues.IsList() && !issues.Filled()
	return failure, hasItsKeys && isEmpty
}

// gosecReport reads the list of the files that did not compile.
func gosecReport(v jsondoc.Value) (failure reading.Failure, isKnown bool) {
	notLoaded := v.Get("Golang errors")
	if notLoaded.Filled() {
		failure = reading.Failure{Cause: "gosec could not load the code", Words: notLoaded.Prose()}
	}
	return failure, notLoaded.Exists() && v.Get("Issues").Exists()
}

// codeClimateWriter recognises a tool by how it writes an issue, since the format does not name one.
func codeClimateWriter(issue jsondoc.Value) string {
	const md5Length, uint64Length = 32, 16 // in hexadecimal
	switch size := len(issue.Get("fingerprint").Text()); {
	case !strings.HasPrefix(issue.Get("description").Text(), issue.Get("check_name").Text()+": "):
	case size == md5Length:
		return "golangci-lint"
	case size <= uint64Length:
		return "ruff"
	}
	return ""
}
