package plan

import (
	"container/heap"
	"slices"
)

// queue gives out each slice once its dependencies are placed. One that waits for a link or a ranking comes last, so that such a wait is
// given up only where they contradict each other, and the weakest kind first.
type queue struct {
	slices  []*slice
	entries []queueEntry
	// free holds a key for each slice that waits for no dependency: its position, plus the number of slices for each step
	// down the kinds of wait. A slice that stops waiting for a link is added again.
	free keys
}

// queuedStep is a step of a ranking.
type queuedStep struct {
	members []*slice
	kind    waitKind
	next    *queuedStep
	// left counts the members that are not placed, and one more until the steps before it are all placed.
	// after is the first wave after those that are.
	left, after int
}

type queueEntry struct {
	// waits counts what the slice still waits for, by kind.
	waits [kindsOfWait]int
	// followers wait for this slice, and leaders holds the positions of those that it is linked after.
	followers []follower
	leaders   []int
	steps     []*queuedStep
	// earliest is the first wave that it may go in.
	earliest int
	isPlaced bool
}

type follower struct {
	position int
	kind     waitKind
}

// waitKind says why a slice waits for others.
type waitKind int

// The kinds of wait, from the weakest.
const (
	forMention waitKind = iota
	forList             // a list that is in order only by how it is written
	forCounter          // "Batch 2"
	forStages           // "Wave 2", "Phase 2"
	forOrder            // "after S1", or a list under "Order"
	forNeed
	kindsOfWait
)

func newQueue(p *Plan, links []link, done map[*slice]bool) *queue {
	q := &queue{slices: p.slices, entries: make([]queueEntry, len(p.slices))}
	wait := func(s, first *slice, kind waitKind) {
		if leader := &q.entries[first.position]; !done[first] {
			leader.followers = append(leader.followers, follower{s.position, kind})
			q.entries[s.position].waits[kind]++
		}
	}
	for _, l := range links {
		kind, e := forMention, &q.entries[l.then.position]
		if l.isDirected() {
			kind = forOrder
		}
		wait(l.then, l.first, kind)
		e.leaders = append(e.leaders, l.first.position)
	}
	for i, s := range p.slices {
		for _, n := range s.needs {
			wait(s, n.on, forNeed)
		}
		q.entries[i].isPlaced = done[s] || s.hasUnknownNeed // so that it is never given out
	}
	for _, k := range p.rankings {
		q.addRanking(k)
	}
	for i := range p.slices {
		q.offer(i)
	}
	return q
}

// addRanking makes each slice that follows a ranking wait for the steps before its own.
func (q *queue) addRanking(k ranking) {
	var before *queuedStep
	for _, members := range k.steps {
		members = slices.DeleteFunc(slices.Clone(members), func(s *slice) bool { return q.entries[s.position].isPlaced })
		if len(members) == 0 {
			continue
		}
		step := &queuedStep{members: members, kind: k.kind, left: len(members)}
		for _, s := range members {
			e := &q.entries[s.position]
			if e.steps = append(e.steps, step); before != nil && s.follows(k.kind) {
				e.waits[k.kind]++
			}
		}
		if before != nil {
			before.next, step.left = step, step.left+1
		}
		before = step
	}
}

// countDown ends one of the things that a step has left. after is the first wave after it. If it is the last, the next step may start.
func (q *queue) countDown(step *queuedStep, after int) {
	for ; step.next != nil; step = step.next {
		if step.left, step.after = step.left-1, max(step.after, after); step.left > 0 {
			return
		}
		after = step.after
		for _, s := range step.next.members {
			if e := &q.entries[s.position]; s.follows(step.kind) {
				e.earliest, e.waits[step.kind] = max(e.earliest, after), e.waits[step.kind]-1
				q.offer(s.position)
			}
		}
	}
}

// breaksRanking reports whether a slice that was given out still waits for a ranking. It then needs a wave to itself.
func (q *queue) breaksRanking(s *slice) bool {
	e := &q.entries[s.position]
	return slices.ContainsFunc(e.steps, func(step *queuedStep) bool { return e.waits[step.kind] > 0 })
}

func (q *queue) offer(position int) {
	waits, rank := q.entries[position].waits, kindsOfWait
	for rank > 0 && waits[rank-1] == 0 {
		rank--
	}
	if waits[forNeed] == 0 {
		heap.Push(&q.free, int(rank)*len(q.slices)+position)
	}
}

// next returns the slice to place next, or nil.
func (q *queue) next() *slice {
	for len(q.free) > 0 {
		if position := heap.Pop(&q.free).(int) % len(q.slices); !q.entries[position].isPlaced {
			return q.slices[position]
		}
	}
	return nil
}

// place puts all that waits for s, or is linked with it, after a wave.
func (q *queue) place(s *slice, wave int) {
	e := &q.entries[s.position]
	e.isPlaced = true
	for _, position := range e.leaders {
		q.entries[position].earliest = max(q.entries[position].earliest, wave+1)
	}
	for _, f := range e.followers {
		other := &q.entries[f.position]
		other.earliest = max(other.earliest, wave+1)
		if other.waits[f.kind]--; other.waits[f.kind] == 0 {
			q.offer(f.position)
		}
	}
	for _, step := range e.steps {
		q.countDown(step, wave+1)
	}
}

// keys is a heap, with the least on top.
type keys []int

func (h keys) Len() int           { return len(h) }
func (h keys) Less(i, j int) bool { return h[i] < h[j] }
func (h keys) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *keys) Push(x any)        { *h = append(*h, x.(int)) }
func (h *keys) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
