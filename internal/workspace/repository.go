package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/git"
)

// openRepository starts each git process as soon as its arguments are known, since they are most of a small review's time.
func (w *Workspace) openRepository(ctx context.Context, o Options) error {
	repo, err := git.Open(ctx, o.Dir)
	if err != nil {
		return err
	}
	rev := &Revisions{Repo: repo, Named: cmp.Or(o.Head, o.Event.Head) != "", inCI: o.Event.InCI}
	stopDiff := func() {}
	w.Git, w.close = rev, func() {
		stopDiff()
		repo.Close()
	}
	go func() { _, _ = repo.Layout() }() // the answer is kept
	err = rev.resolve(o)
	layout, layoutErr := repo.Layout()
	if err = cmp.Or(layoutErr, err); err != nil {
		return err
	}

	// The working tree is usually clean, so the diff to the last commit starts before that is known.
	w.Change, stopDiff = rev.startDiff(ctx, o.Lazy)
	w.Root, w.Base = layout.Root, repo.Tree(rev.MergeBase.Tree)
	if w.Tip = w.Base; rev.Tip.Tree != rev.MergeBase.Tree {
		w.Tip = repo.Tree(rev.Tip.Tree)
	}
	if err := w.loadConfig(o.Config); err != nil {
		return err
	}
	dirty, err := w.dirtyPaths(o, repo, rev.Named)
	if err != nil {
		return err
	}
	if dirty != nil {
		stopDiff()
		if rev.HeadTree, err = repo.Capture(dirty); err != nil {
			return err
		}
		rev.Uncommitted = rev.HeadTree != rev.Head.Tree
		w.Change, stopDiff = rev.startDiff(ctx, o.Lazy)
	}

	if rev.HeadTree == rev.MergeBase.Tree && !o.AllowEmpty {
		remedy := "name the branch or commit that it starts from with --base"
		if repo.Shallow() {
			remedy = "this clone is shallow, so fetch the base branch with git fetch --unshallow, and " + remedy
		}
		return fmt.Errorf("%w: nothing differs from the merge base %.12s; %s", ErrEmpty, rev.MergeBase.ID, remedy)
	}
	w.Head = repo.Tree(rev.HeadTree)
	w.ChangeID = sync.OnceValues(func() (string, error) { return repo.ChangeID(rev.MergeBase.Tree, rev.HeadTree) })
	return nil
}

// resolve finds the commits of the change. It never substitutes a base.
func (r *Revisions) resolve(o Options) (err error) {
	if r.Tip, err = r.resolveBase(o); err != nil {
		return err
	}
	head := cmp.Or(o.Head, o.Event.Head, "HEAD")
	switch r.Head, err = r.Resolve(head); {
	case err != nil:
		return err
	case r.Head.ID != "":
	case r.Named:
		return fmt.Errorf("the head %q is not a commit in this clone; fetch it, or name another with --head", head)
	default:
		return errors.New("the checked-out branch has no commit yet; commit first, or give the change as a patch with --diff")
	}
	if r.MergeBase, err = r.Repo.MergeBase(r.Tip, r.Head); err == nil && r.MergeBase.ID == "" {
		return errors.New("the base and the head have no merge base in this clone; if it is shallow, run git fetch --unshallow " +
			"(in GitHub Actions, check out with fetch-depth: 0; in GitLab CI, set GIT_DEPTH: 0)")
	}
	r.HeadTree = r.Head.Tree
	return err
}

func (r *Revisions) resolveBase(o Options) (tip git.Commit, err error) {
	var missing string
	switch {
	case o.Base != "":
		tip, err = r.Resolve(o.Base)
		missing = fmt.Sprintf("the base %q is not a commit in this clone; fetch it, or name another with --base", o.Base)
	case o.Event.Bases != nil:
		tip, err = r.Resolve(o.Event.Bases...)
		missing = fmt.Sprintf("the base branch %q is not in this clone; fetch it (in GitHub Actions, check out with fetch-depth: 0), "+
			"or name the base with --base", o.Event.BaseBranch)
	default:
		tip, err = r.DefaultBranch()
		missing = "there is no default branch, main or master to compare with; name the base with --base"
	}
	if err == nil && tip.ID == "" {
		err = errors.New(missing)
	}
	return tip, err
}

// startDiff diffs the revisions as they are now: at once, unless lazy. When stop has returned, no git is at work on it.
func (r *Revisions) startDiff(ctx context.Context, lazy bool) (wait func() (change.Change, error), stop func()) {
	now := *r
	ctx, cancel := context.WithCancel(ctx)
	wait = sync.OnceValues(func() (change.Change, error) {
		c, err := now.Diff(ctx, now.MergeBase.Tree, now.HeadTree)
		c.MergeBase, c.Tree.Git = now.MergeBase.ID, now.HeadTree
		if !now.Uncommitted {
			c.Commit = now.Head.ID
		}
		return c, err
	})
	if !lazy {
		go func() { _, _ = wait() }() // the answer is kept
	}
	return wait, func() {
		cancel()
		_, _ = wait() // it fails at once if it had not begun
	}
}

// dirtyPaths notes the command's own files, and returns the others in which the working tree may differ from its commit.
func (w *Workspace) dirtyPaths(o Options, repo *git.Repo, named bool) ([]string, error) {
	var s git.Status
	if !named {
		var err error
		if s, err = repo.Status(); err != nil {
			return nil, err
		}
	}
	return append(s.Tracked, w.leaveOut(o, s.Untracked)...), nil
}

// CheckedOut reports whether the working tree holds the change, so that tests run there say something about it.
// CI's trial merge of the head counts, as do edits that a CI job's own steps have made.
func (r *Revisions) CheckedOut() (bool, error) {
	if !r.Named {
		return true, nil
	}
	current, err := r.Resolve("HEAD")
	if err != nil || r.inCI {
		return current.Tree == r.HeadTree || len(current.Parents) > 1 && current.Parents[1] == r.Head.ID, err
	}
	status, err := r.Status()
	return current.Tree == r.HeadTree && status.Tracked == nil, err
}
