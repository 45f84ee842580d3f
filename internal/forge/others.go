package forge

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/posting"
)

// sibling returns a pull request of the same repository, as a job outside its pipelines sees it.
func (p *Pull) sibling(number int) (other *Pull, err error) {
	other = &Pull{Options: p.Options, wait: p.wait, self: p.self}
	other.At.Number, other.At.Pipeline, other.At.PipelineCommit = number, 0, ""
	other.client, err = newClient(other.At, p.self, p.Token, p.wait)
	return other, err
}

// adopt adds to a page's memory the blockers that other pull requests have on the change c: its author's unmerged ones,
// and those that have had one of its commits.
func (p *Pull) adopt(ctx context.Context, page *posting.Page, memory *posting.Memory, c change.Change) error {
	numbers, err := p.othersBy(ctx, page.Author)
	if err != nil {
		return failedTo("list the author's pull requests", err)
	}
	sharing, err := p.unmergedOf(ctx, slices.DeleteFunc(page.OthersWithItsCommits(), func(n int) bool { return slices.Contains(numbers, n) }))
	if err != nil {
		return err
	}
	others, err := p.withComments(ctx, append(numbers, sharing...))
	if err != nil {
		return failedTo("read the comments on the author's pull requests", err)
	}
	// gavel may have posted with another account's token before.
	isGavel := map[string]bool{p.self: true}
	for _, other := range others {
		var writers []string
		for _, login := range other.SummaryWriters() {
			if !isGavel[login] {
				if isGavel[login], err = p.hasPostBy(ctx, other.Number, login); err != nil {
					return err
				}
			}
			if isGavel[login] {
				writers = append(writers, login)
			}
		}
		if err := memory.Adopt(page, other, writers, c); err != nil {
			return err
		}
	}
	return nil
}

// othersBy returns the numbers of an author's unmerged pull requests but this one, the newest first.
func (p *Pull) othersBy(ctx context.Context, author string) (numbers []int, _ error) {
	pulls, err := p.client.Unmerged(ctx, author)
	if errors.Is(err, errNoAccount) {
		pulls, err = p.client.Unmerged(ctx, "")
	}
	for _, pull := range pulls {
		if pull.Number != p.At.Number && strings.EqualFold(pull.Author, author) {
			numbers = append(numbers, pull.Number)
		}
	}
	slices.Sort(numbers)
	slices.Reverse(numbers)
	return numbers, err
}

// unmergedOf returns those of some pull requests that exist and are not merged.
func (p *Pull) unmergedOf(ctx context.Context, numbers []int) (unmerged []int, _ error) {
	for _, number := range numbers {
		other, err := p.sibling(number)
		if err != nil {
			return nil, err
		}
		switch pull, err := other.readPull(ctx); {
		case errors.Is(err, errNoPull):
		case err != nil:
			return nil, err
		case !pull.Merged:
			unmerged = append(unmerged, number)
		}
	}
	return unmerged, nil
}

// withComments returns pages that have only their numbers and comments.
func (p *Pull) withComments(ctx context.Context, numbers []int) ([]posting.Page, error) {
	read, err := p.client.CommentsInBulk(ctx, numbers)
	if err != nil {
		return nil, err
	}
	pages := make([]posting.Page, len(numbers))
	var reads errgroup.Group
	reads.SetLimit(maxReads)
	for i, number := range numbers {
		comments, isRead := read[number]
		if pages[i].Number, pages[i].Comments = number, comments; isRead {
			continue
		}
		reads.Go(func() error {
			other, err := p.sibling(number)
			if err == nil {
				pages[i].Comments, err = other.client.Comments(ctx)
			}
			return err
		})
	}
	return pages, reads.Wait()
}

func (p *Pull) hasPostBy(ctx context.Context, number int, login string) (bool, error) {
	other, err := p.sibling(number)
	if err != nil {
		return false, err
	}
	page, err := other.readNow(ctx)
	return err == nil && page.HasPostBy(login), err
}
