package render

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gavel/gavel/coordinator"
)

// IgnoredCommand is a /gavel comment that does not count.
type IgnoredCommand struct{ By, Why string }

// SummaryOptions says what a pull request's summary comment has beside the decision.
type SummaryOptions struct {
	// Limit is the most bytes that the comment may have.
	Limit   int
	Ignored []IgnoredCommand
	// ShowCommands adds the commands with which a maintainer dismisses and overrides.
	ShowCommands bool
}

// maxIgnored is how many of the latest ignored commands are listed.
const maxIgnored = 10

// SummaryComment returns the PR body as a comment, with the commands that apply to it.
func SummaryComment(d *coordinator.Decision, o SummaryOptions) string {
	d = cmp.Or(d, &coordinator.Decision{})
	ignored := each(o.Ignored[max(0, len(o.Ignored)-maxIgnored):], func(c IgnoredCommand) string {
		return "- A command from " + code(clipName(c.By)) + " does not count: " + inline(clip(c.Why, titleLimit)) + "."
	})
	commands := "A maintainer can dismiss one finding, or pass this version of the change as it is, with a comment:\n\n" +
		codeBlock("", dismissCommand(d, "FINDING_ID")+"\n/gavel override "+clipName(d.Change.ID)+" REASON")
	closing := join("\n\n", strings.Join(ignored, "\n"), when(o.ShowCommands || len(ignored) > 0, commands))
	b := newBody(d, byComment(d))
	b.fill(min(bodyLimit, o.Limit-len(closing)) - sectionOverhead - len(b.String()))
	return join("\n", strings.Replace(b.String(), rewriteWarning, commentWarning, 1), closing)
}

// commentWarning takes the place of rewriteWarning, and is no longer.
const commentWarning = markerPrefix + " all of this is rewritten on each review. Write in a comment of your own. -->"

func dismissCommand(d *coordinator.Decision, id string) string {
	return "/gavel dismiss " + clipName(d.Change.ID) + " " + clipName(id) + " REASON"
}

// Suggestions names the way in which a forge marks code that a reader can apply with a click.
type Suggestions int

// The ways.
const (
	NoSuggestions Suggestions = iota
	// GitHubSuggestions replace the lines that the comment is on.
	GitHubSuggestions
	// GitLabSuggestions say how many lines they replace, below the one that the comment is on.
	GitLabSuggestions
)

// Suggestion is code that replaces all the lines of a finding.
type Suggestion struct {
	Style Suggestions
	// Advice is what the finding's fix says beside Code.
	Advice, Code string
}

// isExact reports whether the forge would apply the very code: escaping must not alter it.
func (s Suggestion) isExact() bool {
	fits := strings.TrimSpace(s.Code) != "" && len(s.Code) <= detailLimit
	return s.Style != NoSuggestions && fits && safeCode(Lines(s.Code)) == s.Code
}

// LineComment returns the comment for one kept finding of d. With a suggestion, it must be placed on exactly the finding's lines.
func LineComment(d *coordinator.Decision, g *coordinator.Group, s Suggestion) string {
	d, g = cmp.Or(d, &coordinator.Decision{}), cmp.Or(g, &coordinator.Group{})
	title, detail := titleAndDetail(g.Title, g.Detail)
	fix := labelled("**Fix:**", prose(g.Fix, detailLimit/2))
	if s.isExact() {
		info := "suggestion" + when(s.Style == GitLabSuggestions, ":-0+"+strconv.Itoa(cmp.Or(g.EndLine, g.Line)-g.Line))
		fix = join("\n\n", labelled("**Fix:**", prose(s.Advice, detailLimit/2)), codeBlock(info, s.Code))
	}
	facts := join(" · ", around("Raised by ", raisedBy(g, inline), ""), around("rule ", code(clipName(g.Rule)), ""), code(dismissCommand(d, g.ID)))
	return join("\n\n", badge(g.Severity)+" · **"+inline(title)+"**", prose(detail, detailLimit), fix, "<sub>"+facts+"</sub>")
}
