// Package analyzer reads the reports of static analysis. A tool's own JSON is a row of listFormats.
package analyzer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/jsonreview"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// SARIF reads a SARIF 2.1.0 log. Numbers in comments are sections of its specification.
func SARIF(v jsondoc.Value) (r reading.Result, ok bool) {
	runs := v.Get("runs")
	declared := v.Get("version").Is("2.1.0") || strings.Contains(v.Get("$schema").Text(), "sarif")
	if looksRight := declared || runs.First().Get("tool").IsObject(); !looksRight || !runs.Exists() || jsonreview.HasList(v) {
		return r, false
	}
	switch {
	case !runs.IsList():
		r.Fail(reading.Failure{Cause: "the SARIF log says that no run began"}) // 3.13.4
	case !runs.Filled():
		r.Flag(findings.Malformed, "the SARIF log holds no run")
	}
	for run := range v.Each("runs") {
		readRun(&r, run)
	}
	finish(&r, v)
	return r, true
}

// maxExpansion is how much more text a run's findings may hold than twice the run itself.
const maxExpansion = 256 << 20

func readRun(r *reading.Result, v jsondoc.Value) {
	for invocation := range v.Each("invocations") {
		checkInvocation(r, invocation)
	}
	results := v.Get("results")
	switch {
	case v.Get("externalPropertyFileReferences", "results").Filled():
		r.Flag(findings.Malformed, "the SARIF run keeps its results in another file")
	case !results.IsList() && v.Whole():
		r.Fail(reading.Failure{Cause: "the SARIF run has no list of results, so its analysis never began"}) // 3.14.23
	}
	for origin := range v.Each("versionControlProvenance") { // 3.14.13
		if revision := origin.Get("revisionId").Text(); revision != "" {
			r.Heads = append(r.Heads, revision)
		}
	}
	run, first := newSARIFRun(v), len(r.Findings)
	r.AddTool(v.Get("tool", "driver", "name").Text())
	r.Expect(results.Count())
	// Templates and bases let a short result ask for a long text.
	room := maxExpansion + 2*len(v.Raw())
	for result := range v.Each("results") {
		if result.IsObject() {
			room -= readResult(r, run, result, room)
		} else if result.Whole() {
			r.KeepUnreadable(result)
		}
		if room < 0 {
			r.Flag(findings.Malformed, fmt.Sprintf("the SARIF run's messages and paths expand past the limit of %d MiB", maxExpansion>>20))
			return
		}
	}
	run.tool.noteCaps(r, r.Findings[first:])
}

func checkInvocation(r *reading.Result, v jsondoc.Value) {
	for _, list := range [...]string{"toolExecutionNotifications", "toolConfigurationNotifications"} {
		for note := range v.Each(list) {
			if note.Get("level").Is("error") { // 3.20.21, 3.20.22
				r.Fail(reading.Failure{Cause: "the analyzer reported an error", Words: note.Get("message", "text").Text()})
			}
		}
	}
	if v.Get("executionSuccessful").IsFalse() { // 3.20.14
		r.Fail(reading.Failure{Cause: "the analyzer says that its run did not succeed", Words: v.Get("exitCodeDescription").Text()})
	}
}

// readResult adds a result's finding, if it is one, and returns the size of its text.
func readResult(r *reading.Result, run *sarifRun, v jsondoc.Value, room int) (size int) {
	kind := v.Get("kind")
	if kind.Is("pass") || kind.Is("informational") || kind.Is("notApplicable") { // 3.27.9
		return 0
	}
	baseline := v.Get("baselineState")
	if baseline.Is("absent") { // 3.27.24
		return 0
	}
	id, rule := run.ruleOf(v)
	f := findings.Finding{
		Rule:        id,
		Detail:      rule.message(v.Get("message")),
		Fix:         v.Get("fixes").First().Get("description", "text").Text(),
		PreExisting: baseline.Is("unchanged"),
		New:         baseline.Is("new"),
		Suppression: suppressionOf(v),
	}

	// 3.27.10
	level := v.Get("level").Text()
	if level == "" && (kind.Is("open") || kind.Is("review")) {
		level = "none"
	} else if level == "" {
		level = cmp.Or(run.overriddenLevel(v, rule), rule.level, run.tool.level, "warning")
	}
	reading.Rate(&f, level)
	reading.Rate(&f, rule.securitySeverity)
	if f.Secret = rule.findsSecrets; v.Get("properties").Exists() {
		reading.Rate(&f, securitySeverity(v))
		f.Secret = f.Secret || hasSecretTag(v)
	}

	size = readPlaces(&f, run, v, room)
	run.tool.keep(r, v, &f)
	return size + len(f.Detail)
}

// readPlaces gives f the result's first location, and the others and its flows as a trace. It returns the size of their paths.
func readPlaces(f *findings.Finding, run *sarifRun, result jsondoc.Value, room int) (size int) {
	add := func(location jsondoc.Value) {
		at := location.Get("physicalLocation")
		file, region := run.pathOf(at.Get("artifactLocation")), at.Get("region")
		line, end := region.Get("startLine").Integer(0), region.Get("endLine").Integer(0)
		if size += len(file); size > room {
			return // readRun refuses the run
		}
		if f.File != "" || file == "" {
			addPlace(f, findings.Place{File: file, Line: line, EndLine: end})
			return
		}
		f.File, f.Evidence = file, region.Get("snippet", "text").Text()
		reading.SetLines(f, line, end)
		f.Column = region.Get("startColumn").Integer(0)
		f.LineUnsure = line == 1 && isPlaceholder(region.Get("startColumn"), region.Get("endLine"), region.Get("endColumn"))
	}
	hasTrace := false
	for member := range result.Children() { // one pass, since few results have a trace
		switch {
		case member.Named("locations"):
			for location := range member.Children() {
				add(location)
			}
		case member.Named("relatedLocations"), member.Named("codeFlows"):
			hasTrace = true
		}
	}
	if hasTrace {
		run.visitTrace(result, add)
	}
	if f.Secret || run.tool.scansSecrets {
		placeInHistory(f, result.Get("partialFingerprints", "commitSha").Text())
	}
	return size
}

// visitTrace visits a result's related locations, and the location of each step of its flows.
func (run *sarifRun) visitTrace(result jsondoc.Value, visit func(location jsondoc.Value)) {
	for location := range result.Each("relatedLocations") {
		visit(location)
	}
	for flow := range result.Each("codeFlows") {
		for thread := range flow.Each("threadFlows") {
			for step := range thread.Each("locations") {
				visit(run.locationOfStep(step))
			}
		}
	}
}

// secretTags lists the tags of a rule or a result that finds secrets, in lower case. The weaknesses are hard-coded
// credentials, passwords and keys.
var secretTags = []string{"secret", "secrets", "cwe-798", "cwe-259", "cwe-321"}

// hasSecretTag reads tags such as "secret", "CWE-798: Use of Hard-coded Credentials" and "external/cwe/cwe-798".
func hasSecretTag(v jsondoc.Value) bool {
	return v.Get("properties", "tags").Any(func(tag jsondoc.Value) bool {
		name, _, _ := strings.Cut(tag.Text(), ":")
		return slices.Contains(secretTags, strings.ToLower(path.Base(name)))
	})
}

// securitySeverity reads GitHub's property of a rule or a result, a score or a word, as a word.
func securitySeverity(v jsondoc.Value) string {
	text := v.Get("properties", "security-severity").Text()
	if text == "" {
		return ""
	}
	switch score, err := strconv.ParseFloat(text, 64); {
	case err != nil:
		return text
	case score >= 9:
		return "critical"
	case score >= 7:
		return "high"
	case score >= 4:
		return "medium"
	case score > 0:
		return "low"
	}
	return ""
}

// suppressionOf reads 3.27.23. A suppression that is under review or rejected leaves the result in force.
func suppressionOf(result jsondoc.Value) findings.Suppression {
	kind := findings.NotSuppressed
	for s := range result.Get("suppressions").Children() {
		status := s.Get("status")
		switch {
		case status.Filled() && !status.Is("accepted"):
			return findings.NotSuppressed
		case s.Get("kind").Is("external"):
			kind = max(kind, findings.SuppressedExternally)
		case s.Get("kind").Is("inSource"):
			kind = findings.SuppressedInSource
		}
	}
	return kind
}

// message returns a result's text, looking up an id and filling in arguments (3.11).
func (r *sarifRule) message(v jsondoc.Value) string {
	text := v.Get("text").Text()
	if text == "" {
		id := v.Get("id").Text()
		text = cmp.Or(v.Get("markdown").Text(), r.messages[id], r.component.messages[id], r.description)
	}
	arguments := v.Get("arguments")
	if !arguments.Filled() {
		return text
	}
	return fillPlaceholders(text, slices.Collect(arguments.Children()))
}

// fillPlaceholders replaces "{0}" and its like. It stops at a generous size, as a few bytes could otherwise ask for gigabytes.
func fillPlaceholders(text string, arguments []jsondoc.Value) string {
	const longest = 4 << 10
	var out strings.Builder
	for text != "" && out.Len() < longest {
		digits, _, isClosed := strings.Cut(text[1:min(len(text), 8)], "}")
		n, err := strconv.ParseUint(digits, 10, 0)
		isPlaceholder := text[0] == '{' && isClosed && err == nil
		switch {
		case strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}"):
			out.WriteByte(text[0])
			text = text[2:]
		case isPlaceholder && n < uint64(len(arguments)):
			out.WriteString(arguments[n].Verbatim())
			text = text[len(digits)+len("{}"):]
		default:
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	if text != "" {
		out.WriteString("…")
	}
	return strings.ToValidUTF8(out.String(), "")
}
