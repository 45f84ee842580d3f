package testreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// maxFlaky bounds the names of flaky tests in a Check; its summary has the whole count.
const maxFlaky = 50

// report is what every format that lists tests is read into.
type report struct {
	entries []entry
	// incomplete says why the report cannot be trusted to be whole, or is "".
	incomplete string
}

// entry is a test, or something that kept tests from running, such as a package that did not build.
type entry struct {
	// groups are the suites or classes around the test, outermost first, and name is its own.
	groups []string
	name   string
	// suites counts the first of groups that the runner may have named itself.
	suites int
	// module is the file that pytest collected the test from, relative to its root directory.
	module string
	// joiner is what the runner puts between the levels of name, if that has several.
	joiner string
	// spaced is the whole name, from a runner that joins its levels with spaces.
	spaced string
	// file is the test's own, where the report says. inAnyFile is set where it may not be one that the runner was given.
	file      string
	inAnyFile bool
	// program is the source file of the Rust program that holds the test. needsProgram is set where that is not known.
	program      string
	needsProgram bool
	// title is how people are told of it.
	title  string
	status status
	// obstacle is set when status is noResult.
	obstacle obstacle
	// output is what to show of its failure, and stack is any more that the report has of it.
	output, stack string
	// flaky is set on a pass that came after a failure, and mayBeTodo on one that cannot be told from a todo.
	flaky, mayBeTodo bool
}

type status int

const (
	noResult status = iota // it gave no answer
	passed
	failed
	skipped
	retried // it failed, and a later entry holds its pass
)

// obstacle is why an entry gave no answer, as a clause that follows its title.
type obstacle struct {
	clause string
	owner  findings.Owner
}

var (
	notBuilt     = obstacle{"did not build", findings.OwnerCode}
	notLoaded    = obstacle{"did not load", findings.OwnerCode}
	errored      = obstacle{"had an error outside its assertions", findings.OwnerCode}
	outsideTests = obstacle{"failed outside any test", findings.OwnerCode}
	timedOut     = obstacle{"timed out", findings.OwnerEnv}
	unfinished   = obstacle{"did not finish", findings.OwnerEnv}
)

// judge gives the result of the selected tests.
func (r report) judge(selected Selection) findings.Check {
	entries := r.deciding(selected)
	failures, obstacles := having(entries, failed), having(entries, noResult)
	flaky := matching(entries, func(e *entry) bool { return e.flaky && e.status == passed })
	passes, skips := count(entries, passed), count(entries, skipped)

	var check findings.Check
	switch {
	case r.incomplete != "":
		check = errorCheck(findings.OwnerHarness, r.incomplete)
	case len(failures) > 0:
		check.Result, check.Owner = findings.CheckFail, findings.OwnerCode
		check.Summary = fmt.Sprintf("%d of %s failed", len(failures), tests(len(failures)+passes))
		if len(obstacles) > 0 {
			check.Summary += ", and " + describe(obstacles)
		}
	case len(obstacles) > 0:
		check = errorCheck(obstacles[0].obstacle.owner, describe(obstacles))
	case passes > 0:
		check.Result, check.Summary = findings.CheckPass, tests(passes)+" passed"
		if len(flaky) > 0 {
			check.Summary += fmt.Sprintf(" (%d only on a retry)", len(flaky))
		}
		if skips > 0 {
			check.Summary += fmt.Sprintf(", %d skipped", skips)
		}
	case skips > 0:
		check.Result, check.Owner = findings.CheckSkip, findings.OwnerEnv
		check.Summary = tests(skips) + " skipped, and none ran"
	default:
		check = errorCheck(findings.OwnerHarness, selected.miss(r.entries))
	}
	check.Failed, check.Flaky = titles(failures), titles(flaky[:min(len(flaky), maxFlaky)])
	check.Output = excerptOf(append(failures, obstacles...))
	return check
}

// titles returns the different titles of entries that are in order.
func titles(entries []entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.title)
	}
	return slices.Compact(names)
}

// explainsFailure reports whether the report accounts for a non-zero exit.
func (r report) explainsFailure() bool {
	return count(r.entries, failed)+count(r.entries, noResult) > 0
}

func having(entries []entry, s status) []entry {
	return matching(entries, func(e *entry) bool { return e.status == s })
}

// matching returns the wanted entries, in an order that does not depend on which test finished first.
func matching(entries []entry, wanted func(*entry) bool) []entry {
	var found []entry
	for i := range entries {
		if wanted(&entries[i]) {
			found = append(found, entries[i])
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

func describe(obstacles []entry) string {
	text := obstacles[0].title + " " + obstacles[0].obstacle.clause
	if len(obstacles) > 1 {
		text += fmt.Sprintf(" (%d more gave no result)", len(obstacles)-1)
	}
	return text
}

func tests(n int) string { return words.Count(n, "test") }
