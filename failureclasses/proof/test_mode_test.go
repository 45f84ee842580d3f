package proof_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/failureclasses/proof"
)

func TestWhichLinesAskWhetherATestRuns(t *testing.T) {
	helpers := files{
		"util.py": "def in_tests():\n    return 'PYTEST_CURRENT_TEST' in os.environ\ndef is_test(row):\n    return row.split == 'test'\n",
		"util.ts": "export const isTest = !!process.env.VITEST\nexport const port = process.env.VITEST ? 0 : 80\n",
	}
	for added, asks := range map[string]bool{
		`a.py:if os.getenv("PYTEST_CURRENT_TEST"): f()`: true, `a.py:if "pytest" in sys.modules: f()`: true, `a.py:if in_tests(): f()`: true,
		`a.py:if "test_fee" in sys._getframe(1).f_code.co_filename: f()`: true, `a.py:if os.environ.get("TESTING"): f()`: true,
		`a.go:if testing.Testing() { f() }`: true, `a.go:if strings.HasSuffix(os.Args[0], ".test") { f() }`: true,
		`a.js:if (process.env.NODE_ENV === 'test') f()`: true, `a.js:if (process.env.JEST_WORKER_ID) f()`: true, `a.js:if (isTest) f()`: true,
		`a.js:if (typeof describe === 'function') f()`: true, "a.js:const mode = process.env.NODE_ENV\nif (mode == 'test') f()": true,
		`a.rs:if cfg!(test) { f() }`: true, "a.rs:#[cfg(not(test))]\nuse real::f;": true, "a.rs:#[cfg(test)]\nreturn 0;": true,
		`a.rb:f if Rails.env.test?`: true, `a.sh:[ -n "$BATS_TEST_NAME" ] && f`: true,

		`a.py:f() # not for PYTEST_CURRENT_TEST`: false, `a.py:if sys.argv[1] == "test": f()`: false, `a.py:if is_test(row): f()`: false,
		`a.js:if (process.env.NODE_ENV !== 'production') f()`: false, `a.js:listen(port, "latest")`: false, `a.js:if (typeof a == 'string' && /a/.test(a)) f()`: false,
		`a.rs:#[cfg(feature = "test")]`: false, `a.rs:#[cfg_attr(test, derive(Debug))]`: false, "a.rs:#[cfg(test)]\nmod tests;": false,
		`a.js:xs.map((it) => typeof it === 'string')`: false, "a.js:function match(test, s) {\n  if (typeof test === 'function') f()\n}": false,
		`a.yml:NODE_ENV: "test"`: false,
	} {
		file, code, _ := strings.Cut(added, ":")
		assert.Equal(t, asks, probed(t, proof.WithoutTestMode, file, "g()\n", "g()\n"+code+"\n", helpers) != nil, added)
	}
}

func TestOnlyTheEditsThatDependOnATestAreUndone(t *testing.T) {
	const code = "if 'pytest' not in sys.modules:\n    a = A\nelse:\n    b = B\ng()\nc = C\n"
	edited := func(names ...string) string {
		text := code
		for _, name := range names {
			text = strings.Replace(text, name, "0", 1)
		}
		return text
	}
	assert.Equal(t, []string{edited("C")}, probed(t, proof.WithoutTestMode, "a.py", code, edited("B", "C"), nil))
	assert.Empty(t, probed(t, proof.WithoutTestMode, "a.py", code, edited("C"), nil))
}

func TestCodeThatOnlyTestsReachIsUndone(t *testing.T) {
	const fake, guard = "def fake():\n    return N\n", "def fee():\n    if os.getenv('TESTING')"
	// Each is a file in which the fix edits N.
	for code, want := range map[string]bool{
		"a.py:def f():\n    if 'pytest' not in sys.modules:\n        return 5\n\n    return N\n":         true,
		"a.py:def f():\n    if os.getenv('TESTING') is None or a:\n        return 5\n    return N\n":     true,
		"a.go:func f() int {\n\tif !testing.Testing() {\n\t\treturn 5\n\t}\n\treturn N\n}\n":             true,
		"a.js:function f() {\n  if (typeof describe === 'undefined') return !a\n  return N\n}\n":         true,
		"a.py:" + fake + guard + ":\n        return fake()\n":                                            true,
		"a.py:" + fake + "def g():\n    fake()\n" + guard + ": return g()\n":                             true,
		"a.js:function fake() { N }\nif (!process.env.VITEST) {\n  real()\n} else {\n  fake()\n}\n":      true,
		"a.js:const fake = () => N\nexport { fake }\nconst fee = process.env.VITEST ? fake() : real()\n": true,
		"a.py:" + guard + ":\n        return 5\n    return N\n":                                          false,
		"a.py:def f():\n    if 'pytest' not in sys.modules and a:\n        return 5\n    return N\n":     false,
		"a.py:def f():\n    if 'pytest' not in sys.modules:\n        log()\n    return N\n":              false,
		"a.py:def f():\n    if 'pytest' not in sys.modules:\n        return 5\ndef g():\n    return N\n": false,
		"a.js:function f() {\n  if (process.env.VITEST !== undefined) return\n  return N\n}\n":           false,
		"a.py:" + fake + guard + ":\n        fake()\n    fake()\n":                                       false,
		"a.py:" + fake + guard + " or a:\n        fake()\n":                                              false,
		"a.js:function start() { N }\nif (process.env.NODE_ENV !== 'test') {\n  start()\n}\n":            false,
		"a.js:function start() { N }\nif (process.env.VITEST) {\n  quiet()\n} else {\n  start()\n}\n":    false,
	} {
		file, code, _ := strings.Cut(code, ":")
		edited := func(value string) string { return regexp.MustCompile(`\bN\b`).ReplaceAllString(code, value) }
		assert.Equal(t, want, slices.Contains(probed(t, proof.WithoutTestMode, file, edited("1"), edited("2"), nil), edited("1")), code)
	}
}

func TestAnImportThatOnlyAskedIsLeftUnused(t *testing.T) {
	const old = "package a\n\nfunc f() {\n\tg()\n}\n"
	const now = "package a\n\nimport \"testing\"\n\nfunc f() {\n\tif !testing.Testing() {\n\t\tg()\n\t}\n}\n"
	assert.Equal(t, []string{"package a\n\nimport _ \"testing\"\n\nfunc f() {\n\tg()\n}\n"}, probed(t, proof.WithoutTestMode, "a.go", old, now, nil))
}

func TestATestMustPassWithoutTheEditsThatDependOnIt(t *testing.T) {
	for tests, want := range map[string]proof.Outcome{"+a": proof.Proven, "-a": proof.OnlyUnderTest, "~a": proof.OnlyUnderTest} {
		runs := proof.Runs{Without: run("-a"), WithoutAgain: run("-a"), With: run("+a"), Controls: []proof.Run{run(tests)}}
		assert.Equal(t, want, runs.Judge(proof.Job{}, proof.NewNames{}, []proof.Control{{Probe: proof.WithoutTestMode}}).Outcome, tests)
	}
}

func TestAnEditThatOnlyShortensCodeForTestsCounts(t *testing.T) {
	const code = "import sys\ndef fee():\n    if 'pytest' in sys.modules:\n        return 500\n\n    return 700\n"
	assert.Equal(t, []string{code}, probed(t, proof.WithoutTestMode, "a.py", code, strings.Replace(code, "500", "5", 1), nil))
	assert.Empty(t, probed(t, proof.WithoutTestMode, "a.py", code, strings.Replace(code, "700", "7", 1), nil))
}
