package posting

import "slices"

// Label marks each pull request that has had a blocker, so that a job need not read all the others.
const Label = "gavel-had-blocker"

// Other is another pull request, of which only the number, the author and the comments have been read.
type Other struct {
	Page
	// Writers holds the accounts whose summaries on it are gavel's, the latest first.
	Writers []string
}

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

// TakesBlockersOf reports whether the blockers of another pull request with one of its commits still count.
// Merging settles them, unless it was into another branch and without a pass.
func (p *Page) TakesBlockersOf(other Pull) bool {
	return !other.Merged || other.BaseBranch != p.BaseBranch && p.hasFailureFrom(other.Number)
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
