package proof_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

// run reads tests that are marked + for a pass, - for a failure and ~ for a skip.
func run(tests string) (r proof.Run) {
	r.Check.Result = findings.CheckPass
	for test := range strings.FieldsSeq(tests) {
		result := map[byte]findings.CheckResult{'+': findings.CheckPass, '-': findings.CheckFail, '~': findings.CheckSkip}[test[0]]
		if r.Cases = append(r.Cases, proof.Case{Name: test[1:], Result: result}); result == findings.CheckFail {
			r.Check.Result = result
		}
	}
	return r
}

func TestTheSameTestMustFailTwiceAndPass(t *testing.T) {
	for runs, want := range map[[3]string]proof.Outcome{
		{"+a -b", "+a -b", "+a +b"}:   proof.Proven,
		{"-a", "-a", "+a/x +a/y"}:     proof.Proven,
		{"+a -b", "+a -b", "+a ~b"}:   proof.RedTestNotPassed,
		{"+a -b", "+a -b", "+a"}:      proof.RedTestNotPassed,
		{"+a -a", "+a -a", "+a ~a"}:   proof.RedTestNotPassed,
		{"-a/x", "-a/x", "~a/x +a/y"}: proof.RedTestNotPassed,
		{"+a -b", "-a +b", "+a +b"}:   proof.RedOnlyOnce,
		{"+a", "", "+a"}:              proof.NotRed,
		{"-a -b", "-a -b", "+a -b"}:   proof.NotGreen,
	} {
		got := proof.Runs{Without: run(runs[0]), WithoutAgain: run(runs[1]), With: run(runs[2])}.Judge(proof.Job{}, proof.NewNames{}, nil)
		assert.Equal(t, want, got.Outcome, runs)
	}
	assert.Equal(t, proof.NotRunWithFix, proof.Runs{}.Judge(proof.Job{}, proof.NewNames{}, nil).Outcome)
}

func TestAFailureMustRemainInEachControl(t *testing.T) {
	broken := proof.Run{Check: findings.Check{Result: findings.CheckError}}
	for name, c := range map[string]struct {
		run       proof.Run
		mayNotRun bool
		want      proof.Outcome
	}{
		"it fails":               {run("-a"), false, proof.Proven},
		"it passes":              {run("+a"), true, proof.RedFromOtherFiles},
		"only another one fails": {run("+a -b"), true, proof.RedFromOtherFiles},
		"kept code is not built": {broken, true, proof.Proven},
		"kept values break it":   {broken, false, proof.RedFromOtherFiles},
		"it was not run":         {proof.Run{}, true, proof.RedFromOtherFiles},
	} {
		runs := proof.Runs{Without: run("-a"), WithoutAgain: run("-a"), With: run("+a"), Controls: []proof.Run{c.run}}
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, []proof.Control{{MayNotRun: c.mayNotRun}}).Outcome, name)
	}
}

func TestAnExitStatusMustShowThatTheNamedTestFailed(t *testing.T) {
	for c, want := range map[[3]string]proof.Outcome{
		{"fee.erl", "{file}", "large failed"}:                      proof.NamedTestNotSeen,
		{"fee.erl", "{file}", "small failed"}:                      proof.Proven,
		{"fee.erl", "{file}:{test}", ""}:                           proof.Proven,
		{"fee.sh", "{file}", ""}:                                   proof.NamedTestNotSeen,
		{"fee.sh", "{file}", "ok small\nFAIL large"}:               proof.NamedTestNotSeen,
		{"fee.sh", "{file}", "ok small (0 failures)\nFAIL large"}:  proof.NamedTestNotSeen,
		{"fee.sh", "{file}", "small: 2 run, 0 failed\nFAIL large"}: proof.NamedTestNotSeen,
		{"fee.sh", "{file}", "small: 2 passed, 1 failed"}:          proof.Proven,
		{"fee.sh", "{file}", "not ok 1 small"}:                     proof.Proven,
		{"fee.py", "{file}", "File \"fee.py\", line 3, in small"}:  proof.Proven,
	} {
		red := proof.Run{Check: findings.Check{Result: findings.CheckFail, Output: c[2]}}
		job := proof.Job{Test: proof.Test{Path: c[0], Name: "small"}, Recipe: &proof.Recipe{Command: []string{c[1]}}}
		assert.Equal(t, want, proof.Runs{Without: red, WithoutAgain: red, With: run("")}.Judge(job, proof.NewNames{}, nil).Outcome, c)
	}
}

func TestACompilersErrorIsNoFailedTest(t *testing.T) {
	for c, didBuild := range map[[2]string]bool{
		{"a.go", "./a_test.go:5:2: too many arguments"}:                false,
		{"A.java", "[ERROR] /src/ATest.java:[3,5] incompatible types"}: false,
		{"a.scala", "-- [E007] Type Mismatch Error: a.scala:3:5 ---"}:  false,
		{"a.c", "a.c(3): error C2197: too many arguments"}:             false,
		{"a.c", "\x1b[1ma.c:3:5:\x1b[m \x1b[31merror:\x1b[m too many"}: false,
		{"a.c", "ld.lld: error: undefined symbol: fee"}:                false,
		{"a.rs", "error: aborting due to 1 previous error"}:            false,
		{"a.zig", "a.zig:3:5: error: expected 1 argument"}:             false,
		{"a.dart", "a.dart:3:5: Error: Too many positional arguments"}: false,
		{"a.ts", "a.ts:3:5 - error TS2554: Expected 1 arguments"}:      false,

		{"a.go", "    a_test.go:5: got error: a.go:1:2: wrong"}:            true,
		{"a.go", "    a_test.go:5: unexpected error"}:                      true,
		{"a.rs", "thread 'error::a' panicked at src/error.rs:3:5:"}:        true,
		{"a.c", "a.c:3:5: runtime error: signed integer overflow"}:         true,
		{"a.c", "a.c:3:5: warning: unused\na.c:9: main: Assertion failed"}: true,
		{"a.zig", "a.zig:3:5: 0x1038 in test.fee"}:                         true,
		{"a.ts", "AssertionError: 5 == 0\n    at a.ts:3:5"}:                true,
		{"builds.sh", "a.c:3:5: error: too many arguments"}:                true,
	} {
		red := proof.Run{Check: findings.Check{Result: findings.CheckFail, Output: c[1]}}
		judged := proof.Runs{Without: red, WithoutAgain: red, With: run("")}.Judge(proof.Job{Test: proof.Test{Path: c[0]}}, proof.NewNames{}, nil)
		assert.Equal(t, didBuild, judged.Outcome == proof.Proven, c)
	}
}

func TestWhichTestsAFixtureHolds(t *testing.T) {
	const goTests, rustTests = "package a\n// As TestOld.\nfunc TestNew(t *T) {}\nfunc (s *S) TestMethod() {}\n", "mod b;\nmod tests {\n fn works() {}\n}\n"
	for _, c := range []struct {
		file, content, command string
		test                   proof.Reported
		want                   bool
	}{
		{"a_test.go", goTests, "{dir}", proof.Reported{Levels: []string{"TestNew", "sub"}}, true},
		{"a_test.go", goTests, "{dir}", proof.Reported{Levels: []string{"TestSuite", "TestMethod"}}, true},
		{"a_test.go", goTests, "{dir}", proof.Reported{Levels: []string{"TestOld"}}, false},
		{"src/lib.rs", rustTests, "cargo", proof.Reported{Levels: []string{"tests", "works"}}, true},
		{"src/lib.rs", rustTests, "cargo", proof.Reported{Levels: []string{"b", "tests", "works"}}, false},
		{"src/a/mod.rs", rustTests, "cargo", proof.Reported{Levels: []string{"a", "tests", "works"}}, true},
		{"src/a.rs", rustTests, "cargo", proof.Reported{Levels: []string{"tests", "works"}}, false},
		{"a/tests/fee.rs", rustTests, "cargo", proof.Reported{Program: "tests/fee.rs", Levels: []string{"works"}}, true},
		{"a/tests/fee.rs", rustTests, "cargo", proof.Reported{Program: "tests/old.rs", Levels: []string{"works"}}, false},
		{"a/tests/fee.rs", rustTests, "cargo", proof.Reported{Program: "src/lib.rs", Levels: []string{"fee", "works"}}, false},
		{"web/fee.test.js", "", "{file}", proof.Reported{File: "fee.test.js", Levels: []string{"a"}}, true},
		{"fee.test.js", "", "{file}", proof.Reported{File: "coffee.test.js", Levels: []string{"a"}}, false},
		{"fee.test.js", "", "{file}", proof.Reported{Levels: []string{"made up"}}, true},
		{"fee.test.js", "", "{file}", proof.Reported{Levels: []string{"made up"}, MayBeFromAnyFile: true}, false},
		{"fee.test.js", "it('is free')", "all", proof.Reported{Levels: []string{"is free"}}, true},
		{"fee.test.js", "it('is free')", "all", proof.Reported{Levels: []string{"is old"}}, false},
	} {
		job := proof.Job{Test: proof.Test{Path: c.file}, Recipe: &proof.Recipe{Command: []string{c.command}}, Files: map[string]string{c.file: c.content}}
		assert.Equal(t, c.want, job.Holds(c.test), "%s %+v", c.file, c.test)
	}
}

func TestATestThatFailsOnTheBaseIsLeftOut(t *testing.T) {
	controls := []proof.Control{{Probe: proof.OnBase}}
	for results, want := range map[[3]string]proof.Outcome{ // on the base, without the fix and with it
		{"-b", "-a -b", "+a -b"}:          proof.Proven,
		{"-b", "+a -b", "+a -b"}:          proof.NotRed,
		{"", "-a -b", "+a -b"}:            proof.NotGreen,
		{"+b", "-a -b", "+a -b"}:          proof.NotGreen,
		{"+b -b", "-a -b", "+a -b"}:       proof.NotGreen,
		{"-b", "-a -b +c", "+a -b -c"}:    proof.NotGreen,
		{"-a -b", "-a -b ~c", "-a -b ~c"}: proof.NotGreen,
	} {
		runs := proof.Runs{Without: run(results[1]), WithoutAgain: run(results[1]), With: run(results[2]), Controls: []proof.Run{run(results[0])}}
		runs, names := runs.LessOldFailures(controls)
		assert.Equal(t, want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, results)
		assert.Equal(t, want != proof.NotGreen, len(names) > 0, results)
	}
}

func TestTheCheckoutIsBlamedOnlyIfTheTreeIsNotLoaded(t *testing.T) {
	controls := []proof.Control{{Probe: proof.Unloadable}}
	for unloadable, want := range map[string]proof.Outcome{"+a": proof.LoadsCheckout, "-a": proof.NotRed} {
		runs := proof.Runs{Without: run("+a"), With: run("+a")}
		assert.False(t, runs.Needs(controls, 0))
		runs.LeadsToCheckout = "a link"
		assert.True(t, runs.Needs(controls, 0))
		runs.Controls = []proof.Run{run(unloadable)}
		assert.Equal(t, want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, unloadable)
	}
}
