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

// sameFindings holds the findings with one key, on the base and now.
type sameFindings struct {
	old      *findings.Finding
	oldCount int
	now      []*judgedFinding
}

// matchBaseline sets onBase for those of a reviewer's findings in one file that are among old. Equal words are matched
// first. What is left is matched without the numbers and paths in its words.
func matchBaseline(file *fileFindings, reviewer *reviewerState, old []*findings.Finding) {
	byKey := make(map[baselineKey]sameFindings, len(old))
	for _, f := range old {
		if line, unchanged := lineAfterChange(file.fileText, f); unchanged {
			key := newBaselineKey(f, line)
			byKey[key] = sameFindings{old: f, oldCount: byKey[key].oldCount + 1}
		}
	}
	matchByKey(file, reviewer, byKey, newBaselineKey)

	looseKey := func(f *findings.Finding, line int) baselineKey {
		key := newBaselineKey(f, line)
		key.words = withoutNumbersAndPaths(key.words, file.changed)
		return key
	}
	unmatched := map[baselineKey]sameFindings{}
	for key, same := range byKey {
		// Without a real line, a number may be all that tells two findings apart, as a package's version does.
		if same.now != nil || !file.found() || hasUnsureLine(file.fileText, same.old) {
			continue
		}
		key = looseKey(same.old, key.line)
		unmatched[key] = sameFindings{old: same.old, oldCount: unmatched[key].oldCount + same.oldCount}
	}
	if len(unmatched) > 0 {
		matchByKey(file, reviewer, unmatched, looseKey)
	}
}

// matchByKey adds the findings that have no match yet to byKey, and matches them unless their key has gained a finding.
func matchByKey(file *fileFindings, reviewer *reviewerState, byKey map[baselineKey]sameFindings, keyOf func(*findings.Finding, int) baselineKey) {
	for _, f := range file.findings {
		isAtItsPlace := f.side != inRemovals && f.locateFailure == file.failure
		if f.reviewer != reviewer || f.onBase != nil || !isAtItsPlace {
			continue
		}
		key := keyOf(&f.Finding, f.line)
		// A baseline that gavel makes beside a trial merge has the merge's text of the files that the change leaves alone.
		if hasMergesLines := f.read == readMerge && file.changed == nil; hasMergesLines && byKey[key].old == nil {
			key.line = f.Line
		}
		if same, ok := byKey[key]; ok {
			same.now = append(same.now, f)
			byKey[key] = same
		}
	}
	for key, same := range byKey {
		// A header's finding is listed once for each file that includes it.
		isRepeated := key.column > 0 && !slices.ContainsFunc(same.now, func(f *judgedFinding) bool { return f.Detail != same.old.Detail })
		if len(same.now) <= same.oldCount || isRepeated {
			for _, f := range same.now {
				f.onBase = same.old
			}
		}
	}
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
