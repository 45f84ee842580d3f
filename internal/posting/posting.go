// Package posting decides what gavel says on a pull request. It is pure: package forge reads a Page and writes a Plan.
//
// A pull request is also gavel's memory between jobs. The summary comment hides a Memory, with the last round's open
// blockers. Anyone who can write to the repository can edit a comment, so each post also writes a commit status with a
// Ticket: the post's number and the digest of its memory. A memory counts only if the latest ticket names it.
package posting

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/render"
)

// Page is what a pull request shows at one moment.
type Page struct {
	Pull
	// Self is the login of the account that gavel posts as.
	Self string
	// Comments are oldest first.
	Comments []Comment
	// Heads holds every commit that has been the head, and Statuses those under gavel's name on them. A commit's are oldest first.
	Heads    []string
	Statuses []Status
}

// Pull is a pull request, or in GitLab's words a merge request.
type Pull struct {
	Number                     int
	Author, Title, Description string
	// Head is its last commit, and BaseBranch the short name of the branch that it goes into.
	Head, BaseBranch string
	FromFork         bool
	// Closed is set for a merged one too.
	Closed, Merged bool
	// HasLabel is set when it has Label.
	HasLabel bool
}

// Comment is one that is not on a line. A later comment has a greater ID.
type Comment struct {
	ID            int64
	Author, Body  string
	Edited, ByBot bool
}

// Thread is a discussion on a line. CommentID, Author and Body are those of its first comment.
type Thread struct {
	ID, File     string
	CommentID    int64
	Author, Body string
	Resolved     bool
}

// StatusName is the name of gavel's commit status, which a protected branch requires.
const StatusName = "gavel"

// Status is a commit status under StatusName.
type Status struct {
	Commit, Author string
	State          State
	Description    string
}

// State is the state of a commit status.
type State string

// The states that gavel writes.
const (
	Pending State = "pending"
	Success State = "success"
	Failure State = "failure"
)

// Dialect holds the ways in which forges differ in what they show.
type Dialect struct {
	// CommentLimit is the most bytes in a comment.
	CommentLimit int
	Suggestions  render.Suggestions
	// ThreadsTakeCommands is set when the replies on lines are among a page's Comments.
	ThreadsTakeCommands bool
}

// summaryMarker is the first line of the summary comment. No text of a reviewer's can hold it.
const summaryMarker = "<!-- gavel:comment -->"

// isSummary reports whether a comment is a summary, also with someone's note above it. One that quotes a summary is not.
func isSummary(body string) bool { return strings.Contains("\n"+body, "\n"+summaryMarker) }

// Summary returns gavel's summary comment. Its ID is 0 if there is none.
func (p *Page) Summary() Comment {
	if i := slices.IndexFunc(p.Comments, func(c Comment) bool { return c.Author == p.Self && isSummary(c.Body) }); i >= 0 {
		return p.Comments[i]
	}
	return Comment{}
}

// WithoutVerdict returns the summary for a job that could not judge the head. It keeps the memory as it is.
func (p *Page) WithoutVerdict() string {
	return summary(noVerdict("gavel could not judge the last commit. The job's log says why."), hiddenIn(p.Summary().Body))
}

func noVerdict(why string) string { return "## gavel: no verdict\n\n" + why }

func summary(text string, h hidden) string { return summaryMarker + "\n" + text + "\n\n" + h.String() }

// HeadPasses reports whether the last status that gavel gave the head is a success for this pull request.
func (p *Page) HeadPasses() bool {
	s := p.headStatus()
	t, _ := ticketIn(s)
	return s.State == Success && t.Pull == p.Number
}

// headStatus returns the last status that gavel gave the head, or the zero value.
func (p *Page) headStatus() Status {
	for _, s := range slices.Backward(p.Statuses) {
		if s.Commit == p.Head && s.Author == p.Self {
			return s
		}
	}
	return Status{}
}
