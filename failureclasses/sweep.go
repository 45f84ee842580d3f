package failureclasses

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
)

// sweep is one search of a class, run on the merge base.
type sweep struct {
	*matcher
	class *Class
	// fresh is set when the change adds or edits the search.
	fresh bool
	skip  map[string]bool
	hits  []hit
}

// hit is the first line of a file that a sweep matches. Its text is not kept, since a sweep may look for secrets.
type hit struct {
	file string
	line int
}

func (g *gate) sweepsAreGiven() error {
	if !slices.Contains(g.Policy.Require, RequireSweep) {
		return nil
	}
	for _, c := range g.fixed {
		if declinesSearch(c.Answers.Sweep) {
			p := c.unanswered(SweepSearch)
			p.Message += " The policy requires one."
			g.refuse(c, p)
		}
	}
	return nil
}

// sweepsAreAccountedFor holds a new sweep to its control in any change, since a class may be written ahead of its fix.
// Only a fix must account for the hits.
func (g *gate) sweepsAreAccountedFor() error {
	byClass, err := g.planSweeps()
	if err != nil {
		return err
	}
	if err := g.runSweeps(slices.Concat(byClass...)); err != nil {
		return fmt.Errorf("sweeping the merge base: %w", err)
	}
	for _, sweeps := range byClass {
		for _, s := range sweeps {
			if s.fresh && len(s.hits) == 0 {
				g.refuse(s.class, s.blind(g.before))
			}
		}
		if g.report.Fix && len(sweeps) > 0 {
			g.account(sweeps[0].class, sweeps)
		}
	}
	return nil
}

// planSweeps returns the sweeps of a fix's classes, and any other that the change adds or edits, grouped by class.
func (g *gate) planSweeps() ([][]*sweep, error) {
	classes := slices.DeleteFunc(g.involved(), func(c *Class) bool { return c.Answers.Sweep == "" })
	sets, err := g.fixtures(g.after, classes)
	if err != nil {
		return nil, err
	}
	old := g.before.searchKeys(SweepSearch)
	oldPaths := map[string]string{}
	for _, f := range g.Change.Files {
		oldPaths[f.Path] = f.OldPath
	}
	byClass := make([][]*sweep, len(classes))
	for i, c := range classes {
		skip := map[string]bool{g.before.path: true, g.after.path: true}
		for _, f := range sets[i].found {
			for _, file := range g.footprint(f) {
				skip[cmp.Or(oldPaths[file], file)] = true
			}
		}
		for _, s := range c.searches(SweepSearch) {
			fresh := !old[idKey(c.ID)+s.key()]
			// A search that does not compile is already a problem.
			if m, err := s.compile(); err == nil && (fresh || g.detailOf(c) != nil) {
				byClass[i] = append(byClass[i], &sweep{matcher: m, class: c, fresh: fresh, skip: skip})
			}
		}
	}
	return byClass, nil
}

// runSweeps reads each file of the merge base once, for all the sweeps.
func (g *gate) runSweeps(sweeps []*sweep) error {
	wanted := slices.DeleteFunc(slices.Clone(g.before.paths), func(file string) bool {
		return !slices.ContainsFunc(sweeps, func(s *sweep) bool { return s.looksAt(file) })
	})
	return g.MergeBase.Read(wanted, func(file, content string) {
		if change.IsBinary(content) {
			return
		}
		text := haystack{text: content}
		for _, s := range sweeps {
			if s.looksAt(file) && s.mayMatch(&text) {
				s.scan(file, content)
			}
		}
	})
}

// detailOf returns the report's entry for a class of the fix, and nil for any other class.
func (g *gate) detailOf(c *Class) *Detail {
	if i, ok := slices.BinarySearchFunc(g.fixed, c.Line, func(f *Class, line int) int { return f.Line - line }); ok {
		return &g.report.Details[i]
	}
	return nil
}

func (s *sweep) looksAt(file string) bool { return !s.skip[file] && s.searches(file) }

func (s *sweep) scan(file, content string) {
	number := 0
	for text := range strings.Lines(strings.TrimPrefix(content, "\uFEFF")) {
		number++
		if s.matches(strings.TrimRight(text, "\r\n")) {
			s.hits = append(s.hits, hit{file, number})
			return
		}
	}
}

// account holds the hits of one class's sweeps against the change and the class's Siblings.
func (g *gate) account(c *Class, sweeps []*sweep) {
	listed := namesIn(c.Answers.Siblings, g.before)
	if !c.listsSiblings() {
		// Beside "none", a directory or a glob says where its writer looked.
		listed = listed.filesOnly()
	}
	var found []Sibling
	seen := map[string]bool{}
	for _, s := range sweeps {
		for _, h := range s.hits {
			if seen[h.file] || listed.has(h.file) {
				continue
			}
			seen[h.file] = true
			if anyAt(g.touched, h.file) {
				found = append(found, Sibling{h.file, SiblingChanged})
				continue
			}
			found = append(found, Sibling{h.file, SiblingMissed})
			g.refuse(c, Problem{
				Code: SiblingUnlisted, Answer: Siblings,
				Message: fmt.Sprintf("The Sweep of %s hits %s:%d, in a file that the fix does not change and Siblings does not name.",
					c.ID, h.file, h.line),
				Next: "Fix that file too, or add it to Siblings with the reason to leave it. A directory or a glob names many files at once.",
			})
		}
	}
	if detail := g.detailOf(c); detail != nil {
		detail.Siblings = append(detail.Siblings, found...)
	}
}

func (s *sweep) blind(v *version) Problem {
	p := Problem{
		Code: SweepBlind, Answer: SweepSearch,
		Message: fmt.Sprintf("The Sweep `%s` of %s finds nothing before the fix, not even the bug itself.", short(s.re.String()), s.class.ID),
		Next: "Write a pattern that matches the faulty line as it was. It is tried on one line at a time, " +
			"outside the registry and the class's fixtures. If the bug was fixed long ago, make it a Guard.",
	}
	if !slices.ContainsFunc(v.paths, s.looksAt) {
		p.Next = "Its globs match no file. Write them from the repository's root, as in `src/**/*.go`."
	}
	return p
}

// listedSiblings returns the items of a Siblings answer, each as changed or only listed.
func (g *gate) listedSiblings(c *Class) []Sibling {
	siblings := []Sibling{}
	if !c.listsSiblings() {
		return siblings
	}
	for _, item := range siblingItems(c.Answers.Siblings) {
		state := SiblingListed
		if g.touches(namesIn(item, g.before)) {
			state = SiblingChanged
		}
		siblings = append(siblings, Sibling{short(plain(item)), state})
	}
	return siblings
}

// siblingItems cuts an answer at its bullets and semicolons, and at each comma or "and" that has a path on both sides.
func siblingItems(answer string) []string {
	var items []string
	for bullet := range strings.SplitSeq(strings.ReplaceAll("\n"+answer, "  - ", "\n- "), "\n- ") {
		for clause := range strings.SplitSeq(bullet, "; ") {
			start := len(items)
			for _, part := range splitAfterAny(strings.TrimRight(strings.TrimSpace(clause), ";,."), ", ", " and ", "\n") {
				if last := len(items) - 1; last >= start && len(items[last]) < sourceWidth && (!mentionsPath(part) || !mentionsPath(items[last])) {
					items[last] += part
				} else if phrase(part) != "" {
					items = append(items, part)
				}
			}
		}
	}
	for i, item := range items {
		items[i] = strings.TrimRight(strings.TrimSuffix(strings.TrimSpace(item), " and"), ",;")
	}
	return items
}
