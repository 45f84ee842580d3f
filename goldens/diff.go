package goldens

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
)

const (
	contextLines = 2
	// maxDiffLines keeps the diff of one file short enough to read.
	maxDiffLines = 200
)

// diffRuns shows each file in which a replay differs from what is stored. The text is safe to print.
func diffRuns(name string, stored, replayed record.Run) string {
	var out strings.Builder
	for i, file := range stored.Files() {
		path, now := name+"/"+file.Name, *replayed.Files()[i].Data
		if *file.Data == nil {
			fmt.Fprintf(&out, "%s is missing\n", path)
		} else if !bytes.Equal(*file.Data, now) {
			fmt.Fprintf(&out, "--- %s (stored)\n+++ %[1]s (replayed)\n%s", path, diffLines(string(*file.Data), string(now)))
		}
	}
	return render.Lines(out.String())
}

type diffLine struct {
	mark byte
	// number is the line's in the stored file.
	number int
	text   string
}

// diffLines shows the lines that differ, with a few around them.
func diffLines(stored, replayed string) string {
	differ := diffmatchpatch.New()
	a, b, texts := differ.DiffLinesToRunes(stored, replayed)
	marks := map[diffmatchpatch.Operation]byte{diffmatchpatch.DiffEqual: ' ', diffmatchpatch.DiffDelete: '-', diffmatchpatch.DiffInsert: '+'}
	var lines []diffLine
	number := 1
	for _, d := range differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), texts) {
		for text := range strings.Lines(d.Text) {
			text, ended := strings.CutSuffix(text, "\n")
			if !ended {
				text += " (no final newline)"
			}
			lines = append(lines, diffLine{marks[d.Type], number, text})
			if d.Type != diffmatchpatch.DiffInsert {
				number++
			}
		}
	}

	var out strings.Builder
	shown, last := 0, -2
	for i, line := range lines {
		if !changedNear(lines, i) {
			continue
		}
		shown++
		if shown > maxDiffLines {
			return out.String() + "(the rest of the differences are not shown)\n"
		}
		if i != last+1 {
			fmt.Fprintf(&out, "@@ line %d @@\n", line.number)
		}
		fmt.Fprintf(&out, "%c%s\n", line.mark, line.text)
		last = i
	}
	return out.String()
}

func changedNear(lines []diffLine, i int) bool {
	for _, line := range lines[max(i-contextLines, 0):min(i+contextLines+1, len(lines))] {
		if line.mark != ' ' {
			return true
		}
	}
	return false
}
