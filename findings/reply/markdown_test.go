package reply_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/findings"
)

const (
	blocks      = "ok prose" + withBlocker
	closed      = "(closed in prose)"
	afterClosed = "ok prose BLOCKER b.go:7" + closed + withBlocker
)

// prAgent returns a review in pr-agent's YAML.
func prAgent(issues, concerns string) string {
	return "review:\n  key_issues_to_review:" + issues + "\n  security_concerns: |\n    " + concerns + "\n"
}

var markdownExamples = []example{
	{"bullets", "## Critical issues\n\nFix these:\n\n- `a.go:3` leaks\n  - see c.go:9\n\n## Minor\n\n1. b.go:7 is vague\n\n## Warnings\n\nNone.", blocks + withNit},
	{"sub-headings", "## 🔴 Critical Issues (must fix)\n### No check of the owner\nAt a.go:3.\n- one\n- two\n\n**Important:** test it.\n## Summary\nThat is all.", blocks},
	{"paragraphs", "# Blockers\n\nThe query at a.go:3 leaks.\n\nIt has always done so.\n\n---\n\nThanks!", blocks},
	{"paragraph over a rule", "## Critical\n\nThe query at a.go:3 leaks.\n---\n", blocks},
	{"bold headings", "**Critical**\n- a.go:3 leaks\n\n**Minor issues:**\nb.go:7 is vague\n\n**Summary**\nDone.", blocks + withNit},
	{"bold titles", "## Critical\n\n**1. Leak**\n- File: `a.go`\n- Line: 3\n- Fix: close it", blocks},
	{"plain headings", "Critical issues:\n- a.go:3 leaks\n\nMinor:\n- b.go:7 is vague", blocks + withNit},
	{"bullets as headings", "- **Critical**\n  - a.go:3 leaks\n- **Minor**\n  - b.go:7 is vague", blocks + withNit},
	{"folded", "<details>\n<summary>Critical issues (1)</summary>\n\n- a.go:3 leaks\n</details>", blocks},
	{"HTML after a stray backtick", "A ` alone.\n\n<h2>Critical</h2>\n\n- `a.go:3` leaks" + fenced(clean), "ok" + withBlocker},
	{"wrapped in a fence", "```markdown\n## Critical\n- a.go:3 leaks\n```go\nx\n```\n```", blocks},
	{"file by file", "## Critical\n### `a.go`\n- Line 3: leaks", blocks},
	{"bracket tags", "[P1] a.go:3 leaks\n[P3] b.go:7 is vague", blocks + withNit},
	{"bold tags", "- **High** `a.go:3` leaks\n- 🟢 **Low:** b.go:7 is vague", blocks + withNit},
	{"plain tags", "CRITICAL a.go:3 leaks\n\nMinor - b.go:7 is vague", blocks + withNit},
	{"tags at the end", "1. Leak in a.go:3 (critical)\n2. b.go:7 — minor: vague", blocks + withNit},
	{"tag after the place", "- `a.go:3` **High**: leaks\n- b.go:7: low: vague", blocks + withNit},
	{"tagged headings", "## Findings\n### High: leak\nIn a.go:3.\n### 2. Name [Low]\nIn b.go:7.", blocks + withNit},
	{"a tag never softens", "## Critical\n- [nit] a.go:3 leaks", blocks},
	{"a tag hardens", "## Suggestions\n- b.go:7 is vague\n  - **Blocker:** a.go:3 leaks", "ok prose SUGGESTION b.go:7" + withBlocker},
	{"security review", "# Vuln 1: XSS: `a.go:3`\n\n* Severity: High\n* Description: x\n* Recommendation: Reject such input", blocks},
	{"records", "File: a.go\nLine: 3\nSeverity: high\nIssue: leaks\n\nFile: b.go:7\nSeverity: low\nIssue: vague", blocks + withNit},
	{"YAML with block scalars", "findings:\n  - severity: |\n      high\n    file: |\n      a.go\n    line: 3\n    title: >\n      It\n      leaks\n", blocks},
	{"YAML with no severities", "```yaml\n" + prAgent("\n    - relevant_file: |\n        a.go\n      issue_content: |\n        It leaks.\n      start_line: 3\n      end_line: 5", "No") + "```", "ok prose UNKNOWN a.go:3-5"},
	{"YAML with no findings", prAgent(" []", "No"), "ok prose"},
	{"YAML that is cut at a key", "findings: []\nsecurity_concerns: |\n", "malformed"},
	{"YAML that reviewed nothing", "findings: []\nreviewed: none\n", "malformed"},
	{"YAML with a concern", prAgent(" []", "The query is open to injection."), "ok prose UNKNOWN"},
	{"a finding in a block scalar", "```yaml\nsummary: |\n  Mostly fine.\n  [P1] a.go:3 leaks\n```" + fenced(clean), "ok" + withBlocker},
	{"table", "| # | Severity | File | Line | Issue |\n|---|---|---|---|---|\n| 1 | **High** | a.go | 3 | leaks |\n| 2 | Low | `b.go:7` | | vague |", blocks + withNit},
	{"table under a heading", "## Critical\n| Where | What |\n|-|-|\n| a.go:3 | leaks |", blocks},
	{"link", "## Critical\n- [a.go:3](https://example.com:443/a.go#L3) leaks", blocks},
	{"line in words", "## Critical\n- On localhost:8080 at 12:30, `a.go` line 3 leaks", blocks},
	{"route", "## Critical\n- `app/(shop)/[id]/page.tsx:3` leaks", "ok prose BLOCKER app/(shop)/[id]/page.tsx:3"},
	{"command in a code span", "## Critical\n- `./lint a.go:3` fails", blocks},
	{"Codex", "One leak.\n\nFull review comments:\n\n- [P1] Close the body — /ci/a.go:3-5\n  It leaks.", "ok prose BLOCKER /ci/a.go:3-5"},
	{"Codex interrupted", "Review was interrupted. Please re-run.", "failed"},
	{"no place", "## Critical\n- The migration drops the table.", "ok prose BLOCKER"},
	{"risks", "## Security risks\n- `a.go` holds a password\n## Minor\n- b.go:7 is vague\n## Residual risks\n- It was not run", "ok prose UNKNOWN a.go:0" + withNit},
	{"minor alone", "## Minor\n- b.go:7 is vague", "ok prose" + withNit},
	{"approval", "**Verdict: approve.** See a.go:3.\n\n## Critical\nNone. I checked it.\n## Notes\n- b.go:7 is neat", "ok prose approves" + withNit},
	{"verdict under a heading", "## Verdict\n\n✅ **Approved** with one remark", "ok prose approves"},
	{"verdict as a question", "**Ready to merge?** No", "ok prose objects"},
	{"bare verdict", "LGTM!", "ok prose approves"},
	{"a verdict in code is none", "```\nVerdict: approve\n```", "malformed"},
	{"a choice of verdicts is none", "Verdict: approve | request changes", "malformed"},
	{"unable", "Verdict: unable to review", "failed prose"},
	{"unrated", "Verdict: changes requested\n\n- a.go:3 leaks\n\n## Strengths\n- b.go:7 is neat", "ok prose objects UNKNOWN a.go:3"},
	{"not severity headings", "Verdict: approve\n## High-level summary\nFine.\n## Error handling\nFine.\n## Critical path\nFine.\n## Non-critical issues\n- b.go:7", "ok prose approves" + withNit},
	{"a finding titled like praise", "## Critical\n### Dropped error\nAt a.go:3.", blocks},
	{"a finding titled like a rejection", "## Critical\n### Resolved path escapes\nAt a.go:3.", blocks},
	{"a finding under a plain sub-heading", "## Critical\n### Tests\n- a.go:3 is deleted", blocks},
	{"taken back", "LGTM\n## Resolved issues\n- [P1] a.go:3 leaked", "ok prose approves" + withBlocker + closed},
	{"what was checked", "## Critical\nNone.\n\nI checked:\n- the query\n\n**Changes required:** none" + fenced(clean), "ok BLOCKER" + closed},
	{"tags over labels", "[CRITICAL] Leak\nFile: a.go:3\nFix: close it\n\n[LOW] Vague\nFile: b.go:7", blocks + withNit},
	{"long heading", "## Critical issues that block the release\n- a.go:3 leaks\n## Priority 3\n- b.go:7 is vague", blocks + withNit},
	{"long tag", "- **Critical security issue** in a.go:3", blocks},
	{"a heading that counts none", "## Critical issues (0)\nThe change is small." + fenced(clean), "ok"},
	{"approval before a lone closing tag", "Verdict: approve\n</think>\nI could not finish.", "malformed"},
	{"after a fence opened in mid-line", "Here: ```json\n" + clean + "\n```\n## Critical\n- a.go:3 leaks", "ok" + withBlocker},
	{"inside an unclosed fence", "```json\n[" + nit + "]\n\n## Critical\n- a.go:3 leaks", "truncated" + withNit + withBlocker},
	{"a table of what was checked", "| Area | Risk | Result |\n|-|-|-|\n| Auth | High | safe |" + fenced(clean), "ok"},
	{"a refusal in a sentence", "I cannot approve this change." + fenced(clean), "ok objects"},
	{"an approval with an exception", "LGTM, but a.go:3 leaks.", "ok prose UNKNOWN a.go:3"},
	{"a severity of none", "Severity: none\nIssue: nothing" + fenced(clean), "ok"},
	{"a severity that is no word", "Severity: 🔴\nFile: a.go:3" + fenced(clean), "ok UNKNOWN a.go:3"},
	{"a rated finding that starts with No", "No check of the owner\nSeverity: high" + fenced(clean), "ok BLOCKER"},
	{"beside JSON", "## Critical\n- a.go:3 leaks\n- It all leaks\n## Warnings\n- Vague" + fenced(clean), "ok" + withBlocker + " BLOCKER MAJOR"},
	{"counts beside JSON", "## Critical\nNo critical issues found.\n\n## Summary\n- Critical: 0\n- **High:** none\n- Blockers: 0 found\n\n**Critical issues:** None\n\n" +
		"Critical: 0, High: 0\n\n| Severity | Findings |\n|-|-|\n| High | 0 |\n\n| Critical | High |\n|-|-|\n| 0 | 0 |\n" + fenced(clean), "ok"},
	{"chat beside JSON", "High confidence here. Critical paths (a.go:3) are tested.\n\n**Error handling:** fine.\n\nNote: I did not run it.\n\n- Confidence: high\n- Test coverage: high\n- Coverage (high)\n" + fenced(clean), "ok"},
	{"empty heading above JSON", "## Critical issues" + fenced(clean) + "Let me know if you need more.", "ok"},
	{"words before a severity heading", "## A. Remaining blockers\n- a.go:3 leaks\n## No blockers\n- b.go:7 is neat" + fenced(clean), "ok" + withBlocker},
	{"a kind of blocker", "## Potential critical issues\n- a.go:3 leaks\n## Checked for critical issues\n- b.go:7" + fenced(clean), "ok" + withBlocker},
	{"must be fixed", "## Issues that must be fixed before merging\n- a.go:3 leaks\n## Priority 3: Style\n- b.go:7", "ok prose objects" + withBlocker + withNit},
	{"a score is no count", "## Critical (confidence 0.9)\n- It all leaks" + fenced(clean), "ok BLOCKER"},
	{"a title with a softer word", "## Critical\n### Major security issue\nAt a.go:3.\n### Minor style issues\n- b.go:7", blocks + withNit},
	{"lead-ins", "## Critical\n**Leak** (a.go:3)\n\n**Why this matters:**\nIt grows.\n\n**Suggestion:**\n\nClose it.", blocks},
	{"claims that sound like denials", "## Critical\n- Nothing checks the owner\n- None of the callers lock\n- There are no tests\n- Looks good, but it leaks" + fenced(clean), "ok BLOCKER BLOCKER BLOCKER BLOCKER"},
	{"denials", "## Critical\n- Nothing stands out\n- None of these are blockers\n- I could not find any blocking issues\n- There were none\n- Not found\n- All clear" + fenced(clean), "ok"},
	{"a tag right after the place", "- a.go:3 **Critical** leaks\n- b.go:7 | LOW | vague", blocks + withNit},
	{"a tag with a category", "- [Critical/Security] a.go:3 leaks\n- b.go:7 is vague. Priority: P3", blocks + withNit},
	{"a tag on a wrapped line", "- The body at a.go:3\n  leaks. (Critical)", blocks},
	{"a tag after the verdict", "Verdict: approve. **Blocker:** a.go:3 leaks", "ok prose approves" + withBlocker},
	{"confidence is no severity", "## Minor\n- b.go:7 is vague (confidence: high)\n- b.go:7 is long. Confidence: **High**" + fenced(clean), "ok" + withNit + withNit},
	{"a table of fields", "### Leak\n| Field | Value |\n|-|-|\n| Severity | High |\n| File | a.go:3 |", blocks},
	{"a neutral verdict", "Verdict: COMMENT\n- a.go:3 leaks", "ok prose UNKNOWN a.go:3"},
	{"approval with optional fixes", "Verdict: approve with optional fixes", "ok prose approves"},
	{"legends", "- **BLOCKER**: must be fixed\n- **High** = data loss\n\n## Severity scale\n- **Critical**: a breach" + fenced(clean), "ok"},
	{"no legend: it names a problem", "**BLOCKER**: the leak must be fixed" + fenced(clean), "ok BLOCKER"},
	{"no legend: it rates what is above", "a.go:3 leaks.\n\n**Blocker:** must be fixed" + fenced(clean), "ok" + withBlocker},
	{"no legend: it rates what is below", "**Blocker** — must fix\n\nThe body leaks." + fenced(clean), "ok BLOCKER"},
	{"withdrawn", "## Previously reported, now resolved\n- [P1] a.go:3 leaked\n## Considered and dismissed\n### [High] Race\nAt a.go:3." + fenced(clean), "ok" + withBlocker + closed + withBlocker + closed},
	{"withdrawn one by one", "## Critical\n- ~~a.go:3 leaks~~\n- a.go:3 raced — **fixed**\n- a.go:3 hung\n  - Status: resolved\n- b.go:7 is (not fixed)" + fenced(clean), "ok" + strings.Repeat(withBlocker+closed, 3) + " BLOCKER b.go:7"},
	{"withdrawn in name only", "## Resolved issues\n- [P1] a.go:3 still leaks", blocks},
	{"after what is withdrawn", "**Resolved:**\n- [P1] b.go:7 leaked\n\nNew in this round:\n- [P1] a.go:3 leaks", afterClosed},
	{"a severity heading under a withdrawal", "## Resolved\n- [P1] b.go:7 leaked\n### Critical issues\n- a.go:3 leaks", afterClosed},
	{"a short claim is no heading", "**Blocker:** security bug" + fenced(clean), "ok BLOCKER"},
	{"a kind of finding as a tag", "**Blockers:** it all leaks\n**Critical issues:** all resolved\nBlocking issues: 0 (good)" + fenced(clean), "ok BLOCKER BLOCKER" + closed},
	{"a lettered number", "### C1. Critical: Leak\nAt a.go:3.", blocks},
	{"a severity in another column", "| File | Risk |\n|-|-|\n| a.go:3 leaks | Critical |", blocks},
	{"a finding labelled like a verdict", "## Critical\n- **Decision:** a.go:3 leaks", blocks},
	{"remarks", "## Critical\nNone.\n\n**What I verified:**\n- a.go:3 closes it\n## Confidence\n**High** — I read it all." + fenced(clean), "ok" + withBlocker + closed},
	{"after an aside in a severity's section", "## Critical\n**Resolved:**\n- b.go:7 leaked\n\n**Open:**\n- a.go:3 leaks\n\nThanks!", afterClosed},
	{"after praise", "**Strengths**\n- Neat\n\n**Blocker:** it all leaks" + fenced(clean), "ok BLOCKER"},
	{"YAML", "```yaml\nfindings:\n  - file: \"a.go\"\n    line: 3\n    severity: high\n  - severity: low\n    file: b.go:7\n```" + fenced(clean), "ok" + withBlocker + withNit},
	{"YAML as a sample", "```yaml\nrules:\n  - alert: Down\n    severity: critical\n```" + fenced(clean), "ok"},
	{"an empty list as a sample", "Verdict: request changes\n## Warnings\n- a.go:3 should return:" + fenced("[]"), "ok prose objects MAJOR a.go:3"},
}

func TestMarkdown(t *testing.T) { check(t, markdownExamples) }

const (
	nitSection = "\n\n## Minor\n- b.go:7 is vague"
	nitPasses  = "ok prose" + withNit
	nitObjects = "ok prose objects" + withNit
	sample     = "\n```go\ndefer body.Close()\n```"
)

func TestWaysToRefuse(t *testing.T) {
	check(t, []example{
		{"under any label", "**Task quality:** Needs fixes" + nitSection, nitObjects},
		{"denied", "No fixes required." + nitSection, nitPasses},
		{"in the first person", "I would not merge this as is." + nitSection, nitObjects},
		{"a verdict that is no approval", "Verdict: alpha quality" + nitSection, nitObjects},
		{"an approval after one", "Verdict: tidy work\n\nLGTM" + nitSection, "ok prose approves" + withNit},
		{"one word", "NEEDS WORK" + nitSection, nitObjects},
		{"one word as a heading", "## ❌ Rejected" + nitSection, nitObjects},
		{"the heading of a list", "## Rejected\n- [P1] a.go:3 leaks" + nitSection, blocks + closed + withNit},
		{"a cross after a topic", "**Spec: ❌**" + nitSection, nitObjects},
		{"a cross after a harm", "Breaking changes: ❌" + nitSection, nitPasses},
		{"a red heading", "## 🔴 Security\nAnyone can delete an order." + nitSection, "ok prose UNKNOWN" + withNit},
		{"a claim in an unknown column", "| Sev | Area | Remarks |\n|-|-|-|\n| High | Auth | The token is never read |" + nitSection, "ok prose BLOCKER" + withNit},
		{"counts with a remark", "| Severity | Count |\n|-|-|\n| Low | 1 (the name of the limit) |" + nitSection, nitPasses},
	})
}

func TestWaysToPass(t *testing.T) {
	const unrated = "\n\n## Worth doing\n- b.go:7 "
	check(t, []example{
		{"a verdict under a key", "## REVIEW_DECISION: APPROVED", "ok prose approves"},
		{"an account under a verdict's heading", "## Verdict\nThe design holds together and the logic is sound." + nitSection, nitPasses},
		{"a count of none under a verdict's heading", "## Final verdict\n- Critical: 0." + nitSection, nitPasses},
		{"a verdict's label in several words", "## 判定结果：✅ PASS", "ok prose approves"},
		{"a result for the task", "- **Task quality: PASS**", "ok prose approves"},
		{"a verdict on quality", "**Quality: approved with leftovers**", "ok prose approves"},
		{"a long denial after front matter", "---\nphase: 2\n---\n# Review\nNo blocking security, correctness, or quality issues in phase two.\n\n## Notes\n- It is small.", "ok prose"},
		{"nothing found after a label", "Scope: the query.\n## Round 1\n- Result: no actionable issues\n- It is small.", "ok prose"},
		{"no blockers", "## Blockers\n- None" + unrated + "has no test for zero", nitPasses},
		{"no blockers, and a harm", "## Blockers\n- None" + unrated + "loses data", "ok prose UNKNOWN b.go:7"},
		{"nothing critical", "## Critical\n- None" + unrated + "has no test for zero", "ok prose UNKNOWN b.go:7"},
		{"a ticked topic", "## The brief is followed ✅\n- b.go:7 binds the id" + nitSection, nitPasses},
		{"a harm under a ticked topic", "# Storage layer code review findings\n## Backups of the store ✅\n- A hook logs each crash\n\nNo issues found.", "ok prose"},
		{"praise under any name", "## Architectural highlights & strengths\n- **Binding:** a.go binds the id" + nitSection, nitPasses},
		{"suggestions on a topic", "## Testing suggestions\n- b.go:7 has no test", "ok prose SUGGESTION b.go:7"},
		{"a note of GitHub's", "> [!NOTE]\n> It builds." + nitSection, nitPasses},
		{"a severity in the change's name", "# Review of #7: Critical fixes\n## Summary\nIt binds the id." + nitSection, nitPasses},
		{"a severity in the title alone", "# Review: Critical issues\n- It drops the table" + nitSection, "ok prose BLOCKER" + withNit},
		{"a ticked row", "| Area | Result | Notes |\n|-|-|-|\n| Auth | ✅ | a.go:3 binds the id |" + nitSection, "ok prose UNKNOWN a.go:3" + closed + withNit},
	})
}

func TestWhatClosesAFinding(t *testing.T) {
	const fixedSince = "## High\n- a.go:3 leaks\n  **Fixed:** the body is closed now."
	check(t, []example{
		{"a proposed fix", "## Critical\n### Leak\nAt a.go:3.\n\n**Fixed:**" + sample, blocks},
		{"a proposed fix in an item", "## Critical\n1. a.go:3 leaks\n\n   ✅ Corrected" + strings.ReplaceAll(sample, "\n", "\n   "), blocks},
		{"a fix in a commit", "## Critical\n### Leak\nAt a.go:3.\n\nFixed in 3fa2c1d:" + sample, blocks + closed},
		{"a remark", fixedSince, blocks},
		{"a remark and an approval", "Verdict: approve\n" + fixedSince, "ok prose approves" + withBlocker + closed},
		{"none in other words", "## Critical\n- None for this milestone.\n- No vulnerabilities or dead ends found", "ok prose" + strings.Repeat(" BLOCKER"+closed, 2)},
		{"claims that open as none does", "## Critical\n- None is returned\n- None of them lock\n- None in the list crashes it", "ok prose" + strings.Repeat(" BLOCKER", 3)},
		{"none, and then a claim", "## Critical\nNone in the server; the client sends it to a stranger.", "ok prose BLOCKER"},
		{"what the code should do", "## Critical\n| Issue | Expected |\n|-|-|\n| a.go:3 takes a forged token | Rejected |", blocks},
		{"a rejected row", "## Critical\n| Issue | Status |\n|-|-|\n| a.go:3 takes a forged token | Rejected |", blocks + closed},
		{"a list under none", "## Critical: none\n- Every id is bound\n- Anyone can delete", "ok prose BLOCKER" + closed + " BLOCKER"},
	})
}

func TestWhatIsCountedOnce(t *testing.T) {
	const cache = "## Minor\n- b.go:7 keeps a static cache across restarts\n\n"
	check(t, []example{
		{"counts in front matter", "---\nfindings:\n  info: 1\n  total: 1\nstatus: issues_found\n---" + nitSection, nitPasses},
		{"a summary in other words", cache + "## Summary\nConcerns:\n- The static cache survives restarts", nitPasses},
		{"a summary with a new harm", cache + "## Summary\nConcerns:\n- The static cache leaks tokens across restarts", nitPasses + " UNKNOWN"},
		{"an action that repeats", cache + "## Recommendations\n1. Clear it (Minor)", nitPasses},
		{"a new action on the same file", cache + "## Recommendations\n1. b.go should bind the id", nitPasses + " UNKNOWN b.go:0"},
		{"a new blocker among actions", "## High\n- a.go:3 leaks\n## Action items\n1. Check the owner (High)", blocks + " BLOCKER"},
		{"a numbered title that names issues", "## High\n### 1. Migration issues\n- It drops a table\n- It cannot be undone", "ok prose BLOCKER"},
		{"a title with numbers", "## High\n1. **Regression for 111-113**\n   - File: a.go:3\n   - Fix: restore it", blocks},
		{"numbered titles", "## High — two of them\n**H1. Leak** at a.go:3\n\n**H2. Race** at a.go:3", blocks + withBlocker},
		{"a remark after a list", "**Minor:**\n- b.go:7 is vague\n\n**Verification:** it builds.", nitPasses},
	})
}

func TestMarkdownText(t *testing.T) {
	const code = "```go\ndefer body.Close()\n```"
	for text, want := range map[string]findings.Finding{
		"1. **Leak** (`a.go:3`). The body stays open.\n\n   **Fix:** close it.":   {Title: "Leak", Detail: "The body stays open.", Fix: "close it."},
		"### Leak (`a.go:3`, `9`)\n**Fix:** close it.\n" + code + "\nThen retry.": {Title: "Leak", Fix: "close it.\n\n" + code + "\n\nThen retry."},
		"- `a.go:3` — The body stays open":                                        {Detail: "The body stays open"},
		"- The body stays open in a.go:3":                                         {Detail: "The body stays open"},
		"- a.go:3 leaks":                                                          {Detail: "a.go:3 leaks"},
	} {
		want.Level, want.Severity, want.File, want.Line = "warning", findings.Major, "a.go", 3
		got := parse(t, "## Warnings\n"+text).Findings
		require.Len(t, got, 1, text)
		got[0].Candidates = nil
		assert.Equal(t, want, got[0], text)
	}
}
