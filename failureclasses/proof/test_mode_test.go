package proof_test

import (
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
