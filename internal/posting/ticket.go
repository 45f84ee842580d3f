package posting

import (
	"fmt"
	"slices"
	"strings"
)

// Ticket ends the description of a post's statuses. It orders the posts, and vouches for the memory of one.
type Ticket struct {
	// Pull is the pull request's number, since a commit may be in several. Post counts the posts to it, from 1.
	Pull, Post int
	// Digest is that of the post's memory.
	Digest string
	// Earlier is the digest of the memory before it. It is set only until the summary is written, and only if going
	// back to that memory would lose no blocker, so that a post which is cut short does not hold up the next.
	Earlier string
}

// postingText starts the description of a post's first status. Its state does not show that, since on GitLab another job may end it.
const postingText = "Posting"

const ticketFormat = "[pull %d post %d memory %s ]"

func (t Ticket) String() string {
	return fmt.Sprintf(ticketFormat, t.Pull, t.Post, strings.TrimSuffix(t.Digest+"/"+t.Earlier, "/"))
}

func ticketIn(s Status) (t Ticket, ok bool) {
	var digests string
	_, err := fmt.Sscanf(s.Description[max(0, strings.LastIndexByte(s.Description, '[')):], ticketFormat, &t.Pull, &t.Post, &digests)
	t.Digest, t.Earlier, _ = strings.Cut(digests, "/")
	return t, err == nil
}

func (t Ticket) accepts(digest string) bool { return digest == t.Digest || digest == t.Earlier }

// ticketed is a status that has a ticket.
type ticketed struct {
	Ticket
	Status
}

func allTickets(statuses []Status) (all []ticketed) {
	for _, s := range statuses {
		if t, ok := ticketIn(s); ok {
			all = append(all, ticketed{t, s})
		}
	}
	return all
}

// tickets returns the account's own for this pull request.
func (p *Page) tickets() []ticketed {
	return slices.DeleteFunc(allTickets(p.Statuses), func(t ticketed) bool { return t.Pull != p.Number || t.Author != p.Self })
}

// lastPost returns the number of the latest post, and its tickets. Those on final statuses are apart from the pending ones.
func (p *Page) lastPost() (post int, final, pending []Ticket) {
	all := p.tickets()
	for _, t := range all {
		post = max(post, t.Post)
	}
	for _, t := range all {
		if t.Post == post && strings.HasPrefix(t.Description, postingText) {
			pending = append(pending, t.Ticket)
		} else if t.Post == post {
			final = append(final, t.Ticket)
		}
	}
	return post, final, pending
}

// IsPosting reports whether a job has begun a post and not ended it. That job may have died.
func (p *Page) IsPosting() bool {
	_, final, pending := p.lastPost()
	return final == nil && pending != nil
}

// vouchesFor reports whether the latest post left the memory with that digest. Before any post, there is no memory.
func (p *Page) vouchesFor(digest string) bool {
	post, final, pending := p.lastPost()
	switch {
	case post == 0:
		return digest == hidden{}.digest()
	case final == nil: // all but one of them gave way, and wrote nothing more
		return slices.ContainsFunc(pending, func(t Ticket) bool { return t.accepts(digest) })
	}
	return !slices.ContainsFunc(final, func(t Ticket) bool { return !t.accepts(digest) })
}

// OthersNotPassed returns the other pull requests whose last post on this one's head did not pass.
// One that only waits for another has passed, or two could wait for each other.
func (p *Page) OthersNotPassed() (numbers []int) {
	seen := map[int]bool{p.Number: true}
	for _, t := range slices.Backward(allTickets(p.Statuses)) {
		if t.Commit != p.Head || seen[t.Pull] {
			continue
		}
		seen[t.Pull] = true
		if t.State != Success && !strings.HasPrefix(t.Description, waitingText) {
			numbers = append(numbers, t.Pull)
		}
	}
	return numbers
}

// Shows reports whether a ticket is among gavel's own statuses.
func (p *Page) Shows(ticket Ticket) bool {
	return slices.ContainsFunc(p.tickets(), func(t ticketed) bool { return t.Digest == ticket.Digest })
}

// IsAhead reports whether a plan, whose pending status has been written, may go on. Of two jobs that took one number,
// the first on a commit does. Statuses on different commits have no order, so there a job gives way if it sees the other.
func (p *Page) IsAhead(plan *Plan) bool {
	isOursEarlier := false
	for _, t := range p.tickets() {
		switch {
		case t.Digest == plan.Ticket.Digest:
			isOursEarlier = true
		case t.Post < plan.Ticket.Post:
		case t.Post > plan.Ticket.Post, t.Commit != plan.Commit, !isOursEarlier:
			return false
		}
	}
	return true
}

// IsSuperseded reports whether a later post has begun, because a job tired of waiting for this one,
// or has written over its ticket.
func (p *Page) IsSuperseded(plan *Plan) bool {
	post, _, _ := p.lastPost()
	return post > plan.Ticket.Post || !p.Shows(plan.Ticket)
}
