package coordinator

import (
	"maps"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// citedPath is a path as a reviewer wrote it, with that reviewer's root.
type citedPath struct{ path, root string }

// citingReply is a reply, with the paths that its findings cite.
type citingReply struct {
	*findings.Reply
	root string
	// files holds the File of every finding.
	files map[string]bool
	// withOtherPlaces holds the findings that have candidates or a trace.
	withOtherPlaces []*findings.Finding
}

func citingReplies(replies []findings.Reply, policy Policy) []citingReply {
	citing := make([]citingReply, len(replies))
	for i := range replies {
		c := citingReply{Reply: &replies[i], root: policy.Reviewers[replies[i].Reviewer].Root, files: map[string]bool{}}
		for _, attempt := range attempts(c.Reply) {
			for j := range attempt.Findings {
				f := &attempt.Findings[j]
				c.files[f.File] = true
				if f.Candidates != nil || f.Trace != nil {
					c.withOtherPlaces = append(c.withOtherPlaces, f)
				}
			}
		}
		delete(c.files, "")
		citing[i] = c
	}
	return citing
}

// citedPaths returns the paths whose contents a decision needs, and the larger set of paths that it must resolve.
func citedPaths(in *Input, replies []citingReply) (toRead, toResolve map[citedPath]bool) {
	cited := map[citedPath]bool{}
	add := func(files map[string]bool, root string) {
		for file := range files {
			cited[citedPath{file, root}] = true
		}
	}
	for _, reply := range slices.Concat(replies, citingReplies(in.Builtin, in.Policy)) {
		add(reply.files, reply.root)
	}
	for _, c := range slices.Concat(pathsOfEarlierFindings(in), pathsOfCriteria(in)) {
		cited[c] = true
	}
	toRead = maps.Clone(cited)
	for _, baseline := range citingReplies(in.Baselines, in.Policy) {
		add(baseline.files, baseline.root)
	}
	for _, reply := range replies {
		add(reply.mentionedPaths(in.Change), reply.root)
	}
	return toRead, cited
}

// mentionedPaths returns what the reply may mean as paths, apart from the files of its findings.
func (r citingReply) mentionedPaths(c change.Change) map[string]bool {
	mentioned := map[string]bool{}
	add := func(places []findings.Place) {
		for _, p := range places {
			mentioned[p.File] = true
		}
	}
	for _, name := range listedFiles(r.Reply, c) {
		file, _ := cutPieceName(name)
		mentioned[file] = true
	}
	for _, f := range r.withOtherPlaces {
		add(f.Candidates)
		add(f.Trace.All())
	}
	if mayLeaveTextUnread(r.Reply) && !namesChange(r.Reply, c) {
		for _, loose := range r.Loose {
			add(loose.Citations)
		}
	}
	return mentioned
}

// otherFiles returns the files that the reply's findings need besides their File: the candidate that is chosen in its
// place, and the changed files that their traces pass through.
func (r citingReply) otherFiles(paths *resolver) (files []string) {
	chosen, traced := map[string]bool{}, map[string]bool{}
	for _, f := range r.withOtherPlaces {
		if f.Candidates != nil {
			chosen[withChosenPlace(f, paths, r.root).File] = true
		}
		for _, step := range f.Trace.All() {
			traced[step.File] = true
		}
	}
	maps.Copy(traced, chosen)
	for cited := range traced {
		if p := paths.resolve(cited, r.root); p.found() && (chosen[cited] || paths.changed[p.path] != nil) {
			files = append(files, p.path)
		}
	}
	return files
}

// changedFilesOfBaselines returns the files out of which an old finding may have moved.
func changedFilesOfBaselines(in *Input, paths *resolver) (files []string) {
	for _, baseline := range citingReplies(in.Baselines, in.Policy) {
		for cited := range baseline.files {
			if p := paths.resolve(cited, baseline.root); p.found() && paths.changed[p.path] != nil {
				files = append(files, p.path)
			}
		}
	}
	return files
}
