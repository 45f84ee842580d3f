package coordinator

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// ConfigFile is the name of gavel's configuration, at the root of a tree.
const ConfigFile = ".gavel.yaml"

// defaultTrustPaths matches the files that decide how a change is checked, unless a policy lists its own.
// They match in any letter case: a file system that ignores case would load them either way.
var defaultTrustPaths = []string{
	// directories
	".gavel", "**/.github/{workflows,actions,instructions,codeql}", "**/.gitlab/ci", "**/.gitea/{workflows,actions}", ".circleci", ".buildkite", ".woodpecker",
	"**/{.gitea,.forgejo}/workflows", ".claude", ".codex", ".gemini", ".cursor",
	// gavel
	ConfigFile,
	// CI
	".gitlab-ci.*", "jenkinsfile", "azure-pipelines.*", "bitbucket-pipelines.*", ".travis.yml", ".drone.yml",
	// reviewers' instructions
	"claude.md", "claude.local.md", "agents.md", "agents.override.md", "gemini.md", "copilot-instructions.md", ".cursorrules",
	".mcp.json", ".coderabbit.*", ".pr_agent.toml",
	// test runners
	"conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", "tox.ini", "noxfile.py", "sitecustomize.py", "jest.config.*", "jest.setup.*",
	"setuptests.*", "vitest.config.*", "vitest.setup.*", "vitest.workspace.*", ".mocharc*", "karma.conf.*", "playwright.config.*",
	"cypress.config.*", "ava.config.*", "bunfig.toml", "phpunit.xml*", ".rspec", "spec_helper.rb", "rails_helper.rb", "test_helper.*",
	"nextest.toml",
	// analyzers
	".golangci.*", "staticcheck.conf", ".eslintrc*", ".eslintignore", "eslint.config.*", "biome.json*", ".semgrep*", "ruff.toml",
	".ruff.toml", ".flake8", ".pylintrc", "pylintrc", "mypy.ini", ".mypy.ini", ".bandit", ".rubocop*", "clippy.toml", ".clippy.toml",
	".clang-tidy", ".shellcheckrc", ".trivyignore*", "trivy.yaml", ".gitleaks*", "sonar-project.properties", ".reviewdog.*",
}

// TrustedByDefault reports whether a file is among the trust paths of a policy that lists none.
func TrustedByDefault(file string) bool {
	return glob.CompileIgnoringCase(defaultTrustPaths...).Match(file)
}

// How test files are named. A stem is a file's name without its extension.
var (
	testDirs     = []string{"test", "tests", "__tests__", "spec"}
	testStems    = []string{"test", "tests"}
	testPrefixes = []string{"test_", "test-"}
	testSuffixes = []string{"_test", "-test", ".test", "_spec", ".spec", "Test", "Tests", "Spec"}
)

// IsTestPath reports whether a path has the shape of a test file's.
func IsTestPath(file string) bool {
	dir, name := path.Split(file)
	isTestDir := func(part string) bool { return slices.Contains(testDirs, part) }
	return slices.ContainsFunc(strings.Split(strings.ToLower(dir), "/"), isTestDir) || hasTestName(name)
}

func hasTestName(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return slices.Contains(testStems, stem) ||
		words.HasAnyPrefix(stem, testPrefixes...) ||
		slices.ContainsFunc(testSuffixes, func(suffix string) bool { return strings.HasSuffix(stem, suffix) })
}

// dropsTest reports whether a change deletes a test file, or renames one so that a runner would pass it over.
func dropsTest(f change.File) bool {
	if f.Status == change.Renamed {
		noLongerATest := IsTestPath(f.OldPath) && !IsTestPath(f.Path)
		lostTestName := hasTestName(path.Base(f.OldPath)) && !hasTestName(path.Base(f.Path))
		gainedExtension := IsTestPath(f.OldPath) && strings.HasPrefix(f.Path, f.OldPath+".") // such as .bak or .skip
		holdsNoCode := func(file string) bool { return isData(file) || isDocument(file) }
		noLongerCode := IsTestPath(f.OldPath) && !holdsNoCode(f.OldPath) && holdsNoCode(f.Path)
		isSetAside := gainedExtension || noLongerCode
		return noLongerATest || lostTestName || isSetAside
	}
	return f.Status == change.Deleted && IsTestPath(f.Path)
}

// hidesChangedCode reports whether f is a list of files to ignore, which ruff and others obey even for a tracked file,
// and the lines that it gains match a changed source file.
func hidesChangedCode(r *judgedReview, f change.File) bool {
	dir, name := path.Split(f.Path)
	isIgnoreList := name == ".gitignore" || name == ".ignore"
	if !isIgnoreList || r.FirstEngine || !slices.ContainsFunc(r.reviewers, func(s *reviewerState) bool { return s.Analyzer }) {
		return false
	}
	var gained, lost []string
	for line := range f.Lines() {
		if pattern := strings.TrimSpace(line.Text); line.Op == change.Remove {
			lost = append(lost, pattern)
		} else if line.Op == change.Add || strings.HasPrefix(pattern, "!") {
			gained = append(gained, pattern)
		}
	}
	isNoPattern := func(line string) bool { return line == "" || line[0] == '#' }
	hides, hid := glob.Compile(slices.DeleteFunc(gained, isNoPattern)...), glob.Compile(slices.DeleteFunc(lost, isNoPattern)...)
	return slices.ContainsFunc(r.Change.Files, func(other change.File) bool {
		inDir, isUnder := strings.CutPrefix(other.Path, dir)
		isHidden := isUnder && hides.Match(inDir) && !hid.Match(inDir)
		return isHidden && other.Status != change.Deleted && isAnalyzed(r, other.Path)
	})
}

// startsNestedModule reports whether f takes a directory out of the Go module that the checks are likely to read.
func startsNestedModule(r *judgedReview, f change.File) bool {
	isNew := f.Status == change.Added || f.Status == change.Renamed
	isModule := strings.HasSuffix(f.Path, "/go.mod") && !strings.Contains("/"+f.Path, "/testdata/")
	mayHideCode := len(r.checks) > 0 && !r.FirstEngine
	return isNew && isModule && mayHideCode
}

func isAnalyzed(r *judgedReview, file string) bool {
	isCode := syntax.Of(file).KnowsAllStrings || isNotebook(file)
	return isCode && !r.ignore.Match(file)
}

// maxTrustGaps is the number of files above which one gap lists them all.
const maxTrustGaps = 20

// trustGaps reports each file by which the change could alter how it is checked.
func trustGaps(r *judgedReview) (gaps []Gap) {
	usual := glob.CompileIgnoringCase(defaultTrustPaths...)
	trusted := func(file string) bool { return usual.Match(file) || slices.Contains(r.Policy.Scripts, file) }
	if r.Policy.TrustPaths != nil {
		trusted = glob.Compile(r.Policy.TrustPaths...).Match
	}
	for _, f := range r.Change.Files {
		gap := Gap{
			Code: TrustPathChanged, Subject: f.Path, File: f.Path, Severity: findings.Major, Owner: findings.OwnerCode,
			Next: "Have a person read that part of the change, or move it to a change of its own.",
		}
		switch edited := editedSettings(r.locatedReview, f); {
		case trusted(f.Path):
			gap.Message = fmt.Sprintf("The change edits %s, which decides how changes are checked.", f.Path)
		case f.OldPath != "" && trusted(f.OldPath):
			gap.Subject, gap.Message = f.OldPath, fmt.Sprintf("The change moves %s, which decides how changes are checked.", f.OldPath)
		case edited != "":
			gap.Message = fmt.Sprintf("The change edits %s in %s, which decides how changes are checked.", edited, f.Path)
		case slices.Contains(r.LoadedByCommands, f.Source()) || slices.Contains(r.LoadedByCommands, f.Path):
			gap.Message = fmt.Sprintf("The change edits %s, which the command of a check or a reviewer loads.", f.Source())
		case hidesChangedCode(r, f):
			gap.Message = fmt.Sprintf("The change lists code that it edits in %s, so analyzers may pass that code over.", f.Path)
		case startsNestedModule(r, f):
			gap.Message = fmt.Sprintf("The change adds %s, so a command for ./... passes over the code below it.", f.Path)
		case dropsTest(f):
			gap.Subject, gap.Message = f.Source(), fmt.Sprintf("The change removes the test file %s.", f.Source())
		default:
			continue
		}
		gaps = append(gaps, gap)
	}
	if len(gaps) <= maxTrustGaps {
		return gaps
	}
	all := gaps[0]
	for _, gap := range gaps {
		all.Files = append(all.Files, gap.Subject)
	}
	all.Message = fmt.Sprintf("The change edits or removes %d files that decide how changes are checked: %s.", len(gaps), some(all.Files))
	return []Gap{all}
}
