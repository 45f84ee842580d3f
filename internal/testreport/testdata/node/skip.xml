<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="total" time="0.002548" classname="test">
		<skipped type="skipped" message="no database"/>
	</testcase>
	<!-- tests 1 -->
	<!-- suites 0 -->
	<!-- pass 0 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 196.874798 -->
</testsuites>
