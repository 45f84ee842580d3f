package failureclasses

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
)

// Input is everything that Gate judges.
type Input struct {
	// Policy must come from the tip of the base, or from somewhere else that the change cannot edit.
	Policy Policy
	Slice  Slice
	Change change.Change
	// Base is the tree at the tip of the base, which gives the laws. Change runs from MergeBase to Head.
	Base, MergeBase, Head change.Tree
	// Plan checks a card before there is code: it is a fix, and only the answers of its classes count.
	Plan bool
	// Prove runs fixtures. When it is nil, they are declared and not proven.
	Prove Prover
}

// Gate decides whether a change may pass. A refusal is a Report; an error means that nothing could be decided.
// It reads only through in, so the same input gives the same report.
func Gate(in Input) (Report, error) {
	g, err := newGate(in)
	if err != nil {
		return Report{}, err
	}
	g.classify()
	rules := []func() error{g.touchedClassesAreComplete}
	if !in.Plan {
		rules = append(rules, g.idsAreFree, g.classesAreKept, g.guardsAreKept, g.fixturesAreKept, g.sweepsAreAccountedFor)
	}
	if g.report.Fix {
		rules = append(rules, g.fixHasAClass, g.sweepsAreGiven)
	}
	if g.report.Fix && !in.Plan {
		rules = append(rules, g.fixturesComeWithTheFix, g.fixturesAreProven)
	}
	for _, rule := range rules {
		if err := rule(); err != nil {
			return Report{}, err
		}
	}
	g.report.settle()
	g.report.Reason = g.reason()
	return g.report, nil
}

// gate is the state of one call of Gate.
type gate struct {
	Input
	claims             claims
	laws               *Laws
	tip, before, after *version
	// touched holds every path that the change has on either side, and rewritten those whose text it adds or edits.
	// Both are sorted.
	touched, rewritten []string
	// touchedKeys holds every way to name a touched path. It is built when first needed.
	touchedKeys map[nameKey]bool

	// fixed holds the classes of a fix, in the order of report.Details. edited holds those that the change adds or edits,
	// and none for a plan, which answers only for its own.
	fixed, edited []*Class
	// unknown holds the ids that a fix cites and the registry lacks.
	unknown []string
	report  Report
}

func newGate(in Input) (*gate, error) {
	in.Policy = in.Policy.withDefaults()
	g := &gate{Input: in, claims: readClaims(in.Slice, in.Policy), report: newReport()}
	for _, f := range in.Change.Files {
		g.touched = append(g.touched, f.Path, f.Source())
		if f.Status == change.Added || f.Status != change.Deleted && (len(f.Hunks) > 0 || f.Binary) {
			g.rewritten = append(g.rewritten, f.Path)
		}
	}
	g.touched = slices.Compact(slices.Sorted(slices.Values(g.touched)))
	slices.Sort(g.rewritten)
	var err error
	if g.after, err = g.openHead(); err != nil {
		return nil, err
	}
	if g.before, err = g.openOlder(in.MergeBase, "the merge base", g.after); err != nil {
		return nil, err
	}
	if g.tip, err = g.openOlder(in.Base, "the base", g.after, g.before); err != nil {
		return nil, err
	}
	return g, g.readLaws()
}

// classify decides whether the change is a fix, and which classes it fixes and edits.
func (g *gate) classify() {
	r := &g.report
	r.Signal = g.claims.signal()
	if g.Plan {
		r.Signal = cmp.Or(r.Signal, "--plan")
	} else if r.Signal != "" {
		r.Exempt = g.claims.exemption(g.Change.Files)
	}
	r.Fix = r.Signal != "" && r.Exempt == ""
	cited := map[string]bool{}
	for _, id := range g.claims.cited(g.after.classes) {
		if key := idKey(id); !cited[key] && g.after.classes[key] == nil {
			g.unknown = append(g.unknown, id)
		}
		cited[idKey(id)] = true
	}
	oldText, oldFixture := g.before.fingerprints((*Class).wording), g.before.fingerprints((*Class).fixtureWording)
	for i := range g.after.Classes {
		c := &g.after.Classes[i]
		if !g.Plan && !oldText[c.wording()] {
			g.edited = append(g.edited, c)
		}
		if r.Fix && (cited[idKey(c.ID)] || !oldFixture[c.fixtureWording()]) {
			g.fixed, r.Classes = append(g.fixed, c), append(r.Classes, c.ID)
			r.Details = append(r.Details, Detail{Class: *c, Siblings: g.listedSiblings(c), Fixtures: []FixtureState{}})
		}
	}
}

// involved returns the classes that the change fixes, adds or edits, in the registry's order.
func (g *gate) involved() []*Class {
	classes := slices.Concat(g.fixed, g.edited)
	slices.SortFunc(classes, func(a, b *Class) int { return cmp.Compare(a.Line, b.Line) })
	return slices.Compact(classes)
}

func (g *gate) touchedClassesAreComplete() error {
	for _, c := range g.involved() {
		g.report.checkAnswers(g.after.located, c, g.laws)
	}
	if unread := g.after.unreadClasses(); len(unread) > len(g.before.unreadClasses()) || g.report.Fix && len(g.fixed) == 0 {
		g.report.Problems = append(g.report.Problems, unread...)
	}
	return nil
}

func (g *gate) fixHasAClass() error {
	for _, id := range g.unknown {
		next := "Correct the id (`gavel classes list` shows them all), or add the class with `gavel classes new`."
		if g.tip.classes[idKey(id)] != nil && g.before.classes[idKey(id)] == nil {
			next = "The base has gained it since this change began: rebase on the base, or merge it in."
		}
		g.refuse(nil, Problem{
			Code: UnknownClass, Class: id,
			Message: fmt.Sprintf("The fix cites %s, which is not in the registry.", short(id)), Next: next,
		})
	}
	if len(g.fixed)+len(g.unknown) > 0 {
		return nil
	}
	p := Problem{
		Code: NoClass, Message: "The fix names no failure class.",
		Next: "Add one with `gavel classes new \"Title\"`, or cite one with a line " +
			"such as \"Failure-Class: FC-01\" in the description or a commit message.",
	}
	if !g.after.found {
		p.Message = "The fix names no failure class, and there is no registry at " + strings.Join(g.Policy.Candidates(), " or ") + "."
	}
	if labels := g.Policy.ExemptLabels; len(labels) > 0 && !g.Plan && !g.claims.onFixBranch() {
		p.Next += fmt.Sprintf(" If it fixes no bug that could come back, label it %q.", labels[0])
	} else if label := g.claims.label(labels); label != "" && !g.Plan {
		p.Next += fmt.Sprintf(" The label %q does not count on a branch in registry.fix_branches.", label)
	}
	g.refuse(nil, p)
	return nil
}

// refuse records a problem of the registry as the change leaves it.
func (g *gate) refuse(c *Class, p Problem) {
	g.report.Problems = append(g.report.Problems, g.after.place(p, c))
}

func (g *gate) note(format string, args ...any) {
	g.report.Notes = append(g.report.Notes, fmt.Sprintf(format, args...))
}

func (g *gate) reason() string {
	r := &g.report
	subject := "This change"
	if g.Plan {
		subject = "This plan"
	} else if r.Fix {
		subject = "This fix"
	}
	switch {
	case r.Result == Reject:
		return fmt.Sprintf("%s has %s.", subject, count(len(r.Problems), "problem", "problems"))
	case r.Result == NotProven:
		return "This fix has its five answers, but its proof did not run."
	case r.Exempt != "":
		return "This fix needs no failure class, because " + r.Exempt + "."
	case !r.Fix:
		return "This change is not a fix, so it needs no failure class."
	}
	answered := fmt.Sprintf("%s has the five answers of %s", subject, short(strings.Join(r.Classes, ", ")))
	switch {
	case g.Plan:
		return answered + "."
	case g.Prove == nil:
		return answered + ". Its fixture is declared, not proven."
	}
	return answered + ". Its fixture fails without the fix and passes with it."
}
