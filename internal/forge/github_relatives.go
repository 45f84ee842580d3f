package forge

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/gavel/gavel/internal/posting"
)

// A workflow's token has 1,000 requests an hour, and a bot may have opened as many pull requests. So they are read a hundred at a time.

func (g *gitHub) Kin(ctx context.Context, pull posting.Pull, onlyOpen bool) (pulls []posting.Pull, err error) {
	state, page := "all", github.ListOptions{PerPage: perPage}
	if onlyOpen {
		state = "open"
	}
	if b := pull.Branch; b.Name != "" {
		options := &github.PullRequestListOptions{State: state, Head: b.Repo + ":" + b.Name, ListOptions: page}
		if pulls, err = appendPulls(nil, g.api.PullRequests.ListIter(needing(ctx, gitHubPullFields), g.owner, g.repo, options)); err != nil {
			return nil, err
		}
	}
	// Only the list of issues can be asked for one author's.
	var numbers []int
	options := &github.IssueListByRepoOptions{State: state, Creator: cmp.Or(pull.Author, "ghost"), ListOptions: page}
	for issue, err := range g.api.Issues.ListByRepoIter(needing(ctx, "number"), g.owner, g.repo, options) {
		if err != nil {
			return nil, err
		} else if issue.IsPullRequest() && issue.GetNumber() != g.number {
			numbers = append(numbers, issue.GetNumber())
		}
	}
	nodes, err := inBulk[struct {
		State, BaseRefName string
		Repository         struct{ DefaultBranchRef struct{ Name string } }
	}](ctx, g, pullByNumber, numbers, selection{"state baseRefName repository { defaultBranchRef { name } }", "state baseRefName"})
	for number, n := range nodes {
		pulls = append(pulls, posting.Pull{
			Number: number, Author: pull.Author, BaseBranch: n.BaseRefName,
			Closed: n.State != "OPEN", Merged: n.State == "MERGED", IsIntoDefault: n.BaseRefName == n.Repository.DefaultBranchRef.Name,
		})
	}
	return pulls, err
}

func (g *gitHub) WithCommits(ctx context.Context, commits []string) (pulls []posting.Pull, err error) {
	ctx = needing(ctx, gitHubPullFields)
	for _, commit := range commits {
		pulls, err = appendPulls(pulls, g.api.PullRequests.ListPullRequestsWithCommitIter(ctx, g.owner, g.repo, commit, &github.ListOptions{PerPage: perPage}))
		isGone := slices.Contains([]int{http.StatusNotFound, http.StatusUnprocessableEntity}, gitHubCode(err))
		if err != nil && !isGone {
			return pulls, err
		}
	}
	return pulls, nil
}

func appendPulls(pulls []posting.Pull, list iter.Seq2[*github.PullRequest, error]) ([]posting.Pull, error) {
	for p, err := range list {
		if err != nil {
			return pulls, err
		}
		pulls = append(pulls, gitHubPullOf(p))
	}
	return pulls, nil
}

// CommentsInBulk leaves out those that have more than 50.
func (g *gitHub) CommentsInBulk(ctx context.Context, numbers []int) (map[int][]posting.Comment, error) {
	page := pageOf("comments(first: 50)", selection{commentQuery, commentNeeds})
	nodes, err := inBulk[struct{ List nodePage[gitHubComment] }](ctx, g, pullByNumber, numbers, page)
	comments := map[int][]posting.Comment{}
	for number, n := range nodes {
		if !n.List.PageInfo.HasNextPage {
			comments[number] = commentsOf(n.List.Nodes)
		}
	}
	return comments, err
}

// maxListed is the most commits that GitHub lists for a pull request.
const maxListed = 250

// OtherCommits has none to add, unless the pull request has more commits than Heads could list.
func (g *gitHub) OtherCommits(ctx context.Context) (withStatus []string, _ error) {
	if g.listed < maxListed {
		return nil, nil
	}
	pull, err := g.Pull(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for page := (&github.ListOptions{Page: 1, PerPage: perPage}); page.Page != 0; {
		comparison, response, err := g.api.Repositories.CompareCommits(needing(ctx, "commits.sha"), g.owner, g.repo, pull.BaseBranch, pull.Head, page)
		if err != nil {
			return nil, err
		}
		for _, commit := range comparison.Commits {
			ids = append(ids, commit.GetSHA())
		}
		page.Page = response.NextPage
	}
	commits, err := inBulk[gitHubCommit](ctx, g, "object(oid: %q)", ids, selection{"... on Commit { " + commitQuery + " }", "status?.context?.id"})
	return slices.DeleteFunc(ids, func(id string) bool { return commits[id].Status.Context.ID == "" }), err
}

const pullByNumber = "pullRequest(number: %d)"

// inBulk reads the same fields of many of the repository's nodes. format gives the query for the node with one key.
func inBulk[Node any, Key comparable](ctx context.Context, g *gitHub, format string, keys []Key, fields selection) (map[Key]Node, error) {
	nodes := map[Key]Node{}
	for some := range slices.Chunk(keys, perPage) {
		var asked, needed []string
		for i, key := range some {
			asked = append(asked, fmt.Sprintf("n%d: %s { %s }", i, fmt.Sprintf(format, key), fields.query))
			needed = append(needed, fields.neededAt(fmt.Sprint("repository.n", i))...)
		}
		query := `query($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ` + strings.Join(asked, " ") + ` } }`
		data, err := callGraphQL[struct{ Repository map[string]Node }](ctx, g, query, map[string]any{"owner": g.owner, "repo": g.repo}, needed...)
		if err != nil {
			return nil, err
		}
		for i, key := range some {
			nodes[key] = data.Repository[fmt.Sprint("n", i)]
		}
	}
	return nodes, nil
}
