package coordinator

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// movedKey is what a finding shares with one on the base whose code has moved, even to another file.
type movedKey struct {
	baselineKey
	nesting
}

// nesting is a digest of a line, and of the lines that open the blocks around it.
type nesting [sha256.Size]byte

// matchMoved matches each finding in a changed file that has no match yet with one that the change has taken from another place.
func matchMoved(reviewer *reviewerState, old map[*fileFindings][]*findings.Finding) {
	var unmatched []*judgedFinding
	for _, f := range reviewer.findings {
		if isNew := f.onBase == nil && f.side == inLines; isNew && mayMove(f.file, &f.Finding) && !f.file.deleted() {
			unmatched = append(unmatched, f)
		}
	}
	if unmatched == nil {
		return
	}
	gone := map[movedKey][]*findings.Finding{}
	for file, found := range old {
		var before []nesting
		for _, f := range found {
			if _, stays := lineAfterChange(file.fileText, f, isEditedLightly); stays || !mayMove(file, f) {
				continue
			}
			if before == nil {
				before = nestings(joinLines(file.oldLines()))
			}
			if f.Line <= len(before) {
				key := newMovedKey(file, f, before[f.Line-1])
				gone[key] = append(gone[key], f)
			}
		}
	}
	now := map[*fileFindings][]nesting{}
	for i := 0; len(gone) > 0 && i < len(unmatched); i++ {
		f := unmatched[i]
		if now[f.file] == nil {
			now[f.file] = nestings(f.file.content)
		}
		if strings.Contains(f.file.lines().Key(f.line), words.Redacted) {
			continue // two secrets may have the same mask
		}
		key := newMovedKey(f.file, &f.Finding, now[f.file][f.line-1])
		isSame := func(was *findings.Finding) bool {
			return was.Suppression == f.Suppression && !hasGrownWorse(was, &f.Finding)
		}
		if j := slices.IndexFunc(gone[key], isSame); j >= 0 {
			f.onBase = gone[key][j]
			gone[key] = slices.Delete(gone[key], j, j+1)
		}
	}
}

// mayMove reports whether a finding's line shows that it has moved.
func mayMove(file *fileFindings, f *findings.Finding) bool {
	hasRealLine := f.Line > 0 && !hasUnsureLine(file.fileText, f)
	return file.changed != nil && hasRealLine && !f.Secret
}

func newMovedKey(file *fileFindings, f *findings.Finding, n nesting) movedKey {
	key := newBaselineKey(f, 0)
	key.words = withoutNumbersAndPaths(key.words, file.changed)
	return movedKey{key, n}
}

// nestings returns that of each line of a text. Indentation shows the blocks, and a line that starts with a bracket opens none.
func nestings(text string) (all []nesting) {
	type block struct {
		indent int
		nesting
	}
	open := []block{{indent: -1}}
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		indent, outer := strings.Index(line, code), len(open)
		for open[outer-1].indent >= indent {
			outer--
		}
		all = append(all, sha256.Sum256(append(open[outer-1].nesting[:], code...)))
		if code != "" && !strings.ContainsAny(code[:1], ")]{}") {
			open = append(open[:outer], block{indent, all[len(all)-1]})
		}
	}
	return all
}
