package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/workspace"
)

// unusableError says why a commit gives no tasks.
type unusableError string

func (e unusableError) Error() string { return string(e) }

// findFixes returns the fixes that were named or, with none, those that the history has.
func (t *Trial) findFixes(ctx context.Context) (fixes []*fix, err error) {
	head, err := t.repo.Resolve("HEAD")
	if err != nil || head.ID == "" {
		return nil, cmp.Or(err, errors.New("the repository has no commits, and so no past fixes"))
	}
	policy, err := t.registryPolicy(head)
	if err != nil {
		return nil, err
	}
	commits, mustAddClass, err := t.candidates(head, policy)
	if err != nil {
		return nil, err
	}
	firstWith := map[string]string{}
	for _, commit := range commits {
		f, err := t.readFix(ctx, commit, policy, mustAddClass)
		why, isUnusable := errors.AsType[unusableError](err)
		switch {
		case isUnusable && t.Fixes == nil:
			t.Say(fmt.Sprintf("%s is left out: %s", short(commit.ID), why))
		case err != nil:
			return nil, fmt.Errorf("cannot use the fix %s: %w", short(commit.ID), err)
		case f == nil:
		case firstWith[f.edit] != "":
			t.Say(fmt.Sprintf("%s is left out: it makes the same change as %s", short(commit.ID), firstWith[f.edit]))
		default:
			fixes, firstWith[f.edit] = append(fixes, f), short(commit.ID)
		}
		if t.Limit > 0 && len(fixes) == t.Limit {
			break
		}
	}
	if fixes == nil {
		return nil, errors.New("no past fix was found: a commit must add a class along with its code or, with no registry, be titled as a fix; name some with --fix")
	}
	return fixes, nil
}

// registryPolicy is the project's own, so that every arm gets the same tasks.
func (t *Trial) registryPolicy(head git.Commit) (failureclasses.Policy, error) {
	text, _, err := workspace.ReadText(t.repo.Tree(head.Tree), coordinator.ConfigFile, files.Document("a configuration"))
	if err != nil {
		return failureclasses.Policy{}, err
	}
	c, err := config.Parse(coordinator.ConfigFile, text)
	return c.Registry, err
}

// candidates returns the commits that may be fixes. Of those that edit the registry, only one that adds a class is.
func (t *Trial) candidates(head git.Commit, policy failureclasses.Policy) (commits []git.Logged, mustAddClass bool, err error) {
	if t.Fixes != nil {
		commits, err = t.named()
		return commits, false, err
	}
	stored, err := policy.ReadFiles(t.repo.Tree(head.Tree))
	if err != nil {
		return nil, false, err
	}
	if path, found, _ := policy.Locate(stored.Has); found { // two registries are reported when a fix is read
		if registry, err := stored.Parse(path); err != nil || len(registry.Classes) > 0 {
			commits, err = t.repo.Log(head, append(policy.Candidates(), failureclasses.Policy{}.Candidates()...)...)
			return commits, true, err
		}
	}
	commits, err = t.repo.Log(head)
	return slices.DeleteFunc(commits, func(c git.Logged) bool { return !policy.MarksFix(c.Message) }), false, err
}

func (t *Trial) named() ([]git.Logged, error) {
	var ids []string
	for _, revision := range t.Fixes {
		commit, err := t.repo.Resolve(revision)
		if err != nil || commit.ID == "" {
			return nil, cmp.Or(err, fmt.Errorf("--fix %s names no commit; give one revision with each --fix", revision))
		}
		if !slices.Contains(ids, commit.ID) {
			ids = append(ids, commit.ID)
		}
	}
	return t.repo.Logs(ids...)
}

// readFix compares a commit with its first parent. It returns nil for a candidate that turns out to be no fix of a bug.
func (t *Trial) readFix(ctx context.Context, logged git.Logged, policy failureclasses.Policy, mustAddClass bool) (*fix, error) {
	commit, err := t.repo.Resolve(logged.ID)
	if err != nil {
		return nil, err
	}
	parent, err := t.repo.Resolve(commit.Parents[:min(len(commit.Parents), 1)]...)
	if err != nil || parent.ID == "" {
		return nil, cmp.Or[error](err, unusableError("this clone has no commit before it"))
	}
	c, err := t.repo.StartDiff(ctx).Compare(parent.Tree, commit.Tree)
	if err != nil {
		return nil, err
	}
	before := t.repo.Tree(parent.Tree)
	past, err := failureclasses.ReadPastFix(failureclasses.Input{
		Policy: policy, PullRequest: failureclasses.PullRequest{Commits: []string{logged.Message}},
		Change: c, Base: before, MergeBase: before, Head: t.repo.Tree(commit.Tree),
	})
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), unusableError(err.Error()))
	}
	needsNoClass := past.Exempt != "" && t.Fixes == nil
	if past.Added == nil && (mustAddClass || needsNoClass) {
		return nil, nil
	}
	f, err := separate(past, before, policy, logged.Message, t.CommentsLike)
	if err != nil {
		return nil, err
	}
	f.commit, f.parent = commit, parent
	return f, nil
}
