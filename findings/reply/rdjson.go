package reply

import (
	"cmp"

	"github.com/gavel/gavel/findings"
)

// readRDJSON reads reviewdog's report: a list of diagnostics, and a severity for those that have none.
func readRDJSON(p *passage, v value) bool {
	list := v.get("diagnostics")
	if !list.isList() || isReview(v) {
		return false
	}
	p.failWith(failureOf(v))
	level := diagnosticLevel(v.get("severity"))
	p.expect(list.count())
	for item := range v.each("diagnostics") {
		switch {
		case item.get("message").exists() || item.get("location").exists() || !item.whole():
			p.readDiagnostic(item, level)
		default:
			p.addUnreadable(item)
		}
	}
	p.Analyzer = true
	p.found(!list.filled())
	return true
}

// rdjsonl reads one diagnostic a line. As the format has no mark, every key must be one of its own,
// unless the location has its unmistakable form.
type rdjsonl struct{ begun bool }

// finish refuses any other text, such as a broken line or a crash: the format cannot say that it is whole.
func (d *rdjsonl) finish(p *passage) {
	if d.begun && len(p.prose) > 0 {
		p.flag(findings.Malformed, "a line among the diagnostics is not valid rdjsonl")
	}
}

func (d *rdjsonl) read(p *passage, v value) bool {
	if !p.at.bare || !v.isObject() {
		return false
	}
	var hasMessage, hasParts bool
	for member := range v.children() {
		switch member.key() {
		case "message":
			hasMessage = true
		case "location", "source", "code":
			hasParts = hasParts || member.isObject()
		case "severity":
			hasParts = hasParts || d.begun
		case "suggestions", "original_output", "originalOutput", "related_locations", "relatedLocations":
		default:
			if roleOf(member.key()) != roleNone || !v.get("location", "range", "start").isObject() {
				return false
			}
		}
	}
	if !hasParts && !d.begun || !hasMessage && !v.get("location").isObject() {
		return false
	}
	if len(p.Findings) == cap(p.Findings) {
		// Lines are much alike, so the share of the text that is read says how many are to come.
		read := len(p.Findings)
		p.expect(min(int(float64(read)*(1.05*float64(len(p.doc.text))/float64(p.doc.end)-1)), 64*read))
	}
	p.readDiagnostic(v, "")
	d.begun, p.Analyzer = true, true
	p.found(false)
	return true
}

func (p *passage) readDiagnostic(v value, defaultLevel string) {
	location := v.get("location")
	f := findings.Finding{
		Rule:   v.get("code", "value").text(),
		File:   location.get("path").text(),
		Detail: v.get("message").text(),
		Fix:    v.get("suggestions").first().get("text").text(),
	}
	if f.Detail == "" {
		f.Detail = cmp.Or(v.get("original_output"), v.get("originalOutput")).text()
	}
	span := location.get("range")
	end := span.get("end", "line").integer(0)
	if span.get("end", "column").integer(0) == 1 {
		end-- // The end is exclusive.
	}
	setLines(&f, span.get("start", "line").integer(0), end)
	p.rate(&f, cmp.Or(diagnosticLevel(v.get("severity")), defaultLevel))
	p.keep(v, &f)
}

// diagnosticLevel reads the severity by its name or, as protocol buffers allow, by its number.
func diagnosticLevel(v value) string {
	switch level := v.text(); level {
	case "0", "UNKNOWN_SEVERITY":
		return ""
	case "1":
		return "ERROR"
	case "2":
		return "WARNING"
	case "3":
		return "INFO"
	default:
		return level
	}
}
