package forge

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
)

// pushedCommits returns the commits of the pushes in the timeline. Those of a force push are the old head and the new.
// It sends its own request, since the SDK cannot decode a timeline in which a label was added.
func (g *gitea) pushedCommits(ctx context.Context) (commits []string, _ error) {
	var events []struct {
		Type string `json:"type"`
		Body string `json:"body"`
	}
	// The timeline is asked for whole: Gitea filters each page, so an empty one need not be the last.
	if _, err := g.get(needingOrNull(ctx, "type body"), fmt.Sprintf("issues/%d/timeline", g.number), nil, &events); err != nil {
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
