package testreport

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/internal/words"
)

const (
	pytestCollectionFailure = "collection failure"
	jestFileFailure         = "Test suite failed to run"
)

// sign is a way in which a runner reports, as a failure, that a test gave no result. Any one of its texts is enough.
type sign struct {
	means obstacle
	// types are whole values of the failure's type attribute, and the rest are how a text starts.
	types, messages, names, classes []string
}

// signs is searched in order. A failure or an error with no sign is a test that ran and failed.
var signs = []sign{
	// Node, nextest, JUnit 4; pytest-timeout, vitest, jest; jest's JSON, mocha, vitest's JSON.
	{means: timedOut, types: []string{"testTimeoutFailure", "test timeout", "org.junit.runners.model.TestTimedOutException"}},
	{means: timedOut, messages: []string{"Failed: Timeout", "Test timed out in", "Hook timed out in", `Error: thrown: "Exceeded timeout`}},
	{means: timedOut, messages: []string{`thrown: "Exceeded timeout`, "Timeout of ", "Error: STACK_TRACE_ERROR"}},

	// Node; pytest-xdist; nextest, for the signals that come from outside a test; jest.
	{means: unfinished, types: []string{"testAborted"}, messages: []string{
		`failed on setup with "worker '`,
		"process aborted with signal 1 ", "process aborted with signal 2 ", "process aborted with signal 9 ", "process aborted with signal 15 ",
		"● " + jestFileFailure + "\n\n    A jest worker process",
	}},

	// pytest, Node and jest; the JVM; Python's unittest.
	{means: notLoaded, messages: []string{pytestCollectionFailure, "ImportError:", "ModuleNotFoundError:", "Cannot find module", "Cannot find package"}},
	{means: notLoaded, messages: []string{"Error: Cannot find module"}},
	{means: notLoaded, classes: []string{jestFileFailure, "unittest.loader."}},
	{means: notLoaded, types: []string{"java.lang.NoClassDefFoundError", "ImportError", "ModuleNotFoundError"}, names: []string{"initializationError"}},

	// Set-up and clean-up in Node and nextest; pytest; jest, Gradle and unittest.
	{means: errored, types: []string{"hookFailed", "cancelledByParent", "canceledByParent", "execution failure"}},
	{means: errored, messages: []string{"failed on setup with", "failed on teardown with", "internal error"}},
	{means: errored, names: []string{"Test execution failure:", "classMethod", "executionError", "setUpClass", "tearDownClass", "setUpModule"}},
	{means: errored, names: []string{`"before each" hook`, `"before all" hook`, `"after each" hook`, `"after all" hook`}}, // mocha
}

// failureSigns is what a report says about one failure.
type failureSigns struct{ kind, message, name, class string }

func obstacleOf(f failureSigns) (why obstacle, found bool) {
	for _, s := range signs {
		inFailure := slices.Contains(s.types, f.kind) || words.HasAnyPrefix(f.message, s.messages...)
		if inFailure || words.HasAnyPrefix(f.name, s.names...) || words.HasAnyPrefix(f.class, s.classes...) {
			return s.means, true
		}
	}
	return obstacle{}, false
}

// obstacleIn returns what kept a case with a failure from giving a result, if anything did.
func obstacleIn(c *testCase, runner junitRunner) (why obstacle, found bool) {
	if why, found := obstacleOf(failureSigns{c.failure.attr("type"), c.message(), c.name, c.class}); found {
		return why, true
	}
	namedAsItsClass := c.name == c.class && !runner.repeatsNameAsClass
	switch {
	case namedAsItsClass && isScriptPath(c.name):
		return notLoaded, true
	case c.name == "" || namedAsItsClass && c.failure.tag == "error":
		return errored, true // it is a whole class
	default:
		return obstacle{}, false
	}
}

// isScriptPath reports whether a test case's name is the path of a JavaScript or TypeScript file.
func isScriptPath(name string) bool {
	firstWord, _, hasSpace := strings.Cut(name, " ")
	return proof.IsScript(name) && (!hasSpace || strings.ContainsAny(firstWord, `/\`))
}
