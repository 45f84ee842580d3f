package coordinator_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func TestSuppressionAdded(t *testing.T) {
	const (
		call      = "foo();\n"
		wholeFile = "/* eslint-disable no-undef */\n"
		nextLine  = "// eslint-disable-next-line no-undef\n"
		end       = "/* eslint-enable */\n"
		unknown   = "// quiet, please\n"
	)
	// What the analyzer says of the call on the base.
	const noBaseline, nothing, reported, silenced, silencedAtLine2 = 0, 1, 2, 3, 4
	far := numbered("v", 12)
	for name, c := range map[string]struct {
		before, after string
		onBase        int
		raised        bool
	}{
		"a new one for the file":           {far + call, wholeFile + far + call, nothing, true},
		"with no baseline":                 {far + call, wholeFile + far + call, noBaseline, true},
		"over an old finding":              {far + call, wholeFile + far + call, reported, true},
		"over one that was silenced":       {far + nextLine + call, wholeFile + far + nextLine + call, silenced, false},
		"two on one line":                  {call, "/* eslint-disable*/ " + nextLine + call, noBaseline, true},
		"moved up":                         {far + call + wholeFile, wholeFile + far + call, noBaseline, true},
		"its end removed":                  {wholeFile + end + far + call, wholeFile + far + call, noBaseline, true},
		"an end added":                     {wholeFile + far + call, wholeFile + far + call + end, noBaseline, false},
		"a longer list of rules":           {"/*\neslint-disable\na\n*/\n" + far + call, "/*\neslint-disable\na\n,b\n*/\n" + far + call, nothing, true},
		"a longer annotation":              {"@Suppress(\na,\n)\nf {\n " + call, "@Suppress(\na,\nb,\n)\nf {\n " + call, nothing, true},
		"new code below an old annotation": {"@Suppress(\na,\n)\nf {\n", "@Suppress(\na,\n)\nf {\n " + call, nothing, false},
		"new code in an old block":         {wholeFile + far + end, wholeFile + far + call + end, nothing, true},
		"old code moved into one":          {wholeFile + far + end + call, wholeFile + call + far + end, reported, true},
		"a rewritten line in one":          {wholeFile + "foo(1);\n" + end, wholeFile + call + end, silencedAtLine2, false},
		"new code below an old one":        {wholeFile + far, wholeFile + far + call, nothing, false},
		"a new one for the line":           {call, nextLine + call, noBaseline, true},
		"an edit beside an old one":        {nextLine + call, nextLine + call + far, silenced, false},
		"the same with no baseline":        {nextLine + call, "x;\n" + nextLine + call + far, noBaseline, false},
		"other code under an old one":      {nextLine + "bar();\n", nextLine + call, nothing, true},
		"its own line removed":             {nextLine + "bar();\n" + call, nextLine + call, nothing, true},
		"Semgrep's":                        {"// nosemgrep\n" + call, "// nosemgrep\n" + call + far, noBaseline, false},
		"a new annotation":                 {far + "f {\n " + call, far + "@Suppress(a)\nf {\n " + call, noBaseline, true},
		"an unknown one, new":              {far + call, unknown + far + call, nothing, true},
		"an unknown one, old":              {unknown + call, unknown + call + far, silenced, false},
		"an unknown one, nearby":           {unknown + call, unknown + call + far, noBaseline, true},
	} {
		callIn := func(content string, suppression findings.Suppression) findings.Reply {
			above, _, _ := strings.Cut(content, call)
			return analyzer("lint", bug(at("a.js", 1+strings.Count(above, "\n")), func(f *findings.Finding) { f.Suppression = suppression }))
		}
		in := replies(callIn(c.after, findings.SuppressedInSource))
		in.Baselines = map[int][]findings.Reply{
			silencedAtLine2: {callIn("\n"+call, findings.SuppressedInSource)},
			nothing:         {analyzer("lint")},
			reported:        {callIn(c.before, findings.NotSuppressed)},
			silenced:        {callIn(c.before, findings.SuppressedInSource)},
		}[c.onBase]
		s := defaultFixture().with("a.js", c.after)
		s.base["a.js"] = c.before
		var want []string
		if c.raised {
			want = []string{"suppression_added BLOCKER"}
		}
		assert.Equal(t, want, gapsOf(s.decide(t, in)), name)
	}
}

func TestASuppressionThatNoReportLists(t *testing.T) {
	const noqa, key = "import os  # noqa: F401\n", "k = \"ab12cd34ef56ab78\""
	const disable, enable = "# pylint: disable=eval-used\n", "# pylint: enable=eval-used\n"
	far := numbered("v", 12)
	notebook := func(lines ...string) string {
		return `{"cells":[{"source":["` + strings.Join(lines, `\n","`) + `"]}]}` + "\n"
	}
	for name, c := range map[string]struct {
		analyzer, file, before, after string
		// line is that of the gap, or 0.
		line int
	}{
		"noqa":                       {"ruff", "a.py", "import os\n", noqa, 1},
		"after a remark":             {"flake8", "a.py", "", far + "import os # why #NOQA\n", 13},
		"for the file":               {"ruff", "a.py", far, far + "# ruff: noqa\n", 13},
		"one more rule":              {"ruff", "a.py", noqa, "import os  # noqa: F401, E402\n", 1},
		"every rule":                 {"ruff", "a.py", noqa, "import os  # noqa F401\n", 1},
		"other code":                 {"ruff", "a.py", noqa, "import re  # noqa: F401\n", 1},
		"a string made a name":       {"bandit", "a.py", "eval('x')  # nosec\n", "eval(x)  # nosec\n", 1},
		"a copy":                     {"ruff", "a.py", noqa + far, noqa + far + noqa, 14},
		"no longer in a string":      {"ruff", "a.py", "'''\n" + far + noqa + far + "'''\n", far + noqa + far, 13},
		"in a script":                {"ruff", "run", "", "#!/usr/bin/env python3\n" + noqa, 2},
		"in a notebook":              {"ruff", "a.ipynb", "", "\"source\": [\n \"import os # noqa\\n\"\n]\n", 2},
		"in a notebook of one line":  {"ruff", "a.ipynb", notebook("a # b", "import os"), notebook("a # b", "import os # noqa \\ud83d\\ude00"), 1},
		"other code in such a one":   {"ruff", "a.ipynb", notebook("a # b", "import os # noqa"), notebook("a # b", "import re # noqa"), 1},
		"in a cell of one string":    {"ruff", "a.ipynb", "", "{\n" + `"source": "a\nimport os # noqa\n"}` + "\n", 2},
		"in a string, for flake8":    {"flake8", "a.py", "", "x = f('# noqa')\n", 1},
		"after a pattern":            {"eslint", "a.js", "", "a = /`/\n/* global x */\nb = `c`\n", 2},
		"in a template's code":       {"eslint", "a.js", "", "a = `b ${/* global x */ x}`\n", 1},
		"in a nested template":       {"eslint", "a.js", "", "a = `${`//`}\n${x // eslint-disable-line\n}`\n", 2},
		"between backticks in JSX":   {"eslint", "a.jsx", "", "a = <p>`</p>\n/* global x */\nx(<p>`</p>)\n", 2},
		"after a mark in JSX":        {"eslint", "a.jsx", "", "a = <p>/* </p>\n/* global x */\n", 2},
		"between cells of prose":     {"ruff", "a.ipynb", "", notebook("`", "import os # noqa", "`"), 1},
		"in a format string":         {"ruff", "a.py", "", "f'''{x # noqa\n}'''\n", 1},
		"an unknown tool's":          {"yamllint", "a.yml", "", "a: 1 # yamllint disable-line rule:truthy\n", 1},
		"one in a document":          {"markdownlint", "a.md", "", "<!-- markdownlint-disable MD013 -->\n", 1},
		"one that names no tool":     {"dart", "a.dart", "", "// ignore: unused_import\n", 1},
		"noqa in another language":   {"sqlfluff", "a.sql", "", "SELECT 1 -- noqa: LT01\n", 1},
		"one of golangci's linters":  {"golangci-lint", "a.go", "", "//exhaustruct:ignore\nf()\n", 1},
		"in a test":                  {"ruff", "tests/test_a.py", "", noqa, 1},
		"for any tool":               {"lint", "a.py", "", "x = f()  # type: ignore[arg-type]\n", 1},
		"bandit's":                   {"bandit", "a.py", "", "eval(x)  # nosec\n", 1},
		"nolint":                     {"golangci-lint", "a.go", "", "f() //nolint:errcheck // why\n", 1},
		"gosec's, for golangci-lint": {"golangci-lint", "a.go", "", "// #nosec G204\nf()\n", 1},
		"a file called generated":    {"golangci-lint", "a.go", far, "// Code generated by me. DO NOT EDIT.\n" + far, 1},
		"a global":                   {"eslint-web", "a.js", "", "/* global x */\n", 1},
		"one more global":            {"eslint", "a.js", "/* global\n" + far + "*/\n", "/* global\n" + far + "x\n*/\n", 1},
		"a rule's setting":           {"eslint", "a.ts", "", "/* eslint no-undef: \"off\" */\n", 1},
		"nosemgrep":                  {"semgrep", "a.tf", "", "# nosemgrep\nx = 1\n", 1},
		"a pragma":                   {"roslyn", "a.cs", far, "#pragma warning disable CS1\n" + far, 1},
		"an attribute":               {"clippy", "a.rs", "", "#[allow(dead_code)]\nfn f() {}\n", 1},
		"a key in a document":        {"gitleaks", "a.md", "", key + " gitleaks:allow\n", 1},
		"code in an old block":       {"pylint", "a.py", disable + far + far + enable, disable + far + "eval(x)\n" + far + enable, 14},
		"a block's end removed":      {"pylint", "a.py", disable + far + enable + far, disable + far + far, 1},
		"under a bare nolint":        {"golangci-lint", "a.go", "//nolint\nfunc f() {\n\ta()\n}\n", "//nolint\nfunc f() {\n\ta()\n\tb()\n}\n", 4},

		"moved":                    {"ruff", "a.py", noqa + far, far + noqa, 0},
		"indented":                 {"ruff", "a.py", noqa, "if x:\n    " + noqa, 0},
		"formatted":                {"ruff", "a.py", "f('a') #noqa:S1\n", "f(\"a\")  # noqa: S1 as agreed\r\n", 0},
		"one rule fewer":           {"ruff", "a.py", "import os  # noqa: E402, F401\n", noqa, 0},
		"removed":                  {"ruff", "a.py", noqa, "import os\n", 0},
		"in a string":              {"ruff", "a.py", "", "x = '# noqa'\n'''\n" + noqa + "'''\n", 0},
		"in a document":            {"lint", "a.md", "", "<!-- nosemgrep -->\n" + noqa + "Write `gitleaks:allow`.\n", 0},
		"in a test's data":         {"ruff", "testdata/a.py", "", noqa, 0},
		"in an ignored file":       {"ruff", "gen/a.py", "", noqa, 0},
		"in a notebook's output":   {"ruff", "a.ipynb", "", "\"text\": [\n \"import os # noqa\\n\"\n]\n", 0},
		"beside one in a notebook": {"ruff", "a.ipynb", notebook("a", "import os # noqa"), notebook("b", "c", "import os # noqa"), 0},
		"a sentence":               {"lint", "a.js", "", "// ignore errors\n// we skip it\n// TODO: disable this\n", 0},
		"in a string of Go":        {"golangci-lint", "a.go", "", "a = `\n//nolint\n`\n", 0},
		"for another tool":         {"ruff", "a.py", "", "x = f()  # type: ignore\n", 0},
		"in another language":      {"ruff", "a.yaml", "", "a: 1 # noqa\n", 0},
		"in a Dockerfile":          {"ruff", "Dockerfile", "", "RUN a # noqa\n", 0},
		"only mentioned":           {"lint", "a.go", "", "// Do not add nolint here.\n", 0},
		"a remark on globals":      {"eslint", "a.js", "", "// global state\n/* Global styles */\n", 0},
		"a stricter setting":       {"eslint", "a.js", "", "/* eslint no-undef: \"error\" */\n", 0},
		"under the file's policy":  {"ruff", "a.py", "# ruff: noqa: F401\n", "# ruff: noqa: F401\nimport os\n", 0},
		"under two policies":       {"eslint", "a.js", "/* global a */\n/* global b */\n", "/* global a */\n/* global b */\nf();\n", 0},
		"a block's end added":      {"pylint", "a.py", disable + far, disable + far + enable, 0},
		"under a named nolint":     {"golangci-lint", "a.go", "//nolint:funlen\nfunc f() {\n}\n", "//nolint:funlen\nfunc f() {\n\tb()\n}\n", 0},
	} {
		s, in := defaultFixture().with(c.file, c.after), replies(analyzer(c.analyzer))
		if in.Policy.Ignore = []string{"gen"}; c.before != "" {
			s.base[c.file] = c.before
		}
		d := s.decide(t, in)
		if c.line == 0 {
			assert.Equal(t, coordinator.Allow, d.Verdict, name)
		} else if assert.Equal(t, []string{"suppression_added MAJOR"}, gapsOf(d), name) {
			assert.Equal(t, c.line, d.Gaps[0].Line, name)
		}
		assert.Empty(t, s.decide(t, replies(model("bugs"))).Gaps, name+", with no analyzer")
		in.FirstEngine = true
		assert.Empty(t, s.decide(t, in).Gaps, name+", in a run of the first release")
	}
}

func TestASuppressionMayMoveToAnotherFile(t *testing.T) {
	const code = "# ruff: noqa: E402\nimport os  # noqa: F401\n"
	s := defaultFixture().with("b.py", code)
	s.base["a.py"] = code
	assert.Empty(t, s.decide(t, replies(analyzer("ruff"))).Gaps)
	assert.Len(t, s.with("a.py", "# ruff: noqa: E402\n").decide(t, replies(analyzer("ruff"))).Gaps, 1, "the one for the file is copied")
}

func TestManySuppressionsAreOneGap(t *testing.T) {
	d := defaultFixture().with("a.py", strings.Repeat("import os  # noqa\n", 21)).decide(t, replies(analyzer("ruff")))
	assert.Equal(t, []string{"suppression_added MAJOR"}, gapsOf(d))
	assert.Len(t, d.Suppressed, 21)
}

func TestASuppressionOfABlockerHoldsUntilItIsDismissed(t *testing.T) {
	const silenced = "import os  # noqa: F401\n"
	after := func(last coordinator.Input, code string, rulings ...coordinator.Ruling) coordinator.Input {
		in := replies(analyzer("ruff"))
		in.Previous, in.Rulings = new(coordinator.NextRound(last)), rulings
		return defaultFixture().with("a.py", code).complete(t, in)
	}
	first := defaultFixture().with("a.py", "import os\n").complete(t, replies(analyzer("ruff", bug(at("a.py", 1), ruled("F401")))))
	for code, want := range map[string]string{
		silenced: "BLOCKER", "# ruff: noqa\nimport os\n": "BLOCKER", "import os  # noqa: E402\n": "MAJOR", "import re  # noqa\n": "MAJOR",
	} {
		second := after(first, code)
		assert.Equal(t, []string{"suppression_added " + want}, gapsOf(coordinator.Decide(second)), code)
		assert.Equal(t, []string{"suppression_added " + want}, gapsOf(coordinator.Decide(after(second, code))), "again: "+code)
	}

	second := after(first, silenced)
	d := coordinator.Decide(second)
	assert.Contains(t, d.Gaps[0].Next, only(t, d).ID)
	ruling, err := coordinator.Dismiss(second, only(t, d).ID, "It is exported.")
	require.NoError(t, err)
	assert.Equal(t, coordinator.Allow, coordinator.Decide(after(second, "\n"+silenced, ruling)).Verdict)
	assert.Len(t, coordinator.Decide(after(second, "import os  # noqa\n", ruling)).Gaps, 1)
}

func TestAnEarlierBlockerMakesCodeOfATestsData(t *testing.T) {
	const file = "tests/fixtures/db.py"
	after := func(last coordinator.Input) coordinator.Input {
		in := replies(analyzer("ruff"))
		in.Previous = new(coordinator.NextRound(last))
		return defaultFixture().with(file, "import os  # noqa: F401\n").complete(t, in)
	}
	first := defaultFixture().with(file, "import os\n")
	second := after(first.complete(t, replies(analyzer("ruff", bug(at(file, 1), ruled("F401"))))))
	assert.Equal(t, []string{"suppression_added BLOCKER"}, gapsOf(coordinator.Decide(second)))
	assert.Equal(t, []string{"suppression_added BLOCKER"}, gapsOf(coordinator.Decide(after(second))))
	assert.Empty(t, coordinator.Decide(after(first.complete(t, replies(analyzer("ruff"))))).Gaps)
}

func TestTheLineOfAnAllowedSecretIsNotShown(t *testing.T) {
	s := defaultFixture().with("a.py", "k = \"ab12cd34ef56ab78\" # gitleaks:allow\n")
	in := s.complete(t, replies(analyzer("gitleaks")))
	assert.Empty(t, only(t, coordinator.Decide(in)).Code)
	assert.Empty(t, coordinator.Dismissible(in)[0].Claims[0].Anchor.Code)

	reported := analyzer("gitleaks", bug(at("a.py", 1), func(f *findings.Finding) { f.Secret = true }))
	assert.Empty(t, s.decide(t, replies(reported)).Gaps, "the scanner ignored the comment")
}

func TestAnIgnoreListCannotHideChangedCode(t *testing.T) {
	for list, want := range map[string][]string{"*.log\npay.go\n": {"trust_path_changed MAJOR"}, "*.log\nvat.go\nround.go\n": nil, "*.go\n!pay.go\n!journal.go\n": nil} {
		for _, name := range []string{".gitignore", "billing/.ignore"} {
			s := defaultFixture().with(name, list)
			assert.Equal(t, want, gapsOf(s.decide(t, replies(analyzer("ruff")))), list)
			assert.Empty(t, s.decide(t, replies(model("bugs"))).Gaps)
		}
	}
}

func TestANewModuleCannotHideCodeFromChecks(t *testing.T) {
	for file, want := range map[string][]string{"billing/go.mod": {"trust_path_changed MAJOR"}, "go.mod": nil, "billing/testdata/go.mod": nil} {
		s, in := defaultFixture().with(file, "module billing\n"), replies(model("bugs"))
		assert.Empty(t, s.decide(t, in).Gaps, "with no check")
		in.Checks = []findings.Check{{Name: "unit", Result: findings.CheckPass}}
		assert.Equal(t, want, gapsOf(s.decide(t, in)), file)
	}
}
