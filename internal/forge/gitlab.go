package forge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	gitlab "gitlab.com/gitlab-org/api/client-go/v2"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/posting"
)

type gitLab struct {
	api    *gitlab.Client
	at     ci.Pull
	number int64
}

func newGitLab(at ci.Pull, server *url.URL, token Token, wait waiter) (*gitLab, error) {
	api, err := gitlab.NewClient(string(token), gitlab.WithBaseURL(server.JoinPath("api/v4").String()),
		gitlab.WithHTTPClient(httpClient(server, wait)), gitlab.WithoutRetries())
	return &gitLab{api, at, int64(at.Number)}, err
}

func (g *gitLab) Dialect() posting.Dialect {
	return posting.Dialect{CommentLimit: 1_000_000, Suggestions: render.GitLabSuggestions, ThreadsTakeCommands: true}
}

func withFields(ctx context.Context, fields string) gitlab.RequestOptionFunc {
	return gitlab.WithContext(needing(ctx, fields))
}

func (g *gitLab) Self(ctx context.Context) (string, error) {
	user, _, err := g.api.Users.CurrentUser(withFields(ctx, "username"))
	if err != nil {
		return "", err
	}
	return user.Username, nil
}

func (g *gitLab) Role(ctx context.Context, login string) (posting.Role, error) {
	users, _, err := g.api.Users.ListUsers(&gitlab.ListUsersOptions{Username: &login}, withFields(ctx, "id"))
	if err != nil || len(users) != 1 {
		return "", cmp.Or(err, errors.New("there is no such user"))
	}
	user, _, err := g.api.Users.GetUser(users[0].ID, nil, withFields(ctx, "bot")) // the list does not say that
	if err != nil {
		return "", err
	}
	member, _, err := g.api.ProjectMembers.GetInheritedProjectMember(g.at.Repo, users[0].ID, withFields(ctx, "access_level"))
	switch {
	case errors.Is(err, gitlab.ErrNotFound), user.Bot: // a bot may repeat what anyone wrote
		return posting.Read, nil
	case err != nil:
		return "", err
	case member.AccessLevel >= gitlab.OwnerPermissions:
		return posting.Admin, nil
	case member.AccessLevel >= gitlab.MaintainerPermissions:
		return posting.Maintain, nil
	case member.AccessLevel >= gitlab.DeveloperPermissions:
		return posting.Write, nil
	}
	return posting.Read, nil
}

func (g *gitLab) request(ctx context.Context) (*gitlab.MergeRequest, error) {
	mr, _, err := g.api.MergeRequests.GetMergeRequest(g.at.Repo, g.number, nil, withFields(ctx, gitLabPullFields))
	return mr, err
}

func (g *gitLab) Pull(ctx context.Context) (posting.Pull, error) {
	mr, err := g.request(ctx)
	if errors.Is(err, gitlab.ErrNotFound) {
		return posting.Pull{}, errNoPull
	} else if err != nil {
		return posting.Pull{}, err
	}
	return gitLabPullOf(&mr.BasicMergeRequest), nil
}

const gitLabPullFields = "iid state author?.username sha? source_project_id? target_branch target_project_id"

func gitLabPullOf(mr *gitlab.BasicMergeRequest) posting.Pull {
	return posting.Pull{
		Number: int(mr.IID), Author: cmp.Or(mr.Author, &gitlab.BasicUser{}).Username, Title: mr.Title, Description: mr.Description,
		Head: mr.SHA, BaseBranch: mr.TargetBranch, HasLabel: slices.Contains(mr.Labels, posting.Label),
		FromFork: mr.SourceProjectID != mr.TargetProjectID, Closed: mr.State == "closed" || mr.State == "merged", Merged: mr.State == "merged",
	}
}

func (g *gitLab) BranchHas(ctx context.Context, branch, commit string) (bool, error) {
	base, _, err := g.api.Repositories.MergeBase(g.at.Repo, &gitlab.MergeBaseOptions{Ref: &[]string{branch, commit}}, withFields(ctx, "id"))
	return err == nil && base.ID == commit, err
}

// allOnGitLab reads every page of a list, whose items must have the fields.
func allOnGitLab[T any](ctx context.Context, fields string, list func(...gitlab.RequestOptionFunc) ([]T, *gitlab.Response, error)) ([]T, error) {
	return gitlab.ScanAndCollect(func(page gitlab.PaginationOptionFunc) ([]T, *gitlab.Response, error) {
		return list(page, withFields(ctx, fields))
	})
}

// Heads returns the commits, which another merge request may have had, the head of each version of the diff,
// and the commit of each pipeline, which may be a trial merge.
func (g *gitLab) Heads(ctx context.Context) (heads []string, err error) {
	versions, err := allOnGitLab(ctx, "head_commit_sha?", func(o ...gitlab.RequestOptionFunc) ([]*gitlab.MergeRequestDiffVersion, *gitlab.Response, error) {
		options := &gitlab.GetMergeRequestDiffVersionsOptions{ListOptions: gitlab.ListOptions{PerPage: perPage}}
		return g.api.MergeRequests.GetMergeRequestDiffVersions(g.at.Repo, g.number, options, o...)
	})
	if err != nil {
		return nil, err
	}
	for _, version := range versions {
		heads = append(heads, version.HeadCommitSHA)
	}
	commits, err := allOnGitLab(ctx, "id", func(o ...gitlab.RequestOptionFunc) ([]*gitlab.Commit, *gitlab.Response, error) {
		options := &gitlab.GetMergeRequestCommitsOptions{ListOptions: gitlab.ListOptions{PerPage: perPage}}
		return g.api.MergeRequests.GetMergeRequestCommits(g.at.Repo, g.number, options, o...)
	})
	if err != nil {
		return nil, err
	}
	for _, commit := range commits {
		heads = append(heads, commit.ID)
	}
	pipelines, err := allOnGitLab(ctx, "sha", func(o ...gitlab.RequestOptionFunc) ([]*gitlab.PipelineInfo, *gitlab.Response, error) {
		return g.api.MergeRequests.ListMergeRequestPipelines(g.at.Repo, g.number, o...)
	})
	for _, pipeline := range pipelines {
		heads = append(heads, pipeline.SHA)
	}
	return heads, err
}

// mergedBy returns the commit that another one merges, or "" if it is no merge.
func (g *gitLab) mergedBy(ctx context.Context, id string) (string, error) {
	commit, _, err := g.api.Commits.GetCommit(g.at.Repo, id, nil, withFields(ctx, "parent_ids"))
	if err != nil || len(commit.ParentIDs) < 2 {
		return "", err
	}
	return commit.ParentIDs[1], nil
}

// KeepHead has nothing to do: GitLab keeps every version of the diff.
func (g *gitLab) KeepHead(context.Context, string) error { return nil }

func (g *gitLab) Statuses(ctx context.Context, commit string) (statuses []posting.Status, _ error) {
	all, err := allOnGitLab(ctx, "id status description? author?.username", func(o ...gitlab.RequestOptionFunc) ([]*gitlab.CommitStatus, *gitlab.Response, error) {
		options := &gitlab.GetCommitStatusesOptions{ListOptions: gitlab.ListOptions{PerPage: perPage}, Name: new(posting.StatusName), All: new(true)}
		return g.api.Commits.GetCommitStatuses(g.at.Repo, commit, options, o...)
	})
	if errors.Is(err, gitlab.ErrNotFound) {
		return nil, nil
	}
	slices.SortFunc(all, func(a, b *gitlab.CommitStatus) int { return cmp.Compare(a.ID, b.ID) })
	for _, s := range all {
		state := posting.Failure
		if s.Status == string(posting.Pending) || s.Status == string(posting.Success) {
			state = posting.State(s.Status)
		}
		statuses = append(statuses, posting.Status{Commit: commit, Author: s.Author.Username, State: state, Description: s.Description})
	}
	return statuses, err
}

// pipelineFor returns the pipeline that tests a head, or 0, and the commit that it runs on, which may be a trial merge.
func (g *gitLab) pipelineFor(ctx context.Context, head string) (id int64, commit string, _ error) {
	if g.at.Pipeline != 0 {
		return g.at.Pipeline, g.at.PipelineCommit, nil
	}
	mr, err := g.request(ctx)
	if err != nil || mr.HeadPipeline == nil || mr.HeadPipeline.ProjectID != mr.TargetProjectID {
		return 0, head, err
	}
	latest := mr.HeadPipeline
	if merged, err := g.mergedBy(ctx, latest.SHA); err != nil || latest.SHA != head && merged != head {
		return 0, head, err
	}
	return latest.ID, latest.SHA, nil
}

// SetStatus adds the status to the head's pipeline. Anywhere else, it could start a new pipeline that has only this
// status, and that GitLab would take for the merge request's latest.
func (g *gitLab) SetStatus(ctx context.Context, s posting.Status) error {
	pipeline, commit, err := g.pipelineFor(ctx, s.Commit)
	if err != nil {
		return err
	}
	set := func(state gitlab.BuildStateValue, description string) error {
		_, _, err := g.api.Commits.SetCommitStatus(g.at.Repo, commit, &gitlab.SetCommitStatusOptions{
			State: state, Name: new(posting.StatusName), Description: optional(description),
			TargetURL: optional(g.at.Log), PipelineID: optional(pipeline),
		}, gitlab.WithContext(ctx))
		return err
	}
	// GitLab updates a pending status in place, and may refuse to make it pending again. So that one is ended first,
	// with its description as it is.
	setPending := func() error {
		statuses, err := g.Statuses(ctx, commit)
		if err == nil && slices.ContainsFunc(statuses, func(s posting.Status) bool { return s.State == posting.Pending }) {
			err = set(gitlab.Failed, "")
		}
		if err != nil {
			return err
		}
		return set(gitlab.Pending, s.Description)
	}
	for try := 1; ; try++ {
		switch s.State {
		case posting.Success:
			err = set(gitlab.Success, s.Description)
		case posting.Failure:
			err = set(gitlab.Failed, s.Description)
		default:
			err = setPending()
		}
		// These are how GitLab answers when another job is writing the status too.
		if code := gitLabCode(err); try == maxTries || code != http.StatusBadRequest && code != http.StatusConflict {
			return err
		}
	}
}

// gitLabCode returns the HTTP status of a refusal, and 0 for any other error or none.
func gitLabCode(err error) int {
	if refusal, ok := errors.AsType[*gitlab.ErrorResponse](err); ok && refusal.Response != nil {
		return refusal.Response.StatusCode
	}
	return 0
}
