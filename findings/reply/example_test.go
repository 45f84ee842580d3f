package reply_test

import (
	"fmt"

	"github.com/gavel/gavel/findings/reply"
)

func ExampleParse() {
	text := `One problem: {"issues": [{"priority": 1, "path": "db/query.go:14-16", "description": "Rows stay open."}]}`
	r, err := reply.Parse("correctness", text)
	if err != nil {
		fmt.Println(err)
		return
	}
	f := r.Findings[0]
	fmt.Println(r.Status, f.Severity, f.File, f.Line, f.EndLine, f.Detail)
	// Output: ok BLOCKER db/query.go 14 16 Rows stay open.
}

func ExampleRead() {
	r, err := reply.Read("security", []byte(`{"findings": [{"severity": "high", "file": "a.g`))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s: %s\n", r.Status, r.Cause)
	// Output: truncated: the reply ends inside its JSON
}
