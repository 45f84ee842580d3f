package criteria_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/criteria"
)

func listed(brief string) string {
	var all []string
	for _, c := range criteria.Read(brief) {
		all = append(all, c.ID+"="+c.Text)
	}
	return strings.Join(all, " | ")
}

func TestEveryStyleGivesTheSameCriteria(t *testing.T) {
	const plain = "# Orders\n\n- A goal.\n\n## Acceptance criteria\n\n- It is found.\n- It is paid.\n\n## Notes\n\n- A note.\n"
	for name, brief := range map[string]string{
		"plain":              plain,
		"CRLF and BOM":       "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"bullets":            strings.ReplaceAll(plain, "- ", "• "),
		"indented":           strings.ReplaceAll(plain, "\n", "\n    "),
		"ticks":              strings.ReplaceAll(plain, "- ", "* [x] "),
		"numbers":            "Done when\n---\n1) It is\n   found.\n2) It is **paid**. <!-- - no -->\n",
		"decorated":          "### ✅ 3. SUCCESS CRITERIA *(mandatory)*:\nAll of these:\n- It is found.\n- It is paid.\n\n**Out of scope**\n- Refunds\n",
		"label":              "**Definition of done:**\n- It is found.\n- It is paid.\n\nFiles:\n- a.go\n",
		"label in item":      "- Files: a.go\n- Done when:\n  - It is found.\n  - It is paid.\n- Budget: 1 h\n",
		"label and text":     "Done when: It is found.\n\nSome prose.\n\n**Done when** It is paid.\n",
		"label and lead":     "Acceptance criteria:\n\nThese must hold.\n\n- It is found.\n- It is paid.\n",
		"label after a list": "- Files: a.go\n**Done when:**\n- It is\nfound.\n- It is paid.\n**Notes:**\n- A note.\n",
		"label beside":       "- Acceptance criteria:\n- It is found.\n- It is paid.\n",
		"longer title":       "## Definition of done, v2\n- It is found.\n- \x1b[1mIt is paid.\x1b[0m\n",
		"tag":                "<success_criteria>\n- It is found.\n- It is paid.\n</success_criteria>\n\n- More\n",
		"groups":             "## Acceptance criteria\n### Reading\n- It is found.\n### Writing\n- It is paid.\n## Tasks\n- Write it\n",
		"sub-headings":       "## Acceptance criteria\n### It is found.\n### It is paid.\n",
		"scenarios":          "#### Scenario: It is found.\n\n## More\n**Scenario:** It is paid.\n",
		"gherkin":            "## Acceptance criteria\n```gherkin\nFeature: Orders\nScenario: It is found.\nScenario: It is paid.\n```\n",
		"table":              "## Acceptance criteria\n| # | Criterion |\n|---|---|\n| 1 | It is found. |\n| 2 | It is paid. |\n",
		"paragraphs":         "## Done when\n\nIt is\nfound.\n\nIt is paid.\n",
		"lines":              "## Done when\nIt is found.\nIt is paid.\n",
		"letters":            "## Done when\na) It is found.\nb) It is paid.\n",
		"brackets":           "## Done when\n(1) It is found.\n(ii) It is paid.\n",
		"emoji":              "✅ Done when\n✅ It is found.\n✔️ It is paid.\n",
		"bare boxes":         "## Done when\n[ ] It is found.\n[x] It is paid.\n",
		"outline":            "## Done when\n1.1 It is found.\n1.2 It is paid.\n",
		"no space":           "## Done when\n-It is found.\n-It is paid.\n",
		"HTML":               "## Done when\n<ul>\n<li>It is found.</li>\n<li>It is paid.</li>\n</ul>\n",
		"Jira":               "h2. Acceptance Criteria\n# It is found.\n* It is paid.\nh2. Design\n# A map\n",
		"Jira's label":       "*Acceptance Criteria*\n# It is found.\n# It is paid.\n",
		"asides":             "## Done when\n- It is found.\n\n**References**\n- A doc\n\n**Paying**\n- It is paid.\n- Hints:\n  - a\n\nImplementation hints:\n- A map\n### Open questions\n- A note\n",
		"aside above":        "## Done when\nSee also:\nThe design.\n\n- It is found.\n- It is paid.\n",
		"label and lines":    "**Done when:** It is found.\nIt is paid.\nFiles: a.go\n",
		"flat groups":        "## Done when\n- Reading:\n- It is found.\n- Writing:\n- It is paid.\n",
		"Jira's table":       "h2. Done when\n||#||Criterion||\n|1|It is found.|\n|2|It is paid.|\n",
		"bold groups":        "**Done when:**\n\n**Reading**\n- It is found.\n\n**Writing**\n- It is paid.\n\n**Files:**\n- a.go\n",
		"cell":               "- Done when: It is found.<br/>- It is paid.\n- Files: a.go\n",
		"cell with a list":   "- Done when: <ul><li>It is found.</li><li>It is paid.</li></ul>\n",
		"counted on a line":  "Done when: (1) It is found. (2) It is paid.\n",
		"front matter":       "---\nid: S1\nacceptance_criteria:\n  - It is found.\n  - It is paid.\nfiles:\n  - a.go\n---\n- More\n",
		"fence":              "## Done when\n```\n- It is found.\n- It is paid.\n```\n",
		"two titles":         "## Goal and success criteria\n- It is found.\n- It is paid.\n",
		"title last":         "# Orders: acceptance criteria\n- It is found.\n- It is paid.\n",
		"title first":        "# Acceptance criteria: Orders\n- It is found.\n- It is paid.\n",
		"sentence":           "It must meet the following acceptance criteria:\n- It is found.\n\nWe're done when:\n- It is paid.\n",
		"dash":               "Acceptance criteria - It is found.\n\n<done>It is paid.</done>\n",
		"HTML heading":       "<h2>Acceptance criteria</h2>\n<ul><li>It is found.</li><li>It is paid.</li></ul>\n",
		"field row":          "| Field | Value |\n|-|-|\n| Done when | It is found.<br>It is paid. |\n| Owner | Web |\n",
		"column":             "| # | Acceptance criteria |\n|-|-|\n| 1 | It is found. |\n| 2 | It is paid. |\n\nSome prose.\n",
		"only a checklist":   "## Done when\n### Checklist\n- It is found.\n- It is paid.\n",
		"JSON":               `{"title": "Orders", "acceptanceCriteria": ["It is found.", "It is paid."], "tags": ["a"], "points": 3}`,
		"markdown in JSON":   `{"body": "Why.\r\n## Done when\r\n- It is found.\r\n- It is paid.\r\n"}`,
		"nested keys":        "---\nmust_haves:\n  truths:\n    - It is found.\n    - It is paid.\n  artifacts:\n    - path: a.go\n---\n",
		"own numbers":        "---\ntitle: x\n---\n## Acceptance Criteria\n- [ ] #1 It is found.\n## Definition of Done\n- [ ] #1 It is paid.\n",
	} {
		assert.Equal(t, "1=It is found. | 2=It is paid.", listed(brief), name)
	}
}

func TestIDs(t *testing.T) {
	for brief, want := range map[string]string{
		"- **FR-001**: A\n- NFR-2 B\n- UTF-8: C\n- S3 upload\n- #12 is related": "FR-001=A | NFR-2=B",
		"### AC1: A\n- Given x\n### AC 2 — B\n## Tasks\n- AC1: write it":        "AC1=A: Given x | AC 2=B",
		"**AC1:** A\n**AC2:** B":                                                        "AC1=A | AC2=B",
		"| ID | Text |\n|-|-|\n| REQ-1.2 | A |\n| T1 | B |":                             "REQ-1.2=A",
		"## Done when\n- R1: A\n- S3 upload works\n- R1: C\n- [AC-4] D":                 "R1=A | 2=S3 upload works | 3=C | AC-4=D",
		"## Done when\n- #2 A\n- B":                                                     "2=A | 2b=B",
		"## Done when\n- Tasks\n- Notes: are saved\n- It passes the release checklist":  "1=Tasks | 2=Notes: are saved | 3=It passes the release checklist",
		"## Done when\n### Recurring tasks\n- A":                                        "1=A",
		"# Recurring tasks\n- FR-1: A":                                                  "FR-1=A",
		"## Done when\n- A\n\nB must hold too.\n\nAsk the team.":                        "1=A | 2=B must hold too. | 3=Ask the team.",
		"# Parse acceptance criteria\n- A":                                              "",
		"## Done when\nA works\nB works":                                                "1=A works | 2=B works",
		"## Done when\n- API:\n  - A works\n    - nested\n  - B\n- **UI**\n  - C\n- D":  "1=API: A works: nested | 2=API: B | 3=UI: C | 4=D",
		"## Done when\n- It has these two columns:\n  - a\n  - b\n- It works\n  - well": "1=It has these two columns: a; b | 2=It works: well",
		"Done when: Given a<br>Then b<br>`<br>` is kept":                                "1=Given a Then b | 2=<br> is kept",
		"## Background\n- FR-1: A\n## Done when\n- References\n- Context: is kept":      "FR-1=A | 2=References | 3=Context: is kept",
		"## Acceptance criteria\n- TBD\n<!-- - A -->\n# Code\n```\n- FR-1 x\n```":       "",
	} {
		assert.Equal(t, want, listed(brief), brief)
	}
}

func TestAllUnderATitleOfCriteriaBelongsToOne(t *testing.T) {
	for written, want := range map[string]string{
		"Rows are streamed.\n\n- A":                                          "1=Rows are streamed. | 2=A",
		"Rows must meet these limits of size.\n- A":                          "1=Rows must meet these limits of size. | 2=A",
		"Rows are streamed. In addition:\n- A":                               "1=Rows are streamed. | 2=A",
		"It needs a login, and\nreturns:\n- A\n- B\n\nAlso:\n- C":            "1=It needs a login, and returns: A | 2=It needs a login, and returns: B | 3=C",
		"Only admins can do the following.\n- A":                             "1=Only admins can do the following: A",
		"### When no user is signed in\n- A\n### Errors\n- B":                "1=When no user is signed in: A | 2=B",
		"- It exports.\n  - as CSV\n  - as\n    JSON\n- B":                   "1=It exports: as CSV; as JSON | 2=B",
		"- It exports\n\n  Rows are streamed.":                               "1=It exports: Rows are streamed.",
		"- It prints\n\n```\nok\n```\n- B":                                   "1=It prints: ok | 2=B",
		"It prints this line:\n```\nok\n```\n- B":                            "1=It prints this line: ok | 2=B",
		"```\nmake lint\n```\n- A":                                           "1=A: make lint",
		"### AC1: A\nRows are streamed.\n#### Errors\n- B":                   "AC1=A: Rows are streamed; Errors; B",
		"- A\n### Tasks\n- B\n### Notes\n- C\n## Notes\n- D":                 "1=A | 2=B | 3=C",
		"- A\n\n**Technical notes**\n- B\n\nNote: C is kept.":                "1=A | 2=B | 3=Note: C is kept.",
		"- A\n### Notes\nB is kept.":                                         "1=A | 2=Notes: B is kept.",
		"- A\n\n> Rows are streamed.":                                        "1=A | 2=Rows are streamed.",
		"- A\n\nDependencies: none may be added":                             "1=A | 2=Dependencies: none may be added",
		"**A works**\n\n**B works**":                                         "1=A works | 2=B works",
		"**Reading**\n\nA is so.\n\n**Writing**\n\nAC2: B":                   "1=A is so. | AC2=B",
		"- Update acceptance criteria\n- It has these exit criteria:\n  - a": "1=Update acceptance criteria | 2=It has these exit criteria: a",
		"| Input | Output |\n|-|-|\n| 0 | error |":                           "1=0; error",
		"It is merged.": "1=It is merged.",

		"The export is complete when all of the following are true.\n\n- A": "1=A",
		"Errors\n\n- A\n\n---\n\nCloses #12\n\nThanks!":                     "1=A",
		"- A\n\n**Files:** a.go, b.go\n**Depends on:** S1":                  "1=A",
		"- A\n\nOut of scope: PDF\n### Non-goals\n- B":                      "1=A",
		"<details>\n\n- A\n\n</details>":                                    "1=A",
	} {
		assert.Equal(t, want, listed("## Acceptance criteria\n"+written+"\n"), written)
	}
	for written, want := range map[string]string{
		"\n\nA is so.\n\nB is so.\n\n- C":             "1=A is so. | 2=B is so. | 3=C",
		"\n- A\n\n**Edge cases:**\n- B":               "1=A | 2=B",
		"\n- A\n\nFor admins:\n- B":                   "1=A | 2=B",
		"\n- A\n\nB must be so.\n\nAsk the team.":     "1=A | 2=B must be so.",
		" It needs a login and returns:\n- A":         "1=It needs a login and returns: A",
		"\n- A\n\n**Steps:**\n- B\n\nFor users:\n- C": "1=A",
	} {
		assert.Equal(t, want, listed("**Acceptance criteria:**"+written+"\n"), written)
	}
}

func TestTitlesOfCriteria(t *testing.T) {
	for _, title := range []string{
		"## Additional criteria", "# Security criteria", "## Non-functional acceptance criteria", "### Phase 1 exit criteria", "## Criteria for release",
		"**Performance criteria**", "Security criteria:", "## Acceptance checklist", "## Security criteria (required)",
	} {
		assert.Equal(t, "1=A", listed(title+"\n- A\n"), title)
	}
	assert.Equal(t, "1=A works", listed("## Acceptance criteria: A works\n## Notes\n"))
	assert.Equal(t, "1=All exports are streamed: A", listed("## Acceptance criteria: All exports are streamed\n- A\n"))
	for _, title := range []string{"## Search criteria", "## Entry criteria", "# Show the ranking criteria", "We discussed criteria", "## Criteria parser"} {
		assert.Empty(t, listed(title+"\n- A\n"), title)
	}
}

func TestNamedTests(t *testing.T) {
	for text, want := range map[string][]string{
		"TestFind and `tests/test_pay.py::test_refund` pass.":          {"TestFind", "tests/test_pay.py::test_refund"},
		"It rounds (test: `tax > rounds up`)\n  - see CartTest#total.": {"CartTest#total", "tax > rounds up"},
		"tests `test_ok` and `rejects negatives` pass":                 {"rejects negatives", "test_ok"},
		"AC1: test_ok, \"b c\" and test_d() still pass":                {"b c", "test_d", "test_ok"},
		"test_ok passes; `go vet` passes":                              {"go vet", "test_ok"},
		"`add` fails on negatives, see `test_ok`":                      {"test_ok"},
		"It rounds (TestRound)":                                        {"TestRound"},
		"TestRound shows that it rounds":                               {"TestRound"},
		"test_ok is removed":                                           nil,
		"test_ok no longer passes":                                     nil,
		"The old test is deleted (test_ok)":                            nil,
		"It is not covered by test_ok":                                 nil,
		"test_a is renamed, see test_b":                                nil,
		"test_ok passes and the docs are updated":                      nil,
		"tests test_ok and rejects negatives pass":                     nil,
		"`export` has a Test, in test_export.py and test `a_test.go`.": nil,
	} {
		found := criteria.Read("## Done when\n- " + text)
		require.Len(t, found, 1)
		if want != nil || !found[0].AsksForMore {
			assert.Equal(t, want, found[0].Tests, text)
		}
		assert.Equal(t, want != nil, found[0].Tests != nil && !found[0].AsksForMore, text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("## Done when\n- #1 `TestA`\n  - b\n### AC1: c\n**Tasks**\n| FR-1 | d |\nScenario: e\n")
	f.Fuzz(func(t *testing.T, brief string) {
		seen := map[string]bool{}
		for _, c := range criteria.Read(brief) {
			require.False(t, seen[c.ID] || c.ID == "", c.ID)
			seen[c.ID] = true
		}
	})
}

func TestWhatACriterionSaysMustBeRun(t *testing.T) {
	for text, want := range map[string]string{
		"`pytest -q tests/test_expiry.py` passes":              "[{pytest -q tests/test_expiry.py true [] [tests/test_expiry.py]}]",
		"Unit tests pass: `pytest --cov src/a tests/unit`":     "[{pytest --cov src/a tests/unit false [] []}]",
		"`go test -race ./order/...` passes":                   "[{go test -race ./order/... false [] []}]",
		"`go test ./order -run '^TestA$'` passes":              "[{go test ./order -run '^TestA$' true [TestA] [order/]}]",
		"`SLOW=1 pytest` and `cd web && npm test` pass":        "[{SLOW=1 pytest false [] []} {cd web && npm test false [] []}]",
		"`pytest integration` passes":                          "[{pytest integration false [] []}]",
		"`npx vitest run` and `./ci/verify.sh` pass":           "[{npx vitest run true [] []} {./ci/verify.sh false [] []}]",
		"It is stored, verified by `pytest a_test.py::test_b`": "[{pytest a_test.py::test_b true [a_test.py::test_b] []}]",
		"`go vet ./...` and `go test ./order/...` pass":        "[{go vet ./... false [] []} {go test ./order/... true [] [order/]}]",
		"`go test ./...` passes":                               "[{go test ./... true [] []}]",
		"All of ./web/cart.spec.ts must pass.":                 "[{ true [] [web/cart.spec.ts]}]",
		"All tests in `tests/integration/` pass":               "[{ true [] [tests/integration/]}]",
		"test_a.py and CartTest.java are green in CI":          "[{ true [] [test_a.py CartTest.java]}]",
		"Tests pass and lint is clean":                         "[{lint false [] []} { true [] []}]",
		"Tests and lint pass":                                  "[{lint false [] []} { true [] []}]",
		"mypy reports no errors":                               "[{mypy false [] []}]",
		"`npm run test:e2e` passes":                            "[{npm run test:e2e false [] []}]",
		"`python -m pytest` passes":                            "[{python -m pytest true [] []}]",
		"Code passes all tests":                                "[{ true [] []}]",
		"No failing tests":                                     "[{ true [] []}]",
		"Passes CI":                                            "[{ true [] []}]",
		"Code compiles without errors":                         "[{build false [] []}]",
		"All unit and integration tests pass":                  "[{unit true [] []} {integration false [] [integration/]}]",
		"`ruff check . && pytest` passes":                      "[{ruff check . false [] []} {pytest true [] []}]",
		"Export works and all tests pass":                      "[{ true [] []}]",
		"It doesn't break existing tests":                      "[{ true [] []}]",
		"Unit tests written and passing":                       "[{unit true [] []}]",
		"Users can build a report without errors":              "[]",
		"`npm start` serves the page with no errors":           "[]",
		"Refund tests pass":                                    "[]",
		"The badge is green when all tests pass":               "[]",
		"The build page shows no errors":                       "[]",
		"Linting passes":                                       "[{lint false [] []}]",
		"Old coupons pass through shop/test_cart.py":           "[]",
		"tests/test_expiry.py is renamed, and the others pass": "[]",
		"`pytest tests/e2e`":                                   "[{pytest tests/e2e true [] [tests/e2e/]}]",
		"`./deploy.sh --dry-run`":                              "[{./deploy.sh --dry-run false [] []}]",
		"`python app.py export` exits with code 0":             "[{python app.py export false [] []}]",
		"Types check: `mypy .`":                                "[{mypy . false [] []}]",
		"Coverage is 90% (`npm run test:cov`)":                 "[{npm run test:cov false [] []}]",
		"npm run test:e2e and go vet ./... are fine.":          "[{npm run test:e2e false [] []} {go vet ./... false [] []}]",
		"{{npx playwright test}} is quick":                     "[{npx playwright test false [] []}]",
		"These pass:\n  ```\n  $ pytest -m slow # all\n  ```":  "[{pytest -m slow false [] []}]",
		"The README explains `npm test`":                       "[]",
		"CI runs `ruff check`":                                 "[]",
		"`go run ./cmd check` prints each total":               "[]",
		"Its tests are written with pytest":                    "[]",
		"`make install` copies the manual":                     "[]",
		"A GET of /orders/ succeeds":                           "[]",
	} {
		assert.Equal(t, want, fmt.Sprint(criteria.Read("Done when:\n- " + text)[0].Runs), text)
	}
}

func TestScenariosAndGroupsAreReadHoweverTheyAreLaidOut(t *testing.T) {
	const feature = "Feature: Discounts\n  Scenario: Ten percent\n    When I apply 10\n    Then I pay 90\n  Scenario: Cap\n    Then I pay 50\n"
	for _, brief := range []string{
		"Acceptance Criteria:\n\nBackend:\n- The endpoint exists\n\nFrontend:\n- The button exists\n", strings.Replace(feature, "Scenario: Cap", "Example: Cap", 1),
		feature, "# Discounts\n\n```gherkin\n" + feature + "```\n", "**Acceptance criteria**\n\n**Must have**\n- It applies\n\n**Docs:**\n- The README says so\n",
	} {
		assert.Len(t, criteria.Read(brief), 2, brief)
	}
	assert.Empty(t, criteria.Read("## Out of scope\n\n```gherkin\n"+feature+"```\n"))
}

func TestACriterionThatNoTestIsSkipped(t *testing.T) {
	for text, want := range map[string]bool{
		"No tests are skipped": true, "No new test is skipped or disabled.": true, "All tests pass, with no skips": true, "No skipped tests": true,
		"Existing tests are not skipped": true, "Slow tests are skipped in CI": false, "No rows are skipped": false,
	} {
		assert.Equal(t, want, criteria.Criterion{Text: text}.AsksThatNoTestIsSkipped(), text)
	}
}

func TestAScenarioKeepsItsTablesAndTheStepsAfterThem(t *testing.T) {
	const feature = `Scenario Outline: Tiers
  Then I pay <price>

  Examples:
    | price |
    | 170 |

Example: Cap
  Given these carts:
    | total |
    | 900 |
  Then I pay 50
`
	const fenced = "```gherkin\n" + feature + "```\n"
	for _, brief := range []string{feature, fenced, "## Acceptance criteria\n" + feature, "## Acceptance criteria\n" + fenced} {
		found := criteria.Read(brief)
		require.Len(t, found, 2, brief)
		assert.Contains(t, found[0].Text, "170", brief)
		assert.Regexp(t, "900.*Then I pay 50", found[1].Text, brief)
	}
	assert.Len(t, criteria.Read("Scenario: Cap\nThen I pay 50\n\n| Id | Rule |\n|---|---|\n| AC-2 | It is logged. |\n"), 2, "a table of other criteria")
}

func TestWhichCheckShowsACommand(t *testing.T) {
	for _, c := range []struct {
		criterion, name, command string
		shows                    bool
	}{
		{"`ruff format --check` passes", "style", "uv run ruff format --check .", true},
		{"`ruff format --check` passes", "ruff", "ruff check .", false},
		{"`ruff format --check` passes", "ruff-format", "ruff format", false},
		{"`ruff format --check` passes", "ruff", "", false},
		{"`ruff format --check` passes", "ruff-format", "", true},
		{"`ruff check .` passes", "ruff", "", true},
		{"`ruff check .` passes", "ruff", "ruff check --exit-zero", false},
		{"`npm run lint:css` passes", "lint", "", false},
		{"`npm run lint:css` passes", "lint_css", "", true},
		{"`npm run lint` passes", "lint", "npx stylelint .", false},
		{"`npm run lint` passes", "all", "sh -c npm run lint && npm test", true},
		{"`npm run lint` passes", "all", "sh -c npm run lint || true", false},
		{"`npm run lint` passes", "all", "sh -c npm run lint; npm test", false},
		{"`npm run lint` passes", "all", "sh -c cd docs && npm run lint", false},
		{"`go test -race ./...` passes", "tests", "go test -json ./...", false},
		{"`go test -race ./...` passes", "tests", "go test -json -race ./...", true},
		{"`go vet ./...` passes", "vet", "go vet", false},
		{"`go vet ./...` passes", "vet", "", true},
		{"`go vet` passes", "a", "go vet ./...", true},
		{"`pytest` passes", "tests", "pytest tests/unit", false},
		{"`pytest` passes", "tests", "python -m pytest -q --junitxml=r.xml", true},
		{"`make check` passes", "make", "", false},
		{"`make check` passes", "make-check", "", true},
		{"`./ci/verify.sh` passes", "a", "bash ci/verify.sh", true},
		{"`mypy` passes", "types", "mypy src", true},
		{"`mypy` passes", "types", "pip install mypy", false},
		{"`mypy` passes", "types", "mypy --version", false},
		{"No lint errors", "lint", "ruff check", true},
		{"No lint errors", "lint", "sh -c ruff check . || true", false},
		{"No type errors", "static", "mypy src", true},
		{"`go vet ./retry/...` passes", "a", "go vet ./...", true},
		{"Integration tests pass", "slow", "pytest tests/integration", true},
		{"Integration tests pass", "tests", "pytest --ignore tests/integration", false},
		{"No type errors", "static", "ruff check", false},
		{"No lint errors", "style", "npm run lint", true},
		{"The build succeeds", "lint", "go vet ./...", false},
	} {
		var command []string
		if line, isShell := strings.CutPrefix(c.command, "sh -c "); isShell {
			command = []string{"sh", "-c", line}
		} else if c.command != "" {
			command = strings.Fields(c.command)
		}
		assert.Equal(t, c.shows, criteria.Read("Done when:\n- " + c.criterion)[0].Runs[0].IsShownBy(c.name, command), "%+v", c)
	}
}

func TestWhichCheckMayRunAllOfASuite(t *testing.T) {
	for c, want := range map[[2]string]bool{
		{"go test ./...", "go test -json -race ./..."}: true, {"go test ./...", "go test -json ./cart/..."}: false, {"go test ./...", "go test -short ./..."}: false,
		{"npm test", "npx vitest run --reporter=junit"}: true, {"npm test", "go test ./..."}: false, {"npm test", "sh ci/test.sh"}: true,
		{"pytest", "python -m pytest tests/"}: true, {"pytest", "pytest -m fast"}: false, {"make test", "pytest"}: true, {"make test", "pytest tests/a_test.py"}: false,
	} {
		assert.Equal(t, want, criteria.Read("Done when:\n- `" + c[0] + "` passes")[0].Runs[0].MayBeAllOf(strings.Fields(c[1])), c)
	}
}

func TestALineThatSaysHowToVerifyIsACriterionIfItCanBeRun(t *testing.T) {
	for line, want := range map[string]int{"Verify: `pytest tests/e2e`": 2, "Tests that must pass: `test_checkout`": 2, "Verify: look at the page": 1,
		"Verification:\n  - It sums\n  - `pytest` passes": 3, "Verification:\n  - Look at it": 1, "Validation: ids are numbers": 1} {
		assert.Len(t, criteria.Read("- Done when: it sums\n- "+line+"\n- Files: a.py"), want, line)
	}
}
