package record_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings/change"
)

// A run is recorded, and derived again by someone who holds only its four files. Errors are left out for brevity.
func Example() {
	tree := change.FS(fstest.MapFS{"motd": {Data: []byte("Open\n")}})
	c, _, _ := change.FromPatch("--- a/motd\n+++ b/motd\n@@ -1 +1 @@\n-Closed\n+Open\n", tree)
	c.Tree.Git = strings.Repeat("0", 40)
	reply, _ := record.NewAttempt(`{"findings": []}`)

	r := &record.Record{Change: c, Replies: []record.Recording{{Reviewer: "style", Attempts: []record.Attempt{reply}}}}
	_ = r.Seal(tree)
	e, _ := record.Evaluate(r)
	run, _ := e.Run(nil)

	v, _ := record.Verify(run, record.Expectation{})
	fmt.Println(v.Status, v.Verdict)
	// Output: CONSISTENT ALLOW
}
