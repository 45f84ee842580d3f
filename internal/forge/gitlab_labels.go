package forge

import (
	"context"
	"errors"
	"fmt"
	"strings"

	gitlab "gitlab.com/gitlab-org/api/client-go/v2"

	"github.com/gavel/gavel/internal/posting"
)

// AddLabel leaves it to GitLab to make the label.
func (g *gitLab) AddLabel(ctx context.Context) error {
	options := &gitlab.UpdateMergeRequestOptions{AddLabels: &gitlab.LabelOptions{posting.Label}}
	_, _, err := g.api.MergeRequests.UpdateMergeRequest(g.at.Repo, g.number, options, gitlab.WithContext(ctx))
	return err
}

// gitLabListed is a merge request in GraphQL, which alone gives the notes of many at once.
type gitLabListed struct {
	IID    int `json:",string"`
	Author struct{ Username string }
	List   nodePage[struct {
		Body   string
		Author struct{ Username string }
	}]
}

func (g *gitLab) Labelled(ctx context.Context) (pulls []listed, _ error) {
	var nodes []gitLabListed
	for _, state := range []string{"opened", "closed"} { // in this order, one that is closed or merged meanwhile is not missed
		some, err := allNodes(func(after *string) (nodePage[gitLabListed], error) {
			return g.labelledPage(ctx, "state: "+state+", first: 100", after)
		})
		if nodes = append(nodes, some...); err != nil {
			return nil, err
		}
	}
	merged, err := g.labelledPage(ctx, fmt.Sprint("state: merged, sort: MERGED_AT_DESC, first: ", maxMerged), nil)
	for i, n := range append(nodes, merged.Nodes...) {
		page := posting.Page{Pull: posting.Pull{Number: n.IID, Author: n.Author.Username, Merged: i >= len(nodes)}}
		for _, note := range n.List.Nodes {
			page.Comments = append(page.Comments, posting.Comment{Author: note.Author.Username, Body: note.Body})
		}
		pulls = append(pulls, listed{page, n.List.PageInfo.HasNextPage})
	}
	return pulls, err
}

func (g *gitLab) labelledPage(ctx context.Context, filter string, after *string) (nodePage[gitLabListed], error) {
	notes := pageOf("notes(filter: ONLY_COMMENTS, first: "+listedComments+")", selection{"body author { username }", "body author?.username"})
	page := pageOf(`mergeRequests(labelName: ["`+posting.Label+`"], `+filter+`, after: $after)`,
		selection{"iid author { username } " + notes.query, "iid author?.username " + notes.needed})
	var answer struct {
		Data struct {
			Project struct{ List nodePage[gitLabListed] }
		}
		Errors []struct{ Message string }
	}
	_, err := g.api.GraphQL.Do(gitlab.GraphQLQuery{
		Query:     `query($path: ID!, $after: String) { project(fullPath: $path) { ` + page.query + ` } }`,
		Variables: map[string]any{"path": g.at.Repo, "after": after},
	}, &answer, withFields(ctx, strings.Join(page.neededAt("data.project"), " ")))
	if err == nil && len(answer.Errors) > 0 {
		err = errors.New(answer.Errors[0].Message)
	}
	return answer.Data.Project.List, err
}
