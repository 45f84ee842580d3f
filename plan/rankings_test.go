package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/plan"
)

// namedCards has a text above each of three groups of cards, the second of which is S2 and S3.
const namedCards = "# Plan\n\n%s\n\n### S1 Store\nFiles: a\n\n%s\n\n### S2 Endpoint\nFiles: b\n### S3 Mailer\nFiles: c\n\n%s\n\n### S4 Manual\nFiles: d\n"

func aboveCards(text string) string { return fmt.Sprintf(namedCards, text+"\n\n## Cards", "", "") }

// stated gives each card of a plan the line "Depends on: none".
func stated(text string) string {
	return strings.ReplaceAll(text, "Files:", "Depends on: none\nFiles:")
}

var counters = [][3]any{
	{"Batch 1", "Batch 2", "Batch 10"}, {"Phase A", "Phase B", "Phase C"}, {"First wave", "Second wave", "Third wave"},
	{"Etappe I", "Etappe II", "Etappe III"}, {"Now", "Next", "Later"}, {"第一批", "第二批", "第三批"}, {"Monday", "Tuesday", "Friday"},
	{"2027-01-04", "2027-01-11", "2027-02-01"}, {"28 Jan", "2 Feb", "9 Feb"}, {"Setup", "Weeks 2-3", "Final week"},
}

func TestAListIsAScheduleWhateverItsLabels(t *testing.T) {
	for _, labels := range append(slices.Clip(counters), [3]any{"Grundlage", "Ausbau", "Abschluss"}) {
		forms := []string{
			fmt.Sprintf("| Slice | Wann |\n|-|-|\n| S1 | %s |\n| S2 | %s |\n| S3 | %[2]s |\n| S4 | %s |", labels[:]...),
			fmt.Sprintf("| %s | %s | %s |\n|-|-|-|\n| S1 | S2, S3 | S4 |", labels[:]...),
		}
		for _, step := range []string{"- %s: %s\n", "%s: %s\n", "**%s** — %s\n\n", "### %s\n%s\n", "%s:\n- %s\n\n", "- %s\n  - %s\n"} {
			forms = append(forms, fmt.Sprintf(step+step+step, labels[0], "S1", labels[1], "S2, S3", labels[2], "S4"))
		}
		for _, written := range forms {
			assert.Equal(t, inThreeWaves+" noted", outcome(t, aboveCards(written)), written)
			assert.Equal(t, allAtOnce, outcome(t, stated(aboveCards(written))), written)
		}
	}
}

func TestAListIsAnOrderOrAnIndexByItsStructure(t *testing.T) {
	const byOwner = "| Slice | Owner |\n|-|-|\n| S1 | Ann |\n| S2 | Bob |\n| S3 | Bob |\n| S4 | Eve |"
	for written, want := range map[string]string{
		"1. S1\n2. S2\n3. S3\n4. S4": inTurn, "1. [S1](#s1)\n2. [S2](#s2)\n3. [S3](#s3)\n4. [S4](#s4)": allAtOnce,
		"a) S1\nb) S2\nc) S3\nd) S4": inTurn, "These can run in parallel:\n1. S1\n2. S2\n3. S3\n4. S4": allAtOnce,
		"## Schedule\n- S1\n- S2\n- S3\n- S4": inTurn, "- S1\n- S2\n- S3\n- S4": allAtOnce,
		"- S4\n- S1": "[[S2 S3 S4] [S1]]", "- [x] S1\n- [ ] S4": allAtOnce,
		"1. Store\n2. Endpoint and mailer\n3. Manual": inThreeWaves, "## Risks\n- S3 may be slow\n- S1 is large": allAtOnce,
		"## Rollout and rollback\n1. S1\n2. S2, S3\n3. S4": inThreeWaves, "## Changelog\n- 2027-01-02: S2\n- 2027-01-01: S1": allAtOnce,
		strings.Replace(byOwner, "Owner", "Slot", 1): inThreeWaves, byOwner: allAtOnce,
		"| Slice | Wave |\n|-|-|\n| S4 | 3 |\n| S2 | 2 |\n| S3 | 2 |\n| S1 | 1 |":                            inThreeWaves,
		"| Slice | What |\n|-|-|\n| S1 | Keeps them |\n| S2 | Serves them |\n| S3 | Mails |\n| S4 | Tells |": allAtOnce,
		"| Slice | W1 | W2 |\n|-|-|-|\n| S1 | x | |\n| S2 | x | |\n| S3 | | x |\n| S4 | | x |":               byPhase,
		"- S1 (week 1)\n- S2 (week 1)\n- S3 in week 2\n- S4: week 2":                                         byPhase,
		"- S1 (30 min)\n- S2 (2 h)\n- S3 (#12)\n- S4":                                                        allAtOnce,
		"- Track A: S1, S2\n- Track B: S3, S4":                                                               byPhase,
		"- Track A: S1, S2\n- Track B: S3, S4\n\nTrack A and Track B can run in parallel.":                   allAtOnce,
		"- Track A: S1, S2\n- Track B: S3, S4\n\nThe tracks run in parallel.":                                allAtOnce,
		"- Day 1: S1, S2\n- Day 2: S3, S4\n\nAll tasks run in parallel within a day.":                        byPhase,
		"In week 1 we do S1. In week 2, S2 and S3. In week 3, S4.":                                           inThreeWaves,
		"S1; S2, S3; S4": inThreeWaves, "S1, S2, S3, S4": allAtOnce,
		"```yaml\nbatches:\n  - [S1]\n  - [S2, S3]\n  - [S4]\n```": inThreeWaves, "<!--\nDay 1: S1, S2\nDay 2: S3, S4\n-->": byPhase,
		"## Order service\n- S1, S2\n- S3, S4": byPhase,
	} {
		assert.Equal(t, want, wavesOf(t, aboveCards(written)), written)
		assert.Equal(t, allAtOnce, outcome(t, stated(aboveCards(written))), written)
	}
	assert.Equal(t, inThreeWaves+" noted", outcome(t, fmt.Sprintf(namedCards, "", "", "")+"\n- Day 1: S1\n- Day 2: S2, S3\n- Day 3: S4"))
}

func TestACounterOverTheCardsOrOnThem(t *testing.T) {
	for _, labels := range counters {
		for _, title := range []string{"## %s", "### %s", "**%s**", "%s:", "## Work (%s)"} {
			text := fmt.Sprintf(fmt.Sprintf(namedCards, title, title, title), labels[:]...)
			assert.Equal(t, inThreeWaves+" noted", outcome(t, text), text)
			assert.Equal(t, allAtOnce, wavesOf(t, stated(text)), text)
		}
	}
	assert.Equal(t, allAtOnce+" noted", outcome(t, fmt.Sprintf(namedCards, "## Back end", "## Front end", "## OAuth2 guide")))
	for field, want := range map[string]string{
		"Lot: %d": inThreeWaves, "**Sprint:** %d": inThreeWaves, "Size: M | Batch: %d": inThreeWaves, "Batch %d": inThreeWaves,
		"Labels: api, sprint-%d": inThreeWaves, "| Field | Value |\n|-|-|\n| Round | %d |": inThreeWaves, "Time: week %d": inThreeWaves,
		"Priority: P%d": allAtOnce, "Story points: %d": allAtOnce, "Goal: add %d tables": allAtOnce, "**Step %d**": allAtOnce, "PR: #%d": allAtOnce,
	} {
		var text strings.Builder
		for i, value := range []int{1, 2, 2, 3} {
			fmt.Fprintf(&text, "### S%d Slice\nFiles: %[1]d.go\n\n%s\n\n", i+1, fmt.Sprintf(field, value))
		}
		assert.Equal(t, want, wavesOf(t, text.String()), field)
		assert.Equal(t, allAtOnce, wavesOf(t, stated(text.String())), field)
	}
	assert.Equal(t, "[[S1] [S2 S3]]", wavesOf(t, "| Week | ID | Files |\n|-|-|-|\n| 1 | S1 | a |\n| 2 | S2 | b |\n| | S3 | c |\n"))
}

func TestCardsThatAScheduleLeavesOutAreAtAnotherTime(t *testing.T) {
	for written, want := range map[string]string{
		"Week 1: S1 and S2 only": "[[S1 S2] [S3 S4]]", "- Sprint 14: S3, S4": "[[S3 S4] [S1 S2]]", "Wave 1: S2": "[[S2] [S1 S3 S4]]",
		"First: S2, S3": "[[S2 S3] [S1 S4]]", "Week 2: S1": "[[S2 S3 S4] [S1]]", "Later: S1, S2": "[[S3 S4] [S1 S2]]",
		"- Day 1: S1\n- Day 2: S4": "[[S1] [S4] [S2 S3]]",
		"Week 1: S1, S2, S3, S4":   allAtOnce, "Risk 1: S2 may be slow": allAtOnce, "Owner: S1": allAtOnce,
	} {
		assert.Equal(t, want, wavesOf(t, aboveCards(written)), written)
		assert.Equal(t, allAtOnce, wavesOf(t, stated(aboveCards(written))), written)
	}
	assert.Equal(t, "[[S1] [S2]]", wavesOf(t, "### S1 a\nFiles: a.go\nSprint: 1\n### S2 b\nFiles: b.go\n"))
}

func TestNoDependencyIsLostForHowItIsWritten(t *testing.T) {
	const cards = "### %s Migration\nFiles: a\n### %s Backfill\nFiles: b\nDepends on: %[1]s\n### %[3]s Reads\nFiles: c\nDepends on: %s\n"
	for want, c := range map[string][]any{
		"[[S2a] [S2b] [S3]]":         {"S2a", "S2b", "S3", "S2a/b"},
		"[[PAY-8] [PAY-9] [PAY-10]]": {"PAY-8", "PAY-9", "PAY-10", "PAY-8/9"},
		"[[S1] [S2] [S3]]":           {"S1", "S2", "S3", "S1 (and the backfill)"},
		"[[T1] [T2] [T3]]":           {"T1", "T2", "T3", "T1\n\nStart only when everything else is deployed."},
		"[[U1] [U2 U3]]":             {"U1", "U2", "U3", "U1 (its table)"},
	} {
		assert.Equal(t, want, wavesOf(t, fmt.Sprintf(cards, c...)))
	}
	for _, drawing := range []string{"S1 ─┬─> S2 ─┬─> S4\n    └─> S3 ─┘", "S1 ──┬── S2 ──┐\n     │        ├── S4\n     └── S3 ──┘", "S1 --+-- S2 --+-- S4\n     +-- S3 --+"} {
		assert.Equal(t, "[[S1] [S2] [S3] [S4]]", wavesOf(t, aboveCards("## Graph\n```\n"+drawing+"\n```\n## Cards")), drawing)
	}
}

func TestCardsThatAreNestedInAnItem(t *testing.T) {
	const list = "- [ ] 1. Data\n  - [ ] 1.1 Users\n    - Files: a\n  - [ ] 1.2 Sessions\n    - Files: b\n%s\n  - [ ] 2.1 Login\n    - Files: c\n  - [ ] 2.2 Logout\n    - Files: d\n"
	for second, want := range map[string]string{
		"- [ ] 2. API":                       "[[1.1 1.2] [2.1 2.2]]",
		"- [ ] 2. API (after 1)":             "[[1.1 1.2] [2.1 2.2]]",
		"- [ ] 2. API\n  - Depends on: 1":    "[[1.1 1.2] [2.1 2.2]]",
		"- [ ] 2. API\n  - Depends on: 1.1":  "[[1.1 1.2] [2.1 2.2]]",
		"- [ ] 2. API\n  - Depends on: none": "[[1.1 1.2 2.1 2.2]]",
	} {
		assert.Equal(t, want, wavesOf(t, fmt.Sprintf(list, second)), second)
	}
	assert.Equal(t, "[[S1] [S2 S3]]", wavesOf(t, "- Back end\n  - S1 A\n    - Files: a\n- Front end\n  - Depends on: S1\n  - S2 B\n    - Files: b\n  - S3 C\n    - Files: c\n"))
	assert.Equal(t, "[[1] [2]]", wavesOf(t, "Two PRs, each stacked on the previous one.\n\n## PR 1 A\nFiles: a\n## PR 2 B\nFiles: b\n"))
}

func TestANoteGivesTheLineOfEachList(t *testing.T) {
	for written, want := range map[string]string{
		"- Day 1: S1, S2\n- Day 2: S3, S4":                                ":3 is read as an order, which holds back S3, S4.",
		"- Day 1: S1, S2\n- Day 2: S3":                                    ":3 is read as an order, which holds back S4.",
		"- Day 1: S1, S2\n- Day 2: S3, S5":                                ":4 lists S5, which no card has",
		"- S1\n- S2\n- S3\n- S4":                                          ":3 only lists or groups slices",
		"- Wave 1: S1\n- Wave 2: S2\n\n## More\n- Day 1: S2\n- Day 2: S1": ":7 seems to put S1 later",
	} {
		assert.Contains(t, strings.Join(schedule(t, plan.Options{}, aboveCards(written)).Notes, "\n"), want)
	}
}

func TestAPathThatAListGivesToSeveralSlices(t *testing.T) {
	const apart = "[[S1 S3 S4] [S2]] noted"
	for written, want := range map[string]string{
		"- routes.go: S1, S2": apart, "| Slice | Also edits |\n|-|-|\n| S1 | go.mod |\n| S2 | go.mod |": apart,
		"- routes.go: S1": allAtOnce, "| Slice | Spec |\n|-|-|\n| S1 | spec.md |\n| S2 | spec.md |": allAtOnce,
	} {
		assert.Equal(t, want, outcome(t, stated(aboveCards(written))), written)
	}
}

func TestAReportOnACardIsNoSecondCard(t *testing.T) {
	const cards = "## Cards\n**S1 Store**\n- Files: a\n\n**S2 List**\n- Files: b\n\n"
	assert.Equal(t, "[[S1 S2]]", wavesOf(t, cards+"## Status\n- [x] **S1** is merged\n- [ ] **S2** is open\n"))
	assert.Len(t, schedule(t, plan.Options{}, "### S1 A\nFiles: a\n\n**Phase:** 2 — API\nFiles: b\n").Slices, 2)
	assert.Equal(t, []string{"duplicate_id:9"}, problemsOf(schedule(t, plan.Options{}, cards+"## More\n**S1 Mailer**\n")))
}

func TestNoTwoStepsOfAnyScheduleShareAWave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The schedules may contradict each other.
		var text strings.Builder
		schedules := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(1, 3), 4, 4), 1, 3).Draw(t, "schedules")
		for _, steps := range schedules {
			fmt.Fprintf(&text, "\n| Slice | %s |\n|-|-|\n", rapid.SampledFrom([]string{"Wave", "Lot"}).Draw(t, "label"))
			for i, step := range steps {
				fmt.Fprintf(&text, "| S%d | %d |\n", i+1, step)
			}
		}
		r := schedule(t, plan.Options{}, aboveCards(text.String()))
		require.Len(t, slices.Concat(r.Waves...), 4)
		for _, wave := range r.Waves {
			for _, steps := range schedules {
				for _, id := range wave {
					require.Equal(t, steps[wave[0][1]-'1'], steps[id[1]-'1'], r.Waves)
				}
			}
		}
	})
}

func TestACommentMayHeadAStep(t *testing.T) {
	assert.Equal(t, inThreeWaves+" noted", outcome(t, fmt.Sprintf(namedCards, "<!-- batch 1 -->", "<!-- batch 2 -->", "<!-- batch 3 -->")))
	assert.Equal(t, allAtOnce, outcome(t, fmt.Sprintf(namedCards, "<!-- draft 1 -->", "<!-- checked -->", "")))
}

func TestStepsMayBeColumnsOfSpaces(t *testing.T) {
	const columns = "Week 1    Week 2    Week 3\n------    ------    ------\nS1        S2        S4\n          S3\n"
	for _, written := range []string{columns, "```\n" + columns + "```"} {
		assert.Equal(t, inThreeWaves+" noted", outcome(t, aboveCards(written)), written)
		assert.Equal(t, allAtOnce, outcome(t, stated(aboveCards(written))), written)
	}
}

func TestACounterMayEndAHeading(t *testing.T) {
	for headings, want := range map[[3]any]string{
		{"## Part a", "## Part b", "## Part c"}: inThreeWaves + " noted",
		{"## All of the storage in week 1", "## Then all that uses it in week 2", "## And the manual for it in week 3"}: inThreeWaves + " noted",
		{"## All of the storage for API 1", "## And all that is served by API 2", "## The rest"}:                        allAtOnce + " noted",
	} {
		assert.Equal(t, want, outcome(t, fmt.Sprintf(namedCards, headings[:]...)), headings)
	}
}
