package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/packet"
	"github.com/gavel/gavel/internal/rundir"
)

// isOutput reports whether an untracked file is a packet, or part of a run, that gavel wrote earlier. If it counted,
// saving one would change the id of the change, and reviewers would be shown each other's findings.
// A run that is kept as test data is a golden, and does count.
func (w *Workspace) isOutput(name string) bool {
	dir, base := path.Split(name)
	if slices.ContainsFunc(new(record.Run).Files(), func(f record.File) bool { return f.Name == base }) {
		return !strings.Contains("/"+dir, "/testdata/") && !strings.Contains("/"+dir, "/goldens/") && rundir.HoldsRun(w.path(dir))
	}
	return packet.Opens(files.Opening(w.path(name)))
}
