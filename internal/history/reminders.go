package history

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
)

// reminders keeps a file for each series that has open blockers, in whichever history.
// So neither a mistyped history nor a deleted one looks like a first round.
type reminders struct {
	// project is the git directory or, outside git, the reviewed directory.
	project string
	// dirs holds the places for them. A reminder is in the first that can be written.
	dirs []string
}

// remindersOf returns those of a reviewed directory. They are under its git directory or, where there is none or it is
// read-only, in the user's directory for state.
func remindersOf(root string) reminders {
	rs := reminders{project: files.Resolve(root)}
	if layout := git.FindLayout(root); layout.Root != "" {
		rs = reminders{layout.CommonDir, []string{filepath.Join(layout.CommonDir, "gavel", "reminders")}}
	}
	state := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); !filepath.IsAbs(state) && err == nil {
		state = filepath.Join(home, ".local", "state")
	}
	if filepath.IsAbs(state) {
		rs.dirs = append(rs.dirs, filepath.Join(state, "gavel", "reminders", shortHash(rs.project)))
	}
	return rs
}

func shortHash(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// reminder holds enough of a series' last round to recognise its change.
type reminder struct {
	// Series is a path from the project, so that the two can be moved.
	Series string  `json:"series"`
	Branch string  `json:"branch,omitempty"`
	Commit string  `json:"commit,omitempty"`
	Change outline `json:"change"`
	// Open holds the key of each open blocker.
	Open []string `json:"open"`

	// file is the one that it was read from.
	file string
}

// locate returns the files that a series' reminder may be in, and the series' name there.
func (rs reminders) locate(s series) (paths []string, name string) {
	dir := files.Resolve(string(s))
	name, _ = filepath.Rel(rs.project, dir) // on another volume, it is left absolute
	name = cmp.Or(name, dir)
	for _, dir := range rs.dirs {
		paths = append(paths, filepath.Join(dir, shortHash(name)+".json"))
	}
	return paths, name
}

func (rs reminders) has(s series) bool {
	paths, _ := rs.locate(s)
	return slices.ContainsFunc(paths, func(path string) bool {
		_, err := os.Lstat(path)
		return err == nil
	})
}

// update writes or removes the reminder of a series, whose last round is r. A round with no open blocker needs no place to write.
func (rs reminders) update(s series, r Round) error {
	paths, name := rs.locate(s)
	open := r.openKeys()
	data, err := json.Marshal(reminder{Series: name, Branch: r.Branch, Commit: r.Commit, Change: r.Change, Open: open}, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	isDone := open == nil
	for _, path := range paths {
		if isDone {
			_ = os.Remove(path) // there is usually none, and one that stays can only refuse a later round
		} else {
			isDone = os.MkdirAll(filepath.Dir(path), 0o777) == nil && files.Replace(path, data) == nil
		}
	}
	if !isDone {
		return errors.New("the round has open blockers, and neither the git directory nor your own can hold a reminder of them, " +
			"so the loss of this history would not be noticed; set XDG_STATE_HOME to a lasting directory that can be written, and run it again")
	}
	return nil
}

// read returns every reminder, each with the whole path of its series.
func (rs reminders) read() (all []reminder, err error) {
	for _, dir := range rs.dirs {
		info, err := os.Stat(dir)
		mayBeHidden := errors.Is(err, fs.ErrPermission) && strings.HasPrefix(dir, rs.project)
		if !mayBeHidden && (err != nil || !info.IsDir()) { // then update could write none there
			continue
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", dir, files.Cause(err))
		}
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), ".json") {
				continue
			}
			r := reminder{file: filepath.Join(dir, entry.Name())}
			data, err := os.ReadFile(r.file)
			if errors.Is(err, fs.ErrNotExist) { // another review has just settled its blockers
				continue
			} else if err != nil || json.Unmarshal(data, &r) != nil {
				return nil, fmt.Errorf("%s cannot be read, so it is not known whether a history was lost; check that none was, and delete it", r.file)
			}
			if !filepath.IsAbs(r.Series) {
				r.Series = filepath.Join(rs.project, r.Series)
			}
			all = append(all, r)
		}
	}
	return all, nil
}

// roundsElsewhere returns the last rounds in other histories that left blockers of this change open.
// It is an error if such a round, there or here, is gone, unless this history has had its blockers, as when it is that one, moved.
func (p *Position) roundsElsewhere() (rounds []Round, err error) {
	all, err := p.reminders.read()
	if err != nil {
		return nil, err
	}
	here := files.Resolve(p.dir)
	for _, r := range all {
		s := series(r.Series)
		last, _ := s.lastNumber() // what cannot be listed is lost
		isHere := filepath.Dir(r.Series) == here
		if last > 0 && isHere && !slices.ContainsFunc(r.Open, p.neverHad) {
			continue
		}
		if isOfThisChange, err := p.follows(Round{Branch: r.Branch, Commit: r.Commit, Change: r.Change}); err != nil {
			return nil, err
		} else if !isOfThisChange {
			continue
		}
		var round Round
		if last > 0 { // read after its reminder, it is at least as new
			if round, err = s.round(last); err != nil {
				return nil, err
			}
		}
		if slices.ContainsFunc(r.Open, func(key string) bool { return !slices.Contains(round.Known, key) && p.neverHad(key) }) {
			return nil, fmt.Errorf("this change had open blockers in a round of %s that is gone; give --history the place that it has moved to, "+
				"restore it, or have a person check that they are fixed and delete %s", r.Series, r.file)
		}
		if last > 0 && !isHere {
			rounds = append(rounds, round)
		}
	}
	return rounds, nil
}

// neverHad reports whether no line of rounds in this history has had the blocker with that key.
func (p *Position) neverHad(key string) bool {
	return !slices.ContainsFunc(p.latest, func(r Round) bool { return slices.Contains(r.Known, key) })
}
