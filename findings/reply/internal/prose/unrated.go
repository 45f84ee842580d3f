package prose

import (
	"slices"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// isUnratedFinding reports whether an entry with no severity is a finding, by where it is or by what it gives.
func (r *reader) isUnratedFinding(n *node, s scope) bool {
	isPlaceOverComment := n.cites && len(n.children) > 0 && len(segmentsOf(n.text)) == 0
	switch {
	case s.section == findingsSection && n.isListed():
		return true
	case s.inCode:
		return n.hasFieldsOfClaim()
	case isPlaceOverComment && !r.approves(), !r.besideReview && n.isItemOnLine(s):
		return true
	case !r.looksForUnrated(s), n.isPraise():
		return false
	case n.claimsLine(), n.isRed() && n.hasClaim(false):
		return true
	}
	namesFile := n.isInList() && len(place.Likely(n.text)) > 0
	return r.hasSeverities && namesFile && statement.Doubts(n.text) != nil
}

// looksForUnrated reports whether an entry with a place and no severity is a finding here. Beside JSON, after an
// approval, and in a summary or praise, it is loose text.
func (r *reader) looksForUnrated(s scope) bool {
	mayHoldFindings := s.section <= notesSection && !s.inCode
	return mayHoldFindings && !r.besideReview && !r.approves()
}

// claimsLine reports whether an entry is about a line of a file. A topic's heading, or a paragraph that only leads in
// to items with places, is not.
func (n *node) claimsLine() bool {
	isNumbered := n.id != "" && !n.hasChild(func(child *node) bool { return child.kind == heading })
	hasOwnPlace := n.cites || n.isItem() || isNumbered
	return n.citesAnywhere() && (hasOwnPlace || slices.ContainsFunc(n.fields(), (*node).identifiesFinding))
}

// isItemOnLine reports whether an item cites a line, itself or of the file that it is listed under. That makes it a finding,
// unless its place or its mark says that it is praise, a check that passed or a description of the change.
func (n *node) isItemOnLine(s scope) bool {
	cites := n.isInList() && n.cites
	if s.file != "" && n.kind != heading {
		line, _ := place.FirstLines(n.text)
		citesItsFile := n.isItem() && line > 0 || n.openingLine() > 0
		cites = cites || citesItsFile
	}
	isDescription := (s.section == descriptionSection || s.section == legendSection) && !n.isUnticked()
	isPassedCheck := n.closed && s.section > notesSection
	isExcused := isDescription || isPassedCheck
	return cites && !isExcused && !n.isPraise()
}

// isPraise reports whether an entry is marked as praise, and has no doubt.
func (n *node) isPraise() bool {
	isMarked := strings.ContainsAny(n.text, "👍👌🎉") || word.Lookup(statement.FirstClause(n.text)).Is(word.Praise)
	return isMarked && statement.Doubts(n.wholeText()) == nil
}

// isListAboutFiles reports whether at least half of a list's entries are each about a file.
func isListAboutFiles(nodes []*node) bool {
	listed, placed := 0, 0
	for _, n := range nodes {
		if n.isListed() && n.kind != row {
			listed++
			if n.isAboutFile() {
				placed++
			}
		}
	}
	return placed > 0 && 2*placed >= listed
}

// isAboutFile reports whether an entry opens with a file, or has a title of its own and names one. "a.go: PASS" claims nothing.
func (n *node) isAboutFile() bool {
	passes := func(s segment) bool { return word.Lookup(s.text).Is(word.Approval) }
	files := place.Likely(n.wholeText())
	switch {
	case len(files) == 0, n.fileName() != "", slices.ContainsFunc(segmentsOf(n.text), passes):
		return false
	case n.kind == heading:
		return n.id != "" && !n.hasChild((*node).isListed)
	}
	return n.titled || files[0].Start <= len("**`")
}
