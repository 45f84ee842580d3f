package coordinator_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

func TestABaselineNeedsTheSameClaim(t *testing.T) {
	type report = []findings.Finding
	says := func(column int, message string) findings.Finding {
		return warning(onLine(oldLine), saying("", message), func(f *findings.Finding) { f.Column = column })
	}
	for name, c := range map[string]struct {
		old, now report
		kept     int
	}{
		"the same":              {report{says(0, "`os.getpid` is unused")}, report{says(0, "`os.getpid` is unused")}, 0},
		"another name":          {report{says(0, "`os.getpid` is unused")}, report{says(0, "`os.getcwd` is unused")}, 1},
		"a digit in a name":     {report{says(0, "'x1' is undefined")}, report{says(0, "'x2' is undefined")}, 1},
		"another advisory":      {report{says(0, "Has CVE-2024-1")}, report{says(0, "Has CVE-2024-2")}, 1},
		"a package's member":    {report{says(0, "net/http.Get is old")}, report{says(0, "net/http.Head is old")}, 1},
		"another column":        {report{says(3, "May be null")}, report{says(9, "May be null")}, 1},
		"a line's number":       {report{says(3, "Redefines `f` from line 3.")}, report{says(3, "Redefines `f` from line 14.")}, 0},
		"a measure that grew":   {report{says(3, "`f` is too complex (31 > 10)")}, report{says(3, "`f` is too complex (32 > 10)")}, 1},
		"a measure that fell":   {report{says(3, "`f` is too complex (31 > 10)")}, report{says(3, "`f` is too complex (9 > 5)")}, 0},
		"a higher limit":        {report{says(3, "`f` is too complex (31 > 10)")}, report{says(3, "`f` is too complex (31 > 20)")}, 0},
		"more arguments":        {report{says(3, "Too many arguments (6/5)")}, report{says(3, "Too many arguments (9/5)")}, 1},
		"a limit that is first": {report{says(3, "exceeded; max 5 but got 6")}, report{says(3, "exceeded; max 5 but got 9")}, 1},
		"more lines":            {report{says(3, "'f' has too many lines (5).")}, report{says(3, "'f' has too many lines (10).")}, 1},
		"more lines allowed":    {report{says(3, "Too long (9). Maximum allowed is 3.")}, report{says(3, "Too long (9). Maximum allowed is 4.")}, 0},
		"a better index":        {report{says(3, "Volume: 118.94, Maintainability Index: 18")}, report{says(3, "Volume: 99.99, Maintainability Index: 19")}, 0},
		"a worse index":         {report{says(3, "Maintainability Index: 18")}, report{says(3, "Maintainability Index: 17")}, 1},
		"a line in a path":      {report{says(3, "x2 is also at lib/a.go:9")}, report{says(3, "x2 is also at lib2/a.go:19")}, 0},
		"several lines":         {report{says(3, "Set on lines 3, 4 and 5")}, report{says(3, "Set on lines 13, 14 and 15")}, 0},
		"a place":               {report{says(0, "3-9 repeat `a.go:10-16`")}, report{says(0, "4-10 repeat `b.go:1-7`")}, 0},
		"another machine":       {report{says(0, `Not in C:\base\src`)}, report{says(0, "Not in /ci/src")}, 0},
		"one more name":         {report{says(0, "a is unused")}, report{says(0, "a is unused"), says(0, "b is unused")}, 1},
		"one fewer":             {report{says(0, "a is unused"), says(0, "b is unused")}, report{says(0, "b is unused")}, 0},
		"one more number":       {report{says(3, "Argument 1 is nil")}, report{says(3, "Argument 1 is nil"), says(3, "Argument 2 is nil")}, 1},
		"one more, just alike":  {report{says(0, "May be null")}, report{says(0, "May be null"), says(0, "May be null")}, 2},
		"one listed twice":      {report{says(3, "May be null")}, report{says(3, "May be null"), says(3, "May be null")}, 0},
	} {
		in := replies(analyzer("lint", c.now...))
		in.Baselines = []findings.Reply{analyzer("lint", c.old...)}
		kept := 0
		for _, g := range defaultFixture().decide(t, in).Kept {
			kept += len(g.Sources)
		}
		assert.Equal(t, c.kept, kept, name)
	}
}

func TestABaselineMayNameARenamedFile(t *testing.T) {
	in := replies(analyzer("lint", warning(at("billing/journal.go", 3), saying("", "A secret is in journal.go."))))
	in.Baselines = []findings.Reply{analyzer("lint", warning(at("billing/ledger.go", 3), saying("", "A secret is in ledger.go.")))}
	assert.Equal(t, coordinator.PreExisting, only(t, defaultFixture().decide(t, in)).Reason)
}

func TestABaselineOutlastsNewLineEndings(t *testing.T) {
	const before = "a\nimport os\nb\n"
	for _, c := range []struct {
		before, after string
		line          int
		want          coordinator.Reason
	}{
		{before, before, 2, coordinator.PreExisting},
		{before, "new\n" + before, 3, coordinator.PreExisting},
		{before, before + "new\n", 2, coordinator.PreExisting},
		{before, "a\nimport os, sys\nb\n", 2, ""},
		{"a\nkey = REDACTED-key\n", "a\nkey = REDACTED-key\n", 2, ""},
	} {
		s := defaultFixture().with("a.py", strings.ReplaceAll(c.after, "\n", "\r\n"))
		s.base["a.py"] = c.before
		in := replies(analyzer("lint", warning(at("a.py", c.line))))
		in.Baselines = []findings.Reply{analyzer("lint", warning(at("a.py", 2)))}
		assert.Equal(t, c.want, only(t, s.decide(t, in)).Reason, c.after)
	}
}

func TestABaselineOutlastsALightEdit(t *testing.T) {
	says := func(column int, message string) findings.Finding {
		return warning(at("a.py", 2), saying("", message), func(f *findings.Finding) { f.Column = column })
	}
	long := func(length string) findings.Finding { return says(11, "Line too long ("+length+" > 10)") }
	undefined, todo, secret := says(5, "Undefined name `y`"), says(10, "Line contains TODO"), says(5, "A key")
	secret.Secret = true
	for name, c := range map[string]struct {
		before, after string
		old, now      findings.Finding
		isOld         bool
	}{
		"a comment added":         {"x = y", "x = y  # why", undefined, undefined, true},
		"a comment reworded":      {"x = y  # how", "x = y  # why", undefined, undefined, true},
		"a comment removed":       {"x = y  # how", "x = y", undefined, undefined, true},
		"other code too":          {"x = y", "z = y  # why", undefined, undefined, false},
		"a string, not a comment": {"x = y + '# a'", "x = y + '# b'", undefined, undefined, false},
		"about the comment":       {"x = y  # TODO a", "x = y  # TODO b", todo, todo, false},
		"a secret":                {"x = y  # a", "x = y  # b", secret, secret, false},
		"a shorter line":          {"total = price * count", "total = price * n", long("21"), long("17"), true},
		"a longer line":           {"total = price * n", "total = price * count", long("17"), long("21"), false},
		"longer by a comment":     {"total = price * n", "total = price * n  # a", long("17"), long("22"), false},
		"another long line":       {"total = price * count", "print(something)", long("21"), long("16"), false},
		"shorter, another rule":   {"x = y + 100", "x = y + 1", undefined, undefined, false},
	} {
		s := defaultFixture().with("a.py", "a\n"+c.after+"\nb\n")
		s.base["a.py"] = "a\n" + c.before + "\nb\n"
		in := replies(analyzer("lint", c.now))
		in.Baselines = []findings.Reply{analyzer("lint", c.old)}
		assert.Equal(t, c.isOld, only(t, s.decide(t, in)).Reason == coordinator.PreExisting, name)
		in.FirstEngine = true
		assert.Empty(t, only(t, s.decide(t, in)).Reason, name)
	}
}

func TestABaselineFollowsCodeThatOnlyMoves(t *testing.T) {
	const call = "    eval(x)\n"
	const f, g = "def f(\n    x,\n):\n" + call, "def g(\n    x,\n):\n"
	far := numbered("v", 12)
	report := func(isSecret bool, message string, files map[string]string) findings.Reply {
		var found []findings.Finding
		for _, name := range []string{"a.py", "b.py"} {
			for i, line := range strings.SplitAfter(files[name], "\n") {
				if strings.Contains(line, "eval") {
					found = append(found, warning(at(name, i+1), saying("", message), func(f *findings.Finding) { f.Secret = isSecret }))
				}
			}
		}
		return analyzer("lint", found...)
	}
	for name, c := range map[string]struct {
		a, b, message string
		isSecret      bool
		ignore        []string
		kept          int
	}{
		"down its file":          {a: far + f},
		"to another file":        {a: far, b: f},
		"out of an emptied file": {b: f},
		"a copy":                 {a: f + far, b: f, kept: 1},
		"to two places":          {a: far + f, b: f, kept: 1},
		"to another function":    {a: far + g + call, kept: 1},
		"and rewritten":          {a: far + strings.Replace(f, "(x)", "(y)", 1), kept: 1},
		"and worse":              {a: far + f, message: "It has 2 calls", kept: 1},
		"from an ignored file":   {a: far, b: f, ignore: []string{"a.py"}, kept: 1},
		"a secret":               {a: far + f, isSecret: true, kept: 1},
	} {
		s := defaultFixture().with("a.py", c.a).with("b.py", "import os\n"+c.b)
		s.base["a.py"] = f + far
		in := replies(report(c.isSecret, cmp.Or(c.message, "It has 1 calls"), map[string]string{"a.py": c.a, "b.py": "import os\n" + c.b}))
		in.Baselines = []findings.Reply{report(c.isSecret, "It has 1 calls", map[string]string{"a.py": f + far})}
		in.Policy.Ignore = c.ignore
		assert.Len(t, s.decide(t, in).Kept, c.kept, name)
	}
}
