package proof_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

// probed returns a file as each control of one probe has it. others are files that the fix leaves alone.
func probed(t *testing.T, probe proof.Probe, file, before, after string, others files) (versions []string) {
	t.Helper()
	base, head := files{file: before}, files{file: after}
	maps.Copy(base, others)
	maps.Copy(head, others)
	controls, err := fixOf(base, head, proof.Test{Path: "a_test.sh"}).Controls(proof.Undo{Revert: []string{file}})
	require.NoError(t, err)
	for _, control := range controls {
		if control.Probe == probe {
			versions = append(versions, control.Rewrite[file])
		}
	}
	return versions
}

// withShortSwitches writes ON and OFF for the switch of a script.
func withShortSwitches(versions []string) string {
	return strings.NewReplacer("/gavel_on|gavel_off./.test('gavel_on')", "ON", "/gavel_on|gavel_off./.test('gavel_off')", "OFF").Replace(strings.Join(versions, "|"))
}

func TestBothVersionsAreInOneText(t *testing.T) {
	for _, c := range []struct{ file, before, after, runsOld, off, on string }{
		{
			"a.py", "a\n", "#!/bin/python\nb\n\nc\n",
			"#!/bin/python\nif 0 > 1:\n b\n c\n pass\nexec(compile(__import__('binascii').unhexlify({'gavel_old': '610a', " +
				"'gavel_new': '23212f62696e2f707974686f6e0a620a0a630a'}['gavel_old']), (lambda: 0).__code__.co_filename, 'exec', 0, 1))\n",
			"['gavel_old']", "['gavel_new']",
		},
		{
			"a.sh", "a 'x\\' # y\n", "b\n",
			"(exit $?) <<'END_OF_QUOTATION' #\nb\nEND_OF_QUOTATION\n" +
				`eval "$(if [ gavel_old = gavel_old ]; then printf %b 'a '\''x\\'\'' \0043 y\n'; else printf %b 'b\n'; fi)" # gavel_new` + "\n",
			"[ gavel_old", "[ gavel_new",
		},
		{
			"a.ts", "class A {\n  g(): number { a }\n  h() { c }\n}\n", "class A {\n  g(): number { b }\n  h() { c }\n}\n",
			"class A {\n  g(): number {if (OFF) { b } else { a }}\n  h() { c }\n}\n", "OFF", "ON",
		},
		{"a.js", "exports.g = (n) =>\n  h(n, 1); // c\n", "exports.g = (n) =>\n  h(n, 2); // c\n", "exports.g = (n) =>\n  OFF ? (h(n, 2)) : (h(n, 1)); // c\n", "OFF", "ON"},
		{"a.mjs", "export const A = {\n  a: 1,\n}\nf()\n", "export const A = {\n  a: 2,\n}\nf()\n", "export const A = OFF ? ({\n  a: 2,\n}) : ({\n  a: 1,\n})\nf()\n", "OFF", "ON"},
	} {
		assert.Equal(t, c.runsOld, withShortSwitches(probed(t, proof.RunsOld, c.file, c.before, c.after, nil)), c.file)
		assert.Equal(t, strings.Replace(c.runsOld, c.off, c.on, 1), withShortSwitches(probed(t, proof.RunsNew, c.file, c.before, c.after, nil)), c.file)
		assert.Empty(t, probed(t, proof.Stopped, c.file, c.before, c.after, nil), c.file)
	}
}

func TestRustHasTheItemsOfBothVersions(t *testing.T) {
	const code = "//! Doc.\n#![deny(warnings)]\n//! More.\nuse a::{b, c};\nmacro_rules! m { () => { N } }\n/// Doc.\n#[inline]\nfn f() { '}'; N }\nconst A: S = S { a: 1 };\n"
	const want = "//! Doc.\n#![deny(warnings)]\n//! More.\n\n\nOLD macro_rules! m { () => { 1 } }\nuse a::{b, c};\nNEW macro_rules! m { () => { 2 } }\n" +
		"/// Doc.\nNEW #[inline]\nfn f() { '}'; 2 }\nconst A: S = S { a: 1 };\n\n/// Doc.\nOLD #[inline]\nfn f() { '}'; 1 }\n\n// #[cfg(all())] #[cfg(any())] \n"
	before, after := strings.ReplaceAll(code, "N", "1"), strings.ReplaceAll(code, "N", "2")
	for probe, switches := range map[proof.Probe]*strings.Replacer{
		proof.RunsOld: strings.NewReplacer("OLD", "#[cfg(all())]", "NEW", "#[cfg(any())]"),
		proof.RunsNew: strings.NewReplacer("OLD", "#[cfg(any())]", "NEW", "#[cfg(all())]"),
	} {
		assert.Equal(t, []string{switches.Replace(want)}, probed(t, probe, "a.rs", before, after, nil))
	}
}

func TestAnImportThatMayBeTheFixStays(t *testing.T) {
	const before, after = "// +build cgo\n\npackage a\nimport \"text/template\"\n", "//go:build a || b\npackage a\nimport \"html/template\"\n"
	controls, err := fixOf(files{"p/a_linux.go": before}, files{"p/a_linux.go": after}, proof.Test{Path: "a_test.go"}).
		Controls(proof.Undo{Revert: []string{"p/a_linux.go"}})
	require.NoError(t, err)
	controls = slices.DeleteFunc(controls, func(c proof.Control) bool { return c.Probe != proof.RunsOld })
	require.Len(t, controls, 1)
	assert.Equal(t, files{
		"p/a_linux.go":       "//go:build gavel_unset && (a || b)\n\n//line a_linux.go:1\n//\npackage a\nimport \"html/template\"\n\nvar _ [7919]struct{} = [7918]struct{}{}\n",
		"p/a_linux.gavel.go": "//go:build !gavel_unset && (cgo)\n\n//line a_linux.go:1\n//\n\npackage a\nimport \"text/template\"\n\nvar _ [7919]struct{} = [7919]struct{}{}\n",
	}, controls[0].Rewrite)
}

func TestAScriptWithAnyOtherEditIsStoppedAsItLoads(t *testing.T) {
	const code = "#!/usr/bin/env node\n'use strict';\n%sexports.a = require('%s');\n"
	const stop = "if (ON) throw new Error('stopped by gavel');"
	assert.Equal(t, fmt.Sprintf(code+"|"+code, stop, "new", stop, "old"),
		withShortSwitches(probed(t, proof.Stopped, "a.js", fmt.Sprintf(code, "", "old"), fmt.Sprintf(code, "", "new"), nil)))
}

func TestAFunctionThatABranchWouldChangeHasNoSwitch(t *testing.T) {
	for old, hasSwitch := range map[string]bool{"var a = 1; g(a)": false, "'use strict'; g(a)": false, "var b = 1; g(b)": true} {
		runsOld := probed(t, proof.RunsOld, "a.js", "function f() { "+old+" }\n", "function f() { g(a) }\n", nil)
		assert.Equal(t, hasSwitch, strings.Contains(withShortSwitches(runsOld), "OFF"), old)
	}
}

func TestLoadingAFileDoesNotExcuseReadingItsFunctions(t *testing.T) {
	assert.Equal(t, []string{"import 'new'\nfunction f() { old }\n"},
		probed(t, proof.PartlyUndone, "a.js", "function f() { old }\n", "import 'new'\nfunction f() { b }\n", nil))

	controls := []proof.Control{{Probe: proof.RunsOld}, {Probe: proof.RunsNew}, {Probe: proof.Stopped}, {Probe: proof.NotStopped}, {Probe: proof.PartlyUndone}}
	for results, want := range map[[3]string]proof.Outcome{
		{"+a", "+a", "+a"}: proof.Proven, {"+a", "+a", "-a"}: proof.DoesNotRunFix, {"-a", "-a", ""}: proof.DoesNotRunFix,
	} {
		runs := proof.Runs{Without: run("-a"), WithoutAgain: run("-a"), With: run("+a")}
		runs.Controls = []proof.Run{run(results[0]), run(results[1]), run("-a"), run("+a"), run(results[2])}
		assert.Equal(t, want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, results)
	}
}

func TestWhatHasNoPair(t *testing.T) {
	for file, code := range map[string]string{
		"a.go": "package {{.}}\nfunc f() { g(N) }\n", "a.pyi": "def f() -> N: ...\n", "a.rb": "f(N)\n", "value.rs": "f(N)\n", "lib.rs": "#![a(N)]\nfn f() {}\n",
	} {
		assert.Empty(t, probed(t, proof.RunsOld, file, strings.ReplaceAll(code, "N", "1"), strings.ReplaceAll(code, "N", "2"), nil), file)
	}
}

func TestQuotationsAreSpareOnlyWhereAPairHasAllTheFix(t *testing.T) {
	for other, want := range map[[3]string]bool{
		{"b.py", "f(1)", "f(2)"}: true, {"b.py", "", "f(2)"}: true, {"b.json", "1", "2"}: true,
		{"b.py", "f(1)", ""}: false, {"b.rb", "f(1)", "f(2)"}: false, {"b.js", "f(1)", "f(2)"}: false,
	} {
		before, after := files{"a.py": "f(1)", other[0]: other[1]}, files{"a.py": "f(2)", other[0]: other[2]}
		for _, tree := range []files{before, after} {
			maps.DeleteFunc(tree, func(_, content string) bool { return content == "" })
		}
		controls := controlsOf(t, before, after, "test_a.py")
		assert.Equal(t, proof.RunsOld, controls[0].Probe, other)
		assert.Equal(t, want, slices.ContainsFunc(controls, func(c proof.Control) bool { return c.IsSpare }), other)
	}
}

func TestATestMustRunTheFix(t *testing.T) {
	saying := func(output string) proof.Run {
		r := run("-a")
		r.Cases[0].Trace = output
		return r
	}
	red, green, broken := run("-a"), run("+a"), proof.Run{Check: findings.Check{Result: findings.CheckError}}
	controls := []proof.Control{
		{Probe: proof.RunsOld}, {Probe: proof.RunsNew}, {Probe: proof.Stopped}, {Probe: proof.NotStopped}, {Quotes: proof.NewText, IsSpare: true},
	}
	for name, c := range map[string]struct {
		runs []proof.Run // the one without the fix, and then the controls', with the zero Run where none is needed
		want proof.Outcome
	}{
		"it runs the code":          {[]proof.Run{red, red, green, {}, {}, {}}, proof.Proven},
		"it loads the file":         {[]proof.Run{red, green, green, red, green, red}, proof.Proven},
		"it expects an error":       {[]proof.Run{red, green, green, green, red, red}, proof.Proven},
		"the old code is not valid": {[]proof.Run{saying("SyntaxError: expected ':'"), green, green, green, green, red}, proof.Proven},
		"a pair does not build":     {[]proof.Run{red, broken, green, green, green, red}, proof.Proven},
		"a compiler refuses it":     {[]proof.Run{red, saying("./a.go:1:2: no"), green, green, green, green}, proof.ReadsSource},
		"it finds the new text":     {[]proof.Run{red, green, green, green, green, red}, proof.DoesNotRunFix},
		"it finds the old text":     {[]proof.Run{red, red, red, green, green, red}, proof.DoesNotRunFix},
	} {
		runs := proof.Runs{Without: c.runs[0], With: green, Controls: c.runs[1:]}
		for i := range controls {
			assert.Equal(t, runs.Controls[i].Check.Result != "", runs.Needs(controls, i), "%s: %d", name, i)
		}
		if runs.NeedsSecondRun(controls) {
			assert.Equal(t, proof.ReadsSource, c.want, name)
			runs.WithoutAgain = red
		}
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, name)
	}
}
