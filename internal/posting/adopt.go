package posting

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Opening a new pull request must not be a way to ask again until a blocker is dropped.
// So a pull request takes over the blockers that its author's others have on the same work.

// SummaryWriters returns the accounts that wrote a comment in the form of a summary, the latest first. Anyone can.
func (p *Page) SummaryWriters() (logins []string) {
	for _, c := range slices.Backward(p.Comments) {
		if strings.HasPrefix(c.Body, summaryMarker) && !slices.Contains(logins, c.Author) {
			logins = append(logins, c.Author)
		}
	}
	return logins
}

// HasPostBy reports whether an account wrote one of gavel's statuses on the page, which takes write access.
func (p *Page) HasPostBy(login string) bool {
	return slices.ContainsFunc(allTickets(p.Statuses), func(t ticketed) bool { return t.Author == login })
}

// Adopt adds to m the blockers that bear on the change c, from the summaries that some accounts wrote on another
// pull request. No status need vouch for those, since they can only add blockers. The first account's dismissals count.
func (m *Memory) Adopt(other Page, writers []string, c change.Change) error {
	var theirs Memory
	isSameChange := false
	for _, writer := range writers {
		other.Self = writer
		shown, _ := hiddenIn(other.Summary().Body).decode() // one that a writer has damaged is as one that they have deleted
		if shown.Version > memoryVersion {
			return other.errLaterGavel()
		}
		theirs.add(shown.Previous, func(coordinator.PreviousFinding) bool { return true })
		isSameChange = isSameChange || shown.isLatest(c.ID)
	}
	blockers := slices.DeleteFunc(theirs.Previous.Blockers(), func(f coordinator.PreviousFinding) bool { return f.Blocker.DismissedBy != "" })
	if !isSameChange {
		blockers = writtenBy(c, blockers)
	}
	isWanted := func(f coordinator.PreviousFinding) bool { return hasID(blockers, f.ID) }
	m.hasAdopted = m.add(theirs.Previous, isWanted) || m.hasAdopted
	return nil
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
