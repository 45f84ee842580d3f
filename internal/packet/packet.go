// Package packet writes what a model reviewer is given. It holds the change and the team's rules and dismissals,
// and nothing that could sway the reviewer: no commit message, plan or other reviewer's finding.
//
// Providers cache the start of a prompt, so a packet's sections are in order of how seldom they differ: the instructions,
// what the base has settled, the brief, the diff, and last what is for one reviewer or one attempt.
package packet

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/config"
)

// The first and last lines of a packet, by which a reader of replies knows one that was echoed.
// No other line of a packet starts with text from the change, the brief or a reply, so neither can be forged.
const (
	opening = "<!-- gavel packet %s -->\n"
	closing = "<!-- end of gavel packet %s -->\n"
	// tag fills both. In a saved packet it may be any word, such as a change id.
	tag = "v2"
)

func enclosed(text string) string {
	return fmt.Sprintf(opening, tag) + text + fmt.Sprintf(closing, tag)
}

// Opens reports whether text starts as a packet does.
func Opens(text string) bool {
	return strings.HasPrefix(text, opening[:strings.IndexByte(opening, '%')])
}

// IsWhole reports whether text is one packet, with nothing before or after it.
func IsWhole(text string) bool {
	var word string
	if _, err := fmt.Sscanf(text, opening, &word); err != nil {
		return false
	}
	_, rest, closed := strings.Cut(text, "\n"+fmt.Sprintf(closing, word))
	return closed && rest == "" && strings.HasPrefix(text, fmt.Sprintf(opening+heading, word))
}

// Context is what a reviewer should know beside the change.
type Context struct {
	Brief   string
	Classes []failureclasses.Class
	Rulings []coordinator.Ruling
	// Previous is the last round, if any. Each reviewer is shown only its own open blockers.
	Previous *coordinator.Previous
	// Mask, if set, hides further secrets in all that is from the project or a reviewer. The parts keep their files.
	Mask func(string) string
}

// Packet is the text that all reviewers of one change share. Its parts are numbered from 1.
type Packet struct {
	changeID string
	settings config.Config
	// openBlockers holds that section for each reviewer that has one.
	openBlockers map[string]string

	rules, dismissals, brief string
	parts                    []string
}

// New writes the packet of a change. Secrets are redacted as they are in a record, so a reviewer's quotes match it.
func New(d *Diff, settings config.Config, context Context) *Packet {
	var rules, dismissals strings.Builder
	writeRules(&rules, settings.Rules)
	writeClasses(&rules, context.Classes)
	writeRulings(&dismissals, context.Rulings, d.change)
	mask := context.Mask
	if mask == nil {
		mask = func(text string) string { return text }
	}
	p := &Packet{
		changeID: d.change.ID, settings: settings, openBlockers: map[string]string{}, rules: mask(record.Redact(rules.String())),
		dismissals: mask(record.Redact(dismissals.String())), brief: mask(briefSection(context.Brief) + criteriaSection(context.Brief)),
	}
	for _, f := range context.Previous.Blockers() {
		if _, isWritten := p.openBlockers[f.Blocker.Reviewer]; !isWritten {
			p.openBlockers[f.Blocker.Reviewer] = mask(openBlockersSection(context.Previous, f.Blocker.Reviewer))
		}
	}
	inCutLines := maskerOf(d.cutLines, mask)
	for i := range d.parts {
		p.parts = append(p.parts, mask(inCutLines.Replace(d.section(i))))
	}
	return p
}

// Parts returns the number of parts, which is at least 1.
func (p *Packet) Parts() int { return len(p.parts) }

// For returns a part as the reviewer of that name gets it. The name may be empty.
func (p *Packet) For(reviewer string, part int) string { return p.Again(reviewer, part, "") }

// Again is For with a request for another attempt.
func (p *Packet) Again(reviewer string, part int, request Request) string {
	var focus string
	if said := p.settings.Reviewers[reviewer].Focus; said != "" {
		focus = "\nYour focus: " + oneLine(record.Redact(said)) + "\n"
	}
	return enclosed(heading + instructions + p.rules + p.dismissals + p.brief + p.parts[part-1] +
		focus + p.openBlockers[reviewer] + fmt.Sprintf(lastWords, p.changeID) + string(request))
}

// Digest identifies what a reviewer is asked about a part, and how that reviewer is configured. It leaves out the
// dismissals and the reviewer's open blockers, which follow from a round and are no reason to pay for it again.
func (p *Packet) Digest(reviewer string, part int) (string, error) {
	hash := sha256.New()
	asked := []any{instructions, p.rules, p.brief, p.parts[part-1], p.changeID, p.settings.Reviewers[reviewer]}
	err := json.MarshalWrite(hash, asked, json.Deterministic(true))
	return hex.EncodeToString(hash.Sum(nil)), err
}
