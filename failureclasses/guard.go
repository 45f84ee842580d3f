package failureclasses

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Reviewer is the name under which the hits of guards are reported.
const Reviewer = "failure-classes"

// Guard is a regular expression that no later change should add a line to match.
type Guard struct {
	// Class and Title are those of the class that the guard belongs to.
	Class   string
	Title   string
	Pattern string
	// Globs limit the files that are searched. None means every file.
	Globs []string
	// Skip holds the files and directories that are never searched: the registry, and the class's fixtures.
	Skip []string
}

// Guards returns the guards of every class, for a registry that is kept at registryPath.
func (r Registry) Guards(registryPath string) []Guard {
	var guards []Guard
	for i := range r.Classes {
		c := &r.Classes[i]
		searches := c.searches(GuardSearch)
		if len(searches) == 0 {
			continue
		}
		skip := c.unguarded(registryPath)
		for _, s := range searches {
			guards = append(guards, Guard{Class: c.ID, Title: c.Title, Pattern: s.pattern, Globs: s.globs, Skip: skip})
		}
	}
	return guards
}

// searches returns the class's sweeps or guards, as far as they can be read. Lint reports the rest.
func (c *Class) searches(q Question) []search {
	found, _ := parseSearches(c.Answers.To(q))
	return found
}

// unguarded returns the registry's path, and each path that the class could mean as a fixture.
func (c *Class) unguarded(registryPath string) []string {
	// above holds the paths that cannot be fixtures, because they are or hold the registry or the fix.
	above := map[string]bool{}
	markAbove(above, registryPath)
	for _, ref := range references(c.Answers.Mechanism, registryPath) {
		for _, p := range ref.paths {
			if !ref.loose && path.Ext(p) != "" {
				markAbove(above, p)
			}
		}
	}
	skip := []string{registryPath}
	for _, ref := range references(c.Answers.Fixture, registryPath) {
		for _, p := range ref.paths {
			// A directory that a command runs in, or that holds a named test, is mostly not a fixture.
			if !ref.loose && !above[p] && (len(path.Ext(p)) > 1 || !ref.argument && ref.test == "") {
				skip = append(skip, p)
			}
		}
	}
	slices.Sort(skip)
	return slices.Compact(skip)
}

// markAbove adds a path, and every directory above it, to set.
func markAbove(set map[string]bool, file string) {
	for ; file != "." && file != "/" && !set[file]; file = path.Dir(file) {
		set[file] = true
	}
}

// GuardHits runs guards on the lines that a change adds, and returns a MAJOR finding for each class that a line hits.
// The error names every guard that is not a regular expression; the reply still holds the hits of the others.
func GuardHits(guards []Guard, c change.Change) (findings.Reply, error) {
	var errs []error
	var armed []armedGuard
	var all sieve
	for _, g := range guards {
		if m, err := (search{g.Pattern, g.Globs}).compile(); err != nil {
			errs = append(errs, fmt.Errorf("the Guard of %s: %w", g.Class, err))
		} else {
			all.add(len(armed), m)
			armed = append(armed, armedGuard{g, m})
		}
	}
	reply := findings.Reply{Reviewer: Reviewer, Status: findings.OK}
	for _, file := range c.Files {
		for _, hunk := range file.Hunks {
			reply.Findings = appendHits(reply.Findings, armed, all.candidates(hunk.Text), file.Path, hunk)
		}
	}
	return reply, errors.Join(errs...)
}

type armedGuard struct {
	Guard
	*matcher
}

func appendHits(hits []findings.Finding, guards []armedGuard, sifted []int, file string, hunk change.Hunk) []findings.Finding {
	var candidates []*armedGuard
	text := haystack{text: hunk.Text}
	for _, i := range sifted {
		g := &guards[i]
		if g.mayMatch(&text) && g.searches(file) && !slices.ContainsFunc(g.Skip, func(p string) bool { return within(file, p) }) {
			candidates = append(candidates, g)
		}
	}
	if len(candidates) == 0 {
		return hits
	}
	for line := range hunk.Lines() {
		lastClass := ""
		for _, g := range candidates {
			if line.Op == change.Add && g.Class != lastClass && g.matches(line.Text) {
				hits, lastClass = append(hits, g.hit(file, line.New)), g.Class
			}
		}
	}
	return hits
}

func (g Guard) hit(file string, line int) findings.Finding {
	return findings.Finding{
		Level: "major", Severity: findings.Major, Rule: g.Class, File: file, Line: line,
		Title:  strings.TrimSuffix("Failure class "+g.Class+" may be back: "+g.Title, ": "),
		Detail: fmt.Sprintf("This added line matches the Guard of %s, `%s`.", g.Class, g.Pattern),
		Fix:    fmt.Sprintf("Use the class's mechanism instead: `gavel classes show %s` names it.", g.Class),
	}
}
