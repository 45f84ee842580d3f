package coordinator

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

// baselineKey is what a finding must share with one on the base. Its line is where the code is now.
type baselineKey struct {
	rule, words  string
	line, column int
}

func newBaselineKey(f *findings.Finding, line int) baselineKey {
	key := baselineKey{rule: f.Rule, words: f.Title + f.Detail, line: line, column: f.Column}
	if f.Secret {
		key.column = 0 // gitleaks counts the columns of a file's first line in another way
	}
	return key
}

// keyFunc returns the key of a finding whose code is now at a line.
type keyFunc func(f *findings.Finding, line int) baselineKey

// sameFindings counts the findings with one key, on the base and now.
type sameFindings struct {
	old                *findings.Finding
	oldCount, nowCount int
	// hasOtherWords is set when one of them now lacks the very words of old.
	hasOtherWords bool
}

// matchBaseline sets onBase for those of a reviewer's findings in one file that are among old. Equal words are matched
// first. What is left is matched without the numbers and paths in its words.
func matchBaseline(file *fileFindings, reviewer *reviewerState, old []*findings.Finding) {
	gone := matchByKey(file, reviewer, old, newBaselineKey)
	// Without a real line, a number may be all that tells two findings apart, as a package's version does.
	gone = slices.DeleteFunc(gone, func(f *findings.Finding) bool { return !file.found() || hasUnsureLine(file.fileText, f) })
	if len(gone) == 0 {
		return
	}
	matchByKey(file, reviewer, gone, func(f *findings.Finding, line int) baselineKey {
		key := newBaselineKey(f, line)
		key.words = withoutNumbersAndPaths(key.words, file.changed)
		return key
	})
}

// matchByKey matches each finding that has no match yet, unless its key has gained a finding.
// It returns those of old whose line is left alone, and whose key no finding has now.
func matchByKey(file *fileFindings, reviewer *reviewerState, old []*findings.Finding, keyOf keyFunc) (gone []*findings.Finding) {
	byKey, ofOld := countByKey(file.fileText, old, keyOf)
	ofNow := make([]*sameFindings, len(file.findings))
	for i, f := range file.findings {
		isAtItsPlace := f.side != inRemovals && f.locateFailure == file.failure
		if f.reviewer != reviewer || f.onBase != nil || !isAtItsPlace {
			continue
		}
		same := byKey[keyOf(&f.Finding, f.line)]
		// A baseline that gavel makes beside a trial merge has the merge's text of the files that the change leaves alone.
		if hasMergesLines := f.read == readMerge && file.changed == nil; same == nil && hasMergesLines {
			same = byKey[keyOf(&f.Finding, f.Line)]
		}
		if ofNow[i] = same; same != nil {
			same.nowCount++
			same.hasOtherWords = same.hasOtherWords || f.Detail != same.old.Detail
		}
	}
	for i, same := range ofNow {
		if same != nil && !same.hasGained() {
			file.findings[i].onBase = same.old
		}
	}
	for i, same := range ofOld {
		if same != nil && same.nowCount == 0 {
			gone = append(gone, old[i])
		}
	}
	return gone
}

// countByKey returns the count for each key, and the one that each of old is in. A finding whose line was rewritten is in none.
func countByKey(t *fileText, old []*findings.Finding, keyOf keyFunc) (byKey map[baselineKey]*sameFindings, ofOld []*sameFindings) {
	byKey, ofOld = make(map[baselineKey]*sameFindings, len(old)), make([]*sameFindings, len(old))
	for i, f := range old {
		if line, unchanged := lineAfterChange(t, f); unchanged {
			key := keyOf(f, line)
			if ofOld[i] = byKey[key]; ofOld[i] == nil {
				ofOld[i] = &sameFindings{old: f}
				byKey[key] = ofOld[i]
			}
			ofOld[i].oldCount++
		}
	}
	return byKey, ofOld
}

// hasGained reports whether one of the findings must be new. The same words at the same column are one finding,
// which in a header is listed once for each file that includes it.
func (s *sameFindings) hasGained() bool {
	isRepeated := s.old.Column > 0 && !s.old.Secret && !s.hasOtherWords
	return s.nowCount > s.oldCount && !isRepeated
}

// lineAfterChange returns the number that the line of a finding on the base has now, if the change is known to have left its text alone.
func lineAfterChange(t *fileText, f *findings.Finding) (line int, unchanged bool) {
	switch {
	case t.failure == AmbiguousPath, t.added():
		return 0, false
	case t.binary:
		return 0, t.changed == nil
	case f.Line <= 0, hasUnsureLine(t, f):
		return f.Line, true
	}
	if line, unchanged = t.lineMap().Forward(f.Line); unchanged {
		return line, true
	}
	if t.cache.newEndings == nil {
		t.cache.newEndings = linesWithNewEndings(t.changed)
	}
	line, unchanged = t.cache.newEndings[f.Line]
	return line, unchanged
}

// linesWithNewEndings maps each removed line to the added one with the same text, as far from the start or the end of the same edit.
func linesWithNewEndings(changed *change.File) map[int]int {
	numbers := map[int]int{}
	var removed, added []change.Line
	endEdit := func() {
		for i, old := range removed {
			if old.Text == "" || strings.Contains(old.Text, words.Redacted) {
				continue // two secrets may have the same mask
			}
			for _, j := range []int{i + len(added) - len(removed), i} {
				if j >= 0 && j < len(added) && added[j].Text == old.Text {
					numbers[old.Old] = added[j].New
				}
			}
		}
		removed, added = removed[:0], added[:0]
	}
	for _, hunk := range changed.Hunks {
		for line := range hunk.Lines() {
			switch line.Op {
			case change.Remove:
				removed = append(removed, line)
			case change.Add:
				added = append(added, line)
			default:
				endEdit()
			}
		}
		endEdit()
	}
	return numbers
}
