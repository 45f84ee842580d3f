package forge

import (
	"context"
	"fmt"
	"net/http"

	"github.com/google/go-github/v93/github"

	"github.com/gavel/gavel/internal/posting"
)

// AddLabel first makes the label, which GitHub refuses with 422 if the repository has it, and with 403 if the token may only add one.
func (g *gitHub) AddLabel(ctx context.Context) error {
	label := github.CreateIssueLabelRequest{Name: posting.Label, Color: new(labelColor), Description: new(labelDescription)}
	_, _, err := g.api.Issues.CreateLabel(ctx, g.owner, g.repo, label)
	if code := gitHubCode(err); err != nil && code != http.StatusUnprocessableEntity && code != http.StatusForbidden {
		return err
	}
	_, _, err = g.api.Issues.AddLabelsToIssue(ctx, g.owner, g.repo, g.number, []string{posting.Label})
	return err
}

type gitHubListed struct {
	Number int
	Author gitHubAuthor
	List   nodePage[gitHubComment]
}

// Labelled takes one request for a hundred pull requests. A merged one is not CLOSED.
func (g *gitHub) Labelled(ctx context.Context) (pulls []listed, _ error) {
	nodes, err := allNodes(func(after *string) (nodePage[gitHubListed], error) {
		return g.labelledPage(ctx, "states: [OPEN, CLOSED], first: 100", after)
	})
	if err != nil {
		return nil, err
	}
	merged, err := g.labelledPage(ctx, fmt.Sprint("states: [MERGED], orderBy: {field: UPDATED_AT, direction: DESC}, first: ", maxMerged), nil)
	for i, n := range append(nodes, merged.Nodes...) {
		pull := posting.Pull{Number: n.Number, Author: n.Author.login(), Merged: i >= len(nodes)}
		pulls = append(pulls, listed{posting.Page{Pull: pull, Comments: commentsOf(n.List.Nodes)}, n.List.PageInfo.HasNextPage})
	}
	return pulls, err
}

func (g *gitHub) labelledPage(ctx context.Context, filter string, after *string) (nodePage[gitHubListed], error) {
	comments := pageOf("comments(first: "+listedComments+")", selection{commentQuery, commentNeeds})
	page := pageOf(`pullRequests(labels: ["`+posting.Label+`"], `+filter+`, after: $after)`,
		selection{"number " + authorField + " " + comments.query, "number author?.login " + comments.needed})
	query := `query($owner: String!, $repo: String!, $after: String) { repository(owner: $owner, name: $repo) { ` + page.query + ` } }`
	data, err := callGraphQL[struct {
		Repository struct{ List nodePage[gitHubListed] }
	}](ctx, g, query, map[string]any{"owner": g.owner, "repo": g.repo, "after": after}, page.neededAt("repository")...)
	return data.Repository.List, err
}
