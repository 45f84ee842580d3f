package testreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// maxFailed bounds the names in a Check; its summary has the whole count.
const maxFailed = 50

// report is what every format that lists tests is read into.
type report struct {
	entries []entry
	// damage says why the report cannot be trusted to be whole, or is "".
	damage string
}

// entry is a test, or something that kept tests from running, such as a package that did not build.
type entry struct {
	// groups are the suites or classes around the test, outermost first, and name is its own.
	groups []string
	name   string
	// title is how people are told of it.
	title  string
	status status
	// trouble is set when status is broken.
	trouble trouble
	output  string
}

type status int

const (
	broken status = iota // it gave no answer
	passed
	failed
	skipped
)

// trouble is why an entry gave no answer, as a clause that follows its title.
type trouble struct {
	clause string
	owner  findings.Owner
}

var (
	notBuilt   = trouble{"did not build", findings.OwnerCode}
	notLoaded  = trouble{"did not load", findings.OwnerCode}
	errored    = trouble{"had an error outside its assertions", findings.OwnerCode}
	unplaced   = trouble{"failed outside any test", findings.OwnerCode}
	timedOut   = trouble{"timed out", findings.OwnerEnv}
	unfinished = trouble{"did not finish", findings.OwnerEnv}
)

// judge gives the result of the whole report, or of the one named test.
func (r report) judge(test string) findings.Check {
	entries := r.entries
	if test != "" {
		entries = r.deciding(test)
	}
	failures, troubles := having(entries, failed), having(entries, broken)
	passes, skips := count(entries, passed), count(entries, skipped)

	var check findings.Check
	switch {
	case r.damage != "":
		check = errorCheck(findings.OwnerHarness, r.damage)
	case len(failures) > 0:
		check.Result, check.Owner = findings.CheckFail, findings.OwnerCode
		check.Summary = fmt.Sprintf("%d of %s failed", len(failures), tests(len(failures)+passes))
		if len(troubles) > 0 {
			check.Summary += ", and " + describe(troubles)
		}
	case len(troubles) > 0:
		check = errorCheck(troubles[0].trouble.owner, describe(troubles))
	case passes > 0:
		check.Result, check.Summary = findings.CheckPass, tests(passes)+" passed"
		if skips > 0 {
			check.Summary += fmt.Sprintf(", %d skipped", skips)
		}
	case skips > 0:
		check.Result, check.Owner = findings.CheckSkip, findings.OwnerEnv
		check.Summary = tests(skips) + " skipped, and none ran"
	case test != "":
		check = errorCheck(findings.OwnerHarness, fmt.Sprintf("no test named %s ran", test))
	default:
		check = errorCheck(findings.OwnerHarness, "no tests ran")
	}
	for _, e := range failures[:min(len(failures), maxFailed)] {
		check.Failed = append(check.Failed, e.title)
	}
	check.Failed = slices.Compact(check.Failed)
	check.Output = excerptOf(append(failures, troubles...))
	return check
}

// deciding returns the entries that speak for one test.
func (r report) deciding(test string) []entry {
	own, troubles := named(r.entries, test), having(r.entries, broken)
	if len(own) == 0 {
		return troubles // if something did not build or load, that is why the test is absent
	}
	// A failure that the report puts on no test may be this one's.
	return append(own, slices.DeleteFunc(troubles, func(e entry) bool { return e.trouble != unplaced })...)
}

// explainsFailure reports whether the report accounts for a non-zero exit.
func (r report) explainsFailure() bool {
	return count(r.entries, failed)+count(r.entries, broken) > 0
}

// having returns the entries with a status, in an order that does not depend on which test finished first.
func having(entries []entry, s status) []entry {
	var found []entry
	for _, e := range entries {
		if e.status == s {
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.title, b.title), strings.Compare(a.output, b.output))
	})
	return found
}

func count(entries []entry, s status) (n int) {
	for i := range entries {
		if entries[i].status == s {
			n++
		}
	}
	return n
}

func describe(troubles []entry) string {
	text := troubles[0].title + " " + troubles[0].trouble.clause
	if len(troubles) > 1 {
		text += fmt.Sprintf(" (%d more gave no result)", len(troubles)-1)
	}
	return text
}

func tests(n int) string {
	if n == 1 {
		return "1 test"
	}
	return fmt.Sprintf("%d tests", n)
}
