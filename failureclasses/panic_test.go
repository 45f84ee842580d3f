package failureclasses

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/failureclasses/registry"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/seeded"
)

func TestNilIsAnErrorOrEmpty(t *testing.T) {
	_, err := Gate(Input{})
	require.ErrorContains(t, err, "three trees")
	_, err = proof.Prover(nil).Run(proof.Request{Jobs: make([]proof.Job, 1)})
	require.Error(t, err)
	assert.Equal(t, []Code{EmptyRegistry}, codes(Lint(Registry{}, "", &Laws{})))
	var none *Laws
	assert.Equal(t, []any{"", []string(nil), false, false}, []any{none.Path(), none.IDs(), none.HasID("L1"), none.HasTitle("a")})
}

// TestNoZeroValuePanics calls every method of each exported type's zero value, with zero arguments.
func TestNoZeroValuePanics(t *testing.T) {
	empty := change.FS(fstest.MapFS{})
	for _, value := range []any{
		Policy{}, RegistryFiles(nil), Registry{}, Class{}, &Laws{}, registry.Answers{}, registry.Question(""),
		proof.Edits{}, proof.Fix{}, proof.Fix{Head: empty}, proof.Job{}, proof.Job{Test: proof.Test{Name: "a"}}, &proof.Policy{}, proof.Prover(nil),
		(*proof.Recipe)(nil), proof.Runs{}, proof.Test{}, proof.TestPaths(nil), proof.Undo{},
		Audit, Gate, GuardHits, Lint, Parse, ReadPastFix, registry.Append, registry.ParseDirectory, registry.ParseLaws,
		proof.Choose, proof.CutTests, proof.FillsTemplate, proof.IsCommentedOut, proof.IsNoTest, proof.IsRenamed, proof.KindOf, proof.NewEdits,
	} {
		v, functions := reflect.ValueOf(value), map[string]reflect.Value{}
		if v.Kind() == reflect.Func && !v.IsNil() {
			functions[""] = v
		}
		for i := range v.NumMethod() {
			functions[v.Type().Method(i).Name] = v.Method(i)
		}
		for name, function := range functions {
			var arguments []reflect.Value
			for in := range function.Type().Ins() {
				if !function.Type().IsVariadic() {
					arguments = append(arguments, reflect.Zero(in))
				}
			}
			assert.NotPanics(t, func() { function.Call(arguments) }, "%T %s", value, name)
		}
	}
	_, err := proof.Fix{Base: empty, Head: empty}.Controls(proof.Undo{Revert: []string{"a.go"}})
	require.NoError(t, err)
}

func TestAnyValueCanBeJudged(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"", "fix", "FC-", "FC-2", "1", "L1", " ", "\n", "- ", "+", "`", "`a`", " in ", "(", "[", "]", "{", "*", "!", ".", "/", "::", ":", "\\", "\xff", "é",
		"none", "proposed", "tests", "app/mail.go", "tests/mail_test.go", "added", "deleted", "renamed", "PASS", "FAIL", "prove", "{file}",
	})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		var r Registry
		var guards []Guard
		var fixtures []proof.Candidate
		var question registry.Question
		var result proof.Runs
		in := fix("Sweep: ´send´").input()
		in.Prove = func(request proof.Request) ([]proof.Runs, error) {
			return slices.Repeat([]proof.Runs{result}, len(request.Jobs)), nil
		}
		var other Input
		seeded.Fill(t, texts, &r, &guards, &fixtures, &question, &result, &other)
		other.Policy.Path, other.Change.Files = "", append(other.Change.Files, in.Change.Files...)
		other.Base, other.MergeBase, other.Head, other.Prove = in.Base, in.MergeBase, in.Head, in.Prove

		report, err := Gate(other)
		require.NoError(t, err)
		require.NotEmpty(t, report.Reason)
		require.NotEmpty(t, Lint(r, string(question), &Laws{}).Reason)
		reply, _ := GuardHits(append(guards, r.Guards(string(question))...), other.Change)
		require.Equal(t, Reviewer, reply.Reviewer)
		require.LessOrEqual(t, len(proof.Choose(fixtures)), len(fixtures))
		require.NotPanics(t, func() {
			proof.HoldsTest(question.Label(), string(question))
			_, _, _ = registry.Append([]byte(oldClass), string(question), other.PullRequest.Title)
			for _, c := range r.Classes {
				r.Find(c.Fingerprint())
				r.SourceLine(c.Line)
			}
		})
	})
}
