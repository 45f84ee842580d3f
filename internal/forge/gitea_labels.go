package forge

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	sdk "code.gitea.io/sdk/gitea"
	"golang.org/x/sync/errgroup"

	"github.com/gavel/gavel/internal/posting"
)

func isGavelsLabel(l *sdk.Label) bool { return strings.EqualFold(l.Name, posting.Label) }

// labels returns the repository's labels that have the name of gavel's. Two jobs at once may each have made one.
func (g *gitea) labels(ctx context.Context) ([]*sdk.Label, error) {
	all, _, err := allOnGitea(func(l *sdk.Label) int64 { return l.ID }, func(page sdk.ListOptions) ([]*sdk.Label, *sdk.Response, error) {
		return g.api(needingOrNull(ctx, "id name")).ListRepoLabels(g.owner, g.repo, sdk.ListLabelsOptions{ListOptions: page})
	})
	return slices.DeleteFunc(all, func(l *sdk.Label) bool { return !isGavelsLabel(l) }), err
}

func (g *gitea) AddLabel(ctx context.Context) error {
	labels, err := g.labels(ctx)
	if err == nil && len(labels) == 0 {
		options := sdk.CreateLabelOption{Name: posting.Label, Color: "#" + labelColor, Description: labelDescription}
		labels = make([]*sdk.Label, 1)
		labels[0], _, err = g.api(needing(ctx, "id")).CreateLabel(g.owner, g.repo, options)
	}
	if err == nil {
		_, _, err = g.api(ctx).AddIssueLabels(g.owner, g.repo, g.number, sdk.IssueLabelsOption{Labels: []int64{labels[0].ID}})
	}
	return err
}

func (g *gitea) Labelled(ctx context.Context) ([]listed, error) {
	issues, err := g.labelledIssues(ctx)
	if err != nil {
		return nil, err
	}
	return g.withComments(ctx, issues)
}

// LabelledIn sends its own requests, since the SDK cannot ask for the pull requests into one branch.
func (g *gitea) LabelledIn(ctx context.Context, branch string) ([]listed, error) {
	type pull struct {
		Number int64        `json:"number"`
		User   *sdk.User    `json:"user"`
		Merged bool         `json:"merged"`
		Labels []*sdk.Label `json:"labels"`
		Base   struct {
			Ref string `json:"ref"`
		} `json:"base"`
	}
	all, _, err := allOnGitea(func(p pull) int64 { return p.Number }, func(page sdk.ListOptions) (pulls []pull, _ *sdk.Response, _ error) {
		query := url.Values{"state": {"closed"}, "base_branch": {branch}, "page": {strconv.Itoa(page.Page)}, "limit": {strconv.Itoa(page.PageSize)}}
		response, err := g.get(needingOrNull(ctx, "number user.login labels?.name merged base.ref"), "pulls", query, &pulls)
		return pulls, response, err
	})
	if err != nil {
		return nil, err
	}
	var issues []*sdk.Issue
	for _, p := range all {
		if p.Merged && p.Base.Ref == branch && slices.ContainsFunc(p.Labels, isGavelsLabel) {
			issues = append(issues, &sdk.Issue{Index: p.Number, Poster: p.User})
		}
	}
	return g.withComments(ctx, issues)
}

// withComments takes a request for the comments of each pull request, since Gitea has no way to ask for those of several.
func (g *gitea) withComments(ctx context.Context, issues []*sdk.Issue) ([]listed, error) {
	pulls := make([]listed, len(issues))
	var reads errgroup.Group
	reads.SetLimit(maxReads)
	for i, issue := range issues {
		pulls[i].Pull = posting.Pull{Number: int(issue.Index), Author: giteaLogin(issue.Poster)}
		reads.Go(func() error {
			comments, err := g.commentsOn(ctx, issue.Index)
			for _, c := range comments {
				pulls[i].Comments = append(pulls[i].Comments, posting.Comment{ID: c.ID, Author: giteaLogin(c.Poster), Body: c.Body})
			}
			return err
		})
	}
	return pulls, reads.Wait()
}

// labelledIssues names the label to Gitea only if there is just one. Gitea ignores a name that no label has, and for
// a name that two have it lists the issues with both.
func (g *gitea) labelledIssues(ctx context.Context) ([]*sdk.Issue, error) {
	labels, err := g.labels(ctx)
	if err != nil || len(labels) == 0 {
		return nil, err
	}
	options := sdk.ListIssueOption{State: sdk.StateAll, Type: sdk.IssueTypePull}
	if len(labels) == 1 {
		options.Labels = []string{labels[0].Name}
	}
	all, _, err := allOnGitea(func(i *sdk.Issue) int64 { return i.Index }, func(page sdk.ListOptions) ([]*sdk.Issue, *sdk.Response, error) {
		options.ListOptions = page
		return g.api(needingOrNull(ctx, "number user.login labels?.name pull_request.merged")).ListRepoIssues(g.owner, g.repo, options)
	})
	return slices.DeleteFunc(all, func(i *sdk.Issue) bool {
		return i.PullRequest.HasMerged || !slices.ContainsFunc(i.Labels, isGavelsLabel)
	}), err
}
