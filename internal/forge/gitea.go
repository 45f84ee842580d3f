package forge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/posting"
)

type gitea struct {
	// api returns a client whose requests end with ctx.
	api func(ctx context.Context) *sdk.Client
	// server, http and token are for the one request that the SDK cannot make.
	server *url.URL
	http   *http.Client
	token  Token

	owner, repo string
	number      int64
	log         string
	// self is the token's account. Self sets it.
	self string
	// firstTexts holds the start of comments as they were first written, by their ids.
	firstTexts map[int64]string
}

func newGitea(at ci.Pull, self string, server *url.URL, token Token, wait waiter) *gitea {
	sender := httpClient(server, wait)
	api := func(ctx context.Context) *sdk.Client {
		// With no version to check, making a client sends nothing and cannot fail.
		c, _ := sdk.NewClient(server.String(), sdk.SetGiteaVersion(""), sdk.SetToken(string(token)),
			sdk.SetHTTPClient(sender), sdk.SetContext(ctx))
		return c
	}
	owner, repo, _ := strings.Cut(at.Repo, "/")
	return &gitea{
		api: api, server: server, http: sender, token: token,
		owner: owner, repo: repo, number: int64(at.Number), log: at.Log, self: self, firstTexts: map[int64]string{},
	}
}

func (g *gitea) Dialect() posting.Dialect { return posting.Dialect{CommentLimit: 1_000_000} }

func giteaLogin(user *sdk.User) string { return cmp.Or(user, &sdk.User{}).UserName }

func giteaCode(response *sdk.Response) int {
	if response == nil || response.Response == nil {
		return 0
	}
	return response.StatusCode
}

// allOnGitea reads a list until it has as many items as the server counts, or a page has nothing new, and sorts it by id.
// Not every list of Gitea's links to its next page, and some ignore the page that is asked for.
func allOnGitea[T any](id func(T) int64, list func(sdk.ListOptions) ([]T, *sdk.Response, error)) (all []T, code int, _ error) {
	for page := 1; ; page++ {
		items, response, err := list(sdk.ListOptions{Page: page, PageSize: perPage})
		if err != nil {
			return nil, giteaCode(response), err
		}
		before := len(all)
		all = append(all, items...)
		slices.SortFunc(all, func(a, b T) int { return cmp.Compare(id(a), id(b)) })
		all = slices.CompactFunc(all, func(a, b T) bool { return id(a) == id(b) })
		if len(all) == before || strconv.Itoa(len(all)) == response.Header.Get("X-Total-Count") {
			return all, 0, nil
		}
	}
}

func (g *gitea) Self(ctx context.Context) (string, error) {
	user, _, err := g.api(needing(ctx, "login")).GetMyUserInfo()
	g.self = giteaLogin(user)
	return g.self, err
}

// Role has the exact role only with the token of one of the repository's admins.
func (g *gitea) Role(ctx context.Context, login string) (posting.Role, error) {
	result, response, err := g.api(needing(ctx, "permission")).CollaboratorPermission(g.owner, g.repo, login)
	switch {
	case giteaCode(response) == http.StatusForbidden:
		return g.roleByAssignees(ctx, login)
	case err != nil || result == nil:
		return "", cmp.Or(err, errors.New("the server gave no role"))
	case result.Permission == sdk.AccessModeOwner:
		return posting.Admin, nil
	}
	return posting.Role(result.Permission), nil
}

// roleByAssignees reads a role from the list of who can be assigned. In a person's repository, that is the owner and
// whoever can write. In an organization's, the owner is not on it, and teams that can only read are.
func (g *gitea) roleByAssignees(ctx context.Context, login string) (posting.Role, error) {
	users, _, err := g.api(ctx).GetAssignees(g.owner, g.repo)
	has := func(name string) bool {
		return slices.ContainsFunc(users, func(u *sdk.User) bool { return strings.EqualFold(giteaLogin(u), name) })
	}
	switch {
	case err != nil || !has(g.owner):
		return "", cmp.Or(err, posting.ErrNeedsAdmin)
	case strings.EqualFold(login, g.owner):
		return posting.Admin, nil
	case has(login):
		return posting.Write, nil
	}
	return posting.Read, nil
}

func (g *gitea) Pull(ctx context.Context) (posting.Pull, error) {
	ctx = needing(ctx, "number state user.login head.sha head.label head.repo_id base.ref base.repo_id")
	p, response, err := g.api(ctx).GetPullRequest(g.owner, g.repo, g.number)
	if giteaCode(response) == http.StatusNotFound {
		return posting.Pull{}, errNoPull
	} else if err != nil {
		return posting.Pull{}, err
	}
	return posting.Pull{
		Number: int(p.Index), Author: giteaLogin(p.Poster), Title: p.Title, Description: p.Body, Head: p.Head.Sha, BaseBranch: p.Base.Ref,
		// A head with no branch was pushed straight to the pull request, which anyone who can read may do.
		FromFork: p.Head.RepoID != p.Base.RepoID || p.Head.Name == "", Closed: p.State != sdk.StateOpen, Merged: p.HasMerged,
		HasLabel: slices.ContainsFunc(p.Labels, isGavelsLabel),
	}, nil
}

func (g *gitea) BranchHas(ctx context.Context, branch, commit string) (bool, error) {
	ahead, _, err := g.api(needing(ctx, "total_commits")).CompareCommits(g.owner, g.repo, branch, commit)
	return err == nil && ahead.TotalCommits == 0, err
}

// Heads returns the commits of gavel's reviews, and those of the pushes in the timeline, which another pull request may have had.
func (g *gitea) Heads(ctx context.Context) ([]string, error) {
	reviews, err := g.reviews(ctx, false)
	if err != nil {
		return nil, err
	}
	heads, err := g.pushedCommits(ctx)
	for _, review := range reviews {
		heads = append(heads, review.CommitID)
	}
	return heads, err
}

// KeepHead leaves a review on the commit. A force push erases the earlier pushes from Gitea's timeline, but only its
// writer or a site admin can delete a review.
func (g *gitea) KeepHead(ctx context.Context, commit string) error {
	reviews, err := g.reviews(ctx, false)
	if err != nil || slices.ContainsFunc(reviews, func(r *sdk.PullReview) bool { return r.CommitID == commit }) {
		return err
	}
	return g.submit(ctx, sdk.CreatePullReviewOptions{CommitID: commit, Body: "A blocker is open at this commit. gavel's summary comment has the verdict."})
}

func (g *gitea) Statuses(ctx context.Context, commit string) (statuses []posting.Status, _ error) {
	all, code, err := allOnGitea(func(s *sdk.Status) int64 { return s.ID }, func(page sdk.ListOptions) ([]*sdk.Status, *sdk.Response, error) {
		return g.api(needingOrNull(ctx, "id context status description creator?.login")).ListStatuses(g.owner, g.repo, commit, sdk.ListStatusesOption{ListOptions: page})
	})
	if code == http.StatusNotFound {
		return nil, nil
	}
	for _, s := range all {
		if s.Context == posting.StatusName {
			statuses = append(statuses, posting.Status{Commit: commit, Author: giteaLogin(s.Creator), State: posting.State(s.State), Description: s.Description})
		}
	}
	return statuses, err
}

func (g *gitea) SetStatus(ctx context.Context, s posting.Status) error {
	_, _, err := g.api(ctx).CreateStatus(g.owner, g.repo, s.Commit, sdk.CreateStatusOption{
		Context: posting.StatusName, State: sdk.StatusState(s.State), Description: s.Description, TargetURL: g.log,
	})
	return err
}
