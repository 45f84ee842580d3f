package failureclasses

import (
	"fmt"
	"slices"
	"strings"
)

// wording is equal for two classes that differ only in layout: labels, bullets, emphasis, wrapping and order.
func (c *Class) wording() string {
	parts := []string{idKey(c.ID), c.Title}
	for _, q := range append(Questions(), SweepSearch, GuardSearch) {
		parts = append(parts, unformatted(c.Answers.To(q)))
	}
	for _, q := range []Question{SweepSearch, GuardSearch} {
		for _, s := range c.searches(q) {
			parts = append(parts, s.key())
		}
	}
	return strings.Join(append(parts, phrase(strings.Join(c.notes, " "))), "\x00")
}

func (c *Class) fixtureWording() string { return idKey(c.ID) + "\x00" + unformatted(c.Answers.Fixture) }

// unformatted is an answer's text and link targets, less its layout and its last full stop.
func unformatted(answer string) string {
	text := strings.TrimPrefix(strings.ReplaceAll(plain(answer), " - ", " "), "- ")
	parts := []string{strings.TrimRight(text, ".")}
	for s := range spans(answer) {
		if s.kind == targetSpan {
			// Moving the registry changes how far up each link must go.
			parts = append(parts, strings.TrimLeft(s.content(), "./"))
		}
	}
	return strings.Join(parts, " ")
}

func (v *version) fingerprints(of func(*Class) string) map[string]bool {
	set := make(map[string]bool, len(v.Classes))
	for i := range v.Classes {
		set[of(&v.Classes[i])] = true
	}
	return set
}

// searchKeys returns the key of each sweep or guard, led by the key of its class's id.
func (v *version) searchKeys(q Question) map[string]bool {
	set := map[string]bool{}
	for i := range v.Classes {
		for _, s := range v.Classes[i].searches(q) {
			set[idKey(v.Classes[i].ID)+s.key()] = true
		}
	}
	return set
}

func (g *gate) idsAreFree() error {
	seen := map[string]int{}
	for i := range g.after.Classes {
		c := &g.after.Classes[i]
		key := idKey(c.ID)
		seen[key]++
		switch old, onTip := g.before.classes[key], g.tip.classes[key]; {
		case seen[key] > max(1, len(old)):
			g.report.Problems = append(g.report.Problems, g.after.repeats(c, g.after.classes[key][0]))
		case old == nil && onTip != nil:
			g.refuse(c, Problem{
				Code: DuplicateID, Message: fmt.Sprintf("The base has taken the id %s since this change began, for %q.", c.ID, short(onTip[0].Title)),
				Next: "Rebase on the base. If that is another class, give yours the next number, " +
					"or a slug such as FC-double-charge, which no other branch will pick.",
			})
		}
	}
	return nil
}

// retire refuses a loss to the registry, unless the slice has a label that allows it.
func (g *gate) retire(p Problem) {
	if label := g.claims.label(g.Policy.RetireLabels); label != "" {
		g.note("Allowed by the label %q: %s", label, p.Message)
		return
	}
	if len(g.Policy.RetireLabels) > 0 {
		p.Next += fmt.Sprintf(" If this is meant, label the change %q.", g.Policy.RetireLabels[0])
	}
	g.report.Problems = append(g.report.Problems, p)
}

func (g *gate) classesAreKept() error {
	for i := range g.before.Classes {
		c := &g.before.Classes[i]
		key := idKey(c.ID)
		if g.after.classes[key] != nil || c != g.before.classes[key][0] {
			continue
		}
		p := Problem{
			Code: ClassRemoved, Before: true, Message: fmt.Sprintf("The change removes %s.", c.ID),
			Next: "Put it back under the same id, outside any comment or fence.",
		}
		if !g.after.found {
			p.Message = fmt.Sprintf("The change deletes or moves %s, and so removes %s.", g.before.path, c.ID)
			p.Next = "Keep the registry at " + strings.Join(g.Policy.Candidates(), " or ") + ", where the base's policy looks for it."
		}
		g.retire(g.before.place(p, c))
	}
	return nil
}

func (g *gate) guardsAreKept() error {
	kept := g.after.searchKeys(GuardSearch)
	for i := range g.before.Classes {
		old := &g.before.Classes[i]
		now := g.after.classes[idKey(old.ID)]
		if now == nil {
			continue
		}
		for _, s := range old.searches(GuardSearch) {
			// A guard that cannot run guards nothing, and its repair needs no leave.
			if !kept[idKey(old.ID)+s.key()] && s.validate() == nil {
				g.retire(g.after.place(Problem{
					Code: ClassWeakened, Answer: GuardSearch,
					Message: fmt.Sprintf("The change drops or edits the Guard `%s` of %s.", short(s.pattern), old.ID),
					Next:    "Restore its pattern and globs. To catch more, add a second Guard.",
				}, now[0]))
			}
		}
		if len(now) == 1 && old.Answers.Guard != "" && old.Answers != now[0].Answers {
			g.guardKeepsItsReach(old, now[0])
		}
	}
	return nil
}

// guardKeepsItsReach stops a Fixture from being widened over a directory of old code, which its Guard would then skip.
func (g *gate) guardKeepsItsReach(old, now *Class) {
	skipped := old.unguarded(g.before.path)
	for _, dir := range now.unguarded(g.after.path) {
		if g.before.hasFile(dir) || slices.ContainsFunc(skipped, func(p string) bool { return within(dir, p) }) {
			continue
		}
		for _, s := range now.searches(GuardSearch) {
			if slices.ContainsFunc(g.before.filesAt(dir), (&matcher{globs: s.globs}).covers) {
				g.retire(g.after.place(Problem{
					Code: ClassWeakened, Answer: Fixture,
					Message: fmt.Sprintf("The Fixture of %s now names the directory %s, so its Guard would stop searching there.", now.ID, dir),
					Next:    "Name the test's file in place of the directory.",
				}, now))
				break
			}
		}
	}
}

func (g *gate) fixturesAreKept() error {
	var atRisk, successors []*Class
	for i := range g.before.Classes {
		old := &g.before.Classes[i]
		now := g.after.classes[idKey(old.ID)]
		if now == nil || old != g.before.classes[idKey(old.ID)][0] {
			continue
		}
		if old.Answers != now[0].Answers || g.before.path != g.after.path || g.touchesFixtureOf(old) {
			atRisk, successors = append(atRisk, old), append(successors, now[0])
		}
	}
	had, err := g.fixtures(g.before, atRisk)
	if err != nil {
		return err
	}
	has, err := g.fixtures(g.after, successors)
	if err != nil {
		return err
	}
	for i, c := range successors {
		if len(had[i].found) > 0 && len(has[i].found) == 0 {
			g.retire(g.after.place(Problem{
				Code: ClassWeakened, Answer: Fixture,
				Message: fmt.Sprintf("The change takes away the last fixture of %s, %s.", c.ID, had[i].found[0].Test),
				Next:    "Keep the test or, if it has moved, give its new path or name in Fixture.",
			}, c))
		}
	}
	return nil
}

func (g *gate) touchesFixtureOf(c *Class) bool {
	return slices.ContainsFunc(references(c.Answers.Fixture, g.before.path), func(ref reference) bool {
		return slices.ContainsFunc(ref.paths, func(p string) bool { return anyAt(g.touched, p) })
	})
}
