//go:build unix

package forge

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/ci"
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

// written returns all of gavel's texts on the pull request, with what the summary hides.
func (s *scene) written() string {
	page, memory, err := s.open().readOwn(s.Context())
	require.NoError(s, err)
	text, err := json.Marshal([]any{page.Summary(), memory, s.threads()})
	require.NoError(s, err)
	return string(text)
}

// tellsSecret is a stand-in reply, written by a model.
const tellsSecret = `{"findings": [` + injection + `,
	{"severity": "BLOCKER", "file": "login.py", "line": 1, "title": "It logs in with orchid9912", "fix": "Load orchid9912."}]}`

var usesSecret = gittest.Files{"login.py": "login(app, 'orchid9912')\n"}

func TestAPostLeavesNoSecretThatItsRunLearnt(t *testing.T) {
	everywhere(t, func(s *scene) {
		s.commit(usesSecret)
		first := s.record(tellsSecret, "")
		require.NoError(s, s.post(first))
		before := s.threads()
		s.commit(later)
		require.NoError(s, s.post(s.record(tellsSecret, first)))
		require.ElementsMatch(s, before, s.threads(), "the same words need no edit")
		require.Contains(s, s.written(), "orchid9912")

		s.commit(gittest.Files{"shop.yaml": "password: orchid9912\n"})
		require.NoError(s, s.post(s.record(tellsSecret, first)))
		assert.NotContains(s, s.written(), "orchid9912")
		assert.Contains(s, fmt.Sprint(s.threads()), "It logs in with REDACTED")
	})
}

func TestABlockerThatAPostCarriesLosesItsWordsAndStaysOpen(t *testing.T) {
	onHubs(t, nil, func(s *scene, _ *hub) {
		s.commit(usesSecret)
		s.blocks(tellsSecret)
		s.commit(gittest.Files{"shop.yaml": "password: orchid9912\n"})
		require.NoError(s, s.post(s.record("", "")))
		assert.NotContains(s, s.written(), "orchid9912")
		assert.Len(s, s.isNotProven(coordinator.NotReportedAgain).Gaps, 2)
		s.blocks(bad)
		s.repo.Commit(orders("q := bound(id)"))
		s.commit(gittest.Files{"login.py": "login(app, load())\n"})
		s.allows(clean)
	})
}

func TestAPostLeavesNoSecretThatItsRunHadNothingToMaskIn(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), gittest.Files{".gitignore": ".env\n"})
	s.commit(usesSecret)
	require.NoError(t, s.post(s.record(tellsSecret, "")))
	s.commit(gittest.Files{"login.py": "login(app, load())\n", ".env": "PASSWORD=orchid9912\n"})
	require.NoError(t, s.post(s.record(bad, "")))
	assert.NotContains(t, s.written(), "orchid9912")
}

func TestAnOlderRunThatIsPostedLateBringsNoSecretBack(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.commit(usesSecret)
	old := s.record(tellsSecret, "")
	s.commit(gittest.Files{"shop.yaml": "password: orchid9912\n"})
	s.allows(clean)
	require.NoError(t, s.post(old))
	assert.NotContains(t, s.written(), "orchid9912")
	s.isNotProven(coordinator.NotReportedAgain)
}

func TestASecretInADismissalsReasonStaysMasked(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.commit(gittest.Files{"shop.yaml": "password: orchid9912\n"})
	first := s.blocks(bad)
	s.say("maintainer", "/gavel dismiss "+first.Change.ID+" "+first.Kept[0].ID+" Only orchid9912 gets there.")
	s.allows(bad)
	s.startAgain(orders(unsafeQuery))
	s.forcePush("Other.\n")
	s.allows(bad)
	assert.Contains(t, s.page().Summary().Body, "Only REDACTED")
}

func TestAJobThatEndsLateBringsNoSecretBack(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.commit(usesSecret)
	s.overtaken(tellsSecret, func() {
		s.commit(gittest.Files{"shop.yaml": "password: orchid9912\n"})
		s.allows(clean)
	})
	assert.NotContains(t, s.written(), "orchid9912")
	s.isNotProven(coordinator.NotReportedAgain)
}

func TestAPostKeepsOnlyTheDismissalsWhoseWordsItsRunHas(t *testing.T) {
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.commit(usesSecret)
	first := s.blocks(tellsSecret)
	for _, g := range first.Kept {
		s.say("maintainer", fmt.Sprintf("/gavel dismiss %s %s Only tests use orchid9912.", first.Change.ID, g.ID))
	}
	s.allows(tellsSecret)
	s.commit(gittest.Files{"shop.yaml": "password: orchid9912\n"})
	require.NoError(t, s.post(s.record(bad, "")))
	assert.NotContains(t, s.written(), "orchid9912")
	s.allows(bad)
	assert.NotContains(t, s.written(), "orchid9912")
	s.blocks(tellsSecret)
}

func TestBlockersWithoutWordsAreDismissedOneByOne(t *testing.T) {
	// These replies are stand-ins, written by a model.
	const other = `{"findings": [{"severity": "BLOCKER", "title": "The migration cannot be undone"}, `
	s := newScene(t, newHub(t, ci.GitHub), nil)
	s.overtaken(strings.Replace(placeless, `{"findings": [`, other, 1), func() {})
	s.commit(later)
	require.NoError(t, s.post(s.record("", "")))
	for _, open := range []int{2, 1} {
		d := s.isNotProven(coordinator.NotReportedAgain)
		require.Len(t, d.Gaps, open)
		s.say("maintainer", fmt.Sprintf("/gavel dismiss %s %s It is wrong.", d.Change.ID, d.Gaps[0].Subject))
	}
	s.allows(clean)
}
