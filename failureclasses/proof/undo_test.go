package proof_test

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings/change"
)

func ExampleFix_Undo() {
	undo, err := proof.Fix{
		Files: []change.File{
			{Path: "pay/charge.go", Status: change.Modified},
			{Path: "pay/key.go", Status: change.Added},
			{Path: "pay/retry_test.go", OldPath: "pay/charge_test.go", Status: change.Renamed},
			{Path: "pay/testdata/bank.json", Status: change.Modified},
		},
		Head: change.FS(fstest.MapFS{}),
	}.Undo()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(undo.Revert)
	fmt.Println(undo.TestMaterial)
	// Output:
	// [pay/charge.go pay/key.go]
	// [pay/charge_test.go pay/retry_test.go pay/testdata/bank.json]
}

func treeOf(files map[string]string) change.Tree {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return change.FS(fsys)
}

func TestWhatIsTestMaterial(t *testing.T) {
	for name, c := range map[string]struct {
		file   change.File
		revert []string
	}{
		"an edited helper":            {change.File{Path: "tests/helpers.sh", Status: change.Modified}, nil},
		"an expected value":           {change.File{Path: "web/fixtures/fee.js", Status: change.Modified}, nil},
		"data under another name":     {change.File{Path: "test-data/fee.json", Status: change.Modified}, nil},
		"a package named like data":   {change.File{Path: "snapshots/store.go", Status: change.Modified}, []string{"snapshots/store.go"}},
		"a snapshot":                  {change.File{Path: "web/__snapshots__/a.snap", Status: change.Modified}, nil},
		"a fixture's directory":       {change.File{Path: "cases/old.txt", Status: change.Deleted}, nil},
		"a new file that it names":    {change.File{Path: "kit/bank.sh", Status: change.Added}, nil},
		"an old file that it names":   {change.File{Path: "bank.sh", Status: change.Modified}, []string{"bank.sh"}},
		"a new file of the Mechanism": {change.File{Path: "key.sh", Status: change.Added}, []string{"key.sh"}},
		"any other new file":          {change.File{Path: "k.sh", Status: change.Added}, []string{"k.sh"}},
		"a Mechanism among the tests": {change.File{Path: "tests/key.sh", Status: change.Modified}, []string{"tests/key.sh"}},
		"code that becomes a helper":  {change.File{Path: "tests/a.sh", OldPath: "a.sh", Status: change.Renamed}, []string{"a.sh"}},
		"code that is renamed":        {change.File{Path: "b.sh", OldPath: "a.sh", Status: change.Renamed}, []string{"a.sh", "b.sh"}},
	} {
		undo, err := proof.Fix{
			Files: []change.File{c.file}, Head: treeOf(map[string]string{"check.sh": ". kit/bank.sh; . ./key.sh\n"}),
			Fixtures:    []proof.Test{{Path: "check.sh"}, {Path: "cases", Directory: true}},
			InMechanism: func(file string) bool { return strings.HasSuffix(file, "key.sh") },
		}.Undo()
		require.NoError(t, err)
		assert.Equal(t, c.revert, undo.Paths(), name)
	}
}

func TestAFileWithTheFixAndItsTest(t *testing.T) {
	const (
		buggy, mended = "fn fee() -> u8 {\n    5\n}\n", "fn fee() -> u8 {\n    0\n}\n"
		oldTests      = "#[cfg(test)]\nmod tests {\n    fn want() -> u8 { 5 }\n}\n"
		newTests      = "#[cfg(test)]\nmod tests {\n    fn want() -> u8 { 0 }\n\n    #[test]\n    fn fee() {\n        check();\n    }\n}\n"
	)
	for name, c := range map[string]struct{ before, after, test, want string }{
		"the whole module stays": {buggy + oldTests, mended + newTests, "tests::fee", buggy + newTests},
		"the first module":       {buggy, mended + "\n" + newTests, "fee", buggy + newTests},
		"a test beside the fix":  {"A = 5\n", "A = 0\ndef empty():\n  a\n", "empty", "A = 5\ndef empty():\n  a\n"},
		"a doctest":              {"def f():\n  5\n", "def f():\n  '''\n  >>> f()\n  '''\n  0\n", "f", "def f():\n  '''\n  >>> f()\n  '''\n  5\n"},
		"a Rust doctest":         {buggy, "/// ```\n/// fee();\n/// ```\n" + mended, "fee", "/// ```\n/// fee();\n/// ```\n" + buggy},
		"line endings are kept":  {"a 5\r\nb\r\n", "a 0\r\nb\r\nempty() { x; }\r\n", "empty", "a 5\r\nb\r\nempty() { x; }\r\n"},
		"an edit inside a test":  {"A = 5\ndef empty():\n  a\n  b\n  c\nB = 5\n", "A = 0\ndef empty():\n  a\n  c\nB = 0\n", "empty", "A = 5\ndef empty():\n  a\n  c\nB = 5\n"},
	} {
		file := change.File{Path: "lib", Status: change.Modified}.CompareContents(c.before, c.after)
		undo, err := proof.Fix{
			Files: []change.File{file}, Head: treeOf(map[string]string{"lib": c.after}),
			Fixtures: []proof.Test{{Path: "lib", Name: c.test}}, InMechanism: func(string) bool { return true },
		}.Undo()
		require.NoError(t, err)
		assert.Equal(t, map[string]string{"lib": c.want}, undo.Rewrite, name)
	}
}

func fixOf(before, after map[string]string, fixture proof.Test) proof.Fix {
	fix := proof.Fix{Base: treeOf(before), Head: treeOf(after), Fixtures: []proof.Test{fixture}, InRegistry: func(string) bool { return false }}
	for name, content := range after {
		fix.Files = append(fix.Files, change.File{Path: name, Status: change.Modified}.CompareContents(before[name], content))
	}
	return fix
}

func TestTheDeclarationOfAFixturesModuleStays(t *testing.T) {
	const module = "#[cfg(test)]\nmod tests;\n"
	undo, err := fixOf(map[string]string{"src/lib.rs": "const A: u8 = 5;\n"},
		map[string]string{"src/lib.rs": "const A: u8 = 0;\n" + module, "src/tests.rs": "fn small() {}"}, proof.Test{Path: "src/tests.rs", Name: "small"}).Undo()
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"src/lib.rs": "const A: u8 = 5;\n" + module}, undo.Rewrite)
}

func TestOtherTestsOfTheNewAPIAreLeftOut(t *testing.T) {
	const kept = "func TestFee(t *testing.T) { Pct(1) }\nfunc TestOld(t *testing.T) { Fee() }\nfunc helper() {}\n"
	fix := fixOf(nil, map[string]string{
		"fee.go":      "func Pct(n int) {}\n",
		"fee_test.go": "import (\n\t\"math/rand/v2\"\n\tf \"fmt\"\n\t\"testing\"\n)\n" + kept + "func TestPct(t *testing.T) {\n\tf.Print(Pct(rand.Int()))\n}\n",
		"src/lib.rs":  "pub fn pct() {}\n",
		"tests/a.rs":  "use shop::{fee, pct};\n#[test]\nfn a() { fee() }\n#[test]\nfn b() { pct() }\n",
	}, proof.Test{Path: "fee_test.go", Name: "TestFee"})
	undo, err := fix.Undo()
	require.NoError(t, err)
	got, err := fix.WithoutOtherTests(undo)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{
		"fee_test.go": "import (\n\t_ \"math/rand/v2\"\n\t_ \"fmt\"\n\t\"testing\"\n)\n" + kept,
		"tests/a.rs":  "use shop::{fee, {}};\n#[test]\nfn a() { fee() }\n",
	}, got)
}

func TestOtherTestsOfANewVariantAreLeftOut(t *testing.T) {
	const kept = "#[test]\nfn a() { fee() }\n"
	fix := fixOf(files{"src/lib.rs": "pub enum Error {\n    Empty,\n}\n"}, files{
		"src/lib.rs": "pub enum Error {\n    Empty,\n    Negative(i32),\n}\n", "tests/a.rs": kept + "#[test]\nfn b() { Error::Negative(1) }\n",
	}, proof.Test{Path: "tests/a.rs", Name: "a"})
	got, err := fix.WithoutOtherTests(proof.Undo{Revert: []string{"src/lib.rs"}, TestMaterial: []string{"tests/a.rs"}})
	require.NoError(t, err)
	assert.Equal(t, files{"tests/a.rs": kept}, got)
}

func TestImportsOfNewNamesAreLeftOut(t *testing.T) {
	before := files{"shop/fee.py": "from decimal import Decimal\ndef fee(): pass\n", "src/fee.js": "export const fee = 1\n"}
	after := files{
		"shop/fee.py": "def fee(): pass\ndef quote(): pass\nDecimal = int\n", "shop/errors.py": "class Bad(Exception): pass\n",
		"src/fee.js": "export const fee = 1\nexport const MAX = 1\n", "src/errors.js": "export class Wrong {}\n",
	}
	for text, want := range map[string]string{
		"from shop.fee import quote, fee  # both\n":        "from shop.fee import ( fee  )# both\n",
		"from shop.fee import (\n  fee,\n  quote,\n)\nx\n": "from shop.fee import (\n  fee)\n\n\nx\n",
		"from shop.fee import quote\n":                     "from shop.fee import (__name__ as _)\n",
		"from shop.errors import Bad\n":                    "\n",
		"from shop import errors, fee\n":                   "from shop import ( fee)\n",
		"from shop.fee import Decimal, fee\n":              "",
		"from urllib.parse import quote\n":                 "",
		"import {MAX,fee} from './fee.js'\n":               "import {fee} from './fee.js'\n",
		"import {MAX} from './fee.js'\n":                   "import {} from './fee.js'\n",
		"const {Wrong} = require('./errors');\n":           ";\n",
		"import {MAX} from 'limits'\n":                     "",
	} {
		file := "a.test.js"
		if strings.HasPrefix(text, "from") {
			file = "test_a.py"
		}
		fix := fixOf(before, after, proof.Test{Path: file})
		for i := range fix.Files {
			if before[fix.Files[i].Path] == "" {
				fix.Files[i].Status = change.Added
			}
		}
		head := maps.Clone(after)
		head[file] = text
		fix.Head = treeOf(head)
		got, err := fix.WithoutOtherTests(proof.Undo{Revert: slices.Sorted(maps.Keys(after)), TestMaterial: []string{file}})
		require.NoError(t, err)
		assert.Equal(t, want, got[file], text)
	}
}

func TestHelpersOfOtherTestsAreLeftOut(t *testing.T) {
	const (
		kept = "func TestFee(t *testing.T) { own() }\nfunc own() { Pct() }\nfunc old() { Pct() }\nfunc init() { Pct() }\nvar ready = Pct()\n"
		cut  = "type fake struct{}\nfunc (fake) get() { Pct() }\nfunc check() { fake{}.get() }\nfunc TestPct(t *testing.T) { check(); own() }\n"
	)
	fix := fixOf(map[string]string{"fee_test.go": "func old() { Pct() }\n"}, map[string]string{
		"fee.go": "func Pct() {}\n", "fee_test.go": kept + cut,
		"src/lib.rs": "pub fn pct() {}\n", "tests/a.rs": "fn five() { pct() }\n/// It is five.\n#[test]\nfn b() { five() }\n",
	}, proof.Test{Path: "fee_test.go", Name: "TestFee"})
	undo, err := fix.Undo()
	require.NoError(t, err)
	got, err := fix.WithoutOtherTests(undo)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"fee_test.go": kept, "tests/a.rs": ""}, got)
}

func TestControlsKeepWhatMayBeExpected(t *testing.T) {
	files := map[string]string{
		"fee.js": "exports.round = n => n", "tax.js": "tax()", "cart.js": "fee.round(1)", "want/a.json": "5", "want/a.js": "module.exports = [5]", "want/a.out": "5",
		"rates.json": "5", "testdata/a.txt": "5", "README.md": "a", "fee.test.js": "read('a.json')",
	}
	for _, c := range []struct{ changed, mechanism, want string }{
		{"fee.js README.md", "fee.js", "[]"},
		{"fee.js want/a.json want/a.js want/a.out", "fee.js", "[{[want/a.js want/a.json want/a.out] false []}]"},
		{"fee.js tax.js want/a.json", "fee.js", "[{[want/a.json] false []} {[tax.js want/a.json] true [tax]}]"},
		{"fee.js cart.js tax.js", "fee.js", "[{[tax.js] true [tax]}]"},
		{"fee.js rates.json", "fee.js rates.json", "[]"},
		{"fee.js want/a.json testdata/a.txt", "fee.js want/a.json testdata/a.txt", "[{[testdata/a.txt want/a.json] false []}]"},
		{"want/a.json", "want/a.json", "[]"},
		{"fee.js", "the fees", "[]"},
		{"want/a.js", "the fees", "[{[want/a.js] false []}]"},
		{"fee.js tax.js", "round", "[{[tax.js] true [tax]}]"},
		{"fee.js tax.js", "the fees", "[{[fee.js tax.js] true [fee round tax]}]"},
	} {
		fix := fixOf(nil, files, proof.Test{Path: "fee.test.js"})
		fix.Mechanism, fix.InMechanism = c.mechanism, func(file string) bool { return strings.Contains(c.mechanism, file) }
		controls, err := fix.Controls(proof.Undo{Revert: strings.Fields(c.changed)})
		require.NoError(t, err)
		got := []string{}
		for _, control := range controls {
			if control.Probe == proof.KeepsFiles {
				got = append(got, fmt.Sprintf("{%v %v %v}", control.Kept, control.MayNotRun, control.Declared))
			}
		}
		assert.Equal(t, c.want, fmt.Sprint(got), c)
	}
}
