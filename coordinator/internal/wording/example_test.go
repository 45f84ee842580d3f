package wording_test

import (
	"fmt"

	"github.com/gavel/gavel/coordinator/internal/wording"
)

func ExampleGroup() {
	fmt.Println(wording.Group([]wording.Claim{
		{Reviewer: "security", Line: 12, Title: "The response body is never closed", Detail: "Each call leaks a connection."},
		{Reviewer: "security", Line: 12, Title: "The request has no timeout", Detail: "A slow server hangs the worker."},
		{Reviewer: "style", Line: 13, Title: "Connection leak", Detail: "Nothing closes the body of the response."},
	}))
	// Output: [0 1 0]
}

func ExampleSame() {
	dismissed := wording.Claim{Title: "SQL injection through name", Detail: "name is concatenated into the query."}
	fmt.Println(wording.Same(dismissed, wording.Claim{Title: "Possible SQL injection", Detail: "The query interpolates name."}))
	fmt.Println(wording.Same(dismissed, wording.Claim{Title: "Log injection through name", Detail: "name is concatenated into the log."}))
	// Output:
	// true
	// false
}
