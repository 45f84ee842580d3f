package coordinator

import (
	"slices"

	"github.com/gavel/gavel/findings"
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
func matchBaseline(file *fileFindings, reviewer *reviewerState, old []*findings.Finding, stays lineTest) {
	gone := matchByKey(file, reviewer, old, stays, newBaselineKey)
	// Without a real line, a number may be all that tells two findings apart, as a package's version does.
	gone = slices.DeleteFunc(gone, func(f *findings.Finding) bool { return !file.found() || hasUnsureLine(file.fileText, f) })
	if len(gone) == 0 {
		return
	}
	matchByKey(file, reviewer, gone, stays, func(f *findings.Finding, line int) baselineKey {
		key := newBaselineKey(f, line)
		key.words = withoutNumbersAndPaths(key.words, file.changed)
		return key
	})
}

// matchByKey matches each finding that has no match yet, unless its key has gained a finding.
// It returns those of old whose line is left alone, and whose key no finding has now.
func matchByKey(file *fileFindings, reviewer *reviewerState, old []*findings.Finding, stays lineTest, keyOf keyFunc) (gone []*findings.Finding) {
	byKey, ofOld := countByKey(file.fileText, old, stays, keyOf)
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
func countByKey(t *fileText, old []*findings.Finding, stays lineTest, keyOf keyFunc) (byKey map[baselineKey]*sameFindings, ofOld []*sameFindings) {
	byKey, ofOld = make(map[baselineKey]*sameFindings, len(old)), make([]*sameFindings, len(old))
	for i, f := range old {
		if line, unchanged := lineAfterChange(t, f, stays); unchanged {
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
