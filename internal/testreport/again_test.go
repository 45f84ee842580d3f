package testreport

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/findings"
)

func TestResultOf(t *testing.T) {
	_, pytest := ReadTests(Auto, []byte(`<testsuite name="pytest" tests="7">
<testcase classname="test_cart" name="test_total"/>
<testcase classname="test_cart" name="test_tax"><failure message="no"/></testcase>
<testcase classname="test_cart" name="test_later"><skipped/></testcase>
<testcase classname="test_cart" name="test_fee[1]"/>
<testcase classname="test_cart" name="test_fee[2]"><skipped/></testcase>
<testcase classname="test_cart" name="test_open[db://u:made-up@h]"/>
<testcase classname="" name="test_mail"><skipped message="collection skipped"/></testcase>
</testsuite>`))
	for title, want := range map[string]findings.CheckResult{
		"test_cart.test_total": findings.CheckPass, "test_cart.test_tax": findings.CheckFail, "test_cart.test_later": findings.CheckSkip,
		"test_cart.test_fee": findings.CheckPass, "test_cart.test_fee[2]": findings.CheckSkip, "test_cart.test_fee[3]": "",
		"test_mail.test_send": findings.CheckSkip, "test_mailer.test_send": "", "test_cart.test_tot": "", "test_other.test_total": "",
		"test_cart.test_open[db://u:REDACTED-1@h]": findings.CheckPass, "test_cart.test_open[db…": findings.CheckPass,
	} {
		assert.Equal(t, want, pytest.Results().Of(title), title)
	}

	_, golang := ReadTests(Auto, []byte(`{"Action":"run","Package":"m","Test":"TestA"}
{"Action":"skip","Package":"m","Test":"TestA"}
{"Action":"run","Package":"m","Test":"TestB"}
{"Action":"run","Package":"m","Test":"TestB/one"}
{"Action":"pass","Package":"m","Test":"TestB/one"}
{"Action":"pass","Package":"m","Test":"TestB"}
{"Action":"pass","Package":"m"}`))
	for title, want := range map[string]findings.CheckResult{"m.TestA/one": findings.CheckSkip, "m.TestB": findings.CheckPass, "m.TestB/two": ""} {
		assert.Equal(t, want, golang.Results().Of(title), title)
	}

	_, status := ReadTests(Auto, []byte("0"))
	assert.True(t, golang.ListsTests())
	assert.False(t, status.ListsTests())
}
