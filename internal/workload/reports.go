package workload

import (
	"fmt"
	"strings"
)

// Every text of a workload is printable ASCII, which %q quotes as JSON does.

// SARIF returns the findings as one analyzer's SARIF report.
func (w *Workload) SARIF() string {
	results := w.each(func(f Finding) string {
		return fmt.Sprintf(`{"ruleId":"R%d","level":%q,"message":{"text":%q},"locations":[{"physicalLocation":`+
			`{"artifactLocation":{"uri":%q},"region":{"startLine":%d,"startColumn":5}}}]}`, f.Rule, f.Level(), f.Detail, f.File.Path, f.Line)
	})
	return `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"results":[` + strings.Join(results, ",") + "]}]}\n"
}

// RDJSONL returns the findings as one analyzer's rdjsonl report.
func (w *Workload) RDJSONL() string {
	severities := map[string]string{"error": "ERROR", "warning": "WARNING", "note": "INFO"}
	return strings.Join(w.each(func(f Finding) string {
		return fmt.Sprintf(`{"message":%q,"location":{"path":%q,"range":{"start":{"line":%d,"column":5}}},"severity":%q,`+
			`"source":{"name":"lint"},"code":{"value":"R%d"}}`+"\n", f.Detail, f.File.Path, f.Line, severities[f.Level()], f.Rule)
	}), "")
}

// Models shares the findings among that many model reviewers, and returns each one's reply: prose, then JSON
// with quotes. Every fourth line number is wrong, so that its quote has to be searched for.
func (w *Workload) Models(count int) []string {
	all := w.each(func(f Finding) string {
		line := f.Line
		if f.Rule%4 == 3 {
			line += 40
		}
		return fmt.Sprintf(`{"severity":%q,"file":%q,"line":%d,"title":%q,"detail":%q,"quote":%q}`,
			f.Level(), f.File.Path, line, f.Title, f.Detail, f.File.Head[f.Line-1])
	})
	replies := make([]string, count)
	for i := range replies {
		share := all[i*len(all)/count : (i+1)*len(all)/count]
		replies[i] = "I read the whole change.\n\n```json\n{\"findings\": [\n" + strings.Join(share, ",\n") + "\n]}\n```\n"
	}
	return replies
}

// Markdown returns the findings as one review in prose.
func (w *Workload) Markdown() string {
	return "**Verdict: request changes.**\n\n## Critical issues\n\n" + strings.Join(w.each(func(f Finding) string {
		return fmt.Sprintf("- **%s** (`%s:%d`). %s\n", f.Title, f.File.Path, f.Line, f.Detail)
	}), "")
}

func (w *Workload) each(spell func(Finding) string) []string {
	spelled := make([]string, len(w.Findings))
	for i, f := range w.Findings {
		spelled[i] = spell(f)
	}
	return spelled
}

// Registry returns that many complete failure classes from number first on. Each has a Guard that never hits.
func Registry(first, count int) string {
	var registry strings.Builder
	for i := first; i < first+count; i++ {
		fmt.Fprintf(&registry, "\n## FC-%d The %s was wrong\n\n- User saw: a wrong total.\n- Law: L1.\n- Siblings: `src/**`.\n"+
			"- Mechanism: one shared helper.\n- Fixture: `tests/test_%[1]d.py`.\n"+
			"- Guard: `unsafe_%[2]s%[1]d\\(` in `**/*.py`\n", i, things[i%len(things)])
	}
	return registry.String()
}
