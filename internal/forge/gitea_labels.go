package forge

import (
	"context"
	"slices"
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

// Labelled takes a request for the comments of each pull request, since Gitea has no way to ask for those of several.
func (g *gitea) Labelled(ctx context.Context) ([]listed, error) {
	issues, err := g.labelledIssues(ctx)
	if err != nil {
		return nil, err
	}
	pulls := make([]listed, len(issues))
	var reads errgroup.Group
	reads.SetLimit(maxReads)
	for i, issue := range issues {
		pulls[i].Pull = posting.Pull{Number: int(issue.Index), Author: giteaLogin(issue.Poster), Merged: issue.PullRequest.HasMerged}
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
		return g.api(needingOrNull(ctx, "number updated_at user.login labels?.name pull_request.merged")).ListRepoIssues(g.owner, g.repo, options)
	})
	all = slices.DeleteFunc(all, func(i *sdk.Issue) bool { return !slices.ContainsFunc(i.Labels, isGavelsLabel) })
	merged := slices.DeleteFunc(slices.Clone(all), func(i *sdk.Issue) bool { return !i.PullRequest.HasMerged })
	slices.SortStableFunc(merged, func(a, b *sdk.Issue) int { return b.Updated.Compare(a.Updated) })
	return append(slices.DeleteFunc(all, func(i *sdk.Issue) bool { return i.PullRequest.HasMerged }), merged[:min(len(merged), maxMerged)]...), err
}
