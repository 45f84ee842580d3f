package coordinator_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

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
	const noBaseline, nothing, reported, silenced = 0, 1, 2, 3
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
		"two on one line":                  {far + call, "/* eslint-disable*/ " + nextLine + far + call, noBaseline, true},
		"moved up":                         {far + call + wholeFile, wholeFile + far + call, noBaseline, true},
		"its end removed":                  {wholeFile + end + far + call, wholeFile + far + call, noBaseline, true},
		"an end added":                     {wholeFile + far + call, wholeFile + far + call + end, noBaseline, false},
		"a longer list of rules":           {"/*\neslint-disable\na\n*/\n" + far + call, "/*\neslint-disable\na\n,b\n*/\n" + far + call, nothing, true},
		"a longer annotation":              {"@Suppress(\na,\n)\n" + far + call, "@Suppress(\na,\nb,\n)\n" + far + call, nothing, true},
		"new code below an old annotation": {"@Suppress(\na,\n)\n", "@Suppress(\na,\n)\n" + call, nothing, false},
		"new code below an old one":        {wholeFile + far, wholeFile + far + call, nothing, false},
		"a new one for the line":           {call, nextLine + call, noBaseline, true},
		"a new one for another line":       {far + nextLine + call, nextLine + far + nextLine + call, noBaseline, false},
		"an edit beside an old one":        {nextLine + call, nextLine + call + far, silenced, false},
		"the same with no baseline":        {nextLine + call, "x;\n" + nextLine + call + far, noBaseline, false},
		"other code under an old one":      {nextLine + "bar();\n", nextLine + call, nothing, true},
		"its own line removed":             {nextLine + "bar();\n" + call, nextLine + call, nothing, true},
		"Semgrep's":                        {"// nosemgrep\n" + call, "// nosemgrep\n" + call + far, noBaseline, false},
		"a new pragma":                     {far + call, "#pragma warning disable CS1\n" + far + call, noBaseline, true},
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
			nothing:  {analyzer("lint")},
			reported: {callIn(c.before, findings.NotSuppressed)},
			silenced: {callIn(c.before, findings.SuppressedInSource)},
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
