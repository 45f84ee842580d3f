package trial

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/inputs"
)

// withFix returns a trial of one fix, in a checkout that has since gained some files.
func withFix(t *testing.T, later tree) (*Trial, gittest.Repo) {
	t.Helper()
	repo := gittest.New(t, tree{"fee.py": "bad\n", "lint.toml": "", "CHANGELOG.md": "", ".gitignore": "bin\n"})
	commit(repo, tree{"fee.py": "good\n"}, "fix: the fee")
	repo.Write(later)
	trial, err := plan(t, repo)
	require.NoError(t, err)
	return trial, repo
}

func TestWhichFilesArePartOfAnArm(t *testing.T) {
	for reviewer, c := range map[string]struct{ own, others tree }{
		"command: [./ask.sh]": {
			own: tree{
				"ask.sh":   ". ./.env # see notes.md\nreply=$(llm -f role.txt fee.py CHANGELOG.md)\nLOG=errors.log KEY=$(cat api-key.txt)\npython3 -V",
				"role.txt": "", "bin/llm": "\x00", ".env": "",
			},
			others: tree{"notes.md": "", "fee.py": "", "CHANGELOG.md": "", "errors.log": "", "api-key.txt": "key", "bin/python3": ""},
		},
		"command: [uv, run, ci/go.sh]": {
			own: tree{
				"ci/go.sh": `PYTHONPATH=shared python3 "$(dirname "$0")/ask.py"`, "ci/task.j2": "", "ci/lib/model.py": "", "shared/client.py": "",
				"ci/ask.py": "import json, client\nfrom lib import (\n  model,\n)\nopen(here / 'task.j2')",
			},
			others: tree{"ci/unrelated.py": "", "ci/lib/other.py": "", "app/json.py": "", "app/client.py": ""},
		},
		"command: [uv, run, review]": {
			own:    tree{"src/acme/__init__.py": "", "src/acme/cli.py": "import json\nfrom .ask import go", "src/acme/ask.py": ""},
			others: tree{"pyproject.toml": "[project.scripts]\nreview = \"acme.cli:main\"\nshop = \"acme.shop:main\"", "src/acme/shop.py": "", "src/acme/json.py": ""},
		},
		"command: [retry, ci/ask.sh]":          {own: tree{"ci/ask.sh": "cat role.md", "role.md": ""}},
		"command: [python3, -m, tools.review]": {own: tree{"tools/review/__main__.py": ""}, others: tree{"tools/release.py": ""}},
		"command: [npm, run, review]": {
			own: tree{
				"package.json": `{"scripts": {"review": "tsx ci/ask.ts", "start": "node app.js"}}`,
				"ci/ask.ts":    `import { a } from "../lib/a.js"; import fs from "fs"`, "lib/a.ts": `require("./b")`, "lib/b/index.js": "",
			},
			others: tree{"app.js": "", "lib/fs.ts": ""},
		},
		"command: [tsx, ci/ask.ts]":  {own: tree{"ci/ask.ts": `import { a } from "@/lib/a"`, "src/lib/a.ts": ""}, others: tree{"src/lib/b.ts": ""}},
		"command: [perl, ci/ask.pl]": {own: tree{"ci/ask.pl": "use lib 'lib';\nuse My::Ask;", "lib/My/Ask.pm": ""}, others: tree{"lib/My/Shop.pm": ""}},
		"command: [make, review]": {
			own:    tree{"Makefile": "review:\n\tsh ask.sh\nsite:\n\tcat notes.md\n", "ask.sh": ""},
			others: tree{"notes.md": ""},
		},
		"command: [node, tools/rv]": {own: tree{"tools/rv/package.json": "{}", "tools/rv/src/index.js": ""}, others: tree{"tools/other.js": ""}},
		"command: [make, ask]": {
			own: tree{"Makefile": "ask:\n\tsh ci/ask.sh security\n", "ci/ask.sh": `cat "$(dirname "$0")/$1.md"; git show main:role.md`, "ci/security.md": "", "role.md": ""},
		},
		"command: [go, run, ./ci/ask]": {
			own:    tree{"ci/ask/main.go": "import (\n\"example.com/shop/llm\"\n)\n//go:embed role.md\n", "ci/ask/role.md": "", "llm/llm.go": ""},
			others: tree{"ci/ask/main_test.go": "", "orders/orders.go": ""},
		},
		"kind: analyzer, command: [lint, lint.toml, newer.toml]": {own: tree{"bin/lint": "", "newer.toml": ""}, others: tree{"lint.toml": ""}},
	} {
		t.Run(reviewer, func(t *testing.T) {
			all := maps.Clone(c.own)
			maps.Copy(all, c.others)
			trial, repo := withFix(t, all)
			git, err := exec.LookPath("git")
			require.NoError(t, err)
			t.Setenv("PATH", filepath.Join(trial.user.Root, "bin")+string(filepath.ListSeparator)+filepath.Dir(git))
			for name := range all {
				require.NoError(t, os.Chmod(filepath.Join(repo.Dir, name), 0o700))
			}
			settings, err := config.Parse("c", "reviewers: {a: {"+reviewer+"}}")
			require.NoError(t, err)
			now := func() inputs.Digests { return trial.filesOf(&Arm{config: settings}).inputs() }
			for name, text := range all {
				before := now()
				require.NoError(t, os.WriteFile(filepath.Join(repo.Dir, name), []byte(text+"\n"), 0o700))
				if _, isOwn := c.own[name]; !isOwn {
					assert.Empty(t, inputs.Edited(before, now()), name)
					continue
				}
				assert.Equal(t, name, inputs.Edited(before, now()))
				trial.MayChange = []string{name}
				excused := now()
				trial.MayChange = nil
				assert.Empty(t, inputs.Edited(before, excused, now()), name)
			}
		})
	}
}

func TestANewKeyMakesNoOtherArm(t *testing.T) {
	trial, repo := withFix(t, nil)
	settings, err := config.Parse("c", "reviewers: {a: {command: [cat, .env]}}")
	require.NoError(t, err)
	with := func(text string) inputs.Digests {
		repo.Write(tree{".env": text})
		return trial.filesOf(&Arm{config: settings}).inputs()
	}
	first := with("export API_KEY=1\nMAX_TOKENS=1\n")
	assert.Empty(t, inputs.Edited(first, with("export API_KEY=22\nMAX_TOKENS=1\n")))
	assert.Equal(t, ".env", inputs.Edited(first, with("export API_KEY=1\nMAX_TOKENS=333\n")))
}

func TestWhichVariablesMakeAnotherArm(t *testing.T) {
	trial, _ := withFix(t, nil)
	settings, err := config.Parse("c", `reviewers: {a: {command: [sh, -c, "llm $EFFORT $API_KEY"]}}`)
	require.NoError(t, err)
	with := func(name, value string) inputs.Digests {
		t.Setenv(name, value)
		return trial.filesOf(&Arm{config: settings}).inputs()
	}
	for name, edited := range map[string]string{"ANTHROPIC_MODEL": "env:ANTHROPIC_MODEL", "EFFORT": "env:EFFORT", "API_KEY": "", "UNNAMED": ""} {
		first := with(name, "a")
		assert.Equal(t, edited, inputs.Edited(first, with(name, "b")), name)
		trial.MayChange = []string{"env:" + name}
		assert.Empty(t, inputs.Edited(first, with(name, "c")), name)
		trial.MayChange = nil
	}
}

func TestAModuleIsLentAndALogIsLentEmpty(t *testing.T) {
	trial, _ := withFix(t, tree{"tools/review.py": "keep('logs/review.jsonl')", "logs/review.jsonl": "An empty order pays"})
	dir := t.TempDir()
	_, err := trial.user.during(trial.fixes[0]).prepareCommand(strings.Fields("python3 -m tools.review"), dir)
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(dir, "tools/review.py"))
	log, err := os.ReadFile(filepath.Join(dir, "logs/review.jsonl"))
	require.NoError(t, err)
	assert.Empty(t, log)
}

func TestTheCodeThatAScriptListsIsNotLent(t *testing.T) {
	trial, _ := withFix(t, tree{"ci/ask.py": "os.walk('shop')\nos.listdir('prompts')", "shop/later.py": "", "prompts/role.md": ""})
	dir := t.TempDir()
	_, err := trial.user.during(trial.fixes[0]).prepareCommand([]string{"python3", "ci/ask.py"}, dir)
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(dir, "prompts/role.md"))
	assert.NoFileExists(t, filepath.Join(dir, "shop/later.py"))
}

func TestAFileBesideTheCheckoutIsBesideTheTask(t *testing.T) {
	trial, repo := withFix(t, nil)
	require.NoError(t, os.WriteFile(filepath.Join(repo.Dir, "../role.md"), []byte("Be strict"), 0o600))
	dir, remove, err := trial.user.during(trial.fixes[0]).newTemporaryDir()
	require.NoError(t, err)
	defer remove()
	require.NoError(t, trial.user.addNeighbours([]string{"cat", "../role.md", "../absent.md"}, dir))
	assert.FileExists(t, filepath.Join(dir, "../role.md"))
	assert.NoFileExists(t, filepath.Join(dir, "../absent.md"))
}
