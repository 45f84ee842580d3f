package findings

// These are names, in Check.Passed, for many tests at once. Only a criterion can ask for one, and not a reviewer.
const (
	// AllTests is there when some of a report's tests passed, and none failed.
	AllTests = "all tests"
	// AllTestsIn, before the name of a file, is AllTests for those of that file.
	AllTestsIn = AllTests + " in "
	// AllTestsUnskipped is AllTests where none was skipped.
	AllTestsUnskipped = AllTests + ", with none skipped,"
)

// Check is the outcome of running tests, or of reading the report of such a run.
type Check struct {
	Name string `json:"name"`
	// Result is the outcome. Anything but CheckPass and CheckFail proves nothing.
	Result CheckResult `json:"result"`
	// Owner is whose problem a Result other than CheckPass is.
	Owner Owner `json:"owner,omitempty"`
	// Summary says in a short clause what happened, such as "2 of 41 tests failed".
	Summary string `json:"summary,omitempty"`
	// Failed names the tests that failed.
	Failed []string `json:"failed,omitempty"`
	// Flaky names the tests that failed, and then passed when they were run again. They count as passes in Result.
	Flaky []string `json:"flaky,omitempty"`
	// Passed names the tests that passed at the first try, as a criterion of the brief or a reviewer spells them.
	// It needs only those that coordinator.NamedTests returns, so that it stays short.
	Passed []string `json:"passed,omitempty"`
	// NotPassed names the tests that were skipped or failed. It needs only those that coordinator.QuotedTests returns.
	NotPassed []string `json:"not_passed,omitempty"`
	// Output is a short excerpt that shows why the check did not pass.
	Output string `json:"output,omitempty"`

	// Command, Directory (relative to the tree's root) and ExitStatus are set where gavel ran the check itself.
	Command    []string `json:"command,omitempty"`
	Directory  string   `json:"directory,omitempty"`
	ExitStatus *int     `json:"exit_status,omitempty"`
}

// CheckResult tells a test that failed from one that could not run.
type CheckResult string

// The results of a check.
const (
	CheckPass  CheckResult = "PASS"  // tests ran, and none failed
	CheckFail  CheckResult = "FAIL"  // a test ran and failed
	CheckError CheckResult = "ERROR" // no program, a build or load error, a time-out, a kill, a partial report, or zero tests
	CheckSkip  CheckResult = "SKIP"  // every test was skipped
)
