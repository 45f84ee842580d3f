package posting

import (
	"errors"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/glob"
)

// Policy is the configuration's ci section. The zero value is the default.
type Policy struct {
	Roles       []Role `json:"roles"`
	AllowAuthor bool   `json:"allow_author"`
	// Bots maps a bot's login to the files that it may change when no model answers.
	Bots map[string]coordinator.Globs `json:"bots"`
}

// Role is a person's role in a repository, in GitHub's words.
type Role string

// The roles that every forge has. GitHub has others too.
const (
	Admin    Role = "admin"
	Maintain Role = "maintain"
	Write    Role = "write"
	Read     Role = "read"
)

// Roles reads a person's role.
type Roles func(login string) (Role, error)

// ErrNeedsAdmin is why no role can be read in a Gitea organization. No other request tells a writer there from a reader.
var ErrNeedsAdmin = errors.New("roles in an organization can be read only if gavel's account is an admin of the repository")

// Refusal returns why a person's role does not let them give commands, or "" if it does.
func (p Policy) Refusal(login string, roleOf Roles) string {
	allowed := p.Roles
	if allowed == nil {
		allowed = []Role{Admin, Maintain, Write}
	}
	role, err := roleOf(login)
	switch {
	case errors.Is(err, ErrNeedsAdmin):
		return ErrNeedsAdmin.Error()
	case err != nil:
		return "their role in this repository could not be read"
	case !slices.ContainsFunc(allowed, func(r Role) bool { return strings.EqualFold(string(r), string(role)) }):
		return "their role in this repository does not allow it"
	}
	return ""
}

// BotOverride returns the override that the policy gives a bot's pull request, or nil. It gives one when the bot changes
// only its own files, and all that keeps the change from passing is that models, which isModel names, did not answer.
func (p Policy) BotOverride(pull Pull, d *coordinator.Decision, isModel func(reviewer string) bool) *coordinator.Override {
	var own glob.List
	for login, files := range p.Bots {
		if strings.EqualFold(login, pull.Author) {
			own = glob.Compile(files...)
		}
	}
	isOtherFile := func(f coordinator.FileSummary) bool {
		return !own.Match(f.Path) || f.OldPath != "" && !own.Match(f.OldPath)
	}
	isOtherGap := func(g coordinator.Gap) bool {
		isSilence := g.Code == "reviewer_failed" || g.Code == "reviewer_missing"
		return g.Code != coordinator.NoReviewers && (!isSilence || !isModel(g.Subject))
	}
	isSevere := func(g coordinator.Group) bool { return g.Severity >= findings.Major }
	switch {
	case d.Verdict != coordinator.NotProven, d.Override != nil:
	case slices.ContainsFunc(d.Change.Files, isOtherFile), slices.ContainsFunc(d.Gaps, isOtherGap):
	case slices.ContainsFunc(d.Kept, isSevere), len(d.Unverified) > 0:
	default:
		return &coordinator.Override{
			By: "ci.bots", For: d.Change.ID, Reason: "No model reviewed this change. The policy lets " + pull.Author + " change these files without one.",
		}
	}
	return nil
}
