package setup

import (
	"io/fs"
	"path"
	"strings"

	"github.com/gavel/gavel/integrations"
)

const (
	claudeSettings = ".claude/settings.json"
	gitlabEntry    = ".gitlab-ci.yml"
	gitlabJobs     = ".gitlab/ci/gavel.yml"
	gitlabInclude  = "include:\n  - local: " + gitlabJobs + "\n"
)

// source returns an embedded file.
func (p *plan) source(name string) string {
	text, err := fs.ReadFile(integrations.Files, name)
	p.refuse(err)
	return string(text)
}

// copy plans a file with the text of an embedded one.
func (p *plan) copy(from, to string) {
	text := p.source(from)
	if !p.want(to, text) {
		return
	}
	if own, _ := p.read(to); strings.ReplaceAll(own, "\r\n", "\n") != text {
		p.next("Your %s is not gavel's. Compare it with integrations/%s in gavel's source.", to, from)
	}
}

func agentNames() (names []string) {
	agents, _ := fs.Glob(integrations.Files, "claude-code/agents/*.md") // the pattern is valid
	for _, agent := range agents {
		names = append(names, strings.TrimSuffix(path.Base(agent), ".md"))
	}
	return names
}

func (p *plan) claude() {
	for _, name := range agentNames() {
		p.copy("claude-code/agents/"+name+".md", ".claude/agents/"+name+".md")
	}
	p.copy("claude-code/commands/review.md", ".claude/commands/gavel-review.md")
	// A plugin's hooks.json has the shape of a settings file.
	hooks := p.source("claude-code/hooks/hooks.json")
	if p.want(claudeSettings, hooks) && !p.mentions(claudeSettings, "gavel hook") {
		p.next("Merge these hooks into %s:\n%s", claudeSettings, hooks)
	}
}

func (p *plan) github() {
	for _, name := range []string{"gavel-review.yml", "gavel-gate.yml", "gavel-comment.yml"} {
		p.copy("github/workflows/"+name, ".github/workflows/"+name)
	}
	p.vendor(".github/actions/gavel")
	p.next(`On GitHub, add the secret ANTHROPIC_API_KEY, and require the checks "verdict" and "gate".`)
}

func (p *plan) gitlab() {
	p.copy("gitlab/gavel.yml", gitlabJobs)
	if p.want(gitlabEntry, gitlabInclude) && !p.mentions(gitlabEntry, gitlabJobs) {
		p.next("Add this to %s, which must have a test stage and allow merge request pipelines:\n%s", gitlabEntry, gitlabInclude)
	}
	p.vendor(".gitlab/ci/gavel")
	p.next(`On GitLab, add the masked variable ANTHROPIC_API_KEY, and turn on "Pipelines must succeed".`)
}

// vendor says how to put gavel's source where the jobs build it from, unless it is there.
func (p *plan) vendor(dir string) {
	if !p.holds(dir + "/go.mod") {
		p.next("The jobs build gavel from a copy in this repository. At its root, with the path of your clone of gavel, run:\n"+
			"git -C path/to/gavel archive --prefix=%s/ HEAD | tar -x", dir)
	}
}
