package reply

import (
	"cmp"

	"github.com/gavel/gavel/findings"
)

// readGolangci reads golangci-lint's JSON. Older versions write null for no issues.
func readGolangci(p *passage, v value) bool {
	issues, report := v.get("Issues"), v.get("Report")
	isClean := issues.key() == "Issues" && report.key() == "Report" && report.isObject() && (issues.isNull() || issues.isList() && !issues.filled())
	if !isClean && !issues.first().get("FromLinter").exists() {
		return false
	}
	if problem := report.get("Error").text(); problem != "" {
		p.fail("golangci-lint reported an error", problem)
	}
	p.expect(issues.count())
	for issue := range v.each("Issues") {
		if !issue.isObject() {
			p.addUnreadable(issue)
			continue
		}
		f := findings.Finding{
			Rule:     issue.get("FromLinter").text(),
			File:     issue.get("Pos", "Filename").text(),
			Detail:   issue.get("Text").text(),
			Evidence: issue.get("SourceLines").prose(),
		}
		setLines(&f, issue.get("Pos", "Line").integer(0), issue.get("LineRange", "To").integer(0))
		p.rate(&f, cmp.Or(issue.get("Severity").text(), "warning"))
		if f.Rule == "typecheck" {
			// This is no linter: it says that the code could not be loaded, so that the linters did not run.
			p.fail("golangci-lint could not compile the code", f.Detail)
		}
		p.keep(issue, &f)
	}
	p.Analyzer = true
	p.found(isClean)
	return true
}
