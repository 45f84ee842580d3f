package plan

import (
	"math/big"
	"slices"

	"github.com/gavel/gavel/plan/internal/card"
)

// waves places each slice that is not done, in the plan's order once its dependencies and the slices linked before it are
// placed, in the first wave after them that has room and no conflict. It leaves out those that can never start.
func (p *Plan) waves(files *fileIndex, links []link, maxParallel int, done map[*slice]bool) (waves [][]*slice) {
	// Sets of waves are bits. full holds those that take no more slices, and usedBy those in which each pattern is used.
	var full, closed big.Int
	usedBy := make([]big.Int, len(files.patterns))
	q := newQueue(p, links, done)
	for s := q.next(); s != nil; s = q.next() {
		closed.Set(&full)
		for other := range files.overlapping(files.uses[s.position], card.Reads) {
			closed.Or(&closed, &usedBy[other])
		}
		wave := firstZero(&closed, q.entries[s.position].earliest)
		isAlone := s.runsAlone() || s.aloneLine > 0 || q.breaksRanking(s)
		if isAlone {
			wave = len(waves)
		}
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		if waves[wave] = append(waves[wave], s); isAlone || len(waves[wave]) == maxParallel {
			full.SetBit(&full, wave, 1)
		}
		for _, own := range files.uses[s.position] {
			usedBy[own.pattern].SetBit(&usedBy[own.pattern], wave, 1)
		}
		q.place(s, wave)
	}
	for _, wave := range waves {
		slices.SortFunc(wave, byPosition)
	}
	return waves
}

func byPosition(a, b *slice) int { return a.position - b.position }

// firstZero returns the first bit of set, at or after from, that is 0. It overwrites set.
func firstZero(set *big.Int, from int) int {
	return from + int(set.Add(set.Rsh(set, uint(from)), big.NewInt(1)).TrailingZeroBits())
}

func (p *Plan) criticalPath(waves [][]*slice) Path {
	inMinutes := !slices.ContainsFunc(p.slices, func(s *slice) bool { return s.Minutes == 0 })
	length, before := make([]int, len(p.slices)), make([]*slice, len(p.slices))
	var last *slice
	for _, s := range slices.Concat(waves...) {
		for _, n := range s.needs {
			if length[n.on.position] > length[s.position] {
				length[s.position], before[s.position] = length[n.on.position], n.on
			}
		}
		if inMinutes {
			length[s.position] += s.Minutes
		} else {
			length[s.position]++
		}
		if last == nil || length[s.position] > length[last.position] {
			last = s
		}
	}
	path := Path{Slices: []string{}}
	for s := last; s != nil; s = before[s.position] {
		if path.Slices = append(path.Slices, s.ID); inMinutes {
			path.Minutes += s.Minutes
		}
	}
	slices.Reverse(path.Slices)
	return path
}
