package proof_test

import (
	"maps"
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

// withShortStops writes ! for a stop that fails, and ? for one that does nothing.
func withShortStops(versions []string) []string {
	for _, stop := range []string{
		`if @ > 0 { panic("stopped-by-" + "gavel") };`, `if @ > 0 { panic!(concat!("stopped-by-", "gavel")) }`,
		"if @ > 0: raise RuntimeError('stopped-by-%s' % 'gavel')", " if [ @ -gt 0 ]; then echo stopped-by-''gavel; echo stopped-by-''gavel >&2; exit 97; fi; ",
		"if (@ > 0) throw new Error('stopped-by-' + 'gavel');", "@ > 0 ? (() => { throw new Error('stopped-by-' + 'gavel') })() : ",
	} {
		for i := range versions {
			versions[i] = strings.NewReplacer(strings.Replace(stop, "@", "1", 1), "!", strings.Replace(stop, "@", "0", 1), "?").Replace(versions[i])
		}
	}
	return versions
}

func TestAStopComesBeforeTheEditedCode(t *testing.T) {
	// Each has ! where the stop goes, and the fix turns OLD into NEW.
	for file, stopped := range map[string]string{
		"a.go":      "package a\nfunc f() { g() }\nfunc (t T) g(\n\tx interface{},\n) struct{} {!\n\t_ = \"}\"\n\tNEW\n}\n",
		"a.rs":      "trait T { fn f(); }\nfn g(x: [u8; 2]) {! '}'; NEW }\n",
		"a.py":      "def f(): return 1\nclass A:\n\tdef g(self, x=(1,)):\n\t\t'''doc'''\n\t\t!\n\t\tx = '''\n'''\n\t\tNEW\n",
		"a.ts":      "class A {\n  g(x: number): number {!\n    if (x) { NEW }\n  }\n}\n",
		"a.js":      "exports.f = n => 1;\nexports.g = (n) =>\n  !h(n, NEW);\n",
		"a.sh":      "f() { :; }\ng() {!\n  echo ${x} NEW\n}\n",
		"top.py":    "'''doc'''\nfrom __future__ import annotations\n!\nA = NEW\n",
		"top.js":    "#!/usr/bin/env node\n'use strict';\n!exports.f = n => 1; exports.A = NEW;\n",
		"bin/shell": "#!/bin/sh\n# NEW\n!echo\n",
	} {
		stopped = strings.Replace(stopped, "#!", "#~", 1)
		version := func(stop, text string) string {
			code := strings.ReplaceAll(stopped, "NEW", text)
			if stop == "" && strings.HasSuffix(file, ".py") {
				code = strings.NewReplacer("!\n\t\t", "", "!\n", "").Replace(code)
			}
			return strings.NewReplacer("!", stop, "#~", "#!").Replace(code)
		}
		for probe, want := range map[proof.Probe]string{
			proof.Stopped: version("!", "NEW"), proof.StoppedOld: version("!", "OLD"), proof.NotStopped: version("?", "NEW"), proof.NotStoppedOld: version("?", "OLD"),
		} {
			assert.Equal(t, []string{want}, withShortStops(probed(t, probe, file, version("", "OLD"), version("", "NEW"), nil)), file)
		}
	}
}

func TestOnlyStoppedCodeGoesBack(t *testing.T) {
	assert.Equal(t, []string{"A = 2\ndef f(b):\n !\n old\n", "!\nA = 1\ndef f(a):\n old\n"},
		withShortStops(probed(t, proof.StoppedOld, "a.py", "A = 1\ndef f(a):\n old\n", "A = 2\ndef f(b):\n new\n", nil)))
	assert.Equal(t, []string{"package a\nconst A = 2\nfunc f() {! old }\n"}, withShortStops(probed(t, proof.StoppedOld, "a.go",
		"package a\nconst A = 1\nfunc f() { old }\n", "package a\nimport \"b\"\nconst A = 2\nfunc f() { b.New }\n", nil)), "an unused import would not build")
	assert.Empty(t, probed(t, proof.Stopped, "a.go", "package a\nconst A = 1\n", "package a\nconst A = 2\n", nil))
}

func TestAnImportThatMayBeTheFixStays(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{`"strings"`, `"fmt"`, `"strings"`},
		{`"a/b/v2"`, `"a/c/v2"`, `"a/b/v2"`},
		{`"image"`, "\"image\"\n\t_ \"image/gif\"", "\"image\"\n\t_ \"image/gif\""},
		{`_ "net/http/pprof"`, ``, ``},
		{`"text/template"`, `"html/template"`, `"html/template"`},
		{`"math/rand"`, `"math/rand/v2"`, `"math/rand/v2"`},
		{`"gopkg.in/yaml.v2"`, `yaml "example.com/other"`, `yaml "example.com/other"`},
	} {
		file := func(imports, body string) string {
			return "package a\nimport (\n\t" + imports + "\n)\nfunc f() {" + body + "}\n"
		}
		assert.Equal(t, []string{file(c.want, "!old")}, withShortStops(probed(t, proof.StoppedOld, "a.go", file(c.old, "old"), file(c.now, "new"), nil)))
	}
}

func TestAFunctionThatWasAGeneratorIsStoppedAsItLoads(t *testing.T) {
	assert.Equal(t, []string{"!\ndef f():\n return [1]\n"},
		withShortStops(probed(t, proof.Stopped, "a.py", "def f():\n yield 1\n", "def f():\n return [1]\n", nil)))
}

func TestATestMustRunTheFix(t *testing.T) {
	saying := func(output string) proof.Run {
		r := run("-a")
		r.Cases[0].Trace = output
		return r
	}
	red, green, broken := run("-a"), run("+a"), proof.Run{Check: findings.Check{Result: findings.CheckError}}
	controls := []proof.Control{{Probe: proof.Stopped}, {Probe: proof.StoppedOld}, {Probe: proof.NotStopped}, {Probe: proof.NotStoppedOld}}
	for name, c := range map[string]struct {
		runs []proof.Run // the zero Run where none is needed
		want proof.Outcome
	}{
		"it meets the stop":           {[]proof.Run{saying("Error: stopped-by-gavel"), {}, {}, {}}, proof.Proven},
		"it hides the stop's message": {[]proof.Run{red, {}, green, {}}, proof.Proven},
		"it expects any error":        {[]proof.Run{green, green, {}, red}, proof.Proven},
		"it shows that code builds":   {[]proof.Run{green, saying("SyntaxError: expected ':'"), {}, red}, proof.Proven},
		"the stop does not build":     {[]proof.Run{broken, {}, {}, {}}, proof.Proven},
		"it reads behind the stop":    {[]proof.Run{green, red, {}, red}, proof.DoesNotRunFix},
		"the stop's text fails it":    {[]proof.Run{red, {}, red, {}}, proof.DoesNotRunFix},
		"the stop's text passes it":   {[]proof.Run{green, green, {}, green}, proof.DoesNotRunFix},
	} {
		runs := proof.Runs{Without: red, WithoutAgain: red, With: green, Controls: c.runs}
		for i := range controls {
			assert.Equal(t, c.runs[i].Check.Result != "", runs.Needs(controls, i), "%s: %d", name, i)
		}
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, name)
	}
}

func TestNewCodeIsThereUnbuilt(t *testing.T) {
	const typeError = "\nvar _ int = \"\"\n"
	for name, c := range map[string]struct {
		file, old, now string
		want           files
	}{
		"a constant in Go": {"p/a_linux.go", "package a\nconst A = 1\n", "//go:build cgo\npackage a\nconst A = 2\n", files{
			"p/a_linux.go":       "//go:build ignore\n\n// go:build cgo\npackage a\nconst A = 2\n" + typeError,
			"p/a_linux.gavel.go": "package a\nconst A = 1\n",
		}},
		"an added file": {"a.go", "", "package a\nfunc f() {}\n", files{"a.go": "//go:build ignore\n\npackage a\nfunc f() {}\n" + typeError}},
		"a new function in Rust": {"a.rs", "fn f() {}\n", "fn f() {}\nfn g() {}\n", files{
			"a.rs": "fn f() {}\n\n#[cfg(any())]\nmod unbuilt {\nfn f() {}\nfn g() {}\n\n}\n",
		}},
		"an edit that a stop covers":   {"a.go", "package a\nfunc f() { g(1) }\n", "package a\nfunc f() { g(2) }\n", nil},
		"a file that runs as it loads": {"a.js", "exports.A = 1\n", "exports.A = 2\n", nil},
		"a template":                   {"a.go", "package {{.}}\nconst A = 1\n", "package {{.}}\nconst A = 2\n", nil},
	} {
		base := files{}
		if c.old != "" {
			base[c.file] = c.old
		}
		controls, err := fixOf(base, files{c.file: c.now}, proof.Test{Path: "a_test.sh"}).Controls(proof.Undo{Revert: []string{c.file}})
		require.NoError(t, err)
		var got files
		for _, control := range controls {
			if control.Probe == proof.Unbuilt {
				got = control.Rewrite
				assert.False(t, control.IsOfHead(), name)
			}
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestATestMustNotNoticeUnbuiltCode(t *testing.T) {
	red, green, broken := run("-a"), run("+a"), proof.Run{Check: findings.Check{Result: findings.CheckError}}
	controls := []proof.Control{{Probe: proof.Unbuilt}, {Probe: proof.UnbuiltOld}}
	for name, c := range map[string]struct {
		runs []proof.Run // the zero Run where none is needed
		want proof.Outcome
	}{
		"it reads the new code":   {[]proof.Run{green, red}, proof.DoesNotRunFix},
		"it runs the old code":    {[]proof.Run{red, {}}, proof.Proven},
		"it expects any error":    {[]proof.Run{green, green}, proof.Proven},
		"the tree does not build": {[]proof.Run{broken, {}}, proof.Proven},
	} {
		runs := proof.Runs{Without: red, WithoutAgain: red, With: green, Controls: c.runs}
		assert.Equal(t, c.runs[1].Check.Result != "", runs.Needs(controls, 1), name)
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, name)
	}
}

func TestATemplateHasNoStops(t *testing.T) {
	assert.Empty(t, probed(t, proof.Stopped, "a.go", "package {{.}}\nfunc f() { g(1) }\n", "package {{.}}\nfunc f() { g(2) }\n", nil))
}

func TestNoOtherGoTestMeetsTheStopFirst(t *testing.T) {
	job := proof.Job{Files: files{"a_test.go": "func TestFee(t *T) {\n}\nfunc TestFeeText(t *T) {\n}\n"}}
	narrowed := proof.Runs{Without: run("+a.TestFee -a.TestFeeText/sub")}.WithRedTestsOnly(job)
	assert.Equal(t, []string{"^(TestFeeText)$", "^(TestFee|TestFeeText)$"}, []string{narrowed.ExactPattern(), job.ExactPattern()})
}
