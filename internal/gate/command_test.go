package gate

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
)

func TestExpand(t *testing.T) {
	command := []string{"{file}", "{dir}", "{test}", "{pattern}", "{file}::{test}"}
	for test, want := range map[proof.Test][]string{
		{Path: "a/b.py", Name: "c[1]"}:     {"a/b.py", "a", "c[1]", `c\[1\]`, "a/b.py::c[1]"},
		{Path: "b.py"}:                     {"b.py", ".", "", ".", "b.py"},
		{Path: "a/b", Directory: true}:     {"a/b", "a/b", "", ".", "a/b"},
		{Path: "-rf/b.py", Name: "{file}"}: {"./-rf/b.py", "./-rf", "{file}", `\{file\}`, "./-rf/b.py::{file}"},
	} {
		got, err := expand(jobOf(test, command...), ".")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestANameNeverBecomesPartOfAScript(t *testing.T) {
	odd := proof.Test{Path: "a.sh", Name: "it's $HOME"}
	_, err := expand(jobOf(odd, "bash", "-ec", "run '{test}'"), ".")
	require.ErrorContains(t, err, "give {test} as an argument after the script")

	got, err := expand(jobOf(odd, "sh", "-c", `. ./{file}; run "$1"`, "sh", "{test}"), ".")
	require.NoError(t, err)
	assert.Equal(t, []string{"sh", "-c", `. ./a.sh; run "$1"`, "sh", odd.Name}, got)
}

func jobOf(test proof.Test, command ...string) proof.Job {
	return proof.Job{Test: test, Recipe: &proof.Recipe{Command: command}}
}

func TestGoRunsOnlyTheFixturesTests(t *testing.T) {
	for name, want := range map[string][]string{
		"TestA":     {"^TestA$", "go test -run TestA"},
		"TestA/n=5": {"^TestA$/^n=5$", "go test -run TestA/n=5"},
		"":          {"^(TestA|TestB)$", "go test -run ."},
	} {
		job := jobOf(proof.Test{Path: "a_test.go", Name: name}, "{pattern}", "go test -run {pattern}")
		job.Files = map[string]string{"a_test.go": "func TestA(t *T) {}\nfunc TestB(t *T) {}\n"}
		got, err := expand(job, ".")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestACommandRunsInTheFixturesProject(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, fstest.MapFS{"web/run.config.js": {}, "web/a/package.json": {}, "api/package.json": {}}))
	for file, want := range map[string][2]string{
		"web/a/x.js": {"web", "a/x.js"}, "api/src/x.js": {"api", "src/x.js"}, "lib/x.js": {".", "lib/x.js"},
	} {
		job := jobOf(proof.Test{Path: file}, "{file}")
		job.Recipe.Project = []string{"run.config.*", "package.json"}
		command, err := expand(job, projectOf(root, job))
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{projectOf(root, job), command[0]})
	}
}

func TestPythonFindsTheTreeFromAnyDirectory(t *testing.T) {
	dir, list := t.TempDir(), string(filepath.ListSeparator)
	assert.Equal(t, []string{"env", "A=b", "PYTHONPATH=" + filepath.Join(dir, "src") + list + dir, "run", "PYTHONPATH=."},
		withAbsolutePythonPath([]string{"env", "A=b", "PYTHONPATH=src" + list + dir, "run", "PYTHONPATH=."}, dir))
	inContainer := []string{"docker", "PYTHONPATH=src"}
	assert.Equal(t, inContainer, withAbsolutePythonPath(inContainer, dir))
}
