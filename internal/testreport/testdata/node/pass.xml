<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="total" time="0.001560" classname="test"/>
	<testsuite name="tax" time="0.000449" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="ci">
		<testcase name="rounds" time="0.000159" classname="test"/>
	</testsuite>
	<!-- tests 2 -->
	<!-- suites 1 -->
	<!-- pass 2 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 206.300963 -->
</testsuites>
