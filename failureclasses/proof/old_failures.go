package proof

import (
	"slices"

	"github.com/gavel/gavel/findings"
)

// LessOldFailures leaves out the tests that fail with the fix and failed on the base, and returns their names.
// It changes nothing unless the rest of the fixture passes with the fix.
func (r Runs) LessOldFailures(controls []Control) (_ Runs, names []string) {
	i := slices.IndexFunc(controls, func(c Control) bool { return c.Probe == OnBase })
	if i < 0 {
		return r, nil
	}
	onBase := r.inControl(i).byName()
	for _, c := range r.With.Cases {
		if was := onBase[c.Name]; c.Result == findings.CheckFail && hasFailure(was) && !slices.Contains(was, findings.CheckPass) {
			names = append(names, c.Name)
		}
	}
	with := r.With.less(names)
	if with.Check.Result != findings.CheckPass {
		return r, nil
	}
	r.With, r.Without = with, r.Without.less(names)
	return r, names
}

// less returns a failed run without some of its tests. It is a pass if no other failed, and one passed.
func (r Run) less(names []string) Run {
	if len(names) == 0 || r.Check.Result != findings.CheckFail {
		return r
	}
	r.Cases = slices.DeleteFunc(slices.Clone(r.Cases), func(c Case) bool { return slices.Contains(names, c.Name) })
	if !r.has(findings.CheckFail) {
		r.Check.Result = either(r.has(findings.CheckPass) && !r.has(findings.CheckError), findings.CheckError, findings.CheckPass)
		r.Check.Summary, r.Check.Failed, r.Check.Output = "only tests that fail on the base failed", nil, ""
	}
	return r
}

func (r Run) has(result findings.CheckResult) bool {
	return slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Result == result })
}
