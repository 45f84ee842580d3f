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
