package analyzer

import (
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/jsonreview"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// ESLint reads ESLint's formats json and json-with-metadata: a list of files, each with its messages.
func ESLint(v jsondoc.Value) (r reading.Result, ok bool) {
	files := v
	if v.IsObject() {
		files = v.Get("results")
	}
	if !files.IsList() || !isESLintFile(files.First()) || jsonreview.HasList(v) {
		return r, false
	}
	for file := range files.Children() {
		if !isESLintFile(file) {
			r.KeepUnreadable(file)
			continue
		}
		for message := range file.Each("messages") {
			if message.Get("fatal").IsTrue() {
				r.Fail(reading.Failure{Cause: "ESLint could not load the code", Words: message.Get("message").Text()})
			}
		}
		for _, list := range [...]string{"messages", "suppressedMessages"} {
			eslintMessages.readFindings(&r, &unknownTool, file.Each(list), file.Get("filePath").Text())
		}
	}
	r.AddTool("eslint")
	finish(&r, v)
	return r, true
}

func isESLintFile(v jsondoc.Value) bool {
	return v.Get("filePath").IsString() && v.Get("messages").IsList()
}

var eslintMessages = listFormat{
	rule: keys{"ruleId"}, line: keys{"line"}, endLine: keys{"endLine"}, column: keys{"column"}, detail: keys{"message"}, refine: refineESLint,
}

func refineESLint(f *findings.Finding, message jsondoc.Value) {
	f.Fix = message.Get("suggestions").First().Get("desc").Text()
	reading.Rate(f, levelByNumber(message.Get("severity"), "", "warning", "error"))
	for suppression := range message.Each("suppressions") {
		if suppression.Get("kind").Is("file") { // eslint-suppressions.json
			f.Suppression = max(f.Suppression, findings.SuppressedExternally)
		} else {
			f.Suppression = findings.SuppressedInSource
		}
	}
}
