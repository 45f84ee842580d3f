package coordinator

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/coordinator/internal/suppression"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/parallel"
)

// locatedReview is the result of the first pass: every finding is listed under its file, and has a location there.
type locatedReview struct {
	*Input
	// checks holds the result of every check that was given or is expected.
	checks    []findings.Check
	reviewers []*reviewerState
	paths     *resolver
	// ignore is the policy's Ignore, compiled.
	ignore glob.List
	// files is sorted by path, and byPath indexes it.
	files  []*fileFindings
	byPath map[resolvedPath]*fileFindings
	// suppressions holds those of each changed file, if the review has an analyzer.
	suppressions map[string][]*suppression.Comment
	answeredCriteria
}

// locate is the first pass. It finds the code that each finding is about, and what became of the code of the last
// round's findings. It decides nothing: a finding that cannot be located only has the failure noted.
func locate(in *Input) *locatedReview {
	r := &locatedReview{
		Input: in, checks: expectedChecks(in), paths: newResolver(in.Change, in.Snapshot),
		ignore: glob.Compile(in.Policy.Ignore...), byPath: map[resolvedPath]*fileFindings{},
	}
	r.reviewers = reviewersOf(in, r.checks)
	addCriteria(r)
	for _, reviewer := range r.reviewers {
		addFindings(r, reviewer)
	}
	addUnreportedSuppressions(r)
	numberFindings(r.reviewers)
	addPrevious(r)
	r.files = slices.SortedFunc(maps.Values(r.byPath), func(a, b *fileFindings) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.failure, b.failure))
	})

	brief := sync.OnceValue(func() brief { return newBrief(in.Brief) })
	parallel.Each(r.files, func(_ int, file *fileFindings) {
		copyFindings(file)
		for _, f := range file.findings {
			f.location = locateFinding(r, f, brief)
		}
	})
	return r
}

// file returns the entry for a path, and adds it if it is new.
func (r *locatedReview) file(p resolvedPath) *fileFindings {
	if file := r.byPath[p]; file != nil {
		return file
	}
	r.byPath[p] = &fileFindings{fileText: newFileText(p, r.paths, r.Input), ignored: isIgnored(p, r.ignore)}
	return r.byPath[p]
}

// isIgnored reports whether ignore matches a file or, for a path that was not found, any way to read it.
func isIgnored(p resolvedPath, ignore glob.List) bool {
	if p.found() {
		return ignore.Match(p.path)
	}
	forms := spellings(p.path)
	if p.failure == AmbiguousPath && slices.ContainsFunc(forms, isAbsolute) {
		return false // it is a file of the tree, and a glob might match a directory of the other machine's
	}
	return slices.ContainsFunc(forms, ignore.Match)
}

// citation points to a finding in its reviewer's reply. The other fields are as in judgedFinding.
type citation struct {
	finding        *findings.Finding
	reviewer       *reviewerState
	index          int
	stale          bool
	read           readTree
	tracedToChange bool
}

// addFindings lists each of a reviewer's findings under the file that it cites.
func addFindings(r *locatedReview, reviewer *reviewerState) {
	byCitation, count := map[string]*fileFindings{}, 0
	fileOf := func(cited string) *fileFindings {
		file := byCitation[cited]
		if file == nil {
			file = r.file(resolveCited(r, reviewer, cited))
			byCitation[cited] = file
		}
		return file
	}
	for _, attempt := range attempts(&reviewer.Reply) {
		stale, read := isStale(attempt, r.Change), reviewer.treeRead(attempt, r.Change)
		for i := range attempt.Findings {
			f := withChosenPlace(&attempt.Findings[i], r.paths, reviewer.policy.Root)
			if reviewer.hasSettled(attempt, f) {
				settled := *f
				settled.Closed, f = findings.ClosedInProse, &settled
			}
			file, traced := fileOf(f.File), traceTouchesChange(r, f, reviewer.policy.Root, read, fileOf)
			file.citations = append(file.citations, citation{f, reviewer, count, stale || namesAnotherChange(f.Head, r.Change), read, traced})
			count++
		}
	}
	reviewer.findings = make([]*judgedFinding, count)
}

// withChosenPlace returns a finding with the first of its candidates that is a file of the tree as its place.
func withChosenPlace(f *findings.Finding, paths *resolver, root string) *findings.Finding {
	for _, candidate := range f.Candidates {
		if paths.resolve(candidate.File, root).found() {
			placed := *f
			placed.File, placed.Line, placed.EndLine = candidate.File, candidate.Line, candidate.EndLine
			return &placed
		}
	}
	return f
}

// copyFindings turns a file's citations into its findings. It copies them next to each other, because a large report
// is seldom in the order of its files, and every pass would otherwise miss the processor's cache for each finding.
func copyFindings(file *fileFindings) {
	copies := make([]judgedFinding, len(file.citations))
	file.findings = make([]*judgedFinding, len(copies))
	for i, c := range file.citations {
		f := &copies[i]
		f.Finding, f.reviewer, f.index, f.stale, f.file = *c.finding, c.reviewer, c.index, c.stale, file
		f.read, f.tracedToChange = c.read, c.tracedToChange
		file.findings[i], c.reviewer.findings[c.index] = f, f
	}
	file.citations = nil
}

// location is where a finding was located, and how well.
type location struct {
	codeRange
	// line and endLine are the numbers to show.
	line, endLine int
	grounding     Grounding
	// locateFailure says why the finding could not be located. The range is then as near as it got.
	locateFailure Reason
	onChangedCode bool
}

// isLocated reports whether the place that the finding cites was found.
func (l *location) isLocated() bool { return l.locateFailure == "" }

// offChangedCode reports whether the location is known to be code that the change leaves alone.
func (l *location) offChangedCode() bool {
	return l.isLocated() && l.side != nowhere && !l.onChangedCode
}

func locateFinding(r *locatedReview, f *judgedFinding, brief func() brief) location {
	switch failure := f.file.failure; {
	case f.reviewer.origin == fromCheck:
		return location{grounding: ByCheck}
	case failure == NoLocation && brief().holds(f.BriefRef):
		return location{grounding: ByBrief}
	case failure == NoLocation:
		return location{locateFailure: NoLocation}
	case failure != "":
		return location{locateFailure: failure, line: max(f.Line, 0)}
	}
	l := locateAsRead(f.file.fileText, &f.Finding, f.read)
	if !f.reviewer.Analyzer || l.onChangedCode {
		return l
	}
	anywhereInChangedFile := f.file.changed != nil && hasUnsureLine(f.file.fileText, &f.Finding)
	l.onChangedCode = f.New || f.tracedToChange || anywhereInChangedFile
	if !l.onChangedCode && f.reviewer.policy.Root == "" && r.couldMeanChangedFile(f.file, &f.Finding) {
		return location{locateFailure: AmbiguousPath, line: max(f.Line, 0)}
	}
	return l
}

// locateInFile trusts a finding's quote over its line numbers, and lets its evidence only help.
func locateInFile(t *fileText, f *findings.Finding) location {
	cited := locateByNumber(t, f.Line, f.EndLine)
	if f.Quote != "" {
		if quoted, ok := locateByQuote(t, f.Quote, 0, f.Line); ok {
			// A quote from inside a cited range does not take the rest of the range back.
			insideCited := cited.side == inLines && cited.Distance(quoted.line) == 0
			quoted.onChangedCode = quoted.onChangedCode || insideCited && cited.onChangedCode
			return quoted
		}
		if source.HoldsCode(f.Quote) {
			cited.locateFailure = QuoteNotFound
			return cited
		}
	}
	if f.Evidence != "" {
		return strengthen(t, cited, f.Evidence)
	}
	return cited
}

// locateByNumber locates a finding by its line numbers alone.
func locateByNumber(t *fileText, line, endLine int) location {
	whole := locationOf(t, codeRange{side: inFile}, ByFile)
	switch {
	case line == 0, t.binary, line == 1 && t.lines().Len() == 0:
		return whole
	case line < 0, line > t.lines().Len():
		whole.locateFailure, whole.line = LineOutOfRange, max(line, 0)
		return whole
	}
	return locationOf(t, codeRange{inLines, source.Span{First: line, Last: min(max(endLine, line), t.lines().Len())}}, ByLine)
}

// locationOf returns the location of a range. Removed code is shown at the line that now follows it.
func locationOf(t *fileText, r codeRange, grounding Grounding) location {
	l := location{codeRange: r, grounding: grounding, onChangedCode: t.isChangedCode(r)}
	switch {
	case r.side == inRemovals:
		l.line = min(t.removals().lines[r.First-1].New, t.lines().Len())
	case r.Last > r.First:
		l.line, l.endLine = r.First, r.Last
	default:
		l.line = r.First
	}
	return l
}
