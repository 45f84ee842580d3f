package failureclasses

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// problem says why the attempt proves nothing, and is the zero Problem when it does.
func (a attempt) problem() Problem {
	red := cmp.Or(short(a.Case.Name), a.Test.String())
	switch a.Outcome {
	case proof.NotGreen, proof.NotRunWithFix:
		p := notPassing(a.Test, " with the fix", a.runs.With.Check)
		if a.Kind == proof.Data {
			p.Next = nameTheReader + " " + p.Next
		}
		return p
	case proof.NotRunWithoutFix:
		return notRun(a.Test, " without the fix", a.runs.Without.Check,
			"It must fail as a test there. If it needs the fix's new API, test through the old one. "+
				"If another test in its file does, name this one as path::TestName. "+
				"If it needs a changed file that is no part of the fix, name that file in Fixture.")
	case proof.NotRed:
		p := Problem{
			Code: FixtureNotRed, Message: fmt.Sprintf("%s passes without the fix, so it would not have caught the bug.", a.Test),
			Next: "Make it fail on the old code. If the fix is in a file that looks like a test or a helper, name that file in Mechanism, so that it is undone.",
		}
		if way := a.runs.LeadsToCheckout; way != "" {
			p.Next += fmt.Sprintf(" It does load the old code, but might take another part of the fix through %s.", short(way))
		}
		return p
	case proof.LoadsCheckout:
		p := Problem{
			Code: ProofNotRun, Owner: findings.OwnerEnv,
			Message: fmt.Sprintf("%s passes without the fix, but %s leads to your checkout, which has the fix.", a.Test, short(a.runs.LeadsToCheckout)),
			Next:    "Commit your work and add --in-place, which undoes the fix in the checkout itself. Or run where nothing points to the checkout.",
		}
		if a.runs.LeadsToCheckout == proof.InstalledCopy {
			p.Message = fmt.Sprintf("%s passes without the fix, but can load %s, which may have the fix.", a.Test, proof.InstalledCopy)
			p.Next = "Set PYTHONPATH in registry.prove.command, so that the tree comes first. Or install with `pip install -e`, commit your work and add --in-place."
		}
		return p
	case proof.RedOnlyOnce:
		return Problem{
			Code: FixtureNotRed, Output: a.Case.Output, Message: red + " failed without the fix once, and not the second time.",
			Next: "Make it fail every time: take chance, timing and what an earlier run left out of it.",
		}
	case proof.RedTestNotPassed:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerCode, Output: a.Case.Output,
			Message: red + " fails without the fix. With it, that test is skipped, is absent or passes only on a retry.",
			Next:    "Make that same test run and pass with the fix, under the same name.",
		}
	case proof.NeedsNewName:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerCode, Output: a.Case.Output,
			Message: fmt.Sprintf("%s uses %s, which the fix adds, so its failure without the fix shows no bug.", red, short(a.Name)),
			Next:    "Reach the bug through the old API, so that the test fails for what the user saw. Check what is new after that, or in another test.",
		}
	case proof.NoSwitch:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerHarness, Output: a.Case.Output,
			Message: fmt.Sprintf("%s may only read the text of the source. gavel cannot tell, since it has no switch between the old code and the new for an edit to %s.",
				red, short(words.Some(a.Files, shownPlaces))),
			Next: "Test the rest of the fix, if it has other code.",
		}
	case proof.DoesNotRunFix:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerCode, Output: a.Case.Output,
			Message: red + " does the same whether the old code runs or the new, once the source has the text of both. So its failure may show an edit and no bug.",
			Next: "Call or run the fixed code, and check what the user saw. If the bug is that the code does not build, " +
				"let the test load or build it, and print the error. Check any text in another test, or give the class a Guard.",
		}
	case proof.OnlyUnderTest:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerCode, Output: a.Case.Output,
			Message: red + " passes only with an edit that depends on whether the code is under test, so users may still have the bug.",
			Next:    "Make the fix the same for tests and for users. Put any check for a test runner in another change.",
		}
	case proof.NotRunWithSwitch:
		return notRun(a.Test, " once the source had both the old code and the new", a.Check,
			"That run shows whether it only reads the source as text. Keep linters, and whatever else reads the source, out of registry.prove.")
	case proof.RedFromOtherFiles:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerCode, Output: a.Case.Output,
			Message: fmt.Sprintf("%s is seen to fail only after also undoing %s, which may hold what it expects and no part of the fix.",
				red, short(words.Some(a.Files, shownPlaces))),
			Next: "Name each file that is part of the fix in Mechanism, and each expected value or helper in Fixture. " +
				"If the fix is to data that the test reads, name only that in Mechanism.",
		}
	case proof.NamedTestNotSeen:
		return Problem{
			Code: ProofNotRun, Owner: findings.OwnerHarness, Output: a.Case.Output,
			Message: fmt.Sprintf("%s fails without the fix, but nothing shows that the failure is that of %s.", a.Test.Path, short(a.Test.Name)),
			Next:    "Name the file alone in Fixture. Or give registry.prove a report that lists tests, or a command that takes {test}.",
		}
	default:
		return Problem{}
	}
}

// notPassing is the problem of a test that should pass, and failed or did not run.
func notPassing(test proof.Test, where string, check findings.Check) Problem {
	const fresh = "It runs in a fresh copy of the tree, where whatever git ignores must come from link or setup in registry.prove."
	if strings.HasSuffix(check.Summary, "no tests ran") {
		return notRun(test, where, check, "Name the test as its runner does. If it is a plain script, put its assertions in one of the runner's tests, "+
			"or give it a recipe with `report: exit-code` in the base's registry.prove.")
	}
	if check.Result != findings.CheckFail {
		return notRun(test, where, check, "Name the test as its runner does, and check registry.prove.command. "+fresh)
	}
	return Problem{Code: FixtureNotGreen, Output: check.Output, Message: fmt.Sprintf("%s fails%s.", test, where), Next: "Make it pass. " + fresh}
}

func notRun(test proof.Test, where string, check findings.Check, next string) Problem {
	return Problem{
		Code: ProofNotRun, Owner: check.Owner, Output: check.Output, Next: next,
		Message: fmt.Sprintf("%s did not run as a test%s: %s.", test, where, strings.TrimSuffix(check.Summary, ".")),
	}
}
