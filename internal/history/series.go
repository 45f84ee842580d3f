package history

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/rundir"
)

const (
	roundFile   = "round.json"
	roundSchema = "gavel.round/v1"
	// lastFile holds the number of a change's last round, so that its rounds need not be listed. It is only a hint.
	lastFile = ".last"
)

// Round is one run in a history, with what is known of it outside its decision.
type Round struct {
	// Dir is the run's directory, which package rundir reads. Rounds of one change have the same parent.
	Dir string `json:"-"`

	Schema string    `json:"schema"`
	Time   time.Time `json:"time"`
	// Branch is empty for a patch, and for a change that was only ever reviewed on a detached HEAD.
	Branch string `json:"branch,omitempty"`
	// Author and Commit are those of the change's last commit, if it has one.
	Author string `json:"author,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Uncommitted is set when the working tree added to Commit.
	Uncommitted bool `json:"uncommitted,omitzero"`
	// Origin names the round of another branch that this change's first round followed, as "DIRECTORY/NUMBER".
	Origin string `json:"origin,omitempty"`
	// Blocked is set when the round did not pass.
	Blocked bool    `json:"blocked,omitzero"`
	Change  outline `json:"change"`

	// The rest lets other rounds know, without opening the run, whether it has anything for them.

	// Blockers holds those that the run carries on. Known identifies each that this line of rounds has ever had.
	Blockers []coordinator.PreviousFinding `json:"blockers,omitempty"`
	Known    []string                      `json:"known,omitempty"`
	// Paid lists this line's latest rounds in which models were asked, the newest first.
	Paid []paidRound `json:"paid,omitempty"`
}

func (r Round) openKeys() (keys []string) {
	for _, f := range r.Blockers {
		if f.IsOpenBlocker() {
			keys = append(keys, keyOf(f))
		}
	}
	return keys
}

func (r Round) series() series { return series(filepath.Dir(r.Dir)) }

func (r Round) name() string { return filepath.Base(filepath.Dir(r.Dir)) + "/" + filepath.Base(r.Dir) }

// Load opens the round's run.
func (r Round) Load() (*record.Stored, error) {
	stored, err := rundir.Load(r.Dir)
	if err != nil {
		return nil, damaged(r.Dir, err)
	}
	return stored, nil
}

func damaged(dir string, cause error) error {
	if errors.Is(cause, record.ErrFutureFormat) {
		return cause
	}
	why, _, _ := strings.Cut(cause.Error(), "; ") // its own advice is for a single run
	return fmt.Errorf("the history has a damaged round (%s); restore %s, or delete it to go on from the round before, "+
		"without the blockers that it alone raised", why, dir)
}

// series is the directory that holds the rounds of one change.
type series string

// maxName leaves room for a number within the 255 bytes that file systems allow.
const maxName = 50

// nameFor returns the name of a branch's directory. Branches may share one, and are then told apart by a number.
func nameFor(branch string) string {
	name := []rune(strings.ToLower(branch))
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			name[i] = '-'
		}
	}
	if len(name) == 0 {
		return "no-branch"
	}
	return string(name[:min(len(name), maxName)])
}

// newSeries makes a directory for a change. It does not take the name of one that was lost.
func newSeries(history, branch string, remembered reminders) (series, error) {
	name := filepath.Join(history, nameFor(branch))
	for n, dir := 2, name; ; n, dir = n+1, name+"."+strconv.Itoa(n) {
		if remembered.has(series(dir)) {
			continue
		}
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return series(dir), err
		}
	}
}

func (s series) path(number int) string { return filepath.Join(string(s), fmt.Sprintf("%04d", number)) }

func (s series) has(number int) bool {
	_, err := os.Lstat(s.path(number))
	return err == nil
}

// numbers lists the rounds in order.
func (s series) numbers() (numbers []int, err error) {
	entries, err := os.ReadDir(string(s))
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil && n > 0 {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers, err
}

// lastNumber returns the number of the last round, or 0 if there is none.
func (s series) lastNumber() (int, error) {
	hint, _ := strconv.Atoi(strings.TrimSpace(files.Opening(filepath.Join(string(s), lastFile))))
	if s.has(hint) && !s.has(hint+1) {
		return hint, nil
	}
	numbers, err := s.numbers()
	return slices.Max(append(numbers, 0)), err
}

func (s series) round(number int) (Round, error) {
	r := Round{Dir: s.path(number)}
	text, err := files.ReadText(filepath.Join(r.Dir, roundFile), files.Document("a round"))
	if err == nil && (json.Unmarshal([]byte(text), &r) != nil || r.Schema != roundSchema) {
		err = errors.New(roundFile + " is cut or edited")
	}
	r.Blockers = (&coordinator.Previous{Findings: r.Blockers}).Blockers() // in case the file was edited
	if err != nil {
		return Round{}, damaged(r.Dir, err)
	}
	return r, nil
}

// draftDir is where the next round is written. Only one writer is at work, so it needs no name of its own, and the next
// writer clears what a kill left.
func (s series) draftDir() string { return filepath.Join(string(s), ".draft") }

// draft writes the run of the next round. earlier is the directory of the round that it follows, if any.
func (s series) draft(run record.Run, earlier string) error {
	if err := cmp.Or(os.RemoveAll(s.draftDir()), os.Mkdir(s.draftDir(), 0o777)); err != nil {
		return err
	}
	return rundir.Pack(s.draftDir(), run, earlier)
}

// publish makes the draft the round with that number.
func (s series) publish(r Round, number int) error {
	data, err := json.Marshal(r, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = files.Create(filepath.Join(s.draftDir(), roundFile), append(data, '\n'), 0o666)
	}
	if err == nil {
		err = os.Rename(s.draftDir(), s.path(number))
	}
	if err != nil {
		return err
	}
	// Without the hint, the rounds are listed. It is made anew so that no link in its place is followed.
	hint := filepath.Join(string(s), lastFile)
	_ = os.Remove(hint)
	_ = files.Create(hint, fmt.Appendln(nil, number), 0o666)
	return nil
}
