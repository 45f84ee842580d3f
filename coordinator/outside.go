package coordinator

import (
	"maps"
	"slices"
)

// FindFilesOutside returns Facts.FilesOutside for in. isOutside is asked about each way to read a path that an analyzer
// cites, which is absolute or starts at the top of the tree.
func FindFilesOutside(in Input, isOutside func(path string) bool) (outside map[string][]string) {
	for _, reply := range citingReplies(in.Replies, in.Policy) {
		if !reply.Analyzer && !in.Policy.Reviewers[reply.Reviewer].Analyzer {
			continue
		}
		for _, cited := range slices.Sorted(maps.Keys(reply.files)) {
			if slices.ContainsFunc(spellings(cited), func(form string) bool { return isOutside(rooted(reply.root, form)) }) {
				if outside == nil {
					outside = map[string][]string{}
				}
				outside[reply.Reviewer] = append(outside[reply.Reviewer], cited)
			}
		}
	}
	return outside
}

func (r *reviewerState) citesFileOutside(cited string) bool {
	_, isListed := slices.BinarySearch(r.filesOutside, cited)
	return isListed
}

// resolveCited finds the file that a reviewer means. The absolute path of an ignored dist/a.js is not taken for a.js.
func resolveCited(r *locatedReview, reviewer *reviewerState, cited string) resolvedPath {
	if reviewer.citesFileOutside(cited) && slices.ContainsFunc(spellings(cited), isAbsolute) {
		return resolvedPath{path: cited, failure: FileNotFound}
	}
	return r.paths.resolve(cited, reviewer.policy.Root)
}

// isInFileOutside reports whether f is in one of Facts.FilesOutside, and nothing ties it to the change.
// A secret in the history may have been committed before its file was ignored.
func isInFileOutside(f *judgedFinding) bool {
	if f.file.failure != FileNotFound || !f.reviewer.citesFileOutside(f.File) {
		return false
	}
	isInHistory := f.Trace != nil && f.Trace.Commit != ""
	return !f.New && !f.tracedToChange && !isInHistory
}
