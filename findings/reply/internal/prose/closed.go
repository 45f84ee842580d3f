package prose

import (
	"slices"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// isTickedOff reports whether a text opens with a tick or is struck out. A heading may also end with a tick.
func isTickedOff(text string, k kind) bool {
	endsWithTick := k == heading && strings.HasSuffix(text, "✅")
	return hasTick(text) || isStruckOut(text) || endsWithTick
}

// hasTick reports whether text opens with a tick. In "✅ Confirmed", the tick says that the problem is real.
func hasTick(text string) bool {
	opening := strings.TrimLeft(text, "*_ ")
	isTicked := strings.TrimLeft(opening, statement.Ticks) != opening || words.HasAnyPrefix(opening, "[x]", "[X]")
	return isTicked && !word.Split(withoutOrnaments(text), word.Confirmed).Opens(word.Confirmed)
}

// isStruckOut reports whether most of a text is struck out, and not only its number or its severity.
func isStruckOut(text string) bool {
	if !strings.Contains(text, "~~") {
		return false
	}
	_, opening := cutID(text)
	before, rest, _ := strings.Cut(opening, "~~")
	inside, after, _ := strings.Cut(rest, "~~")
	return statement.Level(inside) == "" && len(words.Split(before+" "+after)) <= len(words.Split(inside))
}

// saysClosed reports whether a line has a remark such as "— Fixed". As a label, "Rejected:" may be about anything.
func (l line) saysClosed() bool {
	for i, s := range l.segments {
		mayBeOtherLabel := i == 0 && strings.Contains(s.after, ":") && word.Lookup(s.text).Is(word.Refusal)
		if statement.SaysClosed(s.text) && !mayBeOtherLabel {
			return true
		}
	}
	return false
}

// isClosingRemark reports whether a text, such as a cell or a status, opens by saying that its finding is closed.
func isClosingRemark(text string) bool { return statement.SaysClosed(statement.FirstClause(text)) }

// closesParent reports whether a node is a status or a remark that closes the finding that it is part of.
func (n *node) closesParent() bool {
	if n.field.Is(word.StatusField) {
		return isClosingRemark(n.value)
	}
	return n.kind != code && !n.field.Is(word.FindingField) && statement.SaysClosed(n.text)
}

func (n *node) opensAsClosed() bool { return n.kind != code && isClosingRemark(n.text) }

// isHarmlessRemark reports whether an entry cites no line and names no harm.
func (n *node) isHarmlessRemark() bool {
	return !n.citesAnywhere() && !statement.HasReservation(n.wholeText())
}

// isRemarkOnNone reports whether an entry says too much to be taken for "none", as "None (the query is bound)" does.
// One that cites a line must also say that the line is fine.
func (n *node) isRemarkOnNone() bool {
	if statement.OpensWithNone(n.text) || statement.SaysNone(n.text) {
		return !n.citesAnywhere() || statement.SaysFine(n.wholeText())
	}
	return statement.LooselySaysNone(n.text) && n.isHarmlessRemark()
}

// isWithdrawn reports whether the reviewer has closed an entry, by its own marks or by its section's.
// Any word that the problem is still there keeps it open.
func (n *node) isWithdrawn(inClosedSection bool) bool {
	hasStatus := n.any(func(part *node) bool { return part != n && part.closesParent() })
	isMarked := n.closed || hasStatus || n.isRemarkOnNone()
	return (isMarked || inClosedSection) && !n.any(func(part *node) bool { return part.kind != code && statement.SaysStillOpen(part.text) })
}

// isAboutTrackedBlocker reports whether a remark on an earlier round names a blocker by gavel's id, and neither cites a line
// nor says that it is still open. The record of that round holds the blocker, so the remark need not raise it again.
func isAboutTrackedBlocker(text string) bool {
	const idLength = 12
	before := ""
	isID := func(w string) bool {
		isOtherDigest := before == "commit" || before == "redacted"
		before = w
		return len(w) == idLength && reading.IsCommitID(w) && !isOtherDigest
	}
	return slices.ContainsFunc(words.Split(text), isID) && !place.Cites(text) && !statement.SaysStillOpen(text)
}
