package forge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/posting"
)

// Pull is a pull request that gavel can read and post to.
type Pull struct {
	Options
	client client
	wait   waiter
	self   string
	// isGavel says, of each account that has been asked about, whether gavel has posted as it.
	isGavel map[string]bool
}

// Options says where a pull request is, and how it is treated.
type Options struct {
	At    ci.Pull
	Token Token
	// DryRun reads the pull request and writes nothing.
	DryRun bool
	// Say is told, in a sentence, each thing that is done or would be.
	Say func(sentence string)
}

// Open checks the options and the token.
func Open(ctx context.Context, o Options) (*Pull, error) { return open(ctx, o, sleep) }

func open(ctx context.Context, o Options, wait waiter) (*Pull, error) {
	o.At.URL, o.At.Repo = strings.TrimRight(o.At.URL, "/"), strings.TrimSuffix(o.At.Repo, ".git")
	c, err := newClient(o.At, "", o.Token, wait)
	if err != nil {
		return nil, err
	}
	p := &Pull{Options: o, client: c, wait: wait}
	p.self, err = c.Self(ctx)
	p.isGavel = map[string]bool{p.self: true}
	return p, failedTo("read the token's account", err)
}

// failedTo names the step that a request was for. It returns nil for no error.
func failedTo(step string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s: %w; check the server's address and what %s may do, and try again", step, err, TokenVariable)
}

const (
	// maxReads is how many commits or pull requests are read at once.
	maxReads = 4
	// Another job's post is waited for maxPolls times pollInterval. After that, the job is taken to have died.
	maxPolls, pollInterval = 15, 2 * time.Second
)

// readOwn returns the page once no other job is posting to it, and the memory on it.
func (p *Pull) readOwn(ctx context.Context) (*posting.Page, *posting.Memory, error) {
	page, err := p.readNow(ctx)
	for poll := 0; err == nil && page.IsPosting() && poll < maxPolls; poll++ {
		if err = p.wait(ctx, pollInterval); err == nil {
			page, err = p.readNow(ctx)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	memory, err := page.Recall()
	return page, &memory, err
}

func (p *Pull) readNow(ctx context.Context) (page *posting.Page, err error) {
	page = &posting.Page{Self: p.self}
	if page.Pull, err = p.readPull(ctx); err != nil {
		return nil, err
	}
	// The summary names a commit whose statuses are read. It is read again after them: if another job posts meanwhile,
	// older statuses make this one give way, where an older summary would look as if it had been put back.
	for _, read := range []func(context.Context, *posting.Page) error{p.readComments, p.readStatuses, p.readComments} {
		if err := read(ctx, page); err != nil {
			return nil, err
		}
	}
	return page, nil
}

func (p *Pull) readPull(ctx context.Context) (posting.Pull, error) {
	pull, err := p.client.Pull(ctx)
	return pull, failedTo(fmt.Sprintf("read pull request %d of %s", p.At.Number, p.At.Repo), err)
}

func (p *Pull) readComments(ctx context.Context, page *posting.Page) (err error) {
	page.Comments, err = p.client.Comments(ctx)
	return failedTo("read the comments", err)
}

// readStatuses replaces a page's statuses with those that there are now.
func (p *Pull) readStatuses(ctx context.Context, page *posting.Page) error {
	commits, err := p.client.Heads(ctx)
	if err != nil {
		return failedTo("list the pull request's pushes", err)
	}
	page.Heads = slices.Concat(commits, []string{page.Head, page.LastPosted(), p.At.PipelineCommit})
	page.Statuses, err = p.statusesOf(ctx, slices.Clone(page.Heads))
	return err
}

func (p *Pull) statusesOf(ctx context.Context, commits []string) ([]posting.Status, error) {
	slices.Sort(commits)
	commits = slices.DeleteFunc(slices.Compact(commits), func(commit string) bool { return commit == "" })
	statuses := make([][]posting.Status, len(commits))
	var reads errgroup.Group
	reads.SetLimit(maxReads)
	for i, commit := range commits {
		reads.Go(func() (err error) {
			statuses[i], err = p.client.Statuses(ctx, commit)
			return err
		})
	}
	err := reads.Wait()
	return slices.Concat(statuses...), failedTo("read the commit statuses", err)
}

func (p *Pull) setStatus(ctx context.Context, s posting.Status) error {
	if p.DryRun {
		return nil
	}
	return failedTo("write the commit status", p.client.SetStatus(ctx, s))
}

// roles returns a reader of roles that asks about each person once.
func (p *Pull) roles(ctx context.Context) posting.Roles {
	known, failures := map[string]posting.Role{}, map[string]error{}
	return func(login string) (posting.Role, error) {
		if _, asked := known[login]; !asked {
			known[login], failures[login] = p.client.Role(ctx, login)
		}
		return known[login], failures[login]
	}
}
