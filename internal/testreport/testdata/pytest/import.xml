<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="1" time="0.025" timestamp="2027-01-02T07:30:38.035632" hostname="ci"><testcase classname="test_cart" name="test_total" time="0.001"><failure message="ImportError: cannot import name 'refund' from 'os' (/usr/lib/python3.11/os.py)">def test_total():
&gt;       from os import refund
E       ImportError: cannot import name 'refund' from 'os' (/usr/lib/python3.11/os.py)

test_cart.py:3: ImportError</failure></testcase></testsuite></testsuites>