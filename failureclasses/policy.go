package failureclasses

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Policy is the "registry" section of gavel's configuration. The zero value is the default policy.
// A list that is nil has its default, and one that is empty matches nothing.
type Policy struct {
	// Path is the registry's file. Empty means FAILURE-CLASSES.md, at the root or in docs/.
	Path string `json:"path,omitzero"`
	// Laws is the file of laws that a Law answer must cite. Empty means that any answer will do.
	Laws string `json:"laws,omitzero"`
	// Require makes a fix give more evidence than its five answers.
	Require []Evidence `json:"require,omitzero"`
	// Prove says how to run one fixture.
	Prove ProvePolicy `json:"prove,omitzero"`

	// FixWords start the title of a fix. The default is fix, fixes, fixed, hotfix and bugfix.
	FixWords []string `json:"fix_words,omitzero"`
	// FixLabels mark a fix. The default is bug.
	FixLabels []string `json:"fix_labels,omitzero"`
	// FixBranches are globs of the branches whose every change is a fix, and which no label exempts.
	FixBranches []string `json:"fix_branches,omitzero"`
	// ExemptScopes are the scopes, as in "fix(deps):", of fixes that need no class. The default is deps.
	ExemptScopes []string `json:"exempt_scopes,omitzero"`
	// ExemptPaths are globs: a fix that touches no other file needs no class. The default is *.md.
	ExemptPaths []string `json:"exempt_paths,omitzero"`
	// ExemptLabels mark a fix that needs no class. The default is no-failure-class.
	ExemptLabels []string `json:"exempt_labels,omitzero"`
	// RetireLabels let a change remove or weaken a class. The default is retire-failure-class.
	RetireLabels []string `json:"retire_labels,omitzero"`
}

// Evidence is something that a policy can require of every fix.
type Evidence string

// The kinds of evidence.
const (
	RequireSweep Evidence = "sweep"
	RequireProof Evidence = "prove"
)

// ProvePolicy says how to run a fixture. The package itself runs nothing.
type ProvePolicy struct {
	// Command runs one fixture. {file}, {dir}, {test} and {pattern} in it stand for the fixture.
	Command []string `json:"command,omitzero"`
	// Setup runs once in each temporary tree, before any fixture.
	Setup []string `json:"setup,omitzero"`
	// Report is how results are read: exit-code, go-test-json or junit.
	Report string `json:"report,omitzero"`
	// ReportFile is where Command writes its report, from the tree's root. Empty means standard output.
	ReportFile string `json:"report_file,omitzero"`
	// Timeout limits each command, as a duration such as "10m".
	Timeout string `json:"timeout,omitzero"`
}

// runsOneFile reports whether Command takes a file and gives only a status. Such a command cannot be given a directory:
// a shell exits with 0 for one, and no report would show that nothing ran.
func (p ProvePolicy) runsOneFile() bool {
	return (p.Report == "exit-code" || p.Report+p.ReportFile == "") && strings.Contains(strings.Join(p.Command, " "), "{file}")
}

// defaultPath is where a registry goes when the policy names no path and there is none yet.
const defaultPath = "FAILURE-CLASSES.md"

// Candidates returns the paths at which the registry may be.
func (p Policy) Candidates() []string {
	if p.Path != "" {
		return []string{cleanPath(p.Path)}
	}
	return []string{defaultPath, "docs/" + defaultPath}
}

// Locate returns the registry's path, given which of the Candidates exist. When none does, found is false
// and the path is where a new registry belongs. Two registries are an error.
func (p Policy) Locate(exists func(path string) bool) (path string, found bool, err error) {
	candidates := p.Candidates()
	switch present := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return !exists(c) }); len(present) {
	case 0:
		return candidates[0], false, nil
	case 1:
		return present[0], true, nil
	default:
		return "", false, fmt.Errorf("there are two registries, %s: merge them, or name one as registry.path in .gavel.yaml",
			strings.Join(present, " and "))
	}
}

// LawsPath returns the path of the file of laws from the tree's root, or "" when the policy names none.
func (p Policy) LawsPath() string {
	if p.Laws == "" {
		return ""
	}
	return cleanPath(p.Laws)
}

// anyMarkdown is the glob *.md in any case.
const anyMarkdown = "*.[mM][dD]"

func (p Policy) withDefaults() Policy {
	fill := func(list *[]string, defaults ...string) {
		if *list == nil {
			*list = defaults
		}
	}
	fill(&p.FixWords, "fix", "fixes", "fixed", "hotfix", "bugfix")
	fill(&p.FixLabels, "bug")
	fill(&p.ExemptScopes, "deps")
	fill(&p.ExemptPaths, anyMarkdown)
	fill(&p.ExemptLabels, "no-failure-class")
	fill(&p.RetireLabels, "retire-failure-class")
	return p
}

// cleanPath spells a path as a tree does: from its root, with forward slashes.
func cleanPath(name string) string {
	return strings.TrimPrefix(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
}
