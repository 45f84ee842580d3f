package testreport

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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
	return strings.TrimSpace(string(c.Result) + " " + string(c.Owner))
}

// A name after a colon is the one test that decides.
func TestRecordings(t *testing.T) {
	for want, names := range map[string]string{
		"PASS": `go/pass go/bare-and-pass pytest/pass node/pass node/todo go/fail:TestTotalRounds go/fail:TestTotal/empty
			pytest/fail:test_total[5] node/fail:total_rounds`,
		"FAIL code": `go/fail go/panic go/crash go/build-and-fail pytest/fail node/fail go/fail:TestTotal
			pytest/fail:test_total pytest/fail:TestCart::test_total node/fail:total node/fail:tax`,
		"ERROR code": `go/build go/load go/build-and-pass pytest/load pytest/import pytest/setup node/load node/hook node/parent
			go/build:TestRefund node/parent:cart`,
		"ERROR env":     "go/timeout pytest/timeout node/timeout",
		"ERROR harness": "go/zero go/cut pytest/zero node/zero node/empty-file go/pass:TestTot pytest/pass:test_cart",
		"SKIP env":      "go/skip go/subskip pytest/skip node/skip go/pass:TestTax",
	} {
		for name := range strings.FieldsSeq(names) {
			file, test, _ := strings.Cut(name, ":")
			assert.Equal(t, want, outcome(parse(decode(Auto, recording(t, file))).judge(test)), name)
		}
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
	for _, name := range []string{"go/pass", "pytest/pass", "node/pass"} {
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
