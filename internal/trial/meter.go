package trial

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/internal/runner"
)

// allowanceVariable tells a reviewer how many dollars its call may cost. Only the reviewer can stop within a call.
const allowanceVariable = "GAVEL_MAX_COST_USD"

// meter keeps the model calls of one review within what is left of a limit. Each call is given an allowance, and the
// allowances of the calls under way never add up to more than is left.
type meter struct {
	arm string
	// usualPrice is that of a call in the arm's earlier reviews, or 0 if it has none.
	usualPrice float64

	mu sync.Mutex
	// ended is signalled whenever a call ends.
	ended *sync.Cond
	// free is what is neither spent nor allowed to a call under way.
	free float64
	// running counts the calls under way, and toCome those that are planned and have not started.
	running, toCome int
	// dearest holds the cost of each reviewer's dearest call.
	dearest map[string]float64

	// stop says why no further call may be made. refused is set once one has been.
	stop    string
	refused bool
}

// newMeter takes what a whole review is expected to cost, or 0, and how many calls it makes if nobody is asked again.
// made holds the calls that it has made already.
func newMeter(arm string, left, expected float64, calls int, made []paidCall) *meter {
	m := &meter{arm: arm, usualPrice: expected / float64(max(calls, 1)), free: left, toCome: calls - len(made), dearest: map[string]float64{}}
	for _, call := range made {
		m.dearest[call.Reviewer] = max(m.dearest[call.Reviewer], call.CostUSD)
	}
	m.ended = sync.NewCond(&m.mu)
	return m
}

// pay makes a call, with its allowance added to env, or refuses it.
func (m *meter) pay(call runner.Call, env []string) record.Attempt {
	allowance := m.reserve(call.Reviewer)
	if allowance == 0 {
		return record.Absent("it was not asked, to keep within --max-cost")
	}
	attempt := call.Make(append(slices.Clip(env), allowanceVariable+"="+strconv.FormatFloat(allowance, 'f', 6, 64)))
	reply, _ := attempt.Reply() // one that cannot be read states no cost
	m.settle(call.Reviewer, allowance, reply.CostUSD)
	return attempt
}

// reserve waits until a call can be afforded, and returns its allowance. That is 0 when it never can be.
func (m *meter) reserve(reviewer string) (allowance float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for m.stop == "" {
		price := m.priceOf(reviewer)
		switch {
		case price > 0 && affords(m.free, price):
			allowance = max(price, m.free/float64(max(m.toCome, 1)))
		case m.running > 0:
			m.ended.Wait()
			continue
		case price == 0 && affords(m.free, m.dearestOfAll()):
			allowance = m.free // a call whose price is not known runs alone
		default:
			m.stop = fmt.Sprintf("$%.4g is left, and the next call may cost $%.4g; raise --max-cost to go on", max(m.free, 0), cmp.Or(price, m.dearestOfAll()))
			continue
		}
		m.free, m.running, m.toCome = m.free-allowance, m.running+1, m.toCome-1
		return allowance
	}
	m.refused = true
	return 0
}

// settle replaces a call's allowance with its cost. One that states none is charged its price.
func (m *meter) settle(reviewer string, allowance, cost float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if cost = cmp.Or(cost, m.priceOf(reviewer)); cost == 0 {
		m.stop = noCostStated(m.arm)
	}
	m.free, m.running = m.free+allowance-cost, m.running-1
	m.dearest[reviewer] = max(m.dearest[reviewer], cost)
	m.ended.Broadcast()
}

// priceOf returns what a reviewer's next call is expected to cost, or 0 if nothing shows that.
func (m *meter) priceOf(reviewer string) float64 {
	return cmp.Or(m.dearest[reviewer], m.usualPrice)
}

// dearestOfAll returns the cost of the review's dearest call.
func (m *meter) dearestOfAll() (most float64) {
	for _, cost := range m.dearest {
		most = max(most, cost)
	}
	return most
}
