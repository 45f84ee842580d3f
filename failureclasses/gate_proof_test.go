package failureclasses

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

const pass, fail, broken, skip = findings.CheckPass, findings.CheckFail, findings.CheckError, findings.CheckSkip

var anyRecipe = proof.Policy{{Command: []string{"test"}}}

func proving(s scenario, prove proof.Prover) (Report, error) {
	if s.policy.Prove == nil {
		s.policy.Prove = anyRecipe
	}
	in := s.and(tree{"app/outbox.go": cmp.Or(s.head["app/outbox.go"], "package app\nkey()\n")}).input()
	in.Prove = prove
	return Gate(in)
}

// giving returns a prover whose jobs have the given results in turn, without the fix and with it.
func giving(results ...[2]findings.CheckResult) proof.Prover {
	return func(request proof.Request) (runs []proof.Runs, _ error) {
		for _, r := range results {
			without := proof.Run{Check: findings.Check{Result: r[0]}}
			job := proof.Runs{Without: without, WithoutAgain: without, With: proof.Run{Check: findings.Check{Result: r[1]}}}
			for _, control := range request.Controls {
				job.Controls = append(job.Controls, map[bool]proof.Run{false: without, true: job.With}[control.IsOfHead()])
			}
			runs = append(runs, job)
		}
		return runs, nil
	}
}

func TestProof(t *testing.T) {
	for results, want := range map[[2]findings.CheckResult][]Code{
		{fail, pass}: nil, {pass, pass}: {FixtureNotRed}, {fail, fail}: {FixtureNotGreen}, {pass, broken}: {ProofNotRun},
		{broken, pass}: {ProofNotRun}, {fail, skip}: {ProofNotRun}, {broken, broken}: {ProofNotRun}, {"", ""}: {ProofNotRun},
	} {
		r, err := proving(fix(), giving(results))
		require.NoError(t, err)
		assert.ElementsMatch(t, want, codes(r), results)
		assert.Equal(t, r.Result == Pass, r.Details[0].Fixtures[0].Proven)
	}
	_, err := proving(fix(), giving())
	require.Error(t, err)

	required := fix()
	assert.Contains(t, required.judge(t).Reason, "declared, not proven")
	required.policy = Policy{Require: []Evidence{RequireProof}, Prove: anyRecipe}
	assert.Equal(t, NotProven, required.judge(t).Result)
}

func TestOneOfAClassesTestsMustBeRed(t *testing.T) {
	two := fix("Fixture: tests/mail_test.go, tests/sms_test.go").and(tree{"tests/sms_test.go": "func TestSMS() {}\n"})
	for results, want := range map[[2][2]findings.CheckResult][]Code{
		{{pass, pass}, {fail, pass}}:   nil,
		{{broken, pass}, {fail, pass}}: nil,
		{{pass, fail}, {fail, pass}}:   {FixtureNotGreen},
		{{pass, broken}, {fail, pass}}: {ProofNotRun},
		{{pass, pass}, {broken, pass}}: {ProofNotRun},
		{{pass, pass}, {pass, pass}}:   {FixtureNotRed, FixtureNotRed},
	} {
		r, err := proving(two, giving(results[:]...))
		require.NoError(t, err)
		assert.ElementsMatch(t, want, codes(r), results)
	}
}

func TestALabelWaivesTheProofAlone(t *testing.T) {
	judge := func(s scenario, policy Policy) Report {
		s.pr.Labels, s.pr.Branch, s.policy = []string{"no-proof"}, "autofix/a", policy
		r, err := proving(s, giving([2]findings.CheckResult{broken, pass}))
		require.NoError(t, err)
		return r
	}
	waived := judge(fix(), Policy{Require: []Evidence{RequireProof}})
	assert.Equal(t, []any{Pass, []string{`The label "no-proof" waives the proof.`}}, []any{waived.Result, waived.Notes})
	assert.Contains(t, waived.Reason, "declared, not proven")
	assert.Equal(t, []Code{FixtureUnchanged}, codes(judge(fix("Fixture: tests/old_test.go"), Policy{})))
	assert.Equal(t, NotProven, judge(fix(), Policy{FixBranches: []string{"autofix/*"}}).Result)
	assert.Equal(t, NotProven, judge(fix(), Policy{ExemptLabels: []string{}}).Result, "who forbids one way out forbids the other")
}

func requestOf(t *testing.T, s scenario) (request proof.Request, tests []string) {
	t.Helper()
	stop := errors.New("stop")
	_, err := proving(s, func(asked proof.Request) ([]proof.Runs, error) { request = asked; return nil, stop })
	require.ErrorIs(t, err, stop)
	for _, job := range request.Jobs {
		tests = append(tests, job.Test.String()+" by "+job.Recipe.Command[0])
	}
	return request, tests
}

func TestProofRequest(t *testing.T) {
	request, tests := requestOf(t, fix("Mechanism: key.go and ´lib/´", "Fixture: tests/mail_test.go::TestRetryTwice").and(tree{
		"app/key.go": "new", "lib/a.go": "new", "lib/a_test.go": "new", "tests/helper.go": "new", "tests/old_test.go": "func TestOld() {}",
	}))
	assert.Equal(t, []string{"tests/mail_test.go::TestRetryTwice by test"}, tests)
	assert.Equal(t, []string{defaultPath, "app/key.go", "app/mail.go", "app/outbox.go", "lib/a.go"}, request.Undo.Paths())

	_, tests = requestOf(t, fix("Fixture: tests/old_test.go with tests/want.cfg").and(tree{"tests/want.cfg": "new"}))
	assert.Equal(t, []string{"tests/old_test.go by test"}, tests, "new data is run through its old test")

	directory := fix("Fixture: tests/")
	for report, want := range map[string]string{"exit-code": "tests/mail_test.go by {file}", "junit": "tests by {file}"} {
		directory.policy.Prove = proof.Policy{{Command: []string{"{file}"}, Report: report}}
		_, tests = requestOf(t, directory)
		assert.Equal(t, []string{want}, tests, report)
	}

	two := fix("Fixture: tests/mail_test.go, web/a.test.js").and(tree{"web/a.test.js": "new"})
	two.policy.Prove = proof.Policy{{Paths: []string{"web/"}, Command: []string{"node"}}, {Paths: []string{"*.go"}, Command: []string{"go"}}}
	_, tests = requestOf(t, two)
	assert.Equal(t, []string{"tests/mail_test.go by go", "web/a.test.js by node"}, tests)
	two.policy.Prove = two.policy.Prove[1:]
	r, err := proving(two, giving([2]findings.CheckResult{fail, pass}))
	require.NoError(t, err)
	assert.Equal(t, []Code{ProofNotRun}, codes(r), "no recipe runs the second")
}

func TestATestThatOnlyMovedIsNotChanged(t *testing.T) {
	const one, other = "func TestOne() {\n\tsend(\"a b\")\n}\n", "func TestOther() {\n\twait()\n}\n"
	for name, c := range map[string]struct {
		fixture string
		head    tree
		changed bool
	}{
		"white space":          {"tests/a_test.go", tree{"tests/a_test.go": strings.ReplaceAll(one, "send(", "  send(\n") + "\n\n" + other}, false},
		"within its file":      {"tests/a_test.go", tree{"tests/a_test.go": other + one}, false},
		"to another file":      {"tests/b_test.go::TestOne", tree{"tests/a_test.go": other, "tests/b_test.go": "package b\n" + one}, false},
		"space in a string":    {"tests/a_test.go", tree{"tests/a_test.go": strings.Replace(one, "a b", "a  b", 1) + other}, true},
		"a line between tests": {"tests/a_test.go", tree{"tests/a_test.go": "func TestOne() {\n}\nfunc TestOther() {\n\twait()\n\tsend(\"a b\")\n}\n"}, true},
		"moved and edited":     {"tests/b_test.go::TestOne", tree{"tests/a_test.go": other, "tests/b_test.go": strings.Replace(one, "a b", "c", 1)}, true},
		"a comment":            {"tests/a_test.go::TestOne", tree{"tests/a_test.go": "// see FC-2\n" + one + other}, false},
		"an example's output":  {"tests/a_test.go", tree{"tests/a_test.go": one + strings.Replace(other, "}", "// Output:\n// 5\n}", 1)}, true},
		"its snapshot":         {"tests/a_test.go", tree{"tests/__snapshots__/a_test.go.snap": "5"}, true},
		"another's snapshot":   {"tests/a_test.go", tree{"tests/__snapshots__/b_test.go.snap": "5"}, false},
		"space in data":        {"tests/want.txt", tree{"tests/want.txt": "a  b\n"}, true},
	} {
		s := fix("Fixture: " + c.fixture).and(c.head)
		s.base = tree{"tests/a_test.go": one + other, "tests/want.txt": "a b\n"}
		assert.Equal(t, !c.changed, slices.Contains(codes(s.judge(t)), FixtureUnchanged), name)
	}
}

func TestAClassKeepsEveryFixture(t *testing.T) {
	const one, other, third = "func TestOne() { a() }\n", "func TestOther() { b() }\n", "func TestThird() { c() }\n"
	listing := func(fixture string) string { return class("FC-1", "Fixture: "+fixture) }
	const both = "tests/a_test.go::TestOne, tests/a_test.go::TestOther, tests/c_test.go"
	edit := func(from, to string) string { return listing(strings.Replace(both, from, to, 1)) }
	for name, c := range map[string]struct {
		head tree
		lost bool
	}{
		"deleted":               {tree{"tests/a_test.go": one}, true},
		"commented out":         {tree{"tests/a_test.go": one + "// " + other}, true},
		"its file is a comment": {tree{"tests/c_test.go": "package c\n/*\n" + third + "*/\n"}, true},
		"left in a comment":     {tree{"tests/a_test.go": one + "// TestOther waits.\nfunc TestNew() { b() }\n"}, true},
		"unlisted":              {tree{defaultPath: edit(", tests/c_test.go", "")}, true},
		"swapped":               {tree{"tests/a_test.go": one + "func TestNew() {}\n", defaultPath: edit("TestOther", "TestNew")}, true},
		"a file goes":           {tree{"tests/c_test.go": gone, "tests/a_test.go": one + "\n" + other, defaultPath: edit("c_test", "a_test")}, true},
		"renamed":               {tree{"tests/a_test.go": one + "func TestNew() { b() }\n", defaultPath: edit("TestOther", "TestNew")}, false},
		"moved":                 {tree{"tests/a_test.go": one, "tests/b_test.go": other, defaultPath: edit("a_test.go::TestOther", "b_test.go::TestOther")}, false},
		"its file moves":        {tree{"tests/d_test.go": "<- tests/c_test.go", defaultPath: edit("c_test", "d_test")}, false},
		"files merge":           {tree{"tests/c_test.go": gone, "tests/e_test.go": "package e\n" + third, defaultPath: edit("c_test", "e_test")}, false},
	} {
		s := scenario{base: tree{defaultPath: listing(both), "tests/a_test.go": one + other, "tests/c_test.go": third}, head: c.head}
		assert.Equal(t, c.lost, slices.Contains(codes(s.judge(t)), ClassWeakened), name)
		if !c.lost {
			withFix := s.and(theFix).and(tree{defaultPath: c.head[defaultPath] + class("FC-2")})
			withFix.pr.Title = "fix: a"
			r := withFix.judge(t)
			assert.Equal(t, []any{Pass, []string{"FC-2"}}, []any{r.Result, r.Classes}, name)
		}
	}
}

func TestAProofNeedsAChangeToTheMechanism(t *testing.T) {
	for mechanism, want := range map[string][]Code{
		"app/sms.go": {MechanismUnchanged}, "app/old/": {MechanismUnchanged}, "app/push.go": {MechanismUnchanged},
		"app/sms.go, from mail.go": nil, "app/": nil, "the sender": nil,
	} {
		s := fix("Mechanism: " + mechanism).and(tree{"app/push.go": "send(m) // fixed\n"})
		r, err := proving(s, giving([2]findings.CheckResult{fail, pass}))
		require.NoError(t, err)
		assert.ElementsMatch(t, want, codes(r), mechanism)
		assert.Equal(t, want == nil, slices.Contains(r.Undone, "app/mail.go"), mechanism)
	}
}

func TestWhatIsNoFixture(t *testing.T) {
	head := tree{
		"README.md": "see\n", "app/tax.go": "func Tax() {}\n", "tax.py": "def tax():\n    pass\n", "check.py": "assert tax() == 0\n", "check.sh": "false\n",
		"lib.rs": "fn tax() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn small() {\n        tax();\n    }\n}\n",
		"doc.py": "def tax():\n    '''\n    >>> tax()\n    '''\n", "tests/todo_test.go": "func TestA() {}\n// TODO: TestB\n",
	}
	for fixture, want := range map[string]Code{
		"README.md": FixtureMissing, "app/mail.go": FixtureMissing, "app/": FixtureMissing, "app/tax.go::Tax": FixtureMissing, "tax.py": FixtureMissing,
		"lib.rs::tax": FixtureMissing, "tests/todo_test.go::TestB": FixtureMissing,
		"tests/old_test.go, README.md": FixtureUnchanged, "tests/old_test.go, app/mail.go": FixtureUnchanged,
		"check.py": "", "check.sh": "", "lib.rs::small": "", "doc.py::tax": "", "tests/mail_test.go, app/mail.go": "",
	} {
		assert.Equal(t, want, cmp.Or(codes(fix("Mechanism: the sender", "Fixture: "+fixture).and(head).judge(t))...), fixture)
	}
	script := fix("Mechanism: the script", "Fixture: fee.sh")
	script.base, script.head = tree{"fee.sh": "echo 5\n"}, tree{"fee.sh": "echo 0\n", defaultPath: script.head[defaultPath]}
	assert.Equal(t, []Code{FixtureUnchanged}, codes(script.judge(t)), "the only changed code is the fix")
}

func TestDataAloneIsSentToItsTest(t *testing.T) {
	s := fix("Fixture: testdata/a.txt").and(tree{"testdata/a.txt": "5"})
	s.policy.Prove = proof.Policy{{Paths: []string{"*.go"}, Command: []string{"go"}}}
	r, err := proving(s, giving())
	require.NoError(t, err)
	require.Equal(t, []Code{ProofNotRun}, codes(r))
	assert.Contains(t, r.Problems[0].Next, "name both in Fixture")
}

func TestAWholeFileRunsWithoutItsTestsOfTheNewAPI(t *testing.T) {
	const old = "func TestOld(t *T) {\n\tsend(c.key)\n}\n"
	s := fix().and(tree{
		"app/outbox.go": "package app\nfunc (o Outbox) key() {}\n", "tests/mail_test.go": old + "func TestKey(t *T) {\n\to.key()\n}\n",
	})
	s.base, s.policy.Prove = tree{"app/outbox.go": "package app\nfunc (o Outbox) key(n int) {}\n"}, anyRecipe
	in := s.input()
	for i, file := range in.Change.Files {
		in.Change.Files[i] = file.CompareContents(s.base[file.Path], s.head[file.Path])
	}
	for second, want := range map[findings.CheckResult][]Code{fail: nil, pass: {ProofNotRun}} {
		in.Prove = func(request proof.Request) ([]proof.Runs, error) {
			if request.Undo.OtherTests["tests/mail_test.go"] == old {
				return giving([2]findings.CheckResult{second, pass})(request)
			}
			return giving([2]findings.CheckResult{broken, pass})(request)
		}
		r, err := Gate(in)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, codes(r))
	}
}
