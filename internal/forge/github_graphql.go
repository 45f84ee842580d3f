package forge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/gavel/gavel/internal/posting"
)

// callGraphQL sends a query or a mutation, and returns its data, which must have the fields at those paths.
func callGraphQL[Data any](ctx context.Context, g *gitHub, query string, variables map[string]any, paths ...string) (data Data, _ error) {
	var answer struct {
		Data   json.RawMessage
		Errors []struct{ Message string }
	}
	request, err := g.api.NewRequest(ctx, http.MethodPost, g.graphQL, map[string]any{"query": query, "variables": variables})
	if err == nil {
		_, err = g.api.Do(request, &answer)
	}
	if err != nil {
		return data, err
	} else if len(answer.Errors) > 0 {
		return data, errors.New(answer.Errors[0].Message)
	}
	err = cmp.Or(shape{fields: paths}.check(answer.Data), json.Unmarshal(answer.Data, &data))
	return data, err
}

// listOfPull reads every page of one of the pull request's lists. field is its name with any arguments and an open parenthesis.
func listOfPull[Node any](ctx context.Context, g *gitHub, field string, node selection) ([]Node, error) {
	page := pageOf(field+" first: 100, after: $after)", node)
	query := `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
		repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ` + page.query + ` } } }`
	return allNodes(func(after *string) (nodePage[Node], error) {
		variables := map[string]any{"owner": g.owner, "repo": g.repo, "number": g.number, "after": after}
		data, err := callGraphQL[struct {
			Repository struct{ PullRequest struct{ List nodePage[Node] } }
		}](ctx, g, query, variables, page.neededAt("repository.pullRequest")...)
		return data.Repository.PullRequest.List, err
	})
}

// botLogin spells an app's login as the REST API does.
func botLogin(login string) string { return strings.TrimSuffix(login, "[bot]") + "[bot]" }

func (g *gitHub) appLogin(ctx context.Context) (string, error) {
	data, err := callGraphQL[struct{ Viewer struct{ Login string } }](ctx, g, `query { viewer { login } }`, nil, "viewer.login")
	return botLogin(data.Viewer.Login), err
}

// statusContext is the last status that a commit has under one name. The zero value is none.
type statusContext struct{ ID, State, Description string }

type gitHubCommit struct {
	OID    string
	Status struct{ Context statusContext }
}

const commitQuery = `oid status { context(name: "` + posting.StatusName + `") { id state description } }`

// Heads looks at the pull request's commits, of which GitHub lists 250, and at the last hundred before each force push.
func (g *gitHub) Heads(ctx context.Context) (heads []string, err error) {
	g.latest = map[string]statusContext{}
	add := func(c gitHubCommit, wasHead bool) {
		if g.latest[c.OID] = c.Status.Context; wasHead || c.Status.Context.ID != "" {
			heads = append(heads, c.OID)
		}
	}
	commits, err := listOfPull[struct{ Commit gitHubCommit }](ctx, g, "commits(", selection{"commit { " + commitQuery + " }", "commit.oid commit.status?.context?.id"})
	if err != nil {
		return nil, err
	}
	for _, node := range commits {
		add(node.Commit, false)
	}
	pushes, err := listOfPull[struct {
		BeforeCommit struct {
			History struct{ Nodes []gitHubCommit }
		}
	}](ctx, g, "timelineItems(itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT],", selection{
		"... on HeadRefForcePushedEvent { beforeCommit { history(first: 100) { nodes { " + commitQuery + " } } } }",
		"beforeCommit?.history.nodes.oid beforeCommit?.history.nodes.status?.context?.id",
	})
	for _, push := range pushes {
		for i, c := range push.BeforeCommit.History.Nodes {
			add(c, i == 0)
		}
	}
	return heads, err
}

// KeepHead has nothing to do: GitHub keeps every force push in the timeline.
func (g *gitHub) KeepHead(context.Context, string) error { return nil }

const authorField = "author { login kind: __typename }"

type gitHubAuthor struct{ Login, Kind string }

func (a gitHubAuthor) login() string {
	if a.Kind == "Bot" {
		return botLogin(a.Login)
	}
	return a.Login
}

// gitHubComment is from GraphQL, which says whether a comment was edited. The REST API has only its times, in whole seconds.
type gitHubComment struct {
	FullDatabaseID     int64 `json:",string"`
	Body, LastEditedAt string
	Author             gitHubAuthor
}

const commentQuery, commentNeeds = "fullDatabaseId body lastEditedAt " + authorField, "fullDatabaseId body lastEditedAt? author?.login author?.kind"

func commentsOf(nodes []gitHubComment) (comments []posting.Comment) {
	for _, c := range nodes {
		comments = append(comments, posting.Comment{
			ID: c.FullDatabaseID, Author: c.Author.login(), Body: c.Body, Edited: c.LastEditedAt != "", ByBot: c.Author.Kind != "User",
		})
	}
	return comments
}

func (g *gitHub) Comments(ctx context.Context) ([]posting.Comment, error) {
	nodes, err := listOfPull[gitHubComment](ctx, g, "comments(", selection{commentQuery, commentNeeds})
	return commentsOf(nodes), err
}

func (g *gitHub) Threads(ctx context.Context) (threads []posting.Thread, err error) {
	nodes, err := listOfPull[struct {
		ID, Path   string
		IsResolved bool
		Comments   struct{ Nodes []gitHubComment }
	}](ctx, g, "reviewThreads(", selection{"id path isResolved comments(first: 1) { nodes { " + commentQuery + " } }", "id"})
	for _, node := range nodes {
		for _, c := range node.Comments.Nodes {
			threads = append(threads, posting.Thread{
				ID: node.ID, CommentID: c.FullDatabaseID, File: node.Path, Author: c.Author.login(), Body: c.Body, Resolved: node.IsResolved,
			})
		}
	}
	return threads, err
}

func (g *gitHub) Resolve(ctx context.Context, t posting.Thread) error {
	_, err := callGraphQL[struct{}](ctx, g, `mutation($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }`, map[string]any{"id": t.ID})
	return err
}
