package setup

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// proveRecipe is an entry of registry.prove that is known to work for one test runner. docs/recipes.md shows them all, and says why.
type proveRecipe struct {
	tool string
	// language is shared by the recipes that would run the same files. Only the first of them that fits is written.
	language string
	settings string
	// signs show that a project uses the runner. Any one is enough.
	signs []sign
	// mayNeed is a setup for the projects that it fits.
	mayNeed setupStep
	// options, if set, returns those that the project's test script in a package.json gives the runner, and that a proof needs too.
	options func(manifest string) []string
}

// setupStep is a setup command, for a project that shows one of its signs and has git ignore what the command makes.
type setupStep struct {
	settings, ignored string
	signs             []sign
}

// gettextCatalogs compiles each translation, which a test reads in its compiled form alone.
var gettextCatalogs = setupStep{
	ignored:  "*.mo",
	signs:    []sign{{files: "locale*/*/LC_MESSAGES/*.po"}, {files: "*/locale*/*/LC_MESSAGES/*.po"}, {files: "*/*/locale*/*/LC_MESSAGES/*.po"}},
	settings: `setup: [find, ., -name, ".?*", -prune, -o, -name, "*.po", -exec, sh, -c, 'msgfmt -o "${1%.po}.mo" "$1"', sh, "{}", ";"]`,
}

// buildBeforeTests is for a project whose tests load what it builds.
var buildBeforeTests = setupStep{signs: []sign{{"package.json", `"pretest": "npm run build`}}, settings: `setup: [npm, run, build]`}

// mochaOptions returns the options that load a module, such as a compiler's hook, or choose the style of the tests.
func mochaOptions(manifest string) (options []string) {
	script := regexp.MustCompile(`"test[\w:]*": *"[^"]*\bmocha ([^"&;|]*)`).FindStringSubmatch(manifest)
	if script == nil {
		return nil
	}
	for _, option := range regexp.MustCompile(`(?:^| )(--require|-r|--import|--loader|--file|--ui|-u)[ =]([\w@./:-]+)`).FindAllStringSubmatch(script[1], -1) {
		options = append(options, option[1], strconv.Quote(option[2]))
	}
	return options
}

const scriptPaths = `paths: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"]` + "\nlink: [node_modules]\n"

var pytestSigns = []sign{
	{files: "pytest.ini"}, {files: "pytest.toml"}, {files: "conftest.py"}, {files: "tests/conftest.py"},
	{"pyproject.toml", "pytest"}, {"setup.cfg", "pytest"}, {"tox.ini", "pytest"}, {"requirements*.txt", "pytest"},
}

var proveRecipes = []proveRecipe{
	{
		tool: "go test", language: "Go", signs: []sign{{files: "go.mod"}, {files: "go.work"}},
		settings: `paths: ["*.go"]
command: [go, test, -C, "{dir}", -json, -count=1, -vet=off, -run, "{pattern}", .]
report: go-test-json`,
	},
	{
		tool: "pytest", language: "Python", mayNeed: gettextCatalogs, signs: append([]sign{{files: "test*/test_*.py"}}, pytestSigns...),
		settings: `paths: ["*.py"]
link: [_version.py]
project: [pytest.ini, pytest.toml, pyproject.toml, setup.cfg, setup.py, tox.ini, "requirements*.txt"]
command: [env, "PYTHONPATH=src:.", python3, -m, pytest, "{file}", --maxfail=0, --junitxml=.gavel/work/proof.xml]
report: junit
report_file: .gavel/work/proof.xml`,
	},
	{
		tool: "vitest", language: "JavaScript", signs: []sign{{files: "vitest.config.*"}, {"package.json", `"vitest"`}},
		settings: scriptPaths + `project: ["vitest.config.*", "vite.config.*", node_modules/vitest]
command: [npx, --no-install, vitest, run, "{file}", --retry=0, --bail=0, --coverage.enabled=false,
  --reporter=junit, --outputFile.junit=.gavel/work/proof.xml]
report: junit
report_file: .gavel/work/proof.xml`,
	},
	{
		tool: "jest", language: "JavaScript", signs: []sign{{files: "jest.config.*"}, {"package.json", `"jest"`}},
		settings: scriptPaths + `project: ["jest.config.*", node_modules/jest]
command: [npx, --no-install, jest, --ci, --json, --coverage=false, --runTestsByPath, "{file}"]
report: jest-json`,
	},
	{
		tool: "mocha", language: "JavaScript", mayNeed: buildBeforeTests, options: mochaOptions,
		signs: []sign{{files: ".mocharc.*"}, {"package.json", `"mocha"`}},
		settings: scriptPaths + `project: [".mocharc.*", node_modules/mocha]
command: [npx, --no-install, mocha, "{file}", --no-bail, --retries=0, --exit,
  --reporter=xunit, --reporter-option=output=.gavel/work/proof.xml]
report: junit
report_file: .gavel/work/proof.xml`,
	},
	{
		tool: "Node's runner", language: "JavaScript", signs: []sign{{"package.json", " --test"}, {"*test.*js", "node:test"}, {"test*/*js", "node:test"}},
		settings: scriptPaths + `project: [package.json]
command: [node, --test, --test-reporter=junit, "{file}"]
report: junit`,
	},
	{
		tool: "cargo", language: "Rust", signs: []sign{{files: "Cargo.toml"}},
		settings: `paths: ["*.rs"]
command: [sh, -c, 'cd "$1" && exec cargo test --no-fail-fast -- "$2" 2>&1', sh, "{dir}", "{test}"]
report: cargo-test`,
	},
}

// notProjects are the directories whose manifests are not the project's own.
var notProjects = []string{"node_modules", "vendor", "third_party", "testdata", "fixtures", "target", "venv", "dist", "build"}

// projectDirs returns the root, and then the directories up to two levels below it.
func (in *installer) projectDirs() []string {
	dirs := []string{"."}
	for i := 0; i < len(dirs) && !strings.Contains(dirs[i], "/"); i++ {
		entries, _ := fs.ReadDir(in.root.FS(), dirs[i]) // what cannot be read shows no runner
		for _, entry := range entries {
			if name := entry.Name(); entry.IsDir() && name[0] != '.' && !slices.Contains(notProjects, name) {
				dirs = append(dirs, path.Join(dirs[i], name))
			}
		}
	}
	return dirs
}

// findProveRecipes returns a recipe for each language whose test runner the project uses. The runner nearest the root is chosen.
func (in *installer) findProveRecipes() (found []proveRecipe) {
	for _, dir := range in.projectDirs() {
		shows := func(s sign) bool { return in.shows(sign{path.Join(dir, s.files), s.text}) }
		for _, r := range proveRecipes {
			isCovered := slices.ContainsFunc(found, func(other proveRecipe) bool { return other.language == r.language })
			if isCovered || !slices.ContainsFunc(r.signs, shows) {
				continue
			}
			if step := r.mayNeed; slices.ContainsFunc(step.signs, shows) && in.mentions(".gitignore", step.ignored) {
				r.settings += "\n" + step.settings
			}
			if r.options != nil {
				manifest, _ := in.read(path.Join(dir, "package.json")) // without one there are no options
				r.settings = strings.Replace(r.settings, `"{file}"`, strings.Join(append(r.options(manifest), `"{file}"`), ", "), 1)
			}
			found = append(found, r)
		}
	}
	return found
}

// proveKey returns the key prove, as it is written inside the section registry, or "" for no recipes.
func proveKey(recipes []proveRecipe) (text string) {
	for _, r := range recipes {
		text += "    # " + r.tool + "\n    - " + strings.ReplaceAll(r.settings, "\n", "\n      ") + "\n"
	}
	if text == "" {
		return ""
	}
	return "  prove:\n" + text
}
