package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/plan"
)

// outcome gives the waves of a plan that must pass, and says whether it has a note.
func outcome(t *testing.T, texts ...string) string {
	t.Helper()
	r := schedule(t, plan.Options{}, texts...)
	assert.Empty(t, r.Problems, texts)
	if slices.ContainsFunc(r.Notes, func(note string) bool { return !strings.HasPrefix(note, "No dependencies are stated") }) {
		return fmt.Sprint(r.Waves, " noted")
	}
	return fmt.Sprint(r.Waves)
}

func TestEveryPathIsAccountedFor(t *testing.T) {
	const declared, possible, together = "[[S1] [S2]]", "[[S1] [S2]] noted", "[[S1 S2]]"
	for written, want := range map[string]string{
		"\n- Modifies: api/x.go": declared, "\n- Also touches: `api/x.go` for the route": declared, "\n- Shared files: api/": declared,
		"\n- Goal: ship\n- Writes:\n  - c.go\n  - api/x.go": declared, "\n#### Changes\n- api/x.go: add the route": declared,
		". Updates: api/x.go": declared, "\n- Needs: none\n- Modify: api/x.go": declared,
		"\n- Impacts: api/x.go": possible, "\n\nÄndert:\n- api/x.go — die Route": possible, "\n- api/x.go": possible,
		"\n- Goal: add a route to api/x.go.": possible, "\n- Reads: api/x.go": possible, "\n- Do not touch: api/x.go": together,
		"\n\nIt does not change api/x.go.": together, "\n\nOut of scope:\n- api/x.go": together, "\n\nIt also touches x.go.": possible,
		"\n\nIt also edits `api/`.": possible, "\n\n```\ngit add b.go api/x.go\n```": possible, "\n\n在api/x.go中添加": possible,
		"\n\nDo not forget to update api/x.go.": possible, "\n\nDo not edit c.go, only api/x.go.": possible,
		"\n\nDo not add a flag, and keep the route in api/x.go.": possible,
		" (and api/x.go)": possible, "\n\n```\napi/x.go\n```": possible,
	} {
		text := "### S1 A\n- Files: api/x.go\n### S2 B\n- Files: b.go" + written
		assert.Equal(t, want, outcome(t, text), written)
		assert.Equal(t, "[[S1 S2]]", outcome(t, strings.Replace(text, "api/x.go", "a.go", 1)), written)
	}
	const table = "| ID | New files | %s |\n|-|-|-|\n| S1 | a.go | %s |\n| S2 | b.go | %[2]s |\n"
	assert.Equal(t, declared, outcome(t, fmt.Sprintf(table, "Edits", "m.go")))
	assert.Equal(t, possible, outcome(t, fmt.Sprintf(table, "Impact", "m.go")))
	assert.Equal(t, "[[S1 S2]]", outcome(t, fmt.Sprintf(table, "Spec", "docs/spec.md")))
	assert.Equal(t, "[[S1 S2]]", outcome(t, fmt.Sprintf(table, "Branch", "feat/refunds")))
	assert.Equal(t, declared, outcome(t, "---\nid: S1\nfiles: [a.go]\n---\n", "---\nid: S2\nfiles: [b.go]\nmodifies: [a.go]\n---\n"))
}

func TestAPathThatNoCardDeclares(t *testing.T) {
	for written, want := range map[string]string{
		"It also touches go.mod.": "[[S1] [S2]] noted", "Dans go.mod :": "[[S1] [S2]] noted", "Update the Makefile.": "[[S1] [S2]] noted",
		"See docs/spec.md.": "[[S1 S2]]", "It runs on Node.js, for every .ts file.": "[[S1 S2]]",
	} {
		assert.Equal(t, want, outcome(t, "## S1 A\nFiles: a\n\n"+written+"\n## S2 B\nFiles: b\n\n"+written), written)
	}
}

func TestProseThatContradictsADeclaredWave(t *testing.T) {
	for written, want := range map[string]string{
		"It also touches a.go.": "wave_conflict:7", "Register the route in `a.go`.": "wave_conflict:7", "a.go must be updated too.": "wave_conflict:7",
		"Add the list, after S1 is in.": "wave_order:7", "Start once S1 has merged.": "wave_order:7", "It cannot run in parallel with S1.": "wave_order:7",
		"Don't start until S1 is done.": "wave_order:7", "It must land before S1.": "wave_order:7", "# Order\nS1 → S2": "wave_order:8",
		"# Notes\nS2 depends on S1.": "wave_order:8", "# Notes\nS2 also touches a.go.": "wave_conflict:8",

		"Add tests for a.go.": "", "Add a list like the one in a.go.": "", "S1 changes a.go.": "", "Do not change a.go.": "", "It needs S1 buckets.": "",
		"Same style as S1.": "", "It runs in parallel with S1.": "", "It does not depend on S1.": "", "Retry after a failure, as S1 does.": "",
	} {
		r := schedule(t, plan.Options{}, "# Wave 1\n## S1 A\nFiles: a.go\n## S2 B\nFiles: b.go\n\n"+written)
		assert.Equal(t, want, strings.Join(problemsOf(r), " "), written)
	}
	listed := schedule(t, plan.Options{}, "## S1 A\nFiles: a.go\n## S2 B\nFiles: a.go\n## Schedule\n- **Wave 1:** S1, S2\n")
	assert.Equal(t, []string{"wave_conflict:4"}, problemsOf(listed))
}

func TestProseGivesTheOrder(t *testing.T) {
	const cards = "## Task 1: A\nFiles: a\n\n%s\n## Task 2: B\nFiles: b\n## Task 3: C\nFiles: c\n%s"
	for written, want := range map[[2]string]string{
		{"Add the list, after Task 3 is in.", ""}:                              "[[2 3] [1]]",
		{"It uses the type from Task 3.", ""}:                                  "[[2 3] [1]]",
		{"Task 3 must land first.", ""}:                                        "[[2 3] [1]]",
		{"Task 3 is needed for this.", ""}:                                     "[[2 3] [1]]",
		{"This is needed by Task 3.", ""}:                                      "[[1 2] [3]]",
		{"Keep the flag until Task 3.", ""}:                                    "[[1 2] [3]]",
		{"Go on after Task 3 and before Task 2.", ""}:                          "[[3] [1] [2]]",
		{"Go on before Task 2 and after Task 3.", ""}:                          "[[3] [1] [2]]",
		{"Tasks 2 and 3 can run in parallel.", ""}:                             "[[1 2 3]]",
		{"Retry after 3 seconds, 2 times.", ""}:                                "[[1 2 3]]",
		{"It is dropped after Task 3.", "Needs: 1"}:                            "[[1 2] [3]]",
		{"It uses Task 3.", "\nIt uses Task 1."}:                               "[[2 3] [1]]",
		{"", "\nIt tests Tasks 1–2."}:                                          "[[1 2] [3]]",
		{"", "Needs: none (start after Task 2)"}:                               "[[1 2] [3]]",
		{"", "# Notes\n3 → 2 → 1"}:                                             "[[3] [2] [1]]",
		{"", "# Notes\nDo Task 3 first, then Tasks 1 and 2 in parallel."}:      "[[3] [1 2]]",
		{"", "# Notes\nTasks 1 and 2 cannot run at the same time."}:            "[[1 3] [2]]",
		{"", "# Order\n1. Task 3\n2. Task 1 and Task 2 in parallel"}:           "[[3] [1 2]]",
		{"", "# Coverage\n- Export: Task 1, Task 2\n- Mail: Task 3"}:           "[[1 2 3]]",
		{"Parallel with:\n- Task 3", ""}:                                       "[[1 2 3]]",
		{"Parallel: no (Task 3)", ""}:                                          "[[1 2] [3]]",
		{"Do this last.", ""}:                                                  "[[2 3] [1]]",
		{"Task 3 is a prerequisite.", ""}:                                      "[[2 3] [1]]",
		{"", "\nAfter the previous task, add it."}:                             "[[1 2] [3]]",
		{"After all tests pass, everything works.", ""}:                        "[[1 2 3]]",
		{"", "# Notes\nEverything depends on Task 3."}:                         "[[3] [1 2]]",
		{"", "# Notes\nAll tasks must be done in order."}:                      "[[1] [2] [3]]",
		{"", "# Notes\nEvery task also updates CHANGELOG.md."}:                 "[[1] [2] [3]]",
		{"", "# Order\n- Wave 1: Task 3\n- Wave 2: Tasks 1, 2"}:                "[[3] [1 2]]",
		{"", "# Dependencies\n- Task 1: Task 3\n- Task 2: Task 3"}:             "[[3] [1 2]]",
		{"", "# Graph\n```mermaid\nA[Task 3: C] --> B[Task 2]\nB --> T1\n```"}: "[[3] [2] [1]]",
		{"", "\n```mermaid\nT3 --> T1\n```"}:                                   "[[2 3] [1]]",
		{"# Back end\nDepends on: Task 1", ""}:                                 "[[1] [2 3]]",
		{"# Checkpoint 1: it runs", "Needs: Checkpoint 1"}:                     "[[1] [2 3]]",
		{"Needs: the back end\n# Back end", ""}:                                "[[2 3] [1]]",
	} {
		r := schedule(t, plan.Options{}, fmt.Sprintf(cards, written[0], written[1]))
		assert.Empty(t, r.Problems, written)
		assert.Equal(t, want, fmt.Sprint(r.Waves), written)
	}
	r := schedule(t, plan.Options{Done: []string{"3"}}, fmt.Sprintf(cards, "It uses Task 3.", ""))
	assert.Equal(t, []string{"1", "2"}, r.Ready)
}

func TestAPossibleFileNeitherRejectsNorWidensACard(t *testing.T) {
	const text = "## Wave 1\n### S1 A\nFiles: a.go\n### S2 B\nFiles: b.go\n\nImpacts: a.go\n"
	assert.Equal(t, "[[S1] [S2]] noted", outcome(t, text))
	s, err := plan.ReadCard(plan.Source{Text: text}, "S2")
	require.NoError(t, err)
	assert.Equal(t, []string{"b.go"}, s.Files)
}

func TestFilesOfAnotherCard(t *testing.T) {
	for written, want := range map[string]string{
		"c.go, S2's files": "c.go b.go a.go", "same as slice S1": "a.go", "c.go — S1 calls it": "c.go", "c.go, not S1's files": "c.go",
		"c.go, tested in S1": "c.go",
	} {
		s, err := plan.ReadCard(plan.Source{Text: "## S1 A\nFiles: a.go\n## S3 C\nFiles: " + written + "\n## S2 B\nFiles: b.go, those of S1\n"}, "S3")
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(s.Files, " "), written)
	}
	assert.Equal(t, "[[S1] [S2]] noted", outcome(t, "## S1 A\nFiles: a.go\n## S2 B\nFiles: b.go, S1's files\n"))
}

func TestEveryIDIsAccountedFor(t *testing.T) {
	const taken, noted = "[[S1] [S2]]", "[[S1] [S2]] noted"
	for written, want := range map[string]string{
		"\nFiles: b\n\nAdds the list. This slice depends on S1.": taken, " [after S1]\nFiles: b": taken, " (needs S1)\nFiles: b": taken,
		"\nFiles: b\n\nIt is blocked by S1 for the schema.": taken,
		"\nFiles: b\n\nStart once S1 has merged.":           taken, "\nFiles: b\n\nNeeds S1 buckets.": noted, "\nFiles: b\n\nThis does not depend on S1.": "[[S1 S2]]",
		"\nFiles: b\n## Order\nS1 → S2": noted, "\nFiles: b\n## Order\n1. S1\n2. S2": noted, "\nFiles: b\n## Order\n```mermaid\nS1 --> S2\n```": noted,
		"\nFiles: b\nNeeds: S1\n\nStart once S1 has merged.\n## Order\nS1 → S2": taken,
		"\nFiles: b\n\nS2 is small, and depends on the weather.":                "[[S1 S2]]",
	} {
		assert.Equal(t, want, outcome(t, "## S1 A\nFiles: a\n## S2 B"+written), written)
	}
	const numbered = "## Task 1: A\nFiles: a\n## Task 2: B\nFiles: b\n\n"
	assert.Equal(t, "[[1] [2]] noted", outcome(t, numbered+"Use the type from Task 1."))
	assert.Equal(t, "[[1 2]]", outcome(t, numbered+"It needs 1 table. Step 1 makes it.\n\n1. Make the table"))
	assert.Equal(t, "[[S1] [S2] [S3]]", outcome(t, "## S1 A\nFiles: a\n\nS3 calls it.\n## S2 B\nFiles: b\nNeeds: S1\n## S3 C\nFiles: c\nNeeds: S2\n"))
}

func TestCardsInsideCards(t *testing.T) {
	const first, second = "---\nfiles_modified: [a.go]\n---\n", "---\nfiles_modified: [b.go]\ndepends_on: [01-01]\n---\n# B\n"
	const tasks = "### Task 1 Write it\nFiles: c.go\n### Task 2 Test it\nFiles: d.go\nDepends on: Task 1\n"
	assert.Equal(t, "[[01-01] [01-02]]", outcome(t, first+tasks, second+tasks))
	assert.Equal(t, []string{"b.go", "c.go", "d.go"}, schedule(t, plan.Options{}, first, second+tasks).Slices[1].Files)
	assert.Equal(t, []string{"unknown_dependency:10"}, problemsOf(schedule(t, plan.Options{}, first, second+strings.Replace(tasks, ": Task 1", ": Task 7", 1))))
	assert.Equal(t, []string{"unknown_dependency:3"}, problemsOf(schedule(t, plan.Options{}, strings.Replace(second, "01-01", "02-02", 1)+tasks)))

	assert.Equal(t, "[[S1] [S2 S2.1] [S2.2] [S3]]", outcome(t,
		"## S1 A\nFiles: a\n## S2 B\nFiles: b\nNeeds: S1\n### S2.1 C\nFiles: c\n### S2.2 D\nFiles: d\nNeeds: S2\n## S3 E\nFiles: e\nNeeds: S2\n"))
	assert.Equal(t, "[[S1.1] [S1]]", outcome(t, "## S1 A\nFiles: a\nNeeds: S1.1\n### S1.1 B\nFiles: b\n"))
}

func TestBudgets(t *testing.T) {
	for written, want := range map[string]int{
		"1h30": 90, "1 h 30 min": 90, "1 1/2 hours": 90, "1½ h": 90, "1/2 hour": 30, ".5h": 30, "2 x 30 min": 60, "2×1h30": 180, "30 min x 2": 60,
		"1h 30m - 2h": 120, "1-2 hours": 120, "30 min or 1h": 60, "1h30 to 2h": 120, "90 min of tests plus 15 min of code": 105, "30 min for 2 files": 30,
		"2 sessions of 30 min": 0, "1:30 h": 0, "2 days": 0, "30": 0, "30/45 min": 0,
	} {
		assert.Equal(t, want, schedule(t, plan.Options{}, "## S1 A\nFiles: a\nBudget: "+written).Slices[0].Minutes, written)
	}
}

func TestATitleNamesItsCard(t *testing.T) {
	const cards = "## S1 Store\nFiles: a\n## S2 Refund endpoint\nFiles: b\n## S3 Tests\nFiles: c\n"
	for written, want := range map[string]string{
		"\nStart once the Store is in.":                         "[[S1 S2] [S3]] noted",
		"\nThe refund endpoint must land first.":                "[[S1 S2] [S3]] noted",
		"# Notes\nThe Store and Tests need the Refund endpoint": "[[S2] [S1 S3]] noted",
		"# Order\n1. Tests\n2. Store\n3. Refund endpoint":       "[[S3] [S1] [S2]] noted",
		"\nOnce a store answers, go on.":                        "[[S1 S2 S3]]",
		"## S4 存储 API\nFiles: d\n# Notes\nAPI → S1":             "[[S1 S2 S3 S4]]",
		"\nThe Store is not called.":                            "[[S1 S2 S3]]",
		"\nIt runs in parallel with the Store.":                 "[[S1 S2 S3]]",
	} {
		assert.Equal(t, want, outcome(t, cards+written), written)
	}
	for written, want := range map[string]string{
		"Store and Refund endpoint": "S1 S2", "S1 (and the Refund endpoint)": "S1 S2", "S1 + refund endpoint": "S1 S2",
		"Store must be merged": "S1", "store (for the schema)": "S1",
		"S2 (routes and store)": "S2", "S2, store credentials": "S2", "S2 and tests": "S2",
	} {
		assert.Equal(t, want, strings.Join(schedule(t, plan.Options{}, cards+"Needs: "+written).Slices[2].Needs, " "), written)
	}
}

func TestATitleOfAnyScriptOrLength(t *testing.T) {
	const long = "Store, index and query the refunds of each customer until the end of the year"
	for _, c := range [][2]string{
		{"存储层", "在存储层完成后开始。"}, {"API 网关", "依赖 API 网关"}, {"Хранилище заказов", "Начать после Хранилище заказов."}, {"저장소", "Start once 저장소 is in."},
		{"Café", "Start after Cafe\u0301."}, {long, "Start after " + long + "."}, {long, "Needs: " + long}, {"存储层", "Needs: 先完成存储层"},
		{strings.Repeat("very ", 90) + "long", "Start after " + strings.Repeat("very ", 90) + "long."},
		{"Refund store (SQL)", "Start after the refund store."}, {"Refund store", "The Refund store has to land before this."},
	} {
		assert.Contains(t, outcome(t, "## S1 A\nFiles: a\n\n"+c[1]+"\n## S2 "+c[0]+"\nFiles: b\n"), "[[S2] [S1]]", c)
	}
	const shared = "## S1 Add the tests\nFiles: a\n## S2 Add the tests\nFiles: b\n## S3 %s\nFiles: c\n\n%s"
	assert.Equal(t, "[[S1 S2] [S3]] noted", outcome(t, fmt.Sprintf(shared, "Ship", "Start after Add the tests.")))
	assert.Equal(t, "[[S1 S2] [S3]]", outcome(t, fmt.Sprintf(shared, "Add the tests", "Needs: Add the tests")))
	assert.Equal(t, "[[S1 S2 S3]]", outcome(t, fmt.Sprintf(shared, "Add the tests", "# Order\n1. S1 Add the tests")))
}

func TestACommentKeepsSlicesApartAndIsNoProblem(t *testing.T) {
	const apart, together = "[[S1] [S2]] noted", "[[S1 S2]]"
	for written, want := range map[string]string{
		"<!-- Depends on: S1 -->": apart, "Needs: none <!-- but start after S1 -->": apart, "<!--\nNote:\n\nwait for S1\n-->": apart,
		"<!-- It also edits a.go -->": apart, "# Notes\n<!-- S2 --> <!-- S1 → S2 -->": apart, "<!-- after S1, e.g. for its schema -->": apart,
		"<!-- Depends on: S7 -->": together, "<!-- in parallel with S1 -->": together, "```\n<!-- after S1 -->\n```": together, "`<!--` opens one.": together,
		"<!-- The ids it needs, e.g. S1 -->": together + " noted", "<!--\n## S9 Old\nDepends on: S1\n-->": together + " noted",
	} {
		assert.Equal(t, want, outcome(t, "# Wave 1\n## S1 A\nFiles: a.go\n## S2 B\nFiles: b.go\n\n"+written+"\n"), written)
	}
	assert.Equal(t, apart, outcome(t, "## S1 A\nFiles: a\n\n<!-- after S1 -->\n## S2 B\nFiles: b\n"))
	assert.Equal(t, apart, outcome(t, "---\nid: S1\nfiles: [a]\n---\n", "---\nid: S2\nfiles: [b] # after S1\n---\n"))
}

func TestProseThatAgreesWithTheWavesChangesNothing(t *testing.T) {
	const cards = "# Wave 1\n## S1 A\nFiles: a\n# Wave 2\n## S2 B\nFiles: b\nNeeds: S1\n## S3 C\nFiles: c\nDepends on: S1\n\n"
	for _, written := range []string{
		"Depends on S1 for the schema.", "Out of scope: the route, which is in S2.", "Non-goals:\n- The route (S2)", "No overlap with S2.",
		"# Order\nS1 → S2, S1 → S3", "# Order\nS2 after S1, S3 after S1", "# Notes\nS2 needs S1, and S3 needs S1.", "# Rollback\nRevert S3, then S2.",
	} {
		assert.Equal(t, "[[S1] [S2 S3]]", outcome(t, cards+written), written)
	}
	for _, inDoubt := range []string{"# Risks\nIf S2 slips, ship S3 before S2.", "# Order\nS1 → S2, S4 → S3"} {
		assert.Empty(t, schedule(t, plan.Options{}, cards+"## S4 D\nFiles: d\n"+inDoubt).Problems, inDoubt)
	}
	assert.NotEmpty(t, schedule(t, plan.Options{}, cards+"# Order\nS1 A → S2 B → S3 C").Problems)
}

func TestAnOrderInEverydayWords(t *testing.T) {
	const cards = "## 1. Guides\nFiles: a\n## 2. Backfill\nFiles: b\n## 3. Cutover\nFiles: c\n\n"
	const last, together = "[[1 2] [3]] noted", "[[1 2 3]]"
	for written, want := range map[string]string{
		"Needs the layout from step 1.": last, "1. Read the rows\n2. Write them, as step 1 says": together,
		"Reuses the rows from #2.": last, "Fixes #204.": together,
		"Last step, on launch day.": last, "Last step: run the tests.": together,
		"Do it when the rest is live.": last, "Leave the rest alone.": together,
		"Wait until the backfill has finished.": last, "It needs no backfill.": together,
	} {
		assert.Equal(t, want, outcome(t, cards+written), written)
	}
}

func TestCardsThatAreItemsOfAList(t *testing.T) {
	for written, want := range map[string]string{
		"1. **Table**\n   - Files: a\n2. **Loader**\n   - Files: b\n   - Depends on: 1\n":                      "[[1] [2]]",
		"- [ ] **U1: Bucket**\n\n**Files:**\n- Create: a\n\n- [ ] **U2: Filter**\n\n**Files:**\n- Create: b\n": "[[U1 U2]]",
		"## S1 Store\n1. **Table**\n   - Files: a\n2. **Loader**\n   - Files: b\n":                             "[[S1]]",
	} {
		assert.Equal(t, want, outcome(t, written), written)
	}
}

func TestACardThatIsOnlyAssumedFreeIsNamed(t *testing.T) {
	const cards = "## S1 Store\nFiles: a\n## S2 Mailer\nFiles: b\n"
	assert.Contains(t, strings.Join(schedule(t, plan.Options{}, cards).Notes, ""), "No dependencies are stated for S2,")
	assert.Empty(t, schedule(t, plan.Options{}, cards+"Depends on: none").Notes)
}
