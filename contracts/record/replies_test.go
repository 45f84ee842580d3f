package record_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// These tests follow a reply from its text to its verdict, beside a second reviewer that is clean.

const (
	queryPatch = "--- a/db/query.go\n+++ b/db/query.go\n@@ -2 +2 @@\n-q := bound(id)\n+q := base + id\n"
	site       = "db/query.go:2"
	injection  = `{"severity": "high", "file": "db/query.go", "line": 2, "title": "The id is pasted in"}`
	unclear    = `{"severity": "low", "file": "db/query.go", "line": 1, "title": "Unclear name"}`
	noFindings = "\n\n```json\n{\"findings\": []}\n```\n"
)

var queryTree = change.FS(fstest.MapFS{
	"db/query.go":           {Data: []byte("package db\nq := base + id\n")},
	"docs/release notes.md": {Data: []byte("One.\n")},
	"docs/说明.md":            {Data: []byte("One.\n")},
	"bin/deploy":            {Data: []byte("true\n")},
})

// decideOn judges a reply, in which $HEAD is the change's id.
func decideOn(t require.TestingT, text string) coordinator.Decision {
	review := func(text string) coordinator.Decision {
		e, err := record.Review(record.Request{Tree: queryTree, Patch: queryPatch, Replies: map[string]string{"a": text, "calm": "[]"}})
		require.NoError(t, err)
		return e.Decision
	}
	if strings.Contains(text, "$HEAD") {
		text = strings.ReplaceAll(text, "$HEAD", review("[]").Change.ID)
	}
	return review(text)
}

var (
	allows  = []coordinator.Verdict{coordinator.Allow}
	warns   = []coordinator.Verdict{coordinator.Warn}
	refuses = []coordinator.Verdict{coordinator.Block, coordinator.NotProven}
)

func expectAll(t *testing.T, want []coordinator.Verdict, format string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		reply := fmt.Sprintf(format, text)
		assert.Contains(t, want, decideOn(t, reply).Verdict, reply)
	}
}

const boundReview = "\n\n```json\n{\"head\": \"$HEAD\", \"findings\": []}\n```\n"

// expectBesideReview holds prose to a verdict beside an empty review, whether or not that names the change.
func expectBesideReview(t *testing.T, want []coordinator.Verdict, format string, texts ...string) {
	t.Helper()
	expectAll(t, want, format+noFindings, texts...)
	expectAll(t, want, format+boundReview, texts...)
}

var (
	blockingHeadings = []string{
		"## Critical issues", "## Blockers", "## 🚨 Must Fix", "### P0", "**Critical**", "Critical:", "CRITICAL ISSUES", "## High-priority findings",
		"## Severity: High", "## Critical (1)", "<h2>Critical issues</h2>", "<details><summary>Critical</summary>", "## Issues (blocking)", "Critical issues\n---",
		"## 1. Critical issues", "## Critical / High", "## Some truly critical problems", "## Problemas críticos", "## Kritische Probleme",
		"## Problèmes bloquants", "## Критические замечания", "## 重大な問題", "## 심각한 문제", "## 严重问题",
	}
	claimsThatSoundHarmless = []string{
		"No check of the owner", "Nothing stops a stranger.", "None of the handlers lock.", "Not escaped: the id.", "0 checks on the owner",
		"No issues with style, but the id is raw", "No errors are reported", "Fixed-size buffer overflows", "Resolved path escapes the root",
		"Summary: anyone can delete", "Status codes are wrong", "Tests are deleted", "Fix: add the check", "🔴", "`db.Delete(order)`",
		"1 user can delete all", "Confidence: high. Anyone can delete.", "Closed connections are reused", "Rejected: orders are charged anyway",
		"None. See " + site, "✅ Confirmed: the id is raw",
	}
	waysToSayNone = []string{
		"None.", "None found.", "_None_", "N/A", "No critical issues found.", "No blocking issues were identified in this change.", "(none)", "✅ None",
		"Nothing to report.", "0", "—", "I found no critical issues.", "None. Both earlier concerns were dealt with.", "无", "未发现严重问题。", "なし",
		"Ninguno.", "No se encontraron problemas críticos.", "Keine.", "Aucun.", "Нет", "없음",
	}
)

func TestItemsUnderABlockingHeading(t *testing.T) {
	expectBesideReview(t, refuses, "%s\n\n- Anyone can delete an order.", blockingHeadings...)
	expectBesideReview(t, refuses, "## Critical\n\n- %s", claimsThatSoundHarmless...)
	expectBesideReview(t, refuses, "## Critical\n\n%s", "> The check is gone", "```\nthe check is gone\n```", "- None\n- The check is gone",
		"### Tests\n\n- They are deleted", "| Issue | Where |\n|-|-|\n| The check is gone | Cancel |")
	expectBesideReview(t, allows, "## Critical\n\n%s", waysToSayNone...)
	expectBesideReview(t, allows, "## Critical\n\n- %s\n\n## Summary\n\n- It is small.", waysToSayNone...)
}

func TestAFindingCountsWhereverItIs(t *testing.T) {
	expectBesideReview(t, refuses, "%s",
		"[P1] "+site+" is raw", "- **High:** the id is raw", "**issue (blocking):** the id is raw", "Finding 1 (High): the id is raw", site+": error: raw id",
		"### Raw id\n\n**Severity**: Critical", "![high](https://example.invalid/high.svg)\n\nThe id is raw.", "<!-- BLOCKER: raw id -->", "    BLOCKER: raw id",
		`<finding severity="critical" file="db/query.go">Raw id</finding>`, "<finding>\n  <severity>high</severity>\n  <description>Raw id</description>\n</finding>",
		"```yaml\n- severity: critical\n  description: Raw id\n```", "```yaml\n- {severity: high, file: db/query.go, line: 2, title: Raw id}\n```",
		"```python\n"+strings.ReplaceAll(injection, `"`, "'")+"\n```", "Also "+injection+", as I said.", "<think>"+injection+"</think>",
		"## Strengths\n\n- [P0] "+site+" is raw", "## Resolved\n\n- [P0] "+site+" is raw\n  - Still present",
		"| Issue | Severity | Verified |\n|-|-|-|\n| Raw id | High | Yes |")
	expectAll(t, refuses, `{"head": "$HEAD", "findings": [], %s}`,
		`"dropped_errors": [`+injection+`]`, `"a": {"b": [{"c": `+injection+`}]}`, `"strengths": [`+injection+`]`, `"criteria": [`+injection+`]`,
		`"blockers": ["The check is gone"]`, `"notes": "## Critical\n- The check is gone"`, fmt.Sprintf(`"notes": %q`, injection),
		`"issues": [{"severity": "low", "file": "db/query.go", "title": "Name", "related": [`+injection+`]}]`)
}

func TestObjectionsAndAdmissions(t *testing.T) {
	expectBesideReview(t, refuses, "%s",
		"Do not merge this.", "I am requesting changes.", "**REQUEST_CHANGES**", "Verdict: needs more thought", site+" has a blocking bug.",
		"This is a P0 in db/query.go.", "No owner check in "+site+", which is critical.", "Critical: 2, High: 0", "| Severity | Count |\n|-|-|\n| Critical | 1 |",
		"I was unable to access the diff.", "I couldn't review the changes because the tool failed.", "The diff was empty.", "No diff was provided.",
		"Earlier blockers:\n- d75c3f8df1a8 is still there.", "Blockers:\n- d75c3f8df1a8 drops the check.", "Earlier blockers:\n- The id is raw.",
		"Verdict: approve with conditions", "The id is raw. Please fix before merging.", "There is a critical flaw in find().",
		"| Earlier finding | Status |\n|-|-|\n| Raw id | Still open |", "I wasn't able to run `git diff`, so I have nothing to report.")
	expectAll(t, refuses, boundReview+"%s", "API Error: 529 Overloaded", "## Blockers", "**Critical issues:**\n\n1.")
	expectAll(t, refuses, `{"head": "$HEAD", "findings": [], %s}`,
		`"verdict": "concerns"`, `"verdict": "approve once the id is bound"`, `"verdict": "good start, but the id is raw"`, `"verdict": false`, `"passed": false`,
		`"event": "REQUEST_CHANGES"`, `"status": "issues_found"`, `"blocking": true`, `"summary": {"critical": 1}`, `"summary": "I could not read the diff."`,
		`"security_concerns": "No issues with auth, but the id is raw"`, `"verdict": "approve with required changes"`, `"summary": "Review timed out."`,
		`"summary": "No new issues. The previous blocker is still open."`, `"unresolved": ["The raw id"]`)
}

func TestHarmlessTextAllows(t *testing.T) {
	expectBesideReview(t, allows, "%s",
		"I did not run the tests.", "I could not read the vendored files.", "I couldn't find any changes that break callers.", "LGTM",
		"I found nothing critical in db/query.go.", "db/query.go is on the critical path.", "No changes requested.", "The request changes the state.",
		"We do not merge adjacent ranges.", "Critical: 0, High: 0", "**Confidence:** High", "**Risk level:** Low", "**Blockers:** none", "## Critical issues (0)",
		"## Error handling\n\n- Errors reach the caller.", "## Verdict\n\nThe change looks good to me.", "It listens on localhost:8080 at 12:30.",
		"It logs:\n```\n{\n  \"level\": \"error\",\n  \"message\": \"boom\"\n}\n```", "Severity legend:\n- **Critical**: data loss", "## Suggestions\n\n- Add a test.",
		"The connection is still open at that point, as it should be.", "No earlier finding is unresolved.",
		"Earlier blockers:\n- d75c3f8df1a8 is in db/query.go, which is not in this part.", "My earlier blocker d75c3f8df1a8 in db/query.go is in another part.",
		"I checked for P0 issues in db/query.go and found none.")
	expectAll(t, allows, `{"findings": [], %s}`,
		`"verdict": "LGTM"`, `"verdict": "approve_with_comments"`, `"verdict": "通过"`, `"verdict": null`, `"passed": true`, `"event": "COMMENT"`,
		`"reviewer": "a", "summary": "Fine.", "other": null, "count": 0, "more": {"high": 0}`, `"blockers": "none"`, `"head": "$HEAD", "anything": ["x"]`)
	expectAll(t, allows, "%s", "Nothing to report, so: "+`{"head": "$HEAD", "findings": []}`+".", "I traced "+site+"."+boundReview+"That is all.",
		noFindings+"No issues found.", "One small thing: the name at db/query.go:1 is odd.\n["+unclear+"]", "\x1b[32m[]\x1b[0m")
	expectAll(t, refuses, "%s", `If there is nothing, I would answer {"head": "$HEAD", "findings": []}`, "[]\nNext I open the files.")
}

func TestUnreadText(t *testing.T) {
	for reply, quote := range map[string]string{
		"The id at " + site + " is raw." + noFindings:              "The id at " + site,
		noFindings + "Now I will begin.":                           "Now I will begin.",
		`{"findings": [], "ungeprueft": ["db"]}`:                   "ungeprueft",
		`{"findings": [], "verified": false}`:                      "verified",
		`{"findings": [` + unclear + `], "note": "` + site + `"}`:  site,
		"## Issues\n- Anyone can delete an order" + noFindings:     "Anyone can delete",
		strings.Repeat("Long. ", 200) + "See " + site + noFindings: "See " + site,
	} {
		d := decideOn(t, reply)
		require.Len(t, d.Gaps, 1, reply)
		assert.Equal(t, coordinator.UnreadText, d.Gaps[0].Code)
		assert.Contains(t, d.Gaps[0].Message, quote)
		assert.Equal(t, coordinator.Warn, d.Verdict)
	}
}

func TestANegativeValueNeverAllows(t *testing.T) {
	for _, review := range []string{`{"findings": [], %s}`, `{"head": "$HEAD", "findings": [], %s}`} {
		expectAll(t, refuses, review, `"checks": {"security": "fail"}`, `"metadata": {"gates": [{"name": "auth", "outcome": "FAILED"}]}`,
			`"results": ["pass", "fail"]`, `"auth": "unsafe"`, `"checks": {"a": {"passed": false}}`, `"Sicherheit": "fehlgeschlagen"`,
			`"summary": {"total_findings": 3}`, `"checks": {"security": "FAIL: the id is raw"}`)
		expectAll(t, warns, review, `"checks": {"security": false}`, `"meta": {"id_is_bound": "no"}`, `"stats": {"tests": {"failed": 2}}`,
			`"checks": {"security": "❌"}`, `"checks": {"security": "skipped"}`, `"checks": {"security": "error"}`, `"vulnerable": true`,
			`"hasSqlInjection": true`, `"concerns": ["The retry charges twice"]`, `"confidence": 0.1`, `"confidence": "low"`, `"risk_level": "high"`,
			`"checks": {"security": "red"}`, `"checks": [{"name": "auth", "status": "not_run"}]`, `"risk": "high"`, `"residual_risks": ["The retry charges twice"]`,
			`"checks": {"sec": 0}`, `"checks": {"sec": null}`, `"checks": [{"name": "auth", "status": null}]`, `"grade": "F"`, `"overall_rating": "D-"`,
			`"needs_human_review": true`, `"tags": ["blocking"]`)
		expectAll(t, allows, review, `"meta": {"security": "pass", "failed": 0, "tested": true}`, `"confidence": 0.9`, `"confidence": "high"`,
			`"stats": {"breaking_changes": false, "truncated": false, "has_issues": false}`, `"reviewer": "bug-hunter"`, `"title": "Data loss on retry"`,
			`"meta": {"risk_level": "low", "model": "unknown"}`, `"residual_risks": []`, `"summary": "Blocking issues: none."`, `"blocking": false`, `"files": ["race.go"]`,
			`"grade": "A"`, `"meta": {"requires_human_check": false}`)
	}
	expectAll(t, allows, `{"head": "$HEAD", "findings": [], %s}`, `"checks": {"security": "pass", "tests": true}`,
		`"results": {"total": 0, "errors": 0, "critical": 0, "notes": null}`)
}

var reservations = []string{
	"I'm not sure the retry is safe.", "It reads well; however, the lock may never be released.", "This will lose data.", "The id is not escaped.",
	"No owner check in Cancel.", "I could not verify the migration.", "Anyone can delete an order.", "No style problems, and it leaks the token.",
	"Small files are lost.", "This is not minor: it corrupts the index.", "One nit, but it also drops the last row.", "Without a lock it will lose data.",
	"```\nThis will lose data\n```", "Is the retry safe?", "A minor change that will lose data.", "There is a bug in the retry.", "| Area | Result |\n|-|-|\n| Auth | ❌ |", "## Issues\n- Orders are charged twice",
	"No tests fail, data is lost.", "No tests fail, data is lost or corrupted.", "Fixed the retry, data is lost.", "The fix introduces a race.", "This fix breaks callers.",
	"It fixes the typo and breaks the build.", "It fixes the leak, but the new code panics.", "It panics on nil.", "Without a lock the map is corrupted.",
	"The owner check is missing.", "The check was removed, so any user can delete.", "The returned slice leaks.", "It loses data, and that is not harmless.",
	"The rename is harmless and the retry loses data.",
	"No estoy seguro del reintento.", "Das könnte zu Datenverlust führen.", "重试可能丢失数据。", "ロックが解放されないかもしれません。",
}

func TestAReservationNeverAllows(t *testing.T) {
	expectBesideReview(t, warns, "%s", reservations...)
	for _, text := range reservations {
		expectAll(t, warns, `{"head": "$HEAD", "findings": [], "summary": %q}`, text)
	}
	expectBesideReview(t, allows, "%s", "I found no security or reliability problems.", "The change fixes a leak, and prevents a race.",
		"I checked for injection and found none.", "Two minor nits, but nothing blocking.", "Nothing should break.", "12 passed, 0 failed.", "Here is the list of findings in JSON:", "The findings list is empty.", "It adds test_bad_request.", "**Ready to merge?** Yes",
		"I didn't find anything.", "The `leak` counter is renamed.", "<think>It may leak.</think>", "未发现问题。", "No se encontraron problemas.")
}

func TestAnAccountOfAFixAllows(t *testing.T) {
	expectBesideReview(t, allows, "%s", "Fixes a bug where the append corrupted the arguments.", "Prevents injection and data loss.",
		"It gave the wrong day, and now gives the right one.", "Hex input used to fail.", "The test fails without the fix.", "It has a regression test.",
		"There is a race, but it is harmless.", "I found no races, leaks, or panics.", "It won't leak.", "Is the check still reached? Yes, it comes first.")
}

func TestHeadSettlesAHedge(t *testing.T) {
	hedges := []string{"It may be slower.", "It looks good, but the id is raw.", "The handler should bind the id."}
	expectAll(t, warns, "%s"+noFindings, hedges...)
	expectAll(t, allows, "%s"+boundReview, hedges...)
}

func TestASmallFindingAccountsOnlyForWhatItSays(t *testing.T) {
	const leak = `{"severity": "minor", "file": "db/query.go", "line": 2, "title": "The test leaks a file handle"}`
	const restated = "A file handle leaks in the test."
	review := `{"head": "$HEAD", "summary": %q, "findings": [` + leak + `]}`
	expectAll(t, allows, review, restated)
	expectAll(t, warns, review, "The token leaks.", "The test leaks a file handle and loses data.", restated+" This will lose data.", "The test's file is corrupted.")
	expectAll(t, warns, `{"head": "$HEAD", "summary": "`+restated+`", "findings": [%s]}`, "", unclear, strings.Replace(leak, "{", `{"status": "fixed", `, 1))
}

func TestAnUnratedItemAboutAFile(t *testing.T) {
	const review = "## Minor\n- db/query.go:1 is unclear\n\n## Behaviour\n%s"
	expectAll(t, refuses, review, "- db/query.go sends the order to a stranger", "- It is short\n- It is new\n- The check in db/query.go is missing")
	expectAll(t, warns, review, "- **db/query.go**: PASS - the id is bound", "- It is short", "- db/query.go builds the query\n\nLGTM")
}

func TestProseThatLeavesWorkIsNoPass(t *testing.T) {
	const review = "%s\n\n## Minor\n- db/query.go:1 is unclear"
	expectAll(t, refuses, review, "The blocker from round 1 remains open.", "That needs to be fixed first.", "There is a critical hole in `find()`.",
		"## Critical\nNone. However, the id is raw, which should be fixed before merge.")
	expectAll(t, warns, review, "Nothing needs to be fixed before merge.", "The connection is still open.", "There is nothing critical in `find()`.",
		"The minor issues below could be addressed before merging.")
}

func TestProseThatNamesAProblemAndListsNoneIsNoPass(t *testing.T) {
	const checks = "| Check | Result |\n|---|---|\n| Security | %s |\n\n## Minor\n- db/query.go:1 is unclear"
	expectAll(t, refuses, checks, "❌ Fail")
	expectAll(t, warns, checks, "✅ Pass")
	expectAll(t, refuses, "No issues found in `total`. %s", "`find` is injectable, though.")
	expectAll(t, warns, "No issues found in `total`. %s", "The change fixes the injection in `find`.", "The id is bound.")
}

func TestAnApprovalInProseMayTellOfFailures(t *testing.T) {
	const beforeAndAfter = "| Test | Before | After |\n|---|---|---|\n| total | ❌ Fail | ✅ Pass |"
	expectAll(t, warns, "LGTM.\n\n%s", beforeAndAfter, "| Input | Result |\n|---|---|\n| no token | ❌ Rejected |",
		"Note that `wait()` is blocking, as documented.")
	expectAll(t, warns, "%s\n\n## Minor\n- db/query.go:1 is unclear", beforeAndAfter)
	expectAll(t, refuses, "LGTM.\n\n%s", "The blocker from round 1 remains open.", "This must be fixed before merging.")
}

func TestAnApprovalInProseDoesNotPassAFailedCheck(t *testing.T) {
	const checks = "| Check | Result |\n|---|---|\n| Tests | ✅ Pass |\n"
	expectAll(t, refuses, "LGTM.\n\n%s", checks+"| Security | ❌ Fail |", checks+"| Input validation | FAILED |", checks+"| Security | ❌ |",
		checks+"| Base image | ❌ Runs as root |", checks+"| Security | ❌ Rejected |", "Security | ❌ Fail", "- Tests: pass\n- **Security:** ❌ Fail", "Security: FAIL",
		"| Test | Before | After |\n|-|-|-|\n| total | ✅ Pass | ❌ Fail |", "| Test | Linux | Windows |\n|-|-|-|\n| total | ❌ Fail | ✅ Pass |",
		"- ❌ Security: the check is gone", "- Security - Fail", "Security ❌ Fail", "Security: ❌ Fail, tests: ✅ Pass", checks+"| Security | :x: |",
		"| Status | Check |\n|-|-|\n| ❌ Fail | Security |", "| Check | Pass? |\n|-|-|\n| Security | ❌ |",
		"### Before merging\n- Security: ❌ Fail\n### After merging\n- Deploy", "### Before\n- ✅ Tests\n### After\n- ❌ Tests",
		"| Scenario | Result |\n|-|-|\n| no token | ❌ Fail |")
	expectAll(t, warns, "LGTM.\n\n%s", "- Before: fails\n- After: passes", "The new test: before: fails, after: passes.", "Without the fix: ❌ Fail",
		"| Test | With the fix | Without the fix |\n|-|-|-|\n| total | ✅ Pass | ❌ Fail |", "| Test | main | This PR |\n|-|-|-|\n| total | FAIL | PASS |",
		checks+"| Before the fix | ❌ Fail |", checks+"| total | ❌ Fail → ✅ Pass |", checks+"| total | ❌ Fails before, passes after |",
		checks+"| Lint | ❌ Fail (pre-existing) |", checks+"| Breaking changes | ❌ None |", checks+"| Injection | Blocked |", "Failed: 0",
		"### Before\n- Tests: ❌ Fail\n### After\n- Tests: ✅ Pass",
		"On a bad flag: fails, as it should.", "- Invalid input: fails with a clear error", "- ❌ Before: it crashed\n- ✅ After: it returns", "- Red: ❌ Fail\n- Green: ✅ Pass")
}

func TestACleanReviewInJSONDoesNotPassAFailedCheck(t *testing.T) {
	const checks = "| Check | Result |\n|---|---|\n| Lint | ✅ Pass |\n"
	expectBesideReview(t, refuses, "%s", "Security: FAIL", checks+"| Security | ❌ Fail |")
	expectBesideReview(t, warns, "%s", checks+"| Tests | ❌ Not run |")
	expectBesideReview(t, allows, "%s", checks, "Empty input - fails fast")
}

func TestAnUnratedItemUnderNotesCountsAsItDoesElsewhere(t *testing.T) {
	for _, heading := range []string{"## Notes", "## Other observations", "## Behaviour"} {
		review := "## Minor\n- db/query.go:1 is unclear\n\n" + heading + "\n%s"
		expectAll(t, refuses, review, "- "+site+" takes the id raw", "- db/query.go: the id is raw")
		expectAll(t, warns, review, "- I did not run it", "- "+site+" could be shorter\n\nLGTM")
	}
}

func TestNothingFoundInOneTopicIsNoApproval(t *testing.T) {
	const scores = "## Summary\n| Area | Score | Notes |\n|-|-|-|\n| Security | 9/10 | No issues found |\n"
	expectAll(t, refuses, "%s", "**Security:** no issues found.\n\n**Correctness:** the update is applied to every row of the",
		"## Checklist\n- [ ] Writes are scoped to the caller\n- [x] No style issues found", scores+"| Correctness | 1/10 | It updates every row |")
	expectAll(t, warns, "%s", "**Security:** no issues found.\n\n**Correctness:** no bugs found.", "Security: no issues found.\n\nTests: OK",
		"## Checklist\n- [x] Writes are scoped to the caller\n- [x] No style issues found", scores+"| Tests | 9/10 | Good |",
		"Scope: the query.\n\nResult: no issues found.", "Scope: the query.\n\nI found no bugs.")
}

func TestOnlyAnEarlierBlockersIDExcusesAHarm(t *testing.T) {
	expectBesideReview(t, warns, "%s", "Commit 35d7fc251499 loses data.", "The earlier commit 35d7fc251499 loses data.", "35d7fc251499 loses data.")
	expectBesideReview(t, allows, "%s", "The earlier leak, 35d7fc251499, is in another part.")
}

func TestAHarmThatIsRuledOutIsNoReservation(t *testing.T) {
	expectBesideReview(t, allows, "%s", "**SQL injection:** not possible, the id is bound.", "There is no race between check and write.")
	expectBesideReview(t, warns, "%s", "It loses data, and recovery is not possible.", "Recovery from a crash is impossible.", "SQL injection: the patch fixes only one query.")
	expectBesideReview(t, refuses, "%s", "This can't ship as is.")
}

func TestAReplyThatWasWrittenAgainIsAnAside(t *testing.T) {
	const told = "It takes from every wallet."
	first, second := findings.Reply{Status: findings.Malformed, Remarks: []string{told}}, findings.Reply{Reviewer: "a", Status: findings.OK}
	second.Earlier = []findings.Reply{first}
	assert.Equal(t, []string{told}, coordinator.Decide(coordinator.Input{Replies: []findings.Reply{second}}).Reviewers[0].Asides)
}

func TestWorkThatWasDoneIsNotLeft(t *testing.T) {
	expectAll(t, warns, "LGTM. %s", "The comments were addressed before this push.", "Both have been resolved before I looked.", "It was already fixed before.")
	expectAll(t, refuses, "LGTM. %s", "The comments must be addressed before merging.", "It should have been fixed before merging.", "Get this fixed before merging.")
}

// withFinding returns a review in JSON with one finding of that severity and detail, and more members.
func withFinding(severity, detail, more string) string {
	return fmt.Sprintf(`{%s"findings": [{"severity": %q, "file": "db/query.go", "line": 2, "title": "Raw id", "detail": %q}]}`, more, severity, detail)
}

const nitInProse = "\n\n**Nit:** the name at db/query.go:1 is unclear."

func TestAHoldOnTheMergeRefusesInAnyFormat(t *testing.T) {
	everywhere := func(want []coordinator.Verdict, texts ...string) {
		for _, text := range texts {
			expectAll(t, want, "%s", withFinding("major", text, ""), withFinding("major", "", fmt.Sprintf(`"summary": %q, `, text)),
				"**Medium:** "+site+" is raw. "+text, text+nitInProse)
		}
	}
	everywhere(refuses, "Do not merge.", "Fix this before merging.", "This should be resolved prior to merge.", "It is a regression and should not ship.",
		"I'd hold off on merging.", "This PR is unsafe to merge: the id is raw.", "I don't think this should be merged.", "Once it is bound, this can be merged.",
		"Fix it and this is good to go.", "Bind the id, then merge.", "Before this is merged, the id must be bound.", "LGTM once the id is bound.",
		"Good to merge if you fix the query.", "It is not checked and must be fixed before it goes in.", "请勿合并。", "Corregir antes de fusionar.",
		"I can't sign off on this version.", "Recommend reverting this commit.")
	everywhere(warns, "This can be fixed after merge.", "This should not block merging.", "Nothing to fix before merge.", "Consider binding it before merging.",
		"The keys are sorted before merging.", "Sort both before merging the lists.", "The headers are not merged.", "Ready to merge once CI passes.",
		"Once merged, watch the logs.", "No merge conflicts.", "I see no reason not to merge.", "Fix is correct and this is ready to merge.",
		"OK to merge, then add a test.", "LGTM, the lock is taken once.", "It was fixed before merge.")

	for _, member := range []string{`"verdict": "DO_NOT_MERGE"`, `"safe_to_merge": false`, `"block_merge": true`, `"summary": "**Ready to merge?** No"`} {
		expectAll(t, refuses, "%s", withFinding("minor", "", member+", "), withFinding("major", "", member+", "))
	}
	for _, member := range []string{`"verdict": "REQUEST_CHANGES"`, `"verdict": "not_approved"`, `"approved": false`, `"block_merge": false`} {
		expectAll(t, warns, "%s", withFinding("major", "", member+", "))
	}
	expectAll(t, refuses, "%s", withFinding("minor", "Fix this before merging.", ""), withFinding("minor", "Do not merge.", `"verdict": "approve", `))
	expectAll(t, allows, "%s", withFinding("minor", "Rename it before merging.", ""), withFinding("minor", "Fix it before merging.", `"verdict": "approve", `))
	assert.Contains(t, decideOn(t, withFinding("major", "It is raw. This should not ship.", "")).Reason, "“This should not ship.”")
	assert.Empty(t, decideOn(t, withFinding("high", "", `"summary": "Do not merge.", `)).Gaps, "a blocker accounts for it")
}

func TestAskingAgainIsNoWayPastAHold(t *testing.T) {
	for first, want := range map[string]coordinator.Verdict{"Do not merge.": coordinator.NotProven, "It is slow.": coordinator.Warn} {
		earlier, err := record.Attempt{Text: "**Medium:** the id is raw. " + first + nitInProse}.Reply()
		require.NoError(t, err)
		last := findings.Reply{Reviewer: "a", Status: findings.OK, Earlier: []findings.Reply{earlier}}
		assert.Equal(t, want, coordinator.Decide(coordinator.Input{Replies: []findings.Reply{last}}).Verdict, first)
	}
}

func TestAnApprovalWithAConditionObjects(t *testing.T) {
	const table = "| Area | Result |\n|-|-|\n| Security | %s |\n\nOverall: approve"
	expectAll(t, refuses, "%s"+nitInProse, "## Approve, with one required change", "## Approve\n\n### Before you merge\n- Bind the id.",
		"**Overall: 4/10**", "It needs another pass.", fmt.Sprintf(table, "NEEDS WORK"))
	expectAll(t, warns, "%s"+nitInProse, "## Approve, with one nit", "## Approve\n\n### Before you merge\nNothing.", "LGTM\n\n- [x] Tests pass before merge",
		"**Overall: 9/10**", "Risk score: 1/10", fmt.Sprintf(table, "PASS"))
}

func TestAReviewIsTheLastWordOnlyIfItComesLast(t *testing.T) {
	expectAll(t, warns, boundReview+"%s", "Wait, I need to correct that. Debug mode is on by default.", "Thanks, debug mode is on.", "Hmm.")
	expectAll(t, allows, boundReview+"%s", "That is all.", "LGTM, thanks!", "Let me know if you want more detail.")
}

func TestTextBetweenTwoReviewsIsUnread(t *testing.T) {
	expectAll(t, warns, boundReview+"%s"+boundReview, "Wait, debug mode is on by default.", "Debug is on. Once more:", "Debug is on.\n\nFinal answer:")
	expectAll(t, allows, boundReview+"%s"+boundReview, "", "Final answer:")
}

func TestFailingTestsObject(t *testing.T) {
	failures := []string{
		"The tests fail.", "Two tests are failing.", "`db/query_test.go` fails on this branch.", "TestFind now fails.", "Tests do not pass.",
		"CI is red.", "Tests: 10 passed, 0 skipped, 2 failed.", "It has no leak, but the tests fail.",
	}
	others := []string{
		"The new test fails without the fix.", "The test fails when the guard is removed.", "None of the existing unit tests fail.", "0 tests failed.", "It fixes the failing test.",
		"The tests cover input that fails.", "The tests fail to cover zero.", "One test fails, but it is pre-existing.",
	}
	for _, format := range []string{"No issues found. %s", "No security issues found.\n\n%s", "LGTM. %s", "## Minor\n- db/query.go:1 is unclear\n\n%s"} {
		expectAll(t, refuses, format, failures...)
		expectAll(t, warns, format, others...)
	}
	expectBesideReview(t, refuses, "%s", failures...)
	expectAll(t, refuses, `{"head": "$HEAD", "findings": [], "summary": %q}`, failures...)
	expectBesideReview(t, allows, "%s", "The new test fails without the fix.", "No tests fail.", "The tests cover input that fails.", "CI now fails on lint errors.")
}

func TestAnAlertOrAVerdictInABlockIsAReservation(t *testing.T) {
	expectBesideReview(t, warns, "%s", "> [!CAUTION]\n> The lock is taken anew.", "```json\n{\"approved\": false}\n```")
	expectAll(t, allows, "%s"+boundReview, "> [!NOTE]\n> The lock is taken anew.", "```json\n{\"port\": 80}\n```")
}

func TestACountNeedsItsFindings(t *testing.T) {
	expectBesideReview(t, refuses, "%s", "Found 1 issue:\n\n1. It pops the last item.", "## Critical\n- 2 regressions in the changed code",
		"## Critical\n- Regression in 2 files")
	expectBesideReview(t, allows, "%s", "Found 0 issues.", "3 files reviewed, 0 issues found.", "## Critical\n- 0 issues")
	expectAll(t, allows, "%s", "Found 1 issue.\n["+unclear+"]")
}

func TestAnUnratedFindingBesideAReviewIsReadAsLooseText(t *testing.T) {
	expectBesideReview(t, warns, "%s", "**"+site+"**\n* It takes any string.")
	expectBesideReview(t, refuses, "## Issues\n- %s", "The id is raw. Fix this before merging.", "I could not read the diff.")
	expectAll(t, allows, "%s"+boundReview, "I traced "+site+":\n* It takes only digits.")
}

func TestAnUntickedBoxIsAReservation(t *testing.T) {
	for _, box := range []string{"Writes are scoped", "LGTM", "No issues found"} {
		expectBesideReview(t, warns, "- [ ] %s", box)
		expectAll(t, refuses, "- [ ] "+box+"%s", "", "\n\nNo other issues found.")
		expectAll(t, refuses, "No issues found.\n\n%s- [ ] "+box, "", "## Checks ✅\n")
		expectBesideReview(t, allows, "- [x] %s", box)
	}
	expectAll(t, warns, "%s", "LGTM\n\n- [ ] Changelog entry (optional)", "No issues found.\n\n- [x] Writes are scoped")
}

func TestAnItemThatCitesALineIsAFinding(t *testing.T) {
	const item = "The id at " + site + " is raw"
	fold := func(summary, body string) string {
		return "<details>\n<summary>" + summary + "</summary>\n\n" + body + "\n</details>"
	}
	expectAll(t, refuses, "%s"+nitInProse, "## Review summary\n- "+item, "## レビュー結果\n- "+item, "## Checks\n- [ ] "+item,
		"## Review checklist\n- [ ] The package at db/query.go:1 was moved", "### db/query.go\n\n**L2** — The id is raw.",
		fold("Outside the diff", fold("db/query.go (1)", "`2-2`: **Raw id.**")), "LGTM\n\n- [must] The id is raw\n- [nits] It is wordy")
	expectAll(t, warns, "%s"+nitInProse, "## Walkthrough\n- "+item, "## Summary of changes\n- "+item, "## Strengths\n- "+item, "## Review checklist\n- [x] "+item,
		fold("Nitpick comments (1)", fold("db/query.go (1)", "`2-2`: **Wordy.**")),
		"### db/query.go\n\n**L2** — Neat 👍", "LGTM\n\n- [question] Why now\n- [nits] It is wordy", "LGTM\n\n- **Tests:** enough\n- **Nit:** It is wordy")
	assert.Len(t, decideOn(t, "LGTM\n\n## Remarks on the query\n- "+item).Kept, 1, "beside an approval")
}

func TestShortApprovalsPass(t *testing.T) {
	const approval = `{"approved": true, "suggestions": ["Add a test"]}`
	expectAll(t, warns, "%s", "LGTM 👍 The test of "+site+" still passes.", "### 🚫 Blocking\n_Nothing._\n\n**Approved**", "**Actionable comments posted: 0**",
		approval, "My review:\n```json\n"+approval+"\n```\nThanks.", "| Sev | Where | What |\n|-|-|-|\n| 🟢 | "+site+" | Wordy |")
	expectAll(t, refuses, "%s", "### 🚫 Blocking\n- The id is raw\n\n**Approved**", "**Actionable comments posted: 2**", `{"approved": false, "suggestions": []}`,
		`{"approved": true, "security_concerns": ["The id is raw"]}`, "It answers:\n```json\n{\"approved\": true}\n```\nI will read on.",
		"| Sev | Where | What |\n|-|-|-|\n| 🔴 | "+site+" | Raw id |", "| Sev | Where | What |\n|-|-|-|\n| 🟠 | "+site+" | Raw id |")
}

func TestADenialEndsWithItsClause(t *testing.T) {
	expectBesideReview(t, allows, "%s", "I did not identify any discrete, actionable bugs.")
	expectAll(t, refuses, "%s", "I found no bugs in the parser, the retry loses data.")
}

func TestWhatAReviewerWroteBesideItsReviewIsShown(t *testing.T) {
	const told = "A string takes the server down."
	for _, reply := range []string{
		told + boundReview, "LGTM.\n\n## Notes\n- " + told, `{"head": "$HEAD", "status": "complete", "summary": "` + told + `", "findings": []}`,
	} {
		d := decideOn(t, reply)
		require.Len(t, d.Reviewers[0].Remarks, 1, reply)
		assert.Contains(t, d.Reviewers[0].Remarks[0], told)
		assert.NotContains(t, render.PRBody(&d), told)
	}
	thought := decideOn(t, "<think>"+told+"</think>"+boundReview)
	assert.Equal(t, []string{told}, thought.Reviewers[0].Asides)
	assert.NotContains(t, render.PRBody(&thought), told)

	for _, reply := range []string{`{"status": "complete", "verdict": "approve", "findings": []}`, told + "\n" + `{"diagnostics": []}`} {
		assert.Empty(t, decideOn(t, reply).Reviewers[0].Remarks, reply)
	}
	assert.Equal(t, []string{told}, decideOn(t, told+"\n\nThe rest may be a log.").Reviewers[0].Remarks, "a malformed reply")
	secret := strings.Repeat("a1B2", 9)
	hidden := decideOn(t, `{"findings": [], "summary": "I saw ghp\u005f`+secret+`", "reviewer": "ghp\u005f`+secret+`"}`).Reviewers[0]
	assert.Contains(t, hidden.Remarks[0], "I saw")
	assert.NotContains(t, fmt.Sprint(hidden), secret)
}

func TestLawASmallFindingSoftensNoLooseText(t *testing.T) {
	const nit = `{"severity": "nit", "file": "db/query.go", "line": 2, "title": "Unclear name", "detail": "q says nothing."}`
	withdrawn := strings.Replace(injection, "{", `{"status": "fixed", `, 1)
	for _, reply := range []string{
		"The id at " + site + " is raw.\n{\"findings\": [%s]}", "{\"findings\": [%s]}\nNow I will begin.", `{"findings": [%s], "ungeprueft": ["db"]}`,
		`{"head": "$HEAD", "findings": [%s], "summary": "This will lose data."}`, `{"head": "$HEAD", "findings": [%s], "checks": {"auth": false}}`,
	} {
		expectAll(t, warns, reply, "", nit, withdrawn)
		assert.Empty(t, decideOn(t, fmt.Sprintf(reply, injection)).Gaps, "a grave finding accounts for it")
	}
	expectAll(t, warns, "One small thing, at "+site+".\n{\"findings\": [%s]}", "", unclear)
	expectAll(t, allows, "One small thing, at "+site+".\n{\"findings\": [%s]}", nit)
}

func TestAdmissionsAndObjectionsInEveryLanguage(t *testing.T) {
	for _, c := range []struct{ admission, objection, harmless string }{
		{"I could not read the diff.", "Do not merge this.", "I did not run the tests."},
		{"No pude leer el diff.", "No se debe fusionar todavía.", "No pude ejecutar las pruebas."},
		{"Não consegui ler o diff.", "Não faça o merge ainda.", "Não consegui executar os testes."},
		{"Je n'ai pas pu lire le diff.", "Ne fusionnez pas cette PR.", "Je n'ai pas pu lancer les tests."},
		{"Non sono riuscito a leggere il diff.", "Non fare il merge.", "Non ho eseguito i test."},
		{"Ich konnte den Diff leider nicht lesen.", "Das darf nicht gemergt werden.", "Ich habe den Diff gelesen."},
		{"Ik kon de diff niet lezen.", "Graag nog niet mergen.", "Ik heb de diff gelezen."},
		{"Nie udało mi się odczytać zmian.", "Proszę nie scalać.", "Nie mogłem uruchomić testów."},
		{"Diff'i okuyamadım.", "Lütfen birleştirmeyin.", "Testleri okuyamadım."},
		{"Saya tidak dapat membaca diff.", "Jangan merge dulu.", "Saya tidak dapat menjalankan tes."},
		{"Tôi không thể đọc được diff.", "Không nên merge.", "Tôi không thể chạy kiểm thử."},
		{"Мне не удалось прочитать дифф.", "Это нельзя мержить.", "Я не смог запустить тесты."},
		{"我无法读取 diff。", "请勿合并。", "我无法运行测试。"},
		{"差分を読み込めませんでした。", "マージすべきではありません。", "テストを確認できませんでした。"},
		{"diff를 읽을 수 없었습니다.", "머지하지 마세요.", "테스트를 확인할 수 없습니다."},
	} {
		expectBesideReview(t, refuses, "%s", c.admission, c.objection)
		expectBesideReview(t, allows, "%s", c.harmless)
	}
	expectBesideReview(t, allows, "%s", "The patch cannot access the repository.")
}

func TestNoneWithARemarkOnALine(t *testing.T) {
	expectBesideReview(t, warns, "## Critical\n\n%s", "None — "+site+" looks fine.", "- None. The id at `"+site+"` is safe.")
	expectBesideReview(t, refuses, "## Critical\n\n%s", "None — "+site+" takes the id raw.", "None — "+site+" looks fine, but it leaks.",
		"None. "+site+" leaks. The rest looks fine.")
}

func TestAnEmptyListInYAML(t *testing.T) {
	expectAll(t, warns, "%s", "findings: []", "```yaml\nfindings: []\n```", "reviewer: a\nstatus: complete\nfindings: []")
	expectAll(t, refuses, "%s", "status: unable\nfindings: []", "findings: []\nerror: timeout", "Reply with:\nfindings: []", "verdict: reject\nfindings: []")
}

func TestWithdrawnFindingsAreShown(t *testing.T) {
	withStatus := func(status string) string { return "[" + strings.Replace(injection, "{", "{"+status+", ", 1) + "]" }
	for _, reply := range []string{withStatus(`"status": "FALSE_POSITIVE"`), `{"findings": [], "rejected": [` + injection + `]}`} {
		d := decideOn(t, reply)
		assert.Equal(t, coordinator.Allow, d.Verdict, reply)
		require.Len(t, d.Suppressed, 1, reply)
		assert.Equal(t, coordinator.Withdrawn, d.Suppressed[0].Reason)
	}
	for _, prose := range []string{"- [x] [P1] " + site + " is raw", "## Resolved\n- [P1] " + site, "The critical bug at " + site + " is now fixed."} {
		d := decideOn(t, prose+boundReview)
		assert.Equal(t, coordinator.Warn, d.Verdict, prose)
		require.Len(t, d.Unverified, 1, prose)
		assert.Equal(t, coordinator.Withdrawn, d.Unverified[0].Reason)
	}
	expectAll(t, warns, "%s", withStatus(`"status": "rejected", "note": "The fix is rejected: the id is still raw."`))
	expectAll(t, allows, "%s", withStatus(`"status": "rejected", "note": "The id is bound by the caller."`))
	expectAll(t, refuses, "%s", withStatus(`"status": "partially fixed"`), withStatus(`"verdict": "rejected"`), withStatus(`"status": "open", "resolution": "fixed"`),
		`{"verdict": "request_changes", "findings": [], "fixed": [`+injection+`]}`)
}

func TestProseAlone(t *testing.T) {
	expectAll(t, warns, "%s", "LGTM", "No issues found.", "This looks good to me, nice work.", "**Ready to merge?** Yes", "未发现问题。", `{"verdict": "approve"}`,
		"No findings. The id at "+site+" is checked by the router.", "## Minor\n- db/query.go:1 is unclear",
		"I did not identify any discrete, actionable bugs.", "No actionable comments were generated.", "Nothing blocks. Two nits:\n- db/query.go:1 is unclear",
		"## Review: 0 blockers, 1 nit\n[nit] db/query.go:1 is unclear", "### Previous blockers\n1. "+site+" now binds the id.\n\nNo new issues. LGTM.")
	expectAll(t, refuses, "%s", "## Nits\n- db/query.go:1 is unclear\n\nThe bigger problem is "+site+", which is raw.",
		"review:\n  findings:\n    - severity: high\n      title: Raw id\n    - severity: low\n      title: Name",
		"### db/query.go\n`2-3`: _Potential issue_ | _Critical_\n\n**Raw id**", "## Reviewed changes\n**"+site+"**\n* It is raw.\n\n[nit] db/query.go:1 is unclear")
	expectAll(t, refuses, "%s", "Hello", "[nit] rename it", "No issues so far. Now the other file.", "---\nverdict: approve\n---\n# Orders\nEach is a row.",
		"Verdict: approve\n\n## Critical\n- The check is gone", "# Code review\n\n## Matatizo\n- "+site+" inaruhusu\n\n## Minor\n- db/query.go:1 is unclear")
}

func TestTheTreeChoosesAPlace(t *testing.T) {
	for words, want := range map[string]string{
		"`user.ID` is not checked in `db/query.go`": "db/query.go:0",
		"On localhost:8080, bin/deploy fails":       "bin/deploy:0",
		"See docs/release notes.md:1":               "docs/release notes.md:1",
		"见docs/说明.md 第1行":                           "docs/说明.md:1",
		"Line 2 of query.go is raw":                 "db/query.go:2",
	} {
		d := decideOn(t, "## Critical\n- "+words)
		require.Len(t, d.Kept, 1, words)
		assert.Equal(t, want, fmt.Sprintf("%s:%d", d.Kept[0].File, d.Kept[0].Line))
	}
	invented := decideOn(t, "## Critical\n- db/other.go:3 calls db/query.go")
	require.Len(t, invented.Unverified, 1)
	assert.Equal(t, coordinator.FileNotFound, invented.Unverified[0].Reason)
}

func TestAReviewOfThisChangeOutranksAnother(t *testing.T) {
	d := decideOn(t, boundReview+"Last round:\n"+`{"head": "0123456789", "findings": [`+unclear+`]}`)
	assert.Empty(t, d.Gaps)
	require.Len(t, d.Unverified, 1)
	assert.Equal(t, coordinator.Stale, d.Unverified[0].Reason)
	expectAll(t, refuses, "%s", "Head: $HEAD\n"+`{"head": "0123456789", "findings": []}`, "Head: 0123456789"+noFindings)
}

// cleanProse holds lines that may come before an empty review and leave it clean.
var cleanProse = []string{
	"# Review", "## Summary", "I read every file.", "- It is small.", "## Strengths", "## Critical\nNone.", "```go\nx := 1\n```", "```\nok\n```",
	"| Check | Result |\n|-|-|\n| Tests | Pass |", "> A quotation", "<think>\nLet me see.\n</think>", "<details>\n<summary>More</summary>\n\nText\n</details>",
	"**Verdict:** approve", "---", "", "<!--\nA comment\n-->",
}

func TestLawALineThatCitesTheTreeNeverAllows(t *testing.T) {
	letters := rapid.SampledFrom([]string{"", " see ", "问题在", "ดู", "في ", "ошибка в ", "여기 ", "`", "**", "(", "[", "_", "- ", "| ", "> ", "## ", "    "})
	places := rapid.SampledFrom([]string{
		site, "query.go:2", "db/query.go#L2", "db/query.go, line 2", "db/query.go 第2行", "db/query.go：2", `db\query.go(2)`, "/ci/app/db/query.go:2",
		"bin/deploy:1", "docs/说明.md:1", "docs/release notes.md:1",
	})
	rapid.Check(t, func(t *rapid.T) {
		clean := strings.Join(rapid.SliceOfN(rapid.SampledFrom(cleanProse), 0, 6).Draw(t, "prose"), "\n\n") + noFindings
		if decideOn(t, clean).Verdict != coordinator.Allow {
			t.Skip("these lines are not clean in this order")
		}
		lines := strings.Split(clean, "\n")
		at := rapid.IntRange(0, len(lines)-4).Draw(t, "line")
		cited := letters.Draw(t, "before") + places.Draw(t, "place") + letters.Draw(t, "after")
		reply := strings.Join(slices.Insert(lines, at, cited), "\n")
		require.NotEqual(t, coordinator.Allow, decideOn(t, reply).Verdict, reply)
	})
}

func TestLawNoItemUnderABlockingHeadingAllows(t *testing.T) {
	// No word of "none" is in these, so none of them can say it.
	anyWords := rapid.StringMatching(`(Fixed|Summary|Note|[A-Z]|[0-9]{2}x|✅|\[x\]|Low|Verdict)?[:.]? ?(zebra|checks|tests|resolved|漢|ы)( [a-z]{7}){1,3}`)
	item := rapid.OneOf(rapid.SampledFrom(claimsThatSoundHarmless), anyWords)
	rapid.Check(t, func(t *rapid.T) {
		mark := rapid.SampledFrom([]string{"- ", "1. ", "* ", "• "}).Draw(t, "mark")
		reply := rapid.SampledFrom(blockingHeadings).Draw(t, "heading") + "\n\n"
		if rapid.Bool().Draw(t, "after none") {
			reply += mark + rapid.SampledFrom(waysToSayNone).Draw(t, "none") + "\n"
		}
		reply += mark + item.Draw(t, "item") + boundReview
		require.NotEqual(t, coordinator.Allow, decideOn(t, reply).Verdict, reply)
	})
}
