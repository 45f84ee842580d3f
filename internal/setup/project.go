package setup

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/config"
)

const (
	lawsName   = "LAWS.md"
	ignoreFile = ".gavel/.gitignore"
	ignoreText = "# Packets, replies, briefs and runs go here. Any other untracked file is part of the change.\nwork/\n"
)

const configText = `# gavel's settings. They count from the base branch, so a change cannot loosen its own review.
# gavel schema config lists every key.

# Each reviewer must answer before a change can pass. gavel run starts those that have a command.
%s
# A failed check blocks a change.
# checks:
#   tests: {command: [make, test]}

# The gate on bug fixes. With laws, a failure class must cite one from that file or propose one.
%s`

// rosterText names the Claude Code agents. Their command has no tools and starts in an empty directory, since claude
// would otherwise attach any file that the diff mentions as @path.
const rosterText = `reviewers:
  correctness:
    focus: Wrong results, crashes and lost data.
    command: &claude
      - sh
      - -c
      - cd "$(mktemp -d)" && exec claude -p --safe-mode --restricted --strict-mcp-config --tools "" --output-format json
  security:
    focus: Injection, access control and leaked secrets.
    command: *claude
  brief-conformance:
    focus: Whether the change does what its brief asks, and no more.
    command: *claude
`

// project plans the configuration, the registry, the laws and the place for work in progress.
func (p *plan) project(o Options) {
	var policy failureclasses.Policy
	if p.has(coordinator.ConfigFile) {
		policy = p.keepConfig(o)
	} else {
		policy = p.newConfig(o)
	}
	registry, found, err := policy.Locate(p.holds)
	p.refuse(err)
	if other := p.respelledRegistry(); !found && policy.Path == "" && other != "" {
		registry = other
		p.next("Name your registry in %s:\nregistry:\n  path: %s", coordinator.ConfigFile, other)
	}
	p.want(registry, failureclasses.ScaffoldRegistry())
	if laws := policy.LawsPath(); laws != "" {
		p.want(laws, failureclasses.ScaffoldLaws())
	}
	if p.want(ignoreFile, ignoreText) && !p.ignoresWork() {
		p.next("Add this line to %s:\nwork/", ignoreFile)
	}
}

func (p *plan) keepConfig(o Options) failureclasses.Policy {
	p.Kept = append(p.Kept, coordinator.ConfigFile)
	text, err := p.read(coordinator.ConfigFile)
	p.refuse(err)
	settings, err := config.Parse(coordinator.ConfigFile, text)
	p.refuse(err)
	unlisted := func(name string) bool {
		_, listed := settings.Reviewers[name]
		return !listed
	}
	if o.Claude && slices.ContainsFunc(agentNames(), unlisted) {
		p.next("Hooks collect replies only from reviewers on the roster. Add these to %s:\n%s", coordinator.ConfigFile, rosterText)
	}
	return settings.Registry
}

func (p *plan) newConfig(o Options) (policy failureclasses.Policy) {
	registry, found, err := policy.Locate(p.holds)
	p.refuse(err)
	if other := p.respelledRegistry(); !found && other != "" {
		policy.Path, registry, found = other, other, true
	}
	// Laws that are empty would fail every class of a registry that is already in use.
	laws := path.Join(path.Dir(registry), lawsName)
	if !found || p.holds(laws) {
		policy.Laws = laws
	}

	var keys string
	if policy.Path != "" {
		keys += "  path: " + policy.Path + "\n"
	}
	if policy.Laws != "" {
		keys += "  laws: " + laws + "\n"
	}
	roster, gate := rosterText, "registry:\n"+keys
	if keys == "" {
		gate = commentOut(gate + "  laws: " + laws + "\n")
	}
	if !o.Claude {
		roster = commentOut(roster)
	}
	p.want(coordinator.ConfigFile, fmt.Sprintf(configText, roster, gate))
	return policy
}

func commentOut(text string) string {
	return "# " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n# ") + "\n"
}

// holds is has for a place that may not be written to: one that cannot be reached holds nothing.
func (p *plan) holds(name string) bool {
	_, err := p.root.Lstat(name)
	return err == nil
}

// respelledRegistry returns the path of a registry whose name differs from the usual one by case or by its dash, if any.
func (p *plan) respelledRegistry() string {
	for _, usual := range (failureclasses.Policy{}).Candidates() {
		entries, _ := fs.ReadDir(p.root.FS(), path.Dir(usual)) // there may be no such directory
		for _, entry := range entries {
			if name := entry.Name(); name != path.Base(usual) && strings.EqualFold(strings.ReplaceAll(name, "_", "-"), path.Base(usual)) {
				return path.Join(path.Dir(usual), name)
			}
		}
	}
	return ""
}

func (p *plan) ignoresWork() bool {
	text, _ := p.read(ignoreFile)
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Trim(line, "/ \r") == "work" })
}

// closingSteps ends the steps with the way to a first verdict.
func (p *plan) closingSteps(o Options) {
	if len(p.missing) > 0 {
		p.next("Get these files onto the default branch, and push it if there is a remote: settings count from there.")
	}
	if o.Claude {
		p.next("Make a change, start Claude Code again, and type /gavel-review. Or, in a terminal:\ngavel run")
		return
	}
	p.next("Make a change, give a model what gavel packet prints, save its reply under .gavel/work/, and run:\n" +
		"gavel review .gavel/work/reply.json")
	p.next("To have gavel run start the reviewers, list them in %s.", coordinator.ConfigFile)
}
