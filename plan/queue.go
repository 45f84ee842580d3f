package plan

import (
	"container/heap"
)

// queue gives out each slice once its dependencies are placed. One that waits for a link or a stage comes last, so that such a wait is
// given up only where they contradict each other, and the weakest kind first.
type queue struct {
	slices  []*slice
	entries []queueEntry
	// free holds a key for each slice that waits for no dependency: its position, plus the number of slices for each step
	// down the kinds of wait. A slice that stops waiting for a link is added again.
	free keys
	// Of the stages, the first placedStages have no slice left to place.
	stages       []queuedStage
	placedStages int
}

type queuedStage struct {
	members []*slice
	// left counts the members that are not placed, and after is the first wave after those that are.
	left, after int
}

type queueEntry struct {
	// waits counts what the slice still waits for, by kind.
	waits [kindsOfWait]int
	// followers wait for this slice, and leaders holds the positions of those that it is linked after.
	followers []follower
	leaders   []int
	// earliest is the first wave that it may go in.
	earliest int
	isPlaced bool
}

type follower struct{ position, kind int }

// The kinds of wait, from the weakest.
const (
	forMention = iota
	forStages
	forOrder
	forNeed
	kindsOfWait
)

func newQueue(p *Plan, links []link, done map[*slice]bool) *queue {
	q := &queue{slices: p.slices, entries: make([]queueEntry, len(p.slices))}
	for _, members := range p.stages {
		q.stages = append(q.stages, queuedStage{members: members})
	}
	wait := func(s, first *slice, kind int) {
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
		if s.followsStages {
			q.entries[i].waits[forStages]++
		}
		for _, n := range s.needs {
			wait(s, n.on, forNeed)
		}
		q.entries[i].isPlaced = done[s] || s.hasUnknownNeed // so that it is never given out
		if s.stage > 0 && !q.entries[i].isPlaced {
			q.stages[s.stage-1].left++
		}
		q.offer(i)
	}
	q.openStages()
	return q
}

// openStages ends the wait of each stage whose earlier ones are all placed.
func (q *queue) openStages() {
	for ; q.placedStages+1 < len(q.stages) && q.stages[q.placedStages].left == 0; q.placedStages++ {
		placed, next := &q.stages[q.placedStages], &q.stages[q.placedStages+1]
		next.after = max(next.after, placed.after)
		for _, s := range next.members {
			if e := &q.entries[s.position]; s.followsStages {
				e.earliest, e.waits[forStages] = max(e.earliest, placed.after), 0
				q.offer(s.position)
			}
		}
	}
}

func (q *queue) offer(position int) {
	waits, rank := q.entries[position].waits, kindsOfWait
	for rank > 0 && waits[rank-1] == 0 {
		rank--
	}
	if waits[forNeed] == 0 {
		heap.Push(&q.free, rank*len(q.slices)+position)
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
	if s.stage > 0 {
		own := &q.stages[s.stage-1]
		own.left, own.after = own.left-1, max(own.after, wave+1)
		q.openStages()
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
