package change

import (
	"fmt"
	"strconv"
	"strings"
)

// Patch writes the file's change as a unified diff for people and models to read.
func (f File) Patch() string {
	var out strings.Builder
	from, to := quotePath("a/"+f.Source()), quotePath("b/"+f.Path)
	fmt.Fprintf(&out, "diff --git %s %s\n", from, to)
	switch f.Status {
	case Added:
		from = "/dev/null"
	case Deleted:
		to = "/dev/null"
	case Renamed:
		fmt.Fprintf(&out, "rename from %s\nrename to %s\n", quotePath(f.OldPath), quotePath(f.Path))
	case Modified:
	}
	if f.Mode != "" {
		fmt.Fprintf(&out, "new mode %s\n", f.Mode)
	}
	if f.Binary {
		fmt.Fprintf(&out, "Binary files %s and %s differ\n", from, to)
	} else {
		fmt.Fprintf(&out, "--- %s\n+++ %s\n", from, to)
	}
	for _, h := range f.Hunks {
		kept := h.count(Keep)
		fmt.Fprintf(&out, "@@ -%s +%s @@\n%s", span(h.Old, kept+h.count(Remove)), span(h.New, kept+h.count(Add)), h.Text)
	}
	return out.String()
}

// span spells one side of a hunk header, where an empty side names the line before it.
func span(start, count int) string {
	if count == 0 {
		start--
	}
	return fmt.Sprintf("%d,%d", start, count)
}

func quotePath(path string) string {
	if quoted := strconv.Quote(path); quoted[1:len(quoted)-1] != path {
		return quoted
	}
	return path
}
