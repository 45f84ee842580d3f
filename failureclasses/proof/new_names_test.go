package proof_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

type files = map[string]string

// newNameIn returns the name of the fix to which the failure of the test "small" in a file is put down.
func newNameIn(t *testing.T, before, edits files, file, output string) string {
	t.Helper()
	return judgeFailure(t, before, edits, file, output).Name
}

// judgeFailure judges that failure. Each control that it is given does not build.
func judgeFailure(t *testing.T, before, edits files, file, output string, controls ...proof.Control) proof.Judgement {
	t.Helper()
	fix := fixOf(before, edits, proof.Test{Path: file})
	head := maps.Clone(before)
	maps.Copy(head, edits)
	fix.Head = treeOf(head)
	undo, err := fix.Undo()
	require.NoError(t, err)
	undo.OtherTests, err = fix.WithoutOtherTests(undo)
	require.NoError(t, err)
	job := proof.Job{Test: proof.Test{Path: file}, Files: files{file: head[file]}}
	names, err := fix.NewNames(undo, []proof.Job{job})
	require.NoError(t, err)
	red := run("-a")
	red.Cases[0].OwnName, red.Cases[0].Output, red.Cases[0].Trace = "small", output, output
	if file == "test_fee.py" {
		red.Cases[0].OwnName = "test_small"
	}
	broken := proof.Run{Check: findings.Check{Result: findings.CheckError}}
	return proof.Runs{Without: red, WithoutAgain: red, With: run("+a"), Controls: []proof.Run{broken}}.Judge(job, names, controls)
}

func TestAFailureThatSaysANewNameIsMissing(t *testing.T) {
	const before = "// noop is to come\nfunction round() {}\nlist.map(callback, os)\n"
	const after = before + "exports.noop = 1; exports.round = round; import os; text.strip(); if (callback && list.map) strict\n"
	for output, want := range map[string]string{
		"TypeError: fee.noop is not a function":                       "noop",
		"(0 , __vi_import_0__.noop) is not a function":                "noop",
		"TypeError: fee.round is not a function":                      "round",
		"AttributeError: module 'fee' has no attribute 'noop'":        "noop",
		"NameError: name 'noop' is not defined":                       "noop",
		"TypeError: of() got an unexpected keyword argument 'strict'": "strict",
		"TypeError: list.map is not a function":                       "",
		"TypeError: callback is not a function":                       "",
		"NameError: name 'os' is not defined":                         "",
		"AttributeError: 'NoneType' object has no attribute 'strip'":  "",
		"TypeError: fee.other is not a function":                      "",
		"noop: got 5, want 0":                                         "",
	} {
		assert.Equal(t, want, newNameIn(t, files{"fee.js": before}, files{"fee.js": after, "a.test.js": ""}, "a.test.js", output), output)
	}
}

func TestAScriptsTestThatUsesANewName(t *testing.T) {
	before := files{
		"fee.js":    "export const fee = (n, o) => ({total: 0})\nconst floor = 1\nexport class Cart {\n  constructor(a) {}\n}\n",
		"tax.js":    "export const tax = () => ({kind: 1})\n",
		"README.md": "Pass `cents` for small amounts.\n",
	}
	const after = "export const fee = (n, o, fast) => {\n  const value = n.trim() === 'inf' || o.exact || o.cents || process.env.EXACT\n" +
		"  mkdir(n, {recursive: true})\n  return {total: 5, rate: 10, kind: 2, value}\n}\n" +
		"export function safe() {}\nexport {\n  floor,\n}\nexport class Cart {\n  constructor(a, b) {}\n}\n"
	const (
		header  = "import {fee, safe, Cart} from './fee'\nimport * as all from './fee'\n"
		others  = "it('other', () => fee(1).rate)\nfunction unused() { return fee(1).rate }\nfunction local() { return quote(1) }\n"
		helpers = "const OPTIONS = {exact: true}\nfunction quote(n) {\n  return fee(n, OPTIONS)\n}\nfunction plain(n) { return fee(n) }\nexport {quote, plain}\n"
	)
	for name, c := range map[string]struct{ code, output, want string }{
		"a field":                          {"ok(fee(1).rate > 1)", "false", "rate"},
		"a field that is taken apart":      {"const {value} = fee(1)", "false", "value"},
		"a field in a string":              {"equal(`${fee(1).rate}%`, '10%')", "", "rate"},
		"a field of the expected value":    {"deepEqual(fee(1), {total: 0, rate: 10})", "", "rate"},
		"a field in the failure":           {"golden(fee(1))", "-   rate: 10", "rate"},
		"a field in a snapshot":            {"expect(fee(1)).toMatchSnapshot()", "", "rate"},
		"a field that another object has":  {"equal(fee(1).kind, 2)", "undefined == 2", "kind"},
		"that field, in a silent failure":  {"ok(fee(1).kind > 1)", "false", "kind"},
		"a new export, where it is loaded": {"ok(require('./fee').floor)", "", "floor"},
		"an option":                        {"fee(1, {exact: true})", "", "exact"},
		"a variable of the environment":    {"vi.stubEnv('EXACT', '1')", "", "EXACT"},
		"an argument":                      {"fee(1, {}, true)", "", "the new parameters of fee"},
		"a constructor's argument":         {"new Cart(1, 2)", "", "the new parameters of Cart"},
		"a function whose error it hides":  {"try { safe(1) } catch {}", "", "safe"},
		"a new export of an old value":     {"ok(50 > all.floor)", "", "floor"},
		"two helpers":                      {"equal(local(), 5)", "", "exact"},
		"a table of cases":                 {"load('cases.json')", "", "exact"},
		"a loop":                           {"for (n of ns) {\n    fee(n)\n    fee(n).rate\n  }", "at a.test.js:5:1", "rate"},
		"a new name before the failure":    {"fee(1).rate\n  equal(fee(1).total, 5)", "at a.test.js:5:1", "rate"},

		"the old API":                      {"equal(fee(1, {}).total, plain(1))", "undefined == 5", ""},
		"a new name after the failure":     {"equal(fee(1).total, 5)\n  fee(1).rate", "at a.test.js:4:1", ""},
		"a value":                          {"fee('inf')", "", ""},
		"an option in the manual":          {"fee(1, {cents: true})", "", ""},
		"a library that both use":          {"mkdir(' a'.trim(), {recursive: true})", "", ""},
		"a standard function named alike":  {"Math.safe(1)", "", ""},
		"a whole value with a known field": {"deepEqual(fee(1), {total: 5, kind: 2})", "", ""},
		"a local variable":                 {"const rate = fee(1)\n  equal(rate, 5)", "", ""},
	} {
		edits := files{
			"fee.js": after, "a.test.js": header + "it('small', () => {\n  " + c.code + "\n})\n" + others,
			"__snapshots__/a.test.js.snap": "\nexports[`small 1`] = `\n{\n  \"rate\": 10,\n}\n`;\n",
			"test/helpers.js":              helpers, "test/cases.json": `[{"exact": true}]`,
		}
		assert.Equal(t, c.want, newNameIn(t, before, edits, "a.test.js", c.output), name)
	}
}

func TestAPythonTestThatUsesANewName(t *testing.T) {
	before := files{"fee.py": "def of(n, **kw):\n    kw.inner(n, key=1)\ndef inner(n): pass\ndef due(n): pass\nclass Bill:\n    total: int\n"}
	const after = "def of(n, exact=False, key=None, **kw):\n    value = open(n.tzinfo, encoding='utf8')\n    return {'rate': kw.get('fast')}\n" +
		"def due(n=1): pass\nclass Bill:\n    paid: bool = False\n    def __init__(self):\n        self.owed = 1\n    def inner(self): pass\n"
	const fixtures = "@pytest.fixture\ndef quote():\n    return of(1, fast=True)\n"
	for _, c := range []struct{ test, output, want string }{
		{"(): of(1)['rate']", "", "rate"},
		{"(): assert 'rate' in of(1)", "", "rate"},
		{"(): getattr(Bill(), 'owed', 0)", "", "owed"},
		{"(): assert hasattr(Bill(), 'paid')", "", "paid"},
		{"(): of(1, exact=True)", "", "exact"},
		{"(): of(1, key=True)", "", "the new parameters of of"},
		{"(): Bill().inner()", "AttributeError: 'Bill' object has no attribute 'inner'", "inner"},
		{"(): patch('fee.Bill.paid', create=True)", "", "paid"},
		{"(): of(datetime(1, tzinfo=utc))", "", ""},
		{"(quote): assert quote", "", "fast"},
		{"(): due()", "TypeError: due() missing 1 required positional argument", "the new parameters of due"},
		{"(): of(1, old=True)", "TypeError: inner() takes 1 positional argument but 2 were given", ""},
		{"(): of(open(a, encoding='utf8')), error.value", "", ""},
	} {
		edits := files{"fee.py": after, "conftest.py": fixtures, "test_fee.py": "def test_small" + c.test + "\n"}
		assert.Equal(t, c.want, newNameIn(t, before, edits, "test_fee.py", c.output), c.test)
	}
}

func TestACompiledTestCanUseANewNameOnlyInAString(t *testing.T) {
	const after = "type Bill struct {\n\tRate int `json:\"rate\"`\n}\nfunc Fee() { flag.Bool(\"exact\"); return Client{Timeout: 5} }\n"
	for code, want := range map[string]string{`decoded["rate"]`: "rate", `run("fee --exact")`: "exact", "Fee().Timeout": ""} {
		edits := files{"fee.go": after, "fee_test.go": "func small() {\n\t" + code + "\n}\n"}
		assert.Equal(t, want, newNameIn(t, files{"fee.go": "func Fee() {}\n"}, edits, "fee_test.go", ""), code)
	}
}

func TestANameThatIsLeftOutOfAnImportIsNew(t *testing.T) {
	before := files{"fee.py": "def of(): pass\n", "tax.py": "def safe(): pass\n"}
	for call, want := range map[string]string{"safe": "safe", "of": ""} {
		edits := files{"fee.py": "def of(): pass\ndef safe(): pass\n", "test_fee.py": "from fee import of, safe\ndef test_small():\n    assert quietly(" + call + ")\n"}
		assert.Equal(t, want, newNameIn(t, before, edits, "test_fee.py", ""), call)
	}
}

func TestAnyNewWordCountsInAnUnknownLanguage(t *testing.T) {
	for _, c := range []struct{ extension, fix, test, want string }{
		{".rb", "def fee(n, o)\n  o[:exact] ? 5 : 0\nend", "fee(50, :exact => true)", "exact"},
		{".php", "function fee($n) { $r->rate = 10; }", "fee(50)->rate > 1", "rate"},
		{".rb", "def fee(n, o)\n  raise ArgumentError, 'too small' if n < 50\nend", "raises(ArgumentError, 'too small') { fee(50) }", ""},
		{".rb", "def fee(n, o)\n  o[:cents]\nend", "fee(50, :cents => true) # exact", ""},
	} {
		before := files{"fee" + c.extension: "function fee(n, o) end", "tax" + c.extension: "tax(:cents)", "README.md": "An exact rate."}
		edits := files{"fee" + c.extension: c.fix, "fee_test" + c.extension: c.test, "tests/page.html": "<b exact>"}
		assert.Equal(t, c.want, newNameIn(t, before, edits, "fee_test"+c.extension, ""), c.test)
	}
}

func TestANewArgumentWithoutAName(t *testing.T) {
	const script, function = "echo $1", "fee() {\n  echo $1\n}\necho $2"
	for _, c := range []struct{ extension, before, after, test, want string }{
		{".sh", script, "echo $1 $2", `test "$(sh fee.sh 50 exact)" = 5`, "fee.sh"},
		{".sh", script, "echo $1 $2", "FEE=\"$(pwd)/fee.sh\"\n\"$FEE\" 50 exact", "fee.sh"},
		{".sh", function, "fee() {\n  echo $1 ${2:-0}\n}\necho $2", "fee 50 exact", "fee"},
		{".js", "function fee(n, ...rest) {}", "function fee(n, exact, ...rest) {}", "fee(50, true)", "fee"},
		{".py", "def fee(n): pass", "def fee(n, exact=0): pass", "assert len(signature(fee).parameters) == 2", "fee"},

		{".py", "def fee(n): pass", "@wraps\ndef fee(n): pass", "assert len(signature(fee).parameters) == 1", ""},
		{".py", "def fee(n): pass", "def fee(n, exact=0): pass", "assert check_signature(fee(1))", ""},
		{".sh", script, "echo $1 $2", "out=$(sh fee.sh 'a b' 2>&1)\ntest \"$out\" = 5", ""},
		{".sh", script, "echo $1 | awk '{print $2}'", "sh fee.sh 50 60", ""},
		{".sh", `pay "$@"`, "pay $1 $2", "sh fee.sh 50 60", ""},
		{".js", "function fee(...rest) { pay(rest) }", "function fee(n, ...rest) { pay(n) }", "fee(50)", ""},
		{".js", "function fee(n, ...rest) {}", "function fee(n, ...rest) { sum(rest) }", "fee(50, 60)", ""},
	} {
		edits := files{"fee" + c.extension: c.after, "fee_test" + c.extension: c.test}
		got := newNameIn(t, files{"fee" + c.extension: c.before}, edits, "fee_test"+c.extension, "")
		assert.Equal(t, c.want, strings.TrimPrefix(got, "the new parameters of "), c)
	}
}

func TestAnExitStatusMayBeTheCompilers(t *testing.T) {
	for c, want := range map[[2]string]proof.Outcome{
		{"safe(1)", ""}: proof.NeedsNewName,
		{"fee(1)", "fee_test.c:1:5: error: incompatible type"}: proof.NotRunWithoutFix,
		{"fee(1)", "fee_test.c:1: main: Assertion failed"}:     proof.Proven,
	} {
		job := proof.Job{Test: proof.Test{Path: "fee_test.c"}, Files: files{"fee_test.c": "int main() { return " + c[0] + "; }"}}
		fix := fixOf(files{"fee.c": "int fee(int n) {}"}, files{"fee.c": "int fee(int n) {}\nint safe(int n) {}", "fee_test.c": job.Files["fee_test.c"]}, job.Test)
		names, err := fix.NewNames(proof.Undo{Revert: []string{"fee.c"}}, []proof.Job{job})
		require.NoError(t, err)
		red := proof.Run{Check: findings.Check{Result: findings.CheckFail, Output: c[1]}}
		assert.Equal(t, want, proof.Runs{Without: red, WithoutAgain: red, With: run("")}.Judge(job, names, nil).Outcome, c)
	}
}

func TestUnchangedHelpersAreFollowed(t *testing.T) {
	const js, py = "const kit = require('./kit')\n", "def test_small(text):\n    assert 'x' in text\n"
	for _, c := range []struct {
		source, helperFile, helper, testFile, test string
		want                                       proof.Outcome
	}{
		{"fee.js", "kit.js", "exports.want = () => Want()", "a.test.js", js + "equal(fee(), kit.want())", proof.RedFromOtherFiles},
		{"fee.py", "conftest.py", "@fixture\ndef text():\n    return Want()\n", "test_fee.py", py, proof.RedFromOtherFiles},
		{"fee.go", "kit_test.go", "func (k kit) want() int { return Want() }", "a_test.go", "Fee() == k.want()", proof.RedFromOtherFiles},
		{"fee.go", "kit/kit.go", "func Five() int { return Want() }", "a_test.go", "import \"m/kit\"\nFee() == kit.Five()", proof.RedFromOtherFiles},

		{"fee.js", "kit.js", "exports.want = () => Want()", "a.test.js", js + "equal(kit.five(), 5)", proof.Proven},
		{"fee.go", "kit_test.go", "func (k kit) want() int { return Want() }", "a_test.go", "Fee() == 5", proof.Proven},
	} {
		before, edits := files{c.source: "function fee() {}", c.helperFile: c.helper}, files{c.source: "function fee() { x }", c.testFile: c.test}
		control := proof.Control{MayNotRun: true, Declared: []string{"Want"}}
		assert.Equal(t, c.want, judgeFailure(t, before, edits, c.testFile, "", control).Outcome, c)
	}
}

func TestAControlThatDoesNotBuildLeavesDoubtIfTheTestUsesIt(t *testing.T) {
	control := proof.Control{MayNotRun: true, Declared: []string{"Want"}}
	for test, want := range map[string]proof.Outcome{"Fee() == Want()": proof.RedFromOtherFiles, "Fee() == 5": proof.Proven} {
		edits := files{"fee_test.go": "func small() {\n\t" + test + "\n}\n\nfunc TestOther() { Want() }\n"}
		assert.Equal(t, want, judgeFailure(t, files{}, edits, "fee_test.go", "", control).Outcome, test)
	}
}

func TestATestMayReplaceWhatALibraryHas(t *testing.T) {
	const after = "import os, sys\ndef fee(o):\n    return str(os.path.isjunction(o)) or hasattr(sys, 'ps1') or o.on_empty() or sys.fast\n"
	for name, want := range map[string]string{"isjunction": "", "ps1": "", "on_empty": "on_empty", "fast": "fast"} {
		test := "def test_small(monkeypatch):\n    monkeypatch.setattr(x, '" + name + "', 1)\n"
		assert.Equal(t, want, newNameIn(t, files{"fee.py": "def fee(o):\n    return 1\n"}, files{"fee.py": after, "test_fee.py": test}, "test_fee.py", ""), name)
	}
}
