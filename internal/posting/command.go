package posting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
)

// Commands is what the /gavel comments on a pull request come to.
type Commands struct {
	// Rulings and Override are those that count.
	Rulings  []coordinator.Ruling
	Override *coordinator.Override
	Ignored  []render.IgnoredCommand

	// overrideComment is the id of the comment that gave Override.
	overrideComment int64
	// dismissals is the next memory's Dismissals.
	dismissals map[int64][]coordinator.Ruling
}

// command is the first line of a /gavel comment.
type command struct {
	verb, change, reason string
	ids                  []string
}

const reviewVerb, dismissVerb, overrideVerb = "review", "dismiss", "override"

// commandLine returns a comment's first line that is not blank, or "" if Markdown shows that as code, for its indentation.
func commandLine(body string) string {
	for line := range strings.Lines(body) {
		switch indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; {
		case strings.TrimSpace(line) == "":
		case len(indent) >= 4, strings.Contains(indent, "\t"):
			return ""
		default:
			return line
		}
	}
	return ""
}

func parseCommand(body string) (c command, ok bool) {
	fields := strings.Fields(commandLine(body))
	next := func() (word string) {
		if len(fields) > 0 {
			word, fields = strings.ToLower(fields[0]), fields[1:]
		}
		return word
	}
	if next() != "/gavel" {
		return command{}, false
	}
	c.verb, c.change = next(), next()
	if c.verb == dismissVerb {
		c.ids = strings.Split(strings.Trim(next(), ","), ",")
	}
	c.reason = record.Redact(strings.Join(fields, " "))
	return c, true
}

// IsRuling reports whether a comment asks for a dismissal or an override.
func IsRuling(body string) bool {
	c, ok := parseCommand(body)
	return ok && (c.verb == dismissVerb || c.verb == overrideVerb)
}

// AsksForReview reports whether the last command on the page is /gavel review.
func (p *Page) AsksForReview() bool {
	for _, comment := range slices.Backward(p.Comments) {
		if c, ok := parseCommand(comment.Body); ok && !comment.ByBot {
			return c.verb == reviewVerb
		}
	}
	return false
}

// Commands reads the page's commands for the change with that id. roleOf is asked only about those that are otherwise in order.
func (p *Page) Commands(m *Memory, changeID string, policy Policy, roleOf Roles) Commands {
	all := Commands{dismissals: map[int64][]coordinator.Ruling{}}
	for _, comment := range p.Comments {
		c, ok := parseCommand(comment.Body)
		if !ok || comment.ByBot || c.verb == reviewVerb {
			continue
		}
		rulings, why := m.rulingsFor(comment, c)
		switch {
		case c.verb != dismissVerb && c.verb != overrideVerb:
			why = "it is not written in one of the forms below"
		case c.reason == "":
			why = "it lacks an id or a reason; see the forms below"
		case comment.Edited:
			why = "it was edited, which others can do too; post it again"
		case c.verb == overrideVerb && c.change != changeID:
			why = "it names another version of the change"
		case strings.EqualFold(comment.Author, p.Author) && !policy.AllowAuthor:
			why = "the author of a change cannot rule on it"
		case why == "":
			why = policy.Refusal(comment.Author, roleOf)
		}
		if rulings != nil { // the remembered reason is masked, and this review may no longer know the secret
			rulings = withReason(rulings, cmp.Or(rulings[0].Reason, comment.Author+": "+c.reason))
		}
		// One that has counted is kept while its comment is, in case its writer's role cannot be read for a while.
		if rulings != nil && (why == "" || m.Dismissals[comment.ID] != nil) {
			all.dismissals[comment.ID] = rulings
		}
		switch {
		case why != "":
			all.Ignored = append(all.Ignored, render.IgnoredCommand{By: comment.Author, Why: why})
		case c.verb == overrideVerb:
			all.Override, all.overrideComment = &coordinator.Override{Reason: c.reason, By: comment.Author, For: c.change}, comment.ID
		default:
			all.Rulings = append(all.Rulings, rulings...)
		}
	}
	return all
}

// rulingsFor returns the rulings that a dismissal asks for, on the findings as they were in the change that it names,
// or why there are none. New ones lack the reason, which the comment has.
func (m *Memory) rulingsFor(comment Comment, c command) (rulings []coordinator.Ruling, why string) {
	if rulings = m.Dismissals[comment.ID]; rulings != nil || c.verb != dismissVerb {
		return rulings, ""
	}
	version := slices.IndexFunc(m.Posted, func(p Posted) bool { return p.Change == c.change })
	if version < 0 {
		return nil, "it names a version of the change that gavel has not posted here, or no longer remembers"
	}
	offered := m.Posted[version].Findings
	for _, id := range c.ids {
		i := slices.IndexFunc(offered, func(r coordinator.Ruling) bool { return r.ID == id })
		if i < 0 {
			return nil, "gavel remembers no finding with that id in that version of the change"
		}
		rulings = append(rulings, coordinator.Ruling{ID: id, Claims: offered[i].Claims})
	}
	return rulings, ""
}

func withReason(rulings []coordinator.Ruling, reason string) []coordinator.Ruling {
	return edited(rulings, func(r *coordinator.Ruling) { r.Reason = reason })
}
