package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/plan"
)

// fourCards has a text above the cards, and one in S3.
const fourCards = "# Plan\n\n%s\n\n### S1 A\nFiles: a\n### S2 B\nFiles: b\n### S3 C\nFiles: c\n\n%s\n### S4 D\nFiles: d\n"

const inThreeWaves = "[[S1] [S2 S3] [S4]]"

func wavesOf(t *testing.T, text string) string {
	t.Helper()
	return strings.TrimSuffix(outcome(t, text), " noted")
}

func TestASliceThatStatesNoDependenciesFollowsItsStage(t *testing.T) {
	const waves = "- Wave 1: S1\n- Wave 2: S2, S3\n- Wave 3: S4"
	for _, declared := range []string{
		waves, "- Wave 3: S4\n- Wave 2: S2, S3\n- Wave 1: S1", "- Phase 1: S1\n- Phase 2: S2, S3\n- Phase 10: S4",
		"| Wave | Slices | Why |\n|-|-|-|\n| 1 | S1 | Base |\n| 2 | S2, S3 | Apart |\n| 3 | S4 | Wiring |",
		"\x1b[1m| Wave | Slices |\x1b[0m\n|-|-|\n| 1 | S1 |\n| 2 | S2, S3 |\n| 3 | \x1b[32mS4\x1b[0m |",
		"| Phase | Goal | Tasks |\n|-|-|-|\n| Phase 1 | Base | S1 |\n| Phase 2 | Parts | S2, S3 |\n| Phase 3 | Wiring | S4 |",
	} {
		assert.Equal(t, inThreeWaves+" noted", outcome(t, fmt.Sprintf(fourCards, declared, "")), declared)
	}
	for _, second := range []string{
		"Wave 2: S2 (api), S3 (worker)", "Wave 2: S2 and S3 in parallel", "**Wave 2** — S2, S3", "Wave 2: S2 store, S3 queue",
		"**Wave 2:** S2, S3 (parallel)", "Wave 2: S2 ∥ S3", "Wave 2: S2, S3, which use S1",
	} {
		assert.Equal(t, inThreeWaves, wavesOf(t, fmt.Sprintf(fourCards, "- Wave 1: S1\n- "+second+"\n- Wave 3: S4", "")), second)
	}
	for _, declared := range []string{
		"| Wave | Slices |\n|-|-|\n| 1 | S1 |\n| 2 | S2 (api), S3 (worker) |\n| 3 | S4 |", "Wave 0: S1. Wave 1: S2, S3. Wave 2: S4.",
		"- **Wave 1:** S1\n- **Wave 2:** S2, S3\n- **Wave 3:** S4", "**Phase 1: S1**\n\n**Phase 2: S2, S3**\n\n**Phase 3: S4**",
		"| Wave | Slices |\n|-|-|\n| 1 | S1 |\n| 2 | S2 |\n| | S3 |\n| 3 | S4 |", "## Wave 1\n- S1\n## Wave 2\n- S2\n- S3\n## Wave 3\n- S4\n## Cards",
	} {
		assert.Equal(t, inThreeWaves, wavesOf(t, fmt.Sprintf(fourCards, declared, "")), declared)
	}
	assert.Equal(t, "[[S2] [S1] [S3 S4]]", wavesOf(t, fmt.Sprintf(fourCards, "- Wave 1: S2\n- Wave 2: S1\n\nS2 paves the way to S1.", "")))
	assert.Equal(t, "[[S0 S3] [S1] [S2]]",
		wavesOf(t, "## Phase 1\n### S0 A\nFiles: z\n### S1 A\nFiles: a\nNeeds: S3\n## Phase 2\n### S2 B\nFiles: b\n### S3 C\nFiles: c\n"))
	assert.Equal(t, "[[S1 S3] [S2] [S4]]", wavesOf(t, fmt.Sprintf(fourCards, waves, "Depends on: none")))
	assert.Equal(t, "[[1] [2]]", wavesOf(t, "## Phase 1: A\nFiles: a\n## Phase 2: B\nFiles: b\n"))
	assert.Equal(t, "[[S1] [S2]]", wavesOf(t, "## Milestone 1\n### S1 A\nFiles: a\n## Milestone 2\n### S2 B\nFiles: b\n"))
	assert.Equal(t, "[[S2] [S1]]", wavesOf(t, "## Phase 1\n### S1 A\nFiles: a\nNeeds: S2\n## Phase 2\n### S2 B\nFiles: b\n"))
	assert.Equal(t, []string{"S2", "S3"}, schedule(t, plan.Options{Done: []string{"S1"}}, fmt.Sprintf(fourCards, waves, "")).Ready)
}

func TestAnOrderOverSeveralSentencesOrLines(t *testing.T) {
	for written, want := range map[string]string{
		"We do S1 first. Then S2 and S3 can go in parallel. Finally, S4 ties it together.": inThreeWaves,
		"S1 and S2 are independent. S3 needs both.":                                        s3Waits,
		"S1 and S2 can run in parallel. Once they are merged, do S3.":                      s3Waits,
		"S1 has to land before anything else.":                                             "[[S1] [S2 S3 S4]]",
		"S3 comes on the heels of S1.":                                                     s3Waits,
		"S3 s'appuie sur S1.":                                                              s3Waits,
		"Using the new API, S3 comes on the heels of S1.":                                  s3Waits,
		"S2 and S4 are independent. S3 comes on the heels of S1.":                          s3Waits,
		"In this phase S3 rides on S1.":                                                    s3Waits,
		"S1, S2 and S3 are small.":                                                         allAtOnce,
		"S1 and S2 are independent. So is S3.":                                             allAtOnce,
		"## Dependencies\n```\nS1\n├── S2\n│   └── S4\n└── S3\n```":                        inThreeWaves,
	} {
		assert.Equal(t, want, wavesOf(t, fmt.Sprintf(fourCards, written, "")), written)
	}
	assertWaves(t, underHeading, map[string]string{"Nothing else can begin until this phase is complete.": byPhase})
	assertWaves(t, inCard, map[string]string{"Pause for a check before proceeding to the next phase.": byPhase})
}

func TestACardMayWaitForWorkThatItOnlyDescribes(t *testing.T) {
	for written, want := range map[string]string{
		"Once both channels are merged, wire them in.": s3Waits, "Needs the other two.": s3Waits,
		"This has to land before anything else.": "[[S3] [S1 S2 S4]]",
		"Once this is merged, tell support.":     allAtOnce, "It needs both a name and a date.": allAtOnce,
	} {
		assert.Equal(t, want, wavesOf(t, fmt.Sprintf(fourCards, "", written)), written)
	}
}

func TestACardWithAWordForItsIDIsNotSkipped(t *testing.T) {
	const first = "### Task 1: Model\n- Files: a\n\n"
	assert.Equal(t, []string{"unread_card:4"}, problemsOf(schedule(t, plan.Options{}, first+"### Final task: Changelog\nWrite it.\n")))
	assert.Empty(t, schedule(t, plan.Options{}, first+"### Final checks\nRun the tests.\n").Problems)
}
