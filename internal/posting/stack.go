package posting

import (
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator"
)

// In a stack of pull requests, the top has the commits of the bottom and more. The bottom may then have most of the top's
// lines without being the same work, and the top takes over blockers that are the bottom's to fix.

// noteBelow remembers in which files a change differs from that of a pull request below it, and what that one does to them.
func (m *Memory) noteBelow(pull int, bottom, top Files) {
	differing := Files{}
	for _, files := range []Files{bottom, top} {
		for path := range files {
			if bottom[path] != top[path] {
				differing[path] = bottom[path]
			}
		}
	}
	if m.Below == nil {
		m.Below = map[int]Files{}
	}
	m.Below[pull] = differing
}

// isAbove reports whether a pull request is below that of m, and cannot have been given any of its work since.
func (m *Memory) isAbove(pull int, bottom Files) bool {
	for path, digest := range m.Below[pull] {
		if bottom[path] != digest {
			return false
		}
	}
	return len(m.Below[pull]) > 0
}

// noteSource remembers that some blockers come from a pull request.
func (m *Memory) noteSource(pull int, blockers []coordinator.PreviousFinding) {
	if m.Sources == nil {
		m.Sources = map[string]int{}
	}
	for _, f := range blockers {
		m.Sources[f.ID] = pull
	}
}

// OpenSources returns the pull requests from which open blockers were taken over.
func (m *Memory) OpenSources() (pulls []int) {
	for _, f := range openBlockers(m.Previous) {
		if pull := m.Sources[f.ID]; pull != 0 && !slices.Contains(pulls, pull) {
			pulls = append(pulls, pull)
		}
	}
	return pulls
}

// TakeFixes gives each blocker from a pull request the form in which that one resolved it, as its memory source has.
// A review opens it again if its tree lacks the fix.
func (m *Memory) TakeFixes(pull int, source *Memory) {
	theirs, open := source.Previous.Blockers(), openBlockers(m.Previous)
	unresolved := slices.DeleteFunc(slices.Clone(theirs), func(f coordinator.PreviousFinding) bool { return f.Blocker.ResolvedBy != "" })
	isFixed := func(f coordinator.PreviousFinding) bool {
		isResolvedThere := hasID(theirs, f.ID) && !hasID(unresolved, f.ID)
		return m.Sources[f.ID] == pull && hasID(open, f.ID) && isResolvedThere
	}
	rest := *m.Previous
	rest.Findings = slices.DeleteFunc(slices.Clone(rest.Findings), isFixed)
	m.Previous = rest.Join(source.Previous, isFixed)
}

// keptSources returns those of the blockers that a round has not worded anew. In other words, one may be about its own change.
func (r *Round) keptSources(sources map[string]int) map[string]int {
	before := r.Record.Previous.Blockers()
	isReworded := map[string]bool{}
	for _, f := range r.Next.Blockers() {
		isSame := func(old coordinator.PreviousFinding) bool { return old.ID == f.ID && old.Statement == f.Statement }
		isReworded[f.ID] = isReworded[f.ID] || !slices.ContainsFunc(before, isSame)
	}
	sources = maps.Clone(sources)
	maps.DeleteFunc(sources, func(id string, _ int) bool { return isReworded[id] || !hasID(r.Next.Findings, id) })
	return sources
}
