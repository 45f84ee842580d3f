package coordinator

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"
	"sync"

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

// matchMoved matches each finding in a changed file that has no match yet with one whose line the change has removed.
func matchMoved(reviewer *reviewerState, old map[*fileFindings][]*findings.Finding) {
	gone, now := removedFindings(old), map[*fileFindings][]nesting{}
	for _, f := range reviewer.findings {
		isUnmatched := len(gone) > 0 && f.onBase == nil && f.side == inLines
		if !isUnmatched || !mayMove(f.file, &f.Finding) {
			continue
		}
		if now[f.file] == nil {
			now[f.file] = nestings(f.file.content)
		}
		if f.line > len(now[f.file]) || strings.Contains(f.file.lines().Key(f.line), words.Redacted) {
			continue // two secrets may have the same mask
		}
		key := newMovedKey(f.file, &f.Finding, now[f.file][f.line-1])
		if same := gone[key]; len(same) > 0 && same[0].Suppression == f.Suppression && !hasGrownWorse(same[0], &f.Finding) {
			f.onBase, gone[key] = same[0], same[1:]
		}
	}
}

func removedFindings(old map[*fileFindings][]*findings.Finding) map[movedKey][]*findings.Finding {
	gone := map[movedKey][]*findings.Finding{}
	for _, file := range slices.SortedFunc(maps.Keys(old), func(a, b *fileFindings) int { return strings.Compare(a.path, b.path) }) {
		before := sync.OnceValue(func() []nesting { return nestings(joinLines(file.oldLines())) })
		for _, f := range old[file] {
			if _, stays := lineAfterChange(file.fileText, f, isEditedLightly); !stays && mayMove(file, f) && f.Line <= len(before()) {
				key := newMovedKey(file, f, before()[f.Line-1])
				gone[key] = append(gone[key], f)
			}
		}
	}
	return gone
}

// mayMove reports whether a finding's line can show that it has moved. One that leaves an ignored file starts to count.
func mayMove(file *fileFindings, f *findings.Finding) bool {
	hasRealLine := f.Line > 0 && !hasUnsureLine(file.fileText, f) && !f.Secret
	return file.changed != nil && !file.ignored && hasRealLine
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
