package failureclasses

import (
	"fmt"
	"strings"
)

// Lint checks every class of the registry that is kept at path. With laws, each class must cite one or propose one.
// It looks at no other file, so a Fixture may be prose.
func Lint(r Registry, path string, laws *Laws) Report {
	registry := located{r, path}
	report := newReport()
	report.Registry = path
	first := make(map[string]*Class, len(r.Classes))
	for i := range r.Classes {
		c := &r.Classes[i]
		if earlier, repeated := first[idKey(c.ID)]; repeated {
			report.Problems = append(report.Problems, registry.repeats(c, earlier))
		} else {
			first[idKey(c.ID)], report.Classes = c, append(report.Classes, c.ID)
		}
		report.checkAnswers(registry, c, laws)
	}
	report.Problems = append(report.Problems, registry.unreadClasses()...)
	if len(r.Classes) == 0 {
		report.Problems = append(report.Problems, registry.place(Problem{
			Code: EmptyRegistry, Line: 1, Message: "The registry has no class.",
			Next: "Add one with `gavel classes new \"Title\"`. A class is a heading such as \"## FC-01 Title\" above its answers, " +
				"or a row of a table that has their labels as columns.",
		}, nil))
	}
	report.settle()
	report.Reason = fmt.Sprintf("%s, with all five answers.", count(len(r.Classes), "class", "classes"))
	if report.Result != Pass {
		report.Reason = fmt.Sprintf("%s, and %s.", count(len(r.Classes), "class", "classes"), count(len(report.Problems), "problem", "problems"))
	}
	return report
}

// answerRules are what a class must meet by its text alone.
var answerRules = []func(*Class, *Laws) []Problem{answersAreGiven, lawIsKnown, noneShowsItsSearch, mechanismIsShared, searchesCompile}

func (r *Report) checkAnswers(registry located, c *Class, laws *Laws) {
	for _, rule := range answerRules {
		for _, p := range rule(c, laws) {
			r.Problems = append(r.Problems, registry.place(p, c))
		}
	}
	if cited := readCitation(c.Answers.Law); cited.stated && laws.awaits(cited) {
		r.Proposals = append(r.Proposals, Proposal{Class: c.ID, Line: c.lineOf(Law), Law: c.Answers.Law})
	}
}

func answersAreGiven(c *Class, _ *Laws) []Problem {
	var problems []Problem
	for _, q := range Questions() {
		if !c.answers(q) {
			problems = append(problems, c.unanswered(q))
		}
	}
	return problems
}

func (c *Class) answers(q Question) bool {
	answer := c.Answers.To(q)
	// Whether "none" is enough for Siblings is for noneShowsItsSearch to say.
	return !isPlaceholder(answer) || q == Siblings && phrase(answer) == "none" || q == Saw && phrase(answer) == "none yet"
}

func (c *Class) unanswered(q Question) Problem {
	state := "has no " + q.Label()
	next := fmt.Sprintf("Add \"- %s:\" and %s", q.Label(), q.advice())
	if c.level == 0 {
		next = fmt.Sprintf("Add a column \"%s\" and %s", q.Label(), q.advice())
	}
	if _, labelled := c.labels[q]; labelled {
		state, next = "leaves "+q.Label()+" empty", "Fill it in: "+q.advice()
		if seen := plain(c.Answers.To(q)); seen != "" {
			state = fmt.Sprintf("has only %q for %s", short(seen), q.Label())
		}
	}
	return Problem{Code: MissingAnswer, Answer: q, Message: fmt.Sprintf("%s %s. %s", c.ID, state, q.ask()), Next: next}
}

// advice says how to answer q.
func (q Question) advice() string {
	switch q {
	case Saw:
		return "describe what went wrong as the user met it. \"Nothing yet\" is an answer."
	case Law:
		return "name the standing rule that it broke, or write \"Proposed:\" and a new one."
	case Siblings:
		return "list the other places, or write \"none\" with what you searched for in a code span."
	case Mechanism:
		return "name the file or function that fixes it for every sibling."
	case Fixture:
		return "give the test's path, or path::TestName."
	}
	return "give a regular expression in a code span, then optionally \"in\" and globs in code spans."
}

func lawIsKnown(c *Class, laws *Laws) []Problem {
	answer := c.Answers.Law
	cited := readCitation(answer)
	p := Problem{Code: UnknownLaw, Answer: Law}
	switch {
	case isPlaceholder(answer):
		return nil
	case !cited.stated && laws.awaits(cited):
		if laws == nil {
			p.Code = MissingAnswer
		}
		p.Message, p.Next = c.ID+" proposes a law and does not state it. "+Law.ask(), "Write the new law after \"Proposed:\", as one sentence."
		return []Problem{p}
	case laws == nil || laws.known[phrase(answer)]:
		return nil
	case len(laws.lacks(cited.cited)) > 0:
		p.Message = fmt.Sprintf("%s cites %s, which %s does not define.", c.ID, short(strings.Join(laws.lacks(cited.cited), " and ")), laws.path)
	case len(cited.cited) == 0 && !cited.proposes:
		p.Message = fmt.Sprintf("%s cites no law by its id. %s", c.ID, Law.ask())
	default:
		return nil
	}
	p.Next = laws.choice() + " \"Proposed:\" and the new law, for a person to decide on."
	return []Problem{p}
}

func noneShowsItsSearch(c *Class, _ *Laws) []Problem {
	answer := c.Answers.Siblings
	if !saysNone(answer) || !c.answers(Siblings) || showsSearch(answer) || len(c.searches(SweepSearch)) > 0 {
		return nil
	}
	return []Problem{{
		Code: MissingAnswer, Answer: Siblings,
		Message: c.ID + " says that it has no siblings, and not what was searched. " + Siblings.ask(),
		Next:    "Add the search in a code span, as in \"none; searched `git grep parseDate`\", or add a Sweep for the gate to run.",
	}}
}

func mechanismIsShared(c *Class, _ *Laws) []Problem {
	if !saysLocal(c.Answers.Mechanism) || !c.listsSiblings() {
		return nil
	}
	return []Problem{{
		Code: LocalPatch, Answer: Mechanism,
		Message: c.ID + " lists siblings, and fixes only the place where the bug was seen. " + Mechanism.ask(),
		Next:    "Move the fix to a place that the siblings share, and name that place.",
	}}
}

func (c *Class) listsSiblings() bool {
	return !isPlaceholder(c.Answers.Siblings) && !saysNone(c.Answers.Siblings)
}

func searchesCompile(c *Class, _ *Laws) []Problem {
	var problems []Problem
	for _, q := range []Question{SweepSearch, GuardSearch} {
		searches, err := parseSearches(c.Answers.To(q))
		errs := []error{err}
		for _, s := range searches {
			errs = append(errs, s.validate())
		}
		for _, err := range errs {
			if err != nil {
				problems = append(problems, Problem{
					Code: InvalidPattern, Answer: q, Message: fmt.Sprintf("The %s of %s cannot run: %s.", q.Label(), c.ID, short(err.Error())),
					Next: fmt.Sprintf("Write it as \"%s: `parseDate\\(` in `src/**`\". The syntax is RE2's, "+
						"which has no look-around or back-references.", q.Label()),
				})
			}
		}
	}
	return problems
}

func (r located) repeats(c, earlier *Class) Problem {
	return r.place(Problem{
		Code: DuplicateID, Message: fmt.Sprintf("The id %s is already taken on line %d.", c.ID, earlier.Line),
		Next: "Merge the two classes, or give the newer one an id that is free.",
	}, c)
}

// unreadClasses reports what was meant as a class and is not read as one.
func (r located) unreadClasses() []Problem {
	var problems []Problem
	for _, line := range r.strays {
		problems = append(problems, r.place(Problem{
			Code: UnreadClass, Line: line, Message: "This line is not the heading of a class, so the answers below it belong to none.",
			Next: "Write it as \"## FC-07 Title\", with the space after the hashes and the hyphen in the id.",
		}, nil))
	}
	if r.unclosed.line == 0 {
		return problems
	}
	for _, text := range r.lines[r.unclosed.line:] {
		if id, _, leads := splitHeading(text); leads && strings.ContainsAny(text[:1], "#|") {
			return append(problems, r.place(Problem{
				Code: UnreadClass, Line: r.unclosed.line, Message: "This block is never closed, so it hides " + id + " and all below it.",
				Next: "End the block with a line that holds only " + r.unclosed.closer,
			}, nil))
		}
	}
	return problems
}
