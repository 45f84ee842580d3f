//go:build unix

package forge

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/posting"
)

func TestAScannerThatKnewASecretMustFinish(t *testing.T) {
	const leak = `[{"RuleID": "login", "Secret": "tulip", "File": "login.py", "StartLine": 1}]`
	base := gittest.Files{"reply.txt": clean, ".gavel.yaml": `reviewers:
  a: {command: [sh, -c, "cat >>.git/packets; cat reply.txt"]}
  gitleaks: {kind: analyzer, command: [cat, .git/report]}`}
	onHubs(t, base, func(s *scene, _ *hub) {
		report := s.repo.Path(".git/report")
		s.run(s.running(), coordinator.NotProven, posting.Failure) // one that knows nothing may fail

		s.commit(gittest.Files{"login.py": "login(app, 'tulip')\n"})
		require.NoError(s, os.WriteFile(report, []byte(leak), 0o600))
		s.run(s.running(), coordinator.Block, posting.Failure)

		s.commit(gittest.Files{"login.py": "login(app, 'tulip', tries=3)\n"})
		require.NoError(s, os.Remove(report))
		for range 2 {
			_, err := s.open().Review(s.Context(), s.running())
			require.ErrorContains(s, err, "gitleaks reported a secret in the last round")
			s.shows("no verdict", posting.Failure)
		}
		require.ErrorContains(s, s.post(s.record(clean, "")), "gitleaks reported a secret in the last round")
		packets, err := os.ReadFile(s.repo.Path(".git/packets"))
		require.NoError(s, err)
		assert.NotContains(s, string(packets), "tulip")

		s.commit(gittest.Files{"login.py": "login(app, load())\n"})
		require.NoError(s, os.WriteFile(report, []byte("[]"), 0o600))
		s.run(s.running(), coordinator.Allow, posting.Success)
		require.NoError(s, os.Remove(report))
		s.run(s.running(), coordinator.NotProven, posting.Failure)
	})
}
