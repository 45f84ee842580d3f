package posting

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Work passes from one pull request to another with its commits, on its branch, or by a cherry-pick.
// The functions here let its blockers follow.

// Relative is another pull request whose work this one may have.
type Relative struct {
	// Pull may have only its Number, until the caller reads it.
	Pull
	// IsNew is set when it is newly found to have this one's commits or branch. IsWatched is as in Adoption.
	IsNew, IsWatched bool
	// Memory is for the caller to read. Unless its statuses vouch for it, which IsVerified says, it can only add blockers.
	Memory     *Memory
	IsVerified bool

	// post is the number of its latest post on this one's commits. failedHere is set unless that was ALLOW or WARN.
	post       int
	failedHere bool
}

// Adoption is what a memory knows of a relative.
type Adoption struct {
	// Post is as in the Relative that was last read.
	Post int `json:"post,omitzero"`
	// IsWatched is set when its blockers bear on this pull request, so that its rulings on them do too.
	IsWatched bool `json:"watched,omitzero"`
}

// Relatives returns the pull requests that gavel has posted to on the page's commits, those that m watches, and its kin.
// elsewhere holds the statuses of commits that were never the head.
func (p *Page) Relatives(m *Memory, elsewhere []Status, kin []Relative) (relatives []Relative) {
	all := map[int]Relative{}
	for number := range m.Adopted {
		all[number] = Relative{}
	}
	for _, r := range kin {
		all[r.Number] = r
	}
	for _, t := range allTickets(slices.Concat(p.Statuses, elsewhere)) {
		if r := all[t.Pull]; t.Post >= r.post {
			r.post, r.failedHere = t.Post, !t.isAllowOrWarn()
			all[t.Pull] = r
		}
	}
	delete(all, p.Number)
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(all))) {
		r := all[number]
		known, isMet := m.Adopted[number]
		isKin := r.Memory != nil
		r.Number, r.IsWatched, r.IsNew = number, known.IsWatched, r.post > known.Post || p.HasBranchOf(r.Pull) && !isMet
		if r.IsNew || r.IsWatched || isKin {
			relatives = append(relatives, r)
		}
	}
	return relatives
}

// Adopt adds to m, the page's memory, the blockers of relatives that bear on the change c, and takes out those that
// were added before and have since been excused.
func (p *Page) Adopt(m *Memory, relatives []Relative, c change.Change) {
	isExcused := p.excusedBy(relatives)
	if m.Previous != nil {
		m.Previous.Findings = slices.DeleteFunc(m.Previous.Findings, func(f coordinator.PreviousFinding) bool {
			return f.Blocker != nil && slices.Contains(m.Taken, takenKey(f)) && isExcused(f)
		})
	}
	for _, r := range relatives {
		if r.Memory.Lost != nil && m.Lost == nil && r.IsNew {
			m.Lost = p.lost(fmt.Sprintf("pull request %d, which had this work, has lost them", r.Number)).Lost
		}
		theirs := r.Memory.Previous.Blockers()
		if r.IsNew {
			m.meet(r.Number, Adoption{r.post, r.IsWatched || r.IsVerified && len(theirs) > 0})
		}
		if len(theirs) > 0 {
			applies := p.appliesTo(c, r)
			isWanted := func(f coordinator.PreviousFinding) bool { return !p.excuses(r, f) && !isExcused(f) && applies(f) }
			m.hasAdopted = m.take(r.Number, r.Memory.Previous, isWanted) || m.hasAdopted
		}
	}
}

// appliesTo returns a function that reports whether one of a relative's blockers is about the change c. All are if c has
// a commit at which the relative failed, or comes from its branch and changes one of its files.
func (p *Page) appliesTo(c change.Change, r Relative) func(coordinator.PreviousFinding) bool {
	isChanged := func(path string) bool { return changes(c, path) }
	mayShareFile := r.Memory.Files == nil || slices.ContainsFunc(r.Memory.Files, isChanged)
	if isSameWork := r.failedHere || p.HasBranchOf(r.Pull) && mayShareFile; isSameWork && !p.isAccepted(r) {
		return func(coordinator.PreviousFinding) bool { return true }
	}
	written := WrittenBy(c, r.Memory.Previous.Blockers())
	return func(f coordinator.PreviousFinding) bool { return hasID(written, f.ID) }
}

func changes(c change.Change, path string) bool {
	return slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Path == path || f.OldPath == path })
}

// WrittenBy returns the blockers whose code the change c writes in the same file.
func WrittenBy(c change.Change, blockers []coordinator.PreviousFinding) []coordinator.PreviousFinding {
	blockers = slices.DeleteFunc(slices.Clone(blockers), func(f coordinator.PreviousFinding) bool { return !changes(c, f.File) })
	if len(blockers) == 0 {
		return nil
	}
	isWritten := coordinator.WrittenBy(c, blockers)
	return slices.DeleteFunc(blockers, func(f coordinator.PreviousFinding) bool { return !isWritten(f) })
}

// isAccepted reports whether a relative was merged after it passed, or into this one's base.
// A merge into a branch that requires no status answers for nothing.
func (p *Page) isAccepted(r Relative) bool {
	return r.Merged && (r.Memory.Passes || r.BaseBranch == p.BaseBranch)
}

// excuses reports whether one of a relative's blockers was dismissed, or was open when the relative was accepted.
func (p *Page) excuses(r Relative, f coordinator.PreviousFinding) bool {
	return f.Blocker.DismissedBy != "" || p.isAccepted(r) && f.IsOpenBlocker()
}

// excusedBy returns a function that reports whether a verified relative excuses a blocker with the same id and words.
func (p *Page) excusedBy(relatives []Relative) func(coordinator.PreviousFinding) bool {
	excused := map[string]coordinator.Statement{}
	for _, r := range relatives {
		for _, f := range r.Memory.Previous.Blockers() {
			if r.IsVerified && p.excuses(r, f) {
				excused[f.ID] = f.Statement
			}
		}
	}
	return func(f coordinator.PreviousFinding) bool { return excused[f.ID] == f.Statement }
}

// takenKey identifies a blocker until a review of another tree reports it.
func takenKey(f coordinator.PreviousFinding) string { return f.ID + " " + f.Blocker.Tree }

// take adds the wanted blockers of another pull request that m has not met, and reports whether there were any.
func (m *Memory) take(pull int, other *coordinator.Previous, wanted func(coordinator.PreviousFinding) bool) bool {
	added := m.add(other, wanted)
	for _, f := range added {
		m.Taken = append(m.Taken, takenKey(f))
		m.meet(pull, Adoption{m.Adopted[pull].Post, true})
	}
	return added != nil
}

func (m *Memory) meet(pull int, a Adoption) {
	if m.Adopted == nil {
		m.Adopted = map[int]Adoption{}
	}
	m.Adopted[pull] = a
}

// add adds the wanted blockers of other that m has not met, and returns them, or nil.
func (m *Memory) add(other *coordinator.Previous, wanted func(coordinator.PreviousFinding) bool) []coordinator.PreviousFinding {
	known := m.Previous.Blockers()
	isNew := func(f coordinator.PreviousFinding) bool { return wanted(f) && !hasID(known, f.ID) }
	if !slices.ContainsFunc(other.Blockers(), isNew) {
		return nil
	}
	m.Previous = m.Previous.Join(other, isNew)
	return m.Previous.Blockers()[len(known):]
}
