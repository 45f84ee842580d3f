package testreport

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/findings"
)

func TestPassed(t *testing.T) {
	_, tests := ReadTests(Auto, []byte(`<testsuite name="pytest" tests="6">
<testcase classname="tests.test_cart.CartTest" name="test_total"/>
<testcase classname="tests.test_cart.CartTest" name="test_tax"><failure message="no"/></testcase>
<testcase classname="tests.test_cart" name="test_empty"/>
<testcase classname="tests.test_mail" name="test_empty"><skipped/></testcase>
<testcase classname="tests.test_mail" name="test_later"><skipped/></testcase>
<testcase classname="tests.test_mail" name="test_send"><flakyFailure message="no"/></testcase>
</testsuite>`))
	sources := map[string]string{"tests/test_cart.py": "", "tests/test_mail.py": "# test_total", "test_cart.py": ""}
	passed := []string{"test_total", "CartTest::test_total", "tests/test_cart.py::CartTest::test_total", "./tests/test_cart.py::test_empty", "test_cart.py::test_empty"}
	others := []string{
		"", "test_tot", "test_tax", "CartTest", "test_later", "test_send", "test_empty", "tests/test_mail.py::test_empty", "tests/test_cart.py::",
		"tests/test_invented.py::test_total", "tests/test_mail.py::test_total",
	}
	assert.Equal(t, passed, tests.Passed(append(passed, others...), sources))
	assert.Empty(t, Tests{}.Passed(passed, sources))
	assert.True(t, tests.Failed("test_tax", sources))
	assert.False(t, tests.Failed("test_later", sources))
}

func TestManyTestsPassAsOne(t *testing.T) {
	sources := map[string]string{
		"test_a.py": "", "tests/test_b.py": "", "tests/test_a.py": "def test_one():\ndef test_slow():", "tests/test_unrun.py": "def test_one",
		"p/a_test.go": "func TestNew(\nfunc TestMain(", "q/a_test.go": "func TestNew(", "p/b_test.go": "func TestOld(", "r/a_test.go": "func TestNew(",
	}
	const in = findings.AllTestsIn
	for report, c := range map[string]struct{ passed, others []string }{
		`<testsuite name="pytest"><testcase classname="tests.test_a" name="test_one"/><testcase classname="tests.test_b" name="test_one"/>
<testcase classname="tests.test_b" name="test_two"><skipped/></testcase></testsuite>`: {
			[]string{findings.AllTests, in + "test_a.py"},
			[]string{findings.AllTestsUnskipped, in + "tests/test_b.py", in + "tests/test_unrun.py", in + "tests/test_absent.py"},
		},
		`<testsuite name="pytest"><testcase classname="tests.test_a" name="test_one"/></testsuite>`: {
			[]string{findings.AllTestsUnskipped}, []string{in + "tests/test_a.py", in + "tests/"},
		},
		`<testsuites><testsuite name="shop/p"><properties><property name="go.version"/></properties><testcase classname="shop/p" name="TestNew"/></testsuite>
<testsuite name="shop/q"><properties><property name="go.version"/></properties><testcase classname="shop/q" name="TestNew"><failure/></testcase></testsuite></testsuites>`: {
			[]string{in + "p/a_test.go"}, []string{in + "q/a_test.go", in + "p/b_test.go", in + "r/a_test.go", findings.AllTests},
		},
	} {
		_, tests := ReadTests(Auto, []byte(report))
		assert.Equal(t, c.passed, tests.Passed(append(c.passed, c.others...), sources))
	}
}

func TestATestOfTheSameNameElsewhereShowsNothing(t *testing.T) {
	sources := map[string]string{
		"unit/test_a.py": "def test_sum(): def test_own():", "slow/test_a.py": "def test_sum():", "p/a_test.go": "func TestNew(", "q/a_test.go": "func TestNew(",
		"a.test.js": "describe('price', it('adds'", "b.test.js": "describe.skip('tax', it('adds'",
	}
	const in = findings.AllTestsIn
	for report, c := range map[string]struct{ passed, others []string }{
		`<testsuite name="pytest"><testcase classname="unit.test_a" name="test_sum"/><testcase classname="unit.test_a" name="test_own"/></testsuite>`: {
			[]string{"test_own()", "unit.test_a.test_sum", "test_sum (unit/test_a.py)", "unit/test_a.py: test_sum", in + "unit/"}, []string{"test_sum", in + "slow/", in + "absent/"},
		},
		`<testsuite name="shop/p"><properties><property name="go.version"/></properties><testcase classname="shop/p" name="TestNew"/></testsuite>`: {
			[]string{"p/a_test.go::TestNew", in + "p/"}, []string{"TestNew", "q/a_test.go::TestNew", in + "q/"},
		},
		`<testsuites><testsuite name="price"><testcase classname="test" name="adds"/></testsuite></testsuites>`: {
			[]string{"a.test.js > adds"}, []string{"adds", "b.test.js > adds"},
		},
	} {
		_, tests := ReadTests(Auto, []byte(report))
		assert.Equal(t, c.passed, tests.Passed(append(c.passed, c.others...), sources))
	}
}

func TestOnlyATestsOwnNameHasPassed(t *testing.T) {
	sources := map[string]string{"a_test.go": "func TestSum(", "b_test.go": "func TestSumAll(TestSumTestSum, setUpTestSum", "a.test.js": "it('rejects negatives'", "b.test.js": ""}
	for report, c := range map[string]struct{ passed, others []string }{
		`<testsuites name="pytest tests"><testsuite name="pytest"><testcase classname="tests.test_m" name="test_ok[1]"/>
<testcase classname="tests.test_m" name="test_ok[2]"><skipped/></testcase><testcase classname="tests.test_m.TestSum" name="test_a"/></testsuite></testsuites>`: {
			[]string{"test_ok", "test_ok[1]", "TestSum"}, []string{"pytest", "pytest tests", "tests", "test_m", "tests.test_m", "test_ok[2]"},
		},
		`<testsuite name="shop"><properties><property name="go.version"/></properties><testcase classname="shop" name="TestSum/a/b"/></testsuite>`: {
			[]string{"TestSum", "TestSum/a", "a_test.go::TestSum"}, []string{"shop", "b_test.go::TestSum", "c_test.go::TestSum"},
		},
		`<testsuites name="nextest-run"><testsuite name="shop"><testcase classname="shop" name="tests::sums"/></testsuite></testsuites>`: {
			[]string{"sums", "tests::sums"}, []string{"shop", "tests"},
		},
		`<testsuites name="vitest tests"><testsuite name="a.test.js"><testcase classname="a.test.js" name="shop > sum > adds"/></testsuite></testsuites>`: {
			[]string{"adds", "sum", "a.test.js > shop > sum > adds"}, []string{"shop", "a.test.js", "b.test.js > adds", "vitest tests"},
		},
		`<testsuites name="jest tests"><testsuite name="sum"><testcase classname="sum rejects negatives" name="sum rejects negatives"/></testsuite></testsuites>`: {
			[]string{"rejects negatives", "sum > rejects negatives", "a.test.js > rejects negatives"}, []string{"sum rejects", "negatives", "b.test.js > rejects negatives"},
		},
	} {
		_, tests := ReadTests(Auto, []byte(report))
		assert.Equal(t, c.passed, tests.Passed(append(c.passed, c.others...), sources))
	}
}

func TestNotPassed(t *testing.T) {
	sources := map[string]string{"tests/test_a.py": "", "tests/test_b.py": "", "p/a_test.go": "func TestNew(", "q/a_test.go": "func TestNew("}
	for report, c := range map[string]struct{ notPassed, others []string }{
		`<testsuite name="pytest"><testcase classname="tests.test_a" name="test_some[1]"/>
<testcase classname="tests.test_a" name="test_some[2]"><skipped/></testcase><testcase classname="tests.test_a" name="test_none[1]"><skipped/></testcase>
<testcase classname="tests.test_a" name="test_red"><failure message="no"/></testcase><testcase classname="" name="tests.test_b"><skipped/></testcase></testsuite>`: {
			[]string{"tests/test_a.py::test_none", "tests/test_a.py::test_red", "tests/test_b.py::test_any"},
			[]string{"tests/test_a.py::test_some", "tests/test_a.py::test_absent"},
		},
		`{"Action":"skip","Package":"m/p","Test":"TestNew"}
{"Action":"pass","Package":"m/p"}
{"Action":"pass","Package":"m/q","Test":"TestNew"}
{"Action":"pass","Package":"m/q"}`: {[]string{"p/a_test.go::TestNew"}, []string{"q/a_test.go::TestNew"}},
	} {
		_, tests := ReadTests(Auto, []byte(report))
		assert.Equal(t, c.notPassed, tests.NotPassed(append(c.notPassed, c.others...), sources))
	}
}

func TestAFileWithABuildTagCountsInTheDirectoryOfThatName(t *testing.T) {
	_, tests := ReadTests(Auto, []byte(`<testsuites><testsuite name="shop/e2e"><properties><property name="go.version"/></properties>
<testcase classname="shop/e2e" name="TestA"/></testsuite></testsuites>`))
	for tag, passes := range map[string]bool{"windows": true, "e2e": false} {
		sources := map[string]string{"e2e/a_test.go": "func TestA(", "e2e/b_test.go": "//go:build " + tag + "\nfunc TestB("}
		assert.Equal(t, passes, len(tests.Passed([]string{findings.AllTestsIn + "e2e/"}, sources)) > 0, tag)
	}
}
