package reply

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/findings"
)

// readSARIF reads a SARIF 2.1.0 log. Numbers in comments are sections of its specification.
func readSARIF(p *passage, v value) bool {
	runs := v.get("runs")
	declared := v.get("version").is("2.1.0") || strings.Contains(v.get("$schema").text(), "sarif")
	if !runs.exists() || !declared && !runs.first().get("tool").isObject() || hasList(v) {
		return false
	}
	switch {
	case !runs.isList():
		p.fail("the SARIF log says that no run began", "") // 3.13.4
	case !runs.filled():
		p.flag(findings.Malformed, "the SARIF log holds no run")
	}
	before := len(p.Findings)
	for run := range v.each("runs") {
		p.readRun(run)
	}
	p.Analyzer = true
	p.found(len(p.Findings) == before)
	return true
}

func (p *passage) readRun(v value) {
	for invocation := range v.each("invocations") {
		p.checkInvocation(invocation)
	}
	results := v.get("results")
	switch {
	case v.get("externalPropertyFileReferences", "results").filled():
		p.flag(findings.Malformed, "the SARIF run keeps its results in another file")
	case !results.isList() && v.whole():
		p.fail("the SARIF run has no list of results, so its analysis never began", "") // 3.14.23
	}
	run := newSARIFRun(v)
	p.expect(results.count())
	for result := range v.each("results") {
		if p.err != nil || p.spent() {
			return
		}
		if result.isObject() {
			p.readResult(run, result)
		} else if result.whole() {
			p.addUnreadable(result)
		}
	}
}

func (p *passage) checkInvocation(v value) {
	for _, list := range [...]string{"toolExecutionNotifications", "toolConfigurationNotifications"} {
		for note := range v.each(list) {
			if note.get("level").is("error") { // 3.20.21, 3.20.22
				p.fail("the analyzer reported an error", note.get("message", "text").text())
			}
		}
	}
	if v.get("executionSuccessful").isFalse() { // 3.20.14
		p.fail("the analyzer says that its run did not succeed", v.get("exitCodeDescription").text())
	}
}

func (p *passage) readResult(run *sarifRun, v value) {
	kind := v.get("kind")
	if kind.is("pass") || kind.is("informational") || kind.is("notApplicable") { // 3.27.9
		return
	}
	baseline := v.get("baselineState")
	if baseline.is("absent") { // 3.27.24
		return
	}
	id, rule := run.ruleOf(v)
	f := findings.Finding{
		Rule:        id,
		Detail:      rule.message(v.get("message")),
		Fix:         v.get("fixes").first().get("description", "text").text(),
		PreExisting: baseline.is("unchanged"),
		Suppression: suppressionOf(v),
	}

	// 3.27.10
	level := v.get("level").text()
	if level == "" && (kind.is("open") || kind.is("review")) {
		level = "none"
	} else if level == "" {
		level = cmp.Or(run.overriddenLevel(v, rule), rule.level, "warning")
	}
	p.rate(&f, level)
	p.rate(&f, rule.securitySeverity)
	p.rate(&f, securitySeverity(v))

	place := v.get("locations").first().get("physicalLocation")
	f.File = run.pathOf(place.get("artifactLocation"))
	if f.File != "" {
		region := place.get("region")
		setLines(&f, region.get("startLine").integer(0), region.get("endLine").integer(0))
		f.Evidence = region.get("snippet", "text").text()
	}
	// Templates and bases let a short result ask for a long text.
	p.spend((len(f.Detail) + len(f.File)) / (len(v.raw()) + expansion))
	p.keep(v, &f)
}

// securitySeverity reads GitHub's property of a rule or a result, a score or a word, as a word.
func securitySeverity(v value) string {
	text := v.get("properties", "security-severity").text()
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

// suppressionOf reads 3.27.23. A suppression that is under review or rejected leaves the result standing.
func suppressionOf(result value) findings.Suppression {
	kind := findings.NotSuppressed
	for s := range result.get("suppressions").children() {
		status := s.get("status")
		switch {
		case status.filled() && !status.is("accepted"):
			return findings.NotSuppressed
		case s.get("kind").is("external"):
			kind = max(kind, findings.SuppressedExternally)
		case s.get("kind").is("inSource"):
			kind = findings.SuppressedInSource
		}
	}
	return kind
}

// message returns a result's text, looking up an id and filling in arguments (3.11).
func (r *sarifRule) message(v value) string {
	text := v.get("text").text()
	if text == "" {
		id := v.get("id").text()
		text = cmp.Or(v.get("markdown").text(), r.messages[id], r.component.messages[id], r.description)
	}
	arguments := v.get("arguments")
	if !arguments.filled() {
		return text
	}
	return fillPlaceholders(text, slices.Collect(arguments.children()))
}

// fillPlaceholders replaces "{0}" and its like. It stops at a generous size, as a few bytes could otherwise ask for gigabytes.
func fillPlaceholders(text string, arguments []value) string {
	const longest = 4 << 10
	var out strings.Builder
	for text != "" && out.Len() < longest {
		n, rest := cutNumber(text[1:])
		switch {
		case strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}"):
			out.WriteByte(text[0])
			text = text[2:]
		case text[0] == '{' && rest != text[1:] && strings.HasPrefix(rest, "}") && n < len(arguments):
			out.WriteString(arguments[n].verbatim())
			text = rest[1:]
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
