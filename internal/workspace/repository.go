package workspace

import (
	"cmp"
	"context"
	"slices"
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
		_, _ = status() // it may still be writing scratch files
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
	nested, hasEdits := w.leaveOut(o, seen.Nested), !seen.Clean()
	if seen = w.withoutOwn(o, seen); !seen.Clean() {
		stopDiff()
		if o.BeforeScratch != nil {
			o.BeforeScratch()
		}
		if rev.HeadTree, err = repo.Capture(seen); err != nil {
			return err
		}
		rev.Uncommitted, rev.editedSubmodules = rev.HeadTree != rev.Head.Tree, seen.EditedSubmodules
		rev.maybeEdited = seen.Tracked
		w.Change, stopDiff = rev.prepareDiff(ctx, o.Lazy)
		w.startDiff(o)
	}
	isEmpty := rev.HeadTree == rev.MergeBase.Tree
	if isEmpty && hasEdits && o.RulingsFiles != nil { // rulings with no other edit are themselves the change
		w.Close()
		w.close, o.RulingsFiles = func() {}, nil
		return w.openRepository(ctx, o)
	}
	if isEmpty && !o.AllowEmpty {
		return rev.emptyError(o)
	}
	w.Head, w.Change = repo.Tree(rev.HeadTree), withNestedRepositories(w.Change, nested)
	w.ChangeID = sync.OnceValues(func() (string, error) { return repo.ChangeID(rev.MergeBase.Tree, rev.HeadTree) })
	versions, messages := sync.OnceValues(rev.otherVersions), sync.OnceValues(rev.commitMessages)
	w.OtherVersions = func() (change.Tree, []string, error) {
		tree, treeErr := versions()
		texts, err := messages()
		return tree, texts, cmp.Or(treeErr, err)
	}
	return nil
}

// otherVersions starts no process for a change of one step from the tip of its base, whose diff has both versions.
func (r *Revisions) otherVersions() (change.Tree, error) {
	isOneCommit := !r.Uncommitted && slices.Equal(r.Head.Parents, []string{r.MergeBase.ID})
	if isOneStep := isOneCommit || r.Head.ID == r.MergeBase.ID; isOneStep && r.Tip.Tree == r.MergeBase.Tree {
		return nil, nil
	}
	return r.Versions(r.Head.ID, r.Tip.Tree, "^"+r.MergeBase.ID, "^"+r.MergeBase.Tree, "^"+r.HeadTree)
}

// commitMessages starts a process only for a change that has a merge.
func (r *Revisions) commitMessages() (messages []string, err error) {
	var ids []string
	for commit := r.Head; commit.ID != r.MergeBase.ID; {
		if len(commit.Parents) != 1 {
			return r.Messages(r.MergeBase, r.Head)
		}
		ids = append(ids, commit.ID)
		if commit, err = r.Resolve(commit.Parents[0]); err != nil {
			return nil, err
		}
	}
	commits, err := r.Logs(ids...)
	for _, commit := range commits {
		messages = append(messages, commit.Message)
	}
	return messages, err
}

// withNestedRepositories adds untracked repositories to a change, by name alone: no tree can hold their files.
func withNestedRepositories(diff func() (change.Change, error), nested []string) func() (change.Change, error) {
	if nested == nil {
		return diff
	}
	return sync.OnceValues(func() (change.Change, error) {
		c, err := diff()
		for _, dir := range nested {
			i, listed := slices.BinarySearchFunc(c.Files, dir, func(f change.File, dir string) int { return cmp.Compare(f.Path, dir) })
			if !listed {
				c.Files = slices.Insert(c.Files, i, change.File{Path: dir, Status: change.Added})
			}
			c.Files[i].NotShown = change.NestedRepository
		}
		return c, err
	})
}

func (w *Workspace) startDiff(o Options) {
	if diff := w.Change; !o.Lazy {
		go func() { _, _ = diff() }() // the answer is kept
	}
}

// EditedPaths returns the files that git is comparing line by line, long before a large diff is done. A patch has none.
func (w *Workspace) EditedPaths() []string {
	if w.Git == nil {
		return nil
	}
	w.startDiff(Options{})
	return w.Git.differ().Edited()
}

// prepareDiff returns a function that diffs the revisions as they are when it is first called. Unless lazy, git
// starts now. When stop has returned, it has ended.
func (r *Revisions) prepareDiff(ctx context.Context, lazy bool) (diff func() (change.Change, error), stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	differ := sync.OnceValue(func() *git.Differ { return r.StartDiff(ctx) })
	r.differ = differ
	if !lazy {
		go differ() // starting a process holds up the goroutine that does it
	}
	diff = sync.OnceValues(func() (change.Change, error) {
		c, err := differ().Compare(r.MergeBase.Tree, r.HeadTree)
		c.MergeBase, c.Tree.Git = r.MergeBase.ID, r.HeadTree
		if !r.Uncommitted {
			c.Commit = r.Head.ID
		}
		for i, f := range c.Files {
			if slices.Contains(r.editedSubmodules, f.Path) {
				c.Files[i].NotShown, c.Files[i].Hunks = change.SubmoduleEdits, nil // its hunk names a tree as if it were a commit
			}
		}
		return c, err
	})
	return diff, func() {
		cancel()
		_, _ = diff()
	}
}
