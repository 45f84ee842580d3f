package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/plan"
)

func schedule(t require.TestingT, o plan.Options, texts ...string) plan.Report {
	var sources []plan.Source
	for i, text := range texts {
		sources = append(sources, plan.Source{Name: fmt.Sprintf("plans/01-%02d-PLAN.md", i+1), Text: text})
	}
	p, err := plan.Read(sources...)
	require.NoError(t, err)
	r, err := p.Schedule(o)
	require.NoError(t, err)
	return r
}

func problemsOf(r plan.Report) (found []string) {
	for _, p := range r.Problems {
		found = append(found, fmt.Sprintf("%s:%d", p.Code, p.Line))
	}
	return found
}

func TestEveryStyleGivesTheSamePlan(t *testing.T) {
	const plain = "# Plan\n\n### S1 Store\n- Files: a.go\n- Dependencies: none\n- Budget: 30 min\n\n" +
		"### S2 List\n- Files: b.go, c/\n- Dependencies: S1\n- Budget: 1.5 h\n"
	for name, text := range map[string]string{
		"plain":           plain,
		"CRLF and BOM":    "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(plain, "\n", "\r"),
		"indented":        "    " + strings.ReplaceAll(plain, "\n", "\n    "),
		"bullets":         strings.ReplaceAll(plain, "- ", "• "),
		"plain titles":    strings.ReplaceAll(plain, "### ", ""),
		"one plain title": strings.Replace(plain, "### S2", "S2", 1),
		"HTML heading":    strings.Replace(plain, "### S2 List", `<h3 id="s2">S2 List</h3>`, 1),
		"no bullets":      strings.ReplaceAll(plain, "- ", ""),
		"no space":        strings.ReplaceAll(plain, "### ", "###"),
		"hard spaces":     strings.ReplaceAll(plain, " ", "\u00a0"),
		"blank lines":     strings.ReplaceAll(plain, "\n", "\n\n"),
		"front matter":    "---\ntitle: Refunds\n---\n" + plain,
		"an example":      plain + "\n```\n### S9 Not a card\n- Files: x.go\n```\n<!-- - Dependencies: S7 -->\n",
		"bold lines": "## 5. Cards\n**S1 Store.**\n- Files: a.go and its test.\n- HIGH; 30 min. Dependencies: none (reads S2). Core: 0.\n\n" +
			"**S2 List.**\n- Files: `b.go` (new; see x.go), c/.\n- LOW; 1h 30m. Dependencies: S1 for the eval. Core: +4.\n",
		"lists and steps": "## Task S1: Store\n**Files:**\n- Create: `a.go`\n\n- [ ] **Step 1: Call `x/y`**\n\n**Estimate:** 20-30 minutes\n" +
			"## Task S2: List\n> **Depends on:** Task S1\n\n**Files to modify**\n- Modify: `b.go:12-30` — add one, two\n- c/\n\n**Step 1**\n\nTime: 90 min\n",
		"headings": "## S1 — Store\n### Files\n```\na.go\n```\n### Budget\n30 min\n## S2 — List\n### Files\n\n| File | Change |\n|---|---|\n| b.go | add it |\n| c/ | drop it |\n" +
			"### Depends on\n- **S1** (the store)\n### Details\nBudget: 90 min\n",
		"items":    "- [x] **S1**: Store\n  - File: a.go\n  - Effort: 30m\n- [ ] **S2**: List (depends on S1)\n  - Files: b.go; c/\n  - Effort: 1,5 hours\n",
		"one line": "### S1 Store\n**Files:** a.go **Budget:** 30 min\n### S2 List\nFILES: b.go,\nc/ | Needs: s-01 | Budget: 90 min\n",
		"table": "| Done | ID | Task | Depends on | Files | Budget (min) |\n|-|-|-|-|-|-|\n| [ ] | **S1** | Store | — | a.go | 30 |\n| | | | | | |\n\n" +
			"| [ ] | S2 | List | Store | b.go<br>c/ | 90 |\n",
		"table and sections": "| Slice | Needs |\n|-|-|\n| S1 Store | |\n| S2 List | S1 |\n\n## S1\nFiles: a.go\nBudget: 30 min\n## S2\nFiles: b.go c/\nBudget: 90 min\n",
		"field rows":         "## S1 Store\n| Field | Value |\n|-|-|\n| Files | a.go |\n| Budget | 30 min |\n## S2 List\n| Files | b.go, c/ |\n|-|-|\n| Needs | S1 |\n| Budget | 90 min |\n",
		"blocks":             "## S1 Store\nFiles: a.go\nBlocks: S2\nBudget: 30 min\n## S2 List\nFiles: .\\b.go, c\\\nBudget: 90 min\n",
		"waves":              "## Wave 1\n## S1 Store\nFiles: a.go\nBudget: 30 min\n## Wave 2\n## S2 List\nFiles: b.go, c/\nNeeds: Wave 1\nBudget: 90 min\n",
		"phases":             "## Phase 1\n### S1 Store\nFiles: a.go\nBudget: 30 min\n## Phase 2\nDepends on: Phase 1\n### S2 List\nFiles: b.go, c/\nBudget: 90 min\n",
	} {
		t.Run(name, func(t *testing.T) {
			r := schedule(t, plan.Options{}, text)
			var got []string
			for _, s := range r.Slices {
				got = append(got, fmt.Sprint(s.ID, " ", s.Title, s.Files, s.Needs, s.Minutes))
			}
			assert.Equal(t, []string{"S1 Store[a.go] [] 30", "S2 List[b.go c/] [S1] 90"}, got)
			assert.Empty(t, r.Problems)
		})
	}
}

func TestFrontMatter(t *testing.T) {
	r := schedule(t, plan.Options{},
		"---\nphase: one\nwave: 1\ndepends_on: []\nfiles_modified:\n  - a.go\n---\n# Store\n## 1. Write it\nFiles: b.go\n",
		"---\nphase: one\nwave: 2\ndepends_on: [01-01]\nfiles: c.go, d.go\n---\n",
		"---\nid: auth\nphase: two\nwave: 1\ndependencies:\n  - \"01-02\"\nfiles: {create: [my file.go]}\n---\n")
	assert.Empty(t, r.Problems)
	assert.Equal(t, [][]string{{"01-01"}, {"01-02"}, {"auth"}}, r.Waves)
	assert.Equal(t, "Store", r.Slices[0].Title)
	assert.Equal(t, [][]string{{"a.go", "b.go"}, {"c.go", "d.go"}, {"my file.go"}}, [][]string{r.Slices[0].Files, r.Slices[1].Files, r.Slices[2].Files})
}

func TestFiles(t *testing.T) {
	for written, want := range map[string]string{
		"Makefile, docs, `lib/*.go` (new)":             "Makefile docs lib/*.go",
		"src/{a, b}.ts":                                "src/a.ts src/b.ts",
		"app/(shop)/[id]/page.tsx, (admin)/x.ts":       "app/(shop)/[id]/page.tsx (admin)/x.ts",
		"**a.go**, **`b.go`**, docs/**, **/*.md":       "a.go b.go docs/** **/*.md",
		"[a.go](../a.go), pkg/__init__.py, b\\_c.go":   "a.go pkg/__init__.py b_c.go",
		"a.go, and their tests":                        "a.go",
		"`a.go b.go`, `c.go, d.go`":                    "a.go b.go c.go d.go",
		`["a.go", "b.go"]`:                             "a.go b.go",
		"modify foo.xyz and old.go -> new.go":          "foo.xyz old.go new.go",
		"./pkg/..., a.go::TestA":                       "pkg/ a.go",
		"**":                                           "**",
		"Modify: `My Docs/`, 100, run `git status`":    "My Docs/",
		"Modify: Earthfile":                            "Earthfile",
		"[x.go](api/x.go), [the store](../db/s.go#L4)": "api/x.go db/s.go",
		"[`x.go`](https://example.com/o/r/blob/main/api/x.go), [api/y.go](y.go), [z.go](#z)": "api/x.go api/y.go z.go",
		"[app/[id]/x.ts](app/[id]/x.ts)":                                        "app/[id]/x.ts",
		"api/x.go—add route":                                                    "api/x.go",
		"a.go→b.go, c.go->d.go, e.go(new), f.go's test, g.go（新）":                "a.go b.go c.go d.go e.go f.go g.go",
		"api/<name>.go, db/{n}_up.sql, web/<page>/x.ts, lib/.../y.go, <a/b.go>": "api/*.go db/*_up.sql web/**/x.ts lib/**/y.go a/b.go",
		"@api/x.go":        "@api/x.go api/x.go",
		"docs/My Guide.md": "docs/My Guide.md docs/My Guide.md",
		"<TBD>":            "",
		"TBD":              "",
		"see the design":   "",
	} {
		r := schedule(t, plan.Options{}, "## S1 A\nFiles: "+written)
		assert.Equal(t, want, strings.Join(r.Slices[0].Files, " "), written)
	}
}

func TestDependencies(t *testing.T) {
	const cards = "## S1 Store\nFiles: a\n## S2 B\nFiles: b\n## S10 C\nFiles: c\n## S3 D\nFiles: d\n## S4 E\nFiles: e\nNeeds: "
	for written, want := range map[string]string{
		"S1, S2 and S3": "S1 S2 S3", "S1/s2 + `S3`": "S1 S2 S3", "S1 S2": "S1 S2", "[S1](#s1)": "S1", "[S1, S2]": "S1 S2",
		"S1 to S3": "S1 S2 S3", "S1–S3": "S1 S2 S3", "S1-S3": "S1 S2 S3", "S1..3": "S1 S2 S3", "S1-3": "S1 S2 S3", "S1 (store) through S3": "S1 S2 S3",
		"S1 -> S3": "S1 S3", "S1 to build S3": "S1 S3", "S1,\nS2": "S1 S2", "\n- S1: the store\n- S2": "S1 S2", "S1 (and S2, for the eval)": "S1 S2",
		"all of the above": "S1 S2 S10 S3", "everything else": "S1 S2 S10 S3", "the previous slice": "S3", "the store slice": "S1", "the audit": "", "Store": "S1",
		"None.": "", "n/a": "", "-": "", "none (reads S1)": "", "none, except S1": "S1", "the section 1 ruling": "", "Go 1.26, RFC-12": "",
		"everything except S2": "S1 S10 S3", "all but S1, S2 and S3": "S10", "S1 to S3 (not S2)": "S1 S3", "everything except S9": "unknown",
		"all of the above, except S2's tests": "S1 S2 S10 S3", "S1 but also S2": "S1 S2", "S1−S3": "S1 S2 S3", "S1\x96S3": "unread", "S1 \x96 the store": "S1",
		"S1 (can run in parallel with S3)": "S1", "S1; alongside S2, S3": "S1", "S1 (S3 can run in parallel), S2": "S1 S2", "S1 (blocks S3)": "S1",
		"S1 (in parallel with S3, after S2)": "S1 S2", "S1 (cannot run in parallel with S3)": "S1 S3", "S1 and S2 (in parallel)": "S1 S2",
		"S1 (does not need S2)": "S1", "S1 (parallel with all others)": "S1", "S1 (does not start until S2)": "S1 S2", "S1 for parallel uploads, S2": "S1 S2",
		"S9": "unknown", "S1, S9": "unknown", "S1 to S9": "unknown", "S1-S9": "unknown", "S2b": "unknown", "2": "unknown", "Task 2": "unknown",
		"Wave 1": "unknown", "S1, 2": "unknown", "S1 and 2": "unknown",
	} {
		r := schedule(t, plan.Options{}, cards+written)
		got := strings.Join(r.Slices[4].Needs, " ")
		if len(r.Problems) > 0 {
			got, _, _ = strings.Cut(string(r.Problems[0].Code), "_")
			assert.NotContains(t, r.Ready, "S4", written)
		}
		assert.Equal(t, want, got, written)
	}
}

func TestNumbersAsIDs(t *testing.T) {
	r := schedule(t, plan.Options{}, "## Wave 1\n### Task 1: A\nFiles: a\n### Task 2: B\nFiles: b\n## Wave 2\n### Task 3: C\nFiles: c\nDepends on: Wave 1\n"+
		"## Wave 3\n### Task 4: D\nFiles: d\nDepends on: #3 (for its 2 tables). Core: 1.\n### Task 5: E\nFiles: e\nDepends on: Tasks 1–3\n")
	assert.Empty(t, r.Problems)
	assert.Equal(t, [][]string{{"1", "2"}, {"3"}, {"1", "2", "3"}}, [][]string{r.Slices[2].Needs, r.Slices[3].Needs, r.Slices[4].Needs})
}

func TestWordsThatAreNoDependencyAreNoted(t *testing.T) {
	r := schedule(t, plan.Options{}, "## S1 A\nFiles: a\nNeeds: the legal review\n## S2 B\nFiles: b\n- Goal: as S1\n- Follows: S1\n")
	assert.Empty(t, r.Problems)
	require.Len(t, r.Notes, 2)
	assert.Contains(t, r.Notes[0], "the legal review")
	assert.Contains(t, r.Notes[1], "S2 comes after S1 because of plans/01-01-PLAN.md:7")
}

func TestProblems(t *testing.T) {
	const first = "## S1 A\nFiles: a.go\n"
	for text, want := range map[string]string{
		"":                                              "empty_plan:0",
		"# Plan\n## 1. Goals\nSome.\n":                  "empty_plan:0",
		first + "## s01 B\nFiles: b.go\n":               "duplicate_id:3",
		first + "## S1 B\n":                             "duplicate_id:3",
		first + "## S2 B\nFilez: b.go\n":                "unread_card:3",
		first + "## Second\nFiles: b.go\n":              "unread_card:3",
		first + "```\n## S2 B\nFiles: b\n":              "unread_card:3",
		first + "<!--\n## S2 B\nFiles: b\n":             "unread_card:3",
		first + "Needs: S1\n":                           "cycle:3",
		first + "Files: " + strings.Repeat("{a,b}", 11): "unread_card:3",
		first + "Depends on: none\n\n**Second**\nDepends on: none\n":                        "unread_card:6",
		"# Phase 1\n" + first + "## Second\nNeeds: S1\n":                                    "unread_card:4",
		"| ID | Files |\n|-|-|\n| S1 | a |\n| | b |\n| S3 | c | S1 |\n":                     "unread_card:4 unread_card:5",
		"| Name | Files | Needs |\n|-|-|-|\n| Store | a | - |\n":                            "empty_plan:0 unread_card:1",
		"**S1 A**\n- Files: a\n\n**Last**\n- Goal: tidy\n- Files: b\n":                      "unread_card:4",
		"**S1 A**\n- Files: a\n\n**Why**\n- Goal: tidy\n- Needs: none\n":                    "",
		first + "\n**Last**\n- Files: b\n- Needs: none\n":                                   "unread_card:4",
		first + "\n**Front end**\n- Files: b\n":                                             "",
		first + "\n**Front end**\n- Files: b\n\n**Order**\n- Needs: none\n":                 "",
		first + "\nS2 B\n- Goal: tidy\n- Files: b\n":                                        "unread_card:4",
		"## Phase 1\n- [ ] T001 Model in a.py\n- [ ] T002 [P] Service (depends on T001)\n":  "unread_card:2",
		"## Phase 1\nFiles: a.py\n- [ ] T001 Model\n- [ ] T002 Service (depends on T001)\n": "",
		first + "\nThis slice depends on S9.\n":                                             "unknown_dependency:4",
		first + "Files: b.go\x97new\n":                                                      "unread_card:3",
		"---\nfiles: [a\n---\n":                                                             "empty_plan:0 unread_card:1",
		"---\ndepends_on: [store]\n---\n":                                                   "unknown_dependency:2",
		first + "Needs: S2\n## S2 B\nNeeds: S1\n## S3 C\nNeeds: S2\n":                       "cycle:5",
		"# Wave 1\n" + first + "## S2 B\nFiles: *.go\n":                                     "wave_conflict:5",
		"# Wave 1\n" + first + "## S2 B\nBudget: 1h\n":                                      "wave_conflict:4",
		"# Wave 1\n" + first + "## S2 B\nFiles: b\nNeeds: S1\n":                             "wave_order:6",
		"**Wave 1**\n" + first + "## S2 B\nFiles: a.go\n":                                   "wave_conflict:5",
		"**Wave 1**\n" + first + "\n**Wave 2**\n## S2 B\nFiles: a.go\n":                     "",
		"| # | Files | Wave |\n|-|-|-|\n| 1 | a | 0 |\n| 2 | a | 0 |\n":                     "wave_conflict:4",
		"# Wave 1\n" + first + "# Wave 2\n## S2 B\nFiles: a.go\nNeeds: S1\n":                "",
	} {
		r := schedule(t, plan.Options{}, text)
		assert.Equal(t, want, strings.Join(problemsOf(r), " "), text)
		assert.Equal(t, want == "", r.Result.ExitStatus() == 0, text)
	}
}

func TestCard(t *testing.T) {
	source := plan.Source{Name: "p.md", Text: "## Task 1: A\nFiles: a.go, *.md\n### Done when\n- it works\n## Task 2: B\nFiles: b\n## Task 2: C\nFiles: c\n"}
	s, err := plan.ReadCard(source, "task 1")
	require.NoError(t, err)
	assert.Equal(t, "## Task 1: A\nFiles: a.go, *.md\n### Done when\n- it works\n", s.Text)
	assert.Equal(t, []string{"/a.go", "*.md"}, s.Globs())
	_, err = plan.ReadCard(source, "2")
	require.ErrorContains(t, err, "p.md:7: The id 2 is already taken")
	_, err = plan.ReadCard(source, "3")
	assert.ErrorContains(t, err, "the plan has 1, 2")
}

func FuzzPlan(f *testing.F) {
	f.Add("---\nid: a\nfiles: [b]\n---\n## Wave 1\n**S1 A (needs: S2-3)**\n- Files: `a`, {b,c}/* (x)\n- 1h. Needs: all\n\n| # | Files |\n|-|-|\n| 1 | a |\n")
	f.Add(fmt.Sprintf(phases, "Phases run in order. After S1, do S2 last", " (after the previous phase)", "Blocks: Phases 1-2", "Before the next one", "Order: S2, S1"))
	f.Fuzz(func(t *testing.T, text string) { assert.NotEmpty(t, schedule(t, plan.Options{}, text).Reason) })
}
