package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/plan"
)

// phases has a text for each of: above the phases, the second heading, under it, in the card S3, and after the last card.
const phases = "# Plan\n%s\n## Phase 1: Storage\n### S1 A\nFiles: a\n### S2 B\nFiles: b\n" +
	"## Phase 2%s\n%s\n### S3 C\nFiles: c\nNeeds: none\n\n%s\n### S4 D\nFiles: d\nNeeds: none\n\n%s\n"

const (
	above = iota
	inHeading
	underHeading
	inCard
	atEnd
)

const (
	allAtOnce = "[[S1 S2 S3 S4]]"
	byPhase   = "[[S1 S2] [S3 S4]]"
	inTurn    = "[[S1] [S2] [S3] [S4]]"
	s3Waits   = "[[S1 S2 S4] [S3]]"
)

func assertWaves(t *testing.T, place int, cases map[string]string) {
	t.Helper()
	for written, want := range cases {
		texts := []any{"", "", "", "", ""}
		texts[place] = written
		assert.Equal(t, want, strings.TrimSuffix(outcome(t, fmt.Sprintf(phases, texts...)), " noted"), written)
	}
}

func TestProseMayNameAPhaseOrASection(t *testing.T) {
	assertWaves(t, inCard, map[string]string{
		"Start after Phase 1 is done.": s3Waits, "It needs everything in Phase 1.": s3Waits, "Wait for all tasks of phase 1.": s3Waits,
		"Once Storage is merged, add it.": s3Waits, "Do it after the storage section.": s3Waits, "After the previous phase.": s3Waits,
		"After the first phase.": s3Waits, "After all previous tasks.": s3Waits, "Phase 1 must land first.": s3Waits, "After Phases 1-2.": allAtOnce,
		"Phase 2 starts after Phase 1.": byPhase, "Finish it before the next task.": "[[S1 S2 S3] [S4]]",
		"It is part of Phase 2.": allAtOnce, "It runs in parallel with Phase 1.": allAtOnce, "It does not depend on Phase 1.": allAtOnce,
		"Rows go to storage.": allAtOnce, "It runs after the parse stage.": allAtOnce,
	})
	assertWaves(t, inHeading, map[string]string{
		" (after Phase 1)": byPhase, ": API — requires Phase 1": byPhase, " [blocked by S1, S2]": byPhase, " (once Storage is in)": byPhase,
		" (depends on Phase 1)": byPhase, " (before Phase 1)": "[[S3 S4] [S1 S2]]", " (after S1)": byPhase, " (S4 then S3)": "[[S1 S2 S4] [S3]]",
		" (in parallel with Phase 1)": allAtOnce, ": API": allAtOnce,
	})
	assertWaves(t, underHeading, map[string]string{
		"Starts after Phase 1.": byPhase, "_Once S1 and S2 are merged._": byPhase, "This phase needs the previous one.": byPhase,
		"Prerequisite: Storage": byPhase, "Phase 1 must be complete before starting these.": byPhase, "All tasks in this phase depend on Phase 1.": byPhase,
		"Do not start until everything above is done.": byPhase, "### Overview\nIt builds on Phase 1.": byPhase, "Blocks: Phase 1": "[[S3 S4] [S1 S2]]",
		"> Requires Phase 1.": byPhase, "Phase 1 must be done first.": byPhase, "S4 comes first.": s3Waits,
		"S3 depends on S1.": s3Waits, "It is independent of Phase 1.": allAtOnce, "Depends on: none": allAtOnce, "S3 uses a cache.": allAtOnce,
	})
	assertWaves(t, above, map[string]string{
		"Phase 2 depends on Phase 1.": byPhase, "Phase 1 → Phase 2": byPhase, "Once Phase 1 is done, Phase 2 can start.": byPhase,
		"Finish Phase 1 before Phase 2.": byPhase, "Everything else needs Phase 1.": byPhase, "After S1 and S2, do S3.": s3Waits,
		"S1 must land first.": "[[S1] [S2 S3 S4]]", "Do S3 last.": s3Waits,
		"## Dependencies\n- **Phase 2**: depends on Phase 1": byPhase, "## Order\n1. Phase 1\n2. Phase 2": byPhase,
		"| Phase | Depends on |\n|-|-|\n| 1 | none |\n| 2 | Phase 1 |": byPhase,
		"Phase 1 is the store, and Phase 2 the API.":                   allAtOnce, "Phases 1 and 2 can run in parallel.": allAtOnce, "This plan needs S3 buckets.": allAtOnce,
	})
	const cards = "%s\n### S1 A\nFiles: a\n### S2 B\nFiles: b\n%s\n### S3 C\nFiles: c\n### S4 D\nFiles: d\n"
	for _, titles := range [][2]string{
		{"## Back end", "## Front end (after the back end)"}, {"## Part 1: Store", "## Part 2\nAfter part 1."}, {"## 1. Store", "## 2. API (after section 1)"},
		{"### Phase 1", "### Phase 2 (after Phase 1)"}, {"## M1 Store", "## M2 API (after M1)"}, {"## Milestone A", "## Milestone B, after Milestone A"},
		{"## Store", "## API\nDepends on: Store"}, {"## Store", "## API\nAfter the previous section."}, {"## Phase One", "## Phase Two (after Phase One)"},
		{"## Step 1", "## Step 2 (after step 1)"}, {"## Wave 1", "## Wave 2 (after Wave 1)"},
	} {
		assert.Equal(t, byPhase+" noted", outcome(t, fmt.Sprintf(cards, titles[0], titles[1])), titles)
	}
	assert.Equal(t, "[[S1] [S2]] noted", outcome(t, "| ID | Files |\n|-|-|\n| Phase 1 |\n| S1 | a |\n| Phase 2 (after Phase 1) |\n| S2 | b |\n"))
	assert.Equal(t, "[[S1] [S2]] noted", outcome(t, "| ID | Phase | Files |\n|-|-|-|\n| S1 | 1 | a |\n| S2 | 2 | b |\n\nPhase 2 follows Phase 1.\n"))
	const twoWaves = "# Phase %d\n## Wave 1\n### S%d A\nFiles: %[2]d.go\nNeeds: none\n## Wave 2 (after Wave 1)\n### S%d B\nFiles: %[3]d.go\nNeeds: none\n"
	assert.Equal(t, "[[S1 S3] [S2 S4]] noted", outcome(t, fmt.Sprintf(twoWaves, 1, 1, 2)+fmt.Sprintf(twoWaves, 2, 3, 4)))
	assert.Equal(t, "[[S1] [S2]] noted", outcome(t, "# Phase 1\n## S1 A\nFiles: a\n", "# Phase 2\nAfter Phase 1.\n## S2 B\nFiles: b\n"))
}

func TestAnOrderForAllTheSlices(t *testing.T) {
	assertWaves(t, above, map[string]string{
		"Each slice depends on the previous one.": inTurn, "Do these sequentially.": inTurn, "Work through them one at a time, please.": inTurn,
		"Every task builds on the one before it.": inTurn, "Execution: sequential": inTurn, "Implement in the order listed.": inTurn,
		"The slices cannot run in parallel.": inTurn, "Finish each card before starting the next.": inTurn, "Land one PR at a time.": inTurn,
		"Do not start a slice until the previous one is merged.": inTurn, "No parallel work.": inTurn, "## Slices (in order)": inTurn,
		"Phases run in order, and their tasks in parallel.": byPhase, "Each phase depends on the previous one.": byPhase,
		"Build the slices, one at a time.": inTurn, "Each one builds on the last.": inTurn,
		"Do S1 to S3 one after another.": "[[S1 S4] [S2] [S3]]",

		"Rows are read, one at a time.": allAtOnce, "Each job waits for the previous one.": allAtOnce,
		"Rows are written sequentially.": allAtOnce, "The slices need not be done in order.": allAtOnce, "Do these in any order.": allAtOnce,
		"Slices that share a file run sequentially.": allAtOnce, "The tasks are listed in order of priority.": allAtOnce,
		"No slice depends on the previous one.": allAtOnce, "Each page links to the previous one.": allAtOnce, "All slices can run in parallel.": allAtOnce,
	})
	const secondInTurn = "[[S1 S2 S3] [S4]]"
	assertWaves(t, inHeading, map[string]string{" (sequential)": secondInTurn, " (parallel)": allAtOnce})
	assertWaves(t, underHeading, map[string]string{"Do these in order.": secondInTurn, "Tasks in this phase run sequentially.": secondInTurn})
	assertWaves(t, inCard, map[string]string{"Do these in order:\n1. Write it": allAtOnce, "Run the steps sequentially.": allAtOnce})
	assertWaves(t, atEnd, map[string]string{"Each slice depends on the previous one.": inTurn, "Do these sequentially.": secondInTurn})
}

func TestANameMayBeBesideThePathBeforeIt(t *testing.T) {
	for written, want := range map[string]string{
		"src/store/db.go, cache.go": "[[S1] [S2]] noted", "\n- `src/store/db.go`\n- `log.go`\n- `cache.go`": "[[S1] [S2]] noted",
		"src/store/db.go, store/cache.go": "[[S1] [S2]] noted", "src/store/db.go, *.md, cache.go": "[[S1] [S2]] noted",
		"src/store/db.go, ./cache.go": "[[S1 S2]]", "src/api/db.go, cache.go": "[[S1 S2]]", "src/store/db.go, log.go": "[[S1 S2]]",
	} {
		assert.Equal(t, want, outcome(t, "# Wave 1\n## S1 A\nFiles: "+written+"\n## S2 B\nFiles: src/store/cache.go\n"), written)
	}
}

func TestASecondTableAddsToTheCards(t *testing.T) {
	const cards = "| ID | Title | Files |\n|-|-|-|\n| S1 | A | a |\n| S2 | B | b |\n| S3 | C | c |\n\n"
	for _, second := range []string{
		"| ID | Depends on |\n|-|-|\n| S1 | none |\n| S3 | S1, S2 |\n", "## Dependencies\n| Slice | Needs | Why |\n|-|-|-|\n| S3 | S1 | x |\n| S3 | S2 | y |\n",
		"| ID | Blocks |\n|-|-|\n| S1 | S3 |\n| S2 | S3 |\n", "| ID | Needs |\n|-|-|\n| S3 | S1 |\n\n### S3 C\nNeeds: S2\n",
	} {
		assert.Equal(t, "[[S1 S2] [S3]]", outcome(t, cards+second), second)
	}
	const inWaves = "# Wave 1\n| ID | Files |\n|-|-|\n| S1 | a |\n# Wave 2\n| ID | Files |\n|-|-|\n| S2 | b |\n\n"
	assert.Equal(t, "[[S1] [S2]]", outcome(t, inWaves+"| ID | Needs |\n|-|-|\n| S1 | none |\n| S2 | S1 |\n"))
	r := schedule(t, plan.Options{}, "| ID | Needs |\n|-|-|\n| S1 | |\n| S2 | S1 |\n\n"+cards)
	assert.Equal(t, "B [b] [S1]", fmt.Sprint(r.Slices[1].Title, " ", r.Slices[1].Files, r.Slices[1].Needs))
	assert.Equal(t, []string{"duplicate_id:9"}, problemsOf(schedule(t, plan.Options{}, cards+"| ID | Files |\n|-|-|\n| S1 | d |\n")))
	assert.Equal(t, []string{"duplicate_id:4"}, problemsOf(schedule(t, plan.Options{}, "| ID | Title | Needs |\n|-|-|-|\n| S1 | A | |\n| S1 | B | |\n")))
}

func TestOtherWaysToGiveAnOrder(t *testing.T) {
	const s3First, s1First = "[[S3] [S1 S2 S4]]", "[[S1] [S2 S3 S4]]"
	assertWaves(t, inCard, map[string]string{
		"Do this first.": s3First, "This blocks all other slices.": s3First, "Everything else depends on this.": s3First,
		"Parallel: no": s3Waits, "It must run alone.": s3Waits, "This cannot run in parallel with any other slice.": s3Waits,
		"After the first slice.": s3Waits, "Start after the a slice.": s3Waits, "Needs: ditto": s3Waits, "Blocks: everything": "[[S1 S2 S3] [S4]]",
		"Parallel: yes": allAtOnce, "It has the style used by the other slices.": allAtOnce,
		"The tests do not run in parallel.": allAtOnce, "It needs the rest of the schema.": allAtOnce,
		"This reads everything.": allAtOnce, "All tasks are listed on this page.": allAtOnce,
	})
	assertWaves(t, above, map[string]string{
		"## Order\nS1, S2, S3, S4": inTurn, "Order: S1, S2, S3, S4": inTurn, "S1 > S2 > S3 > S4": inTurn, "First S1. Then S2. Then S3, and finally S4.": inTurn,
		"S1 is a prerequisite for the rest.": s1First, "The remaining slices need S1.": s1First, "Start with S1.": s1First,
		"S1 followed by S3.": s3Waits, "S1 is blocking S3.": s3Waits, "S3 can't start without S1.": s3Waits, "S3 is done at the end.": s3Waits,
		"## Dependencies\n| From | To |\n|-|-|\n| S1 | S3 |": s3Waits, "## Dependencies\n```yaml\nS3: [S4]\n```": s3Waits,
		"## Order\nS1, S2, S3 and S4 in parallel": allAtOnce, "## Order\n1. S1, S2\n2. S3, S4": byPhase, "S3 works without S1.": allAtOnce,
	})
	assert.Equal(t, "[[S2 S3] [S1]] noted", outcome(t, "| ID | Files | Order |\n|-|-|-|\n| S1 | a | 2 |\n| S2 | b | 1 |\n| S3 | c | 1 |\n"))
}

func TestATicketsKeyNamesItsCard(t *testing.T) {
	for text, want := range map[string]string{
		"| # | Ticket | Files | Blocked by |\n|-|-|-|-|\n| 1 | BILL-101 | a.go | - |\n| 2 | BILL-102 | b.go | BILL-101 |": "[[1] [2]]",
		"## S1 Tax (BILL-101)\nFiles: a.go\n## S2 Pay (BILL-102)\nFiles: b.go\nDepends on: BILL-101":                      "[[S1] [S2]]",
		"## S1 Tax\n- Files: a.go\n- Ticket: BILL-101\n## S2 Pay\nFiles: b.go\nStart once BILL-101 is merged.":            "[[S1] [S2]]",
		"## S1 Tax (BILL-101)\nFiles: a.go\n## S2 Pay (BILL-102)\nFiles: b.go\nDepends on: OPS-7":                         "[[S1 S2]]",
		"## S1 Tax\nEpic: BILL-1\nFiles: a.go\n## S2 Pay\nEpic: BILL-1\nFiles: b.go":                                      "[[S1 S2]]",
	} {
		assert.Equal(t, want, wavesOf(t, text), text)
	}
}

func TestFilesMayStartAtTheCardsOwnDirectory(t *testing.T) {
	for dir, want := range map[string]string{"packages/ui": "[[S1] [S2]]", "packages/api": "[[S1 S2]]"} {
		assert.Equal(t, want, wavesOf(t, "## S1 A\n- Package: `"+dir+"`\n- Files: src/index.ts\n## S2 B\n- Files: packages/ui/src/index.ts"), dir)
	}
}

func TestOtherWaysToNameAFileOrACard(t *testing.T) {
	const cards = "### S1 Mapper\n- Files: %s\n- Depends on: none\n\n### S2 Writer\n- Files: %s\n- Depends on: %s\n\n## Notes\n\n%s"
	for c, isApart := range map[[4]string]bool{
		{"api/user.py", "/home/ana/shop/api/user.py", "none"}:                                          true,
		{"api/user.py", "/home/ana/shop/api/cart.py", "none"}:                                          false,
		{"api/user.py", "https://example.com/a/b/blob/main/api/user.py", "none"}:                       true,
		{"src/lib/db.ts", "@/lib/db.ts", "none"}:                                                       true,
		{"src/cart.h", "src/cart.c/h", "none"}:                                                         true,
		{"src/Button.css", "src/Button.tsx/.css", "none"}:                                              true,
		{"a.go", "b.go", "`a.go`"}:                                                                     true,
		{"a.go", "b.go", "[that](#s1-mapper)"}:                                                         true,
		{"a.go\n\n@docs/project.md", "b.go\n\n@docs/project.md", "none"}:                               false,
		{"a.go", "b.go\n\n@a.go", "none"}:                                                              true,
		{"a.go", "b.go", "c.go"}:                                                                       false,
		{"a.go", "b.go", "none", "The writer depends on the mapper."}:                                  true,
		{"a.go", "b.go", "none", "The writer is as small as the mapper."}:                              false,
		{"a.go", "b.go", "none", "Both slices edit types.go."}:                                         true,
		{"a.go", "b.go", "none", "S2 can run in parallel with S1 only after S1 has merged its types."}: true,
		{"a.go", "b.go", "none", "| | S1 | S2 |\n|-|-|-|\n| S1 | | |\n| S2 | X | |"}:                   true,
		{"a.go", "b.go", "none", "| | S1 | S2 |\n|-|-|-|\n| S1 | - | |\n| S2 | | - |"}:                 false,
	} {
		assert.Equal(t, isApart, wavesOf(t, fmt.Sprintf(cards, c[0], c[1], c[2], c[3])) == "[[S1] [S2]]", c)
	}
}

func TestFilesInATableOrAfterABlankLine(t *testing.T) {
	const table = "## Step %d: A\n\n| File | Action |\n|-|-|\n| `%s` | Create |\n\nDepends on: none\n\n"
	assert.Equal(t, "[[1 2] [3]]", wavesOf(t, fmt.Sprintf(table+table+table, 1, "a.go", 2, "b.go", 3, "a.go")))
	assert.Equal(t, "[[1] [2]]", wavesOf(t, "## TODOs\n\n- [ ] 1. Tokens\n\n  **Files**: `a.ts`\n\n- [ ] 2. Hook\n\n  **Files**: `b.ts`\n  **Blocked By**: 1"))
}

func TestWordsBesideAnIDAreNoted(t *testing.T) {
	for needs, want := range map[string]string{"S1 and the new cache": "[[S1] [S2]] noted", "S1 and Store": "[[S1] [S2]]"} {
		assert.Equal(t, want, outcome(t, "## S1 Store\nFiles: a.go\nDepends on: none\n## S2 B\nFiles: b.go\nDepends on: "+needs), needs)
	}
}
