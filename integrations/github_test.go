package integrations_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

type step struct {
	If, Uses, Run string
	With, Env     map[string]string
}

type actionFile struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

type workflow struct {
	On   map[string]struct{ Types []string }
	Jobs map[string]struct {
		If       string
		Steps    []step
		Strategy struct {
			Matrix struct{ Include []struct{ Reviewer string } }
		}
	}
}

// action plays the runner: it fills in the inputs of action.yml, and runs its step on the event in $HUB/event.json.
func action(ts *testscript.TestScript, _ bool, args []string) {
	var file actionFile
	ts.Check(yaml.Unmarshal(source(ts, "github/action.yml"), &file))
	work := ts.Getenv("WORK")
	given := map[string]string{"binary": "gavel"}
	for _, arg := range args[1:] {
		name, value, _ := strings.Cut(arg, "=")
		if _, known := file.Inputs[name]; !known {
			ts.Fatalf("the Action has no input %s", name)
		}
		given[name] = value
	}
	contexts := strings.NewReplacer("${{ github.token }}", "the-token", "${{ runner.temp }}", work)
	var inputs []string
	for name, input := range file.Inputs {
		inputs = append(inputs, "${{ inputs."+name+" }}", cmp.Or(given[name], contexts.Replace(input.Default)))
	}
	env := []string{
		"HUB=" + work + "/hub", "RUNNER_TEMP=" + work, "GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH=" + ts.Getenv("SOURCE") + "/github",
		"GITHUB_REPOSITORY=o/r", "GITHUB_SERVER_URL=https://github.invalid", "GITHUB_RUN_ID=60", "GITHUB_SHA=0",
		"GITHUB_EVENT_NAME=" + cmp.Or(ts.Getenv("EVENT"), "pull_request_target"), "GITHUB_EVENT_PATH=" + work + "/hub/event.json",
		"GITHUB_STEP_SUMMARY=" + work + "/summary", "GITHUB_OUTPUT=" + work + "/output",
	}
	only := file.Runs.Steps[0]
	for name, value := range only.Env {
		env = append(env, name+"="+strings.NewReplacer(inputs...).Replace(value))
	}
	shell(ts, args[0], env, `: >"$GITHUB_STEP_SUMMARY" >"$GITHUB_OUTPUT"; `+only.Run)
}

func readYAML[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, &value), path)
	return value
}

func TestWorkflowsKeepTheChangeFromSecrets(t *testing.T) {
	declared := readYAML[actionFile](t, "github/action.yml")
	require.Len(t, declared.Runs.Steps, 1)
	assert.NotContains(t, declared.Runs.Steps[0].Run, "${{")

	paths, err := filepath.Glob("github/workflows/*.yml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		w := readYAML[workflow](t, path)
		_, unprivileged := w.On["pull_request"]
		for _, j := range w.Jobs {
			for _, s := range j.Steps {
				checkStep(t, s, declared, unprivileged)
			}
		}
	}
}

func checkStep(t *testing.T, s step, declared actionFile, unprivileged bool) {
	t.Helper()
	assert.NotContains(t, s.Run+s.With["run"], "${{", "text reaches a shell only through the environment")
	if unprivileged {
		assert.Empty(t, s.Env, "no secret stands beside the change's code")
	}
	switch {
	case strings.HasPrefix(s.Uses, "actions/checkout@"):
		assert.NotContains(t, s.With["ref"], "head")
		assert.Equal(t, "false", s.With["persist-credentials"])
	case strings.HasPrefix(s.Uses, "./"):
		for name := range s.With {
			assert.Contains(t, declared.Inputs, name)
		}
	}
}

func TestTheVerdictAwaitsEveryReviewer(t *testing.T) {
	jobs := readYAML[workflow](t, "github/workflows/gavel-review.yml").Jobs
	var asked []string
	for _, one := range jobs["ask"].Strategy.Matrix.Include {
		asked = append(asked, one.Reviewer)
	}
	assert.ElementsMatch(t, reviewers, asked)

	verdict := jobs[readYAML[actionFile](t, "github/action.yml").Inputs["job"].Default]
	assert.Equal(t, "always()", verdict.If)
	var expected []string
	for _, s := range verdict.Steps {
		assert.Contains(t, s.If, "always()", "a job whose steps are skipped passes")
		expected = append(expected, strings.Fields(strings.ReplaceAll(s.With["expect"], ",", " "))...)
	}
	assert.ElementsMatch(t, reviewers, expected)
}

func TestTheGateFollowsTitlesAndLabels(t *testing.T) {
	for file, event := range map[string]string{"gavel-gate.yml": "pull_request_target", "gavel-prove.yml": "pull_request"} {
		types := readYAML[workflow](t, "github/workflows/"+file).On[event].Types
		assert.Subset(t, types, []string{"opened", "synchronize", "edited", "labeled", "unlabeled"}, file)
	}
}
