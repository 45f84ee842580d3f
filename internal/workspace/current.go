package workspace

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/git"
)

// CurrentTree identifies the tree that o.Dir holds now, or its revision o.Head, in the way that like does.
// It needs no base.
func CurrentTree(ctx context.Context, o Options, like change.TreeID) (id change.TreeID, err error) {
	w := &Workspace{close: func() {}}
	defer w.Close()
	if like.Git == "" {
		if err = w.openDirectory(o.Dir); err == nil {
			id.Dir, err = w.DirHash(o)
		}
		return id, err
	}

	repo, err := git.Open(ctx, o.Dir)
	if err != nil {
		return id, err
	}
	defer repo.Close()
	w.Root = repo.Root
	named := cmp.Or(o.Head, o.Event.Head)
	head, err := repo.Resolve(cmp.Or(named, "HEAD"))
	if err == nil && head.ID == "" {
		err = fmt.Errorf("%q is not a commit in this clone; fetch it, or name another with --head", cmp.Or(named, "HEAD"))
	}
	if err != nil {
		return id, err
	}
	if named != "" {
		return change.TreeID{Git: head.Tree}, nil
	}
	status, err := repo.Status()
	id.Git = head.Tree
	if dirty := w.dirtyPaths(o, status); err == nil && dirty != nil {
		id.Git, err = repo.Capture(dirty)
	}
	return id, err
}
