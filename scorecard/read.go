package scorecard

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/words"
)

// File is a file of results, in JSON Lines or CSV.
type File struct {
	// Name is what errors call the file.
	Name string
	// Arm, if it is not empty, is the arm of every row.
	Arm  string
	Text string
}

// Read returns the rows of files, in order. A row with no rep gets the position of its file among that arm's files,
// from 1. No row is skipped: one that cannot be read is an error that starts with its file and line.
// It is also an error when a file, or a rep, is a copy of another.
func Read(files ...File) ([]Row, error) {
	r := reader{filesOfArm: map[string]int{}, setups: map[string]map[string]string{}}
	var repsByFile []unnumbered
	for _, file := range files {
		before := len(r.rows)
		if line, err := r.readFile(file); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file.Name, line, err)
		}
		if len(r.rows) == before {
			return nil, fmt.Errorf("%s has no rows", file.Name)
		}
		if len(r.withoutRep) > 0 {
			repsByFile = append(repsByFile, unnumbered{file.Name, r.withoutRep})
		}
	}
	if err := checkCopiedFiles(r.rows, repsByFile); err != nil {
		return nil, err
	}
	if err := checkCopiedRows(r.rows); err != nil {
		return nil, err
	}
	return r.rows, nil
}

// reader makes rows of the fields that either format gives it.
type reader struct {
	rows       []Row
	amounts    []float64
	filesOfArm map[string]int
	// setups holds each setup by its text, since most rows have the same one.
	setups map[string]map[string]string

	file File
	// positions holds the file's position among those of each of its arms, by the name that its rows give.
	positions map[string]int
	// withoutRep holds the positions of its OK rows that give no rep.
	withoutRep []int
}

func (r *reader) readFile(file File) (line int, err error) {
	r.file, r.positions = file, map[string]int{}
	text := words.WithLineFeeds(words.WithoutMark(file.Text))
	if !utf8.ValidString(text) {
		line = 1 + slices.IndexFunc(strings.Split(text, "\n"), func(content string) bool { return !utf8.ValidString(content) })
		return line, errors.New("this is not UTF-8 text; save the results as CSV in UTF-8, or as JSON Lines")
	}
	const shortRow = 8 // bytes, so that a file of blank lines reserves little
	room := min(1+strings.Count(text, "\n"), len(text)/shortRow)
	r.rows, r.withoutRep = slices.Grow(r.rows, room), make([]int, 0, room)
	if isJSON(text) {
		return r.readJSON(text)
	}
	return r.readCSV(text)
}

// add makes a row of fields, none of which is empty. After an error, the rows are of no use.
func (r *reader) add(fields []Field, aliases []alias) error {
	r.rows = append(r.rows, Row{})
	row := &r.rows[len(r.rows)-1]
	var hasOutcome, hasRep bool
	for _, f := range fields {
		hasOutcome, hasRep = hasOutcome || f.Name == completedField, hasRep || f.Name == repField
		err := r.set(row, f)
		if i := slices.IndexFunc(aliases, func(a alias) bool { return a.name == f.Name }); i >= 0 {
			err = aliases[i].set(row, f.Value)
		}
		if err != nil {
			return fmt.Errorf("%s is %s, %w", f.Name, quoted(f.Value), err)
		}
	}
	switch {
	case row.Task == "":
		return errors.New("the row has no task")
	case row.OK() && !hasOutcome:
		return errors.New("the row has no value for completed; give true or false, or a status other than ok")
	case row.Arm == "" && r.file.Arm == "":
		return errors.New("the row has no arm; give it one, or name the file as ARM=FILE")
	}
	position, err := r.positionFor(row.Arm)
	if err != nil {
		return err
	}
	if row.Arm = cmp.Or(r.file.Arm, row.Arm); !hasRep {
		if row.Rep = position; row.OK() {
			r.withoutRep = append(r.withoutRep, len(r.rows)-1)
		}
	}
	return nil
}

// positionFor returns the file's position among those of a row's arm.
func (r *reader) positionFor(written string) (int, error) {
	if position, known := r.positions[written]; known {
		return position, nil
	}
	if r.file.Arm != "" && len(r.positions) > 0 {
		return 0, fmt.Errorf("the file holds more than one arm, and all would become %s; give it without ARM=", quoted(r.file.Arm))
	}
	arm := cmp.Or(r.file.Arm, written)
	r.filesOfArm[arm]++
	r.positions[written] = r.filesOfArm[arm]
	return r.positions[written], nil
}

func (r *reader) set(row *Row, f Field) (err error) {
	switch f.Name {
	case armField:
		row.Arm = f.Value
	case taskField:
		row.Task = f.Value
	case statusField:
		row.Status = Status(fieldName(f.Value))
		if row.Status == "" {
			row.Status = Status(f.Value) // it has no letters, and is not ok
		}
	case repField:
		n, ok := parseNumber(f.Value)
		if !ok || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
			return errors.New("which is not a small whole number")
		}
		row.Rep = int(n)
	case completedField:
		var ok bool
		if row.Completed, ok = parseTruth(f.Value); !ok {
			return errors.New("which is neither true nor false")
		}
	case costField:
		row.CostUSD, err = r.amount(f.Value)
	case secondsField:
		row.Seconds, err = r.amount(f.Value)
	case startedField:
		row.Started, err = parseTime(f.Value)
	case setupField:
		return r.addSetup(row, f.Value)
	default:
		if name, ok := strings.CutPrefix(f.Name, setupPrefix); ok {
			row.Setup = merged(row.Setup, map[string]string{name: f.Value})
		} else {
			row.Others = append(row.Others, f)
		}
	}
	return err
}

// amount reads a cost or a duration. Amounts are allocated in blocks, as one at a time is slow for many rows.
func (r *reader) amount(text string) (*float64, error) {
	const block = 1024
	if len(r.amounts) == cap(r.amounts) {
		r.amounts = make([]float64, 0, block)
	}
	n, err := parseAmount(text)
	r.amounts = append(r.amounts, n)
	return &r.amounts[len(r.amounts)-1], err
}

func (r *reader) addSetup(row *Row, text string) (err error) {
	setup, known := r.setups[text]
	if !known {
		if setup, err = parseSetup(text); err != nil {
			return err
		}
		r.setups[text] = setup
	}
	row.Setup = merged(row.Setup, setup)
	return nil
}

// merged returns the entries of both maps. It alters neither, but may return one.
func merged(a, b map[string]string) map[string]string {
	if a == nil {
		return b
	}
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}
