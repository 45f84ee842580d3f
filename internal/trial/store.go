package trial

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/inputs"
	"github.com/gavel/gavel/internal/results"
	"github.com/gavel/gavel/internal/rundir"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/scorecard"
)

// What a trial keeps in its directory.
const (
	resultsFile = "results.jsonl"
	runsDir     = "runs"
	callsDir    = "calls"
	lockFile    = ".lock"
)

// lock makes dir, and keeps a second trial from paying for the same reviews.
func lock(dir string) (unlock func(), err error) {
	held, locked := flock.New(filepath.Join(dir, lockFile)), false
	if err = os.MkdirAll(dir, 0o777); err == nil {
		locked, err = held.TryLock()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w; give --out a directory that can be written", dir, files.Cause(err))
	} else if !locked {
		return nil, fmt.Errorf("another trial is writing to %s; wait for it, or give another --out", dir)
	}
	return func() { _ = held.Unlock() }, nil // the lock ends with the process in any case
}

// readRows reads the rows so far, and refuses to add to an arm that is now another.
func (t *Trial) readRows() (err error) {
	path := filepath.Join(t.Out, resultsFile)
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil //nolint:nilerr // a file that cannot be there is reported when it is written
	}
	text, err := files.ReadText(path, results.Limit)
	if err == nil {
		t.rows, err = scorecard.Read(scorecard.File{Name: path, Text: text})
	}
	if err != nil {
		return fmt.Errorf("%w; mend or delete that line to go on", err)
	}
	for i := range t.Arms {
		if err := t.checkUnchanged(&t.Arms[i], t.filesOf(&t.Arms[i]).inputs()); err != nil {
			return err
		}
	}
	return nil
}

// checkUnchanged refuses an arm whose configuration or inputs are not those of its finished rows.
func (t *Trial) checkUnchanged(arm *Arm, now inputs.Digests) error {
	refuse := func(what, otherWay string) error {
		return fmt.Errorf("%s has rows of %s from %s; undo the change, or give the arm a new name, as NAME=%s, or another --out%s",
			filepath.Join(t.Out, resultsFile), arm.Name, what, arm.file, otherWay)
	}
	reviews, seen := []inputs.Digests{now}, map[string]bool{}
	for _, row := range t.rows {
		if row.Arm != arm.Name || !row.OK() {
			continue
		}
		if row.Value(configField) != arm.digest {
			return refuse("another configuration", "")
		}
		if text := row.Value(inputsField); !seen[text] {
			reviews, seen[text] = append(reviews, inputs.Parse(text)), true
		}
	}
	if name := inputs.Edited(reviews...); name != "" {
		when := "before " + name + " changed"
		if place, isPastLimit := strings.CutPrefix(name, unsearched); isPastLimit {
			when = "an earlier start, and " + place + " cannot be compared to tell whether the arm has changed"
		}
		return refuse(when, fmt.Sprintf("; if it reviews as it did, add --may-change '%s'", name))
	}
	return nil
}

// store adds a row, and then keeps its run.
func (t *Trial) store(r row, j job, run record.Run) error {
	line, err := json.Marshal(r, json.Deterministic(true))
	if err != nil {
		return err
	}
	path := filepath.Join(t.Out, resultsFile)
	if err := appendLine(path, string(line)); err != nil {
		return err
	}
	added, err := scorecard.Read(scorecard.File{Name: path, Text: string(line)})
	if t.rows = append(t.rows, added...); err != nil || r.Status == interrupted {
		return err
	}
	return rundir.Write(filepath.Join(t.Out, runsDir, j.armDir(), j.runDir()), run)
}

// appendLine adds a line whole or not at all, also to a file whose last line was left open.
func appendLine(path, line string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if text := words.Decode(old); text != "" && !strings.HasSuffix(text, "\n") {
		line = "\n" + line
	}
	return files.Replace(path, append(old, words.EncodeLike(old, line+"\n")...))
}
