<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="/src/shop/cart.test.js" time="0.156895" classname="test"/>
	<!-- tests 1 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 167.975201 -->
</testsuites>
