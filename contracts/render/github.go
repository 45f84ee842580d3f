package render

import (
	"strconv"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

type annotationLevel string

const (
	levelError   annotationLevel = "error"
	levelWarning annotationLevel = "warning"
	levelNotice  annotationLevel = "notice"
)

// annotationLimit is under the 4,096 characters at which the runner cuts a message.
const annotationLimit = 4000

// workflowCommand is a GitHub Actions workflow command. Its strings are untrusted, and all but message may be left out.
type workflowCommand struct {
	level          annotationLevel
	file           string
	line, endLine  int
	title, message string
}

// String returns the command, with no newline.
func (a workflowCommand) String() string {
	placed := a.file != "" && a.line > 0
	properties := join(",",
		around("file=", commandProperty(safeLine(a.file)), ""),
		when(placed, "line="+strconv.Itoa(a.line)),
		when(placed && a.endLine > a.line, "endLine="+strconv.Itoa(a.endLine)),
		around("title=", commandProperty(clip(a.title, titleLimit)), ""))
	message := findings.Shorten(Lines(findings.Shorten(a.message, annotationLimit)), annotationLimit)
	return "::" + string(a.level) + around(" ", properties, "") + "::" + commandData(message)
}

func commandData(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "%", "%25"), "\n", "%0A")
}

func commandProperty(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(commandData(text), ":", "%3A"), ",", "%2C")
}

// writeGitHub leads with the verdict: GitHub shows only a step's first ten annotations of each level.
// The others still reach the log.
func writeGitHub(out printer, d *coordinator.Decision, dismissWith string) {
	verdict := workflowCommand{level: verdictAppearance(d.Verdict).level, title: "gavel: " + string(d.Verdict), message: join("\n",
		verdictText(d),
		around("Findings: ", countSeverities(d.Kept, nil).String(), "."),
		around("Not proven: ", countSeverities(d.Unverified, d.Gaps).String(), "."),
		around("Change: ", clipName(d.Change.ID), ""))}
	if d.Override != nil {
		verdict.level = levelWarning
	}
	out.print(verdict.String() + "\n")
	annotations := newAnnotator(d)
	annotations.dismissWith = dismissWith
	for r := range annotations.all {
		out.print(workflowCommand{
			level: severityAppearance(r.Severity).level, file: r.File, line: r.Line, endLine: r.EndLine,
			title: r.Severity.String() + " " + r.Rule, message: r.message(verbatim, findings.Shorten, "\n"),
		}.String())
		out.print("\n")
	}
}
