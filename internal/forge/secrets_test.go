//go:build unix

package forge

import (
	"os"
	"testing"

	"github.com/go-json-experiment/json"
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

func TestASecretThatIsLearntLaterLeavesTheCommentsOnLines(t *testing.T) {
	for secret, asWritten := range map[string]string{"orchid*9912_": "orchid*9912_", "tulip": "'tulip'"} {
		// These replies are stand-ins, written by a model.
		tells := `{"severity": "MAJOR", "file": "login.py", "line": 1, "title": "It logs in with ` + asWritten + `"}`
		everywhere(t, func(s *scene) {
			s.commit(gittest.Files{"login.py": "login(app, '" + secret + "')\n"})
			s.blocks(`{"findings": [` + tells + `, ` + injection + `]}`)
			bodies := func() (all string) {
				for _, thread := range s.threads() {
					all += thread.Body
				}
				return all
			}
			require.Contains(s, bodies(), secret[:5])

			s.commit(gittest.Files{"shop.yaml": "password: " + secret + "\n"})
			s.blocks(bad)
			_, memory, err := s.open().readOwn(s.Context())
			require.NoError(s, err)
			remembered, err := json.Marshal(memory)
			require.NoError(s, err)
			assert.NotContains(s, bodies()+string(remembered), secret[:5])
			assert.Contains(s, bodies(), "SQL injection in Find")
		})
	}
}
