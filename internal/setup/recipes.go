package setup

import (
	"io/fs"
	"slices"
	"strings"
)

// section is a top-level key of the configuration.
type section string

const (
	reviewers section = "reviewers"
	checks    section = "checks"
)

// recipe is a configuration that is known to work for one tool. docs/recipes.md shows them all, and says why.
type recipe struct {
	tool    string
	section section
	// name is its key in the section.
	name string
	// unless names the earlier recipes that do the same job, and are offered instead where they fit too.
	unless []string
	// settings is the YAML under that key.
	settings string
	// needs is what the project must have beside the tool, as a sentence, or "".
	needs string
	// signs show that a project uses the tool. Any one is enough.
	signs []sign
}

// sign is a glob of files, from the project's root, and a text that one of them must hold, or "".
type sign struct{ files, text string }

const preCommit = ".pre-commit-config.yaml"

// eachGoModule starts a command that loops over the modules that have packages, since ./... stops at a nested one.
// It passes over the directories that go does.
const eachGoModule = `command:
  - bash
  - -c
  - |
    status=0
    mods=$(echo go.mod; git -c core.quotePath=off ls-files -co --exclude-standard '*/go.mod' | grep -vE '(^|/)([._]|(testdata|vendor)/)')
    while read -r mod; do
      dir=./${mod%go.mod}
      [ -f "$mod" ] && [[ $(go list -C "$dir" -e ./... 2>&1) != *'matched no packages' ]] || continue`

var recipes = []recipe{
	{
		tool: "golangci-lint", section: reviewers, name: "golangci-lint",
		signs: []sign{{files: ".golangci.*"}, {"Makefile", "golangci-lint"}, {preCommit, "golangci-lint"}},
		settings: `kind: analyzer
` + eachGoModule + `
      (export GOLANGCI_LINT_CACHE="$PWD/.gavel/work/golangci-lint"; cd "$dir" &&
        golangci-lint run --fix=false --show-stats=false --allow-serial-runners --path-mode=abs --issues-exit-code=0 \
          --output.json.path=stdout --output.text.path=stderr --max-issues-per-linter=0 --max-same-issues=0 --uniq-by-line=false) || status=$?
    done <<< "$mods"
    exit $status
severity: {warning: blocker}
baseline: true
scope: changed-lines`,
	},
	{
		tool: "ruff", section: reviewers, name: "ruff",
		signs: []sign{{files: "ruff.toml"}, {files: ".ruff.toml"}, {"pyproject.toml", "[tool.ruff"}, {preCommit, "ruff-pre-commit"}},
		settings: `kind: analyzer
command:
  - sh
  - -c
  - |
    ignored=$(git -c core.quotePath=off ls-files -oi --exclude-standard --directory | grep -v '[][*?{},"]' | sed 's|.*|./&,|' | tr -d '\n')
    exec ruff check --no-fix --no-fix-only --no-respect-gitignore --extend-exclude="$ignored.git" --output-format=sarif
ok_exit: [0, 1]
baseline: true
scope: changed-lines`,
	},
	{
		tool: "ESLint", section: reviewers, name: "eslint",
		signs: []sign{{files: "eslint.config.*"}, {files: ".eslintrc*"}},
		needs: "It needs the package @microsoft/eslint-formatter-sarif.",
		settings: `kind: analyzer
command: [npx, --no-install, eslint, --format=@microsoft/eslint-formatter-sarif, .]
ok_exit: [0, 1]
baseline: true
scope: changed-lines`,
	},
	{
		tool: "gitleaks", section: reviewers, name: "gitleaks",
		signs: []sign{{files: ".gitleaks*"}, {preCommit, "gitleaks"}},
		settings: `kind: analyzer
command:
  - bash
  - -c
  - |
    set -euo pipefail
    copy=$(mktemp -d); trap 'rm -rf "$copy"' EXIT
    { git grep --no-color -lz ''; git ls-files -zo --exclude-standard; } | tar --null -T - -cf - | tar -xf - -C "$copy"
    scan() { gitleaks "$@" --no-banner --no-color --redact --ignore-gitleaks-allow --exit-code=0 --report-format=sarif --report-path=- .; }
    [ -z "${GAVEL_COMMITS-}" ] || scan git --log-opts="--text --no-color --no-textconv --find-renames --remerge-diff --src-prefix=a/ --dst-prefix=b/ $GAVEL_COMMITS"
    cd "$copy"
    scan dir
baseline: true
scope: changed-lines`,
	},
	{
		tool: "pytest", section: checks, name: "pytest",
		signs: pytestSigns,
		settings: `command: [python3, -m, pytest, --junitxml=.gavel/work/pytest.xml]
report_file: .gavel/work/pytest.xml`,
	},
	{
		tool: "vitest", section: checks, name: "vitest",
		signs: []sign{{files: "vitest.config.*"}, {"package.json", `"vitest"`}},
		settings: `command: [npx, --no-install, vitest, run, --allowOnly=false, --reporter=default, --reporter=json, --outputFile.json=.gavel/work/vitest.json]
report_file: .gavel/work/vitest.json`,
	},
	{
		tool: "jest", section: checks, name: "jest",
		signs: []sign{{files: "jest.config.*"}, {"package.json", `"jest"`}},
		settings: `command: [npx, --no-install, jest, --ci, --json]
report: jest-json`,
	},
	{
		tool: "nextest", section: checks, name: "nextest",
		signs: []sign{{files: ".config/nextest.toml"}},
		needs: `It needs junit.path = "junit.xml" under [profile.default] in .config/nextest.toml.`,
		settings: `command: [cargo, nextest, run, --profile=default, --no-fail-fast]
report_file: target/nextest/default/junit.xml`,
	},
	{
		tool: "go test in each module", section: checks, name: "go-modules",
		signs: []sign{{files: "[^._]*/go.mod"}, {files: "[^._]*/[^._]*/go.mod"}, {files: "[^._]*/[^._]*/[^._]*/go.mod"}},
		settings: eachGoModule + `
      go test -C "$dir" -json ./... || status=$?
    done <<< "$mods"
    exit $status
report: go-test-json`,
	},
	{
		tool: "gotestsum", section: checks, name: "gotestsum", unless: []string{"go-modules"},
		signs: []sign{{"go.mod", "gotest.tools/gotestsum"}, {"Makefile", "gotestsum"}},
		settings: `command: [gotestsum, --junitfile=.gavel/work/gotestsum.xml, --, ./...]
report_file: .gavel/work/gotestsum.xml`,
	},
	{
		tool: "go test", section: checks, name: "go-test", unless: []string{"go-modules", "gotestsum"},
		signs: []sign{{files: "go.mod"}},
		settings: `command: [go, test, -json, ./...]
report: go-test-json`,
	},
}

// entry returns the recipe as it is written inside its section.
func (r recipe) entry() string {
	text := "  " + r.name + ":\n"
	if r.needs != "" {
		text += "    # " + r.needs + "\n"
	}
	return text + "    " + strings.ReplaceAll(r.settings, "\n", "\n    ") + "\n"
}

// entries returns the recipes of one section, as they are written inside it.
func entries(offered []recipe, s section) (text string) {
	for _, r := range offered {
		if r.section == s {
			text += r.entry()
		}
	}
	return text
}

// configuration returns the recipes as a whole configuration.
func configuration(offered []recipe) (text string) {
	for _, s := range []section{reviewers, checks} {
		if inside := entries(offered, s); inside != "" {
			text += string(s) + ":\n" + inside
		}
	}
	return text
}

func toolsOf(offered []recipe) string {
	var tools []string
	for _, r := range offered {
		tools = append(tools, r.tool)
	}
	return strings.Join(tools, ", ")
}

// findRecipes returns the recipes for the tools that the project uses.
func (in *installer) findRecipes() (found []recipe) {
	for _, r := range recipes {
		isReplaced := slices.ContainsFunc(found, func(other recipe) bool { return slices.Contains(r.unless, other.name) })
		if !isReplaced && slices.ContainsFunc(r.signs, in.shows) {
			found = append(found, r)
		}
	}
	return found
}

func (in *installer) shows(s sign) bool {
	names, _ := fs.Glob(in.root.FS(), s.files) // the patterns are valid
	return slices.ContainsFunc(names, func(name string) bool { return s.text == "" || in.mentions(name, s.text) })
}

// isIn reports whether the text of a configuration names the recipe or its tool, in a command or a comment.
func (r recipe) isIn(configuration string) bool {
	text := strings.ReplaceAll(strings.ToLower(configuration), ",", "")
	return strings.Contains(text, r.name) || strings.Contains(text, strings.ToLower(r.tool))
}
