package analyzer

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/jsonreview"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// RDJSON reads reviewdog's report: a list of diagnostics, and a severity for those that have none.
func RDJSON(v jsondoc.Value) (r reading.Result, ok bool) {
	list := v.Get("diagnostics")
	if !list.IsList() || jsonreview.HasList(v) {
		return r, false
	}
	r.Fail(jsonreview.FailureOf(v))
	level, source := diagnosticLevel(v.Get("severity")), v.Get("source", "name").Text()
	r.AddTool(source)
	r.Expect(list.Count())
	for item := range v.Each("diagnostics") {
		switch {
		case item.Get("message").Exists() || item.Get("location").Exists() || !item.Whole():
			readDiagnostic(&r, item, level, source)
		default:
			r.KeepUnreadable(item)
		}
	}
	toolNamed(source).noteCaps(&r, r.Findings)
	finish(&r, v)
	return r, true
}

// unterminated is what is wrong with any format that has a finding on each line.
var unterminated = []findings.Partial{{
	Cause:  "its format has no end, so it would look the same if the analyzer had stopped early",
	Remedy: "Have the analyzer write rdjson or SARIF, or have gavel run start it.",
}}

// RDJSONL reads one diagnostic a line.
type RDJSONL struct{ result reading.Result }

// Read takes in one line.
func (d *RDJSONL) Read(v jsondoc.Value) bool {
	if !v.IsObject() || !isDiagnostic(v, d.result.Reviewed) {
		return false
	}
	if !d.result.Reviewed {
		d.result.AddTool("") // a tool that has found nothing has no line
		d.result.Expect(1 + strings.Count(v.Following(), "\n{"))
	}
	readDiagnostic(&d.result, v, "", "")
	d.result.Analyzer, d.result.Reviewed, d.result.Partial = true, true, unterminated
	return true
}

// End refuses any other text, such as a broken line or a crash: the format cannot say that it is whole.
func (d *RDJSONL) End(hasProse bool) reading.Result {
	if d.result.Reviewed && hasProse {
		d.result.Flag(findings.Malformed, "a line among the diagnostics is not valid rdjsonl")
	}
	return d.result
}

// isDiagnostic recognises a format that has no mark of its own. Every key must be one of the format's, unless the location
// has its unmistakable form. The first diagnostic must also have a part that a model's finding would not.
func isDiagnostic(v jsondoc.Value, followsAnother bool) bool {
	var hasMessage, hasParts bool
	for member := range v.Children() {
		switch member.Key() {
		case "message":
			hasMessage = true
		case "location", "source", "code":
			hasParts = hasParts || member.IsObject()
		case "severity", "suggestions", "original_output", "originalOutput", "related_locations", "relatedLocations":
		default:
			if jsonreview.IsFindingKey(member.Key()) || !v.Get("location", "range", "start").IsObject() {
				return false
			}
		}
	}
	hasClaim := hasMessage || v.Get("location").IsObject()
	return hasClaim && (hasParts || followsAnother)
}

func readDiagnostic(r *reading.Result, v jsondoc.Value, defaultLevel, defaultSource string) {
	at := diagnosticPlace(v.Get("location"))
	f := findings.Finding{
		Rule:   v.Get("code", "value").Text(),
		File:   at.File,
		Detail: v.Get("message").Text(),
	}
	if suggestions := v.Get("suggestions"); suggestions.Exists() {
		f.Fix, f.Edit = suggestions.First().Get("text").Text(), diagnosticEdit(suggestions)
	}
	if f.Detail == "" {
		f.Detail = cmp.Or(v.Get("original_output"), v.Get("originalOutput")).Text()
	}
	reading.SetLines(&f, at.Line, at.EndLine)
	span := v.Get("location", "range")
	f.Column = span.Get("start", "column").Integer(0)
	if f.Line == 1 {
		f.LineUnsure = isPlaceholder(span.Get("start", "column"), span.Get("end", "line"), span.Get("end", "column"))
	}
	for related := range cmp.Or(v.Get("related_locations"), v.Get("relatedLocations")).Children() {
		addPlace(&f, diagnosticPlace(related.Get("location")))
	}
	reading.Rate(&f, cmp.Or(diagnosticLevel(v.Get("severity")), defaultLevel))
	source := cmp.Or(v.Get("source", "name").Text(), defaultSource)
	r.AddTool(source)
	toolNamed(source).keep(r, v, &f)
}

// diagnosticEdit returns a diagnostic's one suggestion. Of several, some tools mean a choice and others all of them.
func diagnosticEdit(suggestions jsondoc.Value) *findings.Edit {
	if suggestions.Count() != 1 {
		return nil
	}
	span := suggestions.First().Get("range")
	start := span.Get("start")
	end := cmp.Or(span.Get("end"), start)
	return &findings.Edit{
		Line: start.Get("line").Integer(0), Column: start.Get("column").Integer(0),
		EndLine: end.Get("line").Integer(0), EndColumn: end.Get("column").Integer(0), Text: suggestions.First().Get("text").Verbatim(),
	}
}

func diagnosticPlace(location jsondoc.Value) findings.Place {
	span := location.Get("range")
	end := span.Get("end", "line").Integer(0)
	if span.Get("end", "column").Integer(0) == 1 {
		end-- // The end is exclusive.
	}
	return findings.Place{File: location.Get("path").Text(), Line: span.Get("start", "line").Integer(0), EndLine: end}
}

// diagnosticLevel reads the severity by its name or, as protocol buffers allow, by its number.
func diagnosticLevel(v jsondoc.Value) string {
	return strings.TrimPrefix(levelByNumber(v, "", "ERROR", "WARNING", "INFO"), "UNKNOWN_SEVERITY")
}
