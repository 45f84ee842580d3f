package coordinator

import (
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// pathsOfEarlierFindings returns the files that earlier findings were in, and those in which reviewers cite fixes.
func pathsOfEarlierFindings(in *Input) (paths []citedPath) {
	if in.Previous == nil {
		return nil
	}
	for _, p := range in.Previous.Findings {
		paths = append(paths, citedPath{path: p.File})
		if p.Blocker != nil {
			paths = append(paths, citedPath{path: p.Blocker.OldPath})
		}
		if p.Blocker != nil && p.Blocker.CitedFix != nil {
			paths = append(paths, citedPath{path: p.Blocker.CitedFix.File})
		}
	}
	for _, reply := range in.Replies {
		for _, a := range reply.Previous {
			paths = append(paths, citedPath{a.File, in.Policy.Reviewers[reply.Reviewer].Root})
		}
	}
	return slices.DeleteFunc(paths, func(c citedPath) bool { return c.path == "" })
}

// pathsOfMovedBlockers returns the files in which to look for blockers that are no longer in their own.
// in.Snapshot must hold their own.
func pathsOfMovedBlockers(in Input, paths *resolver) []string {
	if in.Previous == nil {
		return nil
	}
	v, added := trace.NewVersion(in.Change, in.Snapshot), trace.NewPaths(in.Change)
	expectBlockers(v, in.Previous.Findings)
	wanted := map[string]bool{}
	for _, p := range in.Previous.Findings {
		if !p.isBlockerOnCode() {
			continue
		}
		var others []string
		switch home := homeOf(&p, paths); {
		case !p.hasPlace() && !home.found():
			others = added
		case p.hasPlace() && v.Find(p.Blocker.Place, home.path, nil).Fate == trace.Gone:
			others = v.Destinations(p.Blocker.Place, home.path)
		}
		for _, path := range others {
			wanted[path] = true
		}
	}
	return slices.Sorted(maps.Keys(wanted))
}

// mayCarryBlockers reports whether a model's blocker comes into this round, or may go on from it to another.
func mayCarryBlockers(in *Input) bool {
	hasFindings := func(attempt *findings.Reply) bool { return len(attempt.Findings) > 0 }
	// The policy may make any finding a blocker, and an unmet criterion is one.
	mayBlock := func(r findings.Reply) bool {
		return !r.Analyzer && (saysUnmet(&r) || slices.ContainsFunc(attempts(&r), hasFindings))
	}
	return len(in.Previous.Blockers()) > 0 || !in.OnlyCited && slices.ContainsFunc(in.Replies, mayBlock)
}

// readWhereHunksMislead reads the changed files that nothing cites, and keeps those whose hunks do not show which added
// lines are comments. Only code can be quoted as a fix, and once a line has been removed nothing else shows what it was.
func (s *surveyor) readWhereHunksMislead(c change.Change) error {
	unread := map[string]change.File{}
	for _, f := range c.Files {
		if f.MayHaveUnshownLines() && !s.asked[f.Path] {
			unread[f.Path] = f
		}
	}
	s.snapshot.HunksChecked = true
	return s.tree.Read(slices.Sorted(maps.Keys(unread)), func(name, content string) {
		if !change.IsBinary(content) && trace.HunksMislead(unread[name], content) {
			s.snapshot.Files[name], s.asked[name] = content, true
		}
	})
}
