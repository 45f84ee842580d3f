package reply

import "github.com/gavel/gavel/findings"

// readMarkdown reads the prose of a passage.
func (r *reading) readMarkdown(_ string, structured bool) {
	if !structured {
		r.flag(findings.Malformed, "no review was found in the reply")
	}
}

// headingLevel returns the severity word that a heading or a key stands for.
func headingLevel(name string) string {
	if findings.ParseSeverity(name) == findings.Unknown {
		return ""
	}
	return name
}
