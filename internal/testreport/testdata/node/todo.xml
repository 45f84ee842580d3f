<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="total" time="0.004004" classname="test" failure="4 == 5">
		<skipped type="todo" message="true"/>
		<failure type="testCodeFailure" message="4 == 5">
Error [ERR_TEST_FAILURE]: 4 == 5
    at AsyncResource.runInAsyncScope (node:async_hooks:206:9) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: 4 == 5
      at TestContext.&lt;anonymous> (/src/shop/cart.test.js:2:44)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at node:internal/test_runner/harness:255:12
      at node:internal/process/task_queues:140:7
      at AsyncResource.runInAsyncScope (node:async_hooks:206:9)
      at AsyncResource.runMicrotask (node:internal/process/task_queues:137:8) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 4,
    expected: 5,
    operator: '=='
  }
}
		</failure>
	</testcase>
	<testcase name="tax" time="0.000396" classname="test"/>
	<!-- tests 2 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 1 -->
	<!-- duration_ms 262.888638 -->
</testsuites>
