package coordinator

import (
	"slices"

	"github.com/gavel/gavel/coordinator/internal/trace"
	"github.com/gavel/gavel/findings"
)

// previousFinding is a finding of the last round, with what became of its code.
type previousFinding struct {
	*PreviousFinding
	file  *fileFindings
	code  codeRange
	match anchorMatch
	// traced is set for a blocker that has a Place.
	traced trace.Match
	// awaitsReview is set for a blocker whose reviewer has not finished a review of its file in this round.
	awaitsReview bool
	// isCalledFixed is set when its reviewer answers that it is, with good evidence or without.
	isCalledFixed bool
	// isAnsweredOpen is set when its reviewer answers that it is not.
	isAnsweredOpen bool
	// isLowered is set when its reviewer reports it again at a lower severity, and has not shown a fix.
	isLowered bool
	// isEdited is set for a blocker whose code, or code close to it, has changed.
	isEdited bool
	// editsAreLost is set when nothing shows what has been written since it was last reported.
	editsAreLost bool
	// resolution is set for a blocker that is resolved, unless it is then reported again.
	resolution *Resolution
	citedFix   *trace.Fix
	// dismissedBy is the id of the ruling that settles a blocker which is not reported again.
	dismissedBy string
}

// currentClaim returns the finding as a claim about where its code is now.
func (p previousFinding) currentClaim() Claim { return p.file.claim(p.Statement, p.code) }

// line returns the line at which to show the finding now.
func (p previousFinding) line() int { return locationOf(p.file.fileText, p.code, "").line }

// addPrevious lists each finding of the last round under the file that has its code now.
func addPrevious(r *locatedReview) {
	if r.Previous == nil {
		return
	}
	tracker, hasReviewed, answers := newTracker(r.Input), finishedReviews(r), answersOf(r)
	expectBlockers(tracker.Version, r.Previous.Findings, answers.possibleRemovals()...)
	for i := range r.Previous.Findings {
		var p previousFinding
		if stored := &r.Previous.Findings[i]; stored.hasPlace() {
			p = locateByPlace(r, stored, tracker)
		} else {
			p = locateByAnchor(r, stored)
		}
		if p.Blocker != nil {
			p.awaitsReview, p.editsAreLost = !hasReviewed(p.Blocker.Reviewer, p.file.path), tracker.editsSince(p.Blocker) == nil
			p.isEdited = p.codeHasChanged(r.Change)
			p.isCalledFixed, p.isAnsweredOpen = hasStatus(answers.to(p), findings.Fixed), answers.leaveOpen(p)
			p.resolution, p.citedFix = p.resolve(slices.Concat(answers.to(p), criterionFixes(r, p)), tracker)
		}
		p.file.previous = append(p.file.previous, p)
	}
}

func lookIn(file *fileFindings, stored *PreviousFinding) previousFinding {
	p := previousFinding{PreviousFinding: stored, file: file}
	p.code, p.match = file.find(stored.Anchor)
	return p
}

func locateByAnchor(r *locatedReview, stored *PreviousFinding) previousFinding {
	p := lookIn(r.file(homeOf(stored, r.paths)), stored)
	if p.file.failure == FileNotFound && stored.isBlockerOnCode() {
		for _, path := range trace.NewPaths(r.Change) {
			if moved := lookIn(r.file(resolvedPath{path: path}), stored); moved.match != noMatch {
				return moved
			}
		}
	}
	if p.match == noMatch && p.file.found() {
		p.code.side = inFile
	}
	return p
}

func locateByPlace(r *locatedReview, stored *PreviousFinding, tracker *tracker) previousFinding {
	home := homeOf(stored, r.paths)
	m := tracker.Find(stored.Blocker.Place, home.path, tracker.editsSince(stored.Blocker))
	if m.Path != home.path {
		home = resolvedPath{path: m.Path}
	}
	p := lookIn(r.file(home), stored)
	p.traced = m
	traced := codeRange{inLines, m.Span}
	agrees := p.code.side == inRemovals || m.Fate != trace.Gone && p.code.within(nearby, traced)
	switch {
	case p.match == exactMatch && agrees: // the anchor knows the very lines, even removed or blank ones
	case m.Fate == trace.Gone && !p.file.binary:
		p.code, p.match = codeRange{}, noMatch
	case m.First == 0:
		p.code, p.match = codeRange{side: inFile}, exactMatch
	default:
		p.code, p.match = traced, exactMatch
	}
	return p
}

// tracker follows the code of blockers into this version of the change. It is not safe for concurrent use.
type tracker struct {
	*trace.Version
	in *Input
	// edits holds those since each earlier tree.
	edits map[string]*trace.Edits
}

func newTracker(in *Input) *tracker {
	return &tracker{trace.NewVersion(in.Change, in.Snapshot), in, map[string]*trace.Edits{}}
}

// expectBlockers tells v of all that some findings will be looked for by, and of more fixes.
func expectBlockers(v *trace.Version, all []PreviousFinding, fixes ...*trace.Fix) {
	var places []*trace.Place
	for _, p := range all {
		if p.hasPlace() {
			places = append(places, p.Blocker.Place)
		}
		if p.Blocker != nil && p.Blocker.CitedFix != nil {
			fixes = append(fixes, p.Blocker.CitedFix)
		}
	}
	v.Expect(places, fixes)
}

// editsSince returns what was written and removed since a blocker was last reported, or nil if that is not known.
func (t *tracker) editsSince(b *CarriedBlocker) *trace.Edits {
	if _, isRead := t.edits[b.Tree]; !isRead {
		t.edits[b.Tree] = t.Since(t.in.Previous.Lines[b.Tree])
	}
	return t.edits[b.Tree]
}

func (t *fileText) hasText() bool { return t.found() && !t.binary && !t.deleted() }

// homeOf returns the file that an earlier finding was in, under the name that it has now.
func homeOf(p *PreviousFinding, paths *resolver) resolvedPath {
	home := paths.resolveClaim(&p.Claim)
	if !home.found() && p.Blocker != nil && paths.known[p.Blocker.OldPath] != "" {
		return resolvedPath{path: paths.known[p.Blocker.OldPath]}
	}
	return home
}
