package forge

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"
)

// pushedCommits returns the commits of the pushes in the timeline. Those of a force push are the old head and the new.
// It sends its own request, since the SDK cannot decode a timeline in which a label was added.
func (g *gitea) pushedCommits(ctx context.Context) (commits []string, _ error) {
	// The timeline is asked for whole: Gitea filters each page, so an empty one need not be the last.
	address := g.server.JoinPath("api/v1/repos", g.owner, g.repo, "issues", strconv.FormatInt(g.number, 10), "timeline")
	request, err := http.NewRequestWithContext(needingOrNull(ctx, "type body"), http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "token "+string(g.token))
	response, err := g.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	var events []struct {
		Type string `json:"type"`
		Body string `json:"body"`
	}
	if err := json.UnmarshalRead(response.Body, &events); err != nil {
		return nil, err
	}
	for _, event := range events {
		if event.Type != "pull_push" {
			continue
		}
		var push struct {
			Commits []string `json:"commit_ids"`
		}
		if err := json.Unmarshal([]byte(event.Body), &push); err != nil {
			return nil, err
		}
		commits = append(commits, push.Commits...)
	}
	return commits, nil
}
