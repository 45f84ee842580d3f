package record_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

const (
	code     = "charge(card)"
	clean    = `{"findings": []}`
	blocking = `{"findings": [{"severity": "low", "file": "pay.go", "title": "No comment", "detail": "Say why."},
		{"severity": "high", "file": "pay.go", "line": 1, "title": "No owner check"}], "verdict": "request_changes"}`
)

var key = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// sealed returns the record of replies to a change that makes line the whole of pay.go.
func sealed(t require.TestingT, line string, edit func(*record.Record), replies ...string) *record.Record {
	tree := change.FS(fstest.MapFS{"pay.go": {Data: []byte(line + "\n")}})
	c, _, err := change.FromPatch("--- a/pay.go\n+++ b/pay.go\n@@ -1 +1 @@\n-check(card)\n+"+line+"\n", tree)
	require.NoError(t, err)
	c.Tree.Git = strings.Repeat("ab", 20)
	r := &record.Record{Change: c}
	for i, text := range replies {
		attempt, err := record.NewAttempt(text)
		require.NoError(t, err)
		r.Replies = append(r.Replies, record.Recording{Reviewer: fmt.Sprint("r", i), Attempts: []record.Attempt{attempt}})
	}
	if edit != nil {
		edit(r)
	}
	require.NoError(t, r.Seal(tree))
	return r
}

func evaluate(t require.TestingT, r *record.Record) *record.Evaluation {
	e, err := record.Evaluate(r)
	require.NoError(t, err)
	return e
}

func runOf(t require.TestingT, r *record.Record, key ed25519.PrivateKey) record.Run {
	run, err := evaluate(t, r).Run(key)
	require.NoError(t, err)
	return run
}

// everything fills each field that sealed does not, with text in it.
func everything(text string) func(*record.Record) {
	return func(r *record.Record) {
		status := 1
		claim := coordinator.Claim{File: "pay.go", Statement: coordinator.Statement{Title: text}, Anchor: coordinator.Anchor{Kind: coordinator.AnchorLines, Code: text}}
		r.Policy = coordinator.Policy{
			Source: text, Checks: []string{"unit"}, Rules: map[string]findings.Severity{"R" + text: findings.Major}, Ignore: coordinator.Globs{"x"},
			TrustPaths: coordinator.Globs{}, Reviewers: map[string]coordinator.ReviewerPolicy{"late": {Optional: true, Root: text}},
		}
		r.GuardProblem, r.Interrupted, r.TreeAfterChecks = "x"+text, true, "cd"
		r.LastRoundLost = "x" + text
		r.OutputOfRun, r.LoadedByCommands = []string{text}, []string{text}
		r.EditedDuringRun, r.EditedSinceCommit, r.WaitingRulings = []string{text}, []string{text}, []string{text}
		r.FirstRound, r.RulingsFiles = coordinator.OfChange, []string{text}
		r.Replies = append(r.Replies, record.Recording{
			Reviewer: "late", Attempts: []record.Attempt{{Text: text}, record.Absent(text)}, Baseline: &record.Attempt{Text: text},
		})
		r.Checks = []findings.Check{{Name: "unit", Result: findings.CheckFail, Output: text, Command: []string{text}, ExitStatus: &status}}
		r.Rulings = []coordinator.Ruling{{ID: "a", Reason: "x" + text, Claims: []coordinator.Claim{claim}}}
		r.Previous = &coordinator.Previous{Round: 1, Findings: []coordinator.PreviousFinding{{ID: "b", Claim: claim, Blocker: &coordinator.CarriedBlocker{Fix: text, TreeAfterChecks: "cd"}}}}
		r.Override = &coordinator.Override{Reason: "x " + text, By: "x " + text, For: r.Change.ID}
		r.OmittedFromPacket, r.LeftOut, r.UnreadableFiles = []string{"pay.go"}, []string{text}, map[string]string{".gavel.yaml": text}
		r.Split = &coordinator.Split{Parts: [][]string{{text}}, Rest: []string{text}, Used: true}
		r.Replies[0].Part, r.Replies[0].Asked, r.Replies[0].Reused, r.Policy.Skip = 1, "ab", true, coordinator.Globs{"go.sum"}
		r.FilesOutside = map[string][]string{"late": {text}}
		r.IgnoredImports = []string{text}
		r.Launched, r.Policy.Scripts = map[string][]string{"late": {text}}, []string{text}
		r.Change.TrialMerge = change.NewTrialMerge("ab", true, r.Change.Files)
		r.Brief, r.BriefFile, r.CriteriaAsked, r.Policy.Criteria = "## Done when\n- It is "+text, text, true, coordinator.Tested
		r.Card, r.Checks[0].Passed = &coordinator.Card{ID: text, Files: coordinator.Globs{text}, TestPaths: coordinator.Globs{text}}, []string{text}
		r.RunGuards([]failureclasses.Guard{{Class: "FC-1", Title: text, Pattern: "."}})
	}
}

func TestEveryFieldMeetsItsSchema(t *testing.T) {
	r := sealed(t, code, everything("text"), blocking)
	for _, field := range reflect.VisibleFields(reflect.TypeFor[record.Record]()) {
		assert.False(t, field.IsExported() && reflect.ValueOf(*r).FieldByIndex(field.Index).IsZero(), "the test does not fill %s", field.Name)
	}
	run := runOf(t, r, nil)
	require.NoError(t, contracts.Validate(contracts.Run, run.Record))
	require.NoError(t, contracts.Validate(contracts.Decision, run.Decision))
	require.NoError(t, contracts.Validate(contracts.Receipt, run.Receipt))
}

func TestSecretsReachNoFile(t *testing.T) {
	token := "ghp_" + strings.Repeat("x7Y", 12)
	leak := fmt.Sprintf(`[{"severity": "high", "file": "pay.go", "title": "%s is committed", "quote": "key = %[1]s"}]`, token)
	r := sealed(t, "key = "+token, everything(" "+token), leak)
	run := runOf(t, r, nil)
	for _, file := range run.Files() {
		assert.NotContains(t, string(*file.Data), token, file.Name)
	}
	assert.Contains(t, string(run.Decision), `"grounding": "quote"`)
	assert.Equal(t, record.Consistent, verify(t, run, nil).Status)
}

func TestASecretInAPathReachesNoFile(t *testing.T) {
	token := "ghp_" + strings.Repeat("x7Y", 12)
	request := request(`[{"severity": "high", "file": "notes.txt", "line": 1, "title": "Out of date"}]`)
	request.Tree = treeOf(map[string]string{"pay.go": code + "\n", "cache/" + token + "/notes.txt": "old\n"})
	e := review(t, request)
	require.Len(t, e.Decision.Kept, 1)
	assert.Equal(t, "old", e.Decision.Kept[0].Code)
	run := runOfRequest(t, request)
	for _, file := range run.Files() {
		assert.NotContains(t, string(*file.Data), token, file.Name)
	}
}

func TestSecretsThatOnlyReadingPutsTogether(t *testing.T) {
	const body = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	finding := `[{"severity": "high", "file": "pay.go", "title": "%s is committed"}]`
	delta := func(text string) string {
		return fmt.Sprintf(`{"type": "message", "role": "assistant", "delta": true, "content": %q}`+"\n", text)
	}
	before, after, _ := strings.Cut(finding, "%s")
	for name, reply := range map[string]string{
		"a JSON escape":     fmt.Sprintf(finding, `ghp\u005f`+body),
		"outside a finding": `{"summary": "ghp\u005F` + body + `", "findings": ` + fmt.Sprintf(finding, "A key") + `}`,
		"a URI's escape":    fmt.Sprintf(finding, "ghp%5F"+body),
		"a markdown escape": "## Critical\n\n- `pay.go:1` commits ghp\\_" + body + ".\n",
		"a stream":          `{"type": "init"}` + "\n" + delta(before+"ghp_"+body[:16]) + delta(body[16:]+after) + `{"type": "result", "status": "success"}`,
	} {
		run := runOf(t, sealed(t, code, nil, reply), nil)
		for _, file := range run.Files() {
			assert.NotContains(t, string(*file.Data), body[:12], "%s in %s", name, file.Name)
			assert.NotContains(t, string(*file.Data), body[20:], "%s in %s", name, file.Name)
		}
		assert.Equal(t, coordinator.Block, verify(t, run, nil).Verdict, name)
	}
}

func TestLawAnHonestRunReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })).Draw(t, "text")
		line := "x" + strings.NewReplacer("\n", "", "\x00", "").Replace(text)
		r := sealed(t, line, everything(text), text, blocking, blocking[:rapid.IntRange(0, len(blocking)).Draw(t, "cut")]+text)
		v := verify(t, runOf(t, r, key), key.Public())
		require.Equal(t, record.Verified, v.Status, v.Cause)
	})
}

func TestLawOneDecisionManyViews(t *testing.T) {
	finding := `[{"severity": "%s", "file": "%s", "title": "No owner check"}]`
	answers := []string{clean, "", blocking, fmt.Sprintf(finding, "medium", "pay.go"), fmt.Sprintf(finding, "low", "ghost.go"), fmt.Sprintf(finding, "high", "ghost.go")}
	rapid.Check(t, func(t *rapid.T) {
		e := evaluate(t, sealed(t, code, nil, rapid.SliceOfN(rapid.SampledFrom(answers), 0, 3).Draw(t, "replies")...))
		d := &e.Decision
		run, err := e.Run(nil)
		require.NoError(t, err)
		require.Equal(t, d.ExitStatus(""), verify(t, run, nil).ExitStatus(""))
		views := map[render.Format]string{}
		for _, format := range render.Formats() {
			var view strings.Builder
			require.NoError(t, render.Decision(&view, d, format, render.Options{}))
			views[format] = strings.ReplaceAll(view.String(), `\_`, "_")
			for _, other := range []coordinator.Verdict{coordinator.Allow, coordinator.Warn, coordinator.NotProven, coordinator.Block} {
				// A report for another tool is empty when there is nothing to say.
				shown := regexp.MustCompile(`\b` + string(other) + `\b`).MatchString(views[format])
				require.True(t, shown == (other == d.Verdict) || !shown && other == coordinator.Allow, "%s in %s", other, format)
			}
		}
		require.Equal(t, string(run.Decision), views[render.FormatJSON])
	})
}

func TestLawNoPrefixOfABlockingReplyPasses(t *testing.T) {
	for _, reply := range []string{blocking, "I found one.\n\n```json\n" + blocking + "\n```\n", "<think>" + clean + "</think>\n" + blocking} {
		require.Equal(t, coordinator.Block, evaluate(t, sealed(t, code, nil, reply, clean)).Decision.Verdict)
		for end := range len(reply) {
			verdict := evaluate(t, sealed(t, code, nil, reply[:end], clean)).Decision.Verdict
			require.False(t, verdict.Softer(coordinator.NotProven), "%s for %q", verdict, reply[:end])
		}
	}
	assert.Equal(t, coordinator.Allow, evaluate(t, sealed(t, code, nil, clean, clean)).Decision.Verdict)
}

func TestAnEditedAttemptIsReadAgain(t *testing.T) {
	r := sealed(t, code, nil, clean)
	r.Replies[0].Attempts[0].Text = ""
	assert.Equal(t, coordinator.NotProven, evaluate(t, r).Decision.Verdict)
}

func FuzzDecode(f *testing.F) {
	f.Add(runOf(f, sealed(f, code, everything("text"), blocking), nil).Record)
	f.Add(runOf(f, sealed(f, code, nil, clean), nil).Record)
	f.Fuzz(func(t *testing.T, stored []byte) {
		r, err := record.Decode(stored)
		if err != nil {
			return
		}
		e, run, err := record.Replay(r, stored)
		if err != nil {
			return
		}
		if d := e.Decision; d.Verdict == coordinator.Allow {
			assert.Empty(t, d.Unverified)
			assert.Empty(t, d.Gaps)
		}
		assert.True(t, bytes.Contains(run.Receipt, []byte(e.Decision.Verdict)))
	})
}

func FuzzReplyToVerdict(f *testing.F) {
	f.Add(blocking)
	f.Add("## Critical\n\n- `pay.go:1` has no owner check.\n\n```json\n[]\n```\n")
	f.Add(`[{"severity": "nit", "file": "./b/pay.go", "lines": "1-9", "detail": "x", "quote": "1: +charge(...)", "evidence": "-check(card)"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := record.NewAttempt(text); err != nil {
			return
		}
		d := evaluate(t, sealed(t, code, nil, text)).Decision
		if d.Verdict == coordinator.Allow {
			assert.Equal(t, findings.OK, d.Reviewers[0].Status)
			assert.Empty(t, d.Unverified)
			assert.Empty(t, d.Gaps)
		}
	})
}
