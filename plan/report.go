package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/words"
)

// ReportSchema is the value of Report.Schema.
const ReportSchema = "gavel.plan/v1"

// Report is the answer of Schedule. Every view and the exit status come from it. Its lists are never nil.
type Report struct {
	Schema string `json:"schema"`
	// Result is Pass, or Reject when there is a problem. Reason gives its cause in one sentence.
	Result failureclasses.Result `json:"result"`
	Reason string                `json:"reason"`
	Slices []Slice               `json:"slices"`
	// Waves holds the ids of each wave. A slice that can never start, such as one on a cycle, is in none.
	Waves [][]string `json:"waves"`
	// Ready is the first wave of the plan without the slices that are Done.
	Ready []string `json:"ready"`
	Done  []string `json:"done"`
	// Conflicts lists at most MaxConflicts pairs. The waves allow for them all.
	Conflicts    []Conflict `json:"conflicts"`
	CriticalPath Path       `json:"critical_path"`
	Problems     []Problem  `json:"problems"`
	// Notes holds sentences that a reader should see, and that do not bear on the result.
	Notes []string `json:"notes"`
}

// Conflict is two slices, in the plan's order, whose declared files can name one file.
type Conflict struct {
	Slices [2]string `json:"slices"`
	// File is the narrower of the two paths or globs that overlap.
	File string `json:"file"`
}

// Path is the longest chain of dependencies: in minutes when every card has a budget, and otherwise in cards, with Minutes 0.
type Path struct {
	Slices  []string `json:"slices"`
	Minutes int      `json:"minutes,omitzero"`
}

// Problem is one reason to refuse a plan, with the way forward.
type Problem struct {
	Code  Code   `json:"code"`
	Slice string `json:"slice,omitempty"`
	// File and Line are a place in the plan or the registry, and Source is the text there. Line is 0 for a file as a whole.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Source  string `json:"source,omitempty"`
	Message string `json:"message"`
	Next    string `json:"next"`
}

// Code names a kind of problem. A card that is a fix may also have those of the gate.
type Code = failureclasses.Code

// The codes.
const (
	EmptyPlan         Code = "empty_plan"
	UnreadCard        Code = "unread_card"
	DuplicateID       Code = failureclasses.DuplicateID
	UnknownDependency Code = "unknown_dependency"
	Cycle             Code = "cycle"
	WaveConflict      Code = "wave_conflict"
	WaveOrder         Code = "wave_order"
)

// at places a problem on one of lines.
func (p Problem) at(lines []string, line int) Problem {
	p.Line, p.Source = line, short(strings.TrimSpace(lines[min(line, len(lines))-1]))
	return p
}

func (s *slice) problem(code Code, line int, message, next string) Problem {
	return Problem{Code: code, Slice: s.ID, File: s.File, Message: message, Next: next}.at(s.source.Lines, cmp.Or(line, s.Line))
}

// Options adjusts Schedule. The zero value sets no bound, and checks no fix.
type Options struct {
	// MaxParallel is the most slices in a wave.
	MaxParallel int
	// Done holds the ids of the slices that are built.
	Done []string
	// CheckFix returns the gate's problems for a slice that is not done, which are none unless it is a fix.
	CheckFix func(Slice) ([]failureclasses.Problem, error)
}

// Schedule puts the slices in waves, and judges the plan. A refusal is a Report. An error means that an id in o.Done is
// unknown, that o.CheckFix failed, or that more than a million pairs of the plan's globs overlap.
func (p *Plan) Schedule(o Options) (Report, error) {
	r := Report{Schema: ReportSchema, Slices: []Slice{}, Waves: [][]string{}, Ready: []string{}, Done: []string{}}
	done := map[*slice]bool{}
	for _, id := range o.Done {
		s, err := p.find(id)
		if err != nil {
			return Report{}, err
		}
		done[s] = true
	}
	files, err := indexFiles(p.slices)
	if err != nil {
		return Report{}, err
	}
	fixProblems, err := p.checkFixes(o.CheckFix, done)
	if err != nil {
		return Report{}, err
	}
	for _, s := range p.slices {
		if r.Slices = append(r.Slices, s.Slice); done[s] {
			r.Done = append(r.Done, s.ID)
		}
	}

	open := p.openLinks(files)
	waves := p.waves(files, open, o.MaxParallel, nil)
	for _, wave := range waves {
		r.Waves = append(r.Waves, ids(wave))
	}
	left := waves
	if len(done) > 0 {
		left = p.waves(files, open, o.MaxParallel, done)
	}
	if len(left) > 0 {
		r.Ready = ids(left[0])
	}
	r.CriticalPath = p.criticalPath(waves)
	r.Conflicts = files.conflicts(p.slices)
	r.Problems = slices.Concat(p.problems, p.cycles(waves), p.waveOrderProblems(), linkProblems(open), files.waveConflicts(p.slices), fixProblems)
	r.Notes = slices.Concat(p.notes, p.proseNotes(files, open, waves), p.rankingNotes(waveNumbers(len(p.slices), waves)), p.scheduleNotes(len(r.Conflicts)),
		assumedNotes(waves))
	r.conclude()
	return r, nil
}

func (p *Plan) checkFixes(check func(Slice) ([]failureclasses.Problem, error), done map[*slice]bool) (problems []Problem, err error) {
	for _, s := range p.slices {
		if check == nil || done[s] {
			continue
		}
		found, err := check(s.Slice)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			problem := s.problem(f.Code, s.Line, f.Message, f.Next)
			if f.Line > 0 {
				problem.File, problem.Line, problem.Source = f.File, f.Line, f.Source
			}
			problems = append(problems, problem)
		}
	}
	return problems, nil
}

func (r *Report) conclude() {
	r.Problems, r.Notes = append([]Problem{}, r.Problems...), append([]string{}, r.Notes...)
	slices.SortStableFunc(r.Problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	r.Result, r.Reason = failureclasses.Reject, "This plan has "+words.Count(len(r.Problems), "problem")+"."
	if len(r.Problems) == 0 {
		r.Result = failureclasses.Pass
		r.Reason = fmt.Sprintf("%s can be built in %s.", words.Count(len(r.Slices), "slice"), words.Count(len(r.Waves), "wave"))
	}
}

func ids(list []*slice) []string {
	found := make([]string, len(list))
	for i, s := range list {
		found[i] = s.ID
	}
	return found
}
