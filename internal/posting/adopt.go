package posting

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Opening a new pull request must not be a way to ask again until a blocker is dropped.
// So a pull request takes over the blockers that others have on the same work: its author's, and any that have had one of its commits.

// SummaryWriters returns the accounts that wrote a comment in the form of a summary, the latest first. Anyone can.
func (p *Page) SummaryWriters() (logins []string) {
	for _, c := range slices.Backward(p.Comments) {
		if isSummary(c.Body) && !slices.Contains(logins, c.Author) {
			logins = append(logins, c.Author)
		}
	}
	return logins
}

// HasPostBy reports whether an account wrote one of gavel's statuses on the page, which takes write access.
func (p *Page) HasPostBy(login string) bool {
	return slices.ContainsFunc(allTickets(p.Statuses), func(t ticketed) bool { return t.Author == login })
}

// OthersWithItsCommits returns the other pull requests on which gavel has judged a commit that this one has had.
func (p *Page) OthersWithItsCommits() (numbers []int) {
	for _, t := range allTickets(p.Statuses) {
		if t.Pull != p.Number && !slices.Contains(numbers, t.Pull) {
			numbers = append(numbers, t.Pull)
		}
	}
	return numbers
}

// Adopt adds to m, a page's memory, the blockers that bear on its change c, from the summaries that some accounts wrote on another
// pull request. No status need vouch for those, since they can only add blockers. The first account's dismissals count.
func (m *Memory) Adopt(page *Page, other Page, writers []string, c change.Change) error {
	var theirs Memory
	isSameWork, isLost := false, writers == nil
	for _, writer := range writers {
		other.Self = writer
		h := hiddenIn(other.Summary().Body)
		shown, isWhole := h.decode()
		if shown.Version > memoryVersion {
			return other.errLaterGavel()
		}
		theirs.add(shown.Previous, func(coordinator.PreviousFinding) bool { return true })
		hasItsCommit := h.commit != "" && slices.Contains(page.Heads, h.commit)
		hasAllOfIt := hasItsCommit || shown.isLatest(c.ID)
		isSameWork = isSameWork || hasAllOfIt || shown.Previous.IsContinuedBy(c)
		isLost = isLost || !isWhole || shown.Lost != nil
	}
	if hasNoPast := len(page.tickets()) == 0 && m.Lost == nil; isLost && hasNoPast && page.hasFailureFrom(other.Number) {
		m.Lost = page.lost(fmt.Sprintf("pull request %d, which had this work, has lost them", other.Number)).Lost
	}
	blockers := slices.DeleteFunc(theirs.Previous.Blockers(), func(f coordinator.PreviousFinding) bool { return f.Blocker.DismissedBy != "" })
	if !isSameWork {
		blockers = writtenBy(c, blockers)
	}
	isWanted := func(f coordinator.PreviousFinding) bool { return hasID(blockers, f.ID) }
	m.hasAdopted = m.add(theirs.Previous, isWanted) || m.hasAdopted
	return nil
}

// hasFailureFrom reports whether another pull request's last post on this one's commits did not pass.
func (p *Page) hasFailureFrom(pull int) bool {
	var last ticketed
	for _, t := range allTickets(p.Statuses) {
		if t.Pull == pull && t.Post >= last.Post {
			last = t
		}
	}
	return last.State == Failure
}

// writtenBy returns the blockers whose code the change c writes in the same file.
func writtenBy(c change.Change, blockers []coordinator.PreviousFinding) []coordinator.PreviousFinding {
	blockers = slices.DeleteFunc(blockers, func(b coordinator.PreviousFinding) bool {
		return !slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Path == b.File || f.Source() == b.File })
	})
	if len(blockers) == 0 {
		return nil
	}
	isWritten := coordinator.WrittenBy(c, blockers)
	return slices.DeleteFunc(blockers, func(f coordinator.PreviousFinding) bool { return !isWritten(f) })
}
