package packet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

const aboutOpenBlockers = `You raised these in an earlier round, and the code may have changed since. Add the key previous to your reply: a list with
an object for each one that this diff lets you judge, with its id and a status. If it is fixed, the status is "fixed", file
is where the fix is, and quote is a line of the fix, copied exactly: code, unless it was about documentation. If it is not,
the status is "open": then list it in findings again too, under the same title.
Say nothing of one that you cannot judge.`

// openBlockersSection lists a reviewer's own open blockers. It is empty when there are none.
func openBlockersSection(previous *coordinator.Previous, reviewer string) string {
	var items []string
	for _, b := range previous.OpenBlockers(reviewer) {
		item := b.ID
		if b.File != "" {
			item += " in " + quotedPath(b.File)
		}
		if b.Blocker.Line > 0 {
			item += fmt.Sprintf(", line %d", b.Blocker.Line)
		}
		items = append(items, oneLine(item+": "+strconv.Quote(short(b.Headline()))+" "+short(b.Detail)))
	}
	var out strings.Builder
	writeList(&out, "Your open blockers", aboutOpenBlockers, earliest(items))
	return record.Redact(out.String())
}
