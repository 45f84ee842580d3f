package posting

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Opening a new pull request must not be a way to ask again until a blocker is dropped.
// So a pull request takes over the blockers that others have on the same work, whoever opened them.

// Adopt adds to m, a page's memory, the blockers that bear on its change c, from gavel's summaries on other pull requests.
// No status need vouch for those, since they can only add blockers.
func (m *Memory) Adopt(page *Page, others []Other, c change.Change) error {
	a := adoption{memory: m, page: page, change: c, files: filesOf(c), sharing: page.OthersWithItsCommits()}
	for _, other := range others {
		if err := a.takeFrom(other); err != nil {
			return err
		}
	}
	return nil
}

// adoption is the pull request that takes blockers over.
type adoption struct {
	memory *Memory
	page   *Page
	change change.Change
	files  Files
	// sharing holds the others that have had one of its commits.
	sharing []int
}

// takeFrom goes by the dismissals of the other's first writer.
func (a *adoption) takeFrom(other Other) error {
	var theirs Memory
	isSameWork, isLost := false, other.Writers == nil
	isRelated := strings.EqualFold(other.Author, a.page.Author) || slices.Contains(a.sharing, other.Number) || other.Merged
	for _, writer := range other.Writers {
		other.Self = writer
		h := hiddenIn(other.Summary().Body)
		shown, isWhole := h.decode()
		if shown.Version > memoryVersion {
			return other.errLaterGavel()
		} else if isSettled := shown.Passed || shown.Base == a.page.BaseBranch; other.Merged && isSettled {
			a.takeUndone(shown.Previous)
			return nil
		}
		theirs.add(shown.Previous, func(coordinator.PreviousFinding) bool { return true })
		hasItsCommit := h.commit != "" && slices.Contains(a.page.Heads, h.commit)
		hasAllOfIt := hasItsCommit || shown.isLatest(a.change.ID)
		isSameWork = isSameWork || hasAllOfIt || a.hasMostOf(&shown, isRelated)
		if isBelow := hasItsCommit || a.memory.Below[other.Number] != nil; isBelow && shown.Files != nil {
			a.memory.noteBelow(other.Number, shown.Files, a.files)
		}
		isLost = isLost || !isWhole || shown.Lost != nil
	}
	m := a.memory
	if hasNoPast := len(a.page.tickets()) == 0 && m.Lost == nil; isLost && hasNoPast && a.page.hasFailureFrom(other.Number) {
		m.Lost = a.page.lost(fmt.Sprintf("pull request %d, which had this work, has lost them", other.Number)).Lost
	}
	blockers := slices.DeleteFunc(theirs.Previous.Blockers(), isDismissed)
	switch {
	case isSameWork:
	case isRelated:
		blockers = writtenBy(a.change, blockers)
	default: // two people may well write one line alike
		blockers = writtenWithContext(a.change, blockers)
	}
	known := m.Previous.Blockers()
	blockers = slices.DeleteFunc(blockers, func(f coordinator.PreviousFinding) bool { return hasID(known, f.ID) })
	m.noteSource(other.Number, blockers)
	isWanted := func(f coordinator.PreviousFinding) bool { return hasID(blockers, f.ID) }
	m.hasAdopted = m.add(theirs.Previous, isWanted) || m.hasAdopted
	return nil
}

// takeUndone takes, from a pull request whose merge has settled it, the blockers that it fixed and whose code the change brings back.
func (a *adoption) takeUndone(theirs *coordinator.Previous) {
	edited := slices.DeleteFunc(theirs.Blockers(), func(f coordinator.PreviousFinding) bool { return f.Blocker.ResolvedBy != coordinator.ByEdit })
	undone := writtenWithContext(a.change, edited)
	a.memory.hasAdopted = a.memory.add(theirs, func(f coordinator.PreviousFinding) bool { return hasID(undone, f.ID) }) || a.memory.hasAdopted
}

// hasMostOf reports whether the change has most of the work on which another pull request got a blocker.
// With no author or commit in common, they must change one same file: new files often start with the same lines.
func (a *adoption) hasMostOf(theirs *Memory, isRelated bool) bool {
	mayBeSame := isRelated || theirs.Files == nil || theirs.Files.overlaps(a.files)
	return mayBeSame && !theirs.isAbove(a.page.Number, a.files) && theirs.Previous.IsContinuedBy(a.change)
}

func isDismissed(f coordinator.PreviousFinding) bool { return f.Blocker.DismissedBy != "" }

// writtenBy returns the blockers whose code the change c writes: in the same file, or in any with the same lines around it.
func writtenBy(c change.Change, blockers []coordinator.PreviousFinding) []coordinator.PreviousFinding {
	if len(blockers) == 0 {
		return nil
	}
	isWritten := coordinator.WrittenBy(c, blockers)
	return slices.DeleteFunc(blockers, func(f coordinator.PreviousFinding) bool { return !isWritten(f) })
}

// writtenWithContext is writtenBy for code that is in the same file and also has the same lines around it.
func writtenWithContext(c change.Change, blockers []coordinator.PreviousFinding) []coordinator.PreviousFinding {
	blockers = slices.DeleteFunc(blockers, func(b coordinator.PreviousFinding) bool {
		return !slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Path == b.File || f.Source() == b.File })
	})
	if blockers = writtenBy(c, blockers); len(blockers) == 0 {
		return nil
	}
	isWritten := coordinator.WrittenBy(c, blockers)
	return slices.DeleteFunc(blockers, func(f coordinator.PreviousFinding) bool {
		f.File = "" // outside its own file, code is known only with the lines around it
		return !isWritten(f)
	})
}
