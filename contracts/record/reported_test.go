package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func jsonOf(text string) string {
	quoted, _ := json.Marshal(text, jsontext.EscapeForHTML(true))
	return string(quoted)
}

// leakRequest is a change that adds a line, with a scanner's report on it and a model that quotes it.
func leakRequest(tool, line, shown, more string, cited int) record.Request {
	report := fmt.Sprintf(`{"version":"2.1.0","runs":[{"tool":{"driver":{"name":%q}},"results":[{"level":"error","message":{"text":"A secret."}%s,
		"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.py"},"region":{"startLine":%d,"snippet":{"text":%s}}}}]}]}]}`,
		tool, more, cited, jsonOf(shown))
	return record.Request{
		Tree:  treeOf(map[string]string{"a.py": "import os\n    " + line + "\n"}),
		Patch: "--- a/a.py\n+++ b/a.py\n@@ -1 +1,2 @@\n import os\n+    " + line + "\n",
		Replies: map[string]string{
			"scanner": report,
			"model":   `{"findings":[{"severity":"high","file":"a.py","title":"Do not commit this","quote":` + jsonOf(line) + `}]}`,
		},
	}
}

func TestAReportedSecretIsNowhereInTheRun(t *testing.T) {
	const generated = "8f3Kq9Zr2LmX7vB4nT6w"
	for _, c := range []struct{ line, secret, trace string }{
		{`vendor = "` + generated + `"`, generated, generated[:8]},
		{`call(url, '` + generated + `', n=1)`, generated, generated[:8]},
		{`pin = "a<b&c\d!xyz"`, `a<b&c\d!xyz`, "!xyz"},
		{`pin = "tulip"`, "tulip", "tulip"},
		{`unlock -ptulip9 "shop"`, "tulip9", "tulip"},
	} {
		for name, r := range map[string]record.Request{
			"shown":          leakRequest("gitleaks", c.line, c.secret, "", 2),
			"redacted":       leakRequest("gitleaks", c.line, "REDACTED", "", 2),
			"by its tag":     leakRequest("other", c.line, "    "+c.line, `,"properties":{"tags":["secret"]}`, 2),
			"in the history": leakRequest("gitleaks", c.line, c.secret, `,"partialFingerprints":{"commitSha":"ab"}`, 1),
		} {
			e := review(t, r)
			assert.Equal(t, coordinator.Block, e.Decision.Verdict, name)
			assert.Empty(t, e.Decision.Unverified, "the quote still matches")
			run := runOfRequest(t, r)
			for _, file := range [][]byte{run.Record, run.Decision, run.PRBody} {
				assert.NotContains(t, string(file), c.trace, "%s: %s", name, c.line)
			}
			stored, err := record.Decode(run.Record)
			require.NoError(t, err)
			_, again, err := record.Replay(stored, run.Record)
			require.NoError(t, err)
			assert.Equal(t, run, again)
		}
		assert.Contains(t, string(runOfRequest(t, leakRequest("linter", c.line, c.secret, "", 2)).PRBody), c.trace, "other findings show their code")
	}
}

func TestASecretCannotRewriteAReply(t *testing.T) {
	for _, line := range []string{`pin = "error"`, `"severity":"high",`} {
		r := leakRequest("gitleaks", line, strings.Trim(strings.TrimPrefix(line, "pin = "), `"`), "", 2)
		r.Replies["model"] = `{"findings":[{"severity":"high","file":"a.py","line":1,"title":"Unused import"}]}`
		d := review(t, r).Decision
		assert.Len(t, d.Kept, 2, line)
		assert.Empty(t, d.Gaps, line)
	}
}

func TestARemovedSecretOfTheBaselineIsMasked(t *testing.T) {
	r := leakRequest("gitleaks", "pin = env()", "REDACTED", "", 2)
	r.Patch = "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n import os\n-    pin = \"tulip\"\n+    pin = env()\n"
	r.Baselines, r.Replies = map[string]string{"scanner": r.Replies["scanner"]}, map[string]string{"scanner": "[]"}
	assert.NotContains(t, string(runOfRequest(t, r).Record), "tulip")
}

func TestAScannersFindingShowsNoCode(t *testing.T) {
	r := leakRequest("gitleaks", `pin = "tulip"`, "REDACTED", `,"partialFingerprints":{"commitSha":"ab"}`, 1)
	r.Replies["scanner"] = strings.Replace(r.Replies["scanner"], `"startLine":1`, `"startLine":1,"endLine":2`, 1)
	delete(r.Replies, "model")
	kept := review(t, r).Decision.Kept
	require.Len(t, kept, 1)
	assert.Equal(t, 1, kept[0].Line)
	assert.Empty(t, kept[0].Code)
}

func TestPiecesOfASecretAreMaskedInWhatACheckPrinted(t *testing.T) {
	r := leakRequest("linter", `api_key = "M4deUpM4deUp1M4deUp2M4deUp3"; password = "postgres"`, "", "", 1)
	r.Facts.Checks = []findings.Check{{
		Name: "tests", Result: findings.CheckFail, Failed: []string{"test_login[M4deUpM4deUp1]"},
		Output: "assert 'M4deUpM4deU...Up2M4deUp3' == 'postgres' on postgres",
	}}
	stored := string(runOfRequest(t, r).Record)
	assert.NotContains(t, stored, "M4deUp")
	assert.Contains(t, stored, "assert 'xxxxxxxxxxx...xxxxxxxxxx' == 'REDACTED-a9' on postgres")
}

func TestPiecesOfAChosenPasswordAreMaskedButNotItsWords(t *testing.T) {
	r := leakRequest("linter", `password = "greenhouse4417x"`, "", "", 1)
	r.Facts.Checks = []findings.Check{{Name: "tests", Result: findings.CheckFail, Output: "greenhouse: assert '...use4417x' == ''"}}
	assert.Contains(t, string(runOfRequest(t, r).Record), "greenhouse: assert '...xxxxxxxx' == ''")
}

func TestAQuoteOfASecretWithoutItsName(t *testing.T) {
	for _, secret := range []string{"tulip", "M4deUp1M4deUp2M4deUp3M4deUp4"} {
		r := record.Request{
			Tree:    treeOf(map[string]string{"a.yaml": "- name: DB_PASSWORD\n  value: " + secret + "\n"}),
			Patch:   "--- /dev/null\n+++ b/a.yaml\n@@ -0,0 +1,2 @@\n+- name: DB_PASSWORD\n+  value: " + secret + "\n",
			Replies: map[string]string{"model": `{"findings":[{"severity":"high","file":"a.yaml","title":"Plain","quote":"value: ` + secret + `"}]}`},
		}
		assert.Equal(t, coordinator.Block, review(t, r).Decision.Verdict)
		assert.NotContains(t, string(runOfRequest(t, r).Record), secret)
	}
}
