package integrations_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// reviewers is the roster that every integration starts with.
var reviewers = []string{"brief-conformance", "correctness", "security"}

// hook plays Claude Code: it gives an event to the command that the plugin declares for it.
func hook(ts *testscript.TestScript, _ bool, args []string) {
	var file struct {
		Hooks map[string][]struct {
			Hooks []struct{ Type, Command string }
		}
	}
	ts.Check(json.Unmarshal(source(ts, "claude-code/hooks/hooks.json"), &file, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true)))
	event := map[string]string{"hook_event_name": args[0], "session_id": "s", "cwd": ts.MkAbs("."), "agent_id": args[1], "agent_type": args[1]}
	if len(args) > 2 {
		event["last_assistant_message"] = ts.ReadFile(args[2])
	}
	payload, err := json.Marshal(event)
	ts.Check(err)
	shell(ts, "0", []string{"PAYLOAD=" + string(payload)}, file.Hooks[args[0]][0].Hooks[0].Command+` <<<"$PAYLOAD"`)
}

func TestTheMarketplaceListsThePlugin(t *testing.T) {
	type named struct{ Name, Source string }
	plugin := readYAML[named](t, "claude-code/.claude-plugin/plugin.json")
	market := readYAML[struct {
		Name    string
		Owner   named
		Plugins []named
	}](t, "claude-code/.claude-plugin/marketplace.json")
	assert.Equal(t, "gavel", plugin.Name)
	assert.Equal(t, "gavel", market.Name)
	assert.NotEmpty(t, market.Owner.Name)
	assert.Equal(t, []named{{plugin.Name, "./"}}, market.Plugins)
}

func frontmatter(t *testing.T, path string) (fields map[string]any) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	parts := strings.SplitN(string(text), "---\n", 3)
	require.Len(t, parts, 3)
	require.Empty(t, parts[0])
	require.NoError(t, yaml.Unmarshal([]byte(parts[1]), &fields))
	assert.NotEmpty(t, fields["description"])
	delete(fields, "description")
	return fields
}

func TestReviewersOnlyRead(t *testing.T) {
	paths, err := filepath.Glob("claude-code/agents/*")
	require.NoError(t, err)
	require.Len(t, paths, len(reviewers))
	for i, name := range reviewers {
		assert.Equal(t, map[string]any{"name": name, "tools": "Read, Grep, Glob", "omitClaudeMd": true}, frontmatter(t, paths[i]))
	}
}

func TestTheCommandMayNotOverrideUnasked(t *testing.T) {
	allowed := frontmatter(t, "claude-code/commands/review.md")["allowed-tools"]
	assert.Contains(t, allowed, "Bash(gavel review --collected")
	assert.NotRegexp(t, `Bash\([^)]*\*`, allowed)
}
