package testreport

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

func recording(t *testing.T, name string) []byte {
	t.Helper()
	paths, _ := filepath.Glob("testdata/" + name + ".*")
	require.Len(t, paths, 1, name)
	data, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	return data
}

func outcome(c findings.Check) string {
	if c.Result == findings.CheckPass && len(c.Flaky) > 0 {
		return "PASS flaky"
	}
	return strings.TrimSpace(string(c.Result) + " " + string(c.Owner))
}

// recordings lists every recorded report under its outcome. A name after a colon is the one test that decides.
var recordings = map[string]string{
	"PASS": `go/pass go/bare-and-pass go/fail:TestTotalRounds go/fail:TestTotal/empty
		gotestsum/pass gotestsum/bare-and-pass gotestsum/fail:TestTotal/empty
		pytest/pass pytest/subtests pytest/unittest pytest/workers pytest/xfail pytest/fail:test_total[5]
		node/pass node/todo node/fail:total_rounds nextest/pass
		vitest/pass vitest/same-name-pass jest/pass jest/same-name-pass jest/pass:total
		jest-json/pass vitest-json/pass vitest-json/fail:rounds mocha/pass cargo/pass cargo/fail:tax mocha/fail:tax jest-json/fail:tax`,
	"PASS flaky": "go/rerun gotestsum/flaky pytest/flaky nextest/flaky jest-json/flaky vitest-json/flaky",
	// These reports show nothing of what went wrong. In the first three, the exit status does.
	"PASS unseen": "vitest/unhandled vitest-json/unhandled jest/load-by-default vitest/flaky jest/flaky",
	"FAIL code": `go/fail go/panic go/crash go/build-and-fail go/count go/fail:TestTotal
		gotestsum/fail gotestsum/panic gotestsum/crash gotestsum/rerun-fail gotestsum/count
		pytest/fail pytest/bail pytest/exception pytest/rerun-fail pytest/subtests-fail
		pytest/fail:test_total pytest/fail:TestCart::test_total node/fail node/fail:total node/fail:tax
		nextest/fail nextest/bail nextest/abort nextest/rerun-fail vitest/fail vitest/bail vitest/exception vitest/same-name
		jest/fail jest/bail jest/exception jest/same-name jest/hook jest/unhandled
		jest-json/bail jest-json/hook jest-json/unhandled vitest-json/fail vitest-json/bail
		jest-json/fail jest-json/fail:cart mocha/fail mocha/fail:cart cargo/fail cargo/fail:tests::total`,
	"ERROR code": `go/build go/load go/build-and-pass go/build:TestRefund gotestsum/build gotestsum/load gotestsum/build-and-pass
		pytest/load pytest/import pytest/setup pytest/teardown node/load node/hook node/parent node/parent:cart
		vitest/load vitest/empty-file vitest/hook vitest/after-hook jest/load jest/empty-file jest/after-hook
		jest-json/load jest-json/empty-file jest-json/after-hook mocha/hook
		vitest-json/load vitest-json/empty-file vitest-json/hook vitest-json/after-hook`,
	"ERROR env": `go/timeout go/killed go/sigINT gotestsum/timeout gotestsum/killed gotestsum/sigINT
		pytest/timeout pytest/killed pytest/exit pytest/sigINT pytest/workers-sigINT node/timeout
		nextest/timeout nextest/killed nextest/sigINT nextest/sigTERM vitest/timeout vitest/killed jest/timeout jest/killed
		jest-json/timeout jest-json/killed vitest-json/timeout vitest-json/killed mocha/timeout`,
	"ERROR harness": `go/zero go/cut go/pass:TestTot gotestsum/zero pytest/zero pytest/pass:test_cart node/zero node/empty-file
		nextest/zero vitest/zero jest/zero jest-json/zero vitest-json/zero cargo/abort cargo/fail:tot`,
	"SKIP env": `go/skip go/subskip go/pass:TestTax gotestsum/skip gotestsum/subskip pytest/skip node/skip
		vitest/skip vitest/todo jest/skip jest/todo jest/todo:total cargo/pass:refund jest-json/pass:refund mocha/pass:refund
		jest-json/skip jest-json/todo vitest-json/skip vitest-json/todo`,
}

func TestRecordings(t *testing.T) {
	var tested []string
	for want, names := range recordings {
		for name := range strings.FieldsSeq(names) {
			file, test, _ := strings.Cut(name, ":")
			assert.Equal(t, strings.TrimSuffix(want, " unseen"), outcome(parse(decode(Auto, recording(t, file))).judge(Selection{Name: test})), name)
			tested = append(tested, file)
		}
	}
	paths, _ := filepath.Glob("testdata/*/*")
	for _, path := range paths {
		assert.Contains(t, tested, filepath.Base(filepath.Dir(path))+"/"+strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
}

func TestJUnitOfAnyRunner(t *testing.T) {
	const pass = `<testcase name="tax"/>`
	fails := func(attrs, failure string) string { return "<testcase " + attrs + ">" + failure + "</testcase>" }
	const inCart = `classname="shop.CartTest" name="total"`
	for _, tt := range []struct{ counts, cases, want string }{
		{`tests="1"`, pass, "PASS"},
		{``, pass, "PASS"},
		{`tests="2"`, pass, "ERROR harness"},
		{`tests="99999999999999999999"`, pass, "ERROR harness"},
		{`tests="0"`, pass, "ERROR harness"},
		{`tests="2" skipped="1"`, pass, "PASS"},
		{`tests="3" skipped="1"`, pass + `<testcase name="fee"><skipped/></testcase>`, "ERROR harness"},
		{`tests="1"`, `<testsuite tests="2">` + pass + `</testsuite>`, "ERROR harness"},
		{`tests="2"`, `<testsuite tests="1">` + pass + `</testsuite>`, "ERROR harness"},
		{`tests="9"`, `<properties><property name="random-seed" value="1"/></properties>` + pass, "PASS"},
		{`tests="1" failures="1"`, pass, "ERROR code"},
		{`tests="1"`, fails(inCart, `<error type="java.lang.NullPointerException"/>`), "FAIL code"},
		{`tests="1"`, fails(inCart, `<error type="java.lang.NoClassDefFoundError"/>`), "ERROR code"},
		{`tests="1"`, fails(inCart, `<error type="org.junit.runners.model.TestTimedOutException"/>`), "ERROR env"},
		{`tests="1"`, fails(inCart, `<skipped/><failure/>`), "FAIL code"},
		{`tests="1"`, fails(inCart, `<flakyError/>`), "PASS flaky"},
		{`tests="1"`, fails(inCart, `<failure/><flakyFailure/>`), "FAIL code"},
		{`tests="1"`, fails(`classname="shop.CartTest" name="shop.CartTest"`, `<error/>`), "ERROR code"},
		{`tests="1"`, fails(`classname="a/b.test.ts" name="a/b.test.ts"`, `<failure/>`), "ERROR code"},
		{`tests="1"`, fails(`classname="reads b.ts" name="reads b.ts"`, `<failure/>`), "FAIL code"},
		{``, strings.Repeat("<testsuite>", maxDepth-2) + pass + strings.Repeat("</testsuite>", maxDepth-2), "PASS"},
		{``, strings.Repeat("<testsuite>", maxDepth) + pass + strings.Repeat("</testsuite>", maxDepth), "ERROR harness"},
	} {
		text := "> npm test\n<?xml version=\"1.0\" encoding=\"UTF-16\"?><testsuite " + tt.counts + ">" + tt.cases + "</testsuite>"
		assert.Equal(t, tt.want, outcome(Read(JUnit, []byte(text))), text)
	}
}

func TestATestMayPrintOnTheLineOfJestsReport(t *testing.T) {
	assert.Equal(t, "PASS", outcome(Read(JestJSON, append([]byte("{}\nloading..."), recording(t, "jest-json/pass")...))))
}

func TestAJestTodoIsNotTakenForAQuickTest(t *testing.T) {
	r := parse(JUnit, []byte(`<testsuites name="jest tests" tests="2"><testsuite tests="2">
		<testcase name="fee" time="0"/><testcase name="tax" time="0"/><testcase name="total" time="0.001"/></testsuite></testsuites>`))
	assert.Equal(t, "2 tests passed, 1 skipped", r.judge(Selection{}).Summary)
	for test, want := range map[string]string{"fee": "SKIP env", "tax": "SKIP env", "total": "PASS"} {
		assert.Equal(t, want, outcome(r.judge(Selection{Name: test})), test)
	}
}

func TestANameIsAWholeLevelOrARunOfThem(t *testing.T) {
	r := parse(JUnit, []byte(`<testsuite name="s">
		<testcase classname="a.test.js" name="fees &gt; when empty &gt; reads http://a.b/c"/>
		<testcase classname="tax skips empty orders" name="tax skips empty orders"/>
		<testcase classname="tax empty orders" name="tax empty orders"/>
		<testcase classname="tests.test_cart.TestCart" name="test_total[2]"/></testsuite>`))
	for name, want := range map[string]int{
		"reads http://a.b/c": 1, "when empty": 1, "fees::when empty": 1, "fees when empty > reads http://a.b/c": 1,
		"tax > skips empty orders": 1, "skips empty orders": 1, "empty orders": 1, "tax": 2,
		"TestCart.test_total": 1, "test_total[2]": 1,
		"empty": 0, "fees > reads http://a.b/c": 0, "c": 0, "test_tot": 0, "test_total[3]": 0,
	} {
		assert.Len(t, named(r.entries, name), want, name)
	}
	assert.Contains(t, r.judge(Selection{Name: "rounds"}).Summary, "no test named rounds ran, only a.test.js.fees > when empty")
}

func TestRustTestsOfOneNameAreToldApart(t *testing.T) {
	program := func(heading, result string) string {
		return heading + "\nrunning 1 test\ntest works ... " + result + "\n\ntest result: done\n"
	}
	inFee := Selection{Holds: func(test proof.Reported) bool { return test.Program != "tests/old.rs" }}
	for want, text := range map[string]string{
		"PASS":          program("   Running tests/fee.rs (target/fee)", "ok") + program("   Running tests/old.rs (target/old)", "FAILED"),
		"ERROR harness": program("", "ok") + program("", "FAILED"),
		"ERROR code":    "   Compiling shop\nerror[E0425]: cannot find function\n",
	} {
		assert.Equal(t, want, outcome(parse(CargoTest, []byte(text)).judge(inFee)))
	}
}

func TestAFlakyTestIsNamed(t *testing.T) {
	assert.Equal(t, findings.Check{
		Result: findings.CheckPass, Summary: "3 tests passed (1 only on a retry)", Flaky: []string{"shop.flaky"},
	}, Read(Auto, recording(t, "nextest/flaky")))
}

func BenchmarkRead(b *testing.B) {
	data := []byte(`<testsuite name="pytest">` + strings.Repeat(`<testcase classname="tests.test_cart" name="test_total" time="0.001"/>`, 100_000) + "</testsuite>")
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Read(JUnit, data)
	}
}

func TestAFailureIsShownWithoutDurations(t *testing.T) {
	saved := "\uFEFF" + strings.ReplaceAll(string(recording(t, "go/fail")), "\n", "\r\n")
	assert.Equal(t, findings.Check{
		Result: findings.CheckFail, Owner: findings.OwnerCode, Summary: "1 of 3 tests failed",
		Failed: []string{"shop/fail.TestTotal/two_items"},
		Output: "shop/fail.TestTotal/two_items:\n  fail_test.go:7: got 4, want 5",
	}, Read(Auto, []byte(saved)))
}

func TestEveryCutReportIsAnError(t *testing.T) {
	for _, name := range []string{"go/pass", "pytest/pass", "node/pass", "vitest/pass", "jest/pass", "nextest/pass", "gotestsum/pass", "jest-json/pass", "vitest-json/pass", "mocha/pass"} {
		_, data := decode(Auto, recording(t, name))
		for n := range data {
			require.Equal(t, findings.CheckError, Read(Auto, data[:n]).Result, "%s cut at %d", name, n)
		}
	}
}

func TestAStreamCutInsideABuildIsAnError(t *testing.T) {
	passed, warning := string(recording(t, "go/pass")), `{"ImportPath":"shop/tax","Action":"build-output","Output":"# shop/tax\n"}`+"\n"
	assert.Equal(t, "ERROR harness", outcome(Read(Auto, []byte(passed+warning))))
	assert.Equal(t, "PASS", outcome(Read(Auto, []byte(warning+passed))))
}

func TestExitStatusFiles(t *testing.T) {
	for text, want := range map[string]string{"0\n": "PASS", "1": "FAIL code", "127": "ERROR env", "137": "ERROR env", "ok": "ERROR harness"} {
		assert.Equal(t, want, outcome(Read(Auto, []byte(text))), text)
	}
}

func TestRun(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	for _, tt := range []struct{ script, file, want string }{
		{"cat old.xml", "", "PASS"},
		{"cat old.xml; exit 1", "", "ERROR code"},
		{"cat old.xml; exit 127", "", "ERROR env"},
		{"cat old.xml; kill -KILL $$", "", "ERROR env"},
		{"cp old.xml new.xml", "new.xml", "PASS"},
		{"cp old.xml new.xml; cat new.xml >old.xml", "old.xml", "PASS"},
		{"true", "old.xml", "ERROR harness"},
		{"cp old.xml ..", "../old.xml", "ERROR harness"},
		{"cp old.xml ..; ln -s ../old.xml new.xml", "new.xml", "ERROR harness"},
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "old.xml"), recording(t, "node/pass"), 0o600))
		check := Run(t.Context(), Spec{Command: []string{"sh", "-c", tt.script}, Dir: dir, Report: JUnit, ReportFile: tt.file})
		assert.Equal(t, tt.want, outcome(check), tt.script)
	}
	check := Run(t.Context(), Spec{Command: []string{"sh", "-c", `echo "$PWD/cart.sh: wrong"; exit 1`}, Dir: t.TempDir()})
	assert.Equal(t, "FAIL code", outcome(check))
	assert.Equal(t, "cart.sh: wrong", check.Output)
}

func TestARustDoctestIsNamedByItsItem(t *testing.T) {
	r := parseCargo([]byte("running 3 tests\ntest src/lib.rs - fee (line 3) ... FAILED\ntest src/lib.rs - Cart::total (line 9) - compile ... ok\n" +
		"test src/lib.rs - tax (line 20) ... FAILED\n\nfailures:\n\n---- src/lib.rs - tax (line 20) stdout ----\n" +
		"error[E0425]: cannot find function\nCouldn't compile the test.\ntest result: FAILED.\n"))
	for name, want := range map[string]findings.CheckResult{"fee": findings.CheckFail, "Cart::total": findings.CheckPass, "tax": findings.CheckError} {
		assert.Equal(t, want, r.judge(Selection{Name: name}).Result, name)
	}
	assert.Equal(t, "src/lib.rs - fee", r.cases(Selection{Name: "fee"})[0].Name, "the fix may move its line")
}
