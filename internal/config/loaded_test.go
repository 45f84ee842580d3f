package config

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/findings/change"
)

type project map[string]string

// with adds the files that every project here has, and that its checks exist to test.
func (p project) with(empty string) project {
	const tested = "app.py main.c src/lib.js backend/app.py install.sh pay.sh pay_test.sh tests/test_a.py tests/a.sh README.md requirements.txt VERSION go.mod"
	for file := range strings.FieldsSeq(tested + " " + empty) {
		p[file] += ""
	}
	return p
}

func (p project) tree() change.Tree {
	files := fstest.MapFS{}
	for path, text := range p {
		files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return change.FS(files)
}

func checkOf(command string) Config {
	return Config{Checks: map[string]Check{"test": {Command: strings.Fields(command)}}}
}

func TestWhatACheckLoads(t *testing.T) {
	for name, c := range map[string]struct {
		command string
		files   project
		loaded  string
	}{
		"sourced in turn": {"./ci/test.sh", project{"ci/test.sh": "source ci/lib.sh\r\n", "ci/lib.sh": "if . tools/more; then :; fi"}, "ci/lib.sh ci/test.sh tools/more"},
		"by its own directory": {
			"sh ci/test.sh", project{"ci/test.sh": `. "$(cd "$(dirname "$0")" && pwd)/../a.sh"; . "${TOOLS}/b.sh"; cat "$HERE"/limits.txt`},
			"a.sh ci/limits.txt ci/test.sh tools/b.sh",
		},
		"through a variable": {"./t.sh", project{"t.sh": "PY=python3\nCHECK=\"tools/cover.py\"\n$PY \"$CHECK\" app.py"}, "t.sh tools/cover.py"},
		"by a glob":          {"./t.sh", project{"t.sh": "for f in checks/*.sh; do . $f; done\nfor t in tests/*.sh; do sh $t; done"}, "checks/a.sh t.sh"},
		"named as tests":     {"./ci/unit-test.sh", project{"ci/unit-test.sh": ". ci/test_utils.sh"}, "ci/test_utils.sh ci/unit-test.sh"},
		"after cd":           {"./t.sh", project{"t.sh": "cd web && ./verify", "web/verify": "#!/bin/sh"}, "t.sh web/verify"},
		"settings":           {"ruff check --config=ci/lint.toml app.py", project{"ci/lint.toml": `extend = "../base.toml"`}, "base.toml ci/lint.toml"},
		"settings in code":   {"eslint --config strict.js -c a.config.js src/lib.js", project{}, "a.config.js strict.js"},
		"modules":            {"python3 ci/run.py", project{"ci/run.py": "import app, limits\nfrom parts.cover import *\n", "ci/deploy.py": ""}, "ci/limits.py ci/parts/cover.py ci/run.py"},
		"a program's child":  {"python3 run.py", project{"run.py": "import app\nFILES = [\n'app.py'\n]\nrun([sys.executable,\n 'tools/x.py'])"}, "run.py tools/x.py"},
		"what is checked": {"./backend/test.sh", project{"pay_test.sh": ". ./pay.sh", "backend/test.sh": `# see ./install.sh
			pip install -r requirements.txt; mypy --strict app.py; pytest -q tests/test_a.py; python tests/test_a.py; sh pay_test.sh
			gcc -c main.c; shellcheck install.sh; markdownlint README.md; cat VERSION go.mod; ruff check . app.py`}, "backend/test.sh"},
		"make": {"make test", project{"Makefile": "-include mk/*.mk rules.mk\nSRC = main.c \\\n app.py\n.PHONY: run test\nrun:\n\tpython app.py\n" +
			"test: lint $(SRC)\n\t@uv run pytest\n\t$(MAKE) -C web\nrelease:\n\t./install.sh\n",
			"mk/test.mk": "lint:\n\t$(PYTHON) tools/lint.py $(SRC)\n", "web/Makefile": "all:\n\t./a.sh\nserve:\n\t./serve.sh\n", "web/serve.sh": ""},
			"Makefile mk/test.mk rules.mk tools/lint.py web/Makefile web/a.sh"},
		"make's conditionals": {"make test", project{"Makefile": "test:\nifdef CI\n\t./a.sh\nendif\nrelease:\nifeq ($(OS),a:b)\n\t./install.sh\nelse\n" +
			"\tsh install.sh\nendif\nifdef CI\n  X = 1\n  include b.mk\nendif\n"}, "Makefile a.sh b.mk"},
		"make's variables": {"make", project{"Makefile": "SETUP = install.sh\nSPEC ?= api.yaml\nLINT := lint -c a.toml\nB = b.toml\nC = c.toml\nexport C\n" +
			"D := $(shell sh d.sh)\nE = x\nifdef CI\nE = e.sh\nendif\ntest:\n\t$(LINT) && $(E)\ndeploy:\n\t$(SETUP) -f $(SPEC)\ninclude b.mk\n",
			"b.mk": "test:\n\tlint --config=$(B)\n", "api.yaml": ""}, "Makefile a.toml b.mk b.toml c.toml d.sh e.sh"},
		"syntax checks": {"./t.sh", project{"t.sh": "shellcheck -x install.sh; bash -n pay.sh; node --check src/lib.js"}, "t.sh"},
		"the product is started": {"./t.sh", project{"t.sh": "node src/server.js &\npython -m shop.cli; go run ./cmd/shop; python -m pytest",
			"src/server.js": "require('./lib')", "shop/cli.py": "from . import db", "shop/db.py": "", "shop/__init__.py": "", "cmd/shop/db.go": ""},
			"cmd/shop/main.go shop/cli.py src/server.js t.sh"},
		"a module of Python": {"python -m tools.cover", project{"tools/cover/__main__.py": "from . import limits", "tools/cover/__init__.py": ""},
			"tools/cover/__main__.py tools/cover/limits.py"},
		"a package of Go": {"go run -race ./ci/check ./shop", project{"ci/check/a_test.go": "", "shop/main.go": ""}, "ci/check/a.go ci/check/rules/b.go"},
		"an import path":  {"go run example.com/shop/ci/check ./shop", project{"go.mod": "module example.com/shop\n", "shop/main.go": ""}, "ci/check/a.go"},
		"a tool of Go": {"go tool check ./shop", project{"go.mod": "// a module\nmodule example.com/shop\ntool (\n\texample.com/shop/ci/check\n)\n",
			"shop/main.go": ""}, "ci/check/a.go"},
		"tools from elsewhere": {"./t.sh", project{"t.sh": "go tool vet ./shop; go run example.com/other/ci/check@v1; go tool cover -func=c.out",
			"go.mod": "module example.com/shop\n", "ci/check/a.go": "", "shop/main.go": ""}, "t.sh"},
		"files of Go": {"go run cmd/cover/a.go cmd/cover/b.go", project{}, "cmd/cover/a.go cmd/cover/b.go"},
		"Go's root":   {"go run . selftest", project{"shop.go": "", "db/db.go": ""}, "main.go"},
		"set-up files": {"npx jest", project{
			"jest.config.js":       `module.exports = {setupFiles: ["<rootDir>/a.js",` + "\n" + `'./b'], globalSetup: require.resolve("./c.js"), collectCoverageFrom: ["src/lib.js"]}`,
			"web/vitest.config.ts": "export default {test: {setupFiles: './src/test-setup.ts'}, alias: {a: '../src/lib.js'}}\n// setupFiles: '../src/lib.js'",
			".mocharc.yml":         "require:\n  - ts-node/register\n  - d.js\nspec: src/lib.js\n",
			"package.json":         `{"exports": {"require": "./src/lib.js"}, "jest": {"testEnvironment": "./e.js"}}`,
		}, "a.js b.ts c.js d.js e.js web/src/test-setup.ts"},
		"just":                    {"just check", project{"justfile": "run:\n  python app.py\ncheck mode='fast': lint\nlint:\n  ./a.sh\n"}, "a.sh justfile"},
		"task":                    {"task test", project{"Taskfile.yml": "tasks:\n  run:\n    cmd: python app.py\n  test:\n    cmds:\n      - ./a.sh\n    sources:\n      - app.py\n"}, "Taskfile.yml a.sh"},
		"pre-commit":              {"pre-commit run -a", project{".pre-commit-config.yaml": "fail_fast: true\nrepos:\n- repo: local\n  hooks:\n  - entry: tools/a.sh\n"}, ".pre-commit-config.yaml tools/a.sh"},
		"npm with a note":         {"npm test", project{"package.json": `{"scripts": {"//": ["a note"], "test": "./a.sh"}}`}, "a.sh"},
		"npm with a repeated key": {"npm test", project{"package.json": `{"name": "a", "name": "b", "scripts": {"test": "./a.sh"}}`}, "a.sh"},
		"npm": {"npm test", project{"package.json": `{"main": "src/lib.js",
			"scripts": {"start": "node src/lib.js", "pretest": "./a.sh", "test": "npm run unit:fast", "unit:fast": "node ci/run.js"}}`,
			"ci/run.js": "require('./cover'); require('../src/lib')"}, "a.sh ci/cover.js ci/run.js"},
	} {
		files := c.files.with(c.loaded)
		loaded, err := checkOf(c.command).Loaded(files.tree(), files.tree(), slices.Sorted(maps.Keys(files)))
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(c.loaded), loaded, name)
	}
}

func TestANewFileThatACheckWritesIsNotLoaded(t *testing.T) {
	base := project{"ci/t.sh": "pytest --junitxml=out/a.xml --report-rules old.toml -c new.ini > ci/b.txt", "old.toml": "a"}
	changed := []string{"ci/b.txt", "new.ini", "old.toml", "out/a.xml"}
	loaded, err := checkOf("sh ci/t.sh").Loaded(base.tree(), maps.Clone(base).with(strings.Join(changed, " ")).tree(), changed)
	require.NoError(t, err)
	assert.Equal(t, []string{"new.ini", "old.toml"}, loaded)
}

func TestWhatAModelLoads(t *testing.T) {
	for name, c := range map[string]struct{ script, code, loaded string }{
		"a prompt":              {"ask.sh", `llm -s "$(cat prompts/role.md)"`, "prompts/role.md"},
		"one that is computed":  {"ci/ask.sh", `cat "$(dirname "$0")/texts/$1.md" - | llm`, "ci/texts/security.md"},
		"one that is joined":    {"ci/ask.py", `ask(here.parent / "prompts" / "role.md", "Follow all of the rules")`, "prompts/role.md"},
		"all of a directory":    {"ci/ask.js", `readdirSync(join(root, "rules"))`, "rules/go.txt"},
		"a module from outside": {"ci/ask.py", "from common.llm import ask\napp = ask()", "common/llm.py"},
	} {
		files := project{c.script: c.code, "prompts/role.md": "Read README.md."}.with("ci/texts/security.md rules/go.txt common/llm.py docs/guide.md")
		settings := Config{Reviewers: map[string]Reviewer{"a": {Launch: Launch{Command: []string{"sh", c.script, "security"}}}}}
		changed := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(file string) bool { return file == c.script })
		loaded, err := settings.Loaded(files.tree(), files.tree(), changed)
		require.NoError(t, err)
		assert.Equal(t, []string{c.loaded}, loaded, name)
	}
}

func TestAPackageIsLoadedOnlyForTheScriptsThatRun(t *testing.T) {
	base := project{"package.json": `{"version": "1", "scripts": {"verify": "jest", "start": "node ."}}`}
	for head, isLoaded := range map[string]bool{
		`{"version": "2", "scripts": {"verify": "jest", "start": "node src"}}`: false,
		`{"version": "1", "scripts": {"verify": "true", "start": "node ."}}`:   true,
	} {
		loaded, err := checkOf("npm run verify").Loaded(base.tree(), project{"package.json": head}.tree(), []string{"package.json"})
		require.NoError(t, err)
		assert.Equal(t, isLoaded, len(loaded) > 0, head)
	}
}
