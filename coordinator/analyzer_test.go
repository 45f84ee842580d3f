package coordinator_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

func warning(edits ...func(*findings.Finding)) findings.Finding {
	return bug(append([]func(*findings.Finding){rated(findings.Major), ruled("R1")}, edits...)...)
}

func via(file string, line int) func(*findings.Finding) {
	return func(f *findings.Finding) {
		f.Trace = &findings.Trace{Places: []findings.Place{{File: file, Line: line}}}
	}
}

func showing(code string) func(*findings.Finding) {
	return func(f *findings.Finding) { f.Evidence = code }
}

func unsure(f *findings.Finding) { f.LineUnsure = true }

func withPolicy(in coordinator.Input, p coordinator.ReviewerPolicy) coordinator.Input {
	in.Policy.Reviewers = map[string]coordinator.ReviewerPolicy{"lint": p}
	return in
}

func TestOutsideChangeNeedsEvidence(t *testing.T) {
	s := defaultFixture()
	s.base["a.ipynb"], s.head["a.ipynb"] = numbered("cell", 20), numbered("cell", 21)
	s.base["main.go"], s.head["main.go"] = numbered("top", 30), numbered("top", 30)
	s.base["tools/main.go"], s.head["tools/main.go"] = numbered("sub", 9), numbered("sub", 10)
	s.base["short.go"], s.head["short.go"], s.head["tools/short.go"] = "a\n", "a\n", numbered("sub", 10)
	s.base["READ.md"], s.head["READ.md"], s.base["read.md"], s.head["read.md"] = "a\n", "a\n", "b\n", "b\n"
	const outside, ambiguous = coordinator.OutsideChange, coordinator.AmbiguousPath
	for name, c := range map[string]struct {
		finding findings.Finding
		root    string
		want    coordinator.Reason
	}{
		"an old line":                     {finding: warning(onLine(oldLine)), want: outside},
		"a step on changed code":          {finding: warning(at("billing/vat.go", 3), via("/ci/billing/pay.go", addedLine))},
		"a step on old code":              {finding: warning(at("billing/vat.go", 3), via("billing/pay.go", oldLine)), want: outside},
		"a step outside the tree":         {finding: warning(onLine(oldLine), via("/usr/lib/fmt.go", 1)), want: outside},
		"a step in a sub-project":         {finding: warning(onLine(oldLine), via("main.go", 10))},
		"called new":                      {finding: warning(onLine(oldLine), func(f *findings.Finding) { f.New = true })},
		"a placeholder":                   {finding: warning(onLine(1), unsure)},
		"a placeholder in an old file":    {finding: warning(at("billing/vat.go", 1), unsure), want: outside},
		"a notebook":                      {finding: warning(at("a.ipynb", 2))},
		"a sub-project's path":            {finding: warning(at("main.go", 10)), want: ambiguous},
		"old in both files":               {finding: warning(at("main.go", 28)), want: outside},
		"settled by its root":             {finding: warning(at("main.go", 10)), root: ".", want: outside},
		"settled by the other root":       {finding: warning(at("main.go", 10)), root: "tools"},
		"settled by its code":             {finding: warning(at("main.go", 10), showing("const top9 = 9")), want: outside},
		"past the end of the other":       {finding: warning(at("short.go", 10), showing("const x = 1")), want: ambiguous},
		"settled by an absolute path":     {finding: warning(at("/ci/main.go", 10)), want: outside},
		"another letter case":             {finding: warning(at("Billing/PAY.go", addedLine))},
		"an absolute path in another one": {finding: warning(at(`C:\ci\Tools\Main.go`, 10))},
		"a suffix in another one":         {finding: warning(at("Pay.go", addedLine))},
		"two files but for letter case":   {finding: warning(at("Read.md", 1)), want: ambiguous},
	} {
		g := only(t, s.decide(t, withPolicy(replies(analyzer("lint", c.finding)), coordinator.ReviewerPolicy{Root: c.root})))
		assert.Equal(t, c.want, g.Reason, name)
	}
}

func TestABaselineKnowsAPlaceholderByItsWords(t *testing.T) {
	old := warning(onLine(1), unsure, saying("", "left-pad is vulnerable"))
	in := replies(analyzer("lint", old))
	in.Baselines = in.Replies
	assert.Equal(t, coordinator.PreExisting, only(t, defaultFixture().decide(t, in)).Reason)
	in.Replies = []findings.Reply{analyzer("lint", warning(onLine(1), unsure, saying("", "right-pad is vulnerable")))}
	assert.Len(t, defaultFixture().decide(t, in).Kept, 1)
}

func TestABaselineBesideATrialMerge(t *testing.T) {
	const shift = 10
	toHead := []change.File{
		{Path: "billing/pay.go", Status: change.Modified, Hunks: []change.Hunk{{Old: 1, New: 1, Text: strings.Repeat("-// Licence.\n", shift)}}},
	}
	for line, want := range map[int]coordinator.Reason{5: coordinator.OutsideChange, shift + 2: coordinator.PreExisting, shift + 3: ""} {
		in := replies(analyzer("lint", warning(onLine(line))))
		in.Launched, in.Baselines = map[string][]string{"lint": {}}, []findings.Reply{analyzer("lint", warning(onLine(2)))}
		in = defaultFixture().complete(t, in)
		in.Change.TrialMerge = change.NewTrialMerge("abcdef0123456789", true, toHead)
		assert.Equal(t, want, only(t, coordinator.Decide(in)).Reason, line)
	}
}

func TestTrialMerge(t *testing.T) {
	const merge, shift = "abcdef0123456789", 10
	toHead := []change.File{
		{Path: "billing/pay.go", Status: change.Modified, Hunks: []change.Hunk{{Old: 1, New: 1, Text: strings.Repeat("-// Licence.\n", shift)}}},
		{Path: "billing/later.go", Status: change.Deleted},
	}
	for name, c := range map[string]struct {
		finding  findings.Finding
		head     string
		launched bool
		line     int
		want     coordinator.Reason
	}{
		"run on it":                 {finding: warning(onLine(addedLine + shift)), launched: true, line: addedLine},
		"an old line, run on it":    {finding: warning(onLine(addedLine)), launched: true, line: addedLine - shift, want: coordinator.OutsideChange},
		"names it":                  {finding: warning(onLine(addedLine + shift)), head: merge[:7], line: addedLine},
		"names the head":            {finding: warning(onLine(addedLine + shift)), head: "c0ffee0", line: addedLine + shift, want: coordinator.OutsideChange},
		"may be the merge's line":   {finding: warning(onLine(addedLine + shift)), line: addedLine},
		"may be the head's line":    {finding: warning(onLine(addedLine)), line: addedLine},
		"its code shows which":      {finding: warning(onLine(addedLine), showing("const fee10 = 10")), line: addedLine - shift, want: coordinator.OutsideChange},
		"a line of the base alone":  {finding: warning(onLine(5)), launched: true, line: 1, want: coordinator.OutsideChange},
		"a file of the base alone":  {finding: warning(at("billing/later.go", 2)), launched: true, line: 2, want: coordinator.OutsideChange},
		"which the head cannot see": {finding: warning(at("billing/later.go", 2)), head: "c0ffee0", line: 2, want: coordinator.FileNotFound},
		"another commit":            {finding: warning(onLine(addedLine)), head: "1234567", line: addedLine, want: coordinator.Stale},
	} {
		in := replies(analyzer("lint", c.finding))
		if c.head != "" {
			in.Replies[0].Heads = []string{c.head}
		}
		if c.launched {
			in.Launched = map[string][]string{"lint": {}}
		}
		in = defaultFixture().complete(t, in)
		in.Change.TrialMerge = change.NewTrialMerge(merge, true, toHead)
		g := only(t, coordinator.Decide(in))
		assert.Equal(t, c.want, g.Reason, name)
		assert.Equal(t, c.line, g.Line, name)
	}
}

func TestPartialReport(t *testing.T) {
	for name, c := range map[string]struct {
		option   string
		launched map[string][]string
		raised   bool
	}{
		"given as a file":     {"", nil, true},
		"run":                 {"", map[string][]string{"lint": {}}, false},
		"run with its cap":    {"max", map[string][]string{"lint": {"other"}}, true},
		"run without its cap": {"max", map[string][]string{"lint": {"max"}}, false},
	} {
		in := replies(analyzer("lint"))
		in.Replies[0].Partial, in.Launched = []findings.Partial{{Option: c.option}}, c.launched
		assert.Equal(t, c.raised, defaultFixture().decide(t, in).Verdict == coordinator.Warn, name)
	}
}

func TestAnAnalyzerInAModelsFormat(t *testing.T) {
	report := model("lint", warning(onLine(oldLine)))
	report.Stance, report.Loose = findings.Objects, []findings.LooseText{{Text: `"files": 3`, Doubt: findings.UnknownKey}}
	decide := func() coordinator.Decision {
		return defaultFixture().decide(t, withPolicy(replies(report), coordinator.ReviewerPolicy{Analyzer: true}))
	}
	assert.Equal(t, coordinator.Allow, decide().Verdict)
	report.Loose[0].Text = `"parse_errors": 3`
	require.Equal(t, []string{"unread_text MAJOR"}, gapsOf(decide()))
	assert.Contains(t, decide().Gaps[0].Next, "SARIF")
}

func TestNobodyIsToldToAskALinter(t *testing.T) {
	broken := analyzer("lint", warning(at("ghost.go", 1)), warning(onLine(900)), warning(at("", 0)), warning(at("lib/log.js", 1)),
		warning(rated(findings.Unknown)), warning(saying("", ""), onLine(addedLine+1)), warning(quoting("nowhere(x, y)"), ruled("R2")))
	broken.Status = findings.Malformed
	d := defaultFixture().decide(t, replies(broken))
	require.Len(t, d.Unverified, 7)
	for _, g := range d.Unverified {
		assert.Contains(t, g.Reason.Explain().Next, "Ask", g.Reason)
		assert.NotContains(t, g.Explain().Next, "Ask", g.Reason)
	}
	assert.NotContains(t, d.Gaps[0].Next, "Ask")
}

func TestARulingCoversAnAnalyzersRuleInOtherWords(t *testing.T) {
	in := replies(analyzer("lint", warning(unrelated)))
	in.Rulings = dismissed(t, defaultFixture(), replies(analyzer("lint", warning())))
	assert.Equal(t, coordinator.Dismissed, only(t, defaultFixture().decide(t, in)).Reason)
}

func TestOrderAmongEqualSeverities(t *testing.T) {
	lint, alone := bug(at("billing/round.go", 1), saying("", "Line too long")), bug(at("billing/round.go", 3), unrelated)
	agreed := bug(at("billing/vat.go", 3))
	var sources []string
	for _, g := range defaultFixture().decide(t, replies(analyzer("lint", lint), model("a", alone, agreed), model("b", agreed))).Kept {
		sources = append(sources, g.Sources[len(g.Sources)-1].Reviewer)
	}
	assert.Equal(t, []string{"b", "a", "lint"}, sources)
}

func TestAMovedFindingKeepsItsCitedLine(t *testing.T) {
	g := only(t, defaultFixture().decide(t, replies(model("a", bug(onLine(oldLine), quoting(addedCode))), model("b", bug()))))
	assert.Equal(t, []int{addedLine, oldLine, 0}, []int{g.Line, g.Sources[0].CitedLine, g.Sources[1].CitedLine})
}

func TestSettingsInAManifest(t *testing.T) {
	const (
		pyproject = "[project]\nversion = \"1\"\n\n[tool.pytest.ini_options]\naddopts = \"-q\"\n"
		npm       = `{"version": "1", "scripts": {"build": "tsc", "test:unit": "jest"}, "jest": {"bail": 0}}` + "\n"
		setup     = "[metadata]\nversion = 1\n\n[tool:pytest]\naddopts =\n    -q\n\n    # why\n    -x\n"
	)
	for _, c := range []struct{ path, before, old, replacement, edited string }{
		{"pyproject.toml", pyproject, `"1"`, `"2"`, ""},
		{"pyproject.toml", pyproject, `addopts = "-q"`, "# Quiet.\naddopts='-q'", ""},
		{"pyproject.toml", strings.ReplaceAll("\ufeff"+pyproject, "\n", "\r\n"), `"1"`, `"2"`, ""},
		{"api/pyproject.toml", pyproject, "-q", "-k smoke", "tool.pytest"},
		{"pyproject.toml", pyproject, "[project]", "tool.ruff.exclude = ['*']\n[project]", "tool.ruff"},
		{"pyproject.toml", pyproject, pyproject, "", "tool.pytest"},
		{"pyproject.toml", pyproject, "[project]", "[project", "could not read"},
		{"package.json", npm, `"1"`, `"2"`, ""},
		{"package.json", npm, "tsc", "vite", ""},
		{"package.json", npm, `"jest"}`, `"true"}`, "scripts.test:unit"},
		{"package.json", npm, "0}}", `0}, "jest": {}}`, "jest"},
		{"setup.cfg", setup, "= 1", "= 2", ""},
		{"setup.cfg", setup, "-x", "-k smoke", "tool:pytest"},
		{"setup.cfg", setup, "[metadata]", "[mypy-shop.*]\nignore_errors = True\n[metadata]", "mypy-shop.*"},
		{"Cargo.toml", "[package]\nname = \"a\"\n", "[package]", "[lints.rust]\nunused = \"allow\"\n[package]", "lints"},
	} {
		s := defaultFixture().with(c.path, strings.Replace(c.before, c.old, c.replacement, 1))
		s.base[c.path] = c.before
		d := s.decide(t, replies(model("a")))
		if c.edited == "" {
			assert.Empty(t, d.Gaps, c)
		} else if assert.Equal(t, []string{"trust_path_changed MAJOR"}, gapsOf(d), c) {
			assert.Contains(t, d.Gaps[0].Message, c.edited)
		}
	}
}

func TestAFileOutsideTheTree(t *testing.T) {
	const built = "/ci/dist/billing/pay.go"
	inHistory := func(f *findings.Finding) { f.Trace = &findings.Trace{Commit: "1234567"} }
	for name, c := range map[string]struct {
		reply findings.Reply
		want  coordinator.Reason
	}{
		"an analyzer's":          {analyzer("lint", bug(at(built, addedLine))), coordinator.OutsideChange},
		"not on disk":            {analyzer("lint", bug(at("dist/ghost.go", 1))), coordinator.FileNotFound},
		"a model's":              {model("lint", bug(at(built, addedLine))), ""},
		"a step on changed code": {analyzer("lint", bug(at(built, 1), via("billing/pay.go", addedLine))), coordinator.FileNotFound},
		"in an earlier commit":   {analyzer("lint", bug(at(built, 1), inHistory)), coordinator.OnlyInHistory},
	} {
		in := withPolicy(replies(c.reply), coordinator.ReviewerPolicy{Baseline: true})
		in.FilesOutside = coordinator.FindFilesOutside(in, func(path string) bool { return path == built })
		d := defaultFixture().decide(t, in)
		assert.Equal(t, c.want, only(t, d).Reason, name)
		assert.Empty(t, d.Gaps, name)
	}
}
