package coordinator_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func TestReviewerGaps(t *testing.T) {
	id := defaultFixture().complete(t, coordinator.Input{}).Change.ID
	nit, oldMajor := bug(rated(findings.Minor)), bug(rated(findings.Major), onLine(oldLine), preExisting)
	ok := func(r findings.Reply, found ...findings.Finding) findings.Reply {
		r.Status, r.Findings = findings.OK, found
		return r
	}
	objects, prose := findings.Reply{Stance: findings.Objects}, findings.Reply{Stance: findings.Objects, Unstructured: true}
	holds := findings.Reply{Stance: findings.Objects, Holds: true}
	for name, c := range map[string]struct {
		reply findings.Reply
		want  []string
	}{
		"holds with a major":    {ok(holds, bug(rated(findings.Major))), []string{"reviewer_objects BLOCKER"}},
		"holds for old code":    {ok(holds, bug(onLine(oldLine), preExisting)), []string{"reviewer_objects BLOCKER"}},
		"holds with a blocker":  {ok(holds, nit, bug()), nil},
		"holds with nothing":    {ok(holds), []string{"reviewer_contradictory BLOCKER"}},
		"clean":                 {ok(findings.Reply{}), nil},
		"zero value":            {findings.Reply{}, []string{"reviewer_missing BLOCKER"}},
		"failed":                {findings.Reply{Status: findings.Failed}, []string{"reviewer_failed BLOCKER"}},
		"names the change":      {ok(findings.Reply{Heads: []string{id}}), nil},
		"names the commit":      {ok(findings.Reply{Heads: []string{"C0FFEE0"}}), nil},
		"too short a prefix":    {ok(findings.Reply{Heads: []string{"c0ffee"}}), []string{"reviewer_stale BLOCKER"}},
		"one head of two":       {ok(findings.Reply{Heads: []string{id, "0123456789"}}), nil},
		"another head in prose": {ok(findings.Reply{HeadsInProse: []string{"0123456789"}}), []string{"reviewer_stale BLOCKER"}},
		"objects to nothing":    {ok(objects), []string{"reviewer_contradictory BLOCKER"}},
		"objects with a nit":    {ok(objects, nit), []string{"reviewer_objects MAJOR"}},
		"objects with a major":  {ok(objects, nit, bug(rated(findings.Major))), nil},
		"objects to old code":   {ok(objects, oldMajor), nil},
		"a nit beside old code": {ok(objects, nit, oldMajor), []string{"reviewer_objects MAJOR"}},
		"prose approves":        {ok(findings.Reply{Unstructured: true}), []string{"unstructured_reply MAJOR"}},
		"prose objects":         {ok(prose, bug(rated(findings.Major))), []string{"reviewer_objects BLOCKER", "unstructured_reply MAJOR"}},
		"prose with a blocker":  {ok(prose, nit, bug()), []string{"unstructured_reply MAJOR"}},
		"asked again":           {ok(findings.Reply{Earlier: []findings.Reply{{Status: findings.Empty}}}), nil},
		"after objecting":       {ok(findings.Reply{Earlier: []findings.Reply{objects}}), []string{"attempt_lost MAJOR"}},
		"after a cut":           {ok(findings.Reply{Earlier: []findings.Reply{{Status: findings.Truncated}}}), []string{"attempt_lost MAJOR"}},
		"after a cut blocker":   {ok(findings.Reply{Earlier: []findings.Reply{{Status: findings.Truncated, Lost: findings.LostBlocker}}}), []string{"attempt_lost BLOCKER"}},
		"after broken JSON":     {ok(findings.Reply{Earlier: []findings.Reply{{Status: findings.Malformed, Lost: findings.LostFinding}}}), []string{"attempt_lost MAJOR"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.reply.Reviewer = "a"
			assert.Equal(t, c.want, gapsOf(defaultFixture().decide(t, replies(c.reply, model("calm")))))
		})
	}
}

func TestRoster(t *testing.T) {
	in := replies(model("a"))
	assert.Contains(t, defaultFixture().decide(t, in).Notes[0], "only the named files")

	in.Policy.Reviewers = map[string]coordinator.ReviewerPolicy{"a": {}}
	assert.Empty(t, defaultFixture().decide(t, in).Notes)

	in.Policy.Reviewers["b"] = coordinator.ReviewerPolicy{Optional: true}
	assert.Equal(t, []string{"reviewer_missing MAJOR"}, gapsOf(defaultFixture().decide(t, in)))

	in.Replies, in.Builtin = nil, []findings.Reply{model("guards", bug(rated(findings.Major)))}
	in.Policy.Reviewers["a"] = coordinator.ReviewerPolicy{Optional: true}
	assert.Contains(t, gapsOf(defaultFixture().decide(t, in)), "no_reviewers BLOCKER", "a built-in reviewer fills no place")
}

func TestFindingsOfEveryAttemptCount(t *testing.T) {
	again := model("a", bug(rated(findings.Minor), onLine(oldLine), saying("Unclear name", "fee1 says nothing.")))
	again.Earlier = []findings.Reply{{Status: findings.Malformed, Findings: []findings.Finding{bug()}, CostUSD: 0.25}}
	d := defaultFixture().decide(t, replies(again))
	assert.Equal(t, coordinator.Block, d.Verdict)
	assert.Equal(t, coordinator.Reviewer{Name: "a", Status: findings.OK, Findings: 2, Attempts: 2, CostUSD: 0.25}, d.Reviewers[0])
}

func TestStaleFindingsAreUnverified(t *testing.T) {
	stale := model("a", bug())
	stale.Heads = []string{"0123456789"}
	assert.Equal(t, coordinator.Stale, only(t, defaultFixture().decide(t, replies(stale))).Reason)
}

func TestFilesNotReviewed(t *testing.T) {
	some, rest := listing("a", "./billing/pay.go"), listing("b", "billing/ledger.go", "round.go")
	assert.Empty(t, gapsOf(defaultFixture().decide(t, replies(some, rest))))
	assert.Empty(t, gapsOf(defaultFixture().decide(t, replies(some, model("b")))), "b may have read them")

	namesake := defaultFixture().with("cmd/cli/lib/log.js", "x\n").decide(t, replies(some, rest, listing("c", "cli/lib/log.js")))
	assert.Equal(t, []string{"cmd/cli/lib/log.js"}, namesake.Gaps[0].Files, "another file of that name was read")

	in := replies(some, analyzer("lint"))
	assert.Equal(t, []string{"billing/round.go"}, defaultFixture().decide(t, in).Gaps[0].Files, "a pure rename needs no reading")
	in.Policy.Ignore = coordinator.Globs{"**/{journal,round}.go"}
	assert.Empty(t, gapsOf(defaultFixture().decide(t, in)))
	in.OmittedFromPacket = []string{"billing/pay.go", "billing/round.go"}
	assert.Equal(t, []string{"billing/pay.go"}, defaultFixture().decide(t, in).Gaps[0].Files)
}

func TestTrustPaths(t *testing.T) {
	for path, trusted := range map[string]bool{
		".gavel.yaml": true, ".gavel/rulings.jsonl": true, ".github/workflows/ci.yml": true, ".gitlab-ci.yml": true,
		"CLAUDE.md": true, "web/claude.md": true, "AGENTS.md": true, ".claude/agents/x.md": true, ".claude": true,
		"tests/conftest.py": true, "web/jest.config.mjs": true, ".golangci.yml": true,
		"README.md": false, "docs/claude.md.txt": false, ".github/CODEOWNERS": false, "tests/new_test.py": false, "x.gavel/y": false,
	} {
		d := defaultFixture().with(path, "x\n").decide(t, replies(model("a")))
		assert.Equal(t, trusted, len(d.Gaps) == 1 && d.Verdict == coordinator.Warn, path)
	}

	in := replies(model("a"))
	in.Policy.TrustPaths = coordinator.Globs{"deploy"}
	assert.Empty(t, defaultFixture().with("CLAUDE.md", "x\n").decide(t, in).Gaps, "the list is replaced")
	assert.Equal(t, "deploy/prod.sh", defaultFixture().with("deploy/prod.sh", "x\n").decide(t, in).Gaps[0].Subject)
}

func TestManyTrustPathsAreOneGap(t *testing.T) {
	s := defaultFixture()
	for i := range 30 {
		s = s.with(fmt.Sprintf(".claude/%d.md", i), "x\n")
	}
	d := s.decide(t, replies(model("a")))
	assert.Equal(t, []string{"trust_path_changed MAJOR"}, gapsOf(d))
	assert.Len(t, d.Gaps[0].Files, 30)
}

func TestRemovingATest(t *testing.T) {
	for name, c := range map[string]struct {
		from, to string
		raised   bool
	}{
		"go":            {"pay_test.go", "", true},
		"python":        {"a/test_pay.py", "", true},
		"jest":          {"pay.spec.ts", "", true},
		"java":          {"PayTest.java", "", true},
		"by directory":  {"tests/pay.rs", "", true},
		"not a test":    {"contest.go", "", false},
		"moved":         {"a/pay_test.go", "b/pay_test.go", false},
		"switched off":  {"pay_test.go", "pay_test.go.off", true},
		"hidden inside": {"tests/test_pay.py", "tests/old_pay.py", true},
		"set aside":     {"test_pay.py", "test_pay.py.bak", true},
		"made a text":   {"test_pay.py", "test_pay.txt", true},
		"converted":     {"pay.spec.js", "pay.spec.jsx", false},
		"trusted moves": {"conftest.py", "unused.py", true},
	} {
		s := defaultFixture()
		s.base = maps.Clone(s.base)
		if s.base[c.from] = "x\n"; c.to != "" {
			s.renames[c.from], s.head[c.to] = c.to, "x\n"
		}
		assert.Equal(t, c.raised, len(s.decide(t, replies(model("a"))).Gaps) == 1, name)
	}
}

func TestChecks(t *testing.T) {
	for result, want := range map[findings.CheckResult]coordinator.Verdict{
		findings.CheckPass: coordinator.Allow, findings.CheckFail: coordinator.Block,
		findings.CheckError: coordinator.NotProven, findings.CheckSkip: coordinator.NotProven, "": coordinator.NotProven,
	} {
		in := replies(model("a"))
		in.Policy.Checks, in.Checks = []string{"unit"}, []findings.Check{{Name: "unit", Result: result}}
		d := defaultFixture().decide(t, in)
		assert.Equal(t, want, d.Verdict, result)
		if want == coordinator.Block {
			assert.Equal(t, coordinator.ByCheck, only(t, d).Grounding)
		}
		in.Checks = nil
		assert.Equal(t, []string{"check_not_run BLOCKER"}, gapsOf(defaultFixture().decide(t, in)))
	}
}

func TestATestThatPassedOnARetry(t *testing.T) {
	in := replies(model("a"))
	in.Checks = []findings.Check{{Name: "unit", Result: findings.CheckPass, Flaky: []string{"cart.total"}}}
	d := defaultFixture().decide(t, in)
	assert.Equal(t, coordinator.Warn, d.Verdict)
	assert.Equal(t, []string{"check_flaky MAJOR"}, gapsOf(d))
	assert.Contains(t, d.Gaps[0].Message, "cart.total")
}

func TestSetupGaps(t *testing.T) {
	in := replies(model("a"))
	in.Interrupted, in.UnreadableFiles, in.GuardProblem = true, map[string]string{".gavel.yaml": "line 2"}, "bad pattern"
	assert.Equal(t, []string{"run_interrupted BLOCKER", "config_invalid BLOCKER", "guard_not_run MAJOR"}, gapsOf(defaultFixture().decide(t, in)))
}

func TestOverrideIsForOneChange(t *testing.T) {
	in := defaultFixture().complete(t, replies(model("a", bug())))
	in.Override = &coordinator.Override{Reason: "Outage", By: "on-call", For: in.Change.ID}
	d := coordinator.Decide(in)
	assert.Equal(t, coordinator.Block, d.Verdict)
	assert.Zero(t, d.ExitStatus(coordinator.FailOnWarn))

	d = defaultFixture().edited("fee1", "levy1").decide(t, in)
	assert.Equal(t, 1, d.ExitStatus(""))
	assert.Contains(t, d.Notes[1], "does not apply")
}

func TestExitStatus(t *testing.T) {
	for verdict, want := range map[coordinator.Verdict][3]int{
		coordinator.Allow: {0, 0, 0}, coordinator.Warn: {0, 1, 0}, coordinator.NotProven: {3, 3, 0}, coordinator.Block: {1, 1, 0}, "": {1, 1, 0},
	} {
		got := [3]int{verdict.ExitStatus(""), verdict.ExitStatus(coordinator.FailOnWarn), verdict.ExitStatus(coordinator.FailOnNever)}
		assert.Equal(t, want, got, verdict)
	}
}

func TestDismissingItsGravestFindingsEndsAHold(t *testing.T) {
	major := bug(rated(findings.Major))
	holding := model("a", major)
	holding.Stance, holding.Holds = findings.Objects, true
	in := replies(holding)
	in.Rulings = dismissed(t, defaultFixture(), in)
	assert.Empty(t, gapsOf(defaultFixture().decide(t, in)))

	in.Replies[0].Findings = []findings.Finding{major, bug(rated(findings.Major), onLine(oldLine), saying("Unclear name", "fee1 says nothing."))}
	assert.Equal(t, []string{"reviewer_objects BLOCKER"}, gapsOf(defaultFixture().decide(t, in)))
}
