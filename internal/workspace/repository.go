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

// openRepository starts its git processes side by side, since starting them is most of a small review's time.
func (w *Workspace) openRepository(ctx context.Context, o Options) error {
	repo, err := git.Open(ctx, o.Dir)
	if err != nil {
		return err
	}
	rev := &Revisions{Repo: repo, Named: cmp.Or(o.Head, o.Event.Head) != "", inCI: o.Event.InCI}
	status := sync.OnceValues(func() (git.Status, error) {
		if rev.Named {
			return git.Status{}, nil
		}
		return repo.Status()
	})
	go func() { _, _ = status() }() // the answer is kept
	var stopDiff func()
	w.Change, stopDiff = rev.prepareDiff(ctx, o.Lazy)
	w.Root, w.Git, w.close = repo.Root, rev, func() {
		stopDiff()
		repo.Close()
	}
	if err := rev.resolve(o); err != nil {
		return err
	}
	// The working tree is usually clean, so the diff to the last commit starts before that is known.
	w.startDiff(o)
	w.Base = repo.Tree(rev.MergeBase.Tree)
	if w.Tip = w.Base; rev.Tip.Tree != rev.MergeBase.Tree {
		w.Tip = repo.Tree(rev.Tip.Tree)
	}
	if err := w.loadConfig(o.Config); err != nil {
		return err
	}
	seen, err := status()
	if err != nil {
		return err
	}
	if dirty := w.dirtyPaths(o, seen); dirty != nil {
		stopDiff()
		if o.BeforeScratch != nil {
			o.BeforeScratch()
		}
		if rev.HeadTree, err = repo.Capture(dirty); err != nil {
			return err
		}
		rev.Uncommitted = rev.HeadTree != rev.Head.Tree
		w.Change, stopDiff = rev.prepareDiff(ctx, o.Lazy)
		w.startDiff(o)
	}
	if rev.HeadTree == rev.MergeBase.Tree && !o.AllowEmpty {
		return rev.emptyError()
	}
	w.Head = repo.Tree(rev.HeadTree)
	w.ChangeID = sync.OnceValues(func() (string, error) { return repo.ChangeID(rev.MergeBase.Tree, rev.HeadTree) })
	return nil
}

func (w *Workspace) startDiff(o Options) {
	if diff := w.Change; !o.Lazy {
		go func() { _, _ = diff() }() // the answer is kept
	}
}

func (r *Revisions) emptyError() error {
	remedy := "name the branch or commit that it starts from with --base"
	if r.Shallow() {
		remedy = "this clone is shallow, so fetch the base branch with git fetch --unshallow, and " + remedy
	}
	return fmt.Errorf("the change is empty: nothing differs from the merge base %.12s; %s", r.MergeBase.ID, remedy)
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

// prepareDiff returns a function that diffs the revisions as they are when it is first called. Unless lazy, git
// starts now. When stop has returned, it has ended.
func (r *Revisions) prepareDiff(ctx context.Context, lazy bool) (diff func() (change.Change, error), stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	differ := sync.OnceValue(func() *git.Differ { return r.StartDiff(ctx) })
	if !lazy {
		differ()
	}
	diff = sync.OnceValues(func() (change.Change, error) {
		c, err := differ().Compare(r.MergeBase.Tree, r.HeadTree)
		c.MergeBase, c.Tree.Git = r.MergeBase.ID, r.HeadTree
		if !r.Uncommitted {
			c.Commit = r.Head.ID
		}
		return c, err
	})
	return diff, func() {
		cancel()
		_, _ = diff()
	}
}

// dirtyPaths notes the command's own files, and returns the others in which the working tree may differ from its commit.
func (w *Workspace) dirtyPaths(o Options, status git.Status) []string {
	return append(status.Tracked, w.leaveOut(o, status.Untracked)...)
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
