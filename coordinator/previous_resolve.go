package coordinator

import (
	"cmp"
	"slices"

	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Resolved is a blocker of an earlier round that this round has settled.
type Resolved struct {
	// ID, Title, File and Line are those that it last had.
	ID    string `json:"id"`
	Title string `json:"title"`
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitzero"`
	// Sources says how it was settled for each reviewer that raised it.
	Sources []Resolution `json:"sources"`
}

// Resolution says how one reviewer's blocker was settled.
type Resolution struct {
	Reviewer string   `json:"reviewer,omitempty"`
	By       Resolver `json:"by"`
	// File and Line place the code that the reviewer quoted.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitzero"`
}

// Resolver names what settled a blocker that is no longer reported.
type Resolver string

// The resolvers.
const (
	ByEdit   Resolver = "edit"   // its code, or code within three lines, has changed
	ByAnswer Resolver = "answer" // its reviewer says that it is fixed, and quotes code that has changed
)

// resolve returns what settles a blocker if it is not reported again, or nil if nothing does, with any fix
// that its reviewer has cited.
func (p previousFinding) resolve(answers []answer, tracker *tracker) (*Resolution, *trace.Fix) {
	b := p.Blocker
	mayBeFixedByEdit := b.ResolvedBy == "" || b.ResolvedBy == ByAnswer && b.CitedFix != nil
	// What that round's checks left in the tree does not count, but a fix that was made while they ran does.
	switch tree := tracker.in.treeID(); {
	case b.Tree == tree, b.TreeAfterChecks == tree && !p.isEdited:
		return nil, nil
	case b.ResolvedBy != "" && !p.fixIsUndone(tracker):
		return &Resolution{Reviewer: b.Reviewer, By: b.ResolvedBy}, tracker.Recounted(b.CitedFix)
	case p.awaitsReview, p.isAnsweredOpen:
		return nil, nil
	case p.isEdited && mayBeFixedByEdit:
		_, fix := p.resolveByAnswer(answers, tracker) // the edit may be beside the fix, which must also last
		return &Resolution{Reviewer: b.Reviewer, By: ByEdit}, fix
	}
	return p.resolveByAnswer(answers, tracker)
}

func (p previousFinding) resolveByAnswer(answers []answer, tracker *tracker) (*Resolution, *trace.Fix) {
	b := p.Blocker
	for _, a := range answers {
		proseCounts := a.showsCriterion || p.isAboutProse()
		if fix, line := a.citedFix(p, tracker, proseCounts); fix != nil {
			return &Resolution{Reviewer: b.Reviewer, By: ByAnswer, File: a.file.path, Line: line}, fix
		}
		if line, ok := a.citesRearrangement(p, tracker); ok {
			return &Resolution{Reviewer: b.Reviewer, By: ByAnswer, File: a.file.path, Line: line}, nil
		}
	}
	return nil, nil
}

// codeHasChanged reports whether the code at a blocker's place, or close to it, has changed by more than layout and comments.
func (p previousFinding) codeHasChanged(c change.Change) bool {
	fileIsGone := !p.file.found() || p.file.deleted()
	switch {
	case p.Blocker.Place != nil:
		return p.traced.Fate <= trace.Edited && (fileIsGone || !p.file.binary)
	case p.Anchor.Kind != AnchorChange:
		return p.match == noMatch
	}
	// It has no place, or is about a binary file. Only taking that file out shows a fix.
	addsBinary := slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Binary && f.Status != change.Deleted })
	return p.Blocker.Grounding == ByFile && !p.file.found() && !addsBinary
}

// fixIsUndone reports whether what resolved a blocker in an earlier round has been taken back.
func (p previousFinding) fixIsUndone(tracker *tracker) bool {
	b := p.Blocker
	switch fix := b.CitedFix; {
	case fix != nil && tracker.IsUndone(fix):
		return true
	case fix == nil && b.ResolvedBy == ByAnswer && b.Place != nil: // it cited a rearrangement
		return tracker.IsAsItWas(b.Place, p.traced)
	case b.ResolvedBy != ByEdit:
		return false
	case b.Place == nil:
		return !p.isEdited
	}
	isThere := p.traced.Fate == trace.Edited || b.Place.IsRecognised(p.traced)
	return p.traced.Fate == trace.Intact || b.CodeGone && isThere
}

// Reopened returns in.Previous with each resolved blocker open again whose fix is no longer as it was. It is for
// packets, so that a reviewer can answer for those in the same round. in needs no replies.
func Reopened(in Input) *Previous {
	if in.Previous == nil {
		return nil
	}
	isReopened := map[*PreviousFinding]bool{}
	for _, file := range locate(&in).files {
		for _, p := range file.previous {
			isReopened[p.PreviousFinding] = p.Blocker != nil && p.Blocker.ResolvedBy != "" && p.resolution == nil
		}
	}
	reopened := *in.Previous
	reopened.Findings = slices.Clone(reopened.Findings)
	for i, f := range reopened.Findings {
		if isReopened[&in.Previous.Findings[i]] {
			reopened.Findings[i].Blocker = new(f.Blocker.unsettled())
		}
	}
	return &reopened
}

// finishedReviews returns a function that reports whether a reviewer has finished a review of a file: of each part that
// holds it or, if none does, of every part. Any model may take the place of a reviewer that is no longer on the roster.
func finishedReviews(r *locatedReview) func(reviewer, path string) bool {
	models, pieces, toRead := finishedModels(r), piecesOf(r.Split), setOf(filesToRead(r.Input))
	partsOf, readingsOf := map[string][]*reviewerState{}, map[string][]modelReading{}
	for _, s := range r.reviewers {
		partsOf[s.Reviewer] = append(partsOf[s.Reviewer], s)
	}
	for _, m := range models {
		readingsOf[m.reviewer] = append(readingsOf[m.reviewer], m)
	}
	return func(reviewer, path string) bool {
		failedOnFile := func(s *reviewerState) bool {
			holdsFile := s.Part == 0 || pieces[path] == nil || slices.Contains(pieces[path], s.Part)
			return holdsFile && s.Status != findings.OK
		}
		readings, onRoster := readingsOf[reviewer], partsOf[reviewer] != nil
		if !onRoster {
			readings = models
		}
		switch {
		case slices.ContainsFunc(partsOf[reviewer], failedOnFile):
			return false
		case readings == nil:
			return onRoster
		}
		parts := partsHolding(pieces, path)
		isUnread := func(part int) bool { return !isAccountedFor(piece{path, part}, len(parts) > 1, readings, r.Split) }
		return !toRead[path] || !slices.ContainsFunc(parts, isUnread)
	}
}

// wasResolvedEarlier reports whether an earlier round resolved a blocker, and it has not been opened again.
func (p previousFinding) wasResolvedEarlier() bool {
	return p.resolution != nil && p.Blocker.ResolvedBy != ""
}

// resolvedGroups lists each earlier group whose last open blocker this round has resolved.
func resolvedGroups(r *judgedReview) []Resolved {
	unsettled := map[string]bool{}
	for _, file := range r.files {
		for _, p := range file.previous {
			isSettled := p.Blocker == nil || r.settled[p.PreviousFinding]
			unsettled[p.ID] = unsettled[p.ID] || !isSettled
		}
	}
	groups, index := []Resolved{}, map[string]int{}
	for _, p := range r.resolvedBlockers {
		if unsettled[p.ID] || p.wasResolvedEarlier() {
			continue
		}
		if _, listed := index[p.ID]; !listed {
			index[p.ID], groups = len(groups), append(groups, Resolved{ID: p.ID, Title: p.Headline(), File: p.File, Line: p.Blocker.Line})
		}
		g := &groups[index[p.ID]]
		g.Sources = append(g.Sources, *p.resolution)
	}
	slices.SortStableFunc(groups, func(a, b Resolved) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return groups
}
