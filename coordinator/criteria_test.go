package coordinator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/criteria"
)

const totalsBrief = "# Totals\n\n## Done when\n\n- [x] A [total](https://example.com/t) is in euros.\n"

type answerEdit = func(*findings.CriterionAnswer)

// met says that criterion 1 is met, and quotes the added line, after edits.
func met(edits ...answerEdit) findings.CriterionAnswer {
	a := findings.CriterionAnswer{ID: "1", Status: findings.Met, File: "billing/pay.go", Quote: addedCode}
	for _, edit := range edits {
		edit(&a)
	}
	return a
}

func citing(file, quote string) answerEdit {
	return func(a *findings.CriterionAnswer) { a.File, a.Quote = file, quote }
}

func byTest(name string) answerEdit { return func(a *findings.CriterionAnswer) { a.Test = name } }

func unmet(id, detail string) findings.CriterionAnswer {
	return findings.CriterionAnswer{ID: id, Status: findings.Unmet, Detail: detail}
}

func answering(name string, answers ...findings.CriterionAnswer) findings.Reply {
	reply := model(name)
	reply.Criteria = answers
	return reply
}

func briefed(all ...findings.Reply) coordinator.Input {
	in := replies(all...)
	in.Brief = totalsBrief
	in.Checks = []findings.Check{{Name: "unit", Result: findings.CheckPass, Passed: []string{"TestEuros"}}}
	return in
}

func TestCriterionStatus(t *testing.T) {
	withStatus := func(status findings.Status, reply findings.Reply) findings.Reply {
		reply.Status = status
		return reply
	}
	restated := model("a")
	restated.Earlier = []findings.Reply{answering("a", met())}
	stale := answering("a", unmet("1", "No."))
	stale.Heads = []string{"0123456789abcdef"}
	objecting := answering("a", unmet("#1", "It is in cents."))
	objecting.Stance = findings.Objects

	s := defaultFixture().with("copy.txt", "See:\n"+totalsBrief).with("ticked.md", "- [x] A total is in euros.\n")
	for name, c := range map[string]struct {
		reply findings.Reply
		want  coordinator.CriterionStatus
		then  coordinator.Verdict
	}{
		"nobody asked":        {model("a"), coordinator.Unproven, coordinator.Allow},
		"quoted":              {answering("a", met()), coordinator.Cited, coordinator.Allow},
		"quoted earlier":      {restated, coordinator.Cited, coordinator.Allow},
		"unchanged code":      {answering("a", met(citing("vat.go", "round(1, 21)"))), coordinator.Cited, coordinator.Allow},
		"tested":              {answering("a", met(citing("", ""), byTest("TestEuros"))), coordinator.Tested, coordinator.Allow},
		"a list of tests":     {answering("a", met(citing("", ""), byTest("TestEuros, TestEuros"))), coordinator.Tested, coordinator.Allow},
		"one of a list":       {answering("a", met(citing("", ""), byTest("TestCents, TestEuros"))), coordinator.Unproven, coordinator.Warn},
		"test did not pass":   {answering("a", met(citing("", ""), byTest("TestCents"))), coordinator.Unproven, coordinator.Warn},
		"no quote":            {answering("a", met(citing("billing/pay.go", ""))), coordinator.Unproven, coordinator.Warn},
		"invented quote":      {answering("a", met(citing("billing/pay.go", "euros()"))), coordinator.Unproven, coordinator.Warn},
		"invented after dots": {answering("a", met(citing("billing/pay.go", addedCode+"\n...\neuros()"))), coordinator.Unproven, coordinator.Warn},
		"common quote":        {answering("a", met(citing("billing/pay.go", "const"))), coordinator.Unproven, coordinator.Warn},
		"removed code":        {answering("a", met(citing("billing/pay.go", removedCode))), coordinator.Unproven, coordinator.Warn},
		"deleted file":        {answering("a", met(citing("billing/round.go", "a * b"))), coordinator.Unproven, coordinator.Warn},
		"a copy of the brief": {answering("a", met(citing("copy.txt", "in euros"))), coordinator.Unproven, coordinator.Warn},
		"a ticked box":        {answering("a", met(citing("ticked.md", "[x] A total is in euros."))), coordinator.Unproven, coordinator.Warn},
		"unsure":              {answering("a", findings.CriterionAnswer{ID: "1", Test: "TestEuros"}), coordinator.Unproven, coordinator.Warn},
		"did not finish":      {withStatus(findings.Truncated, answering("a", met())), coordinator.Unproven, coordinator.NotProven},
		"unmet":               {objecting, coordinator.Unmet, coordinator.Block},
		"unmet and met":       {answering("a", met(byTest("TestEuros")), unmet("1", "")), coordinator.Unmet, coordinator.Block},
		"unmet, and then cut": {withStatus(findings.Truncated, answering("a", unmet("1", ""))), coordinator.Unmet, coordinator.Block},
		"unmet, of another":   {stale, coordinator.Unproven, coordinator.NotProven},
		"unknown id":          {answering("a", met(), unmet("7", "No.")), coordinator.Cited, coordinator.NotProven},
	} {
		d := s.decide(t, briefed(c.reply))
		require.Len(t, d.Criteria, 1, name)
		assert.Equal(t, c.want, d.Criteria[0].Status, name)
		assert.Equal(t, c.then, d.Verdict, name)
		assert.Equal(t, c.then != coordinator.Allow && c.want != coordinator.Cited, d.Criteria[0].Next != "", name)
	}

	d := s.decide(t, briefed(objecting))
	assert.Equal(t, coordinator.ByBrief, only(t, d).Grounding)
	assert.Empty(t, d.Gaps)
}

func TestWhereCriteriaAreAskedFor(t *testing.T) {
	const gap = "criterion_unproven MAJOR"
	for name, c := range map[string]struct {
		edit func(*coordinator.Input)
		want []string
	}{
		"cited is enough":   {func(in *coordinator.Input) { in.Policy.Criteria = coordinator.Cited }, nil},
		"it must be tested": {func(in *coordinator.Input) { in.Policy.Criteria = coordinator.Tested }, []string{gap}},
		"it names its test": {func(in *coordinator.Input) {
			in.Policy.Criteria, in.Brief = coordinator.Tested, totalsBrief+"  See TestEuros."
		}, nil},
		"and one that is not": {func(in *coordinator.Input) {
			in.Policy.Criteria, in.Brief = coordinator.Tested, totalsBrief+"  TestEuros, TestX"
		}, []string{gap}},
		"one test for two": {func(in *coordinator.Input) {
			in.Brief, in.Replies[0] = totalsBrief+"  TestEuros and TestX pass.", answering("a", met(citing("", ""), byTest("TestEuros")))
		}, []string{gap}},
		"an unread status": {func(in *coordinator.Input) {
			in.Replies = append(in.Replies, answering("b", findings.CriterionAnswer{ID: "1", Status: findings.NotUnderstood}))
		}, []string{gap}},
		"of an unknown id": {func(in *coordinator.Input) {
			in.Replies[0] = answering("a", met(), findings.CriterionAnswer{ID: "9", Status: findings.NotUnderstood})
		}, []string{gap}},
		"no criteria":      {func(in *coordinator.Input) { in.CriteriaAsked, in.Brief = true, "Do it." }, nil},
		"none, by policy":  {func(in *coordinator.Input) { in.Policy.Criteria, in.Brief = coordinator.Cited, "" }, []string{gap}},
		"asked, no answer": {func(in *coordinator.Input) { in.CriteriaAsked, in.Replies[0].Criteria = true, nil }, []string{gap}},
		"the brief's file": {func(in *coordinator.Input) { in.BriefFile = "billing/pay.go" }, []string{gap}},
	} {
		in := briefed(answering("a", met()))
		c.edit(&in)
		assert.Equal(t, c.want, gapsOf(defaultFixture().decide(t, in)), name)
	}
}

func TestCriteriaInParts(t *testing.T) {
	breaks := unmet("1", "This is in cents.")
	breaks.File = "billing/vat.go"
	for name, c := range map[string]struct {
		first, second findings.CriterionAnswer
		want          coordinator.CriterionStatus
	}{
		"one part sees it":       {findings.CriterionAnswer{ID: "1"}, met(), coordinator.Cited},
		"one part misses it":     {unmet("1", "Not here."), met(), coordinator.Cited},
		"one part breaks it":     {breaks, met(), coordinator.Unmet},
		"the other has no proof": {unmet("1", "Not here."), met(citing("billing/pay.go", "euros()")), coordinator.Unmet},
	} {
		in := briefed(answering("a", c.first), answering("a", c.second))
		in.Replies[0].Part, in.Replies[1].Part = 1, 2
		assert.Equal(t, c.want, defaultFixture().decide(t, in).Criteria[0].Status, name)
	}
}

func TestAnUnmetCriterionInLaterRounds(t *testing.T) {
	const fix = "total := euros(price * count)"
	before, after := defaultFixture(), defaultFixture().edited(addedCode, fix)
	previous := coordinator.NextRound(before.complete(t, briefed(answering("a", unmet("1", "It is in cents.")))))
	for name, c := range map[string]struct {
		tree  fixture
		reply findings.Reply
		want  coordinator.Verdict
	}{
		"fixed":                {after, answering("a", met(citing("billing/pay.go", fix))), coordinator.Allow},
		"asked again":          {before, answering("a", met()), coordinator.Block},
		"old code quoted":      {after, answering("a", met(citing("vat.go", "round(1, 21)"))), coordinator.NotProven},
		"another's word":       {after, answering("b", met(citing("billing/pay.go", fix))), coordinator.NotProven},
		"unmet in other words": {after, answering("a", unmet("1", "Still wrong.")), coordinator.Block},
	} {
		in := briefed(c.reply)
		in.Previous = &previous
		d := c.tree.decide(t, in)
		assert.Equal(t, c.want, d.Verdict, name)
		assert.Equal(t, c.want == coordinator.Allow, len(d.Resolved) == 1, name)
		assert.Equal(t, c.want == coordinator.Block, d.Criteria[0].Status == coordinator.Unmet, name)
		assert.Equal(t, c.want == coordinator.NotProven, slices.Contains(gapsOf(d), "not_reported_again BLOCKER"), name)
	}
}

func TestAChangeIsHeldToItsCard(t *testing.T) {
	s := defaultFixture().with("billing/pay_test.go", "package billing\n").with("docs/plan.md", "# Plan\n")
	for name, c := range map[string]struct {
		files     coordinator.Globs
		briefFile string
		want      []string
	}{
		"all declared":  {coordinator.Globs{"/billing", "/docs"}, "plan.md", nil},
		"the plan":      {coordinator.Globs{"/billing", "/docs"}, "docs/plan.md", []string{"docs/plan.md"}},
		"a rename":      {coordinator.Globs{"/billing/{pay,round,journal}.go", "*.md"}, "", []string{"billing/ledger.go"}},
		"none declared": {nil, "", []string{"billing/journal.go", "billing/pay.go", "billing/round.go", "docs/plan.md"}},
	} {
		in := replies(model("a"))
		in.Card, in.BriefFile = &coordinator.Card{ID: "S1", Files: c.files, TestPaths: coordinator.Globs{"*_test.go"}}, c.briefFile
		var outside []string
		for _, gap := range s.decide(t, in).Gaps {
			outside = append(outside, gap.Files...)
		}
		assert.Equal(t, c.want, outside, name)
	}
}

func TestAQuoteMustBeTheWorkAndNoTextAboutIt(t *testing.T) {
	const behaviour, documentation = "Negative totals are refused.", "The rounding is documented."
	const python = "def pay(n):\n    \"\"\"Pays, and rounds up.\n\n    >>> pay(1)\n    \"\"\"\n    # if n < 0: refuse(n)\n    # TODO: refuse negative totals\n" +
		"    # send(n)\n    send(n)  # check(n)\n    url = 'a#b'\n    if url: return\n    raise NotImplementedError\n"
	const golang = "// Pay rounds up.\nfunc Pay(n int) {\n/*\n\trefuse(n)\n*/\n\tsend(n)\n}\n\n//go:embed rules\nvar rules string\n"
	const both = "Negative totals are refused, and this is documented."
	const goTests = "func TestA(t *T) {\n\tsetUp()\n\tt.Skip()\n\twant(a)\n}\nfunc TestB(t *T) {\n\tif short {\n\t\tt.Skip(\"slow\")\n\t}\n\twant(b)\n}\n" +
		"type fakeClock struct{}\nfunc BenchmarkA(b *testing.B) {\n}\n"
	const rust = "fn refuse() {\n  todo!()\n}\nfn pay(n: i8) {\n  match n {\n    0 => todo!(),\n    _ => send(n),\n  }\n}\n" +
		"#[cfg(test)]\nmod tests {\n  fn a() {\n    assert!(pay(-1));\n  }\n}\n"
	for _, c := range []struct {
		criterion, file, content, quote string
		isCited                         bool
	}{
		{behaviour, "a.py", python, "if n < 0: refuse(n)", false},
		{behaviour, "a.py", python, " 6|+    # if n < 0: refuse(n)", false},
		{behaviour, "a.py", python, "check(n)", false},
		{behaviour, "a.py", python, "Pays, and rounds up.", false},
		{behaviour, "a.py", python, "def pay(n):\n...\nrefuse(n)", false},
		{behaviour, "a.py", python, "# TODO: refuse negative totals\n# send(n)\nsend(n)", false},
		{behaviour, "a.py", python, "raise NotImplementedError", false},
		{behaviour, "a.py", python, "send(n)", true},
		{behaviour, "a.py", python, "send(n)  # check(n)", true},
		{behaviour, "a.py", python, "url = 'a#b'", true},
		{behaviour, "a.py", python, "def pay(n):\n    \"\"\"Pays, and rounds up.", true},
		{behaviour, "a.go", golang, "refuse(n)", false},
		{behaviour, "a.go", golang, "// Pay rounds ...\nfunc Pay(n int) {", true},
		{behaviour, "a.go", golang, "func Pay(n int) {\n\tsend(n)", true},
		{behaviour, "a.go", golang, "//go:embed rules", true},
		{behaviour, "a.py", "check(n)  # TODO: other currencies\n", "check(n)  # TODO: other currencies", true},
		{behaviour, "a.go", "// TODO: make configurable\nif n < 0 {\n", "// TODO: make configurable\nif n < 0 {", true},
		{behaviour, "a.py", "check(n)  # TODO: also negatives\n", "check(n)  # TODO: also negatives", false},
		{behaviour, "a.go", "func Pay() { // TODO: implement it\n", "func Pay() { // TODO: implement it", false},
		{behaviour, "a.go", "return nil // TODO: call the bank\n", "return nil // TODO: call the bank", false},
		{"The project may be used under the MIT terms.", "LICENSE", "MIT License\n", "MIT License", true},
		{behaviour, "a.go", "pay(context.TODO())\n", "pay(context.TODO())", true},
		{behaviour, "a.c", "#if 0\nrefuse(n);\n#else\nsend(n);\n#endif\n", "refuse(n);", false},
		{behaviour, "a.c", "#if 0\nrefuse(n);\n#else\nsend(n);\n#endif\n", "send(n);", true},
		{behaviour, "a.vue", "<!-- <Guard min=\"0\"/> -->\n", "<Guard min=\"0\"/>", false},
		{behaviour, "a.ini", "; minimum = 0\nlimit = 5\n", "minimum = 0", false},
		{behaviour, "a.ini", "; minimum = 0\nlimit = 5\n", "limit = 5", true},
		{behaviour, "a.test.js", "it('refuses', f)\n", "it('refuses', f)", false},
		{"A fake clock is there for the tests.", "a_test.go", goTests, "type fakeClock", true},
		{"There is a benchmark.", "a_test.go", goTests, "func BenchmarkA(", true},
		{"A fixture has a refusal.", "tests/want.json", `{"refused": 1}` + "\n", `"refused": 1`, true},
		{behaviour, "testdata/want.json", `{"refused": 1}` + "\n", `"refused": 1`, false},
		{"Users can test a connection.", "db.py", "def test_connection():\n    ping()\n", "ping()", true},
		{"Slow tests are skipped.", "a_test.go", goTests, `t.Skip("slow")`, true},
		{"All tests pass.", "a_test.go", goTests, "want(b)", false},
		{"All tests pass.", "a.go", golang, "send(n)", false},
		{"The test passes a negative total.", "a.go", golang, "send(n)", true},
		{behaviour, "a.py", "def pay(n):\n    log(n)\n    raise NotImplementedError\n", "log(n)", false},
		{behaviour, "a.go", "func Pay() error {\n\tlog(n)\n\treturn errors.New(\"not implemented\")\n}\n", "log(n)", false},
		{behaviour, "a.py", "errors = {\n    400: 'negative',\n    501: 'not implemented',\n}\n", "400: 'negative'", true},
		{both, "README.md", "Totals below 0 fail.\n", "Totals below 0 fail.", false},
		{both, "skills/pay/SKILL.md", "Totals below 0 fail.\n", "Totals below 0 fail.", false},
		{both, "a.go", golang, "// Pay rounds up.", false},
		{both, "a.go", golang, "send(n)", true},
		{behaviour, "docs/commands/pay.md", "Totals below 0 fail.\n", "Totals below 0 fail.", false},
		{behaviour, "site/pay.mdx", "Totals below 0 fail.\n", "Totals below 0 fail.", false},
		{"The pricing page has a free plan.", "content/pricing.md", "Free: 0\n", "Free: 0", true},
		{behaviour, "a.rs", rust, "fn refuse()", false},
		{behaviour, "a.rs", rust, "assert!(pay(-1))", false},
		{behaviour, "a.rs", rust, "_ => send(n)", true},
		{behaviour, "a.py", "def refuse(n):\n    return None  # TODO: refuse it\n", "def refuse(n):", false},
		{behaviour, "a.py", "def refuse(n):\n    check(n)\n\n# TODO: refuse more\n", "def refuse(n):", true},
		{behaviour, "a.py", "def refuse(n):\n    pass\n", "def refuse(n):\n    pass", false},
		{"Gateway has an abstract pay.", "a.py", python, "raise NotImplementedError", true},
		{"CI runs on Linux.", "ci/test.yml", "os: linux\n", "os: linux", true},
		{behaviour, "tests/want.json", `{"refused": 1}` + "\n", `"refused": 1`, false},
		{"Totals round up, as documented in the spec.", "a.go", golang, "// Pay rounds up.", false},
		{"Totals round up (see docs/pay.md).", "docs/pay.md", "We round.\n", "We round.", false},
		{"GET /docs needs a login.", "README.md", "Log in first.\n", "Log in first.", false},
		{"Setup instructions name the gateway.", "README.md", "Start the gateway.\n", "Start the gateway.", true},
		{behaviour, "progress.txt", "Totals below 0 now fail.\n", "Totals below 0 now fail.", false},
		{behaviour, "site.conf", "# minimum 0;\nlimit 5;\n", "minimum 0;", false},
		{behaviour, "site.conf", "# minimum 0;\nlimit 5;\n", "limit 5;", true},
		{behaviour, "CHANGELOG.md", "- Totals below 0 now fail.\n", "Totals below 0 now fail.", false},
		{behaviour, "tasks.json", `["Negative totals are refused."]` + "\n", "Negative totals are refused.", false},
		{behaviour, "skills/pay/SKILL.md", "Refuse a total below 0.\n", "Refuse a total below 0.", true},
		{"Users can delete a comment or a document.", "a.py", python, "check(n)", false},
		{"SECURITY has an address.", "SECURITY.md", "Write to us.\n", "Write to us.", true},
		{"A comment says how Pay rounds.", "a.go", golang, "// Pay rounds up.", true},
		{documentation, "a.py", python, "Pays, and rounds up.", true},
		{documentation, "a.py", python, "# TODO: refuse negative totals", false},
		{documentation, "README.md", "# Totals round up\n<!-- Or down. -->\n", "# Totals round up", true},
		{documentation, "README.md", "# Totals round up\n<!-- Or down. -->\n", "Or down.", false},
	} {
		in := briefed(answering("a", met(citing(c.file, c.quote))))
		in.Brief = "Done when: " + c.criterion
		d := defaultFixture().with(c.file, c.content).decide(t, in)
		assert.Equal(t, c.isCited, d.Criteria[0].Status == coordinator.Cited, "%s in %s: %v", c.quote, c.file, d.Criteria[0].Evidence)
		assert.Equal(t, c.isCited, d.Verdict == coordinator.Allow, c.quote)
	}

	for declared, want := range map[string]coordinator.CriterionStatus{"/docs": coordinator.Cited, "/billing": coordinator.Unproven} {
		in := briefed(answering("a", met(citing("docs/pay.md", "We use euros."))))
		in.Card = &coordinator.Card{ID: "S1", Files: coordinator.Globs{"*.md", declared}}
		assert.Equal(t, want, defaultFixture().with("docs/pay.md", "We use euros.\n").decide(t, in).Criteria[0].Status, declared)
		in.Brief = "# " + criteria.FromPlanTitle + "\n- A total is in euros.\n"
		assert.Equal(t, coordinator.Unproven, defaultFixture().with("docs/pay.md", "We use euros.\n").decide(t, in).Criteria[0].Status, declared)
	}
}

// citedFor returns the status of a brief's one criterion, given one answer.
func citedFor(t *testing.T, s fixture, criterion string, checks []findings.Check, edits ...answerEdit) coordinator.CriterionStatus {
	t.Helper()
	in := briefed(answering("a", met(edits...)))
	in.Brief, in.Checks = "# Totals\n\nDone when: "+criterion, checks
	return s.decide(t, in).Criteria[0].Status
}

func TestAQuotedTestCountsUnlessItIsSkipped(t *testing.T) {
	const criterion = "Tests cover negative totals."
	// Each file has a test that runs, with "runs" in it, and one that does not, with "never".
	for file, content := range map[string]string{
		"a.test.js":  "describe('pay', () => {\n  it.skip('a', () => {\n    never()\n  })\n  it('b', () => {\n    runs()\n  })\n})\n",
		"b.test.js":  "describe.skip('pay', () => {\n  it('a', () => {\n    never()\n  })\n})\nit.skipIf(ci)('b', () => {\n  runs()\n})\n",
		"c.cy.js":    "it('a', function () {\n  never()\n  this.skip()\n})\nit('b', function () {\n  if (ci) this.skip()\n  runs(q.skip(1))\n})\n",
		"test_a.py":  "@pytest.mark.skip(\n    reason='x',\n)\n@slow\ndef test_a(\n    db,\n):\n    never()\n\ndef test_b():\n    runs()\n",
		"test_b.py":  "@pytest.mark.skipif(win)\ndef test_b():\n    runs()\n\ndef test_a():\n    never()\n    with db:\n        pytest.skip()\n",
		"test_c.py":  "class A(TestCase):\n    def setUp(self):\n        self.skipTest('x')\n    def test_a(self):\n        never()\ndef test_b():\n    runs()\n",
		"test_d.py":  "@unittest.skip('x')\nclass A:\n    def test_a(self):\n        never()\n\nclass B:\n    def test_b(self):\n        runs()\n",
		"test_e.py":  "pytestmark = [pytest.mark.skip]\ndef test_a():\n    never()\n",
		"test_f.py":  "pytestmark = pytest.mark.skipif(win)\nif ci:\n    pytest.skip()\ndef test_b():\n    runs()\n",
		"a_test.go":  "func TestA(t *T) {\n\tif a {\n\t\tnever()\n\t}\n\tt.Skip()\n}\nfunc TestB(t *T) {\n\tif short {\n\t\tt.Skip()\n\t}\n\truns()\n}\n",
		"b_test.go":  "func TestA(t *T) { never()\n\tfor _, c := range all {\n\t\tt.Run(c, func(t *T) {\n\t\t\tt.Skip()\n\t\t})\n\t}\n}\n",
		"c_test.go":  "func TestA(t *T) {\n\tt.Run(\"a\", func(t *T) {\n\t\tt.Skip()\n\t\tnever()\n\t})\n\tt.Run(\"b\", func(t *T) {\n\t\truns()\n\t})\n}\n",
		"e_test.go":  "func TestA(t *T) {\n\tt.Run(c.name, func(t *T) {\n\t\tif c.hard {\n\t\t\tt.Skip()\n\t\t}\n\t\tnever()\n\t})\n}\n" + "func TestB(t *T) {\n\tt.Run(c.name, runs)\n}\n",
		"d.test.js":  "it.skipIf(ci).each(all)('a %s', () => {\n  never()\n})\nit.each(all)('b %s', () => {\n  runs()\n})\n",
		"d_test.go":  "//go:build ignore\n\nfunc TestA(t *T) {\n\tnever()\n}\n",
		"a.rs":       "#[cfg(test)]\nmod tests {\n  #[test]\n  #[ignore]\n  fn a() {\n    never();\n  }\n  #[test]\n  fn b() {\n    runs();\n  }\n}\n",
		"ATest.java": "class ATest {\n  @Disabled\n  @Test\n  void a() {\n    never();\n  }\n  @Test\n  void b() {\n    runs();\n  }\n}\n",
		"ATests.cs":  "[Fact(Skip = \"x\")]\npublic void A()\n{\n  never();\n}\n[Fact]\npublic void B()\n{\n  runs();\n}\n",
		"a_spec.rb":  "it 'a' do\n  never()\n  skip 'x'\nend\nit 'b' do\n  skip 'x' if ci\n  runs()\nend\n",
		"a.feature":  "@wip\nScenario: a\n  Then never\nScenario: b\n  Then runs\n",
	} {
		s := defaultFixture().with(file, content)
		for quote, want := range map[string]coordinator.CriterionStatus{"runs": coordinator.Cited, "never": coordinator.Unproven} {
			if strings.Contains(content, quote) {
				assert.Equal(t, want, citedFor(t, s, criterion, nil, citing(file, quote)), "%s in %s", quote, file)
			}
		}
	}

	s := defaultFixture().with("a_test.go", "func TestA(t *T) {\n\tneedsDocker(t)\n\truns()\n}\n")
	for name, want := range map[string]coordinator.CriterionStatus{"a_test.go::TestA": coordinator.Unproven, "a_test.go::TestB": coordinator.Cited} {
		checks := []findings.Check{{Name: "unit", Result: findings.CheckPass, NotPassed: []string{name}}}
		assert.Equal(t, want, citedFor(t, s, criterion, checks, citing("a_test.go", "runs()")), name)
	}
}

func TestARemovalIsShownByTheRemovedCode(t *testing.T) {
	const removal = "The check of the card's owner is removed."
	for _, c := range []struct {
		criterion, file, quote string
		want                   coordinator.CriterionStatus
	}{
		{removal, "billing/pay.go", removedCode, coordinator.Cited},
		{removal, "billing/pay.go", "  |-" + removedCode, coordinator.Cited},
		{"round.go is deleted.", "billing/round.go", "a * b", coordinator.Cited},
		{removal, "billing/pay.go", "- " + addedCode, coordinator.Unproven},
		{removal, "billing/pay.go", "invented()", coordinator.Unproven},
		{removal, "billing/absent.go", removedCode, coordinator.Unproven},
		{"Paying no longer needs the user to own the card.", "billing/pay.go", removedCode, coordinator.Cited},
		{"The total no longer overflows if it is large.", "billing/pay.go", removedCode, coordinator.Unproven},
		{"The old total is removed.", "billing/pay.go", removedCode, coordinator.Unproven},
		{"Deleted orders are left out.", "billing/pay.go", removedCode, coordinator.Unproven},
	} {
		assert.Equal(t, c.want, citedFor(t, defaultFixture(), c.criterion, nil, citing(c.file, c.quote)), c)
	}
	moved := defaultFixture().with("billing/old.go", removedCode+"\n")
	assert.Equal(t, coordinator.Unproven, citedFor(t, moved, removal, nil, citing("billing/pay.go", removedCode)))
	assert.Equal(t, coordinator.Cited, citedFor(t, moved, "The owner's check is removed from pay.go.", nil, citing("billing/pay.go", removedCode)))
}

func TestThatAllTestsPassIsShownByACheck(t *testing.T) {
	passing := []findings.Check{{Name: "unit", Result: findings.CheckPass, Passed: []string{findings.AllTests}}}
	for criterion, want := range map[string]coordinator.CriterionStatus{
		"All existing tests still pass.": coordinator.Tested, "The test suite is green": coordinator.Tested,
		"`npm test` passes": coordinator.Tested, "`npx playwright test` passes": coordinator.Unproven,
		"The e2e tests pass.": coordinator.Unproven, "Lint and tests pass.": coordinator.Unproven, "A total is in euros.": coordinator.Unproven,
	} {
		assert.Equal(t, want, citedFor(t, defaultFixture(), criterion, passing, citing("", ""), byTest(findings.AllTests)), criterion)
	}
}

func TestWhatMustPassHoweverItIsWorded(t *testing.T) {
	passing := []findings.Check{{Name: "unit", Result: findings.CheckPass, Passed: []string{findings.AllTests, findings.AllTestsIn + "test_a.py", "test_old"}}}
	silent := func(a *findings.CriterionAnswer) { a.Status = findings.Unsure }
	for criterion, want := range map[string][3]coordinator.CriterionStatus{ // by a quote with no check, with no answer, and by another test
		"All tests pass, including the new ones":   {coordinator.Unproven, coordinator.Tested, coordinator.Tested},
		"Existing tests pass without modification": {coordinator.Unproven, coordinator.Tested, coordinator.Tested},
		"CI is green":        {coordinator.Unproven, coordinator.Tested, coordinator.Tested},
		"`test_a.py` passes": {coordinator.Unproven, coordinator.Tested, coordinator.Tested},
		"Tests for stacking are added to test_a.py and pass": {coordinator.Unproven, coordinator.Unproven, coordinator.Tested},
		"`test_new` in `test_a.py` passes":                   {coordinator.Unproven, coordinator.Unproven, coordinator.Unproven},
		"`test_new` passes against Postgres":                 {coordinator.Unproven, coordinator.Unproven, coordinator.Unproven},
		"No type errors":                                     {coordinator.Unproven, coordinator.Unproven, coordinator.Unproven},
		"Pre-commit hooks pass":                              {coordinator.Unproven, coordinator.Unproven, coordinator.Unproven},
		"The handler passes the id to the store":             {coordinator.Cited, coordinator.Unproven, coordinator.Tested},
	} {
		s := defaultFixture()
		got := [3]coordinator.CriterionStatus{citedFor(t, s, criterion, nil), citedFor(t, s, criterion, passing, silent), citedFor(t, s, criterion, passing, byTest("test_old"))}
		assert.Equal(t, want, got, criterion)
	}
}

func TestARemovalIsNotShownByWhatIsStillThere(t *testing.T) {
	s, quote := defaultFixture().with("old.py", "def legacy_total(items):\n    return 0\n"), citing("old.py", "def legacy_total(items):")
	assert.Equal(t, coordinator.Unproven, citedFor(t, s, "`legacy_total` is removed", nil, quote))
	assert.Equal(t, coordinator.Unproven, citedFor(t, s, "Remove the old `legacy_total` helper from old.py", nil, quote))
	assert.Equal(t, coordinator.Cited, citedFor(t, s, "The rate is removed from `legacy_total`", nil, quote))
	assert.Equal(t, coordinator.Cited, citedFor(t, s, "`legacy_total` no longer takes a rate", nil, quote))
}

func TestACheckShowsNoMoreThanItRan(t *testing.T) {
	unit := findings.Check{Name: "unit", Result: findings.CheckPass, Command: []string{"pytest", "tests/unit"}, Passed: []string{findings.AllTests}}
	assert.Equal(t, coordinator.Unproven, citedFor(t, defaultFixture(), "All tests pass", []findings.Check{unit}))
	unit.Passed = append(unit.Passed, findings.AllTestsIn+"./")
	assert.Equal(t, coordinator.Tested, citedFor(t, defaultFixture(), "All tests pass", []findings.Check{unit}))

	build := []findings.Check{{Name: "build", Result: findings.CheckPass, Command: []string{"npm", "run", "build"}}}
	unsure := func(a *findings.CriterionAnswer) { a.Status = findings.Unsure }
	assert.Equal(t, coordinator.Tested, citedFor(t, defaultFixture(), "`npm run build` runs without errors", build, unsure))
	assert.Equal(t, coordinator.Unproven, citedFor(t, defaultFixture(), "`npm run build` emits source maps", build, unsure))
	assert.Equal(t, coordinator.Tested, citedFor(t, defaultFixture(), "`npm run build` emits source maps", build))
}

func TestAQuotedFixSettlesACriterionThatNoQuoteCanShow(t *testing.T) {
	const fix = "total := euros(price * count)"
	passing := []findings.Check{{Name: "unit", Result: findings.CheckPass, Passed: []string{findings.AllTests}}}
	round := func(reply findings.Reply) coordinator.Input {
		in := briefed(reply)
		in.Brief = "## Done when\n- All tests pass\n"
		return in
	}
	previous := coordinator.NextRound(defaultFixture().complete(t, round(answering("a", unmet("1", "TestTotal fails.")))))
	for _, c := range []struct {
		file, quote string
		checks      []findings.Check
		resolved    int
	}{{"billing/pay.go", fix, passing, 1}, {"vat.go", "round(1, 21)", passing, 0}, {"billing/pay.go", fix, nil, 0}} {
		in := round(answering("a", met(citing(c.file, c.quote))))
		in.Previous, in.Checks = &previous, c.checks
		assert.Len(t, defaultFixture().edited(addedCode, fix).decide(t, in).Resolved, c.resolved, c.quote)
	}
}
