package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// TestProofWithGo is separate from the other scripts because it shares this build's cache:
// with an empty one, it would compile the standard library first.
func TestProofWithGo(t *testing.T) {
	cache, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Files:               []string{"testdata/gate_prove_go.txtar", "testdata/gate_prove_go_constant.txtar"},
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			return isolate(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "commit": commit},
	})
}
