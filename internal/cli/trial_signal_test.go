//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnInterruptedTrialKeepsItsRowsAndGoesOn(t *testing.T) {
	p := newProject(t, "")
	require.NoError(t, p.command("sh", "-c", "git add . && git -c user.name=T -c user.email=t@example.invalid commit -qm 'fix: pay'").Run())
	// The second call opens a pipe, to show that it has been reached, and then waits.
	p.write("arm.yaml", `reviewers: {a: {command: [sh, -c, 'echo >> ~/calls; [ $(wc -l < ~/calls) != 2 ] || sleep 600 > ~/pipe; cat ~/clean.json']}}`)
	require.NoError(t, syscall.Mkfifo(filepath.Join(p.dir, "pipe"), 0o600))
	args := []string{"gavel", "trial", "../arm.yaml", "--out", "../trial"}

	first := p.command(args...)
	require.NoError(t, first.Start())
	pipe, err := os.Open(filepath.Join(p.dir, "pipe"))
	require.NoError(t, err)
	defer pipe.Close()
	out, _ := p.command(args...).CombinedOutput()
	assert.Contains(t, string(out), "another trial is writing")
	require.NoError(t, first.Process.Signal(syscall.SIGINT))
	require.EqualError(t, first.Wait(), "exit status 2")

	require.NoError(t, p.command(args...).Run())
	rows, err := os.ReadFile(filepath.Join(p.dir, "trial", "results.jsonl"))
	require.NoError(t, err)
	count := func(text string) int { return strings.Count(string(rows), text) }
	assert.Equal(t, []int{3, 2, 1}, []int{count("\n"), count(`"status":"ok"`), count(`"status":"interrupted"`)})
	left, err := filepath.Glob(filepath.Join(p.dir, "*", "src", "src", "src", "*"))
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestASecondSignalLeavesNoCopyOfTheSource(t *testing.T) {
	p := newProject(t, "")
	require.NoError(t, p.command("sh", "-c", "git add . && git -c user.name=T -c user.email=t@example.invalid commit -qm 'fix: pay'").Run())
	// The reviewer writes a line when it starts, and another when it is asked to stop, which it does not.
	p.write("arm.yaml", `reviewers: {a: {command: [sh, -c, 'exec 3> ~/pipe; trap "echo >&3" TERM INT; echo >&3; while :; do sleep 0.05; done']}}`)
	require.NoError(t, syscall.Mkfifo(filepath.Join(p.dir, "pipe"), 0o600))
	trial := p.command("gavel", "trial", "../arm.yaml", "--out", "../trial")
	require.NoError(t, trial.Start())
	pipe, err := os.Open(filepath.Join(p.dir, "pipe"))
	require.NoError(t, err)
	defer pipe.Close()
	copies := func() []string {
		found, err := filepath.Glob(filepath.Join(p.dir, "*", "src", "src", "src", "*"))
		require.NoError(t, err)
		return found
	}
	for range 2 {
		_, err = pipe.Read(make([]byte, 1))
		require.NoError(t, err)
		require.Len(t, copies(), 1)
		require.NoError(t, trial.Process.Signal(syscall.SIGINT))
	}
	require.EqualError(t, trial.Wait(), "exit status 2")
	assert.Empty(t, copies())
}
