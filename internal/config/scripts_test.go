package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestScriptsOf(t *testing.T) {
	for _, c := range []struct{ command, want []string }{
		{[]string{"./scripts/lint.sh", "main.go"}, []string{"scripts/lint.sh"}},
		{[]string{"/bin/sh", "-e", "test.sh"}, []string{"test.sh"}},
		{[]string{"sh", "-c", "make build && CI=1 python3 'ci/run.py' app.py; ./done"}, []string{"GNUmakefile", "makefile", "Makefile", "ci/run.py", "done"}},
		{[]string{"python3", "-m", "pytest", "tests/test_a.py"}, nil},
		{[]string{"timeout", "5m", "nice", "-n", "10", "./test.sh", "app.py"}, []string{"test.sh"}},
		{[]string{"/usr/bin/python3.12", "ci/run.py"}, []string{"ci/run.py"}},
		{[]string{"bun", "review.ts"}, []string{"review.ts"}},
		{[]string{"uv", "run", "--frozen", "ci/check.py", "app.py"}, []string{"ci/check.py"}},
		{[]string{"deno", "run", "-A", "review.ts"}, []string{"review.ts"}},
		{[]string{"uv", "run", "pytest", "tests/test_a.py"}, nil},
		{[]string{"vitest", "run", "a.test.ts"}, nil},
		{[]string{"pytest", "-k", "timeout", "tests/test_a.py"}, nil},
		{[]string{"go", "test", "./..."}, nil},
		{[]string{"../elsewhere.sh"}, nil},
	} {
		assert.Equal(t, c.want, inTree(ScriptsOf(c.command)), c.command)
	}
}

func TestATaskRunnersFileIsAScript(t *testing.T) {
	assert.Contains(t, inTree(ScriptsOf([]string{"sh", "-c", "CI=1 make test"})), "Makefile")
	assert.Empty(t, inTree(ScriptsOf([]string{"pytest", "make"})))
}
