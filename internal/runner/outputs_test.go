package runner

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/config"
)

func TestWhatIsTheRunsOwnOutput(t *testing.T) {
	const before, during, after = -time.Hour, time.Second, time.Hour
	settings := config.Config{Checks: map[string]config.Check{
		"tests": {Command: []string{"sh", "-c", "gen > api.go; run --config=lint.json --stats=./stats.csv tests | tee notes.txt"}},
	}}
	start, contents := time.Unix(1_800_000_000, 0), map[string]string{"bin/app": "\x7fELF\x02\x01", "bin/deploy": "#!/bin/sh"}
	for name, c := range map[string]struct {
		file            string
		writtenAt       time.Duration
		isNew, isOutput bool
	}{
		"a report":                      {"sub/junit.xml", during, true, true},
		"a report, written anew":        {"report.json", during, false, true},
		"after the checks had ended":    {"report.json", after, true, false},
		"moved in from elsewhere":       {"report.json", before, true, false},
		"a template":                    {"templates/report.html", during, true, false},
		"a fixture":                     {"tests/expected/a.out", during, true, false},
		"an unknown language":           {"deploy.conf", during, true, false},
		"an image":                      {"logo.svg", during, true, false},
		"a cache, at any time":          {"sub/__pycache__/a.pyc", after, false, true},
		"named, and created":            {"stats.csv", during, true, true},
		"named, and only read":          {"lint.json", during, false, false},
		"named, and written anew":       {"notes.txt", during, false, true},
		"a program that was built":      {"bin/app", during, true, true},
		"a program from elsewhere":      {"bin/app", before, true, false},
		"a script":                      {"bin/deploy", during, true, false},
		"what cargo marks its own with": {"target/CACHEDIR.TAG", during, true, true},
		"generated code":                {"api.go", during, true, false},
	} {
		root := t.TempDir()
		path := filepath.Join(root, c.file)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(contents[c.file]), 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, start.Add(c.writtenAt)))
		isOutput := outputTest(&settings, root, &toolTime{first: start, last: start.Add(time.Minute)})
		assert.Equal(t, c.isOutput, isOutput(c.file, c.isNew), name)
	}
}
