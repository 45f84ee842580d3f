package forge

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/posting"
)

// listed is a pull request as a list gives it: its number, its author and some of its comments.
type listed struct {
	posting.Page
	hasMoreComments bool
}

// listedComments is how many comments of each pull request a list is asked for. Few have more.
const listedComments = "20"

// maxMerged bounds the merged pull requests that are read, which only ever grow in number.
const maxMerged = 30

// The label's looks, for the forges that must be told them.
const labelColor, labelDescription = "ededed", "gavel finds earlier blockers by this label. Leave it on."

// sibling returns a pull request of the same repository, as a job outside its pipelines sees it.
func (p *Pull) sibling(number int) (other *Pull, err error) {
	other = &Pull{Options: p.Options, wait: p.wait, self: p.self}
	other.At.Number, other.At.Pipeline, other.At.PipelineCommit = number, 0, ""
	other.client, err = newClient(other.At, p.self, p.Token, p.wait)
	return other, err
}

// adopt adds to a page's memory the blockers that other pull requests have on the change c.
func (p *Pull) adopt(ctx context.Context, page *posting.Page, memory *posting.Memory, c change.Change) error {
	pulls, err := p.listOthers(ctx, page)
	if err != nil {
		return err
	}
	if err := p.readSummaries(ctx, pulls); err != nil {
		return err
	}
	others := make([]posting.Other, len(pulls))
	for i, pull := range pulls {
		others[i].Page = pull.Page
		if others[i].Writers, err = p.gavelsAccounts(ctx, &pull.Page); err != nil {
			return err
		}
	}
	return memory.Adopt(page, others, c)
}

// listOthers returns, the newest first, the pull requests that Labelled gives, and any that this one's statuses name.
// A label can be taken off, and a status cannot.
func (p *Pull) listOthers(ctx context.Context, page *posting.Page) ([]listed, error) {
	pulls, err := p.client.Labelled(ctx)
	if err != nil {
		return nil, failedTo("list the pull requests with the label "+posting.Label, err)
	}
	for _, number := range page.OthersWithItsCommits() {
		if slices.ContainsFunc(pulls, func(l listed) bool { return l.Number == number }) {
			continue
		}
		pull, exists, err := p.readOther(ctx, number)
		if err != nil {
			return nil, err
		} else if exists && page.TakesBlockersOf(pull) {
			pulls = append(pulls, listed{posting.Page{Pull: pull}, true})
		}
	}
	slices.SortFunc(pulls, func(a, b listed) int { return b.Number - a.Number })
	return slices.DeleteFunc(pulls, func(l listed) bool { return l.Number == page.Number }), nil
}

func (p *Pull) readOther(ctx context.Context, number int) (pull posting.Pull, exists bool, _ error) {
	other, err := p.sibling(number)
	if err == nil {
		pull, err = other.readPull(ctx)
	}
	if errors.Is(err, errNoPull) {
		return pull, false, nil
	}
	return pull, err == nil, err
}

func (p *Pull) readOtherPage(ctx context.Context, number int) (*posting.Page, error) {
	other, err := p.sibling(number)
	if err != nil {
		return nil, err
	}
	return other.readNow(ctx)
}

// readSummaries reads all the comments of each pull request that has more than were listed. Any may be a summary.
func (p *Pull) readSummaries(ctx context.Context, pulls []listed) error {
	var reads errgroup.Group
	reads.SetLimit(maxReads)
	for i := range pulls {
		pull := &pulls[i]
		if !pull.hasMoreComments {
			continue
		}
		reads.Go(func() error {
			other, err := p.sibling(pull.Number)
			if err != nil {
				return err
			}
			return other.readComments(ctx, &pull.Page)
		})
	}
	return reads.Wait()
}

// gavelsAccounts returns those writers of a summary on a page that gavel has posted as: its token may have been another account's.
// Each is asked about once, so that a stranger's many comments cannot use up the token's requests.
func (p *Pull) gavelsAccounts(ctx context.Context, page *posting.Page) (accounts []string, _ error) {
	for _, login := range page.SummaryWriters() {
		if _, isKnown := p.isGavel[login]; !isKnown {
			whole, err := p.readOtherPage(ctx, page.Number)
			if err != nil {
				return nil, err
			}
			p.isGavel[login] = whole.HasPostBy(login)
		}
		if p.isGavel[login] {
			accounts = append(accounts, login)
		}
	}
	return accounts, nil
}

// takeFixes resolves the blockers that came from a pull request which has fixed them, and is merged into this one's base.
// No answer here could do that, since the fix is not in this change.
func (p *Pull) takeFixes(ctx context.Context, page *posting.Page, memory *posting.Memory) error {
	for _, number := range memory.OpenSources() {
		pull, _, err := p.readOther(ctx, number)
		if err != nil {
			return err
		} else if !pull.Merged || pull.BaseBranch != page.BaseBranch {
			continue
		}
		other, err := p.readOtherPage(ctx, number)
		if err != nil {
			return err
		}
		source, err := other.Recall() // its statuses must vouch for what takes a blocker away
		if err != nil {
			return err
		}
		memory.TakeFixes(number, &source)
	}
	return nil
}
