package failureclasses

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/internal/treepath"
	"github.com/gavel/gavel/failureclasses/proof"
)

// Policy is the "registry" section of gavel's configuration. The zero value is the default policy.
// A list that is nil has its default, and one that is empty matches nothing.
type Policy struct {
	// Path is the registry's file, or a directory of files of classes. Empty means FAILURE-CLASSES.md, at the root or in docs/.
	Path string `json:"path,omitzero"`
	// Laws is the file of laws that a Law answer must cite. Empty means that any answer will do.
	Laws string `json:"laws,omitzero"`
	// Require makes a fix give more evidence than its five answers.
	Require []Evidence `json:"require,omitzero"`
	// Prove says how to run each fixture.
	Prove proof.Policy `json:"prove,omitzero"`
	// TestPaths are the globs of tests, and of their helpers, data and snapshots.
	TestPaths proof.TestPaths `json:"test_paths,omitzero"`

	// FixWords start the title of a fix. The default is fix, fixes, fixed, fixing, hotfix, bugfix, and bug as in "bug:".
	FixWords []string `json:"fix_words,omitzero"`
	// FixLabels mark a fix. The default is bug.
	FixLabels []string `json:"fix_labels,omitzero"`
	// FixBranches are globs of the branches whose every change is a fix, and where no label exempts a fix.
	FixBranches []string `json:"fix_branches,omitzero"`
	// ExemptScopes are the scopes, as in "fix(deps):", of fixes that need no class. The default is deps.
	ExemptScopes []string `json:"exempt_scopes,omitzero"`
	// ExemptPaths are globs: a fix that touches no other file needs no class. The default is *.md and, for a fix that
	// names no class, also other docs, comments, CI files and tests.
	ExemptPaths []string `json:"exempt_paths,omitzero"`
	// ExemptLabels mark a fix that needs no class. The default is no-failure-class.
	ExemptLabels []string `json:"exempt_labels,omitzero"`
	// NoProofLabels waive the proof alone. The default is no-proof, unless ExemptLabels is empty.
	NoProofLabels []string `json:"no_proof_labels,omitzero"`
	// RetireLabels let a change remove or weaken a class. The default is retire-failure-class.
	RetireLabels []string `json:"retire_labels,omitzero"`
}

// Evidence is something that a policy can require of every fix.
type Evidence string

// The kinds of evidence.
const (
	RequireSweep Evidence = "sweep"
	RequireProof Evidence = "prove"
	// RequireGuards is required of every change: that it adds no line which a Guard hits.
	RequireGuards Evidence = "guards"
)

// defaultPath is where a registry goes when the policy names no path and there is none yet.
const defaultPath = "FAILURE-CLASSES.md"

// Candidates returns the paths at which the registry may be.
func (p Policy) Candidates() []string {
	if p.Path != "" {
		return []string{treepath.Clean(p.Path)}
	}
	return []string{defaultPath, "docs/" + defaultPath}
}

// Locate returns the registry's path, given which of the Candidates exist. When none does, found is false
// and the path is where a new registry belongs. Two registries are an error.
func (p Policy) Locate(exists func(path string) bool) (path string, found bool, err error) {
	candidates := p.Candidates()
	switch present := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return exists == nil || !exists(c) }); len(present) {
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
	return treepath.Clean(p.Laws)
}

// markdownFiles returns the globs for *.md in any case, less whatever is in a directory with such a name.
func markdownFiles() []string { return []string{"*.[mM][dD]", "!*.[mM][dD]/"} }

func (p Policy) withDefaults() Policy {
	fill := func(list *[]string, defaults ...string) {
		if *list == nil {
			*list = defaults
		}
	}
	fill(&p.FixWords, "fix", "fixes", "fixed", "fixing", "hotfix", "bugfix", "bug")
	fill(&p.FixLabels, "bug")
	fill(&p.ExemptScopes, "deps")
	fill(&p.ExemptLabels, "no-failure-class")
	if len(p.ExemptLabels) > 0 {
		fill(&p.NoProofLabels, "no-proof")
	}
	fill(&p.RetireLabels, "retire-failure-class")
	return p
}
