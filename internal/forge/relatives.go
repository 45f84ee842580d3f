package forge

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/posting"
)

// sibling returns a pull request of the same repository, as a job outside its pipelines sees it.
func (p *Pull) sibling(number int) (other *Pull, err error) {
	other = &Pull{Options: p.Options, wait: p.wait, self: p.self}
	other.At.Number, other.At.Pipeline = number, 0
	other.client, err = newClient(other.At, p.self, p.Token, p.wait)
	return other, err
}

// others returns the first entry of each pull request but the one with that number, the oldest first.
func others(pulls []posting.Pull, number int) []posting.Pull {
	slices.SortStableFunc(pulls, func(a, b posting.Pull) int { return cmp.Compare(a.Number, b.Number) })
	pulls = slices.CompactFunc(pulls, func(a, b posting.Pull) bool { return a.Number == b.Number })
	return slices.DeleteFunc(pulls, func(other posting.Pull) bool { return other.Number == number })
}

// surroundings is what a job reads of other pull requests before it knows which of them matter.
type surroundings struct {
	// statuses holds those of the commits that were never the head.
	statuses []posting.Status
	// kin has the memory that each one's summary shows.
	kin []posting.Relative
	// summary is this pull request's own, as it was then.
	summary string
}

// adopt adds to a page's memory the blockers of other pull requests that bear on the change c.
func (p *Pull) adopt(ctx context.Context, page *posting.Page, memory *posting.Memory, c change.Change) (err error) {
	// A blocker that is found during this review is handed to it, unless another job has meanwhile posted a failure here.
	if p.around == nil || p.around.summary != page.Summary().Body {
		if p.around, err = p.readSurroundings(ctx, page); err != nil {
			return err
		}
	}
	relatives := page.Relatives(memory, p.around.statuses, p.around.kin)
	for i := range relatives {
		if err := p.readRelative(ctx, &relatives[i]); err != nil {
			return fmt.Errorf("pull request %d may have had this work too: %w", relatives[i].Number, err)
		}
	}
	page.Adopt(memory, relatives, c)
	return nil
}

func (p *Pull) readSurroundings(ctx context.Context, page *posting.Page) (*surroundings, error) {
	commits, err := p.client.OtherCommits(ctx)
	if err != nil {
		return nil, failedTo("list the pull request's commits", err)
	}
	s := &surroundings{summary: page.Summary().Body}
	if s.statuses, err = p.statusesOf(ctx, slices.DeleteFunc(commits, func(commit string) bool { return slices.Contains(page.Heads, commit) })); err != nil {
		return nil, err
	}
	kin, err := p.readKin(ctx, page, false)
	if err != nil {
		return nil, err
	}
	s.kin, err = p.glanceAt(ctx, kin)
	return s, err
}

func (p *Pull) readKin(ctx context.Context, page *posting.Page, onlyOpen bool) ([]posting.Pull, error) {
	all, err := p.client.Kin(ctx, page.Pull, onlyOpen)
	kin := slices.DeleteFunc(others(all, page.Number), func(other posting.Pull) bool { return !page.IsKinOf(other) })
	return kin, failedTo("list the pull requests", err)
}

// glanceAt returns pull requests with the memories that their summaries show.
func (p *Pull) glanceAt(ctx context.Context, pulls []posting.Pull) ([]posting.Relative, error) {
	relatives, numbers := make([]posting.Relative, len(pulls)), make([]int, len(pulls))
	for i, pull := range pulls {
		relatives[i].Pull, numbers[i] = pull, pull.Number
	}
	read, err := p.client.CommentsInBulk(ctx, numbers)
	if err != nil {
		return nil, failedTo("read the comments of other pull requests", err)
	}
	var reads errgroup.Group
	reads.SetLimit(maxReads)
	for i, number := range numbers {
		reads.Go(func() error {
			if comments, isRead := read[number]; isRead {
				relatives[i].Memory = (&posting.Page{Self: p.self, Comments: comments}).Glance()
				return nil
			}
			return p.readRelative(ctx, &relatives[i])
		})
	}
	return relatives, reads.Wait()
}

// readRelative reads a relative's memory, unless the one that it has will do. One that was deleted has lost it.
func (p *Pull) readRelative(ctx context.Context, r *posting.Relative) error {
	mustRead := r.IsNew || r.IsWatched
	if !mustRead && r.Memory != nil {
		return nil
	}
	other, err := p.sibling(r.Number)
	if err != nil {
		return err
	}
	if mustRead {
		pull, err := other.readPull(ctx)
		if errors.Is(err, errNoPull) {
			r.Memory = &posting.Memory{Lost: &posting.Loss{}}
			return nil
		} else if err != nil {
			return err
		}
		r.Pull = pull
	}
	// Reading statuses takes many requests, and a release has the commits of very many merged pull requests.
	if r.IsVerified = r.IsWatched || r.IsNew && !r.Merged; r.IsVerified {
		_, r.Memory, err = other.readOwn(ctx)
		return err
	}
	page := &posting.Page{Self: p.self}
	err = other.readComments(ctx, page)
	r.Memory = page.Glance()
	return err
}

// handOn gives a round's blockers to the open pull requests that have its work, and were judged without them.
// This pull request's post is done, so a failure is only reported.
func (p *Pull) handOn(ctx context.Context, page *posting.Page, round *posting.Round) {
	kin, noKin := p.readKin(ctx, page, true)
	sharing, err := p.client.WithCommits(ctx, page.Reviewed(round))
	err = errors.Join(noKin, err)
	for _, other := range others(slices.Concat(sharing, kin), page.Number) {
		if !other.Closed {
			err = errors.Join(err, p.handTo(ctx, other, page, round, slices.Contains(sharing, other)))
		}
	}
	if err != nil {
		p.Say(fmt.Sprintf("Other pull requests with this work may not learn of its blockers until their next job: %v.", err))
	}
}

func (p *Pull) handTo(ctx context.Context, pull posting.Pull, from *posting.Page, round *posting.Round, sharesCommits bool) error {
	other, err := p.sibling(pull.Number)
	if err != nil {
		return err
	}
	isSameWork := from.HasBranchOf(pull)
	if !isSameWork && sharesCommits {
		if isSameWork, err = p.client.BranchHas(ctx, pull.Head, round.Decision.Change.Commit); err != nil {
			return err
		}
	}
	blockers, isKnown := round.OpenBlockers(), true
	if !isSameWork {
		c, err := other.readChange(ctx) // a forge refuses to show a very large one
		blockers, isKnown = posting.WrittenBy(c, blockers), err == nil
	}
	if isKnown && len(blockers) == 0 {
		return nil
	}
	return untilAhead(func() error {
		page, memory, err := other.readOwn(ctx)
		if err != nil {
			return err
		}
		plan, err := page.PlanFrom(from.Number, round, blockers, memory, other.writer())
		if plan == nil {
			return err
		}
		p.Say(fmt.Sprintf("Pull request %d may have this work too, so it has no verdict until its next job.", pull.Number))
		return other.write(ctx, page, plan)
	})
}

// readChange returns the pull request's change as the forge shows it.
func (p *Pull) readChange(ctx context.Context) (c change.Change, _ error) {
	diff, err := p.client.Diff(ctx)
	if err == nil {
		c.Files, err = change.ParseFiles(diff)
	}
	if err != nil {
		return c, err
	}
	return asRecorded(c, change.FS(embed.FS{})) // an empty tree
}

// asRecorded returns a change as a record keeps it, since blockers know their code with its secrets redacted.
func asRecorded(c change.Change, tree change.Tree) (change.Change, error) {
	r := record.Record{Change: c}
	err := r.Seal(tree)
	return r.Change, err
}
