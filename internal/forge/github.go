package forge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-github/v93/github"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/posting"
)

// gitHub uses the REST API, and GraphQL for what that lacks.
type gitHub struct {
	api         *github.Client
	graphQL     string
	owner, repo string
	number      int
	log         string
	// latest holds each commit's last status as Heads last saw it, and read what Statuses found after that.
	// A job reads the statuses of every push four times, and a workflow's token has only 1,000 requests an hour.
	latest map[string]statusContext
	read   sync.Map // from statusesAt to []posting.Status
}

type statusesAt struct {
	commit string
	latest statusContext
}

// perPage is the largest page that GitHub and GitLab give.
const perPage = 100

func newGitHub(at ci.Pull, server *url.URL, token Token, wait waiter) (*gitHub, error) {
	rest, graphQL := gitHubAPIs(server)
	api, err := github.NewClient(github.WithHTTPClient(httpClient(rest, wait)), github.WithAuthToken(string(token)),
		github.WithURLs(new(rest.String()), nil), github.WithDisableRateLimitCheck())
	owner, repo, _ := strings.Cut(at.Repo, "/")
	return &gitHub{api: api, graphQL: graphQL.String(), owner: owner, repo: repo, number: at.Number, log: at.Log}, err
}

// gitHubAPIs returns the APIs' addresses. GitHub's cloud has them on a host of their own, and Enterprise Server under /api.
func gitHubAPIs(server *url.URL) (rest, graphQL *url.URL) {
	if host := strings.ToLower(server.Host); host == "github.com" || strings.HasSuffix(host, ".ghe.com") {
		rest = &url.URL{Scheme: server.Scheme, Host: "api." + host, Path: "/"}
		return rest, rest.JoinPath("graphql")
	}
	return server.JoinPath("api/v3/"), server.JoinPath("api/graphql")
}

func (g *gitHub) Dialect() posting.Dialect {
	return posting.Dialect{CommentLimit: 65_536, Suggestions: render.GitHubSuggestions}
}

func (g *gitHub) Self(ctx context.Context) (string, error) {
	user, _, err := g.api.Users.Get(needing(ctx, "login"), "")
	if gitHubCode(err) == http.StatusForbidden { // an app's token, such as a workflow's, is no user's
		return g.appLogin(ctx)
	}
	return user.GetLogin(), err
}

func (g *gitHub) Role(ctx context.Context, login string) (posting.Role, error) {
	level, _, err := g.api.Repositories.GetPermissionLevel(needing(ctx, "role_name"), g.owner, g.repo, url.PathEscape(login))
	return posting.Role(level.GetRoleName()), err
}

func (g *gitHub) Pull(ctx context.Context) (posting.Pull, error) {
	ctx = needing(ctx, "number state user?.login head.sha head.repo?.id base.ref base.repo.id")
	p, _, err := g.api.PullRequests.Get(ctx, g.owner, g.repo, g.number)
	head, base := p.GetHead(), p.GetBase()
	return posting.Pull{
		Number: p.GetNumber(), Author: p.GetUser().GetLogin(), Title: p.GetTitle(), Description: p.GetBody(), Head: head.GetSHA(), BaseBranch: base.GetRef(),
		FromFork: head.GetRepo().GetID() != base.GetRepo().GetID(), Closed: p.GetState() != "open", Merged: p.GetMerged(),
		HasLabel: slices.ContainsFunc(p.GetLabels(), func(l *github.Label) bool { return l.GetName() == posting.Label }),
	}, err
}

func (g *gitHub) BranchHas(ctx context.Context, branch, commit string) (bool, error) {
	ctx = needing(ctx, "merge_base_commit.sha")
	comparison, _, err := g.api.Repositories.CompareCommits(ctx, g.owner, g.repo, branch, commit, &github.ListOptions{PerPage: 1})
	return comparison.GetMergeBaseCommit().GetSHA() == commit, err
}

func (g *gitHub) Statuses(ctx context.Context, commit string) (statuses []posting.Status, _ error) {
	at := statusesAt{commit, g.latest[commit]}
	if known, ok := g.read.Load(at); ok && at.latest.ID != "" {
		return known.([]posting.Status), nil
	}
	ctx = needing(ctx, "context state description? creator?.login")
	for s, err := range g.api.Repositories.ListStatusesIter(ctx, g.owner, g.repo, commit, &github.ListOptions{PerPage: perPage}) {
		if gitHubCode(err) == http.StatusNotFound {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if s.GetContext() == posting.StatusName {
			statuses = append(statuses, posting.Status{
				Commit: commit, Author: s.GetCreator().GetLogin(), State: posting.State(s.GetState()), Description: s.GetDescription(),
			})
		}
	}
	slices.Reverse(statuses) // GitHub lists the newest first
	g.read.Store(at, statuses)
	return statuses, nil
}

func (g *gitHub) SetStatus(ctx context.Context, s posting.Status) error {
	_, _, err := g.api.Repositories.CreateStatus(ctx, g.owner, g.repo, s.Commit, github.RepoStatus{
		Context: new(posting.StatusName), State: new(string(s.State)), Description: &s.Description, TargetURL: optional(g.log),
	})
	return err
}

func (g *gitHub) SetComment(ctx context.Context, id int64, body string) (err error) {
	if id == 0 {
		_, _, err = g.api.Issues.CreateComment(ctx, g.owner, g.repo, g.number, github.IssueCommentRequest{Body: body})
	} else {
		_, _, err = g.api.Issues.UpdateComment(ctx, g.owner, g.repo, id, github.IssueCommentRequest{Body: body})
	}
	return err
}

// AddThreads adds one review. GitHub refuses all of it for one line that is not in its diff, and then each half is tried.
func (g *gitHub) AddThreads(ctx context.Context, commit string, comments []posting.LineComment) error {
	review := &github.PullRequestReviewRequest{CommitID: &commit, Event: new("COMMENT"), Body: new(reviewText)}
	for _, c := range comments {
		draft := &github.DraftReviewComment{Path: &c.File, Body: &c.Body, Line: &c.EndLine, Side: new("RIGHT")}
		if c.Line < c.EndLine {
			draft.StartLine, draft.StartSide = &c.Line, draft.Side
		}
		review.Comments = append(review.Comments, draft)
	}
	_, _, err := g.api.PullRequests.CreateReview(ctx, g.owner, g.repo, g.number, review)
	switch half := len(comments) / 2; {
	case gitHubCode(err) != http.StatusUnprocessableEntity:
		return err
	case half == 0:
		return nil
	default:
		return cmp.Or(g.AddThreads(ctx, commit, comments[:half]), g.AddThreads(ctx, commit, comments[half:]))
	}
}

func (g *gitHub) EditThread(ctx context.Context, t posting.Thread) error {
	_, _, err := g.api.PullRequests.UpdateComment(ctx, g.owner, g.repo, t.CommentID, github.UpdatePullRequestCommentRequest{Body: t.Body})
	return err
}

// gitHubCode returns the HTTP status of a refusal, and 0 for any other error or none.
func gitHubCode(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return refusal.Response.StatusCode
	}
	return 0
}

// optional returns nil for a zero value, which the APIs must not be sent.
func optional[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
