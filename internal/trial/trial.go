// Package trial tests reviewers on a repository's own past bugs.
//
// Each past fix gives two tasks: the fix undone, which a reviewer should block, and the fix itself, which it should
// pass. Each configuration is an arm. Every review runs in a repository of its own, which holds the change and nothing
// that tells the two tasks apart. Its outcome is a row in results.jsonl, which package scorecard reads.
package trial

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/scorecard"
)

// Options says what to try, and on what.
type Options struct {
	// Dir is in the user's repository, which is only read.
	Dir  string
	Arms []Arm
	// Fixes holds revisions. With none, the history is searched, for the newest Limit of them unless that is 0.
	Fixes []string
	Limit int
	Reps  int
	// MaxCost, unless it is 0, bounds the cost of all the rows in Out.
	MaxCost float64
	Out     string
	// MayChange names the files and programs of the arms whose changes make no other arm.
	MayChange []string
	// CommentsLike tells the comments of languages that gavel does not know.
	CommentsLike CommentsLike

	// Say is given a line of progress, which may hold untrusted text.
	Say func(line string)
	// Watch returns what shows the progress of one review.
	Watch func() *runner.ProgressTable
}

// Trial is a trial that has been planned. Close it.
type Trial struct {
	Options
	repo  *git.Repo
	user  checkout
	fixes []*fix
	// underReview holds the paths that the fixes change, and digests those of the files that commands name.
	underReview map[string]bool
	digests     commandfiles.Digests
	// planned holds every review of the trial, those of earlier calls too.
	planned []job
	rows    []scorecard.Row
	// attempts holds how many finished reviews each arm is to have in Out.
	attempts map[string]int
}

// Plan finds the fixes, reads the rows that Out already has, and says what is left to do. It writes nothing.
func Plan(ctx context.Context, o Options) (_ *Trial, err error) {
	t := &Trial{Options: o, underReview: map[string]bool{}, digests: commandfiles.Digests{}}
	if t.repo, err = git.Open(ctx, o.Dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			t.Close()
		}
	}()
	if t.fixes, err = t.findFixes(ctx); err != nil {
		return nil, err
	}
	if t.user.Checkout, err = commandfiles.Open(ctx, t.repo.Root); err != nil {
		return nil, err
	}
	t.user.Repo, t.user.Outputs = t.repo, []string{o.Out}
	for _, f := range t.fixes {
		for _, path := range f.code {
			t.underReview[path] = true
		}
	}
	t.planned = schedule(t.fixes, o.Arms, o.Reps)
	if err := t.readRows(); err != nil {
		return nil, err
	}
	left, calls := t.pending(), 0
	for _, j := range left {
		calls += j.modelCalls()
	}
	o.Say(fmt.Sprintf("%s, %s and %s make %s, with %d still to do: %s, and more where a reviewer is asked again",
		words.Count(len(t.fixes), "fix"), words.Count(len(o.Arms), "arm"), words.Count(o.Reps, "rep"),
		words.Count(len(t.planned), "review"), len(left), words.Count(calls, "model call")))
	return t, nil
}

// Close releases the repository.
func (t *Trial) Close() { t.repo.Close() }

func (t *Trial) pending() []job { return withoutFinished(t.planned, t.rows) }

// Run makes each review that has no ok row yet, and stores its row before the next begins. It returns all the rows in
// Out, and how many reviews still lack an ok one.
func (t *Trial) Run(ctx context.Context) (rows []scorecard.Row, outstanding int, err error) {
	unlock, err := lock(t.Out)
	if err != nil {
		return nil, 0, err
	}
	defer unlock()
	if err := t.readRows(); err != nil { // another trial may have ended since the plan was made
		return nil, 0, err
	}
	jobs := t.pending()
	t.attempts = attemptsByArm(t.rows, jobs)
	for i, j := range jobs {
		var stop string
		if stop, err = t.attempt(ctx, j, fmt.Sprintf("[%d/%d]", i+1, len(jobs))); err != nil {
			break
		} else if stop != "" {
			t.Say("stopped: " + stop)
			break
		}
	}
	if outstanding = len(t.pending()); outstanding > 0 {
		t.Say(fmt.Sprintf("%s has no finished row for %s; run the trial again to go on",
			filepath.Join(t.Out, resultsFile), words.Count(outstanding, "review")))
	}
	return slices.Clone(t.rows), outstanding, err
}

// attempt makes one review, and says why the trial must stop if it must. A review that is interrupted gets a row too,
// since some of it may have been paid for.
func (t *Trial) attempt(ctx context.Context, j job, position string) (stop string, err error) {
	named := t.filesOf(j.arm)
	if err := t.checkUnchanged(j.arm, named.inputs()); err != nil { // a file may be edited during a long trial
		return "", err
	}
	log := openCallLog(filepath.Join(t.Out, callsDir, j.armDir()+"-"+j.runDir()+".json"), j, named)
	m, stop := t.budgetFor(j, log)
	if stop != "" || ctx.Err() != nil {
		return stop, ctx.Err()
	}
	r, run, err := t.review(ctx, j, log, m)
	if err != nil {
		return "", fmt.Errorf("%s on %s: %w", j.arm.Name, j.label(), err)
	}
	r.Trial, r.PlannedAttempts = "from "+r.Started.Format(time.RFC3339Nano), t.attempts[j.arm.Name]
	if len(t.rows) > 0 {
		r.Trial = t.rows[0].Value(trialField)
	}
	if err = t.store(r, j, run); err == nil {
		err = log.close(r.Status == scorecard.OK)
	}
	t.Say(fmt.Sprintf("%s %s on %s: %s", position, j.arm.Name, j.label(), r.describe(j)))
	if m != nil {
		stop = m.stop
	}
	return stop, errors.Join(err, ctx.Err())
}
