package coordinator_test

import (
	"fmt"
	"testing/fstest"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/findings/reply"
)

// One reviewer approves, and the other cites a file that does not exist. Errors are left out for brevity.
func Example() {
	tree := change.FS(fstest.MapFS{"pay.go": {Data: []byte("charge(card)\n")}}) // or an os.Root's FS
	c, _, _ := change.FromPatch("--- a/pay.go\n+++ b/pay.go\n@@ -1 +1 @@\n-check(card)\n+charge(card)\n", tree)
	style, _ := reply.Parse("style", `{"findings": []}`)
	security, _ := reply.Parse("security", `{"findings": [{"severity": "high", "file": "auth.go", "title": "No owner check"}]}`)

	in := coordinator.Input{Change: c, Replies: []findings.Reply{style, security}}
	in.Snapshot, _ = coordinator.Survey(in, tree)
	d := coordinator.Decide(in)
	fmt.Println(d.Verdict, d.Unverified[0].Reason, d.ExitStatus(coordinator.FailOnBlock))
	// Output: NOT_PROVEN file_not_found 3
}
