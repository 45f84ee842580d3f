package trial

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/inputs"
	"github.com/gavel/gavel/internal/review"
	"github.com/gavel/gavel/internal/runner"
)

// paidCall is one call of a model.
type paidCall struct {
	Reviewer string `json:"reviewer"`
	Part     int    `json:"part"`
	// Config, Edit and Inputs must be the same for the reply to be used again.
	Config string         `json:"config"`
	Edit   string         `json:"edit"`
	Inputs inputs.Digests `json:"inputs"`

	Reply   string    `json:"reply"`
	CostUSD float64   `json:"cost_usd"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended"`
	// InARow is set once a row of the results holds its cost.
	InARow bool `json:"in_a_row"`

	// given is set once this review has had the reply, and failed if that is not worth keeping.
	given, failed bool
	// isUnmasked is set while the reply may hold a secret that a run would not, and so must not be written.
	isUnmasked bool
}

// callLog keeps the replies to one job in a file, from when each comes until the job has an ok row. So a review that
// was cut short goes on from where it stopped, and pays for no reply twice.
type callLog struct {
	path  string
	job   job
	named namedFiles
	// mask takes the secrets out of replies. It is set before any call is made.
	mask func([]paidCall) error

	mu    sync.Mutex
	calls []paidCall
}

// openCallLog reads the calls that were made for a job, and that its reviewers would be asked again.
func openCallLog(path string, j job, named namedFiles) *callLog {
	l := &callLog{path: path, job: j, named: named}
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &l.calls) != nil {
		l.calls = nil // that only costs calls
	}
	l.calls = slices.DeleteFunc(l.calls, func(c paidCall) bool {
		return c.Config != j.arm.reviewerDigests[c.Reviewer] || c.Edit != j.fix.edit || inputs.Edited(c.Inputs, named.inputsOf(c.Reviewer)) != ""
	})
	return l
}

// answer gives a call the next reply that is kept for it. With none, it has pay make the call, and keeps the reply.
func (l *callLog) answer(call runner.Call, pay func(runner.Call) record.Attempt) record.Attempt {
	if text, isKept := l.next(call); isKept {
		if attempt, err := record.NewAttempt(text); err == nil {
			return attempt
		}
	}
	logged := call
	logged.Make = func(env []string) record.Attempt {
		started := time.Now()
		attempt := call.Make(env)
		l.add(call, attempt, started)
		return attempt
	}
	return pay(logged)
}

func (l *callLog) next(call runner.Call) (reply string, isKept bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.calls, func(c paidCall) bool { return c.Reviewer == call.Reviewer && c.Part == call.Part && !c.given })
	if i < 0 {
		return "", false
	}
	l.calls[i].given = true
	return l.calls[i].Reply, true
}

func (l *callLog) add(call runner.Call, attempt record.Attempt, started time.Time) {
	reply, _ := attempt.Reply() // one that cannot be read has failed, and states no cost
	paid := paidCall{
		Reviewer: call.Reviewer, Part: call.Part, Config: l.job.arm.reviewerDigests[call.Reviewer], Edit: l.job.fix.edit, Inputs: l.named.inputsOf(call.Reviewer),
		Reply: attempt.Text, CostUSD: reply.CostUSD, Started: started, Ended: time.Now(), given: true, failed: hasFailed(attempt), isUnmasked: true,
	}
	l.mu.Lock()
	l.calls = append(l.calls, paid)
	l.mu.Unlock()
	_ = l.keep() // the review tries again at its end
}

// keep masks the replies, and writes them.
func (l *callLog) keep() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.calls) == 0 {
		return nil
	}
	return cmp.Or(l.mask(l.calls), l.save())
}

// hasFailed reports whether a call was refused or cut off, or ended in an error.
func hasFailed(attempt record.Attempt) bool {
	reply, err := attempt.Reply()
	return err != nil || attempt.Failure != nil || reply.Status == findings.Failed
}

func (l *callLog) save() error {
	data, err := json.Marshal(slices.DeleteFunc(slices.Clone(l.calls), func(c paidCall) bool { return c.failed || c.isUnmasked }))
	if err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(l.path), 0o700), files.Replace(l.path, data))
}

// dropUnusable forgets the replies of each reviewer that answered all that it was asked, and still gave no review.
func (l *callLog) dropUnusable(s *review.Session) error {
	for _, r := range s.Record.Replies {
		if r.Asked == "" || hasFailed(r.Attempts[len(r.Attempts)-1]) {
			continue
		}
		alone, err := s.Preview(r)
		if err != nil {
			return err
		}
		if alone.Reviewers[0].Status != findings.OK {
			l.calls = slices.DeleteFunc(l.calls, func(c paidCall) bool { return c.Reviewer == r.Reviewer && c.Part == max(r.Part, 1) })
		}
	}
	return nil
}

// close is called once the review has its row.
func (l *callLog) close(finished bool) error {
	if finished || len(l.calls) == 0 {
		_ = os.Remove(l.path) // there may be none, and that of a finished job is never read
		_ = os.Remove(filepath.Dir(l.path))
		return nil
	}
	for i := range l.calls {
		l.calls[i].InARow = l.calls[i].InARow || l.calls[i].given
	}
	return l.save()
}

// costs returns what the calls cost in all, and how much of that earlier rows hold.
func (l *callLog) costs() (all, inRows float64) {
	for _, c := range l.calls {
		if all += c.CostUSD; c.InARow {
			inRows += c.CostUSD
		}
	}
	return all, inRows
}

// slowest returns the longest that one reviewer had a call under way.
func (l *callLog) slowest() (longest time.Duration) {
	busy, until := map[string]time.Duration{}, map[string]time.Time{}
	for _, c := range slices.SortedFunc(slices.Values(l.calls), func(a, b paidCall) int { return a.Started.Compare(b.Started) }) {
		if c.Ended.After(until[c.Reviewer]) {
			busy[c.Reviewer] += min(c.Ended.Sub(c.Started), c.Ended.Sub(until[c.Reviewer]))
			until[c.Reviewer], longest = c.Ended, max(longest, busy[c.Reviewer])
		}
	}
	return longest
}
