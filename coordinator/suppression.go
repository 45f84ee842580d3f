package coordinator

import (
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/coordinator/internal/suppression"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// suppressionsReviewer is the built-in reviewer that stands in for the findings which a suppression keeps out of a report.
// Its findings give such a suppression an id, by which it can be dismissed.
const suppressionsReviewer = "gavel:suppressions"

// filesThatMaySuppress returns the changed files in which an analyzer of the review may obey a suppression, and a function
// that compares one's suppressions. Survey uses it to choose the files that a run stores, and Decide on those, since a replay
// trusts no stored conclusion.
func filesThatMaySuppress(in *Input) (files []*change.File, compare func(f *change.File, content string) *suppression.File) {
	obeyed := suppression.Analyzer{}
	for _, reply := range in.Replies {
		if reply.Analyzer || in.Policy.Reviewers[reply.Reviewer].Analyzer {
			maps.Copy(obeyed, suppression.AnalyzerOf(reply.Reviewer, reply.Tools))
		}
	}
	ignore := glob.Compile(in.Policy.Ignore...)
	for i := range in.Change.Files {
		f := &in.Change.Files[i]
		mayDiffer := f.Hunks != nil || f.OldPath != "" // a new name may make code of a test's data
		if mayDiffer && obeyed.Reads(f.Path) && !ignore.Match(f.Path) {
			files = append(files, f)
		}
	}
	blocked := filesBlockedByTools(in.Previous)
	return files, func(f *change.File, content string) *suppression.File {
		t := &fileText{changed: f, content: content}
		return suppression.Compare(f, func() string { return joinLines(t.oldLines()) }, content, obeyed, blocked[f.Path] || blocked[f.Source()])
	}
}

// filesBlockedByTools returns the files in which a tool had a blocker in the last round. p may be nil.
func filesBlockedByTools(p *Previous) map[string]bool {
	files := map[string]bool{}
	for i := 0; p != nil && i < len(p.Findings); i++ {
		if f := &p.Findings[i]; f.isToolBlocker() {
			files[f.File] = true
		}
	}
	return files
}

func (p *PreviousFinding) isToolBlocker() bool {
	return p.Blocker == nil && p.Severity == findings.Blocker
}

// readWhereSuppressionsDiffer reads the changed files that nothing cites, and keeps those in which the change alters what is silenced.
func (s *surveyor) readWhereSuppressionsDiffer(in *Input) error {
	files, compare := filesThatMaySuppress(in)
	unread := map[string]*change.File{}
	for _, f := range files {
		if f.Status != change.Deleted && !s.asked[f.Path] {
			unread[f.Path] = f
		}
	}
	if len(unread) == 0 {
		return nil
	}
	return s.tree.Read(slices.Sorted(maps.Keys(unread)), func(name, content string) {
		if !change.IsBinary(content) && compare(unread[name], content).Differs() {
			s.snapshot.Files[name], s.asked[name] = content, true
		}
	})
}

// findSuppressions returns the suppressions in each changed file of the snapshot.
func findSuppressions(in *Input) map[string][]*suppression.Comment {
	files, compare := filesThatMaySuppress(in)
	files = slices.DeleteFunc(files, func(f *change.File) bool {
		_, isRead := in.Snapshot.Files[f.Path]
		return !isRead && f.Status != change.Deleted
	})
	compared := make([]*suppression.File, len(files))
	parallel.Each(files, func(i int, f *change.File) { compared[i] = compare(f, in.Snapshot.Files[f.Path]) })
	suppression.Settle(compared)
	byPath := map[string][]*suppression.Comment{}
	for i, f := range files {
		if compared[i].Comments != nil {
			byPath[f.Path] = compared[i].Comments
		}
	}
	return byPath
}

// addUnreportedSuppressions makes a finding of each suppression that the change answers for, unless the reports list what it
// silences. The reviewers' own findings must have been added.
func addUnreportedSuppressions(r *locatedReview) {
	if r.suppressions = findSuppressions(r.Input); r.FirstEngine {
		return
	}
	standIns := &reviewerState{Reply: findings.Reply{Reviewer: suppressionsReviewer, Status: findings.OK}, origin: fromSuppression}
	for _, path := range slices.Sorted(maps.Keys(r.suppressions)) {
		file := r.byPath[resolvedPath{path: path}]
		silenced := linesOfFindings(file, func(f *findings.Finding) bool { return f.Suppression == findings.SuppressedInSource })
		secrets := linesOfFindings(file, func(f *findings.Finding) bool { return f.Secret })
		for _, c := range r.suppressions[path] {
			if !c.IsNew && c.Gained == nil {
				continue
			}
			listed := silenced
			if c.IsForSecrets() { // a scanner can be told to report a secret despite its comment
				listed = secrets
			}
			isUnreported := func(analyzer *reviewerState) bool {
				i, _ := slices.BinarySearch(listed[analyzer], c.Covers.First)
				isListed := c.MayBeReported() && i < len(listed[analyzer]) && listed[analyzer][i] <= c.Covers.Last
				return analyzer.obeyed.Obeys(c) && !isListed
			}
			if slices.ContainsFunc(r.reviewers, isUnreported) {
				standIns.Findings, standIns.comments = append(standIns.Findings, standIn(path, c)), append(standIns.comments, c)
			}
		}
	}
	if standIns.Findings != nil {
		r.reviewers = append(r.reviewers, standIns)
		addFindings(r, standIns)
	}
}

// linesOfFindings returns, in order, the lines at which each reviewer has a wanted finding. file may be nil.
func linesOfFindings(file *fileFindings, wanted func(*findings.Finding) bool) map[*reviewerState][]int {
	if file == nil {
		return nil
	}
	lines := map[*reviewerState][]int{}
	for _, c := range file.citations {
		if wanted(c.finding) {
			lines[c.reviewer] = append(lines[c.reviewer], c.finding.Line)
		}
	}
	for _, own := range lines {
		slices.Sort(own)
	}
	return lines
}

// placeOfSuppression returns the lines that a ruling on a suppression is tied to: it and the code that it newly applies to.
func placeOfSuppression(c *suppression.Comment) source.Span {
	place := c.Lines
	if n := len(c.Gained); n > 0 {
		if place.Last = max(place.Last, c.Gained[n-1]); !c.IsNew && c.IsBlock() {
			place.First = c.Gained[0]
		}
	}
	return place
}

func standIn(path string, c *suppression.Comment) findings.Finding {
	const textLength = 80
	f := findings.Finding{
		Severity: findings.Major, Suppression: findings.SuppressedInSource, Rule: "suppression", File: path,
		Title: "`" + findings.Shorten(c.Text, textLength) + "` may keep a finding out of an analyzer's report",
	}
	if !c.IsForSecrets() { // a finding's lines are shown and stored, and no scanner has said what to mask in these
		place := placeOfSuppression(c)
		f.Line, f.EndLine = place.First, place.Last
	}
	return f
}

// comment returns the suppression that f stands in for, or nil.
func (f *judgedFinding) comment() *suppression.Comment {
	if f.reviewer.origin != fromSuppression {
		return nil
	}
	return f.reviewer.comments[f.index]
}

// addSilencedBlockers makes a BLOCKER of each suppression that applies to one which an analyzer had in the last round.
func addSilencedBlockers(r *locatedReview) {
	for _, file := range r.files {
		if file.previous == nil {
			continue
		}
		for _, f := range file.findings {
			for i := 0; f.comment() != nil && i < len(file.previous); i++ {
				if p := file.previous[i]; f.silences(p) {
					f.Severity, f.silenced = findings.Blocker, append(f.silenced, p.PreviousFinding)
				}
			}
		}
	}
}

// silences reports whether the suppression that f stands in for applies to a tool's blocker of the last round.
func (f *judgedFinding) silences(p previousFinding) bool {
	if !p.isToolBlocker() {
		return false
	}
	c, code := f.comment(), func(line string) string {
		return strings.TrimSpace(syntax.Of(f.file.path).WithoutComments(line))
	}
	isCovered := p.match != noMatch && p.code.side == inLines && p.code.within(0, codeRange{inLines, c.Covers})
	gainedComment := p.Anchor.Code != "" && code(p.Anchor.Code) == code(f.file.lines().Key(c.Covers.First))
	said := " " + words.Phrase(p.Rule+" "+p.Title+" "+p.Detail) + " "
	isNamed := func(rule string) bool {
		return strings.Contains(said, " "+words.Phrase(rule)+" ")
	}
	isForItsRule := c.Rules == nil || slices.ContainsFunc(c.Rules, isNamed)
	return isForItsRule && (isCovered || gainedComment)
}
