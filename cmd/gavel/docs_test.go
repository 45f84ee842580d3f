package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/internal/config"
)

const root = "../.."

func build(tb testing.TB) string {
	tb.Helper()
	gavel := filepath.Join(tb.TempDir(), "gavel")
	out, err := exec.Command("go", "build", "-o", gavel, ".").CombinedOutput()
	require.NoError(tb, err, string(out))
	return gavel
}

func page(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	require.NoError(t, err)
	return string(text)
}

func pages(t *testing.T) (names []string) {
	t.Helper()
	for _, glob := range []string{"*.md", "docs/*.md", "examples/README.md"} {
		found, err := filepath.Glob(filepath.Join(root, glob))
		require.NoError(t, err)
		for _, path := range found {
			names = append(names, strings.TrimPrefix(filepath.ToSlash(path), root+"/"))
		}
	}
	return names
}

func all(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestTheExamplesRunAsWritten(t *testing.T) {
	gavel := build(t)
	const command = `(?m)^go run ./cmd/gavel (.*)$`
	examples := all(command, page(t, "examples/README.md"))
	require.Equal(t, examples[:1], all(command, page(t, "README.md")))
	for i, want := range []struct {
		status int
		shows  string
	}{{0, all("(?s)```text\n(.*?)```", page(t, "README.md"))[0]}, {1, "BLOCK  3 blockers"}, {0, "PASS"}, {0, all("(?s)plan.md\n(.*?)```", page(t, "docs/plan.md"))[0]},
		{1, all("(?s)```text\n(.*?)```", page(t, "docs/criteria.md"))[0]}} {
		cmd := exec.Command("sh", "-c", `"$0" `+examples[i], gavel)
		cmd.Dir, cmd.Env = root, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
		out, _ := cmd.CombinedOutput()
		assert.Equal(t, want.status, cmd.ProcessState.ExitCode())
		assert.Contains(t, string(out), want.shows)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, name := range pages(t) {
		prose := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(page(t, name), "")
		for _, link := range all(`\]\(([^):]+)\)`, prose) {
			path, anchor, _ := strings.Cut(link, "#")
			target := name
			if path != "" {
				target = filepath.Join(filepath.Dir(name), path)
			}
			_, err := os.Stat(filepath.Join(root, target))
			if assert.NoError(t, err, "%s links to %s", name, link) && anchor != "" {
				headings := strings.NewReplacer(" ", "-", "`", "", "'", "", ",", "", ".", "").Replace(strings.ToLower(page(t, target)))
				assert.Contains(t, all(`(?m)^#+-(.*)$`, headings), anchor, "%s links to %s", name, link)
			}
		}
	}
}

func TestConfigurationsInTheDocsAreValid(t *testing.T) {
	checked := 0
	for _, name := range pages(t) {
		for _, text := range all("(?s)```yaml\n((?:reviewers|checks|registry):.*?)```", page(t, name)) {
			checked++
			_, err := config.Parse(name, text)
			require.NoError(t, err)
		}
	}
	assert.Positive(t, checked)
}

// enums returns every value of every enum in a schema.
func enums(node any) (values []string) {
	alternatives, _ := node.([]any)
	for _, child := range alternatives {
		values = append(values, enums(child)...)
	}
	object, _ := node.(map[string]any)
	for key, child := range object {
		if list, ok := child.([]any); ok && key == "enum" {
			for _, value := range list {
				values = append(values, value.(string))
			}
		}
		values = append(values, enums(child)...)
	}
	return values
}

func TestEveryCodeIsDocumented(t *testing.T) {
	documented := all("`(\\w+)`", page(t, "docs/reference.md")+page(t, "docs/gate.md"))
	for _, name := range []contracts.Name{contracts.Decision, contracts.Gate} {
		codes := slices.DeleteFunc(schemaValues(t, name), func(value string) bool { return !strings.Contains(value, "_") })
		assert.NotEmpty(t, codes)
		for _, code := range codes {
			assert.Contains(t, documented, code)
		}
	}
}

func TestEveryCodeIsInItsSchemaAndTheManual(t *testing.T) {
	documented := all("`(\\w+)`", page(t, "docs/reference.md")+page(t, "docs/gate.md"))
	declaredIn := map[string]contracts.Name{
		"coordinator/decision.go":  contracts.Decision,
		"coordinator/reason.go":    contracts.Decision,
		"failureclasses/report.go": contracts.Gate,
		"scorecard/scorecard.go":   contracts.Scorecard,
	}
	for source, name := range declaredIn {
		codes := all(`\w+ +(?:GapCode|Code|Reason) += "(\w+)"`, page(t, source))
		assert.NotEmpty(t, codes, source)
		assert.Subset(t, schemaValues(t, name), codes, source)
		if name != contracts.Scorecard {
			assert.Subset(t, documented, codes, source)
		}
	}
}

// schemaValues returns the values of all the enums of a schema.
func schemaValues(t *testing.T, name contracts.Name) []string {
	t.Helper()
	text, err := contracts.Schema(name)
	require.NoError(t, err)
	var schema any
	require.NoError(t, json.Unmarshal(text, &schema))
	return enums(schema)
}
