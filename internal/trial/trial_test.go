package trial

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/scorecard"
)

func TestOnlyABlockerOnTheChangedCodeCatchesTheBug(t *testing.T) {
	c := change.Change{Files: []change.File{{Path: "fee.go", Status: change.Modified, Hunks: []change.Hunk{{Old: 20, New: 20, Text: " a\n-check\n b\n"}}}}}
	for name, want := range map[string]struct {
		group  coordinator.Group
		caught bool
	}{
		"beside the removal": {coordinator.Group{Severity: findings.Blocker, File: "fee.go", Line: 21}, true},
		"around it":          {coordinator.Group{Severity: findings.Blocker, File: "fee.go", Line: 10, EndLine: 30}, true},
		"too mild":           {coordinator.Group{Severity: findings.Major, File: "fee.go", Line: 21}, false},
		"elsewhere":          {coordinator.Group{Severity: findings.Blocker, File: "fee.go", Line: 90}, false},
		"with no line":       {coordinator.Group{Severity: findings.Blocker, File: "fee.go"}, false},
		"in another file":    {coordinator.Group{Severity: findings.Blocker, File: "tax.go", Line: 21}, false},
	} {
		assert.Equal(t, want.caught, blocksChangedCode(want.group, c), name)
	}
}

func TestAGuardsBlockerIsNotTheArms(t *testing.T) {
	arm := &Arm{config: config.Config{Reviewers: map[string]config.Reviewer{"model": {}}}}
	r := &record.Record{Change: change.Change{Files: []change.File{{Path: "fee.go", Status: change.Added}}}}
	for severity, caught := range map[findings.Severity]bool{findings.Blocker: true, findings.Minor: false} {
		sources := []coordinator.Source{{Reviewer: failureclasses.Reviewer, Severity: findings.Blocker}, {Reviewer: "model", Severity: severity}}
		d := &coordinator.Decision{Kept: []coordinator.Group{{Severity: findings.Blocker, File: "fee.go", Sources: sources}}}
		assert.Equal(t, caught, rowOf(job{fix: &fix{}, kind: scorecard.BugTask, arm: arm}, r, d).Completed)
	}
}

func TestArmsTakeEachTaskInTurn(t *testing.T) {
	var order []string
	jobs := schedule([]*fix{{commit: git.Commit{ID: "1"}}}, []Arm{{Name: "a"}, {Name: "b"}}, 2)
	for i, j := range jobs {
		order = append(order, j.arm.Name)
		assert.Equal(t, jobs[i-i%2].task(), j.task())
	}
	assert.Equal(t, "abbaabba", strings.Join(order, ""))
}

func TestScriptsComeFromTheCheckoutAndCodeFromTheTask(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"review.sh", "fee.sh", "prompt.txt", "out.json", "my review"} {
		require.NoError(t, os.WriteFile(filepath.Join(root, name), nil, 0o666))
	}
	c := checkout{Checkout: commandfiles.Checkout{Root: root}, fix: &fix{code: []string{"fee.sh"}, conceals: func(path string) bool { return path == "fee.sh" }}}
	for command, want := range map[string]string{
		"./review.sh,fee.sh,--output,out.json":        "ROOT/review.sh,fee.sh,--output,out.json",
		"python3.12,-u,review.sh,prompt.txt":          "python3.12,-u,ROOT/review.sh,prompt.txt",
		"bash,-ec,sh fee.sh | ./review.sh > out.json": "bash,-ec,sh fee.sh | 'ROOT/review.sh' > out.json",
		"timeout,5m,./review.sh":                      "timeout,5m,ROOT/review.sh",
		"bash,-n,fee.sh":                              "bash,-n,fee.sh",
		"sh,-c,set -e\nA=1 ./review.sh\n":             "sh,-c,set -e\nA=1 'ROOT/review.sh'\n",
		"uv,run,review.sh,./prompt.txt":               "uv,run,ROOT/review.sh,./prompt.txt",
		"sh,my review":                                "sh,ROOT/my review",
	} {
		dir := t.TempDir()
		got, err := c.prepareCommand(strings.Split(command, ","), dir)
		require.NoError(t, err)
		assert.Equal(t, want, strings.ReplaceAll(filepath.ToSlash(strings.Join(got, ",")), filepath.ToSlash(root), "ROOT"))
		assert.NoFileExists(t, filepath.Join(dir, "fee.sh"))
		if strings.Contains(command, "prompt.txt") {
			assert.FileExists(t, filepath.Join(dir, "prompt.txt"))
		}
	}
}
