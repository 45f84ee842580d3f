<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.025" timestamp="2027-01-02T07:30:38.269586" hostname="ci"><testcase classname="test_cart" name="test_total" time="0.001"><error message="failed on setup with &quot;OSError: no database&quot;">@pytest.fixture
&gt;   def db(): raise OSError("no database")
E   OSError: no database

test_cart.py:3: OSError</error></testcase></testsuite></testsuites>