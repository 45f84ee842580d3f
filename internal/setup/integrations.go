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
func (in *installer) source(name string) string {
	text, err := fs.ReadFile(integrations.Files, name)
	in.refuse(err)
	return string(text)
}

// copy adds a file with the text of an embedded one.
func (in *installer) copy(from, to string) {
	text := in.source(from)
	if !in.addFile(to, text) {
		return
	}
	if own, _ := in.read(to); strings.ReplaceAll(own, "\r\n", "\n") != text {
		in.addStep("Your %s is not gavel's. Compare it with integrations/%s in gavel's source.", to, from)
	}
}

func agentNames() (names []string) {
	agents, _ := fs.Glob(integrations.Files, "claude-code/agents/*.md") // the pattern is valid
	for _, agent := range agents {
		names = append(names, strings.TrimSuffix(path.Base(agent), ".md"))
	}
	return names
}

func (in *installer) claude() {
	for _, name := range agentNames() {
		in.copy("claude-code/agents/"+name+".md", ".claude/agents/"+name+".md")
	}
	in.copy("claude-code/commands/review.md", ".claude/commands/gavel-review.md")
	// A plugin's hooks.json has the shape of a settings file.
	hooks := in.source("claude-code/hooks/hooks.json")
	if in.addFile(claudeSettings, hooks) && !in.mentions(claudeSettings, "gavel hook") {
		in.addStep("Merge these hooks into %s:\n%s", claudeSettings, hooks)
	}
}

func (in *installer) github() {
	in.copy("github/workflows/gavel.yml", ".github/workflows/gavel.yml")
	in.vendor(".github/actions/gavel")
	in.addStep(`On GitHub, add the secret ANTHROPIC_API_KEY, and require the checks "gavel" and "gate".`)
}

func (in *installer) gitea() {
	if in.exists(".github/workflows") && !in.exists(".gitea/workflows") {
		in.addStep("Move your workflows from .github/workflows to .gitea/workflows: Gitea reads only one of the two.")
	}
	in.copy("gitea/gavel.yml", ".gitea/workflows/gavel.yml")
	in.vendor(".gitea/actions/gavel")
	in.addStep("On Gitea, give an account for gavel write access. Only in an organization, and only for /gavel commands, must it be an admin of the repository.")
	in.addStep(`Add its token, with write:repository, write:issue and read:user, as the secret GAVEL_TOKEN, add the secret ANTHROPIC_API_KEY, and require the checks "gavel" and "gavel / gate (pull_request)".`)
}

func (in *installer) gitlab() {
	in.copy("gitlab/gavel.yml", gitlabJobs)
	if in.addFile(gitlabEntry, gitlabInclude) && !in.mentions(gitlabEntry, gitlabJobs) {
		in.addStep("Add this to %s, which must have a test stage and allow merge request pipelines:\n%s", gitlabEntry, gitlabInclude)
	}
	in.vendor(".gitlab/ci/gavel")
	in.addStep("On GitLab, make an access token with the Developer role and the api scope.")
	in.addStep(`Add it as GAVEL_TOKEN, and add ANTHROPIC_API_KEY, as masked variables of the environment "gavel". Turn on "Pipelines must succeed".`)
}

// vendor says how to put gavel's source where the jobs build it from, unless it is there.
func (in *installer) vendor(dir string) {
	if !in.exists(dir + "/go.mod") {
		in.addStep("The jobs build gavel from a copy in this repository. At its root, with the path of your clone of gavel, run:\n"+
			"git -C path/to/gavel archive --prefix=%s/ HEAD | tar -x", dir)
	}
}
