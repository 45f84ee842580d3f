package findings

import (
	"slices"
	"strings"
)

// LooseText is a passage that is neither the review nor a finding, and that may cite a line or has a doubt.
type LooseText struct {
	Text string
	// Citations holds each place with a line that Text may cite. Only the tree can say which are files.
	Citations []Place
	// Small is set when the reviewer calls what is at those places small.
	Small bool
	// Doubt says why the text may hold a finding whatever it cites.
	Doubt Doubt
}

// Doubt is a reason to think that loose text is more than narration.
type Doubt int8

// The doubts. A review that names the change under review settles all but a Reservation.
const (
	NoDoubt Doubt = iota
	// AfterReview is text that goes on after a review, which may therefore be a quotation or a draft.
	AfterReview
	// UnknownKey is a filled key of a review that gavel does not know.
	UnknownKey
	// Hedge has a word such as "may" or "however", which is as often part of an explanation as a sign of doubt.
	Hedge
	// Reservation says plainly that something is or may be wrong: in words, by a negative value, or as an item under a heading such as "Issues".
	Reservation
)

// Names reports whether a review in the reply names the change with that id, or its commit.
func (r *Reply) Names(changeID, commit string) bool {
	return slices.ContainsFunc(r.Heads, func(head string) bool { return NamesChange(head, changeID, commit) })
}

// minCommitPrefix is the shortest prefix that counts as naming a commit.
const minCommitPrefix = 7

// NamesChange reports whether a review's head is a change's id, or its commit or a prefix of that.
func NamesChange(head, changeID, commit string) bool {
	head = strings.ToLower(strings.TrimSpace(head))
	namesCommit := len(head) >= minCommitPrefix && strings.HasPrefix(commit, head)
	return namesCommit || head != "" && head == changeID
}
