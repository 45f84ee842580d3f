package analyzer

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// A tool is what is known of one program, in whichever format it reports. The zero value is an unknown one.
type tool struct {
	name string
	// level is for the findings that state none.
	level string
	// notLoaded lists the rules that are no findings about the code: they say that it could not be analyzed.
	notLoaded []string
	// scansSecrets is set when every finding is a secret. Otherwise secretRules lists the rules that find one.
	scansSecrets bool
	secretRules  []string
	// caps are the limits that it puts on its report by default, without saying so.
	caps []reportCap
}

// A reportCap is the most findings that a tool lists of each kind.
type reportCap struct {
	most   int
	kindOf func(*findings.Finding) string
	findings.Partial
}

const liftGolangciCaps = "Have gavel run start it with --max-same-issues=0 and --max-issues-per-linter=0, " +
	"or clear the old issues so that the report is under both limits."

var tools = [...]tool{
	{name: "golangci-lint", level: "warning", notLoaded: []string{"typecheck"}, secretRules: []string{"G101"}, caps: []reportCap{
		{3, func(f *findings.Finding) string { return f.Detail }, findings.Partial{
			Cause: "it lists 3 issues with one text, where golangci-lint stops by default", Remedy: liftGolangciCaps, Option: "max-same-issues",
		}},
		{50, func(f *findings.Finding) string { return f.Rule }, findings.Partial{
			Cause: "it lists 50 issues of one linter, where golangci-lint stops by default", Remedy: liftGolangciCaps, Option: "max-issues-per-linter",
		}},
	}},
	{name: "gosec", secretRules: []string{"G101"}},
	{name: "ruff", level: "error", notLoaded: []string{"invalid-syntax", "E902", "E999"}, secretRules: []string{"S105", "S106", "S107"}},
	{name: "bandit", secretRules: []string{"B105", "B106", "B107"}},
	{name: "gitleaks", level: "error", scansSecrets: true},
	{name: "betterleaks", level: "error", scansSecrets: true},
	{name: "trufflehog", level: "error", scansSecrets: true},
	{name: "detect-secrets", level: "error", scansSecrets: true},
	{name: "ggshield", level: "error", scansSecrets: true},
	{name: "secretlint", level: "error", scansSecrets: true},
}

var unknownTool tool

func toolNamed(name string) *tool {
	for i := range tools {
		if strings.EqualFold(tools[i].name, name) {
			return &tools[i]
		}
	}
	return &unknownTool
}

// ScansSecrets reports whether a program of that name is a secret scanner.
func ScansSecrets(name string) bool { return toolNamed(name).scansSecrets }

// keep adds one of the tool's findings, with what the table says of it.
func (t *tool) keep(r *reading.Result, item jsondoc.Value, f *findings.Finding) {
	if f.Level == "" {
		reading.Rate(f, t.level)
	}
	if slices.Contains(t.notLoaded, f.Rule) {
		r.Fail(reading.Failure{Cause: t.name + " could not load the code", Words: strings.TrimLeft(f.Detail, ": ")})
	}
	for _, rule := range t.secretRules {
		f.Secret = f.Secret || f.Rule == rule || strings.HasPrefix(f.Detail, rule) // a tool that runs others gives their rule in its text
	}
	f.Secret = f.Secret || t.scansSecrets
	r.Keep(item, f)
}

// noteCaps marks a report whose commonest kind of finding is exactly at a cap. One that is past it was made without that cap.
func (t *tool) noteCaps(r *reading.Result, report []findings.Finding) {
	for _, limit := range t.caps {
		counts, most := map[string]int{}, 0
		for i := 0; i < len(report) && most <= limit.most; i++ {
			kind := limit.kindOf(&report[i])
			counts[kind]++
			most = max(most, counts[kind])
		}
		if most == limit.most {
			r.Partial = append(r.Partial, limit.Partial)
		}
	}
}

// levelByNumber reads a severity that may be written as its position among the levels.
func levelByNumber(v jsondoc.Value, levels ...string) string {
	text := v.Text()
	if len(text) == 1 && int(text[0]-'0') < len(levels) {
		return levels[text[0]-'0']
	}
	return text
}

// finish marks the result as an analyzer's review, of the commit that the report names if it names one.
func finish(r *reading.Result, report jsondoc.Value) {
	if report.IsObject() {
		for member := range report.Children() {
			if reading.IsCommit(member) {
				r.Heads = append(r.Heads, member.Text())
			}
		}
	}
	r.Analyzer, r.Reviewed = true, true
}

// addPlace adds a further place to a finding.
func addPlace(f *findings.Finding, p findings.Place) {
	if p.File == "" {
		return
	}
	if f.Trace == nil {
		f.Trace = new(findings.Trace)
	}
	f.Trace.Places = append(f.Trace.Places, p)
}

// placeInHistory notes the earlier commit whose lines a finding cites, if there is one.
func placeInHistory(f *findings.Finding, commit string) {
	if commit != "" {
		f.LineUnsure, f.Trace = true, &findings.Trace{Places: f.Trace.All(), Commit: commit}
	}
}

// isPlaceholder reports whether a range that starts on line 1 is 1:1 to 1:1, which tools write when they know only the file.
func isPlaceholder(startColumn, endLine, endColumn jsondoc.Value) bool {
	return startColumn.Integer(1) == 1 && endLine.Integer(1) == 1 && endColumn.Integer(0) == 1
}
