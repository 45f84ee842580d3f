package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/plan"
)

func TestACardHasTheCriteriaOfEveryCard(t *testing.T) {
	const first, second = "### S1 A\nFiles: a.go\n\n", "### S2 B\nFiles: b.go\n\n"
	const table = "| ID | Files |\n|-|-|\n| S1 | a.go |\n| S2 | b.go |\n\n"
	for text, want := range map[string]int{
		first + second + "## Definition of done\n- Lint\n":                            1,
		"## Definition of done\n- Lint\n" + first + second:                            1,
		"## Definition of done (every slice)\n- Lint\n" + first + second:              1,
		"## Rules\n**DoD:** Lint\n## Cards\n" + first + second:                        1,
		first + second + "Done when (all slices):\n- Lint\n":                          1,
		table + "## Acceptance criteria for each card\n- Lint\n":                      1,
		"## Wave 1\nDefinition of done:\n- Lint\n\n" + first + "## Wave 2\n" + second: 1,
		first + "Definition of done (every slice):\n- Lint\n\n" + second:              1,
		"## Wave 1\n" + first + "## Wave 2\nDefinition of done:\n- Lint\n\n" + second: 0,
		first + second + "Definition of done:\n- Lint\n":                              0,
		table + "### S2 B\nDefinition of done:\n- Lint\n":                             0,
	} {
		card, err := plan.ReadCard(plan.Source{Name: "plan.md", Text: text}, "S1")
		require.NoError(t, err, text)
		assert.Equal(t, want, strings.Count(card.Text, "Lint"), text)
		assert.NotContains(t, card.Text, "b.go", text)
	}
}

func TestEveryCriterionOfAPlanHasACard(t *testing.T) {
	const first, second = "## S1 A\nFiles: a.go\n", "## S2 B\nFiles: b.go\n"
	const whole = "## Success criteria\n- SC-1: Lint\n  - see `TestA`\n- Vet\n"
	for text, want := range map[string]string{
		first + whole: "S1 [Lint: see TestA [TestA] Vet []] 0 true",
		first + second + "Needs: S1, S7\n" + whole:              "S1 [] 2 false, S2 [Lint: see TestA [TestA] Vet []] 0 true",
		whole + first + "Needs: S2\n" + second:                  "S1 [Lint: see TestA [TestA] Vet []] 0 true, S2 [] 2 false",
		first + second + whole:                                  "S1 [] 2 false, S2 [] 2 true",
		first + "Covers: SC-001\n" + second + whole:             "S1 [Lint: see TestA [TestA]] 1 false, S2 [] 1 true",
		first + second + "## Done when\n- Lint (S2)\n":          "S1 [] 0 false, S2 [Lint (S2) []] 0 false",
		first + second + "## Exit criteria for S1\n- Lint\n":    "S1 [Lint []] 0 false, S2 [] 0 false",
		first + "### Notes\n- A note\n## Rules\n- FR-1: Lint\n": "S1 [Lint []] 0 true",
	} {
		var got []string
		for _, s := range schedule(t, plan.Options{}, text).Slices {
			b, err := plan.ReadCard(plan.Source{Text: text}, s.ID)
			require.NoError(t, err, text)
			listed := []any{}
			for _, c := range criteria.Read(b.Text) {
				listed = append(listed, c.Text, c.Tests)
			}
			got = append(got, fmt.Sprint(s.ID, " ", listed, b.PlanCriteria, b.IsLast))
		}
		assert.Equal(t, want, strings.Join(got, ", "), text)
	}
}

func TestACardHasWhatItNamesByAnyKindOfID(t *testing.T) {
	for _, written := range []string{
		"It handles SCEN-01.\n# Scenarios\n- SCEN-01: Lint\n- SCEN-02: Vet", "Done when: SCEN-01 passes\n# Notes\n- **SCEN-01** Run\n  the Lint\n- Vet",
		"Covers: SCEN-01\n# Flows\n## SCEN-01 Run\n- Lint\n## SCEN-02 Vet", "Covers: US1\n# Stories\n| Id | Text |\n|-|-|\n| US1 | Lint |\n| US2 | Vet |",
		"Covers: SCENARIO-1 to 3\n# Flows\nSCENARIO-2. Lint\n\nSCENARIO-4. Vet", "Covers:\n- FR-1\n## S2 B\nFiles: b\nNeeds: S1\n# Rules\n- FR-1: Lint\n- FR-2: Vet",
		"Covers: SCEN-01, R1\n## S2 B\nFiles: b\n\n- SCEN-01: Lint\n# Risks\n- R1: Vet", "See X-1.\n\nOut of scope: X-2\n# Flows\n- X-1: Lint\n- X-2: Vet",
	} {
		b, err := plan.ReadCard(plan.Source{Text: "## S1 A\nFiles: a.go\n\n" + written + "\n"}, "S1")
		require.NoError(t, err, written)
		listed := fmt.Sprint(criteria.Read(b.Text))
		assert.Contains(t, listed, "Lint", written)
		assert.NotContains(t, listed, "Vet", written)
	}
}

func TestACriterionThatIsDefinedElsewhereIsAskedAbout(t *testing.T) {
	for written, want := range map[string]string{
		"Covers: FR-007, SC-2":                     "FR-007 SC-2",
		"Covers: FR-001 to FR-004":                 "FR-001",
		"Covers: FR-7\n# Rules\n- FR-007: Lint":    "FR-007",
		"Done when: it is saved (FR-007)":          "1",
		"Out of scope: FR-007":                     "",
		"It uses SHA-256, as JIRA-12 says it must": "",
		"Covers: SCEN-01, SCEN-02":                 "SCEN-01 SCEN-02",
		"Requirements: Go 1.22, UTF-8":             "",
	} {
		b, err := plan.ReadCard(plan.Source{Text: "## S1 A\nFiles: a.go\n\n" + written + "\n"}, "S1")
		require.NoError(t, err, written)
		var ids []string
		for _, c := range criteria.Read(b.Text) {
			ids = append(ids, c.ID)
		}
		assert.Equal(t, want, strings.Join(ids, " "), written)
	}
}

func TestALineThatTracesAnIDToACardDoesNotDefineIt(t *testing.T) {
	const undefined = "The change meets %[1]s, whose text is not in the plan."
	for written, want := range map[string]string{
		"Fixes C1.\n# Review\n- C1 → Task 2 ✅":                                     "",
		"Fixes C1.\n# Review\n- C1（缓存）→ Task 2 ✅":                                  "",
		"Covers: C1\n# Review\n- C1 → Task 2 ✅":                                    fmt.Sprintf(undefined, "C1"),
		"Covers: C1\n# Faults\n- C1: Lint\n# Review\n- C1: covered by Task 2 ✅":    "Lint",
		"Covers: C1\n# Faults\n- C1: Lint\n# Review\n- C1 the linter -> Task 2":    "Lint",
		"Covers: C1\n# Faults\n- C1: Lint what Task 1 wrote":                       "Lint what Task 1 wrote",
		"# Rules\n- FR-1: Lint\n- FR-2: Vet\n# Review\n- FR-1 → Task 2 ✅":          "Lint",
		"# Rules\n- FR-1: Lint\n# Review\n| Id | Card |\n|-|-|\n| FR-1 | Task 2 |": "Lint",
		"# Review\n- FR-1 → Task 1\n- FR-1 → Task 2\n- FR-2 → Task 1":              fmt.Sprintf(undefined, "FR-1"),
		"# Rules\n- FR-1: Lint → Task 2":                                           "Lint → Task 2",
	} {
		text := "## Task 1: A\nFiles: a.go\nNeeds: Task 2\n## Task 2: B\nFiles: b.go\n\n" + written + "\n"
		b, err := plan.ReadCard(plan.Source{Text: text}, "2")
		require.NoError(t, err, written)
		var listed []string
		for _, c := range criteria.Read(b.Text) {
			listed = append(listed, c.Text)
		}
		assert.Equal(t, want, strings.Join(listed, " | "), written)
	}
}
