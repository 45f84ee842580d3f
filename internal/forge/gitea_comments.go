package forge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/gavel/gavel/internal/posting"
)

func (g *gitea) commentsOn(ctx context.Context, pull int64) ([]*sdk.Comment, error) {
	const fields = "id body user.login original_author created_at updated_at"
	all, _, err := allOnGitea(func(c *sdk.Comment) int64 { return c.ID }, func(page sdk.ListOptions) ([]*sdk.Comment, *sdk.Response, error) {
		return g.api(needingOrNull(ctx, fields)).ListIssueComments(g.owner, g.repo, pull, sdk.ListIssueCommentOptions{ListOptions: page})
	})
	return all, err
}

func (g *gitea) Comments(ctx context.Context) (comments []posting.Comment, _ error) {
	all, err := g.commentsOn(ctx, g.number)
	for _, c := range all {
		isEdited, err := g.isEdited(ctx, c)
		if err != nil {
			return nil, err
		}
		comments = append(comments, posting.Comment{
			ID: c.ID, Author: giteaLogin(c.Poster), Body: c.Body, Edited: isEdited,
			ByBot: c.OriginalAuthor != "", // it was imported, and its poster did not write it
		})
	}
	return comments, err
}

// isEdited reports whether a comment has been edited. Its times are whole seconds, so a ruling is also compared with
// the start of its first text, which the activity feed keeps unless its writer hides their activity.
func (g *gitea) isEdited(ctx context.Context, c *sdk.Comment) (bool, error) {
	if isLater := !c.Updated.Equal(c.Created); isLater || !posting.IsRuling(c.Body) {
		return isLater, nil
	}
	if _, isKnown := g.firstTexts[c.ID]; !isKnown {
		feed, _, err := allOnGitea(func(a *sdk.Activity) int64 { return a.ID }, func(page sdk.ListOptions) ([]*sdk.Activity, *sdk.Response, error) {
			options := sdk.ListRepoActivityFeedsOptions{ListOptions: page, Date: c.Created.Format(time.DateOnly)}
			return g.api(needingOrNull(ctx, "id comment_id content")).ListRepoActivityFeeds(g.owner, g.repo, options)
		})
		if err != nil {
			return false, err
		}
		g.firstTexts[c.ID] = c.Body
		for _, activity := range feed {
			_, g.firstTexts[activity.CommentID], _ = strings.Cut(activity.Content, "|") // after the pull request's number
		}
	}
	first := g.firstTexts[c.ID]
	start, isCut := strings.CutSuffix(first, "…")
	startsAlike := isCut && posting.IsRuling(start) && strings.HasPrefix(c.Body, start)
	return first != c.Body && !startsAlike, nil
}

func (g *gitea) SetComment(ctx context.Context, id int64, body string) (err error) {
	if id == 0 {
		_, _, err = g.api(ctx).CreateIssueComment(g.owner, g.repo, g.number, sdk.CreateIssueCommentOption{Body: body})
	} else {
		_, _, err = g.api(ctx).EditIssueComment(g.owner, g.repo, id, sdk.EditIssueCommentOption{Body: body})
	}
	return err
}

// reviews returns those that gavel's account has begun, if pending, or else submitted.
func (g *gitea) reviews(ctx context.Context, pending bool) ([]*sdk.PullReview, error) {
	all, _, err := allOnGitea(func(r *sdk.PullReview) int64 { return r.ID }, func(page sdk.ListOptions) ([]*sdk.PullReview, *sdk.Response, error) {
		return g.api(needingOrNull(ctx, "id state commit_id user?.login")).ListPullReviews(g.owner, g.repo, g.number, sdk.ListPullReviewsOptions{ListOptions: page})
	})
	return slices.DeleteFunc(all, func(r *sdk.PullReview) bool {
		return giteaLogin(r.Reviewer) != g.self || (r.State == sdk.ReviewStatePending) != pending
	}), err
}

func (g *gitea) Threads(ctx context.Context) (threads []posting.Thread, _ error) {
	reviews, err := g.reviews(ctx, false)
	for _, review := range reviews {
		comments, _, err := g.api(ctx).ListPullReviewComments(g.owner, g.repo, g.number, review.ID)
		if err != nil {
			return nil, err
		}
		for _, c := range comments {
			threads = append(threads, posting.Thread{
				ID: strconv.FormatInt(c.ID, 10), CommentID: c.ID, File: c.Path,
				Author: giteaLogin(c.Reviewer), Body: c.Body, Resolved: c.Resolver != nil,
			})
		}
	}
	return threads, err
}

func (g *gitea) AddThreads(ctx context.Context, commit string, comments []posting.LineComment) error {
	review := sdk.CreatePullReviewOptions{CommitID: commit, Body: reviewText}
	for _, c := range comments {
		review.Comments = append(review.Comments, sdk.CreatePullReviewComment{Path: c.File, NewLineNum: int64(c.Line), Body: c.Body})
	}
	return g.submit(ctx, review)
}

// submit first deletes what a request that broke off has left pending, which Gitea would submit along with the review.
func (g *gitea) submit(ctx context.Context, review sdk.CreatePullReviewOptions) error {
	unfinished, err := g.reviews(ctx, true)
	for _, old := range unfinished {
		_, failed := g.api(ctx).DeletePullReview(g.owner, g.repo, g.number, old.ID)
		err = cmp.Or(err, failed)
	}
	if err == nil {
		review.State = sdk.ReviewStateComment
		_, _, err = g.api(ctx).CreatePullReview(g.owner, g.repo, g.number, review)
	}
	return err
}

func (g *gitea) EditThread(ctx context.Context, t posting.Thread) error {
	return g.SetComment(ctx, t.CommentID, t.Body)
}

// Resolve needs Gitea 1.26.
func (g *gitea) Resolve(ctx context.Context, t posting.Thread) error {
	response, err := g.api(ctx).ResolvePullReviewComment(g.owner, g.repo, t.CommentID)
	if code := giteaCode(response); code == http.StatusNotFound || code == http.StatusMethodNotAllowed {
		return errors.ErrUnsupported
	}
	return err
}
