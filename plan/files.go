package plan

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/plan/internal/card"
)

// fileIndex holds each distinct path or glob of a plan once, so that slices are never compared pair by pair.
type fileIndex struct {
	patterns []pattern
	numbers  map[pattern]int
	// overlaps holds, for each pattern, those that keep a slice which uses it out of a wave.
	overlaps [][]int
	// uses holds those of each slice, the declared ones first.
	uses [][]use
}

// pattern is a path or a glob with what is done to it.
type pattern struct {
	name string
	use  card.Use
}

// use is one slice's use of a pattern.
type use struct {
	card.Path
	by      *slice
	pattern int
}

func lessSure(a, b use) use {
	if a.Use < b.Use {
		return a
	}
	return b
}

func indexFiles(list []*slice) (*fileIndex, error) {
	x := &fileIndex{uses: make([][]use, len(list)), numbers: map[pattern]int{}}
	for _, s := range list {
		x.addUses(s)
	}
	globs := make([]string, len(x.patterns))
	for i, p := range x.patterns {
		globs[i] = glob.FromRoot(p.name)
	}
	pairs := 0
	for _, overlaps := range []iter.Seq2[int, int]{glob.Overlaps(globs), x.shortNames} {
		for a, b := range overlaps {
			if pairs++; pairs > maxPairs {
				return nil, errors.New("more than a million pairs of the plan's globs overlap; split the plan, or name narrower paths")
			}
			if max(x.patterns[a].use, x.patterns[b].use) > card.Reads {
				x.overlaps[a], x.overlaps[b] = append(x.overlaps[a], b), append(x.overlaps[b], a)
			}
		}
	}
	return x, nil
}

// addUses adds the files of a slice, and the paths in its prose that are not those again.
func (x *fileIndex) addUses(s *slice) {
	isOwn := map[string]bool{}
	for _, file := range s.Files {
		if isIncluded(file) {
			x.add(s, card.Path{Name: file, Line: s.card.FilesLine, Use: card.Declares})
		}
		if s.card.Named != nil {
			for name := range endsOf(file) {
				isOwn[name] = true
			}
		}
	}
	for _, path := range slices.Concat(s.card.Named, s.card.FilesInOwnDirectory()) {
		if _, mayBeAboutOther := slices.BinarySearch(s.namesOthers, path.Line); mayBeAboutOther {
			path.Use = min(path.Use, card.MayChange)
		}
		if !isOwn[path.Name] || path.Written != "" {
			x.add(s, path)
		}
	}
}

func (x *fileIndex) add(s *slice, path card.Path) {
	p := pattern{path.Name, path.Use}
	n, known := x.numbers[p]
	if !known {
		n = len(x.patterns)
		x.numbers[p], x.patterns, x.overlaps = n, append(x.patterns, p), append(x.overlaps, nil)
		if p.use > card.Reads {
			x.overlaps[n] = []int{n}
		}
	}
	x.uses[s.position] = append(x.uses[s.position], use{path, s, n})
}

// shortNames yields each path in prose that no card declares, with each declared one that it may be short for.
func (x *fileIndex) shortNames(yield func(short, declared int) bool) {
	byName := map[string][]int{}
	for n, p := range x.patterns {
		if _, isDeclared := x.numbers[pattern{p.name, card.Declares}]; !isDeclared {
			byName[p.name] = append(byName[p.name], n)
		}
	}
	for declared, p := range x.patterns {
		if p.use != card.Declares {
			continue
		}
		for name := range endsOf(p.name) {
			for _, n := range byName[name] {
				if !yield(n, declared) {
					return
				}
			}
		}
	}
}

// endsOf yields a path, and what is left of it as each of its directories is dropped.
func endsOf(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for path != "" && yield(path) {
			_, path, _ = strings.Cut(path, "/")
		}
	}
}

// overlapping yields each pattern of the plan that overlaps one of some uses, with that use. Both are at least as sure as least.
func (x *fileIndex) overlapping(some []use, least card.Use) iter.Seq2[int, use] {
	return func(yield func(other int, own use) bool) {
		for _, own := range some {
			for _, other := range x.overlaps[own.pattern] {
				if min(own.Use, x.patterns[other].use) >= least && !yield(other, own) {
					return
				}
			}
		}
	}
}

func (p *Plan) slicesByFile() map[string][]*slice {
	byFile := map[string][]*slice{}
	for _, s := range p.slices {
		for _, file := range s.Files {
			byFile[file] = append(byFile[file], s)
		}
	}
	return byFile
}
