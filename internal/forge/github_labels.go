package forge

import (
	"context"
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

func (g *gitHub) Labelled(ctx context.Context) ([]listed, error) {
	return g.labelled(ctx, "[OPEN, CLOSED]", nil) // a merged one is not CLOSED
}

func (g *gitHub) LabelledIn(ctx context.Context, branch string) ([]listed, error) {
	return g.labelled(ctx, "[MERGED]", &branch)
}

// labelled takes one request for a hundred pull requests. A nil base is any.
func (g *gitHub) labelled(ctx context.Context, states string, base *string) (pulls []listed, _ error) {
	type node struct {
		Number int
		Author gitHubAuthor
		List   nodePage[gitHubComment]
	}
	comments := pageOf("comments(first: "+listedComments+")", selection{commentQuery, commentNeeds})
	page := pageOf(`pullRequests(labels: ["`+posting.Label+`"], states: `+states+`, baseRefName: $base, first: 100, after: $after)`,
		selection{"number " + authorField + " " + comments.query, "number author?.login " + comments.needed})
	query := `query($owner: String!, $repo: String!, $base: String, $after: String) { repository(owner: $owner, name: $repo) { ` + page.query + ` } }`
	nodes, err := allNodes(func(after *string) (nodePage[node], error) {
		data, err := callGraphQL[struct{ Repository struct{ List nodePage[node] } }](
			ctx, g, query, map[string]any{"owner": g.owner, "repo": g.repo, "base": base, "after": after}, page.neededAt("repository")...)
		return data.Repository.List, err
	})
	for _, n := range nodes {
		pull := posting.Pull{Number: n.Number, Author: n.Author.login()}
		pulls = append(pulls, listed{posting.Page{Pull: pull, Comments: commentsOf(n.List.Nodes)}, n.List.PageInfo.HasNextPage})
	}
	return pulls, err
}
