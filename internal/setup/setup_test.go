package setup

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/config"
)

func newProject(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir = t.TempDir()
	require.NoError(t, os.CopyFS(dir, tree))
	return dir
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

func parse(t *testing.T, text string) (settings config.Config, names []string) {
	t.Helper()
	settings, err := config.Parse(coordinator.ConfigFile, text)
	require.NoError(t, err, text)
	return settings, slices.Concat(slices.Sorted(maps.Keys(settings.Reviewers)), slices.Sorted(maps.Keys(settings.Checks)))
}

func TestThePageShowsEveryRecipe(t *testing.T) {
	page := readFile(t, "../../docs/recipes.md")
	assert.Contains(t, page, "```yaml\n"+configuration(recipes)+"```")
	assert.Contains(t, page, "```yaml\nregistry:\n"+proveKey(proveRecipes)+"```")
	assert.Contains(t, page, gettextCatalogs.settings)
	var rows []string
	for _, row := range regexp.MustCompile(`(?m)^\| ([^|]+) \| \d`).FindAllStringSubmatch(page, -1) {
		rows = append(rows, row[1])
	}
	assert.Equal(t, toolsOf(recipes), strings.Join(rows, ", "))
}

func TestEveryAnalyzerIsQuietOnOldFindings(t *testing.T) {
	settings, names := parse(t, configuration(recipes))
	assert.Len(t, names, len(recipes))
	for name, reviewer := range settings.Reviewers {
		assert.Equal(t, config.Analyzer, reviewer.Kind, name)
		assert.EqualValues(t, "changed-lines", reviewer.Scope, name)
	}
}

func TestRecipesAreOfferedForWhatIsFound(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"":                      {"README.md": "pytest", "package.json": `{"devDependencies": {"jest-dom": "1"}}`},
		"golangci-lint go-test": {"go.mod": "", ".golangci.yml": ""},
		"gotestsum":             {"go.mod": "tool gotest.tools/gotestsum"},
		"ruff pytest":           {"pyproject.toml": "\uFEFF[tool.ruff.lint]\r\n", "requirements-dev.txt": "pytest==9\n"},
		"eslint jest vitest":    {"eslint.config.mjs": "", "vitest.config.ts": "", "package.json": `{"jest": {}}`},
		"go-modules":            {"go.mod": "", "tools/lint/go.mod": ""},
		"gitleaks nextest":      {preCommit: "- id: gitleaks", ".config/nextest.toml": ""},
	} {
		dir := newProject(t, files)
		_, err := Init(dir, Options{})
		require.NoError(t, err)
		text := readFile(t, dir, coordinator.ConfigFile)
		_, active := parse(t, text)
		assert.Empty(t, active, "nothing runs until the user says so")

		_, offered := parse(t, regexp.MustCompile(`(?m)^# (  |reviewers:|checks:)`).ReplaceAllString(text, "$1"))
		offered = slices.DeleteFunc(offered, func(name string) bool { return name == "tests" || slices.Contains(agentNames(), name) })
		assert.ElementsMatch(t, strings.Fields(want), offered)
	}
}

func TestARecipeIsWrittenToProveEachLanguage(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"":             {"README.md": "pytest"},
		"pytest, jest": {"api/pytest.ini": "", "apps/web/jest.config.js": "", "node_modules/a/Cargo.toml": ""},
		"node, go":     {"svc/pay/go.mod": "", "package.json": `{"scripts": {"test": "node --test"}}`},
		"vitest":       {"package.json": `{"devDependencies": {"vitest": "4", "jest": "30"}}`},
		"mocha, cargo": {".mocharc.yml": "", "core/Cargo.toml": ""},
		"pytest":       {"tests/test_fee.py": "", "shop/locale/es/LC_MESSAGES/shop.po": ""},
		"pytest find":  {"tests/test_fee.py": "", "shop/locale/es/LC_MESSAGES/shop.po": "", ".gitignore": "*.mo\n"},
	} {
		dir := newProject(t, files)
		_, err := Init(dir, Options{})
		require.NoError(t, err)
		settings, _ := parse(t, readFile(t, dir, coordinator.ConfigFile))
		var got []string
		for _, r := range settings.Registry.Prove {
			runner := regexp.MustCompile(`\b(go|node|vitest|jest|mocha|cargo|pytest)\b`).FindString(strings.Join(r.Command, " "))
			got = append(got, strings.TrimSpace(runner+" "+cmp.Or(r.Setup...)))
		}
		assert.Equal(t, want, strings.Join(got, ", "))
	}
}

func TestMochasRecipeTakesWhatTheTestScriptLoads(t *testing.T) {
	dir := newProject(t, map[string]string{"package.json": `{"devDependencies": {"mocha": "9"},
"scripts": {"pretest": "npm run build && npm run lint", "test": "nyc mocha --require @babel/register --reporter dot -r=./a.js && x -r y"}}`})
	_, err := Init(dir, Options{})
	require.NoError(t, err)
	settings, _ := parse(t, readFile(t, dir, coordinator.ConfigFile))
	assert.Contains(t, strings.Join(settings.Registry.Prove[0].Command, " "), "mocha --require @babel/register -r ./a.js {file} ")
	assert.Equal(t, []string{"npm", "run", "build"}, settings.Registry.Prove[0].Setup)
}

func TestAConfigurationInUseIsOfferedOnlyWhatItLacks(t *testing.T) {
	const own = "checks:\n  unit: {command: [go, test, -json, ./...]}\n"
	dir := newProject(t, map[string]string{coordinator.ConfigFile: own, "go.mod": "", "ruff.toml": ""})
	result, err := Init(dir, Options{})
	require.NoError(t, err)
	assert.Equal(t, own, readFile(t, dir, coordinator.ConfigFile))
	_, offer, _ := strings.Cut(result.Next[0], "\n")
	_, names := parse(t, offer)
	assert.Equal(t, []string{"ruff"}, names)
}

func TestASecondRunWritesNothing(t *testing.T) {
	for _, o := range []Options{{}, {Claude: true, CI: ci.GitHub}, {CI: ci.GitLab}, {CI: ci.Gitea}} {
		dir := newProject(t, map[string]string{"go.mod": "", ".gitleaksignore": ""})
		first, err := Init(dir, o)
		require.NoError(t, err)
		second, err := Init(dir, o)
		require.NoError(t, err)
		assert.Empty(t, second.Created)
		assert.ElementsMatch(t, first.Created, second.Kept)
		assert.Subset(t, first.Next, second.Next)
	}
}

func TestARefusalWritesNothing(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"a bad configuration":    {coordinator.ConfigFile: "reviewerz: {}"},
		"a file for a directory": {".gavel": ""},
	} {
		dir := newProject(t, files)
		_, err := Init(dir, Options{})
		require.ErrorContains(t, err, "Nothing was written", name)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Len(t, left, len(files), name)
	}
}

func TestTheManualAndInitGiveClaudeOneCommand(t *testing.T) {
	settings, _ := parse(t, rosterText)
	assert.Contains(t, readFile(t, "../../docs/getting-started.md"), settings.Reviewers["security"].Command[2])
}
