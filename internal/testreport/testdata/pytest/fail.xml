<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="3" time="0.048" timestamp="2027-01-02T07:30:37.418528" hostname="ci"><testcase classname="test_cart.TestCart" name="test_total[4]" time="0.001"><failure message="assert 4 == 5">self = &lt;test_cart.TestCart object at 0x7f7c9752b190&gt;, n = 4

    @pytest.mark.parametrize("n", [4, 5])
&gt;   def test_total(self, n): assert n == 5
E   assert 4 == 5

test_cart.py:4: AssertionError</failure></testcase><testcase classname="test_cart.TestCart" name="test_total[5]" time="0.001" /><testcase classname="test_cart" name="test_total_rounds" time="0.000" /></testsuite></testsuites>